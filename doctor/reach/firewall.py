"""What a port's security groups do to one connection, and to its replies."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from ipaddress import collapse_addresses
from typing import Any

from doctor.model import Json
from doctor.model.reach import Hop, Passage, Traffic
from doctor.openstack.addresses import Cidr
from doctor.openstack.security_rules import DEFAULT_RULES, SecurityRule, rule_from_neutron
from doctor.reach.topology import LiveTopology, as_cidr, covers, written

INGRESS, EGRESS = "ingress", "egress"
KIND = "security group"
_CLIENT_PORTS = range(32768, 61000)
"""Linux picks a client's port among these, and a reply goes to it."""
_ECHO_REQUEST, _ECHO_REPLY = {4: 8, 6: 128}, {4: 0, 6: 129}
_MOST_RULES_SHOWN = 4


@dataclass(frozen=True, slots=True)
class Peer:
    """The other end, as this port sees it after any address translation."""

    address: Cidr
    port: Json | None = None
    """Its port, if the address is that port's own, so that its groups count."""
    is_one_of: bool = False
    """Whether it is one unknown host in the range, and not every host."""

    def __str__(self) -> str:
        everyone = "the outside" if self.is_one_of else "the whole internet"
        return written(self.address) if self.address.prefixlen else everyone


@dataclass(frozen=True, slots=True)
class Flow:
    """The packets that cross a port in one direction."""

    direction: str
    peer: Peer
    traffic: Traffic
    reply: bool = False

    @property
    def ports(self) -> range:
        """The destination ports, or a ping's ICMP type."""
        if self.traffic.port is None:
            kind = (_ECHO_REPLY if self.reply else _ECHO_REQUEST)[self.peer.address.version]
            return range(kind, kind + 1)
        return _CLIENT_PORTS if self.reply else range(self.traffic.port, self.traffic.port + 1)

    @property
    def protocol(self) -> str:
        is_ping6 = self.traffic.port is None and self.peer.address.version == 6
        return "ipv6-icmp" if is_ping6 else self.traffic.protocol

    def __str__(self) -> str:
        way = "in from" if self.direction == INGRESS else "out to"
        return f"{'the replies' if self.reply else self.traffic} {way} {self.peer}"

    def ports_allowed_by(self, rule: SecurityRule) -> range:
        """Those of its ports that the rule lets through, to whomever the rule is for."""
        is_alike = (rule.direction, rule.ethertype) == (
            self.direction,
            f"IPv{self.peer.address.version}",
        )
        if not is_alike or rule.protocol not in (None, "0", self.protocol):
            return range(0)
        if rule.port_min is None:
            return self.ports
        if self.traffic.port is None:  # The two numbers are an ICMP type and code.
            return self.ports if rule.port_min in self.ports and not rule.port_max else range(0)
        last = rule.port_min if rule.port_max is None else rule.port_max
        return range(max(rule.port_min, self.ports.start), min(last + 1, self.ports.stop))


def rules_of(group: Json) -> list[SecurityRule]:
    return [rule_from_neutron(rule) for rule in group.get("security_group_rules") or ()]


def filter_hops(topology: LiveTopology, port: Json, flow: Flow) -> Iterator[Hop]:
    """The groups' verdict on the connection. Stateless groups give another on its replies."""
    yield from topology.firewalls_on(port)
    if port.get("port_security_enabled") is False or "security_groups" not in port:
        yield Hop(KIND, "none", "port security is off, so nothing is filtered")
        return
    yield _verdict(topology, port, flow)
    if any(group.get("stateful") is False for group in _groups(topology, port)):
        back = EGRESS if flow.direction == INGRESS else INGRESS
        yield replace(
            _verdict(topology, port, replace(flow, direction=back, reply=True)), reply=True
        )


def _groups(topology: LiveTopology, port: Json) -> list[Json]:
    known = topology.security_groups
    return sorted(
        (known[key] for key in port["security_groups"] if key in known), key=topology.name
    )


def allows(topology: LiveTopology, rules: Iterable[SecurityRule], flow: Flow) -> bool:
    """Whether the rules, taken together, let through all of the flow's ports for all its peers."""
    spans = [(flow.ports_allowed_by(rule), rule) for rule in rules]
    # The set of rules that apply shrinks only where a rule's ports end.
    edges = {flow.ports.start, *(span.stop for span, _ in spans if span)} - {flow.ports.stop}
    for port in edges:
        remotes: list[Any] = [
            remote
            for span, rule in spans
            if port in span
            for remote in _remotes(topology, rule, flow.peer)
            if remote.version == flow.peer.address.version
        ]
        if not any(covers(each, flow.peer.address) for each in collapse_addresses(remotes)):
            return False
    return True


def _remotes(topology: LiveTopology, rule: SecurityRule, peer: Peer) -> list[Cidr]:
    """Neutron turns a remote group into its members' addresses."""
    if rule.remote_group:
        if peer.port and rule.remote_group in peer.port.get("security_groups", ()):
            return [peer.address]
        members = _members(topology, rule.remote_group)
        return [as_cidr(ip["ip_address"]) for port in members for ip in port["fixed_ips"]]
    if rule.remote_address_group:
        group = topology.address_groups.get(rule.remote_address_group, {})
        return list(map(as_cidr, group.get("addresses", ())))
    return [as_cidr(rule.remote_prefix) if rule.remote_prefix else peer.address]


def _members(topology: LiveTopology, group_id: str) -> list[Json]:
    return [port for port in topology.ports.values() if group_id in port.get("security_groups", ())]


