"""What an update did, as a tree's physical ids and events before and after it tell."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

_TURNED_AWAY = re.compile(r"OverLimit|OverQuota|Quota exceeded")


@dataclass(frozen=True)
class Member:
    name: str
    type: str
    status: str
    id: str
    stack: str
    nested: str | None

    @property
    def holds_a_stack(self) -> bool:
        return bool(self.nested) or self.type == "OS::Heat::Stack"


@dataclass(frozen=True)
class Moment:
    """A whole tree: its resources by dotted path, and its events, oldest first."""

    members: Mapping[str, Member]
    events: list[dict]


@dataclass(frozen=True)
class Outcome:
    """`actions` are by path. `random` gives the paths that are new with their random part as *."""

    actions: Mapping[str, str]
    random: Mapping[str, str]
    stacks: frozenset[str] = frozenset()
    """The paths of the resources that hold a stack."""


def link_of(item: dict, relation: str) -> str | None:
    """The name/id of the stack that a link leads to."""
    urls = [link["href"] for link in item["links"] if link["rel"] == relation]
    return urls[0].split("/stacks/")[1] if urls else None


def actions_between(before: Moment, after: Moment) -> Iterator[tuple[str, str]]:
    """By physical ids and events alone. A nested stack that stays has no action of its own."""
    seen = {event["id"] for event in before.events}
    happened: dict[tuple[str | None, str], set[str]] = {}
    for event in after.events:
        if event["id"] not in seen:
            key = (link_of(event, "stack"), event["resource_name"])
            happened.setdefault(key, set()).add(event["resource_status"])
            if _TURNED_AWAY.search(event["resource_status_reason"] or ""):
                happened[key].add("TURNED_AWAY")
            if "requires replacement" in (event["resource_status_reason"] or ""):
                happened[key].add("TO_BE_REPLACED")
    has_failed = any(status.endswith("FAILED") for some in happened.values() for status in some)
    for path in sorted({*before.members, *after.members}):
        old, new = before.members.get(path), after.members.get(path)
        if new is None:
            yield path, "delete"
            continue
        statuses = happened.get((new.stack, new.name), set())
        only_cleared = all(status.startswith("DELETE") for status in statuses)
        if "TURNED_AWAY" in statuses and new.status.endswith("FAILED") and not new.holds_a_stack:
            yield path, "refuse"
        elif "CREATE_IN_PROGRESS" in statuses:
            yield path, "create" if old is None or old.status == "INIT_COMPLETE" else "replace"
        elif "UPDATE_FAILED" in statuses and not (
            new.holds_a_stack and "UPDATE_IN_PROGRESS" in statuses
        ):
            yield path, "refuse"
        elif new.holds_a_stack or new.status == "INIT_COMPLETE" or "TO_BE_REPLACED" in statuses:
            continue
        elif old.status == "CREATE_FAILED" and (not statuses or (only_cleared and has_failed)):
            continue  # Heat lists the original again, but stopped before it did anything to it.
        elif old.id != new.id or not only_cleared:
            # A DELETE alone clears away what an earlier, failed update had replaced.
            yield path, "update"


def starred(path: str, before: Moment, after: Moment) -> str:
    parts = path.split(".")
    shown = list(parts)
    for depth in range(1, len(parts)):
        parent = after.members.get(".".join(parts[:depth]))
        is_new = ".".join(parts[: depth + 1]) not in before.members
        if parent and is_new and parent.type.endswith("::AutoScalingGroup"):
            shown[depth] = "*"
    return ".".join(shown)
