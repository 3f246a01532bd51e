"""One template with its parameters bound: its resources, its outputs and its nested stacks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol

from doctor.hot.evaluate.evaluator import Evaluation, Value, select_path
from doctor.hot.parse.environment import Environment, Target, merge_environments
from doctor.hot.parse.files import Files, Unavailable
from doctor.hot.parse.template import TEMPLATE_SUFFIXES, Template
from doctor.hot.types.resource_types import ResourceType, ResourceTypes
from doctor.hot.values import (
    Map,
    Origin,
    Place,
    Source,
    Unknown,
    as_list,
    as_map,
    place_of,
)
from doctor.secrets.secret import MASK, holds_secret

FIELDS = ("properties", "metadata", "update_policy", "deletion_policy", "external_id")


@dataclass(frozen=True, slots=True)
class Request:
    """All that Heat is sent for a create or an update."""

    template: Template
    environment: Environment
    files: Files


def read_request(
    template: Path,
    environments: Sequence[Path] = (),
    parameters: Mapping[str, Any] | None = None,
    files: Files | None = None,
) -> Request:
    """Reads a request from disk. Raises BadInput if a file cannot be read, parsable or not."""
    files = files or Files()
    root = files.open_template(template)
    documents = [files.open_environment(path) for path in environments]
    return Request(root, merge_environments(root, documents, parameters or {}, files), files)


@dataclass(frozen=True, slots=True)
class Hidden:
    """What an Unknown is about if it is a stored value that Heat masks."""

    parameter: str


def _hidden(section: str, parameter: str) -> Unknown:
    why = f"Heat does not reveal the hidden parameter {parameter}"
    return Unknown(f"hidden {section} {parameter}", why, about=Hidden(parameter))


def stored_request(
    template: Mapping[str, Any], environment: Mapping[str, Any], files: Mapping[str, str]
) -> Request:
    """Makes the request that Heat last got from a stack's /template, /environment and /files."""
    unmasked = {
        section: {
            name: _hidden(section, name) if value == MASK else value
            for name, value in as_map(environment.get(section)).items()
        }
        for section in ("parameters", "parameter_defaults")
    }
    root, stored = Template.from_data("template", template), {**environment, **unmasked}
    return Request(root, Environment.from_data(stored), Files(files, disk=False))


class Runtime(Protocol):
    """What only a deployed stack knows. Each answer may be, or hold, an Unknown or a Secret."""

    def resource_id(self, stack: "HotStack", name: str) -> Any: ...

    def attribute(self, stack: "HotStack", name: str, path: tuple[Any, ...]) -> Any:
        """What get_attr gives. `path` starts with the attribute's name, or is empty for all."""

    def pseudo_parameter(self, stack: "HotStack", name: str) -> Any: ...


@dataclass(frozen=True, eq=False)
class HotResource:
    """A resource as written. It evaluates its fields when they are first asked for."""

    stack: "HotStack" = field(repr=False)
    name: str
    written: dict[str, Any] = field(repr=False)
    place: Place

    @property
    def path(self) -> str:
        return ".".join((*self.stack.path, self.name))

    @property
    def lineage(self) -> list["HotResource"]:
        """Itself, then the resources that hold it, from the inside out."""
        return [self, *(self.stack.parent.lineage if self.stack.parent else ())]

    def raw(self, hot_key: str) -> Any:
        return self.written.get(self.stack.template.dialect.word(hot_key))

    def place_of(self, hot_key: str) -> Place:
        return place_of(self.written, self.stack.template.dialect.word(hot_key), self.place)

    @property
    def type(self) -> str:
        """The type as written, which is empty if it is missing or not known."""
        return name if isinstance(name := self.raw("type"), str) else ""

    @cached_property
    def target(self) -> Target:
        """What the registry makes of the type."""
        stack = self.stack
        if self.type.endswith(TEMPLATE_SUFFIXES):
            named_in = self.place_of("type").file
            return Target(stack.files.locate(self.type, named_in), is_template=True)
        return stack.environment.registry.resolve(
            self.type, self.name, lambda name: stack.types.find(name) is not None
        )

    @cached_property
    def kind(self) -> ResourceType | None:
        """The type's schema, or None for a nested template or an unknown type."""
        return None if self.target.is_template else self.stack.types.find(self.target.name)

    @cached_property
    def template(self) -> Template | None:
        """The nested template, if it is one and can be had."""
        try:
            return self.stack.files.template(self.target.name) if self.target.is_template else None
        except Unavailable:
            return None

    @cached_property
    def condition(self) -> Value:
        return self.stack.evaluation().of_condition(
            self.raw("condition"), self.place_of("condition")
        )

    @cached_property
    def enabled(self) -> bool | None:
        """Whether its condition holds, or None if that is not known."""
        return truth if isinstance(truth := self.condition.data, bool) else None

    @property
    def depends_on(self) -> list[str]:
        written = self.raw("depends_on")
        return [written] if isinstance(written, str) else [str(name) for name in as_list(written)]

    @cached_property
    def fields(self) -> dict[str, Value]:
        """Each of FIELDS that the resource has, evaluated."""
        return {
            key: self.stack.evaluation().of_value(written, self.place_of(key))
            for key in FIELDS
            if (written := self.raw(key)) is not None
        }

    @property
    def written_properties(self) -> dict[str, Any]:
        return as_map(self.raw("properties"))

    @property
    def properties(self) -> Map | Unknown:
        """Its properties with functions evaluated, but without defaults or new names."""
        data = self.fields["properties"].data if "properties" in self.fields else None
        return data if isinstance(data, Unknown | Map) else Map(as_map(data))

    def sources_of(self, property_name: str) -> list[Source]:
        """What one top-level property was made from."""
        written = self.written_properties
        if property_name not in written:
            return self.fields["properties"].sources if self.stack.template.is_call(written) else []
        return self.stack.evaluation().of_value(written[property_name], self.place).sources

    @cached_property
    def requires(self) -> list[str]:
        """The resources of its stack that Heat finishes first, without those that a type adds."""
        referred = [
            source.name
            for key in ("properties", "metadata")
            for source in self.fields.get(key, Value()).sources
            if source.origin in (Origin.RESOURCE, Origin.ATTRIBUTE)
        ]
        names = dict.fromkeys([*self.depends_on, *referred])
        return [name for name in names if name in self.stack.resources]


