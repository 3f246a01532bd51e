"""The retry of a wide group is planned from a list of its servers, where that costs less."""

import pytest

from tests.lab.bench.wide import NO_HOST, add_wide_stack


@pytest.fixture
def planned(cloud, report):
    """Gives the closing step's text, and how many single servers and pages were asked for."""

    def plan():
        (stack,) = (each for each in report().json["stacks"] if each["stack"]["name"] == "wide")
        singles = {request for request in cloud.requests if "/servers/0" in request}
        pages = [request for request in cloud.requests if "/servers/detail" in request]
        return stack["findings"][-1]["fixes"][-1]["text"], len(singles), len(pages)

    return plan


def test_hundreds_of_failed_servers_are_not_asked_for_one_by_one(cloud, planned):
    add_wide_stack(cloud, 320, (NO_HOST,), nested=False)
    text, singles, pages = planned()
    assert "and 315 more again, which does no harm" in text
    assert singles + pages < 10


def test_a_list_that_is_refused_changes_only_the_cost(cloud, planned):
    add_wide_stack(cloud, 60, (NO_HOST,), nested=False)
    cloud.refuse("/servers/detail", 403)
    text, singles, _ = planned()
    assert "It builds" in text and "and 55 more again" in text
    assert singles >= 60
