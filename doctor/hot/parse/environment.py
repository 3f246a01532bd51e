"""An environment with its resource_registry, merged from files and --parameter as Heat does."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import Any

from doctor.hot.parse.document import Document
from doctor.hot.parse.files import Files
from doctor.hot.parse.template import TEMPLATE_SUFFIXES, Template
from doctor.hot.values import Map, Place, as_map, place_of

STRATEGIES = ("overwrite", "merge", "deep_merge")
COMMAND_LINE = Place("--parameter")
REGISTRY_SETTINGS = ("base_url", "hooks", "restricted_actions")


@dataclass(frozen=True, slots=True)
class Target:
    """The type or template that a name stands for. `entry` is the registry key that led to it."""

    name: str
    is_template: bool = False
    entry: str | None = None


@dataclass(frozen=True, slots=True)
class Registry:
    """A resource_registry whose file names have been located."""

    entries: Mapping[str, Any] = field(default_factory=dict)

    def resolve(self, type_name: str, resource: str, is_built_in: Callable[[str], bool]) -> Target:
        """What a resource's type stands for, or else where the strongest entry led."""
        if not any(self.entries.values()):
            return Target(type_name)
        dead_end = None
        for target in self._targets(type_name, resource, ()):
            if target.is_template or is_built_in(target.name):
                return target
            dead_end = dead_end or target
        return dead_end or Target(type_name)

    def _targets(self, name: str, resource: str, passed: tuple[str, ...]) -> Iterator[Target]:
        own = as_map(self._resources.get(resource))
        general = [
            (key, value)
            for key, value in self.entries.items()
            if key == name or (key.endswith("*") and name.startswith(key[:-1]) and name != value)
        ]
        for key, value in [(name, own.get(name)), *sorted(general, key=lambda entry: entry[0])]:
            if not isinstance(value, str) or f"{key} {value}" in passed:
                continue
            if value.endswith(TEMPLATE_SUFFIXES):
                yield Target(value, is_template=True, entry=key)
                continue
            wild = key.endswith("*") and value.endswith("*")
            mapped = value[:-1] + name[len(key) - 1 :] if wild else value
            yield from self._targets(mapped, resource, (*passed, f"{key} {value}"))
        yield Target(name)

    @property
    def _resources(self) -> dict[str, Any]:
        return as_map(self.entries.get("resources"))

    def _matching(self, resource: str) -> list[dict[str, Any]]:
        found = [as_map(v) for key, v in self._resources.items() if fnmatchcase(resource, key)]
        return [*found, as_map(self._resources.get(resource))]

    def restricted_actions(self, resource: str) -> frozenset[str]:
        return self._setting(resource, "restricted_actions")

    def hooks(self, resource: str) -> frozenset[str]:
        return self._setting(resource, "hooks")

    def _setting(self, resource: str, key: str) -> frozenset[str]:
        found: set[str] = set()
        for settings in self._matching(resource):
            words = settings.get(key) or ()
            found |= {words} if isinstance(words, str) else set(words)
        return frozenset(found)

    def below(self, resource: str, used_entry: str | None = None) -> "Registry":
        """What a nested stack gets. It loses the entry that made it, so it may wrap that type."""
        if not self.entries:
            return self
        inner = {key: v for settings in self._matching(resource) for key, v in settings.items()}
        kept = {key: value for key, value in self.entries.items() if key != used_entry}
        return Registry({**kept, "resources": inner})


@dataclass(frozen=True, slots=True)
class MergeProblem:
    """A value that Heat drops (`ignored`) or refuses (`conflict`, `unmergeable`) in a merge."""

    kind: str
    name: str
    place: Place


@dataclass(frozen=True, slots=True)
class Environment:
    """A stack's merged environment, in which a value may be an Unknown or a Secret."""

    parameters: Mapping[str, Any] = field(default_factory=dict, repr=False)
    parameter_defaults: Mapping[str, Any] = field(default_factory=dict, repr=False)
    registry: Registry = field(default_factory=Registry)
    documents: tuple[Document, ...] = field(default=(), repr=False)
    problems: tuple[MergeProblem, ...] = ()

    @classmethod
    def from_data(cls, stored: Mapping[str, Any]) -> "Environment":
        """Reads the environment that Heat stores for a stack."""
        return cls(
            as_map(stored.get("parameters")),
            as_map(stored.get("parameter_defaults")),
            Registry(as_map(stored.get("resource_registry"))),
        )


