"""stack-doctor report"""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import asdict, dataclass, replace
from datetime import timedelta
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from urllib.parse import quote

import typer

from doctor import api
from doctor.app.exit_codes import FailOn
from doctor.cli.dispatch import show_error
from doctor.cli.options import Common, Credentials, StuckAfter, duration_option, format_option
from doctor.cli.output import deliver, progress, screen
from doctor.model.cloud import CloudChoice, Limits
from doctor.model.errors import BadInput, CannotTell
from doctor.model.findings import Owner
from doctor.model.words import plural
from doctor.render.json import dump_in_parts

if TYPE_CHECKING:
    from doctor.model.report import Report


class ReportFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    MARKDOWN = "markdown"
    HTML = "html"
    PROMETHEUS = "prometheus"
    SUMMARY = "summary"


_BRIEF = (ReportFormat.TEXT, ReportFormat.SUMMARY, ReportFormat.PROMETHEUS)
"""Without -v, these show no fixes but those of a problem's example."""
_SUFFIXES = {"text": "txt", "summary": "txt", "markdown": "md", "prometheus": "prom"}


def _repeated(metavar: str, help: str) -> object:
    return typer.Option(metavar=metavar, help=f"{help} May be repeated.")


@dataclass(frozen=True)
class Sites(Credentials):
    os_cloud: Annotated[list[str] | None, _repeated("NAME", "A cloud of clouds.yaml.")] = None
    os_region_name: Annotated[list[str] | None, _repeated("NAME", "A region of each cloud.")] = None

    @property
    def choices(self) -> list[CloudChoice]:
        return [
            self.choice_of(cloud or None, region or None)
            for cloud in dict.fromkeys(self.os_cloud or [""])
            for region in dict.fromkeys(self.os_region_name or [""])
        ]


@dataclass(frozen=True)
class Selection:
    all_projects: Annotated[
        bool, typer.Option("--all-projects", help="Every project's stacks. For an admin.")
    ] = False
    all_visible: Annotated[
        bool,
        typer.Option("--all-visible", help="All projects for an admin, else only your own."),
    ] = False
    project: Annotated[list[str] | None, _repeated("PROJECT", "A project, by name or id.")] = None
    tags: Annotated[list[str] | None, _repeated("A,B", "Only stacks with all these tags.")] = None
    tags_any: Annotated[list[str] | None, _repeated("A,B", "Only stacks with one of these.")] = None
    not_tags: Annotated[list[str] | None, _repeated("A,B", "No stack with one of these.")] = None
    allow_empty: Annotated[
        bool, typer.Option("--allow-empty", help="Exit 0, not 3, when no stack is in scope.")
    ] = False


def _tags(given: list[str] | None) -> tuple[str, ...]:
    tags = tuple(filter(None, (tag.strip() for text in given or () for tag in text.split(","))))
    if given and not tags:
        raise BadInput("A tag option needs at least one tag.")
    return tags


@dataclass(frozen=True)
class Pace:
    concurrency: Annotated[
        int, typer.Option(min=1, max=64, metavar="N", help="Requests at once, in each region.")
    ] = Limits().concurrency
    rate: Annotated[
        float,
        typer.Option(min=0, metavar="N", help="Requests a second in each region; 0: no limit."),
    ] = 100
    deadline: Annotated[
        timedelta,
        duration_option(help="Stop after this long, and report what was read. [default: 1h]"),
    ] = timedelta(hours=1)


def _target(text: str) -> tuple[ReportFormat, Path]:
    form, _, file = (part.strip() for part in text.partition("="))
    if form not in tuple(ReportFormat) or not file:
        raise BadInput(
            f"--also takes FORMAT=FILE, such as html=report.html, and not '{text}'.",
            f"The formats are {', '.join(ReportFormat)}.",
        )
    # A shell leaves a ~ after the = as it is.
    return ReportFormat(form), Path(file).expanduser()


