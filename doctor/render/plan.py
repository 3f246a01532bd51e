"""A plan for people: what hurts first, then each group of changes with what led to it."""

import re
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass

from doctor.model.findings import Verdict
from doctor.model.plan import Action, Certainty, Change, Harm, HarmKind, Plan
from doctor.model.words import of_each, some_of
from doctor.render.page import Page, Screen
from doctor.render.text import (
    VERDICT_STYLES,
    write_finding,
    write_fixes,
    write_not_checked,
    write_notes,
)

NO_CHANGES = "No changes"
_STACK_PATH = re.compile(r"^(?!the file)\S+\.|(?<= of )\S+")
_DONE = {action: action.participle for action in Action} | {Action.UPDATE: "updated in place"}


@dataclass(frozen=True, slots=True)
class ChangeGroup:
    """Changes that read the same, such as those to the members of a group."""

    first: Change
    resources: tuple[str, ...]
    members: tuple[str, ...]
    """What those of the resources that are stacks take along with them."""


def headline(plan: Plan) -> str:
    """Sums up, as in "2 will be replaced, 1 may be updated in place"."""
    wrappers = _wrappers(plan)
    counted = (change for change in plan.changes if change.resource not in wrappers)
    counts = Counter((change.action, change.certainty) for change in counted)
    parts = [
        f"{counts[action, certainty]} {certainty} be {done}"
        for action, done in _DONE.items()
        for certainty in Certainty
        if counts[action, certainty]
    ]
    if plan.is_rejected:
        return "No plan: this update would not go through"
    if plan.diagnosis.verdict is Verdict.UNKNOWN:
        parts.append("could not tell the rest" if parts else "Could not tell what will change")
    return ", ".join(parts) or ("Only outputs change" if plan.outputs else NO_CHANGES)


def _wrappers(plan: Plan) -> set[str]:
    """The nested stacks and groups whose members have rows, and are counted in their place."""
    members = (change.resource for change in plan.changes if change.goes_with)
    return {path[:end] for path in members for end, letter in enumerate(path) if letter == "."}


def fate(change: Change) -> str:
    return f"{change.certainty} be {_DONE[change.action]}"


def grouped(plan: Plan, apart: bool = False) -> list[ChangeGroup]:
    """Groups the changes, the gravest first, and otherwise in the order of Heat's work."""
    groups: dict[Hashable, list[Change]] = {}
    carried: dict[tuple[str, Action], list[str]] = {}
    leaders = {(change.resource, change.action) for change in plan.changes}
    for change in sorted(plan.changes, key=_gravity):
        if not apart and (leader := (change.goes_with or "", change.action)) in leaders:
            carried.setdefault(leader, []).append(change.resource)
        else:
            groups.setdefault(change.resource if apart else _likeness(change), []).append(change)
    return [
        ChangeGroup(
            alike[0],
            tuple(change.resource for change in alike),
            tuple(name for one in alike for name in carried.pop((one.resource, one.action), ())),
        )
        for alike in groups.values()
    ]


def harms(plan: Plan) -> list[tuple[Harm, list[str]]]:
    """Lists each harm once, with the resources that it befalls."""
    victims: dict[Harm, list[str]] = {}
    for change in plan.changes:
        for harm in change.harms:
            victims.setdefault(harm, []).append(change.resource)
    return sorted(victims.items(), key=lambda item: _weight(item[0]))


def _weight(harm: Harm) -> tuple[int, bool]:
    return list(HarmKind).index(harm.kind), harm.certainty is Certainty.MAY


def _gravity(change: Change) -> tuple[int, bool, tuple[int, bool]]:
    worst = min(map(_weight, change.harms), default=(len(HarmKind), False))
    return list(Action).index(change.action), change.certainty is Certainty.MAY, worst


def _likeness(change: Change) -> Hashable:
    """Two that differ only in the stacks that their reasons name are alike."""
    reasons = tuple(
        (reason.text, *(_STACK_PATH.sub("", step) for step in reason.chain))
        for reason in change.reasons
    )
    return change.type, change.action, change.certainty, reasons, change.advice


_MARKS = {
    Action.REFUSE: ("✖ ", "bold red"),
    Action.REPLACE: ("± ", "bold red"),
    Action.DELETE: ("- ", "bold red"),
    Action.KEEP: ("= ", "bold yellow"),
    Action.UPDATE: ("~ ", "bold yellow"),
    Action.CREATE: ("+ ", "bold green"),
}
_MOST_NAMES = 6


def render_plan_text(plan: Plan, screen: Screen) -> str:
    page, diagnosis = Page(screen), plan.diagnosis
    name = diagnosis.stack.name if diagnosis.stack else ""
    style = f"bold {VERDICT_STYLES[diagnosis.verdict]}"
    page.paragraph(headline(plan), style, lead=(f"{name}  ", "bold"))
    most = None if screen.verbose else _MOST_NAMES
    for index, (harm, resources) in enumerate(harms(plan)):
        if not index:
            page.gap()
            page.line(("What hurts", "bold"))
        doubt = "possibly, " if harm.certainty is Certainty.MAY else ""
        page.row(
            harm.kind, f"{some_of(resources, most)}: {doubt}{of_each(harm.text, len(resources))}"
        )
    for alike in grouped(plan, apart=screen.verbose):
        _write_change(page, alike, most, plan.deletes_stack)
    for finding in diagnosis.findings:
        write_finding(page, finding)
    write_notes(page, diagnosis.notes)
    write_not_checked(page, diagnosis.not_checked)
    return str(page)


def _write_change(page: Page, alike: ChangeGroup, most: int | None, deletes: bool) -> None:
    change = alike.first
    is_cleared = deletes and any(fix.argv for fix in change.advice)
    page.gap()
    page.paragraph(
        f"{some_of(alike.resources, most)} {fate(change)}", "bold", _MARKS[change.action]
    )
    page.row("type", change.type)
    page.row("with", some_of(alike.members, most))
    page.row("id", (change.physical_id or "") if page.screen.verbose else "")
    for number, reason in enumerate(change.reasons):
        page.row("also" if number else "why", reason.text)
        for index, step in enumerate(reason.chain):
            page.row("" if index else "because", f"so {step}" if index else step)
    write_fixes(page, change.advice, "clear" if is_cleared else "avoid", in_order=is_cleared)
