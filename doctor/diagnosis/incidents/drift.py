"""Finds where the cloud no longer holds what a complete stack says that it does."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from doctor.diagnosis.incidents.changes import changed, drift_incident
from doctor.diagnosis.incidents.parts import conditions, without_lost_parts
from doctor.messages.grammar import says_missing
from doctor.model import Json
from doctor.model.case import Incident, name_for_marking
from doctor.model.cloud import UUID, Service
from doctor.model.findings import NotChecked
from doctor.model.snapshot import (
    Attachment,
    CloudObject,
    ObjectList,
    ResourcePath,
    Snapshot,
    Stack,
    UnmetNeed,
)
from doctor.openstack.catalogue import (
    KINDS,
    NETWORK,
    ROUTER,
    ROUTER_INTERFACE,
    SECURITY_GROUP_RULE,
    SERVER,
    VOLUME,
)
from doctor.openstack.rows import Row, deployed_rows, rows_of, rows_said_missing
from doctor.rulebook.knowledge import Knowledge

_DELETED = ("DELETED", "SOFT_DELETED")
_STOPPED = ("SHUTOFF", "PAUSED", "SUSPENDED", "SHELVED", "SHELVED_OFFLOADED", "RESCUE")
_SCALING_GROUP = "OS::Heat::AutoScalingGroup"
_NO_HOLDINGS = ObjectList()
_SERVICES = {kind.name: kind.service for kind in KINDS}


def drift(snapshot: Snapshot, knowledge: Knowledge) -> list[Incident]:
    rows: dict[str, Row] = {row.path: row for row in deployed_rows(snapshot)}
    gone = {each for holdings in snapshot.inventory.values() for each in holdings.gone}
    found = [incident for row in rows.values() if (incident := _own_drift(row, snapshot))]
    gone |= {each.physical_id or "" for each in found if each.state["drift"] == "deleted"}
    # A server that is in error or shelved may have given up its ports.
    unwell = {each.physical_id for each in found}
    for attachment in snapshot.attachments:
        if attachment.kind == NETWORK.name and attachment.holder_id in unwell:
            continue
        # What came apart because one end was deleted is a knock-on of that deletion.
        if attachment.path in rows and not gone & {attachment.object_id, attachment.holder_id}:
            found += _detached(rows[attachment.path], attachment, snapshot)
    went_with_their_group = {
        row.stack.path.child(user)
        for row in rows.values()
        if row.id in gone
        for user in row.resource.required_by
    } & {path for path, row in rows.items() if row.kind is SECURITY_GROUP_RULE}
    found = [incident for incident in found if incident.path not in went_with_their_group]
    found = without_lost_parts(found, rows)
    found += [
        drift_incident(row, _about(row.kind.name, row.id, seen) | state)
        for row, seen, state in conditions(rows, snapshot, knowledge)
        if row.kind
    ]
    needs = (_unmet(rows[each.path], each) for each in snapshot.unmet_needs if each.path in rows)
    keys = [
        drift_incident(
            row, _about("key pair", row.id, None) | {"drift": "deleted", "service": "Nova"}
        )
        for path, row in rows.items()
        if path in snapshot.lost_key_pairs
    ]
    found = _with_changes(found, rows, snapshot)
    return [*found, *keys, *_lost_outside_volumes(rows, gone, snapshot), *needs]


def _with_changes(
    found: list[Incident], rows: Mapping[str, Row], snapshot: Snapshot
) -> list[Incident]:
    """A router that has lost its gateway is told of once, as detached."""
    changes = list(changed(rows, snapshot))
    for place, incident in enumerate(found):
        if (incident.state["drift"], incident.state["object"]) == ("detached", ROUTER.name):
            own = (incident.path, "external_gateway_info")
            same = [each for each in changes if (each.path, each.state["property"]) == own]
            found[place] = replace(incident, differences=same[0].differences if same else ())
            changes = [each for each in changes if each not in same]
    return [*found, *changes]


def lost_object(snapshot: Snapshot, path: ResourcePath, message: str) -> Json:
    """The state of a failure that tripped over an object of the stack that is gone, if it did."""
    for row in rows_said_missing(snapshot, message):
        holdings = snapshot.inventory.get(row.kind.name if row.kind else "", _NO_HOLDINGS)
        found = holdings.objects.get(row.id)
        if found and found.status.upper() not in _DELETED:
            continue
        proven = bool(found) or row.id in holdings.gone
        if proven or row.path == path:
            return lost_state(row, found, proven)
    return _outdated_in_group(snapshot, path, message) if says_missing(message) else {}


def lost_state(row: Row, found: CloudObject | None, proven: bool = True) -> Json:
    return {
        **(_about(row.kind.name, row.id, found) if row.kind else {}),
        "lost": row.path,
        "lost_name": name_for_marking(row.resource.name, row.id),
        "lost_stack_id": row.stack.id,
        "lost_is_marked": row.resource.status == "CHECK_FAILED",
        "drift": "deleted" if proven else None,
    }


def _outdated_in_group(snapshot: Snapshot, path: ResourcePath, message: str) -> Json:
    """A scaling group's members keep their old definition until their turn comes."""
    for row in rows_of(_with_a_scaling_group_above(snapshot, path)):
        groups = [each for each in _scaling_groups_on(row) if path.startswith(f"{each}.")]
        own = (e.physical_id or "" for e in row.stack.histories.get(row.resource.name, ()))
        if groups and {*UUID.findall(message)} & {*own} - {row.id}:
            return {"replaced": row.path, "scaling_groups": groups}
    return {}


