import base64
import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doctor.secrets import redaction
from doctor.secrets.patterns import credentials
from doctor.secrets.redaction import MASK, printable, redact, redact_data
from tests.secrets.leaks import CONSTRAINT_LEAKS, EVIDENCE, LEAKS, SECRET

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=100)
MARKS = (SECRET.lower(), "0123456789abcdef")


def planted(text):
    return text.replace("SECRET", SECRET)


def leaks(text):
    return any(mark in redact(text).lower() for mark in MARKS)


def merged(text):
    """As Heat rewrites a child's reason for its parent."""
    return ": ".join(part.strip() for part in text.split(":"))


@pytest.mark.parametrize("text", LEAKS)
def test_a_planted_secret_is_masked_in_both_spellings(text):
    assert not leaks(planted(text))
    assert "\n" in text or not leaks(merged(planted(text)))


@pytest.mark.parametrize("text", [t for t in CONSTRAINT_LEAKS if "licence" in t])
def test_an_event_that_is_cut_anywhere_shows_no_part_of_the_value(text):
    whole = planted(text)
    cuts = (redact(whole[:length]).lower() for length in range(len(whole)))
    assert [cut for cut in cuts if SECRET[:3].lower() in cut] == []


@pytest.mark.parametrize("text", EVIDENCE)
def test_evidence_stays(text):
    assert redact(text) == text


@pytest.mark.parametrize(
    ("text", "safe"),
    [
        (
            'k.Properties.pw: "hunter2" does not match pattern "[a-z]+"',
            f'k.Properties.pw: "{MASK}" does not match pattern "[a-z]+"',
        ),
        (
            "Parameter 'pin' is invalid: 48213 is out of range",
            f"Parameter 'pin' is invalid: {MASK} is out of range",
        ),
        ("db?password=x1&host=192.0.2.1", f"db?password={MASK}&host=192.0.2.1"),
        ("token=abc1: Connection refused", f"token={MASK}: Connection refused"),
        ("password: 'cut\nNo route to host", f"password: '{MASK}\nNo route to host"),
        ("İİİ token=abc1 end", f"İİİ token={MASK} end"),
        ("pass\x1b[0mword=x1", f"password={MASK}"),
    ],
)
def test_only_the_secret_goes(text, safe):
    assert redact(text) == safe


def test_a_lone_line_of_a_key_is_masked_and_a_hash_is_not():
    chance = random.Random(1)
    for _ in range(300):
        drawn = chance.randbytes(chance.choice((48, 57)))
        line = base64.b64encode(drawn).decode()
        assert (
            redact(f"part-001: line 9: {line}: not found") == f"part-001: line 9: {MASK}: not found"
        )
        assert redact(f"{drawn.hex()} {drawn.hex().upper()}").count(MASK) == 0


def test_what_cloud_init_says_around_user_data_stays():
    said = "Unhandled non-multipart (text/x-not-multipart) userdata: '%s...' and goes on"
    assert redact(said % "b'mysql shop hunter2'") == said % MASK


def test_json_still_parses():
    inner = json.dumps({"token": SECRET, "host": "db"})
    safe = json.loads(redact(json.dumps({"password": SECRET, "body": inner})))
    assert safe["password"] == MASK
    assert json.loads(safe["body"]) == {"token": MASK, "host": "db"}


def test_data_is_masked_by_field_and_by_content():
    data = {"admin_pass": 1234, "token": "", "list": [{"note": f"password={SECRET}"}], "n": 2}
    safe = {"admin_pass": MASK, "token": "", "list": [{"note": f"password={MASK}"}], "n": 2}
    assert redact_data(data) == safe


def test_nothing_that_a_terminal_acts_on_stays():
    assert printable("\x1b[2Ja\x1b]0;title\x07b\x9b1mc\u202ed\x00\r\ne\t") == "abcd\ne\t"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("module", "name"),
    [(redaction, "_FINDERS"), (credentials, "_PATTERNS"), (credentials, "_QUOTED_FILES")],
    ids=["finders", "credentials", "quoted files"],
)
@pytest.mark.usefixtures("uncached_redaction")
def test_without_any_one_guard_a_planted_secret_gets_through(monkeypatch, module, name):
    guards = getattr(module, name)
    for guard in guards:
        monkeypatch.setattr(module, name, [other for other in guards if other is not guard])
        assert any(leaks(planted(text)) for text in LEAKS), guard


FRAGMENTS = [word for text in (*LEAKS, *EVIDENCE) for word in text.split(" ")]
jumbles = st.lists(
    st.sampled_from([*FRAGMENTS, MASK]) | st.sampled_from(" \n\"'\\:=|") | st.text(max_size=3),
    max_size=12,
).flatmap(lambda words: st.sampled_from(["".join(words), " ".join(words)]))


@seeded
@given(jumbles | st.sampled_from(LEAKS))
def test_redacting_twice_changes_nothing(text):
    assert redact(redact(text)) == redact(text)


@seeded
@given(st.sampled_from(LEAKS), st.lists(st.sampled_from(EVIDENCE), min_size=2, max_size=4))
def test_a_secret_is_found_among_other_lines(leak, lines):
    assert not leaks("\n".join([*lines[1:], planted(leak), lines[0]]))


@seeded
@given(st.text(st.characters(codec="ascii", categories=["L", "N", "P", "S", "Zs"]), max_size=12))
def test_no_punctuation_in_a_rejected_value_ends_its_mask_early(noise):
    reason = f'Property error: k.Properties.code: "{SECRET}{noise}{SECRET}" does not match pattern'
    assert not leaks(reason)
    assert not leaks(merged(reason))
