"""The quota that an update needs at its peak, when it holds new objects beside the old ones."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from operator import itemgetter
from typing import Any

from doctor.hot.spelling import is_id
from doctor.hot.types.resource_types import ResourceType
from doctor.hot.values import Unknown, as_map, reveal
from doctor.model import Json
from doctor.model.cloud import Service
from doctor.model.findings import NotChecked
from doctor.model.plan import Action
from doctor.model.retry import Shortage
from doctor.openstack.catalogue import ALL_KINDS, SECURITY_GROUP, SERVER, VOLUME, kind_made_by
from doctor.openstack.quota import Quota, Usage, flavor_name, needed_by, quota_named, read_usage
from doctor.openstack.servers import live_server
from doctor.plan.decide.comparison import properties_of
from doctor.plan.decide.differences import last_properties
from doctor.plan.decide.procedure import decide
from doctor.plan.explain.harms import is_retained
from doctor.plan.tree.levels import PlanContext, ResourceNode, leftovers_of
from doctor.plan.tree.lookups import (
    Unanswered,
    count_key_pairs,
    default_volume_type,
    find_flavor,
    live_object,
)

Amounts = dict[str, int | None]
"""How much of each quota, or None where that is not known."""
_RESIZED_BY = {SERVER: "flavor", VOLUME: "size", SECURITY_GROUP: "rules"}
_OF_A_FLAVOR = {"cores": "vcpus", "ram": "ram"}
_ANY = 10**12
_MEMBERS = "server_group_members"
_MEMBERS_OF = f"{_MEMBERS} of "
"""Each server group has that quota to itself, so an amount's name ends in the group."""
_INHERITS_A_TYPE = ("snapshot_id", "source_volid", "backup_id", "image", "imageRef", "SnapshotId")


@dataclass(frozen=True, slots=True)
class Overrun:
    """A quota that the update will or may run out of."""

    shortage: Shortage
    is_sure: bool
    claims: Mapping[ResourceNode, int]
    refused: tuple[ResourceNode, ...]
    """Those that do not fit, whatever the order in which Heat works."""


def overruns(
    context: PlanContext, nodes: Sequence[ResourceNode], over_quota: Collection[str] = ()
) -> tuple[list[Overrun], list[NotChecked]]:
    """Asks a service for its quota only if the update takes some, and says what it could not.

    `over_quota` has the paths of the resources that a quota has just refused.
    """
    peak = _Peak(context, nodes)
    while True:
        found = list(peak.overruns(over_quota))
        if not context.lookups.fetch_open():
            return found, list(peak.gaps)


def overruns_ahead(context: PlanContext, nodes: Sequence[ResourceNode]) -> None:
    """Asks now for the quotas that `overruns` is sure to need, which saves it a round."""
    made = [node for node in nodes if decide(node).makes_anew and decide(node).is_sure]
    list(_Peak(context, made).overruns(()))


