"""What still uses an object that cannot be deleted, sorted by what it takes to make it let go."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from doctor.model import Json
from doctor.model.errors import Missing
from doctor.openstack.amphorae import MEMBER_IDS
from doctor.openstack.behaviour import behaviour_named
from doctor.openstack.catalogue import (
    ALL_KINDS,
    KIND_OF_TYPE,
    NETWORK,
    PORT,
    ROUTER,
    ROUTER_INTERFACE_TYPE,
    SECURITY_GROUP,
    SERVER,
    SUBNET,
    VOLUME,
)
from doctor.openstack.ports import PortRole, balancer_of, role_of, serves_a_balancer
from doctor.openstack.projects import at_once
from doctor.openstack.users import GATEWAY_TYPE, LiveObjects, ObjectUse, ObjectUser, use_of
from doctor.probes._owners import Ownership, in_any_stack, in_snapshot, retained_among
from doctor.probes.context import ProbeContext
from doctor.probes.declaration import finds
from doctor.probes.network import _neutron as neutron

_MOST_LINES = 6
_MOST_NAMED = 10
_SORTS = {PortRole.LOOSE: "loose", PortRole.SERVER: "attached", PortRole.ROUTER: "routed"}
_NAMED_BY_TYPE = (SUBNET, NETWORK, SECURITY_GROUP, ROUTER)


@dataclass(frozen=True)
class BlockingObject:
    id: Annotated[str, "Its id"]
    name: Annotated[str, "Its name, or a route as the client spells it"]
    text: Annotated[str, "It, in words"]
    device_id: Annotated[str | None, "The id of a port's server, router or load balancer"]
    device: Annotated[str | None, "The name of that"]
    project_id: Annotated[str, "The project that it belongs to"]
    is_named: Annotated[bool, "Whether it has a name"]
    is_loose: Annotated[bool, "Whether it is a port that is attached to nothing"]
    is_balancer: Annotated[bool, "Whether it is a port that stands for a load balancer"]
    members: Annotated[
        list[str] | None, "The ids of that load balancer's members there, if it has nothing else"
    ]
    is_of_this_stack: Annotated[
        bool, "Whether this stack has it, as it may one that is in a bad state"
    ]


@dataclass(frozen=True)
class OwningStack:
    name: Annotated[str | None, "Its name"]
    ref: Annotated[str | None, "The name or id by which a command finds it"]


_Unowned = list[BlockingObject] | None


@dataclass(frozen=True)
class Blockers:
    id: Annotated[str, "The id of what cannot be deleted"]
    object: Annotated[str, "Its kind and name"]
    found: Annotated[bool, "Whether we can see anything that uses it"]
    first: Annotated[str | None, "The lowest id of a user, so that all it blocks is one finding"]
    volume_status: Annotated[str | None, "Its status, if it is a volume"]
    emptied: Annotated[bool, "Whether it is a security group that has no rules left"]
    unsure: Annotated[bool, "Whether some stack that could own a user went unread"]
    lines: Annotated[list[str], "The users in the stack's project, in words"]
    stacks: Annotated[list[OwningStack], "The other stacks that own a user"]
    related: Annotated[list[str], "The paths of this stack's own resources among the users"]
    retained: Annotated[list[str], "The paths of the users that this stack retained"]
    loose: Annotated[_Unowned, "Ports that are attached to nothing, and of no known stack"] = None
    attached: Annotated[_Unowned, "Ports of servers outside any stack"] = None
    routed: Annotated[_Unowned, "Routers' interfaces that no stack is known to own"] = None
    managed: Annotated[_Unowned, "Ports that another service made, as for a load balancer"] = None
    grouped: Annotated[_Unowned, "Ports outside any stack that carry the security group"] = None
    floating: Annotated[_Unowned, "Floating IPs that need the router"] = None
    routes: Annotated[_Unowned, "A router's static routes that need its interface"] = None
    servers: Annotated[_Unowned, "Servers that the volume is attached to"] = None
    plugged: Annotated[_Unowned, "The server that the port is attached to"] = None
    snapshots: Annotated[_Unowned, "Snapshots of the volume"] = None
    elsewhere: Annotated[_Unowned, "Users that belong to another project"] = None
    balancers: Annotated[_Unowned, "Those of `managed` that stand for a load balancer"] = None
    others: Annotated[_Unowned, "Users of any other kind, such as a port's trunk"] = None
    locked: Annotated[_Unowned, "Servers that are in the way because they are locked"] = None
    halted: Annotated[_Unowned, "Servers in a state in which Nova detaches no volume"] = None
    parts: Annotated[_Unowned, "Listeners and pools that a load balancer still has"] = None
    immutable: Annotated[_Unowned, "Load balancers in ERROR, which let go of no part"] = None
    busy: Annotated[_Unowned, "The volume itself, in a state in which Cinder keeps it"] = None


@dataclass(frozen=True, slots=True)
class DescribedUser:
    sort: str
    """This field of the fact lists it, unless a stack or another project owns it."""
    user: ObjectUser
    name: str
    text: str
    device: str | None = None

    @property
    def thing(self) -> Json:
        return self.user.thing


@finds("what still uses the object that cannot be deleted", "Neutron")
def probe(
    context: ProbeContext,
    noun: str = "",
    object_id: str | None = None,
    router_id: str | None = None,
    subnet_id: str | None = None,
) -> Blockers | None:
    incident, object_id = context.incident, object_id or context.incident.physical_id
    kind = ALL_KINDS.get(noun.lower()) if noun else KIND_OF_TYPE.get(incident.type or "")
    if router_id and subnet_id:
        type_name, object_id = ROUTER_INTERFACE_TYPE, f"{router_id}:subnet_id={subnet_id}"
    elif router_id:
        type_name = GATEWAY_TYPE if "gateway" in incident.message else ROUTER.types[0]
        object_id = router_id
    elif kind and object_id and (noun or kind in _NAMED_BY_TYPE):
        type_name = next(iter(kind.types), "")
    else:
        return None
    if not behaviour_named(type_name).cannot_be_deleted_while:
        return None
    if (
        use := use_of(LiveObjects(context.cloud, context.project_id), type_name, object_id)
    ) is None:
        raise Missing(f"the {noun.lower() or 'object'} is gone by now, or hidden from this user")
    use = replace(use, users=[user for user in use.users if not user.is_a_state])
    if not (use.users or router_id or kind in (*_NAMED_BY_TYPE, VOLUME)):
        return None  # These have further users, which we do not look for.
    deleting = context.snapshot.root.status.action == "DELETE"
    going = in_snapshot(context).owners if deleting else {}
    ownership, users = at_once(
        context,
        lambda: owners_of(context, use.users),
        lambda: describe(context, use, going.__contains__),
    )
    return sort_users(context, use, users, ownership)


def owners_of(context: ProbeContext, users: Sequence[ObjectUser]) -> Ownership:
    """A route has no name or age to choose stacks by, so it is sought only in this one."""
    things = (u.thing for u in users if not u.is_a_state and u.blocker.kind != "route")
    return in_any_stack(context, [each for each in things if not neutron.is_foreign(context, each)])


def describe(
    context: ProbeContext, use: ObjectUse, goes_too: Callable[[str], bool]
) -> list[DescribedUser]:
    """`goes_too` tells whether the same delete takes the object that has some id."""
    users = use.users
    if any(balancer_of(user.thing) for user in users):
        users = [user for user in users if not serves_a_balancer(user.thing)]
    devices = _device_names(context, users)
    return [
        DescribedUser(_sort_of(use, user, goes_too), user, *_in_words(user, devices))
        for user in users
    ]


def sort_users(
    context: ProbeContext, use: ObjectUse, users: Sequence[DescribedUser], ownership: Ownership
) -> Blockers:
    unowned: dict[str, list[BlockingObject]] = {}
    for user in users:
        sort = "elsewhere" if is_elsewhere(context, user) else user.sort
        if user.user.is_a_state or not ownership.of(user.thing):
            unowned.setdefault(sort, []).append(_entry(user, ownership))
            if sort == "managed" and balancer_of(user.thing):
                unowned.setdefault("balancers", []).append(_entry(user, ownership))
    using = [user for user in users if not user.user.is_a_state]
    return Blockers(
        id=use.target["id"],
        object=f"{use.noun} {neutron.short_name(context, use.target)}",
        found=bool(users),
        first=min((u.thing.get("device_id") or u.thing["id"] for u in users), default=None),
        volume_status=use.target["status"] if use.noun == "volume" else None,
        emptied=use.target.get("security_group_rules") == [],
        unsure=not ownership.certain,
        lines=_lines(context, users, ownership),
        stacks=_other_stacks(context, using, ownership),
        related=sorted({path for user in using if (path := ownership.path_of(user.thing))}),
        retained=retained_among(context, [user.thing for user in using]),
        **unowned,
    )


def is_elsewhere(context: ProbeContext, user: DescribedUser) -> bool:
    """An amphora belongs to Octavia's own project, which is not the one to ask."""
    return neutron.is_foreign(context, user.thing) and not serves_a_balancer(user.thing)


