"""What each resource type demands, what it does on an update or a delete, and what that costs."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cache
from typing import Any

from cattrs import Converter

from doctor.hot.types.resource_types import ResourceType
from doctor.hot.values import Unknown, reveal
from doctor.model.plan import Action, Certainty, HarmKind
from doctor.openstack.catalogue import ObjectKind, entry_of, kind_made_by
from doctor.openstack.compared import Compared

_READER = Converter(forbid_extra_keys=True, detailed_validation=False)
Conditions = Mapping[str, Any]
"""Dotted property paths, each with `set`, `unset`, or a value that it must have or hold."""


class Members(StrEnum):
    """How a group, or another type that holds a stack, comes by its members."""

    NUMBERED = "numbered"
    SCALED = "scaled"
    LAUNCHED = "launched"
    """Scaled too, but a member keeps the launch configuration that it was made from."""
    CHAINED = "chained"
    DEPLOYED = "deployed"
    REMOTE = "remote"


@dataclass(frozen=True, slots=True)
class UpdateRule:
    """What a change brings about. `changed` is a property, `*` for any, or None for any update."""

    why: str
    changed: str | None = None
    when: Conditions = field(default_factory=dict)
    advice: str | None = None
    along_with: tuple[str, ...] = ()
    """One of these properties must change too, and be set."""
    keys_in: str | None = None
    """The property that lists the only keys of `changed` that count."""


@dataclass(frozen=True, slots=True)
class Cost:
    """The harm that an action does to a resource.

    `when` is tested on what is lost: the new properties in an update, and otherwise the old.
    `kept` are paths at which the old and the new resource must share a value.
    """

    of: tuple[Action, ...]
    kind: HarmKind
    text: str
    certainty: Certainty = Certainty.WILL
    changed: str | None = None
    when: Conditions = field(default_factory=dict)
    kept: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, eq=False)
class Blocker:
    """The objects of a `kind` that have to do with a resource's own object.

    With neither `filter` nor `listed_in`, it is that object itself.
    """

    kind: str
    filter: str = ""
    """Their dotted field that holds its id."""
    holding: str = "id"
    """Its own field that has that id, where they refer to something that is its."""
    why: str = ""
    advice: str = ""
    listed_in: str = ""
    """Its own field that lists them, and after a dot the key of their ids."""
    roles: tuple[str, ...] = ()
    """Only ports in one of these roles count."""
    own_roles: tuple[str, ...] = ()
    """None counts unless the resource's own port has one of these roles."""
    whose: Mapping[str, list[Any]] = field(default_factory=dict)
    """Only those count that have one of these values in one of these fields."""
    unless: Mapping[str, list[Any]] = field(default_factory=dict)
    """None counts if the resource's object has one of these values."""
    doubt: str = ""
    """Why it may be no obstacle after all."""
    sort: str = "others"
    """The field of the fact `blockers` that lists them. Ports are sorted by their role."""


