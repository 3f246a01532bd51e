"""Reads a tree of stacks: all of it, or only the branches that failed or are unfinished."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from operator import call
from typing import Any

from doctor.cloud.http.reader import Cloud
from doctor.hot.parse.template import Template
from doctor.hot.types.resource_types import canonical_type
from doctor.hot.values import as_map, reveal, unknown_roots
from doctor.messages.grammar import hook_in, is_knock_on, peel
from doctor.model import Json
from doctor.model.cloud import UUID, Result, Service
from doctor.model.errors import Missing, Unreadable
from doctor.model.findings import NotChecked
from doctor.model.operations import Operation, cut_operations, operation_behind
from doctor.model.snapshot import Event, Resource, Snapshot, Stack, Status
from doctor.openstack.catalogue import KIND_OF_TYPE
from doctor.openstack.heat import (
    UNSETTLED,
    Address,
    Heat,
    linked,
    read_event,
    read_resource,
    read_stack,
    read_type,
)
from doctor.openstack.rows import Row, with_canonical_types
from doctor.openstack.templates import Wanted, holders_of_bad_reference
from doctor.secrets.redaction import printable, redact

_REMOTE_STACK = "OS::Heat::Stack"
_DELETED = Status("DELETE_COMPLETE")
_LISTED_LEVELS = 5
"""A list holds at least this many levels, so a deeper stack without rows is asked for its own."""


class TreeReader:
    """One reading of one tree. What it cannot read it lists in `unread`, and carries on."""

    def __init__(self, cloud: Cloud, aliases: Mapping[str, str]) -> None:
        self.unread: list[NotChecked] = []
        self.cloud, self.heat = cloud, Heat(cloud)
        self.aliases = dict(aliases)
        """Those given, and those of each resource registry that we have read."""
        self.rows_at_hand: Mapping[str | None, Sequence[Json]] = {}
        """By the id of their stack, where one list has given those of the whole tree."""
        self._addresses: dict[str, Address] = {}

    def _events(self, stack: Stack) -> tuple[Event, ...]:
        return tuple(read_event(raw, stack.id) for raw in reversed(self.heat.events(stack)))

    def attempt(self, stack: Stack, what: str, read: Callable[[], Result]) -> Result | None:
        try:
            return read()
        except Unreadable as error:
            why = redact(error.message)
        except (LookupError, TypeError, AttributeError):
            why = "Heat's answer had a shape that we do not know"
        self.unread.append(NotChecked(f"the {what} of {stack.path or stack.name}", why))
        return None

    def with_rows_and_events(self, stack: Stack) -> Stack:
        def read(stack: Stack) -> Sequence[Json]:
            return self.rows_at_hand.get(stack.id) or self.heat.resources(stack)

        def with_rows() -> Stack | None:
            return self.attempt(stack, "resources", lambda: self.holding(stack, read(stack)))

        reads: list[Callable[[], Any]] = [with_rows, partial(self.with_events, stack)]
        held, told = self.cloud.each(call, reads)
        return replace(held or stack, events=told.events)

    def with_events(self, stack: Stack) -> Stack:
        return replace(
            stack, events=self.attempt(stack, "events", partial(self._events, stack)) or ()
        )

    def with_shown_status(self, stack: Stack) -> Stack:
        def read() -> Stack:
            try:
                return read_stack(self.heat.show(stack))
            except Missing as answer:
                # Heat shows a deleted stack until an operator purges it. A gateway names no stack.
                if stack.path and any(str(s) in answer.message for s in (stack.id, stack.name)):
                    return Stack(id=stack.id, status=_DELETED, parent_id=stack.parent_id)
                raise

        shown = stack if stack.status == _DELETED else self.attempt(stack, "status", read)
        kept = {name: getattr(stack, name) for name in ("path", "region", "resources", "events")}
        return replace(shown, **kept) if shown else stack

    def holding(self, stack: Stack, rows: Sequence[Json]) -> Stack:
        for child in filter(None, (linked(raw, "nested", stack.region) for raw in rows)):
            self._addresses[child.id] = child
        resources = sorted(map(read_resource, rows), key=lambda resource: resource.name)
        if any(not r.child_id and not self._is_known(r.type or "") for r in resources):
            self.attempt(stack, "resource registry", partial(self.read_registry, stack))
        return replace(stack, resources=tuple(resources))

    def snapshot(self, stacks: Iterable[Stack]) -> Snapshot:
        """The stacks with Heat's own names for their types, once every registry has been read."""
        unread = tuple(sorted(set(self.unread), key=lambda gap: gap.what))
        return with_canonical_types(Snapshot(tuple(stacks), unread=unread), self.aliases)

    def type_name(self, name: str | None) -> str:
        return canonical_type(name or "", self.aliases)

    def _is_known(self, name: str) -> bool:
        """Heat's own types have three parts; OS::TripleO::Server and the like are a registry's."""
        known = self.type_name(name)
        own = known.startswith(("OS::", "AWS::")) and not known.startswith("OS::TripleO")
        return own or "::" not in known

    def read_registry(self, stack: Stack) -> None:
        registry = self.heat.stored(stack, "environment").get("resource_registry", {})
        self.aliases = self.aliases | {
            printable(name): redact(target).rpartition("/")[2]
            for name, target in registry.items()
            if isinstance(target, str)
        }

    def holders(self, stack: Stack) -> list[Resource]:
        return [row for row in stack.resources if row.child_id or self.is_remote(row)]

    def is_remote(self, resource: Resource) -> bool:
        return self.type_name(resource.type) == _REMOTE_STACK and bool(resource.physical_id)

    def child(self, parent: Stack, holder: Resource) -> Stack | None:
        child = Stack(path=parent.path.child(holder.name), parent_id=parent.id)
        address = self._addresses.get(holder.child_id or "") or self.attempt(
            child, "nested stack", partial(self._find_child, parent, holder)
        )
        if address is None:
            return None
        if not address.name:
            return replace(child, id=address.id, status=_DELETED)
        return replace(child, name=printable(address.name), id=address.id, region=address.region)

    def _find_child(self, parent: Stack, holder: Resource) -> Address | None:
        """One that was deleted and then purged has no name."""
        regions: list[str | None] = [parent.region]
        if self.is_remote(holder):
            here = parent.region or self.cloud.region
            regions += [
                name for name in self.cloud.session.catalog.regions(Service.HEAT) if name != here
            ]
        found = (self.heat.look_up(holder.physical_id or "", region) for region in regions)
        address = next(filter(None, found), None)
        if address is None and self.is_remote(holder) and holder.status.complete:
            row = Row(parent, holder)
            context = Wanted(self.cloud, [parent], self.aliases).properties(row).get("context")
            if unknown_roots(context) or as_map(reveal(context)).get("credential_secret_id"):
                raise Unreadable("no region has it, so it may be in another cloud")
            return Address("", row.id)
        return address

    def with_bad_reference(self, stack: Stack) -> Stack:
        blamed = any(each.status.failed for each in stack.resources)
        if (
            blamed
            or not stack.status.failed
            or is_knock_on(stack.reason)
            or peel(stack.reason).path
        ):
            return stack
        template = self.attempt(stack, "template", lambda: self.heat.stored(stack, "template"))
        holders = holders_of_bad_reference(stack, Template.from_data("", template or {}))
        return replace(stack, bad_reference_in=tuple(map(printable, holders)))


