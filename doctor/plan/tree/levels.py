"""The tree of stacks and resources, each as it is before the update and as it will be after."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from doctor.hot.evaluate.stack import HotResource, HotStack
from doctor.hot.types.resource_types import ResourceType, ResourceTypes
from doctor.hot.values import Unknown
from doctor.model.findings import NotChecked
from doctor.openstack.behaviour import Behaviour, Members, behaviour_of
from doctor.openstack.heat import Address
from doctor.plan.decide.decision import Decision
from doctor.plan.tree.deployed import (
    UNMADE,
    Deployed,
    DeployedTree,
    Resources,
    originals,
    predecessor,
)
from doctor.plan.tree.lookups import Lookups, Unanswered

UNNAMED = "*"
"""Starts the name of a member that Heat will name at random."""
LEFT_OVER = "the last update replaced it, and the original still exists"


@dataclass(eq=False)
class PlanContext:
    """What one pass over the tree works from, and what it could not find out."""

    deployed: DeployedTree
    types: ResourceTypes
    lookups: Lookups
    converge: bool = False
    guarded: frozenset[tuple[str, ...]] = frozenset()
    """The paths of resources whose values end up in user_data, and so are not shown."""
    levels: dict[tuple[str, ...], "StackLevel"] = field(default_factory=dict)
    gaps: dict[NotChecked, None] = field(default_factory=dict)
    assumed: dict[str, None] = field(default_factory=dict)
    """Resources whose run-time values we took to be those that they last got."""

    def missed(self, what: str, why: str) -> None:
        self.gaps[NotChecked(what, why)] = None


@dataclass(eq=False)
class StackLevel:
    """One stack: `old` is its stored template, and `new` is set when the planner gets this far.

    Either is None where there is no such stack, or its template cannot be had.
    """

    context: PlanContext
    parent: "ResourceNode | None"
    address: Address | None
    """Where the deployed stack is."""
    resources: Resources
    old: HotStack | None
    new: HotStack | None = None
    is_open: bool = False
    imposed: dict[str, Decision] = field(default_factory=dict)
    """What a group or a parent does to a member, whatever the member's own definition."""
    doubt: str | None = None
    """Why the stack's members after the update are not certain."""
    _nodes: dict[str, "ResourceNode"] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.path: tuple[str, ...] = self.parent.path if self.parent else ()
        listed = self.resources.get(self.address.id, {}) if self.address else {}
        self.members: Mapping[str, Deployed] = {
            name: self.context.deployed.at_the_update(member) for name, member in listed.items()
        }
        self.context.levels[self.path] = self

    def node(self, name: str) -> "ResourceNode":
        if name not in self._nodes:
            self._nodes[name] = ResourceNode(self, name)
        return self._nodes[name]

    def nodes(self) -> list["ResourceNode"]:
        """The stack's resources, each after those that it needs, and those that go away last."""
        wanted = list(self.new.resources) if self.new else []
        members = self.parent.behaviour.members if self.parent else None
        if self.new and members in (None, Members.REMOTE):  # A group's members need no others.
            # Asking the new stack itself would decide every resource, by recursion down each chain.
            wanted = with_requirements(replace(self.new, runtime=_NoValues()), wanted)
        nodes = map(self.node, dict.fromkeys([*wanted, *sorted(self.members)]))
        return [node for node in nodes if node.new or node.name in self.members]

    @cached_property
    def reached(self) -> frozenset[str]:
        """The resources that a failed or unfinished update is known to have brought up to date."""
        sent = self.context.deployed.history.sent
        if self.parent and self.parent.is_as_stored:
            return frozenset(self.members)
        begun = (member for member in self.members.values() if member.status != "INIT_COMPLETE")
        touched = [member.name for member in begun if member.updated > sent]
        behind = with_requirements(self.old, touched) if self.old else []
        return frozenset(
            name
            for name in behind
            if name in self.members and self.members[name].status.endswith("_COMPLETE")
        )


