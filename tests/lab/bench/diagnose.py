"""`stack-doctor STACK` and `reach` against `openstack stack failures list`, in a busy project."""

import os

from tests.lab.bench.lab_projects import BUSY, CROWDED
from tests.lab.bench.timing import ROUNDS, compare, distances, print_comparison, print_pairs

_CLIENT = os.environ.get("BENCH_OPENSTACK", "openstack")
_CLOUDS = "OS_CLIENT_CONFIG_FILE"
# Each has its project, our arguments, words that show the whole work was done, and its target.
CASES = {
    "A failed create: the server fits no host": (BUSY, "analytics-1", "flavor=m1.tiny", 0.7),
    "The same, with 600 servers in the project": (CROWDED, "analytics-1", "flavor=m1.tiny", 0.7),
    "A failed deployment": (BUSY, "migrate-1", "already exists", 0.7),
    "No host, five levels down in 634 resources": (BUSY, "deep-1", "workers.0.server", 0.7),
    "A failed update, with its retry planned": (BUSY, "resize-1", "replaces nothing", 1.0),
    "A healthy stack of 12 resources": (BUSY, "shop-1", "We compared", 0.9),
    "`reach` to its server": (BUSY, "reach shop-1 web --port 22", "firewall", 0.9),
}


def run() -> None:
    print_pairs("Stack", "`failures list`", (row for name in CASES for row in _pairs(name)))
    print()
    print_comparison(_by_size_of_project())


def _by_size_of_project():
    """The two take turns, and more often, as they differ by less than two rows of one table do."""
    with CROWDED.deployed() as crowded, BUSY.deployed() as busy:
        commands = (
            ["env", f"{_CLOUDS}={each[_CLOUDS]}", "stack-doctor", "analytics-1"]
            for each in (crowded, busy)
        )
        measures = compare(*commands, rounds=5 * ROUNDS, env=busy)
    for each in measures:
        each.expect("flavor=m1.tiny")
    names = (f"No host, with {each.servers} servers" for each in (CROWDED, BUSY))
    return dict(zip(names, measures, strict=True))


def _pairs(name):
    project, arguments, proof, target = CASES[name]
    stack = next(word for word in arguments.split() if word in project.stacks)
    ours = ["stack-doctor", *arguments.split()]
    theirs = [_CLIENT, "stack", "failures", "list", stack]
    with project.deployed() as environment:
        for delay, env in distances(environment):
            measures = compare(ours, theirs, env=env)
            measures[0].expect(proof)
            yield name, delay, *measures, target
