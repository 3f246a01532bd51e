"""Groups the incidents that have one cause into one finding."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import TypeVar

from doctor.diagnosis.sampling import SampledIncident, definition_of
from doctor.messages.grammar import request_ids
from doctor.model.case import Incident
from doctor.model.findings import Evidence, Finding, Fix, Owner, Severity, Trait
from doctor.model.snapshot import Kind, Snapshot, natural_order
from doctor.model.times import format_duration
from doctor.rulebook.facts import LOGS, fact_spec
from doctor.rulebook.matching import Match
from doctor.rulebook.owners_view import OwnersView
from doctor.rulebook.wording import stable_key, word, word_evidence, word_fixes

Item = TypeVar("Item")
_LONGEST_QUOTE = 2000
_MOST_LOGGED = 3
"""Of so many incidents in a finding, the lines in the logs are shown."""


def group_by_cause(seen: Iterable[SampledIncident]) -> list[list[SampledIncident]]:
    """Groups the incidents by cause, the most important first. An examined one leads each group."""
    groups: dict[tuple[object, ...], list[SampledIncident]] = {}
    for each in seen:
        reading = each.reading
        key = (
            reading.rule.id,
            reading.cause.id,
            _severity(each),
            reading.subject,
            reading.logged_cause,
        )
        groups.setdefault(key, []).append(each)
    ordered = [sorted(group, key=_leaders_first) for group in groups.values()]
    return sorted(ordered, key=lambda group: _importance(group[0]))


def _importance(seen: SampledIncident) -> tuple[int, bool, bool]:
    """A failure leads, even one that we cannot explain, and drift follows."""
    is_drift = seen.incident.kind is Kind.VANISHED
    return (_severity(seen).rank, is_drift, not seen.reading.match.pattern.priority)


def _leaders_first(seen: SampledIncident) -> tuple[bool, bool, tuple[str, ...]]:
    return (not seen.examined, not seen.incident.path, natural_order(seen.incident.path))


def to_findings(groups: Iterable[Sequence[SampledIncident]], snapshot: Snapshot) -> list[Finding]:
    findings: list[Finding] = []
    keys: set[str] = set()
    for group in groups:
        finding = _finding(group, snapshot)
        if finding.key in keys:
            parts = (finding.key, finding.cause, finding.subject, finding.severity)
            logged = filter(None, [group[0].reading.logged_cause])
            finding = replace(finding, key=stable_key(finding.rule, *parts, *logged))
        findings.append(finding)
        keys.add(finding.key)
    return findings


def _severity(seen: SampledIncident) -> Severity:
    """A failed attempt is no root cause while Heat may still get past it."""
    severity = seen.reading.cause.severity
    retrying = seen.incident.state.get("retrying") and severity is Severity.ERROR
    return Severity.WARNING if retrying else severity


def _unique(items: Iterable[Item | None]) -> tuple[Item, ...]:
    return tuple(dict.fromkeys(item for item in items if item))


def _finding(group: Sequence[SampledIncident], snapshot: Snapshot) -> Finding:
    first, incidents = group[0].reading, [each.incident for each in group]
    resources = _unique(sorted((each.path or "" for each in incidents), key=natural_order))
    # Facts come and go with the services, so the key rests on what Heat alone shows.
    where = min(definition_of(incident.path) for incident in incidents)
    # One resource may have several changes, and muting one must not mute another.
    is_change = first.incident.state.get("drift") == "changed"
    changed = (first.subject, first.cause.id) if is_change else ()
    key = stable_key(first.rule.id, snapshot.root.id or snapshot.root.name, where, *changed)
    examined = [each.reading for each in group if each.examined] or [first]
    view = OwnersView.of(first.rule)
    worded = [word(each.rule, each.cause, each.values, key, view) for each in examined]
    repeated = [entry for entry in first.cause.evidence if entry.get("per_resource")]
    evidence = _without_repeats(
        (
            *_quoted_message(first.incident, first.match),
            *first.quotes,
            *(line for each in group[:_MOST_LOGGED] for line in each.reading.logged),
            *worded[0].evidence,
            *(
                line
                for each in group[1:]
                for line in word_evidence(repeated, each.reading.values, view)
            ),
            *(replace(line, is_for_owner=True) for line in _circumstances(group)),
        )
    )
    fixes = [
        fix
        for entry in first.cause.fixes
        for each in (group if entry.get("per_resource") else group[:1])
        for fix in word_fixes([entry], each.reading.values, view)
    ]
    own = set(resources)
    extent = f" ({len(resources)} resources affected)" if len(resources) > 1 else ""
    return replace(
        worded[0],
        summary=worded[0].summary + extent,
        owners_summary=worded[0].owners_summary + extent,
        must_wait=_must_wait(worded[0], fixes),
        severity=_severity(group[0]),
        confidence=max((each.reading.confidence for each in group), key=lambda c: c.rank),
        subject=first.subject,
        since=min(filter(None, (incident.since for incident in incidents)), default=None),
        resources=resources,
        related=_unique(p for each in worded for p in each.related if p not in own),
        knock_on=_unique(p for each in incidents for p in each.knock_on if p not in own),
        location=first.location,
        evidence=evidence,
        fixes=_unique(fixes),
        differences=_unique(each for incident in incidents for each in incident.differences),
        physical_ids=_unique(incident.physical_id for incident in incidents),
        request_ids=_unique(
            request
            for text in (*(i.message for i in incidents), *(line.text for line in evidence))
            for request in request_ids(text)
        ),
    )


def _must_wait(finding: Finding, fixes: Iterable[Fix]) -> bool:
    """The operator's fault leaves the owner waiting, unless its rule gives them a way round."""
    is_taken_over = Trait.WORK_ABANDONED in finding.traits
    is_operators = finding.owner is Owner.CLOUD_OPERATOR and not is_taken_over
    return is_operators and not any(fix.owners_step for fix in fixes)


