"""A busy project's servers are listed in detail only where ids would not give the same answer."""

from contextlib import ExitStack

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doctor.cloud.http.reader import connect
from doctor.model.cloud import CloudChoice, Limits
from doctor.openstack.projects import OneProject
from doctor.openstack.running import _among_listed, list_flavors
from tests.lab.harness import site
from tests.lab.harness.projects import prepare_project
from tests.probes.canned import probed

SMALL, LARGE, HUGE, RETIRED = (
    {"id": name, "name": name, "ram": ram, "vcpus": 1, "disk": 10}
    for name, ram in {"small": 512, "large": 8192, "huge": 65536, "retired": 65536}.items()
)


def built(running, asked=HUGE, listed=None, made=("small", "retired", "large", "huge")):
    """The fact, and how many servers Nova had to show in detail. It sorts flavors as `made`."""
    servers = [
        {"id": f"{n:04}", "hostId": "h", "flavor": each | {"original_name": each["name"]}}
        for n, each in enumerate(running)
    ]
    detailed, listed = [], [] if listed is None else listed

    def ids(request):
        query, chosen = request.qs, servers
        assert "ACTIVE" in query["status"] and "ERROR" not in query["status"]
        if "sort_key" in query:
            chosen = sorted(servers, key=lambda each: made.index(each["flavor"]["id"]))
            chosen = chosen[:: -1 if "desc" in query["sort_dir"] else 1]
        for name in query.get("flavor", ()):
            chosen = [each for each in chosen if each["flavor"]["id"] == name]
        found, limit = [{"id": each["id"]} for each in chosen], int(query["limit"][0])
        for marker in query.get("marker", ()):
            found = found[found.index({"id": marker}) + 1 :]
        listed.append(found[:limit])
        more = [{"rel": "next", "href": "?marker=next"}] if len(found) >= limit else []
        return {"servers": found[:limit], "servers_links": more}

    def details(_):
        detailed.extend(servers)
        return {"servers": servers}

    answers = {
        "nova /flavors/detail": {"flavors": [SMALL, LARGE, asked]},
        "nova /servers": ids,
        "nova /servers/detail": details,
        "nova /os-availability-zone": 403,
    }
    return probed("build", answers, properties={"flavor": "huge"}), len(detailed)


@pytest.mark.parametrize(("copies", "detailed"), [(1, 3), (20, 0), (80, 0)])
def test_the_answer_is_the_same_for_few_servers_and_for_many(copies, detailed):
    fact, shown = built([SMALL, SMALL, LARGE] * copies)
    assert (fact["largest"], fact["outsized"], fact["alike"]) == ("large", ["RAM"], 0)
    assert (fact["smaller"], shown) == ("large", detailed)


def test_servers_of_the_same_flavor_are_counted():
    assert built([SMALL] * 50 + [HUGE] * 7)[0]["alike"] == 7


def test_a_count_that_stops_at_a_page_says_so():
    fact, _ = built([HUGE] * 300)
    assert (fact["alike"], fact["more_alike"]) == (250, True)
    assert "more_alike" not in built([HUGE] * 200)[0]


def test_hundreds_of_servers_cost_no_more_than_dozens():
    costs, facts = [], []
    for copies in (20, 300):
        facts.append(built([SMALL, SMALL, LARGE] * copies, listed=(listed := [])))
        costs.append(sum(map(len, listed)))
    assert costs[0] == costs[1] < 40
    assert facts[0] == facts[1] and facts[0][0]["outsized"] == ["RAM"]


def test_a_flavor_with_few_servers_needs_no_request_for_its_first():
    def requests(running):
        built(running, listed=(listed := []))
        return len(listed)

    assert requests([SMALL] * 2 + [LARGE] * 600) == requests([LARGE] * 60)
    assert requests([SMALL] * 60 + [LARGE] * 2) == requests([SMALL] * 60) + 1


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(
    st.permutations(["small", "retired", "large", "huge"]),
    *[st.sampled_from([0, 1, 4, 5, 6, 20, 21, 30])] * 3,
    st.booleans(),
)
def test_details_are_read_only_for_a_flavor_that_is_no_longer_listed(
    made, small, large, huge, has_retired
):
    running = [SMALL] * small + [LARGE] * large + [HUGE] * huge + [RETIRED] * has_retired
    fact, detailed = built(running, made=made)
    assert not has_retired or fact["outsized"] == []
    assert detailed == (len(running) if has_retired or len(running) <= 20 else 0)


