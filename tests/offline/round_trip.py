"""Holds what `triage` makes of a client's output against the live diagnosis of the same stack."""

import json
from dataclasses import dataclass, replace
from functools import cache
from itertools import takewhile
from unittest import mock

from doctor.app import diagnose, judging
from doctor.app.triage import triage_text
from doctor.cloud.http.replay import Cassette
from doctor.diagnosis.sampling import examine
from doctor.model.findings import Confidence, Severity, Verdict
from doctor.model.settings import Settings
from doctor.model.snapshot import Kind
from doctor.rulebook.knowledge import load_knowledge
from doctor.rulebook.matching import recognise
from tests.lab.harness.running import play
from tests.lab.harness.scenario import load, scenario_files
from tests.offline.client_output import RecordedHeat, printed

KNOWLEDGE = load_knowledge(Settings())
_OTHER_COMMANDS = ("report", "plan", "reach", "check", "bundle")


@dataclass(frozen=True)
class Recorded:
    """A live diagnosis of one stack, with the knowledge and the cassette behind it."""

    examined: judging.DiagnosisRun
    knowledge: object
    cassette: Cassette


@cache
def recorded(name, label=None):
    """One look of a scenario, by default the first. None if it is no diagnosis of one stack."""
    scenario = load(name)
    look = next(look for look in scenario.expect if look.label == label)
    if not scenario.cassette_path(look).exists():
        return None
    cassette = Cassette.read(scenario.cassette_path(look))
    if cassette.label["arguments"][0] in _OTHER_COMMANDS:
        return None
    seen = []

    def spy(cloud, stack, knowledge, *more, real=diagnose.diagnose_stack, **options):
        seen.append(Recorded(real(cloud, stack, knowledge, *more, **options), knowledge, cassette))
        return seen[-1].examined

    with mock.patch.object(diagnose, "diagnose_stack", spy):
        play(scenario, look, cassette, "-f", "json")
    return seen[-1] if seen else None


def scenario_names():
    return sorted(scenario_files())


def diagnosing_looks(user=None):
    """The names and labels of the looks that run `diagnose`."""
    looks = ((name, look) for name in scenario_names() for look in load(name).expect)
    return [
        (name, look.label)
        for name, look in looks
        if look.run.split()[0] not in _OTHER_COMMANDS and user in (None, look.user)
    ]


class RoundTrip:
    def __init__(self, live):
        case = live.examined.case
        self.live = live.examined.diagnosis
        self.root = case.snapshot.root
        self.heat = RecordedHeat(live.cassette, self.root.id)
        # A probe can lead to another rule than the message does, and a paste has no probes.
        seen = [*examine(case, live.knowledge), *examine(replace(case, facts={}), live.knowledge)]
        self.rules = {each.reading.rule.id for each in seen}
        # Nor need it show what the statuses did, such as that a resource is a nested template.
        bare = (recognise(KNOWLEDGE.rules, replace(each.incident, state={})) for each in seen)
        self.rules |= {match.rule.id for match in bare if match}
        self.deciding = {
            _deciding_message(each): each.reading.rule.id
            for each in seen
            if each.incident.kind is Kind.FAILED
            and each.reading.match.pattern.messages
            and not each.reading.match.pattern.state
        }
        self.live_rules = {*self.deciding.values(), *(each.rule for each in self.live.findings)}
        self.usable = self.heat.root is not None and case.operation is None

    def fault(self, name, form, width):
        """Whether the output holds a deciding message, and what is wrong with the answer."""
        text = printed(self.heat, name, form, width)
        if not (text and text.strip()):
            return None, None
        answer = triage_text(text, KNOWLEDGE)
        rules = [finding.rule for finding in answer.findings]
        if wanted := self._rules_told(name):
            # Another of the stack's causes may come first.
            right = wanted.intersection(takewhile(self.live_rules.__contains__, rules))
            return True, None if right else f"{rules}, not {wanted}"
        if answer.verdict is Verdict.HEALTHY and not self.root.status.complete:
            return False, f"healthy, though the stack is {self.root.status}"
        claimed = [
            finding.rule
            for finding in answer.findings
            if finding.confidence is Confidence.CONFIRMED and finding.severity is Severity.ERROR
        ]
        return False, next((f"claims {r}" for r in claimed if not self._is_true(r)), None)

    def _is_true(self, rule):
        """Heat's own "Timed out" is true as far as it goes, whatever the live cause."""
        return rule in self.rules or (rule == "stack-timeout" and "Timed out" in self.root.reason)

    def _rules_told(self, name):
        plain = printed(self.heat, name, "text" if name == "failures list" else "json")
        text = _squeezed(
            plain if name == "failures list" else " ".join(_strings(json.loads(plain)))
        )
        return {rule for message, rule in self.deciding.items() if _squeezed(message) in text}


def _deciding_message(seen):
    """It may be that of an earlier attempt, which not every output shows."""
    match = seen.reading.match
    texts = {_squeezed(text): text for text in seen.incident.other_attempts}
    return texts.get(_squeezed(match.text), seen.incident.message)


def _squeezed(text):
    return "".join(text.split())


def _strings(data):
    if isinstance(data, dict | list):
        for value in data.values() if isinstance(data, dict) else data:
            yield from _strings(value)
    elif isinstance(data, str):
        yield data


def round_trips():
    trips = (RoundTrip(live) for name in scenario_names() if (live := recorded(name)))
    return (trip for trip in trips if trip.usable)
