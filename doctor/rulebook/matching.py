"""Finds the rule that explains an incident."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import lru_cache, partial
from typing import Any

import regex

from doctor.messages.names import Span, is_in_a_name, with_stock_ids
from doctor.model.case import Fact, Incident
from doctor.model.snapshot import Kind
from doctor.rulebook.conditions import evaluate, look_up
from doctor.rulebook.facts import LOGS
from doctor.rulebook.patterns import captures, required_words, search
from doctor.rulebook.rule import Pattern, Rule, listed
from doctor.secrets.live.concealing import Search
from doctor.secrets.secret import MASK

LONGEST_MESSAGE = 16_000
_ANY_WORD = "fadefa"
"""Stands for a mask, and is as long, where a pattern asks for a word, a name or a hex id."""
_HEATS_OWN_TYPES = ("OS::", "AWS::")
_LOG_LINE = re.compile(r"(?:INFO|AUDIT|WARN|WARNING|ERROR|CRITICAL) [a-z_]+\.[\w.]+ ")
_ANCHORS = re.compile(r"^\^|(?<!\\)\$$")


@dataclass(frozen=True, slots=True)
class Match:
    rule: Rule
    pattern: Pattern
    text: str
    """The message that matched: the incident's own, another attempt's, or a fact's."""
    captures: Mapping[str, str]
    position: int = 0
    fact: str | None = None
    """The `fact.field` that the text came from, if a rule deferred to one."""

    @property
    def strength(self) -> tuple[int, bool, int]:
        """Errors wrap from the left, so among equals the later match is the inner one."""
        return (self.pattern.priority, not self.rule.built_in, self.position)


def recognise(
    rules: Iterable[Rule], incident: Incident, facts: Mapping[str, Fact] | None = None
) -> Match | None:
    """The strongest match. Another text displaces the incident's own only by priority."""
    rules = tuple(rules)
    best = _best(rules, incident, (incident.message, *incident.other_attempts))
    if best and facts:
        values = {name: fact.values for name, fact in facts.items()}
        for name in best.rule.defer_to:
            other = _best(rules, incident, filter(None, [str(look_up(name, values) or "")]))
            if other and other.pattern.priority > best.pattern.priority:
                best = replace(other, fact=name)
    return best


def _best(rules: tuple[Rule, ...], incident: Incident, texts: Iterable[str]) -> Match | None:
    strongest = (next(matches(rules, incident, text), None) for text in texts)
    return max(filter(None, strongest), key=lambda match: match.pattern.priority, default=None)


def matches(rules: Iterable[Rule], incident: Incident, text: str) -> Iterator[Match]:
    """Every way in which the rules match, were `text` the message. The strongest comes first."""
    line = " ".join(text[:LONGEST_MESSAGE].split())
    sort = (incident.kind, incident.exception, incident.action, incident.type)
    state = {"state": incident.state}
    ours, teams = _candidates(tuple(rules), *sort)
    # A team's own rule may well be about one of its ids, but none of ours is.
    found = (*ours.matching(*with_stock_ids(line, *incident.names)), *teams.matching(line))
    for match, spans in sorted(found, key=lambda each: each[0].strength, reverse=True):
        if not match.pattern.state or evaluate(match.pattern.state, state).holds:
            yield replace(match, text=line, captures={n: line[a:b] for n, (a, b) in spans.items()})


_Found = tuple[Match, Mapping[str, Span]]
"""A match and the places of its captures, which hold for a text that differs only in its ids."""


class _Candidates:
    """The patterns that fit one sort of incident. A wide group has thousands of that sort."""

    def __init__(self, fitting: list[tuple[Rule, Pattern]]) -> None:
        self._fitting = fitting
        self._needing: dict[str, list[tuple[int, int]]] = {}
        """By the words that a message needs, the place of its pattern and its own place in that."""
        for place, (_, pattern) in enumerate(fitting):
            for number, message in enumerate(pattern.messages or ("",)):
                self._needing.setdefault(required_words(message), []).append((place, number))
        self.matching = lru_cache(maxsize=64)(self._matching)

    def _matching(self, text: str, *names: str) -> list[_Found]:
        if not self._fitting:
            return []
        readings = tuple(dict.fromkeys((text, text.replace(MASK, _ANY_WORD))))
        present = filter(" ".join(readings).lower().__contains__, self._needing)
        possible: dict[int, list[str]] = {}
        for place, number in sorted(each for words in present for each in self._needing[words]):
            messages = self._fitting[place][1].messages
            possible.setdefault(place, []).extend(messages[number : number + 1])
        tried = (_match(*self._fitting[at], some, readings, names) for at, some in possible.items())
        return list(filter(None, tried))


