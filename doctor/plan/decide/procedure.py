"""Heat's procedure for one resource of an update. The first step that applies decides."""

from dataclasses import replace

from doctor.hot.evaluate.stack import HotResource
from doctor.hot.types.resource_types import ResourceType
from doctor.hot.values import as_map, reveal
from doctor.model.findings import Fix, Risk
from doctor.model.plan import Action, Certainty, Reason
from doctor.openstack.behaviour import Members
from doctor.plan.decide.comparison import Likeness, compare
from doctor.plan.decide.converging import if_vanished
from doctor.plan.decide.decision import Decision, advice_of, decided, refused
from doctor.plan.decide.in_place import by_properties, is_rewritten
from doctor.plan.decide.live import against_live
from doctor.plan.tree.deployed import Deployed, read_state
from doctor.plan.tree.levels import ResourceNode
from doctor.plan.tree.lookups import Unanswered, any_refers_to, live_object

_TEMPLATE = "a nested template"
_UNHEALTHY = "CHECK_FAILED"
_RESET = ("openstack", "stack", "resource", "mark", "unhealthy", "--reset")


def decide(node: ResourceNode) -> Decision:
    if node.decision is None:
        # Only a dependency loop, which Heat refuses, would ever see this first value.
        node.decision = Decision()
        node.decision = against_live(node, _with_imposed(node))
    return node.decision


def _with_imposed(node: ResourceNode) -> Decision:
    imposed = node.level.imposed.get(node.name)
    if imposed and (imposed.is_sure or node.new is None):
        return imposed
    own = _own(node)
    if node.level.doubt and own.action in (Action.CREATE, Action.DELETE):
        return _doubted(own, node.level.doubt)
    if imposed is None:
        return own
    if not (own.action and own.action.stops_a_pipeline):
        own_reasons = () if own.action is imposed.action else own.reasons
        return replace(imposed, reasons=imposed.reasons + own_reasons, changed=own.changed)
    # What may be deleted need not last long enough to be replaced.
    return _doubted(own, imposed.reasons[0].text) if imposed.action is Action.DELETE else own


def _own(node: ResourceNode) -> Decision:
    new = node.new
    if new is None:
        is_disabled = node.level.new and node.name in node.level.new.resources
        why = "its condition is now false" if is_disabled else "it is no longer in the template"
        return decided(Action.DELETE, why)
    if node.deployed is None:
        return _for_absent(node, new)
    decision = _restricted(node, new, with_spill(new, _for_deployed(node, new)))
    if new.enabled is None and not _keeps_its_condition(node, new):
        why = f"its condition may now be false: {new.condition.data.why}"
        action = Action.REPLACE if decision.action is Action.REPLACE else Action.DELETE
        return replace(_doubted(decision, why), action=action)
    return decision


def _for_absent(node: ResourceNode, new: HotResource) -> Decision:
    if node.listed:
        return decided(Action.CREATE, "the last operation did not get to it")
    if new.enabled:
        was_disabled = node.old and node.old.enabled is not True
        return decided(Action.CREATE, "its condition is now true" if was_disabled else "it is new")
    if _keeps_its_condition(node, new):
        return Decision()
    return decided(
        Action.CREATE, f"its condition may be true: {new.condition.data.why}", sure=False
    )


def _keeps_its_condition(node: ResourceNode, new: HotResource) -> bool:
    """Though we cannot work it out, it is made of the same values as before."""
    history = node.context.deployed.history
    is_applied = history.is_applied or history.only_created or node.is_as_stored
    is_same = node.old and node.old.condition.data == new.condition.data
    return bool(is_applied and is_same and node.level.address)


def _for_deployed(node: ResourceNode, new: HotResource) -> Decision:
    if other_class := _class_change(node, new):
        return other_class
    if (external := _external(node, new)) is not None:
        return external
    if node.listed and node.listed.status == "INIT_COMPLETE":
        return decided(Action.REPLACE, "the last update had begun to replace it")
    if node.behaviour.inert:
        return Decision()
    vanished = if_vanished(node)
    if vanished and vanished.is_sure:
        return vanished
    failure = after_failure(node) or vanished
    if failure and failure.is_sure:
        return _unless_blocked(node, failure)
    decision = by_properties(node, new)
    if failure and decision.action not in (Action.REPLACE, Action.REFUSE):
        decision = replace(
            failure, reasons=failure.reasons + decision.reasons, changed=decision.changed
        )
    elif decision.action is None and is_failed(node):
        decision = decided(Action.UPDATE, _mended(node))
    return _unless_blocked(node, decision)


def _mended(node: ResourceNode) -> str:
    if node.listed and node.deployed and node.deployed is not node.listed:
        return f"Heat deletes the replacement that failed, and keeps {node.deployed.physical_id}"
    return "it failed but its object is sound, so Heat only marks it complete"


def _class_change(node: ResourceNode, new: HotResource) -> Decision | None:
    """Aliases share a class, and so do all nested templates."""
    if not new.type:
        return decided(Action.REPLACE, "its type is not known before the update", sure=False)
    assert node.deployed
    old_kind, was_template = node.old_kind, bool(node.deployed.nested)
    if not node.deployed.physical_id:
        was_template = bool(node.old and node.old.target.is_template)
    elif old_kind and old_kind.placeholder and was_template:
        old_kind = None  # The stored registry is that of an update that never got here.
    before = _class_of(old_kind, was_template, node.deployed.type)
    after = _class_of(new.kind, new.target.is_template, new.target.name)
    is_clouds_own = new.kind is None and not new.target.is_template
    if before == after or (is_clouds_own and node.deployed.type == new.type):
        return None
    old_name = old_kind.name if old_kind else before
    why = f"it changes from {old_name} to {new.kind.name if new.kind else after}"
    if is_clouds_own or not (old_kind or was_template):
        return decided(Action.REPLACE, f"{why}, unless this cloud makes one an alias", sure=False)
    return decided(Action.REPLACE, why)


