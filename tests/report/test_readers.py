"""What on-call, each customer, a manager and whoever cleans up get from one run."""

import html
import json
from datetime import timedelta
from pathlib import Path

import pytest

from doctor import api
from tests.contract import breaches
from tests.lab.bench.stand_in import Refusal
from tests.lab.bench.stand_in_stack import PROJECTS
from tests.sampling import sampled

ADMIN = ("--os-cloud", "admin", "--all-projects")
STATE = ("--state", "state.json")
OURS = ("--owner", "cloud-operator")
NO_HOST = (
    "ResourceInError: resources.router: Went to status ERROR due to "
    '"Message: No valid host was found. There are not enough hosts available., Code: 500"'
)
FORMS = {"text": "txt", "json": "json", "markdown": "md", "html": "html", "prometheus": "prom"}
FORMS |= {"summary": "txt"}


@pytest.fixture
def fleet(cloud):
    cloud.add("blog")
    cloud.add("basket", gone=("port",))
    cloud.add("relay", project="mail").fail(NO_HOST)
    return {stack.name: stack for stack in cloud.stacks}


@pytest.mark.parametrize("form", ["text", "markdown", "html", "summary"])
def test_an_owner_sees_no_other_problem(fleet, report, form):
    shown = report(*ADMIN, *OURS, *STATE, "-f", form).out
    assert "relay" in shown and "basket" not in shown


def test_an_owner_narrows_the_problems_and_the_exit_code_but_not_the_state(fleet, report):
    first = report(*ADMIN, *OURS, *STATE)
    assert [each["owner"] for each in first.json["problems"]] == ["cloud-operator"]
    assert (first.code, first.changes, breaches(first.json)) == (1, {"new": ["relay"]}, [])
    fleet["relay"].mend()
    second = report(*ADMIN, *OURS, *STATE)
    assert (second.code, second.changes) == (0, {"resolved": ["relay"]})
    assert second.json["verdict"] == "degraded"
    assert report(*ADMIN, *STATE).changes == {"continuing": ["basket"]}
    assert "Nothing is wrong" not in report(*ADMIN, *OURS, "-f", "summary").out


def test_a_failure_that_could_not_be_read_may_be_anyones(cloud, report):
    cloud.add("web").fail()
    cloud.refuse("/stacks/web/")
    result = report(*OURS, "-f", "text")
    assert result.code == 1 and "could not read web" in result.words


def test_a_new_problem_comes_before_a_larger_old_one(cloud, report):
    for number in range(3):
        cloud.add(f"old-{number}").fail()
    report(*STATE)
    cloud.add("fresh").fail(NO_HOST)
    assert report(*STATE).json["problems"][0]["stacks"][0]["name"] == "fresh"


def test_the_summary_is_five_lines_that_call_nobody(cloud, report):
    for number in range(6):
        cloud.add(f"s{number}").fail(f"Quota exceeded for resources: ['q{number}'].")
    cloud.add("<!channel>@here", gone=("port",))
    cloud.add("odd").fail(NO_HOST)
    cloud.add("lost", gone=("server",))
    cloud.refuse("/flavors")
    text = report("-f", "summary").out
    assert len(text.splitlines()) == 5 and "INCOMPLETE" in text
    assert "here" in text and not set("<@") & set(text)


def test_what_was_resolved_came_back_and_stays_marked(cloud, report):
    stack = cloud.add("web").fail()

    def night(days, *options):
        cloud.now += timedelta(days=days)
        return report(*STATE, *options)

    assert not night(1).json["problems"][0]["came_back"]
    stack.mend()
    night(1)
    stack.fail()
    assert "came back web:" in night(1, "-f", "text").words
    again = night(1)
    assert again.changes == {"continuing": ["web"]} and again.json["problems"][0]["came_back"]
    assert again.json["problems"][0]["since"] == "2026-01-08T06:00:00Z"
    stack.mend()
    night(1)
    stack.fail()
    assert not night(91).json["problems"][0]["came_back"]


@pytest.mark.parametrize("form", ["text", "markdown", "html"])
def test_a_warning_is_shown_and_not_only_counted(cloud, report, form):
    cloud.add("nightly", stopped=True)
    (warning,) = report().json["stacks"][0]["findings"]
    result = report("-f", form)
    assert result.code == 0 and "nightly" in result.out
    assert warning["summary"] in html.unescape(result.words)
    assert "nightly" not in report("-f", form, *OURS).out


def test_the_table_by_project(fleet, report):
    text = report(*ADMIN, *STATE, "-f", "text").words
    assert "Came back Oldest mail 1 1 0 1 1 0 4 days shop 2 1 0 1 1 0 -" in text


