import base64
import hashlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doctor.secrets.known_values import KnownValues
from doctor.secrets.redaction import MASK, mask_spans, redact


def masker(secrets):
    return lambda text: mask_spans(text, KnownValues(secrets).find(text))


@pytest.mark.parametrize(
    ("secret", "text", "safe"),
    [
        ("k9:Tango_77", "no image k9: Tango_77 here", f"no image {MASK} here"),
        ("k9_Tango_77", "web-k9-tango-77 login:", f"web-{MASK} login:"),
        ("k9/Tango 77", "GET /?q=k9%2FTango%2077", f"GET /?q={MASK}"),
        ("k9-Tango-77", base64.b64encode(b"k9-Tango-77").decode(), f"{MASK}="),
        ("k9-Tango-77", "the event ends in k9-Tan", f"the event ends in {MASK}"),
        ("two more words", "password=two more words here", f"password={MASK} here"),
        ("quince", "sent 7175696e6365 twice", f"sent {MASK} twice"),
        ("quince", f"sum {hashlib.md5(b'quince').hexdigest()}", f"sum {MASK}"),
        ("it's $5", r"+ login it\'s\ \$5", f"+ login {MASK}"),
        ("a&b<c", "<p>a&amp;b&lt;c</p>", f"<p>{MASK}</p>"),
        ("shop:Tango77x@db", "no such user Tango77x", f"no such user {MASK}"),
        ("Zq7xYb3NkLm2Pw9RtVc4", "Zq7xYb3N kLm2Pw9R tVc4", f"{MASK} {MASK} {MASK}"),
        ("port", "port of the report", f"{MASK} of the report"),
        ("on", "no space on device", "no space on device"),
    ],
)
def test_a_known_value_is_masked_in_each_spelling(secret, text, safe):
    assert masker([secret])(redact(text)) == safe


ID = "868bb22e-cac0-4961-bf05-88978a81ab48"


@pytest.mark.parametrize("secret", ["4961", "77e0cac09d13f2b6a45c80de", "ab48-and-more"])
def test_an_id_that_shares_a_few_digits_with_a_secret_stays_whole(secret):
    assert masker([secret])(f"{secret} at server {ID}") == f"{MASK} at server {ID}"


def test_a_secret_that_is_an_id_is_masked():
    assert masker([ID])(f"token {ID} expired") == f"token {MASK} expired"


@settings(derandomize=True, deadline=None, database=None, max_examples=100)
@given(st.text(st.characters(codec="ascii", categories=["L", "N", "P", "Zs"]), max_size=8))
def test_a_known_value_is_masked_whatever_it_holds(noise):
    secret = f"Zq7x{noise}Yb3N"
    mask = masker([secret])
    safe = mask(redact(f"login failed for {secret} at 192.0.2.7, with token={secret}"))
    assert "Zq7x" not in safe
    assert "Yb3N" not in safe
    assert "192.0.2.7" in safe
    assert mask(safe) == safe
