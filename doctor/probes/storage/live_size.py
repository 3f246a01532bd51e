"""The size that a volume has now, which may not be the one that Heat recorded."""

from dataclasses import dataclass
from typing import Annotated

from doctor.openstack.projects import if_readable
from doctor.probes.context import ProbeContext
from doctor.probes.declaration import finds
from doctor.probes.storage.volume import show_volume, size_asked, volume_in_trouble


@dataclass(frozen=True)
class LiveSize:
    now: Annotated[int, "Its size in GB"]
    recorded: Annotated[int | None, "The size that Heat last gave it"]
    asked: Annotated[int | None, "The size that the update asks for"]


@finds("the volume's present size", "Cinder", seldom_applies=True)
def probe(context: ProbeContext) -> LiveSize | None:
    identifier = context.incident.action == "UPDATE" and volume_in_trouble(context, None)
    if not identifier or (volume := show_volume(context, identifier)) is None:
        return None
    # The event of a failed update still holds the old properties.
    recorded = str((if_readable(context.properties)() or {}).get("size"))
    return LiveSize(
        volume["size"], int(recorded) if recorded.isdecimal() else None, size_asked(context, volume)
    )
