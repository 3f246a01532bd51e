"""The flavor that a server has now, and the one that Heat takes it to have."""

from dataclasses import dataclass
from typing import Annotated

from doctor.openstack.projects import if_readable
from doctor.openstack.servers import live_server
from doctor.probes.compute._servers import (
    FLAVOR_KEYS,
    find_flavor,
    first_value,
    is_server,
    server_in_trouble,
)
from doctor.probes.context import ProbeContext
from doctor.probes.declaration import finds


@dataclass(frozen=True)
class LiveFlavor:
    now: Annotated[str | None, "The name of its flavor"]
    recorded: Annotated[str | None, "The name of the flavor that Heat last gave it"]


@finds("the server's present flavor", "Nova", seldom_applies=True)
def probe(context: ProbeContext) -> LiveFlavor | None:
    identifier = is_server(context) and server_in_trouble(context)
    if not identifier or (server := live_server(context.cloud, identifier)) is None:
        return None
    # The event of a failed update still holds the old properties.
    given = first_value(if_readable(context.properties)() or {}, FLAVOR_KEYS)
    recorded = (if_readable(lambda: find_flavor(context, given))() or {}).get("name")
    now = server["flavor"].get("original_name")
    return LiveFlavor(now, recorded if recorded != now else None)
