"""What a delete costs at each resource, with what Nova and Neutron take along unasked."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from doctor.model import Json
from doctor.model.plan import Action, Certainty, Harm, HarmKind
from doctor.openstack.behaviour import Cost, holds
from doctor.openstack.catalogue import (
    ALL_KINDS,
    FLOATING_IP,
    ROUTER_INTERFACE_TYPE,
    SERVER,
    SUBNET,
    VOLUME,
)
from doctor.openstack.servers import volumes_attached
from doctor.openstack.users import ObjectUser, kind_behind
from doctor.plan.delete.holdings import Holding, Policy
from doctor.plan.delete.obstacles import owner_in_words
from doctor.plan.delete.survey import SNAPSHOT, Sighting, Survey
from doctor.plan.explain.server_volumes import hides_a_volume
from doctor.probes._owners import Ownership
from doctor.secrets.redaction import redact
from doctor.secrets.secret import MASK

_UNSEEN = Harm(HarmKind.DATA, "whatever it holds is lost, and we could not see what", Certainty.MAY)


@dataclass(frozen=True, slots=True)
class Taken:
    """Another resource's delete destroys the object, whatever its own deletion_policy."""

    by: Holding
    why: str
    is_sure: bool = True


@dataclass(eq=False)
class Losses:
    survey: Survey
    ownership: Ownership
    taken: dict[Holding, Taken] = field(default_factory=dict)
    remarks: dict[Holding, list[str]] = field(default_factory=dict)
    """What stays behind, though it is no resource."""
    _further: dict[Holding, list[Harm]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for holding, seen in self.survey.of.items():
            self._further[holding], self.remarks[holding] = [], []
            if seen.use and kind_behind(holding.type) is SERVER:
                self._of_volumes(holding, seen.use.target)
            if holding.type == ROUTER_INTERFACE_TYPE and seen.use:
                port_id = holding.id.partition(":port_id=")[2]
                if (port := self.survey.holding_of(port_id)) and port.kept_by:
                    self.taken[port] = Taken(holding, f"Neutron deletes it with {holding.label}")
            for user in seen.taken_along:
                self._of_part(holding, user)
            for user in seen.cut_off:
                if not self.survey.goes(user.thing["id"]):
                    self.remarks[holding].append(f"{self._named(user)} {user.blocker.why}")

    def harms(self, holding: Holding) -> list[Harm]:
        """Its harms, once the delete gets to it."""
        seen = self.survey.of.get(holding, Sighting())
        if seen.is_gone or not holding.id:
            return []
        if holding.is_unread or not (holding.type or holding.holds_a_stack):
            return [_UNSEEN]
        own = [] if _never_worked(holding, seen) else list(self._own(holding, seen))
        return own + self._further.get(holding, [])

    def _own(self, holding: Holding, seen: Sighting) -> Iterator[Harm]:
        live = seen.use.target if seen.use else {}
        is_live_server = live and kind_behind(holding.type) is SERVER
        for cost in (each for each in holding.behaviour.harms if Action.DELETE in each.of):
            # Nova knows better than the template which disks a server has.
            tested = {"image": live.get("image")} if is_live_server else holding.properties
            applies = holds(cost.when, tested) if tested or not cost.when else None
            if applies is not False:
                certainty = cost.certainty if applies else Certainty.MAY
                yield Harm(cost.kind, self._text(holding, cost, live), certainty)
        has_addresses = is_live_server and live.get("addresses")
        if has_addresses and holds({"networks.port": "unset"}, holding.properties):
            yield Harm(HarmKind.ADDRESS, "its fixed addresses are released")

    def _text(self, holding: Holding, cost: Cost, live: Json) -> str:
        kind = kind_behind(holding.type)
        if cost.kind is HarmKind.DATA and takes_a_copy(holding) and holding not in self.taken:
            copy = "image" if kind is SERVER else "backup"
            return f"{cost.text}, but for the {copy} that deletion_policy: Snapshot takes"
        if live and kind is VOLUME and cost.kind is HarmKind.DATA:
            return f"{cost.text} ({live['size']} GB)"
        if live and kind is FLOATING_IP and holding.is_as_stored and holding.properties:
            address = live["floating_ip_address"]
            # A hidden parameter may have asked for it.
            if holding.properties.get("floating_ip_address") in (None, address):
                return f"{cost.text} ({address})"
        return cost.text

    def _of_volumes(self, holding: Holding, server: Json) -> None:
        for attached in volumes_attached(server):
            volume_id = attached["id"]
            volume = self.survey.holding_of(volume_id)
            attachments = self.survey.attachments(volume_id, server["id"])
            is_hidden = hides_a_volume(holding.properties) or self.survey.hides(volume_id)
            shown = MASK if is_hidden else volume_id
            if attachments or not attached.get("delete_on_termination"):
                if not volume:
                    self.remarks[holding].append(f"the volume {shown} stays, detached")
                continue
            # Cinder refuses a volume that has snapshots, and Nova then leaves it.
            snapshots = self.survey.attempt(
                f"the snapshots of the volume {shown}",
                partial(self.survey.objects.referring, SNAPSHOT, "volume_id", volume_id),
            )
            if volume:
                why = f"{holding.label} has it with delete_on_termination"
                self.taken[volume] = Taken(holding, why, is_sure=snapshots == [])
            else:
                text = f"the volume {shown} is lost, as it has delete_on_termination"
                certainty = Certainty.WILL if snapshots == [] else Certainty.MAY
                self._further[holding].append(Harm(HarmKind.DATA, text, certainty))

    def _of_part(self, holding: Holding, user: ObjectUser) -> None:
        part, group_id = (
            self.survey.holding_of(user.thing["id"]),
            user.thing.get("security_group_id"),
        )
        service = ALL_KINDS[user.blocker.kind].service
        if part and part.kept_by:
            self.taken[part] = Taken(holding, f"{service.label} deletes it with {holding.label}")
        elif not part and not self.survey.goes(group_id or ""):
            kind = HarmKind.ADDRESS if user.blocker.kind == SUBNET.name else HarmKind.OUTAGE
            self._further[holding].append(Harm(kind, f"{self._named(user)} is deleted with it"))

    def _named(self, user: ObjectUser) -> str:
        thing, kind = user.thing, user.blocker.kind
        if own := self.survey.holding_of(thing["id"]):
            return f"the {kind} {own.label}"
        if thing.get("tenant_id") not in (None, "", self.survey.context.project_id):
            return f"a {kind} of another project"
        if group_id := thing.get("security_group_id"):
            return f"a rule of the security group {group_id}"
        name = thing.get("floating_ip_address") or thing.get("name") or thing["id"]
        return redact(f"the {kind} {name} ({owner_in_words(self.ownership, thing)})")


def takes_a_copy(holding: Holding) -> bool:
    """Heat copies no server that has failed in any way, and no volume that failed to be built."""
    status = holding.deployed.status
    is_server = kind_behind(holding.type) is SERVER
    skips = holding.deployed.failed and (is_server or status.startswith(("CREATE", "UPDATE")))
    return holding.policy is Policy.SNAPSHOT and not skips


def _never_worked(holding: Holding, seen: Sighting) -> bool:
    """A create that timed out may have left an object that works, and has been used since."""
    kind = kind_behind(holding.type)
    is_broken = seen.use and kind and seen.use.target.get("status") in (kind.broken or ())
    return holding.deployed.status == "CREATE_FAILED" and bool(is_broken)
