"""Which members of a pool fail its health monitor, and what is at their addresses."""

from dataclasses import dataclass
from typing import Annotated

from doctor.model import Json
from doctor.model.errors import Missing
from doctor.openstack.catalogue import SERVER
from doctor.openstack.ports import PortRole, role_of
from doctor.openstack.projects import if_readable
from doctor.probes.context import ProbeContext
from doctor.probes.declaration import finds
from doctor.probes.load_balancer import _octavia as octavia
from doctor.probes.network import _neutron as neutron

_MOST_NAMED = 5
_SERVING = ("ONLINE", "NO_MONITOR")


@dataclass(frozen=True)
class DownMember:
    name: Annotated[str, "Its address and port"]
    checked_at: Annotated[str | None, "The address or port that the monitor asks in place of those"]
    has_port: Annotated[
        bool | None, "Whether a port of the project has the address, if we can tell"
    ]
    is_port_disabled: Annotated[bool, "Whether that port is disabled"] = False
    server: Annotated[str | None, "The server that has that port"] = None
    server_status: Annotated[str | None, "That server's status"] = None


@dataclass(frozen=True)
class HealthCheck:
    type: Annotated[str, "Its type, such as HTTP"]
    delay: Annotated[int, "The seconds between two checks"]
    http_method: Annotated[str | None, "The method of an HTTP check"]
    url_path: Annotated[str | None, "Its path, without the query, which may hold a key"]
    expected_codes: Annotated[str | None, "The status codes that pass it"]


@dataclass(frozen=True)
class PoolHealth:
    pool_id: Annotated[str, "The pool's id"]
    pool: Annotated[str, "Its name, or its resource's path if Heat made the name up"]
    balancer_id: Annotated[str, "Its load balancer's id"]
    total: Annotated[int, "How many members it has, whoever added them"]
    serving: Annotated[int, "How many of them take new connections"]
    failing: Annotated[int, "How many fail the monitor"]
    resting: Annotated[int, "How many are disabled, or have the weight 0"]
    down: Annotated[list[DownMember], "The first few of those that fail"]
    monitor: Annotated[HealthCheck | None, "Its health monitor"]


@finds("the health of the pool's members", "Octavia", seldom_applies=True)
def probe(context: ProbeContext) -> PoolHealth | None:
    if not (pool_id := _unwell_pool(context)):
        return None
    pool = octavia.show(context, octavia.POOL, pool_id)
    members = octavia.members_of(context, pool_id)
    enabled = [each for each in members if each["admin_state_up"]]
    working = [each for each in enabled if each["weight"]]
    failing = [each for each in enabled if each["operating_status"] == "ERROR"]
    return PoolHealth(
        pool_id=pool_id,
        pool=neutron.short_name(context, pool),
        balancer_id=pool["loadbalancers"][0]["id"],
        total=len(members),
        serving=sum(each["operating_status"] in _SERVING for each in working),
        failing=len(failing),
        resting=sum(each not in working and each not in failing for each in members),
        down=list(context.cloud.each(lambda each: _down(context, each), failing[:_MOST_NAMED])),
        monitor=if_readable(lambda: _check_of(context, pool))(),
    )


def _unwell_pool(context: ProbeContext) -> str | None:
    """A load balancer's pool may be another stack's, and then only the status tree names it."""
    kind, incident = octavia.kind_of(context), context.incident
    if kind is octavia.MEMBER:
        return incident.state.get("parent")
    if kind is octavia.BALANCER and incident.physical_id:
        nodes = octavia.nodes_of(octavia.status_tree(context, incident.physical_id))
        pools = [node for each, node in nodes if each is octavia.POOL]
        worst = (
            p for health in octavia.POOL.unwell for p in pools if p["operating_status"] == health
        )
        return next((pool["id"] for pool in worst), None)
    return incident.physical_id if kind is octavia.POOL else None


def _check_of(context: ProbeContext, pool: Json) -> HealthCheck | None:
    if not pool.get("healthmonitor_id"):
        return None
    it = octavia.show(context, octavia.MONITOR, pool["healthmonitor_id"])
    path = (it.get("url_path") or "").partition("?")[0] or None
    return HealthCheck(
        it["type"], it["delay"], it.get("http_method"), path, it.get("expected_codes")
    )


def _down(context: ProbeContext, member: Json) -> DownMember:
    elsewhere = [str(member[key]) for key in ("monitor_address", "monitor_port") if member.get(key)]
    name, checked_at = octavia.name_of(member), " port ".join(elsewhere) or None
    if checked_at and not member.get("monitor_address"):
        checked_at = f"port {checked_at}"
    ports = if_readable(lambda: _ports_at(context, member))()
    if not ports or len(ports) > 1:
        return DownMember(name, checked_at, has_port=None if ports is None else bool(ports))
    server = if_readable(lambda: _server_of(context, ports[0]))() or {}
    return DownMember(
        name,
        checked_at,
        has_port=True,
        is_port_disabled=ports[0].get("admin_state_up") is False,
        server=neutron.short_name(context, server) if server else None,
        server_status=server.get("status"),
    )


def _ports_at(context: ProbeContext, member: Json) -> list[Json]:
    """Private ranges repeat, so a member's subnet tells which port is meant."""
    query = {"project_id": context.project_id, "fixed_ips": f"ip_address={member['address']}"}
    ports = neutron.every(context, "port", query)
    on_subnet = [each for each in ports if neutron.addresses(each, member.get("subnet_id"))]
    if ports and not on_subnet:
        raise Missing("the address is on another subnet than the member's")
    return on_subnet


def _server_of(context: ProbeContext, port: Json) -> Json:
    if role_of(port) is not PortRole.SERVER:
        return {}
    return SERVER.shown_in(context.cloud.get(SERVER.service, f"{SERVER.path}/{port['device_id']}"))
