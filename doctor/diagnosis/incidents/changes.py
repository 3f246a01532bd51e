"""Turns each changed property into incidents, with its two values and the way to put it back."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from doctor.hot.evaluate.nesting import MEMBER_PROPERTY
from doctor.model import Json
from doctor.model.case import Incident
from doctor.model.findings import LiveDifference
from doctor.model.snapshot import ChangedProperty, Kind, ResourcePath, Snapshot
from doctor.model.times import format_time
from doctor.openstack.behaviour import behaviour_named
from doctor.openstack.catalogue import ALL_KINDS, PORT, SERVER
from doctor.openstack.compared import NAME, OWNER, VALUE, Compared, Form, Item, may_be_rounded
from doctor.openstack.rows import Row, rows_of
from doctor.secrets.redaction import MASK

_FIELD = re.compile(r"\{(\w+)\}")
_OPTION = re.compile(r"-(?!\d+$)")
_IN_ANOTHER_PROJECT = Compared(OWNER, "is in another project than its stack")
_PENDING = "The update that failed changes this property too, so finish that first, and ask again."
_PERHAPS_ROUNDED = "has been rounded up by its back end, or extended"
_UNCONFIRMED = "VERIFY_RESIZE"


def changed(rows: Mapping[str, Row], snapshot: Snapshot) -> Iterator[Incident]:
    paths = {row.id: path for path, row in rows.items() if row.kind}
    servers = snapshot.inventory.get(SERVER.name)
    waiting = {
        i for i, it in (servers.objects if servers else {}).items() if it.status == _UNCONFIRMED
    }
    resized, shared = set(), _shared_stacks(snapshot) if snapshot.changes else []
    parents = {
        i: it.parent_id for held in snapshot.inventory.values() for i, it in held.objects.items()
    }
    for change in (each for each in snapshot.changes if each.path in rows and each.object_ids):
        row = rows[change.path]
        known = {OWNER: _IN_ANOTHER_PROJECT, **behaviour_named(row.type).compared}
        if compared := known.get(change.property):
            is_waiting = row.id in waiting and compared.action == "resize"
            resized |= {row.id} if is_waiting else set()
            for part in _parts(compared, change):
                incident = _incident(row, compared, part, paths, parents.get(row.id, ""))
                more = {
                    "unconfirmed": is_waiting,
                    "is_shared": any(map(row.stack.path.is_within, shared)),
                }
                yield replace(incident, state={**incident.state, **more})
    for row in (each for each in rows.values() if each.kind and each.id in waiting - resized):
        yield _about(row, {"object": SERVER.name, "property": "status", "unconfirmed": True})


def _shared_stacks(snapshot: Snapshot) -> list[ResourcePath]:
    """The groups of several members, and the stacks whose template is used twice."""
    holders = [each for each in rows_of(snapshot.stacks) if each.resource.child_id]
    uses = Counter(each.type for each in holders)
    sizes = {stack.id: len(stack.resources) for stack in snapshot.stacks}

    def is_shared(holder: Row) -> bool:
        if holder.type in MEMBER_PROPERTY:
            return sizes.get(holder.resource.child_id, 0) > 1
        return uses[holder.type] > 1 and not holder.type.startswith(("OS::Heat::", "AWS::"))

    return [each.path for each in holders if is_shared(each)]


def _parts(compared: Compared, change: ChangedProperty) -> Iterator[ChangedProperty]:
    """Where items are put back one at a time, each is a change of its own."""
    if not compared.add:
        yield change
        return
    left = list(change.added)
    for item in change.missing:
        now = [
            each
            for each in left
            if item.get("key", MASK) != MASK and each.get("key") == item["key"]
        ]
        left = [each for each in left if each not in now]
        yield replace(change, wanted=(item,), missing=(item,), live=tuple(now), added=())
    for item in left:
        yield replace(change, wanted=(), missing=(), live=(item,), added=(item,))


def _incident(
    row: Row, compared: Compared, change: ChangedProperty, paths: Mapping[str, str], parent: str
) -> Incident:
    kind = ALL_KINDS[compared.of] if compared.of else row.kind or SERVER
    holder = PORT if compared.on_ports else kind
    live, spared = (
        [_by_name(compared, item) if change.by_name else item for item in items]
        for items in (change.live, _spared(change, change.object_ids[0]))
    )
    expected, actual = _shown(compared, change.wanted), _shown(compared, [*live, *spared])
    is_loss = _is_loss(compared, change)
    commands = [
        each for id_ in change.object_ids for each in _commands(compared, change, id_, parent)
    ]
    is_rounded = may_be_rounded(compared, change.wanted, change.live)
    how = _PERHAPS_ROUNDED if is_rounded else compared.change
    caution = compared.caution
    if change.added and compared.if_added:
        caution = f"{compared.if_added} {caution}".strip()
    if change.is_final:
        commands, caution = [], compared.if_larger
    if change.is_pending and commands and not is_loss:
        commands, caution = [], _PENDING
    is_hidden = any(MASK in word for command in commands for word in command)
    state = {
        "object": kind.name,
        "service": holder.service.label,
        "property": change.property,
        "is_loss": is_loss,
        "is_part": bool(compared.of),
        "how": compared.loss if is_loss else how,
        "expected": _with_paths(expected, paths),
        "actual": _with_paths(actual, paths),
        "commands": [] if is_hidden else commands,
        "is_hidden": is_hidden,
        "is_final": change.is_final,
        "destroys": compared.destroys,
        "caution": caution,
        "edit": _edit(compared, change, live),
        "on_edit": compared.on_edit,
        "can_be_matched": compared.can_be_matched,
        "on_update": compared.on_update,
        "changed_at": change.changed_at and format_time(change.changed_at),
        "changed_object": row.path if holder is row.kind else f"the {holder.name} of {row.path}",
        "changed_by": change.changed_by or None,
        "after_failure": change.after_failure,
        "rule_id": change.added[0].get("rule_id") if change.added else None,
    }
    return replace(
        _about(row, state),
        since=change.changed_at if change.changed_by else None,
        differences=(LiveDifference(row.path, change.property, expected, actual),),
    )


def _about(row: Row, state: Json) -> Incident:
    return drift_incident(row, {"drift": "changed", "object_id": row.id, **state})


def drift_incident(row: Row, state: Json) -> Incident:
    return Incident(
        kind=Kind.VANISHED,
        path=row.path,
        type=row.type,
        physical_id=row.id,
        stack_id=row.stack.id,
        stack_name=row.stack.name,
        state=state,
    )


def _is_loss(compared: Compared, change: ChangedProperty) -> bool:
    """A single value is lost only if nothing has taken its place, or it is switched off."""
    if compared.form is Form.VALUE and any(i.get(VALUE) != compared.lost_at for i in change.live):
        return False
    return bool(compared.loss and change.missing)


def _spared(change: ChangedProperty, object_id: str) -> list[Item]:
    return [item for item in change.spared if item.get("object_id") == object_id]


def _by_name(compared: Compared, item: Item) -> Item:
    return {**item, compared.named_field: item[NAME]} if NAME in item else item


def _with_paths(text: str | None, paths: Mapping[str, str]) -> str:
    """Says which resource an id is."""
    words = (text or "none").split(" ")
    return " ".join(
        word.replace(id_, f"{id_} ({paths[id_]})") if (id_ := word.rstrip(",")) in paths else word
        for word in words
    )


def _shown(compared: Compared, items: Iterable[Item]) -> str | None:
    texts = (" ".join(_filled(compared.shown, _spelt_out(compared, item))) for item in items)
    return ", ".join(texts) or None


def _spelt_out(compared: Compared, item: Item) -> Item:
    """Adds to a rule the fields in which people and the client speak of it."""
    if compared.form is not Form.RULES:
        return item
    low, high = item.get("port_range_min"), item.get("port_range_max")
    more = {"protocol": "any", "towards": "to" if item.get("direction") == "egress" else "from"}
    if not any(name.startswith("remote_") for name in item):
        more["anywhere"] = "anywhere"
    if "icmp" in item.get("protocol", ""):
        more |= {name: end for name, end in (("icmp_type", low), ("icmp_code", high)) if end}
    elif low:
        more["ports"] = low if high in (low, None) else f"{low}:{high}"
    # The direction becomes an option, and a bundle may say anything.
    direction = item["direction"] if item.get("direction") in ("ingress", "egress") else MASK
    return {**more, **item, "direction": direction}


def _filled(pieces: Iterable[str], item: Item) -> list[str]:
    """The words of each piece that the item can fill. A value stays one word, whatever it holds."""

    def word(written: str) -> str | None:
        parts = [part for part in written.split(",") if item.keys() >= set(_FIELD.findall(part))]
        return ",".join(_FIELD.sub(lambda m: item[m[1]], part) for part in parts) if parts else None

    filled = ([word(each) for each in piece.split()] for piece in pieces)
    return [each or "" for words in filled if None not in words for each in words]


def _commands(
    compared: Compared, change: ChangedProperty, object_id: str, parent: str
) -> list[list[str]]:
    def words(pieces: Sequence[str], item: Item) -> list[str]:
        given = {**_spelt_out(compared, item), "id": object_id, "parent": parent or MASK}
        # A value from the cloud must not turn into an option.
        return _filled(pieces, {k: MASK if _OPTION.match(v) else v for k, v in given.items()})

    commands = [words(compared.add, item) for item in change.missing if compared.add]
    commands += [words(compared.remove, item) for item in change.added if compared.remove]
    if compared.clear and not change.wanted:
        commands.append(words(compared.clear, {}))
    elif compared.put_back:
        items = [*change.wanted, *_spared(change, object_id)]
        has = {f"{name}={text}" for item in items for name, text in item.items()} or {""}
        further = [word for item in items for word in words(compared.each, item)]
        further += words([flag for key, flag in compared.flags.items() if key in has], {})
        further += [MASK] * any(MASK in text for text in has)
        if further or not compared.flags:
            commands += [[*words(compared.put_back, {}), *further], words(compared.then, {})]
    return [command for command in commands if command]


def _edit(compared: Compared, change: ChangedProperty, live: Sequence[Item]) -> str:
    """Ends the sentence "To keep it as it is, …"."""
    name = change.property
    if compared.form is Form.AMONG:
        return f"take `{name}` out"
    if compared.form is Form.ENTRY:
        return "take the resource out"
    if (
        compared.form is Form.RULES
        and change.missing
        and change.missing[0].get("direction") == "egress"
    ):
        return f"list under `{name}` just the egress rules that should stay"
    if compared.add and not live:
        return f"take {_shown(compared, change.wanted)} out of `{name}`"
    asked = {key for item in change.wanted for key in item}
    own = [{k: v for k, v in i.items() if k in asked or k not in compared.chosen} for i in live]
    values = [_as_written(compared, item) for item in own]
    if compared.form is Form.MAP:
        return f"put {json.dumps(values[0], ensure_ascii=False)[1:-1]} in `{name}`"
    if compared.form is Form.RULES and "remote_address_group_id" in values[0]:
        return f"add a rule to `{name}` for each range of the address group, as Heat can name none"
    if compared.form is Form.RULES and values[0].get("direction") == "egress":
        # Heat deletes the default egress rules once the template has one of its own.
        return f"add {json.dumps(values[0])} to `{name}`, with any default egress rule to keep"
    if compared.add:
        return f"add {json.dumps(values[0])} to `{name}`"
    if compared.form in (Form.LIST, Form.ADDRESSES, Form.NETWORKS):
        return f"set `{name}` to {json.dumps(values)}"
    value = values[0] if values else None
    is_plain = isinstance(value, str) and not compared.is_free_text
    return f"set `{name}` to {value if is_plain else json.dumps(value, ensure_ascii=False)}"


def _as_written(compared: Compared, item: Item) -> Any:
    if compared.form is Form.MAP:
        return {item.get("key"): item.get(VALUE)}
    if compared.form is Form.RULES:
        mode = {"remote_mode": "remote_group_id"} if "remote_group_id" in item else {}
        return {name: text for name, text in item.items() if name != "rule_id"} | mode
    written = {key: item[own] for key, own in compared.keys.items() if own in item}
    return written or item.get(VALUE)