class _Peak:
    def __init__(self, context: PlanContext, nodes: Sequence[ResourceNode]) -> None:
        self._context, self._nodes, self._ask = context, nodes, context.lookups.ask
        self.gaps: dict[NotChecked, None] = {}
        self._wanted = cache(lambda new: _in_clear(properties_of(new, new.kind)))
        self._limits = cache(self._read_limits)
        self._flavor = cache(self._read_flavor)

    def overruns(self, over_quota: Collection[str]) -> Iterator[Overrun]:
        self.gaps.clear()
        # What was not answered in the last round may be now.
        self._limits.cache_clear()
        self._flavor.cache_clear()
        claims: dict[str, dict[ResourceNode, int]] = defaultdict(dict)
        for node in self._nodes:
            for name, amount in self._claimed_by(node).items():
                if amount is None and self._limited(name):
                    why = "a size or a flavor is not known"
                    self.gaps[NotChecked(f"all the quota that {node.label} needs", why)] = None
                elif amount and amount > 0:
                    claims[name][node] = amount
        # Nova checks a server's ports first, so that refusal has told all there is about them.
        if len(ports := claims["port"]) == 1 and next(iter(ports)).label in over_quota:
            ports.clear()
        for name, amounts in filter(itemgetter(1), claims.items()):
            if overrun := self._overrun(name, amounts):
                yield overrun

    def _overrun(self, name: str, claims: Mapping[ResourceNode, int]) -> Overrun | None:
        quota, usage = _quota_of(name), self._limited(name)
        if not (quota and usage):
            return None
        is_group = quota.name == _MEMBERS
        adds_up = is_group or not quota.is_per_object
        total = sum if adds_up else max
        used = self._used(name, quota, usage) if adds_up else 0
        if used + (needed := total(claims.values())) <= usage.limit:
            return None
        sure = {node: amount for node, amount in claims.items() if decide(node).is_sure}
        freed = self._freed(name) if adds_up else Counter[ResourceNode]()
        # Nova counts only the members that the updating user made, and we do not know who that is.
        surely_used = 0 if is_group else used
        # An original outlives the making of its replacement. Any other may be gone by then.
        room = usage.limit - surely_used + sum(freed.values())
        refused = tuple(node for node, amount in sure.items() if amount > room - freed[node])
        held_to_the_end = min((freed[node] for node in sure), default=0)
        is_sure = bool(refused) or (bool(sure) and total(sure.values()) > room - held_to_the_end)
        shortage = Shortage(quota.name, usage.limit, used, needed)
        return Overrun(shortage, is_sure, claims, refused)

    def _limited(self, name: str) -> Usage | None:
        """None if the quota has no limit, or could not be read."""
        quota = _quota_of(name)
        return self._limits(quota.service).get(quota.name) if quota else None

    def _read_limits(self, service: Service) -> Mapping[str, Usage]:
        answer = self._ask(read_usage, service, self._context.deployed.project_id)
        if isinstance(answer, Unanswered):
            self.gaps[NotChecked(f"{service.label}'s quota", answer.why)] = None
            return {}
        return {name: usage for name, usage in answer.items() if usage.limit >= 0}

    def _used(self, name: str, quota: Quota, usage: Usage) -> int:
        if is_id(group_id := name.removeprefix(_MEMBERS_OF)):
            group = self._ask(live_object, ALL_KINDS["server group"], group_id)
            if isinstance(group, Unanswered):
                self.gaps[NotChecked("the size of a server group", group.why)] = None
            return len(group["members"]) if isinstance(group, Mapping) else 0
        counted = self._ask(count_key_pairs) if quota.is_per_user else None
        return counted if isinstance(counted, int) else usage.used

    def _claimed_by(self, node: ResourceNode) -> Amounts:
        decision, new, deployed = decide(node), node.new, node.deployed
        kind = kind_made_by(new.kind.name) if new and new.kind else None
        if not (new and kind and kind.quotas) or new.raw("external_id"):
            return {}
        if deployed and deployed.physical_id and deployed.status.endswith("IN_PROGRESS"):
            return {}  # It holds its quota already.
        is_resized = decision.action is Action.UPDATE and _RESIZED_BY.get(kind) in decision.changed
        if not (decision.makes_anew or is_resized):
            return {}
        wanted = self._amounts(new.kind, self._wanted(new))
        if decision.makes_anew:
            return wanted
        held = self._held_by(node)
        return {name: _growth(name, amount, held.get(name)) for name, amount in wanted.items()}

    def _held_by(self, node: ResourceNode) -> Amounts:
        """The live size counts, as that is what the service has booked."""
        object_id = (node.deployed and node.deployed.physical_id) or ""
        held = self._amounts(node.old_kind, _in_clear(last_properties(node, node.old_kind) or {}))
        if decide(node).action is not Action.UPDATE:
            return held
        if "gigabytes" in held and "instances" not in held:
            volume = self._ask(live_object, VOLUME, object_id)
            if volume and not isinstance(volume, Unanswered):
                held |= {name: volume["size"] for name in held if "gigabytes" in name}
        elif "instances" in held:
            server = self._ask(live_server, object_id)
            if server and not isinstance(server, Unanswered):
                held |= {name: server["flavor"].get(key) for name, key in _OF_A_FLAVOR.items()}
        return held

    def _freed(self, name: str) -> Counter[ResourceNode]:
        """What each resource gives back on the way. What is not known may be any amount."""
        freed = Counter[ResourceNode]()
        for node in self._nodes:
            action = decide(node).action
            for old in (*leftovers_of(node), *([node] if action else [])):
                kind = kind_made_by(old.old_kind.name) if old.old_kind else None
                if not (kind and kind.quotas and old.deployed and old.deployed.physical_id):
                    continue
                if old is node and action is Action.UPDATE:
                    amount = self._claimed_by(node).get(name, 0)
                    freed[old] = _ANY if amount is None else max(-amount, 0)
                elif (old is not node or action is not Action.REFUSE) and not is_retained(old):
                    amount = self._held_by(old).get(name, 0)
                    freed[old] = _ANY if amount is None else amount
        return freed

    def _amounts(self, made_by: ResourceType | None, given: Json) -> Amounts:
        kind = kind_made_by(made_by.name if made_by else None)
        amounts: Amounts = {}
        for name, amount in (
            needed_by(kind, given, self._flavor(flavor_name(given))) if kind else ()
        ):
            before = amounts.get(name, 0)
            amounts[name] = None if amount is None or before is None else before + amount
        if kind is VOLUME:
            if volume_type := self._volume_type(given):
                amounts |= {f"{name}_{volume_type}": amount for name, amount in amounts.items()}
            amounts["per_volume_gigabytes"] = amounts["gigabytes"]
        elif kind is SERVER:
            amounts["metadata_items"] = len(as_map(given.get("metadata")))
            if group := as_map(given.get("scheduler_hints")).get("group"):
                identity = group.identity if isinstance(group, Unknown) else group
                amounts[f"{_MEMBERS_OF}{identity}"] = 1
        return amounts

    def _volume_type(self, properties: Json) -> str | None:
        """Its name, if any type has a limit. A volume made from a source may take that one's."""
        limited = filter(None, map(quota_named, self._limits(VOLUME.service)))
        if all(quota.name == quota.kind for quota in limited):
            return None
        named = properties.get("volume_type")
        if is_id(named):
            shown = self._ask(live_object, ALL_KINDS["volume type"], str(named))
            named = shown["name"] if isinstance(shown, Mapping) else None
        elif not named and not any(map(properties.get, _INHERITS_A_TYPE)):
            named = self._ask(default_volume_type, self._context.deployed.project_id)
        return named if isinstance(named, str) else None

    def _read_flavor(self, name: str | None) -> Json:
        if not (name and any(map(self._limited, _OF_A_FLAVOR))):
            return {}
        flavor = self._ask(find_flavor, name)
        return flavor if isinstance(flavor, Mapping) else {}


def _in_clear(properties: Mapping[str, Any]) -> Json:
    return {name: reveal(value) for name, value in properties.items() if value is not None}


def _quota_of(name: str) -> Quota | None:
    return quota_named(_MEMBERS if name.startswith(_MEMBERS_OF) else name)


def _growth(name: str, wanted: int | None, held: int | None) -> int | None:
    if wanted is None or held is None:
        return None
    quota = quota_named(name)
    return wanted if quota and quota.is_per_object and wanted > held else wanted - held
