"""Reads each incident with the rules, and says which facts are still needed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from doctor.diagnosis.incidents.attempts import with_lost_volumes
from doctor.diagnosis.incidents.find import chosen_operation, find_incidents, with_names
from doctor.diagnosis.incidents.waits import HEATS_DEFAULT_TIMEOUT_MINUTES
from doctor.diagnosis.pasted.incidents import pasted_incidents
from doctor.model import Json
from doctor.model.case import Case, Fact, Incident, Question
from doctor.model.snapshot import Snapshot, Stack, natural_order
from doctor.rulebook.facts import LOGS, fact_spec
from doctor.rulebook.knowledge import Knowledge
from doctor.rulebook.reading import Reading, read_incident

_SAMPLE = 3
_MOST_EXAMINED = 30
_MEMBER_NAME = re.compile(r"\d+|(?<![^.])[a-z2-7]{12}(?![^.])")


@dataclass(frozen=True, slots=True)
class SampledIncident:
    """An incident and its reading. If it was not `examined`, that is the reading of one like it."""

    incident: Incident
    reading: Reading
    examined: bool = True


def definition_of(path: str | None) -> str:
    """A path without its members' names: the members of a group share one definition."""
    return _MEMBER_NAME.sub("*", path or "")


def reference_to(stack: Stack, snapshot: Snapshot) -> str | None:
    """The name or id to use in a command. A name finds only the caller's own, existing stacks."""
    own = stack.project_id in (None, snapshot.caller_project_id) or not snapshot.caller_project_id
    by_name = own and stack.status != "DELETE_COMPLETE"
    return (stack.name if by_name else None) or stack.id or stack.name


def stack_values(case: Case) -> Json:
    snapshot, root = case.snapshot, case.snapshot.root
    operation = chosen_operation(snapshot, case.operation)
    default_timeout = None if snapshot.pasted else HEATS_DEFAULT_TIMEOUT_MINUTES
    return {
        "name": root.name,
        "id": root.id,
        "ref": reference_to(root, snapshot),
        "status": root.status or None,
        "action": (operation and operation.action) or root.status.action or None,
        "project_id": root.project_id,
        "timeout_minutes": root.timeout_minutes or default_timeout,
        "rolled_back": bool(operation and operation.rollback) or root.status.action == "ROLLBACK",
        "manager": snapshot.manager and snapshot.manager.service,
        "managed_part": snapshot.manager and snapshot.manager.part,
        "node_group": snapshot.manager and snapshot.manager.node_group,
        "top_name": (snapshot.top or root).name,
        "top_status": (snapshot.top or root).status or None,
        "pasted": snapshot.pasted,
    }


class Memory:
    """Spares a case that only gains facts from having every incident found and read again."""

    def __init__(self) -> None:
        self._case: Case | None = None
        self._readings: list[Reading] = []
        self._alike: list[list[Reading]] = []
        self._informed: dict[int, tuple[Mapping[str, Fact], Reading]] = {}
        self._examined: list[SampledIncident] = []

    def examine(self, case: Case, knowledge: Knowledge) -> list[SampledIncident]:
        last = self._case
        is_same = last and last.snapshot is case.snapshot and last.operation == case.operation
        if last and is_same and last.facts is case.facts:
            return self._examined
        if not (last and is_same and _logs_of(last) == _logs_of(case)):
            self._readings, self._informed = _bare_readings(case, knowledge), {}
            self._alike = _alike(self._readings)
        seen: dict[int, SampledIncident] = {}
        for group in self._alike:
            informed = [self._with_facts(bare, case, knowledge) for bare in group]
            seen |= {id(each.incident): each for each in _sampled(informed, case.snapshot.pasted)}
        self._case, self._examined = case, [seen[id(bare.incident)] for bare in self._readings]
        return self._examined

    def _with_facts(self, bare: Reading, case: Case, knowledge: Knowledge) -> Reading:
        facts = dict(case.facts.get(bare.incident.key, {}))
        if case.snapshot.pasted:
            lacking = [name for name in bare.rule.probes if not fact_spec(name).seldom_applies]
            facts = dict.fromkeys(lacking, Fact(unknown_because="not in this paste")) | facts
        if not facts:
            return bare
        last = self._informed.get(id(bare))
        if not last or last[0] != facts:
            found = read_incident(knowledge.rules, bare.incident, facts, bare.values["stack"])
            last = self._informed[id(bare)] = facts, found or bare
        return last[1]


