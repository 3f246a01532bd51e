"""Whether any storage pool has room for the volume."""

from dataclasses import dataclass
from math import inf
from typing import Annotated

from doctor.model import Json
from doctor.model.cloud import Service
from doctor.model.errors import Unreadable
from doctor.openstack.projects import at_once
from doctor.probes.context import ProbeContext
from doctor.probes.declaration import finds
from doctor.probes.storage.volume import show_volume, size_asked, volume_in_trouble


@dataclass(frozen=True)
class PoolCapacity:
    count: Annotated[int, "How many pools report to the scheduler"]
    roomiest: Annotated[str | None, "The name of the pool that can take the largest volume"] = None
    free: Annotated[float | str | None, "Its free space in GB"] = None
    total: Annotated[float | str | None, "Its whole size in GB"] = None
    too_small: Annotated[bool | None, "Whether no pool has room for the volume"] = None


@finds("the storage pools' capacity", "Cinder", admin_only=True)
def probe(context: ProbeContext, volume_id: str | None = None) -> PoolCapacity | None:
    identifier = volume_in_trouble(context, volume_id)
    if not identifier:
        return None
    if not context.cloud.is_admin:
        raise Unreadable("only an admin may see the pools")
    answer, size = at_once(
        context,
        lambda: context.cloud.get(Service.CINDER, "/scheduler-stats/get_pools", {"detail": "true"}),
        lambda: size_asked(context, show_volume(context, identifier)),
    )
    pools = answer["pools"]
    if not pools:
        return PoolCapacity(0)
    roomiest = max(pools, key=lambda pool: _room(pool["capabilities"]))
    stats = roomiest["capabilities"]
    return PoolCapacity(
        count=len(pools),
        roomiest=roomiest["name"],
        free=stats.get("free_capacity_gb"),
        total=stats.get("total_capacity_gb"),
        too_small=size and size > _room(stats),
    )


def _room(stats: Json) -> float:
    """The most GB that the pool could take. A driver may report "infinite" or "unknown"."""
    try:
        total, free = float(stats["total_capacity_gb"]), float(stats["free_capacity_gb"])
        if stats.get("thin_provisioning_support"):
            ratio = float(stats.get("max_over_subscription_ratio") or inf)
            free = max(free, total * ratio - float(stats.get("provisioned_capacity_gb") or 0))
    except (KeyError, TypeError, ValueError):
        return inf
    return free - total * float(stats.get("reserved_percentage") or 0) / 100
