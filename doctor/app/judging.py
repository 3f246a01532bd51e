"""Diagnoses the snapshot of a live stack: gather until no fact is wanted, then judge."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from doctor.app.opening import Say, quiet
from doctor.cloud.collect.secrets import without_hidden_values
from doctor.cloud.collect.snapshot import Scope, collect, has_changed, read_mid_operation
from doctor.cloud.http.reader import Cloud
from doctor.diagnosis.judge import judge
from doctor.diagnosis.recovery.retries import retries_in
from doctor.diagnosis.sampling import Memory, wanted
from doctor.diagnosis.timeline import timeline
from doctor.model.case import Case
from doctor.model.cloud import beside
from doctor.model.errors import CannotTell
from doctor.model.findings import Diagnosis, Verdict
from doctor.model.snapshot import Snapshot
from doctor.openstack.first_reads import RETRIED
from doctor.openstack.heat import Address
from doctor.probes.gather import gather
from doctor.rulebook.knowledge import Knowledge

if TYPE_CHECKING:
    from doctor.offline.logs.search import Logs

Enrich = Callable[[Cloud, Case], Case]
"""Adds facts that no rule asked for. It runs before secrets are masked, so that they are too."""
_READINGS = 3


@dataclass(frozen=True, slots=True)
class DiagnosisRun:
    case: Case
    diagnosis: Diagnosis


def diagnose_snapshot(
    cloud: Cloud,
    snapshot: Snapshot,
    knowledge: Knowledge,
    scope: Scope,
    say: Say = quiet,
    enrich: Enrich | None = None,
    logs: "Logs | None" = None,
    is_example: Callable[[Diagnosis], bool] | None = None,
) -> DiagnosisRun:
    """Reads the stack again if an operation began meanwhile, whose work would look like damage.

    A stack that fails `is_example` is spared the plan of its retry, and its places in the template.
    """

    def judged(known: Case) -> DiagnosisRun:
        case = without_hidden_values(cloud, enrich(cloud, known) if enrich else known, knowledge)
        return DiagnosisRun(case, judge(case, knowledge, memory))

    with_places = is_example is None or any(mute.file for mute in knowledge.settings.mutes)
    for _ in range(_READINGS):
        case, memory = Case(snapshot, operation=scope.operation), Memory()
        ask = partial(_with_facts, cloud, knowledge, memory, say)
        # A report has other stacks to read meanwhile, and no request to spare.
        if snapshot.root.status in RETRIED and not (scope.stock or scope.operation):
            wanted(case, knowledge, memory)  # So the probes set off before the planner loads.
            case = beside(cloud, partial(ask, case), partial(_prepare_retry, cloud, snapshot))
        else:
            case = ask(case, with_places)
        if logs:
            from doctor.app.logs import with_logs

            # The services' request ids lead into the logs, which may then tell incidents apart.
            case = ask(with_logs(case, logs, knowledge))
        run = judged(case)
        verdict = run.diagnosis.verdict
        in_doubt = (
            verdict is Verdict.DEGRADED
            or bool(snapshot.changes)
            or (verdict is not Verdict.UNKNOWN and read_mid_operation(snapshot))
        )
        if not in_doubt or not has_changed(cloud, snapshot):
            if is_example and not is_example(run.diagnosis):
                return run
            if not with_places and (placed := ask(case)) is not case:
                run = judged(placed)
            case, diagnosis = run.case, run.diagnosis
            if retries := retries_in(diagnosis.findings, case.snapshot):
                from doctor.app.retry import with_outcomes  # Only a retry needs the planner.

                say("Planning the update that would mend it")
                case = with_outcomes(cloud, case, retries, scope.aliases)
                diagnosis = judge(case, knowledge, memory)
            drawn = timeline(case, knowledge) if scope.everything else None
            return DiagnosisRun(case, replace(diagnosis, timeline=drawn))
        cloud, address = cloud.afresh(), Address.of(snapshot.root)
        snapshot = collect(cloud, address, replace(scope, stock=None, unsettled=None))
    raise CannotTell("The stack kept changing while we read it.", "Try again in a moment.")


def _prepare_retry(cloud: Cloud, snapshot: Snapshot) -> None:
    from doctor.app.retry import prepare  # The planner loads while the probes wait.

    prepare(cloud, snapshot)


def _with_facts(
    cloud: Cloud,
    knowledge: Knowledge,
    memory: Memory,
    say: Say,
    case: Case,
    with_places: bool = True,
) -> Case:
    while questions := wanted(case, knowledge, memory, with_places):
        say("Asking the other services for evidence")
        case = gather(cloud, case, questions)
    return case
