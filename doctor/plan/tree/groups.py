"""Which members a group has after the update."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import count, islice
from typing import Any

from doctor.hot.values import Origin, Source, as_map, reveal, unknown_roots
from doctor.model.plan import Action
from doctor.openstack.behaviour import Members, values_at
from doctor.plan.decide.decision import Decision, decided
from doctor.plan.tree.deployed import Deployed, deleted_names, every_record
from doctor.plan.tree.levels import UNNAMED, ResourceNode, StackLevel
from doctor.plan.tree.lookups import Unanswered

_MOST_MEMBERS = 10_000
_NUMBERING = ("count", "removal_policies", "removal_policies_mode")
_LAUNCH_CONFIGURATION = "LaunchConfigurationName"


@dataclass(frozen=True, slots=True)
class Membership:
    names: list[str]
    imposed: dict[str, Decision] = field(default_factory=dict)
    doubt: str | None = None


def membership(
    group: ResourceNode, level: StackLevel, properties: Mapping[str, Any], is_kept: bool
) -> Membership:
    """A group's members after the update. `is_kept` is false if the group is made anew."""
    given, kind = reveal(dict(properties)), group.behaviour.members
    members = level.members if is_kept else {}
    sizes = _NUMBERING if kind is Members.NUMBERED else tuple(group.behaviour.sizes.values())
    if not sizes:
        key = "servers" if kind is Members.DEPLOYED else "resources"
        listed = given.get(key)
        if isinstance(listed, dict | list):
            return Membership(
                [*map(str, listed if isinstance(listed, dict) else range(len(listed)))]
            )
        return _of_unknown_size(group, members, given, [key])
    if unknown_roots([given.get(key) for key in sizes]):
        return _of_unknown_size(group, members, given, sizes)
    if kind is Members.NUMBERED:
        return _numbered(group, level, given, members, is_kept)
    return _scaled(group, given, members)


def by_age(members: Iterable[Deployed]) -> list[str]:
    """The order in which a scaling group gives its members up."""
    return [m.name for m in sorted(members, key=lambda m: (not m.failed, m.created, m.name))]


def _of_unknown_size(
    group: ResourceNode,
    members: Mapping[str, Deployed],
    given: Mapping[str, Any],
    keys: Iterable[str],
) -> Membership:
    if members and group.decision and not group.decision.changed.keys() & set(keys):
        return Membership(list(members))
    why = min((root.why for root in unknown_roots([given.get(key) for key in keys])), default="")
    doubt = f"the size of {group.label} is not known: {why}"
    imposed = dict.fromkeys(members, decided(Action.DELETE, doubt, sure=False))
    return Membership([*members, UNNAMED], imposed, doubt)


def _numbered(
    group: ResourceNode,
    level: StackLevel,
    given: Mapping[str, Any],
    members: Mapping[str, Deployed],
    is_kept: bool,
) -> Membership:
    size = min(_number(given.get("count")), _MOST_MEMBERS)
    wanted = _removals(given)
    removed = {name for name in members if wanted and {name, _reference(level, name)} & wanted}
    skipped, doubt = (removed if is_kept else wanted), None
    if is_kept:
        earlier, doubt = _skipped_before(group, level, size, removed)
        keeps_list = given.get("removal_policies_mode") != "update"
        skipped = removed | (earlier if keeps_list else earlier & wanted)
    names = list(islice((name for name in map(str, count()) if name not in skipped), size))
    dropped = decided(Action.DELETE, f"{group.label} no longer has this member")
    imposed = dict.fromkeys(members.keys() - names, dropped)
    policy = decided(Action.DELETE, f"the removal_policies of {group.label} name it")
    imposed |= dict.fromkeys(removed, policy)
    imposed |= {
        n: decided(Action.CREATE, f"{group.label} gets this member")
        for n in names
        if n not in level.members and not doubt
    }
    return Membership(names, imposed, doubt)


