"""Finds where a message only repeats what someone called a thing, which says nothing of a cause."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from doctor.model.cloud import UUID

Span = tuple[int, int]
MADE_UP_ENDING = re.compile(r"-[a-z2-7]{12}$")
"""How a name ends that Heat gave to a child stack or an object."""

_WORD = re.compile(r"\w+")
_NOUN = (
    r"(?i:named?|called|id|label|value|parameter|property|attribute|output|reference|section"
    r"|resource|stack|template|volume type|image|flavor|key ?pair|key|network|subnet"
    r"|port|router|group|server|instance|volume|snapshot|project|user|role|zone|pool|container)"
)
_QUOTED = r"""u?\\?['"]([^'"]{1,255})['"]"""
_VERDICT = r" (?:is not (?:an?|supported|defined)|is invalid|does not|already exists)\b"
# Each has one group, which is the name.
_PLACES = tuple(
    map(
        re.compile,
        (
            r"\b(?:The(?: \w+){1,3}|name|[Ss]tack) \((?!HTTP \d)([^)]{1,255})\)",
            rf"""\b(?:{_NOUN}|from \w+)(?:['"]?: |=| ){_QUOTED}""",
            rf"(?<!\w){_QUOTED}(?={_VERDICT})",
            rf"\b{_NOUN}(?: |(?<=name)[=:] ?)(?=([\w.-]++))",
            rf"(?<![\w-])([\w-]++)(?={_VERDICT}|: +type: |: Invalid attribute)",
            r"\b((?:resources|outputs|properties|parameters)[.\[][^\s:]++)",
            r"(?<![\w.-])([\w.-]+\.(?:Properties|ya?ml|template)\b)",
            r"(?:Property error ?|section is invalid|be updated|tack not found): ?([\w-]++)",
            # Words joined by - or _, but not a constant in capitals, nor an exception sent by RPC.
            r"(?<![\w-])(?=[\w-]*?[a-z])([^\W_]++[-_][\w-]++)(?<!_Remote)",
        ),
    )
)


def with_stock_ids(*texts: str) -> tuple[str, ...]:
    """The texts with other ids, so that a group's members fail with one message, read once.

    Every word stays in its place, and ids that were equal are still equal.
    """
    numbers: dict[str, int] = {}

    def stock_id(found: re.Match[str]) -> str:
        return f"a1b2c3d4-a1b2-c3d4-e5f6-a{numbers.setdefault(found[0], len(numbers)):011x}"

    return tuple([UUID.sub(stock_id, text) for text in texts])


@lru_cache(maxsize=8192)  # Each message of a wide group is read once more, for the rules.
def _in_places(message: str) -> tuple[Span, ...]:
    return tuple(found.span(1) for place in _PLACES for found in place.finditer(message))


@lru_cache(maxsize=256)
def name_spans(message: str, known: tuple[str, ...] = ()) -> tuple[Span, ...]:
    """Wherever a `known` name stands, and whatever stands where the services put a name."""
    spans = [*_in_places(message)]
    for name in known:
        whole_word = re.finditer(rf"(?<!\w){re.escape(name)}(?!\w)", message)
        spans += (found.span() for found in whole_word)
    return tuple(span for span in spans if span != (0, len(message)))


def is_in_a_name(found: Span, message: str, known: tuple[str, ...] = ()) -> bool:
    return any(start <= found[0] and found[1] <= end for start, end in name_spans(message, known))


def is_said(words: re.Pattern[str], message: str) -> bool:
    """Whether the message has these words, other than in a name."""
    places = (found.span() for found in words.finditer(message))
    return any(not is_in_a_name(place, with_stock_ids(message)[0]) for place in places)


class KnownNames:
    """Finds which of many names a text holds. Each is filed under its rarest word."""

    def __init__(self, names: Iterable[str]) -> None:
        words = {name: _WORD.findall(name) for name in names}
        counts = Counter(word for own in words.values() for word in own)
        self._by_word: dict[str, list[str]] = {}
        for name, own in words.items():
            self._by_word.setdefault(min(own, key=counts.__getitem__, default=""), []).append(name)

    def within(self, texts: Iterable[str]) -> tuple[str, ...]:
        together = "\n".join(texts)
        words = {"", *_WORD.findall(together)}
        likely = (name for word in words for name in self._by_word.get(word, ()))
        return tuple(sorted(name for name in likely if name in together))
