"""Makes a Case of one failed operation from heat-engine's log alone."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import chain, pairwise
from sys import intern
from typing import NamedTuple

from doctor.messages.grammar import peel
from doctor.messages.managers import manager_in
from doctor.messages.names import MADE_UP_ENDING
from doctor.model.case import Case
from doctor.model.cloud import UUID
from doctor.model.errors import CannotTell
from doctor.model.snapshot import NO_STATUS, Event, ResourcePath, Snapshot, Stack, Status
from doctor.model.words import plural
from doctor.offline.logs.engine import ResourceState, StackState, resource_state, stack_state
from doctor.offline.logs.records import Record
from doctor.offline.logs.search import Logs
from doctor.offline.walk import WalkedFile
from doctor.rulebook.facts import LOGS
from doctor.rulebook.knowledge import shared_data
from doctor.secrets.redaction import redact

_NESTED = re.compile(r"(.+-.+)-[a-z2-7]{12}")
"""Heat names a nested stack after its parent and the resource that holds it."""
_WORD = re.compile(r"[\w.-]+")
_MANAGED = (
    "By its name, this stack may belong to Magnum, or to a parent that is not in these logs. "
    "If so, retry through that, and do not update this stack by itself."
)
_LONG_AGO = datetime.min.replace(tzinfo=UTC)
_MOST_LISTED = 10
_MOST_RECORDS = 20_000
_LONGEST_REASON = 8000
_Told = tuple[Record, StackState | ResourceState]


class _Key(NamedTuple):
    project: str | None
    name: str


class _Ending(NamedTuple):
    time: datetime
    status: str
    request: str | None


@dataclass(frozen=True, slots=True)
class _Failure:
    root: _Key
    stack: _Key
    """The outermost stack that failed. A group that could not scale leaves its root complete."""
    ending: _Ending
    since_then: _Ending | None


@dataclass(frozen=True, slots=True)
class LoggedStack:
    case: Case
    stack_ids: Mapping[str, str]
    """The id of the stack that holds each resource, by the resource's path."""
    since_then: str | None
    """The status that the logs show for the stack after this failure, if they show another."""
    may_be_managed: bool
    """Whether its name is of the kind that a parent stack or Magnum makes up."""


@dataclass
class Endings:
    """How each stack's operations ended. Files come in any order, so times decide."""

    latest: dict[_Key, _Ending] = field(default_factory=dict)
    failed: dict[_Key, _Ending] = field(default_factory=dict)
    files: set[str] = field(default_factory=set)


def read_stack(
    logs: Logs, endings: Endings, wanted: str | None, covering_text: str = ""
) -> LoggedStack | None:
    """The stack of this name or id, or else the newest that failed, of those that the text names.

    None if Heat logged no such end.
    """
    failures = _failures(endings)
    if failures[1:]:
        said = {word.rstrip(".") for word in _WORD.findall(covering_text)}
        failures.sort(key=lambda each: each.root.name not in said)
    chosen = _named(wanted, failures, endings, logs) if wanted and endings.latest else failures
    if not chosen:
        return None
    failure = chosen[0]
    stack, stack_ids = _operation(failure, endings, logs)
    later = failure.since_then
    notes = [*_others(chosen[1:], bool(wanted))]
    if later:
        notes.insert(0, f"The logs show {later.status} after this, at {_clock(later.time)}.")
    if may_be_managed := bool(MADE_UP_ENDING.search(failure.root.name)):
        notes.insert(0, _MANAGED)
    roots = chosen if wanted else {_lineage(key, endings.latest)[0] for key in endings.latest}
    names = (f"{stack.name}.{e.resource or peel(e.reason).path}" for e in stack.events)
    manager, others = manager_in(" ".join(names)), len(roots) - 1
    case = Case(
        Snapshot((stack,), pasted=True, manager=manager, notes=tuple(notes), other_stacks=others)
    )
    return LoggedStack(case, stack_ids, later and later.status, may_be_managed)