@settings(max_examples=25, deadline=None, derandomize=True, database=None)
@given(st.permutations(["small", "retired", "large", "huge"]), st.integers(0, 30), st.booleans())
def test_a_server_whose_flavor_is_no_longer_listed_still_counts(made, place, has_large):
    running = [SMALL, LARGE if has_large else SMALL] * 15
    fact, _ = built([*running[:place], RETIRED, *running[place:]], made=made)
    assert (fact["largest"], fact["outsized"]) == ("retired", [])


def test_among_hundreds_such_a_server_leaves_the_largest_unknown():
    fact, detailed = built([SMALL] * 300 + [RETIRED])
    assert (fact["smaller"], fact["smaller_runs"], detailed) == ("small", True, 0)
    assert not {"largest", "outsized"} & fact.keys()


def test_a_spec_that_the_flavor_gained_since_its_servers_were_built_is_special():
    fact, _ = built([HUGE] * 60, asked=HUGE | {"extra_specs": {"trait:GPU": "required"}})
    assert fact["special"] == ["trait:GPU=required"]


@pytest.mark.parametrize(
    ("key", "value", "narrows"),
    [
        ("resources:DISK_GB", "0", False),
        ("resources:VGPU", "10", True),
        ("hw:mem_encryption", "False", False),
        ("hw:mem_encryption", "True", True),
        ("hw:cpu_policy", "shared", False),
        ("aggregate_instance_extra_specs:rack", "0", True),
    ],
)
def test_a_spec_that_asks_for_nothing_is_not_special(key, value, narrows):
    fact, _ = built([HUGE] * 60, asked=HUGE | {"extra_specs": {key: value}})
    assert fact["special"] == [f"{key}={value}"] * narrows


@pytest.mark.live
def test_novas_order_gives_away_a_deleted_flavor():
    name, flavors = "flavors-in-use", ["in-use-c", "in-use-a", "in-use-b"]
    prepare_project(name, {})
    admin, member = site.api("admin"), site.api("member", name)

    def servers():
        return member.get("compute", "/servers/detail")["servers"]

    def seen():
        cloud = connect(CloudChoice(), Limits(), site.region("reader", name))
        project = OneProject(cloud, cloud.project_id)
        found = _among_listed(project, list_flavors(project).items, {"id": flavors[0]})
        return {each["id"] for each in found.flavors}, found.alike, found.whole

    def delete_servers():
        for each in servers():
            member.call("DELETE", "compute", f"/servers/{each['id']}")
        site.wait_until(lambda: not servers(), "the servers to go")

    image = member.get("image", "/images?name=cirros")["images"][0]["id"]
    with ExitStack() as rest, ExitStack() as middle:
        rest.callback(delete_servers)
        for each in flavors:
            flavor = {"id": each, "name": each, "vcpus": 1, "ram": 512, "disk": 1}
            flavor["os-flavor-access:is_public"] = False
            admin.call("POST", "compute", "/flavors", {"flavor": flavor})
            keeper = middle if each == flavors[1] else rest
            keeper.callback(admin.call, "DELETE", "compute", f"/flavors/{each}")
            access = {"addTenantAccess": {"tenant": member.project_id}}
            admin.call("POST", "compute", f"/flavors/{each}/action", access)
        for each in flavors * 2:
            server = {"name": each, "flavorRef": each, "imageRef": image, "networks": "none"}
            member.call("POST", "compute", "/servers", {"server": server}, version="2.37")
        site.wait_until(lambda: all(s["status"] != "BUILD" for s in servers()), "the servers")
        assert seen() == (set(flavors), 2, True)
        middle.close()
        assert seen() == ({flavors[0], flavors[2]}, 2, False)