def _logs_of(case: Case) -> dict[str, dict[str, Fact]]:
    return {key: {LOGS: facts[LOGS]} for key, facts in case.facts.items() if LOGS in facts}


def _bare_readings(case: Case, knowledge: Knowledge) -> list[Reading]:
    """With no facts but the logs, so that no sample stands for one that failed in another way."""
    snapshot, stack, logs = case.snapshot, stack_values(case), _logs_of(case)
    if snapshot.pasted:
        incidents = pasted_incidents(snapshot, knowledge)
    else:
        incidents = with_names(find_incidents(snapshot, knowledge, case.operation), snapshot)
    readings = (
        read_incident(knowledge.rules, each, logs.get(each.key, {}), stack)
        for each in with_lost_volumes(incidents, snapshot)
    )
    return list(filter(None, readings))


def wanted(
    case: Case, knowledge: Knowledge, memory: Memory | None = None, with_places: bool = True
) -> list[Question]:
    """The probes to send next. Their answers may call for more, so ask until this is empty."""
    return [
        Question(probe, seen.incident, seen.reading.match.captures)
        for seen in examine(case, knowledge, memory)
        # What a group lacks was found by these same probes, and its state holds the answer.
        if seen.examined and seen.incident.state.get("drift") != "needed"
        for probe in (seen.reading.rule.probes if with_places else seen.reading.rule.named_probes)
        if probe not in case.facts.get(seen.incident.key, {})
    ]


def examine(
    case: Case, knowledge: Knowledge, memory: Memory | None = None
) -> list[SampledIncident]:
    """Reads each incident with the rules and its facts, and keeps the incidents' order."""
    return (memory or Memory()).examine(case, knowledge)


def _alike(readings: Sequence[Reading]) -> list[list[Reading]]:
    """Those that read the same and share a definition, in the order of their paths."""
    groups: dict[tuple[str, ...], list[Reading]] = {}
    for bare in readings:
        groups.setdefault((*_conclusion(bare), definition_of(bare.incident.path)), []).append(bare)
    return [sorted(each, key=lambda r: natural_order(r.incident.path)) for each in groups.values()]


def _conclusion(reading: Reading) -> tuple[str, ...]:
    cause = reading.cause
    return (reading.rule.id, cause.id or "", cause.severity, reading.subject, reading.logged_cause)


def _sampled(group: Sequence[Reading], pasted: bool) -> Iterator[SampledIncident]:
    """Three stand for a group if they agree. If they do not, each must speak for itself."""
    if pasted or len(group) <= _SAMPLE or not group[0].rule.probes:
        yield from (SampledIncident(reading.incident, reading) for reading in group)
        return
    places = {0, len(group) // 2, len(group) - 1}
    agree = len({_conclusion(group[place]) for place in places}) == 1
    for place, reading in enumerate(group):
        if place in places or (not agree and place < _MOST_EXAMINED):
            yield SampledIncident(reading.incident, reading)
        elif agree:
            yield SampledIncident(
                reading.incident, _with_cause_of(group[0], reading), examined=False
            )
        else:
            yield SampledIncident(reading.incident, reading, examined=False)


def _with_cause_of(examined: Reading, bare: Reading) -> Reading:
    """The cause of one that was examined, with only what we know of this one."""
    return replace(examined, incident=bare.incident, values=bare.values, logged=bare.logged)
