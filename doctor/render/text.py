"""A diagnosis for a terminal, with the cause first, and the lines that --follow prints."""

import math
from collections.abc import Iterable, Sequence

from doctor.model.findings import (
    Diagnosis,
    Finding,
    Fix,
    ListedResource,
    NotChecked,
    ResourceRun,
    Severity,
    Timeline,
    Verdict,
)
from doctor.model.snapshot import Event
from doctor.model.words import some_of
from doctor.render.page import ENTRY_INDENT, Page, Screen
from doctor.render.phrases import (
    OWNERS,
    brief_duration,
    outcome,
    place,
    slowest,
    status_age,
    without_request_ids,
)
from doctor.render.steps import numbered

MARKS = {
    Severity.ERROR: ("✖ ", "bold red"),
    Severity.WARNING: ("! ", "bold yellow"),
    Severity.INFO: ("· ", "bold blue"),
}
VERDICT_STYLES = {
    Verdict.HEALTHY: "green",
    Verdict.IN_PROGRESS: "blue",
    Verdict.STUCK: "red",
    Verdict.DEGRADED: "red",
    Verdict.FAILED: "red",
    Verdict.UNKNOWN: "yellow",
}
_MOST_NAMES = 3
_QUOTED_AT_EACH_END = 200


def render_text(diagnosis: Diagnosis, screen: Screen) -> str:
    page = Page(screen)
    write_headline(page, diagnosis)
    for finding in diagnosis.findings:
        write_finding(page, finding)
    if screen.verbose:
        _write_resources(page, diagnosis.resources)
    if diagnosis.timeline:
        write_timeline(page, diagnosis.timeline)
    write_notes(page, diagnosis.notes)
    write_not_checked(page, diagnosis.not_checked)
    return str(page)


def write_headline(page: Page, diagnosis: Diagnosis) -> None:
    stack = diagnosis.stack
    name = (stack.name or stack.id or "") if stack else ""
    state = diagnosis.earlier or (stack.status if stack else None)
    status = " ".join(filter(None, (state, status_age(diagnosis))))
    named, verdict = f"{name}  " if name else "", outcome(diagnosis)
    style = f"bold {VERDICT_STYLES[diagnosis.verdict]}"
    if status and len(f"{named}{status} · {verdict}") > page.screen.width:
        page.line((named, "bold"), (status, ""))
        page.paragraph(verdict, style)
    else:
        page.line((named, "bold"), (f"{status} · " if status else "", ""), (verdict, style))


def write_finding(page: Page, finding: Finding) -> None:
    page.gap()
    _write_summary(page, finding)
    most = None if page.screen.verbose else _MOST_NAMES
    page.row("at", some_of(finding.resources, most))
    if finding.muted:
        page.row("muted", finding.muted)
        if not page.screen.verbose:
            return
    page.row("see also", some_of(finding.related, most))
    page.row("template", place(finding.location) if finding.location else "")
    for index, evidence in enumerate(finding.evidence):
        text = _shortened(page, f"{evidence.source}: {evidence.text}")
        page.entry("" if index else "evidence", text)
    page.row("held up", some_of(finding.knock_on, most))
    if finding.severity is not Severity.INFO:
        page.row("who", OWNERS[finding.owner])
    write_fixes(page, finding.fixes)
    page.command("more", f"stack-doctor rules show {finding.rule}", "dim")


def _write_summary(page: Page, finding: Finding) -> None:
    mark = MARKS[finding.severity]
    confidence = "" if finding.severity is Severity.INFO else f"[{finding.confidence}]"
    lines = page.wrap(f"{finding.summary} {confidence}", len(mark[0]))
    for index, line in enumerate(lines):
        text = line.removesuffix(confidence) if index == len(lines) - 1 else line
        page.line(("  ", "") if index else mark, (text, "bold"), (line[len(text) :], "dim"))


def _shortened(page: Page, text: str) -> str:
    text = text if page.screen.verbose else without_request_ids(text)
    lines = page.wrap(text, ENTRY_INDENT)
    # A narrow terminal is given more lines, so that it loses none of the words.
    end = max(math.ceil(_QUOTED_AT_EACH_END / max(page.screen.width - ENTRY_INDENT, 1)), 2)
    if page.screen.verbose or len(lines) <= 2 * end + 2:
        return text
    # The end of a long message, such as a traceback, is where the error usually is.
    return "\n".join([*lines[:end], "… (-v shows all)", *lines[-end:]])


