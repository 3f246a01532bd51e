"""Takes what was learned, and what is in doubt, out of all the text of a case."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from typing import Any, Protocol, TypeVar

from doctor.messages.grammar import peel
from doctor.messages.guest_phrases import all_patterns
from doctor.model.case import Case, Fact
from doctor.model.cloud import UUID
from doctor.model.snapshot import (
    ChangedProperty,
    CloudObject,
    Event,
    Items,
    ObjectList,
    Resource,
    Stack,
)
from doctor.secrets.known_values import WORD, KnownValues, is_distinctive
from doctor.secrets.live.doubts import GUESTS_FACTS, is_free_text, is_from_a_guest
from doctor.secrets.live.source import Learned
from doctor.secrets.policy import Span
from doctor.secrets.redaction import mask_spans, redact

WITHHELD = (
    "Some words are withheld, as they may be a secret whose value we could not learn. "
    "The cloud still shows the whole text."
)
_OUR_OWN_FIELDS = re.compile(r"sign|kind|exit_code|(?:\w+_)?(?:status|state)|template_path|path")
_MESSAGE_FIELDS = re.compile(r"fault|fault_detail|message")
_NAME_FIELDS = ("name", "value")
_SERVICES_OWN_WORDS = ("true", "false", "ingress", "egress", "IPv4", "IPv6", "tcp", "udp", "icmp")
_QUOTED = re.compile(r"""(?<!\w)(['"(])(\S{4,200}?)['")]""")
_ENCODED = re.compile(r"[A-Za-z0-9+/]{16,}")
_SHORTEST_PART = 4
_MOST_WORDS_IN_A_NAME = 5
HEX_ID = re.compile(r"[0-9a-f]{32}")
_TOKEN = re.compile(r"""[^\s'"()\[\]{}<>,;‘’“”]+""")
_ID_OR_ADDRESS = re.compile(
    r"(?<![^\W_])(?:(?:req-)?[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
    r"|\d{1,3}(?:\.\d{1,3}){3}(?:[/:]\d{1,5})?"
    r"|(?:[0-9a-f]{2}: ?){5}[0-9a-f]{2}"
    r"|[0-9a-f]{4}(?:: ?[0-9a-f]{0,4}){2,7}(?:/\d{1,3})?)(?![^\W_])"
)
_LONGEST_MATCH = 2000


class Found(Protocol):
    def span(self) -> Span: ...

    def groupdict(self) -> dict[str, str | None]: ...


Part = TypeVar("Part", Resource, Event)
Search = Callable[[str], Found | None]
SearchesFor = Callable[[str], Iterable[Search]]
"""Gives the patterns that may recognise a text."""


def conceal(case: Case, learned: Learned, rules: SearchesFor) -> Case:
    """Masks a case's secrets. Words that rules spell out stay, so the cause stays the same."""
    if not (learned.has_secrets or learned.inputs):
        return case
    snapshot = case.snapshot
    ids = {each for held in snapshot.inventory.values() for each in (*held.objects, *held.gone)}
    screen = _Screen(learned, rules, ids)
    facts = {
        key: {name: screen.fact(name, fact) for name, fact in known.items()}
        for key, known in case.facts.items()
    }
    alarms = tuple(
        replace(alarm, reason=screen.plain(alarm.reason), metric=screen.plain(alarm.metric))
        for alarm in snapshot.scaling.alarms
    )
    safe = replace(
        snapshot,
        stacks=tuple(map(screen.stack, snapshot.stacks)),
        top=snapshot.top and screen.stack(snapshot.top),
        inventory={kind: screen.holdings(held) for kind, held in snapshot.inventory.items()},
        unread=tuple(replace(gap, why=screen.plain(gap.why)) for gap in snapshot.unread),
        uncovered=tuple(replace(gap, why=screen.plain(gap.why)) for gap in snapshot.uncovered),
        changes=tuple(map(screen.change, snapshot.changes)),
        scaling=replace(snapshot.scaling, alarms=alarms),
        unmet_needs=tuple(
            replace(need, name=screen.plain(need.name), unusable=screen.plain(need.unusable))
            for need in snapshot.unmet_needs
        ),
    )
    # A stack that is well shows none of its old failures.
    if screen.has_withheld and (case.facts or not snapshot.root.status.is_deployed):
        safe = replace(safe, notes=(*safe.notes, WITHHELD))
    # A snapshot that needed no mask stays the same object, so that it is not read again.
    return replace(case, snapshot=snapshot if safe == snapshot else safe, facts=facts)


def _words(texts: Iterable[str]) -> set[str]:
    return {word for text in texts for word in WORD.findall(text)}


class _Screen:
    def __init__(self, learned: Learned, rules: SearchesFor, object_ids: set[str]) -> None:
        self.has_withheld = False
        self._incomplete = learned.incomplete
        self._known = KnownValues(learned.values | learned.inputs)
        self._has_secrets = learned.has_secrets
        self._public = _words(redact(text).lower() for text in learned.public)
        values, messages = learned.suspect_values, learned.suspect_messages
        spelled = {form for text in values for form in (text, json.dumps(text))} | messages
        self._suspect = _words(text.lower() for text in spelled)
        self._suspect_text = " ".join(self._suspect)
        # Outside messages, only what looks like a value is masked, and not a script's plain words.
        single = {text for text in values if " " not in text}
        single |= {value for text in messages for value in _values_in(text, rules(text))}
        names = _words(single) | set(filter(is_distinctive, _words(spelled)))
        self._names = {word.lower() for word in names}
        guests = tuple(pattern.search for pattern in all_patterns())
        # An id that the inventory has is no secret, and a mask would hide that its object is gone.
        self._id = cache(lambda text: text if text in object_ids else self.plain(text))
        self._message = cache(partial(self._free_text, rules, False))
        self._signal = cache(partial(self._free_text, rules, True))
        self._output = cache(partial(self._free_text, lambda _: guests, True))

    def stack(self, stack: Stack) -> Stack:
        return replace(
            stack,
            reason=self._reason(stack),
            resources=tuple(map(self._part, stack.resources)),
            events=tuple(map(self._part, stack.events)),
        )

    def holdings(self, held: ObjectList) -> ObjectList:
        objects = {key: self._object(each) for key, each in held.objects.items()}
        return replace(held, objects=objects, problem=held.problem and self.plain(held.problem))

    def _object(self, found: CloudObject) -> CloudObject:
        """Nova gives a server's networks by name."""
        holders = (each if UUID.fullmatch(each) else self._name(each) for each in found.attached_to)
        name, fault = self._name(found.name), self._fault(found.fault)
        return replace(found, name=name, fault=fault, attached_to=tuple(holders))

    def change(self, change: ChangedProperty) -> ChangedProperty:
        def safe(items: Items) -> Items:
            return tuple({field: self._setting(text) for field, text in i.items()} for i in items)

        lists = ("wanted", "live", "missing", "added", "spared")
        masked: dict[str, Any] = {name: safe(getattr(change, name)) for name in lists}
        return replace(change, **masked)

    def fact(self, name: str, fact: Fact) -> Fact:
        why = fact.unknown_because
        return Fact(self._data(fact.values, "", name in GUESTS_FACTS), why and self.plain(why))

    def plain(self, text: str) -> str:
        """Masks text that is ours or an object's, and only by chance holds a secret."""
        return self._masked(text, self._is_a_name, ids_and_addresses(text), self._known.find(text))

    def _data(self, data: Any, field: str, from_a_guest: bool) -> Any:
        if isinstance(data, dict):
            return {key: self._data(value, key, from_a_guest) for key, value in data.items()}
        if isinstance(data, list):
            return [self._data(item, field, from_a_guest) for item in data]
        if not isinstance(data, str) or _OUR_OWN_FIELDS.fullmatch(field):
            return data
        if from_a_guest:
            return self._output(data)
        if _MESSAGE_FIELDS.fullmatch(field):
            return self._fault(data)
        short = self._known.find_short(data) if field in _NAME_FIELDS else ()
        return self.plain(mask_spans(data, short))

    def _part(self, part: Part) -> Part:
        reason, physical_id = self._reason(part), part.physical_id and self._id(part.physical_id)
        is_same = (reason, physical_id) == (part.reason, part.physical_id)
        return part if is_same else replace(part, reason=reason, physical_id=physical_id)

    def _reason(self, part: Stack | Resource | Event) -> str:
        """Heat's wrappers hold only names of resources, and say where the failure is."""
        reason, peeled = part.reason, peel(part.reason)
        if not is_free_text(part.status, reason):
            return reason
        start = max(reason.rfind(peeled.message), 0) if peeled.path else 0
        screened = self._signal if is_from_a_guest(reason) else self._message
        return reason[:start] + screened(reason[start:])

    def _name(self, name: str) -> str:
        hides = self._is_unvouched if self._incomplete else self._is_a_name
        found = (*self._known.find(name), *self._known.find_short(name))
        return self._masked(name, hides, ids_and_addresses(name), found)

    def _setting(self, text: str) -> str:
        return text if text in _SERVICES_OWN_WORDS else self._name(text)

    def _fault(self, text: str) -> str:
        return self._signal(text) if self._incomplete else self._message(text)

    def _free_text(self, searches: SearchesFor, from_a_guest: bool, text: str) -> str:
        hides = self._is_unvouched if from_a_guest and self._incomplete else self._is_suspect
        known, short = list(self._known.find(text)), list(self._known.find_short(text))
        encoded = list(_encoded(text, from_a_guest)) if self._has_secrets else []
        if not (known or short or encoded or any(map(hides, WORD.findall(text)))):
            return text
        spelt, ids = recognised(text, searches(text)), ids_and_addresses(text)
        # A secret such as `network` must not take a rule's own word with it.
        found = [s for s in known if not (s in spelt and text[slice(*s)].isalpha())]
        found += [s for s in (*short, *encoded) if s not in spelt and not _within(s, ids)]
        return self._masked(text, hides, (*spelt, *ids), found)

    def _masked(
        self, text: str, hides: Callable[[str], bool], kept: Iterable[Span], found: Iterable[Span]
    ) -> str:
        found = list(found)
        doubted = list(withheld(text, hides, (*kept, *found)))
        self.has_withheld |= bool(doubted)
        return mask_spans(text, (*found, *doubted))

    def _is_unvouched(self, word: str) -> bool:
        is_small_number = word.isdecimal() and len(word) < _SHORTEST_PART
        return not (is_small_number or word.lower() in self._public)

    def _is_suspect(self, word: str) -> bool:
        """Part of a word counts too, since Heat cuts an event's reason anywhere."""
        if not (self._suspect or self._names):
            return False
        lower = word.lower()
        is_part = len(lower) >= _SHORTEST_PART and lower in self._suspect_text
        holds_one = is_distinctive(word) and any(
            name in lower for name in self._names if len(name) >= _SHORTEST_PART
        )
        return (lower in self._suspect or is_part or holds_one) and self._is_unvouched(word)

    def _is_a_name(self, word: str) -> bool:
        return word.lower() in self._names and self._is_unvouched(word)


def _values_in(message: str, searches: Iterable[Search]) -> Iterator[str]:
    """What a message quotes, and what a rule takes from it: a fact may repeat either."""
    line = " ".join(message.split())
    yield from (found[2] for found in _QUOTED.finditer(line))
    for found in filter(None, (search(line) for search in searches)):
        taken = filter(None, found.groupdict().values())
        yield from (text for text in taken if text.count(" ") < _MOST_WORDS_IN_A_NAME)


def _encoded(text: str, from_a_guest: bool) -> Iterator[Span]:
    """Whatever looks like base64, hex or a hash may be a secret in a spelling that we lack."""
    for run in _ENCODED.finditer(text):
        changes = len(re.findall(r"[a-z](?=[A-Z0-9])|[0-9](?=[A-Za-z])|[A-Z](?=[0-9])", run[0]))
        is_dense = changes * 5 >= len(run[0]) and is_distinctive(run[0])
        if is_dense and (from_a_guest or not HEX_ID.search(run[0])):
            yield run.span()


def _within(span: Span, others: Iterable[Span]) -> bool:
    return any(start < span[1] and span[0] < end for start, end in others)


def ids_and_addresses(text: str) -> list[Span]:
    return [found.span() for found in _ID_OR_ADDRESS.finditer(text)]


def recognised(text: str, searches: Iterable[Search]) -> set[Span]:
    """The words that a pattern spells out, as against those that it merely lets pass.

    A word is spelt out if the pattern no longer reads the text alike with another in its place.
    """
    # Rules read a message with its white space squeezed, so positions are mapped back by word.
    line = " ".join(text.split())
    words = list(zip(WORD.finditer(line), WORD.finditer(text), strict=True))
    kept = set()
    for search in searches:
        if (reading := _reading(search(line))) is None:
            continue
        (start, end), trial = reading[0], line
        for word, original in words:
            if word.end() > start and word.start() < min(end, start + _LONGEST_MATCH):
                other = ("q" if word[0][0] in "zZ" else "z") * len(word[0])
                changed = trial[: word.start()] + other + trial[word.end() :]
                if _reading(search(changed)) == reading:
                    trial = changed
                else:
                    kept.add(original.span())
    return kept


def _reading(found: Found | None) -> tuple[Span, list[int]] | None:
    if found is None:
        return None
    return found.span(), [len(text or "") for text in found.groupdict().values()]


def withheld(text: str, hides: Callable[[str], bool], kept: Iterable[Span]) -> Iterator[Span]:
    """Finds the words to hide, each up to a space or a quote, as `x9!b-2` is one secret."""
    free = list(text)
    for start, end in kept:
        # The punctuation beside what is kept belongs to it.
        start -= start > 0 and text[start - 1] in ".:/-_@="
        end += text[end : end + 1] in (".", ":", "/", "-", "_", "=")
        free[start:end] = " " * (end - start)
    last = None
    for token in _TOKEN.finditer("".join(free)):
        if any(map(hides, WORD.findall(token[0]))):
            start = token.start()
            if last is not None and not text[last:start].strip(" "):
                start = last
            last = token.start() + len(token[0].rstrip(".:"))
            yield start, last
