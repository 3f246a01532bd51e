"""The availability zones of the service that refused, against the one that was asked for."""

from doctor.model.cloud import Listing, Service
from doctor.openstack.projects import at_once
from doctor.probes._choices import Choices, asked_for, choices
from doctor.probes.compute._servers import ZONE_KEYS
from doctor.probes.context import ProbeContext
from doctor.probes.declaration import finds


@finds("the availability zones that the stack can use", "Nova")
def probe(context: ProbeContext, asked: str | None = None) -> Choices:
    service = _service(context)
    asked, zones = at_once(
        context,
        lambda: asked or asked_for(context, *ZONE_KEYS),
        lambda: list_zones(context, service),
    )
    return choices(
        zone_name(asked), zones, lambda zone: None if zone["up"] else "none of its hosts is enabled"
    )


def zone_name(asked: str | None) -> str | None:
    """An admin may write zone:host."""
    return (asked or "").partition(":")[0] or None


def list_zones(context: ProbeContext, service: Service) -> Listing:
    if service is Service.NEUTRON:
        rows = context.cloud.get(service, "/availability_zones")["availability_zones"]
        states = {row["name"]: row["state"] == "available" for row in rows}
    else:
        rows = context.cloud.get(service, "/os-availability-zone")["availabilityZoneInfo"]
        states = {row["zoneName"]: row["zoneState"]["available"] for row in rows}
    return Listing(tuple({"name": name, "up": up} for name, up in states.items()))


def _service(context: ProbeContext) -> Service:
    kind = context.incident.type or ""
    if kind.startswith("OS::Neutron::"):
        return Service.NEUTRON
    return Service.CINDER if kind.startswith(("OS::Cinder::", "AWS::EC2::Vol")) else Service.NOVA