def troubled_branches(
    tree: TreeReader, stack: Stack, choose: Callable[[list[Operation]], Sequence[Operation]]
) -> list[Stack]:
    """The stack, and below it whatever failed or is unfinished in the chosen operations."""
    stack = _with_status(tree, tree.with_rows_and_events(stack))
    histories = [op.events_by_resource() for op in choose(cut_operations(stack.events))]
    troubled = [
        events
        for history in histories
        for events in history.values()
        if any(event.status.failed for event in events) or not events[-1].status.complete
    ]
    stack = _with_lost_types(tree, stack, troubled)
    holders = _troubled_holders(tree, stack, troubled)

    def descend(holder: Resource) -> list[Stack]:
        spans = [history[holder.name] for history in histories if holder.name in history]

        def behind(operations: list[Operation]) -> list[Operation]:
            return list(filter(None, (operation_behind(operations, s) for s in spans or [[]])))

        child = tree.child(stack, holder)
        return troubled_branches(tree, child, behind) if child and child.name else []

    below = [child for branch in tree.cloud.each(descend, holders) for child in branch]
    return [tree.with_bad_reference(stack), *below]


def _with_status(tree: TreeReader, stack: Stack) -> Stack:
    """A child's status costs a request, so it comes from events where those say enough."""
    if stack.status:
        return stack
    own = next((event for event in reversed(stack.events) if event.resource is None), None)
    blameless = not any(resource.status.failed for resource in stack.resources)
    if own is None or (own.status.failed and blameless):
        return tree.with_shown_status(stack)
    return replace(stack, status=own.status, reason=own.reason)


