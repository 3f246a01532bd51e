"""Decides which messages may quote a secret that we did not learn, and how much of each."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import starmap
from typing import Any

from doctor.hot.values import entries, strings_in
from doctor.messages.grammar import DEPLOYMENT_FAILED, is_knock_on, peel
from doctor.model.case import Case
from doctor.model.snapshot import Event, Stack, join_path
from doctor.secrets.live.flow import knowledge_of_types
from doctor.secrets.live.source import Learned, StackReader

GUESTS_FACTS = ("console", "deployment")
_SIGNAL = "Signal: "
_FIXED = ("state changed", "Stack CHECK completed", "CHECK not supported")
_GUESTS_FAILURES = ("WaitConditionFailure", "SwiftSignalFailure")
_MOST_READINGS = 100

Said = tuple[Stack, Event]


def is_free_text(status: str, reason: str) -> bool:
    """Whether a reason may quote a value, unlike Heat's fixed words such as `state changed`."""
    if reason.startswith(_SIGNAL):
        return True
    # Whoever marks a resource healthy gives a reason of their own.
    return (status.endswith("FAILED") or status == "CHECK_COMPLETE") and not _is_fixed(reason)


def _is_fixed(reason: str) -> bool:
    """Whether it is Heat's own words, with at most the names of resources and attributes."""
    message = peel(reason).message
    of_a_reference = message.startswith("The Referenced Attribute")
    return reason.startswith(_FIXED) or of_a_reference or is_knock_on(message)


def is_from_a_guest(reason: str) -> bool:
    """Whether a reason holds a guest's words, such as a deployment's error outputs."""
    peeled = peel(reason)
    return peeled.exception in _GUESTS_FAILURES or peeled.message.startswith(
        (_SIGNAL, DEPLOYMENT_FAILED)
    )


def guests_speak(case: Case) -> bool:
    """Whether we hold a guest's words, which any stack of the tree may have fed."""
    facts = (known.get(name) for known in case.facts.values() for name in GUESTS_FACTS)
    reasons = (event.reason for stack in case.snapshot.stacks for event in stack.events)
    return any(fact and fact.values for fact in facts) or any(map(is_from_a_guest, reasons))


def before_a_rollback(root: Stack) -> Callable[[Event], bool]:
    """Tests whether an event may be from a template that a rollback has thrown away."""
    own = [event for event in root.events if event.resource is None and event.status.in_progress]
    rollbacks = [index for index, event in enumerate(own) if event.status.action == "ROLLBACK"]
    if root.status.action == "ROLLBACK" or not rollbacks:
        return lambda _: root.status.action == "ROLLBACK"
    end = next((event.time for event in own[rollbacks[-1] + 1 :]), None)
    return lambda event: not (end and event.time and event.time > end)


def dropped(stack: Stack, defined: Collection[str]) -> Iterator[Said]:
    """Heat takes a resource out of the stored template before it deletes it, which may fail."""
    for row in stack.resources:
        is_going = "DELETE" in (stack.status.action, row.status.action)
        if is_going and row.name not in defined and row.status != "DELETE_COMPLETE":
            events = stack.histories.get(row.name, ())
            saved = [each for each in events if each.status.action in ("CREATE", "DELETE")]
            yield from ((stack, event) for event in saved[-1:])


def first_hand(stacks: Sequence[Stack], is_doubted: Callable[[Stack, Event], bool]) -> list[Said]:
    """The doubted free text of these stacks, but for what only quotes a failure further down."""
    every = [(stack, event) for stack in stacks for event in (*stack.events, *_only_in_rows(stack))]
    if not any(starmap(is_doubted, every)):
        return []
    said = [(stack, event) for stack, event in every if is_free_text(event.status, event.reason)]
    failed = {join_path(s.path, e.resource) for s, e in said if e.resource and e.status.failed}

    def is_own(stack: Stack, event: Event) -> bool:
        quoted = peel(event.reason).path
        return quoted in (None, event.resource) or join_path(stack.path, quoted) not in failed

    return [each for each in said if is_doubted(*each) and is_own(*each)]


def _only_in_rows(stack: Stack) -> Iterator[Event]:
    """An event's reason is cut short, and the event may be purged, while the row has it whole."""
    yield Event(None, stack.status, stack.reason, stack.updated_at)
    events = {(event.resource, event.status): event for event in stack.events}
    for row in stack.resources:
        event = events.get((row.name, row.status), Event(row.name, row.status))
        yield Event(row.name, row.status, row.reason, event.time, id=event.id)


def doubt(source: StackReader, doubted: Sequence[Said], learned: Learned) -> None:
    """Notes which words of these messages may be secret: those that the service was sent.

    Where we cannot read what was sent, and where a guest speaks, any word may be a secret.
    """
    readable = [
        (stack, event)
        for stack, event in doubted
        if event.resource and event.id and event.status.action != "UPDATE"
        if not is_from_a_guest(event.reason) and peel(event.reason).path in (None, event.resource)
    ]
    asked = list({event.id: (stack, event) for stack, event in readable}.values())[-_MOST_READINGS:]
    answers = source.each(
        lambda at: source.properties(at[0], at[1].resource or "", at[1].id), asked
    )
    sent = {event.id: answer for (_, event), answer in zip(asked, answers, strict=True)}
    reasons = " ".join(event.reason for _, event in doubted).lower()
    for _, event in doubted:
        if properties := sent.get(event.id):
            learned.suspect_values.update(_values_sent(properties, reasons))
        else:
            learned.suspect_messages.add(peel(event.reason).message)


def _values_sent(data: Any, reasons: str) -> Iterator[str]:
    """Without the names of flavors and the like, unless a service has found fault with one."""
    for key, value in entries(data):
        if key in knowledge_of_types()["catalogued"]:
            yield from (text for text in strings_in(value) if text[:8].lower() in reasons)
        elif isinstance(value, dict | list):
            yield from _values_sent(value, reasons)
        else:
            yield from strings_in(value)