def _other_stacks(
    context: ProbeContext, users: Sequence[DescribedUser], ownership: Ownership
) -> list[OwningStack]:
    owners = (ownership.of(user.thing) for user in users)
    stacks = {each.root.id: each.root for each in owners if each and not each.is_this_stack}
    # A name finds only the stacks of the caller's own project.
    by_name = context.project_id == context.cloud.project_id
    return [OwningStack(s.name, s.name if by_name else s.id) for s in stacks.values()]


def _device_names(context: ProbeContext, users: Sequence[ObjectUser]) -> dict[str, str | None]:
    ports: dict[str, Json] = {}
    for user in users:
        if user.blocker.kind == PORT.name:
            ports[user.thing["device_id"]] = user.thing
        elif user.blocker.kind == SERVER.name and not user.is_a_state:
            ports[user.thing["id"]] = {"device_id": user.thing["id"], "device_owner": "compute:"}
    ids = list(ports)[:_MOST_NAMED]
    names = context.cloud.each(lambda each: neutron.device_name(context, ports[each]), ids)
    return dict(zip(ids, names, strict=True))


def _in_words(user: ObjectUser, devices: Mapping[str, str | None]) -> tuple[str, str, str | None]:
    """Its name, a phrase that describes it, and the name of its device."""
    thing, kind, name = user.thing, user.blocker.kind, neutron.name_of(user.thing)
    if user.is_a_state:
        why = user.blocker.why.format(status=str(thing.get("status")).lower())
        return name, f"{kind} {name}, {why}", None
    match kind:
        case "port" if balancer := balancer_of(thing):
            device = devices.get(thing["device_id"]) or balancer
            label = balancer if device == balancer else f"{device} ({balancer})"
            held = f"whose address is {' and '.join(neutron.addresses(thing))}"
            why = "which has members there" if MEMBER_IDS in thing else held
            return name, f"load balancer {label}, {why}", device
        case "port":
            device = devices.get(thing["device_id"]) or thing["device_id"]
            return name, neutron.describe_port(thing, device), device
        case "floating IP":
            name = thing["floating_ip_address"]
            return name, f"floating IP {name}, which leads to {thing['fixed_ip_address']}", None
        case "route":
            to, by = thing["destination"], thing["nexthop"]
            return f"destination={to},gateway={by}", f"route to {to} by {by}", None
        case "server":
            name = devices.get(thing["id"]) or name
            held = f", which has it as {thing['device']}" if "device" in thing else ""
            return name, f"server {name}{held}", None
    size = thing.get("size") and f"{thing['size']} GB"
    parts = (f"{kind.removeprefix('volume ')} {name}", size, neutron.made_at(thing))
    return name, ", ".join(filter(None, parts)), None


