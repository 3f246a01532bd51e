"""Adds what the other services say of a complete stack's objects, and of any said to be missing."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from doctor.cloud.collect.alarms import with_alarms
from doctor.cloud.collect.as_built import (
    AsBuilt,
    is_switched_off,
    maybe_grown,
    other_owner,
    parent_named,
    size_asked,
)
from doctor.cloud.collect.attachments import (
    attached_volumes,
    in_doubt,
    intended,
    is_kept_for_server,
    is_out_of_sight,
    ports_wanted,
    router_interfaces,
)
from doctor.cloud.collect.changes import shared_objects, with_changes
from doctor.cloud.collect.gaps import ask_each
from doctor.cloud.collect.group_needs import with_unmet_needs
from doctor.cloud.collect.inventory import InventoryReader
from doctor.cloud.collect.key_pairs import with_lost_key_pairs
from doctor.cloud.collect.scaling import with_scaling_groups
from doctor.cloud.http.reader import Cloud
from doctor.messages.grammar import missing_volume
from doctor.model.cloud import UUID
from doctor.model.errors import OutOfSight, Unreadable
from doctor.model.snapshot import Attachment, ObjectList, Snapshot
from doctor.openstack.catalogue import KINDS, ROUTER_INTERFACE, SERVER, SERVER_PORT, VOLUME
from doctor.openstack.rows import (
    Row,
    deployed_rows,
    is_in_service,
    rows_of,
    rows_said_missing,
    volumes_required_by,
)
from doctor.openstack.templates import Wanted

_KIND_NAMED = {kind.name: kind for kind in KINDS}
_NOVA_SERVER = "OS::Nova::Server"
Sought = tuple[str, str | None, str]
"""A kind of object, its region, and its id."""


def with_inventory(
    cloud: Cloud, snapshot: Snapshot, stock: InventoryReader, wanted: Wanted, creator: str | None
) -> Snapshot:
    """Adds the objects. `creator` is the name of the user who made the stack, if Heat says."""
    if is_in_service(snapshot.root):
        snapshot = replace(snapshot, properties_compared=0)
    rows = deployed_rows(snapshot)
    regions: dict[str, str | None] = {row.path: row.stack.region for row in rows}
    interfaces = list(router_interfaces(rows))
    reasons = {r.reason for stack in snapshot.stacks for r in stack.resources if r.status.failed}
    named = [row for reason in reasons for row in rows_said_missing(snapshot, reason)]
    named += [
        volume
        for row in rows_of(snapshot.stacks)
        if row.kind is SERVER and missing_volume(row.resource.reason)
        for volume in volumes_required_by(row.stack, row.resource.name)
    ]
    sought = [
        (row.kind.name, row.stack.region, row.id)
        for row in (*rows, *named)
        if row.kind and UUID.fullmatch(row.id)
    ]
    sought += [(VOLUME.name, row.stack.region, row.id) for row in attached_volumes(rows)]
    sought += [(ROUTER_INTERFACE, regions[each.path], each.holder_id) for each in interfaces]
    sought += [(SERVER_PORT, row.stack.region, row.id) for row in rows if row.kind is SERVER]
    sought += [(kind.name, row.stack.region, held) for row, kind, held in shared_objects(rows)]
    built = AsBuilt(cloud, wanted, snapshot.root.status.failed)
    snapshot = _without_the_unseen(built, _take_stock(snapshot, stock, sought), (*rows, *named))
    snapshot = _with_parts_elsewhere(built, snapshot, stock, (*rows, *named))

    servers = [row for row in rows if row.kind and row.type == _NOVA_SERVER]
    ports, snapshot = ask_each(
        cloud,
        snapshot,
        servers,
        partial(ports_wanted, built.wanted),
        "how many ports {} should have",
        doubted=False,
    )
    attached, snapshot = ask_each(
        cloud,
        snapshot,
        in_doubt(rows, snapshot.inventory, {row.path: count for row, count in ports}),
        partial(intended, built, inventory=snapshot.inventory),
        "whether {} is still attached",
    )
    sizes, snapshot = ask_each(
        cloud,
        snapshot,
        maybe_grown(rows),
        partial(size_asked, built),
        "the size that {} should have",
        doubted=False,
    )
    joined = [each for _, answer in attached for each in answer]
    further = {(each.kind, regions[each.path], each.object_id) for each in joined} - set(sought)
    snapshot = replace(
        _take_stock(snapshot, stock, further),
        sizes_asked={row.path: size for row, size in sizes},
    )
    snapshot = _with_attachments(cloud, snapshot, rows, (*interfaces, *joined))
    snapshot = with_changes(snapshot, rows, stock, built)
    snapshot = with_lost_key_pairs(snapshot, rows, built, creator)
    if not snapshot.root.status.is_deployed:
        return snapshot
    snapshot = with_scaling_groups(cloud, snapshot, rows, wanted)
    snapshot = with_alarms(snapshot, rows, stock, wanted)
    return with_unmet_needs(cloud, snapshot, rows, wanted, creator)


def _without_the_unseen(built: AsBuilt, snapshot: Snapshot, rows: Sequence[Row]) -> Snapshot:
    """A 404 is also the answer for another project's object, and for one that never was."""

    def is_gone(row: Row) -> bool:
        if is_switched_off(built.wanted, row):
            return False
        if owner := other_owner(built, row):
            raise Unreadable(f"it belongs to the project {owner}")
        return True

    missed = {each for held in snapshot.inventory.values() for each in held.gone}
    doubtful = {row.path: row for row in rows if row.kind and row.id in missed}.values()
    answers, snapshot = ask_each(built.cloud, snapshot, doubtful, is_gone, "whether {} exists")
    unseen = {row.id for row in doubtful} - {row.id for row, gone in answers if gone}
    inventory = {
        kind: replace(held, gone=tuple(each for each in held.gone if each not in unseen))
        for kind, held in snapshot.inventory.items()
    }
    return replace(snapshot, inventory=inventory)


