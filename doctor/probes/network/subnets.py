"""The subnets that the stack's project can use, against the one that it asked for."""

from dataclasses import dataclass, replace
from typing import Annotated

from doctor.openstack.projects import at_once
from doctor.probes._choices import Choices, asked_for, choices, named
from doctor.probes.context import ProbeContext
from doctor.probes.declaration import finds
from doctor.probes.network._neutron import SUBNET_KEYS, list_usable, name_of


@dataclass(frozen=True)
class SubnetChoices(Choices):
    of_network: Annotated[
        list[str] | None, "If what was asked for is a network, the names of its subnets"
    ]


@finds("the subnets that the stack can use", "Neutron")
def probe(context: ProbeContext, asked: str | None = None) -> SubnetChoices:
    asked, within = at_once(
        context, lambda: asked or asked_for(context, *SUBNET_KEYS), lambda: list_usable(context)
    )
    found = SubnetChoices(**vars(choices(asked, within.subnets, within.unusable)), of_network=None)
    ids = [each["id"] for each in named(asked, within.networks.items) if not within.unusable(each)]
    subnets = [subnet for subnet in within.subnets.items if subnet["network_id"] in ids]
    if found.exists or not subnets:
        return found
    best = subnets[0]["id"] if len(subnets) == 1 else None
    return replace(found, of_network=[name_of(subnet) for subnet in subnets], best=best)
