"""What a command that we are about to print would cost, by the same forecast as `plan` gives."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from doctor.model.findings import NotChecked
from doctor.model.plan import Action, Certainty, Harm, HarmKind, Reason
from doctor.model.retry import Effect, Fate, Outcome, Retry
from doctor.model.words import all_of
from doctor.openstack.catalogue import VOLUME
from doctor.plan.decide.decision import Decision, decided
from doctor.plan.decide.differences import UUID
from doctor.plan.decide.procedure import after_failure, decide
from doctor.plan.explain.harms import harms_of, is_retained, never_worked
from doctor.plan.explain.server_volumes import (
    DoomedVolume,
    volumes_at_stake,
    volumes_by_id,
    volumes_going_with,
)
from doctor.plan.peak import overruns
from doctor.plan.tree.deployed import UNMADE, last_record, record_before
from doctor.plan.tree.levels import LEFT_OVER, PlanContext, ResourceNode, leftovers_of
from doctor.plan.tree.lookups import Unanswered, live_object
from doctor.secrets.redaction import printable, redact

_FATES = {
    Action.DELETE: Fate.DELETE,
    Action.REPLACE: Fate.REPLACE,
    Action.UPDATE: Fate.CHANGE,
    Action.REFUSE: Fate.FAIL,
}
_LASTING = (HarmKind.DATA, HarmKind.ADDRESS, HarmKind.SECRET)
_DETAIL = re.compile(r": | \(")
_MOST_LOOKED_UP = 40
_UNFLAG = "Take delete_on_termination out of the server's mapping, and update with that."
_BACK_UP = "Back up what it holds first."


def outcome_of(
    retry: Retry, context: PlanContext, nodes: Sequence[ResourceNode], gone: Collection[str]
) -> Outcome:
    """What the command would do. `gone` has ids known not to exist; others are looked up."""
    while True:
        gaps = dict(context.gaps)
        effects = tuple(dict.fromkeys(_Costing(retry, nodes, gone).effects()))
        if not context.lookups.fetch_open():
            safe = (NotChecked(redact(gap.what), redact(gap.why)) for gap in context.gaps)
            outcome = Outcome(effects, tuple(safe))
            short = overruns(context, nodes, retry.over_quota)[0] if retry.over_quota else []
            return replace(outcome, shortages=tuple(each.shortage for each in short))
        context.gaps = gaps


class _Costing:
    def __init__(self, retry: Retry, nodes: Sequence[ResourceNode], gone: Collection[str]) -> None:
        self._retry, self._nodes, self._gone = retry, nodes, gone
        self._looked_up: set[str] = set()
        self._volumes = volumes_by_id(nodes)

    def effects(self) -> Iterator[Effect]:
        for node in self._nodes:
            if self._retry.rolls_back:
                yield from self._of(*undoing(node))
                continue
            at_stake = list(volumes_at_stake(node, self._volumes))
            # A build that may cost a volume must not be called harmless.
            yield from (each for each in self._of(node, decide(node)) if each.harms or not at_stake)
            yield from (_loss_of(volume, False, _UNFLAG) for volume in at_stake)
            for original in leftovers_of(node):
                yield from self._of(original, decided(Action.DELETE, LEFT_OVER), is_original=True)

    def _of(
        self, node: ResourceNode, decision: Decision, is_original: bool = False
    ) -> Iterator[Effect]:
        if decision.action not in _FATES or node.deployed is None:
            return
        harms = self._harms(node, decision, is_original)
        if (decision.action is Action.UPDATE or is_original) and not harms:
            return
        fate = _FATES[decision.action]
        if fate is Fate.CHANGE and any(harm.kind is HarmKind.DATA for harm in harms):
            fate = Fate.REBUILD
        loses = any(_is_a_loss(node, decision, harm) for harm in harms)
        effect = Effect(
            resource=printable(node.label),
            fate=fate,
            type=node.old_kind.name if node.old_kind else "",
            is_sure=decision.is_sure,
            why=redact(_why(_telling(node, decision))),
            harms=tuple(_worded(harm, decision) for harm in harms),
            loses=loses,
            way_round=redact(self._way_round(node, decision, harms, is_original)) if loses else "",
        )
        if fate is Fate.FAIL and not loses:
            advice = " ".join(fix.text for fix in decision.advice if not fix.argv)
            effect = replace(effect, way_round=redact(advice))
        yield effect
        if loses and fate in (Fate.DELETE, Fate.REPLACE):
            yield from self._volumes_going_with(node, effect)

    def _harms(self, node: ResourceNode, decision: Decision, is_original: bool) -> tuple[Harm, ...]:
        if never_worked(node):
            return ()
        harms = harms_of(node, decision) or (_of_nested_original(node) if is_original else ())
        if not harms or self._is_gone(node):
            return ()
        if node.deployed and node.deployed.physical_id in self._retry.deleted:
            return tuple(harm for harm in harms if harm.kind is HarmKind.ADDRESS)
        if is_original:
            return tuple(harm for harm in harms if _is_a_loss(node, decision, harm))
        if decision.action is Action.UPDATE and self._only_follows_what_is_gone(node):
            return tuple(harm for harm in harms if harm.kind is HarmKind.DATA)
        if decision.action is not Action.DELETE and not node.old_behaviour.has_object:
            return tuple(harm for harm in harms if harm.kind is not HarmKind.OUTAGE)
        return harms

    def _is_gone(self, node: ResourceNode) -> bool:
        """An object that we cannot ask about is taken to exist."""
        object_id = node.deployed.physical_id if node.deployed else None
        if not object_id or object_id in self._gone:
            return True
        if len(self._looked_up) < _MOST_LOOKED_UP:
            self._looked_up.add(object_id)
        objects = node.old_behaviour.object
        if not (objects and object_id in self._looked_up):
            return False
        live = node.context.lookups.ask(live_object, objects, object_id)
        return not isinstance(live, Unanswered) and (not live or live.get("status") == "DELETED")

    def _only_follows_what_is_gone(self, node: ResourceNode) -> bool:
        """A server that gets a new port for a deleted one has lost that address already."""
        if self._retry.parameters or self._retry.rolls_back or not (node.is_as_stored and node.new):
            return False
        needed = map(node.level.node, node.new.requires)
        renewed = [self._is_gone(other) for other in needed if decide(other).makes_anew]
        return bool(renewed) and all(renewed)

    def _volumes_going_with(self, server: ResourceNode, effect: Effect) -> Iterator[Effect]:
        for volume in volumes_going_with(server, self._volumes):
            if not (volume.node and self._is_gone(volume.node)):
                yield _loss_of(volume, effect.is_sure, _BACK_UP)

    def _way_round(
        self, node: ResourceNode, decision: Decision, harms: Sequence[Harm], is_original: bool
    ) -> str:
        back_up = _BACK_UP if any(harm.kind is HarmKind.DATA for harm in harms) else ""
        if node.deployed and node.deployed.physical_id in self._retry.deleted:
            return ""
        if self._retry.rolls_back:
            return "Cancel with --no-rollback, which undoes nothing."
        if is_original and node.deployed:
            # Some ids are names, which a hidden parameter may have given.
            found = UUID.fullmatch(node.deployed.physical_id or "")
            return f"Back up the original, {found[0]}, first." if back_up and found else back_up
        cause = _cause_of(node)
        decision, group = decide(cause), cause.level.parent
        if decision.action is Action.DELETE and decision.is_sure:
            if group and group.behaviour.sizes:
                size, now = group.behaviour.sizes["wanted"], len(cause.level.members)
                return f"Update with {size} of {group.label} set to {now}, its present size."
            if group and group.behaviour.members:
                return f"Update with a definition of {group.label} that still has this member."
            return (
                "Put it back in the template, and update with that. With deletion_policy: Retain "
                "it can be dropped later, and stays in the cloud."
            )
        if changed := _properties(decision):
            if self._retry.marked and _follows_a_renewal(decision):
                return back_up  # The steps before mean it to be replaced.
            advice = [fix.text for fix in decision.advice if not fix.argv]
            first = back_up if _follows_a_renewal(decision) else f"Update with its old {changed}."
            return " ".join([first, *advice]).strip()
        if cause.deployed and cause.deployed.status == "CHECK_FAILED" and not cause.deployed.marked:
            return "Clear the mark first, with `stack resource mark unhealthy --reset`."
        return back_up


def _loss_of(volume: DoomedVolume, is_sure: bool, way_round: str) -> Effect:
    return Effect(
        resource=volume.label,
        fate=Fate.DELETE,
        type=VOLUME.types[0],
        is_sure=is_sure,
        why=printable(volume.why),
        harms=("the data is lost",),
        loses=True,
        way_round=way_round,
    )


def _cause_of(node: ResourceNode) -> ResourceNode:
    """The nested stack or group that takes it along, or else itself."""
    while decide(node).goes_with and node.level.parent:
        node = node.level.parent
    return node


def _telling(node: ResourceNode, decision: Decision) -> Decision:
    """The members of a group go for one reason, which is the group's."""
    if not decision.goes_with:
        return decision
    cause = _cause_of(node)
    group = cause.level.parent
    is_dropped = group and group.behaviour.members and decide(cause).action is Action.DELETE
    return decide(cause) if is_dropped else decision