def _with_parts_elsewhere(
    built: AsBuilt, snapshot: Snapshot, stock: InventoryReader, rows: Sequence[Row]
) -> Snapshot:
    """A part that none of the project's parents lists may be under another project's."""
    missed = {each for held in snapshot.inventory.values() for each in held.gone}

    def find(row: Row) -> ObjectList:
        assert row.kind
        parent = parent_named(built, row)
        if not UUID.fullmatch(parent) or parent in missed:
            return ObjectList()
        if (parts := stock.parts(row.kind, parent, row.stack.region)).problem:
            raise Unreadable(parts.problem)
        return parts

    doubtful = {r.path: r for r in rows if r.kind and r.kind.is_nested and r.id in missed}
    answers, snapshot = ask_each(
        built.cloud, snapshot, doubtful.values(), find, "whether {} exists"
    )
    inventory, lists = dict(snapshot.inventory), {row.path: parts for row, parts in answers}
    for path, row in doubtful.items():
        if row.kind and (path not in lists or row.id in lists[path].objects):
            held = inventory[row.kind.name]
            found = {row.id: lists[path].objects[row.id]} if path in lists else {}
            gone = tuple(each for each in held.gone if each != row.id)
            inventory[row.kind.name] = replace(held, objects={**held.objects, **found}, gone=gone)
    return replace(snapshot, inventory=inventory)


def _with_attachments(
    cloud: Cloud, snapshot: Snapshot, rows: Sequence[Row], attachments: Sequence[Attachment]
) -> Snapshot:
    """Only those whose absence from the inventory would mean that they have come apart."""
    by_path: dict[str, list[Attachment]] = {}
    for each in attachments:
        by_path.setdefault(each.path, []).append(each)

    def visible(row: Row) -> list[Attachment]:
        there, own = cloud.in_region(row.stack.region), by_path[row.path]
        if own[0].kind == ROUTER_INTERFACE and is_out_of_sight(there, own[0], snapshot.inventory):
            raise OutOfSight("its port belongs to another project, so only an admin can see it")
        return [each for each in own if not is_kept_for_server(there, each, snapshot.inventory)]

    joining = (row for row in rows if row.path in by_path)
    what = "whether {} is still attached"
    answers, told = ask_each(cloud, snapshot, joining, visible, what, doubted=False)
    return replace(told, attachments=tuple(each for _, some in answers for each in some))


def _take_stock(snapshot: Snapshot, stock: InventoryReader, sought: Iterable[Sought]) -> Snapshot:
    ids: dict[tuple[str, str | None], set[str]] = {}
    for kind, region, object_id in sought:
        ids.setdefault((kind, region), set()).add(object_id)

    def read(key: tuple[str, str | None]) -> ObjectList:
        kind, region = key
        if kind == SERVER_PORT:
            found = stock.server_ports(ids[key], snapshot.root.project_id, region)
            return replace(
                found, objects={i: found.objects[i] for i in ids[key] & {*found.objects}}
            )
        if kind != ROUTER_INTERFACE:
            return stock.holdings(_KIND_NAMED[kind], ids[key], snapshot.root.project_id, region)
        found = stock.router_interfaces(ids[key], snapshot.root.project_id, region)
        ours = {i: each for i, each in found.objects.items() if ids[key] & set(each.attached_to)}
        return replace(found, objects=ours)

    inventory = dict(snapshot.inventory)
    for (kind, _), new in zip(ids, stock.cloud.each(read, ids), strict=True):
        old = inventory.get(kind, ObjectList(whole=True))
        inventory[kind] = ObjectList(
            {**old.objects, **new.objects},
            (*old.gone, *new.gone),
            old.whole and new.whole,
            old.problem or new.problem,
        )
    return replace(snapshot, inventory=inventory)
