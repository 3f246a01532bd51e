"""A bad rule file is refused with its file, line and reason."""

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from doctor.cli.dispatch import run
from doctor.model.errors import BadInput
from doctor.rulebook.book import load_rulebook
from doctor.rulebook.examples import run_examples

RULE = """\
id: jam
title: A jam
match:
  message: 'widget (?P<name>\\w+) jammed'
owner: project-owner
causes:
  - id: recent
    when: {deletion.user_id: ann}
    summary: Ann jammed {{ name }}
  - summary: "{{ name }} jammed"
    fix:
      - {text: Look., run: [openstack, server, show, "{{ name }}"], risk: read-only}
explain: It jams.
examples:
  - {name: hit, given: widget w jammed}
  - {name: miss, given: widget w is fine, expect: nothing}
"""


def load(tmp_path, text):
    (tmp_path / "jam.yaml").write_bytes(text if isinstance(text, bytes) else text.encode())
    return load_rulebook([tmp_path])


@pytest.mark.parametrize(
    ("old", "new", "line", "reason"),
    [
        ("owner: project-owner", "ownr: x\nowner: project-owner", 5, "did you mean 'owner'"),
        ("owner: project-owner", "owner: nobody", 5, "is not one of"),
        ("owner: project-owner", "owner: project-owner\ntitle: again", 6, "given twice"),
        ("  message", "\tmessage", 4, "a tab"),
        ("jammed'", "jammed('", 4, "bad regular expression"),
        ("<name>", "<stack>", 4, "would hide the fact"),
        ("deletion.user_id", "deletion.userid", 8, "did you mean 'user_id'"),
        ("deletion.user_id", "deletoin.user_id", 8, "did you mean 'deletion'"),
        ("ann}", "{like: ann}}", 8, "unknown key 'like'"),
        ("Ann jammed {{ name }}", "Ann jammed {{ nmae }}", 9, "unknown name 'nmae'"),
        ("Ann jammed {{ name }}", "Ann jammed {{ name", 9, "bad Jinja"),
        ("Ann jammed {{ name }}", "Ann {{ name | shout }}", 9, "shout"),
        ("  - summary:", "  - when: {name: x}\n    summary:", 10, "fallback"),
        ("  - id: recent", "  - include: nothing\n  - id: recent", 7, "nothing to include"),
        (", risk: read-only", "", 12, "'risk' is a required"),
        (", expect: nothing", "", 14, "near miss"),
    ],
)
def test_refusals(tmp_path, old, new, line, reason):
    with pytest.raises(BadInput) as refusal:
        load(tmp_path, RULE.replace(old, new))
    assert refusal.value.message.startswith(f"{tmp_path / 'jam.yaml'}:{line}: ")
    assert reason in refusal.value.message


@pytest.mark.parametrize(
    "saved", [RULE.replace("\n", "\r\n").encode(), RULE.encode("utf-8-sig"), RULE.encode("utf-16")]
)
def test_a_rule_saved_on_windows_is_the_same_rule(tmp_path, saved):
    assert load(tmp_path, saved)["jam"].data == yaml.safe_load(RULE)


def test_two_files_may_not_share_an_id(tmp_path):
    (tmp_path / "copy.yml").write_text(RULE)
    with pytest.raises(BadInput, match="already used"):
        load(tmp_path, RULE)


def test_a_rule_overrides_the_built_in_one_of_its_id(tmp_path):
    assert (
        load(tmp_path, RULE.replace("id: jam", "id: no-valid-host"))["no-valid-host"].title
        == "A jam"
    )


def test_rules_test_fails_on_an_example_that_is_wrong(tmp_path, capsys):
    load(tmp_path, RULE)
    assert run(["rules", "test", "jam", "--rules", str(tmp_path)]) == 0
    load(tmp_path, RULE.replace("w is fine", "w jammed"))
    assert run(["rules", "test", "jam", "--rules", str(tmp_path)]) == 1
    assert "this near miss matches" in capsys.readouterr().out


def places(data, at=()):
    yield at
    if isinstance(data, dict | list):
        for step in data if isinstance(data, dict) else range(len(data)):
            yield from places(data[step], (*at, step))


ODD = [None, 3, True, "", "{{", "(", [], [[]], {}, {1: 2}, {"not": {}}, {"all": []}, ["x", 1]]


@pytest.mark.slow
@settings(derandomize=True, max_examples=120, deadline=None)
@given(st.sampled_from(list(places(yaml.safe_load(RULE)))[1:]), st.sampled_from(ODD))
def test_any_damaged_rule_is_refused_or_works(tmp_path_factory, at, value):
    rule = parent = yaml.safe_load(RULE)
    for step in at[:-1]:
        parent = parent[step]
    parent[at[-1]] = value
    try:
        book = load(tmp_path_factory.mktemp("rules"), yaml.safe_dump(rule, sort_keys=False))
    except BadInput as refusal:
        assert "jam.yaml:" in refusal.message
    else:
        assert list(run_examples(book, book["jam"]))
