"""One stack of the stand-in cloud, with a server, a port and six values, as each API shows it."""

from dataclasses import dataclass

PROJECTS = {"shop": "a" * 32, "mail": "b" * 32}
KINDS = ("stack", "server", "port", "old server")
ROUTER_QUOTA = "OverQuotaClient: resources.router: Quota exceeded for resources: ['router']."
_MADE = "2026-01-01T00:00:00Z"


@dataclass
class StandInStack:
    number: int
    name: str
    failure: str | None = None
    """The reason of a failed resource `router`."""
    status: str = "CREATE_COMPLETE"
    project: str = "shop"
    region: str = "east"
    tags: tuple[str, ...] = ()
    gone: tuple[str, ...] = ()
    """Which of `server` and `port` were deleted behind Heat's back."""
    replaced_server: bool = False
    stopped: bool = False
    remote_child: "StandInStack | None" = None
    history: tuple[str, ...] = ()
    """How its earlier operations ended. With none, Heat has purged their events."""

    def id_of(self, kind):
        return f"{KINDS.index(kind):08x}-0000-4000-8000-{self.number:012x}"

    def fail(self, reason=ROUTER_QUOTA, action="CREATE"):
        self.failure, self.status = reason, f"{action}_FAILED"
        return self

    def mend(self):
        self.failure, self.status, self.gone = None, "UPDATE_COMPLETE", ()

    @property
    def url(self):
        return f"http://heat/v1/{PROJECTS[self.project]}/stacks/{self.name}/{self.id_of('stack')}"

    def summary(self):
        return {
            "id": self.id_of("stack"),
            "stack_name": self.name,
            "stack_status": self.status,
            "stack_status_reason": f"Resource CREATE failed: {self.failure}"
            if self.failure
            else "",
            "creation_time": _MADE,
            "updated_time": None,
            "parent": None,
            "stack_owner": f"{self.project}-deployer",
            "tags": list(self.tags) or None,
            "links": [{"rel": "self", "href": self.url}],
        }

    def parameters(self):
        return {}

    def properties(self):
        """As any of its events holds them."""
        return {}

    def template(self):
        types = {row["resource_name"]: {"type": row["resource_type"]} for row in self.resources()}
        return {"heat_template_version": "2018-08-31", "resources": types}

    def files(self):
        return {}

    def resource_tree(self):
        return self.resources()

    def resources(self):
        rows = [self._row(f"value{n}", "OS::Heat::Value", f"value-{n}") for n in range(6)]
        rows.append(self._row("server", "OS::Nova::Server", self.id_of("server")))
        rows.append(self._row("port", "OS::Neutron::Port", self.id_of("port")))
        if self.remote_child:
            rows.append(self._row("remote", "OS::Heat::Stack", self.remote_child.id_of("stack")))
        if self.failure:
            rows.append(
                self._row("router", "OS::Neutron::Router", "", "CREATE_FAILED", self.failure)
            )
        return [] if self.status == "DELETE_COMPLETE" else rows

    def events(self):
        action, own = self.status.partition("_")[0], self.id_of("stack")
        events = [
            self._row(self.name, None, own, status)
            for ending in self.history
            for status in (f"{ending.partition('_')[0]}_IN_PROGRESS", ending)
        ]
        events.append(self._row(self.name, None, own, f"{action}_IN_PROGRESS"))
        if self.replaced_server:
            events.append(self._row("server", None, self.id_of("old server")))
        events += self.resources()
        if not self.status.endswith("IN_PROGRESS"):
            events.append(self._row(self.name, None, own, self.status))
        return [row | {"id": str(n), "event_time": _MADE} for n, row in enumerate(events)][::-1]

    def objects(self, kind):
        made = [kind, "old server"] if kind == "server" and self.replaced_server else [kind]
        about = {"status": "ACTIVE", "flavor": {"id": "small"}, "device_id": ""}
        if kind == "server" and self.stopped:
            about["status"] = "SHUTOFF"
        if kind == "port":
            about |= {"device_id": self.id_of("server"), "network_id": "private"}
        return [
            {"id": self.id_of(each), "name": f"{self.name}-{kind}"} | about
            for each in made
            if each not in self.gone
        ]

    def _row(self, name, type_name, physical_id, status="CREATE_COMPLETE", reason="state changed"):
        return {
            "resource_name": name,
            "resource_type": type_name,
            "physical_resource_id": physical_id,
            "resource_status": status,
            "resource_status_reason": reason,
            "required_by": [],
            "updated_time": _MADE,
            "links": [{"rel": "stack", "href": self.url}],
        }