def _with_lost_types(tree: TreeReader, stack: Stack, troubled: list[list[Event]]) -> Stack:
    """A retry or a rollback takes a resource's row away. Only its events keep its type."""
    lost = [events[-1] for events in troubled if not stack.resource(events[-1].resource or "")]

    def type_of(event: Event) -> str | None:
        with suppress(Unreadable):
            return read_type(tree.heat.event(stack, event.resource or "", event.id or ""))
        return None

    types = dict(zip((e.resource for e in lost), tree.cloud.each(type_of, lost), strict=True))
    events = (replace(event, type=types.get(event.resource)) for event in stack.events)
    return replace(stack, events=tuple(events)) if types else stack


def _troubled_holders(
    tree: TreeReader, stack: Stack, troubled: list[list[Event]]
) -> list[Resource]:
    """The resources below which the trouble may lie, as they were when it happened."""
    holders = {
        row.physical_id: row
        for row in stack.resources
        if (row.child_id or tree.is_remote(row)) and (row.status.failed or row.status.in_progress)
    }
    for events in troubled:
        event = next((e for e in reversed(events) if e.status.failed), events[-1])
        name, held = event.resource or "", event.physical_id or ""
        row = stack.resource(name)
        if row and not (row.child_id or tree.is_remote(row)):
            continue
        if row and (row.physical_id == held or not UUID.fullmatch(held)):
            holders.setdefault(row.physical_id, row)
            continue
        kind = next((e.type for e in stack.events if e.resource == name and e.type), None)
        if UUID.fullmatch(held) and tree.type_name(kind) not in KIND_OF_TYPE:
            holders.setdefault(held, Resource(name, type=kind, physical_id=held))
    # A resource that waits on a hook has not touched its child.
    paused = {events[-1].resource for events in troubled if hook_in(events[-1].reason)}
    return [holder for holder in holders.values() if holder.name not in paused]


def whole_tree(
    tree: TreeReader,
    stack: Stack,
    unsettled: Mapping[str, Stack] | None = None,
    with_events: bool = False,
) -> list[Stack]:
    """The stack and every one below it, as a complete root can hide trouble in any branch.

    `unsettled` are the failed and unfinished stacks by id, if the caller has listed them.
    """
    by_stack = tree.attempt(stack, "resources", partial(tree.heat.resource_tree, stack)) or {}
    if unsettled is None and any(linked(r, "nested") for rows in by_stack.values() for r in rows):
        unsettled = tree.attempt(stack, "nested stacks", partial(_unsettled, tree, stack))
    stacks, beyond = [tree.holding(stack, by_stack.get(stack.id, ()))], []
    depths = {stack.id: 0}
    for parent in stacks:
        for resource in parent.resources:
            if not resource.child_id:
                beyond += [(parent, resource)] if tree.is_remote(resource) else []
            elif depths[parent.id] >= _LISTED_LEVELS and resource.child_id not in by_stack:
                beyond.append((parent, resource))
            elif child := tree.child(parent, resource):
                listed = (unsettled or {}).get(resource.child_id, child)
                child = replace(listed, path=child.path, region=child.region)
                depths[child.id] = depths[parent.id] + 1
                stacks.append(tree.holding(child, by_stack.get(child.id, ())))

    def further(pair: tuple[Stack, Resource]) -> list[Stack]:
        child = tree.child(*pair)
        if child and child.status == _DELETED:
            return [child]
        return whole_tree(tree, tree.with_shown_status(child), None, with_events) if child else []

    def with_any_history(stack: Stack) -> Stack:
        if stack.path and not (stack.resources or stack.status):
            stack = tree.with_shown_status(stack)  # An empty group, or a stack deleted by hand.
        statuses = [stack.status, *(resource.status for resource in stack.resources)]
        if not with_events and not any(s.failed or s.in_progress for s in statuses):
            return stack
        return tree.with_bad_reference(tree.with_events(stack))

    branches = tree.cloud.each(further, beyond)
    return [*tree.cloud.each(with_any_history, stacks), *(s for b in branches for s in b)]


def _unsettled(tree: TreeReader, stack: Stack) -> dict[str, Stack]:
    query = {**UNSETTLED, "tenant": stack.project_id} if tree.cloud.is_admin else UNSETTLED
    listed = Heat(tree.cloud.in_region(stack.region)).stacks(query).whole()
    return {raw["id"]: read_stack(raw) for raw in listed}
