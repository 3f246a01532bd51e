"""The networks that the stack's project can use, against the one that it asked for."""

from dataclasses import dataclass, replace
from typing import Annotated

from doctor.openstack.projects import at_once
from doctor.probes._choices import Choices, asked_for, choices, named
from doctor.probes.context import ProbeContext
from doctor.probes.declaration import finds
from doctor.probes.network._neutron import list_usable, name_of

_KEYS = ("network", "network_id", "floating_network", "floating_network_id", "pool")


@dataclass(frozen=True)
class NetworkChoices(Choices):
    of_subnet: Annotated[str | None, "If what was asked for is a subnet, the name of its network"]


@finds("the networks that the stack can use", "Neutron")
def probe(context: ProbeContext, asked: str | None = None) -> NetworkChoices:
    asked, within = at_once(
        context, lambda: asked or asked_for(context, *_KEYS), lambda: list_usable(context)
    )
    found = NetworkChoices(**vars(choices(asked, within.networks, within.unusable)), of_subnet=None)
    subnets = [each for each in named(asked, within.subnets.items) if not within.unusable(each)]
    if found.exists or len(subnets) != 1:
        return found
    (subnet,) = subnets
    network = next(iter(named(subnet["network_id"], within.networks.items)), None)
    return replace(
        found, of_subnet=name_of(network) if network else None, best=subnet["network_id"]
    )
