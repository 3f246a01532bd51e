"""Sends the probes that the rules ask for."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from traceback import format_tb
from typing import Any

from doctor.model import Json
from doctor.model.case import Case, Fact, Question
from doctor.model.cloud import CloudReader
from doctor.model.errors import Unreadable
from doctor.openstack.templates import Wanted
from doctor.probes.context import ProbeContext
from doctor.probes.declaration import Probe, probe_for
from doctor.secrets.redaction import redact, redact_data

log = logging.getLogger(__name__)


def gather(cloud: CloudReader, case: Case, questions: Sequence[Question]) -> Case:
    """The case, with a fact for each question. No probe's failure ends a diagnosis."""
    snapshot = case.snapshot
    probes = {question.probe: probe_for(question.probe) for question in questions}
    regions = {stack.region for stack in snapshot.stacks}
    wanted = {region: Wanted(cloud, snapshot.stacks, snapshot.aliases) for region in regions}

    def answer(question: Question) -> Fact:
        stack = snapshot.stack_with_id(question.incident.stack_id) or snapshot.root
        failures: list[Unreadable] = []
        there = cloud.in_region(stack.region).noting(failures)
        context = ProbeContext(there, snapshot, question.incident, wanted[stack.region])
        try:
            values = ask(probes[question.probe], context, question.captures)
        except Unreadable as error:
            return Fact(unknown_because=redact(error.message))
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            return Fact(unknown_because=report_break(question.probe, error))
        gap = min((f"only in part, as {redact(each.message)}" for each in failures), default=None)
        if values is None:
            return Fact(unknown_because=gap)
        return Fact(redact_data(values), gap)

    facts = {key: dict(known) for key, known in case.facts.items()}
    for question, fact in zip(questions, cloud.each(answer, questions), strict=True):
        facts.setdefault(question.incident.key, {})[question.probe] = fact
    return replace(case, facts=facts)


def report_break(probe: str, error: Exception) -> str:
    """Logs where a probe broke, and gives the reason to show. The error may quote the cloud."""
    name, place = type(error).__name__, "".join(format_tb(error.__traceback__))
    log.debug("the probe %s raised %s at\n%s", probe, name, place)
    return f"our probe broke on the cloud's answer ({name}); --debug shows where"


def ask(probe: Probe[..., Any], context: ProbeContext, captures: Mapping[str, str]) -> Json | None:
    """The fields that a probe finds. None if it does not apply, or lacks a needed capture."""
    if any(needed and not captures.get(name) for name, needed in probe.captures.items()):
        return None
    taken = {name: captures[name] for name in probe.captures if name in captures}
    found = probe.run(context, **taken)
    if found is None:
        return None
    return {name: value for name, value in asdict(found).items() if value is not None}
