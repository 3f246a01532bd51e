"""Learns the secrets of one stack from the resources that they feed.

Heat saves a resource's resolved properties with its events. It does so for an update only once
that has succeeded, so the values of an update that failed must be found elsewhere, or stay unknown.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import regex

from doctor.hot.parse.template import Template
from doctor.hot.values import Unknown, as_list, as_map, strings_in
from doctor.messages.grammar import DEPLOYMENT_FAILED, peel
from doctor.model import Json
from doctor.model.snapshot import Event, Stack
from doctor.secrets.live.flow import Mark, marks_in, secret_parts
from doctor.secrets.live.source import Learned, StackReader

_UNSAVED = ("UPDATE_IN_PROGRESS", "UPDATE_FAILED")
_SAVED = ("CREATE_COMPLETE", "UPDATE_COMPLETE")
_SAVED_WITH_CREATES = (*_SAVED, "CREATE_IN_PROGRESS", "CREATE_FAILED")
_EARLIER_VERSIONS = 2
_SECONDS_A_MATCH = 0.5
_Pieces = list[str | list[Any]]


def latest_events(stack: Stack) -> tuple[Event, ...]:
    """The events since the stack was last given a template."""
    starts = [
        index
        for index, event in enumerate(stack.events)
        if event.resource is None and event.status in ("UPDATE_IN_PROGRESS", "ROLLBACK_IN_PROGRESS")
    ]
    return stack.events[max(starts, default=0) :]


@dataclass(repr=False)
class Consumers:
    source: StackReader
    stack: Stack
    fed: Mapping[str, Mapping[str, Any]]
    """As `fed_resources` gives it."""
    stacks: Mapping[str | None, Stack]
    learned: Learned
    _seen: set[Unknown] = field(default_factory=set)
    _current: set[Unknown] = field(default_factory=set)

    def learn(self) -> bool:
        """Whether we know every secret that has reached a resource."""
        started = [name for name in self.fed if self._has_started(name)]
        # Until a stack is updated, all that read one secret read the same value.
        firsts = {frozenset(smallest_parts(self.fed[name])): name for name in started}
        never_updated = len(latest_events(self.stack)) == len(self.stack.events)
        tried = dict.fromkeys(firsts.values() if never_updated else started)
        read = dict(zip(tried, self.source.each(self._read, tried), strict=True))
        others = [name for name in started if name not in tried and not self._is_known(name)]
        read |= zip(others, self.source.each(self._read, others), strict=True)
        return all(done or self._is_known(name) for name, done in read.items())

    @cached_property
    def _latest_ids(self) -> set[str | None]:
        return {event.id for event in latest_events(self.stack)}

    @cached_property
    def _touched(self) -> set[str | None]:
        return {None, *(event.resource for event in latest_events(self.stack))}

    def _has_started(self, name: str) -> bool:
        row = self.stack.resource(name)
        return name in self.stack.histories or bool(row and row.status.action != "INIT")

    def _is_known(self, name: str) -> bool:
        """From other resources. A generated value stays the same while its maker is untouched."""
        return all(
            part in self._current
            or (
                part in self._seen and not self._touched & {mark.made_in for mark in marks_in(part)}
            )
            for part in smallest_parts(self.fed[name])
        )

    def _read(self, name: str) -> bool:
        """Whether we have all that this resource was last given."""
        fed, done = self.fed[name], True
        if "metadata" in fed:
            done = self._take(fed["metadata"], self.source.metadata(self.stack, name), False)
        if "properties" not in fed:
            return done
        events = [
            event for event in self.stack.histories.get(name, ()) if event.status.action != "SIGNAL"
        ]
        saved = [event for event in events[:-1] if event.status in _SAVED]
        failed = {event.reason: event for event in events[:-1] if event.status.failed}
        for event in (*saved[-_EARLIER_VERSIONS:], *failed.values(), *events[-1:]):
            resolved = self.source.properties(self.stack, name, event.id)
            current = event.id in self._latest_ids and event.status in _SAVED_WITH_CREATES
            done &= self._take(fed["properties"], resolved, current)
        if events and events[-1].status in _UNSAVED:
            unsaved = self._unsaved(name, events[-1])
            taken = [self._take(fed["properties"], resolved, False) for resolved in unsaved]
            done &= any(taken)
        return done and bool(events)

    def _unsaved(self, name: str, event: Event) -> Iterable[Json]:
        """An update's new properties, from the nested stack or the deployment that got them."""
        row, reason = self.stack.resource(name), peel(event.reason)
        if row is None or not row.physical_id:
            return
        child = self.stacks.get(row.child_id or row.physical_id)
        if child and (event.status.in_progress or reason.path not in (None, name)):
            given = as_map(self.source.shown(child).get("parameters"))
            yield given and given | {"parameters": given}
            if (row.type or "").endswith(("Group", "Chain")):
                written = Template.from_data("", self.source.stored(child, "template")).resources
                for member in map(as_map, written.values()):
                    own = as_map(member.get("properties"))
                    yield {"resource_def": member, "resource": member, "resource_properties": own}
        elif (row.type or "").endswith("Deployment") and (
            event.status.in_progress or reason.message.startswith(DEPLOYMENT_FAILED)
        ):
            inputs = self.source.deployment_inputs(self.stack, row.physical_id)
            yield inputs and {"input_values": inputs}

    def _take(self, evaluated: Any, resolved: Json, current: bool) -> bool:
        for found in recover(evaluated, resolved):
            kept = self.learned.values if found.exact else self.learned.suspect_values
            kept.update(strings_in(found.value))
            self._seen.add(found.part)
            if current:
                self._current.add(found.part)
        return bool(resolved)