def _of_nested_original(node: ResourceNode) -> tuple[Harm, ...]:
    """Heat does not list what it holds, which is not to say that it holds nothing."""
    holds_a_stack = (node.deployed and node.deployed.nested) or node.old_behaviour.members
    if holds_a_stack and not is_retained(node):
        return (Harm(HarmKind.DATA, "all that the original's nested stack holds is lost"),)
    return ()


def _is_a_loss(node: ResourceNode, decision: Decision, harm: Harm) -> bool:
    """A reboot passes, and so does the gap while an attachment is made again."""
    if harm.kind is not HarmKind.OUTAGE:
        return harm.kind in _LASTING
    is_replaced = decision.action is Action.REPLACE and node.old_behaviour.has_object
    return is_replaced or decision.action is Action.DELETE


def _worded(harm: Harm, decision: Decision) -> str:
    in_doubt = decision.is_sure and harm.certainty is Certainty.MAY and " can " not in harm.text
    return f"perhaps {harm.text}" if in_doubt else harm.text


def _properties(decision: Decision) -> str:
    return all_of(dict.fromkeys(r.property for r in decision.reasons if r.property))


def _follows_a_renewal(decision: Decision) -> bool:
    steps = (step for reason in decision.reasons for step in reason.chain)
    return any(step.endswith(f" {Action.REPLACE.participle}") for step in steps)


