"""A busy project's servers are listed in detail only where ids would not give the same answer."""

import pytest

from tests.probes.canned import probed

SMALL, LARGE, HUGE, RETIRED = (
    {"id": name, "name": name, "ram": ram, "vcpus": 1, "disk": 10}
    for name, ram in {"small": 512, "large": 8192, "huge": 65536, "retired": 65536}.items()
)


def built(running, asked=HUGE, listed=None):
    """The fact, and how many servers Nova had to show in detail."""
    servers = [
        {"id": str(n), "hostId": "h", "flavor": each | {"original_name": each["name"]}}
        for n, each in enumerate(running)
    ]
    detailed, listed = [], [] if listed is None else listed

    def ids(request):
        assert "ACTIVE" in request.qs["status"] and "ERROR" not in request.qs["status"]
        names = request.qs.get("flavor")
        chosen = (each for each in servers if not names or each["flavor"]["id"] in names)
        found, limit = [{"id": each["id"]} for each in chosen], int(request.qs["limit"][0])
        listed.extend(found[:limit])
        more = [{"rel": "next", "href": "?marker=next"}] if len(found) > limit else []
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


def test_of_hundreds_of_servers_little_more_than_a_page_is_listed():
    listed = []
    fact, detailed = built([SMALL] * 600 + [LARGE] * 300 + [HUGE] * 7, listed=listed)
    assert (fact["alike"], fact["smaller"], fact["smaller_runs"]) == (7, "large", True)
    assert "outsized" not in fact
    assert (len(listed), detailed) == (250 + 1 + 1 + 7, 0)


def test_a_server_whose_flavor_is_no_longer_listed_still_counts():
    fact, _ = built([SMALL] * 60 + [RETIRED])
    assert (fact["largest"], fact["outsized"]) == ("retired", [])


def test_a_spec_that_the_flavor_gained_since_its_servers_were_built_is_special():
    fact, _ = built([HUGE] * 60, asked=HUGE | {"extra_specs": {"trait:GPU": "required"}})
    assert fact["special"] == ["trait:GPU=required"]
