"""Makes text from a cloud or a paste safe to keep: no secrets, and no control characters."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from doctor.model.cloud import UUID
from doctor.secrets.patterns import credentials, named_values, rejected_values
from doctor.secrets.policy import Span, is_secret_name
from doctor.secrets.secret import MASK

__all__ = ["MASK", "printable", "redact", "redact_data"]

_ESCAPE_SEQUENCE = re.compile(
    r"\x1b(?:\[[0-?]*+[ -/]*+[@-~]|\][^\x07\x1b\n]*+(?:\x07|\x1b\\)|[()][0-~])"
)
_CONTROL = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"
)
_FINDERS = (credentials.find, named_values.find, rejected_values.find)
_MOST_PASSES = 4
_LONGEST_KEPT = 300


def printable(text: str) -> str:
    """Removes anything that a terminal would act on. Newlines and tabs stay."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").replace("\x9b", "\x1b[")
    return _CONTROL.sub("", _ESCAPE_SEQUENCE.sub("", lines))


def redact(text: str) -> str:
    """Masks each secret and keeps the words around it, which are evidence."""
    if UUID.fullmatch(text):
        return text
    return _redacted_again(text) if len(text) <= _LONGEST_KEPT else _redacted(text)


def _redacted(text: str) -> str:
    safe = printable(text)
    # A mask can hide a quote, and so change how the text around it reads.
    for _ in range(_MOST_PASSES):
        lower = lowered(safe)
        spans = [span for find in _FINDERS for span in find(lower)]
        masked = mask_spans(safe, [*spans, *credentials.find_random(safe)])
        if masked == safe:
            break
        safe = masked
    return safe


# Statuses, types and reasons come again in every row and event.
_redacted_again = lru_cache(maxsize=8192)(_redacted)


def lowered(text: str) -> str:
    """Lowers the case, in which patterns search faster, without changing the text's length."""
    return text.replace("\u0130", "i").lower()


def mask_spans(text: str, spans: Iterable[Span]) -> str:
    """Replaces each span with a mask. Spans that overlap or touch share one."""
    pieces: list[str] = []
    done = 0
    for start, end in sorted(span for span in spans if span[0] < span[1]):
        if start > done or not pieces:
            pieces += [text[done:start], MASK]
        done = max(done, end)
    return "".join(pieces) + text[done:]


def redact_data(data: Any) -> Any:
    """Redacts every string in JSON data, and masks the fields whose names say "secret"."""
    if isinstance(data, str):
        return redact(data)
    if isinstance(data, dict):
        return {
            redact(str(key)): MASK if value and is_secret_name(key) else redact_data(value)
            for key, value in data.items()
        }
    if isinstance(data, list | tuple):
        return [redact_data(item) for item in data]
    return data
