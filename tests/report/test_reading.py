"""How a report reads a cloud: in few requests, gently, and with no false verdict."""

import threading
import time
from datetime import UTC, datetime
from pathlib import Path

import pytest

from doctor import api
from doctor.app import retry
from doctor.report.summary import Examples
from tests.lab.bench.stand_in import Refusal
from tests.lab.bench.stand_in_stack import ROUTER_QUOTA
from tests.lab.bench.wide import add_wide_stack


def test_a_healthy_stack_costs_its_resources_template_and_environment(cloud, report):
    counts = []
    for _ in range(2):
        for _ in range(10):
            cloud.add(f"web-{len(cloud.stacks)}")
        cloud.requests.clear()
        assert report().code == 0
        counts.append(len(cloud.requests))
    assert counts[1] - counts[0] == 3 * 10


def test_only_an_object_that_the_list_lacks_is_asked_for(cloud, report):
    cloud.page_size = 2
    stacks = [cloud.add(f"web-{n}", gone=("server",) if n == 3 else ()) for n in range(5)]
    assert report().json["counts"]["degraded"] == 1
    asked = {r.rpartition("/")[2] for r in cloud.requests if "/servers/0" in r and "os-" not in r}
    assert asked <= {stacks[3].id_of("server"), "action"}
    assert stacks[3].id_of("server") in asked


def test_an_object_beyond_a_list_that_was_cut_short_is_not_deleted(cloud, report):
    cloud.page_size = 2
    for number in range(4):
        cloud.add(f"web-{number}")
    cloud.refuse("servers/detail?limit=250&marker")
    assert set(report().verdicts.values()) == {"healthy"}
    assert any("detail?limit=250&marker" in request for request in cloud.requests)


def is_long_list(request):
    path, _, query = request.partition("?")
    return path.endswith(("/detail", "/ports")) and "device_id=" not in query


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["error", "timeout"])
def test_when_the_lists_fail_each_object_is_asked_for(cloud, report, fault):
    cloud.add("fine")
    cloud.add("no-server", gone=("server",))
    cloud.add("no-port", gone=("port",))
    release = threading.Event()

    def spoil(request):
        if is_long_list(request) and (fault == "error" or release.wait(20)):
            raise Refusal(500)

    cloud.interfere = spoil
    result = report("--timeout", "1s" if fault == "timeout" else "30s")
    release.set()
    assert result.verdicts == {"fine": "healthy", "no-server": "degraded", "no-port": "degraded"}
    assert result.json["complete"]


@pytest.mark.parametrize("options", [[], ["--all-projects"]])
def test_an_admins_lists_have_a_limit_and_a_project(cloud, report, options):
    cloud.add("web")
    cloud.add("relay", project="mail")
    assert report("--os-cloud", "admin", *options).code == 0
    lists = list(filter(is_long_list, cloud.requests))
    assert lists and all("limit=" in each for each in lists)
    assert all("project_id=" in each for each in lists if "/ports" in each or "all_tenants" in each)


def test_a_stack_list_that_was_cut_short_is_incomplete(cloud, report):
    cloud.page_size = 2
    for number in range(4):
        cloud.add(f"web-{number}")
    cloud.refuse("limit=100&marker")
    result = report()
    assert (result.code, result.json["verdict"], len(result.verdicts)) == (3, "unknown", 2)


@pytest.mark.parametrize("status", ["CREATE_COMPLETE", "DELETE_FAILED"])
def test_a_stack_that_is_deleted_meanwhile_is_no_failure(cloud, report, status):
    cloud.add("stays")
    goes = cloud.add("goes", status=status)

    def delete(request):
        if "/stacks/goes/" in request:
            goes.status = "DELETE_COMPLETE"

    cloud.interfere = delete
    result = report()
    assert (result.code, result.verdicts) == (0, {"stays": "healthy"})


def test_an_update_that_begins_meanwhile_is_not_drift(cloud, report):
    web = cloud.add("web")

    def begin_to_replace_the_server(request):
        if "/servers/detail" in request:
            web.status, web.gone = "UPDATE_IN_PROGRESS", ("server",)

    cloud.now = datetime(2026, 1, 1, 0, 1, tzinfo=UTC)
    cloud.interfere = begin_to_replace_the_server
    result = report()
    assert (result.code, result.verdicts) == (0, {"web": "in_progress"})


