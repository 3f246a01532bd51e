"""The servers that an incident waits to hear from, and what Nova and their consoles show."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from urllib.parse import quote

from doctor.hot.values import as_map
from doctor.messages.grammar import DEPLOYMENT_FAILED
from doctor.messages.guest_output import ConsoleLog, read_console
from doctor.model import Json
from doctor.model.cloud import Service
from doctor.model.errors import Missing, Unreadable
from doctor.openstack.projects import first_page
from doctor.probes.context import ProbeContext
from doctor.probes.guest._signal_paths import signal_paths
from doctor.probes.heat._nested import Member, member_with_id

_MOST_GUESTS = 24
GONE = "DELETED"
_DOWN = (
    GONE,
    "SOFT_DELETED",
    "ERROR",
    "SHUTOFF",
    "PAUSED",
    "SUSPENDED",
    "RESCUE",
    "SHELVED",
    "SHELVED_OFFLOADED",
)


@dataclass(frozen=True, slots=True)
class Guest:
    id: str
    member: Member | None
    """None for a server that is not part of the stack."""
    server: Json
    console: ConsoleLog | None = None
    console_problem: Unreadable | None = None

    @property
    def name(self) -> str:
        return self.member.path if self.member else self.server.get("name") or self.id

    @property
    def down(self) -> bool:
        return self.server["status"] in _DOWN

    @property
    def trouble(self) -> int:
        """How well its state explains a missing signal, from zero for not at all."""
        clues = (
            self.down,
            self.console and self.console.stopped,
            self.console and self.console.sign,
        )
        return next((len(clues) - rank for rank, clue in enumerate(clues) if clue), 0)


def is_deployment(context: ProbeContext) -> bool:
    return (context.incident.type or "").endswith("Deployment")


def deployment_record(context: ProbeContext, deployment_id: str | None) -> Json:
    if not deployment_id:
        raise Unreadable("Heat has no record of the deployment yet")
    try:
        return context.heat.software_deployment(deployment_id)
    except Missing:
        raise Unreadable("Heat has deleted the deployment, and its output with it") from None


def signals_received(context: ProbeContext, handle: Member) -> Json:
    """A handle's signals by their ids, with keys in lower case. They are raw, from a guest."""
    signals = context.heat.metadata(handle.stack, handle.resource.name)
    return {key: in_lower_case(signal) for key, signal in signals.items()}


def in_lower_case(data: object) -> Json:
    """CloudFormation's types capitalise the keys of their signals and properties."""
    return {key.lower(): value for key, value in as_map(data).items()}


def suspects(context: ProbeContext) -> list[Guest]:
    """The servers that may be why no good signal came, the most telling first."""
    if is_deployment(context):
        server_id = deployment_record(context, context.incident.physical_id)["server_id"]
        return [_examine(context, server_id, member_with_id(context, server_id))]
    if context.was_overwritten:
        raise Unreadable("a rollback or a later update has replaced the server that failed")
    paths = signal_paths(context)
    if paths is None:
        return []
    built = [member for member in paths.senders if member.is_built]
    guests = context.cloud.each(lambda m: _sender(context, m), built[:_MOST_GUESTS])
    if len(guests) > 1:
        guests = _unheard(context, guests, paths.handle)
    troubled = [guest for guest in guests if guest.trouble]
    return sorted(troubled or guests, key=lambda guest: (-guest.trouble, guest.name))


def _sender(context: ProbeContext, member: Member) -> Guest:
    if member.is_server:
        return _examine(context, member.resource.physical_id or "", member)
    server_id = deployment_record(context, member.resource.physical_id)["server_id"]
    return _examine(context, server_id, member_with_id(context, server_id))


def _examine(context: ProbeContext, server_id: str, member: Member | None) -> Guest:
    cloud = context.cloud.in_region(member.stack.region if member else None)
    try:
        server = _shown(replace(context, cloud=cloud), server_id)
    except Unreadable as problem:
        return Guest(server_id, member, {"status": None}, console_problem=problem)
    if server is None:
        return Guest(server_id, member, {"status": GONE})
    # A deployment that has answered is explained by its output, not by the boot.
    if is_deployment(context) and context.incident.message.startswith(DEPLOYMENT_FAILED):
        return Guest(server_id, member, server)
    try:
        log = cloud.console_log(server_id)
    except Unreadable as problem:
        return Guest(server_id, member, server, console_problem=problem)
    gave_up = context.incident.exception == "WaitConditionFailure" and _alone(context)
    return Guest(server_id, member, server, read_console(log, gave_up))


def _shown(context: ProbeContext, server_id: str) -> Json | None:
    """None if it is gone. One 404 may be a gateway's, so the list must not have it either."""
    try:
        return dict(
            context.cloud.get(Service.NOVA, f"/servers/{quote(server_id, safe='')}")["server"]
        )
    except Missing as answer:
        listed = first_page(context, Service.NOVA, "/servers", "servers").items
        if any(server["id"] == server_id for server in listed):
            raise Unreadable("Nova answered 404 for a server that it lists") from answer
        return None


def _alone(context: ProbeContext) -> bool:
    paths = signal_paths(context)
    return paths is not None and len(paths.senders) == 1


def _unheard(context: ProbeContext, guests: tuple[Guest, ...], handle: Member) -> tuple[Guest, ...]:
    """A signal does not say who sent it, unless the script put a name in it."""
    signals: Json = {}
    with suppress(Unreadable):
        signals = signals_received(context, handle)
    words: dict[str, set[str]] = {"SUCCESS": set(), "FAILURE": set()}
    for key, said in signals.items():
        text = f"{key} {said.get('reason')} {said.get('data')}"
        words.setdefault(said["status"], set()).update(re.findall(r"[\w-]+", text))

    def named_in(status: str) -> list[Guest]:
        named = [(guest, _names(guest) & words[status]) for guest in guests]
        shared = [name for guest in guests for name in _names(guest)]
        return [guest for guest, names in named if any(shared.count(n) == 1 for n in names)]

    if context.incident.exception == "WaitConditionFailure":
        return tuple(named_in("FAILURE")) or guests
    heard = named_in("SUCCESS")
    unheard = [guest for guest in guests if guest not in heard]
    return tuple(guest for guest in unheard if not (guest.console and guest.console.signalled)) or (
        *unheard,
    )


def _names(guest: Guest) -> set[str]:
    names = {guest.id, guest.server.get("name", ""), guest.name}
    return {name for name in names if name and not name.isdigit()}
