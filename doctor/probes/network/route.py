"""What is missing between a subnet and the external network that a floating IP comes from.

Neutron asks only for a router that is on both, whatever its state and routes, so this is no walk.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from doctor.model import Json
from doctor.model.errors import Unreadable
from doctor.openstack.ports import PortRole, role_of
from doctor.openstack.projects import at_once
from doctor.probes._owners import Ownership, in_this_stack
from doctor.probes.context import ProbeContext
from doctor.probes.declaration import finds
from doctor.probes.network import _neutron as neutron
from doctor.reach.topology import gateway_network


@dataclass(frozen=True)
class RouteGap:
    gap: Annotated[str, "What is missing: gateway-ip, interface, gateway, other-network or none"]
    subnet: Annotated[str, "The subnet's name"]
    subnet_id: Annotated[str, "Its id"]
    external: Annotated[str | None, "The external network's name"]
    external_id: Annotated[str | None, "Its id"]
    router: Annotated[str | None, "The subnet's router, or else the one that could serve it"]
    router_id: Annotated[str | None, "Its id"]
    router_external: Annotated[str | None, "The network of the router's gateway, if it is another"]
    router_external_id: Annotated[str | None, "Its id"]
    unbuilt: Annotated[str | None, "The path of a router interface that Heat has yet to make"]
    related: Annotated[list[str], "The paths of the subnet and the router, if this stack's"]


@finds("the routers between the subnet and the external network", "Neutron")
def probe(context: ProbeContext, subnet_id: str, network_id: str | None = None) -> RouteGap | None:
    external_id = network_id
    subnet, ports, routers, external, ownership = at_once(
        context,
        lambda: neutron.show(context, "subnet", subnet_id),
        lambda: neutron.ports_on_subnet(context, subnet_id),
        lambda: neutron.every(context, "router", {"project_id": context.project_id}),
        lambda: neutron.show_if_visible(context, "network", external_id) if external_id else {},
        lambda: in_this_stack(context, [{"id": subnet_id}]),
    )
    joined = _joined(context, ports, routers)
    router, unbuilt = {}, None
    if not subnet["gateway_ip"] and not joined:
        gap = "gateway-ip"
    elif not external_id:
        return None
    elif joined:
        router = min(
            joined, key=lambda r: (gateway_network(r) != external_id, bool(gateway_network(r)))
        )
        gap = {external_id: "none", None: "gateway"}.get(gateway_network(router), "other-network")
    elif not neutron.sees_every_port(context, subnet):
        raise Unreadable("the subnet is another project's, so its routers are hidden")
    else:
        gap, unbuilt = "interface", _unbuilt_interface(context, subnet, ownership)
        router = _could_serve(routers, external_id, ownership)
    elsewhere = gateway_network(router) if gap == "other-network" else None
    other = neutron.show_if_visible(context, "network", elsewhere) if elsewhere else None
    return RouteGap(
        gap=gap,
        subnet=neutron.short_name(context, subnet),
        subnet_id=subnet_id,
        external=neutron.name_of(external) if external else None,
        external_id=external_id,
        router=neutron.short_name(context, router) if router else None,
        router_id=router.get("id"),
        router_external=neutron.name_of(other) if other else None,
        router_external_id=elsewhere,
        unbuilt=unbuilt,
        related=[path for each in (subnet, router) if each and (path := ownership.path_of(each))],
    )


def _joined(context: ProbeContext, ports: Sequence[Json], routers: Sequence[Json]) -> list[Json]:
    ids = [port["device_id"] for port in ports if role_of(port) is PortRole.ROUTER]
    listed = {router["id"]: router for router in routers}
    return [
        listed.get(each) or neutron.show(context, "router", each) for each in dict.fromkeys(ids)
    ]


def _could_serve(routers: Sequence[Json], external_id: str, ownership: Ownership) -> Json:
    """Picks a sole candidate. A stack that has routers of its own means to use those."""
    candidates = [router for router in routers if ownership.of(router)] or routers
    serving = [router for router in candidates if gateway_network(router) == external_id]
    return serving[0] if len(serving) == 1 else {}


def _unbuilt_interface(context: ProbeContext, subnet: Json, ownership: Ownership) -> str | None:
    """Finds an interface that the template has, but that Heat had not made when it failed."""
    owner = ownership.of(subnet)
    for stack in context.snapshot.stacks:
        beside = stack.resource(owner.resource) if owner and owner.holder.id == stack.id else None
        users = beside.required_by if beside else ()
        unbuilt = [
            row.name
            for row in stack.resources
            if row.type == "OS::Neutron::RouterInterface" and not row.status.is_deployed
        ]
        if unbuilt:
            return stack.path.child(min(unbuilt, key=lambda name: name not in users))
    return None
