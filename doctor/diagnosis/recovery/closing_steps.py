"""The closing fix: how to get the stack going again, written once, from the stack's state."""

from collections.abc import Sequence
from dataclasses import replace

from doctor.diagnosis.recovery.pending import pending_losses
from doctor.diagnosis.recovery.retries import with_costs
from doctor.diagnosis.sampling import SampledIncident, reference_to, stack_values
from doctor.messages.grammar import is_from_legacy_engine
from doctor.model import Json
from doctor.model.case import Case
from doctor.model.findings import Finding, Fix, Risk, Severity, Trait
from doctor.model.snapshot import Kind
from doctor.rulebook.conditions import evaluate
from doctor.rulebook.knowledge import Knowledge, shared_data
from doctor.rulebook.reading import Reading
from doctor.rulebook.rule import Recovery
from doctor.rulebook.wording import fill_arguments, word_fixes
from doctor.secrets.redaction import MASK


def with_closing_fix(
    findings: Sequence[Finding],
    groups: Sequence[Sequence[SampledIncident]],
    case: Case,
    knowledge: Knowledge,
) -> list[Finding]:
    """Adds the closing step after the last cause, so that commands run from top to bottom."""
    errors = [index for index, each in enumerate(findings) if each.severity is Severity.ERROR]
    readings = [groups[index][0].reading for index in errors]
    readings = [each for each in readings if each.cause.recovery is not Recovery.NONE]
    closed = [_through_manager(each) if case.snapshot.manager else each for each in findings]
    every = [seen.reading for index in errors for seen in groups[index]]
    if errors:
        remedies = (fix for index in errors for fix in closed[index].fixes if fix.argv)
        waits = all(each.incident.kind is Kind.WAITING for each in every)
        has_remedy = waits and any(fix.risk is not Risk.READ_ONLY for fix in remedies)
        following = _next_values(readings, every, case)
        # The closing step stands under the last cause, and must wait for the others too.
        once_mended = ", once every cause is mended" if errors[1:] else ""
        following |= {"has_remedy": has_remedy, "once_mended": once_mended}
        values = {"stack": stack_values(case), "next": following}
        ways = (*shared_data("managers"), *shared_data("recovery"))
        entries: Sequence[Json] = next(
            (w["fix"] for w in ways if evaluate(w["when"], values).holds), ()
        )
        last = closed[errors[-1]]
        fixes = word_fixes(entries, values)
        closed[errors[-1]] = replace(last, fixes=(*last.fixes, *fixes))
    return with_costs(closed, case, lambda: pending_losses(case.snapshot, every), knowledge.rules)


def _through_manager(finding: Finding) -> Finding:
    """Changing the stack directly would bypass the service that owns it."""

    def changes_stack(fix: Fix) -> bool:
        return fix.risk is not Risk.READ_ONLY and "stack" in fix.argv and "hook" not in fix.argv

    return replace(finding, fixes=tuple(fix for fix in finding.fixes if not changes_stack(fix)))


def _update_in_words(status: str, is_nested: bool) -> str:
    stack = "the top-level stack" if is_nested else "the stack"
    if status.startswith("CREATE") and not status.endswith("COMPLETE"):
        return f"Finish the create by updating {stack}"
    if status == "UPDATE_FAILED":
        return f"Finish the update of {stack}" if is_nested else "Finish the update"
    return f"Update {stack}"


def _next_values(readings: Sequence[Reading], every: Sequence[Reading], case: Case) -> Json:
    """`readings` has one for each cause, and `every` one for each resource."""
    snapshot = case.snapshot
    target = snapshot.top or snapshot.root
    arguments: dict[str, tuple[str, ...]] = {}
    parameters_to_edit, template_to_edit = [], False
    for reading in readings:
        # The parameters that we traced are the diagnosed stack's, not those of one above it.
        parameter = None if snapshot.top else reading.parameter
        if parameter and MASK in str(reading.right_value):
            parameters_to_edit.append(parameter)
        elif parameter and reading.right_value:
            arguments[parameter] = ("--parameter", f"{parameter}={reading.right_value}")
        elif reading.cause.recovery is Recovery.EDIT and parameter:
            parameters_to_edit.append(parameter)
        elif reading.cause.recovery is Recovery.EDIT:
            template_to_edit = True
        if extra := fill_arguments(reading.cause.update_with, reading.values):
            arguments[extra[0]] = extra
    incidents = [reading.incident for reading in readings]
    traits = {trait for reading in readings for trait in reading.rule.traits}
    return {
        "stack": reference_to(target, snapshot) or "STACK",
        "status": target.status or None,
        "action": next(filter(None, (incident.action for incident in incidents)), None),
        "update": _update_in_words(target.status, is_nested=snapshot.top is not None),
        "refused": any(incident.kind is Kind.REJECTED for incident in incidents),
        "may_have_begun": Trait.MAY_HAVE_BEGUN in traits,
        "abandoned": Trait.WORK_ABANDONED in traits,
        "only_waits": all(
            each.kind is Kind.WAITING and not each.state.get("cut_off_by") for each in incidents
        ),
        "mended_in_place": not readings,
        "check_failed": target.status == "CHECK_FAILED"
        or (not target.status and any(each.incident.action == "CHECK" for each in every)),
        "lost_object": Trait.OBJECT_GONE in traits,
        "legacy": is_from_legacy_engine(target.reason),
        "arguments": [argument for pair in arguments.values() for argument in pair],
        "new_values": ", ".join(pair[1] for pair in arguments.values() if pair[0] == "--parameter"),
        "parameters_to_edit": ", ".join(dict.fromkeys(parameters_to_edit)) or None,
        "template_to_edit": template_to_edit,
        "managed": snapshot.manager and snapshot.manager.name,
        "surely": "" if snapshot.manager and snapshot.manager.certain else "It seems that ",
    }
