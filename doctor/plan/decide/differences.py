"""Which of a resource's properties Heat will find changed."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from doctor.hot.evaluate.stack import HotResource
from doctor.hot.types.resource_types import ResourceType
from doctor.hot.values import Unknown, reveal, unknown_roots
from doctor.model.plan import Certainty
from doctor.plan.decide.comparison import (
    Likeness,
    as_compared,
    blanks_in,
    compare,
    has_bare_unknown,
    properties_of,
    worst,
)
from doctor.plan.tree.deployed import GivenProperties, last_record
from doctor.plan.tree.levels import ResourceNode
from doctor.plan.tree.lookups import Unanswered, name_of
from doctor.plan.tree.unknowns import DeployedValue, holds_fresh, is_masked

_NOT_STORED = Unknown("not stored", "its old definition is not stored")
UUID = re.compile(r"[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", re.I)


@dataclass(frozen=True, slots=True)
class Difference:
    """A changed property. `stored` is the stored template's value, and `old` the real one."""

    name: str
    likeness: Likeness
    stored: Any = field(repr=False)
    old: Any = field(repr=False)
    new: Any = field(repr=False)
    from_event: bool = False
    doubt: str = ""

    @property
    def certainty(self) -> Certainty:
        return Certainty.WILL if self.likeness is Likeness.DIFFERENT else Certainty.MAY


def last_properties(node: ResourceNode, kind: ResourceType | None) -> Mapping[str, Any] | None:
    """The properties that the deployed resource has, as far as we can tell."""
    if node.is_as_stored and node.old:
        return properties_of(node.old, kind)
    record = _record(node)
    return None if isinstance(record, Unanswered) else _recorded(record, kind)


def differences(
    node: ResourceNode, new: HotResource, kind: ResourceType | None
) -> list[Difference]:
    stored = properties_of(node.old, kind) if node.old else {}
    wanted = properties_of(new, kind)
    found = (
        _difference(
            node, kind, name, stored.get(name) if node.old else _NOT_STORED, wanted.get(name)
        )
        for name in {**wanted, **stored}
        if not (node.is_as_stored and stored.get(name) is None and wanted.get(name) is None)
    )
    return [difference for difference in found if difference.likeness]


def _difference(
    node: ResourceNode, kind: ResourceType | None, name: str, stored: Any, new: Any
) -> Difference:
    likeness, doubt = compare_by_id(node, kind, name, stored, new)
    could_be_recorded = is_masked(stored) or (unknown_roots(stored) and not unknown_roots(new))
    if node.is_as_stored and not (likeness is Likeness.UNSURE and could_be_recorded):
        return Difference(name, likeness, stored, stored, new, doubt=doubt)
    record = _record(node)
    if isinstance(record, Unanswered):
        node.context.missed(f"the properties that {node.label} has now", record.why)
        is_unset = stored is None and new is None
        doubt = f"its old value cannot be read: {record.why}"
        likeness = Likeness.SAME if is_unset else Likeness.UNSURE
        return Difference(name, likeness, stored, _NOT_STORED, new, doubt=doubt)
    old = _recorded(record, kind).get(name)
    likeness, doubt = compare_by_id(node, kind, name, old, new)
    if likeness is Likeness.UNSURE and unknown_roots(new):
        likeness = _beyond_the_text(node, record, stored, new)
    return Difference(name, likeness, stored, old, new, from_event=True, doubt=doubt)


def _record(node: ResourceNode) -> GivenProperties | Unanswered:
    if node.deployed is None:
        return Unanswered("it was never made")
    return node.context.lookups.ask(last_record, node.deployed)


def _recorded(record: GivenProperties, kind: ResourceType | None) -> Mapping[str, Any]:
    return as_compared(kind, record.properties) if kind else record.properties


def _beyond_the_text(
    node: ResourceNode, record: GivenProperties, stored: Any, new: Any
) -> Likeness:
    """All that we know of the new value fits the event, so its run-time parts decide."""
    history, blanks = node.context.deployed.history, blanks_in(new)
    since = max(record.time, history.applied)
    likeness = worst(_has_moved(root, since) for root in unknown_roots(list(blanks)))
    if likeness:
        return likeness
    if not blanks <= blanks_in(stored):
        return Likeness.UNSURE
    if not (node.is_as_stored or history.is_applied):
        # The failed update may have put one attribute for another, and never got this far.
        if has_bare_unknown(new):
            return Likeness.UNSURE
        node.context.assumed[node.label] = None
    return Likeness.SAME


def _has_moved(value: Unknown, since: datetime) -> Likeness:
    if isinstance(value.about, tuple):
        return Likeness.SAME  # A function of known values that we do not evaluate, such as yaql.
    if not isinstance(value.about, DeployedValue):
        return Likeness.UNSURE
    if value.about.renewed:
        return Likeness.DIFFERENT if value.about.owner.created > since else Likeness.SAME
    return Likeness.UNSURE if value.about.owner.updated > since else Likeness.SAME


def compare_by_id(
    node: ResourceNode, kind: ResourceType | None, name: str, old: Any, new: Any
) -> tuple[Likeness, str]:
    """Compares two values where a name and an id may mean one object. If unsure, says why."""
    likeness = compare(old, new)
    if likeness is Likeness.DIFFERENT and kind:
        new = reveal(new)
        for lookup in kind.lookups:
            if lookup.path[0] == name:
                new = _as_before(node, lookup.finds, lookup.path[1:], reveal(old), new)
        likeness = compare(old, new)
    unknown = (unknown_roots(new) - unknown_roots(old)) or unknown_roots([old, new])
    return likeness, min((root.why for root in unknown), default="")


def _as_before(node: ResourceNode, finds: str, path: tuple[str, ...], old: Any, new: Any) -> Any:
    """The new value, with the old word for each object that both name."""
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [_as_before(node, finds, path, *pair) for pair in zip(old, new, strict=True)]
    if path and isinstance(old, dict) and isinstance(new, dict) and path[0] in new:
        key = path[0]
        return {**new, key: _as_before(node, finds, path[1:], old.get(key), new[key])}
    if path or not (isinstance(old, str) and isinstance(new, str)) or holds_fresh(new):
        return new
    for object_id, other in _readings(finds, old, new):
        answer = node.context.lookups.ask(name_of, finds, object_id)
        looks_like_id = object_id.isdecimal() or UUID.fullmatch(object_id)
        if isinstance(answer, Unanswered) and looks_like_id:
            return Unknown(new, f"the name and the id may be of one {finds}, but {answer.why}")
        if answer is None and object_id == new and UUID.fullmatch(new):
            return Unknown(new, f"we find no {finds} with that id")
        if answer == other:
            return old
    return new


def _readings(finds: str, old: str, new: str) -> Iterator[tuple[str, str]]:
    """The ways in which one could be an id and the other a name. A flavor's id is any text."""
    if old and new and old != new:
        for one, other in ((old, new), (new, old)):
            if (finds == "flavor" or UUID.fullmatch(one)) and not UUID.fullmatch(other):
                yield one, other
