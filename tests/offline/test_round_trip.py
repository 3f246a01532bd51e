"""The real clients' output for each recorded stack, pasted back.

All the forms of all the scenarios take minutes, so here each scenario gets a few, and between them
they cover every form many times. The triage benchmark runs the whole set.
"""

import zlib

import pytest

from tests.offline.client_output import forms
from tests.offline.round_trip import RoundTrip, recorded, scenario_names
from tests.sampling import sampled

FORMS_A_SCENARIO = 2


def trip_of(name):
    live = recorded(name)
    trip = live and RoundTrip(live)
    if not (trip and trip.usable):
        pytest.skip("not a diagnosis of one stack")
    return trip


@pytest.mark.parametrize("name", sampled(zip(scenario_names()), every=16))
def test_pasted_output_gives_the_live_rule_or_claims_no_more_than_it_shows(name):
    trip, every = trip_of(name), forms()
    first, step = zlib.crc32(name.encode()), len(every) // FORMS_A_SCENARIO + 1
    some = [every[(first + turn * step) % len(every)] for turn in range(FORMS_A_SCENARIO)]

    assert {form: trip.fault(*form)[1] for form in some} == dict.fromkeys(some)


@pytest.mark.slow
def test_every_form_that_has_reasons_gives_the_rule_of_a_nested_failure():
    trip = trip_of("router-missing-in-a-child")

    results = {form: trip.fault(*form) for form in forms()}

    assert results == {
        form: (form[0] not in ("stack list", "resource list"), None) for form in forms()
    }
