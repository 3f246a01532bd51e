"""What a cloud or a paste showed. Any part may be missing, and all text is already redacted."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import Self

from doctor.model.findings import NotChecked
from doctor.model.scaling import Scaling


class Status(str):
    """A Heat status such as CREATE_FAILED: an action, then a state. Empty if it is not known."""

    __slots__ = ()

    @property
    def action(self) -> str:
        return self.partition("_")[0]

    @property
    def failed(self) -> bool:
        return self.endswith("FAILED")

    @property
    def in_progress(self) -> bool:
        return self.endswith("IN_PROGRESS")

    @property
    def complete(self) -> bool:
        return self.endswith("COMPLETE")

    @property
    def is_deployed(self) -> bool:
        """Whether Heat takes it to be built and running."""
        return self.complete and self.action not in ("INIT", "DELETE", "SUSPEND", "ROLLBACK")


NO_STATUS = Status()


class ResourcePath(str):
    """The names from the root stack down to a resource. The root's own path is empty.

    It reads, compares and is stored as dotted text, which does not show where a name holds a dot.
    """

    names: tuple[str, ...]

    def __new__(cls, *names: str | None) -> Self:
        steps = tuple(filter(None, names))
        path = super().__new__(cls, ".".join(steps))
        path.names = steps
        return path

    @classmethod
    def parse(cls, text: str | None) -> Self | None:
        """Takes every dot to end a name, which is the best guess for a message or a paste."""
        return cls(*text.split(".")) if text else None

    @property
    def name(self) -> str | None:
        return self.names[-1] if self.names else None

    @property
    def parent(self) -> "ResourcePath":
        return ResourcePath(*self.names[:-1])

    def child(self, *names: str | None) -> "ResourcePath":
        return ResourcePath(*self.names, *names)

    def is_within(self, other: "ResourcePath") -> bool:
        """Whether this is the other path, or lies below it."""
        return self.names[: len(other.names)] == other.names


def join_path(*parts: str | None) -> str:
    """Joins with dots the parts that are not empty."""
    return ".".join(filter(None, parts))


def paths_above(path: str) -> Iterator[str]:
    """Each dotted path that this one lies below, the nearest first."""
    while path := path.rpartition(".")[0]:
        yield path


@lru_cache(maxsize=8192)  # A wide group's members are sorted at each step of a diagnosis.
def natural_order(path: str | None) -> tuple[str, ...]:
    """A sort key that puts `web.2` before `web.10`."""
    parts = re.split(r"(\d+)", path or "")
    return tuple(part.zfill(9) if part.isdigit() else part for part in parts)


@dataclass(frozen=True, slots=True)
class Event:
    resource: str | None
    """None for an event of the stack itself."""
    status: Status
    reason: str = ""
    time: datetime | None = None
    physical_id: str | None = None
    id: str | None = None
    type: str | None = None
    """The resource's type, where no row of the stack gives it any more."""


@dataclass(frozen=True, slots=True)
class Resource:
    name: str
    status: Status = NO_STATUS
    reason: str = ""
    type: str | None = None
    """In a snapshot this is Heat's own name for the type, or a nested template's file name."""
    physical_id: str | None = None
    required_by: tuple[str, ...] = ()
    child_id: str | None = None
    """The stack that this resource holds, if it holds one."""
    updated_at: datetime | None = None


@dataclass(frozen=True)
class Stack:
    name: str | None = None
    id: str | None = None
    path: ResourcePath = field(default_factory=ResourcePath)
    """The path of the resource that holds this stack."""
    status: Status = NO_STATUS
    reason: str = ""
    project_id: str | None = None
    parent_id: str | None = None
    region: str | None = None
    """Set only where the stack is outside the root's region."""
    created_at: datetime | None = None
    updated_at: datetime | None = None
    timeout_minutes: int | None = None
    tags: tuple[str, ...] = ()
    bad_reference_in: tuple[str, ...] = ()
    """The resources whose definitions hold the reference that the stack's reason names."""
    resources: tuple[Resource, ...] = ()
    events: tuple[Event, ...] = ()
    """Oldest first, in the order that Heat served them: times are whole seconds, and tie."""

    def resource(self, name: str) -> Resource | None:
        return self._by_name.get(name)

    @cached_property
    def histories(self) -> Mapping[str | None, list[Event]]:
        """Each resource's events, from every operation."""
        events: dict[str | None, list[Event]] = {}
        for event in self.events:
            events.setdefault(event.resource, []).append(event)
        return events

    @cached_property
    def _by_name(self) -> Mapping[str, Resource]:
        return {resource.name: resource for resource in reversed(self.resources)}


@dataclass(frozen=True, slots=True)
class CloudObject:
    """A server, volume or network object, as its own service reports it."""

    id: str
    name: str = ""
    status: str = ""
    attached_to: tuple[str, ...] = ()
    """A volume's servers, a floating IP's port, a port's device, or the networks it is on."""
    fault: str = ""
    flavor_id: str = ""
    gigabytes: int = 0
    user_id: str = ""
    """Who made it."""
    parent_id: str = ""
    """The object that it is a part of, as a member is of its pool."""
    health: str = ""
    """Whether it works, from a service that watches that. Only then are the next two read."""
    is_enabled: bool = True
    changed_at: datetime | None = None


@dataclass(frozen=True, slots=True)
class ObjectList:
    """One kind of object. An id that is in neither `objects` nor `gone` could not be read."""

    objects: Mapping[str, CloudObject] = field(default_factory=dict)
    gone: tuple[str, ...] = ()
    """Ids whose absence a GET confirmed."""
    whole: bool = False
    """Whether a list of this kind was read to its end."""
    problem: str | None = None


