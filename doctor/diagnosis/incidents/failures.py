"""Finds the deepest failures of an operation, and tells them from what they knocked over."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from doctor.diagnosis.incidents.attempts import gone_with_attempt
from doctor.diagnosis.incidents.drift import lost_object
from doctor.diagnosis.incidents.tree import Branch, Step
from doctor.messages.grammar import PeeledReason, bad_attribute, is_knock_on, peel
from doctor.model import Json
from doctor.model.case import Incident
from doctor.model.snapshot import Event, Kind, Stack
from doctor.openstack.catalogue import SERVER, VOLUME

_EVENT_REASON_LIMIT = 255
_HOLD_DATA = (*SERVER.types, *VOLUME.types)
_RETRIED = ("ResourceInError", "Conflict")


def root_failures(branch: Branch) -> list[Incident]:
    """The failures with a cause of their own. There are none if work was only cut off."""
    found = [incident for step in branch.steps() for incident in _failures_of(branch, step)]
    return found or list(_stacks_own_failure(branch))


def lasting_failures(branch: Branch) -> list[Incident]:
    """The failures within a complete stack, none of which counts as another's knock-on."""
    return [each for step in branch.steps() for each in _failures_of(branch, step, knock_ons=True)]


def cut_off(branch: Branch, at: datetime | None = None) -> Iterator[tuple[Branch, Step]]:
    """The deepest resources that were stopped, are still working, or were working `at` a time."""
    for step in branch.steps():
        if step.failures or step.is_working or (at and step.was_working_at(at)):
            below = None if step.hook else branch.below(step)
            yield from (below and list(cut_off(below, at))) or [(branch, step)]


def _failures_of(branch: Branch, step: Step, knock_ons: bool = False) -> list[Incident]:
    failures = step.failures
    if not failures and not step.is_working:
        return []
    below = branch.below(step)
    if below and (deeper := root_failures(below)):
        if not (held_up := _held_up(branch, step)):
            return deeper
        return [replace(each, knock_on=(*each.knock_on, *held_up)) for each in deeper]
    told = [(event, peel(_uncut(event, branch))) for event in failures]
    told = [
        (event, reason) for event, reason in told if knock_ons or not is_knock_on(reason.message)
    ]
    if not told:
        return []
    # A retry's clean-up can fail too, but the attempt that it cleans up after is the cause.
    attempts = [each for each in told if each[0].status.action == told[0][0].status.action]
    event, reason = attempts[-1]
    lost_volume = gone_with_attempt(branch.snapshot, [each.message for _, each in attempts])
    incident = Incident(
        kind=Kind.FAILED,
        message=reason.message,
        exception=reason.exception,
        path=step.path,
        type=step.type,
        action=event.status.action or reason.action,
        physical_id=event.physical_id,
        stack_id=step.stack.id,
        stack_name=step.stack.name,
        event_id=event.id,
        since=told[0][0].time,
        other_attempts=tuple(dict.fromkeys(r.message for _, r in told if r != reason)),
        knock_on=_held_up(branch, step),
        state=_state(branch, step, reason) | lost_volume,
    )
    return [_deepened(incident, branch, step, reason)]


def _uncut(event: Event, branch: Branch) -> str:
    """Heat cuts an event's reason, but the stack may still quote it whole."""
    if len(event.reason) != _EVENT_REASON_LIMIT:
        return event.reason
    start = branch.stack.reason.find(event.reason)
    return branch.stack.reason[start:] if start >= 0 else event.reason


def _deepened(incident: Incident, branch: Branch, step: Step, reason: PeeledReason) -> Incident:
    """Where we could not read the child, the reason still names the resource in it."""
    inner = (reason.path or "").partition(f"{step.name}.")
    child = branch.child_of(step)
    unseen = branch.snapshot.pasted or (branch.snapshot.unread and not (child and child.resources))
    if inner[0] or not inner[2] or not unseen:
        return incident
    return replace(
        incident,
        path=step.path.child(*inner[2].split(".")),
        type=None,
        physical_id=None,
        event_id=None,
        stack_id=None,
        state={},
    )


def _state(branch: Branch, step: Step, reason: PeeledReason) -> Json:
    state: Json = {}
    if _holds_template(branch.stack, reason.message, step):
        state["nested"] = True
    state |= lost_object(branch.snapshot, step.path, reason.message)
    if step.type in _HOLD_DATA and _original_lives_on(branch, step):
        state["replacing"] = True
    goes_on = step.stack.status.in_progress and branch.snapshot.root.status.in_progress
    tried_again = step.events and not step.events[-1].status.failed
    if goes_on and (tried_again or reason.exception in _RETRIED):
        state["retrying"] = True
    return state


def _original_lives_on(branch: Branch, step: Step) -> bool:
    """Whether this create is a replacement. Heat deletes the original only once it succeeds."""
    own = branch.stack.histories.get(step.name, ())
    built = {event.physical_id for event in own if event.status == "CREATE_COMPLETE"}
    deleted = {event.physical_id for event in own if event.status == "DELETE_COMPLETE"}
    return step.failures[-1].status.action == "CREATE" and bool(built - deleted - {None})


def _holds_template(stack: Stack, message: str, step: Step | None = None) -> bool:
    """Whether the resource that the message is about holds a template of its own."""
    reference = bad_attribute(message)
    row = stack.resource(reference[0]) if reference else step and step.row
    if not row:
        return False
    kind = row.type or ""
    is_provider = bool(row.child_id) and not kind.startswith(("OS::Heat::", "AWS::"))
    return is_provider or kind.endswith((".yaml", ".template", "::Stack"))


def _stacks_own_failure(branch: Branch) -> Iterator[Incident]:
    """A stack can fail with no failed resource, as when a reference cannot be resolved."""
    reason = peel(branch.reason)
    if not branch.has_failed or not reason.message or is_knock_on(reason.message):
        return
    stack, ending = branch.stack, branch.operation and branch.operation.ending
    for name in stack.bad_reference_in or [reason.path]:
        row = stack.resource(name) if name else None
        names = [row.name] if row else (name or "").split(".")
        yield Incident(
            kind=Kind.FAILED,
            message=reason.message,
            exception=reason.exception,
            path=stack.path.child(*names) or None,
            type=row.type if row else None,
            action=reason.action or stack.status.action or None,
            stack_id=stack.id,
            stack_name=stack.name,
            since=ending.time if ending else stack.updated_at,
            state={"nested": True} if _holds_template(stack, reason.message) else {},
        )


def _held_up(branch: Branch, step: Step) -> tuple[str, ...]:
    """The resources that cannot start until this one ends. A delete goes the other way round."""
    if not step.row_counts or step.row is None:
        return ()
    deleting, rows = step.stack.status.action == "DELETE", branch.rows
    waiting, seen = [step.name], {step.name}
    for name in waiting:
        if deleting:
            after = branch.requirements.get(name, [])
        else:
            later = sorted(each for each in set(rows[name].required_by) if each in rows)
            after = [each for each in later if rows[each].status.action == "INIT"]
        waiting += [each for each in dict.fromkeys(after) if each not in seen]
        seen.update(after)
    return tuple(map(step.stack.path.child, waiting[1:]))
