"""The templates that Heat stores for a deployed tree: as they are written, and evaluated.

Evaluating a tree costs two requests, and a third if it names files, on first use. Values may be
Unknown or Secret, and none may be shown as it is.
"""

import re
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from typing import Any
from urllib.parse import unquote

from doctor.hot.evaluate.nesting import (
    MEMBER_PROPERTY,
    SEPARATE_STACK,
    group_size,
    group_stack,
    is_group,
    is_separate,
    separate_stack,
)
from doctor.hot.evaluate.stack import HotResource, HotStack, stored_request
from doctor.hot.evaluate.undeployed import Undeployed
from doctor.hot.parse.template import GET_ATTR, Template
from doctor.hot.types.resource_types import ResourceTypes, canonical_type, effective_properties
from doctor.hot.values import Unknown, as_map
from doctor.messages.grammar import bad_attribute
from doctor.model import Json
from doctor.model.cloud import CloudReader
from doctor.model.errors import BadInput, OutOfSight
from doctor.model.snapshot import Resource, Stack
from doctor.openstack.behaviour import Members, behaviour_of
from doctor.openstack.heat import Address, Heat
from doctor.openstack.rows import Row


class Undefined(OutOfSight):
    """Heat lists the resource, but an update that failed has dropped it from the template."""


@dataclass(frozen=True, eq=False)
class Definition(HotResource):
    """What the user wrote for a deployed resource. `stack.parent` gives it its parameters."""

    listed: Stack
    """The stack whose template holds it."""

    @property
    def file_name(self) -> str | None:
        """The nested template's name, without its folders, which are the user's own business."""
        if (holder := self.stack.parent) is None:
            return None
        if (url := _canonical_type(holder)) == SEPARATE_STACK:
            url = str(as_map(holder.written_properties.get("template")).get("get_file", ""))
        name = unquote(url.partition("?")[0]).replace("\\", "/").rpartition("/")[2]
        return name if name and "::" not in name else None

    @property
    def arguments(self) -> Json:
        """What it passes to the parameters of its nested stack, as written."""
        given = self.written_properties
        return as_map(given.get("parameters")) if _canonical_type(self) == SEPARATE_STACK else given

    def member(self) -> "Definition | None":
        """What a group makes each member from. None for any other resource."""
        if not (key := MEMBER_PROPERTY.get(_canonical_type(self))):
            return None
        word = self.stack.template.dialect.word
        written = {word(k): v for k, v in as_map(self.written_properties.get(key)).items()}
        place = self.place._replace(path=(*self.place.path, word("properties"), key))
        return replace(self, written=written, place=place)


def _canonical_type(resource: HotResource) -> str:
    return canonical_type(resource.type, resource.stack.types.aliases)


def stored_documents(cloud: CloudReader, stack: Stack | Address) -> tuple[Json, Json, Json]:
    """A stack's template, environment and files. The last are asked for only if any is named."""
    heat = Heat(cloud)
    template, environment = cloud.each(partial(heat.stored, stack), ("template", "environment"))
    registry = environment.get("resource_registry") or {}
    names_files = any(registry.values()) or Template.from_data("", template).file_references
    return template, environment, heat.stored(stack, "files") if names_files else {}


class Wanted:
    """What the stored templates ask for in a tree of stacks.

    It works down from the top of `stacks`, so what a parent hides stays hidden in its children.
    """

    def __init__(
        self, cloud: CloudReader, stacks: Sequence[Stack], aliases: Mapping[str, str]
    ) -> None:
        self._cloud, self._stacks, self._aliases = cloud, stacks, aliases
        self._types = ResourceTypes(aliases)
        by_id = {stack.id: stack for stack in stacks if stack.id}
        self._runtime = Recorded(by_id, stacks[0].project_id if stacks else None)
        self._holders: dict[str | None, tuple[Stack, Resource]] = {
            row.child_id or row.physical_id: (stack, row)
            for stack in stacks
            for row in stack.resources
            if (row.child_id or row.physical_id) in by_id
        }
        self._evaluated: dict[str | None, HotStack] = {}
        self._properties: dict[tuple[str | None, str], Json] = {}
        self._lock = threading.RLock()

    def read_through(self, cloud: CloudReader) -> "Wanted":
        """Shares what has been evaluated, which for a wide group is most of a probe's work."""
        shared = copy(self)
        shared._cloud = cloud
        return shared

    def template(self, listed: Stack) -> Template:
        """One stack's own template, which costs one request. Raises Unreadable."""
        return Template.from_data("", Heat(self._cloud).stored(listed, "template"))

    def definitions(self, listed: Stack, holder: Definition | None = None) -> dict[str, Definition]:
        """One stack's resources, from its template alone, so with no parameter known."""
        request = stored_request(self.template(listed).data, {}, {})
        stack = replace(HotStack.of(request, self._types, Undeployed()), parent=holder, blind=True)
        return {
            name: Definition(stack, name, each.written, each.place, listed)
            for name, each in stack.resources.items()
        }

    def definition(self, listed: Stack, name: str) -> Definition | None:
        """Finds where a resource is written, through nesting and groups, if it still is."""
        steps = [(listed, name)]
        while above := _holder_by_path(self._stacks, steps[0][0]):
            steps.insert(0, above)
        self._cloud.each(lambda step: self.template(step[0]), steps)
        found: Definition | None = None
        for level, step in steps:
            kind = _canonical_type(found) if found else ""
            if found and (member := found.member()):
                found = member
            elif kind.startswith("OS::Heat::") and kind != SEPARATE_STACK:
                break  # Heat generated all that is below this.
            elif (found := self.definitions(level, found).get(step)) is None:
                break
        return found

    @contextmanager
    def resource(self, row: Row) -> Iterator[HotResource]:
        """Gives a resource that is evaluated lazily, so only inside the block."""
        with self._lock:
            try:
                found = self._stack(row.stack).resources.get(row.resource.name)
                if found is None:
                    raise Undefined("the template that Heat stores does not define it")
                yield found
            except (BadInput, RecursionError) as error:
                raise OutOfSight("the templates that Heat stores are past our limits") from error

    def properties(self, row: Row) -> Json:
        """Every property of a resource's type, under its current name. Raises Unreadable."""
        key = row.stack.id, row.resource.name
        with self._lock:  # Several probes ask for the same members at once.
            if key not in self._properties:
                self._properties[key] = self._effective_properties(row)
        return dict(self._properties[key])

    def _effective_properties(self, row: Row) -> Json:
        with self.resource(row) as resource:
            given, kind = resource.properties, resource.kind
            if isinstance(given, Unknown):
                raise OutOfSight(given.why)
            return effective_properties(kind, given) if kind else given

    def from_own_template(self, stack: Stack) -> "Wanted":
        """A child's own template holds the attributes that it was passed, and secrets unmarked."""
        below = [each for each in self._stacks if each.path.parent.is_within(stack.path)]
        return Wanted(self._cloud, [stack, *below], self._aliases)

    def _stack(self, listed: Stack) -> HotStack:
        if listed.id not in self._evaluated:
            self._evaluated[listed.id] = self._from_parent(listed) or self._as_stored(listed)
        return self._evaluated[listed.id]

    def _from_parent(self, listed: Stack) -> HotStack | None:
        if listed.id not in self._holders:
            return None
        parent, row = self._holders[listed.id]
        holder = self._stack(parent).resources.get(row.name)
        # A separate stack can be updated by itself, and has an environment of its own.
        child = self._runtime.child(holder) if holder and not is_separate(holder) else None
        is_whole = child and all(row.name in child.resources for row in listed.resources)
        return child if is_whole else None

    def _as_stored(self, listed: Stack) -> HotStack:
        request = stored_request(*stored_documents(self._cloud, listed))
        return self._runtime.place(HotStack.of(request, self._types, self._runtime), listed)


