"""Bundles that each release wrote from the lab's cassettes. They are stored data: never edit them.

The two `managed` ones were given the fields that no cassette had before 1.0.0 wrote them.
"""

import json
from pathlib import Path

import pytest
import yaml

from doctor.app.triage import triage_text
from doctor.offline.bundle import read_bundle, write_bundle
from tests.offline.round_trip import KNOWLEDGE
from tests.sampling import sampled
from tests.stored import lost

DATA = Path(__file__).parent / "data"
NAMES = sorted(str(path.relative_to(DATA)) for path in DATA.glob("bundles-*/*.json"))


@pytest.mark.parametrize("name", sampled(zip(NAMES), every=3))
def test_it_opens_whole_and_gives_the_released_answer(name):
    path = DATA / name
    text = path.read_text()
    verdict, rules = yaml.safe_load(path.with_name("answers.yaml").read_text())[path.stem]

    again = write_bundle(read_bundle(text, path.name))
    diagnosis = triage_text(text, KNOWLEDGE)

    assert lost(json.loads(text)["case"], json.loads(again)["case"]) == []
    assert diagnosis.verdict == verdict
    assert sorted({finding.rule for finding in diagnosis.findings}) == rules
