"""The quota that ran out: its limit and use, what the stack still needs, and who holds the rest."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import takewhile
from typing import Annotated

from doctor.model import Json
from doctor.openstack.catalogue import SERVER, kind_holding
from doctor.openstack.projects import at_once, first_page, if_readable
from doctor.openstack.quota import Quota, Usage, held_by, read_usage
from doctor.openstack.servers import EMBEDS_FLAVOR
from doctor.probes._owners import in_any_stack
from doctor.probes.context import ProbeContext
from doctor.probes.declaration import finds
from doctor.probes.quota._needs import pending_needs, read_refusal

_MOST_IDLE = 3
_SIZED_BY = {
    "cores": "flavor",
    "ram": "flavor",
    "gigabytes": "*size",
    "per_volume_gigabytes": "*size",
    "metadata_items": "metadata",
}
_IS_IDLE: dict[str, Callable[[Json], bool]] = {
    "server": lambda each: each["status"] in ("ERROR", "SHUTOFF", "SHELVED", "SHELVED_OFFLOADED"),
    "volume": lambda each: each["status"] in ("available", "error"),
    "floating IP": lambda each: not each.get("port_id"),
    "port": lambda each: not (each.get("device_id") or each.get("device_owner")),
    "network": lambda each: not each["subnets"],
    **dict.fromkeys(("subnet", "router", "security group"), lambda _: False),
}


@dataclass(frozen=True)
class QuotaLine:
    service: Annotated[str, "The service whose quota it is"]
    name: Annotated[str, "The quota's name"]
    limit: Annotated[int, "Its limit, which is -1 if there is none"]
    used: Annotated[int | None, "How much is in use, unless it bounds a single object"]
    given_back: Annotated[int, "How much of that a rollback has given back"]
    needed: Annotated[int | None, "How much the stack still needs"]
    wanted: Annotated[int, "The limit that would leave room for that"]


@dataclass(frozen=True)
class IdleObject:
    kind: Annotated[str, "What it is, such as a server"]
    id: Annotated[str, "Its id"]
    name: Annotated[str | None, "Its name, or a floating IP's address"]
    status: Annotated[str | None, "Its status"]
    size: Annotated[int | None, "Its size in GB, if it is a volume"]


@dataclass(frozen=True)
class QuotaShortage:
    short: Annotated[list[str], "The quotas that are short, or else those that were refused"]
    lines: Annotated[list[QuotaLine], "Each quota that is short or was refused"]
    too_big: Annotated[bool, "Whether the request alone exceeds a limit, so freeing cannot help"]
    per_object: Annotated[bool, "Whether the quota bounds a single server, server group or volume"]
    forbidden: Annotated[bool, "Whether a limit is 0"]
    property: Annotated[str | None, "The property that decides what one resource needs, as a glob"]
    replacing: Annotated[bool, "Whether the resource was to replace one that still holds its quota"]
    outgrown: Annotated[dict[str, int], "What the whole stack needs of each limit that it exceeds"]
    room_now: Annotated[bool, "Whether what the stack still has to make would fit now"]
    pending: Annotated[int, "How many resources of this type the stack still has to make"]
    raise_command: Annotated[list[str], "The `openstack` command that sets the service's quotas"]
    raise_options: Annotated[list[str] | None, "The options of that command which would make room"]
    unused: Annotated[list[IdleObject], "The largest holders that are of no stack, and seem unused"]


@finds("the project's quota and usage", "quota")
def probe(
    context: ProbeContext, over: str = "", requested: str = "", used: str = "", allowed: str = ""
) -> QuotaShortage | None:
    refusal = read_refusal(context, over, requested=requested, used=used, allowed=allowed)
    if (first := next(iter(refusal), None)) is None:
        return None
    usage, pending, held = at_once(
        context,
        lambda: read_usage(context.cloud, first.service, context.project_id),
        lambda: pending_needs(context, refusal),
        if_readable(lambda: _holders(context, first)),
    )
    if not (named := [quota for quota in refusal if quota.name in usage]):
        return None
    total, (own, idle) = sum(pending, Counter[str]()), held or (Counter[str](), [])
    others = [Quota(first.service, name) for name in total if name in usage]
    lines = {
        quota: _line(context, quota, usage[quota.name], total[quota.name], refusal.get(quota))
        for quota in dict.fromkeys((*named, *others))
    }
    short = {quota: line for quota, line in lines.items() if 0 <= line.limit < line.wanted}
    whole = {
        q: own[q.name] + line.given_back + line.needed for q, line in short.items() if line.needed
    }
    return QuotaShortage(
        short=[quota.name for quota in (short or named)],
        lines=[line for quota, line in lines.items() if quota in named or quota in short],
        too_big=any(q.is_per_object or pending[0][q.name] > short[q].limit for q in short),
        per_object=any(quota.is_per_object for quota in short),
        forbidden=any(line.limit == 0 for line in short.values()),
        property=_SIZED_BY.get(named[0].kind),
        replacing=_is_replacement(context),
        outgrown={q.kind: amount for q, amount in whole.items() if amount > short[q].limit},
        room_now=not short and all(lines[quota].needed for quota in named),
        pending=len(pending),
        raise_command=first.command,
        raise_options=[word for q in short for word in q.options(short[q].wanted)] or None,
        unused=idle[:_MOST_IDLE],
    )


def _line(
    context: ProbeContext, quota: Quota, usage: Usage, needed: int, said: Mapping[str, int] | None
) -> QuotaLine:
    used, rolled_back = usage.used, context.was_overwritten
    if said is not None and (rolled_back or quota.is_per_user):
        # A rollback has given back what the next attempt will take again.
        used = max(used, said.get("used", said.get("allowed", usage.limit)))
    return QuotaLine(
        service=quota.service.label,
        name=quota.name,
        limit=usage.limit,
        used=None if quota.is_per_object else used,
        given_back=used - usage.used if rolled_back and not quota.is_per_user else 0,
        needed=needed or None,
        wanted=needed if quota.is_per_object else used + needed,
    )


def _is_replacement(context: ProbeContext) -> bool:
    """Tells whether Heat was making the resource anew, while the one that it had built lives on."""
    earlier = takewhile(lambda event: event.id != context.incident.event_id, context.stack.events)
    ends = [e.status for e in earlier if e.resource == context.name and e.status.complete]
    return context.incident.action == "CREATE" and bool(ends) and ends[-1].is_deployed


def _holders(context: ProbeContext, quota: Quota) -> tuple[Counter[str], list[IdleObject]] | None:
    """Finds the least that the stack itself holds, and the objects of no stack that seem unused."""
    if (kind := kind_holding(quota.name)) is None or kind.name not in _IS_IDLE:
        return None
    version = EMBEDS_FLAVOR if kind is SERVER else None
    listing, own_ids = at_once(
        context,
        lambda: first_page(context, kind.service, kind.list_path, kind.list_key, version),
        lambda: _own_ids(context),
    )
    own, idle = Counter[str](), []
    for item in listing.items:
        # Nova makes ports and volumes for a stack's servers.
        servers = (attachment.get("server_id") for attachment in item.get("attachments") or ())
        if own_ids & {item["id"], item.get("device_id"), *servers}:
            own += held_by(kind, item)
        elif _IS_IDLE[kind.name](item):
            idle.append(item | {"name": item.get("name") or item.get("floating_ip_address")})
    idle.sort(key=lambda item: -held_by(kind, item)[quota.name])
    # What another stack holds is in use, however idle it looks, and deleting it breaks that stack.
    ownership = in_any_stack(context, idle)
    return own, [
        IdleObject(kind.name, item["id"], item["name"], item.get("status"), item.get("size"))
        for item in idle
        if ownership.certain and not ownership.of(item)
    ]


def _own_ids(context: ProbeContext) -> set[str]:
    """A snapshot leaves out the branches that are complete, and those hold quota too."""
    snapshot = context.snapshot
    rows = [row for stack in snapshot.stacks for row in stack.resources]
    ids = {row.physical_id for row in rows}
    if snapshot.top or any(r.child_id and not snapshot.stack_with_id(r.child_id) for r in rows):
        top = snapshot.top or snapshot.root
        tree = context.heat.resource_tree(top).values()
        ids |= {row.get("physical_resource_id") for held in tree for row in held}
    # A resource that is being replaced is listed with its new id only, while the old one lives on.
    ids |= {event.physical_id for stack in snapshot.stacks for event in stack.events}
    return {each for each in ids if each}
