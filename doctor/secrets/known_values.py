"""Secrets whose values we know, in the spellings that Heat, a guest or a cut gives them."""

import base64
import hashlib
import html
import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from urllib.parse import quote, quote_plus

from doctor.model.cloud import UUID
from doctor.secrets.policy import Span
from doctor.secrets.redaction import lowered, printable
from doctor.secrets.secret import MASK

WORD = re.compile(r"[^\W_]+")
_SHORTEST = 4
_SHORTEST_PIECE = 5
_SHORTEST_INSIDE_A_WORD = 8
_SHORTEST_LINE = 16
_SHORTEST_RANDOM = 16
_NO_SECRETS = ("", "true", "false", "none", "null", "[]", "{}", MASK)
_INNER_ID = re.compile(rf"{UUID.pattern}|/[0-9a-f]{{32}}(?=/)")
_ID_LENGTH = 36
_MOST_RESTS = 8
_HASHES = ("md5", "sha1", "sha256", "sha512")


def is_distinctive(word: str) -> bool:
    """Whether it looks made up, and not like a word or a number that a message might use."""
    mixed = re.search(r"[^\W\d_]\d|\d[^\W\d_]|[a-z][A-Z].*[a-z][A-Z]", word)
    return len(word) > _SHORTEST_PIECE and bool(mixed)


class KnownValues:
    """Finds these values in text that has been redacted already."""

    def __init__(self, secrets: Iterable[str]) -> None:
        values = {printable(secret).strip() for secret in secrets}
        values = {value for value in values if value.lower() not in _NO_SECRETS}
        self._short = {value for value in values if len(value) < _SHORTEST}
        forms = {form for value in values - self._short for form in _spellings(value)}
        forms |= {form for value in values for form in _encodings(value)}
        self._by_start: dict[str, set[str]] = {}
        for form in (lowered(form) for form in forms if len(form) >= _SHORTEST):
            self._by_start.setdefault(form[:_SHORTEST], set()).add(form)
        self._rests = [rests for form in forms if (rests := _rests(lowered(form)))]
        # An id inside a secret, as in a URL, is no secret by itself.
        words = (word for value in values for word in WORD.findall(_INNER_ID.sub(" ", value)))
        pieces = {lowered(word) for word in words if is_distinctive(word)}
        self._pieces = " ".join(pieces)
        self._random = " ".join(piece for piece in pieces if len(piece) >= _SHORTEST_RANDOM)

    def find(self, text: str) -> Iterator[Span]:
        """A few digits of an id match a secret only by chance, and a command needs the whole id."""
        text = lowered(text)
        for start, end in self._find(text):
            ids = (
                found.span()
                for found in UUID.finditer(text, max(start - _ID_LENGTH, 0), end + _ID_LENGTH)
            )
            if not any(a <= start and end <= b and end - start < _ID_LENGTH for a, b in ids):
                yield start, end

    def _find(self, text: str) -> Iterator[Span]:
        masks = [found.end() for found in re.finditer(re.escape(MASK), text)]
        starts = {text[at : at + _SHORTEST] for at in range(len(text))} & self._by_start.keys()
        for value in (value for start in starts for value in self._by_start[start]):
            if value in text:
                inside = len(value) >= _SHORTEST_INSIDE_A_WORD
                whole = re.escape(value) if inside else _as_a_word(value)
                yield from (found.span() for found in re.finditer(whole, text))
            yield from _cut_off(text, value)
        for end in masks:
            for rests in self._rests:
                if rest := next((rest for rest in rests if text.startswith(rest, end)), None):
                    yield end - len(MASK), end + len(rest)
        if self._pieces:
            yield from (found.span() for found in WORD.finditer(text) if self._is_piece(found[0]))

    def find_short(self, text: str) -> Iterator[Span]:
        """Finds the values so short that they also turn up by chance."""
        for value in self._short:
            whole = rf"(?<!\d\.){_as_a_word(value)}(?!\.\d)"
            yield from (found.span() for found in re.finditer(whole, text))

    def _is_piece(self, word: str) -> bool:
        """A guest may wrap or split a value, or print one field of it."""
        if word in self._random:
            return len(word) >= _SHORTEST
        return len(word) >= _SHORTEST_PIECE and not word.isalpha() and word in self._pieces


def _as_a_word(value: str) -> str:
    return rf"(?<![^\W_]){re.escape(value)}(?![^\W_])"


def _spellings(value: str) -> Iterator[str]:
    yield value
    yield ": ".join(part.strip() for part in value.split(":"))
    yield " ".join(value.split())
    yield json.dumps(value)[1:-1]
    yield repr(value)[1:-1]
    yield html.escape(value)
    yield value.replace("'", "'\\''")
    yield re.sub(r"(\W)", r"\\\1", value)  # As a shell quotes it.
    yield from (quote(value, safe, errors="replace") for safe in ("", "/"))
    yield quote_plus(value, errors="replace")
    yield re.sub(r"[ _.]", "-", value)  # As Nova makes a host name of it.
    yield from (line.strip() for line in value.splitlines() if len(line.strip()) >= _SHORTEST_LINE)
    if len(value) >= _SHORTEST_INSIDE_A_WORD:
        yield value[::-1]


def _encodings(value: str) -> Iterator[str]:
    plain = value.encode(errors="replace")
    for data in (plain, plain + b"\n"):  # `echo` adds the newline.
        for encode in (base64.b64encode, base64.urlsafe_b64encode, base64.b32encode):
            yield encode(data).decode().rstrip("=")
        yield from (hashlib.new(name, data, usedforsecurity=False).hexdigest() for name in _HASHES)
        yield from (data.hex(), data.hex(" "))
    # Inside longer base64, its spelling depends on how many bytes come before it.
    for before in range(3):
        rest = plain[before:]
        if len(inner := base64.b64encode(rest[: len(rest) // 3 * 3])) >= _SHORTEST_INSIDE_A_WORD:
            yield inner.decode()


def _cut_off(text: str, value: str) -> Iterator[Span]:
    """An event's reason, or a long line of a log, can end in the middle of the value."""
    start = text.find(value[:_SHORTEST], max(1, len(text) - len(value) + 1))
    while start > 0:
        if value.startswith(text[start:]):
            yield start, len(text)
        start = text.find(value[:_SHORTEST], start + 1)


def _rests(value: str) -> list[str]:
    """A pattern takes a space or a quote for the end of a value, and leaves one of these."""
    breaks = islice(re.finditer(r"[\s\"'&;,:]", value), _MOST_RESTS)
    return [value[found.start() :] for found in breaks]
