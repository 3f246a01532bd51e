import pytest

from doctor.rulebook.conditions import evaluate
from doctor.rulebook.rule import Cause
from doctor.rulebook.wording import word_fixes

KNOWN = {"state": {"hook": "pre-create", "waited_seconds": 90, "object": ["a", "b"]}}
TRUE, FALSE, UNKNOWN = {"state.hook": "pre-create"}, {"state.hook": "x"}, {"deletion.user_id": "u"}


@pytest.mark.parametrize(
    ("when", "holds"),
    [
        ({"state.hook": {"glob": "pre-*", "in": ["pre-create"]}}, True),
        ({"state.waited_seconds": {"gt": 60, "le": 90}}, True),
        ({"state.hook": {"gt": 1}}, False),
        ({"state.object": "b"}, True),
        ({"state.drift": {"present": False}}, True),
        ({"deletion.user_id": {"present": False}}, None),
        ({"not": UNKNOWN}, None),
        ({"all": [TRUE, UNKNOWN]}, None),
        ({"all": [FALSE, UNKNOWN]}, False),
        ({"any": [UNKNOWN, TRUE]}, True),
        ({"any": [UNKNOWN, FALSE]}, None),
    ],
)
def test_unknown_is_neither_true_nor_false(when, holds):
    assert evaluate(when, KNOWN).holds is holds


@pytest.mark.parametrize(
    ("when", "needs"),
    [
        (UNKNOWN | {"message": "x"}, {"deletion"}),
        ({"all": [UNKNOWN, {"build.alike": 0}]}, {"deletion", "build"}),
        ({"any": [UNKNOWN, {"all": [UNKNOWN, {"build.alike": 0}]}]}, {"deletion"}),
        ({"any": [UNKNOWN, {"build.alike": 0}]}, set()),
        ({"not": {"all": [FALSE, UNKNOWN]}}, set()),
    ],
)
def test_a_cause_needs_only_the_facts_that_it_cannot_hold_without(when, needs):
    assert Cause.read({"when": when, "summary": "x"}, {"owner": "project-owner"}).needs == needs


def test_a_regex_quotes_only_the_line_that_it_found():
    values = {"deletion": {"user_id": "noise\nhost db.example is down\nnoise"}}
    outcome = evaluate({"deletion.user_id": {"regex": r"host (?P<host>\S+)"}}, values)
    assert outcome.captures == {"host": "db.example"}
    assert [quote.text for quote in outcome.quotes] == ["host db.example is down"]


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("web", "openstack server show web"),
        ("$(reboot); {{ 7 * 7 }}", "openstack server show '$(reboot); {{ 7 * 7 }}'"),
        ("--all-projects", None),
        ("******", None),
        (None, None),
    ],
)
def test_a_name_from_the_cloud_is_one_argument_or_there_is_no_command(name, command):
    entry = {
        "text": "Look.",
        "run": ["openstack", "server", "show", "{{ name }}"],
        "risk": "changes",
    }
    [fix] = word_fixes([entry], {"name": name})
    assert fix.command == command