def _why(decision: Decision) -> str:
    """A reason's details may quote a value, so they are left to `plan`."""
    if (changed := _properties(decision)) and decision.action is not Action.REFUSE:
        if _follows_a_renewal(decision):
            return f"a value in its {changed} comes from something that is replaced"
        return f"it {'gets' if decision.is_sure else 'may get'} a new value for {changed}"
    reasons = [reason for reason in decision.reasons if not reason.property]
    if not reasons:
        return f"Heat cannot make that change to its {changed}" if changed else ""
    return _DETAIL.split(reasons[0].text)[0]


def undoing(node: ResourceNode) -> tuple[ResourceNode, Decision]:
    """What a cancel does to a listed resource, with the node that stands for that resource.

    Heat does not show the template that it goes back to, so the events have to tell.
    """
    listed = node.listed
    if listed is None or listed.status in UNMADE:
        return node, Decision()
    if node.deployed is not listed:
        node = ResourceNode(node.level, node.name)
        node.deployed = listed
    return node, _of_group_member(node) or _of_resource(node)


def _of_resource(node: ResourceNode) -> Decision:
    assert node.deployed
    deployed, sent = node.deployed, node.context.deployed.history.sent
    if deployed.created >= sent:
        return decided(Action.DELETE, "this update made it")
    if deployed.status == "DELETE_IN_PROGRESS":
        return decided(Action.DELETE, "this update has begun to delete it")
    if deployed.failed and (failure := after_failure(node)):
        return failure
    if deployed.updated < sent or deployed.nested:
        return Decision()
    lookups = node.context.lookups
    old, new = lookups.ask(record_before, deployed, sent), lookups.ask(last_record, deployed)
    if isinstance(old, Unanswered) or isinstance(new, Unanswered):
        names = [cost.changed for cost in node.old_behaviour.harms if cost.changed]
        certainty = Certainty.MAY
    else:
        names = [
            name for name, value in new.properties.items() if old.properties.get(name) != value
        ]
        # The event that starts an update still holds the old properties.
        certainty = Certainty.WILL
        if deployed.status.endswith("IN_PROGRESS"):
            names += decide(node).changed
    why = Reason("it goes back to what it was")
    return Decision(Action.UPDATE, certainty, (why,), changed=dict.fromkeys(names, certainty))


def _of_group_member(node: ResourceNode) -> Decision | None:
    """A scaling group that shrinks gives up its oldest members, and not those that it has added."""
    group = node.level.parent
    if group is None:
        return None
    if not group.old_behaviour.sizes:
        return _of_group_member(group)
    sent = node.context.deployed.history.sent
    has_grown = any(member.created >= sent for member in node.level.members.values())
    if has_grown or decide(node).action is Action.DELETE:
        why = f"{group.label} goes back to its earlier size, and gives up its oldest members"
        return decided(Action.DELETE, why, sure=False)
    return _of_group_member(group)
