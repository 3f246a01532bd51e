"""Makes one report of the surveys of a run, with their findings grouped into ranked problems."""

import threading
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from itertools import takewhile

from doctor.messages.names import MADE_UP_ENDING
from doctor.model.findings import Owner, Trait, Verdict
from doctor.model.report import (
    Occurrence,
    Problem,
    Report,
    Run,
    SiteSurvey,
    StackReport,
    Tracked,
    count_verdicts,
    latest_check,
)
from doctor.report.changes import compare
from doctor.report.state import NO_STATE, State
from doctor.rulebook.wording import stable_key

_Rank = tuple[int, int, int, str]
_RUNS_KEPT = 90
_SECONDS_TO_READ = 5
"""A stack that takes longer keeps no other waiting."""


def summarise(
    surveys: Sequence[SiteSurvey],
    state: State | None,
    ran_at: datetime,
    seconds: float = 0,
    may_be_empty: bool = False,
) -> tuple[Report, State]:
    """`state` is None where none is kept, and then nothing is called new."""
    before, now = state or NO_STATE, latest_check(surveys) or ran_at
    surveys = list(_counted_once(surveys))
    stacks = [stack for survey in surveys for stack in survey.stacks]
    if stacks or may_be_empty:
        # One region or project with no stacks is no reason to doubt the others.
        surveys = [replace(s, why_empty=(), notes=(*s.notes, *s.why_empty)) for s in surveys]
    changes, after = compare(before, surveys, now)

    together = ", ".join(sorted(str(survey.site) for survey in surveys))
    run = Run(now, count_verdicts(stacks), all(survey.complete for survey in surveys))
    trend = (*before.runs.get(together, ()), run)[-_RUNS_KEPT:]
    completed = before.last_complete | {str(s.site): ran_at for s in surveys if s.complete}

    report = Report(
        surveys=tuple(surveys),
        problems=tuple(group_problems(stacks, changes if state else ())),
        trend=trend,
        ran_at=ran_at,
        seconds=seconds,
        last_complete={s.site: completed[str(s.site)] for s in surveys if str(s.site) in completed},
        changes=tuple(changes) if state else None,
        notes=tuple(_notes(surveys)),
        previous_run=trend[-2].time if len(trend) > 1 else None,
    )
    return report, replace(after, runs=before.runs | {together: trend}, last_complete=completed)


def _counted_once(surveys: Sequence[SiteSurvey]) -> Iterator[SiteSurvey]:
    """Heat lists the child of an OS::Heat::Stack as a root, and two logins may see one stack."""
    stacks = [stack for survey in surveys for stack in survey.stacks]
    counted = {child for stack in stacks for child in stack.speaks_for}
    held = {child for stack in stacks for child in stack.holds}
    # A failed parent's diagnosis skips its complete children, so a broken one keeps its own row.
    counted |= {s.id for s in stacks if s.id in held and s.diagnosis.verdict is Verdict.HEALTHY}
    for survey in surveys:
        own: list[StackReport] = []
        for stack in survey.stacks:
            if stack.id not in counted:
                counted.add(stack.id)
                own.append(stack)
        others = {stack.id for stack in survey.stacks} - {stack.id for stack in own}
        yield replace(survey, stacks=tuple(own), passed_over=survey.passed_over | others)


def _notes(surveys: Sequence[SiteSurvey]) -> Iterator[str]:
    for survey in surveys:
        place = f"{survey.site.place}: " if len(surveys) > 1 else ""
        yield from (place + note for note in survey.notes)


def group_problems(stacks: Iterable[StackReport], changes: Iterable[Tracked]) -> list[Problem]:
    tracked = {(each.stack.id, each.key): each for each in changes}
    groups: dict[str, list[Occurrence]] = {}
    for stack in stacks:
        for finding in stack.errors:
            occurrence = Occurrence(stack, finding, tracked.get((stack.id, finding.key)))
            groups.setdefault(_key(occurrence), []).append(occurrence)
    problems = (Problem(key, _typical_first(group)) for key, group in groups.items())
    return sorted(problems, key=_urgency)


def _key(occurrence: Occurrence) -> str:
    """A fault of the cloud is one problem across projects; anything else is its project's own."""
    stack, finding = occurrence.stack, occurrence.finding
    shared = finding.owner is Owner.CLOUD_OPERATOR and Trait.PER_PROJECT not in finding.traits
    return stable_key(
        finding.rule,
        finding.subject.strip() or finding.cause,
        stack.site.place,
        None if shared else stack.identity.project_id,
        finding.muted,
    )


class Examples:
    """Tells, while the stacks are still being read, which may become a problem's example."""

    def __init__(self) -> None:
        self._best: dict[object, _Rank] = {}
        self._lock = threading.Lock()
        self._unheard: dict[str | None, tuple[threading.Event, float]] = {}

    @contextmanager
    def reading(self, stack_id: str | None) -> Iterator[None]:
        with self._lock:
            self._unheard[stack_id] = threading.Event(), time.monotonic() + _SECONDS_TO_READ
        try:
            yield
        finally:
            self._heard_from(stack_id)

    def may_include(self, stack: StackReport) -> bool:
        """True unless, for each of its errors, another stack ranks higher.

        Those begun before it have shorter names and may rank higher, so it waits a moment for them.
        """
        if not self._leads(stack):
            return False
        for heard, until in self._heard_from(stack.id):
            heard.wait(until - time.monotonic())
        return self._leads(stack)

    def _heard_from(self, stack_id: str | None) -> list[tuple[threading.Event, float]]:
        """Gives those that were begun before it, and have not been heard from."""
        with self._lock:
            before = [
                self._unheard[each]
                for each in takewhile(lambda each: each != stack_id, self._unheard)
            ]
            if own := self._unheard.pop(stack_id, None):
                own[0].set()
        return before

    def _leads(self, stack: StackReport) -> bool:
        occurrences = [Occurrence(stack, finding) for finding in stack.errors]
        # The child of an OS::Heat::Stack may yet be counted with its parent, so it displaces none.
        may_drop_out = MADE_UP_ENDING.search(stack.name)
        leads = False
        with self._lock:
            for each in occurrences:
                kind, rank = (_key(each), *_cause(each)), _rank(each)
                if rank <= self._best.get(kind, rank):
                    leads = True
                    if not may_drop_out:
                        self._best[kind] = rank
        return leads


def _cause(occurrence: Occurrence) -> tuple[str | None, Owner]:
    return occurrence.finding.cause, occurrence.finding.owner


def _rank(occurrence: Occurrence) -> _Rank:
    """The surest comes first, and then the one whose path and name are quickest to read."""
    finding, name = occurrence.finding, occurrence.stack.name
    depth = min((path.count(".") for path in finding.resources), default=0)
    return finding.confidence.rank, depth, len(name), name


def _typical_first(group: Sequence[Occurrence]) -> tuple[Occurrence, ...]:
    causes = Counter(map(_cause, group))
    return tuple(sorted(group, key=lambda each: (-causes[_cause(each)], _rank(each))))


def _weight(stack: StackReport) -> int:
    """A stack that was in service matters more than one that never came up or is on its way out."""
    status = stack.identity.status or ""
    return 1 if status.startswith(("CREATE", "DELETE")) and status != "CREATE_COMPLETE" else 2


def _urgency(problem: Problem) -> tuple[object, ...]:
    return (
        bool(problem.finding.muted),
        not problem.is_new,
        -sum(map(_weight, problem.stacks)),
        problem.finding.confidence.rank,
        problem.example.stack.name,
        problem.key,
    )
