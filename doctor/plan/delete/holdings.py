"""All that a stack holds, at every depth, with what Heat means to do with each in a delete."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any

from doctor.hot.evaluate.stack import HotStack
from doctor.hot.types.resource_types import ResourceTypes
from doctor.hot.values import reveal
from doctor.model.cloud import CloudReader
from doctor.model.errors import Unreadable
from doctor.model.findings import NotChecked
from doctor.model.plan import Action
from doctor.model.snapshot import ResourcePath
from doctor.openstack import first_reads
from doctor.openstack.behaviour import Behaviour, behaviour_named
from doctor.openstack.heat import Address, Heat
from doctor.plan.decide.comparison import properties_of
from doctor.plan.decide.differences import last_properties
from doctor.plan.explain.concealment import shown_id
from doctor.plan.tree.deployed import UNMADE, Deployed, DeployedTree, read_tree
from doctor.plan.tree.levels import PlanContext, ResourceNode, StackLevel, leftovers_of
from doctor.plan.tree.lookups import Lookups, Unanswered
from doctor.plan.tree.nesting import level_before
from doctor.plan.tree.request import request_before
from doctor.plan.tree.runtime import Before
from doctor.secrets.redaction import printable

_HOOKS = ("pre-delete", "post-delete")


class Policy(StrEnum):
    DELETE = "delete"
    SNAPSHOT = "snapshot"
    RETAIN = "retain"
    EXTERNAL = "external"
    UNSEEN = "unseen"
    """Heat goes by the template that made the resource, and shows only the newest one."""


@dataclass(eq=False)
class Holding:
    """A resource that Heat has begun to make, and has not deleted."""

    path: ResourcePath
    deployed: Deployed
    type: str
    """Heat's own name for it, or nothing if we do not know it."""
    parent: "Holding | None"
    policy: Policy
    shown_id: str | None
    properties: Mapping[str, Any] | None = field(default=None, repr=False)
    is_as_stored: bool = False
    is_original: bool = False
    """An unfinished update has replaced it, so Heat does not list it."""
    hooks: Sequence[str] = ()
    is_unread: bool = False
    """It holds a stack that we could not read."""
    first: set["Holding"] = field(default_factory=set, repr=False)
    """The resources of its own stack that Heat deletes before it."""

    @property
    def id(self) -> str:
        return self.deployed.physical_id or ""

    @property
    def label(self) -> str:
        return printable(self.path)

    @property
    def behaviour(self) -> Behaviour:
        return behaviour_named(self.type)

    @property
    def holds_a_stack(self) -> bool:
        return bool(self.deployed.nested or self.behaviour.members)

    @cached_property
    def lineage(self) -> tuple["Holding", ...]:
        """Its holders from the top down, and then itself."""
        return (*(self.parent.lineage if self.parent else ()), self)

    @property
    def kept_by(self) -> "Holding | None":
        keeping = (each for each in self.lineage if each.policy in (Policy.RETAIN, Policy.EXTERNAL))
        return next(keeping, None)

    @property
    def may_be_kept(self) -> bool:
        return any(each.policy is Policy.UNSEEN for each in self.lineage)

    def beside(self, other: "Holding") -> tuple["Holding", "Holding"] | None:
        """The two resources of one stack that are, or hold, this one and the other."""
        pairs = zip(self.lineage, other.lineage, strict=False)
        return next(((mine, theirs) for mine, theirs in pairs if mine is not theirs), None)

    def waits_for(self, other: "Holding") -> bool:
        if pair := self.beside(other):
            return pair[1] in pair[0].all_first
        return len(other.lineage) > len(self.lineage)

    @cached_property
    def all_first(self) -> set["Holding"]:
        found, pending = set[Holding](), list(self.first)
        while pending:
            if (each := pending.pop()) not in found:
                found.add(each)
                pending += each.first
        return found


def read_holdings(
    cloud: CloudReader, deployed: DeployedTree, types: ResourceTypes
) -> tuple[list[Holding], list[NotChecked]]:
    """Each resource comes after those that it holds. The second list says what went unread."""
    lookups = Lookups(cloud, deployed.project_id)
    while True:
        reader = _TreeReader(cloud, types, lookups, {})
        holdings = list(reader.of_level(reader.top_of(deployed), None))
        if not lookups.fetch_open():
            return holdings, list(reader.gaps)