def _sort_of(use: ObjectUse, user: ObjectUser, goes_too: Callable[[str], bool]) -> str:
    port = user.thing
    if user.blocker.kind != PORT.name:
        return user.blocker.sort
    if balancer_of(port) or serves_a_balancer(port) or role_of(port) not in _SORTS:
        return "managed"
    # Taking the group off is enough, unless the port's network has to go as well.
    keeps_port = use.noun == SECURITY_GROUP.name and not goes_too(port["network_id"])
    return "grouped" if keeps_port else _SORTS[role_of(port)]


def _entry(user: DescribedUser, ownership: Ownership) -> BlockingObject:
    return BlockingObject(
        id=user.thing["id"],
        name=user.name,
        text=user.text,
        device_id=balancer_of(user.thing) or user.thing.get("device_id"),
        device=user.device,
        project_id=neutron.project_of(user.thing),
        is_named=bool(user.thing.get("name")),
        is_loose=user.sort == "loose",
        is_balancer=bool(balancer_of(user.thing)),
        members=user.thing.get(MEMBER_IDS),
        is_of_this_stack=bool(ownership.path_of(user.thing)),
    )


def _lines(
    context: ProbeContext, users: Sequence[DescribedUser], ownership: Ownership
) -> list[str]:
    ours = [user for user in users if not is_elsewhere(context, user)]
    lines = [ownership.label(user.thing, user.text) for user in ours]
    more = len(lines) - _MOST_LINES
    return lines[:_MOST_LINES] + ([f"and {more} more"] if more > 0 else [])
