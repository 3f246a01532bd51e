"""What keeps a run cheap: nothing is fetched twice, kept for too long, or done in turn."""

import gc
import threading
import weakref
from collections import Counter
from contextlib import suppress

import pytest

from doctor.cloud.http import reader
from doctor.cloud.http.workers import Workers
from doctor.model.cloud import Service
from doctor.model.errors import Missing
from doctor.openstack.heat import Address, Heat
from tests.cloud.standin import HEAT, NOVA, answers, cloud_on, sent
from tests.lab.harness.running import replay

SHOP = Address("shop", "s1")
RESOURCES = f"{HEAT}/stacks/shop/s1/resources"
NESTED = [{"rel": "nested", "href": f"{HEAT}/stacks/child/s2"}]
IN_CHILD = {"resource_name": "b", "links": [{"rel": "stack", "href": f"{HEAT}/stacks/child/s2"}]}


def heat_with(own, below=()):
    http = answers()
    http.register_uri("GET", RESOURCES, json={"resources": [own]})
    http.register_uri("GET", f"{RESOURCES}?nested_depth=100", json={"resources": [own, *below]})
    return Heat(cloud_on(http)), http


@pytest.mark.parametrize(("links", "below", "requests"), [([], [], 1), (NESTED, [IN_CHILD], 2)])
def test_a_stacks_own_rows_are_its_tree_only_if_it_holds_no_stack(links, below, requests):
    heat, http = heat_with({"resource_name": "a", "links": links}, below)
    heat.resources(SHOP)
    assert heat.resource_tree(SHOP).get("s2", []) == below
    assert len(sent(http)) == requests


def test_a_stacks_own_rows_are_taken_from_its_tree():
    own = {"resource_name": "a", "links": NESTED}
    heat, http = heat_with(own, [IN_CHILD])
    heat.resource_tree(SHOP)
    assert (heat.resources(SHOP), len(sent(http))) == ((own,), 1)


def test_a_planned_retry_lists_no_resources_or_events_again():
    outcome = replay("each-role")
    assert "which does no harm" in " ".join(outcome.stdout.split())
    asked = Counter(each.request.partition("?")[0].rpartition("/")[2] for each in outcome.played)
    parts = ("resources", "events", "template", "environment", "files")
    assert [asked[part] for part in parts] == [1, 1, 1, 1, 0]


def test_a_reports_stacks_share_what_heat_says_of_others_for_a_minute(monkeypatch):
    heat, http = heat_with({"resource_name": "a"})
    for _ in range(3):
        Heat(heat.cloud.for_one_stack().shared()).resource_tree(SHOP)
    assert len(sent(http)) == 1
    later = reader.time.monotonic() + 61
    monkeypatch.setattr(reader.time, "monotonic", lambda: later)
    Heat(heat.cloud.for_one_stack().shared()).resource_tree(SHOP)
    assert len(sent(http)) == 2


def test_a_remembered_failure_keeps_nothing_of_those_who_met_it():
    http = answers()
    gone = {"itemNotFound": {"message": "Flavor big could not be found."}}
    http.register_uri("GET", f"{NOVA}/flavors/big", status_code=404, json=gone)
    cloud = cloud_on(http)

    def ask():
        in_hand = set()
        with suppress(Missing):
            cloud.get(Service.NOVA, "/flavors/big")
        return weakref.ref(in_hand)

    held = [ask(), ask()]
    gc.collect()
    assert [each() for each in held] == [None, None]
    assert len(sent(http)) == 1


def test_each_server_gets_the_proxy_that_the_environment_gives_it(monkeypatch):
    monkeypatch.setenv("https_proxy", "http://127.0.0.1:9")
    monkeypatch.setenv("no_proxy", "nova.test")
    heat, http = heat_with({"resource_name": "a"})
    http.register_uri("GET", f"{NOVA}/servers", json={})
    for _ in range(2):
        Heat(heat.cloud.afresh()).resources(SHOP)
        heat.cloud.fetch(Service.NOVA, "/servers")
    used = [request.proxies.get("https") for request in http.request_history[-4:]]
    assert used == ["http://127.0.0.1:9", None] * 2


def test_work_goes_side_by_side_even_when_it_nests():
    workers, all_there = Workers(3), threading.Barrier(9, timeout=20)

    def inner(number):
        all_there.wait()
        return number

    found = workers.each(lambda n: workers.each(inner, range(n, n + 3)), (0, 3, 6))
    assert found == ((0, 1, 2), (3, 4, 5), (6, 7, 8))


def test_the_first_error_in_order_is_raised_and_ends_the_work():
    started, second_failed = [], threading.Event()

    def work(number):
        started.append(number)
        second_failed.set() if number else second_failed.wait(20)
        raise LookupError(number)

    with pytest.raises(LookupError, match="0"):
        Workers(2).each(work, range(100))
    assert sorted(started) == [0, 1]
