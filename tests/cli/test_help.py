"""--help is whole and true, and a command line that leads nowhere says what was meant."""

import re
import shlex

import pytest
import typer

from doctor import api
from doctor.app.diagnose import _listed
from doctor.cli import dispatch, plugin
from doctor.cli.help import EXAMPLES, PURPOSES
from doctor.cloud.http.replay import Cassette, Player
from doctor.model.cloud import CloudChoice
from doctor.model.errors import NoSuchStack
from tests.diagnosis.built import row, snapshot, stack
from tests.lab.harness.running import replay
from tests.lab.harness.scenario import load

ROOT = typer.main.get_command(dispatch.app)
COMMANDS = {name: ROOT.get_command(None, name) for name in ROOT.list_commands(None)}
EVERY = COMMANDS | {f"rules {name}": each for name, each in COMMANDS["rules"].commands.items()}


def help_of(capsys, *words):
    assert dispatch.run([*words, "--help"]) == 0
    return " ".join(capsys.readouterr().out.split())


def test_the_list_has_every_command_with_its_whole_summary(capsys):
    shown = help_of(capsys)
    assert sorted(name for names in PURPOSES.values() for name in names) == sorted(COMMANDS)
    for name, command in COMMANDS.items():
        summary = " ".join(command.help.partition("\n\n")[0].split())
        assert f"{name} {summary} $ stack-doctor " in shown


@pytest.mark.parametrize("name", EVERY)
def test_each_command_shows_examples_that_parse(capsys, name):
    shown = help_of(capsys, *name.split())
    assert EXAMPLES[name]
    for example in EXAMPLES[name]:
        assert f"$ stack-doctor {example}" in shown
        words = shlex.split(example)
        words = words if words[0] in COMMANDS else ["diagnose", *words]
        depth = 2 if words[0] == "rules" else 1
        assert " ".join(words[:depth]).startswith(name)
        EVERY[" ".join(words[:depth])].make_context(name, words[depth:])


def test_the_plugin_shows_examples_that_parse():
    parser = plugin.StackDoctor(None, None).get_parser("openstack stack doctor")
    examples = re.findall(r"^  \$ openstack stack doctor (.*)", parser.format_help(), re.M)
    assert examples
    for example in examples:
        assert parser.parse_args(shlex.split(example)).stack.endswith("shop")


@pytest.fixture
def said(tmp_path, monkeypatch, capsys):
    """What a command line is told by a cloud that has no stack."""

    def no_stack(*_):
        raise NoSuchStack("No stack is named so.")

    monkeypatch.setattr("doctor.app.opening.find_config", no_stack)
    monkeypatch.chdir(tmp_path)
    for name in ("shop.yaml", "heat/a.yaml", "ticket.txt", "sos/nova.log"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("a: b")

    def run(line):
        assert dispatch.run(shlex.split(line)) in (2, 3)
        return capsys.readouterr().err

    return run


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("list", "report"),
        ("stack list", "report"),
        ("reprot", "report"),
        ("--all-projects", "report --all-projects"),
        ("--os-cloud prod report", "report --os-cloud prod"),
        ("drift shop", "shop"),
        ("drift report", "diagnose report"),
        ("diagnos shop -v", "shop -v"),
        ("openstack stack failures list shop", "shop"),
        ("report shop", "shop"),
        ("check shop", "shop"),
        ("watch shop", "shop --follow"),
        ("shop --json", "shop -f json"),
        ("shop ticket.txt", "shop --logs ticket.txt"),
        ("chek shop.yaml -e prod.yaml", "check shop.yaml -e prod.yaml"),
        ("shop.yaml", "check shop.yaml"),
        ("heat", "check heat"),
        ("heat/", "check heat/"),
        ("ticket.txt", "triage ticket.txt"),
        ("./sos", "triage ./sos"),
        ("logs sos", "triage sos"),
        ("delete shop", "plan shop --delete"),
        ("shop plan", "plan shop --existing"),
        ("plan shop shop.yaml", "plan shop -t shop.yaml"),
        ("shop --existing --parameter a=hunter2", "plan shop --existing --parameter a=VALUE"),
        ("shop web --port 80", "reach shop web --port 80"),
        ("reach shop web 22", "reach shop web --port 22"),
        ("ping shop web", "reach shop web --protocol icmp"),
        ("delete shop --os-cloud prod --yes", "plan shop --delete --os-cloud prod"),
        ("delete --project=acme shop --yes", "plan shop --delete --project=acme"),
        ("ssh shop --password hunter2", "reach shop RESOURCE --port 22"),
        ("update --os-token hunter2", "plan STACK --existing"),
        ("rules quota", "rules search quota"),
        ("help plan", "plan --help"),
        ("version", "--version"),
    ],
)
def test_a_dead_end_leads_on(said, typed, meant):
    assert f"Did you mean this?\n  stack-doctor {meant}\n" in said(typed)


@pytest.mark.parametrize(
    "typed", ["shop", "shop --bogus", "shop -f sarif", "status --follow --operation 1", "rules"]
)
def test_nothing_is_suggested_without_a_reason(said, typed):
    assert "Did you mean this" not in said(typed)


def test_a_message_in_place_of_a_stack_leads_to_triage(said):
    assert "stack-doctor triage -" in said("'No valid host was found'")


def test_a_stack_that_is_named_like_a_slip_is_diagnosed():
    outcome = replay("port-deleted")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("doctor.cli.slips._OTHER_WORDS", {"report": "port-deleted"})
        assert replay("port-deleted").stdout == outcome.stdout != ""


def test_a_missing_stack_may_be_a_refused_create():
    for label in (None, "nothing-alike"):
        told = replay("no-such-stack", label=label).stderr
        assert "leaves no stack" in told and "stack-doctor check" in told and "triage" in told


def test_a_plan_of_a_missing_stack_points_once_to_check(tmp_path):
    template = tmp_path / "shop.yaml"
    template.write_text("heat_template_version: rocky")
    scenario = load("no-such-stack")
    cassette = Cassette.read(scenario.cassette_path(scenario.expect[1]))
    cloud = CloudChoice(host_config=cassette.config, transport=Player(cassette))
    with pytest.raises(NoSuchStack) as refusal:
        api.plan("billing", template=template, cloud=cloud)
    advice, hint = refusal.value.next_step.splitlines()
    assert "stack list" in advice
    assert hint.startswith("For a stack that does not exist yet, run `stack-doctor check --live ")


def test_verbose_lists_the_resources_of_a_healthy_stack():
    listed = replay("healthy", "-v").stdout.partition("\nResources\n")[2].partition("\n\n")[0]
    assert len(re.findall(r"^  \S+ +CREATE_COMPLETE +OS::", listed, re.M)) == 12
    assert "CREATE_COMPLETE  OS::" not in replay("healthy").stdout


def test_verbose_shows_no_id_that_is_a_name_as_a_hidden_parameter_may_have_given_it():
    key = row("key", "CREATE_COMPLETE", kind="OS::Nova::KeyPair", physical_id="hunter2")
    [listed] = _listed(snapshot(stack("CREATE_COMPLETE", [key])))
    assert (listed.path, listed.physical_id) == ("key", None)
