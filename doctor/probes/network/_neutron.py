"""Neutron's objects, as the network probes read and describe them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from doctor.model import Json
from doctor.model.cloud import Listing, Query, Service
from doctor.model.errors import Missing, Unreadable
from doctor.model.times import parse_time
from doctor.openstack.catalogue import ALL_KINDS, as_a_name
from doctor.openstack.ports import PORT_FIELDS, PortRole, balancer_of, role_of
from doctor.openstack.projects import at_once
from doctor.probes.context import ProbeContext

SUBNET_KEYS = ("subnet", "subnet_id", "vip_subnet", "floating_subnet")
"""The properties in which a resource names a subnet."""


def show(context: ProbeContext, kind: str, object_id: str) -> Json:
    """Fetches one object. `kind` is Neutron's key for it, such as security_group."""
    path = f"{_collection(kind)}/{quote(object_id, safe='')}"
    try:
        return dict(context.cloud.get(Service.NEUTRON, path)[kind])
    except Missing as error:
        noun = kind.replace("_", " ")
        raise Missing(f"the {noun} is gone by now, or hidden from this user") from error


def show_if_visible(context: ProbeContext, kind: str, object_id: str) -> Json:
    """Fetches an object that only lends its name, and falls back on its id."""
    try:
        return show(context, kind, object_id)
    except Unreadable:
        return {"id": object_id}


def every(context: ProbeContext, kind: str, query: Query | None = None) -> tuple[Json, ...]:
    return context.cloud.list(Service.NEUTRON, _collection(kind), f"{kind}s", query).whole()


def _collection(kind: str) -> str:
    return f"/{kind.replace('_', '-')}s"


def ports(context: ProbeContext, **filters: Any) -> tuple[Json, ...]:
    return every(context, "port", {**filters, "fields": PORT_FIELDS})


def ports_on_subnet(context: ProbeContext, subnet_id: str) -> tuple[Json, ...]:
    return ports(context, fixed_ips=f"subnet_id={subnet_id}")


def addresses(port: Json, subnet_id: str | None = None) -> list[str]:
    held = port.get("fixed_ips") or ()
    return [each["ip_address"] for each in held if subnet_id in (None, each["subnet_id"])]


def name_of(thing: Json) -> str:
    return str(thing.get("name") or thing["id"])


def short_name(context: ProbeContext, thing: Json) -> str:
    """Prefers the resource's path to a name that Heat made up, which is long and says less."""
    name = name_of(thing)
    for stack in context.snapshot.stacks:
        for row in stack.resources:
            made_up = name == thing["id"] or name.startswith(f"{stack.name}-{row.name}-")
            if made_up and row.physical_id == thing["id"]:
                name = stack.path.child(row.name)
    return as_a_name(name)


def project_of(thing: Json) -> str:
    return str(thing.get("project_id") or thing.get("tenant_id") or "")


def is_foreign(context: ProbeContext, thing: Json) -> bool:
    """Tells whether another project than the stack's owns it. Neutron's own ports have none."""
    return project_of(thing) not in ("", context.project_id)


def sees_every_port(context: ProbeContext, network_or_subnet: Json) -> bool:
    """A network's owner sees all the ports on it. Its other users see only their own."""
    return context.cloud.is_admin or project_of(network_or_subnet) == context.cloud.project_id


def device_name(context: ProbeContext, port: Json) -> str | None:
    """Names the port's server, router or load balancer, if it has one that we may see."""
    if role_of(port) is PortRole.SERVER:
        with suppress(Unreadable):
            path = f"/servers/{quote(port['device_id'], safe='')}"
            return name_of(context.cloud.get(Service.NOVA, path)["server"])
    if balancer := balancer_of(port):
        with suppress(Unreadable):
            kind = ALL_KINDS["load balancer"]
            return name_of(
                kind.shown_in(context.cloud.get(kind.service, f"{kind.path}/{balancer}"))
            )
    if role_of(port) is PortRole.ROUTER:
        return short_name(context, show_if_visible(context, "router", port["device_id"]))
    return None


def describe_port(port: Json, device: str | None = None) -> str:
    device = device or port.get("device_id")
    use = {
        PortRole.LOOSE: "attached to nothing",
        PortRole.SERVER: f"on the server {device}",
        PortRole.ROUTER: f"an interface of the router {device}",
        PortRole.DHCP: "which serves DHCP",
        PortRole.MANAGED: f"of the load balancer {device}"
        if balancer_of(port)
        else f"held by {port.get('device_owner') or device}",
    }[role_of(port)]
    held = " and ".join(addresses(port)) or "no address"
    return ", ".join(filter(None, (f"port {name_of(port)}", held, use, made_at(port))))


def made_at(thing: Json) -> str | None:
    time = parse_time(thing.get("created_at"))
    return f"made {time:%Y-%m-%d %H:%M} UTC" if time else None


def unspaced(address: str) -> str:
    """A parent stack puts a space after each colon of an IPv6 address."""
    return address.replace(" ", "")


@dataclass(frozen=True, slots=True)
class Usable:
    """An admin's lists hold far more than the stack's project can use, which `unusable` tells."""

    networks: Listing
    subnets: Listing
    unusable: Callable[[Json], str | None]


def list_usable(context: ProbeContext) -> Usable:
    def listed(key: str, *fields: str) -> Listing:
        query = {"fields": ["id", "name", "tenant_id", *fields]}
        return context.cloud.list(Service.NEUTRON, f"/{key}", key, query)

    networks, subnets, granted = at_once(
        context,
        lambda: listed("networks"),
        lambda: listed("subnets", "network_id"),
        lambda: _granted(context) if context.cloud.is_admin else None,
    )

    def unusable(thing: Json) -> str | None:
        shared = granted is None or thing.get("network_id", thing["id"]) in granted
        if shared or not is_foreign(context, thing):
            return None
        return "it belongs to another project, which has not shared it with this one"

    return Usable(networks, subnets, unusable)


def _granted(context: ProbeContext) -> set[str]:
    """A shared or external network is one with a policy for this project, or for all."""
    query = {"object_type": "network", "target_tenant": [context.project_id, "*"]}
    listing = context.cloud.list(Service.NEUTRON, "/rbac-policies", "rbac_policies", query)
    return {policy["object_id"] for policy in listing.whole()}
