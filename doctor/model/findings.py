"""Conclusions: what is wrong, how sure we are, and what to do."""

import shlex
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from typing import Literal


class Verdict(StrEnum):
    HEALTHY = "healthy"
    IN_PROGRESS = "in_progress"
    STUCK = "stuck"
    DEGRADED = "degraded"
    FAILED = "failed"
    UNKNOWN = "unknown"

    @property
    def is_problem(self) -> bool:
        return self in (Verdict.STUCK, Verdict.DEGRADED, Verdict.FAILED)


class _Ranked(StrEnum):
    @cached_property
    def rank(self) -> int:
        """0 for the strongest member."""
        return list(type(self)).index(self)


class Severity(_Ranked):
    ERROR = "error"
    WARNING = "warning"
    INFO = "info"


class Confidence(_Ranked):
    CONFIRMED = "confirmed"
    LIKELY = "likely"
    POSSIBLE = "possible"


class Trait(StrEnum):
    """What a rule declares about its findings, so that no code has to know the rule by its id."""

    OUT_OF_QUOTA = "out-of-quota"
    """The closing update is planned against every quota that it needs."""
    NAMES_NO_CAUSE = "names-no-cause"
    """The finding only says that the cause is unknown."""
    WORK_ABANDONED = "work-abandoned"
    """No engine is at work any more, so not even the timeout ends the operation."""
    OBJECT_GONE = "object-gone"
    """The resource's object no longer exists."""
    MAY_HAVE_BEGUN = "may-have-begun"
    """Heat may have begun the work, though it answered with an error."""
    PER_PROJECT = "per-project"
    """An operator mends it one project at a time, so a report keeps projects apart."""
    ASK_FOR_EVERYTHING = "ask-for-everything"
    """Of a paste that does not prove it, ask for all that Heat shows."""
    ASK_FOR_UNFINISHED = "ask-for-unfinished"
    """Of a paste, ask which resources were still working."""
    ASK_FOR_FAILURES = "ask-for-failures"
    """Of a paste with gaps, ask for the output of what failed."""
    ACCEPTED_BY_HEAT = "accepted-by-heat"
    """Heat starts an update in spite of it, and a stack that exists may get past it."""
    NOT_VALIDATED = "not-validated"
    """Heat does not look the name up beforehand, or not as the same user."""
    RESTS_ON_SCHEMA = "rests-on-schema"
    """The cloud's own schema of the type may show that it is no mistake."""
    ABOUT_A_KEY = "about-a-key"
    """It quotes a key, which may be part of a wrongly indented secret."""
    ONE_PER_NAME = "one-per-name"
    """Several share a place in the template, and their names tell them apart."""
    NO_ORDER = "no-order"
    """The resources have no order, so nothing can be said about races."""
    REFUSES_VALUE = "refuses-value"
    """A parameter refuses the value, which so never reaches a property."""
    HIDES_PROPERTIES = "hides-properties"
    """A property that seems to be missing may only be written wrongly."""


class Owner(StrEnum):
    TEMPLATE_AUTHOR = "template-author"
    PROJECT_OWNER = "project-owner"
    CLOUD_OPERATOR = "cloud-operator"


class Risk(StrEnum):
    READ_ONLY = "read-only"
    CHANGES = "changes"
    DESTRUCTIVE = "destructive"


@dataclass(frozen=True, slots=True)
class Location:
    """A place in a template. `path` is dotted; lines and columns count from 1."""

    file: str | None = None
    path: str | None = None
    line: int | None = None
    column: int | None = None


@dataclass(frozen=True, slots=True)
class Excerpt:
    """A template's line, masked and cut, so `start` may differ from the finding's column."""

    text: str
    start: int
    width: int


@dataclass(frozen=True, slots=True)
class Evidence:
    source: str
    text: str
    admin_only: bool = False
    is_for_owner: bool = field(default=False, compare=False)
    """Whether it is known to hold nothing from inside the cloud, as a quoted message may."""


@dataclass(frozen=True, slots=True)
class LiveDifference:
    """A property whose live value is not the wanted one. None stands for nothing at all."""

    resource: str
    property: str
    expected: str | None
    actual: str | None


