"""Reports on every stack in scope: surveys each site, then compares with the last report."""

import gc
import os
import threading
import time
from collections.abc import Callable, Container, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from itertools import compress
from pathlib import Path
from typing import TypeVar

from doctor.app.exit_codes import lapsed_mutes, mute_survey
from doctor.app.muting import idle_mutes
from doctor.app.opening import Say, load_judging, quiet
from doctor.cloud.collect.fleet import (
    Fleet,
    has_stacks_elsewhere,
    is_deleted,
    is_purged,
    list_all_projects,
    list_project,
    site_of,
)
from doctor.cloud.collect.inventory import InventoryReader
from doctor.cloud.collect.projects import Project, open_project, own_project
from doctor.cloud.http.credentials import find_config
from doctor.cloud.http.pacing import OutOfTime
from doctor.cloud.http.reader import Cloud, connect
from doctor.model.cloud import CloudChoice, Limits, beside
from doctor.model.errors import CannotTell
from doctor.model.findings import NotChecked, StackIdentity
from doctor.model.report import FleetScope, Report, Site, SiteSurvey, StackReport, latest_check
from doctor.model.snapshot import Stack
from doctor.model.words import plural
from doctor.report.state import NO_STATE, State, one_run_at_a_time, read_state, write_state
from doctor.report.summary import Examples, summarise
from doctor.rulebook.knowledge import Knowledge
from doctor.secrets.redaction import redact

Published = TypeVar("Published")
_READING_CONFIG = threading.Lock()
"""Reading clouds.yaml loads plugins and may prompt, which threads must not do at once."""
_WIDEN = "Add --all-projects to cover every project."
_BATCH = 250
"""Stacks handed to the threads at a time, so that a large fleet does not queue all of its work."""


def run_report(
    choices: Sequence[CloudChoice],
    scope: FleetScope,
    limits: Limits,
    knowledge: Knowledge,
    state_file: Path | None,
    publish: Callable[[Report], Published],
    say: Say = quiet,
    every_plan: bool = True,
) -> Published:
    """The state is saved after `publish`, so a kill between the two repeats news but loses none."""
    started, mutes = time.monotonic(), knowledge.settings.mutes
    with ExitStack() as held:
        state = None
        if state_file:
            held.enter_context(one_run_at_a_time(state_file, limits.deadline or -1, say))
            state = read_state(state_file)
        examples = None if every_plan else Examples()
        reader = SiteReader(scope, limits, knowledge, state or NO_STATE, started, say, examples)
        # Side by side, so that a region that hangs does not use up the others' time.
        pool = ThreadPoolExecutor(len(choices))
        held.callback(pool.shutdown, wait=False)
        surveys = {s.site: mute_survey(s, mutes) for s in pool.map(reader.survey, choices)}
        now, seconds = datetime.now(UTC), time.monotonic() - started
        report, after = summarise([*surveys.values()], state, now, seconds, scope.may_be_empty)
        notes = (*report.notes, *lapsed_mutes(report, mutes), *idle_mutes(report, mutes))
        published = publish(replace(report, notes=notes))
        if state_file:
            write_state(state_file, after)
    return published


