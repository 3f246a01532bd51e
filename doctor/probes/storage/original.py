"""The server that a new one was to replace, if it still holds volumes that the new one needs."""

from dataclasses import dataclass
from typing import Annotated

from doctor.hot.spelling import is_id
from doctor.openstack.servers import live_server, mapped_volumes, volumes_attached
from doctor.probes.compute._servers import is_server
from doctor.probes.context import ProbeContext
from doctor.probes.declaration import finds

_MOST_PRESERVED = 10  # A rule prints no more steps than this for one list.


@dataclass(frozen=True)
class OriginalServer:
    id: Annotated[str, "Its id"]
    name: Annotated[str | None, "Its name"]
    held: Annotated[list[str], "The volumes that it holds and the new one needs, by path or id"]
    doomed: Annotated[list[str], "The ids of its volumes that have delete_on_termination"]
    too_many: Annotated[bool, "Whether those are more than the steps can list"]
    has_local_disk: Annotated[bool, "Whether it boots from an image, and not from a volume"]
    is_cut_off: Annotated[bool, "Whether it has no address left"]


@finds("the server that was to be replaced", "Nova", seldom_applies=True)
def probe(context: ProbeContext) -> OriginalServer | None:
    if not (is_server(context) and context.incident.action == "CREATE"):
        return None
    built = [
        event.physical_id
        for event in context.stack.events
        if event.resource == context.name and event.status.complete and is_id(event.physical_id)
    ]
    if not built or (server := live_server(context.cloud, str(built[-1]))) is None:
        return None
    attached = volumes_attached(server)
    needed = mapped_volumes(context.properties())
    paths = {r.physical_id: context.stack.path.child(r.name) for r in context.stack.resources}
    held = [str(paths.get(each["id"], each["id"])) for each in attached if each["id"] in needed]
    if not held:
        return None
    doomed = [each["id"] for each in attached if each.get("delete_on_termination")]
    return OriginalServer(
        id=server["id"],
        name=server.get("name"),
        held=held,
        doomed=doomed,
        too_many=len(doomed) > _MOST_PRESERVED,
        has_local_disk=bool(server.get("image")),
        is_cut_off=not server.get("addresses"),
    )
