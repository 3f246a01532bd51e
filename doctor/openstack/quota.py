"""A project's quotas: their limits and use, what a resource needs, and what an object holds."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from doctor.hot.values import as_list, as_map
from doctor.model import Json
from doctor.model.cloud import CloudReader, Service, part_of
from doctor.openstack.catalogue import (
    ALL_KINDS,
    SECURITY_GROUP,
    SERVER,
    SERVICES,
    VOLUME,
    ObjectKind,
    api_of,
)
from doctor.openstack.security_rules import DEFAULT_RULES, rules_of_group

_OF_ONE_TYPE = re.compile(r"(volumes|gigabytes|snapshots)_(.+)")


@dataclass(frozen=True, slots=True)
class Quota:
    """One quota, under the name that its service's API gives it."""

    service: Service
    name: str

    @property
    def kind(self) -> str:
        """This is its name without the volume type that Cinder may append."""
        typed = _OF_ONE_TYPE.fullmatch(self.name)
        return typed[1] if typed else self.name

    @property
    def is_per_object(self) -> bool:
        """It bounds one server, group or volume, so nothing else uses it up."""
        return self.name in ("metadata_items", "server_group_members", "per_volume_gigabytes")

    @property
    def is_per_user(self) -> bool:
        """Nova reports no usage for it."""
        return self.name == "key_pairs"

    @property
    def command(self) -> list[str]:
        """The `openstack` command that changes it."""
        return list(api_of(self.service).quota_command)

    def options(self, limit: int) -> list[str]:
        """Returns the options of that command which give it this limit."""
        option = api_of(self.service).quota_options.get(self.kind)
        typed = _OF_ONE_TYPE.fullmatch(self.name)
        of_type = ["--volume-type", typed[2]] if typed else []
        return [*of_type, f"--{option}", str(limit)] if option else []


class Usage(NamedTuple):
    limit: int
    """It is -1 if there is none."""
    used: int

    def has_room_for(self, needed: int) -> bool:
        return self.limit < 0 or self.used + needed <= self.limit


@lru_cache(maxsize=256)
def quota_named(name: str) -> Quota | None:
    """Returns None for a name that no service in the catalogue has."""
    quotas = (Quota(service, name) for service in SERVICES.values())
    return next((each for each in quotas if each.kind in api_of(each.service).quota_options), None)


def read_usage(cloud: CloudReader, service: Service, project: str = "") -> dict[str, Usage]:
    """Reads every quota of a project or, with none given, the caller's main ones."""
    if api_of(service).bare_quotas:
        return _counted_usage(cloud, service, project or cloud.project_id)
    if service is Service.NEUTRON:
        rows = cloud.get(service, f"/quotas/{project or cloud.project_id}/details")["quota"]
    elif not project:
        absolute = cloud.get(service, "/limits")["limits"]["absolute"]
        known = (each for each in api_of(service).limits.items() if each[1][0] in absolute)
        return {name: Usage(absolute[most], absolute.get(used, 0)) for name, (most, used) in known}
    elif service is Service.NOVA:
        rows = cloud.get(service, f"/os-quota-sets/{project}/detail")["quota_set"]
    else:
        rows = cloud.get(service, f"/os-quota-sets/{project}", {"usage": "true"})["quota_set"]
    return {
        name: Usage(row["limit"], row.get("in_use", row.get("used", 0)) + row.get("reserved", 0))
        for name, row in rows.items()
        if isinstance(row, dict)
    }


def _counted_usage(cloud: CloudReader, service: Service, project: str) -> dict[str, Usage]:
    """Only the objects that have a limit are counted."""
    api = api_of(service)
    limits = part_of(cloud.get(service, f"{api.bare_quotas}/{project}"), "quota")

    def usage(kind: ObjectKind) -> Usage:
        if (limit := limits[kind.quotas[0]]) < 0:
            return Usage(limit, 0)
        listed = ALL_KINDS[kind.part_of] if kind.is_nested else kind
        query = {"project_id": project}
        items = cloud.list(service, listed.list_path, listed.list_key, query).whole()
        return Usage(
            limit, sum(len(each[kind.list_key]) if kind.is_nested else 1 for each in items)
        )

    kinds = [k for k in api.kinds if k.quotas and isinstance(limits.get(k.quotas[0]), int)]
    return {k.quotas[0]: each for k, each in zip(kinds, cloud.each(usage, kinds), strict=True)}


def needed_by(kind: ObjectKind, properties: Json, flavor: Json) -> Iterator[tuple[str, int | None]]:
    """Yields each quota that a new resource takes, and how much, or None if that is not known.

    `flavor` is what Nova shows of the one that `flavor_name` gives, and may be empty.
    """
    yield from ((quota, 1) for quota in kind.quotas[:1])
    if kind is VOLUME:
        yield "gigabytes", _number(properties.get("size") or properties.get("Size"))
    elif kind is SECURITY_GROUP:
        # Neutron needs room for the default rules even where Heat then deletes them.
        yield "security_group_rule", max(len(rules_of_group(properties, "")), len(DEFAULT_RULES))
    elif kind is SERVER:
        yield from (("cores", flavor.get("vcpus")), ("ram", flavor.get("ram")))
        nics = map(as_map, as_list(properties.get("networks")))
        yield "port", sum(not (nic.get("port") or nic.get("allocate_network")) for nic in nics)
        disks = properties.get("block_device_mapping_v2") or properties.get("block_device_mapping")
        for disk in map(as_map, as_list(disks)):
            if disk.get("image") or disk.get("image_id") or disk.get("snapshot_id"):
                yield from (("volumes", 1), ("gigabytes", _number(disk.get("volume_size"))))


def flavor_name(properties: Json) -> str | None:
    """Returns the name or id of a server's flavor, unless it is unknown or hidden."""
    name = properties.get("flavor") or properties.get("InstanceType")
    return str(name) if isinstance(name, str | int) else None


def held_by(kind: ObjectKind, shown: Json) -> Counter[str]:
    """Counts what a live object holds. Its ports, volumes and rules are objects of their own."""
    flavor = shown.get("flavor") or {}
    sizes = {"cores": flavor.get("vcpus"), "ram": flavor.get("ram"), "gigabytes": shown.get("size")}
    return Counter({quota: sizes.get(quota, 1) or 0 for quota in kind.quotas})


def _number(value: Any) -> int | None:
    return int(value) if isinstance(value, int | str) and str(value).isdecimal() else None
