"""Which stack owns an object. Heat has no index by physical id, so we read the likeliest stacks."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from doctor.hot.spelling import is_id
from doctor.model import Json
from doctor.model.errors import Missing, Unreadable
from doctor.model.snapshot import ResourcePath, Stack
from doctor.model.times import parse_time
from doctor.openstack.heat import Heat, linked, read_stack
from doctor.openstack.ports import PortRole, role_of
from doctor.probes.context import ProbeContext

_STACKS_A_ROUND = 8
_ROUNDS = 2
_CLOCK_SKEW = timedelta(minutes=1)


@dataclass(frozen=True, slots=True)
class OwningResource:
    root: Stack
    holder: Stack
    """The stack, perhaps a nested one, that has the resource."""
    resource: str
    is_this_stack: bool

    @property
    def path(self) -> ResourcePath:
        return self.holder.path.child(self.resource)

    def __str__(self) -> str:
        stack = "this stack" if self.is_this_stack else f"the stack {self.root.name}"
        return f"{self.path} in {stack}"


@dataclass(frozen=True, slots=True)
class Ownership:
    owners: Mapping[str, OwningResource]
    """By physical id."""
    certain: bool = True
    """Whether every stack that could own the rest was read."""

    def of(self, thing: Json) -> OwningResource | None:
        return next((self.owners[key] for key in physical_ids(thing) if key in self.owners), None)

    def path_of(self, thing: Json) -> str | None:
        """The path of the object's resource, if the stack being diagnosed has it."""
        owner = self.of(thing)
        return owner.path if owner and owner.is_this_stack else None

    def other_stack_of(self, thing: Json) -> str | None:
        owner = self.of(thing)
        return owner.root.name if owner and not owner.is_this_stack else None

    def label(self, thing: Json, text: str) -> str:
        owner = self.of(thing)
        return f"{text} ({owner})" if owner else text


def physical_ids(thing: Json) -> Iterator[str]:
    """The ids by which a stack may hold the object."""
    if (
        role_of(thing) is not PortRole.ROUTER
    ):  # A stack's port may have been put on a router by hand.
        yield thing["id"]
    if "floating_ip_address" in thing:
        yield f"{thing['id']}:{thing.get('port_id')}"
    elif role_of(thing) is PortRole.ROUTER:
        router = thing["device_id"]
        yield f"{router}:port_id={thing['id']}"
        for address in thing["fixed_ips"]:
            yield f"{router}:subnet_id={address['subnet_id']}"
    elif thing.get("device_id"):
        # The ports of a server's `networks` are no resources, but the server is.
        yield thing["device_id"].removeprefix("lb-")


def in_snapshot(context: ProbeContext) -> Ownership:
    """The owners known without a request. It lacks the nested stacks in which nothing failed."""
    root = context.snapshot.root
    owners: dict[str, OwningResource] = {}
    for stack in context.snapshot.stacks:
        # The original of a failed replacement has no row: only events still name it.
        held = [(event.physical_id, event.resource) for event in stack.events]
        held += [(row.physical_id, row.name) for row in stack.resources]
        let_go = _let_go_by(stack)
        held = [(key, name) for key, name in held if key not in let_go]
        owners |= {
            key: OwningResource(root, stack, name, True) for key, name in held if key and name
        }
    return Ownership(owners)


def retained_among(context: ProbeContext, things: Sequence[Json]) -> list[str]:
    """The paths of the resources that Heat has deleted, but whose objects these still are."""
    keys = {key for thing in things for key in physical_ids(thing)}
    return sorted(
        stack.path.child(name)
        for stack in context.snapshot.stacks
        for key, name in _let_go_by(stack).items()
        if key in keys and is_id(key)  # Any other id may have been used again by hand.
    )