def read_endings(logs: Logs, members: Iterable[WalkedFile]) -> Endings:
    endings, words = Endings(), (" FAILED (", " COMPLETE (")
    searches = (logs.search_file(each, words, "Looking for failed stacks") for each in members)
    for found in chain.from_iterable(searches):
        record = found.record
        if not (state := stack_state(record)):
            continue
        endings.files.add(found.file)
        key = _Key(record.project and intern(record.project), state.name)
        ending = _Ending(record.time or _LONG_AGO, intern(str(state.status)), record.request)
        is_failure = state.status.failed and state.status.action != "ROLLBACK"
        for table in (endings.latest, *([endings.failed] if is_failure else [])):
            if key not in table or table[key].time <= ending.time:
                table[key] = ending
    return endings


def _parent(key: _Key, known: Collection[_Key]) -> _Key | None:
    name = nested[1] if (nested := _NESTED.fullmatch(key.name)) else ""
    while name := name.rpartition("-")[0]:
        if (parent := _Key(key.project, name)) in known:
            return parent
    return None


def _lineage(key: _Key, known: Collection[_Key]) -> list[_Key]:
    """The stack and those above it, the root first."""
    found = [key]
    while parent := _parent(found[0], known):
        found.insert(0, parent)
    return found


def _failures(endings: Endings) -> list[_Failure]:
    """Each root's latest failure. Those that still stand come first, and then the newest."""
    by_root: dict[_Key, _Failure] = {}
    for key, ending in endings.failed.items():
        root, *_ = lineage = _lineage(key, endings.latest)
        above = (endings.failed.get(each) for each in lineage[:-1])
        if any(e and (e.request == ending.request or e.time >= ending.time) for e in above):
            continue
        later = (endings.latest[each] for each in lineage)
        ends = (e for e in later if e.time > ending.time and not e.status.startswith("ROLLBACK"))
        if root not in by_root or by_root[root].ending.time < ending.time:
            by_root[root] = _Failure(root, key, ending, next(ends, None))
    return sorted(by_root.values(), key=lambda f: (not f.since_then, f.ending.time), reverse=True)


def _named(wanted: str, failures: list[_Failure], endings: Endings, logs: Logs) -> list[_Failure]:
    keys = [key for key in endings.latest if wanted in (key.name, f"{key.project}/{key.name}")]
    if not keys and UUID.fullmatch(wanted):
        records = (each.record for each in logs.search([wanted], "Looking for the stack's id"))
        states = ((record, resource_state(record)) for record in records)
        own = (_Key(r.project, s.stack_name) for r, s in states if s and s.stack_id == wanted)
        keys = [key for key in [next(own, None)] if key and key in endings.latest]
    roots = {_lineage(key, endings.latest)[0] for key in keys}
    if chosen := [each for each in failures if each.root in roots]:
        return chosen
    if keys:
        last = max((endings.latest[key] for key in keys), key=lambda each: each.time)
        raise CannotTell(
            f"The logs show no failure of {wanted}: it last reached {last.status} at "
            f"{_clock(last.time)}.",
            "Give the logs of every heat-engine for the time of the failure.",
        )
    raise CannotTell(
        f"The logs show no stack {wanted} that failed or completed.",
        f"Those that failed: {_listed(failures)}." if failures else "No stack in them failed.",
    )


def _operation(failure: _Failure, endings: Endings, logs: Logs) -> tuple[Stack, dict[str, str]]:
    """The tree as one stack, whose events go by their dotted paths, as those of a paste do."""
    root, ending = failure.root, failure.ending
    told = sorted(_whole_operation(failure, endings, logs), key=lambda e: e[0].time or _LONG_AGO)
    known = {*endings.latest, *(_Key(root.project, _stack_name(state)) for _, state in told)}
    events: list[Event] = []
    stack_ids: dict[str, str] = {}
    root_id = None
    for record, state in told:
        lineage = _lineage(_Key(root.project, _stack_name(state)), known)
        is_top = isinstance(state, StackState) and state.name == failure.stack.name
        if lineage[0] != root:
            continue
        if is_top and state.status.in_progress and state.status.action != "ROLLBACK":
            if record.time and record.time > ending.time:
                break
            events.clear()
        steps = pairwise(lineage)
        path = ResourcePath(*(child.name[len(parent.name) + 1 : -13] for parent, child in steps))
        reason = redact(state.reason[:_LONGEST_REASON])
        if isinstance(state, ResourceState):
            root_id = root_id if path else state.stack_id
            stack_ids[where := redact(path.child(state.name))] = state.stack_id
            kind = shared_data(LOGS)["types"].get(state.plugin)
            physical_id = state.physical_id and redact(state.physical_id)
            events.append(Event(where, state.status, reason, record.time, physical_id, type=kind))
        elif is_top:
            events.append(Event(redact(path) or None, state.status, reason, record.time))
    own = [event for event in events if event.resource is None]
    latest = Status(endings.latest[root].status)
    last = own[-1] if own else Event(None, latest if latest.is_deployed else NO_STATUS)
    stack = Stack(
        name=redact(root.name),
        id=root_id,
        status=last.status,
        reason=last.reason,
        project_id=root.project,
        events=tuple(_with_the_last_attempts(events)),
    )
    return stack, stack_ids


