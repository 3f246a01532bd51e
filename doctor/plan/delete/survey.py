"""Reads the live object of each resource that goes, and sorts out which of its users go first."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from doctor.model import Json
from doctor.model.case import Incident
from doctor.model.cloud import CloudReader, Result
from doctor.model.errors import Unreadable
from doctor.model.findings import NotChecked
from doctor.model.snapshot import Kind, Resource, ResourcePath, Snapshot, Stack
from doctor.model.times import parse_time
from doctor.openstack.amphorae import MEMBER_IDS
from doctor.openstack.catalogue import (
    ALL_KINDS,
    FLOATING_IP,
    PORT,
    SERVER,
    VOLUME,
    VOLUME_ATTACHMENT_TYPES,
)
from doctor.openstack.ports import PortRole, role_of, serves_a_balancer
from doctor.openstack.users import (
    LiveObjects,
    ObjectUse,
    ObjectUser,
    kind_behind,
    use_of,
    users_of,
)
from doctor.plan.delete.holdings import Holding
from doctor.plan.tree.deployed import DeployedTree
from doctor.probes._owners import physical_ids
from doctor.probes.context import ProbeContext
from doctor.secrets.redaction import redact
from doctor.secrets.secret import MASK

_MOST_ASKED_SINGLY = 12
_ROUTE_SET = "OS::Neutron::ExtraRouteSet"
_BALANCERS_PARTS = ("OS::Octavia::LoadBalancer", "OS::Octavia::PoolMember")
SNAPSHOT = ALL_KINDS["volume snapshot"]


@dataclass(eq=False)
class Sighting:
    """What the services say of one resource that goes."""

    use: ObjectUse | None = None
    is_gone: bool = False
    is_unread: bool = False
    taken_along: Sequence[ObjectUser] = ()
    cut_off: Sequence[ObjectUser] = ()
    blocking: list[ObjectUser] = field(default_factory=list)
    """The users that the delete leaves."""
    racing: list[Holding] = field(default_factory=list)
    """The stack's own users of it, which Heat does not know to delete first."""