def _verdict(topology: LiveTopology, port: Json, flow: Flow) -> Hop:
    groups = _groups(topology, port)
    every = [rule for group in groups for rule in rules_of(group)]
    for group in groups:
        for rule in rules_of(group):
            if allows(topology, [rule], flow):
                return topology.hop(KIND, group, f"allows {_described(topology, rule)}")
    near = [(g, rule) for g in groups for rule in rules_of(g) if flow.ports_allowed_by(rule)]
    if allows(topology, every, flow):
        return topology.hop(KIND, near[0][0], f"several rules together let {flow}")
    if hidden := [key for key in port["security_groups"] if key not in topology.security_groups]:
        detail = f"we cannot read its rules: {topology.why_unseen('security_groups')}"
        return topology.hop(KIND, {"id": hidden[0]}, detail, Passage.UNKNOWN)
    for group, rule in near:
        if doubt := _doubt(topology, rule, flow):
            detail = f"allows {_described(topology, rule)}, but {doubt}"
            return topology.hop(KIND, group, detail, Passage.UNKNOWN)
    return _refusal(topology, port, flow, [group for group, _ in near])


def _doubt(topology: LiveTopology, rule: SecurityRule, flow: Flow) -> str | None:
    """Why a rule that is not known to allow the flow may allow it all the same."""
    peer = flow.peer
    if rule.remote_address_group and rule.remote_address_group not in topology.address_groups:
        return f"we cannot read that: {topology.why_unseen('address_groups')}"
    members = _members(topology, rule.remote_group) if rule.remote_group else []
    pairs = (pair for port in members for pair in port.get("allowed_address_pairs", ()))
    if any(covers(as_cidr(pair["ip_address"]), peer.address) for pair in pairs):
        return f"{peer} is in it only as an address pair, which not every driver counts"
    remotes = _remotes(topology, rule, peer)
    if any(covers(remote, peer.address) for remote in remotes):
        return "the client may pick a port outside that range"
    if peer.is_one_of and not rule.remote_group and any(map(peer.address.overlaps, remotes)):
        which = "that is called" if (flow.direction == EGRESS) != flow.reply else "of the source"
        return f"we do not know the address {which}"
    return None


def _refusal(topology: LiveTopology, port: Json, flow: Flow, near: list[Json]) -> Hop:
    groups = _groups(topology, port)
    new_name = f"allow-{port['id'][:8]}"
    # An earlier fix may have made the port that group, and a second of its name would be ambiguous.
    made = (group for group in groups if group["name"] == new_name)
    best = next(made, None) or _group_for_a_rule(topology, groups, flow, near)
    peers = (flow.peer.port or {}).get("security_groups", ())
    theirs = [key for key in peers if key in topology.paths and key not in port["security_groups"]]
    every = (rule for group in groups for rule in rules_of(group))
    rules = sorted(
        {rule for rule in every if rule.direction == flow.direction},
        key=lambda rule: (
            not flow.ports_allowed_by(rule),
            not _described(topology, rule).startswith(flow.traffic.protocol),
            _described(topology, rule),
        ),
    )
    is_sources = (flow.direction == EGRESS) != flow.reply
    holder = topology.servers.get(port["device_id"], port)
    hop = topology.block(
        KIND,
        best or (port if port["id"] in topology.paths else holder),
        f"no rule lets {flow}" if groups else "the port has none, and so drops everything",
        "security-group-egress" if is_sources else "security-group",
        gap="reply" if flow.reply else "rule",
        flow=flow,
        new_name=new_name,
        port=topology.mention(port),
        holder=topology.mention(holder),
        group=topology.mention(best),
        groups=list(map(topology.name, groups)),
        peer_group=topology.mention({"id": theirs[0]}) if len(theirs) == 1 else None,
        allowed=[_described(topology, rule) for rule in rules[:_MOST_RULES_SHOWN]],
        more=max(len(rules) - _MOST_RULES_SHOWN, 0),
    )
    return replace(hop, name=", ".join(map(topology.name, groups)) or "none")


def _group_for_a_rule(
    topology: LiveTopology, groups: list[Json], flow: Flow, near: list[Json]
) -> Json | None:
    """A rule serves the whole group, so it goes in the stack's own, or else in a new one.

    A new group is stateful and lets everything out, which must not widen what the port may do.
    """
    own = [group for group in groups if group["id"] in topology.paths]
    rules = {rule for group in groups for rule in rules_of(group)}
    is_stateful = all(group.get("stateful", True) for group in groups)
    choice = own or ([] if is_stateful and rules >= set(DEFAULT_RULES) else groups)
    peers = (flow.peer.port or {}).get("security_groups", ())
    return min(choice, key=lambda group: (group["id"] in peers, group not in near), default=None)


def _described(topology: LiveTopology, rule: SecurityRule) -> str:
    what = rule.protocol or f"all {rule.ethertype}"
    if rule.port_min is not None and "icmp" in what:
        what += f" type {rule.port_min}" + (f" code {rule.port_max}" if rule.port_max else "")
    elif rule.port_min is not None:
        what += f" {rule.port_min}" + f"-{rule.port_max}" * (rule.port_max != rule.port_min)
    if key := rule.remote_group:
        remote = f"the group {topology.name(topology.security_groups.get(key, {'id': key}))}"
    elif key := rule.remote_address_group:
        remote = f"the address group {topology.name(topology.address_groups.get(key, {'id': key}))}"
    else:
        named = rule.protocol and rule.ethertype == "IPv6"
        remote = rule.remote_prefix or ("any IPv6 address" if named else "anywhere")
    return f"{what} {'from' if rule.direction == INGRESS else 'to'} {remote}"