def merge_environments(
    template: Template, documents: Sequence[Document], given: Mapping[str, Any], files: Files
) -> Environment:
    """Merges files in order. `given` is from the command line, and loses to any of them."""
    merger = _Merger(template)
    parameters, defaults = Map(given, dict.fromkeys(given, COMMAND_LINE)), Map()
    registry = Map()
    for document in documents:
        sections = as_map(document.data)
        merger.merge(parameters, document, "parameters")
        merger.merge(defaults, document, "parameter_defaults")
        located = _located(as_map(sections.get("resource_registry")), document.name, files)
        registry.update({key: value for key, value in located.items() if value is not None})
        registry.places.update(located.places)
    problems = tuple(merger.problems)
    return Environment(parameters, defaults, Registry(registry), tuple(documents), problems)


def names_a_file(key: str, value: Any) -> bool:
    return isinstance(value, str) and "::" not in value and key not in REGISTRY_SETTINGS


def _located(entries: dict[str, Any], base: str, files: Files) -> Map:
    if isinstance(entries.get("base_url"), str):
        base = f"{entries['base_url'].rstrip('/')}/environment"
    located = Map(entries, getattr(entries, "places", None))
    for key, value in entries.items():
        if isinstance(value, dict):
            located[key] = _located(value, base, files)
        elif names_a_file(key, value):
            located[key] = files.locate(value, base)
    return located


class _Merger:
    def __init__(self, template: Template) -> None:
        self._declared = template.parameters
        self._chosen: dict[str, str] = {}
        self.problems: list[MergeProblem] = []

    def merge(self, into: Map, document: Document, section: str) -> None:
        new = as_map(as_map(document.data).get(section))
        strategies = as_map(as_map(document.data).get("parameter_merge_strategies"))
        is_first = not into
        for name, value in new.items():
            place = place_of(new, name, document.start)
            if section == "parameters" and name not in self._declared and not is_first:
                self.problems.append(MergeProblem("ignored", name, place))
                continue
            if value is None and not is_first:
                continue
            strategy = self._strategy(name, strategies, place)
            if strategy != "overwrite" and into.get(name) is not None:
                try:
                    value = self._joined(name, into[name], value, strategy == "deep_merge")
                except (TypeError, ValueError, AttributeError):
                    self.problems.append(MergeProblem("unmergeable", name, place))
            into[name], into.places[name] = value, place

    def _strategy(self, name: str, strategies: dict[str, Any], place: Place) -> str:
        fallback = str(strategies.get("default", "overwrite"))
        wanted = strategies.get(name, self._chosen.get(name, fallback))
        wanted = wanted if wanted in STRATEGIES else fallback
        if self._chosen.setdefault(name, wanted) != wanted:
            self.problems.append(MergeProblem("conflict", name, place))
        return wanted if wanted in STRATEGIES else "overwrite"

    def _joined(self, name: str, old: Any, new: Any, deep: bool) -> Any:
        kind = self._declared[name].type if name in self._declared else None
        if kind == "map" or (kind is None and isinstance(new, dict)):
            return _merged_maps(old, json.loads(new) if isinstance(new, str) else new, deep)
        if kind == "boolean" or isinstance(new, bool):
            raise TypeError
        if kind == "list" and isinstance(new, str) and old:
            return ",".join([old, new])
        return old + new if old else new


def _merged_maps(old: Any, new: Any, deep: bool) -> Any:
    if not old:
        return new
    merged = {**old}
    for key, value in new.items():
        if deep and isinstance(value, dict):
            merged[key] = _merged_maps(old.get(key), value, deep)
        elif deep and isinstance(value, list | str) and old.get(key):
            merged[key] = old[key] + value
        elif value is not None:
            merged[key] = value
    return merged
