"""What the statuses alone show that any update will cost, for when there is no plan."""

import re
from collections.abc import Iterator, Sequence

from doctor.model.case import Incident
from doctor.model.findings import Trait
from doctor.model.plan import Action, HarmKind
from doctor.model.retry import Effect, Fate
from doctor.model.snapshot import Kind, Snapshot
from doctor.rulebook.reading import Reading

_IN_ERROR = re.compile(r"""status:? (?:is )?u?['"]?error\b""", re.IGNORECASE)


def pending_losses(snapshot: Snapshot, readings: Sequence[Reading]) -> list[Effect]:
    lost = (each.incident for each in readings if Trait.OBJECT_GONE in each.rule.traits)
    gone = [incident.state.get("lost") or incident.path for incident in lost]
    holding = {path.names[:end] for path in gone if path for end in range(len(path.names) + 1)}
    effects: dict[str, Effect] = {}
    for failure in (*(each.incident for each in readings), *_failed_rows(snapshot)):
        # A check also fails each resource above one that is gone, and Heat replaces none of those.
        if failure.path and failure.path.names in holding:
            continue
        if effect := _effect(failure, snapshot):
            effects.setdefault(effect.resource, effect)
    return list(effects.values())


def _failed_rows(snapshot: Snapshot) -> Iterator[Incident]:
    checked = snapshot.root.status.action == "CHECK"
    for stack in snapshot.stacks:
        for row in stack.resources:
            is_marked = row.status.action == "CHECK" and not checked
            was_made = row.status.action != "CREATE"
            if row.status.failed and was_made and (is_marked or not row.child_id):
                path = stack.path.child(*(row.name.split(".") if snapshot.pasted else [row.name]))
                yield Incident(
                    Kind.FAILED, row.reason, path=path, type=row.type, action=row.status.action
                )


def _effect(failure: Incident, snapshot: Snapshot) -> Effect | None:
    kind = failure.type or ""
    is_replacing = failure.state.get("replacing") and snapshot.root.status == "UPDATE_FAILED"
    if not is_replacing and (failure.kind is not Kind.FAILED or failure.action in (None, "CREATE")):
        return None
    from doctor.openstack.behaviour import (
        behaviour_named,
    )  # Most diagnoses need not load the types.

    behaviour, fate, is_sure = behaviour_named(kind), Fate.REPLACE, True
    kinds = {cost.kind for cost in behaviour.harms if Action.REPLACE in cost.of}
    holds_something = bool(kinds & {HarmKind.DATA, HarmKind.ADDRESS, HarmKind.SECRET})
    if is_replacing:
        why = "the last update was replacing it, and the original still exists"
    elif failure.action == "CHECK":
        why = "it failed a check or was marked unhealthy"
        holds_something |= bool(behaviour.members) or not kind.startswith(("OS::", "AWS::"))
    elif failure.action == "DELETE":
        fate, why = Fate.DELETE, "the last update failed to delete it"
    elif behaviour.survives_failure and not _IN_ERROR.search(failure.message):
        return None
    else:
        why, is_sure = "it has failed", not behaviour.survives_failure
    if not holds_something:
        return None
    harms = ("what it holds is lost",)
    return Effect(failure.key or "?", fate, kind, is_sure, why, harms, loses=True)
