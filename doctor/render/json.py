"""The results, as `doctor.api` returns them and as `-f json` prints them.

The fields declared here are the contract. Some may be added, and none is renamed or removed.
"""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from datetime import datetime
from functools import cache
from itertools import islice
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast, get_args, get_origin, get_type_hints

from doctor.model import Json
from doctor.model.findings import Timeline
from doctor.model.times import format_time

if TYPE_CHECKING:  # Only their own commands wait for these.
    from doctor.model.plan import Change, Plan
    from doctor.model.reach import Reachability
    from doctor.model.report import Problem, Report, StackReport, Tracked

SCHEMA_VERSION = 1
Model = TypeVar("Model")


class ResultPart:
    """Takes each declared field from `given`, or else from the source's attribute of that name."""

    def __init__(self, source: Any, /, **given: Any) -> None:
        for name, (part, is_many) in _fields(cast(Any, type(self))).items():
            value = given[name] if name in given else getattr(source, name)
            if part and value is not None:
                value = tuple(map(part, value)) if is_many else part(value)
            setattr(self, name, value)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.as_json()})"

    def as_json(self) -> Json:
        """The document that `-f json` prints, as plain dicts and lists."""
        document = {name: _plain(getattr(self, name)) for name in _fields(cast(Any, type(self)))}
        return {key: value for key, value in document.items() if value or key != "timeline"}


@cache
def _fields(kind: type) -> dict[str, tuple[type[ResultPart] | None, bool]]:
    """For each field, the kind of result that it holds, if any, and whether it holds several."""
    found = {}
    for name, hint in get_type_hints(kind).items():
        inner = (get_args(hint) or [hint])[0]
        is_result = isinstance(inner, type) and issubclass(inner, ResultPart)
        found[name] = (inner if is_result else None, get_origin(hint) is tuple)
    return found


def _plain(value: Any) -> Any:
    match value:
        case str():
            return str(value)
        case ResultPart():
            return value.as_json()
        case datetime():
            return format_time(value)
        case tuple() | list():
            return list(map(_plain, value))
        case Mapping():
            return {str(key): _plain(each) for key, each in value.items()}
    return value


def dump(document: Json) -> str:
    return "".join(dump_in_parts(document))


def dump_in_parts(document: Json) -> Iterator[str]:
    """The report on a large fleet is tens of megabytes, which need not be held at once."""
    words = json.JSONEncoder(indent=2).iterencode(document)
    while part := "".join(islice(words, 10_000)):
        yield part
    yield "\n"


class StackResult(ResultPart):
    name: str | None
    id: str | None
    status: str | None
    project_id: str | None
    cloud: str | None
    region: str | None
    project_name: str | None


class LocationResult(ResultPart):
    file: str | None
    path: str | None
    line: int | None
    column: int | None


class EvidenceResult(ResultPart):
    source: str
    text: str


class FixResult(ResultPart):
    text: str
    command: str | None
    risk: str
    run_by: str
    project_id: str | None


class DifferenceResult(ResultPart):
    resource: str
    property: str
    expected: str | None
    actual: str | None


class FindingResult(ResultPart):
    rule: str
    cause: str | None
    severity: str
    confidence: str
    owner: str
    summary: str
    key: str
    since: datetime | None
    resources: tuple[str, ...]
    related: tuple[str, ...]
    knock_on: tuple[str, ...]
    location: LocationResult | None
    evidence: tuple[EvidenceResult, ...]
    fixes: tuple[FixResult, ...]
    request_ids: tuple[str, ...]
    differences: tuple[DifferenceResult, ...]
    muted: str | None


class NotCheckedResult(ResultPart):
    what: str
    why: str


class ResourceRunResult(ResultPart):
    resource: str
    type: str | None
    status: str
    start: datetime | None
    end: datetime | None
    critical: bool

    def __init__(self, run: Any) -> None:
        super().__init__(run, resource=run.path)


class TimelineResult(ResultPart):
    action: str
    start: datetime
    end: datetime
    critical_path: tuple[str, ...]
    resources: tuple[ResourceRunResult, ...]

    def __init__(self, timeline: Timeline) -> None:
        paths = tuple(run.path for run in timeline.critical_path)
        super().__init__(timeline, critical_path=paths, resources=timeline.spans)


class DiagnosisResult(ResultPart, Generic[Model]):
    schema_version: int
    verdict: str
    checked_at: datetime | None
    stack: StackResult | None
    findings: tuple[FindingResult, ...]
    not_checked: tuple[NotCheckedResult, ...]
    notes: tuple[str, ...]
    timeline: TimelineResult | None

    def __init__(self, model: Model, **given: Any) -> None:
        """`model` is a Diagnosis or has one. The other formats need it, and it is not promised."""
        super().__init__(getattr(model, "diagnosis", model), schema_version=SCHEMA_VERSION, **given)
        self.model = model


class PropertyResult(ResultPart):
    name: str
    old: str | None
    new: str | None
    chain: tuple[str, ...]

    def __init__(self, reason: Any) -> None:
        super().__init__(reason, name=reason.property)


class HarmResult(ResultPart):
    kind: str
    text: str
    certainty: str


