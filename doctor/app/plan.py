"""Says what `openstack stack update` would do to a stack."""

import shlex
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from operator import call
from typing import Any

from doctor.app.check import refusing_deep_nesting
from doctor.app.vetting import Vetting
from doctor.cloud.collect.locate import REFUSED_CREATE, locate
from doctor.cloud.http.reader import Cloud
from doctor.hot.evaluate.stack import Request
from doctor.hot.types.resource_types import ResourceTypes
from doctor.hot.values import as_map
from doctor.model.commands import Destination
from doctor.model.errors import NoSuchStack
from doctor.model.findings import (
    Diagnosis,
    Finding,
    Severity,
    StackIdentity,
    Verdict,
)
from doctor.model.plan import Action, Certainty, HarmKind, Plan, UpdateArguments
from doctor.model.settings import Settings
from doctor.model.snapshot import Stack
from doctor.openstack import first_reads
from doctor.openstack.heat import Heat, read_stack
from doctor.plan.decide.rejections import closed_to_updates, immutable_changes
from doctor.plan.planner import Forecast, forecast
from doctor.plan.tree.deployed import DeployedTree, read_tree
from doctor.plan.tree.request import request_after, request_before
from doctor.rulebook.book import Rulebook, load_rulebook
from doctor.secrets.redaction import printable


def plan_update(
    cloud: Cloud,
    wanted: str,
    arguments: UpdateArguments,
    parameters: Mapping[str, Any],
    settings: Settings,
) -> Plan:
    with _pointing_to_check(arguments):
        address = locate(cloud, wanted)
    overridden: tuple[str, ...] = ()
    first_reads.for_plan(cloud, address)
    shown = Heat(cloud).show(address)
    stack, rules = read_stack(shown), cache(lambda: load_rulebook(settings.rule_folders))
    if closed := closed_to_updates(shown["stack_status"], stack.id or "", rules):
        plan = _rejected((closed,))
    else:
        deployed = read_tree(cloud, shown, stack.project_id or cloud.project_id)
        request = request_after(deployed, arguments, parameters)
        overridden = tuple(_overridden(parameters, request))
        with refusing_deep_nesting():
            plan = _plan(
                cloud, deployed, request, ResourceTypes(settings.aliases), rules, arguments.converge
            )
    return about_stack(plan, stack, cloud, (*overridden, *_notes(stack, arguments)))


def about_stack(plan: Plan, stack: Stack, cloud: Cloud, notes: Sequence[str]) -> Plan:
    """Names the stack, and points the plan's commands at its cloud and project."""
    diagnosis = replace(
        plan.diagnosis,
        checked_at=cloud.session.clock,
        stack=_identity(stack, cloud),
        notes=(*notes, *plan.diagnosis.notes),
    )
    destination = Destination(cloud.choice.client_flags, stack.project_id, cloud.project_id)
    return _directed(replace(plan, diagnosis=diagnosis), destination)


@contextmanager
def _pointing_to_check(arguments: UpdateArguments) -> Iterator[None]:
    try:
        yield
    except NoSuchStack as error:
        if arguments.template is None:
            raise
        files = (word for path in arguments.environments for word in ("-e", str(path)))
        command = shlex.join(["stack-doctor", "check", "--live", str(arguments.template), *files])
        hint = printable(f"For a stack that does not exist yet, run `{command}`.")
        advice = (error.next_step or "").removesuffix(REFUSED_CREATE).rstrip()
        raise NoSuchStack(error.message, f"{advice}\n{hint}".lstrip()) from error


def _plan(
    cloud: Cloud,
    deployed: DeployedTree,
    request: Request,
    catalog: ResourceTypes,
    rules: Callable[[], Rulebook],
    converge: bool,
) -> Plan:
    vetting = Vetting(cloud, request, catalog, rules)
    immutable, hidden = immutable_changes(deployed, request, rules)
    applied = request_before(deployed) if deployed.history.is_applied else None
    mistakes = vetting.of_templates(applied) + immutable
    if _any_error(mistakes):
        return _rejected(mistakes)
    if unknown := vetting.of_types(request_before(deployed).environment.registry):
        return _rejected(unknown)
    # Another project's names, and all that an admin sees, are not what Heat will look at.
    sees_as_heat = deployed.project_id == cloud.project_id and not cloud.is_admin
    jobs: list[Callable[[], Any]] = [
        lambda: forecast(cloud, deployed, request, catalog, converge),
        lambda: vetting.of_names(sees_as_heat),
    ]
    foreseen, (missing, unlisted) = cloud.each(call, jobs)
    if _any_error(missing):
        return _rejected(missing)
    gaps = hidden + foreseen.not_checked
    short = vetting.of_quota(foreseen.overruns, deployed.project_id)
    outputs = [f"These outputs change: {', '.join(foreseen.outputs)}."] * bool(foreseen.outputs)
    diagnosis = Diagnosis(
        _verdict(foreseen, is_whole=not gaps),
        findings=short + missing + (mistakes if foreseen.changes else ()),
        not_checked=gaps + unlisted + foreseen.unread_quota,
        notes=(*outputs, *foreseen.notes),
    )
    return Plan(diagnosis, foreseen.changes, not gaps, foreseen.outputs)


def _any_error(findings: Sequence[Finding]) -> bool:
    return any(finding.severity is Severity.ERROR for finding in findings)


def _rejected(findings: tuple[Finding, ...]) -> Plan:
    return Plan(Diagnosis(Verdict.FAILED, findings=findings))


def _directed(plan: Plan, destination: Destination) -> Plan:
    diagnosis = replace(plan.diagnosis, findings=destination.findings(plan.diagnosis.findings))
    changes = tuple(replace(each, advice=destination.fixes(each.advice)) for each in plan.changes)
    return replace(plan, diagnosis=diagnosis, changes=changes)


def _verdict(foreseen: Forecast, is_whole: bool) -> Verdict:
    if any((c.action, c.certainty) == (Action.REFUSE, Certainty.WILL) for c in foreseen.changes):
        return Verdict.FAILED
    if any(overrun.is_sure for overrun in foreseen.overruns):
        return Verdict.FAILED
    if foreseen.overruns:
        return Verdict.DEGRADED
    if any(c.action.stops_a_pipeline or c.harms_by(HarmKind.DATA) for c in foreseen.changes):
        return Verdict.DEGRADED
    return Verdict.HEALTHY if is_whole else Verdict.UNKNOWN


def _notes(stack: Stack, arguments: UpdateArguments) -> Iterator[str]:
    if stack.parent_id:
        yield "This is a nested stack. The next update of its parent undoes an update made here."
    if arguments.cleared and not arguments.existing:
        yield "--clear-parameter has no effect without --existing, which alone keeps parameters."


def _overridden(given: Mapping[str, Any], request: Request) -> Iterator[str]:
    """It names no value, as any may be a secret."""
    merged = request.environment
    for name, value in given.items():
        files = [
            d.name for d in merged.documents if name in as_map(as_map(d.data).get("parameters"))
        ]
        if files and name in merged.parameters and str(merged.parameters[name]) != str(value):
            yield printable(
                f"{files[-1]} sets the parameter {name} too, and Heat lets an environment file "
                "override --parameter. The plan follows the file."
            )


def _identity(stack: Stack, cloud: Cloud) -> StackIdentity:
    return StackIdentity(
        stack.name, stack.id, str(stack.status), stack.project_id, cloud.name, cloud.region
    )
