"""The ranges of the subnets from which a resource asked for an address that is in none."""

from dataclasses import dataclass
from typing import Annotated

from doctor.model import Json
from doctor.openstack.projects import at_once
from doctor.probes._choices import named, values_under
from doctor.probes.context import ProbeContext
from doctor.probes.declaration import finds
from doctor.probes.network._neutron import SUBNET_KEYS, list_usable, short_name, show

_MOST_SUBNETS = 8
_NETWORK_KEYS = ("network", "network_id", "vip_network", "floating_network")


@dataclass(frozen=True)
class SubnetRanges:
    ranges: Annotated[list[list[str]], "Each subnet's name and range, as a pair"]


@finds("the ranges of the subnets that the resource names", "Neutron", seldom_applies=True)
def probe(context: ProbeContext, stray_ip: str) -> SubnetRanges | None:
    properties, within = at_once(context, context.properties, lambda: list_usable(context))

    def asked_for(keys: tuple[str, ...], among: tuple[Json, ...]) -> list[Json]:
        return [each for name in values_under(properties, keys) for each in named(name, among)]

    networks = {network["id"] for network in asked_for(_NETWORK_KEYS, within.networks.items)}
    subnets = asked_for(SUBNET_KEYS, within.subnets.items) or [
        subnet for subnet in within.subnets.items if subnet["network_id"] in networks
    ]
    ids = list(dict.fromkeys(subnet["id"] for subnet in subnets))[:_MOST_SUBNETS]
    shown = context.cloud.each(lambda subnet_id: show(context, "subnet", subnet_id), ids)
    ranges = [[short_name(context, each), each["cidr"]] for each in shown]
    return SubnetRanges(ranges) if ranges else None
