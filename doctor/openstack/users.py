"""What uses a live object, as the `cannot_be_deleted_while` of its type tells us to look for."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address, ip_network
from typing import Any
from urllib.parse import quote

from doctor.model import Json
from doctor.model.cloud import CloudReader, Service
from doctor.model.errors import Missing, Unreadable
from doctor.openstack.amphorae import ports_of_balancers
from doctor.openstack.behaviour import Blocker, behaviour_named, values_at
from doctor.openstack.catalogue import (
    ALL_KINDS,
    PORT,
    ROUTER,
    ROUTER_INTERFACE_TYPE,
    SECURITY_GROUP,
    SECURITY_GROUP_RULE,
    SERVER,
    SUBNET,
    VOLUME,
    VOLUME_ATTACHMENT_TYPES,
    ObjectKind,
    kind_made_by,
)
from doctor.openstack.ports import PORT_FIELDS, goes_with_its_network, role_of
from doctor.openstack.servers import EMBEDS_FLAVOR

GATEWAY_TYPE = "OS::Neutron::RouterGateway"
_VERSIONS = {SERVER: EMBEDS_FLAVOR}
"""Only later microversions show a server's lock, and which volumes are deleted with it."""
_GONE = ("DELETED", "SOFT_DELETED")
_ROUTER_PARTS = {ROUTER_INTERFACE_TYPE: "interface", GATEWAY_TYPE: "gateway"}


@dataclass(frozen=True, slots=True)
class LiveObjects:
    """Reads objects by id, and by what they refer to. Each method may raise Unreadable."""

    cloud: CloudReader
    project_id: str
    listed_whole: Collection[ObjectKind] = ()
    """The kinds of which so many are wanted that one list costs less than a request for each."""

    def shown(self, kind: ObjectKind, object_id: str) -> Json | None:
        """The object, or None if it is gone."""
        version = _VERSIONS.get(kind)
        if kind in self.listed_whole:
            listing = self.cloud.list(kind.service, kind.list_path, kind.list_key, None, version)
            if found := next((each for each in listing.items if each["id"] == object_id), None):
                return found
        try:
            path = f"{kind.path}/{quote(object_id, safe='')}"
            answer = self.cloud.get(kind.service, path, None, version)
        except Missing:
            return None
        found = kind.shown_in(answer)
        return None if found.get("status") in _GONE else found

    def referring(self, kind: ObjectKind, field: str, object_id: str) -> list[Json]:
        """The objects whose dotted `field` holds the id."""
        if kind is SECURITY_GROUP_RULE:
            return [rule for rule in self._rules() if rule.get(field) == object_id]
        name, _, inner = field.partition(".")
        query: dict[str, Any] = {"fields": PORT_FIELDS} if kind is PORT else {}
        if kind not in self.listed_whole:
            query[name] = f"{inner}={object_id}" if inner else object_id
        if kind.service is Service.CINDER and self.cloud.is_admin:
            query["all_tenants"] = 1
        listing = self.cloud.list(kind.service, kind.list_path, kind.list_key, query or None)
        # Older releases ignore some filters.
        return [each for each in listing.whole() if object_id in values_at(each, field)]

    def _rules(self) -> list[Json]:
        """One list of the project's groups holds the rules of them all."""
        kind, query = (
            SECURITY_GROUP,
            {"project_id": self.project_id} if self.cloud.is_admin else None,
        )
        groups = self.cloud.list(kind.service, kind.list_path, kind.list_key, query).whole()
        return [rule for group in groups for rule in group["security_group_rules"]]


@dataclass(frozen=True, slots=True)
class ObjectUser:
    thing: Json
    blocker: Blocker

    @property
    def is_a_state(self) -> bool:
        """Whether it is in the way for the state that it is in, and not for being there."""
        return bool(self.blocker.whose)


@dataclass(frozen=True, slots=True)
class ObjectUse:
    noun: str
    target: Json
    users: Sequence[ObjectUser] = ()


