"""What a server that found no host asked for, against what runs in its project."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from doctor.model import Json
from doctor.model.cloud import Listing, Service
from doctor.openstack.projects import at_once, if_readable
from doctor.openstack.running import RunningFlavors, list_flavors, running_flavors
from doctor.probes.compute._servers import (
    FLAVOR_KEYS,
    IMAGE_KEYS,
    ZONE_KEYS,
    StrictGroup,
    boots_from_volume,
    bulk,
    find_flavor,
    find_image,
    first_value,
    is_on_offer,
    size_in_words,
    strict_group,
    suits,
)
from doctor.probes.compute.zones import list_zones, zone_name
from doctor.probes.context import ProbeContext
from doctor.probes.declaration import finds
from doctor.probes.heat._wanted import wanted_properties

_DIMENSIONS = {"ram": "RAM", "vcpus": "vCPUs", "disk": "disk"}
# With less of a lead than this, size is no better a guess than a cloud that is simply full.
_OUTSIZED = 2
_GIANT = 4
_NARROWING_SPECS = (
    *("trait", "resources", "pci_passthrough:", "aggregate_instance_extra_specs:", "accel:"),
    *("capabilities:", "hw:cpu_policy", "hw:mem_page_size", "hw:numa_", "hw:mem_encryption"),
)
_ASKS_FOR_NOTHING = re.compile(
    r".*=(?:shared|small|any|forbidden)|resources.*=0+|hw:mem_encryption=(?i:false|no|off|0)"
)


@dataclass(frozen=True)
class ServerRequest:
    flavor: Annotated[str, "The flavor's name"]
    size: Annotated[str, "Its vCPUs, RAM and disk, in words"]
    special: Annotated[
        list[str], "Its extra specs that narrow the hosts, and no running server has"
    ]
    alike: Annotated[int | None, "How many of the project's servers run with this flavor"] = None
    more_alike: Annotated[bool | None, "Whether they were too many to count, so more may"] = None
    outsized: Annotated[list[str] | None, "Where it is twice any server that runs, worst first"] = (
        None
    )
    largest: Annotated[str | None, "The name of the largest flavor that runs"] = None
    largest_size: Annotated[str | None, "That flavor's size, in words"] = None
    zone: Annotated[str | None, "The availability zone that was asked for"] = None
    zone_down: Annotated[bool | None, "Whether that zone is down, or all if none was named"] = None
    zones: Annotated[list[str] | None, "The zones that are available"] = None
    group: Annotated[
        str | None, "Its server group, if that is strict and has a member that runs"
    ] = None
    policy: Annotated[str | None, "That group's policy, affinity or anti-affinity"] = None
    group_hosts: Annotated[int | None, "How many hosts that group's running members are on"] = None
    smaller: Annotated[str | None, "A smaller flavor that suits the image, best one that runs"] = (
        None
    )
    smaller_size: Annotated[str | None, "That flavor's size, in words"] = None
    smaller_runs: Annotated[
        bool | None, "Whether a server of the project runs with that flavor"
    ] = None
    giant: Annotated[bool | None, "Whether it has four times the RAM of any other on offer"] = None
    group_gone: Annotated[bool | None, "Whether its server group has been deleted since"] = None


@finds("what the server asks for, against the servers that run", "Nova")
def probe(context: ProbeContext) -> ServerRequest | None:
    properties, flavors, _, zones, image = at_once(
        context,
        lambda: wanted_properties(context),
        lambda: list_flavors(context),
        lambda: running_flavors(context),
        if_readable(lambda: list_zones(context, Service.NOVA)),
        if_readable(
            lambda: find_image(context, first_value(wanted_properties(context), IMAGE_KEYS))
        ),
    )
    flavor = find_flavor(context, first_value(properties, FLAVOR_KEYS))
    if flavor is None:
        return None
    in_use = running_flavors(context, flavor, as_built=bool(_narrowing(flavor)))
    running = in_use.flavors
    group = if_readable(lambda: strict_group(context, properties))() or StrictGroup()
    offered = [
        other
        for other in flavors.items
        if is_on_offer(context, other) and suits(other, image or {}, properties)
    ]
    specs = {spec for other in running for spec in _narrowing(other)}
    request = ServerRequest(
        flavor["name"], size_in_words(flavor), sorted(_narrowing(flavor) - specs)
    )
    request = _against_running(request, flavor, in_use, properties)
    request = _with_smaller(request, flavor, offered, running)
    request = _with_zone(request, zones, properties) if zones else request
    return replace(
        request,
        group=group.name,
        policy=group.policy,
        group_hosts=group.hosts,
        group_gone=group.is_gone,
    )


def _narrowing(flavor: Json) -> set[str]:
    specs = (flavor.get("extra_specs") or {}).items()
    return {
        spec
        for spec in (f"{key}={value}" for key, value in specs)
        if spec.startswith(_NARROWING_SPECS) and not _ASKS_FOR_NOTHING.fullmatch(spec)
    }


def _against_running(
    request: ServerRequest, flavor: Json, in_use: RunningFlavors, properties: Json
) -> ServerRequest:
    running, alike = in_use.flavors, in_use.alike
    if alike and not in_use.all_counted:
        request = replace(request, more_alike=True)
    if not running or not in_use.whole:
        return replace(request, alike=alike or None)
    largest = max(running, key=bulk)
    lead = {
        label: flavor[key] / max(1, *(other[key] for other in running))
        for key, label in _DIMENSIONS.items()
        if key != "disk" or not boots_from_volume(properties)
    }
    return replace(
        request,
        alike=alike,
        largest=largest["name"],
        largest_size=size_in_words(largest),
        outsized=sorted(
            (name for name in lead if lead[name] >= _OUTSIZED), key=lambda name: -lead[name]
        ),
    )


def _with_smaller(
    request: ServerRequest, flavor: Json, offered: Sequence[Json], running: Sequence[Json]
) -> ServerRequest:
    """The next size down that suits the image, and among those one that is known to run."""
    smaller = [
        other
        for other in offered
        if bulk(other) != bulk(flavor)
        and other["ram"] <= flavor["ram"]
        and other["vcpus"] <= flavor["vcpus"]
        and _narrowing(other) <= _narrowing(flavor)
    ]
    if not smaller:
        return request
    runs = {other["name"] for other in running}
    others = [other for other in offered if other["id"] != flavor["id"]]
    best = max(smaller, key=lambda other: (other["name"] in runs, bulk(other)))
    return replace(
        request,
        smaller=best["name"],
        smaller_size=size_in_words(best),
        smaller_runs=best["name"] in runs,
        giant=all(other["ram"] * _GIANT <= flavor["ram"] for other in others),
    )


def _with_zone(request: ServerRequest, zones: Listing, properties: Json) -> ServerRequest:
    asked = zone_name(first_value(properties, ZONE_KEYS))
    up = sorted(zone["name"] for zone in zones.items if zone["up"])
    return replace(
        request, zone=asked, zone_down=asked not in up if asked else not up, zones=up or None
    )
