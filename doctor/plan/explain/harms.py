"""What a change costs: data, addresses, uptime."""

from collections.abc import Iterator, Mapping
from typing import Any

from doctor.hot.evaluate.evaluator import Value
from doctor.hot.evaluate.stack import HotResource
from doctor.hot.values import reveal
from doctor.model.plan import Action, Certainty, Harm, HarmKind
from doctor.openstack.behaviour import Cost, holds, values_at
from doctor.plan.decide.comparison import properties_of
from doctor.plan.decide.decision import Decision
from doctor.plan.decide.differences import last_properties
from doctor.plan.tree.levels import ResourceNode

_RETAIN, _SNAPSHOT = "retain", "snapshot"
_OF_AN_UNKNOWN_TYPE = Cost(
    (Action.REPLACE, Action.DELETE),
    HarmKind.DATA,
    "whatever it holds is lost, as we do not know its type",
    Certainty.MAY,
)


def harms_of(node: ResourceNode, decision: Decision) -> tuple[Harm, ...]:
    return (*_of_the_type(node, decision), *decision.harms)


def _of_the_type(node: ResourceNode, decision: Decision) -> tuple[Harm, ...]:
    costs = [cost for cost in node.old_behaviour.harms if decision.action in cost.of]
    is_foreign = node.old_kind is None or node.old_kind.is_retired
    is_unknown = is_foreign and node.deployed and not node.deployed.nested
    if is_unknown and decision.action in _OF_AN_UNKNOWN_TYPE.of:
        costs = [_OF_AN_UNKNOWN_TYPE]
    if not (costs and node.deployed and node.deployed.physical_id):
        return ()
    if node.deployed.status == "CREATE_FAILED" or decision.is_gone:
        return ()  # Nothing is lost with what never worked, or has vanished.
    old = last_properties(node, node.old_kind)
    new = properties_of(node.new, node.new.kind) if node.new else None
    found = (_harm(node, cost, decision, old, new) for cost in costs)
    return tuple(dict.fromkeys(harm for harm in found if harm))


def harms_put_off(node: ResourceNode, decision: Decision, until: str) -> tuple[Harm, ...]:
    """Those of a change that is refused for now. Whoever clears the way must have been told."""
    return tuple(
        Harm(h.kind, f"once {until}, {h.text}", Certainty.MAY) for h in harms_of(node, decision)
    )


def never_worked(node: ResourceNode) -> bool:
    return bool(node.deployed and node.deployed.status in ("CREATE_FAILED", "CREATE_IN_PROGRESS"))


def is_retained(node: ResourceNode) -> bool:
    """The old object outlives the stack's hold on it. Only the old policy counts."""
    parent = node.level.parent
    goes_with_parent = parent and parent.decision and parent.decision.action
    return _old_policy(node) == _RETAIN or bool(parent and goes_with_parent and is_retained(parent))


def why_retained(node: ResourceNode) -> str:
    if _old_policy(node) != _RETAIN and node.level.parent:
        return f"{node.level.parent.label} is retained"
    is_external = node.old and node.old.raw("external_id")
    return "it has an external_id" if is_external else "its deletion_policy is Retain"


def retention_advice(
    node: ResourceNode, decision: Decision, harms: tuple[Harm, ...]
) -> Iterator[str]:
    if decision.action not in (Action.REPLACE, Action.DELETE):
        return
    if any(harm.kind is HarmKind.DATA for harm in harms):
        if _policy(node.new) == _RETAIN:
            yield "The new deletion_policy comes too late: apply it in an update of its own first."
        else:
            yield "To keep the old one, set deletion_policy: Retain in an update of its own first."


def _harm(
    node: ResourceNode,
    cost: Cost,
    decision: Decision,
    old: Mapping[str, Any] | None,
    new: Mapping[str, Any] | None,
) -> Harm | None:
    in_place = decision.action is Action.UPDATE
    tested = new if in_place else old
    applies = holds(cost.when, tested) if tested or not cost.when else None
    if applies is False or (cost.changed and cost.changed not in decision.changed):
        return None
    if not all(_is_kept(path, old, new) for path in cost.kept):
        return None
    if not in_place and cost.kind is not HarmKind.FAILURE and is_retained(node):
        return None
    text = cost.text
    if not in_place and cost.kind is HarmKind.DATA and _old_policy(node) == _SNAPSHOT:
        text += ", but for the backup that deletion_policy: Snapshot takes"
    certainties = (cost.certainty, decision.certainty, decision.changed.get(cost.changed or ""))
    is_sure = applies and Certainty.MAY not in certainties
    return Harm(cost.kind, text, Certainty.WILL if is_sure else Certainty.MAY)


def _is_kept(path: str, old: Mapping[str, Any] | None, new: Mapping[str, Any] | None) -> bool:
    return any(value and value in values_at(new, path) for value in values_at(old, path))


def _old_policy(node: ResourceNode) -> str:
    return _policy(node.old) if node.is_as_stored else ""


def _policy(resource: HotResource | None) -> str:
    if resource is None:
        return ""
    default = _RETAIN if resource.raw("external_id") else ""
    return str(reveal(resource.fields.get("deletion_policy", Value(default)).data)).lower()
