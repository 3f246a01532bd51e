"""What a probe has to go on."""

from dataclasses import dataclass

from doctor.model import Json
from doctor.model.case import Incident
from doctor.model.cloud import CloudReader
from doctor.model.errors import Missing, OutOfSight
from doctor.model.snapshot import Snapshot, Stack
from doctor.openstack.heat import Heat
from doctor.openstack.templates import Wanted


@dataclass(frozen=True, slots=True)
class ProbeContext:
    cloud: CloudReader
    """Already in the region of the incident's stack."""
    snapshot: Snapshot
    incident: Incident
    evaluated: Wanted | None = None
    """What the probes that are sent together share."""

    @property
    def heat(self) -> Heat:
        return Heat(self.cloud)

    @property
    def wanted(self) -> Wanted:
        if self.evaluated:
            return self.evaluated.read_through(self.cloud)
        return Wanted(self.cloud, self.snapshot.stacks, self.snapshot.aliases)

    @property
    def was_overwritten(self) -> bool:
        """Whether a rollback or a later update has replaced the template that failed."""
        root, since = self.snapshot.root, self.incident.since
        return "ROLLBACK" in (root.status.action, self.stack.status.action) or any(
            event.resource is None
            and event.status in ("UPDATE_IN_PROGRESS", "ROLLBACK_IN_PROGRESS")
            and since
            and event.time
            and event.time > since
            for event in root.events
        )

    @property
    def stack(self) -> Stack:
        """The stack that holds the incident's resource."""
        return self.snapshot.stack_with_id(self.incident.stack_id) or self.snapshot.root

    @property
    def name(self) -> str:
        """The incident's name, or nothing if it has no resource in a stack that we could read."""
        path = self.incident.path
        return path.name or "" if path and path.parent == self.stack.path else ""

    def properties(self) -> Json:
        """The resolved properties of the incident's resource, even after a rollback.

        They are raw, and hold user_data and hidden values: a probe takes only what it lists.
        """
        if self.incident.path and not self.name:
            raise OutOfSight("Heat shows no properties of the resource")
        return (
            self.properties_of(self.stack, self.name, self.incident.event_id) if self.name else {}
        )

    def properties_of(self, stack: Stack, name: str, event_id: str | None = None) -> Json:
        """The raw properties of any resource, at the given event or else at its newest."""
        known = (event.id for event in reversed(stack.histories.get(name, [])))
        if not (event_id := event_id or next(known, None)):
            if not (newest := self.heat.events(stack, name, {"limit": 1})):
                raise Missing("Heat keeps no event of the resource")
            event_id = newest[0]["id"]
        return self.heat.properties(stack, name, event_id) or {}

    @property
    def project_id(self) -> str:
        """The stack's project, which is not the caller's when an admin asks."""
        return self.stack.project_id or self.snapshot.root.project_id or self.cloud.project_id
