"""The port that a message names by its id or MAC address, or else the network that it names."""

from dataclasses import dataclass, replace
from typing import Annotated

from doctor.model import Json
from doctor.openstack.ports import PortRole, role_of
from doctor.openstack.projects import at_once
from doctor.probes._owners import in_any_stack, in_snapshot, in_this_stack
from doctor.probes.context import ProbeContext
from doctor.probes.declaration import finds
from doctor.probes.network import _neutron as neutron


@dataclass(frozen=True)
class PortState:
    network: Annotated[str, "The name of the port's network"]
    network_id: Annotated[str, "The id of that network"]
    subnets: Annotated[int | None, "How many subnets that network has"]
    id: Annotated[str | None, "The port's id"] = None
    name: Annotated[str | None, "Its name, or its id if it has none"] = None
    text: Annotated[str | None, "The port, its addresses and what holds it, in words"] = None
    device_id: Annotated[str | None, "The id of what it is attached to"] = None
    server_name: Annotated[str | None, "The name of that, if it is a server"] = None
    path: Annotated[str | None, "The port's path, if it is a resource of this stack"] = None
    holder_path: Annotated[str | None, "The path of its server, if that is this stack's"] = None
    holder_stack: Annotated[str | None, "The name of the other stack that owns that server"] = None
    addressed: Annotated[bool | None, "Whether it has an IP address"] = None
    vnic_type: Annotated[str | None, "Its vNIC type, such as normal or direct"] = None
    vif_type: Annotated[str | None, "The result of binding it, which only an admin sees"] = None


@finds("the port's state", "Neutron")
def probe(
    context: ProbeContext, port_id: str = "", network_id: str = "", mac: str = ""
) -> PortState | None:
    if port_id:
        return _port(context, neutron.show(context, "port", port_id))
    if network_id and mac:
        query = {"network_id": network_id, "mac_address": neutron.unspaced(mac).lower()}
        ports = neutron.every(context, "port", query)
        ours = [port for port in ports if not neutron.is_foreign(context, port)]
        return _port(context, ours[0]) if ours else None
    return _network(context, neutron.show(context, "network", network_id)) if network_id else None


def _port(context: ProbeContext, port: Json) -> PortState:
    device = {"id": port["device_id"], "created_at": port.get("updated_at")}
    network, name, holders, own = at_once(
        context,
        lambda: neutron.show_if_visible(context, "network", port["network_id"]),
        lambda: neutron.device_name(context, port),
        lambda: in_any_stack(context, [device]) if device["id"] else in_snapshot(context),
        lambda: in_this_stack(context, [{"id": port["id"]}]),
    )
    return replace(
        _network(context, network),
        id=port["id"],
        name=neutron.short_name(context, port),
        text=neutron.describe_port(port, name and holders.label(device, name)),
        device_id=port["device_id"],
        server_name=name if role_of(port) is PortRole.SERVER else None,
        path=own.path_of({"id": port["id"]}),
        holder_path=holders.path_of(device),
        holder_stack=holders.other_stack_of(device),
        addressed=bool(port["fixed_ips"]),
        vnic_type=port.get("binding:vnic_type"),
        vif_type=port.get("binding:vif_type"),
    )


def _network(context: ProbeContext, network: Json) -> PortState:
    subnets = len(network["subnets"]) if "subnets" in network else None
    return PortState(neutron.short_name(context, network), network["id"], subnets)
