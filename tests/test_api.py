"""doctor.api keeps what docs/api.md promises."""

import inspect
import json
import re
import subprocess
import sys
from contextlib import chdir

import pytest

from doctor import api
from doctor.cli.dispatch import run
from doctor.cloud.http.replay import Cassette
from tests.lab.harness.running import playing, replay
from tests.lab.harness.scenario import ROOT, load

PAGE = (ROOT / "docs/api.md").read_text("utf-8")


def recording_of(name):
    scenario = load(name)
    return playing(Cassette.read(scenario.cassette_path(scenario.expect[0])))


def test_the_examples_run(tmp_path):
    examples = re.findall(r"```python\n(.*?)```", PAGE, re.S)
    assert len(examples) == 2
    with recording_of("port-deleted"), chdir(tmp_path):
        exec("\n".join(examples), {})


def test_the_page_names_every_function_and_argument():
    functions = filter(inspect.isfunction, (getattr(api, name) for name in api.__all__))
    names = {name for each in functions for name in inspect.signature(each).parameters}
    code = " ".join(re.findall("`([^`\n]+)`", PAGE))
    assert {*names, *api.__all__} - set(re.findall(r"\w+", code)) == set()


def assert_same_names(result, document):
    if isinstance(document, list):
        for pair in zip(result, document, strict=True):
            assert_same_names(*pair)
    elif isinstance(document, dict) and not isinstance(result, dict):
        for name, value in document.items():
            assert_same_names(getattr(result, name), value)
    elif not hasattr(result, "tzinfo"):
        assert result == document


def test_a_diagnosis_is_the_commands():
    printed = json.loads(replay("two-causes", "-f", "json", "--timeline").stdout)
    with recording_of("two-causes"):
        result = api.diagnose("two-causes", timeline=True)
    assert printed["findings"] and printed["timeline"]
    assert_same_names(result, printed)


def test_a_report_is_the_commands():
    printed = json.loads(replay("a-morning", "-f", "json", "--rate=0").stdout)
    with recording_of("a-morning"):
        result = api.report(rate=0)
    assert result.problems
    assert_same_names(result.problems, printed["problems"])
    assert_same_names(result.stacks, printed["stacks"])


@pytest.mark.parametrize(
    "call",
    [
        api.triage,
        api.check,
        lambda: api.triage(text=" "),
        lambda: api.triage("a.txt", text="b"),
        lambda: api.diagnose("shop", operation=0),
        lambda: api.plan("shop"),
        lambda: api.plan("shop", existing=True, environments="file:///env.yaml"),
        lambda: api.report(projects="a", all_projects=True),
        lambda: api.exit_code(api.triage(text="Stack CREATE failed"), "new"),
    ],
)
def test_bad_usage_is_refused(call):
    with pytest.raises(api.BadInput):
        call()


def test_only_the_command_raises_the_recursion_limit(tmp_path):
    chain = {f"c{n}": {"not": f"c{n + 1}"} for n in range(600)} | {"c600": True}
    resources = {"a": {"type": "OS::Heat::None", "condition": "c0"}}
    template = {"heat_template_version": "rocky", "conditions": chain, "resources": resources}
    path = tmp_path / "t.yaml"
    path.write_text(json.dumps(template))
    assert run(["check", str(path)]) == 0
    with pytest.raises(api.BadInput, match="nest too deeply"):
        api.check(path)


@pytest.mark.slow
def test_the_process_is_left_as_it_was(tmp_path):
    """In a process of its own, as the command line has changed this one's loggers."""
    done = subprocess.run(
        [sys.executable, "-m", "tests.api_host", tmp_path],
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
