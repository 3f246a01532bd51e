"""Takes a Snapshot of a live stack."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial

from doctor.cloud.collect.inventory import InventoryReader
from doctor.cloud.collect.managers import manager_of
from doctor.cloud.collect.objects import with_inventory
from doctor.cloud.collect.tree import TreeReader, troubled_branches, whole_tree
from doctor.cloud.http.reader import Cloud
from doctor.model import Json
from doctor.model.cloud import beside
from doctor.model.errors import Unreadable
from doctor.model.operations import Operation
from doctor.model.snapshot import Snapshot, Stack
from doctor.model.times import parse_time
from doctor.openstack import first_reads
from doctor.openstack.behaviour import behaviour_named
from doctor.openstack.heat import Address, Heat, read_stack
from doctor.openstack.rows import deployed_rows, is_in_service, unread_types
from doctor.openstack.templates import Wanted, stored_documents
from doctor.secrets.redaction import redact


@dataclass(frozen=True, slots=True)
class Scope:
    aliases: Mapping[str, str] = field(default_factory=dict)
    operation: int | None = None
    """Counting from 1; None for the latest."""
    everything: bool = False
    """Every nested stack with its events, as a timeline needs."""
    stock: InventoryReader | None = None
    unsettled: Mapping[str, Stack] | None = None
    """The failed and unfinished stacks, nested ones too, if the caller has listed them."""


def collect(cloud: Cloud, address: Address, scope: Scope) -> Snapshot:
    first_reads.for_diagnosis(cloud, address)
    shown = Heat(cloud).show(address)
    return _snapshot(cloud, read_stack(shown), shown, scope, history=True)


def collect_listed(cloud: Cloud, stack: Stack, creator: str | None, scope: Scope) -> Snapshot:
    """Reads a stack that a list gave. A healthy one costs a single request."""
    if stack.status.failed:
        # The quota that it holds needs the whole tree, which spares a list at each failed level.
        # A huge tree may time out, which in a lane of its own leaves the rest to be read.
        heat, patient = Heat(cloud), Heat(replace(cloud, lane="trees"))
        reads = (heat.show, heat.events, patient.resource_tree)
        beside(cloud, lambda: None, *(partial(read, stack) for read in reads))
    if not stack.status.is_deployed:
        return collect(cloud, Address.of(stack), scope)
    return _snapshot(cloud, stack, {"stack_owner": creator}, scope, history=False)


def read_mid_operation(snapshot: Snapshot) -> bool:
    """Whether a complete root's rows or events look as if they were read during other work."""
    root = snapshot.root
    own = [event.status for event in root.events if event.resource is None]
    at_work = any(row.status.in_progress or row.status.action == "DELETE" for row in root.resources)
    moved_on = bool(own) and own[-1] != root.status
    return root.status.is_deployed and (not root.resources or at_work or moved_on)


def has_changed(cloud: Cloud, snapshot: Snapshot) -> bool:
    """Whether an operation has begun or ended since the snapshot, as far as Heat will say."""
    then = snapshot.root
    try:
        now = read_stack(Heat(cloud.afresh()).show(then))
    except Unreadable:
        return read_mid_operation(snapshot)
    return (now.status, now.updated_at) != (then.status, then.updated_at)


def _snapshot(cloud: Cloud, root: Stack, raw: Json, scope: Scope, history: bool) -> Snapshot:
    tree = TreeReader(cloud, scope.aliases)
    stacks = _stacks(tree, root, scope, history)
    above: list[Json] = []
    with suppress(Unreadable):  # A nested stack is mended through the highest that we can read.
        above.extend(tree.heat.ancestors(root))
    top_raw = above[-1] if above else raw
    top = read_stack(top_raw) if above else None
    snapshot = tree.snapshot(stacks)
    if is_in_service(snapshot.root) and unread_types(snapshot):
        # A registry may map any type to one that we read, or to one that makes nothing.
        with suppress(Unreadable):
            tree.read_registry(top or root)
            snapshot = tree.snapshot(stacks)
    snapshot = replace(
        snapshot,
        cloud=cloud.name,
        region=cloud.region,
        caller_project_id=cloud.project_id,
        caller_is_admin=cloud.is_admin,
        project_name=_project_name(cloud, root),
        user=redact(top_raw.get("stack_owner") or "") or None,
        client_flags=cloud.choice.client_flags,
        top=top,
        manager=manager_of(top or stacks[0], top_raw.get("parameters") or {}),
        taken_at=cloud.session.clock,
    )
    snapshot = _with_engines(cloud, snapshot)
    stock, wanted = (
        scope.stock or InventoryReader(cloud),
        Wanted(cloud, snapshot.stacks, scope.aliases),
    )
    work = partial(with_inventory, cloud, snapshot, stock, wanted, top_raw.get("stack_owner"))
    compares = any(r.kind and behaviour_named(r.type).compared for r in deployed_rows(snapshot))
    # Heat gives the templates while the other services give the objects.
    return beside(cloud, work, partial(stored_documents, cloud, root)) if compares else work()


def _stacks(tree: TreeReader, root: Stack, scope: Scope, history: bool) -> list[Stack]:
    def choose(operations: list[Operation]) -> list[Operation]:
        chosen = operations[scope.operation - 1 :][:1] if scope.operation else operations[-1:]
        return [part for each in chosen for part in (each, each.rollback) if part]

    if not history:
        return whole_tree(tree, root, scope.unsettled)
    if root.status.is_deployed and not scope.operation:
        troubled = [tree.with_rows_and_events(root)]
    else:
        tree.rows_at_hand = tree.heat.tree_at_hand(root) if scope.stock else {}
        troubled = troubled_branches(tree, root, choose)
    if not (scope.everything or is_in_service(troubled[0])) or not tree.holders(troubled[0]):
        return troubled
    # Below a root that failed, the troubled branches have shown which stacks are unsettled.
    unsettled = scope.unsettled if root.status.is_deployed or scope.everything else {}
    stacks = {stack.id: stack for stack in whole_tree(tree, root, unsettled, scope.everything)}
    return list((stacks | {stack.id: stack for stack in troubled}).values())


def _project_name(cloud: Cloud, stack: Stack) -> str | None:
    own = stack.project_id == cloud.project_id
    return cloud.session.access.project_name if own else None


def _with_engines(cloud: Cloud, snapshot: Snapshot) -> Snapshot:
    if not (cloud.is_admin and any(stack.status.in_progress for stack in snapshot.stacks)):
        return snapshot
    try:
        engines = Heat(cloud).engines()
    except Unreadable:
        return snapshot

    def times(field: str, up: bool) -> list[datetime]:
        chosen = (each for each in engines if (each.get("status") == "up") == up)
        return list(filter(None, (parse_time(each.get(field)) for each in chosen)))

    starts = times("created_at", up=True)
    return replace(
        snapshot,
        engines_since=min(starts, default=None),
        engines_changed_at=max((*starts, *times("updated_at", up=False)), default=None),
    )
