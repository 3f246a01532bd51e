"""Compares one property with the live object, as a type's `compared` entry says.

Both sides become items, which are flat maps of text. A single value is one item with the field
`value`. An Unknown in a wanted item agrees with anything.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from fnmatch import fnmatchcase
from ipaddress import ip_interface
from math import ceil
from typing import Any

from doctor.hot.values import Unknown, as_list, as_map, unknown_roots
from doctor.model import Json
from doctor.openstack.security_rules import SecurityRule, rule_from_neutron, rules_of_group

Item = Mapping[str, Any]
VALUE = "value"
NAME = "name"
"""In a live item: the name of the object whose id it holds."""
OWNER = "project_id"
"""Stands for a property where an object is in another project than its stack."""
_RULE_FIELDS = (
    *("direction", "ethertype", "protocol", "port_range_min", "port_range_max"),
    *("remote_ip_prefix", "remote_group_id", "remote_address_group_id"),
)


class Form(StrEnum):
    VALUE = "value"
    TEXT = "text"
    """Free text, in which every letter counts."""
    SIZE = "size"
    """Only a larger one was changed by hand. A smaller one is an update that did not work."""
    LIST = "list"
    """Of values or of maps, in any order."""
    RECORD = "record"
    """One map, of which `keys` count."""
    ADDRESSES = "addresses"
    """A list to which Neutron adds the addresses that IPv6 hosts choose for themselves."""
    NETWORKS = "networks"
    """A list of CIDRs, of which the service keeps no host part."""
    AMONG = "among"
    """One value, in a live list that others may add to."""
    MAP = "map"
    RULES = "rules"
    ENTRY = "entry"
    """The resource's properties are together one item of the live list."""


@dataclass(frozen=True, slots=True)
class Compared:
    """How a property is compared, and what to say and do when it differs.

    Commands and `shown` are pieces of text in which `{id}` is the object's id, `{parent}` its
    parent's, and any other `{field}` is an item's. A piece, or a part between commas, is left out
    if its field is unset.
    """

    live: str
    """The dotted field of the live object."""
    change: str
    """Ends the sentence "The server … ", for a difference that is only a warning."""
    loss: str | None = None
    """The same where something that is wanted is absent or switched off, which is an error."""
    lost_at: str = "false"
    """The live value at which a single one counts as switched off."""
    form: Form = Form.VALUE
    keys: Mapping[str, str] = field(default_factory=dict)
    """For a list of maps: each key of the template that counts, with the service's own."""
    chosen: tuple[str, ...] = ()
    """Those of the service's keys that it fills in for each object, and that no edit should pin."""
    names: str | None = None
    """The kind of object that the value, or the first of `keys`, names."""
    by_default: bool = False
    """Whether Heat's default is compared when the template says nothing."""
    unset: tuple[Any, ...] = (None, "", [], {})
    """The values with which a template leaves the choice to the service."""
    of: str | None = None
    """The kind of the live object, if the resource makes none. Others may add to its list."""
    on_ports: bool = False
    """The field is that of each port of the server."""
    ignored_with: str | None = None
    """A property beside which Heat does not apply this one."""
    unless: Mapping[str, list[str]] = field(default_factory=dict)
    """Fields of the live object, with globs that show that a service manages this property."""
    action: str | None = None
    """The entry in the server's list of actions that alone can change it."""
    added_by_services: tuple[str, ...] = ()
    """Globs for the names of objects that a service adds, which putting back must keep."""
    rounded_to: int | None = None
    """The multiple to which some back ends round a size up."""
    cannot_shrink: Mapping[str, str | None] = field(default_factory=dict)
    """Sizes of the named object, each with the live field that must be set for it to count."""
    if_larger: str = ""
    """What is said in place of the way back, where one of those sizes has grown."""
    if_added: str = ""
    """What else than a person may have added an item, where no record tells."""
    shown: tuple[str, ...] = ("{value}",)
    put_back: tuple[str, ...] = ()
    """The `openstack` command that sets the whole property."""
    each: tuple[str, ...] = ()
    """Its further arguments for each wanted item. Without `put_back`, see `add`."""
    flags: Mapping[str, str] = field(default_factory=dict)
    """Its further arguments, by a `field=value` that a wanted item has."""
    clear: tuple[str, ...] = ()
    """The command in place of `put_back` where no item is wanted."""
    then: tuple[str, ...] = ()
    """A command that must follow it."""
    add: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()
    """The commands for one item that is missing, and for one that was added."""
    destroys: bool = False
    """Whether putting it back loses data."""
    caution: str = ""
    """What to know before putting it back, or why that cannot be done."""
    on_update: str = ""
    """What updates do about it, beyond leaving it alone until the template changes it."""
    on_edit: str = ""
    """What to know before making the template match."""
    can_be_matched: bool = True
    """False where the update that did so would fail, or would undo what is to be kept."""

    @property
    def named_field(self) -> str:
        return next(iter(self.keys.values()), VALUE)

    @property
    def is_free_text(self) -> bool:
        return self.form in (Form.TEXT, Form.MAP)


def live_value(compared: Compared, live: Json) -> Any:
    """What the object, as its service shows it, has for the property. Unknown if it has no say."""
    value: Any = live
    for step in compared.live.split("."):
        if isinstance(value, list):
            return [as_map(each).get(step) for each in value]
        if step not in as_map(value):
            return Unknown(compared.live, f"the service does not show its {compared.live}")
        value = value[step]
    return value


