"""What Nova and Cinder will refuse, because of the objects as they are now."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from doctor.hot.values import reveal
from doctor.model import Json
from doctor.model.plan import Action, Certainty, Harm, HarmKind, Reason
from doctor.openstack.catalogue import SERVER, VOLUME, VOLUME_ATTACHMENT_TYPES
from doctor.openstack.servers import live_server, mapped_volumes, mappings_of
from doctor.plan.decide.comparison import Likeness, properties_of
from doctor.plan.decide.converging import converges
from doctor.plan.decide.decision import Decision, advice_of, refused
from doctor.plan.decide.differences import UUID, compare_by_id, last_properties
from doctor.plan.tree.levels import ResourceNode
from doctor.plan.tree.lookups import Unanswered, find_flavor, live_object
from doctor.plan.tree.unknowns import holds_fresh

_NOT_RESIZED_WHILE = ("PAUSED", "SUSPENDED", "SHELVED", "SHELVED_OFFLOADED", "RESCUE", "ERROR")
_OFF_THE_NETWORK = "Heat detaches its ports before it fails, so it is left with no network"
_FREE_THE_VOLUME = (
    "Undo the change that replaces it. Or free the volume first: turn off its "
    "delete_on_termination with `openstack server volume set --preserve-on-termination`, and "
    "delete the old server by hand."
)


def against_live(node: ResourceNode, decision: Decision) -> Decision:
    """The decision, or a refusal in its place. It asks only about what changes."""
    if not (node.new and node.new.kind and decision.action):
        return decision
    is_server = node.new.kind.name in SERVER.types
    if not (is_server or node.behaviour.never_shrinks):
        return decision
    if decision.makes_anew and not (is_server and mappings_of(node.new.properties)):
        return decision
    wanted = properties_of(node.new, node.new.kind)
    if decision.makes_anew:
        return _with_held_volumes(node, decision, wanted)
    object_id = node.deployed and node.deployed.physical_id
    if decision.action is Action.UPDATE and object_id:
        if is_server and "flavor" in decision.changed:
            return _resized(node, decision, object_id, wanted)
        if (name := node.behaviour.never_shrinks) and name in decision.changed:
            return _extended(node, decision, object_id, name, reveal(wanted.get(name)))
    return decision


def _extended(
    node: ResourceNode, decision: Decision, volume_id: str, name: str, size: Any
) -> Decision:
    """Heat compares the new size with the volume's own, and not with the one that it recorded."""
    if not isinstance(size, int):
        return decision
    live = node.context.lookups.ask(live_object, VOLUME, volume_id)
    if isinstance(live, Unanswered):
        node.context.missed(f"the size that {node.label} has now", live.why)
        now = reveal((last_properties(node, node.old_kind) or {}).get(name))
    elif live is None:
        return _gone(decision, "volume")
    else:
        now = live.get("size")
    if not isinstance(now, int) or size >= now:
        return decision
    why, advice = f"the volume has {now} GB now, and can only grow", f"Give {name} {now} or more."
    return _because_of(name, decision, why, advice)


def _resized(
    node: ResourceNode, decision: Decision, server_id: str, wanted: Mapping[str, Any]
) -> Decision:
    live = node.context.lookups.ask(live_server, server_id)
    if isinstance(live, Unanswered):
        node.context.missed(f"the flavor that {node.label} has now", live.why)
        return decision
    if live is None:
        return _gone(decision, "server")
    now = (live.get("flavor") or {}).get("original_name")
    kind = node.new.kind if node.new else None
    if now and compare_by_id(node, kind, "flavor", now, wanted["flavor"])[0] is Likeness.SAME:
        why = f"the server has the flavor {now} already, and Nova refuses a resize to the same one"
        advice = "Keep flavor at its earlier value. The server then keeps the one that it has now."
        refusal = _because_of("flavor", decision, why, advice)
        # Heat 27 is refused with --converge too, but means to look at the server first.
        return replace(refusal, certainty=Certainty.MAY) if converges(node) else refusal
    if (status := live.get("status")) in _NOT_RESIZED_WHILE:
        why = f"the server is {status}, and Nova resizes only one that is active or stopped"
        return _because_of("flavor", decision, why, "Bring the server back to ACTIVE first.")
    if live.get("locked"):
        why = "the server is locked, so only an admin can resize it"
        return replace(refused(decision, why, "Unlock it first."), certainty=Certainty.MAY)
    return _with_smaller_disk(node, decision, live, reveal(wanted["flavor"]))


