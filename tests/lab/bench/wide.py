"""`diagnose` of a group in which thousands of members failed, against a stand-in cloud."""

import json
import os
import tempfile
from dataclasses import dataclass
from pathlib import Path

from tests.lab.bench.stand_in import stand_in
from tests.lab.bench.stand_in_stack import StandInStack
from tests.lab.bench.timing import measure, print_table
from tests.lab.harness import site

SIZE = int(os.environ.get("BENCH_MEMBERS", "5000"))
_GROUP, _NODE = "OS::Heat::ResourceGroup", "node.yaml"
_IN_ERROR = 'ResourceInError: resources[{n}]: Went to status ERROR due to "Message: %s, Code: 500"'
NO_HOST = _IN_ERROR % "No valid host was found. "
_ABORTED = _IN_ERROR % "Build of instance {id} aborted: Failed to allocate the network(s)"
_NO_CORES = (
    "Forbidden: resources[{n}]: Quota exceeded for cores: Requested 2, but already used 20 of 20 "
    "cores (HTTP 403) (Request-ID: req-{id})"
)
_NO_IMAGE = "EntityNotFound: resources[{n}]: The Image (image-{n}) could not be found."
_THREE = (NO_HOST, _ABORTED, _NO_CORES)
# Each has its members, their reasons in turn, whether a member is a nested stack, and any secret.
CASES = {
    "One reason": (SIZE, (NO_HOST,), False),
    "One image is gone": (SIZE, (_NO_IMAGE.replace("image-{n}", "base"),), False),
    "Three reasons, two with each server's own id": (SIZE, _THREE, False),
    "The same, and each is given a hidden parameter": (SIZE, _THREE, False, "Tr0ub4dor-and-3"),
    "Each lacks another image": (SIZE // 5, (_NO_IMAGE,), False),
    "One reason, each in a nested stack": (SIZE // 5, (NO_HOST,), True),
}


@dataclass
class FailedStack(StandInStack):
    rows: tuple = ()
    """The name, type, reason and server's id or nested stack of each resource. All failed."""
    secret: str | None = None
    """The value of a hidden parameter, which each server gets."""

    def parameters(self):
        return {"password": "******"} if self.secret and self._is_root else {}

    def properties(self):
        return self._given(self.rows[0], self.secret)

    def template(self):
        # Heat writes the template of a group's stack, with the value in its place.
        password = {"get_param": "password"} if self.parameters() else self.secret
        resources = {
            row[0]: {"type": row[1], "properties": self._given(row, password)} for row in self.rows
        }
        hidden = {name: {"type": "string", "hidden": True} for name in self.parameters()}
        return {"heat_template_version": "2018-08-31", "parameters": hidden, "resources": resources}

    def files(self):
        member = self.rows[0][3].rows[0][3] if self._is_root else None
        return {_NODE: json.dumps(member.template())} if isinstance(member, FailedStack) else {}

    def resources(self):
        return [self._failed(*row) for row in self.rows]

    def resource_tree(self):
        children = (row[3] for row in self.rows if isinstance(row[3], FailedStack))
        return [*self.resources(), *(row for child in children for row in child.resource_tree())]

    def objects(self, kind):
        ids = (row[3] for row in self.rows if kind == "server" and isinstance(row[3], str))
        return [{"id": each, "status": "ERROR", "flavor": {"id": "small"}} for each in ids if each]

    @property
    def _is_root(self):
        return self.name == "wide"

    def _given(self, row, password):
        if row[1] == _GROUP:
            members = row[3].rows
            any_member = ("%index%", members[0][1])
            member = {"type": any_member[1], "properties": self._given(any_member, password)}
            return {"count": len(members), "resource_def": member}
        own = {"name": f"node-{row[0]}", "flavor": "small", "image": "base"}
        own |= {"admin_pass": password} if password else {}
        return {} if row[1] == _NODE else own

    def _failed(self, name, type_name, reason, held):
        if isinstance(held, str):
            return self._row(name, type_name, held, "CREATE_FAILED", reason)
        row = self._row(name, type_name, held.id_of("stack"), "CREATE_FAILED", reason)
        return row | {"links": [*row["links"], {"rel": "nested", "href": held.url}]}


def add_wide_stack(cloud, size, reasons, nested, secret=None):
    def add(name, rows):
        stack = FailedStack(len(cloud.stacks), name, rows=rows, secret=secret)
        cloud.stacks.append(stack.fail(rows[0][2]))
        return stack

    def member(n):
        server_id = f"00000001-{n:04x}-4000-8000-{len(cloud.stacks):012x}"
        reason = reasons[n % len(reasons)].format(n=n, id=server_id)
        built = server_id if reason.startswith("ResourceInError") else ""
        if not nested:
            return (str(n), "OS::Nova::Server", reason, built)
        own = reason.replace(f"resources[{n}]", "resources.server")
        child = add(f"wide-{n}", (("server", "OS::Nova::Server", own, built),))
        return (str(n), _NODE, own.replace("resources.", f"resources[{n}].resources."), child)

    group = add("wide-workers", tuple(map(member, range(size))))
    add("wide", (("workers", _GROUP, group.failure, group),))


def run() -> None:
    headings = ["Failed servers", "Why", "Findings", "CPU seconds", "Requests", "Peak MB"]
    print_table(headings, map(_row, CASES))


def _row(why):
    size = CASES[why][0]
    with stand_in() as cloud, tempfile.TemporaryDirectory() as folder:
        add_wide_stack(cloud, *CASES[why])
        environment = site.environment(clouds_file=cloud.write_clouds(Path(folder)))
        command = ["stack-doctor", "wide", "--os-cloud", "member", "-f", "json"]
        taken = measure(command, environment, exit_codes=(1,))
    findings = json.loads(taken.output)["findings"]
    if (named := len({path for each in findings for path in each["resources"]})) != size:
        raise RuntimeError(f"the diagnosis names {named} of {size} resources")
    closing = findings[-1]["fixes"][-1]["text"]
    if "It builds" not in closing and "your corrected file" not in closing:
        raise RuntimeError(f"the retry's plan did not reach the members: {closing}")
    costs = [f"{taken.cpu_seconds:.1f}", len(cloud.requests), f"{taken.megabytes:.0f}"]
    return [size, why, len(findings), *costs]
