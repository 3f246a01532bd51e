"""Steps can be told apart, alike in every format."""

import re
from dataclasses import replace

import pytest
from markdown_it import MarkdownIt

from doctor.model.findings import Fix, Risk
from doctor.render.documents import render_document
from doctor.render.page import Screen, wrapped
from doctor.render.steps import numbered
from doctor.render.text import render_text
from tests.render.test_text_stays_text import full_of

LOSSES = ('It deletes "data".', 'It replaces "web".')
FIXES = (
    Fix("Clear it.", ("clear", "a")),
    Fix("Clear it.", ("clear", "b")),
    Fix("Or, in the template, drop it."),
    Fix(" ".join(("Update.", *LOSSES)), ("update",), Risk.DESTRUCTIVE, effects=LOSSES),
)
PLAIN = full_of("plain")
DIAGNOSIS = replace(PLAIN, findings=(replace(PLAIN.findings[0], fixes=FIXES),))


def test_a_terminal():
    assert """
  fix       1. Clear it.
               clear a
               clear b
            or in the template, drop it.
            2. Update.
               - It deletes "data".
               - It replaces "web".
               update  # destructive
""" in render_text(DIAGNOSIS, Screen(80))


def test_a_headline_that_is_too_wide_breaks_before_its_verdict():
    named = replace(PLAIN, stack=replace(PLAIN.stack, name="n" * 50, status="UPDATE_FAILED"))
    whole = render_text(named, Screen(200)).splitlines()[0]
    first, second, *_ = render_text(named, Screen(len(whole) - 1)).splitlines()
    assert f"{first} · {second}" == whole


def test_a_reply():
    told = " ".join(render_document("reply", DIAGNOSIS).split())
    assert "1. Clear it. clear a clear b or in the template, drop it. 2. Careful" in told
    assert 'Update. - It deletes "data". - It replaces "web". update' in told


def test_markdown_is_one_list_with_the_commands_inside_it():
    page = MarkdownIt().render(render_document("markdown", DIAGNOSIS))
    [steps] = re.findall(r"<ol>(.*)</ol>", page, re.S)
    assert steps.count("<li>\n<p>") == 2
    assert re.search(
        "clear a\nclear b.*Or</strong> in the.*Destructive.*<li>It del.*update", steps, re.S
    )


def test_html_gives_an_alternative_no_number():
    page = render_document("html", DIAGNOSIS)
    assert re.findall(r'<li value="(\d)"( class="unnumbered")?', page) == [
        ("1", ""),
        ("1", ' class="unnumbered"'),
        ("2", ""),
    ]


def test_a_note_is_no_step():
    steps = numbered((FIXES[0], Fix("Note: updates leave it as it is."), FIXES[3]))
    assert [step.marker for step in steps] == ["1.", "", "2."]


def test_an_alternative_to_nothing_is_a_step():
    [step] = numbered(FIXES[2:3], after=4)
    assert (step.marker, step.text) == ("5.", "In the template, drop it.")


@pytest.mark.parametrize("width", range(30, 60, 7))
def test_a_command_in_a_sentence_stays_on_one_line(width):
    command = "`openstack stack cancel shop`"
    lines = wrapped(f"If the wait goes on, stop it with {command} and look again.", width)
    assert any(command in line for line in lines)
    assert max(map(len, lines)) <= width
