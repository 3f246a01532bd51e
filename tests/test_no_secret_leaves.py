"""Promise 2, end to end. In a cassette each planted secret is SCRUBBED, so that word is a leak."""

import json
import re
from dataclasses import replace
from unittest import mock

import pytest

from doctor.cli import dispatch
from doctor.cloud.http.replay import Cassette, Player
from doctor.secrets import redaction
from doctor.secrets.live.concealing import WITHHELD
from tests.lab.harness.running import play, playing, replay
from tests.lab.harness.scenario import CASSETTES, load
from tests.lab.harness.scrubber import SCRUBBED

PLANTED = sorted(
    path.stem for path in CASSETTES.glob("guests/secret-*.jsonl") if "." not in path.stem
)
ECHOED = "secret-echoed-by-a-guest"
GENERATED = "secret-generated-in-a-nested-stack"
ADDED = "secret-added-by-a-rolled-back-update"


def everything_shown(name, *options, label=None):
    outcome = replay(name, *options, label=label)
    assert (outcome.exit_code, outcome.unrecorded) == (1, ())
    return outcome.stdout + outcome.stderr


def cassette_of(name):
    scenario = load(name)
    return scenario.cassette_path(scenario.expect[0])


@pytest.mark.parametrize("name", PLANTED)
@pytest.mark.parametrize("form", ["text", "json", "markdown", "reply"])
def test_no_format_and_no_debug_log_shows_one(name, form):
    shown = everything_shown(name, "-f", form, "-v", "--debug")
    assert "/stacks/" in shown
    assert SCRUBBED not in shown


@pytest.mark.parametrize(
    "name", [ECHOED, "secret-breaks-a-constraint", "secret-in-a-rolled-back-create"]
)
@pytest.mark.parametrize(("label", "form"), [("timeline", "html"), ("follow", "text")])
def test_nor_does_a_view_that_shows_every_event(name, label, form):
    assert SCRUBBED not in everything_shown(name, "-f", form, label=label)


@pytest.mark.parametrize("name", PLANTED)
def test_nor_does_a_bundle(name, capsys):
    with playing(Cassette.read(cassette_of(name))):
        assert dispatch.run(["bundle", name]) == 0
    bundle = capsys.readouterr().out
    assert redaction.MASK in bundle
    assert SCRUBBED not in bundle


@pytest.mark.parametrize("name", PLANTED)
def test_nor_does_a_cassette(name):
    recorded = cassette_of(name).read_text()
    assert SCRUBBED in recorded
    assert [secret for secret in load(name).secrets if secret[:10] in recorded] == []


def test_no_cassette_holds_a_token_or_a_signature():
    credential = re.compile(rf"gAAAAA|Signature=(?!{SCRUBBED})")
    assert [p.name for p in CASSETTES.glob("*/*.jsonl") if credential.search(p.read_text())] == []


def test_each_guard_is_needed(monkeypatch, uncached_redaction):
    # All secrets are one word in a cassette, so masking by value must go first: it hides them all.
    monkeypatch.setattr("doctor.app.judging.without_hidden_values", lambda _, case, __: case)
    shown = replay(ECHOED, "-f", "json").stdout
    assert f"rejects {SCRUBBED}" in shown
    assert f"X-Auth-Token: {SCRUBBED}" not in shown
    assert f"password={SCRUBBED}" not in shown

    monkeypatch.setattr(redaction, "_FINDERS", ())
    assert f"password={SCRUBBED}" in replay(ECHOED, "-f", "json").stdout


def without(name, request):
    """Plays a scenario in which Heat answers 500 to some requests."""
    scenario = load(name)
    cassette = Cassette.read(cassette_of(name))

    def spoilt(exchanges):
        return tuple(replace(e, status=500) if request in e.request else e for e in exchanges)

    cassette = Cassette(cassette.label, spoilt(cassette.exchanges), spoilt(cassette.spares))
    with mock.patch("time.sleep"):
        return json.loads(play(scenario, scenario.expect[0], cassette, "-f", "json").stdout)


@pytest.mark.parametrize("refused", ["/events/", "/template", "/files"])
@pytest.mark.parametrize(
    ("name", "rule"),
    [(GENERATED, "software-deployment-failed"), (ADDED, "security-group-not-found")],
)
def test_the_cause_outlasts_a_read_that_fails_and_the_secret_does_not(name, rule, refused):
    result = without(name, refused)
    assert [finding["rule"] for finding in result["findings"]] == [rule]
    assert WITHHELD in result["notes"]
    assert SCRUBBED not in json.dumps(result)


def test_no_attribute_is_resolved_to_learn_a_generated_value():
    with playing(Cassette.read(cassette_of(GENERATED))) as player:
        dispatch.run([GENERATED])
    resolving = re.compile(r"/resources/[^/?]+(?:$|\?)|/outputs|with_detail")
    assert [each.request for each in player.played if resolving.search(each.request)] == []


def test_a_stack_without_hidden_parameters_costs_no_request(monkeypatch):
    def requests():
        recorder = mock.Mock(wraps=Player.send)
        with mock.patch.object(Player, "send", lambda *args, **kw: recorder(*args, **kw)):
            replay("guest-dns-failure")
        return recorder.call_count

    with_masking = requests()
    monkeypatch.setattr("doctor.app.judging.without_hidden_values", lambda _, case, __: case)
    assert requests() == with_masking > 0
