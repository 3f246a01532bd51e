"""The incidents of a snapshot: what went wrong, before any rule says why."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

from doctor.diagnosis.incidents.drift import drift
from doctor.diagnosis.incidents.failures import lasting_failures, root_failures
from doctor.diagnosis.incidents.scaling import refused_signals, scaling_obstacles
from doctor.diagnosis.incidents.tree import Branch, is_last
from doctor.diagnosis.incidents.waits import stopped_work, waits
from doctor.messages.names import KnownNames
from doctor.model.case import Incident
from doctor.model.cloud import UUID
from doctor.model.errors import BadInput
from doctor.model.operations import Operation, cut_operations
from doctor.model.snapshot import Kind, ResourcePath, Snapshot, Stack, natural_order
from doctor.model.words import plural
from doctor.rulebook.knowledge import Knowledge


def chosen_operation(snapshot: Snapshot, number: int | None) -> Operation | None:
    operations = cut_operations(snapshot.root.events)
    if number is None:
        return operations[-1] if operations else None
    if not 1 <= number <= len(operations):
        known = ", ".join(f"{n} {each.status}" for n, each in enumerate(operations, 1))
        raise BadInput(
            f"There is no operation {number}: the stack's events show "
            f"{plural(len(operations), 'operation')}{f' ({known})' if known else ''}."
        )
    return operations[number - 1]


def is_earlier(snapshot: Snapshot, number: int | None) -> bool:
    return number is not None and number != len(cut_operations(snapshot.root.events))


def find_incidents(
    snapshot: Snapshot, knowledge: Knowledge, operation: int | None = None
) -> list[Incident]:
    """The incidents of the latest operation, or of the numbered one, in the order they began."""
    root = snapshot.root
    if is_earlier(snapshot, operation):
        chosen = chosen_operation(snapshot, operation)
        went_wrong = chosen and (chosen.went_wrong or chosen.ending is None)
        found = _ended_badly(Branch(snapshot, root, chosen, False)) if went_wrong else []
    elif root.status.is_deployed:
        found = [*_under_complete_root(snapshot, knowledge), *drift(snapshot, knowledge)]
        found += scaling_obstacles(snapshot, knowledge)
    elif root.status.complete and root.status.action != "ROLLBACK":
        found = list(refused_signals(snapshot))
    else:
        failures = sorted(_of_latest(snapshot, knowledge, root), key=_order)
        told = {path for each in failures for path in (each.path, each.state.get("lost"))}
        said = {found for each in failures for found in UUID.findall(each.message)}
        # A rule that an update tripped over is dealt with as that failure.
        others = (
            each for each in drift(snapshot, knowledge) if each.state.get("rule_id") not in said
        )
        return [*failures, *(each for each in others if each.path not in told)]
    return sorted(found, key=_order)


def _order(incident: Incident) -> tuple[float, tuple[str, ...]]:
    began = incident.since.timestamp() if incident.since else float("inf")
    if incident.since and incident.state.get("drift") == "changed":
        began = -began  # The newest is undone first: a new image may not fit the old flavor.
    return (began, natural_order(incident.path))


def root_branch(snapshot: Snapshot, operation: Operation) -> Branch:
    is_current = operation == cut_operations(snapshot.root.events)[-1] and not operation.rollback
    return Branch(snapshot, snapshot.root, operation, is_current)


def _of_latest(snapshot: Snapshot, knowledge: Knowledge, stack: Stack) -> list[Incident]:
    operations = cut_operations(stack.events)
    latest = operations[-1] if operations else None
    branch = Branch(snapshot, stack, latest, is_last(latest, operations))
    if latest and latest.rollback:
        undoing = replace(branch, operation=latest.rollback, is_current=True)
        causes = _ended_badly(branch)
        told = {incident.path for incident in causes}
        further = root_failures(undoing) if stack.status.failed else []
        return causes + [incident for incident in further if incident.path not in told]
    if stack.status.failed or stack.status.action == "ROLLBACK":
        return _ended_badly(branch)
    failures = root_failures(branch)
    if not stack.status.in_progress and not snapshot.pasted:
        return failures
    failed = {incident.path for incident in failures}
    waiting = [each for each in waits(branch, knowledge) if each.path not in failed]
    return failures + [e for e in waiting if e.path or (stack.status.in_progress and not failures)]


def _ended_badly(branch: Branch) -> list[Incident]:
    return root_failures(branch) or stopped_work(branch)


def _under_complete_root(snapshot: Snapshot, knowledge: Knowledge) -> Iterator[Incident]:
    """Scaling and `mark unhealthy` happen outside the root's operations, and leave it complete."""
    covered: list[ResourcePath] = []
    for stack in snapshot.stacks:
        if any(stack.path.is_within(path) for path in covered):
            continue
        if stack.status.failed or stack.status.in_progress:
            covered.append(stack.path)
            found = _of_latest(snapshot, knowledge, stack)
        else:
            found = list(_failed_rows(snapshot, stack))
            covered += [incident.path for incident in found if incident.path]
        for incident in found:
            hidden = {"hidden_by_root": True} if incident.kind is Kind.FAILED else {}
            yield replace(incident, state={**incident.state, **hidden})


def _failed_rows(snapshot: Snapshot, stack: Stack) -> Iterator[Incident]:
    for incident in lasting_failures(Branch(snapshot, stack, None, True)):
        marked = {"marked": True} if incident.action == "CHECK" else {}
        times = [event.time for event in stack.histories.get(incident.name, ())]
        since = times[-1] if times else incident.since
        yield replace(incident, since=since, state={**incident.state, **marked})


def with_names(incidents: Iterable[Incident], snapshot: Snapshot) -> list[Incident]:
    """Tells each incident which words in its text are the names of stacks and resources."""
    incidents = list(incidents)
    paths: set[str | None] = {incident.path for incident in incidents}
    for stack in snapshot.stacks:
        paths |= {stack.name, *(row.name for row in stack.resources)}
        paths |= {event.resource for event in stack.events}
    # A paste names a resource by its dotted path.
    names = {name for path in filter(None, paths) for name in (path, *path.split(".")) if name}
    known = KnownNames(names)
    within = cache(known.within)
    found = ((each, within((each.message, *each.other_attempts))) for each in incidents)
    return [each if names == each.names else replace(each, names=names) for each, names in found]
