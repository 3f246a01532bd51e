"""One scenario in the lab: sets it up, remembers what it made, and takes it down again."""

import fcntl
import json
import shutil
import subprocess
from contextlib import contextmanager, suppress

from tests.lab.harness import logs, site
from tests.lab.harness.projects import prepare_project
from tests.lab.harness.scenario import fill
from tests.lab.harness.site import LabError, wait_until
from tests.lab.harness.stacks import Stack, write_files
from tests.lab.harness.steps import ROOT_TEMPLATE, NeverStarted, Steps

STAGES = site.HOME / "scenarios"

_TRIES = 3


class WouldDisrupt(Exception):
    """The scenario stops a service, and that was not allowed."""


@contextmanager
def staged(scenario, keep=False, may_disrupt=False):
    """With `keep`, uses the stacks that an earlier run kept, and keeps those that will last."""
    with _locked(scenario.name):
        stage = Stage(scenario)
        reuse = keep and stage.is_set_up()
        alone = "disruptive" in scenario.marks and not reuse
        if alone and not may_disrupt:
            raise WouldDisrupt
        with _locked(".lab", shared=not alone):
            try:
                if not reuse:
                    _set_up_anew(stage)
                yield stage
            finally:
                stage.restore_services()
                if not (keep and stage.is_set_up()):
                    stage.take_down()


def _set_up_anew(stage):
    for tries_left in reversed(range(_TRIES)):
        stage.take_down()
        try:
            stage.set_up()
        except NeverStarted:
            if not tries_left:
                raise
        else:
            return


def clear(scenario):
    with _locked(scenario.name):
        Stage(scenario).take_down()


@contextmanager
def _locked(name, shared=False):
    STAGES.mkdir(exist_ok=True)
    with (STAGES / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_SH if shared else fcntl.LOCK_EX)
        yield


class Stage:
    def __init__(self, scenario):
        self.scenario = scenario
        self.folder = STAGES / f"{scenario.name}{site.PROFILE.suffix}"
        self.project = site.SHARED_PROJECT if scenario.project is None else scenario.name
        self._ledger_file = self.folder / "ledger.json"
        self._ledger = self._blank_ledger()
        if self._ledger_file.exists():
            self._ledger = json.loads(self._ledger_file.read_text())

    @property
    def values(self):
        return self._ledger["values"]

    def api(self, user="member"):
        return site.api(user, self.project)

    def stack(self, name=None):
        name = name or self.values["stack"]
        made = self._ledger["stacks"][name]
        return Stack(site.api(made["user"], made["project"]), name, made["id"])

    def stacks(self):
        return [self.stack(name) for name in self._ledger["stacks"]]

    def locate(self, path, name=None):
        return wait_until(lambda: self.stack(name).locate(path), f"the resource {path}")

    def physical_id(self, path, name=None):
        return wait_until(
            lambda: self.locate(path, name)[1]["physical_resource_id"], f"the id of {path}"
        )

    def environment(self, user="member"):
        return site.environment(user, self.folder / "clouds.yaml")

    def shell(self, command, user="member"):
        """Runs a command line as a user would, in the folder of the scenario's templates."""
        return subprocess.run(
            command,
            shell=True,
            cwd=self.folder,
            env=self.environment(user),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=600,
        )

    def set_up(self):
        scenario = self.scenario
        self.folder.mkdir(parents=True, exist_ok=True)
        site.write_clouds(self.folder, self.project)
        write_files(self.folder, {ROOT_TEMPLATE: scenario.template or ""} | scenario.files)
        if scenario.project is not None:
            prepare_project(self.project, scenario.project)
        self.remember(stack=scenario.stack or scenario.name, project_id=self.api().project_id)
        sizes = logs.sizes()
        self.perform(scenario.steps)
        if scenario.logs:
            projects = {stack.api.project_id for stack in self.stacks()}
            write_files(self.folder / logs.FOLDER, logs.written_since(sizes, projects))
        self._ledger["recipe"] = self._recipe()
        self._save()

    def is_set_up(self):
        """A stack in progress will change by itself, unless it lost its engine."""
        if self._ledger["recipe"] != self._recipe():
            return False
        statuses = (self.stack(name).status() for name in self._ledger["stacks"])
        return "disruptive" in self.scenario.marks or "IN_PROGRESS" not in "".join(statuses)

    def spoil(self):
        """Says that the stacks are no longer as the steps left them."""
        self._ledger["recipe"] = None
        self._save()

    def perform(self, steps):
        for step in steps:
            [(verb, given)] = step.items() if isinstance(step, dict) else [(step, {})]
            take = getattr(Steps(self), verb)
            if not isinstance(given, dict):
                take(self._fill(given))
                continue
            # `undo` may name the id that its own step saves, so it is filled in afterwards.
            take(**{k: v if k == "undo" else self._fill(v) for k, v in given.items()})

    def restore_services(self):
        for service, done_to_it in list(self._ledger["disturbed"].items()):
            self.spoil()
            for verb in ["resume"] if done_to_it == "pause" else ["kill", "start"]:
                self.control(verb, service)

    def take_down(self):
        self.restore_services()
        # What was made by hand may block the stack's delete, or be blocked by the stack.
        self._undo()
        for name in reversed(self._ledger["stacks"]):
            self.stack(name).remove()
        self._undo()
        shutil.rmtree(self.folder, ignore_errors=True)
        self._ledger = self._blank_ledger()

    def own(self, stack, user):
        made = {"id": stack.id, "user": user, "project": self.project}
        self._ledger["stacks"][stack.name] = made
        self.remember(**({"stack_id": stack.id} if stack.name == self.values["stack"] else {}))

    def remember(self, **values):
        self.values.update(values)
        self._save()

    def undo_later(self, undo, user):
        call = {"user": user} | (undo if isinstance(undo, dict) else {"request": undo})
        self._ledger["undo"].append(self._fill(call))
        self._save()

    def control(self, verb, service, settings=None):
        if "disruptive" not in self.scenario.marks:
            raise LabError("only a scenario that is marked disruptive may touch a service")
        self._ledger["disturbed"][service] = verb
        self._save()
        site.control(verb, service, settings)
        if verb in ("start", "resume") and not settings:
            del self._ledger["disturbed"][service]
            self._save()

    def _undo(self):
        for call in reversed(self._ledger["undo"]):
            with suppress(LabError):
                Steps(self).call(**call)

    def _fill(self, data):
        return fill(data, self.values | {"id": self.physical_id})

    def _recipe(self):
        scenario = self.scenario
        return repr(
            (scenario.template, scenario.files, scenario.steps, scenario.project, scenario.stack)
        )

    def _save(self):
        self._ledger_file.write_text(json.dumps(self._ledger))

    @staticmethod
    def _blank_ledger():
        return {"recipe": None, "values": {}, "stacks": {}, "undo": [], "disturbed": {}}
