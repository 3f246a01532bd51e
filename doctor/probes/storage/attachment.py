"""The server and the volume of an attachment, and whether the server was built in time."""

from dataclasses import dataclass, replace
from typing import Annotated

from doctor.hot.spelling import is_id
from doctor.model.times import parse_time
from doctor.openstack.projects import at_once, if_readable
from doctor.openstack.servers import live_server
from doctor.probes._choices import values_under
from doctor.probes.compute._servers import server_in_trouble
from doctor.probes.context import ProbeContext
from doctor.probes.declaration import finds
from doctor.probes.storage.volume import show_volume, volume_in_trouble


@dataclass(frozen=True)
class AttachmentEnds:
    server_id: Annotated[str | None, "The server's id"] = None
    server_name: Annotated[str | None, "Its name"] = None
    server_status: Annotated[str | None, "Its status now"] = None
    locked: Annotated[bool | None, "Whether it is locked"] = None
    was_building: Annotated[bool | None, "Whether it was still building when Heat attached"] = None
    launched: Annotated[str | None, "When it finished building"] = None
    volume_id: Annotated[str | None, "The volume's id"] = None
    volume_status: Annotated[str | None, "Its status now"] = None
    related: Annotated[list[str] | None, "The server's path, if it is in this stack"] = None
    server_zone: Annotated[str | None, "The server's availability zone"] = None
    volume_zone: Annotated[str | None, "The volume's availability zone"] = None
    holder_id: Annotated[str | None, "The id of another server that the volume is attached to"] = (
        None
    )
    holder_name: Annotated[str | None, "That server's name"] = None
    holder_path: Annotated[list[str] | None, "That server's path, if it is in this stack"] = None


@finds("the server and the volume of the attachment", "Nova")
def probe(
    context: ProbeContext, server_id: str | None = None, volume_id: str | None = None
) -> AttachmentEnds | None:
    identifier, volume_id = server_in_trouble(context, server_id), _volume_id(context, volume_id)
    if not identifier and not volume_id:
        return None
    server, volume = at_once(
        context,
        lambda: live_server(context.cloud, identifier) if identifier else None,
        if_readable(lambda: show_volume(context, volume_id) if volume_id else None),
    )
    held_by = [each["server_id"] for each in (volume or {}).get("attachments") or ()]
    others = [holder for holder in held_by if identifier and holder != identifier]
    holder = if_readable(lambda: live_server(context.cloud, others[0]))() if others else None
    known = AttachmentEnds(
        server_id=identifier,
        volume_id=volume_id,
        volume_status=volume and volume["status"],
        volume_zone=volume and volume.get("availability_zone"),
        holder_id=others[0] if others else None,
        holder_name=holder and holder.get("name"),
        related=_paths_of(context, [identifier] if identifier else []),
        holder_path=_paths_of(context, others[:1]),
    )
    if server is None:
        return known
    launched = server.get("OS-SRV-USG:launched_at")
    built, asked = parse_time(launched), context.incident.since
    return replace(
        known,
        server_name=server.get("name"),
        server_status=server["status"],
        server_zone=server.get("OS-EXT-AZ:availability_zone"),
        locked=server.get("locked"),
        launched=launched,
        was_building=server["status"] == "BUILD" or bool(built and asked and built > asked),
    )


def _volume_id(context: ProbeContext, captured: str | None) -> str | None:
    if own := volume_in_trouble(context, captured):
        return own
    named = set(values_under(context.properties(), ("volume_id", "VolumeId")))
    return next(filter(is_id, named), None) if len(named) == 1 else None


def _paths_of(context: ProbeContext, ids: list[str]) -> list[str]:
    return [
        stack.path.child(resource.name)
        for stack in context.snapshot.stacks
        for resource in stack.resources
        if resource.physical_id in ids
    ]
