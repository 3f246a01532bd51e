"""The closing steps: each update or cancel says what it costs, or that it was not planned."""

import json
from dataclasses import replace

import pytest

from doctor.app.triage import triage_text
from doctor.cloud.http.replay import Cassette
from doctor.diagnosis.recovery.retries import retries_in, with_costs
from doctor.model.case import Case, Fact
from doctor.model.findings import Fix, NotChecked, Risk
from doctor.model.retry import Effect, Fate, Outcome, Retry
from doctor.model.settings import Settings
from doctor.model.snapshot import ObjectList
from doctor.rulebook.book import Rulebook
from doctor.rulebook.knowledge import load_knowledge
from tests.diagnosis.built import commands, judged, row, snapshot, stack
from tests.lab.harness.running import play, replay
from tests.lab.harness.scenario import load

GONE = "5d0c1f5e-0000-4000-8000-000000000001"
SERVER = "OS::Nova::Server"


def update_in(shot):
    fixes = [fix for finding in judged(shot).findings for fix in finding.fixes]
    (update,) = [fix for fix in fixes if "update" in fix.argv]
    return update


@pytest.mark.parametrize(
    ("kind", "status", "reason", "risk"),
    [
        ("OS::Trove::Instance", "UPDATE_FAILED", "Odd", "destructive"),
        ("OS::Manila::Share", "UPDATE_FAILED", "Odd", "destructive"),
        (SERVER, "UPDATE_FAILED", "Rebuilding server failed, status 'ERROR'", "destructive"),
        (SERVER, "UPDATE_FAILED", "Odd", "changes"),
        ("OS::Trove::Instance", "CREATE_FAILED", "Odd", "changes"),
    ],
)
def test_a_failed_resource_that_heat_will_replace(kind, status, reason, risk):
    rows = [row("db", status, f"Error: resources.db: {reason}", kind, physical_id="d1")]
    update = update_in(snapshot(stack("UPDATE_FAILED", rows)))
    assert update.risk == risk
    assert ('"db"' in update.text) is (risk == "destructive")


def test_mending_one_server_does_not_quietly_replace_another_that_is_marked():
    rows = [
        row("web", "CREATE_COMPLETE", kind=SERVER, physical_id=GONE),
        row("db", "CHECK_FAILED", "slow", SERVER, physical_id="d1"),
    ]
    inventory = {"server": ObjectList(gone=(GONE,))}
    update = update_in(snapshot(stack("CREATE_COMPLETE", rows), inventory=inventory))
    assert update.risk == "destructive"
    assert 'replaces the server "db"' in update.text


def test_replacing_what_is_gone_loses_nothing():
    reason = f"NotFound: resources.web: Instance {GONE} could not be found. (HTTP 404)"
    rows = [row("web", "CHECK_FAILED", reason, SERVER, physical_id=GONE)]
    inventory = {"server": ObjectList(gone=(GONE,))}
    assert update_in(snapshot(stack("CHECK_FAILED", rows), inventory=inventory)).risk == "changes"


@pytest.mark.parametrize(("server", "cancels"), [("SHUTOFF", False), ("ACTIVE", True)])
def test_the_commands_never_mend_a_wait_and_then_cancel_it(server, cancels):
    rows = [row("app", "CREATE_IN_PROGRESS", kind="OS::Heat::SoftwareDeployment")]
    history = ["0 - UPDATE_IN_PROGRESS", "0 app CREATE_IN_PROGRESS"]
    shot = snapshot(stack("UPDATE_IN_PROGRESS", rows, history), now=3000)
    signaller = {"name": "web", "id": "s1", "status": server, "down": server != "ACTIVE"}
    diagnosis = judged(shot, {"app": {"signaller": Fact(signaller)}})
    printed = " ".join(commands(diagnosis))
    assert ("server start" in printed, "stack cancel" in printed) == (not cancels, cancels)
    assert any("cancel" in fix.text for fix in diagnosis.findings[0].fixes)


@pytest.mark.parametrize(("first", "listed"), [("COMPLETE", True), ("FAILED", False)])
def test_a_failed_update_of_a_stack_that_was_whole_says_that_drift_went_unchecked(first, listed):
    history = ["0 - CREATE_IN_PROGRESS", f"1 - CREATE_{first}", "2 - UPDATE_IN_PROGRESS"]
    history += ["3 a UPDATE_FAILED Odd", "4 - UPDATE_FAILED Odd"]
    diagnosis = judged(
        snapshot(stack("UPDATE_FAILED", [row("a", "UPDATE_FAILED", "Odd")], history))
    )
    assert any("still exist" in gap.what for gap in diagnosis.not_checked) is listed


