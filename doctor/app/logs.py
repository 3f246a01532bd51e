"""Joins the services' logs to a case, or diagnoses a stack from them alone."""

from collections.abc import Mapping
from dataclasses import replace

from doctor.diagnosis.findings import group_by_cause, to_findings
from doctor.diagnosis.incidents.attempts import GONE_WITH_ATTEMPT
from doctor.diagnosis.judge import judge
from doctor.diagnosis.recovery.retries import retries_in
from doctor.diagnosis.sampling import examine
from doctor.model.case import Case
from doctor.model.commands import Destination
from doctor.model.findings import Diagnosis, Risk, Verdict
from doctor.model.retry import Outcome
from doctor.offline.logs.join import with_log_lines
from doctor.offline.logs.search import Logs
from doctor.offline.logs.stacks import LoggedStack
from doctor.rulebook.knowledge import Knowledge


def with_logs(
    case: Case, logs: Logs, knowledge: Knowledge, stack_ids: Mapping[str, str] | None = None
) -> Case:
    """Gives each incident of any case, live or pasted, the lines that its ids lead to."""
    # A lost volume shares its server's path, under which the server's own lines must stand.
    every = (seen.incident for seen in examine(case, knowledge))
    incidents = [each for each in every if GONE_WITH_ATTEMPT not in each.state]
    return with_log_lines(case, incidents, logs, stack_ids or {})


def diagnose_logged(stack: LoggedStack, logs: Logs, knowledge: Knowledge) -> Diagnosis:
    case = with_logs(stack.case, logs, knowledge, stack.stack_ids)
    retries = retries_in(judge(case, knowledge).findings, case.snapshot)
    unplanned = Outcome(unknown_because="logs do not hold the templates")
    diagnosis = judge(replace(case, outcomes={each.key: unplanned for each in retries}), knowledge)
    gaps = (
        replace(gap, why=gap.why.replace("not in this paste", "logs do not show that"))
        for gap in diagnosis.not_checked
    )
    # Heat logged a failure, whether or not a rule could place it.
    verdict = diagnosis.verdict if diagnosis.verdict.is_problem else Verdict.UNKNOWN
    diagnosis = replace(diagnosis, verdict=verdict, not_checked=tuple(gaps))
    if not (stack.since_then or stack.may_be_managed):
        return diagnosis
    # The stack has moved on, or is not ours to change, so no command may change it.
    causes = to_findings(group_by_cause(examine(case, knowledge)), case.snapshot)
    findings = [
        replace(each, fixes=tuple(f for f in each.fixes if f.risk is Risk.READ_ONLY or not f.argv))
        for each in causes
    ]
    status = case.snapshot.root.status or "a nested stack failed"
    return replace(
        diagnosis,
        findings=Destination.of(case.snapshot).findings(findings),
        earlier=f"an earlier operation: {status}" if stack.since_then else None,
    )
