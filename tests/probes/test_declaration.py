"""A probe's mistakes come to light: in the tests before a release, and in --debug after one."""

import logging
from dataclasses import dataclass, make_dataclass
from typing import Annotated
from unittest import TestCase

import pytest

from doctor.model.case import Case, Incident, Question
from doctor.model.snapshot import Kind, ResourcePath, Snapshot, Stack
from doctor.probes.declaration import finds, probe_for, probe_modules
from doctor.probes.gather import gather
from tests.probes.canned import cloud_with, probed

ACTIONS = "nova /servers/x1/os-instance-actions"


@dataclass
class Holder:
    name: Annotated[str, "Its name"]


@dataclass
class Held:
    holders: Annotated[list[Holder] | None, "Who holds it"]


def returning(kind):
    def probe(context, needed, optional=None) -> kind | None: ...

    return finds("what holds it", "Nova")(probe)


def test_a_probe_declares_its_captures_and_its_fields_with_their_entries():
    probe = returning(Held)
    assert probe.captures == {"needed": True, "optional": False}
    assert probe.meanings == {"holders": "Who holds it", "holders.name": "Its name"}
    assert list(probe.fields) == ["holders"]


def test_a_field_without_a_meaning_is_refused():
    with pytest.raises(TypeError, match=r"size of .* needs its meaning"):
        _ = returning(make_dataclass("Bare", [("size", int)])).meanings


def test_every_probe_returns_a_dataclass_so_that_mypy_knows_its_keys():
    assert [name for name in probe_modules() if not probe_for(name).fields] == []


def test_a_broken_probe_is_owned_up_to_and_debug_shows_where_but_not_the_answer():
    cloud = cloud_with({ACTIONS: {"instanceActions": [{"verb": "a-private-word"}]}})
    incident = Incident(
        Kind.FAILED, path=ResourcePath("db"), type="OS::Nova::Server", physical_id="x1"
    )
    case = Case(Snapshot((Stack("shop", "s1"),)))
    with TestCase().assertLogs("doctor.probes", logging.DEBUG) as logged:
        facts = gather(cloud, case, [Question("deletion", incident, {})]).facts
    assert "our probe broke" in facts[incident.key]["deletion"].unknown_because
    text = "\n".join(logged.output)
    assert "the probe deletion raised KeyError" in text
    assert 'deletion.py", line ' in text
    assert "a-private-word" not in text


def test_a_canned_test_says_which_answer_it_lacks():
    with pytest.raises(pytest.fail.Exception, match=ACTIONS):
        probed("deletion", {}, physical_id="x1")
