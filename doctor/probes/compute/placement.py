"""Asks Placement about each of the flavor's needs in turn, to find the one that no host meets."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Annotated

from doctor.model import Json
from doctor.model.cloud import Service
from doctor.model.errors import Unreadable
from doctor.openstack.projects import at_once, if_readable
from doctor.openstack.running import list_flavors
from doctor.probes.compute._servers import (
    FLAVOR_KEYS,
    ZONE_KEYS,
    boots_from_volume,
    find_flavor,
    first_value,
    megabytes,
    strict_group,
)
from doctor.probes.compute.zones import zone_name
from doctor.probes.context import ProbeContext
from doctor.probes.declaration import finds
from doctor.probes.heat._wanted import wanted_properties

_SUMS_UP_WHOLE_HOSTS = "1.29"
_HOSTS_MEASURED = 8
_LABELS = {"MEMORY_MB": "RAM", "VCPU": "vCPUs", "PCPU": "dedicated CPUs", "DISK_GB": "disk"}
# Every hypervisor has memory, so asking for a little ties an answer to the hosts.
_ANY_HOST = {"MEMORY_MB": 1}


@dataclass(frozen=True)
class HostCapacity:
    hosts: Annotated[int, "How many compute hosts there are, in the zone that was asked for if any"]
    hosts_up: Annotated[int, "How many of those are up and enabled"]
    fits: Annotated[bool | None, "Whether some host has room for the flavor now"] = None
    short_of: Annotated[str | None, "The resource that no host has enough of, such as RAM"] = None
    needed: Annotated[str | None, "How much of it the flavor needs, with the unit"] = None
    most_free: Annotated[str | None, "The most that any host can give one server now"] = None
    most_ever: Annotated[str | None, "The most that an empty host could give one server"] = None
    never: Annotated[bool | None, "Whether it needs more than an empty host could give"] = None
    traits: Annotated[list[str] | None, "The required traits, if no host with room has them"] = None
    group_on_every_host: Annotated[bool | None, "Whether its server group is on every host"] = None


@finds("the hosts' capacity", "Placement", admin_only=True)
def probe(context: ProbeContext) -> HostCapacity | None:
    if not context.cloud.is_admin:
        raise Unreadable("only an admin may ask Placement")
    cloud = context.cloud
    properties, services, providers, _ = at_once(
        context,
        lambda: wanted_properties(context),
        lambda: cloud.get(Service.NOVA, "/os-services", {"binary": "nova-compute"})["services"],
        lambda: _get(context, "/resource_providers")["resource_providers"],
        lambda: list_flavors(context),
    )
    zone = zone_name(first_value(properties, ZONE_KEYS))
    in_zone = [service for service in services if zone in (None, service["zone"])]
    up = list(filter(_is_up, in_zone))
    counted = HostCapacity(len(in_zone), len(up))
    flavor = find_flavor(context, first_value(properties, FLAVOR_KEYS))
    if not up or flavor is None:
        return counted
    # A provider's name need not be its service's, so leave out only those that surely cannot serve.
    excluded = _short_names(services) - _short_names(up)
    hosts = {
        provider["uuid"]
        for provider in providers
        if not provider.get("parent_provider_uuid")
        and provider["name"].partition(".")[0] not in excluded
    }
    shortage, group = at_once(
        context,
        lambda: _shortage(context, counted, hosts, _needs(flavor, properties), _traits(flavor)),
        if_readable(lambda: strict_group(context, properties)),
    )
    # A group's members may be in other zones too, so count against every host that is up.
    everywhere = ((group and group.hosts) or 0) >= sum(map(_is_up, services))
    found: HostCapacity = shortage
    return replace(found, group_on_every_host=everywhere)


def _is_up(service: Json) -> bool:
    return bool(service["state"] == "up" and service["status"] == "enabled")


def _get(context: ProbeContext, path: str, query: Json | None = None) -> Json:
    return context.cloud.get(Service.PLACEMENT, path, query, _SUMS_UP_WHOLE_HOSTS)


def _short_names(services: Iterable[Json]) -> set[str]:
    return {service["host"].partition(".")[0] for service in services}


def _needs(flavor: Json, properties: Json) -> dict[str, int]:
    """As Nova translates a flavor into resource classes."""
    specs = flavor.get("extra_specs") or {}
    disk = 0 if boots_from_volume(properties) else flavor["disk"]
    disk += flavor.get("OS-FLV-EXT-DATA:ephemeral", 0) + -(-int(flavor.get("swap") or 0) // 1024)
    cpu = "PCPU" if specs.get("hw:cpu_policy") == "dedicated" else "VCPU"
    needs = {"MEMORY_MB": flavor["ram"], cpu: flavor["vcpus"], "DISK_GB": disk}
    for key, value in specs.items():
        if key.startswith("resources:"):
            needs[key.removeprefix("resources:")] = int(value)
    return {name: amount for name, amount in needs.items() if amount}


def _traits(flavor: Json) -> list[str]:
    specs = (flavor.get("extra_specs") or {}).items()
    return sorted(
        key.removeprefix("trait:")
        for key, value in specs
        if key.startswith("trait:") and value == "required"
    )


def _with_room(context: ProbeContext, hosts: set[str], needs: Mapping[str, int]) -> dict[str, Json]:
    """Each host that has room for this, with the traits and capacity of its providers."""
    resources = ",".join(f"{name}:{amount}" for name, amount in needs.items())
    try:
        answer = _get(context, "/allocation_candidates", {"resources": resources})
    except Unreadable as error:
        if error.status == 400 and "resource class" in error.message:
            return {}  # No host has ever reported this custom class.
        raise
    found: dict[str, Json] = {}
    for uuid, summary in answer["provider_summaries"].items():
        if (root := summary.get("root_provider_uuid") or uuid) in hosts:
            host = found.setdefault(root, {"traits": set(), "resources": {}})
            host["traits"].update(summary.get("traits", ()))
            if uuid == root:
                host["resources"] = summary["resources"]
    return found


def _shortage(
    context: ProbeContext,
    counted: HostCapacity,
    hosts: set[str],
    needs: dict[str, int],
    traits: list[str],
) -> HostCapacity:
    anchor = _ANY_HOST if "MEMORY_MB" in needs else {}
    questions = [needs, _ANY_HOST, *({**anchor, name: amount} for name, amount in needs.items())]
    fitting, every, *singly = context.cloud.each(lambda q: _with_room(context, hosts, q), questions)
    if fitting:
        fits = any(host["traits"] >= set(traits) for host in fitting.values())
        return replace(counted, fits=fits, traits=None if fits else traits)
    short = next((name for name, found in zip(needs, singly, strict=True) if not found), None)
    if short is None:
        return replace(counted, fits=False, short_of="RAM, vCPUs and disk together")
    known = replace(counted, fits=False, short_of=_LABELS.get(short, short))
    return _capacity(context, known, short, needs[short], every, whole=set(every) == hosts)


def _capacity(
    context: ProbeContext,
    known: HostCapacity,
    name: str,
    needed: int,
    hosts: dict[str, Json],
    whole: bool,
) -> HostCapacity:
    """Overcommitting raises a host's capacity, but no server may have more than its max_unit."""
    known = replace(known, needed=_amount(name, needed))
    stocks = {uuid: host["resources"].get(name) for uuid, host in hosts.items()}
    held = {uuid: stock for uuid, stock in stocks.items() if stock}
    if not held:
        return known
    largest = sorted(held, key=lambda uuid: (-held[uuid]["capacity"], uuid))[:_HOSTS_MEASURED]
    answers = context.cloud.each(
        lambda uuid: _get(context, f"/resource_providers/{uuid}/inventories/{name}"), largest
    )
    units = {uuid: answer["max_unit"] for uuid, answer in zip(largest, answers, strict=True)}
    ever = {uuid: min(s["capacity"], units.get(uuid, s["capacity"])) for uuid, s in held.items()}
    free = [min(ever[uuid], s["capacity"] - s["used"]) for uuid, s in held.items()]
    return replace(
        known,
        never=whole and needed > max(ever.values()),
        most_ever=_amount(name, max(ever.values())),
        most_free=_amount(name, max([0, *(amount for amount in free if amount < needed)])),
    )


def _amount(name: str, amount: int) -> str:
    if name == "MEMORY_MB":
        return megabytes(amount)
    return f"{amount} GB" if name == "DISK_GB" else str(amount)