def _skipped_before(
    group: ResourceNode, level: StackLevel, size: int, removed: set[str]
) -> tuple[set[str], str | None]:
    """Heat's skip list, which only a costly request would show, and any doubt about it."""
    indexes = {int(name) for name in level.members if name.isdecimal()}
    end = max(indexes, default=-1) + 1
    gaps = {str(index) for index in range(end) if index not in indexes}
    if size <= len(indexes) - len(removed) or not (group.deployed and level.address):
        return gaps, None
    if group.deployed.status == "CREATE_COMPLETE" and group.old and group.is_as_stored:
        return gaps | _removals(as_map(group.old.properties)), None
    # A member that was removed from the end leaves no gap, but the group's events tell of it.
    lookups = group.context.lookups
    records, gone = (
        lookups.ask(every_record, group.deployed),
        lookups.ask(deleted_names, level.address),
    )
    if isinstance(records, Unanswered) or isinstance(gone, Unanswered):
        return gaps, "the numbers that earlier removal_policies took out of use were not read"
    skipped: set[str] = set()
    for index, record in enumerate(records):
        named = _removals(record.properties)
        kept = set() if record.properties.get("removal_policies_mode") == "update" else skipped
        skipped = kept | {
            name for name in named if name in gone or not index or not name.isdecimal()
        }
    by_id = any(not name.isdecimal() for name in skipped)
    if by_id and any(int(name) >= end for name in gone if name.isdecimal()):
        return gaps | skipped, "a member was once removed by its id, so its number may be skipped"
    return gaps | (skipped - set(level.members)), None


def _removals(properties: Mapping[str, Any]) -> set[str]:
    found = values_at(dict(properties), "removal_policies.resource_list")
    return {str(name) for name in found if name not in (None, [])}


def _reference(level: StackLevel, name: str) -> str:
    return str(reveal(level.old.look_up(Source(Origin.RESOURCE, name)))) if level.old else name


def _scaled(
    group: ResourceNode, given: Mapping[str, Any], members: Mapping[str, Deployed]
) -> Membership:
    order = by_age(members.values())
    sound = sum(not member.failed for member in members.values())
    sizes = {role: _number(given.get(name)) for role, name in group.behaviour.sizes.items()}
    size = min(max(sizes["wanted"] or sound, sizes["least"]), sizes["most"], _MOST_MEMBERS)
    kept = order[max(len(order) - size, 0) :] if size else []
    added = [f"{UNNAMED}{index}" for index in range(size - len(kept))]
    shrinks = f"{group.label} shrinks to {size}, and gives up its failed and oldest members"
    imposed = dict.fromkeys({*order} - {*kept}, decided(Action.DELETE, shrinks))
    imposed |= dict.fromkeys(added, decided(Action.CREATE, f"{group.label} grows to {size}"))
    if group.behaviour.members is Members.LAUNCHED:
        imposed |= {name: _relaunched(group, members[name]) for name in kept}
    elif spares := _spares(group, given, min(size, len(order))):
        why = (
            f"to keep min_in_service, the rolling update of {group.label} swaps members for spares"
        )
        imposed |= dict.fromkeys(kept, decided(Action.DELETE, why, sure=False))
        extra = [f"{UNNAMED}spare{index}" for index in range(spares)]
        imposed |= dict.fromkeys(extra, decided(Action.CREATE, why, sure=False))
        return Membership(kept + added + extra, imposed, doubt=why)
    return Membership(kept + added, imposed)


def _relaunched(group: ResourceNode, member: Deployed) -> Decision:
    """Only a rolling update brings a new launch configuration to the members that exist."""
    if member.failed:
        return decided(Action.REPLACE, f"it is {member.status}")
    is_rolling = group.new and group.new.raw("update_policy")
    if is_rolling and group.decision and _LAUNCH_CONFIGURATION in group.decision.changed:
        why = f"{group.label} rolls out a new launch configuration, which replaces a member "
        return decided(Action.REPLACE, f"{why}unless only its InstanceType differs", sure=False)
    return Decision()


def _spares(group: ResourceNode, given: Mapping[str, Any], capacity: int) -> int:
    """Heat adds these for the update, and then drops as many of its oldest members."""
    if not (group.decision and "resource" in group.decision.changed):
        return 0
    policy = as_map(given.get("rolling_updates"))
    batch = min(_number(policy.get("max_batch_size")), capacity)
    return max(batch + min(_number(policy.get("min_in_service")), capacity) - capacity, 0)


def _number(value: Any) -> int:
    return max(value, 0) if isinstance(value, int) else 0