def test_an_update_that_begins_during_the_closer_look_is_not_drift(cloud, report):
    web = cloud.add("web", gone=("server",))

    def begin(request):
        if request.endswith("/events"):
            web.status = "UPDATE_IN_PROGRESS"

    cloud.now = datetime(2026, 1, 1, 0, 1, tzinfo=UTC)
    cloud.interfere = begin
    assert report().verdicts == {"web": "in_progress"}


@pytest.mark.parametrize("errors", [0, 1])
def test_the_closer_look_asks_for_an_object_again_only_after_an_error(cloud, report, errors):
    web, asked = cloud.add("web", gone=("server", "port")), []

    def fail_at_first(request):
        if request.endswith(web.id_of("server")):
            asked.append(request)
            if len(asked) <= errors:
                raise Refusal(500)

    cloud.interfere = fail_at_first
    (stack,) = report().json["stacks"]
    assert stack["findings"][0]["resources"] == ["port", "server"]
    assert len(asked) == 1 + errors


def test_a_stack_that_is_mended_meanwhile_is_not_judged_by_an_old_list(cloud, report):
    cloud.add("a-first")
    web = cloud.add("web", gone=("server",))
    cloud.interfere = lambda request: "/stacks/web/" in request and web.mend()
    assert report("--concurrency", "1").verdicts["web"] == "healthy"


@pytest.mark.slow
def test_the_rate_is_bounded(cloud, report):
    for number in range(6):
        cloud.add(f"web-{number}")
    times = []
    cloud.interfere = lambda request: "/v3" not in request and times.append(time.monotonic())
    started = time.monotonic()
    assert report("--rate", "20").code == 0
    assert times[-1] - started >= (len(times) - 1) / 20 > 0.3


def test_a_failed_stack_that_cannot_be_read_is_still_failed(cloud, report):
    cloud.add("web").fail()
    cloud.refuse("/stacks/web/", 500)
    result = report("-f", "text")
    assert result.code == 1
    assert "Failed, for a cause that we could not read web" in result.words


@pytest.mark.slow
def test_the_deadline_leaves_a_report_of_what_was_read(cloud, report):
    cloud.add("a-slow-one")
    cloud.add("broken").fail()
    release = threading.Event()
    cloud.interfere = lambda request: "/a-slow-one/" in request and release.wait(20)
    result = report("--deadline", "2s", "--concurrency", "1")
    release.set()
    assert result.verdicts == {"broken": "failed", "a-slow-one": "unknown"}
    assert not result.json["complete"]
    assert "deadline" in result.json["not_checked"][0]["why"]


@pytest.mark.slow
def test_a_429_is_waited_out(cloud, report):
    cloud.add("web")
    times = []

    def throttle(request):
        if "/resources" in request:
            times.append(time.monotonic())
            if len(times) == 1:
                raise Refusal(429, **{"Retry-After": "1"})

    cloud.interfere = throttle
    assert report().code == 0
    assert times[1] - times[0] >= 0.99


def test_concurrency_is_bounded(cloud, report):
    for number in range(12):
        cloud.add(f"web-{number}")
    slots, overflow = threading.Semaphore(2), []

    def occupy(request):
        if slots.acquire(blocking=False):
            time.sleep(0.005)
            slots.release()
        else:
            overflow.append(request)

    cloud.interfere = occupy
    assert (report("--concurrency", "2").code, overflow) == (0, [])


def test_a_failed_stack_holds_only_what_still_exists(cloud, report):
    web = cloud.add("web", gone=("port",), replaced_server=True).fail(action="UPDATE")
    cloud.add("fine")
    failed, fine = report().json["stacks"]
    assert failed["held_quota"] == {"instances": 2, "cores": 4, "ram": 1024}
    assert [(each["resource"], each["id"]) for each in failed["leftovers"]] == [
        ("server", web.id_of("old server"))
    ]
    assert fine["held_quota"] == {}


