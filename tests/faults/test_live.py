"""Faults between us and the real lab, and a stack that changes while it is being read."""

import io
import json
import os
import shlex
import signal
import subprocess
import sys
import threading
from contextlib import chdir, redirect_stderr, redirect_stdout
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from subprocess import PIPE
from unittest import mock

import pytest
import time_machine

from doctor.cli.dispatch import run
from tests.faults.invariants import broken_promises
from tests.faults.test_replayed import SCENARIOS
from tests.lab.harness import site
from tests.lab.harness.scenario import Look, Scenario, fill, load
from tests.lab.harness.stage import staged
from tests.lab.proxy import FAULTS, proxy

pytestmark = pytest.mark.live
DOCTOR = [sys.executable, "-m", "doctor"]
PORT = {"type": "OS::Neutron::Port", "properties": {"network": "private"}}


def own(name, resources, steps=("create",)):
    template = {"resources": resources}
    return Scenario(name, "faults", name, [Look()], template, steps=list(steps))


def small_fleet():
    steps = [
        "create",
        {"create": {"name": "damaged"}},
        {"call": "DELETE network /ports/{{ id('port', 'damaged') }}"},
    ]
    return replace(
        own("fleet-of-two", {"port": PORT}, steps), expect=[Look(run="report")], project={}
    )


def slow(seconds, **more):
    waits = {"action_wait_secs": {"create": seconds}}
    return {"type": "OS::Heat::TestResource", "properties": waits | more}


def through(server, stage, *options):
    look = stage.scenario.expect[0]
    arguments = shlex.split(fill(look.run, stage.values))
    with (
        mock.patch.dict(os.environ, stage.environment(look.user) | server.environment, clear=True),
        chdir(stage.folder),
        redirect_stdout(io.StringIO()) as out,
        redirect_stderr(io.StringIO()) as err,
    ):
        return run([*arguments, "-f", "json", *options]), out.getvalue(), err.getvalue()


def undisturbed(stage):
    with proxy() as server:
        return json.loads(through(server, stage)[1]), list(dict.fromkeys(server.requests))


@pytest.mark.parametrize("name", [*SCENARIOS, "plan-script-changed", "report"])
def test_each_fault_on_each_request(name):
    broken = []
    with staged(small_fleet() if name == "report" else load(name), keep=True) as stage:
        sound, requests = undisturbed(stage)
        for request, fault in ((request, fault) for request in requests for fault in FAULTS):
            with proxy({request: fault}.get) as server:
                outcome = through(server, stage, "--timeout", "2s" if fault == "hang" else "30s")
            broken += [f"{fault} on {request}: {p}" for p in broken_promises(sound, *outcome)]
    print(f"{name}: {len(requests)} requests, {len(requests) * len(FAULTS)} runs")
    assert not broken, "\n".join(broken)


@pytest.mark.parametrize("change", ["delete", {"update": "next.yaml"}], ids=["delete", "update"])
@pytest.mark.parametrize("moment", ["/resources", "/ports/"])
def test_a_stack_that_changes_under_us_is_not_called_damaged(change, moment):
    name = f"changes-{len(change)}-{moment.strip('/')}"
    scenario = own(name, {"port": PORT})
    scenario.files["next.yaml"] = {"resources": {"other": PORT}}
    once = threading.Lock()

    def interfere(request):
        if moment in request and once.acquire(blocking=False):
            stage.perform([change])

    with staged(scenario) as stage, proxy(interfere) as server:
        _, stdout, stderr = through(server, stage, "--timeout", "120s")
    assert once.locked()
    result = json.loads(stdout or '{"findings": []}')
    assert result["findings"] == [], stderr
    if change == "delete" and result.get("verdict") == "healthy":
        assert result["stack"]["status"] == "DELETE_COMPLETE"


@pytest.mark.parametrize("hours", [-3, 3])
def test_our_own_clock_does_not_matter(hours):
    steps = [
        {"create": {"until": None}},
        {"wait": {"resource": "a", "status": "CREATE_IN_PROGRESS"}},
    ]
    with staged(own(f"skew{hours}", {"a": slow(600)}, steps)) as stage, proxy() as server:
        now = datetime.now(UTC)
        with time_machine.travel(now + timedelta(hours=hours)):
            result = json.loads(through(server, stage)[1])
    assert result["verdict"] == "in_progress"
    assert abs(datetime.fromisoformat(result["checked_at"]) - now) < timedelta(minutes=10)


def test_follow_outlives_a_dropped_connection_and_an_expired_token():
    is_back = threading.Event()
    before, afterwards = iter([None] * 8), iter([401] + ["cut-off"] * 4)
    resources = {"first": slow(12), "second": slow(1, fail=True) | {"depends_on": "first"}}
    scenario = own("followed", resources, [{"create": {"until": None}}])

    def mishap(_):
        return next(afterwards, None) if is_back.is_set() else next(before, "reset")

    with staged(scenario) as stage, proxy(mishap) as server:
        command = [*DOCTOR, "followed", "--follow"]
        environment = stage.environment() | server.environment
        with subprocess.Popen(
            command, env=environment, stdout=PIPE, stderr=PIPE, text=True
        ) as ours:
            # Retries hide a short outage, so this one lasts until it has been noticed.
            noticed = ours.stderr.readline()
            is_back.set()
            stdout, stderr = ours.communicate(timeout=300)
    assert ours.returncode == 1
    assert stdout.count("CREATE_COMPLETE      first") == 1
    assert "at        second" in stdout
    assert "\x1b" not in stdout
    assert "the cloud answers again" in stderr, noticed


def test_ctrl_c_ends_a_hang_cleanly():
    hanging = threading.Event()

    def hang_on_heat(request):
        if "/stacks" in request:
            hanging.set()
            return "hang"
        return None

    with proxy(hang_on_heat) as server:
        environment = site.environment() | server.environment
        # A shell's background job, as these tests may be, hands down a SIGINT that is ignored.
        command = ["env", "--default-signal=INT", *DOCTOR, "any"]
        with subprocess.Popen(command, env=environment, stderr=PIPE) as process:
            assert hanging.wait(60)
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=20)[1].strip() == b""
    assert process.returncode == 130


@pytest.mark.quick
def test_the_labs_own_logs_show_that_we_only_read():
    logs = {log: log.stat().st_size for log in (site.HOME / "log").glob("*.access")}
    with staged(load("green-but-broken"), keep=True) as stage, proxy() as server:
        through(server, stage, "--timeline")
    ours = [
        line.split('"')[1].split()[:2]
        for log, size in logs.items()
        for line in log.read_bytes()[size:].decode().splitlines()
        if '"stack-doctor/' in line
    ]
    assert len(ours) >= len(server.requests) - 1 > 0
    posts = {path.rpartition("/")[2] for method, path in ours if method != "GET"}
    assert posts <= {"tokens", "action"}
    assert {method for method, _ in ours} == {"GET", "POST"}