class ChangeResult(ResultPart):
    resource: str
    type: str
    action: str
    certainty: str
    reasons: tuple[str, ...]
    properties: tuple[PropertyResult, ...]
    harms: tuple[HarmResult, ...]
    advice: tuple[FixResult, ...]
    physical_id: str | None

    def __init__(self, change: "Change") -> None:
        properties = [reason for reason in change.reasons if reason.property]
        super().__init__(change, reasons=tuple(map(str, change.reasons)), properties=properties)


class PlanResult(DiagnosisResult["Plan"]):
    changes: tuple[ChangeResult, ...]

    def __init__(self, plan: "Plan") -> None:
        super().__init__(plan, changes=plan.changes)


class HopResult(ResultPart):
    kind: str
    name: str
    id: str | None
    resource: str | None
    status: str
    cause: str | None
    detail: str
    reply: bool


class ReachResult(DiagnosisResult["Reachability"]):
    source: str
    target: str
    protocol: str
    port: int | None
    open: bool | None
    path: tuple[HopResult, ...]

    def __init__(self, reach: "Reachability") -> None:
        asked = {"source": reach.source, "target": reach.target, **asdict(reach.traffic)}
        super().__init__(reach, **asked, open=reach.open, path=reach.path)


class RegionResult(ResultPart):
    cloud: str | None
    region: str | None
    scope: str
    reached: bool
    complete: bool
    last_complete: datetime | None


class TrackedResult(ResultPart):
    key: str
    rule: str
    title: str
    stack: StackResult
    since: datetime
    muted: bool
    why: str | None
    came_back: bool

    def __init__(self, tracked: "Tracked") -> None:
        super().__init__(tracked, why=tracked.why or None)


class ChangesResult(ResultPart):
    new: tuple[TrackedResult, ...]
    continuing: tuple[TrackedResult, ...]
    resolved: tuple[TrackedResult, ...]
    unknown: tuple[TrackedResult, ...]

    def __init__(self, report: "Report") -> None:
        super().__init__(
            report, **{kind: report.changed(kind) for kind in ChangesResult.__annotations__}
        )


class ProblemResult(ResultPart):
    key: str
    rule: str
    cause: str | None
    subject: str | None
    severity: str
    confidence: str
    owner: str
    summary: str
    since: datetime | None
    muted: str | None
    stacks: tuple[StackResult, ...]
    findings: tuple[str, ...]
    came_back: bool

    def __init__(self, problem: "Problem") -> None:
        super().__init__(
            problem.finding,
            key=problem.key,
            subject=problem.finding.subject.strip() or None,
            summary=problem.heading,
            since=problem.since,
            came_back=problem.came_back,
            stacks=[stack.identity for stack in problem.stacks],
            findings=tuple(each.finding.key for each in problem.occurrences),
        )


class RunResult(ResultPart):
    time: datetime
    complete: bool
    counts: Mapping[str, int]


class LeftoverResult(ResultPart):
    resource: str
    kind: str
    id: str
    status: str


class CleanUpResult(ResultPart):
    use: str
    creator: str | None
    created_at: datetime | None
    tags: tuple[str, ...]
    command: str


class ProjectResult(ResultPart):
    id: str | None
    name: str | None
    stacks: int
    broken: int
    unchecked: int
    problems: int
    new: int
    came_back: int
    since: datetime | None


class ReportedStackResult(DiagnosisResult["StackReport"]):
    complete: bool
    held_quota: Mapping[str, int]
    leftovers: tuple[LeftoverResult, ...]
    clean_up: CleanUpResult | None

    def __init__(self, stack: "StackReport") -> None:
        quota, leftovers = stack.footprint.quota, stack.footprint.leftovers
        super().__init__(
            stack,
            complete=not stack.gaps,
            held_quota=quota,
            leftovers=leftovers,
            clean_up=stack.clean_up,
        )


class ReportResult(ResultPart):
    schema_version: int
    verdict: str
    complete: bool
    checked_at: datetime | None
    counts: Mapping[str, int]
    muted: int
    regions: tuple[RegionResult, ...]
    changes: ChangesResult | None
    owner: str | None
    problems: tuple[ProblemResult, ...]
    projects: tuple[ProjectResult, ...]
    not_checked: tuple[NotCheckedResult, ...]
    notes: tuple[str, ...]
    trend: tuple[RunResult, ...]
    stacks: tuple[ReportedStackResult, ...]

    def __init__(self, report: "Report") -> None:
        from doctor.model.report import project_rows
        from doctor.render.report.outline import Outline

        self.model, outline = report, Outline(report)
        regions = [
            SimpleNamespace(
                cloud=survey.site.cloud or None,
                region=survey.site.region or None,
                scope=survey.site.scope,
                reached=survey.reached,
                complete=survey.complete,
                last_complete=report.last_complete.get(survey.site),
            )
            for survey in report.surveys
        ]
        super().__init__(
            report,
            schema_version=SCHEMA_VERSION,
            checked_at=report.checked_at,
            counts=report.run.counts,
            muted=sum(len(problem.occurrences) for problem in outline.muted),
            regions=regions,
            projects=project_rows(report),
            changes=None if report.changes is None else report,
            not_checked=outline.not_checked(),
        )
