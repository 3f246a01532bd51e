"""Seeded topologies, against a plain simulation of one packet and against our own fixes."""

import random
from ipaddress import ip_address, ip_network

import pytest

from tests.reach.built import Site, commands_of, rule

SUBNETS = {"a": "10.1.0.0/24", "b": "10.2.0.0/24", "c": "10.3.0.0/24"}
OUTSIDER = "192.0.2.7"
SEEDS = range(150)


def random_site(seed):
    chance, site = random.Random(seed), Site()

    def rarely():
        return chance.random() < 0.06

    for name, cidr in SUBNETS.items():
        site.subnet(name, cidr)
    for name in ("r1", "r2"):
        site.router(name, gateway=None if chance.random() < 0.2 else "public")
    homes = {name: chance.choice(["r1", "r1", "r1", "r2", None]) for name in SUBNETS}
    for name, router in homes.items():
        if router:
            site.attach(router, name)
    if chance.random() < 0.6:
        site.subnet("link", "10.9.0.0/24")
        for router, own, other in (("r1", 1, 2), ("r2", 2, 1)):
            site.attach(router, "link", own)
            site["routers", router]["routes"] = [
                {"destination": cidr, "nexthop": f"10.9.0.{other}"}
                for name, cidr in SUBNETS.items()
                if homes[name] != router and chance.random() < 0.6 and homes[name]
            ]
    remotes = [{}, {}, *({"remote_group_id": f"g{n}"} for n in range(3))]
    remotes += [{"remote_ip_prefix": each} for each in (*SUBNETS.values(), "192.0.2.0/24")]
    spans = [(None, None), ("tcp", None), ("tcp", 80), ("tcp", 70, 90), ("tcp", 22), ("udp", 80)]
    for number in range(3):
        rules = [
            rule(*chance.choice(spans), direction=chance.choice(["ingress"] * 3 + ["egress"]))
            | chance.choice(remotes)
            for _ in range(chance.randrange(7))
        ]
        site.group(f"g{number}", *rules, out=chance.random() < 0.8)
    for number, name in enumerate(("here", "there"), 10):
        subnet = chance.choice(list(SUBNETS))
        groups = chance.sample(["g0", "g1", "g2"], chance.choice([0, 1, 2, 2, 3]))
        port = site.port(name, (subnet, number), groups=groups, server=f"{name}-server")
        port["port_security_enabled"] = bool(groups) or chance.random() < 0.5
        site["servers", f"{name}-server"]["status"] = "SHUTOFF" if rarely() else "ACTIVE"
    router = homes[subnet]
    if router and site["routers", router]["external_gateway_info"] and chance.random() < 0.4:
        site.floating("ip", "there", router)
    for kind in ("ports", "routers"):
        for each in site.objects[kind].values():
            each["admin_state_up"] = not rarely()
    return site


def address(port):
    return port["fixed_ips"][0]["ip_address"]


def lets(site, port, direction, peer):
    """Whether a packet to TCP port 80 passes the port."""
    if not port["admin_state_up"] or site["servers", port["device_id"]]["status"] != "ACTIVE":
        return False
    for group in port["security_groups"]:
        for each in site["security_groups", group]["security_group_rules"]:
            members = [
                address(other)
                for other in site.objects["ports"].values()
                if each.get("remote_group_id") in other["security_groups"]
            ]
            if (
                (each["direction"], each.get("ethertype") or "IPv4") == (direction, "IPv4")
                and each.get("protocol") in (None, "tcp")
                and int(each.get("port_range_min") or 1)
                <= 80
                <= int(each.get("port_range_max") or 80)
                and ip_address(peer) in ip_network(each.get("remote_ip_prefix") or "0.0.0.0/0")
                and (not each.get("remote_group_id") or peer in members)
            ):
                return True
    return not port["port_security_enabled"]


def arrives(site, port, to):
    """Whether a packet gets to the address. One that leaves the cloud gives its last router."""
    subnet, ports = site["subnets", port["network_id"]], site.objects["ports"].values()
    next_hop = subnet["gateway_ip"]
    for _ in range(4):
        if ip_address(to) in ip_network(subnet["cidr"]):
            return True
        entry = next((each for each in ports if address(each) == next_hop), None)
        router = entry and site["routers", entry["device_id"]]
        if not (router and entry["admin_state_up"] and router["admin_state_up"]):
            return False
        routes = [r for r in router["routes"] if ip_address(to) in ip_network(r["destination"])]
        next_hop = routes[0]["nexthop"] if routes else to
        for way in (each for each in ports if each["device_id"] == router["id"]):
            subnet = site["subnets", way["network_id"]]
            if ip_address(next_hop) in ip_network(subnet["cidr"]):
                if not way["admin_state_up"]:
                    return False
                break
        else:
            return not to.startswith("10.") and router["external_gateway_info"] and router
    return False


def from_outside(site, source):
    there = site["ports", "there"]
    has_one = any(each["port_id"] == "there" for each in site.objects["floatingips"].values())
    return bool(has_one and arrives(site, there, source) and lets(site, there, "ingress", source))


def from_here(site):
    here, there = site["ports", "here"], site["ports", "there"]
    return bool(
        lets(site, here, "egress", address(there))
        and arrives(site, here, address(there))
        and lets(site, there, "ingress", address(here))
        and arrives(site, there, address(here))
    )


def through_the_floating_ip(site):
    here, public = site["ports", "here"], "203.0.113.50"
    router = lets(site, here, "egress", public) and arrives(site, here, public)
    gateway = router and router["external_gateway_info"]["external_fixed_ips"][0]["ip_address"]
    return bool(gateway) and from_outside(site, gateway)


def test_the_walk_agrees_with_a_simulated_packet():
    outcomes = []
    for seed in SEEDS:
        site = random_site(seed)
        outside, inside = site.path("there", OUTSIDER), site.path("there", "here")
        is_around = any(hop.kind == "floating IP" for hop in inside.hops)
        truth = from_here(site) or (is_around and through_the_floating_ip(site))
        for path, is_open in ((outside, from_outside(site, OUTSIDER)), (inside, truth)):
            assert path.status == ("open" if is_open else "blocked"), seed
            outcomes.append(path.status)
    assert min(map(outcomes.count, ("open", "blocked"))) > 30


@pytest.mark.slow
@pytest.mark.parametrize("source", [OUTSIDER, "here"])
def test_the_printed_commands_open_the_path_and_admit_no_one_else(source):
    mended = 0
    for seed in SEEDS:
        site = random_site(seed)
        findings = site.findings("there", source)
        if "shares a subnet" in str(findings):
            continue  # Two routers with nothing between them get advice in words.
        commands = commands_of(findings)
        for argv in commands:
            site.run(argv)
        remotes = [
            argv[argv.index("--remote-ip") + 1] for argv in commands if "--remote-ip" in argv
        ]
        assert all(each.endswith("/32") for each in remotes), seed
        assert site.answer("there", source) == "open", (seed, commands)
        mended += bool(commands)
    assert mended > 60