def kind_behind(type_name: str) -> ObjectKind | None:
    """The kind of object that the delete of such a resource removes or changes."""
    if type_name in _ROUTER_PARTS:
        return ROUTER
    return VOLUME if type_name in VOLUME_ATTACHMENT_TYPES else kind_made_by(type_name)


def use_of(objects: LiveObjects, type_name: str, physical_id: str) -> ObjectUse | None:
    """A resource's object and all that is in the way of its delete, or None if it is gone."""
    kind, part = kind_behind(type_name), _ROUTER_PARTS.get(type_name)
    assert kind
    object_id, _, joined = physical_id.partition(":") if part else (physical_id, "", "")
    if (target := objects.shown(kind, object_id)) is None:
        return None
    users = users_of(objects, target, behaviour_named(type_name).cannot_be_deleted_while)
    if users and type_name == ROUTER_INTERFACE_TYPE:
        users = list(_behind_interface(objects, joined, users))
    ports = [user for user in users if user.blocker.kind == PORT.name]
    if kind is not SECURITY_GROUP:
        with suppress(Unreadable):  # The ports then go unnamed, and still count.
            found = ports_of_balancers(objects.cloud, objects.project_id, [u.thing for u in ports])
            users += [ObjectUser(port, ports[0].blocker) for port in found]
    return ObjectUse(f"{part} of the router" if part else kind.name, target, users)


def users_of(objects: LiveObjects, target: Json, blockers: Sequence[Blocker]) -> list[ObjectUser]:
    def find(blocker: Blocker) -> list[ObjectUser]:
        return [
            ObjectUser(thing, blocker)
            for thing in _candidates(objects, target, blocker)
            if not goes_with_its_network(thing)
            and (not blocker.roles or role_of(thing) in blocker.roles)
            and (not blocker.whose or _has_any(thing, blocker.whose))
        ]

    applying = [
        blocker
        for blocker in blockers
        if not _has_any(target, blocker.unless)
        and (not blocker.own_roles or role_of(target) in blocker.own_roles)
    ]
    return [user for users in objects.cloud.each(find, applying) for user in users]


def _candidates(objects: LiveObjects, target: Json, blocker: Blocker) -> list[Json]:
    if blocker.filter:
        held = target.get(blocker.holding)
        return objects.referring(ALL_KINDS[blocker.kind], blocker.filter, held) if held else []
    if not blocker.listed_in:
        return [target]
    field, _, key = blocker.listed_in.partition(".")
    entries = [entry for entry in values_at(target, field) if entry]
    if entries and isinstance(entries[0], str):
        return [{"id": entry} for entry in entries]
    if not key:  # A route has no id, and this is the one that an OS::Neutron::ExtraRoute gives it.
        return [e | {"id": f"{target['id']}:{e['destination']}:{e['nexthop']}"} for e in entries]
    things = [entry | {"id": entry[key]} for entry in entries if entry.get(key)]
    if not blocker.whose:
        return [thing | {"created_at": thing.get("attached_at")} for thing in things]
    shown = (objects.shown(ALL_KINDS[blocker.kind], thing["id"]) for thing in things)
    return [thing for thing in shown if thing]


def _has_any(thing: Json, values: Mapping[str, Sequence[Any]]) -> bool:
    return any(thing.get(field) in wanted for field, wanted in values.items())


def _behind_interface(
    objects: LiveObjects, joined: str, users: Sequence[ObjectUser]
) -> Iterator[ObjectUser]:
    """Of a router's floating IPs and routes, those that lead into the interface's subnets."""
    key, _, joined_id = joined.rpartition("=")
    subnet_ids = [joined_id]
    if key == "port_id":
        subnet_ids = values_at(objects.shown(PORT, joined_id), "fixed_ips.subnet_id")
    subnets = (objects.shown(SUBNET, each) for each in subnet_ids if each)
    ranges = [ip_network(subnet["cidr"]) for subnet in subnets if subnet]
    for user in users:
        address = user.thing.get("nexthop") or user.thing.get("fixed_ip_address")
        if address and any(ip_address(address) in each for each in ranges):
            yield user