@dataclass(frozen=True, slots=True)
class Recovered:
    part: Unknown
    value: Any
    exact: bool
    """If not, the secret is somewhere inside the value."""


def recover(evaluated: Any, resolved: Any) -> Iterator[Recovered]:
    """What stands in `resolved` where `evaluated` has a secret."""
    if resolved is None or not any(secret_parts(evaluated)):
        return
    if isinstance(evaluated, Unknown):
        yield from _from_function(evaluated, resolved)
    elif isinstance(evaluated, dict) and isinstance(resolved, dict):
        for key, item in evaluated.items():
            yield from recover(item, resolved.get(key))
    elif isinstance(evaluated, list) and len(evaluated) == len(as_list(resolved)):
        for item, value in zip(evaluated, resolved, strict=True):
            yield from recover(item, value)
    else:
        yield from (Recovered(part, resolved, False) for part in secret_parts(evaluated))


def smallest_parts(evaluated: Any) -> Iterator[Unknown]:
    """The secrets themselves, taken out of the text that they are set in."""
    for part in secret_parts(evaluated):
        inner = [run for run in _pieces(part) if isinstance(run, list)] or part.choices
        yield from smallest_parts(inner) if inner else [part]


def _from_function(part: Unknown, resolved: Any) -> Iterator[Recovered]:
    if part.choices:
        if resolved not in part.choices:
            for choice in part.choices:
                yield from recover(choice, resolved)
        return
    pieces = _pieces(part)
    found = _match(pieces, resolved) if pieces and isinstance(resolved, str) else None
    if found is None:
        yield from (Recovered(p, resolved, _is_whole(part)) for p in smallest_parts(part))
        return
    runs = (piece for piece in pieces if isinstance(piece, list))
    for run, value in zip(runs, found, strict=True):
        # Nothing shows where one value ends and its neighbour begins.
        yield from recover(run[0] if len(run) == 1 else run, value)


def _is_whole(part: Any) -> bool:
    """Whether it is a secret, or an item of one, with nothing added."""
    if isinstance(part, list):
        return all(map(_is_whole, part))
    if not isinstance(part, Unknown) or isinstance(part.about, Mark):
        return isinstance(part, Unknown)
    function, arguments = _call(part)
    return function == "select" and _is_whole(arguments[0])


def _call(part: Unknown) -> tuple[str, Any]:
    return part.about if isinstance(part.about, tuple) else ("", None)


def _match(pieces: _Pieces, text: str) -> tuple[str, ...] | None:
    """None unless the text divides in just one way: a secret may hold the text that follows it."""
    readings = set()
    for run in ("(.*?)", "(.*)"):
        pattern = "".join(regex.escape(p) if isinstance(p, str) else run for p in pieces)
        try:
            found = regex.fullmatch(pattern, text, regex.S, timeout=_SECONDS_A_MATCH)
        except TimeoutError:
            return None
        readings.add(found.groups() if found else None)
    return readings.pop() if len(readings) == 1 else None


def _pieces(part: Unknown) -> _Pieces:
    """What a str_replace or a list_join strings together: literal text, and runs of values."""
    function, arguments = _call(part)
    parts: list[Any] = []
    if function.startswith("str_replace") and (params := as_map(as_map(arguments).get("params"))):
        if isinstance(template := arguments.get("template"), str):
            keys = "|".join(map(regex.escape, sorted(params, key=len, reverse=True)))
            split = regex.split(f"({keys})", template)
            parts = [params[text] if index % 2 else text for index, text in enumerate(split)]
    elif function in ("list_join", "Fn::Join") and isinstance(arguments, list):
        glue, *lists = arguments
        if all(isinstance(each, list) for each in lists):
            parts = [text for each in lists for item in each for text in (glue, item)][1:]
    pieces: _Pieces = []
    for each in parts:
        if isinstance(each, str):
            pieces += [each] if each else []
        elif pieces and isinstance(last := pieces[-1], list):
            last.append(each)
        else:
            pieces.append([each])
    return pieces