class Survey:
    def __init__(
        self, cloud: CloudReader, deployed: DeployedTree, holdings: Sequence[Holding]
    ) -> None:
        self.holdings, self.gaps = holdings, dict[NotChecked, None]()
        self.going = [each for each in holdings if not each.kept_by]
        self._by_id: dict[str, list[Holding]] = {}
        for each in holdings:
            self._by_id.setdefault(each.id, []).append(each)
        self.context = _probe_context(cloud, deployed, holdings)
        self.objects = _live_objects(cloud, deployed.project_id, self.going)
        self.of = dict(zip(self.going, cloud.each(self._look_at, self.going), strict=True))
        self._sort_users()

    def holding_of(self, object_id: str) -> Holding | None:
        """The resource that made an object. An attachment only shares the id of its volume."""
        held = self._by_id.get(object_id, ()) if object_id else ()
        made = [each for each in held if each.type not in VOLUME_ATTACHMENT_TYPES]
        return min(made, key=lambda each: bool(each.kept_by), default=None)

    def goes(self, object_id: str) -> bool:
        holding = self.holding_of(object_id)
        return bool(holding and not holding.kept_by)

    def attachments(self, volume_id: str, server_id: str) -> list[Holding]:
        """The resources whose delete detaches the volume from the server."""

        def joins(each: Holding) -> bool:
            server = (each.properties or {}).get("instance_uuid")
            return server == server_id or not isinstance(server, str)

        held = (each for each in self._by_id.get(volume_id, ()) if not each.kept_by)
        return [each for each in held if each.type in VOLUME_ATTACHMENT_TYPES and joins(each)]

    def hides(self, object_id: str) -> bool:
        return any(each.shown_id == MASK for each in self._by_id.get(object_id, ()))

    def attempt(self, what: str, read: Callable[[], Result]) -> Result | None:
        try:
            return read()
        except Unreadable as error:
            self.gaps[NotChecked(what, redact(error.message))] = None
            return None

    def _look_at(self, holding: Holding) -> Sighting:
        behaviour, kind = holding.behaviour, kind_behind(holding.type)
        is_worth_it = behaviour.cannot_be_deleted_while or kind is FLOATING_IP
        if not (holding.id and is_worth_it):
            return Sighting()

        def look() -> Sighting:
            if (use := use_of(self.objects, holding.type, holding.id)) is None:
                return Sighting(is_gone=True)
            along = users_of(self.objects, use.target, behaviour.deleted_with_it)
            cut_off = users_of(self.objects, use.target, behaviour.cut_off_without_it)
            return Sighting(use, taken_along=along, cut_off=cut_off)

        return self.attempt(f"what uses {holding.label}", look) or Sighting(is_unread=True)

    def _sort_users(self) -> None:
        pairs = [(h, user) for h, seen in self.of.items() if seen.use for user in seen.use.users]
        releasers = self.context.cloud.each(lambda pair: self._releasers(*pair), pairs)
        # Without the template Heat does not show its order, so we take it to be the right one.
        for (holding, _), found in zip(pairs, releasers, strict=True):
            _presume_order(holding, found)
        for holding, seen in self.of.items():
            inside = (self.holding_of(user.thing["id"]) for user in seen.taken_along)
            _presume_order(holding, [each for each in inside if each])
        for (holding, user), found in zip(pairs, releasers, strict=True):
            if any(holding.waits_for(each) for each in found):
                continue
            if racing := [each for each in found if not each.waits_for(holding)]:
                self.of[holding].racing += racing[:1]
            else:
                self.of[holding].blocking.append(user)

    def _releasers(self, holding: Holding, user: ObjectUser) -> list[Holding]:
        """The stack's resources whose delete makes the user let go."""
        if user.is_a_state:
            return []
        thing, kind = user.thing, user.blocker.kind
        ids = list(self._port_ids(thing) if kind == PORT.name else physical_ids(thing))
        if kind == FLOATING_IP.name and thing.get("port_id"):
            what = f"the port of the floating IP that needs {holding.label}"
            port = self.attempt(what, lambda: self.objects.shown(PORT, thing["port_id"]))
            ids += self._port_ids(port) if port else ()
        found = [each for key in ids if (each := self.holding_of(key)) and not each.kept_by]
        if kind == SERVER.name:
            found += self.attachments(holding.id, thing["id"])
        if MEMBER_IDS in thing and all(map(self.goes, thing[MEMBER_IDS])):
            found += filter(None, map(self.holding_of, thing[MEMBER_IDS]))
        if serves_a_balancer(thing):
            found += [each for each in self.going if each.type in _BALANCERS_PARTS]
        if kind == "route":
            found += [each for each in self.going if each.type == _ROUTE_SET]
        return found

    def _port_ids(self, port: Json) -> Iterator[str]:
        if role_of(port) is PortRole.SERVER and self.outlives_its_server(port):
            yield port["id"]
        else:
            yield from physical_ids(port)
            yield f"{port['device_id']}:{port['network_id']}"  # That of a RouterGateway.

    def outlives_its_server(self, port: Json) -> bool:
        """Nova deletes the ports that it made, which have no name, and Heat those that it did."""
        server = self.holding_of(port.get("device_id") or "")
        seen = self.of.get(server) if server else None
        if role_of(port) is not PortRole.SERVER or not (server and seen and seen.use):
            return False
        if self.holding_of(port["id"]):
            return True
        if port.get("name"):
            return not re.fullmatch(rf"{re.escape(server.deployed.name)}-port-\d+", port["name"])
        made, booted = parse_time(port.get("created_at")), parse_time(seen.use.target["created"])
        return bool(made and booted and made < booted)


def _presume_order(holding: Holding, users: Sequence[Holding]) -> None:
    for pair in filter(None, map(holding.beside, users)):
        if not (pair[0].is_as_stored and pair[1].is_as_stored):
            pair[0].first.add(pair[1])


def _live_objects(cloud: CloudReader, project_id: str, going: Sequence[Holding]) -> LiveObjects:
    """An admin's lists hold every project's objects, so an admin asks for each by itself."""
    counts = Counter(kind_behind(each.type) for each in going)
    many = {kind for kind, count in counts.items() if kind and count > _MOST_ASKED_SINGLY}
    asked_about = {PORT: FLOATING_IP, VOLUME: SNAPSHOT}
    many |= {other for kind, other in asked_about.items() if kind in many}
    return LiveObjects(cloud, project_id, () if cloud.is_admin else many)


def _probe_context(
    cloud: CloudReader, deployed: DeployedTree, holdings: Sequence[Holding]
) -> ProbeContext:
    """The probes name things and their owners from a snapshot, which needs only ids for that."""
    rows: dict[Holding | None, list[Resource]] = {None: []}
    for each in holdings:
        if each.type not in VOLUME_ATTACHMENT_TYPES:
            row = Resource(each.path.name or "", physical_id=each.id)
            rows.setdefault(each.parent, []).append(row)
    root = Stack(
        deployed.stack.name, deployed.stack.id, ResourcePath(), project_id=deployed.project_id
    )
    stacks = tuple(
        replace(Stack(id=holder.id, path=holder.path) if holder else root, resources=tuple(held))
        for holder, held in rows.items()
    )
    return ProbeContext(cloud, Snapshot(stacks), Incident(Kind.FAILED))
