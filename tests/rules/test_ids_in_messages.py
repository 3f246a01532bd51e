"""Messages that differ only in their ids are read once, yet each keeps its own."""

import json
import random
import re
import uuid
from dataclasses import replace
from unittest import mock

from doctor.messages.grammar import peel
from doctor.messages.names import with_stock_ids
from doctor.model.case import Incident
from doctor.model.cloud import UUID
from doctor.model.snapshot import Kind
from doctor.rulebook import matching
from doctor.rulebook.book import load_rulebook
from doctor.rulebook.matching import matches, recognise
from tests.lab.harness.scenario import CASSETTES
from tests.rules.builtin import BOOK

REASON = re.compile(r'status_reason": ?("(?:[^"\\]|\\.)*")')
ONE, OTHER = (str(uuid.UUID(int=random.Random(seed).getrandbits(128))) for seed in (1, 2))
TEAMS_RULE = f"""
id: our-network
title: Our network is full
match: {{message: on network {ONE}, priority: 90}}
owner: project-owner
causes: [{{summary: Ask for a larger one}}]
explain: It is small.
examples:
  - {{name: hit, given: no room on network {ONE}}}
  - {{name: miss, given: fine, expect: nothing}}
"""


def test_stock_ids_change_nothing_that_the_built_in_rules_find():
    recorded = (path.read_text() for path in CASSETTES.rglob("*.jsonl"))
    reasons = {json.loads(each) for text in recorded for each in REASON.findall(text)}
    peeled = {peel(reason) for reason in reasons if UUID.search(reason)}
    assert len(peeled) > 100
    for each in peeled:
        given = (BOOK, Incident(Kind.FAILED, exception=each.exception), each.message)
        with mock.patch.object(matching, "with_stock_ids", lambda *texts: texts):
            plain = list(matches(*given))
        assert list(matches(*given)) == plain


def test_stock_ids_keep_each_words_place_and_tell_the_ids_apart():
    text, name = with_stock_ids(f"{ONE} {OTHER} {ONE}", f"web {OTHER}")
    first, second, third = text.split()
    assert first == third != second and name == f"web {second}"
    assert UUID.fullmatch(first) and first != ONE
    assert with_stock_ids(ONE) == with_stock_ids(OTHER)


def test_a_second_member_costs_no_search_and_captures_its_own_id():
    first, second = (
        Incident(Kind.FAILED, f"No more IP addresses available on network {each}.")
        for each in (ONE, OTHER)
    )
    assert ONE in recognise(BOOK, first).captures.values()
    with mock.patch.object(matching, "search", side_effect=AssertionError):
        match = recognise(BOOK, second)
    assert OTHER in match.captures.values() and match.text == second.message


def test_a_name_that_holds_an_id_is_still_no_evidence():
    name = f"No valid host was found {ONE}"
    incident = Incident(Kind.FAILED, f"The driver gave up on {name} today")
    assert recognise(BOOK, incident).rule.id == "no-valid-host"
    assert recognise(BOOK, replace(incident, names=(name,))).rule.id != "no-valid-host"


def test_a_teams_rule_may_be_about_one_id(tmp_path):
    (tmp_path / "ours.yaml").write_text(TEAMS_RULE)
    book = load_rulebook([tmp_path])
    ours, other = (
        recognise(book, Incident(Kind.FAILED, f"no room on network {each}")).rule.id
        for each in (ONE, OTHER)
    )
    assert ours == "our-network" != other


def test_masking_spares_the_words_of_a_teams_rule_about_one_id(tmp_path):
    (tmp_path / "ours.yaml").write_text(TEAMS_RULE)
    book = load_rulebook([tmp_path])
    texts = [f"no room on network {each}" for each in (ONE, OTHER)]
    spared = [any(search(text) for search in matching.searches_for(book, text)) for text in texts]
    assert spared == [True, False]
