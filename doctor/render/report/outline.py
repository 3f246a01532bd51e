"""What a report says to a person, and in which order. Text, Markdown and HTML only lay it out."""

import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from doctor.model.findings import NotChecked, Severity, StackIdentity, Verdict
from doctor.model.report import (
    ChangeKind,
    Occurrence,
    Problem,
    ProjectRow,
    Report,
    Site,
    StackReport,
    Tracked,
    Use,
    project_rows,
)
from doctor.model.snapshot import Status
from doctor.model.times import format_duration
from doctor.model.words import plural, some_of
from doctor.render.phrases import OWNERS, without_request_ids
from doctor.render.report.held import HeldQuota, amounts, bulk, held_by_project

WORST_FIRST = (
    Verdict.FAILED,
    Verdict.STUCK,
    Verdict.DEGRADED,
    Verdict.UNKNOWN,
    Verdict.IN_PROGRESS,
    Verdict.HEALTHY,
)
LEFTOVER_ADVICE = (
    "Heat no longer lists these, and they may be the ones still in service. It deletes them when "
    "an update succeeds or the stack is deleted."
)
PROJECT_COLUMNS = (
    "Project",
    "Stacks",
    "Broken",
    "Unread",
    "Problems",
    "New",
    "Came back",
    "Oldest",
)
_USES = {
    Use.NEVER_WORKED: (
        "Never worked",
        "Heat never completed these. Parts may still be in use, so ask the creator.",
    ),
    Use.HALF_DELETED: ("Half deleted", "Someone asked for these to go, and the delete failed."),
    Use.UNKNOWN: (
        "May be in service",
        "We could not read enough of their history to tell. Treat them as in service.",
    ),
    Use.IN_SERVICE: (
        "Still in service",
        "These were complete before they failed, and may be running. A delete would end that.",
    ),
}
_IF_EXPECTED = "If no stack is expected, give --allow-empty."
_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_FIRST = 3
_MOST_NAMES = 3
_MOST_QUOTES = 2
_LONGEST_QUOTE = 160


@dataclass(frozen=True, slots=True)
class News:
    change: ChangeKind
    text: str
    stacks: Sequence[str] = ()
    ids: Sequence[str] = ()
    """Those of the stacks, in the same order."""
    came_back: bool = False

    @property
    def label(self) -> str:
        return "came back" if self.came_back else self.change


@dataclass(frozen=True, slots=True)
class CleanUpGroup:
    title: str
    advice: str
    stacks: Sequence[StackReport]
    """Those that hold most come first."""


