"""How full a network's address pools are, and where there is room."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated

from doctor.model import Json
from doctor.model.errors import Unreadable
from doctor.openstack.addresses import address_set, outside_pools, pools
from doctor.openstack.ports import PortRole, role_of
from doctor.openstack.projects import at_once
from doctor.probes._choices import values_under
from doctor.probes._owners import in_this_stack
from doctor.probes.context import ProbeContext
from doctor.probes.declaration import finds
from doctor.probes.network import _neutron as neutron

_MOST_SPARE = 3


@dataclass(frozen=True)
class SubnetUsage:
    id: Annotated[str, "Its id"]
    name: Annotated[str, "Its name"]
    cidr: Annotated[str, "Its range"]
    version: Annotated[int, "Its IP version"]
    size: Annotated[int, "How many addresses its pools hold"]
    used: Annotated[int, "How many of those ports have taken"]
    extra_pool: Annotated[str | None, "Its roomiest run of addresses outside the pools"]
    extra: Annotated[int, "How many addresses of that run are free"]


@dataclass(frozen=True)
class AddressPools:
    network: Annotated[str, "The network's name"]
    network_id: Annotated[str, "Its id"]
    external: Annotated[bool, "Whether it is an external network"]
    foreign: Annotated[bool, "Whether another project owns it"]
    idle: Annotated[
        list[str], "The project's floating IPs on it that lead nowhere, bar the stack's"
    ]
    spare: Annotated[list[str], "Its ports that are attached to nothing, bar the stack's, in words"]
    subnets: Annotated[list[SubnetUsage] | None, "Only its owner or an admin can count them"] = None
    size: Annotated[int | None, "How many addresses the pools hold in all"] = None
    full: Annotated[bool | None, "Whether ports take all of them"] = None
    subnet_id: Annotated[str | None, "A subnet whose range has addresses outside its pools"] = None
    extra_pool: Annotated[str | None, "The largest such run, as `start=…,end=…`"] = None
    extra: Annotated[int | None, "How many addresses of that run are free"] = None


@finds("the network's address pools", "Neutron")
def probe(context: ProbeContext, subnet_id: str = "", network_id: str = "") -> AddressPools | None:
    if subnet_id and not network_id:
        network_id = neutron.show(context, "subnet", subnet_id)["network_id"]
    if not network_id:
        return None
    network, subnets, ports, named = at_once(
        context,
        lambda: neutron.show(context, "network", network_id),
        lambda: neutron.every(context, "subnet", {"network_id": network_id}),
        lambda: neutron.ports(context, network_id=network_id),
        lambda: {subnet_id} if subnet_id else _subnets_named(context),
    )
    found = AddressPools(
        network=neutron.short_name(context, network),
        network_id=network_id,
        external=bool(network.get("router:external")),
        foreign=neutron.is_foreign(context, network),
        idle=_idle_floating_ips(context, network),
        spare=_spare(context, ports),
    )
    if not neutron.sees_every_port(context, network):
        return found
    # A port that names its subnet gets nothing from the network's others.
    drawn_on = [subnet for subnet in subnets if named & {subnet["id"], subnet["name"]}] or subnets
    usage = [_usage(context, subnet, ports) for subnet in drawn_on]
    # A port needs an address of each IP version, so one version that is full is enough.
    by_version = [[each for each in usage if each.version == version] for version in (4, 6)]
    full = next((same for same in by_version if same and all(u.used == u.size for u in same)), [])
    counted = full or usage
    found = replace(found, subnets=counted, size=sum(u.size for u in counted), full=bool(full))
    if not full:
        return found
    best = max(full, key=lambda each: each.extra)
    return replace(found, subnet_id=best.id, extra_pool=best.extra_pool, extra=best.extra)


def _subnets_named(context: ProbeContext) -> set[str]:
    with suppress(Unreadable):
        return set(values_under(context.properties(), neutron.SUBNET_KEYS))
    return set()


def _usage(context: ProbeContext, subnet: Json, ports: Sequence[Json]) -> SubnetUsage:
    held = address_set(ip for port in ports for ip in neutron.addresses(port, subnet["id"]))
    runs = [(str(run[0]), str(run[-1])) for run in outside_pools(subnet).iter_ipranges()]
    room: dict[tuple[str, ...], int] = {ends: (address_set([ends]) - held).size for ends in runs}
    ends = max(room, key=room.__getitem__, default=())
    return SubnetUsage(
        id=subnet["id"],
        name=neutron.short_name(context, subnet),
        cidr=subnet["cidr"],
        version=subnet["ip_version"],
        size=pools(subnet).size,
        used=(pools(subnet) & held).size,
        extra=room.get(ends, 0),
        extra_pool="start={},end={}".format(*ends) if room.get(ends) else None,
    )


def _spare(context: ProbeContext, ports: Sequence[Json]) -> list[str]:
    loose = [
        port
        for port in ports
        if role_of(port) is PortRole.LOOSE and not neutron.is_foreign(context, port)
    ]
    ownership = in_this_stack(context, loose)
    lines = [neutron.describe_port(port) for port in loose if not ownership.of(port)]
    if not ownership.certain:
        return []
    more = len(lines) - _MOST_SPARE
    return lines[:_MOST_SPARE] + ([f"and {more} more attached to nothing"] if more > 0 else [])


def _idle_floating_ips(context: ProbeContext, network: Json) -> list[str]:
    if not network.get("router:external"):
        return []
    query = {"floating_network_id": network["id"], "project_id": context.project_id}
    idle = [each for each in neutron.every(context, "floatingip", query) if not each["port_id"]]
    ownership = in_this_stack(context, idle)
    return [each["floating_ip_address"] for each in idle if not ownership.of(each)]