def report(
    selection: Selection,
    common: Common,
    pace: Pace,
    sites: Sites,
    form: Annotated[ReportFormat, format_option()] = ReportFormat.TEXT,
    state: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Remember findings here, to say what has changed."),
    ] = None,
    stuck_after: StuckAfter = None,
    also: Annotated[
        list[str] | None, _repeated("FORMAT=FILE", "Write the report in another format too.")
    ] = None,
    owner: Annotated[
        Owner | None, typer.Option(help="Show only what this owner must mend.")
    ] = None,
    per_project: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="Also write each project a report that its owner may see."
        ),
    ] = None,
) -> None:
    """Diagnose every stack in scope, and say what changed since the last report."""
    common.refuse_fail_on_data()
    if common.fail_on is FailOn.NEW and not state:
        raise BadInput("--fail-on new needs an earlier run to compare with: add --state FILE.")
    targets = [(form, common.output), *map(_target, also or ())]
    if per_project:
        _make_folder(per_project)
    _refuse_clashes([file for _, file in targets], [state, common.ignore])
    with ExitStack() as spinner:

        def publish(finished: api.ReportResult) -> None:
            spinner.close()
            for each, file in targets:
                deliver(_render(finished, each, file, common), file)
            if per_project:
                _write_projects(finished, form, per_project, common)

        result = api.report(
            clouds=sites.choices,
            projects=selection.project or (),
            all_projects=selection.all_projects,
            all_visible=selection.all_visible,
            tags=_tags(selection.tags),
            tags_any=_tags(selection.tags_any),
            not_tags=_tags(selection.not_tags),
            allow_empty=selection.allow_empty,
            owner=owner,
            state=state,
            publish=publish,
            every_plan=common.verbose
            or bool(per_project)
            or not all(f in _BRIEF for f, _ in targets),
            settings=replace(common.settings, stuck_after=stuck_after),
            timeout=common.timeout,
            progress=spinner.enter_context(progress()),
            **asdict(pace),
        )
    if common.output or form is not ReportFormat.TEXT:
        _say_what_was_missed(result.model)
    raise typer.Exit(api.exit_code(result, common.fail_on))


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"Cannot make the folder {folder}: {error.strerror}.") from error


def _write_projects(
    result: api.ReportResult, form: ReportFormat, folder: Path, common: Common
) -> None:
    for project_id, own in api.by_project(result).items():
        # The id comes from the cloud, and must not lead out of the folder.
        file = folder / f"{quote(project_id, safe='')}.{_SUFFIXES.get(form, form)}"
        deliver(_render(own, form, file, common), file)


def _refuse_clashes(outputs: list[Path | None], inputs: list[Path | None]) -> None:
    """This comes before the run, which may take an hour."""
    taken = {path.resolve() for path in inputs if path}
    for path in filter(None, outputs):
        if path.resolve() in taken:
            raise BadInput(f"{path} is named twice, and the report would overwrite it.")
        if not path.parent.is_dir():
            raise BadInput(f"Cannot write {path}: there is no folder {path.parent}.")
        taken.add(path.resolve())


def _render(
    result: api.ReportResult, form: ReportFormat, file: Path | None, common: Common
) -> str | Iterator[str]:
    report = result.model
    # Each renderer brings a library that the others need not wait for.
    if form is ReportFormat.JSON:
        return dump_in_parts(result.as_json())
    if form is ReportFormat.SUMMARY:
        return api.summary(result)
    if form is ReportFormat.PROMETHEUS:
        from doctor.render.report.prometheus import render_metrics

        return render_metrics(report.whole or report)
    if form is ReportFormat.TEXT:
        from doctor.render.report.text import render_text

        return render_text(report, screen(file, common.verbose))
    from doctor.render.report.documents import render_document

    return render_document(form, report, common.settings.template_folder)


def _say_what_was_missed(report: "Report") -> None:
    """On stderr, for the log of a job whose report goes to a file."""
    for survey in report.surveys:
        for gap in survey.unlisted:
            show_error(CannotTell(f"{survey.site.place}: could not list {gap.what}: {gap.why}"))
        for why in survey.why_empty:
            show_error(CannotTell(f"{survey.site.place}: no stack is in scope. {why}"))
    if partly := [stack for stack in report.stacks if stack.gaps]:
        count, why = plural(len(partly), "stack"), partly[0].gaps[0].why
        show_error(CannotTell(f"could not read all of {count}, such as {partly[0].name}: {why}"))