class Recorded(Undeployed):
    """Gives the ids that Heat lists. A member that is yet to be made has none."""

    def __init__(self, stacks: Mapping[str, Stack], project_id: str | None) -> None:
        super().__init__()
        self._stacks, self._project_id = stacks, project_id
        self._placed: dict[HotStack, Stack] = {}

    def place(self, stack: HotStack, listed: Stack) -> HotStack:
        self._placed[stack] = listed
        return stack

    def child(self, resource: HotResource) -> HotStack | None:
        """None where Heat writes the child's template itself, or keeps it apart."""
        if resource not in self._children:
            row = self._row(resource)
            listed = self._stacks.get((row and (row.child_id or row.physical_id)) or "")
            if listed and is_group(resource) and _defines_members(resource, listed):
                child: HotStack | None = group_stack(resource, [r.name for r in listed.resources])
            else:
                child = super().child(resource) or separate_stack(resource)
            self._children[resource] = self.place(child, listed) if child and listed else child
        return self._children[resource]

    def pseudo_parameter(self, stack: HotStack, name: str) -> Any:
        listed = self._placed.get(stack, Stack())
        known = {
            "OS::project_id": self._project_id,
            "OS::stack_id": listed.id,
            "OS::stack_name": listed.name,
            "AWS::StackName": listed.name,
        }
        return known.get(name) or super().pseudo_parameter(stack, name)

    def resource_id(self, stack: HotStack, name: str) -> Any:
        resource = stack.resources[name]
        row, behaviour = self._row(resource), behaviour_of(resource.kind)
        is_its_id = not (behaviour.opaque_reference or behaviour.reference_attribute)
        if row and row.physical_id and resource.kind and is_its_id:
            return row.physical_id
        return super().resource_id(stack, name)

    def _row(self, resource: HotResource) -> Resource | None:
        listed = self._placed.get(resource.stack)
        return listed.resource(resource.name) if listed else None


def _defines_members(group: HotResource, listed: Stack) -> bool:
    """A chain's members go by their position in a list, which must then be known."""
    if behaviour_of(group.kind).members is not Members.CHAINED:
        return True
    positions = {str(index) for index in range(group_size(group) or 0)}
    return all(row.name in positions for row in listed.resources)


def _holder_by_path(stacks: Sequence[Stack], child: Stack) -> tuple[Stack, str] | None:
    """The stack above and the holder's name in it, even where that no longer lists the child."""
    above = [stack for stack in stacks if child.path and stack.path == child.path.parent]
    if not above:
        return None
    parent = max(above, key=lambda stack: stack.id == child.parent_id)
    return parent, child.path.name or ""


def holders_of_bad_reference(stack: Stack, template: Template) -> list[str]:
    """Finds the resources at fault when Heat fails a stack on a function, and blames none.

    There are none unless the reason, or the order of work, singles them out.
    """
    calls = [
        (name, *call)
        for name, body in template.resources.items()
        for call in template.calls_in(body)
    ]
    if reference := bad_attribute(stack.reason):
        asking = (
            name for name, call, given in calls if call in GET_ATTR and (*given[:2],) == reference
        )
        return list(dict.fromkeys(asking))
    unstarted = {row.name for row in stack.resources if row.status.action == "INIT"}
    blocked = {
        name for row in stack.resources if not row.status.is_deployed for name in row.required_by
    }
    named = set(re.findall(r"\w+_\w+|Fn::\w+|yaql|repeat|digest", stack.reason))
    calling = {name for name, function, _ in calls if function in named}
    next_up = unstarted - blocked
    suspects = (next_up & calling) or calling or (set() if named else next_up)
    return list(suspects) if len(suspects) == 1 else []