def _quoted_message(incident: Incident, match: Match) -> Iterator[Evidence]:
    own = " ".join(incident.message.split())
    if own:
        exception = f"{incident.exception}: " if incident.exception else ""
        source = "the paste" if incident.indirect else "Heat"
        yield Evidence(source, _clipped(f"{exception}{incident.message}"))
    if own.startswith(match.text) or (match.fact or "").startswith(f"{LOGS}."):
        return
    if match.fact:
        fact, _, field = match.fact.partition(".")
        spec = fact_spec(fact)
        yield Evidence(spec.source, _clipped(match.text), spec.is_private(field))
    else:
        yield Evidence("Heat's earlier attempt", _clipped(match.text))


def _without_repeats(lines: Iterable[Evidence]) -> tuple[Evidence, ...]:
    first_with: dict[str, Evidence] = {}
    for line in lines:
        first = first_with.setdefault(line.text, line)
        if line.is_for_owner and not first.admin_only:
            first_with[line.text] = replace(first, is_for_owner=True)
    return tuple(first_with.values())


def _clipped(text: str) -> str:
    half = _LONGEST_QUOTE // 2
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:half]} … {text[-half:]}"


def _circumstances(group: Sequence[SampledIncident]) -> Iterator[Evidence]:
    incident = group[0].incident
    if incident.kind is Kind.WAITING and "waited_seconds" in incident.state:
        yield Evidence("Heat", _timing(incident))
    if incident.state.get("retrying"):
        yield Evidence("Heat", "the operation goes on, and Heat may try this resource again")
    if incident.state.get("hidden_by_root") and not incident.state.get("marked"):
        yield Evidence("Heat", "this failed in a nested stack, while the root stayed complete")
    if (examined := sum(each.examined for each in group)) < len(group):
        yield Evidence("stack-doctor", f"{examined} of {len(group)} examined")


def _timing(incident: Incident) -> str:
    waited = format_duration(timedelta(seconds=incident.state["waited_seconds"]))
    if incident.state.get("cut_off_by"):
        return f"it had been working for {waited} when the stack timed out"
    left = incident.state.get("seconds_left")
    if left is None:
        return f"in progress for {waited}"
    margin = format_duration(timedelta(seconds=abs(left)))
    end = f"the stack times out in {margin}" if left >= 0 else f"the timeout passed {margin} ago"
    return f"in progress for {waited}; {end}"