@pytest.mark.parametrize(
    ("action", "history", "use"),
    [
        ("CREATE", (), "never-worked"),
        ("UPDATE", ("CREATE_FAILED",), "never-worked"),
        ("UPDATE", ("CREATE_COMPLETE",), "still-in-service"),
        ("UPDATE", ("CREATE_FAILED", "UPDATE_COMPLETE", "UPDATE_FAILED"), "still-in-service"),
        ("UPDATE", ("UPDATE_FAILED",), "unknown"),
        ("DELETE", ("CREATE_COMPLETE",), "half-deleted"),
    ],
)
def test_clean_up_never_guesses_that_a_stack_never_worked(cloud, report, action, history, use):
    stack = cloud.add("web", history=history, tags=("ci",)).fail(action=action)
    assert report().json["stacks"][0]["clean_up"] == {
        "use": use,
        "creator": "shop-deployer",
        "created_at": "2026-01-01T00:00:00Z",
        "tags": ["ci"],
        "command": f"stack-doctor plan {stack.id_of('stack')} --delete",
    }


@pytest.mark.parametrize(("form",), sampled(zip(FORMS), every=3))
def test_a_project_file_has_nothing_of_others_or_of_ours(fleet, cloud, report, form):
    Path("ignore.yaml").write_text(
        "- {stack: basket, reason: Never pays}\n- {stack: x, reason: Idle}"
    )
    options = (*ADMIN, *STATE, *OURS, "--ignore", "ignore.yaml", "--per-project", "out", "-f", form)
    report(*options)
    whole = report(*options, "-v").out
    files = {path.name: path.read_text() for path in Path("out").iterdir()}
    shop, mail = (files.pop(f"{each}.{FORMS[form]}") for each in PROJECTS.values())
    assert not files and "mail" in whole
    assert "basket" in shop or form == "prometheus"
    for text in ("mail", "relay", PROJECTS["mail"], "Never pays", "Idle", "admin", "all projects"):
        assert text not in shop
    assert not any(text in mail for text in ("shop", "basket", "blog", PROJECTS["shop"]))
    assert form != "json" or breaches(json.loads(shop)) == []


def test_no_source_brings_a_host_or_another_project_into_a_project_file(cloud, report):
    planted = ("kvm-rack4-07", "10.77.3.21", PROJECTS["mail"])
    said = "on host {} the monitor {}:6789 refused project {}".format(*planted)
    cloud.add("odd").fail(f"ValueError: resources.router: {said}")
    cloud.add("full").fail(NO_HOST.replace("available.", f"available {said}"))
    cloud.add("lost", gone=("server",))
    cloud.add("unread").fail()
    report(*ADMIN, *STATE)

    def interfere(request):
        if any(part in request for part in ("/nova/", "/west/", "/stacks/unread/")):
            raise Refusal(500, said)

    cloud.interfere = interfere
    regions = ("--os-region-name", "east", "--os-region-name", "west")
    for form in ("json", "html", "text"):
        whole = report(*ADMIN, *STATE, *regions, "-v", "-f", form, "--per-project", form).out
        own = next(Path(form).iterdir()).read_text()
        assert all(each in whole for each in planted)
        assert [each for each in (*planted, cloud.url) if each in own] == []
        assert "incomplete" in own or json.loads(own)["complete"] is False


def test_a_project_whose_last_stack_went_gets_the_news(fleet, report):
    report(*ADMIN, *STATE)
    fleet["relay"].status = "DELETE_COMPLETE"
    report(*ADMIN, *STATE, "--per-project", ".")
    own = json.loads(Path(f"{PROJECTS['mail']}.json").read_text())
    assert (own["stacks"], len(own["changes"]["resolved"])) == ([], 1)


def test_a_folder_that_cannot_be_made_is_named_before_any_request(cloud, report):
    Path("taken").touch()
    result = report("--per-project", "taken")
    assert (result.code, cloud.requests) == (2, []) and "taken" in result.err


def test_a_program_gets_the_same(fleet):
    result = api.report(clouds=["admin"], all_projects=True, owner="cloud-operator", rate=0)
    assert [each.rule for each in result.problems] == ["no-valid-host"]
    assert api.summary(result).startswith("1 of 3 stacks needs attention from the cloud's operator")
    assert api.by_project(result)[PROJECTS["shop"]].problems[0].rule == "deleted-out-of-band"
    with pytest.raises(api.BadInput, match="cloud-operator"):
        api.report(owner="us")
