"""A snapshot's resources as one flat list, each under Heat's own name for its type."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import TypeVar

from doctor.hot.types.resource_types import canonical_type
from doctor.messages.grammar import says_missing
from doctor.model.operations import is_purged
from doctor.model.snapshot import (
    Event,
    LooseMessage,
    Resource,
    ResourcePath,
    Snapshot,
    Stack,
)
from doctor.openstack.catalogue import (
    HEATS_OWN_PREFIXES,
    JOINING_TYPES,
    KEY_PAIR_TYPE,
    KIND_OF_TYPE,
    ROUTE_TYPES,
    VOLUME,
    ObjectKind,
)

_Typed = TypeVar("_Typed", Resource, Event, LooseMessage)
_AFTER_A_FAILED_UPDATE = ("UPDATE_FAILED", "ROLLBACK_COMPLETE", "ROLLBACK_FAILED")


@dataclass(frozen=True, slots=True)
class Row:
    """A resource, with the stack that has it."""

    stack: Stack
    resource: Resource

    @property
    def type(self) -> str:
        return self.resource.type or ""

    @property
    def path(self) -> ResourcePath:
        return self.stack.path.child(self.resource.name)

    @property
    def id(self) -> str:
        return self.resource.physical_id or ""

    @property
    def kind(self) -> ObjectKind | None:
        """A registry can put a template in any type's place, and the id is then a stack's."""
        return None if self.resource.child_id else KIND_OF_TYPE.get(self.type)


def rows_of(stacks: Iterable[Stack]) -> list[Row]:
    return [Row(stack, resource) for stack in stacks for resource in stack.resources]


def with_canonical_types(snapshot: Snapshot, aliases: Mapping[str, str]) -> Snapshot:
    """Gives every type Heat's own name. Each snapshot passes here on its way in.

    The snapshot's own aliases win over a team's `aliases`, and both over the built-in ones.
    """
    known = {**aliases, **snapshot.aliases}
    canonical = cache(lambda name: name and canonical_type(name, known))

    def renamed(parts: tuple[_Typed, ...]) -> tuple[_Typed, ...]:
        return tuple(
            each if (name := canonical(each.type)) == each.type else replace(each, type=name)
            for each in parts
        )

    stacks = tuple(
        replace(stack, resources=renamed(stack.resources), events=renamed(stack.events))
        for stack in snapshot.stacks
    )
    return replace(snapshot, stacks=stacks, messages=renamed(snapshot.messages), aliases=known)


def deployed_rows(snapshot: Snapshot) -> list[Row]:
    """The resources whose objects should exist. There are none unless the stack is in service."""
    is_read = snapshot.root.status.is_deployed or snapshot.properties_compared is not None
    if not (is_read and is_in_service(snapshot.root)):
        return []
    return [row for row in rows_of(snapshot.stacks) if row.id and _is_at_rest(row)]


def is_in_service(root: Stack) -> bool:
    """Whether a stack is complete, or was before an update that failed. It may serve for months."""
    if root.status not in _AFTER_A_FAILED_UPDATE:
        return root.status.is_deployed
    was_whole = any(event.status.is_deployed for event in root.events if not event.resource)
    return was_whole or is_purged(root.events)


def unread_types(snapshot: Snapshot) -> list[str]:
    """The types of the resources that have an object which we do not look for."""
    leaves = (row for row in rows_of(snapshot.stacks) if row.type and not row.resource.child_id)
    types = {row.type for row in leaves} - {
        *KIND_OF_TYPE,
        *JOINING_TYPES,
        *ROUTE_TYPES,
        KEY_PAIR_TYPE,
    }
    return sorted(each for each in types if not each.startswith(HEATS_OWN_PREFIXES))


def _is_at_rest(row: Row) -> bool:
    """An update after a failed suspend completes the stack and leaves some resources suspended."""
    status = row.resource.status
    return (status.is_deployed or status == "SUSPEND_COMPLETE") and not row.stack.status.in_progress


def rows_said_missing(snapshot: Snapshot, message: str) -> list[Row]:
    """The resources that were built, and whose ids a message about a missing object names."""
    if not (snapshot.built and says_missing(message)):
        return []
    return [Row(stack, each) for stack, each in snapshot.built if str(each.physical_id) in message]


def volumes_required_by(stack: Stack, name: str | None) -> list[Row]:
    """The built volumes that a resource waited for."""
    needed = (Row(stack, each) for each in stack.resources if name in each.required_by)
    return [row for row in needed if row.kind is VOLUME and row.resource.status.is_deployed]