def _whole_operation(failure: _Failure, endings: Endings, logs: Logs) -> list[_Told]:
    """An OS::Heat::Stack goes through Heat's API, so its child works under another request id."""
    requests = {failure.ending.request}
    followed: set[str] = set()
    while True:
        told = list(_records_of(failure, requests, endings, logs))
        children = {
            state.physical_id: record.time or _LONG_AGO
            for record, state in told
            if isinstance(state, ResourceState) and state.plugin == "RemoteStack"
            if state.status.failed and state.physical_id and state.physical_id not in followed
        }
        newest: dict[str, tuple[datetime, str | None]] = {}
        for found in logs.search(children, "Reading its remote stacks", endings.files):
            state, time = resource_state(found.record), found.record.time or _LONG_AGO
            if not (state and state.status.failed and state.stack_id in children):
                continue
            if newest.get(state.stack_id, (_LONG_AGO,))[0] <= time <= children[state.stack_id]:
                newest[state.stack_id] = (time, found.record.request)
        if not newest:
            return told
        followed |= children.keys()
        requests |= {request for _, request in newest.values()}


def _records_of(
    failure: _Failure, requests: Collection[str | None], endings: Endings, logs: Logs
) -> Iterator[_Told]:
    """One request id runs through a whole operation, but old releases often lose it."""
    name, count = failure.root.name, 0
    for found in logs.search((f'"{name}', f"({name}"), f"Reading {name}", endings.files):
        record = found.record
        is_own = len({record.project, failure.root.project} - {None}) < 2 and (
            not (failure.ending.request and record.request) or record.request in requests
        )
        if is_own and (state := stack_state(record) or resource_state(record)):
            count += 1
            if count <= _MOST_RECORDS or (state.status.failed and count <= 2 * _MOST_RECORDS):
                yield record, state


def _stack_name(state: StackState | ResourceState) -> str:
    return state.name if isinstance(state, StackState) else state.stack_name


def _with_the_last_attempts(events: list[Event]) -> Iterator[Event]:
    """A resource that began and did not fail has probably completed, which Heat does not log."""
    last_failure = {event.resource: at for at, event in enumerate(events) if event.status.failed}
    # A parent only repeats what failed in it, and garbles that when it is a check.
    parts = (path.split(".") for path in last_failure if path)
    parents = {".".join(names[:depth]) for names in parts for depth in range(1, len(names))}
    for at, event in enumerate(events):
        has_failed = at <= last_failure.get(event.resource, -1)
        if event.resource is None or (has_failed and event.resource not in parents):
            yield event


def _others(failures: list[_Failure], are_namesakes: bool) -> Iterator[str]:
    if failures and are_namesakes:
        listed = ", ".join(f"{f.root.project}/{redact(f.root.name)}" for f in failures[:3])
        yield f"Other projects have a failed stack of this name. --stack takes {listed}."
    elif failures:
        count = plural(len(failures), "other failed stack")
        yield f"The logs also show {count}: {_listed(failures)}. Choose one with --stack."


def _listed(failures: list[_Failure]) -> str:
    names = [redact(each.root.name) for each in failures[:_MOST_LISTED]]
    return ", ".join(names) + (", …" if failures[_MOST_LISTED:] else "")


def _clock(time: datetime) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S") if time != _LONG_AGO else "an unknown time"
