"""Applies the rules to one incident and its facts."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from typing import Any

from doctor.messages.grammar import gist
from doctor.model import Json
from doctor.model.case import Fact, Incident, name_for_marking
from doctor.model.cloud import UUID
from doctor.model.findings import Confidence, Evidence, Location, NotChecked
from doctor.model.snapshot import join_path
from doctor.rulebook.conditions import evaluate, quoted
from doctor.rulebook.facts import LOGS, fact_spec, with_wording
from doctor.rulebook.matching import Match, recognise
from doctor.rulebook.rule import Cause, Rule, listed
from doctor.rulebook.templating import fill
from doctor.secrets.redaction import MASK

_ERRORS = ("ERROR", "CRITICAL")


@dataclass(frozen=True, slots=True)
class Reading:
    """What the rules make of one incident."""

    incident: Incident
    match: Match
    cause: Cause
    values: Mapping[str, Any]
    quotes: tuple[Evidence, ...]
    not_checked: tuple[NotChecked, ...]
    subject: str
    logged: tuple[Evidence, ...] = ()
    """The lines of the logs that bear on the cause."""
    logged_cause: str = ""
    """What the cause took from the logs. Incidents that differ in it are separate findings."""

    @property
    def rule(self) -> Rule:
        return self.match.rule

    @property
    def confidence(self) -> Confidence:
        """How sure the cause is. A weak pattern caps that, unless a fact bears the cause out."""
        caps = [self.cause.confidence]
        caps += [] if self._rests_on_evidence else [self.match.pattern.confidence]
        caps += [Confidence.LIKELY] if self.incident.indirect else []
        return max(caps, key=lambda confidence: confidence.rank)

    @property
    def _rests_on_evidence(self) -> bool:
        return not self.cause.consults.isdisjoint(("state", LOGS, *self.rule.probes))

    @property
    def location(self) -> Location | None:
        place = self._place
        if not place.get("template_path"):
            return None
        source = self._source
        globs = self._property_globs
        certain_part = globs[0].partition("*")[0].rstrip(".") if globs else None
        inside = source["property"] if source else certain_part
        path = join_path(place["template_path"], inside and f"properties.{inside}")
        return Location(str(place["file"]) if place.get("file") else None, path)

    @property
    def parameter(self) -> str | None:
        """The parameter of the root stack that holds the mistake, if one does."""
        return (self._source or {}).get("parameter")

    @property
    def right_value(self) -> str | None:
        value = fill(self.cause.point_at.get("set_to", ""), self.values)
        return value if value and MASK not in value else None

    @property
    def _place(self) -> Json:
        point_at = self.cause.point_at
        return self.values.get(point_at.get("in", "place"), {}) if point_at else {}

    @property
    def _property_globs(self) -> tuple[str, ...]:
        filled = (fill(glob, self.values) for glob in listed(self.cause.point_at.get("property")))
        return tuple(filter(None, filled))

    @property
    def _value_at_fault(self) -> str | None:
        return fill(self.cause.point_at.get("holding", ""), self.values)

    @property
    def _source(self) -> Json | None:
        """The one property that the cause points at. Among several, its value tells which."""
        sources = [
            source
            for source in self._place.get("properties", ())
            if any(fnmatchcase(source["property"], glob) for glob in self._property_globs)
        ]
        if not sources and self._property_globs:
            sources = [s for s in self._place.get("properties", ()) if s.get("value")]
            # A nested template takes the value under a name of its own.
            sources = [s for s in sources if s["value"] == self._value_at_fault]
        if len(sources) > 1:
            sources = [s for s in sources if s.get("value") in self.match.captures.values()]
        return sources[0] if len(sources) == 1 else None


def read_incident(
    rules: Iterable[Rule], incident: Incident, facts: Mapping[str, Fact], stack: Json
) -> Reading | None:
    """What the rules make of an incident, or None if none matches. `stack` is the given fact."""
    facts = {name: with_wording(name, fact) for name, fact in facts.items()}
    match = recognise(rules, incident, facts)
    if match is None:
        return None
    values = {
        **match.captures,
        **{name: fact.values for name, fact in facts.items() if fact.values is not None},
        **_given(incident, match),
        "stack": stack,
    }
    not_checked = tuple(
        NotChecked(fact_spec(probe).what, why, fact_spec(probe).admin_only)
        for probe in match.rule.probes
        if probe in facts and (why := facts[probe].unknown_because)
    )
    for cause in (each for each in match.rule.causes if each.needs <= values.keys()):
        outcome = evaluate(cause.when, values)
        if outcome.holds:
            values |= outcome.captures
            subject = fill(match.rule.subject, values) or ""
            bare = Reading(incident, match, cause, values, outcome.quotes, not_checked, subject)
            return _with_logs(bare, facts[LOGS], outcome.captures) if LOGS in facts else bare
    raise AssertionError(f"validation guarantees that {match.rule.id} ends with a fallback cause")


def _with_logs(reading: Reading, logs: Fact, captures: Mapping[str, str]) -> Reading:
    """Shows the lines that the rule found, or else the first error, which may be the cause."""
    lines = [line for field in ("lines", "heat") for line in (logs.values or {}).get(field, ())]
    known = set(map(quoted, lines))
    deciding = [quote for quote in reading.quotes if quote in known]
    beside = (evaluate(entry.get("when", {}), reading.values) for entry in reading.cause.evidence)
    found = [*deciding, *(quote for each in beside for quote in each.quotes if quote in known)]
    errors = [quoted(line) for line in lines if str(line["message"]).startswith(_ERRORS)]
    if (reading.match.fact or "").startswith(f"{LOGS}.") and not deciding:
        found += [quoted(line) for line in lines if reading.match.text in line["message"]][:1]
    # Numbers in a sentence, such as a process's id, differ between failures that are alike.
    taken = (gist(text, None) if " " in text else UUID.sub("", text) for text in captures.values())
    gap = logs.unknown_because if reading.rule.reads_logs and not found else None
    return replace(
        reading,
        logged=tuple(found or errors[:1]),
        logged_cause="\n".join(taken) if deciding else "",
        not_checked=(
            *reading.not_checked,
            *([NotChecked(fact_spec(LOGS).what, gap, admin_only=True)] if gap else []),
        ),
    )


def _given(incident: Incident, match: Match) -> Json:
    return {
        "message": match.text,
        "gist": gist(match.text, incident.name),
        "exception": incident.exception,
        "state": dict(incident.state),
        "resource": {
            "name": incident.name,
            "ref": name_for_marking(incident.name, incident.physical_id),
            "path": incident.path,
            "type": incident.type,
            "id": incident.physical_id,
            "action": incident.action,
            "kind": incident.kind.value,
            "stack_id": incident.stack_id,
            "stack_name": incident.stack_name,
        },
    }
