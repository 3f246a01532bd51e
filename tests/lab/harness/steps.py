"""The steps that a scenario may take. Each public method is one, and its arguments are its keys."""

import re
import subprocess
import time
import uuid
from contextlib import nullcontext

import jmespath
import pytest

from tests.lab import layout
from tests.lab.harness.site import LabError, wait_until
from tests.lab.harness.stacks import ENDED, Stack, request_body

ROOT_TEMPLATE = "template.yaml"
_THE_ID = "id || (*.id)[0]"
_SECONDS_OF_GRACE = 20


class NeverStarted(LabError):
    """Heat starts nothing after a failure, so on a busy lab one sibling can forestall another."""


def _in_heats_database(statement):
    socket = layout.RUN / "mariadb.sock"
    database = layout.in_profile("heat").replace("-", "_")
    client = ["mariadb", "--no-defaults", "-uroot", "-S", socket, database, "-e", statement]
    subprocess.run(client, check=True)


class Steps:
    def __init__(self, stage):
        self._stage = stage

    def create(self, template=ROOT_TEMPLATE, name=None, until=ENDED, user="member", **options):
        name = name or self._stage.values["stack"]
        api = self._stage.api(user)
        if leftover := Stack.find(api, name):
            leftover.remove()
        stack = Stack.create(api, name, self._body(template, **options))
        self._stage.own(stack, user)
        if until:
            stack.wait(until)

    def update(self, template=None, name=None, until=ENDED, **options):
        """As `stack update --existing`."""
        self._stage.stack(name).operate("PATCH", "", self._body(template, **options), until)

    def delete(self, name=None, until="DELETE_(COMPLETE|FAILED)"):
        self._stage.stack(name).operate("DELETE", until=until)

    def action(self, do, name=None, until=ENDED):
        """check, suspend, resume, cancel_update or cancel_without_rollback."""
        self._stage.stack(name).operate("POST", "/actions", {do: None}, until)

    def signal(self, resource, body=None, name=None, refused=False):
        holder, found = self._stage.locate(resource, name)
        with pytest.raises(LabError) if refused else nullcontext():
            holder.call("POST", f"/resources/{found['resource_name']}/signal", body)

    def mark_unhealthy(self, resource, reason=None, name=None):
        holder, found = self._stage.locate(resource, name)
        body = {"mark_unhealthy": True} | ({"resource_status_reason": reason} if reason else {})
        holder.call("PATCH", f"/resources/{found['resource_name']}", body)

    def wait(self, status=ENDED, resource=None, event=None, name=None):
        """For the stack's status, a resource's, or an event's reason anywhere in the tree."""
        stack = self._stage.stack(name)

        last_busy = time.monotonic()

        def resource_is_there():
            nonlocal last_busy
            found = stack.locate(resource)
            if found and re.fullmatch(status, found[1]["resource_status"]):
                return True
            if not (status.endswith("FAILED") and stack.has_given_up()):
                last_busy = time.monotonic()
            elif time.monotonic() - last_busy > _SECONDS_OF_GRACE:
                raise NeverStarted(f"Heat gave up before {resource} was {status}")
            return False

        def event_is_there():
            reasons = (row["resource_status_reason"] for row in stack.events("nested_depth=5"))
            return any(re.search(event, reason or "") for reason in reasons)

        if event:
            wait_until(event_is_there, f"the event {event}")
        elif resource is not None:
            wait_until(resource_is_there, f"{resource} to be {status}")
        else:
            stack.wait(status)

    def call(
        self, request, body=None, user="member", version=None, save=None, undo=None, pick=_THE_ID
    ):
        """Acts behind Heat's back: `POST network /ports`. `save` names the id in the answer."""
        answer = self._stage.api(user).call(*request.split(), body, version)
        if save:
            self._stage.remember(**{save: jmespath.search(pick, answer)})
        if undo:
            self._stage.undo_later(undo, user)

    def edit(self, request, body, user="member"):
        """Changes some fields of an object whose service takes only the whole, as Aodh does."""
        method, service, path = request.split()
        api = self._stage.api(user)
        api.call(method, service, path, api.get(service, path) | body)

    def poll(self, request, until="@ == null", user="member", seconds=600):
        """Repeats `GET compute /servers/…` until a JMESPath holds; by default, until a 404."""
        _, service, path = request.split()
        api = self._stage.api(user)
        wait_until(
            lambda: jmespath.search(until, api.get(service, path)), f"{path}: {until}", seconds
        )

    def remember(self, **values):
        """Keeps values, such as an id, for later steps and for `expect`."""
        self._stage.remember(**values)

    def purge_events(self, name=None):
        """Takes every event of the stack and its children, as max_events_per_stack does in time."""
        root = uuid.UUID(self._stage.stack(name).id)
        tree = f"SELECT stack_id FROM resource WHERE root_stack_id = '{root}'"
        _in_heats_database(f"DELETE FROM event WHERE stack_id IN ({tree})")

    def leave_scaling_mark(self, resource, name=None):
        """Sets what an engine leaves on a group if it dies during a step, with no engine killed."""
        group = uuid.UUID(self._stage.locate(resource, name)[1]["physical_resource_id"])
        marked = "JSON_SET(rsrc_metadata, '$.scaling_in_progress', true)"
        row = f"nova_instance = '{group}'"
        _in_heats_database(f"UPDATE resource SET rsrc_metadata = {marked} WHERE {row}")

    def purge_deleted(self):
        """Runs `heat-manage purge_deleted` on the scenario's own project."""
        if self._stage.scenario.project is None:
            raise LabError("only a scenario with a project of its own may purge it")
        config = layout.ETC / f"{layout.in_profile('heat')}.conf"
        manage = [layout.PROFILE.bin / "heat-manage", "--config-file", config]
        scope = ["-p", self._stage.values["project_id"], "-g", "seconds", "0"]
        subprocess.run([*manage, "purge_deleted", *scope], check=True, capture_output=True)

    def sleep(self, seconds):
        time.sleep(seconds)

    def service(self, do, name, settings=None):
        """Stops, kills, starts, pauses or resumes a service, until the scenario ends."""
        self._stage.control(do, name, settings)

    def _body(self, template, environment=None, **options):
        paths = (name and self._stage.folder / name for name in (template, environment))
        return request_body(*paths, **options)
