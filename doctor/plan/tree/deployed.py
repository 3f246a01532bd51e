"""A stack as Heat has recorded it: its tree in six requests at once, and its events on demand.

An event holds the resolved properties, secrets included. None of this may be shown as it is.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import partial
from operator import call
from typing import Any

from doctor.model import Json
from doctor.model.cloud import CloudReader
from doctor.model.errors import Unreadable
from doctor.model.times import parse_time
from doctor.openstack.heat import APPLYING, STORED, Address, Heat, linked
from doctor.openstack.templates import stored_documents

UNMADE = ("INIT_COMPLETE", "DELETE_COMPLETE")
LONG_AGO = datetime.min.replace(tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class Deployed:
    """A resource as Heat lists it. `stack` holds it, and `nested` is the stack that it holds."""

    name: str
    type: str
    status: str
    physical_id: str | None
    created: datetime
    updated: datetime
    stack: Address
    nested: Address | None = None
    marked: bool = False
    """It will have been marked unhealthy by the time of the update."""
    events: Sequence[Json] = field(default=(), compare=False, repr=False)
    """Newest first, if they have been read already."""

    @property
    def failed(self) -> bool:
        return self.marked or self.status.endswith("_FAILED")


Resources = Mapping[str | None, Mapping[str, Deployed]]
"""By the id of the stack that holds them, and then by name."""


@dataclass(frozen=True, slots=True)
class History:
    """When the stored template was sent, and when one was last applied in full."""

    sent: datetime
    applied: datetime
    is_applied: bool
    only_created: bool


@dataclass(frozen=True, slots=True)
class DeployedTree:
    """All that a plan starts from. It is raw, with secrets in it."""

    stack: Address
    status: str
    project_id: str
    template: Json
    environment: Json
    files: Mapping[str, str]
    history: History
    resources: Resources
    marks: Mapping[tuple[str, str], bool] = field(default_factory=dict)
    """The marks of health that are set or cleared first, by stack id and name or physical id."""
    events: Mapping[tuple[str, str], Sequence[Json]] = field(default_factory=dict)
    """Those that have been read already, by stack id and name."""
    deleted: frozenset[str] = frozenset()
    """The ids of the servers that are deleted by hand first."""

    def at_the_update(self, resource: Deployed) -> Deployed:
        stack_id = resource.stack.id
        by_id = self.marks.get((stack_id, resource.physical_id or ""))
        mark = self.marks.get((stack_id, resource.name), by_id)
        # A reset clears only a mark, so for any other failure the fixes set one first.
        is_cleared = mark is False and resource.failed
        return replace(
            resource,
            status="CHECK_COMPLETE" if is_cleared else resource.status,
            marked=bool(mark),
            events=self.events.get((stack_id, resource.name), ()),
        )

    def __repr__(self) -> str:
        return f"DeployedTree({self.stack})"


def read_tree(
    cloud: CloudReader, stack: Json, project_id: str, every_file: bool = True
) -> DeployedTree:
    """Reads a shown stack, or raises Unreadable: with a part missing, no plan can be trusted.

    Only a new template can need `every_file`, even if the stored one names none.
    """
    address, heat = Address(stack["stack_name"], stack["id"]), Heat(cloud)
    reads: list[Callable[[], Any]] = [
        partial(_read_resources, cloud, address),
        partial(cloud.each, partial(heat.stored, address), STORED)
        if every_file
        else partial(stored_documents, cloud, address),
        partial(heat.applying_events, address),
    ]
    resources, documents, own_events = cloud.each(call, reads)
    template, environment, files = documents
    return DeployedTree(
        stack=address,
        status=stack["stack_status"],
        project_id=project_id,
        template=template,
        environment=environment,
        files=files,
        history=_history(stack, own_events, resources.get(address.id, {}).values()),
        resources=resources,
    )


def read_remote(cloud: CloudReader, stack_id: str) -> tuple[Address, Resources]:
    """The address and resources of an OS::Heat::Stack's child, which its parent does not list."""
    found = Heat(cloud).stacks({"id": stack_id}).whole()
    if not found:
        raise Unreadable("it is in another region or cloud, or gone")
    address = Address(found[0]["stack_name"], stack_id)
    return address, _read_resources(cloud, address)


def read_state(cloud: CloudReader, address: Address) -> tuple[str, datetime]:
    """A nested stack's status, and when its last operation began."""
    stack = Heat(cloud).show(address)
    return stack["stack_status"], time_of(stack.get("updated_time"))


def _read_resources(cloud: CloudReader, address: Address) -> Resources:
    return {
        stack_id: {row["resource_name"]: _deployed(row, address) for row in rows}
        for stack_id, rows in Heat(cloud).resource_tree(address).items()
    }


