"""Asks Nova, Cinder and Neutron whether the objects behind a stack's resources are still there."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from functools import cache

from doctor.cloud.http.reader import Answers, Cloud
from doctor.model import Json
from doctor.model.cloud import Result, Service
from doctor.model.errors import Missing, Unreadable
from doctor.model.snapshot import CloudObject, ObjectList
from doctor.model.times import parse_time
from doctor.openstack.behaviour import behaviour_named, values_at
from doctor.openstack.catalogue import (
    ALL_KINDS,
    KINDS,
    PORT,
    ROUTE_TYPES,
    ROUTER,
    ObjectKind,
    api_of,
)
from doctor.openstack.ports import ROUTER_INTERFACE_OWNERS
from doctor.secrets.redaction import redact

_MOST_GETS = 8
"""For a few objects a GET each is quicker than one list; for many it is not."""
_PAGE = {"limit": 250}
"""With no limit, Neutron gives every row at once and Nova a thousand, too many to come in time."""
_NEUTRON_FIELDS = ["id", "name", "status", "device_id", "port_id", "floating_ip_address"]
OWNER_FIELDS = ("project_id", "tenant_id", "os-vol-tenant-attr:tenant_id")
_ABOUT = (*OWNER_FIELDS, "created_at", "updated_at")
_GATEWAY = "external_gateway_info"
_MOST_IDS_IN_A_URL = 50
_SERVER_PORTS = {"fields": ["id", "device_id", "network_id"]}
_ROUTER_PORTS = {
    "device_owner": list(ROUTER_INTERFACE_OWNERS),
    "fields": ["id", "device_id", "fixed_ips"],
}
_Pairs = Callable[[Json], list[tuple[str, str]]]
"""What a port joins: each part, with the thing that it is on."""


@dataclass(frozen=True)
class InventoryReader:
    """A report shares one among its stacks, with `lists_first`, so a project is listed once."""

    cloud: Cloud
    lists_first: bool = False
    _lists: Answers = field(default_factory=Answers)
    _settings: dict[str, Json] = field(default_factory=dict)
    _shown: dict[object, CloudObject | None] = field(default_factory=dict)
    """The answers to single GETs. A failure may pass, so it is not kept."""

    def settings(self, object_id: str) -> Json | None:
        """The fields to compare of an object that has been read. They are not redacted."""
        return self._settings.get(object_id)

    def once(self, key: str, read: Callable[[], Result]) -> Result:
        """For any other answer that the stacks of a report can share."""
        return self._lists.once(key, read)

    def holdings(
        self, kind: ObjectKind, ids: Collection[str], project: str | None, region: str | None = None
    ) -> ObjectList:
        if kind.is_nested:
            return self._nested(kind, ids, project, region)
        listed = ObjectList()
        if self.lists_first or len(ids) > _MOST_GETS:
            listed, _ = self._listed(kind, project, region)
        objects = {each: listed.objects[each] for each in ids if each in listed.objects}
        others = sorted(set(ids) - objects.keys())
        gone, problem = [], None

        def ask(object_id: str) -> CloudObject | str | None:
            if (key := (kind.path, object_id, project, region)) in self._shown:
                return self._shown[key]
            if not isinstance(answer := self._one(kind, object_id, project, region), str):
                self._shown[key] = answer
            return answer

        answers = self.cloud.each(ask, others[:_MOST_GETS])
        # A service that fails its list and the first few GETs is spared the rest.
        if not (listed.problem and all(isinstance(answer, str) for answer in answers)):
            answers += self.cloud.each(ask, others[_MOST_GETS:])
        for object_id, answer in zip(others, answers, strict=False):
            if isinstance(answer, CloudObject):
                objects[object_id] = answer
            elif answer is None:
                gone.append(object_id)
            else:
                problem = answer
        return ObjectList(objects, tuple(gone), listed.whole, problem)

    def parts(self, kind: ObjectKind, parent_id: str, region: str | None) -> ObjectList:
        """All the objects of a nested kind that one parent has. There are none if it is gone."""

        def read() -> ObjectList:
            cloud = self.cloud.in_region(region).afresh()
            try:
                listing = cloud.list(kind.service, kind.path_under(parent_id), kind.list_key)
            except Unreadable as error:
                is_gone = isinstance(error, Missing) and parent_id in error.message
                return ObjectList(whole=is_gone, problem=None if is_gone else redact(error.message))
            found = (self._kept(kind, raw) for raw in listing.items if "id" in raw)
            objects = {each.id: replace(each, parent_id=parent_id) for each in found}
            return ObjectList(objects, whole=not listing.problem, problem=listing.problem)

        return self._lists.once(repr((kind.path, parent_id, region)), read)

    def _nested(
        self, kind: ObjectKind, ids: Collection[str], project: str | None, region: str | None
    ) -> ObjectList:
        """Heat records only a part's own id, so the project's parents must say who has it."""
        parents, _ = self._listed(ALL_KINDS[kind.part_of], project, region)
        having = [
            each
            for each in parents.objects
            if set(ids) & set(values_at(self.settings(each), f"{kind.list_key}.id"))
        ]
        lists = self.cloud.each(lambda parent: self.parts(kind, parent, region), having)
        objects = {i: each.objects[i] for each in lists for i in ids if i in each.objects}
        others = tuple(sorted(set(ids) - objects.keys()))
        problem = next((each.problem for each in (parents, *lists) if each.problem), None)
        if problem and others:
            return ObjectList(objects, problem=problem)
        return ObjectList(objects, others, whole=not problem)

    def router_interfaces(
        self, routers: Collection[str], project: str | None, region: str | None = None
    ) -> ObjectList:
        """Each subnet and port that is on a router, with the routers that it is on."""

        def pairs(port: Json) -> list[tuple[str, str]]:
            parts = (port["id"], *(ip["subnet_id"] for ip in port["fixed_ips"]))
            return [(part, port["device_id"]) for part in parts]

        # An interface's port may be in the router's project or the subnet's, so none is named.
        return self._ports_of(routers, _ROUTER_PORTS, {}, pairs, region)

    def server_ports(
        self, servers: Collection[str], project: str | None, region: str | None = None
    ) -> ObjectList:
        """Each server's networks, from Neutron: Nova may still show a deleted port's address."""

        def pairs(port: Json) -> list[tuple[str, str]]:
            return [(port["device_id"], port["network_id"])]

        found = self._ports_of(servers, _SERVER_PORTS, self._scope(PORT, project), pairs, region)
        # An admin's update builds a server, and so its ports, in the admin's own project.
        others = sorted(set(servers) - found.objects.keys())[:_MOST_IDS_IN_A_URL]
        was_listed = self.lists_first or len(servers) > _MOST_IDS_IN_A_URL
        if not (others and found.whole and was_listed and self.cloud.is_admin):
            return found
        more = self._ports(
            self.cloud.afresh(), _SERVER_PORTS | {"device_id": others}, pairs, region
        )
        return replace(more, objects={**found.objects, **more.objects})

    def port_settings(
        self, servers: Collection[str], project: str | None, region: str | None = None
    ) -> ObjectList:
        """Each server, with the ids of its ports, whose `settings` are then known."""

        def pairs(port: Json) -> list[tuple[str, str]]:
            self._settings.setdefault(port["id"], port)
            return [(port["device_id"], port["id"])]

        query = {"fields": _fields_of(PORT)}
        return self._ports_of(servers, query, self._scope(PORT, project), pairs, region)

    def _ports_of(
        self, devices: Collection[str], query: Json, scope: Json, pairs: _Pairs, region: str | None
    ) -> ObjectList:
        if self.lists_first or len(devices) > _MOST_IDS_IN_A_URL:
            listed = self._ports(self.cloud.for_long_lists(), query | scope | _PAGE, pairs, region)
            if listed.whole:
                return listed
        ids, objects = sorted(devices), dict[str, CloudObject]()
        for start in range(0, len(ids), _MOST_IDS_IN_A_URL):
            some = {"device_id": ids[start : start + _MOST_IDS_IN_A_URL]}
            found = self._ports(self.cloud.afresh(), query | some, pairs, region)
            for part, each in found.objects.items():
                before = objects[part].attached_to if part in objects else ()
                objects[part] = CloudObject(part, attached_to=(*before, *each.attached_to))
            if found.problem:
                return ObjectList(objects, problem=found.problem)
        return ObjectList(objects, whole=True)

    def _ports(self, cloud: Cloud, query: Json, pairs: _Pairs, region: str | None) -> ObjectList:
        def read() -> ObjectList:
            try:
                ports = cloud.in_region(region).list(Service.NEUTRON, "/ports", "ports", query)
                joined = [pair for port in ports.items for pair in pairs(port)]
            except Unreadable as error:
                return ObjectList(problem=redact(error.message))
            except (KeyError, TypeError):
                return ObjectList(problem="Neutron's answer had a shape that we do not know")
            on: dict[str, list[str]] = {}
            for part, holder in joined:
                on.setdefault(part, []).append(holder)
            objects = {part: CloudObject(part, attached_to=tuple(on[part])) for part in on}
            return ObjectList(objects, whole=not ports.problem, problem=ports.problem)

        return self._lists.once(repr((query, region)), read)

    def _one(
        self, kind: ObjectKind, object_id: str, project: str | None, region: str | None
    ) -> CloudObject | str | None:
        """The object, None if it is gone, or why we cannot tell."""
        try:
            shown = self.cloud.in_region(region).fetch(kind.service, f"{kind.path}/{object_id}")
            return self._kept(kind, kind.shown_in(shown))
        except Missing as answer:
            # One 404 may be a gateway's, or mean "not yours": the list must agree. If that
            # merely broke down, a 404 that names the object is the service's own word.
            listed, refused = self._listed(kind, project, region)
            if object_id in listed.objects:
                return listed.objects[object_id]
            if project not in (None, self.cloud.project_id) and not self.cloud.is_admin:
                return "this user may not see all of that project"
            confirmed = listed.whole or (not refused and object_id in answer.message)
            return None if confirmed else listed.problem
        except Unreadable as error:
            return redact(error.message)
        except (KeyError, TypeError, AttributeError):
            return f"{kind.service.label}'s answer had a shape that we do not know"

    def _scope(self, kind: ObjectKind, project: str | None) -> Json:
        if api_of(kind.service).filters_by_project:
            return {"project_id": project or self.cloud.project_id}
        if project in (None, self.cloud.project_id):
            return {}
        return {k: v.format(project=project) for k, v in api_of(kind.service).of_project.items()}

    def _listed(
        self, kind: ObjectKind, project: str | None, region: str | None
    ) -> tuple[ObjectList, bool]:
        """The project's objects, and whether the list was refused or not found."""
        query = self._scope(kind, project) | ({} if api_of(kind.service).has_bare_lists else _PAGE)
        if kind.service is Service.NEUTRON:
            query |= {"fields": _fields_of(kind)}

        def read() -> tuple[ObjectList, bool]:
            cloud = self.cloud.in_region(region).for_long_lists()
            try:
                listing = cloud.list(kind.service, kind.list_path, kind.list_key, query)
            except Unreadable as error:
                return ObjectList(problem=redact(error.message)), error.status in (401, 403, 404)
            read = (self._kept(kind, raw) for raw in listing.items if kind.id_field in raw)
            objects = {each.id: each for each in read}
            return ObjectList(objects, whole=not listing.problem, problem=listing.problem), False

        return self._lists.once(repr((kind.list_path, query, region)), read)

    def _kept(self, kind: ObjectKind, data: Json) -> CloudObject:
        data = data | {"id": data[kind.id_field]}
        wanted = (*_fields_of(kind), *kind.kept, "updated")  # That is Nova's `updated_at`.
        self._settings[data["id"]] = {name: data[name] for name in wanted if name in data}
        return _read_object(kind, data)


