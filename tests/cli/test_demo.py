import json

import pytest

from doctor.app.demo import all_demos
from doctor.cli.dispatch import run
from tests.lab.harness.running import replay

NAMES = [demo.name for demo in all_demos()]


def test_the_demo_shows_a_cause_lists_the_others_and_succeeds(capsys, monkeypatch):
    monkeypatch.setenv("OS_CLOUD", "not-in-any-file")
    assert run(["demo"]) == 0
    diagnosis, _, menu = capsys.readouterr().out.partition("stack-doctor demo NAME")
    assert "Could not resolve host" in diagnosis
    assert [name for name in NAMES if name not in menu] == ["silent-servers"]


@pytest.mark.parametrize("name", NAMES)
def test_a_demo_says_what_the_real_command_says(capsys, name):
    assert run(["demo", name, "-f", "json"]) == 0
    # A log's line is cited by its folder, which here has the demo's name.
    shown = capsys.readouterr().out.replace(f'"source": "{name}/', '"source": "')
    assert json.loads(shown) == json.loads(replay(name, "-f", "json").stdout)


def test_the_start_of_a_name_is_enough_and_options_reach_the_command(capsys, tmp_path):
    assert run(["demo", "reach", "-f", "markdown", "-o", str(tmp_path / "path.md")]) == 0
    assert capsys.readouterr().out == ""
    assert "| **blocked** |" in (tmp_path / "path.md").read_text()


@pytest.mark.parametrize(
    ("name", "hint"),
    [
        ("to-big", "Did you mean too-big?"),
        ("plan", "plan-delete or plan-update?"),
        ("../x", "The demos are: blocked-delete"),
    ],
)
def test_an_unknown_demo_is_refused_with_a_hint(capsys, name, hint):
    assert run(["demo", name]) == 2
    assert hint in capsys.readouterr().err


def test_a_format_that_the_demos_command_lacks_is_refused_by_its_name(capsys):
    assert run(["demo", "plan-update", "-f", "reply"]) == 2
    assert "'reply' is not one of 'text', 'json', 'markdown'" in capsys.readouterr().err