def _with_smaller_disk(node: ResourceNode, decision: Decision, live: Json, name: Any) -> Decision:
    """A server that boots from a volume shows no image, and has no such disk."""
    if not (live.get("image") and isinstance(name, str)):
        return decision
    flavor, now = node.context.lookups.ask(find_flavor, name), live["flavor"].get("disk") or 0
    if not isinstance(flavor, Mapping) or flavor["disk"] >= now:
        return decision
    text = f"the resize fails, as its disk cannot shrink from {now} GB to {flavor['disk']} GB"
    return replace(decision, harms=(*decision.harms, Harm(HarmKind.FAILURE, text, Certainty.MAY)))


def _because_of(name: str, decision: Decision, why: str, advice: str) -> Decision:
    """A refusal is only as sure as the change of the property that brings it about."""
    return replace(refused(decision, why, advice), certainty=decision.changed[name])


def _gone(decision: Decision, noun: str) -> Decision:
    advice = "Mark it unhealthy first, so that Heat makes another."
    return refused(decision, f"the {noun} no longer exists", advice)


def _with_held_volumes(
    node: ResourceNode, decision: Decision, wanted: Mapping[str, Any]
) -> Decision:
    """Heat makes the new server while the old one exists, and takes no volume from that."""
    existing = (v for v in mapped_volumes(wanted) if UUID.fullmatch(v) and not holds_fresh(v))
    answers = {v: node.context.lookups.ask(live_object, VOLUME, v) for v in existing}
    old_id = node.deployed and node.deployed.physical_id
    for volume_id, live in answers.items():
        if isinstance(live, Unanswered):
            node.context.missed(f"whether the volumes of {node.label} are free", live.why)
            continue
        holders = _holders(node, live)
        name = _name_of(node, volume_id) if holders else ""
        if old_id in holders and node.deployed and node.deployed.status != "CREATE_FAILED":
            why = f"the new server needs {name}, which the old one still holds, so Nova refuses"
            refusal = refused(decision, why, _FREE_THE_VOLUME)
            cut_off = Harm(HarmKind.OUTAGE, _OFF_THE_NETWORK, decision.certainty)
            return replace(refusal, harms=(cut_off,))
        if holders:
            why = f"it needs {name}, which the server {holders[0]} holds"
            if not _may_be_freed(node, holders[0], volume_id):
                return refused(decision, f"{why}, so Nova refuses", "Detach the volume first.")
            harm = Harm(HarmKind.FAILURE, f"{why} until Heat frees it", Certainty.MAY)
            advice = advice_of("Free the volume in an update of its own first.")
            reasons = (*decision.reasons, Reason(why))
            return replace(
                decision, reasons=reasons, advice=decision.advice + advice, harms=(harm,)
            )
    return decision


def _holders(node: ResourceNode, volume: Json | None) -> list[str]:
    if not volume or volume.get("multiattach"):
        return []
    servers = (each.get("server_id") for each in volume.get("attachments") or ())
    return [each for each in servers if each and each not in node.context.deployed.deleted]


def _may_be_freed(node: ResourceNode, server_id: str, volume_id: str) -> bool:
    """Heat deletes what a template drops while it makes the rest, so either can come first."""
    return any(
        each.physical_id == server_id
        or (each.physical_id == volume_id and _type_of(node, each.type) in VOLUME_ATTACHMENT_TYPES)
        for members in node.context.deployed.resources.values()
        for each in members.values()
    )


def _name_of(node: ResourceNode, volume_id: str) -> str:
    names = (
        each.name
        for each in node.level.members.values()
        if each.physical_id == volume_id and _type_of(node, each.type) in VOLUME.types
    )
    return f"the volume {next(names, volume_id)}"


def _type_of(node: ResourceNode, written: str) -> str:
    kind = node.context.types.find(written)
    return kind.name if kind else written