@lru_cache(maxsize=64)
def _candidates(
    rules: tuple[Rule, ...],
    kind: Kind,
    exception: str | None,
    action: str | None,
    resource_type: str | None,
) -> tuple[_Candidates, _Candidates]:
    """Those of the built-in rules, and those of a team's."""
    like = Incident(kind, exception=exception, action=action, type=resource_type)
    fitting = [(rule, each) for rule in rules for each in rule.patterns if _fits(each, like)]
    return (
        _Candidates([each for each in fitting if each[0].built_in]),
        _Candidates([each for each in fitting if not each[0].built_in]),
    )


def _match(
    rule: Rule,
    pattern: Pattern,
    messages: Sequence[str],
    readings: Sequence[str],
    names: tuple[str, ...],
) -> _Found | None:
    """`messages` are those of the pattern that could match. The first reading is the text."""
    text = readings[0]

    def is_evidence(found: regex.Match[str]) -> bool:
        """A team's own rule may well be about one of its names, but none of ours is."""
        return not (rule.built_in and is_in_a_name(found.span(), text, names))

    searches = (search(wanted, each, is_evidence) for each in readings for wanted in messages)
    found = next(filter(None, searches), None)
    if messages and not found:
        return None
    if any(search(other, each) for each in readings for other in pattern.unless):
        return None
    if found is None:
        return Match(rule, pattern, text, {}), {}
    spans = {name: found.span(name) for name in captures(found)}
    return Match(rule, pattern, text, {}, found.start()), spans


def _fits(pattern: Pattern, incident: Incident) -> bool:
    if incident.kind not in pattern.kinds:
        return False
    if pattern.exceptions and incident.exception not in pattern.exceptions:
        return False
    if pattern.actions and incident.action and incident.action not in pattern.actions:
        return False
    kind_of_resource = incident.type or ""
    if not pattern.types or any(fnmatchcase(kind_of_resource, glob) for glob in pattern.types):
        return True
    # A type that we don't know excludes nothing, so long as some text vouches for the match.
    vouched_for = bool(pattern.messages or pattern.exceptions)
    return vouched_for and not kind_of_resource.startswith(_HEATS_OWN_TYPES)


def searches_for(rules: Iterable[Rule], text: str) -> list[Search]:
    """The searches by which the rules may read the text, so that masking can spare their words."""
    line = " ".join(text.split())
    ours, teams = _by_author(tuple(rules))
    return [*_searches(ours, *with_stock_ids(line)), *_searches(teams, line)]


@lru_cache(maxsize=8)
def _by_author(rules: tuple[Rule, ...]) -> tuple[tuple[Rule, ...], tuple[Rule, ...]]:
    return tuple(r for r in rules if r.built_in), tuple(r for r in rules if not r.built_in)


@lru_cache(maxsize=64)
def _searches(rules: tuple[Rule, ...], line: str) -> list[Search]:
    found: list[str] = []
    for rule in rules:
        fitting = [
            pattern
            for pattern in rule.patterns
            if any(search(message, line) for message in pattern.messages)
            or (pattern.exceptions and not pattern.messages)
        ]
        if fitting:
            found += [each for pattern in fitting for each in (*pattern.messages, *pattern.unless)]
            found += [each for cause in rule.causes for each in _tested(cause.when)]
    if _LOG_LINE.match(line):
        parts = ((cause.when, cause.evidence) for rule in rules for cause in rule.causes)
        found += [each for each in dict.fromkeys(_sought_in_logs([*parts])) if search(each, line)]
    return [partial(search, pattern) for pattern in dict.fromkeys(found)]


def _sought_in_logs(data: Any) -> Iterator[str]:
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        if str(key).startswith(f"{LOGS}.") and isinstance(value, dict):
            yield from listed(value.get("regex"))
        elif isinstance(value, dict | list | tuple):
            yield from _sought_in_logs(value)


def _tested(condition: Any, operator: str = "") -> Iterator[str]:
    """What a condition looks for in the message, or in a part captured from it."""
    if isinstance(condition, dict):
        for key, value in condition.items():
            if "." not in key or key.endswith(("fault", "fault_detail", "message")):
                yield from _tested(value, key)
    elif isinstance(condition, list):
        for item in condition:
            yield from _tested(item, operator)
    elif isinstance(condition, str) and condition:
        yield _ANCHORS.sub("", condition) if operator == "regex" else rf"\b{re.escape(condition)}\b"
