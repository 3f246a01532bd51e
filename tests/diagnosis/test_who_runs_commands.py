"""A printed command acts in the stack's project, and says who must run it."""

import html
import re
from dataclasses import replace
from pathlib import Path

import pytest

from doctor.app.triage import triage_text
from doctor.model.case import Case
from doctor.model.commands import Destination
from doctor.model.findings import Fix, Owner
from doctor.model.settings import Settings
from doctor.offline.bundle import write_bundle
from doctor.render.documents import render_document
from doctor.rulebook.knowledge import load_knowledge
from doctor.rulebook.wording import word_fixes
from tests.diagnosis.built import commands, judged, row, snapshot, stack
from tests.lab.harness.running import replay

THEIRS, OURS = "7c1e" * 8, "a0b2" * 8
STACK_ID = "0f9c4a52-7f3e-4d0b-9a55-1c2d3e4f5a6b"
FLAGS = ("--os-cloud", "ops", "--os-project-name", "admin")
ELSEWHERE = Destination(FLAGS, THEIRS, OURS)
FORMATS = ("text", "markdown", "html")


def failed(status="CREATE_FAILED", caller=OURS):
    root = stack(status, [row("db", status, "Odd")], id=STACK_ID, project_id=THEIRS)
    return snapshot(root, caller_project_id=caller, client_flags=FLAGS)


def directed(line, destination=ELSEWHERE, **more):
    [fix] = destination.fixes([Fix("Do it.", tuple(line.split()), **more)])
    return fix.command


def plain(text):
    return " ".join(html.unescape(re.sub(r"<[^>]+>|```sh", " ", text)).split())


def test_the_owners_commands_name_the_stacks_project_in_place_of_the_callers():
    printed = commands(judged(failed()))
    clients = [each for each in printed if each.startswith("openstack")]
    assert any("stack update" in each for each in clients)
    start = f"openstack --os-cloud ops --os-project-id {THEIRS} stack "
    assert all(each.startswith(start) for each in clients)


def test_no_note_repeats_who_must_run_the_commands():
    diagnosis = judged(failed())
    assert diagnosis.findings[0].fixes[-1].run_as == f"a member of project {THEIRS}"
    assert THEIRS not in " ".join(diagnosis.notes)


def test_the_callers_own_stack_keeps_the_callers_flags():
    assert commands(judged(failed(caller=THEIRS)))[-1].startswith(f"openstack {' '.join(FLAGS)} st")


def test_the_operators_command_stays_in_the_operators_project():
    command = directed("openstack quota set", run_by=Owner.CLOUD_OPERATOR)
    assert command == f"openstack {' '.join(FLAGS)} quota set"


def test_the_operators_command_does_not_inherit_a_members_project():
    member = Destination(("--os-project-id", THEIRS), THEIRS, THEIRS)
    command = directed("openstack quota set", member, run_by=Owner.CLOUD_OPERATOR)
    assert command == "openstack quota set"


@pytest.mark.parametrize(
    ("line", "added"),
    [
        (f"stack-doctor plan {STACK_ID} -t TEMPLATE", FLAGS),
        ("stack-doctor diagnose shop", ("--os-cloud ops --os-project-id", THEIRS)),
        ("stack-doctor check web.yaml", ()),
    ],
)
def test_our_own_commands_reach_the_same_stack(line, added):
    assert directed(line) == " ".join((line, *added))


@pytest.mark.parametrize(
    ("written", "runner"),
    [
        ({}, "project-owner"),
        ({"admin_only": True}, "cloud-operator"),
        ({"run_by": "cloud-operator"}, "cloud-operator"),
    ],
)
def test_a_step_is_the_owners_unless_its_rule_says_otherwise(written, runner):
    [fix] = word_fixes([{"text": "Do it.", "risk": "changes"} | written], {})
    assert fix.run_by == runner


def test_an_admins_bundle_names_the_project():
    diagnosis = triage_text(write_bundle(Case(failed())), load_knowledge(Settings()))
    assert f"--os-project-id {THEIRS} stack update" in commands(diagnosis)[-1]


@pytest.mark.parametrize(
    "line", [f"project: {THEIRS}", f"parameters:\n  OS::project_id: {THEIRS}\n  size: '1'"]
)
def test_a_paste_that_gives_the_project_names_it(line):
    text = (
        f"stack_name: shop\n{line}\nstack_status: CREATE_FAILED\nstack_status_reason: "
        "'Resource CREATE failed: OverLimit: resources.data: VolumeLimitExceeded: Maximum number "
        "of volumes allowed (2) exceeded for quota ''volumes''.'\n"
    )
    printed = commands(triage_text(text, load_knowledge(Settings())))
    assert all(f"--os-project-id {THEIRS}" in each for each in printed)
    assert any("stack update" in each for each in printed)


@pytest.mark.parametrize("form", FORMATS)
def test_every_format_says_who_runs_each_command(form):
    shown = plain(replay("volumes-of-another-stack", "-f", form, label="admin").stdout)
    assert "Run as the cloud's operator: openstack quota set" in shown
    assert re.search(r"Run as a member of project (\w+): openstack --os-project-id \1 stack", shown)


@pytest.mark.parametrize("caller", [OURS, THEIRS])
def test_only_an_outsider_is_told_what_to_do_about_a_401(caller):
    notes = " ".join(judged(replace(failed(), caller_project_id=caller)).notes)
    assert ("HTTP 401" in notes) == (caller == OURS)


def test_the_sample_reply_template_keeps_the_warnings(tmp_path):
    manual = (Path(__file__).parents[2] / "docs/triage.md").read_text()
    (tmp_path / "reply.txt.j2").write_text(re.search(r"```jinja\n(.*?)```", manual, re.S)[1])
    blocked = row(
        "nic",
        "DELETE_FAILED",
        "Unable to complete operation on subnet s1: One or more "
        "ports have an IP allocation from this subnet.",
    )
    root = stack("DELETE_FAILED", [blocked], id=STACK_ID, project_id=THEIRS)
    diagnosis = judged(snapshot(root, caller_project_id=OURS))
    reply = plain(render_document("reply", diagnosis, Settings(template_folder=tmp_path)))
    assert reply.startswith("Dear customer")
    assert re.search(r"this can lose data\. Delete .* Run as a member .* stack delete", reply)
