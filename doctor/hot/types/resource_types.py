"""Heat's resource types, and a resource's properties as its type renames, converts and fills them.

The types are a snapshot of one release, which a cloud's own schemas may overlay.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

import yaml

from doctor.hot.types.schema import Schema, read_schemas
from doctor.hot.values import Map, Unknown, reveal
from doctor.secrets.secret import Secret


@dataclass(frozen=True, slots=True)
class Rename:
    """A property's change of name. Its paths have no list indexes, as in ("networks", "uuid")."""

    old: tuple[str, ...]
    new: tuple[str, ...]
    appends: bool = False
    """The old value becomes an item of the new list."""


@dataclass(frozen=True, slots=True)
class Lookup:
    """Heat turns a name at this path into an id. `finds` is such as `network` or `image`."""

    path: tuple[str, ...]
    finds: str


@dataclass(frozen=True)
class ResourceType:
    """What Heat's schemas say of one resource type."""

    name: str
    implementation: str = ""
    """Heat's class. An update replaces a resource whose class changes."""
    properties: Mapping[str, Schema] = field(default_factory=dict)
    attributes: Mapping[str, str] = field(default_factory=dict)
    """Each attribute has its type, or `any`."""
    update_policy: Mapping[str, Schema] = field(default_factory=dict)
    renames: tuple[Rename, ...] = ()
    dropped: tuple[tuple[str, ...], ...] = ()
    lookups: tuple[Lookup, ...] = ()
    status: str = "SUPPORTED"
    placeholder: bool = False
    """Like OS::Heat::None, it takes any property and makes nothing."""
    open_attributes: bool = False
    """It answers for attributes that it does not list, as a group does for its members'."""
    snapshots: bool = False
    """It allows `deletion_policy: Snapshot`."""

    @property
    def is_retired(self) -> bool:
        """It makes nothing in the snapshot's release, but does in an older one."""
        return self.placeholder and self.name != "OS::Heat::None"

    @cached_property
    def defaults(self) -> Mapping[str, Any]:
        """Every property as it is if the template gives none."""
        return _filled(self.properties, {})


@cache
def _snapshot() -> Any:
    return json.loads((Path(__file__).parent / "data/resource_types.json").read_bytes())


def snapshot_release() -> str:
    """The release of Heat from which the built-in types were taken."""
    return str(_snapshot()["release"])


def custom_constraint_names() -> list[str]:
    return list(_snapshot()["custom_constraints"])


@cache
def _built_in(name: str) -> ResourceType:
    written = _snapshot()["types"][name]
    return ResourceType(
        name=name,
        implementation=written["class"],
        properties=read_schemas(written["properties"]),
        attributes=written["attributes"],
        update_policy=read_schemas(written.get("update_policy", {})),
        renames=tuple(
            Rename(tuple(old), tuple(new), appends)
            for old, new, appends in written.get("renames", ())
        ),
        dropped=tuple(map(tuple, written.get("dropped", ()))),
        lookups=tuple(Lookup(tuple(path), finds) for path, finds in written.get("lookups", ())),
        status=written["status"],
        placeholder=written.get("placeholder", False),
        open_attributes=written.get("open_attributes", False),
        snapshots=written.get("snapshots", False),
    )


class ResourceTypes:
    """Finds types by name or alias. `live` holds a cloud's own schemas, by the type's name."""

    def __init__(
        self, aliases: Mapping[str, str] | None = None, live: Mapping[str, Any] | None = None
    ) -> None:
        self.aliases = aliases or {}
        self._live = live or {}
        self._found: dict[str, ResourceType | None] = {}

    @property
    def names(self) -> list[str]:
        return [*_snapshot()["types"], *self._live]

    def find(self, name: str) -> ResourceType | None:
        if name not in self._found:
            self._found[name] = self._look_up(name)
        return self._found[name]

    def _look_up(self, name: str) -> ResourceType | None:
        canonical = canonical_type(name, self.aliases)
        known = _built_in(canonical) if canonical in _snapshot()["types"] else None
        live = self._live.get(name)
        # A type that makes nothing has no properties.
        if live is None or (known and known.placeholder and not live["properties"]):
            return known
        base = ResourceType(name, name, open_attributes=True, snapshots=True)
        if known and not known.placeholder:
            base = known
        attributes = {key: about.get("type", "any") for key, about in live["attributes"].items()}
        return replace(
            base,
            properties=read_schemas(live["properties"], base.properties),
            attributes={**attributes, **base.attributes},
        )


