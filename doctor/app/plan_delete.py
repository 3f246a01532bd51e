"""Says what `openstack stack delete` would do to a stack."""

from collections.abc import Callable
from dataclasses import replace
from operator import call
from typing import Any

from doctor.app.check import refusing_deep_nesting
from doctor.app.plan import about_stack
from doctor.cloud.collect.locate import locate
from doctor.cloud.http.reader import Cloud
from doctor.hot.types.resource_types import ResourceTypes
from doctor.model import Json
from doctor.model.errors import Unreadable
from doctor.model.findings import Diagnosis, NotChecked, Verdict
from doctor.model.plan import Plan
from doctor.model.settings import Settings
from doctor.model.snapshot import Stack
from doctor.model.words import plural
from doctor.openstack import first_reads
from doctor.openstack.heat import Heat, read_stack
from doctor.plan.delete.forecast import DeleteForecast
from doctor.plan.tree.deployed import read_tree
from doctor.rulebook.book import load_rulebook
from doctor.secrets.redaction import redact

_CLEAR_FIRST = (
    "Clear all that is in the way before you delete. A delete that fails is not rolled back: what "
    "it has destroyed by then stays destroyed, and the next one takes the rest."
)


def plan_delete(cloud: Cloud, wanted: str, settings: Settings) -> Plan:
    address = locate(cloud, wanted)
    first_reads.for_plan(cloud, address)
    shown = Heat(cloud).show(address)
    stack = read_stack(shown)
    if stack.status == "DELETE_COMPLETE":
        plan = Plan(Diagnosis(Verdict.HEALTHY, notes=("The stack is deleted already.",)))
    else:
        with refusing_deep_nesting():
            plan = _plan(cloud, shown, stack, settings)
    return about_stack(replace(plan, deletes_stack=True), stack, cloud, ())


def _plan(cloud: Cloud, shown: Json, stack: Stack, settings: Settings) -> Plan:
    deployed = read_tree(cloud, shown, stack.project_id or cloud.project_id)
    jobs: list[Callable[[], Any]] = [
        lambda: DeleteForecast(cloud, deployed, ResourceTypes(settings.aliases)),
        lambda: _count_snapshots(cloud, stack),
    ]
    foreseen, snapshots = cloud.each(call, jobs)
    gaps, notes = list(foreseen.gaps), [_CLEAR_FIRST] if foreseen.is_blocked else []
    if isinstance(snapshots, NotChecked):
        gaps.append(snapshots)
    elif snapshots:
        notes.append(
            f"Heat also deletes {plural(snapshots, 'stack snapshot')}, with the images and "
            "volume backups that `openstack stack snapshot create` made."
        )
    if stack.status.in_progress:
        gaps.append(NotChecked("how the operation in progress ends", f"it is {stack.status}"))
    if stack.parent_id:
        notes.append("This is a nested stack. Deleting it by itself breaks its parent.")
    changes = foreseen.changes(lambda: load_rulebook(settings.rule_folders))
    diagnosis = Diagnosis(Verdict.HEALTHY, not_checked=tuple(gaps), notes=tuple(notes))
    has_snapshots = isinstance(snapshots, int) and snapshots > 0
    plan = Plan(diagnosis, changes, is_whole=not gaps, deletes_snapshots=has_snapshots)
    if foreseen.is_blocked:
        verdict = Verdict.FAILED
    elif plan.is_harmful:
        verdict = Verdict.DEGRADED
    else:
        verdict = Verdict.UNKNOWN if gaps else Verdict.HEALTHY
    return replace(plan, diagnosis=replace(diagnosis, verdict=verdict))


def _count_snapshots(cloud: Cloud, stack: Stack) -> int | NotChecked:
    try:
        return len(Heat(cloud).snapshots(stack))
    except Unreadable as error:
        return NotChecked("the stack's own snapshots", redact(error.message))
