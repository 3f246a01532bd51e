"""The state file survives damage, kills and other runs."""

import json
import subprocess
import sys
import threading
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from filelock import FileLock

from doctor.report.state import read_state, write_state
from tests.stored import lost

SAMPLE = Path(__file__).with_name("state-v1.json")
RELEASED = Path(__file__).with_name("state-1.0.0.json")
"""Six nights of two jobs, as 1.0.0 wrote them. It is stored data: never edit it."""
WITH_RESOLVED = Path(__file__).with_name("state-2.0.0.json")
"""Three nights, as 2.0.0 wrote them: "blog" was mended and "ci-1" came back. Never edit it."""
STATE = ("--state", "state.json")


def test_the_first_format_is_still_read_and_written(tmp_path):
    state = read_state(SAMPLE)
    (known,) = state.stacks.values()
    assert (known.stack.name, known.findings[0].rule) == ("web", "deleted-out-of-band")
    assert known.findings[0].since == datetime(2026, 1, 5, 6, tzinfo=UTC)
    write_state(tmp_path / "again", state)
    assert read_state(tmp_path / "again") == state


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda text: text[: len(text) // 2], "not valid JSON"),
        (lambda text: "[]", "no state_version"),
        (lambda text: '{"state_version": "1"}', "no state_version number"),
        (lambda text: '{"state_version": 1}', "stacks"),
        (lambda text: text.replace('"state_version": 1', '"state_version": 2'), "format 2"),
        (lambda text: text.replace("2026-01-05T06", "yesterday"), "since"),
        (lambda text: text.replace('"deleted-out-of-band"', "null"), "rule"),
    ],
)
def test_a_damaged_file_is_named_and_left_alone(cloud, report, damage, said):
    text = damage(SAMPLE.read_text())
    Path("state.json").write_text(text)
    result = report(*STATE)
    assert (result.code, cloud.requests) == (2, [])
    assert "state.json" in result.err and said in result.err
    assert Path("state.json").read_text() == text


def test_news_that_could_not_be_delivered_is_still_news(cloud, report):
    cloud.add("web").fail()
    Path("folder").mkdir()
    assert report(*STATE, "-o", "folder").code == 2
    assert cloud.requests
    assert report(*STATE).changes == {"new": ["web"]}


def test_a_run_gives_up_on_a_lock_at_its_deadline(cloud, report):
    with FileLock("state.json.lock"):
        result = report(*STATE, "--deadline", "0.1s")
    assert (result.code, cloud.requests) == (3, [])
    assert "Another report" in result.err


@pytest.mark.slow
def test_a_second_run_waits_and_a_kill_loses_nothing(cloud, report):
    cloud.add("old").fail()
    report(*STATE)
    cloud.add("web").fail()
    reading, killed = threading.Event(), threading.Event()

    def hold_the_first_run(request):
        if "/stacks/web/" in request:
            reading.set()
            killed.wait(60)

    def kill():
        first.kill()
        killed.set()

    cloud.interfere = hold_the_first_run
    with subprocess.Popen([sys.executable, "-m", "doctor", "report", *STATE]) as first:
        assert reading.wait(60)
        threading.Timer(0.2, kill).start()
        second = report(*STATE)
    assert first.returncode == -9
    assert second.changes == {"new": ["web"], "continuing": ["old"]}


@pytest.mark.parametrize("released", [RELEASED, WITH_RESOLVED], ids=lambda path: path.stem)
def test_a_released_file_opens_whole(tmp_path, released):
    again = tmp_path / "again"
    write_state(again, read_state(released))
    stored = json.loads(released.read_text())
    del stored["state_version"]
    assert lost(stored, json.loads(again.read_text())) == []


def test_what_a_released_file_knows_is_no_news(cloud, report):
    Path("state.json").write_text(RELEASED.read_text())
    cloud.add("blog")
    cloud.add("shop", gone=("server", "port"))
    cloud.add("ci-1").fail()
    cloud.add("mail", project="mail", region="west").fail(action="UPDATE")
    regions = ("--os-region-name", "east", "--os-region-name", "west")

    result = report(*STATE, "--os-cloud", "admin", "--all-projects", *regions)

    assert "new" not in result.changes
    assert set(result.changes["continuing"]) == {"ci-1", "mail", "shop"}
    assert len(result.json["trend"]) == 6


def test_what_a_released_file_calls_resolved_comes_back(cloud, report):
    Path("state.json").write_text(WITH_RESOLVED.read_text())
    cloud.now += timedelta(days=4)
    cloud.add("blog").fail()
    cloud.add("shop", gone=("server", "port"))

    result = report(*STATE, "--os-cloud", "admin", "--all-projects")

    assert result.changes["continuing"] == ["shop"]
    assert [each["rule"] for each in result.json["problems"] if each["came_back"]] == [
        "quota-exceeded"
    ]


def test_a_failure_that_the_release_gave_another_rule_is_no_news(cloud, report):
    Path("state.json").write_text(
        RELEASED.read_text()
        .replace('"quota-exceeded"', '"unexplained"')
        .replace('"key": "', '"key": "0')
    )
    cloud.add("blog")
    cloud.add("shop")
    cloud.add("ci-1").fail()
    changes = report(*STATE, "--os-cloud", "admin", "--all-projects").changes
    assert "new" not in changes and changes["continuing"] == ["ci-1"]


def test_the_state_is_private_and_the_outputs_are_not(cloud, report):
    Path("usual").touch()
    report(*STATE, "-o", "report.json", "--also", "prometheus=report.prom")
    modes = {path.name: path.stat().st_mode & 0o777 for path in Path().iterdir()}
    assert modes["state.json"] == 0o600
    assert modes["report.json"] == modes["report.prom"] == modes["usual"]
