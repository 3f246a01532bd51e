"""Each format tells the same story, and keeps the cloud's text as text."""

import json
import subprocess
from contextlib import redirect_stdout
from datetime import timedelta
from functools import cache
from io import StringIO

import pytest
from prometheus_client.parser import text_string_to_metric_families

from doctor.cli.dispatch import run
from tests.browser import opened
from tests.contract import breaches
from tests.lab.bench.stand_in import stand_in
from tests.report.member import log_in_to

STATE = ("--state", "state.json")
HOSTILE = "ValueError: resources.router: <img src=x onerror=alert(1)> [a](http://b) | \x1b[2J"


@pytest.fixture(scope="module")
def fleet():
    with stand_in() as cloud:
        yield cloud


@pytest.fixture(scope="module")
def second_night(fleet, tmp_path_factory):
    """Gives the output, in a format, of a report on a fleet in which much has changed."""
    folder = tmp_path_factory.mktemp("nights")

    def report(*options):
        with pytest.MonkeyPatch.context() as patch, redirect_stdout(StringIO()) as out:
            log_in_to(fleet, folder, patch)
            run(["report", "--rate", "0", *STATE, *options])
        return out.getvalue()

    fleet.add("blog")
    mended = fleet.add("wiki", gone=("port",))
    for number in range(5):
        fleet.add(f"gateway-{number}").fail()
    fleet.add("odd").fail(HOSTILE)
    assert breaches(json.loads(report("-f", "json"))) == []
    first_night = (folder / "state.json").read_bytes()
    fleet.now += timedelta(days=1)
    mended.mend()
    fleet.add("shop", gone=("server",))
    fleet.add("cache", gone=("port",))
    fleet.add("queue", gone=("port",))
    fleet.add("resized", replaced_server=True).fail("ValueError: resources.router: no", "UPDATE")

    @cache
    def output(form, *options):
        (folder / "state.json").write_bytes(first_night)
        return report("-f", form, *options)

    return output


@pytest.mark.slow
@pytest.mark.parametrize("form", ["text", "markdown", "html"])
def test_the_order_is_news_then_action_then_quota_then_gaps(second_night, form):
    text = second_night(form)
    headings = ["What changed since", "Act on first", "still hold", "Left behind", "Not checked"]
    places = [text.index(heading) for heading in headings]
    assert places == sorted(places)
    assert "blog" not in text
    assert "\x1b" not in text


def test_text_fits_the_screen_but_for_commands(second_night):
    lines = second_night("text").splitlines()
    prose = [line for line in lines if "openstack " not in line and "stack-doctor " not in line]
    assert max(map(len, prose)) <= 80
    assert lines[0] == "12 stacks · 7 failed · 3 degraded · 2 healthy"
    assert any(line.split()[:2] == ["resolved", "wiki:"] for line in lines)


def test_verbose_text_gives_every_diagnosis(second_night):
    assert second_night("text", "-v").count("rules show quota-exceeded") == 5


def test_markdown_takes_no_markup_from_the_cloud(second_night):
    text = second_night("markdown").replace("\\<", "").replace("\\[", "")
    assert "onerror" in text
    assert "<img" not in text and "[a]" not in text


def test_metrics_count_without_naming_stacks(second_night):
    text = second_night("prometheus")
    families = {family.name: family.samples for family in text_string_to_metric_families(text)}
    stacks = {s.labels["verdict"]: s.value for s in families["stack_doctor_stacks"]}
    changed = {s.labels["change"]: s.value for s in families["stack_doctor_changed_findings"]}
    assert (stacks["failed"], stacks["degraded"], stacks["stuck"]) == (7, 3, 0)
    assert changed == {"new": 4, "continuing": 6, "resolved": 1, "unknown": 0}
    assert "gateway" not in text


@pytest.mark.parametrize("form", ["text", "json", "markdown", "html", "prometheus"])
@pytest.mark.parametrize("code", [0, 3])
def test_an_empty_project_and_a_failed_login_have_every_format(cloud, report, form, code):
    cloud.refuse("/auth/tokens" if code else None, 401)
    result = report("-f", form, "--allow-empty", *STATE)
    assert result.code == code
    assert result.out
    assert code == 0 or "0 stacks" not in result.out


def test_the_pages_headline_never_calls_an_unread_fleet_well(cloud, report):
    cloud.add("web")
    cloud.refuse("/nova/")
    assert "<h1>1 stack, and not everything could be checked" in report("-f", "html").out
    cloud.add("db").fail()
    assert "<h1>1 of 2 stacks needs attention" in report("-f", "html").out


def test_gaps_that_differ_only_in_an_id_are_one_line(cloud, report):
    for name in ("web", "db"):
        cloud.add(name, gone=("server",))
    (gap,) = report().json["not_checked"]
    assert gap["what"].startswith("db, web") and "0000" not in gap["why"]


@pytest.mark.tools
def test_promtool_accepts_the_metrics(second_night):
    metrics = second_night("prometheus")
    subprocess.run(["promtool", "check", "metrics"], input=metrics, text=True, check=True)


@pytest.mark.tools
@pytest.mark.parametrize(("scheme", "width"), [("light", 1100), ("dark", 375)])
def test_the_page_leads_from_its_picture_to_a_diagnosis(second_night, scheme, width):
    with opened(second_night("html"), scheme, width) as page:
        assert page.locator(".tiles > *").count() == 12
        assert page.locator(".picture").bounding_box()["y"] < 200
        assert page.locator(".trend").get_attribute("aria-label").endswith("7, 10")
        fix = page.locator("details.stack", has_text="shop").get_by_text("mark unhealthy")
        assert not fix.is_visible()
        page.get_by_role("link", name="shop: degraded").click()
        fix.wait_for(state="visible", timeout=5000)
        assert page.locator("img").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize("form", ["text", "markdown", "html", "json"])
def test_an_admins_report_keeps_each_fix_in_its_stacks_project(cloud, report, form):
    theirs = "b" * 32
    cloud.add("relay", project="mail", gone=("server",))
    shown = report("--os-cloud", "admin", "--all-projects", "-f", form).words
    scoped = f"openstack --os-cloud admin --os-project-id {theirs} "
    assert shown.count(scoped) == shown.count("openstack --") > 0
    who = f'"project_id": "{theirs}" }}' if form == "json" else f"member of project {theirs}:"
    assert who in shown