@dataclass(frozen=True, slots=True)
class Behaviour:
    """What a resource type does beyond its schema. A type with no entry follows that alone."""

    demands: tuple[Mapping[str, Any], ...] = ()
    """What Heat asks of its properties together, which its API does not say. Each may have:

    exclusive  At most one of these may be set.
    one_of     At least one must be set.
    requires   Each must be set.
    forbids    None may be set.
    needs      Each key may be set only together with one of its list.
    ordered    The numbers may not fall, from left to right.
    limits     Each key has a constraint, as in HOT. Its description completes "it must …".
    distinct   No value at these paths may be repeated.
    among      Each value at the key's path must be one of those at the other path.

    These say where it holds:

    in         On each item of this list, or on this map. A path has dots.
    when       While a key has one of its values (null: it is left out).
    unless     Not if one of these is given.
    from_nova, before_nova
               From or before a microversion, given with its release. `refused` then says what
               Heat refuses, and `instead` what to do. Here a `when` is itself the fault.
    """
    unique: tuple[Mapping[str, Any], ...] = ()
    """No two may share all the properties `by`, `when` as in `demands`. `check` words that."""
    suits: tuple[Mapping[str, Any], ...] = ()
    """Its `key` must be one of those `allowed` with `their_key` of the resource in `other`."""
    successor: str | None = None
    """What to use in place of a type that is deprecated, or that builds nothing any more."""
    replaces: tuple[UpdateRule, ...] = ()
    """Replacements that the type asks for, though the property may change in place."""
    remarks: tuple[UpdateRule, ...] = ()
    """What else to know about an update in place."""
    replaced_by_metadata: bool = False
    object: ObjectKind | None = None
    """The kind of object that Heat looks at for it. It follows from `made_by` and `broken`."""
    has_object: bool = True
    """False if Heat looks at nothing in the cloud for it, even with --converge."""
    survives_failure: bool = False
    """A failed resource is kept if its object exists and is not broken."""
    observed: tuple[str, ...] = ()
    """Properties that --converge compares with the object's field of the same name."""
    unsettled: tuple[str, ...] = ()
    """Those that it compares in a form of its own, and often finds changed when they are not."""
    waits_for_subnets: bool = False
    """Heat may make it depend on its stack's subnets and router interfaces, unasked."""
    cannot_be_replaced_while: Blocker | None = None
    cannot_be_deleted_while: tuple[Blocker, ...] = ()
    deleted_with_it: tuple[Blocker, ...] = ()
    """What its service deletes along with it, whoever made that."""
    cut_off_without_it: tuple[Blocker, ...] = ()
    makes_ports: bool = False
    """Its service makes ports for it, which do not say whose they are."""
    compared: Mapping[str, Compared] = field(default_factory=dict)
    """The properties that the live object must agree with, in the order of putting them back."""
    never_shrinks: str | None = None
    inert: bool = False
    deploys: bool = False
    """It runs again on any update, and its config may have inputs that replace it."""
    members: Members | None = None
    definition: str | None = None
    """The property that holds the type and properties of every member."""
    member_type: str = ""
    sizes: Mapping[str, str] = field(default_factory=dict)
    """The properties that give a scaling group's `least`, `most` and `wanted` size."""
    adjusts: Mapping[str, str] = field(default_factory=dict)
    """The properties that give a scaling policy's `group`, `how`, `by` and `least_step`."""
    refetches: bool = False
    """Its nested template is at a URL, which Heat reads again on every update."""
    reference: str | None = None
    """The property, if set, that get_resource gives."""
    reference_attribute: str | None = None
    """The attribute that get_resource gives."""
    opaque_reference: bool = False
    """get_resource gives something that only Heat knows."""
    mirrors: Mapping[str, str] = field(default_factory=dict)
    """Attributes that give a property back, if it is set."""
    derived: tuple[str, ...] = ()
    """Attributes that differ exactly when the properties do."""
    renewed: tuple[str, ...] = ()
    """Attributes that are sure to differ after a replacement."""
    follows: Mapping[str, list[str]] = field(default_factory=dict)
    """The properties that can move an attribute. By default its namesake, or else all."""
    grows: tuple[str, ...] = ()
    """Attributes whose lists others add to. Heat reads them again after any change."""
    concealed: tuple[str, ...] = ()
    """Properties that end up in user_data, or on a server, and are never shown."""
    carries: tuple[str, ...] = ()
    """Properties that it only hands on. They are concealed if they reach one that is."""
    harms: tuple[Cost, ...] = ()
    advice: Mapping[str, str] = field(default_factory=dict)
    """How to avoid the replacement that a change to each property brings."""


def behaviour_of(kind: ResourceType | None) -> Behaviour:
    """The behaviour of a type, or the default for one that is not known."""
    return behaviour_named(kind.name if kind else "")


@cache
def behaviour_named(type_name: str) -> Behaviour:
    """The behaviour of the type that Heat itself calls so."""
    behaviour, kind = _READER.structure(entry_of(type_name), Behaviour), kind_made_by(type_name)
    is_observed = kind and kind.broken is not None and (behaviour.has_object or behaviour.deploys)
    return replace(behaviour, object=kind) if is_observed else behaviour


def values_at(data: Any, path: str) -> list[Any]:
    """The values at a dotted path. A list on the way gives all its items, and an absence None."""
    return list(_descend(reveal(data), path.split(".")))


def _descend(data: Any, steps: list[str]) -> Iterator[Any]:
    if isinstance(data, list) and data:
        for item in data:
            yield from _descend(item, steps)
    elif not steps or isinstance(data, Unknown):
        yield data
    else:
        yield from _descend(data.get(steps[0]) if isinstance(data, dict) else None, steps[1:])


def holds(conditions: Conditions, properties: Any) -> bool | None:
    """Whether the properties meet the conditions, or None if that rests on an unknown value."""
    truths = [_holds(wanted, values_at(properties, path)) for path, wanted in conditions.items()]
    return False if False in truths else None if None in truths else True


def _holds(wanted: Any, values: list[Any]) -> bool | None:
    if wanted in ("set", "unset"):
        return any(bool(value) is (wanted == "set") for value in values)
    if wanted in values:
        return True
    return None if any(isinstance(value, Unknown) for value in values) else False
