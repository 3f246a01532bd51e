"""The port that holds the address which a resource asked for."""

import re
from dataclasses import dataclass, replace
from datetime import timedelta
from ipaddress import ip_address
from typing import Annotated

from doctor.model import Json
from doctor.model.errors import Unreadable
from doctor.model.times import parse_time
from doctor.openstack.addresses import free_address
from doctor.openstack.ports import PortRole, role_of
from doctor.openstack.projects import at_once
from doctor.probes._owners import in_any_stack, in_snapshot
from doctor.probes.context import ProbeContext
from doctor.probes.declaration import finds
from doctor.probes.network import _neutron as neutron

_WHILE_CREATING = timedelta(minutes=2)


@dataclass(frozen=True)
class HeldAddress:
    ip: Annotated[str, "The address that was asked for"]
    role: Annotated[
        str,
        "What holds it, which is loose, server, router, dhcp, managed or other-project; "
        "nobody if it is free; hidden if we cannot tell",
    ]
    subnet: Annotated[str | None, "The name of its subnet"] = None
    free: Annotated[str | None, "An address there that no port holds, if we see them all"] = None
    port_id: Annotated[str | None, "The id of the port that holds it"] = None
    text: Annotated[str | None, "That port, in words"] = None
    private_text: Annotated[str | None, "The port in words, if it is another project's"] = None
    device: Annotated[str | None, "The name of the port's server or router"] = None
    owner: Annotated[str | None, "The name of the stack that owns the port or its server"] = None
    path: Annotated[str | None, "The path of the port or its server, if it is this stack's"] = None
    is_original: Annotated[bool | None, "Whether Heat is replacing that very resource"] = None


@finds("the port that holds the address", "Neutron")
def probe(
    context: ProbeContext,
    ip: str,
    subnet_id: str | None = None,
    network_id: str | None = None,
    server_id: str | None = None,
) -> HeldAddress:
    ip = str(ip_address(neutron.unspaced(ip)))
    subnet_id = subnet_id or _subnet_that_has(context, ip, network_id, server_id)
    if subnet_id is None:
        return HeldAddress(ip, "hidden")
    subnet, ports = at_once(
        context,
        lambda: neutron.show(context, "subnet", subnet_id),
        lambda: neutron.ports_on_subnet(context, subnet_id),
    )
    taken = [address for port in ports for address in neutron.addresses(port, subnet_id)]
    sees_all = neutron.sees_every_port(context, subnet)
    holder = next((port for port in ports if ip in neutron.addresses(port, subnet_id)), None)
    found = HeldAddress(ip, "nobody" if sees_all else "hidden", neutron.short_name(context, subnet))
    if holder is None:
        return found
    found = replace(found, free=free_address(subnet, ip, taken) if sees_all else None)
    return _held_by(context, holder, found)


def _subnet_that_has(
    context: ProbeContext, ip: str, network_id: str | None, server_id: str | None
) -> str | None:
    """Some messages name no subnet. Private ranges repeat, so the address may not be enough."""
    holders = [
        port
        for port in neutron.ports(context, fixed_ips=f"ip_address={ip}")
        if network_id in (None, port["network_id"]) and server_id in (None, port["device_id"])
    ]
    if len(holders) > 1:
        raise Unreadable("ports on several networks have that address")
    held = [each for port in holders for each in port["fixed_ips"] if each["ip_address"] == ip]
    return str(held[0]["subnet_id"]) if held else None


def _held_by(context: ProbeContext, port: Json, found: HeldAddress) -> HeldAddress:
    role = role_of(port)
    if neutron.is_foreign(context, port) and role not in (PortRole.ROUTER, PortRole.DHCP):
        text = f"{neutron.describe_port(port)}, in the project {neutron.project_of(port)}"
        return replace(found, role="other-project", private_text=text)
    found = replace(found, role=role.value, port_id=port["id"])
    if role is PortRole.LOOSE and _was_made_for_this_server(context, port):
        text = f"{neutron.describe_port(port)} for the original {context.incident.name}"
        return replace(found, text=text, is_original=True)
    needed = role in (PortRole.ROUTER, PortRole.DHCP)
    device, ownership = at_once(
        context,
        lambda: neutron.device_name(context, port),
        lambda: in_snapshot(context) if needed else in_any_stack(context, [port]),
    )
    return replace(
        found,
        device=device,
        text=ownership.label(port, neutron.describe_port(port, device)),
        owner=ownership.other_stack_of(port),
        path=ownership.path_of(port),
        is_original=ownership.path_of(port) == context.incident.path,
    )


def _was_made_for_this_server(context: ProbeContext, port: Json) -> bool:
    """Heat makes a port for an entry of `networks`, and detaches it before it replaces the server.

    No API ties that port to the stack then, but its name and age do.
    """
    name, born = context.name, parse_time(port.get("created_at"))
    if not born or not re.fullmatch(rf"{re.escape(name)}-port-\d+", port["name"]):
        return False
    own = context.stack.histories.get(name, [])
    return any(event.status.complete for event in own) and any(
        event.status.in_progress and event.time and abs(born - event.time) < _WHILE_CREATING
        for event in own
    )
