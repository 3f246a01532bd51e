import json
import random
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import pytest

from doctor.app.triage import triage_text
from doctor.cli.dispatch import run
from doctor.diagnosis.judge import judge
from doctor.model.errors import BadInput
from doctor.model.settings import Settings
from doctor.offline.bundle import FORMAT_VERSION, read_bundle, write_bundle
from doctor.render.documents import render_document
from doctor.render.json import DiagnosisResult, dump
from tests.lab.harness.running import playing
from tests.offline.round_trip import KNOWLEDGE, diagnosing_looks, recorded
from tests.sampling import sampled

DATA = Path(__file__).parent / "data"
VERSION_1 = (DATA / "bundle-1.json").read_text()


def edited(change):
    document = json.loads(VERSION_1)
    change(document)
    return json.dumps(document, indent=1)


def root_of(document):
    return document["case"]["snapshot"]["stacks"][0]


@pytest.mark.parametrize(("name", "label"), sampled(diagnosing_looks(), every=30))
def test_a_bundle_gives_the_live_answer(name, label):
    live = recorded(name, label)
    if live is None:
        pytest.skip("no stack was found")

    bundle = write_bundle(live.examined.case)

    assert triage_text(bundle, live.knowledge) == replace(live.examined.diagnosis, timeline=None)
    assert "SCRUBBED" not in bundle


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_every_format_version_is_still_read(version):
    diagnosis = triage_text((DATA / f"bundle-{version}.json").read_text(), KNOWLEDGE)

    (finding,) = diagnosis.findings
    assert (finding.rule, finding.cause) == ("wait-condition-timeout", "boot-script-failed")
    assert (diagnosis.verdict, finding.resources) == ("failed", ("ready",))


def test_the_command_writes_evidence_and_no_conclusion(tmp_path, capsys):
    live, file = recorded("guest-script-failed"), tmp_path / "bundle.json"
    with playing(live.cassette):
        assert run(["bundle", "guest-script-failed", "-o", str(file)]) == 0

    assert "read it before you send it" in capsys.readouterr().err
    assert "part-001" in file.read_text()
    assert "wait-condition-timeout" not in file.read_text()
    assert triage_text(file.read_text(), KNOWLEDGE) == live.examined.diagnosis


def test_a_better_rule_gives_a_better_answer_from_an_old_bundle(tmp_path, capsys):
    (tmp_path / "schema-missing.yaml").write_text(
        """
id: schema-missing
title: The shop's database is not migrated
match: {message: 'of 1 received', priority: 90}
owner: project-owner
causes:
  - when: {console.tail: {regex: 'relation "(?P<table>\\w+)" does not exist'}}
    confidence: confirmed
    summary: The table {{ table }} is missing
    fix: [{text: Run the migrations., risk: changes}]
  - {summary: No signal came, confidence: possible, fix: [{text: Look., risk: read-only}]}
explain: The shop needs its tables before it starts.
examples:
  - {name: a timeout, given: 0 of 1 received}
  - {name: something else, given: Timed out, expect: nothing}
"""
    )

    assert run(["triage", str(DATA / "bundle-1.json"), "--rules", str(tmp_path)]) == 1
    assert "The table orders is missing" in capsys.readouterr().out


def test_what_was_edited_in_is_redacted_on_reading():
    reason = "\x1b[2Jlogin failed with password=hunter2hunter2"

    case = read_bundle(edited(lambda document: root_of(document).update(reason=reason)), "b")

    assert case.snapshot.root.reason == "login failed with password=******"


def test_a_resource_with_a_secret_sounding_name_keeps_its_facts():
    case = read_bundle(VERSION_1.replace('"ready"', '"db_password"'), "b")

    assert case.facts["db_password"]["signaller"].values["name"] == "web"


def test_only_the_flags_that_we_write_reach_printed_commands():
    flags = ["--os-cloud", "east", "--os-auth-url", "http://192.0.2.1/", "--insecure"]

    case = read_bundle(edited(lambda d: d["case"]["snapshot"].update(client_flags=flags)), "b")

    assert case.snapshot.client_flags == ("--os-cloud", "east", "--insecure")


