"""Every scenario, replayed from its cassettes and, under the marker `live`, run on the lab."""

import pytest

from tests.lab.harness import logs
from tests.lab.harness.expectations import examine
from tests.lab.harness.repair import printed_commands, repair
from tests.lab.harness.running import record
from tests.lab.harness.scenario import CASSETTES, load, scenario_files
from tests.lab.harness.stage import staged
from tests.sampling import is_sampled

SCENARIOS = [load(name) for name in scenario_files()]
LOOKS = [(scenario, look) for scenario in SCENARIOS for look in scenario.expect]


def assert_true_to_life(scenario, look, cassette=None):
    shown, faults = examine(scenario, look, cassette)
    assert not faults, "\n".join([*faults, "", shown])


def as_parameters(scenario, look):
    """`make test` has each first look, each that forbids a phrase, and a sample of the others."""
    name = scenario.cassette_path(look).stem
    is_quick = look is scenario.expect[0] or look.hides or scenario.secrets or is_sampled(name, 8)
    return pytest.param(scenario, look, id=name, marks=[] if is_quick else pytest.mark.slow)


@pytest.mark.parametrize(("scenario", "look"), [as_parameters(*each) for each in LOOKS])
def test_replayed(scenario, look):
    assert_true_to_life(scenario, look)


def test_every_cassette_belongs_to_a_scenario():
    known = {scenario.cassette_path(look) for scenario, look in LOOKS}
    assert set(CASSETTES.glob("*/*.jsonl")) <= known


def with_marks(scenario):
    marks = [getattr(pytest.mark, mark) for mark in scenario.marks]
    return pytest.param(scenario, id=scenario.name, marks=marks)


@pytest.mark.live
@pytest.mark.parametrize("scenario", list(map(with_marks, SCENARIOS)))
def test_live(scenario):
    with staged(scenario, may_disrupt=True) as stage:
        cassettes = [record(stage, look) for look in scenario.expect]
        for look, cassette in zip(scenario.expect, cassettes, strict=True):
            cassette.label["logs"] = stage.folder / logs.FOLDER
            assert_true_to_life(scenario, look, cassette)
        if scenario.fix:
            repair(stage, printed_commands(scenario, scenario.expect[0], cassettes[0]))