@dataclass(frozen=True, slots=True)
class Fix:
    text: str
    argv: tuple[str, ...] = ()
    risk: Risk = Risk.READ_ONLY
    admin_only: bool = False
    run_by: Owner = Owner.PROJECT_OWNER
    project_id: str | None = None
    """The project that the command logs in to, where that is not the caller's."""
    for_owner: "Fix | None" = field(default=None, compare=False)
    """The step as the owner is told it, if that differs. With no text, they are told nothing."""
    effects: tuple[str, ...] = field(default=(), compare=False)
    """The last sentences of `text`, where they say what the command does and are best listed."""

    @property
    def command(self) -> str | None:
        return shlex.join(self.argv) or None

    @property
    def owners_step(self) -> "Fix | None":
        """What the stack's owner is told of this step, if anything."""
        step = self.for_owner or self
        is_theirs = not step.admin_only and step.run_by is not Owner.CLOUD_OPERATOR
        return step if is_theirs and step.text else None

    @property
    def run_as(self) -> str | None:
        """Who must run the command, unless the caller can."""
        if self.project_id:
            return f"a member of project {self.project_id}"
        by_operator = self.argv and self.run_by is Owner.CLOUD_OPERATOR
        return "the cloud's operator" if by_operator else None


@dataclass(frozen=True, slots=True)
class Finding:
    """One cause. `subject` is what it is about (a flavor, a quota), alike across stacks."""

    rule: str
    severity: Severity
    confidence: Confidence
    owner: Owner
    summary: str
    key: str
    title: str = ""
    cause: str | None = None
    subject: str = ""
    since: datetime | None = None
    resources: tuple[str, ...] = ()
    related: tuple[str, ...] = ()
    knock_on: tuple[str, ...] = ()
    location: Location | None = None
    evidence: tuple[Evidence, ...] = ()
    fixes: tuple[Fix, ...] = ()
    physical_ids: tuple[str, ...] = ()
    request_ids: tuple[str, ...] = ()
    muted: str | None = None
    """The reason that an ignore file gave for muting it."""
    traits: frozenset[Trait] = frozenset()
    differences: tuple[LiveDifference, ...] = ()
    owners_summary: str = ""
    """The summary, worded from only what the stack's owner may be told."""
    owners_subject: str = ""
    must_wait: bool = False
    """Whether the owner can do nothing about it until the operator has."""


@dataclass(frozen=True, slots=True)
class NotChecked:
    what: str
    why: str
    admin_only: bool = field(default=False, compare=False)


@dataclass(frozen=True, slots=True)
class StackIdentity:
    name: str | None = None
    id: str | None = None
    status: str | None = None
    project_id: str | None = None
    cloud: str | None = None
    region: str | None = None
    project_name: str | None = None


@dataclass(frozen=True, slots=True)
class ResourceRun:
    """`start` is None for a resource that the operation did not touch."""

    path: str
    name: str
    depth: int
    type: str | None
    status: str
    state: Literal["failed", "working", "done", "waiting"]
    start: datetime | None = None
    end: datetime | None = None
    """Now, for one that is still working."""
    critical: bool = False
    holds_stack: bool = False

    @property
    def seconds(self) -> int:
        return int((self.end - self.start).total_seconds()) if self.start and self.end else 0


@dataclass(frozen=True, slots=True)
class Timeline:
    action: str
    start: datetime
    end: datetime
    spans: tuple[ResourceRun, ...]
    """In tree order: each is followed by those in its nested stack."""

    @property
    def seconds(self) -> int:
        return int((self.end - self.start).total_seconds())

    @property
    def critical_path(self) -> list[ResourceRun]:
        """The chain of resources, each waiting for the one before, that set the length."""
        return [span for span in self.spans if span.critical and not span.holds_stack]

    def share(self, time: datetime) -> float:
        """How far through the operation a time is, from 0 to 1."""
        return min(1.0, max(0.0, (time - self.start).total_seconds() / max(self.seconds, 1)))


@dataclass(frozen=True, slots=True)
class ListedResource:
    path: str
    type: str | None
    status: str
    physical_id: str | None


@dataclass(frozen=True, slots=True)
class Diagnosis:
    """The answer about one stack, paste or set of templates. Findings come worst first."""

    verdict: Verdict
    checked_at: datetime | None = None
    stack: StackIdentity | None = None
    findings: tuple[Finding, ...] = ()
    not_checked: tuple[NotChecked, ...] = ()
    notes: tuple[str, ...] = ()
    status_since: datetime | None = None
    timeline: Timeline | None = None
    earlier: str | None = None
    """The earlier operation that this is about, with its outcome. `status_since` is its end."""
    owners_notes: tuple[str, ...] = ()
    """Those of the notes that the stack's owner may read."""
    user: str | None = None
    """Who made the stack, where Heat says."""
    other_stacks: int = 0
    """How many more stacks the paste or the logs show, of which the user ruled out none."""
    resources: tuple[ListedResource, ...] = field(default=(), compare=False)
    """Every resource of a live stack in which nothing is broken, each before those inside it."""
