"""A stack of the real lab changes after a report has listed it."""

import json
import threading
from dataclasses import replace

import pytest

from tests.faults.test_live import PORT, own, through
from tests.lab.harness.scenario import Look
from tests.lab.harness.stage import staged
from tests.lab.proxy import proxy


@pytest.mark.live
@pytest.mark.parametrize(
    ("change", "verdicts"),
    [("delete", []), ({"update": "next.yaml"}, ["healthy"])],
    ids=["delete", "update"],
)
@pytest.mark.parametrize("moment", ["/resources", "/ports"])
def test_it_is_not_called_damaged(change, verdicts, moment):
    scenario = replace(own("report-race", {"port": PORT}), project={}, expect=[Look(run="report")])
    scenario.files["next.yaml"] = {"resources": {"other": PORT}}
    once = threading.Lock()

    def interfere(request):
        if moment in request and once.acquire(blocking=False):
            stage.perform([change])

    with staged(scenario) as stage, proxy(interfere) as server:
        code, stdout, stderr = through(server, stage, "--timeout", "300s", "--allow-empty")
    assert once.locked()
    assert (code, [stack["verdict"] for stack in json.loads(stdout)["stacks"]]) == (0, verdicts), (
        stderr
    )