def _with_a_scaling_group_above(snapshot: Snapshot, path: ResourcePath) -> Iterator[Stack]:
    for depth, name in enumerate(path.names[:-1]):
        above = ResourcePath(*path.names[:depth])
        for stack in snapshot.nested_at.get(above, ()) if depth else [snapshot.root]:
            if (holder := stack.resource(name)) and holder.type == _SCALING_GROUP:
                yield stack


def _scaling_groups_on(row: Row) -> list[str]:
    users = filter(None, map(row.stack.resource, row.resource.required_by))
    return [str(row.stack.path.child(each.name)) for each in users if each.type == _SCALING_GROUP]


def drift_gaps(snapshot: Snapshot) -> list[NotChecked]:
    gaps = [
        NotChecked(f"the stack's {kind}s", holdings.problem)
        for kind, holdings in snapshot.inventory.items()
        if holdings.problem
    ]
    gaps += _left_working(snapshot)
    servers = snapshot.inventory.get(SERVER.name, _NO_HOLDINGS).objects.values()
    return gaps + [
        NotChecked(f"server {server.name or server.id}", "Nova cannot reach its host or cell")
        for server in servers
        if server.status == "UNKNOWN"
    ]


def _left_working(snapshot: Snapshot) -> list[NotChecked]:
    """An engine died with work in hand, or an operation began between two of our requests."""
    if snapshot.pasted or not snapshot.root.status.is_deployed:
        return []
    return [
        NotChecked(
            f"the resource {stack.path.child(resource.name)}",
            f"it reads {resource.status}, though its stack is {stack.status}",
        )
        for stack in snapshot.stacks
        for resource in stack.resources
        if stack.status.is_deployed and resource.status.in_progress
    ]


def _own_drift(row: Row, snapshot: Snapshot) -> Incident | None:
    if row.kind is None:
        return _deleted_child(row, snapshot)
    holdings = snapshot.inventory.get(row.kind.name, _NO_HOLDINGS)
    found = holdings.objects.get(row.id)
    status = found.status.upper() if found else ""
    if row.id in holdings.gone or status in _DELETED:
        how = "deleted"
    elif "ERROR" in status:  # Manila has EXTENDING_ERROR and the like.
        how = "error"
    elif status in _STOPPED:
        how = "stopped"
    else:
        return _undersized(row, found, snapshot) if found and status != "EXTENDING" else None
    state: Json = {"drift": how, "made_in_update": _is_from_last_update(row, snapshot)}
    if state["made_in_update"] and not (found or snapshot.caller_is_admin):
        state["may_be_elsewhere"] = True
    if how == "deleted" and (groups := _scaling_groups_on(row)):
        state["scaling_groups"] = groups
    incident = drift_incident(row, _about(row.kind.name, row.id, found) | state)
    return replace(incident, since=found.changed_at if found else None)


