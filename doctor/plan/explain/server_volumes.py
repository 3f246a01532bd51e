"""The volumes that Nova deletes with their server, whatever Heat means to do with them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from doctor.hot.values import Unknown, entries
from doctor.openstack.catalogue import SERVER, VOLUME
from doctor.openstack.servers import mappings_of
from doctor.plan.decide.differences import UUID, last_properties
from doctor.plan.decide.procedure import decide
from doctor.plan.explain.harms import is_retained
from doctor.plan.tree.levels import ResourceNode
from doctor.plan.tree.lookups import Unanswered, attachments_of, live_object, volumes_of
from doctor.plan.tree.unknowns import holds_fresh, is_masked
from doctor.secrets.redaction import printable
from doctor.secrets.secret import MASK, holds_secret

_IF_IT_FAILS = "it goes with its server if that fails to build"
_UNNAMED = "that Nova made for it"


@dataclass(frozen=True, slots=True)
class DoomedVolume:
    """`node` is None for a volume that is no resource of the stack."""

    id: str
    node: ResourceNode | None
    why: str

    @property
    def label(self) -> str:
        return printable(self.node.label) if self.node else self.id


def volumes_by_id(nodes: Sequence[ResourceNode]) -> dict[str, ResourceNode]:
    """An attachment may have its volume's id too, so the type decides."""
    return {
        node.deployed.physical_id: node
        for node in nodes
        if node.deployed and node.deployed.physical_id
        if node.old_kind and node.old_kind.name in VOLUME.types
    }


def volumes_going_with(
    server: ResourceNode, volumes: Mapping[str, ResourceNode]
) -> Iterator[DoomedVolume]:
    """What is destroyed if this resource is deleted or replaced."""
    for volume_id in _deleted_on_termination(server):
        node, why = volumes.get(volume_id), f"{server.label} has it with delete_on_termination"
        if node and is_retained(node):
            why += ", which overrides its deletion_policy"
        is_hidden = server.old and hides_a_volume(server.old.properties)
        yield DoomedVolume(MASK if is_hidden else volume_id, node, why)


def volumes_at_stake(
    server: ResourceNode, volumes: Mapping[str, ResourceNode]
) -> Iterator[DoomedVolume]:
    """What exists now, and is destroyed if this new server fails and Heat deletes it to retry."""
    new = server.new
    if not (decide(server).makes_anew and new and new.kind and new.kind.name in SERVER.types):
        return
    for number, mapping in enumerate(mappings_of(new.properties), 1):
        named, flag = mapping.get("volume_id"), mapping.get("delete_on_termination")
        may_go = isinstance(flag, Unknown) or str(flag).lower() == "true"
        if not (may_go and named) or holds_fresh(named):
            continue
        volume_id = named if isinstance(named, str) and UUID.fullmatch(named) else ""
        if volume_id and not server.context.lookups.ask(live_object, VOLUME, volume_id):
            continue
        place = f"in mapping {number} of {printable(server.label)}"
        shown = place if hides_a_volume(new.properties) or not volume_id else volume_id
        yield DoomedVolume(shown, volumes.get(volume_id), _IF_IT_FAILS)


def hides_a_volume(properties: Any) -> bool:
    """Whether a hidden parameter feeds a server's mappings, whose ids are then not shown."""
    mappings = [value for name, value in entries(properties) if "block_device_mapping" in name]
    return holds_secret(mappings) or is_masked(mappings)


def _deleted_on_termination(server: ResourceNode) -> list[str]:
    """Nova's word counts before the template's, as the flag can be changed by hand."""
    kind, deployed = server.old_kind, server.deployed
    if not (kind and "block_device_mapping" in kind.properties and deployed):
        return []
    server_id, context = deployed.physical_id, server.context
    if not server_id or server_id in context.deployed.deleted or is_retained(server):
        return []
    properties, root = last_properties(server, kind), context.levels[()].new
    if properties is None and context.lookups.is_waiting:
        return []
    may_be_mapped = properties is None or mappings_of(properties) or not (root and root.resources)
    attached = context.lookups.ask(volumes_of if may_be_mapped else attachments_of, server_id)
    if isinstance(attached, Unanswered):
        context.missed(f"which volumes go with {server.label}", attached.why)
        doomed = (each for each in mappings_of(properties) if each.get("delete_on_termination"))
        ids = (str(each.get("volume_id")) for each in doomed)
        return [each if UUID.fullmatch(each) else _UNNAMED for each in ids]
    return [each["id"] for each in attached if each.get("delete_on_termination")]