def _let_go_by(stack: Stack) -> dict[str, str]:
    """The name of each deleted resource, by its id. Some ids, such as a route's, are used again."""
    held = {row.physical_id for row in stack.resources if row.status != "DELETE_COMPLETE"}
    last = {event.physical_id: event for event in stack.events}
    return {
        key: event.resource
        for key, event in last.items()
        if key and event.resource and event.status == "DELETE_COMPLETE" and key not in held
    }


def in_this_stack(context: ProbeContext, things: Sequence[Json]) -> Ownership:
    known = in_snapshot(context)
    if all(map(known.of, things)) or not _has_unread_branches(context):
        return known
    held = _holdings(context, context.snapshot.root)
    return Ownership({**(held or {}), **known.owners}, certain=held is not None)


def in_any_stack(context: ProbeContext, things: Sequence[Json]) -> Ownership:
    """Looks among the stacks of the project. A failure to look only makes the answer uncertain."""
    known = in_snapshot(context)
    sought = [thing for thing in things if not known.of(thing)]
    if not sought:
        return known
    owners, certain = dict(known.owners), True
    candidates = [context.snapshot.root] if _has_unread_branches(context) else []
    try:
        candidates += _likeliest_first(_other_stacks(context), sought)
    except Unreadable:
        certain = False
    for _ in range(_ROUNDS):
        batch, candidates = candidates[:_STACKS_A_ROUND], candidates[_STACKS_A_ROUND:]
        for held in context.cloud.each(lambda stack: _holdings(context, stack), batch):
            certain = certain and held is not None
            owners = {**(held or {}), **owners}
        if all(map(Ownership(owners).of, sought)):
            return Ownership(owners)
    return Ownership(owners, certain and not candidates)


def _has_unread_branches(context: ProbeContext) -> bool:
    snapshot = context.snapshot
    children = (row.child_id for stack in snapshot.stacks for row in stack.resources)
    return any(child and not snapshot.stack_with_id(child) for child in children)


def _other_stacks(context: ProbeContext) -> list[Stack]:
    query = {"tenant": context.project_id} if context.cloud.is_admin else None
    listed = Heat(context.cloud.shared()).stacks(query).whole()
    stacks = (read_stack(raw, context.stack.region) for raw in listed)
    return [stack for stack in stacks if stack.id != context.snapshot.root.id]


def _likeliest_first(stacks: Sequence[Stack], things: Sequence[Json]) -> list[Stack]:
    """Heat names an object after its stack, and makes it soon after an operation starts."""
    births = [parse_time(thing.get("created_at")) for thing in things]
    names = [thing.get("name") or "" for thing in things]

    def delay(stack: Stack, birth: datetime | None) -> timedelta | None:
        """None for a stack that is younger than the object, and so cannot have made it."""
        if birth is None or stack.created_at is None:
            return timedelta.max
        starts = filter(None, (stack.created_at, stack.updated_at))
        return min((abs(birth - at) for at in starts if at <= birth + _CLOCK_SKEW), default=None)

    ranked = []
    for stack in stacks:
        if delays := [each for birth in births if (each := delay(stack, birth)) is not None]:
            named = any(name.startswith(f"{stack.name}-") for name in names)
            ranked.append(((not named, min(delays)), stack))
    return [stack for _, stack in sorted(ranked, key=lambda pair: pair[0])]


def _holdings(context: ProbeContext, root: Stack) -> dict[str, OwningResource] | None:
    """None if the stack cannot be read."""
    is_ours = root.id == context.snapshot.root.id
    try:
        rows_of = (context.heat if is_ours else Heat(context.cloud.shared())).resource_tree(root)
    except Missing:
        return {}
    except Unreadable:
        return None
    owners, stacks = {}, [root]
    for stack in stacks:
        for row in rows_of.pop(stack.id, ()):
            owner = OwningResource(root, stack, row["resource_name"], is_ours)
            if key := row.get("physical_resource_id"):
                owners[key] = owner
            if child := linked(row, "nested"):
                stacks.append(Stack(child.name, child.id, owner.path, region=root.region))
    return owners
