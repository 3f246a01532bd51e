"""Saves the evidence about a live stack, for someone who cannot reach its cloud."""

from collections.abc import Iterator
from dataclasses import replace
from fnmatch import fnmatchcase

from doctor.app.diagnose import diagnose_stack
from doctor.app.opening import Say, quiet
from doctor.cloud.http.reader import Cloud
from doctor.diagnosis.sampling import SampledIncident, examine
from doctor.model.case import Case, Question
from doctor.model.findings import Diagnosis
from doctor.offline.bundle import write_bundle
from doctor.offline.logs.search import Logs
from doctor.probes.gather import gather
from doctor.rulebook.knowledge import Knowledge
from doctor.rulebook.matching import matches

_MOST_INCIDENTS = 3


def bundle_stack(
    cloud: Cloud,
    stack: str,
    knowledge: Knowledge,
    operation: int | None = None,
    say: Say = quiet,
    logs: Logs | None = None,
) -> tuple[str, Diagnosis]:
    def enrich(cloud: Cloud, case: Case) -> Case:
        say("Gathering evidence that other rules could use")
        return _with_spare_facts(cloud, case, knowledge)

    run = diagnose_stack(cloud, stack, knowledge, operation, say, enrich=enrich, logs=logs)
    return write_bundle(run.case), run.diagnosis


def _with_spare_facts(cloud: Cloud, case: Case, knowledge: Knowledge) -> Case:
    """Today's rule may be the wrong one, and whoever reads the bundle cannot ask the cloud."""
    examined = [seen for seen in examine(case, knowledge) if seen.examined][:_MOST_INCIDENTS]
    spare = {
        (question.incident.key, question.probe): question
        for seen in examined
        for question in _spare_questions(seen, knowledge)
        if question.probe not in case.facts.get(question.incident.key, {})
    }
    answered = gather(cloud, case, list(spare.values())).facts
    facts = {
        key: {p: fact for p, fact in known.items() if fact.values or (key, p) not in spare}
        for key, known in answered.items()
    }
    return replace(case, facts=facts)


def _spare_questions(seen: SampledIncident, knowledge: Knowledge) -> Iterator[Question]:
    """Those of the rules for this type of resource, and of those that matched less well."""
    incident = seen.incident
    for rule in knowledge.rules:
        globs = (glob for pattern in rule.patterns for glob in pattern.types)
        if any(fnmatchcase(incident.type or "", glob) for glob in globs):
            yield from (Question(probe, incident) for probe in rule.probes)
    for match in matches(knowledge.rules, incident, incident.message):
        yield from (Question(probe, incident, match.captures) for probe in match.rule.probes)
