"""Drives one Heat stack in the lab, sending what the `openstack` client would send."""

import re
import time
from dataclasses import dataclass

import yaml
from heatclient.common import template_utils

from tests.lab.harness.site import Api, LabError, wait_until

ENDED = ".*_(COMPLETE|FAILED)"
_TEMPLATE_VERSION = "2021-04-16"
_TRIES = 3


def write_files(folder, files):
    """Mappings are saved as YAML, and one with `resources` gets a template version."""
    for name, content in files.items():
        if isinstance(content, dict) and "resources" in content:
            content = {"heat_template_version": _TEMPLATE_VERSION} | content
        text = content if isinstance(content, str) else _as_yaml(content)
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def _as_yaml(data):
    return yaml.dump(data, Dumper=yaml.CSafeDumper, sort_keys=False)


def request_body(
    template=None, environment=None, parameters=None, timeout=None, rollback=False, tags=None
):
    """For a create or an update. `template` and `environment` are paths."""
    body = {"parameters": parameters or {}, "disable_rollback": not rollback, "files": {}}
    if template:
        body["files"], body["template"] = template_utils.get_template_contents(str(template))
    if environment:
        files, body["environment"] = template_utils.process_environment_and_files(str(environment))
        body["files"] |= files
    return body | ({"timeout_mins": timeout} if timeout else {}) | ({"tags": tags} if tags else {})


@dataclass(frozen=True)
class Stack:
    api: Api
    name: str
    id: str

    @classmethod
    def create(cls, api, name, body):
        for tries_left in reversed(range(_TRIES)):
            try:
                made = api.call("POST", "orchestration", "/stacks", body | {"stack_name": name})
                break
            except LabError as error:
                # Under many creates at once, Keystone now and then refuses Heat's trust.
                # And a stack keeps its name for a moment after DELETE_COMPLETE.
                if error.status not in (409, 500) or not tries_left:
                    raise
                time.sleep(2)
        return cls(api, name, made["stack"]["id"])

    @classmethod
    def find(cls, api, name_or_id):
        found = api.get("orchestration", f"/stacks/{name_or_id}?resolve_outputs=false")
        return found and cls(api, found["stack"]["stack_name"], found["stack"]["id"])

    def call(self, method, path="", body=None):
        return self.api.call(method, "orchestration", f"/stacks/{self.name}/{self.id}{path}", body)

    def status(self):
        return self.call("GET", "?resolve_outputs=false")["stack"]["stack_status"]

    def resources(self):
        return {row["resource_name"]: row for row in self.call("GET", "/resources")["resources"]}

    def has_given_up(self):
        """Whether it has failed, and nothing in it is still running."""
        if not self.status().endswith("FAILED"):
            return False
        rows = self.call("GET", "/resources?nested_depth=5")["resources"]
        return not any("IN_PROGRESS" in row["resource_status"] for row in rows)

    def events(self, query=""):
        return self.call("GET", f"/events?{query}")["events"]

    def locate(self, path):
        """The stack that holds a dotted path, and the resource. None until both exist."""
        name, _, below = str(path).partition(".")
        resources = self.resources()
        resource = next(iter(resources.values()), None) if name == "*" else resources.get(name)
        if not (resource and below):
            return resource and (self, resource)
        child = resource["physical_resource_id"]
        nested = child and Stack.find(self.api, child)
        return nested.locate(below) if nested else None

    def operate(self, method, path="", body=None, until=ENDED):
        """Starts an operation. The old status lingers for a moment, so a new event comes first."""
        before = self.events("limit=1")
        self.call(method, path, body)
        if until:
            wait_until(lambda: self.events("limit=1") != before, f"{self.name} to start")
            self.wait(until)

    def wait(self, status=ENDED):
        wait_until(lambda: re.fullmatch(status, self.status()), f"{self.name} to be {status}")

    def remove(self):
        for _ in range(_TRIES):
            if self.status() == "DELETE_COMPLETE":
                return
            self.call("DELETE")
            self.wait("DELETE_(COMPLETE|FAILED)")
        if self.status() != "DELETE_COMPLETE":
            raise LabError(f"{self.name} cannot be deleted")