def _class_of(kind: ResourceType | None, is_template: bool, name: str) -> str:
    return kind.implementation if kind else _TEMPLATE if is_template else name


def _external(node: ResourceNode, new: HotResource) -> Decision | None:
    """None unless it has, or gets, an external_id."""
    old, wanted = (
        reveal(resource.fields["external_id"].data)
        if resource and resource.raw("external_id") is not None
        else None
        for resource in (node.old, new)
    )
    if not node.is_as_stored and node.deployed and old != node.deployed.physical_id:
        old = None  # The update that brought this external_id was refused.
    if old is None and wanted is None:
        return None
    if not (likeness := compare(old, wanted)):
        return Decision()
    why = "external_id cannot be added, changed or removed"
    return decided(Action.REFUSE, why, sure=likeness is Likeness.DIFFERENT)


def _unless_blocked(node: ResourceNode, decision: Decision) -> Decision:
    blockers = node.behaviour.cannot_be_replaced_while
    physical_id = node.deployed and node.deployed.physical_id
    if not (blockers and physical_id and decision.action is Action.REPLACE):
        return decision
    is_blocked = node.context.lookups.ask(any_refers_to, blockers, physical_id)
    if isinstance(is_blocked, Unanswered):
        node.context.missed(f"whether {node.label} can be replaced", is_blocked.why)
    elif is_blocked:
        return refused(decision, blockers.why, blockers.advice)
    return decision


def _restricted(node: ResourceNode, new: HotResource, decision: Decision) -> Decision:
    forbidden = new.stack.environment.registry.restricted_actions(node.name)
    if decision.action in forbidden:
        return refused(decision, f"restricted_actions forbid Heat to {decision.action} it")
    if decision.action is None and Action.UPDATE in forbidden and not node.behaviour.inert:
        if node.deployed and (node.deployed.nested or node.behaviour.members):
            why = "Heat updates a nested stack every time, and restricted_actions forbid that"
            return decided(Action.REFUSE, why)
        if is_rewritten(node, new):
            why = "its definition is written differently, and restricted_actions forbid an update"
            return decided(Action.REFUSE, why)
    return decision


def _doubted(decision: Decision, why: str) -> Decision:
    return replace(decision, certainty=Certainty.MAY, reasons=(*decision.reasons, Reason(why)))


def is_failed(node: ResourceNode) -> bool:
    """A nested stack's failure is that of its members, which speak for themselves."""
    listed = node.listed
    return bool(listed and listed.failed and not (listed.nested or node.behaviour.members))


def after_failure(node: ResourceNode) -> Decision | None:
    """What Heat does because of the resource's state, or None if that does not matter."""
    deployed = node.deployed
    if deployed and deployed.marked:
        return decided(Action.REPLACE, "it is marked unhealthy above")
    if deployed and deployed.status.endswith("IN_PROGRESS") and not deployed.nested:
        why = f"it is {deployed.status}, and is replaced if that fails or is cut off"
        return decided(Action.REPLACE, why, sure=False)
    if not (deployed and deployed.failed):
        return None
    if deployed.status == _UNHEALTHY:
        return _after_check(node, deployed)
    if deployed.nested or node.behaviour.members is Members.REMOTE:
        return None
    objects, why = node.behaviour.object, f"it is {deployed.status}"
    if not (node.behaviour.survives_failure and deployed.physical_id):
        return decided(Action.REPLACE, why)
    live = node.context.lookups.ask(live_object, objects, deployed.physical_id)
    if isinstance(live, Unanswered):
        why += f", and is replaced if its object is gone or in error ({live.why})"
        return decided(Action.REPLACE, why, sure=False)
    if objects and live and live.get("status") not in (objects.broken or ()):
        return None
    return decided(Action.REPLACE, f"{why}, and its object is gone or in error")


def _after_check(node: ResourceNode, deployed: Deployed) -> Decision | None:
    why = "it failed a check or was marked unhealthy"
    state = node.context.lookups.ask(read_state, deployed.nested) if deployed.nested else None
    if isinstance(state, Unanswered):
        return decided(Action.REPLACE, f"{why}, and its stack was not read ({state.why})", False)
    if state and state[0] == _UNHEALTHY:
        return None
    reset = (*_RESET, deployed.stack.id, node.name)
    advice = Fix("If it is sound, clear the mark first.", reset, Risk.CHANGES)
    return replace(decided(Action.REPLACE, why), advice=(advice,))


def with_spill(new: HotResource, decision: Decision) -> Decision:
    """Allows for a registry entry of one resource reaching others of the same type.

    When Heat looks such an entry up, it remembers the result under the type's name alone. Whether a
    sibling then gets it depends on the order of the look-ups.
    """
    sources = _mapped_siblings(new)
    if not sources or (decision.action and decision.action.stops_a_pipeline):
        return decision
    why = f"Heat sometimes applies the registry's entry for {sources[0]} to all of its type"
    advice = advice_of(f"Give {sources[0]} a type name of its own, and map that name.")
    reasons = (Reason(why), *decision.reasons)
    return Decision(Action.REPLACE, Certainty.MAY, reasons, advice, decision.changed)


def _mapped_siblings(new: HotResource) -> list[str]:
    entries = as_map(new.stack.environment.registry.entries.get("resources"))
    mapped = [name for name, own in entries.items() if new.type in as_map(own)]
    siblings = (new.stack.resources.get(name) for name in mapped if new.name not in mapped)
    return [
        other.name
        for other in siblings
        if other and other.type == new.type and other.kind and other.kind != new.kind
    ]
