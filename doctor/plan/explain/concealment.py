"""Decides which of a plan's values are not shown."""

import re
from collections.abc import Iterator, Sequence
from typing import Any
from weakref import WeakKeyDictionary

from doctor.hot.evaluate.stack import HotResource
from doctor.hot.values import Origin, Unknown, as_map, entries, leaves, reveal, unknown_roots
from doctor.openstack.behaviour import behaviour_of
from doctor.openstack.catalogue import VOLUME_ATTACHMENT_TYPES
from doctor.plan.decide.differences import UUID, Difference
from doctor.plan.explain.chains import sources_of
from doctor.plan.tree.levels import PlanContext, ResourceNode
from doctor.plan.tree.unknowns import is_masked
from doctor.secrets.clearance import Clearance
from doctor.secrets.policy import is_payload, is_secret_name, may_show
from doctor.secrets.redaction import redact
from doctor.secrets.secret import MASK, holds_secret

_CLEARANCES: WeakKeyDictionary[PlanContext, Clearance] = WeakKeyDictionary()


def is_concealed(node: ResourceNode, difference: Difference) -> bool:
    """Whether no part of a property may be shown, not even the keys in it."""
    values, sources = [difference.stored, difference.new], sources_of(node, difference.name)[1]
    names = [difference.name, *(s.name for s in sources if s.origin is Origin.PARAMETER)]
    return (
        not may_show(values, names)
        or is_secret_name(node.name)
        or difference.name in node.behaviour.concealed
        or node.path in node.context.guarded
        or any(source.origin is Origin.FILE for source in sources)
        or bool(difference.from_event and unknown_roots(values))
        or not _clearance(node.context).names.private.isdisjoint(names)
    )


def is_private(node: ResourceNode, path: str, values: Any) -> bool:
    """Whether a part of a property has a private name, or repeats a hidden value."""
    clearance, names = _clearance(node.context), [*re.split(r"[.\[]", path), *_keys(values)]
    return (
        not may_show(values, names)
        or not clearance.names.private.isdisjoint(names)
        or any(clearance.reveals(leaf) for leaf in leaves(values) if isinstance(leaf, str))
    )


def shown_id(node: ResourceNode) -> str | None:
    """Some ids are a name, or another object's id, which a hidden parameter may have given."""
    if not (node.deployed and (physical_id := node.deployed.physical_id)):
        return None
    old, kind = node.old, node.old_kind
    is_borrowed = (old and old.raw("external_id")) or (
        kind and kind.name in VOLUME_ATTACHMENT_TYPES
    )
    if UUID.fullmatch(physical_id) and not is_borrowed:
        return physical_id
    if not (old and node.is_as_stored):
        return MASK
    given = [old.fields[key].data for key in ("external_id", "properties") if key in old.fields]
    return MASK if holds_secret(given) or is_masked(given) else redact(physical_id)


def _keys(data: Any) -> Iterator[str]:
    for key, value in entries(data):
        if value is not None:
            yield from (str(key), *_keys(value))


def _clearance(context: PlanContext) -> Clearance:
    if context not in _CLEARANCES:
        stacks = list(filter(None, (context.levels[()].old, context.levels[()].new)))
        documents = [
            document
            for stack in stacks
            for document in (stack.template.document, *stack.files.documents.values())
        ]
        _CLEARANCES[context] = Clearance(documents, [stack.environment for stack in stacks])
    return _CLEARANCES[context]


def carriers(nodes: Sequence[ResourceNode]) -> frozenset[tuple[str, ...]]:
    """The paths of the resources that hand a text on to user_data, a config or a deployment.

    It goes by content, which holds through any nesting and any function.
    """
    changing = [n for n in nodes if n.behaviour.carries and n.decision and n.decision.changed]
    if not changing:
        return frozenset()
    concealed = "\0".join(
        text
        for node in nodes
        if not node.behaviour.members  # A group's members have nodes of their own.
        for resource in _sides(node)
        for text in _texts(resource, _concealed_properties(resource))
    )
    return frozenset(
        node.path
        for node in changing
        for resource in _sides(node)
        if any(text in concealed for text in _texts(resource, node.behaviour.carries))
    )


def _concealed_properties(resource: HotResource) -> list[str]:
    payloads = filter(is_payload, as_map(resource.properties))
    return [*behaviour_of(resource.kind).concealed, *payloads]


def _sides(node: ResourceNode) -> list[HotResource]:
    return [resource for resource in (node.old, node.new) if resource]


def _texts(resource: HotResource, properties: Sequence[str]) -> Iterator[str]:
    """Also those that a function joins with a value that is not known yet."""
    pending = [as_map(resource.properties).get(name) for name in properties]
    while pending:
        for leaf in leaves(reveal(pending.pop())):
            if isinstance(leaf, Unknown) and isinstance(leaf.about, tuple):
                pending.append(leaf.about[1:])
            elif isinstance(leaf, str) and leaf:
                yield leaf