@cache
def _fields_of(kind: ObjectKind) -> list[str]:
    """Those that show an object's state, and those that any property is compared with."""
    types = (*kind.types, *(ROUTE_TYPES if kind is ROUTER else ()))
    compared = [each for name in types for each in behaviour_named(name).compared.values()]
    fields = [name for each in compared for name in (each.live.partition(".")[0], *each.unless)]
    fields += [part.list_key for part in KINDS if part.is_nested and part.part_of == kind.name]
    return list(dict.fromkeys([*_NEUTRON_FIELDS, *([*_ABOUT, *fields] if fields else ())]))


def _read_object(kind: ObjectKind, data: Json) -> CloudObject:
    api = api_of(kind.service)
    servers = [attachment.get("server_id") for attachment in data.get("attachments") or ()]
    networks = map(redact, data.get("addresses") or ())
    outside = (data.get(_GATEWAY) or {}).get("network_id")
    holders = (*servers, *networks, data.get("port_id"), data.get("device_id"), outside)
    found = CloudObject(
        id=data["id"],
        name=redact(data.get("floating_ip_address") or data.get("name") or ""),
        status=redact(data.get(api.status_field) or ""),
        attached_to=tuple(filter(None, holders)),
        fault=redact((data.get("fault") or {}).get("message") or ""),
        flavor_id=redact((data.get("flavor") or {}).get("id") or ""),
        gigabytes=data.get("size") or 0,
        user_id=redact(data.get("user_id") or ""),
        parent_id=redact(str(values_at(data, kind.parent_field)[0] or "")),
    )
    if not api.health_field:
        return found
    return replace(
        found,
        health=redact(data.get(api.health_field) or ""),
        is_enabled=data.get("admin_state_up") is not False,
        changed_at=parse_time(data.get("updated_at") or data.get("created_at")),
    )
