"""stack-doctor for programs: the only Python that is kept from release to release.

docs/api.md is its manual. Nothing here prompts, prints, or changes loggers or the interpreter's
settings. Each function imports what it needs, as the SDK takes longer to load than a diagnosis.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Any

from doctor.app import exit_codes
from doctor.app.config import load_settings
from doctor.app.exit_codes import FailOn, mute
from doctor.model.cloud import CloudChoice, Limits
from doctor.model.errors import BadInput, CannotTell, DoctorError
from doctor.model.findings import Diagnosis, Owner
from doctor.model.settings import Exclusion, Settings
from doctor.model.words import several
from doctor.render.json import DiagnosisResult, FindingResult, PlanResult, ReachResult, ReportResult

if TYPE_CHECKING:
    from doctor.app.check import Checked
    from doctor.model.report import Report
    from doctor.rulebook.knowledge import Knowledge

__all__ = [
    "BadInput", "CannotTell", "CloudChoice", "DiagnosisResult", "DoctorError", "FindingResult",
    "PlanResult", "ReachResult", "ReportResult", "Settings", "by_project", "check", "diagnose",
    "exit_code", "load_settings", "plan", "reach", "report", "summary", "triage",
]  # fmt: skip
_NO_SETTINGS, _LIMITS = Settings(), Limits()


def diagnose(
    stack: str,
    *,
    cloud: str | CloudChoice | None = None,
    project: str | None = None,
    operation: int | None = None,
    timeline: bool = False,
    name_project: bool = False,
    logs: Sequence[Path | str] = (),
    follow: Callable[[object], None] | None = None,
    settings: Settings = _NO_SETTINGS,
    timeout: float = _LIMITS.timeout,
    progress: Callable[[str], None] | None = None,
) -> DiagnosisResult[Diagnosis]:
    """Says why a live stack is failed, stuck or broken."""
    from doctor.app.opening import open_logs, open_stack, quiet
    from doctor.openstack.first_reads import for_diagnosis, for_diagnosis_with_retry

    if follow and operation:
        raise BadInput("--follow watches the latest operation, so it cannot go with --operation.")
    if follow and logs:
        raise BadInput("--logs reads what has been written, so it cannot go with --follow.")
    if operation is not None and operation < 1:
        raise BadInput("Operations count from 1.")
    knowledge, say = _knowledge(settings), progress or quiet
    opened = open_logs([*map(Path, several(logs))], say)
    later = ("doctor.app.muting", "doctor.app.diagnose")
    first = None if follow else for_diagnosis if operation else for_diagnosis_with_retry
    reader, chosen = open_stack(_choice(cloud), Limits(timeout), stack, project, say, later, first)
    from doctor.app.diagnose import diagnose_stack
    from doctor.app.muting import mute_live
    from doctor.app.naming import saying_how_found, with_project_name

    if follow:
        from doctor.app.follow import follow as follow_stack

        diagnosis = follow_stack(reader, chosen, knowledge, follow, timeline)
    else:
        run = diagnose_stack(reader, chosen, knowledge, operation, say, timeline, logs=opened)
        diagnosis = run.diagnosis
    if name_project:
        diagnosis = with_project_name(diagnosis, reader)
    return DiagnosisResult(mute_live(saying_how_found(diagnosis, stack), settings.mutes, reader))


def triage(
    *paths: Path | str,
    text: str | None = None,
    stack: str | None = None,
    settings: Settings = _NO_SETTINGS,
    progress: Callable[[str], None] | None = None,
) -> DiagnosisResult[Diagnosis]:
    """Diagnoses pasted output, logs or a bundle, from files or as text. It needs no cloud."""
    from doctor.app.triage import triage_paths, triage_text

    if paths and text is None:
        say = progress or (lambda _: None)
        diagnosis = triage_paths([*map(Path, paths)], _knowledge(settings), stack, say)
    elif not paths and text and text.strip():
        diagnosis = triage_text(text, _knowledge(settings), stack=stack)
    else:
        raise BadInput("Give either a file or some text.")
    return DiagnosisResult(mute(diagnosis, settings.mutes))


def check(
    *templates: Path | str,
    environments: Sequence[Path | str] = (),
    parameters: Mapping[str, Any] | None = None,
    only_templates: bool = False,
    exclude: Sequence[str] = (),
    hygiene: bool = False,
    live: bool = False,
    cloud: str | CloudChoice | None = None,
    settings: Settings = _NO_SETTINGS,
    timeout: float = _LIMITS.timeout,
) -> "DiagnosisResult[Checked]":
    """Finds the mistakes in templates, or in folders of them. Only `live` asks a cloud."""
    from doctor.app.check import check_templates

    def connect() -> Any:
        from doctor.cloud.http import reader

        return reader.connect(_choice(cloud), Limits(timeout))

    if not templates:
        raise BadInput("Give a template or a folder to check, such as `.`.")
    exclusions = (*settings.exclusions, Exclusion(Path.cwd(), several(exclude)))
    checked = check_templates(
        [*map(Path, templates)],
        [*map(Path, several(environments))],
        parameters or {},
        replace(settings, exclusions=exclusions),
        connect if live else None,
        changed=only_templates,
        hygiene=hygiene,
    )
    return DiagnosisResult(replace(checked, diagnosis=mute(checked.diagnosis, settings.mutes)))


def plan(
    stack: str,
    *,
    template: Path | str | None = None,
    environments: Sequence[Path | str] = (),
    parameters: Mapping[str, Any] | None = None,
    parameter_files: Sequence[str] = (),
    clear_parameters: Sequence[str] = (),
    existing: bool = False,
    converge: bool = False,
    delete: bool = False,
    cloud: str | CloudChoice | None = None,
    project: str | None = None,
    settings: Settings = _NO_SETTINGS,
    timeout: float = _LIMITS.timeout,
    progress: Callable[[str], None] | None = None,
) -> PlanResult:
    """Says what `openstack stack update` would do with these arguments, or else a delete."""
    from doctor.app.opening import open_stack, quiet
    from doctor.app.update_arguments import given_parameters, local_file
    from doctor.model.plan import UpdateArguments
    from doctor.openstack.first_reads import for_plan

    arguments = UpdateArguments(
        template=local_file(template) if template else None,
        environments=tuple(map(local_file, several(environments))),
        parameter_files=several(parameter_files),
        cleared=several(clear_parameters),
        existing=existing,
        converge=converge,
    )
    if delete and (parameters or arguments != UpdateArguments()):
        raise BadInput(
            "A delete takes no template, environment, parameter, --existing or --converge.",
            "Leave those out, or leave out --delete to plan an update.",
        )
    values = {} if delete else {**(parameters or {}), **given_parameters(arguments)}
    say = progress or quiet
    later = ("doctor.app.muting", "doctor.app.plan_delete" if delete else "doctor.app.plan")
    reader, chosen = open_stack(
        _choice(cloud), Limits(timeout), stack, project, say, later, for_plan
    )
    from doctor.app.muting import mute_live
    from doctor.app.naming import saying_how_found

    say(f"Reading {stack}")
    if delete:
        from doctor.app.plan_delete import plan_delete

        planned = plan_delete(reader, chosen, settings)
    else:
        from doctor.app.plan import plan_update

        planned = plan_update(reader, chosen, arguments, values, settings)
    diagnosis = mute_live(saying_how_found(planned.diagnosis, stack), settings.mutes, reader)
    return PlanResult(replace(planned, diagnosis=diagnosis))


def reach(
    stack: str,
    resource: str,
    *,
    port: int | None = None,
    protocol: str = "tcp",
    source: str | None = None,
    cloud: str | CloudChoice | None = None,
    project: str | None = None,
    settings: Settings = _NO_SETTINGS,
    timeout: float = _LIMITS.timeout,
    progress: Callable[[str], None] | None = None,
) -> ReachResult:
    """Says whether traffic reaches a resource of a stack. It sends no packet."""
    from doctor.app.opening import open_stack, quiet
    from doctor.openstack.first_reads import for_reach
    from doctor.reach.question import traffic_of

    traffic, knowledge = traffic_of(protocol, port), _knowledge(settings)
    say = progress or quiet
    later = ("doctor.app.muting", "doctor.app.reach")
    reader, chosen = open_stack(
        _choice(cloud), Limits(timeout), stack, project, say, later, for_reach
    )
    from doctor.app.muting import mute_live
    from doctor.app.naming import saying_how_found
    from doctor.app.reach import reach_resource

    say(f"Following the path to {resource}")
    found = reach_resource(reader, chosen, resource, source, traffic, knowledge)
    diagnosis = mute_live(saying_how_found(found.diagnosis, stack), settings.mutes, reader)
    return ReachResult(replace(found, diagnosis=diagnosis))


def report(
    *,
    clouds: Sequence[str | CloudChoice] = (),
    projects: Sequence[str] = (),
    all_projects: bool = False,
    all_visible: bool = False,
    tags: Sequence[str] = (),
    tags_any: Sequence[str] = (),
    not_tags: Sequence[str] = (),
    allow_empty: bool = False,
    owner: str | None = None,
    state: Path | str | None = None,
    publish: Callable[[ReportResult], None] | None = None,
    every_plan: bool = True,
    concurrency: int = _LIMITS.concurrency,
    rate: float = 100,
    deadline: timedelta = timedelta(hours=1),
    settings: Settings = _NO_SETTINGS,
    timeout: float = _LIMITS.timeout,
    progress: Callable[[str], None] | None = None,
) -> ReportResult:
    """Diagnoses every stack in scope. `publish` gets the result before the state is saved."""
    from doctor.app.opening import quiet
    from doctor.app.report import run_report
    from doctor.model.report import FleetScope
    from doctor.report.readers import narrowed_to

    def published(finished: "Report") -> ReportResult:
        result = ReportResult(narrowed_to(Owner(owner), finished) if owner else finished)
        if publish:
            publish(result)
        return result

    named = tuple(dict.fromkeys(name.strip() for name in several(projects)))
    if all_projects + all_visible + bool(named) > 1:
        raise BadInput("Give only one of --all-projects, --all-visible and --project.")
    if not all(named):
        raise BadInput("--project needs a name or an id.")
    if owner not in (None, *Owner):
        raise BadInput(f"The owner is one of {', '.join(Owner)}.")
    if deadline <= timedelta():
        raise BadInput("--deadline must be longer than 0 s.")
    tagged = several(tags), several(tags_any), several(not_tags)
    return run_report(
        [_choice(cloud) for cloud in several(clouds)] or [CloudChoice()],
        FleetScope(all_projects, named, *tagged, all_visible, allow_empty),
        Limits(timeout, concurrency, rate or None, deadline.total_seconds()),
        _knowledge(settings),
        Path(state) if state else None,
        published,
        progress or quiet,
        every_plan,
    )


def by_project(result: ReportResult) -> dict[str, ReportResult]:
    """Gives each project, by its id, a report that its owner may see."""
    from doctor.render.reply import for_owner
    from doctor.report import readers

    reports = readers.by_project(result.model, for_owner)
    return {project_id: ReportResult(own) for project_id, own in reports.items()}


def summary(result: ReportResult) -> str:
    """Gives a report in at most five lines, for a chat channel."""
    from doctor.render.report.summary import render_summary

    return render_summary(result.model)


def exit_code(result: DiagnosisResult[Any] | ReportResult, fail_on: str = "any") -> int:
    """Gives the code with which the command would exit, under that value of --fail-on."""
    compares = isinstance(result, ReportResult) and result.changes is not None
    if fail_on == FailOn.DATA and isinstance(result, PlanResult):
        return exit_codes.exit_code_for_data(result.model)
    if fail_on not in {*FailOn} - {FailOn.DATA} or (fail_on == FailOn.NEW and not compares):
        raise BadInput(
            "fail_on is `any`, `warning`, `never`, `data` for a plan, or `new` for a report with a "
            "state file."
        )
    if isinstance(result, ReportResult):
        return exit_codes.exit_code_of_report(result.model, FailOn(fail_on))
    diagnosis = getattr(result.model, "diagnosis", result.model)
    return exit_codes.exit_code(diagnosis, FailOn(fail_on), isinstance(result, PlanResult))


def _knowledge(settings: Settings) -> "Knowledge":
    from doctor.rulebook.knowledge import load_knowledge

    return load_knowledge(settings)


def _choice(cloud: str | CloudChoice | None) -> CloudChoice:
    return cloud if isinstance(cloud, CloudChoice) else CloudChoice(cloud)
