"""Runs the commands that stack-doctor printed, as they stand, and sees what they did."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from tests.lab.harness.expectations import examine
from tests.lab.harness.harm import Thing, harms, losses, take_census
from tests.lab.harness.running import play, record
from tests.lab.harness.scenario import Look
from tests.lab.harness.site import LabError

_AT_REST = {"deleted": "DELETE_COMPLETE", "suspended": "SUSPEND_COMPLETE"}
_UP = {
    f"{action}_COMPLETE"
    for action in ("CREATE", "UPDATE", "CHECK", "RESUME", "ROLLBACK", "SNAPSHOT")
}


@dataclass(frozen=True)
class Run:
    succeeded: bool
    transcript: str
    lost: list[Thing]


def printed_commands(scenario, look, cassette):
    """The steps that have a command, as the JSON gives them."""
    findings = json.loads(play(scenario, look, cassette, "-f", "json").stdout)["findings"]
    fixes = (fix for finding in findings for fix in finding["fixes"])
    return [fix for fix in fixes if fix["command"]]


def repair(stage, steps):
    """Raises LabError, with a transcript, unless the stack ends as the scenario says, unharmed."""
    wanted = stage.scenario.fix
    stage.spoil()
    stage.perform(wanted.first)
    run = run_without_harm(stage, steps)
    transcript = run.transcript
    if not run.succeeded:
        raise LabError(f"a printed command failed:\n{transcript}")
    if fault := _still_broken(stage) if wanted.ends == "healthy" else _not_at_rest(stage):
        raise LabError(f"after the printed commands, {fault}\n{transcript}")
    stage.perform(wanted.then)


def run_without_harm(stage, steps):
    """The invariant: nothing is lost that no destructive step named, or made in another project."""
    before = take_census(stage, steps)
    with ThreadPoolExecutor(1) as pool:
        guest = pool.submit(stage.perform, stage.scenario.fix.meanwhile)
        succeeded, transcript, foreseen = _run_all(stage, steps)
        guest.result()
    if succeeded:
        stage.stack().wait()
    after = take_census(stage, steps)
    if done := list(harms(before, after, [*steps, *foreseen])):
        said = [f"[{step['risk']}] {step['text']}" for step in steps]
        raise LabError("\n".join(("the printed commands did harm:", *done, *said, transcript)))
    return Run(succeeded, transcript, [thing for thing, _ in losses(before, after)])


def _not_at_rest(stage):
    status = stage.stack().status()
    return None if status == _AT_REST[stage.scenario.fix.ends] else f"the stack is {status}"


def _still_broken(stage):
    """Heat must agree, or a blind spot of stack-doctor's would pass for a cure."""
    stack = stage.stack()
    if (status := stack.status()) not in _UP:
        return f"the stack is {status}"
    resources = stack.call("GET", "/resources?nested_depth=5")["resources"]
    if not resources:
        return "the stack is empty"
    if unwell := [row["resource_name"] for row in resources if row["resource_status"] not in _UP]:
        return f"these resources are not complete: {unwell}"
    still_changed = {"findings[?differences].fixes[].command": []}
    if kept := stage.scenario.fix.still_changed:
        still_changed = {"findings[].differences[].property": kept}
    look = Look(
        user=stage.scenario.fix.user, run="{{ stack_id }}", verdict="healthy", json=still_changed
    )
    shown, faults = examine(stage.scenario, look, record(stage, look))
    return f"stack-doctor says:\n{shown}" if faults else None


def _run_all(stage, steps):
    """Each is run by whom it says, and the first that fails is the last."""
    wanted, transcript, foreseen = stage.scenario.fix, "", []
    for step in steps:
        command = step["command"].replace("TEMPLATE", wanted.template or "TEMPLATE")
        is_plan = command.startswith("stack-doctor plan ")
        command += " -f json" * is_plan
        done = stage.shell(command, "admin" if step["run_by"] == "cloud-operator" else wanted.user)
        transcript += f"$ {command}\n{done.stdout[-1500:]}"
        # A plan exits 1 for a replacement and 3 for a doubt, and neither is a failure of its own.
        if done.returncode not in ((0, 1, 3) if is_plan else (0,)):
            return False, transcript, foreseen
        foreseen += [warning_of(command, done.stdout)] if is_plan else []
    return True, transcript, foreseen


def warning_of(command, output):
    """Only the printed plan sees the user's TEMPLATE, so what it warns of counts as named."""
    changes = json.loads(output).get("changes", ())
    hurt = " ".join(f'"{change["resource"]}"' for change in changes if change["harms"])
    return {"command": command, "risk": "destructive", "text": hurt}