@pytest.mark.slow
@pytest.mark.parametrize(
    "options", [(), ("--ignore", "ignore.yaml"), ("--owner", "project-owner")], ids=" ".join
)
def test_plain_text_plans_only_the_retries_that_it_shows(cloud, report, monkeypatch, options):
    for name in ("c", "bb", "a", *(f"web-{number}" for number in range(12))):
        cloud.add(name).fail()
    Path("ignore.yaml").write_text("- {stack: '[ac]', reason: Known}")
    planned, plan = [], retry.with_outcomes

    def noted(cloud, case, *rest):
        planned.append(case.snapshot.root.name)
        return plan(cloud, case, *rest)

    monkeypatch.setattr(retry, "with_outcomes", noted)
    brief = report("-f", "text", "--concurrency", "1", *options)
    assert planned == (["a", "bb"] if "--ignore" in options else ["a"])

    planned.clear()
    whole = report("-f", "text", "--also", "json=report.json", *options)
    assert len(planned) == 15
    assert "stack update" in brief.out
    assert brief.out.splitlines()[2:] == whole.out.splitlines()[2:]


@pytest.mark.parametrize(
    ("mute", "read"), [("stack: other", {"a"}), ("file: other.yaml", {"a", "bb"})]
)
def test_plain_text_finds_a_place_only_to_show_or_mute_it(cloud, report, mute, read):
    for name in ("a", "bb"):
        cloud.add(name).fail()
    Path("ignore.yaml").write_text(f"- {{{mute}, reason: Known}}")
    report("-f", "text", "--concurrency", "1", "--ignore", "ignore.yaml")
    assert {each.split("/")[-3] for each in cloud.requests if each.endswith("/template")} == read


def test_the_example_has_its_place_in_the_template(cloud):
    for name in ("a", "bb"):
        cloud.add(name).fail(
            "EntityNotFound: resources.router: The Image (base) could not be found."
        )
    example, other = api.report(every_plan=False, concurrency=1).stacks
    assert example.findings[0].location.path == "resources.router.properties.image"
    assert other.findings[0].location is None


def test_a_child_that_is_counted_with_its_parent_costs_no_stack_its_plan(cloud, report):
    child = cloud.add("app-remote-abcdefghijkl").fail()
    cloud.add("app", remote_child=child)
    cloud.add("a-stack-with-a-rather-long-name").fail()
    brief = report("-f", "text", "--concurrency", "1")
    whole = report("-f", "text", "--also", "json=report.json")
    assert "stack update" in brief.out
    assert brief.out.splitlines()[2:] == whole.out.splitlines()[2:]


def test_the_example_is_the_stack_with_the_least_nesting(cloud, report):
    add_wide_stack(cloud, 1, (ROUTER_QUOTA,), nested=False)
    cloud.add("a-longer-name").fail()
    words = report("-f", "text").words
    assert "a-longer-name, wide" in words and "diagnose a-longer-name" in words


def test_a_stack_that_is_read_a_little_later_is_still_the_only_one_planned(
    cloud, report, monkeypatch
):
    for name in ("a", "bb"):
        cloud.add(name).fail()
    planned, plan, offered, leads = [], retry.with_outcomes, threading.Event(), Examples._leads

    def noted(cloud, case, *rest):
        planned.append(case.snapshot.root.name)
        return plan(cloud, case, *rest)

    monkeypatch.setattr(retry, "with_outcomes", noted)
    monkeypatch.setattr(Examples, "_leads", lambda *given: (leads(*given), offered.set())[0])
    monkeypatch.setattr("doctor.report.summary._SECONDS_TO_READ", 60)
    cloud.interfere = lambda request: "/stacks/a/" in request and offered.wait(20) and None
    report("-f", "text")
    assert planned == ["a"]


@pytest.mark.slow
def test_a_tree_that_times_out_leaves_a_failed_stack_its_cause(cloud, report):
    cloud.add("huge").fail()
    release = threading.Event()
    cloud.interfere = lambda request: "nested_depth" in request and release.wait(20)
    result = report("--timeout", "1")
    release.set()
    (stack,) = result.json["stacks"]
    assert stack["findings"][0]["resources"] == ["router"]
    assert not [gap for gap in stack["not_checked"] if gap["what"].startswith("the resources")]
