"""The one reader of Heat: its URLs and queries, and its JSON as our own data.

`Heat` gives raw answers, with secrets in them. Each `read_` function lets in only the fields that
it names, and redacts them.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import quote, unquote, urlsplit

from doctor.model import Json
from doctor.model.cloud import CloudReader, Listing, Query, Service, items_of, part_of
from doctor.model.errors import Missing, OutOfSight, Unreadable
from doctor.model.snapshot import Event, Resource, Stack, Status
from doctor.model.times import parse_time
from doctor.secrets.redaction import printable, redact

_NO_OUTPUTS = {"resolve_outputs": "false"}
"""Resolving outputs calls other services, and writes to Heat's attribute cache."""


_DEEPEST_NESTING = 20
UNLISTED = {"show_nested": "true", "show_hidden": "true"}
"""Adds to a list the stacks that a look-up by name finds, and a plain list leaves out."""
UNSETTLED = {**UNLISTED, "status": ["FAILED", "IN_PROGRESS"]}
APPLYING = ("CREATE", "UPDATE", "ROLLBACK", "ADOPT", "RESTORE")
STORED = ("template", "environment", "files")
_RECENT = 10
_ANY_DEPTH = {"nested_depth": 100}  # Heat lowers it to its own limit.


@dataclass(frozen=True, slots=True)
class Address:
    """Where a stack is to be found. The region is None for the client's own."""

    name: str
    id: str
    region: str | None = None

    @classmethod
    def of(cls, stack: Stack) -> "Address":
        return cls(stack.name or "", stack.id or "", stack.region)


@dataclass(frozen=True, slots=True)
class Heat:
    """Asks Heat through a client. Every method raises Unreadable if it gets no usable answer."""

    cloud: CloudReader

    def stacks(self, query: Query | None = None) -> Listing:
        return self.cloud.list(Service.HEAT, "/stacks", "stacks", query or None)

    def newest_stack(self, query: Query | None = None) -> tuple[Json, ...]:
        """A list of at most one, which shows cheaply what Heat lets the caller see."""
        page = self.cloud.get(Service.HEAT, "/stacks", {"limit": 1, **(query or {})})
        return items_of(Service.HEAT, page, "stacks")

    def look_up(self, name_or_id: str, region: str | None = None) -> Address | None:
        """Finds a stack. An id also finds a nested or deleted one, or for an admin anyone's."""
        there = self.cloud.in_region(region)
        try:
            answer = there.follow(Service.HEAT, _path("stacks", name_or_id), _NO_OUTPUTS)
        except Missing:
            return None
        if not isinstance(answer, str):
            return Address.of(read_stack(answer.get("stack", {}), region))
        if address := _address_in(answer, region):
            return address
        raise Unreadable("Heat answered with a redirect, which we do not follow")

    def show(self, stack: Stack | Address) -> Json:
        shown = self._get(stack, query=_NO_OUTPUTS).get("stack")
        if not isinstance(shown, dict):
            raise Unreadable("Heat's answer does not describe a stack")
        return shown

    def ancestors(self, stack: Stack) -> Iterator[Json]:
        """The stacks above a nested one, as Heat shows them, from its parent up."""
        for _ in range(_DEEPEST_NESTING):
            if not stack.parent_id:
                return
            if not (parent := self.look_up(stack.parent_id)):
                raise Unreadable("the parent of a nested stack is gone")
            yield (shown := self.show(parent))
            stack = read_stack(shown)

    def stored(self, stack: Stack | Address, part: str) -> Json:
        """A stack's `template`, `environment` or `files`."""
        return self._get(stack, part)

    def resources(self, stack: Stack | Address) -> tuple[Json, ...]:
        if rows := self.tree_at_hand(stack).get(stack.id):
            return tuple(rows)
        return items_of(Service.HEAT, self._get(stack, "resources"), "resources")

    def tree_at_hand(self, stack: Stack | Address) -> dict[str | None, list[Json]]:
        is_read = self._at_hand(stack, "resources", query=_ANY_DEPTH)
        return self.resource_tree(stack) if is_read else {}

    def resource_tree(self, stack: Stack | Address) -> dict[str | None, list[Json]]:
        """The resources of a stack and its nested stacks, by the id of the one that has them."""
        page = self._at_hand(stack, "resources")
        if not page or any(linked(r, "nested") for r in items_of(Service.HEAT, page, "resources")):
            page = self._get(stack, "resources", query=_ANY_DEPTH)
        by_stack: dict[str | None, list[Json]] = {}
        for raw in items_of(Service.HEAT, page, "resources"):
            by_stack.setdefault((linked(raw, "stack") or stack).id, []).append(raw)
        return by_stack

    def events(
        self, stack: Stack | Address, resource: str | None = None, query: Query | None = None
    ) -> tuple[Json, ...]:
        """The events of a stack, or of one of its resources, newest first."""
        below = () if resource is None else _resource_steps(resource)
        return items_of(Service.HEAT, self._get(stack, *below, "events", query=query), "events")

    def applying_events(self, stack: Address) -> tuple[Json, ...]:
        """The newest events of the stack itself, from operations that apply a template."""
        if self._at_hand(stack, "events"):
            named = (each for each in self.events(stack) if each["resource_name"] == stack.name)
            events = [e for e in named if Status(e["resource_status"]).action in APPLYING][:_RECENT]
        else:
            query = {"resource_name": stack.name, "resource_action": APPLYING, "sort_dir": "desc"}
            events = list(self.events(stack, query={**query, "limit": _RECENT}))
        return tuple(each for each in events if each["physical_resource_id"] == stack.id)

    def event(self, stack: Stack | Address, resource: str, event_id: str) -> Json:
        return part_of(self._get(stack, *_resource_steps(resource), "events", event_id), "event")

    def properties(self, stack: Stack | Address, resource: str, event_id: str) -> Json | None:
        """A resource's resolved properties at an event. None if Heat could not resolve them."""
        given = self.event(stack, resource, event_id).get("resource_properties")
        return given if isinstance(given, dict) and set(given) != {"Error"} else None

    def metadata(self, stack: Stack | Address, resource: str) -> Json:
        return dict(self._get(stack, "resources", resource, "metadata")["metadata"] or {})

    def snapshots(self, stack: Stack | Address) -> tuple[Json, ...]:
        return items_of(Service.HEAT, self._get(stack, "snapshots"), "snapshots")

    def software_deployment(self, deployment_id: str) -> Json:
        shown = self.cloud.get(Service.HEAT, _path("software_deployments", deployment_id))
        return part_of(shown, "software_deployment")

    def software_config(self, config_id: str) -> Json:
        shown = self.cloud.get(Service.HEAT, _path("software_configs", config_id))
        return part_of(shown, "software_config")

    def resource_type(self, name: str) -> Json:
        return self.cloud.shared().get(Service.HEAT, f"/resource_types/{quote(name, safe=':')}")

    def engines(self) -> tuple[Json, ...]:
        """The heat-engine processes, which only an admin may list."""
        return self.cloud.list(Service.HEAT, "/services", "services").items

    def _get(self, stack: Stack | Address, *steps: str, query: Query | None = None) -> Json:
        path = _path("stacks", stack.name or "", stack.id or "", *steps)
        return self.cloud.in_region(stack.region).get(Service.HEAT, path, query)

    def _at_hand(
        self, stack: Stack | Address, *steps: str, query: Query | None = None
    ) -> Json | None:
        path = _path("stacks", stack.name or "", stack.id or "", *steps)
        return self.cloud.in_region(stack.region).at_hand(Service.HEAT, path, query)


