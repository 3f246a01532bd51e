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
_IN_ERROR = 'ResourceInError: resources[{n}]: Went to status ERROR due to "Message: %s, Code: 500"'
_NO_HOST = _IN_ERROR % "No valid host was found. "
_ABORTED = _IN_ERROR % "Build of instance {id} aborted: Failed to allocate the network(s)"
_NO_CORES = (
    "Forbidden: resources[{n}]: Quota exceeded for cores: Requested 2, but already used 20 of 20 "
    "cores (HTTP 403) (Request-ID: req-{id})"
)
_NO_IMAGE = "EntityNotFound: resources[{n}]: The Image (image-{n}) could not be found."
# Each has its members, their reasons in turn, and whether a member is a nested stack.
CASES = {
    "One reason": (SIZE, (_NO_HOST,), False),
    "One image is gone": (SIZE, (_NO_IMAGE.replace("image-{n}", "base"),), False),
    "Three reasons, two with each server's own id": (SIZE, (_NO_HOST, _ABORTED, _NO_CORES), False),
    "Each lacks another image": (SIZE // 5, (_NO_IMAGE,), False),
    "One reason, each in a nested stack": (SIZE // 5, (_NO_HOST,), True),
}


@dataclass
class FailedStack(StandInStack):
    rows: tuple = ()
    """The name, type, reason and server's id or nested stack of each resource. All failed."""

    def resources(self):
        return [self._failed(*row) for row in self.rows]

    def _failed(self, name, type_name, reason, held):
        if isinstance(held, str):
            return self._row(name, type_name, held, "CREATE_FAILED", reason)
        row = self._row(name, type_name, held.id_of("stack"), "CREATE_FAILED", reason)
        return row | {"links": [*row["links"], {"rel": "nested", "href": held.url}]}


def add_wide_stack(cloud, size, reasons, nested):
    def add(name, rows):
        cloud.stacks.append(FailedStack(len(cloud.stacks), name, rows=rows).fail(rows[0][2]))
        return cloud.stacks[-1]

    def member(n):
        server = f"00000001-{n:04x}-4000-8000-{0:012x}"
        row = (str(n), "OS::Nova::Server", reasons[n % len(reasons)].format(n=n, id=server), server)
        return (row[0], "node.yaml", row[2], add(f"wide-{n}", (row,))) if nested else row

    group = add("wide-workers", tuple(map(member, range(size))))
    add("wide", (("workers", "OS::Heat::ResourceGroup", group.failure, group),))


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
    costs = [f"{taken.cpu_seconds:.1f}", len(cloud.requests), f"{taken.megabytes:.0f}"]
    return [size, why, len(findings), *costs]