def wanted_items(compared: Compared, value: Any, object_id: str) -> list[Item] | None:
    """None if not even their number is known."""
    if isinstance(value, Unknown):
        return None
    if compared.form is Form.RULES:
        if not all(isinstance(entry, dict) for entry in as_list(value)):
            return None
        if unknown_roots([(rule.get("direction"), rule.get("remote_mode")) for rule in value]):
            return None
        rules = dict.fromkeys(rules_of_group({"rules": value}, object_id))
        return [_rule_item(rule) for rule in rules]
    if compared.keys and any(isinstance(entry, Unknown) for entry in as_list(value)):
        return None
    return _items(compared, value, compared.keys)


def live_items(compared: Compared, value: Any) -> list[Item]:
    if compared.form is Form.RULES:
        return [
            {**_rule_item(rule_from_neutron(rule)), "rule_id": rule["id"]}
            for rule in as_list(value)
        ]
    return _items(compared, value, {key: key for key in compared.keys.values()})


def _items(compared: Compared, value: Any, keys: Mapping[str, str]) -> list[Item]:
    if compared.form is Form.MAP:
        return [{"key": str(key), VALUE: _as_nova_keeps(v)} for key, v in as_map(value).items()]
    entries = [each for each in (value if isinstance(value, list) else [value]) if _is_set(each)]
    if keys:
        return [
            {own: _text(given) for key, own in keys.items() if _is_set(given := entry.get(key))}
            for entry in map(as_map, entries)
        ]
    if compared.is_free_text:
        return [
            {VALUE: each if isinstance(each, Unknown) else str(each).strip()} for each in entries
        ]
    if compared.form is Form.NETWORKS:
        entries = [_as_network(each) for each in entries]
    items = {_text(each): None for each in entries}
    return [{VALUE: each} for each in items]


def _is_set(value: Any) -> bool:
    return value is not None and value != ""


def _as_network(value: Any) -> Any:
    with suppress(ValueError):
        return ip_interface(value).network if isinstance(value, str) else value
    return value


def _as_nova_keeps(value: Any) -> Any:
    if unknown := unknown_roots(value):
        return next(iter(unknown))
    return value if isinstance(value, str) else json.dumps(value)


def _text(value: Any) -> Any:
    if isinstance(value, Unknown):
        return value
    return json.dumps(value) if isinstance(value, bool) else str(value)


def _rule_item(rule: SecurityRule) -> Item:
    fields = zip(_RULE_FIELDS, rule, strict=True)
    return {name: _text(value) for name, value in fields if value is not None}


@dataclass(frozen=True, slots=True)
class Matching:
    kept: Sequence[Item]
    """The live items that are wanted."""
    missing: Sequence[Item]
    added: Sequence[Item]
    spared: Sequence[Item] = ()
    """The live items that a service added."""

    @property
    def differs(self) -> bool:
        return bool(self.missing or self.added)


def match_items(compared: Compared, wanted: Sequence[Item], live: Sequence[Item]) -> Matching:
    """Pairs each wanted item with a live one. Those that say most choose first."""
    left, kept, missing = list(live), [], []
    for item in sorted(wanted, key=lambda each: -len(_known(each))):
        if found := next((each for each in left if _agrees(compared, item, each)), None):
            left.remove(found)
            kept.append(found)
        elif compared.keys or not any(_agrees(compared, item, each) for each in kept):
            # A template may ask twice for one thing, by its name and by its id.
            missing.append(item)
    if compared.form is Form.SIZE and not _has_grown(missing, left):
        return Matching(live, (), ())
    added = [each for each in left if not _is_excused(compared, each, wanted)]
    spared = [each for each in added if is_a_services(compared, each.get(NAME))]
    added = [each for each in added if each not in spared]
    return Matching(kept, [each for each in wanted if each in missing], added, spared)


def is_a_services(compared: Compared, name: str | None) -> bool:
    return any(fnmatchcase(name or "", glob) for glob in compared.added_by_services)


def may_be_rounded(compared: Compared, wanted: Iterable[Item], live: Iterable[Item]) -> bool:
    """Whether the live size is the one that a back end which rounds up would have given."""
    step = compared.rounded_to
    sizes = ((str(was[VALUE]), str(now[VALUE])) for was in wanted for now in live)
    return step is not None and any(
        was.isdecimal() and now == str(ceil(int(was) / step) * step) for was, now in sizes
    )


def _has_grown(wanted: Iterable[Item], live: Iterable[Item]) -> bool:
    return any(float(now[VALUE]) > float(was[VALUE]) for was in wanted for now in live)


def _is_excused(compared: Compared, item: Item, wanted: Sequence[Item]) -> bool:
    if compared.form is Form.RULES:  # Some releases take two spellings of a rule for two rules.
        return any(_agrees(compared, each, item) for each in wanted if each == _known(each))
    is_self_made = compared.form is Form.ADDRESSES and "ff:fe" in item.get("ip_address", "")
    return is_self_made or bool(compared.of) or compared.form is Form.AMONG


def _known(item: Item) -> Item:
    return {name: value for name, value in item.items() if not isinstance(value, Unknown)}


def _agrees(compared: Compared, wanted: Item, live: Item) -> bool:
    """A field that a rule leaves out means "any". Elsewhere it means that the service chooses."""

    def is_same(name: str) -> bool:
        asked, found = wanted.get(name), live.get(name)
        if isinstance(asked, Unknown) or asked == found:
            return True
        if compared.names and name == compared.named_field:
            return bool(asked == live.get(NAME))
        return not compared.is_free_text and _spelt(asked) == _spelt(found)

    return all(map(is_same, _RULE_FIELDS if compared.form is Form.RULES else wanted))


def _spelt(text: str | None) -> Any:
    """Addresses have many spellings, and so have a MAC and a truth."""
    with suppress(ValueError):
        return ip_interface(text or "")
    return text and text.lower().replace("-", ":")
