"""The security group rule that a new one repeats, and where it came from."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from doctor.model.errors import Unreadable
from doctor.openstack.projects import at_once
from doctor.openstack.security_rules import (
    DEFAULT_RULES,
    SecurityRule,
    rule_from_entry,
    rule_from_neutron,
)
from doctor.probes._owners import OwningResource, in_any_stack
from doctor.probes.context import ProbeContext
from doctor.probes.declaration import finds
from doctor.probes.network import _neutron as neutron

_OWN = "own"


@dataclass(frozen=True)
class Allowed:
    direction: Annotated[str, "Whether it is ingress or egress"]
    ethertype: Annotated[str, "Whether it is IPv4 or IPv6"]
    protocol: Annotated[str | None, "Its protocol, if it has one"]
    ports: Annotated[str, "Its port or range of ports, which is empty for all"]
    remote_prefix: Annotated[str | None, "The range at the other end"]
    remote_group: Annotated[str | None, "The id of the group at the other end, or `own`"]
    indexes: Annotated[list[int], "The entries of a group's `rules` that allow it"]


@dataclass(frozen=True)
class RepeatedRule:
    id: Annotated[str | None, "The id of the rule that exists already"] = None
    allows: Annotated[Allowed | None, "What it allows"] = None
    group: Annotated[str | None, "The name of its security group"] = None
    created: Annotated[str | None, "When it was made"] = None
    default: Annotated[bool | None, "Whether it is an egress rule that every new group has"] = None
    path: Annotated[str | None, "The path of the resource of this stack that made it"] = None
    owner: Annotated[str | None, "The name of the other stack that made it"] = None
    is_original: Annotated[bool | None, "Whether it is the very rule that Heat replaces"] = None
    repeats: Annotated[list[Allowed] | None, "What several of a group's rules allow alike"] = None


@finds("the security group rule that exists already", "Neutron")
def probe(context: ProbeContext, rule_id: str | None = None) -> RepeatedRule:
    if not rule_id:
        places: dict[SecurityRule, list[int]] = {}
        for index, entry in enumerate(context.properties().get("rules") or ()):
            places.setdefault(rule_from_entry(entry, _OWN), []).append(index)
        repeats = [_allowed(rule, _OWN, at) for rule, at in places.items() if len(at) > 1]
        return RepeatedRule(repeats=repeats)
    rule = neutron.show(context, "security_group_rule", rule_id)
    group_id, meaning = rule["security_group_id"], rule_from_neutron(rule)
    group, ownership = at_once(
        context,
        lambda: neutron.show_if_visible(context, "security_group", group_id),
        lambda: in_any_stack(context, [rule]),
    )
    owner = ownership.of(rule) or _lists_it(context, ownership.of(group), meaning, group_id)
    return RepeatedRule(
        id=rule_id,
        allows=_allowed(meaning, group_id, []),
        group=neutron.short_name(context, group),
        created=rule.get("created_at"),
        default=meaning in DEFAULT_RULES,
        path=owner.path if owner and owner.is_this_stack else None,
        owner=owner.root.name if owner and not owner.is_this_stack else None,
        is_original=ownership.path_of(rule) == context.incident.path,
    )


def _allowed(rule: SecurityRule, group_id: str, indexes: list[int]) -> Allowed:
    ends = dict.fromkeys(str(end) for end in (rule.port_min, rule.port_max) if end is not None)
    group = (
        _OWN if rule.remote_group == group_id else rule.remote_group or rule.remote_address_group
    )
    return Allowed(*rule[:3], "-".join(ends), rule.remote_prefix, group, indexes)


def _lists_it(
    context: ProbeContext, group: OwningResource | None, meaning: SecurityRule, group_id: str
) -> OwningResource | None:
    """Returns the group's resource, if the rule is among those written inside it."""
    with suppress(Unreadable):
        written = context.properties_of(group.holder, group.resource) if group else {}
        if any(rule_from_entry(rule, group_id) == meaning for rule in written.get("rules") or ()):
            return group
    return None
