"""A stand-in for Keystone, Heat, Nova and Neutron on loopback, for fleets too large for the lab.

It answers only what a report asks, in the shapes that the lab's services use. Its clock, stacks
and faults can be changed while it runs.
"""

import json
import re
import threading
from contextlib import contextmanager
from datetime import UTC, datetime
from email.utils import format_datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import dropwhile
from urllib.parse import parse_qs, urlsplit

from tests.lab.bench.stand_in_stack import KINDS, PROJECTS, StandInStack

REGIONS = ("east", "west")
_ROOTS = {"orchestration": "heat/v1/{project}", "compute": "nova/v2.1", "network": "neutron/v2.0"}
_PAGE = 1000
_FLAVOR = {"id": "small", "name": "small", "vcpus": 2, "ram": 512, "disk": 10}
_ID = re.compile(r"[0-9a-f-]{36}")


class Refusal(Exception):
    def __init__(self, status, message="refused", **headers):
        self.answer = status, {"error": {"message": message}}, headers


class StandIn(ThreadingHTTPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.stacks = []
        self.now = datetime(2026, 1, 5, 6, tzinfo=UTC)
        self.page_size = _PAGE
        self.projects = dict(PROJECTS)
        """Ids by name, in the order in which Keystone lists them."""
        self.requests = []
        self.interfere = lambda request: None
        """Sees each path and query first. It may change the cloud, wait, or raise a Refusal."""

    def add(self, name, **traits):
        self.stacks.append(StandInStack(len(self.stacks), name, **traits))
        return self.stacks[-1]

    def refuse(self, part, status=503):
        """From now on, every request with this in its path or query. None ends that."""

        def interfere(request):
            if part and part in request:
                raise Refusal(status)

        self.interfere = interfere

    def write_clouds(self, folder):
        login = {"auth_url": f"{self.url}/v3", "password": "unchecked", "project_name": "shop"}
        login |= {"user_domain_id": "default", "project_domain_id": "default"}
        clouds = {
            user: {"regions": REGIONS, "auth": login | {"username": user}}
            for user in ("member", "admin")
        }
        path = folder / "clouds.yaml"
        path.write_text(json.dumps({"clouds": clouds}))
        return path

    def handle_error(self, request, client_address):
        """A client that gave up has closed its end, which is no news."""

    def answer(self, target, token, body):
        self.requests.append(target)
        self.interfere(target)
        url = urlsplit(target)
        steps, query = url.path.strip("/").split("/"), parse_qs(url.query)
        if steps[0] == "v3":
            return self._keystone(steps[1:], query, body)
        user, project = token.split()

        def visible(stack):
            return stack.region == steps[0] and (user == "admin" or stack.project == project)

        if steps[1] == "heat":
            return self._heat(steps[5:], query, visible, project, user == "admin")
        if "all_tenants" in query and user != "admin":
            raise Refusal(403)
        return 200, self._objects(steps[3], steps[4:], query, visible), {}

    def _keystone(self, steps, query, body):
        if not steps:
            links = [{"rel": "self", "href": f"{self.url}/v3"}]
            return 200, {"version": {"id": "v3.14", "status": "stable", "links": links}}, {}
        if steps[0] == "projects":
            return 200, self._projects(steps[1:], query), {}
        identity = body["auth"]["identity"]
        if "token" in identity:
            user = identity["token"]["id"].split()[0]
        else:
            user = identity["password"]["user"]["name"]
        scope = body["auth"]["scope"]["project"]
        project = scope.get("name") or {i: n for n, i in PROJECTS.items()}.get(scope["id"])
        if project not in PROJECTS:
            raise Refusal(401)
        keystone = {"interface": "public", "region": REGIONS[0], "url": f"{self.url}/v3"}
        catalog = [self._service(kind, PROJECTS[project]) for kind in _ROOTS]
        token = {
            "expires_at": "2999-01-01T00:00:00Z",
            "methods": ["password"],
            "user": {"id": user, "name": user},
            "project": {"id": PROJECTS[project], "name": project, "domain": {"id": "default"}},
            "roles": [{"id": user, "name": user}],
            "catalog": [*catalog, {"type": "identity", "endpoints": [keystone]}],
        }
        return 201, {"token": token}, {"X-Subject-Token": f"{user} {project}"}

    def _projects(self, steps, query):
        rows = [
            {"id": i, "name": n} for n, i in self.projects.items() if n in query.get("name", [n])
        ]
        ids = [row["id"] for row in rows]
        if steps:
            if steps[0] not in ids:
                raise Refusal(404, f"Could not find project: {steps[0]}")
            return {"project": rows[ids.index(steps[0])]}
        rows = rows[ids.index(query["marker"][0]) + 1 :] if "marker" in query else rows
        page = {"projects": rows[:_PAGE], "links": {"next": None}, "truncated": len(rows) > _PAGE}
        if page["truncated"] and "limit" in query:
            page["links"]["next"] = f"{self.url}?marker={rows[_PAGE - 1]['id']}"
        return page

    def _service(self, kind, project):
        root = _ROOTS[kind].format(project=project)
        endpoints = [
            {"interface": "public", "region": region, "url": f"{self.url}/{region}/{root}"}
            for region in REGIONS
        ]
        return {"type": kind, "endpoints": endpoints}

    def _heat(self, steps, query, visible, project, is_admin):
        if not steps:
            return 200, self._stack_list(query, visible, is_admin), {}
        if len(steps) == 1 and not _ID.fullmatch(steps[0]):
            # Heat looks a name up in the caller's own project, even for an admin.
            named = [s for s in self.stacks if (s.name, s.project) == (steps[0], project)]
            if not (named := list(filter(visible, named))):
                raise Refusal(404, f"The Stack ({steps[0]}) could not be found.")
            return 302, {}, {"Location": named[0].url}
        stack = self._holder(steps[:2][-1], visible)
        if len(steps) == 1:
            return 302, {}, {"Location": stack.url}
        parts = {"resources": stack.resources, "events": stack.events}
        if len(steps) == 2:
            return 200, {"stack": stack.summary() | {"parameters": stack.parameters()}}, {}
        if steps[2:] == ["template"]:
            return 200, stack.template(), {}
        if steps[2:] == ["environment"]:
            return 200, {"parameters": stack.parameters()}, {}
        if steps[2:] == ["files"]:
            return 200, stack.files(), {}
        if steps[2:] == ["resources"] and "nested_depth" in query:
            return 200, {"resources": stack.resource_tree()}, {}
        if len(steps) == 3:
            return 200, {steps[2]: parts[steps[2]]()} if steps[2] in parts else {}, {}
        return 200, {"event": {"resource_properties": stack.properties()}}, {}

    def _stack_list(self, query, visible, is_admin):
        if "global_tenant" in query:
            raise Refusal(403)

        def listed(stack):
            state = stack.status.partition("_")[2]
            wanted = (
                state in query.get("status", [state])
                and PROJECTS[stack.project] in query.get("tenant", PROJECTS.values())
                and stack.name in query.get("name", [stack.name])
                and visible(stack)
            )
            project = {"project": PROJECTS[stack.project]} if is_admin else {}
            return [stack.summary() | project] if wanted else []

        return self._page("stacks", listed, query)

    def _objects(self, plural, steps, query, visible):
        kind = plural.removesuffix("s")
        if kind == "flavor" and steps in (["small"], ["detail"]):
            return {"flavor": _FLAVOR, "flavors": [_FLAVOR]}
        if kind == "os-quota-set":
            return {"quota_set": {"cores": {"limit": 20, "in_use": 20}}}
        if kind not in KINDS:
            raise Refusal(403)
        if steps in ([], ["detail"]):

            def listed(stack):
                ours = PROJECTS[stack.project] in query.get("project_id", PROJECTS.values())
                objects = stack.objects(kind) if ours and visible(stack) else []
                devices = query.get("device_id")
                return [each for each in objects if not devices or each["device_id"] in devices]

            return self._page(plural, listed, query)
        found = [o for o in self._holder(steps[0], visible).objects(kind) if o["id"] == steps[0]]
        if not found:
            raise Refusal(404, f"{steps[0]} could not be found")
        return {kind: found[0]}

    def _holder(self, object_id, visible):
        number = int(object_id.rpartition("-")[2], 16)
        if number >= len(self.stacks) or not visible(self.stacks[number]):
            raise Refusal(404, f"{object_id} could not be found")
        return self.stacks[number]

    def _page(self, key, items_of, query):
        marker = query.get("marker", [None])[0]
        start = int(marker.rpartition("-")[2], 16) if marker else 0
        size = min([self.page_size, *map(int, query.get("limit", ()))])
        items = []
        for stack in self.stacks[start:]:
            own = items_of(stack) if stack.status != "DELETE_COMPLETE" else []
            if marker and stack.number == start:
                own = list(dropwhile(lambda each: each["id"] != marker, own))[1:]
            items += own[: size - len(items)]
            if len(items) == size:
                more = [{"rel": "next", "href": f"{self.url}?marker={items[-1]['id']}"}]
                return {key: items, "links" if key == "stacks" else f"{key}_links": more}
        return {key: items}


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        try:
            token = self.headers.get("X-Auth-Token")
            status, body, headers = self.server.answer(self.path, token, json.loads(sent or "{}"))
        except Refusal as refusal:
            status, body, headers = refusal.answer
        content = json.dumps(body).encode()
        headers |= {"Content-Type": "application/json", "Content-Length": len(content)}
        self.send_response_only(status)
        self.send_header("Date", format_datetime(self.server.now, usegmt=True))
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    do_POST = do_GET  # noqa: N815


@contextmanager
def stand_in():
    with StandIn() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