Inventory = Mapping[str, ObjectList]


@dataclass(frozen=True, slots=True)
class Attachment:
    """The resource at `path` joined an object of this kind to a server, port, router or network."""

    path: str
    kind: str
    object_id: str
    holder_id: str


@dataclass(frozen=True, slots=True)
class UnmetNeed:
    """The next member of the group at `path` would ask for an object that is not to be had."""

    path: str
    kind: str
    name: str
    unusable: str = ""
    """Why not, if it exists."""
    user: str = ""
    """Whose it would have to be, for a key pair."""
    file: str = ""
    template_path: str = ""


Items = tuple[Mapping[str, str], ...]


@dataclass(frozen=True, slots=True)
class ChangedProperty:
    """A property of the resource at `path` that its live object no longer agrees with.

    Its value is in items, as `openstack.compared` makes them, with what is hidden masked.
    """

    path: str
    property: str
    object_ids: tuple[str, ...]
    """The object, or for a server's security groups, the ports that differ."""
    wanted: Items = ()
    live: Items = ()
    missing: Items = ()
    added: Items = ()
    by_name: bool = False
    """Whether the template names objects, and does not give their ids."""
    changed_at: datetime | None = None
    """With `changed_by`, when this was changed. Without, when anything of the object last was."""
    changed_by: str = ""
    after_failure: bool = False
    """Whether an update of the resource has failed, and may have left this behind."""
    is_pending: bool = False
    """Whether an update that failed was going to give the property another value."""
    spared: Items = ()
    """What a service has added, each with the `object_id` of what has it. It is no difference."""
    is_final: bool = False
    """Whether the service would refuse to put it back."""


class Kind(StrEnum):
    FAILED = "failed"
    WAITING = "waiting"
    VANISHED = "vanished"
    REJECTED = "rejected"


@dataclass(frozen=True, slots=True)
class LooseMessage:
    """An error in a paste that belongs to no row of a stack: a client's error, or a log line."""

    text: str
    kind: Kind = Kind.FAILED
    path: str | None = None
    type: str | None = None
    action: str | None = None
    time: datetime | None = None
    indirect: bool = False
    """Whether it is not Heat's own word on this stack, but prose or another service's log."""


@dataclass(frozen=True, slots=True)
class Manager:
    """The service that made a stack, through which it should be changed."""

    service: str
    name: str
    certain: bool = False
    part: str | None = None
    """What of Magnum's the top-level stack is, where that is certain: cluster or node group."""
    node_group: str | None = None


@dataclass(frozen=True)
class Snapshot:
    stacks: tuple[Stack, ...] = ()
    """The root first, and every parent before its children."""
    taken_at: datetime | None = None
    """By the cloud's clock."""
    pasted: bool = False
    cloud: str | None = None
    region: str | None = None
    caller_project_id: str | None = None
    caller_is_admin: bool = False
    project_name: str | None = None
    client_flags: tuple[str, ...] = ()
    """The --os-* flags that the user gave, to carry into printed commands."""
    aliases: Mapping[str, str] = field(default_factory=dict)
    """The type names that the registry or a team maps, to read the stack's templates with."""
    top: Stack | None = None
    """The top-level stack, where the one asked about is nested in it."""
    manager: Manager | None = None
    inventory: Inventory = field(default_factory=dict)
    attachments: tuple[Attachment, ...] = ()
    """Only those that the inventory puts in doubt."""
    sizes_asked: Mapping[str, int] = field(default_factory=dict)
    """In GB, by path, for the volumes that an update may have tried to grow."""
    unmet_needs: tuple[UnmetNeed, ...] = ()
    scaling: Scaling = field(default_factory=Scaling)
    changes: tuple[ChangedProperty, ...] = ()
    properties_compared: int | None = None
    """None if the objects' settings were not looked at."""
    lost_key_pairs: tuple[str, ...] = ()
    """The paths of the key pairs that their user no longer has."""
    engines_since: datetime | None = None
    """When the oldest running heat-engine started. Only an admin can see it."""
    engines_changed_at: datetime | None = None
    """The latest time at which an engine started, or was last heard of before it went down."""
    messages: tuple[LooseMessage, ...] = ()
    unread: tuple[NotChecked, ...] = ()
    """Parts of the tree that could not be read. With any, the stack is never called healthy."""
    uncovered: tuple[NotChecked, ...] = ()
    """What this user can never be told, and nothing puts in doubt. It leaves the verdict alone."""
    notes: tuple[str, ...] = ()
    user: str | None = None
    """Who made the stack, where Heat says."""
    other_stacks: int = 0
    """How many more stacks the paste or the logs show, of which the user ruled out none."""

    @property
    def root(self) -> Stack:
        return self.stacks[0] if self.stacks else Stack()

    @cached_property
    def nested_at(self) -> Mapping[str, list[Stack]]:
        """The nested stacks by path. A holder that was replaced has had more than one."""
        by_path: dict[str, list[Stack]] = {}
        for stack in self.stacks[1:]:
            by_path.setdefault(stack.path, []).append(stack)
        return by_path

    @cached_property
    def built(self) -> list[tuple[Stack, Resource]]:
        """The resources that have had an object, and that Heat has not begun to delete."""
        return [
            (stack, each)
            for stack in self.stacks
            for each in stack.resources
            if each.physical_id and each.status.action != "DELETE"
            if each.status.complete or each.status.action != "CREATE"
        ]

    def stack_with_id(self, stack_id: str | None) -> Stack | None:
        return self._by_id.get(stack_id) if stack_id else None

    @cached_property
    def _by_id(self) -> Mapping[str | None, Stack]:
        return {stack.id: stack for stack in reversed(self.stacks)}