@dataclass(eq=False)
class ResourceNode:
    """One resource, as it is deployed and as the new template has it."""

    level: StackLevel
    name: str
    decision: Decision | None = None

    @property
    def context(self) -> PlanContext:
        return self.level.context

    @property
    def path(self) -> tuple[str, ...]:
        return (*self.level.path, self.name)

    @property
    def label(self) -> str:
        return ".".join(UNNAMED if name.startswith(UNNAMED) else name for name in self.path)

    @property
    def listed(self) -> Deployed | None:
        return self.level.members.get(self.name)

    @cached_property
    def deployed(self) -> Deployed | None:
        """The resource that Heat starts from. None if it was never made."""
        listed = self.listed
        if listed is None:
            return None
        history = self.context.deployed.history
        made = None if listed.status in UNMADE else listed
        # An update that failed may list a replacement that it never made, or made and deleted.
        may_stand_in = listed.status == "CREATE_FAILED" or not (made or history.is_applied)
        if history.only_created or not may_stand_in:
            return made
        earlier = self.context.lookups.ask(predecessor, listed)
        if isinstance(earlier, Unanswered):
            self.context.missed(f"whether {self.label} was to replace another", earlier.why)
            return made
        if earlier and (listed.nested or (not made and self.old_behaviour.members)):
            self.context.missed(
                f"the stack that {self.label} was to replace", "Heat does not list it"
            )
            return made
        return earlier or made

    @property
    def old(self) -> HotResource | None:
        return self.level.old.resources.get(self.name) if self.level.old else None

    @property
    def new(self) -> HotResource | None:
        resource = self.level.new.resources.get(self.name) if self.level.new else None
        return resource if resource and resource.enabled is not False else None

    @cached_property
    def is_as_stored(self) -> bool:
        """Whether the stored template is what this resource was last given.

        It is only the last attempt, and a nested stack can be updated behind its parent's back.
        """
        deployed, history = self.deployed, self.context.deployed.history
        if not (deployed and self.old and deployed is self.listed):
            return False
        if history.is_applied:
            return deployed.updated <= history.applied
        return history.only_created or self.name in self.level.reached

    @cached_property
    def old_kind(self) -> ResourceType | None:
        """The type of the deployed resource, which is that of the template that made it."""
        if self.listed is None or self.level.old is None:
            return self.context.types.find(self.listed.type) if self.listed else None
        if self.old and self.old.type == self.listed.type:
            return self.old.kind
        stack = self.level.old
        written = {stack.template.dialect.word("type"): self.listed.type}
        return HotResource(stack, self.name, written, stack.template.document.start).kind

    @property
    def old_behaviour(self) -> Behaviour:
        return behaviour_of(self.old_kind)

    @property
    def behaviour(self) -> Behaviour:
        return behaviour_of(self.new.kind if self.new else None)


def with_requirements(stack: HotStack, names: Iterable[str]) -> list[str]:
    """These resources and all that they wait for, each after those that it needs."""
    done: dict[str, None] = {}
    started: set[str] = set()
    pending = list(names)[::-1]
    while pending:
        name = pending[-1]
        resource = stack.resources.get(name)
        if name not in started and resource and resource.enabled is not False:
            started.add(name)
            pending += [other for other in resource.requires[::-1] if other not in started]
        else:
            done[pending.pop()] = None
    return list(done)


class _NoValues:
    def resource_id(self, *_: Any) -> Unknown:
        return Unknown("any value")

    attribute = pseudo_parameter = resource_id


def leftovers_of(node: ResourceNode) -> Iterator[ResourceNode]:
    """A node for each original that an unfinished update replaced, and the next one deletes.

    Heat deletes an original only at the end of an update, and until then lists its replacement.
    """
    listed, history = node.listed, node.context.deployed.history
    if not (listed and node.deployed) or history.is_applied or history.only_created:
        return
    if listed.created < history.applied:
        return
    found = node.context.lookups.ask(originals, listed)
    if isinstance(found, Unanswered):
        node.context.missed(f"whether {node.label} has replaced another", found.why)
        return
    for original in found:
        if original.physical_id != node.deployed.physical_id:
            leftover = ResourceNode(node.level, node.name)
            leftover.deployed = original
            yield leftover
