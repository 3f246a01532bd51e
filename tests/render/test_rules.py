"""What `rules show` prints."""

import re

import pytest

from doctor.render.page import Screen
from doctor.render.rules import render_rule
from doctor.rulebook.book import built_in_rules, load_rulebook
from tests.sampling import sampled


def causes_in(text):
    return re.findall(r"^  cause +(\S+)$", text, re.M)


def test_a_rules_own_causes_come_before_those_that_it_shares():
    shown = causes_in(render_rule(load_rulebook()["no-valid-host"], Screen()))
    assert shown[0] == "hosts-down"
    assert shown.index("flavor-too-large") < shown.index("agent-down")


@pytest.mark.parametrize("rule_id", sampled(((rule.id,) for rule in built_in_rules()), every=10))
def test_every_cause_is_shown_with_no_template_markup(rule_id):
    rule = load_rulebook()[rule_id]
    text = render_rule(rule, Screen(width=80))
    assert sorted(causes_in(text)) == sorted(c.id for c in rule.causes or rule.checks if c.id)
    assert "{%" not in text and "{{" not in text
