"""Wording that several formats share."""

import re

from doctor.model.findings import Diagnosis, Location, Owner, Severity, Timeline, Verdict
from doctor.model.times import format_duration
from doctor.model.words import plural

OWNERS = {
    Owner.TEMPLATE_AUTHOR: "the template's author",
    Owner.PROJECT_OWNER: "the project's owner",
    Owner.CLOUD_OPERATOR: "the cloud's operator",
}
_VERDICTS = {Verdict.FAILED: "", Verdict.UNKNOWN: "could not tell"}
_REQUEST_IDS = "Neutron server returns request_ids: ["
_LAST_WORDS = re.compile(r"(?:\n|(?<=\.) )(Neutron[^]\n]{0,240})$")
_AT_REST = {"DELETE_COMPLETE": "deleted", "SUSPEND_COMPLETE": "suspended"}


def outcome(diagnosis: Diagnosis) -> str:
    """Sums up, as in "2 causes", "stuck · 1 cause" or "healthy · 1 warning"."""
    severities = [finding.severity for finding in diagnosis.findings]
    verdict = _VERDICTS.get(diagnosis.verdict, diagnosis.verdict.replace("_", " "))
    if diagnosis.earlier and not diagnosis.findings:
        return "nothing failed in it"
    if diagnosis.verdict is Verdict.HEALTHY and diagnosis.stack:
        verdict = _AT_REST.get(diagnosis.stack.status or "", verdict)
    counts = [
        plural(count, noun)
        for severity, noun in ((Severity.ERROR, "cause"), (Severity.WARNING, "warning"))
        if (count := severities.count(severity))
    ]
    return " · ".join(filter(None, (verdict, *counts))) or "failed"


def status_age(diagnosis: Diagnosis) -> str:
    if not (diagnosis.checked_at and diagnosis.status_since and diagnosis.stack):
        return ""
    age = format_duration(diagnosis.checked_at - diagnosis.status_since)
    lasts = not diagnosis.earlier and (diagnosis.stack.status or "").endswith("IN_PROGRESS")
    return f"for {age}" if lasts else f"{age} ago"


def place(location: Location) -> str:
    parts = (location.file, location.line, location.column)
    file = ":".join(str(part) for part in parts if part)
    return ": ".join(filter(None, (file, location.path)))


def brief_duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    if minutes >= 60:
        return f"{minutes // 60}h {minutes % 60:02}m"
    return f"{minutes}m {rest:02}s" if minutes else f"{rest}s"


def slowest(timeline: Timeline) -> str:
    chain = timeline.critical_path
    if not chain:
        return "No resource ran in this operation."
    longest = max(chain, key=lambda span: span.seconds)
    path = " → ".join(span.path for span in chain)
    share = f"{brief_duration(longest.seconds)} of {brief_duration(timeline.seconds)}"
    if len(chain) == 1:
        return f"Critical path: {path}, at {share}."
    return f"Critical path: {path}. Its longest step is {longest.path}, at {share}."


def without_request_ids(text: str) -> str:
    """Neutron's client adds them to every message, and only an operator has a use for them."""
    # Heat cuts an event's reason short, and so may leave only the start of them.
    if (cut := _LAST_WORDS.search(text)) and _REQUEST_IDS.startswith(cut[1][: len(_REQUEST_IDS)]):
        text = text[: cut.start()]
    return re.sub(rf"\s{re.escape(_REQUEST_IDS)}[^]]{{0,200}}\]", "", text)