@dataclass(eq=False)
class HotStack:
    """A template with its parameters bound. A `blind` one knows no parameter or condition."""

    template: Template
    environment: Environment
    files: Files
    types: ResourceTypes
    runtime: Runtime
    parent: HotResource | None = None
    blind: bool = False
    _conditions: dict[str, Value | None] = field(default_factory=dict, init=False, repr=False)
    _outputs: dict[str, Value] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def of(cls, request: Request, types: ResourceTypes, runtime: Runtime) -> "HotStack":
        return cls(request.template, request.environment, request.files, types, runtime)

    @cached_property
    def path(self) -> tuple[str, ...]:
        """The names of the resources that lead to it from the root."""
        return (*self.parent.stack.path, self.parent.name) if self.parent else ()

    @cached_property
    def resources(self) -> dict[str, HotResource]:
        """Every resource by name, whether or not its condition holds."""
        return {
            name: HotResource(self, name, as_map(written), self.template.place("resources", name))
            for name, written in self.template.resources.items()
        }

    def blinded(self) -> "HotStack":
        return replace(self, blind=True)

    def evaluation(self) -> Evaluation:
        return Evaluation(self, self.blind)

    def given(self, name: str) -> tuple[Any, Place]:
        """A declared parameter's value before conversion, or None, and where that is written."""
        parameter = self.template.parameters[name]
        for values in (self.environment.parameters, self.environment.parameter_defaults):
            if values.get(name) is not None:
                return values[name], place_of(values, name, parameter.place)
        written = self.template.section("parameters")[name]
        default_key = self.template.dialect.word("default")
        return parameter.default, place_of(written, default_key, parameter.place)

    @cached_property
    def parameters(self) -> dict[str, Any]:
        """What get_param gives for each."""
        values = {}
        for name, parameter in self.template.parameters.items():
            given = None if self.blind else self.given(name)[0]
            if given is None:
                identity = f"parameter {'.'.join((*self.path, name))}"
                kind = parameter.type if parameter.type in ("string", "list") else None
                given = Unknown(identity, f"parameter {name} has no value", type=kind)
            values[name] = parameter.value_of(given, holds_secret(given))
        return values

    def output(self, name: str) -> Value:
        """Evaluates an output. The data is None if its condition is false."""
        if name not in self._outputs:
            written, word = as_map(self.template.outputs[name]), self.template.dialect.word
            place = self.template.place("outputs", name)
            guard = self.evaluation().of_condition(
                written.get(word("condition")), place_of(written, word("condition"), place)
            )
            value = Value(branched=True)
            if guard.data is not False or self.blind:
                where = place_of(written, word("value"), place)
                value = self.evaluation().of_value(written.get(word("value")), where)
            if isinstance(guard.data, Unknown):
                value.data, value.branched = guard.data, True
                value.sources = [replace(source, certain=False) for source in value.sources]
                value.faults = [replace(fault, certain=False) for fault in value.faults]
                value.expressions = [(text, at, False) for text, at, _ in value.expressions]
            value.sources += guard.sources
            value.faults += guard.faults
            self._outputs[name] = value
        return self._outputs[name]

    def condition(self, name: str) -> Value | None:
        if name not in self._conditions:
            self._conditions[name] = None
            place = self.template.place("conditions", name)
            value = self.evaluation().of_condition(self.template.conditions[name], place)
            self._conditions[name] = value
        return self._conditions[name]

    @property
    def consulted_conditions(self) -> list[str]:
        """Heat evaluates a condition only when something asks for it, and so do we."""
        return list(self._conditions)

    def look_up(self, source: Source) -> Any:
        name = source.name
        if source.origin is Origin.FILE:
            try:
                return self.files.text(self.files.locate(name, self.template.name))
            except Unavailable as error:
                return Unknown(f"file {error.name}", f"{name} was not read: {error.why}")
        if source.origin is Origin.PARAMETER:
            if name in self.parameters:
                return select_path(self.parameters[name], source.path, missing="")
            if name in self.template.pseudo_parameters:
                return self.runtime.pseudo_parameter(self, name)
        elif name in self.resources and self.resources[name].enabled is not False:
            if source.origin is Origin.RESOURCE:
                return self.runtime.resource_id(self, name)
            return self.runtime.attribute(self, name, source.path)
        return Unknown(f"undefined {name}", f"{name} is not defined")

    def facade(self, part: str) -> Any:
        if self.parent is None:
            return Unknown(f"facade {part}", "only a nested stack has a facade")
        key = part if part.islower() else part.replace("Policy", "_policy").lower()
        default = "Delete" if key == "deletion_policy" else {}
        return self.parent.fields.get(key, Value(default)).data
