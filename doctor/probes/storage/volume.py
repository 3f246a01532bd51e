"""The volume's state, and the reason that Cinder keeps as a user message."""

from dataclasses import dataclass, replace
from typing import Annotated

from doctor.hot.spelling import is_id
from doctor.model import Json
from doctor.model.cloud import Service
from doctor.model.errors import Missing
from doctor.openstack.projects import at_once, first_page, if_readable
from doctor.probes._choices import values_under
from doctor.probes.context import ProbeContext
from doctor.probes.declaration import finds
from doctor.probes.heat._wanted import wanted_properties

_FILTERS_MESSAGES = "3.5"
_NO_BACKEND = "weighted backend"
_OUTSIZED = 2
_HEALTHY = ("available", "in-use")


@dataclass(frozen=True)
class VolumeState:
    id: Annotated[str, "Its id"]
    gone: Annotated[
        bool, "Whether it has been deleted since, as Heat does on a retry or a rollback"
    ]
    name: Annotated[str | None, "Its name"] = None
    status: Annotated[str | None, "Its status"] = None
    size: Annotated[int | None, "Its size in GB"] = None
    type: Annotated[str | None, "Its volume type"] = None
    message: Annotated[str | None, "Cinder's most telling message about its latest failure"] = None
    request_id: Annotated[str | None, "That failure's id in the operator's logs"] = None
    largest: Annotated[
        int | None, "The GB of the project's largest healthy volume of that type"
    ] = None
    outsized: Annotated[bool | None, "Whether it is at least twice as large as that one"] = None


@finds("the volume's state and Cinder's messages about it", "Cinder")
def probe(context: ProbeContext, volume_id: str | None = None) -> VolumeState | None:
    identifier = volume_in_trouble(context, volume_id)
    if not identifier:
        return None
    volume, (message, request_id) = at_once(
        context,
        lambda: show_volume(context, identifier),
        lambda: _latest_message(context, identifier),
    )
    described = volume or {}
    known = VolumeState(
        identifier,
        gone=volume is None,
        name=described.get("name"),
        status=described.get("status"),
        size=size_asked(context, volume),
        type=described.get("volume_type"),
        message=message,
        request_id=request_id,
    )
    if _NO_BACKEND not in (message or ""):
        return known
    largest = if_readable(lambda: _largest_healthy(context, known.type))()
    outsized = largest and known.size and known.size >= _OUTSIZED * largest
    return replace(known, largest=largest, outsized=bool(outsized))


def volume_in_trouble(context: ProbeContext, captured: str | None) -> str | None:
    is_volume = "Volume" in (context.incident.type or "")
    candidates = (captured, context.incident.physical_id if is_volume else None)
    return next(filter(is_id, candidates), None)


def show_volume(context: ProbeContext, identifier: str) -> Json | None:
    """The volume as Cinder shows it, or None if it has been deleted."""
    try:
        return dict(context.cloud.get(Service.CINDER, f"/volumes/{identifier}")["volume"])
    except Missing:
        return None


def size_asked(context: ProbeContext, volume: Json | None) -> int | None:
    """A volume that failed to grow still has its old size."""
    if volume and context.incident.action != "UPDATE":
        return int(volume["size"])
    properties = if_readable(lambda: wanted_properties(context))() or {}
    sizes = set(values_under(properties, ("size", "Size", "volume_size")))
    return int(sizes.pop()) if len(sizes) == 1 else None


def _latest_message(context: ProbeContext, identifier: str) -> tuple[str | None, str | None]:
    """The most telling message about the latest request that failed, and that request's id."""
    query = {"resource_uuid": identifier}
    try:
        page = context.cloud.get(Service.CINDER, "/messages", query, _FILTERS_MESSAGES)
    except Missing:
        return None, None  # Cinder had no messages before Newton.
    own = [each for each in page["messages"] if each.get("resource_uuid") == identifier]
    if not own:
        return None, None
    request = max(own, key=lambda each: each["created_at"]).get("request_id")
    said = [each["user_message"] for each in own if each.get("request_id") == request]
    # After a driver fails, Cinder looks for another back end, and ends by saying none is left.
    first_cause = min(said, key=lambda text: (_NO_BACKEND in text, "unknown error" in text))
    return first_cause, request


def _largest_healthy(context: ProbeContext, volume_type: str | None) -> int | None:
    volumes = first_page(context, Service.CINDER, "/volumes/detail", "volumes")
    alike = [v for v in volumes.items if volume_type and v["volume_type"] == volume_type]
    sizes = [volume["size"] for volume in alike if volume["status"] in _HEALTHY]
    return None if volumes.problem else max(sizes, default=None)
