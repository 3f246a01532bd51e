"""`stack-doctor check` as a user meets it."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from doctor.cli.dispatch import run

WRONG = "resources:\n  key:\n    type: OS::Heat::RandomString\n    properties:\n      lenght: 8%s\n"
SECRET = "correct-horse"


@pytest.fixture
def doctor(write, capsys):
    def call(template, *arguments):
        path = write("main.yaml", template) if isinstance(template, str) else template
        code = run(["check", str(path), *arguments])
        shown = capsys.readouterr()
        return code, shown.out + shown.err

    return call


def test_text_shows_the_line_and_marks_the_place(doctor):
    assert doctor(WRONG % "") == (
        1,
        "main.yaml:6:7: error [unknown-property]\n"
        "  OS::Heat::RandomString has no property 'lenght'. Did you mean length?\n"
        "        6 |       lenght: 8\n"
        "          |       ^^^^^^\n"
        "\n"
        "1 error in 1 template\n",
    )


@pytest.mark.parametrize(("rule", "code"), [("unknown-property", 0), ("duplicate-key", 1)])
def test_a_comment_mutes_one_rule_at_one_place(doctor, rule, code):
    assert doctor(WRONG % f"  # stack-doctor: ignore={rule}")[0] == code


def test_a_comment_on_the_line_above_mutes_only_the_next(doctor):
    text = WRONG % "\n      # stack-doctor: ignore=unknown-property\n      slat: a\n      other: b"
    findings = json.loads(doctor(text, "-f", "json")[1])["findings"]
    assert [finding["location"]["line"] for finding in findings] == [6, 9]


def test_sarif_places_each_result(doctor):
    [run_] = json.loads(doctor(WRONG % "", "-f", "sarif")[1])["runs"]
    [result] = run_["results"]
    assert run_["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"]
    assert (result["level"], result["locations"][0]["physicalLocation"]) == (
        "error",
        {"artifactLocation": {"uri": "main.yaml"}, "region": {"startLine": 6, "startColumn": 7}},
    )


@pytest.mark.parametrize("form", ["text", "json", "sarif", "markdown"])
@pytest.mark.parametrize(
    "template",
    [
        f"parameters:\n  p: {{type: number, hidden: true, default: {SECRET}}}",
        f"parameters:\n  p: {{type: string, hidden: true, default: {SECRET}, lable: x}}",
        f"parameters:\n  p: {{type: string, hidden: true, default: {SECRET}, constraints: [allowed_values: [{SECRET}s]]}}",
        f"parameters: {{p: {{type: string, hidden: true, default: {SECRET}}}}}\n"
        "resources: {a: {type: OS::Heat::RandomString, properties: {length: {get_param: p}}}}",
        f"resources: {{a: {{type: OS::Nova::Server, properties: {{user_data: {SECRET}, x: 1}}}}}}",
        f"parameters:\n  p: {{type: string, hiden: true, default: {SECRET}}}",
        f"parameters:\n  p: {{type: number, hidden: true, default: x}}  # was {SECRET}",
        f"parameters:\n  p:\n    default: {SECRET}: x\n    hidden: true",
        f"resources: {{a: {{type: OS::Nova::Server, properties: {{user_dta: {SECRET}}}}}}}",
        f"parameters: {{p: {{type: json, hidden: true, default: {{{SECRET}: 1}}}}}}\n"
        "resources: {a: {type: OS::Nova::Server, properties: {networks: [get_param: p]}}}",
        f"resources:\n  a:\n    properties:\n      user_data: |\n        echo\n\tlogin {SECRET}",
    ],
)
def test_no_format_shows_a_secret(doctor, template, form):
    code, shown = doctor(template, "-f", form)
    assert code == 1
    assert SECRET not in shown


def test_a_line_that_does_not_parse_is_shown_if_no_secret_can_be_in_it(doctor):
    assert "name: web: db" in doctor("resources:\n  a:\n    properties:\n      name: web: db")[1]


@pytest.mark.parametrize("name", ["p", "pp"])
def test_a_hidden_value_in_an_environment_is_masked(doctor, write, name):
    write("env.yaml", f"parameters:\n  {name}: {SECRET}")
    _, shown = doctor("parameters: {p: {type: number, hidden: true}}", "-e", "env.yaml")
    assert "p: ******" in shown
    assert SECRET not in shown


def test_a_terminal_escape_in_a_template_stays_text(doctor):
    code, shown = doctor('resources: {"a\\e[2J": {type: OS::Heat::None, depends_on: "b\\e[2J"}}')
    assert code == 1
    assert "\x1b" not in shown


BOMB = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]\n" for n in range(1, 12)
)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (BOMB, "aliases expand"),
        ("a: " + "[" * 100_000, "500 deep"),
        ('{"heat_template_version": ' + "[" * 100_000, "500 deep"),
        ("# padding\n" * 500_000, "4 MiB"),
        ('{"heat_template_version": %s}' % ("9" * 5_000), "too long"),
    ],
    ids=["aliases", "depth", "depth in JSON", "size", "digits"],
)
def test_input_beyond_our_limits_is_refused_by_name(doctor, text, reason):
    code, shown = doctor(text)
    assert code == 2
    assert reason in shown


def test_nesting_within_our_limits_is_checked(doctor):
    deep = "[" * 480 + "{get_param: gone}" + "]" * 480
    _, shown = doctor(f"resources: {{a: {{type: OS::Heat::Value, properties: {{value: {deep}}}}}}}")
    assert "no parameter 'gone'" in shown


def test_a_file_that_cannot_be_read_is_bad_usage(doctor):
    assert doctor(Path("absent.yaml"))[0] == 2


@pytest.mark.parametrize(
    ("encoding", "newline", "expected"),
    [
        ("utf-8-sig", "\r\n", "main.yaml:6:7: error"),
        ("utf-8", "\r", "main.yaml:6:7: error"),
        ("utf-16", "\n", "UTF-16"),
    ],
)
def test_other_ways_to_save_a_file(doctor, write, encoding, newline, expected):
    path = write("main.yaml", WRONG % "")
    path.write_bytes(path.read_text().replace("\n", newline).encode(encoding))
    assert expected in doctor(path)[1]


@pytest.mark.slow
def test_offline_it_never_loads_the_sdk(write):
    path = write("main.yaml", WRONG % "")
    script = f"import sys, doctor.cli.dispatch as m; m.run(['check', '{path}']); print('openstack' in sys.modules)"
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert output.endswith("1 error in 1 template\nFalse\n")
