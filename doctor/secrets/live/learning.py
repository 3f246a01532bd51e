"""Learns the secrets of a tree of stacks, and notes what it could not learn."""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from doctor.hot.evaluate.stack import stored_request
from doctor.hot.parse.files import Files, Unavailable
from doctor.hot.parse.template import Template
from doctor.hot.types.resource_types import ResourceTypes, canonical_type
from doctor.hot.values import as_map, entries, strings_in
from doctor.model import Json
from doctor.model.case import Case, Fact
from doctor.model.errors import BadInput
from doctor.model.snapshot import Event, Resource, Snapshot, Stack, join_path
from doctor.secrets.live.concealing import HEX_ID
from doctor.secrets.live.consumers import Consumers, latest_events
from doctor.secrets.live.doubts import (
    Said,
    before_a_rollback,
    doubt,
    dropped,
    first_hand,
    guests_speak,
)
from doctor.secrets.live.flow import fed_resources, hidden_parameters, knowledge_of_types
from doctor.secrets.live.source import Learned, StackReader
from doctor.secrets.policy import is_payload, is_secret_name
from doctor.secrets.secret import MASK

_PARTS = ("template", "environment", "files")
_MOST_QUIET_STACKS = 100
"""Stacks in which nothing went wrong. Past that many, what may come from them is withheld."""


def learn(source: StackReader, case: Case) -> Learned:
    """Learns a case's secrets. Only nesting, secrets, rollbacks and deployments cost requests."""
    learner = _Learner(source, case.snapshot)
    learner.learned.inputs.update(_credentials_deployed(source, case))
    learner.learn(guests_speak(case))
    return learner.learned


def _credentials_deployed(source: StackReader, case: Case) -> Iterator[str]:
    """Of the deployments whose output we hold. Heat's own password for signals is among them."""
    heard = {key for key, known in case.facts.items() if known.get("deployment", Fact()).values}
    rows = [
        (stack, row.physical_id)
        for stack in case.snapshot.stacks
        for row in stack.resources
        if row.physical_id and join_path(stack.path, row.name) in heard
    ]
    for inputs in source.each(lambda row: source.deployment_inputs(*row), rows):
        yield from _secret_by_name(inputs)


def _secret_by_name(values: Json) -> list[str]:
    return strings_in([values[n] for n in values if is_secret_name(n) and not is_payload(n)])