def _path(*steps: str) -> str:
    return "".join(f"/{quote(step, safe='')}" for step in steps)


def _resource_steps(name: str) -> tuple[str, str]:
    if not name.isascii():
        raise OutOfSight("Heat shows no properties of a resource whose name is not ASCII")
    return "resources", name


@lru_cache(maxsize=256)  # Every row of a stack has the same link.
def _address_in(url: str, region: str | None = None) -> Address | None:
    """Only the name and id are taken from a link or a redirect, whose host may be anyone's."""
    steps = urlsplit(url).path.partition("/stacks/")[2].split("/")
    return Address(unquote(steps[0]), unquote(steps[1]), region) if len(steps) > 1 else None


def linked(raw: Json, relation: str, region: str | None = None) -> Address | None:
    for link in raw.get("links") or ():
        if link.get("rel") == relation:
            return _address_in(link["href"], region)
    return None


def read_stack(raw: Json, region: str | None = None) -> Stack:
    if not all(isinstance(raw.get(key), str) for key in ("id", "stack_name", "stack_status")):
        raise Unreadable("Heat's answer does not describe a stack")
    tags = raw.get("tags") or ()
    return Stack(
        name=printable(raw["stack_name"]),
        id=printable(raw["id"]),
        status=Status(printable(raw["stack_status"])),
        reason=redact(raw.get("stack_status_reason") or ""),
        project_id=_project_of(raw),
        parent_id=raw.get("parent") or raw.get("stack_owner_id"),
        region=region,
        created_at=parse_time(raw.get("creation_time")),
        updated_at=parse_time(raw.get("updated_time")),
        timeout_minutes=raw.get("timeout_mins"),
        tags=tuple(map(redact, tags.split(",") if isinstance(tags, str) else tags)),
    )


def _project_of(raw: Json) -> str | None:
    given = raw.get("project") or (raw.get("parameters") or {}).get("OS::project_id")
    own_link = next((link["href"] for link in raw.get("links") or ()), "")
    in_link = urlsplit(own_link).path.partition("/stacks/")[0].rpartition("/")[2]
    return printable(given or in_link) or None


def read_resource(raw: Json) -> Resource:
    child = linked(raw, "nested")
    return Resource(
        name=printable(raw["resource_name"]),
        status=Status(printable(raw["resource_status"])),
        reason=redact(raw.get("resource_status_reason") or ""),
        type=read_type(raw),
        physical_id=_physical_id(raw),
        required_by=tuple(map(printable, raw.get("required_by") or ())),
        child_id=child.id if child else None,
        updated_at=parse_time(raw.get("updated_time") or raw.get("creation_time")),
    )


def read_type(raw: Json) -> str | None:
    """A nested template's type is a URL, which shows the folders of whoever deployed it."""
    return redact(raw.get("resource_type") or "").rpartition("/")[2] or None


def _physical_id(raw: Json) -> str | None:
    """The id of a CloudFormation handle is its signed URL."""
    return redact(raw.get("physical_resource_id") or "") or None


def read_event(raw: Json, stack_id: str | None) -> Event:
    own = raw.get("physical_resource_id") == stack_id
    return Event(
        resource=None if own else printable(raw["resource_name"]),
        status=Status(printable(raw["resource_status"])),
        reason=redact(raw.get("resource_status_reason") or ""),
        time=parse_time(raw.get("event_time")),
        physical_id=_physical_id(raw),
        id=raw.get("id"),
    )
