"""The server's state, its fault and its latest action."""

from dataclasses import dataclass, replace
from typing import Annotated

from doctor.model import Json
from doctor.model.cloud import Service
from doctor.openstack.projects import at_once, if_readable
from doctor.openstack.servers import live_server
from doctor.probes.compute._servers import (
    KEEPS_ACTIONS_OF_DELETED_SERVERS,
    SHOWS_STEPS_TO_MEMBERS,
    server_in_trouble,
)
from doctor.probes.context import ProbeContext
from doctor.probes.declaration import finds


@dataclass(frozen=True)
class ServerState:
    id: Annotated[str, "Its id"]
    gone: Annotated[
        bool, "Whether it has been deleted since, as Heat does on a retry or a rollback"
    ]
    name: Annotated[str | None, "Its name"] = None
    status: Annotated[str | None, "Its status, such as BUILD or ERROR"] = None
    task_state: Annotated[
        str | None, "What Nova is doing to it, such as scheduling or spawning"
    ] = None
    host: Annotated[str | None, "Its compute host, which only an admin sees"] = None
    locked: Annotated[bool | None, "Whether it is locked"] = None
    fault: Annotated[str | None, "Nova's message about its failure"] = None
    fault_detail: Annotated[str | None, "The last line of the fault's traceback, for admins"] = None
    action: Annotated[str | None, "Its latest action, such as create or resize"] = None
    action_started: Annotated[str | None, "When that action began"] = None
    request_id: Annotated[str | None, "That action's id in the operator's logs"] = None
    open_step: Annotated[str | None, "The step of that action that has not finished"] = None


@finds("the server's state and its latest action", "Nova", admin_fields=("host", "fault_detail"))
def probe(context: ProbeContext, server_id: str | None = None) -> ServerState | None:
    identifier = server_in_trouble(context, server_id)
    if not identifier:
        return None
    server, action = at_once(
        context,
        lambda: live_server(context.cloud, identifier),
        if_readable(lambda: _latest_action(context, identifier)),
    )
    known = ServerState(identifier, gone=server is None)
    if action:
        known = replace(
            known,
            action=action["action"],
            action_started=action["start_time"],
            request_id=action["request_id"],
            open_step=action["open_step"],
        )
    if server is None:
        return known
    fault = server.get("fault") or {}
    traceback = (fault.get("details") or "").strip().splitlines()
    return replace(
        known,
        name=server.get("name"),
        status=server["status"],
        task_state=server.get("OS-EXT-STS:task_state"),
        host=server.get("OS-EXT-SRV-ATTR:host"),
        locked=server.get("locked"),
        fault=fault.get("message"),
        fault_detail=traceback[-1].strip() if traceback else None,
    )


def _latest_action(context: ProbeContext, identifier: str) -> Json:
    """Heat's own clean-up after a failure is not the action that failed."""
    path = f"/servers/{identifier}/os-instance-actions"
    page = context.cloud.get(Service.NOVA, path, version=KEEPS_ACTIONS_OF_DELETED_SERVERS)
    deleting = context.incident.action == "DELETE"
    action = next((a for a in page["instanceActions"] if deleting or a["action"] != "delete"), None)
    if action is None:
        return {}
    request = f"{path}/{action['request_id']}"
    overdue = context.incident.state.get("overdue")
    step = if_readable(lambda: _open_step(context, request))() if overdue else None
    return {**action, "open_step": step}


def _open_step(context: ProbeContext, request: str) -> str | None:
    action = context.cloud.get(Service.NOVA, request, version=SHOWS_STEPS_TO_MEMBERS)
    steps = action["instanceAction"].get("events") or ()
    return next((step["event"] for step in steps if not step.get("finish_time")), None)