class Outline:
    def __init__(self, report: Report) -> None:
        self.report = report
        self._stacks, self.shown = report.stacks, report.shown
        self._several_places = len({survey.site.place for survey in report.surveys}) > 1
        self._several_projects = len({stack.project for stack in self._stacks}) > 1
        loud = [problem for problem in report.problems if not problem.finding.muted]
        self.first = loud[:_FIRST]
        self.shared = [problem for problem in loud[_FIRST:] if len(problem.stacks) > 1]
        self.single = [problem for problem in loud[_FIRST:] if len(problem.stacks) == 1]
        self.muted = [problem for problem in report.problems if problem.finding.muted]

    @property
    def sites(self) -> str:
        return ", ".join(str(survey.site) for survey in self.report.surveys)

    @property
    def size(self) -> str:
        """A list that failed must not read as a project with no stacks."""
        listed = not any(survey.unlisted for survey in self.report.surveys)
        if not (listed or self._stacks):
            return "No stack could be listed"
        if self.report.is_empty:
            return "No stack is in scope, so nothing was checked"
        return plural(len(self._stacks), "stack") + ("" if listed else " listed")

    @property
    def headline(self) -> str:
        """The report in a sentence, which says healthy only of a fleet that was read whole."""
        whose = f" from {OWNERS[self.report.owner]}" if self.report.owner else ""
        if broken := sum(stack.needs_attention for stack in self.shown):
            return f"{broken} of {self.size} {'needs' if broken == 1 else 'need'} attention{whose}"
        if not self._stacks:
            return "There are no stacks" if self.report.complete else self.size
        if not self.report.complete:
            return f"{self.size}, and not everything could be checked"
        if whose:
            return f"Nothing in {self.size} needs attention{whose}"
        if self.muted:
            return f"Only muted problems are open in {self.size}"
        return f"Nothing is wrong in {self.size}"

    @property
    def counts(self) -> list[tuple[Verdict, str]]:
        counts = self.report.run.counts
        return [(v, f"{counts[v]} {v.replace('_', ' ')}") for v in WORST_FIRST if counts[v]]

    @property
    def asides(self) -> list[str]:
        muted = sum(len(problem.occurrences) for problem in self.muted)
        warned = sum(
            stack.diagnosis.verdict is Verdict.HEALTHY and bool(stack.diagnosis.findings)
            for stack in self.shown
        )
        owner, whole = self.report.owner, self.report.whole or self.report
        others = len({p.key for p in whole.problems} - {p.key for p in self.report.problems})
        asides = {
            f"only what {OWNERS[owner] if owner else ''} must mend": bool(owner),
            f"{plural(others, 'other problem')} left out": others,
            f"{plural(muted, 'finding')} muted": muted,
            f"{plural(warned, 'healthy stack')} with a warning": warned,
        }
        return [text for text, count in asides.items() if count]

    @property
    def compared_with(self) -> str:
        previous = self.report.previous_run
        return f"since {moment(previous)}" if previous else "in this first report"

    def name(self, stack: StackReport) -> str:
        return self._qualified(stack.identity, stack.site)

    def names(self, problem: Problem) -> list[str]:
        return [self.name(stack) for stack in problem.stacks]

    def heading(self, problem: Problem) -> str:
        return problem.heading

    def quotes(self, problem: Problem) -> list[str]:
        """The first line of evidence, mostly Heat's, and the first from elsewhere that backs it."""
        firsts: dict[str, str] = {}
        for line in problem.finding.evidence:
            text = without_request_ids(f"{line.source}: {line.text}")
            firsts.setdefault(line.source, " ".join(text.split()))
        return [
            line if len(line) <= _LONGEST_QUOTE else f"{line[:_LONGEST_QUOTE]}…"
            for line in list(firsts.values())[:_MOST_QUOTES]
        ]

    def age(self, problem: Problem) -> str:
        parts = [self.novelty(problem)]
        # Nothing says when drift began, so on its first night it has no age.
        if problem.since and problem.since < self.report.run.time:
            parts.append(f"since {self._ago(problem.since)}")
        return "; ".join(filter(None, parts))

    def novelty(self, problem: Problem) -> str:
        """Such as "new", or "2 new, 1 came back" where that holds for only some of its stacks."""
        back = {each.stack.id for each in problem.occurrences if each.came_back}
        new = {each.stack.id for each in problem.occurrences if each.is_new} - back
        return ", ".join(
            word if len(ids) == len(problem.stacks) else f"{len(ids)} {word}"
            for word, ids in (("new", new), ("came back", back))
            if ids
        )

    def old(self, since: datetime | None) -> str:
        """How long ago that was. Empty if it is not known, or is this very run."""
        now = self.report.run.time
        return format_duration(now - since) if since and since < now else ""

    def projects(self) -> list[ProjectRow]:
        """Empty for a single project, whose row would only repeat the headline."""
        rows = project_rows(self.report)
        return rows if len(rows) > 1 else []

    def cells(self, row: ProjectRow) -> tuple[str, ...]:
        """The row under PROJECT_COLUMNS. Without a state file, nothing is known to be new."""
        news = ("-", "-") if self.report.changes is None else (row.new, row.came_back)
        counts = (row.stacks, row.broken, row.unchecked, row.problems, *news)
        return (row.name or row.id or "?", *map(str, counts), self.old(row.since) or "-")

    def warnings(self) -> list[Problem]:
        """One for each cause, the rarest first, so that many stopped servers bury nothing."""
        groups: dict[str, list[Occurrence]] = {}
        for stack in self.shown:
            for each in stack.diagnosis.findings:
                if each.severity is Severity.WARNING and not each.muted:
                    groups.setdefault(f"{each.rule} {each.cause}", []).append(
                        Occurrence(stack, each)
                    )
        problems = (Problem(key, tuple(group)) for key, group in groups.items())
        return sorted(problems, key=lambda problem: len(problem.occurrences))

    def clean_up(self) -> list[CleanUpGroup]:
        stacks = sorted(self.shown, key=bulk, reverse=True)
        return [
            CleanUpGroup(title, advice, alike)
            for use, (title, advice) in _USES.items()
            if (alike := [s for s in stacks if s.clean_up and s.clean_up.use is use])
        ]

    def particulars(self, stack: StackReport) -> str:
        """Who made a failed stack and when, its tags, and what it holds."""
        if not (about := stack.clean_up):
            return ""
        age, failed = self.old(about.created_at), self.old(stack.diagnosis.status_since)
        held = amounts(stack.footprint.quota)
        is_counted = not (stack.gaps or Status(stack.identity.status or "").is_deployed)
        parts = (
            f"{stack.identity.status} for {failed}" if failed else stack.identity.status,
            f"made by {about.creator or 'an unknown user'}" + (f" {age} ago" if age else ""),
            f"tags {', '.join(about.tags)}" if about.tags else "",
            f"holds {held}" if held else "no held quota found" if is_counted else "",
        )
        return " · ".join(filter(None, parts))

    def command(self, stack: StackReport) -> str:
        return shlex.join(stack.command)

    def news(self) -> Iterator[News]:
        yield from self._new()
        for change in (ChangeKind.RESOLVED, ChangeKind.UNKNOWN):
            groups: dict[str, list[Tracked]] = {}
            for each in self._loud(change):
                text = each.title if change is ChangeKind.RESOLVED else "Could not be checked again"
                says_more = each.why and not each.why.endswith("_COMPLETE")
                why = f" ({each.why.rstrip('.')})" if says_more else ""
                groups.setdefault(text + why, []).append(each)
            for text, group in groups.items():
                names = {e.stack.id or "": self._qualified(e.stack, e.site) for e in group}
                yield News(change, text, list(names.values()), list(names))
        if continuing := self._loud(ChangeKind.CONTINUING):
            oldest = self._ago(min(each.since for each in continuing))
            which = "the oldest " if len(continuing) > 1 else ""
            text = f"{plural(len(continuing), 'finding')}, {which}since {oldest}"
            yield News(ChangeKind.CONTINUING, text)

    def held(self) -> Iterator[HeldQuota]:
        return held_by_project(self.shown, self._several_places)

    def leftovers(self) -> Iterator[tuple[str, str]]:
        """Gives each leftover object with the stack and resource that it once was."""
        for stack in self.shown:
            for each in stack.footprint.leftovers:
                what = f"{each.kind} {each.id}" + (f" ({each.status})" if each.status else "")
                yield f"{self.name(stack)}, {each.resource}", what

    def not_checked(self) -> list[NotChecked]:
        """What makes the report incomplete comes first."""
        unlisted = [
            NotChecked(f"{survey.site.place}, {gap.what}", gap.why)
            for survey in self.report.surveys
            for gap in survey.unlisted
        ]
        empty = [
            NotChecked(survey.site.place, f"{why} {_IF_EXPECTED}")
            for survey in self.report.surveys
            for why in survey.why_empty
        ]
        unread = self._by_reason((stack, gap) for stack in self._stacks for gap in stack.gaps)
        others = self._by_reason(
            (stack, gap)
            for stack in self.shown
            for gap in stack.diagnosis.not_checked
            if gap not in stack.gaps
        )
        return [*unlisted, *empty, *unread, *others]

    def _new(self) -> Iterator[News]:
        new = self._loud(ChangeKind.NEW)
        if new and not (self.report.previous_run or self._loud(ChangeKind.CONTINUING)):
            yield News(ChangeKind.NEW, f"{plural(len(new), 'finding')}: all that follows")
            return
        for problem in (*self.first, *self.shared, *self.single):
            for back in (False, True):
                stacks = [e.stack for e in problem.occurrences if e.is_new and e.came_back == back]
                if names := {stack.id: self.name(stack) for stack in stacks}:
                    text = self.heading(problem)
                    yield News(ChangeKind.NEW, text, list(names.values()), list(names), back)

    def _by_reason(self, gaps: Iterable[tuple[StackReport, NotChecked]]) -> Iterator[NotChecked]:
        groups: dict[str, list[tuple[StackReport, NotChecked]]] = {}
        for stack, gap in gaps:
            groups.setdefault(_ID.sub("", gap.why), []).append((stack, gap))
        for group in sorted(groups.values(), key=len, reverse=True):
            why = group[0][1].why
            if any(gap.why != why for _, gap in group):
                why = _ID.sub("…", why)
            names = list({stack.id: self.name(stack) for stack, _ in group}.values())
            whats = list(dict.fromkeys(gap.what for _, gap in group))
            what = f" ({'; '.join(whats)})" if len(whats) <= _MOST_NAMES else ""
            yield NotChecked(f"{some_of(names, _MOST_NAMES)}{what}", why)

    def _loud(self, change: ChangeKind) -> list[Tracked]:
        return [each for each in self.report.changed(change) if not each.muted]

    def _ago(self, time: datetime) -> str:
        return f"{moment(time)} ({format_duration(self.report.run.time - time)} ago)"

    def _qualified(self, stack: StackIdentity, site: Site) -> str:
        parts = (
            site.place if self._several_places else None,
            (stack.project_name or stack.project_id) if self._several_projects else None,
            stack.name or stack.id,
        )
        return "/".join(filter(None, parts))


def moment(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M} UTC"
