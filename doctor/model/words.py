"""Counts and lists of names, as text."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypeVar, cast

Item = TypeVar("Item")


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def all_of(names: Iterable[object]) -> str:
    """Gives "a", "a and b", or "a, b and c"."""
    words = list(map(str, names))
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def some_of(names: Sequence[str], most: int | None) -> str:
    if most is None or len(names) <= most + 1:
        return ", ".join(names)
    return f"{', '.join(names[:most])} and {len(names) - most} more"


def some_and(names: Sequence[str], most: int | None) -> str:
    """As `some_of`, for use in a sentence."""
    return all_of(names) if most is None or len(names) <= most + 1 else some_of(names, most)


def of_each(text: str, count: int) -> str:
    """A size that is said once of several things would read as their sum."""
    return text.replace(" GB)", " GB each)") if count > 1 else text


def attributes_by_name(listed: str) -> dict[str, str]:
    """Reads a list of published names, in which `name=attribute` marks one that Python renamed."""
    return {word.partition("=")[0]: word.rpartition("=")[2] for word in listed.split()}


def several(given: Iterable[Item]) -> tuple[Item, ...]:
    """Takes a lone name as a list of one, and not letter by letter."""
    return cast(tuple[Item, ...], (given,)) if isinstance(given, str | Path) else tuple(given)
