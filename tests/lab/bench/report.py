"""One report against one `openstack` process that is fed `stack failures list` for every stack."""

import tempfile
from pathlib import Path

from tests.lab.bench.lab_projects import BUSY, FLEET
from tests.lab.bench.timing import ROUNDS, distances, measure, median_of, print_pairs

# Each has its project, its format, and its targets by the added delay.
TARGETS = (
    (BUSY, "text", {0: 1.2, 0.05: 1.2}),
    (BUSY, "json", {0: "none", 0.05: "none"}),
    (FLEET, "text", {0: 0.9, 0.05: 0.5}),
)


def run() -> None:
    print_pairs("Project", "One `openstack`", (row for each in TARGETS for row in _pairs(*each)))


def _pairs(project, form, targets):
    names = list(project.stacks)
    broken = [name for name in names if project.stacks[name].is_broken]
    last = "analytics-1"
    with project.deployed() as environment, tempfile.TemporaryDirectory() as folder:
        # A failed stack comes last, and its output shows that the end was reached.
        commands = Path(folder, "commands")
        order = sorted(names, key=last.__eq__)
        commands.write_text("".join(f"stack failures list {name}\n" for name in order))
        for delay, env in distances(environment):
            ours, theirs = [], []
            # With a delay the client takes long, and mostly waits, so its time hardly varies.
            for turn in range(3 if delay else ROUNDS):
                ours.append(measure(["stack-doctor", "report", "-f", form], env))
                if not (delay and turn):
                    theirs.append(measure(["sh", "-c", 'openstack < "$0"', commands], env))
                    theirs[-1].expect(f"{last}.server")
            for each in ours:
                each.expect(*_signs_of_a_whole_report(form, len(names) - len(broken)))
            name = f"{len(names)} stacks, {len(broken)} broken, as {form}"
            yield name, delay, median_of(ours), median_of(theirs), targets[delay]


def _signs_of_a_whole_report(form, healthy):
    if form == "json":
        return f'"healthy": {healthy}', '"complete": false'
    return f"{healthy} healthy", "incomplete"
