import pytest

from doctor.render.phrases import without_request_ids

SAID = "Heat: The port cannot have a Floating IP."
IDS = "Neutron server returns request_ids: ['req-5d0c1f7e-0000-4000-8000-000000000001']"


@pytest.mark.parametrize("gap", ["\n", " "])
def test_neutrons_request_ids_go_wherever_heat_cut_them(gap):
    cuts = range(len("Neutron"), len(IDS) + 1)
    assert {without_request_ids(SAID + gap + IDS[:at]) for at in cuts} == {SAID}


@pytest.mark.parametrize(
    "text", ["Cannot reach the Neutron server", "It failed. Neutron server is down"]
)
def test_other_words_about_neutron_stay(text):
    assert without_request_ids(text) == text