def write_fixes(
    page: Page, fixes: Iterable[Fix], label: str = "fix", in_order: bool = True
) -> None:
    """A lone step needs no number, and nor do choices, which are not `in_order`."""
    steps = numbered(fixes)
    markers = [step.marker if in_order else "-" for step in steps]
    width = max(map(len, markers)) + 1 if len(steps) > 1 else 0
    for index, step in enumerate(steps):
        page.row("" if index else label, step.text, marker=markers[index].ljust(width)[:width])
        for effect in step.effects:
            page.row("", effect, marker=f"{'':{width}}- ")
        page.row("", f"Run as {step.run_as}:" if step.run_as else "", "yellow", " " * width)
        for fix in step.commands:
            mark, style = ("  # destructive", "red") if step.is_destructive else ("", "cyan")
            page.command("", f"{fix.command}{mark}", style, width)


def _write_resources(page: Page, resources: Sequence[ListedResource]) -> None:
    """A table. The ids are in it only if every line then fits."""
    if not resources:
        return
    rows = [(each.path, each.status, each.type or "", each.physical_id or "") for each in resources]
    paths, statuses, types, ids = (max(map(len, column)) + 2 for column in zip(*rows, strict=True))
    paths = min(paths, _WIDEST_NAME)
    has_room = paths + statuses + types + ids <= page.screen.width
    page.gap()
    page.line(("Resources", "bold"))
    for path, status, kind, physical_id in rows:
        page.line(
            (f"  {path}  ".ljust(paths + 2), "bold"),
            (status.ljust(statuses), "green" if status.endswith("COMPLETE") else "yellow"),
            (kind.ljust(types), ""),
            (physical_id if has_room else "", "dim"),
        )


def write_notes(page: Page, notes: Iterable[str]) -> None:
    for index, note in enumerate(notes):
        if not index:
            page.gap()
        page.paragraph(note, lead=("Note: ", "dim"))


def write_not_checked(page: Page, gaps: Iterable[NotChecked]) -> None:
    for index, gap in enumerate(gaps):
        if not index:
            page.gap()
            page.line(("Not checked", "yellow"))
        page.paragraph(f"{gap.what}: {gap.why}", lead=("  - ", "dim"))


_MOST_ROWS = 30
_WIDEST_NAME = 40
_TAIL = 16
_STYLES = {"failed": "red", "working": "blue"}


def write_timeline(page: Page, timeline: Timeline) -> None:
    ran = [span for span in timeline.spans if span.start]
    shown = ran if page.screen.verbose else _telling(ran)
    page.gap()
    length = brief_duration(timeline.seconds)
    heading = f"{timeline.action.lower()} from {timeline.start:%Y-%m-%d %H:%M:%S} UTC, {length}"
    page.line(("Timeline", "bold"), (f"  {heading}", ""))
    names = min(max((len(span.path) for span in shown), default=0), _WIDEST_NAME)
    bars = max(page.screen.width - names - _TAIL - 4, 10)
    for span in shown:
        state = "" if span.state == "done" else span.state
        page.line(
            ("* " if span.critical else "  ", "bold"),
            (_fitted(span.path, names) + "  ", "bold" if span.critical else ""),
            (_bar(timeline, span, bars), _STYLES.get(span.state, "green")),
            (f" {brief_duration(span.seconds):>7} {state}", "dim"),
        )
    if len(shown) < len(ran):
        page.line((f"  and {len(ran) - len(shown)} quicker resources (-v shows all)", "dim"))
    page.gap()
    page.paragraph(slowest(timeline), lead=("* ", "bold"))


def _telling(spans: Sequence[ResourceRun]) -> list[ResourceRun]:
    ranked = sorted(spans, key=lambda s: (not s.critical, s.state == "done", -s.seconds))
    kept = {span.path for span in ranked[:_MOST_ROWS]}
    return [span for span in spans if span.path in kept]


def _fitted(path: str, width: int) -> str:
    return path.ljust(width) if len(path) <= width else f"…{path[1 - width :]}"


def _bar(timeline: Timeline, span: ResourceRun, width: int) -> str:
    first = min(int(timeline.share(span.start or timeline.start) * width), width - 1)
    last = max(round(timeline.share(span.end or timeline.start) * width), first + 1)
    return (" " * first + ("─" if span.holds_stack else "█") * (last - first)).ljust(width)


_SAYS_NOTHING = "state changed"


def render_event(path: str, event: Event, screen: Screen) -> str:
    page = Page(screen)
    status = event.status
    style = "red" if status.failed else "green" if status.complete else "blue"
    reason = "" if event.reason == _SAYS_NOTHING else " ".join(event.reason.split())
    page.line(
        (f"{event.time:%H:%M:%S}Z " if event.time else "", "dim"),
        (f"{status:<20} ", style),
        (f"{path}  " if path else "", "bold"),
        (reason, ""),
    )
    return str(page)


def render_new_finding(finding: Finding, screen: Screen) -> str:
    page = Page(screen)
    write_finding(page, finding)
    return f"\n{page}\n"