@dataclass(frozen=True, slots=True)
class _TreeReader:
    cloud: CloudReader
    types: ResourceTypes
    lookups: Lookups
    gaps: dict[NotChecked, None]

    def top_of(self, tree: DeployedTree) -> StackLevel:
        context = PlanContext(tree, self.types, self.lookups, gaps=self.gaps)
        old = HotStack.of(request_before(tree), self.types, Before(context))
        return StackLevel(context, None, tree.stack, tree.resources, old)

    def of_level(self, level: StackLevel, parent: Holding | None) -> Iterator[Holding]:
        pairs = [
            (node, _holding(node, parent))
            for name in sorted(level.members)
            for node in _generations(level.node(name))
        ]
        self._order(level, [holding for _, holding in pairs])
        for node, holding in pairs:
            if holding.holds_a_stack and holding.id and (below := self._below(node, holding)):
                yield from self.of_level(below, holding)
            yield holding

    def _order(self, level: StackLevel, holdings: Sequence[Holding]) -> None:
        listed = Heat(self.cloud).resource_tree(level.context.deployed.stack) if holdings else {}
        rows = listed.get(level.address.id if level.address else None, ())
        users = {row["resource_name"]: row.get("required_by") or () for row in rows}
        named: dict[str, list[Holding]] = {}
        for each in holdings:
            named.setdefault(each.deployed.name, []).append(each)
        for each in holdings:
            each.first = {user for n in users[each.deployed.name] for user in named.get(n, ())}

    def _below(self, node: ResourceNode, holding: Holding) -> StackLevel | None:
        """A child is read by itself where its parent's template does not tell the whole truth."""
        if holding.deployed.nested and not holding.is_original:
            level = level_before(node)
            is_told = all(level.node(name).is_as_stored for name in level.members)
            if is_told or holding.deployed.status.startswith("DELETE"):
                return level
        known = None if holding.is_original else holding.deployed.nested
        tree = self.lookups.ask(_own_tree, known, holding.id, node.context.deployed.project_id)
        if isinstance(tree, Unanswered):
            holding.is_unread = True
            node.context.missed(f"the resources of {holding.label}", tree.why)
            return None
        return self.top_of(tree)


def _own_tree(
    cloud: CloudReader, known: Address | None, stack_id: str, project_id: str
) -> DeployedTree:
    if (address := known or Heat(cloud).look_up(stack_id)) is None:
        raise Unreadable("it is in another region or cloud, or gone")
    first_reads.for_plan(cloud, address)
    return read_tree(cloud, Heat(cloud).show(address), project_id)


def _generations(node: ResourceNode) -> Iterator[ResourceNode]:
    """The listed resource, and each that it was to replace and that still exists."""
    if node.deployed is None or node.listed is None:
        return
    yield node
    yield from leftovers_of(node)
    if node.deployed is not node.listed and node.listed.status not in UNMADE:
        failed = ResourceNode(node.level, node.name)
        failed.deployed = node.listed
        yield failed


def _holding(node: ResourceNode, parent: Holding | None) -> Holding:
    assert node.deployed
    kind, old = node.old_kind, node.old
    is_original = node.deployed is not node.listed
    # A stack's own template holds for all that it names once it is applied, and for what it made.
    history = node.context.deployed.history
    is_its_own = node.level.parent is None and (
        history.is_applied or node.deployed.created > history.sent
    )
    is_as_stored = bool(old and (node.is_as_stored or (is_its_own and not is_original)))
    properties = properties_of(old, kind) if old and is_as_stored else None
    if not is_as_stored and any(c.when for c in node.old_behaviour.harms if Action.DELETE in c.of):
        properties = last_properties(node, kind)
    if node.deployed.nested and not node.old_behaviour.members:
        kind = None  # A registry can put a template in any type's place.
    hooks = node.level.old.environment.registry.hooks(node.name) if node.level.old else ()
    return Holding(
        path=(parent.path if parent else ResourcePath()).child(node.name),
        deployed=node.deployed,
        type=kind.name if kind else "",
        parent=parent,
        policy=_policy(node, is_as_stored),
        shown_id=shown_id(node),
        properties=properties,
        is_as_stored=is_as_stored,
        is_original=is_original,
        hooks=[hook for hook in _HOOKS if hook in hooks],
    )


def _policy(node: ResourceNode, is_as_stored: bool) -> Policy:
    if not (node.old and is_as_stored):
        has_begun = node.deployed and node.deployed.status.startswith("DELETE")
        return Policy.DELETE if has_begun else Policy.UNSEEN
    if node.old.raw("external_id"):
        return Policy.EXTERNAL
    given = node.old.fields.get("deletion_policy")
    word = (reveal(given.data) if given else None) or Policy.DELETE
    return next((each for each in Policy if each == str(word).lower()), Policy.UNSEEN)
