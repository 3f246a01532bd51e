"""Whichever request fails, a plan stays true: it hedges or gives up, and never keeps quiet."""

import re

import pytest

from doctor.model.errors import Unreadable
from doctor.model.findings import Verdict
from doctor.model.plan import Certainty
from tests.lab.updates.recording import replay
from tests.sampling import sampled


@pytest.mark.slow
@pytest.mark.parametrize(
    ("series", "refused"),
    sampled(
        [
            ("parameters", r"/resources/\w+/events"),
            ("failures", r"/resources/\w+/events"),
            ("group", r"/resources/pool/events"),
            ("nested", r"/stacks\?id="),
            ("volume", r"/volumes/"),
            ("server", r"/flavors/|/resource_types/"),
        ],
        every=3,
    ),
)
def test_a_refused_lookup_leads_to_no_false_claim(series, refused, tmp_path):
    hedged = 0
    for trial in replay(series, tmp_path, refused=re.compile(refused)):
        step, plan, happened = trial.step, trial.plan, trial.happened
        mentioned = {change.resource for change in plan.changes}
        is_whole = not plan.diagnosis.not_checked
        hedged += bool(trial.rows(Certainty.MAY) and not step.may) or not is_whole
        if is_whole:
            assert not trial.rows(Certainty.WILL) - happened, step.name
            assert plan.is_rejected or {p for p, a in happened if a == "replace"} <= mentioned
        elif any(action == "replace" for _, action in happened):
            assert plan.diagnosis.verdict is not Verdict.HEALTHY, step.name
    assert hedged


@pytest.mark.parametrize("part", ["/resources\\?", "/template", "/environment", "/files"])
def test_there_is_no_plan_without_the_stored_stack(part, tmp_path):
    with pytest.raises(Unreadable):
        next(replay("two-servers", tmp_path, refused=re.compile(part)))