FAILED = snapshot(stack("UPDATE_FAILED", [row("a", "UPDATE_FAILED", "Odd")]))
UPDATE = ("openstack", "--os-cloud", "prod", "stack", "update", "--existing")
MARK = ("openstack", "stack", "resource", "mark", "unhealthy")
DROPPED = "retry-deletes-a-dropped-volume"


def printing(*argvs):
    fixes = tuple(Fix("Do it.", argv, Risk.CHANGES) for argv in argvs)
    return [replace(judged(FAILED).findings[0], fixes=fixes)]


def costed(argv, outcome, retry=None):
    case = Case(FAILED, outcomes={(retry or Retry()).key: outcome})
    return with_costs(printing(argv), case, list, Rulebook(()))[0].fixes


def lost(path):
    return Effect(path, Fate.DELETE, SERVER, harms=("the root disk is lost",), loses=True)


def test_what_is_planned_is_what_is_printed_after_the_steps_before_it():
    findings = printing(
        (*MARK, "id", "web"),
        (*MARK, "--reset", "id", "db"),
        (*UPDATE, "--parameter", "flavor=m1.small", "--timeout", "60", "--wait", "shop"),
        (*MARK, "id", "too-late"),
    )
    assert retries_in(findings, FAILED) == [
        Retry(parameters=("flavor=m1.small",), marked=(("id", "web"),), unmarked=(("id", "db"),))
    ]


@pytest.mark.parametrize("named", ["0", "its-id"])
def test_a_mark_to_clear_is_named_by_its_path(named):
    group = stack("UPDATE_COMPLETE", [row("0", "CHECK_FAILED", physical_id="its-id")], path="r3")
    outcomes = {Retry(unmarked=((group.id, named),)).key: Outcome()}
    case = Case(snapshot(FAILED.root, group), outcomes=outcomes)
    findings = printing((*MARK, "--reset", group.id, named), (*UPDATE, "shop"))
    assert (
        'If the mark is still on "r3.0"'
        in with_costs(findings, case, list, Rulebook(()))[0].fixes[-1].text
    )


def test_every_resource_that_loses_something_is_named():
    paths = [f"web.{index}.server" for index in range(30)]
    (update,) = costed((*UPDATE, "shop"), Outcome(tuple(map(lost, paths))))
    assert update.risk == "destructive"
    assert [path for path in paths if f'"{path}"' not in update.text] == []


def test_a_plan_of_other_arguments_is_not_passed_off_as_this_one():
    plan, update = costed((*UPDATE, "--parameter", "a=b", "--timeout", "9", "shop"), Outcome())
    assert plan.command == "stack-doctor plan shop --existing --parameter a=b"
    assert "nothing" not in update.text


@pytest.mark.parametrize(("effects", "risk"), [((), "changes"), ((lost("db"),), "destructive")])
def test_a_corrected_template_is_to_be_planned_first_and_what_is_pending_is_named(effects, risk):
    plan, update = costed((*UPDATE, "--template", "TEMPLATE", "shop"), Outcome(effects))
    assert plan.command == "stack-doctor plan shop --existing --template TEMPLATE"
    assert (update.risk, '"db"' in update.text) == (risk, bool(effects))
    assert "nothing" not in update.text


def test_a_plan_with_a_gap_promises_nothing():
    (update,) = costed((*UPDATE, "shop"), Outcome(gaps=(NotChecked("the inside of app", "no"),)))
    assert "the inside of app" in update.text
    assert "nothing" not in update.text


def test_a_paste_gives_the_plan_command_before_the_update():
    text = replay(DROPPED, "-f", "json").stdout
    reason = json.loads(text)["findings"][0]["evidence"][0]["text"]
    paste = f"2026-03-02 09:00:00Z [shop.archive]: CREATE_FAILED  {reason}\n"
    *_, plan, update = commands(triage_text(paste, load_knowledge(Settings())))
    assert plan.startswith("stack-doctor plan ")
    assert update.startswith("openstack stack update ")


def test_a_plan_that_cannot_be_read_leaves_the_cause_and_promises_nothing():
    scenario = load(DROPPED)
    (look,) = scenario.expect
    cassette = Cassette.read(scenario.cassette_path(look))
    refused = tuple(
        replace(each, status=403, body={}) if each.request.endswith("/environment") else each
        for each in cassette.exchanges
    )
    shown = play(scenario, look, replace(cassette, exchanges=refused), "-f", "json").stdout
    (finding,) = json.loads(shown)["findings"]
    plan, update = finding["fixes"][-2:]
    assert finding["rule"] == "quota-exceeded"
    assert plan["command"] == f"stack-doctor plan {DROPPED} --existing"
    assert "nothing" not in update["text"]