@dataclass(frozen=True)
class SiteReader:
    """Logs in to one site, lists its stacks, and has each diagnosed against one inventory."""

    scope: FleetScope
    limits: Limits
    knowledge: Knowledge
    state: State
    started: float
    say: Say
    examples: Examples | None

    def survey(self, choice: CloudChoice) -> SiteSurvey:
        """Whatever the cloud does, there is a survey, if only to say why it is empty."""
        scope = self.scope
        name = choice.cloud or os.environ.get("OS_CLOUD", "")
        site = Site(name, choice.region_name or "", scope.described(choice.project_name))
        try:
            with _READING_CONFIG:
                config = find_config(choice)
            site = site_of(config, scope)
            self.say(f"Logging in to {site.place}")
            cloud = connect(choice, self._limits_left(), config)
        except CannotTell as error:
            return _unreached(site, "its stacks", error)
        return _joined(site, [self._project(cloud, site, p) for p in scope.projects or [None]])

    def _limits_left(self) -> Limits:
        limits = self.limits
        if limits.deadline is None:
            return limits
        if (left := limits.deadline - (time.monotonic() - self.started)) <= 0:
            raise OutOfTime
        return replace(limits, deadline=left, timeout=min(limits.timeout, left))

    def _project(self, cloud: Cloud, site: Site, named: str | None) -> SiteSurvey:
        scope, project = self.scope, own_project(cloud)
        try:
            if named:
                cloud, project = open_project(cloud, named, self._limits_left())
            self.say(f"Listing the stacks of {site.place}")
            if scope.all_projects or scope.all_visible:
                listing = partial(list_all_projects, cloud, or_own=scope.all_visible)
            else:
                listing = partial(list_project, cloud, project)
            fleet = beside(cloud, listing, partial(load_judging, self.knowledge))
            survey = self._fleet(cloud, fleet, site)
        except CannotTell as error:
            what = f"the stacks of project {named}" if named else "its stacks"
            return _unreached(site, what, error)
        deleted = survey.deleted | set(self._deleted(cloud, survey, named))
        if not (survey.stacks or survey.unlisted):
            survey = replace(survey, why_empty=(self._why_empty(cloud, survey, project),))
        elif cloud.is_admin and scope.is_own_project:
            note = f"This covers only project {project.name}. {_WIDEN}"
            survey = replace(survey, notes=(note,))
        return replace(survey, deleted=deleted)

    def _why_empty(self, cloud: Cloud, survey: SiteSurvey, project: Project) -> str:
        scope = self.scope
        if left_out := len(survey.passed_over):
            return f"The tag options leave out {plural(left_out, 'stack')}, and there is no other."
        if cloud.is_admin and (scope.all_projects or scope.all_visible):
            return "No project has a stack. Check the cloud and the region."
        if cloud.is_admin and scope.is_own_project and has_stacks_elsewhere(cloud):
            return f"Project {project.name} has no stack, but other projects do. {_WIDEN}"
        return f"Project {project.name} has no stack. Check the project and the region."

    def _fleet(self, cloud: Cloud, fleet: Fleet, site: Site) -> SiteSurvey:
        from doctor.app.stack_report import StackReporter  # It loads while Heat lists the stacks.

        stock = InventoryReader(cloud, lists_first=True)
        reporter = StackReporter(cloud, fleet, site, stock, self.knowledge, self.examples)
        listed, troubled = fleet.listed, {s.parent_id for s in (fleet.unsettled or {}).values()}
        # If the deadline comes, it should find the stacks that Heat calls complete still waiting.
        # Otherwise short names come first, as they do among examples, so few are planned in vain.
        todo = sorted(
            (each for each in listed.values() if self.scope.admits(each.stack.tags)),
            key=lambda each: _turn(each.stack, troubled),
        )

        def examine(number: int) -> StackReport | None:
            self.say(f"{site.place}: reading stack {number + 1} of {len(todo)}")
            return reporter.examine(todo[number])

        reports: list[StackReport | None] = []
        for batch in _batches(len(todo)):
            if reports:
                gc.collect(1)  # Evaluated templates are full of cycles, and Python is slow to look.
            reports += cloud.each(examine, batch)
        stacks = tuple(filter(None, reports))
        in_scope = frozenset(each.stack.id or "" for each in todo)
        return SiteSurvey(
            site=site,
            stacks=stacks,
            unlisted=fleet.gaps,
            deleted=in_scope - {stack.id for stack in stacks},
            passed_over=frozenset(listed.keys() - in_scope),
            checked_at=cloud.session.clock,
        )

    def _deleted(self, cloud: Cloud, survey: SiteSurvey, project: str | None) -> Iterator[str]:
        """Of the stacks that had a finding last time, and that the list no longer has."""
        listed = {stack.id for stack in survey.stacks} | survey.passed_over | survey.deleted
        lost = [
            known.stack
            for stack_id, known in self.state.stacks.items()
            if known.site == survey.site
            and stack_id not in listed
            and project in (None, known.stack.project_id, known.stack.project_name)
        ]

        def is_gone(stack: StackIdentity) -> bool:
            return is_deleted(cloud, stack.id or "") or (
                not survey.unlisted and is_purged(cloud, stack.id or "", stack.project_id)
            )

        return (stack.id or "" for stack in compress(lost, cloud.each(is_gone, lost)))


def _turn(stack: Stack, troubled: Container[str | None]) -> tuple[object, ...]:
    return (
        stack.status.is_deployed and stack.id not in troubled,
        len(stack.name or ""),
        stack.name,
        stack.id,
    )


def _unreached(site: Site, what: str, error: CannotTell) -> SiteSurvey:
    why = f"{error.message.rstrip('.')}. {error.next_step}" if error.next_step else error.message
    return SiteSurvey(site, unlisted=(NotChecked(what, redact(why)),), reached=False)


def _joined(site: Site, parts: Sequence[SiteSurvey]) -> SiteSurvey:
    return SiteSurvey(
        site=site,
        stacks=tuple(stack for part in parts for stack in part.stacks),
        unlisted=tuple(gap for part in parts for gap in part.unlisted),
        reached=all(part.reached for part in parts),
        deleted=frozenset().union(*(part.deleted for part in parts)),
        passed_over=frozenset().union(*(part.passed_over for part in parts)),
        checked_at=latest_check(parts),
        why_empty=tuple(why for part in parts for why in part.why_empty),
        notes=tuple(note for part in parts for note in part.notes),
    )


def _batches(count: int) -> Iterator[range]:
    return (range(start, min(start + _BATCH, count)) for start in range(0, count, _BATCH))