@cache
def built_in_aliases() -> Mapping[str, str]:
    aliases: dict[str, str] = yaml.safe_load(
        (Path(__file__).parent / "data/aliases.yaml").read_bytes()
    )
    return aliases


def canonical_type(name: str, extra: Mapping[str, str]) -> str:
    """Heat's own name for a type, following `extra` aliases first and then the built-in ones."""
    seen = set()
    while name not in seen:
        seen.add(name)
        name = _translate(name, extra) or _built_in_target(name) or name
        if len(seen) > len(extra) + len(built_in_aliases()):
            break  # A wildcard that maps onto itself grows the name for ever.
    return name


@lru_cache(maxsize=1024)
def _built_in_target(name: str) -> str | None:
    return _translate(name, built_in_aliases())


def _translate(name: str, aliases: Mapping[str, str]) -> str | None:
    if name in aliases:
        return aliases[name]
    for alias, target in aliases.items():
        if alias.endswith("*") and name.startswith(alias[:-1]):
            rest = name[len(alias) - 1 :]
            return target[:-1] + rest if target.endswith("*") else target
    return None


def effective_properties(kind: ResourceType, given: Mapping[str, Any]) -> dict[str, Any]:
    """Every property of the type; None for one that is unset. Names are not turned into ids."""
    schemas, current = kind.properties, translated(kind, given)
    own = {name: _converted(schemas[name], current[name]) for name in current if name in schemas}
    return {**kind.defaults, **own}


def translated(kind: ResourceType, given: Mapping[str, Any]) -> Any:
    """The properties with old names replaced by current ones. Their places are kept."""
    result: Any = given
    for rename in kind.renames:
        result = _renamed(result, rename, 0)
    for path in kind.dropped:
        if len(path) == 1 and path[0] in result:
            result = _copy(result)
            del result[path[0]]
    return result


def _copy(data: Mapping[str, Any]) -> Map:
    return Map(data, dict(getattr(data, "places", {})))


def _renamed(data: Any, rename: Rename, depth: int) -> Any:
    if isinstance(data, list):
        return [_renamed(item, rename, depth) for item in data]
    old, new = rename.old[depth], rename.new[min(depth, len(rename.new) - 1)]
    if not isinstance(data, dict) or old not in data:
        return data
    result = _copy(data)
    if depth + 1 < len(rename.old):
        if old == new and len(rename.new) > depth + 1:
            result[old] = _renamed(data[old], rename, depth + 1)
        return result
    if depth + 1 < len(rename.new):
        return data
    value = result.pop(old)
    if value is not None and (value or not result.get(new)):
        if rename.appends and isinstance(earlier := result.get(new) or [], list):
            value = [*earlier, *(value if isinstance(value, list) else [value])]
        result[new] = value
        if old in result.places:
            result.places[new] = result.places[old]
    return result


def _filled(schemas: Mapping[str, Schema], given: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: _converted(schema, given.get(name))
        if name in given or schema.default is not None
        else None
        for name, schema in schemas.items()
    }


def _converted(schema: Schema, value: Any) -> Any:
    if isinstance(value, Unknown):
        return value
    if isinstance(value, Secret):
        return Secret(_converted(schema, reveal(value)))
    try:
        value = schema.convert(value)
    except ValueError:
        return value
    if schema.keys is not None:
        return _filled(schema.keys, value)
    return [_converted(schema.item, item) for item in value] if schema.item else value