@dataclass(repr=False)
class _Learner:
    source: StackReader
    snapshot: Snapshot
    learned: Learned = field(default_factory=Learned)
    _hidden_names: set[str] = field(default_factory=set)
    _feeds_any: bool = False
    _dropped: list[Said] = field(default_factory=list)
    """The last event of each resource that may have used a secret, and is in no template now."""
    _read: Sequence[Json] | None = None
    _read_whole: bool = False

    def learn(self, for_guests: bool) -> None:
        source, root, learned = self.source, self.snapshot.root, self.learned
        above = source.ancestors(root)
        top = above[0] if above else root
        given = as_map(source.shown(top).get("parameters"))
        learned.values.update(_secret_by_name(given))
        if MASK in given.values() or self._may_hold_secrets(top):
            self._learn_tree(top, given, (*above, *self.snapshot.stacks), for_guests)
        learned.incomplete |= source.failed or bool(self._feeds_any and self.snapshot.unread)

        rolled_back = before_a_rollback(top)
        # While we read, a stack that is set to roll back may lose the template that failed.
        may_roll_back = source.shown(top).get("disable_rollback") is False and (
            top.status.action in ("CREATE", "UPDATE") and not top.status.complete
        )
        all_in_doubt = learned.incomplete or may_roll_back
        stacks = self.snapshot.stacks if self._feeds_any else ()
        latest = {(stack.id, event.id) for stack in stacks for event in latest_events(stack)}

        gone = {(stack.id, event.resource) for stack, event in self._dropped}

        def is_doubted(stack: Stack, event: Event) -> bool:
            # A stack with secrets may have had another template, or other values, since.
            is_latest = stack.resources and (stack.id, event.id) in latest
            is_past = self._feeds_any and event.id and not is_latest
            is_dropped = (stack.id, event.resource) in gone
            return bool(all_in_doubt or is_past or is_dropped or rolled_back(event))

        doubt(source, [*self._dropped, *first_hand(self.snapshot.stacks, is_doubted)], learned)
        learned.incomplete |= for_guests and (top.status.action == "ROLLBACK" or bool(gone))
        if learned.suspect_values or learned.suspect_messages or learned.incomplete:
            learned.public.update(self._public(top, given))

    def _documents(self, top: Stack) -> Sequence[Json]:
        if self._read is None:
            self._read = self.source.each(lambda part: self.source.stored(top, part), _PARTS)
            self._read_whole = not (self.source.failed or top.parent_id)
        return self._read

    def _generates(self, stack: Stack) -> bool:
        return any(row.type in knowledge_of_types()["generated"] for row in stack.resources)

    def _may_hold_secrets(self, top: Stack) -> bool:
        if any(map(self._generates, (top, *self.snapshot.stacks))):
            return True
        aliases = self.snapshot.aliases  # A team's alias may stand for a nested template.
        if not (self.snapshot.unread or aliases or _may_nest(top) or len(self.snapshot.stacks) > 1):
            return False
        generators = knowledge_of_types()["generated"]
        words = [name.rpartition("::")[2] for name in generators]
        words += [name for name in aliases if canonical_type(name, aliases) in generators]
        telling = "|".join(map(re.escape, ("hidden", "NoEcho", *words)))
        return bool(re.search(telling, json.dumps(self._documents(top))))

    def _learn_tree(
        self, top: Stack, given: Json, stacks: Sequence[Stack], for_guests: bool
    ) -> None:
        source, learned = self.source, self.learned
        if for_guests and _may_nest(top):
            stacks = (*source.tree(top), *stacks)
        by_id = {stack.id: stack for stack in stacks}
        chosen = self._worth_reading(list(by_id.values()))
        _, environment, files = self._documents(top)
        stored = source.each(lambda stack: source.stored(stack, "template"), chosen)

        parsed = [Template.from_data("", data) for data in stored]
        for template in (*parsed, *_templates(files)):
            for name in hidden_parameters(template):
                self._hidden_names.add(name)
                learned.values.update(strings_in(template.parameters[name].default))
        for values in (given, *map(environment.get, ("parameters", "parameter_defaults"))):
            named = [value for name, value in entries(values) if name in self._hidden_names]
            learned.values.update(strings_in(named))

        if self._hidden_names or any(map(self._generates, stacks)):
            for stack, template in zip(chosen, parsed, strict=True):
                self._dropped += dropped(stack, template.resources)

        def learn_stack(pair: tuple[Stack, Json]) -> bool:
            stack, template = pair
            request = replace(stored_request(template, environment, {}), files=shared)
            try:
                fed = fed_resources(request, types, self._hidden_names)
            except (BadInput, RecursionError):
                return False
            if fed:
                self._feeds_any = True
                stack = stack if stack.events else source.with_events(stack)
            return Consumers(source, stack, fed, by_id, learned).learn()

        shared, types = Files(files, disk=False), ResourceTypes(self.snapshot.aliases)
        learned.incomplete |= not all(source.each(learn_stack, zip(chosen, stored, strict=True)))

    def _worth_reading(self, stacks: Sequence[Stack]) -> list[Stack]:
        """Of quiet stacks that are alike and generate nothing, one stands for all."""
        quiet: dict[object, Stack] = {}
        for stack in stacks:
            if not stack.events and stack.resources:
                outline = tuple((row.name, row.type) for row in stack.resources)
                apart = self._generates(stack) or _may_nest(stack)
                quiet.setdefault(stack.id if apart else outline, stack)
        self.learned.incomplete |= len(quiet) > _MOST_QUIET_STACKS
        return [*(s for s in stacks if s.events), *list(quiet.values())[:_MOST_QUIET_STACKS]]

    def _public(self, top: Stack, given: Json) -> Iterator[str]:
        """Only the top's documents count: Heat writes resolved values into those below."""
        yield from knowledge_of_types()["common_words"]
        types = ResourceTypes(self.snapshot.aliases)
        for stack in self.snapshot.stacks:
            parts: list[Resource | Event] = [*stack.resources, *stack.events]
            for part in parts:
                if kind := part.type and types.find(part.type):
                    yield from kind.properties
                if HEX_ID.fullmatch(part.physical_id or ""):
                    yield str(part.physical_id)
            yield from filter(None, (stack.name, stack.project_id))
            yield from (f"{row.name} {row.type}" for row in stack.resources)
            yield from filter(None, (event.resource for event in stack.events))
        template, _, files = self._documents(top)
        if not self._read_whole:
            return
        templates = {each.name: each for each in _templates(files)}
        for each in (Template.from_data("", template), *templates.values()):
            self._hidden_names.update(hidden_parameters(each))
        scripts = [text for name, text in files.items() if name not in templates]
        written = [given, template, scripts, [each.data for each in templates.values()]]
        yield from _open_text(written, self._hidden_names)


def _may_nest(stack: Stack) -> bool:
    """Whether it has a nested template, even one that Heat refused to start."""
    return any(
        row.child_id
        or not (row.type or "").startswith(("OS::", "AWS::"))
        or re.search("(?:Stack|ResourceGroup|ScalingGroup|ResourceChain)$", row.type or "")
        for row in stack.resources
    )


def _templates(stored: Json) -> Iterator[Template]:
    files = Files(stored, disk=False)
    for name, text in stored.items():
        try:
            if re.search("Template(?:Format)?Version|heat_template_version", str(text)):
                yield files.template(name)
        except (Unavailable, BadInput):
            continue


def _open_text(data: Any, hidden_names: Collection[str]) -> Iterator[str]:
    if isinstance(data, str | int | float):
        yield str(data)
    for key, value in entries(data):
        if key not in hidden_names and (key == "user_data" or not is_secret_name(key)):
            yield from _open_text([key] if isinstance(key, str) else None, ())
            yield from _open_text(value, hidden_names)
