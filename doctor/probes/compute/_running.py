"""The flavors of a project's running servers, at the least cost to Nova.

For a list in detail Nova asks Neutron about every server's ports, which is many times slower than
a list of ids. So where servers far outnumber flavors, we ask for the ids of each flavor.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from doctor.model import Json
from doctor.model.cloud import Listing, Service
from doctor.openstack.servers import EMBEDS_FLAVOR
from doctor.probes._projects import first_page
from doctor.probes.context import ProbeContext

# Nova filters by the state behind each, so ACTIVE also finds one that reboots or migrates.
_ON_A_HOST = ["ACTIVE", "SHUTOFF", "PAUSED", "SUSPENDED", "RESCUE", "VERIFY_RESIZE", "SHELVED"]
_FEW = 20
_DETAILS_FOR_A_LIST = 3
"""A list of ids costs about as much as the details of so many servers."""


@dataclass(frozen=True)
class RunningFlavors:
    flavors: Sequence[Json]
    """One for each server that was seen."""
    whole: bool


def running_servers(context: ProbeContext, path: str = "/servers", **filters: str) -> Listing:
    query = {"status": _ON_A_HOST, **filters}
    return first_page(context, Service.NOVA, path, "servers", EMBEDS_FLAVOR, query)


def running_flavors(
    context: ProbeContext, flavors: Listing, asked: Json, as_built: bool
) -> RunningFlavors:
    """`as_built` asks for each server's own copy, as a flavor's extra specs may change."""
    servers = running_servers(context)
    if not servers.items:
        return RunningFlavors((), whole=True)

    def servers_of(flavor: Json) -> Sequence[Json]:
        # Where we cannot see all, it is enough to know whether another flavor runs at all.
        only_one = {"limit": "1"} if servers.problem and flavor["id"] != asked["id"] else {}
        return running_servers(context, flavor=flavor["id"], **only_one).items

    if not as_built and len(servers.items) > max(_FEW, _DETAILS_FOR_A_LIST * len(flavors.items)):
        pairs = zip(flavors.items, context.cloud.each(servers_of, flavors.items), strict=True)
        by_server = {server["id"]: flavor for flavor, some in pairs for server in some}
        # A server may have a flavor that is deleted, or no longer on offer.
        if servers.problem or all(server["id"] in by_server for server in servers.items):
            return RunningFlavors(list(by_server.values()), whole=not servers.problem)
    shown = running_servers(context, "/servers/detail")
    found = (_flavor_of(server, flavors) for server in shown.items if server.get("hostId"))
    return RunningFlavors(list(filter(None, found)), whole=not shown.problem)


def _flavor_of(server: Json, flavors: Listing) -> Json | None:
    """Before 2.47 a server holds only its flavor's id."""
    held = server.get("flavor") or {}
    if "ram" in held:
        return {**held, "name": held["original_name"]}
    return next((flavor for flavor in flavors.items if flavor["id"] == held.get("id")), None)