def _is_from_last_update(row: Row, snapshot: Snapshot) -> bool:
    root, made = snapshot.root, row.resource.updated_at
    is_new = (root.status.action, row.resource.status.action) == ("UPDATE", "CREATE")
    return bool(is_new and made and root.updated_at and made >= root.updated_at)


def _undersized(row: Row, volume: CloudObject, snapshot: Snapshot) -> Incident | None:
    asked = snapshot.sizes_asked.get(row.path, 0)
    if not 0 < volume.gigabytes < asked:
        return None
    sizes = {"drift": "undersized", "size": volume.gigabytes, "size_asked": asked}
    return drift_incident(row, _about(VOLUME.name, row.id, volume) | sizes)


def _deleted_child(row: Row, snapshot: Snapshot) -> Incident | None:
    """Heat lets anyone delete a stack that a resource holds, and leaves that resource complete."""
    child = snapshot.stack_with_id(row.id)
    if child is None or child.status != "DELETE_COMPLETE":
        return None
    found = CloudObject(row.id, child.name or "", child.status)
    state = _about("stack", row.id, found) | {"service": Service.HEAT.label, "drift": "deleted"}
    return drift_incident(row, state)


def _detached(row: Row, attachment: Attachment, snapshot: Snapshot) -> Iterator[Incident]:
    holdings = snapshot.inventory.get(attachment.kind, _NO_HOLDINGS)
    found = holdings.objects.get(attachment.object_id)
    if found is None and not (attachment.kind == ROUTER_INTERFACE and holdings.whole):
        return
    if found and (attachment.holder_id in found.attached_to or "error" in found.status.lower()):
        return
    holders = found.attached_to if found else ()
    state = _about(attachment.kind, attachment.object_id, found) | {
        "drift": "detached",
        "holder": attachment.holder_id,
        "holder_label": _labelled(attachment.holder_id, snapshot),
        "held_by": ", ".join(_labelled(each, snapshot) for each in holders) or None,
    }
    yield drift_incident(row, state)


def _labelled(object_id: str, snapshot: Snapshot) -> str:
    paths = (
        stack.path.child(resource.name)
        for stack in snapshot.stacks
        for resource in stack.resources
        if resource.physical_id == object_id
    )
    return next((f"{object_id} ({path})" for path in paths), object_id)


def _lost_outside_volumes(
    rows: Mapping[str, Row], gone: set[str], snapshot: Snapshot
) -> Iterator[Incident]:
    """An attached volume or address that no resource of the stack made, and that is gone."""
    made = {row.id for row in rows.values() if row.kind}
    lost = {(at, "volume", r.id) for at, r in rows.items() if r.type.endswith("VolumeAttachment")}
    lost |= {(each.path, each.kind, each.object_id) for each in snapshot.attachments}
    for path, kind, object_id in sorted(lost):
        if object_id in gone and object_id not in made and path in rows:
            state = _about(kind, object_id, None) | {"drift": "deleted", "outside": True}
            yield replace(drift_incident(rows[path], state), physical_id=object_id)


def _unmet(group: Row, need: UnmetNeed) -> Incident:
    state = {
        "drift": "needed",
        "object": need.kind,
        "object_name": need.name,
        "object_user": need.user or None,
        "unusable": need.unusable or None,
        "file": need.file or None,
        "template_path": need.template_path or None,
    }
    return drift_incident(group, state)


def _about(kind: str, object_id: str, found: CloudObject | None) -> Json:
    return {
        "object": kind,
        "service": _SERVICES.get(kind, Service.NEUTRON).label,
        "object_id": object_id,
        "object_name": (found and found.name) or None,
        "object_status": (found and found.status) or None,
        "object_fault": (found and found.fault) or None,
    }
