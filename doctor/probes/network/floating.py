"""The floating IP that a port's address already has, and the stack that put it there."""

from dataclasses import dataclass
from typing import Annotated

from doctor.openstack.projects import at_once
from doctor.probes._owners import in_any_stack
from doctor.probes.context import ProbeContext
from doctor.probes.declaration import finds
from doctor.probes.network import _neutron as neutron


@dataclass(frozen=True)
class AttachedFloatingIp:
    port: Annotated[str, "The port's name"]
    id: Annotated[str | None, "The floating IP's id, if the port still has one"] = None
    address: Annotated[str | None, "Its address"] = None
    fixed_ip: Annotated[str | None, "The address that it leads to"] = None
    path: Annotated[str | None, "Its path or its association's, if that is this stack's"] = None
    owner: Annotated[str | None, "The name of the other stack that owns it"] = None
    owner_path: Annotated[str | None, "Its path in whichever stack owns it"] = None
    is_original: Annotated[bool | None, "Whether it is the very one that Heat is replacing"] = None


@finds("the floating IP that the port already has", "Neutron")
def probe(
    context: ProbeContext, port_id: str, ip: str | None = None, network_id: str | None = None
) -> AttachedFloatingIp:
    port, on_port = at_once(
        context,
        lambda: neutron.show(context, "port", port_id),
        lambda: neutron.every(context, "floatingip", {"port_id": port_id}),
    )
    for named, field in ((ip, "fixed_ip_address"), (network_id, "floating_network_id")):
        on_port = [each for each in on_port if named in (None, each[field])]
    if not on_port:
        return AttachedFloatingIp(neutron.short_name(context, port))
    held = on_port[0]
    ownership = in_any_stack(context, [held])
    return AttachedFloatingIp(
        port=neutron.short_name(context, port),
        id=held["id"],
        address=held["floating_ip_address"],
        fixed_ip=held["fixed_ip_address"],
        path=ownership.path_of(held),
        owner=ownership.other_stack_of(held),
        owner_path=owner.path if (owner := ownership.of(held)) else None,
        is_original=ownership.path_of(held) == context.incident.path,
    )
