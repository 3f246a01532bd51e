"""The interface by which a router is already on a subnet, and the stack that made it."""

from dataclasses import dataclass
from typing import Annotated

from doctor.openstack.ports import PortRole, role_of
from doctor.openstack.projects import at_once
from doctor.probes._owners import in_any_stack
from doctor.probes.context import ProbeContext
from doctor.probes.declaration import finds
from doctor.probes.network import _neutron as neutron


@dataclass(frozen=True)
class ExistingInterface:
    subnet: Annotated[str, "The name of its subnet"]
    router: Annotated[str, "The name of its router"]
    router_id: Annotated[str, "The router's id"]
    port_id: Annotated[str, "The id of its port"]
    text: Annotated[str, "That port, in words"]
    path: Annotated[str | None, "Its path, if it is a resource of this stack"]
    owner: Annotated[str | None, "The name of the other stack that made it"]


@finds("the interface that the router already has", "Neutron")
def probe(context: ProbeContext, subnet_id: str) -> ExistingInterface | None:
    subnet, ports, properties = at_once(
        context,
        lambda: neutron.show(context, "subnet", subnet_id),
        lambda: neutron.ports_on_subnet(context, subnet_id),
        context.properties,
    )
    interfaces = [port for port in ports if role_of(port) is PortRole.ROUTER]
    routers, ownership = at_once(
        context,
        lambda: context.cloud.each(
            lambda port: neutron.show_if_visible(context, "router", port["device_id"]), interfaces
        ),
        lambda: in_any_stack(context, interfaces),
    )
    asked = properties.get("router") or properties.get("router_id")
    for port, router in zip(interfaces, routers, strict=True):
        if asked in (router["id"], router.get("name")):
            name = neutron.short_name(context, router)
            return ExistingInterface(
                subnet=neutron.short_name(context, subnet),
                router=name,
                router_id=port["device_id"],
                port_id=port["id"],
                text=ownership.label(port, neutron.describe_port(port, name)),
                path=ownership.path_of(port),
                owner=ownership.other_stack_of(port),
            )
    return None