@pytest.mark.parametrize(
    "resaved",
    [
        VERSION_1.replace("\n", "\r\n"),
        json.dumps(json.loads(VERSION_1), sort_keys=True),
        f"Here it is:\n\n{VERSION_1}\nThanks",
        edited(lambda document: root_of(document).update(a_later_field=1)),
    ],
    ids=["CRLF", "sorted on one line", "in a mail", "with a field from a later release"],
)
def test_a_bundle_survives_being_saved_again(resaved):
    assert triage_text(resaved, KNOWLEDGE) == triage_text(VERSION_1, KNOWLEDGE)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (VERSION_1[: len(VERSION_1) // 2], "is cut off at line"),
        (VERSION_1[:-3], "is cut off at line"),
        (VERSION_1.replace('"stacks": [', '"stacks": [,'), "is damaged at line"),
        (edited(lambda d: d.update(stack_doctor_bundle=99, case=0)), "from a newer stack-doctor"),
        (edited(lambda d: d.update(stack_doctor_bundle="1")), "does not say which format"),
        (edited(lambda d: d.pop("case")), "is damaged"),
        (edited(lambda d: d["case"]["snapshot"].pop("stacks")), "holds no stack"),
        (
            edited(lambda d: root_of(d).update(name=[])),
            r"damaged at case.snapshot.stacks\[0\].name",
        ),
        (edited(lambda d: root_of(d).update(created_at="soon")), "created_at"),
        (VERSION_1.replace('"resources.parts"', "7"), "a fact in a shape that we cannot use"),
        ('{"stack_doctor_bundle": 1, "case": ' + "[" * 100_000, "is damaged"),
    ],
    ids=lambda value: value if len(value) < 60 else "",
)
def test_a_bad_bundle_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        triage_text(text, KNOWLEDGE)


ODD_VALUES = (None, 0, -1, 1e300, True, "", "x", "{{ 1/0 }}", "\x1b[2J", [], [None], {}, {"a": []})


def _places(data):
    keys = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    for key in keys:
        yield data, key
        yield from _places(data[key])


@pytest.mark.slow
@pytest.mark.parametrize(("name", "label"), sampled(diagnosing_looks(), every=150))
def test_a_bundle_edited_at_random_is_judged_or_refused(name, label):
    live, chance = recorded(name, label), random.Random(name)
    if live is None:
        pytest.skip("no stack was found")
    for _ in range(15):
        document = json.loads(write_bundle(live.examined.case))
        for holder, key in chance.sample(list(_places(document["case"])), 2):
            holder[key] = chance.choice(ODD_VALUES)
        try:
            diagnosis = triage_text(json.dumps(document), KNOWLEDGE)
        except BadInput:
            continue
        shown = render_document("reply", diagnosis) + render_document("markdown", diagnosis)
        assert "\x1b" not in shown + dump(DiagnosisResult(diagnosis).as_json())


def test_only_its_owner_can_read_a_bundle(tmp_path):
    file = tmp_path / "bundle.json"
    file.touch()
    file.chmod(0o644)
    with playing(recorded("guest-script-failed").cassette):
        assert run(["bundle", "guest-script-failed", "-o", str(file)]) == 0

    assert file.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("written", "registry", "team"),
    [
        ("Polystack::Compute::Server", {}, {}),
        ("Our::Box", {}, {"Our::Box": "Polystack::Compute::Server"}),
        ("Our::Box", {"Our::Box": "OS::Nova::Server"}, {"Our::Box": "OS::Cinder::Volume"}),
    ],
)
def test_a_type_stored_under_an_alias_gets_heats_own_name(written, registry, team):
    row = {"name": "web", "status": "CREATE_FAILED", "reason": "It broke", "type": written}
    stack = {"name": "shop", "status": "CREATE_FAILED", "resources": [row]}
    snapshot = {"stacks": [stack], "aliases": registry}
    texts = [json.dumps({"stack_doctor_bundle": 1, "case": {"snapshot": snapshot}})]
    if not registry:
        texts.append(
            "| resource_name | resource_type | resource_status | resource_status_reason |\n"
            f"| web | {written} | CREATE_FAILED | It broke |\n"
        )
    for text in texts:
        with patch("doctor.app.triage.judge", wraps=judge) as judging:
            triage_text(text, replace(KNOWLEDGE, settings=Settings(aliases=team)))
        assert judging.call_args.args[0].snapshot.root.resources[0].type == "OS::Nova::Server"


def test_a_dot_in_a_name_does_not_start_a_level_of_a_stored_path():
    stacks = [
        {"id": "root"},
        {"id": "a", "parent_id": "root", "path": "web"},
        {"id": "b", "parent_id": "root", "path": "web.eu"},
        {"id": "remote", "path": "web.eu.db.1"},
    ]
    text = json.dumps({"stack_doctor_bundle": 1, "case": {"snapshot": {"stacks": stacks}}})
    case = read_bundle(text, "b")
    paths = [stack.path for stack in case.snapshot.stacks]
    assert [path.names for path in paths] == [(), ("web",), ("web.eu",), ("web.eu", "db.1")]
    assert not paths[2].is_within(paths[1])
    assert json.loads(write_bundle(case))["case"]["snapshot"]["stacks"] == stacks


def test_the_command_says_which_stack_holds_the_server_that_was_named(tmp_path, capsys):
    with playing(recorded("found-by-a-key").cassette):
        assert run(["bundle", "till.0", "-o", str(tmp_path / "bundle.json")]) == 0

    assert (
        "'till.0' is not a stack. It was found in the stack found-by-a-key"
        in capsys.readouterr().err
    )