def _history(stack: Json, newest_first: Iterable[Json], own: Iterable[Deployed]) -> History:
    attempts = [
        (event["resource_status"].partition("_")[2], time_of(event["event_time"]))
        for event in newest_first
    ]
    sent = time_of(stack.get("updated_time") or stack.get("creation_time"))
    action, outcome = stack["stack_status"].split("_", 1)
    if action not in APPLYING:  # A check or a resume hides how the last update ended.
        outcome = attempts[0][0] if attempts else "unknown"
    # If Heat has purged the event, the operation still ended no sooner than its last work began.
    built = (each.updated for each in own if each.status in ("CREATE_COMPLETE", "UPDATE_COMPLETE"))
    earliest = max([sent, *built]) if outcome == "COMPLETE" else LONG_AGO
    applied = next((time for how, time in attempts if how == "COMPLETE"), earliest)
    return History(sent, applied, outcome == "COMPLETE", only_created=action == "CREATE")


def _deployed(row: Json, top: Address) -> Deployed:
    created = time_of(row.get("creation_time"))
    return Deployed(
        name=row["resource_name"],
        type=row["resource_type"],
        status=row["resource_status"],
        physical_id=row.get("physical_resource_id") or None,
        created=created,
        updated=max(created, time_of(row.get("updated_time"))),
        stack=linked(row, "stack") or top,
        nested=linked(row, "nested"),
    )


def time_of(text: str | None) -> datetime:
    return parse_time(text) or LONG_AGO


@dataclass(frozen=True, slots=True)
class GivenProperties:
    """The properties that a resource was last given."""

    time: datetime
    properties: Json = field(repr=False)


def last_record(cloud: CloudReader, resource: Deployed) -> GivenProperties:
    for event in _events(cloud, resource):
        if _is_of(event, resource) and not event["resource_status"].startswith("DELETE"):
            return _record(cloud, resource, event)
    raise Unreadable("Heat has purged its events")


def every_record(cloud: CloudReader, resource: Deployed) -> tuple[GivenProperties, ...]:
    """A record for each create or update that ended, oldest first."""
    ended = [
        event
        for event in reversed(_events(cloud, resource))
        if _is_of(event, resource)
        and event["resource_status"] in ("CREATE_COMPLETE", "UPDATE_COMPLETE")
    ]
    return cloud.each(lambda event: _record(cloud, resource, event), ended)


def deleted_names(cloud: CloudReader, stack: Address) -> frozenset[str]:
    """The names of the resources that a stack has ever deleted."""
    events = Heat(cloud).events(stack, query={"resource_action": "DELETE"})
    return frozenset(event["resource_name"] for event in events)


def record_before(cloud: CloudReader, resource: Deployed, time: datetime) -> GivenProperties:
    for event in _events(cloud, resource):
        is_earlier = time_of(event["event_time"]) < time
        if is_earlier and _is_of(event, resource):
            return _record(cloud, resource, event)
    raise Unreadable("Heat has purged its events")


def predecessor(cloud: CloudReader, failed: Deployed) -> Deployed | None:
    """The sound resource that a failed one was to replace. Heat goes back to it, unlisted."""
    sound = (one for one in originals(cloud, failed) if one.status.endswith("_COMPLETE"))
    return next(sound, None)


def originals(cloud: CloudReader, resource: Deployed) -> tuple[Deployed, ...]:
    """The resources that once worked under its name and are not yet deleted, newest first."""
    events = _events(cloud, resource)
    worked = {
        event["physical_resource_id"]: time_of(event["event_time"])
        for event in events
        if event["resource_status"] == "CREATE_COMPLETE"
        or not event["resource_status"].startswith(("CREATE", "DELETE", "INIT"))
    }
    last_words = {event["physical_resource_id"]: event["resource_status"] for event in events[::-1]}
    return tuple(
        replace(
            resource, status=status, physical_id=old_id, created=time, updated=time, marked=False
        )
        for old_id, time in worked.items()
        if old_id not in (None, "", resource.physical_id)
        and (status := last_words[old_id]) != "DELETE_COMPLETE"
    )


def _events(cloud: CloudReader, resource: Deployed) -> Sequence[Json]:
    """Newest first."""
    if any(_is_of(event, resource) for event in resource.events):
        return resource.events
    if resource.status in UNMADE:  # It may have none, which its own list answers with a 404.
        return [
            e for e in Heat(cloud).events(resource.stack) if e["resource_name"] == resource.name
        ]
    return Heat(cloud).events(resource.stack, resource.name, {"sort_dir": "desc"})


def _is_of(event: Json, resource: Deployed) -> bool:
    return resource.physical_id in (None, event["physical_resource_id"])


def _record(cloud: CloudReader, resource: Deployed, event: Json) -> GivenProperties:
    properties = Heat(cloud).properties(resource.stack, resource.name, event["id"])
    if properties is None:
        raise Unreadable("its event does not hold its properties")
    return GivenProperties(time_of(event["event_time"]), properties)
