"""What else someone should know besides the findings, such as what the verdict does not cover."""

from collections.abc import Iterator, Sequence

from doctor.diagnosis.incidents.find import is_earlier
from doctor.diagnosis.incidents.parts import unwatched
from doctor.model.case import Case
from doctor.model.cloud import UUID
from doctor.model.findings import Finding, NotChecked, Verdict
from doctor.model.operations import Operation, cut_operations, is_purged
from doctor.model.snapshot import Snapshot, Stack
from doctor.model.words import plural
from doctor.openstack.catalogue import KINDS, SERVER
from doctor.openstack.rows import deployed_rows, is_in_service, unread_types

_MOST_OPERATIONS = 4
_DRIFT = "whether its servers, volumes and network objects still exist"
_AFTER_BUILDING = ("CHECK", "SUSPEND", "RESUME", "SNAPSHOT", "RESTORE")


def notes(case: Case, findings: Sequence[Finding], verdict: Verdict) -> Iterator[str]:
    snapshot, root = case.snapshot, case.snapshot.root
    yield from snapshot.notes
    if snapshot.pasted:
        return
    operations = cut_operations(root.events)
    if case.operation and is_earlier(snapshot, case.operation):
        told = _described(case.operation, operations[case.operation - 1])
        outcome = "" if findings else ", in which nothing failed"
        yield f"This is about operation {told}{outcome}. The stack is now {root.status}."
    elif not root.status.is_deployed:
        yield from _earlier_failures(operations)
        if root.events and is_purged(root.events):
            yield "Heat has purged this stack's oldest events, so earlier failures may be missing."
    yield from owners_notes(snapshot, verdict)
    yield from _whose(snapshot, findings)


def owners_notes(snapshot: Snapshot, verdict: Verdict) -> Iterator[str]:
    """The others speak to whoever ran us, of our options and of other stacks."""
    if snapshot.pasted:
        return
    if verdict is Verdict.HEALTHY and snapshot.root.status.is_deployed:
        yield _looked_at(snapshot)
    if snapshot.root.status == "SUSPEND_COMPLETE":
        yield "The stack is suspended: `openstack stack resume` starts it again."


def _looked_at(snapshot: Snapshot) -> str:
    """So that "healthy" claims no more than we saw."""
    rows = plural(sum(len(stack.resources) for stack in snapshot.stacks), "resource")
    where = f" in {len(snapshot.stacks)} stacks" if len(snapshot.stacks) > 1 else ""
    objects = ", ".join(
        plural(len(held.objects), kind.name)
        for kind in KINDS
        if (held := snapshot.inventory.get(kind.name)) and held.objects
    )
    found = f", and found {objects} in place" if objects else ""
    inside = ", and we cannot see inside a server" if SERVER.name in snapshot.inventory else ""
    if count := snapshot.properties_compared:
        settings = f"We compared {count} of their main settings with the template, but not "
        settings += "minor ones such as tags, nor those that it leaves to the cloud"
    else:
        settings = "We did not compare their settings with the template"
    return f"We read {rows}{where}{found}." + (f" {settings}{inside}." if objects else "")


def _described(number: int, operation: Operation) -> str:
    when = f", {operation.started_at:%Y-%m-%d %H:%M} UTC" if operation.started_at else ""
    return f"{number} ({operation.action.lower() or 'unknown'}{when})"


def _earlier_failures(operations: Sequence[Operation]) -> Iterator[str]:
    failed = [(number, each) for number, each in enumerate(operations[:-1], 1) if each.went_wrong]
    if not failed:
        return
    shown = ", ".join(_described(*pair) for pair in failed[-_MOST_OPERATIONS:])
    some = "An earlier operation" if len(failed) == 1 else f"{len(failed)} earlier operations"
    latest = ", most recently" if len(failed) > _MOST_OPERATIONS else ""
    too = " too" if operations[-1].went_wrong else ""
    yield f"{some} failed{too}{latest}: {shown}. Add --operation {failed[-1][0]} to see why."


def _whose(snapshot: Snapshot, findings: Sequence[Finding]) -> Iterator[str]:
    root, top = snapshot.root, snapshot.top
    if top:
        yield f"This stack is nested in {top.name} ({top.id}), which is {top.status}."
    is_said = any(fix.project_id for finding in findings for fix in finding.fixes)
    if is_said and snapshot.caller_project_id:
        yield (
            "A command with --os-project-id gets HTTP 401 if you have no role in that project. "
            "Then have a member run it, with their own login in place of yours."
        )
    if findings and not is_said and snapshot.caller_project_id not in (None, root.project_id):
        yield (
            f"The stack belongs to project {root.project_id}. "
            "Run the commands that change it as a member of that project."
        )


def not_covered(snapshot: Snapshot) -> Iterator[NotChecked]:
    """What the verdict does not cover, though nothing refused us."""
    status = snapshot.root.status
    if snapshot.properties_compared is not None and not status.is_deployed:
        yield from snapshot.uncovered
    elif not status.complete or status.action == "ROLLBACK":
        if not snapshot.pasted and _may_be_serving(snapshot.root):
            yield NotChecked(_DRIFT, "we look for that only after a create or an update")
    elif snapshot.pasted:
        yield NotChecked(_DRIFT, "a paste cannot show that")
    elif not status.is_deployed:
        state = {"DELETE": "deleted", "SUSPEND": "suspended"}.get(status.action, "not built")
        yield NotChecked(_DRIFT, f"the stack is {state}")
    else:
        yield from snapshot.uncovered
        yield from unwatched(snapshot)
        yield from _objects_not_saved(snapshot)
        yield from _objects_not_read(unread_types(snapshot))


def _may_be_serving(root: Stack) -> bool:
    return is_in_service(root) or (root.status.failed and root.status.action in _AFTER_BUILDING)


def _objects_not_saved(snapshot: Snapshot) -> Iterator[NotChecked]:
    """A release that did not read some kind of object may have written the bundle."""
    rows = (row for row in deployed_rows(snapshot) if UUID.fullmatch(row.id))
    types = {row.type for row in rows if row.kind and row.kind.name not in snapshot.inventory}
    if types:
        yield NotChecked(f"the objects behind {', '.join(sorted(types))}", "they were not saved")


def _objects_not_read(types: list[str]) -> Iterator[NotChecked]:
    own = [each for each in types if each.startswith(("OS::", "AWS::"))]
    if own:
        why = "we read only servers, volumes, shares, alarms, load balancers and basic networking"
        yield NotChecked(f"the objects behind {', '.join(own)}", why)
    if strange := [each for each in types if each not in own]:
        why = "we do not know these types; an alias in the config file would tell us"
        yield NotChecked(f"the objects behind {', '.join(strange)}", why)
