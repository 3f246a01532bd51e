"""Plans a stack's delete as a reader, runs it, and records the plan's requests with the truth.

`python -m tests.lab.deletes.trial [NAME…]` records them again.
"""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path

import yaml

from doctor.cloud.http.replay import Cassette
from tests.lab.deletes.scoring import faults_of
from tests.lab.harness.recorder import dumps
from tests.lab.harness.running import PROCESS, play, record
from tests.lab.harness.scenario import Look, Scenario
from tests.lab.harness.scrubber import scrub
from tests.lab.harness.site import LabError, wait_until
from tests.lab.harness.stacks import Stack
from tests.lab.harness.stage import staged

HERE = Path(__file__).parent
LOOK = Look(user="reader", run="plan {{ stack }} --delete")
_OBJECTS = {
    "OS::Nova::Server": ("compute", "/servers"),
    "OS::Cinder::Volume": ("block-storage", "/volumes"),
    "OS::Neutron::Port": ("network", "/ports"),
    "OS::Neutron::Net": ("network", "/networks"),
    "OS::Neutron::Subnet": ("network", "/subnets"),
    "OS::Neutron::Router": ("network", "/routers"),
    "OS::Neutron::FloatingIP": ("network", "/floatingips"),
    "OS::Neutron::SecurityGroup": ("network", "/security-groups"),
}
_MOST_DELETES = 3


@cache
def cases():
    return yaml.load((HERE / "stacks.yaml").read_text(), yaml.CSafeLoader)["stacks"]


def scenario_of(name):
    case = cases()[name]
    return Scenario(
        name=f"delete-{name}",
        area="deletes",
        about=name,
        expect=[LOOK],
        template=case.get("template") or {"resources": case["resources"]},
        files=case.get("files", {}),
        steps=case.get("steps", ["create"]),
    )


def recording_of(name):
    return HERE / "recorded" / f"{name}.jsonl"


def planned(name, cassette, *options):
    outcome = play(scenario_of(name), LOOK, cassette, *options)
    assert not outcome.unrecorded, f"record {name} again: {outcome.unrecorded}"
    assert outcome.stdout, outcome.stderr
    return outcome


def judged(name, cassette):
    """All that is wrong with the plan, by what Heat did and by what the case demands."""
    as_json, as_text = planned(name, cassette, "-f", "json"), planned(name, cassette)
    text = " ".join(as_text.stdout.split())
    plan = json.loads(as_json.stdout)
    return list(faults_of(cases()[name], plan, as_json.exit_code, text, cassette.label["truth"]))


def try_delete(name, keep=lambda cassette: None):
    """The scrubbed recording of the plan, whose label holds what then happened."""
    with staged(scenario_of(name)) as stage:
        stack, api = stage.stack(), stage.api()
        cassette = scrub(record(stage, LOOK))
        tree = list(_stacks_in(stack, ""))
        holders = {prefix: each for prefix, each, _, _ in tree}
        before = [each for each in _objects(tree) if _exists(api, each)]
        seen = {event["id"] for *_, events in tree for event in events}
        try:
            truth = cassette.label["truth"] = _first_delete(stack, holders, before, seen)
            for _ in range(_MOST_DELETES - 1):  # Heat stops at the first failure.
                if set(cases()[name].get("refused", ())) - set(truth["failed_at_last"]):
                    _delete(stack)
                    truth["failed_at_last"] += _with_status(holders, "DELETE_FAILED")
            keep(cassette)
            if cases()[name].get("cleared"):
                truth["after_clearing"] = _clear_and_delete(
                    stage, planned(name, cassette, "-f", "json")
                )
                keep(cassette)
        finally:
            _tidy(stage, holders, cassette.label.get("truth", {}).get("objects", before))
    return cassette


def _first_delete(stack, holders, before, seen):
    status = _delete(stack)
    events = [
        (prefix + event["resource_name"], event["resource_status"])
        for prefix, each in holders.items()
        for event in each.events()
        if event["id"] not in seen and event["physical_resource_id"] != each.id
    ]
    failed = _with_status(holders, status) if status == "DELETE_FAILED" else []
    return {
        "status": status,
        "deleted": sorted({path for path, done in events if done == "DELETE_COMPLETE"}),
        "failed": failed,
        "failed_at_last": list(failed),
        "objects": [each | {"left": _exists(stack.api, each)} for each in before],
    }


def _delete(stack):
    """Clears each hook that it meets, and waits for what a failure left running."""

    def has_ended():
        for event in stack.events("limit=1"):
            if "paused until Hook" in (event["resource_status_reason"] or ""):
                path = f"/resources/{event['resource_name']}/signal"
                stack.call("POST", path, {"unset_hook": "pre-delete"})
        if (status := stack.status()) == "DELETE_FAILED":
            return stack.has_given_up() and status
        return status == "DELETE_COMPLETE" and status

    before = stack.events("limit=1")
    stack.call("DELETE")
    wait_until(lambda: stack.events("limit=1") != before, "the delete to start")
    return wait_until(has_ended, "the delete to end")


def _stacks_in(stack, prefix):
    yield prefix, stack, (rows := stack.resources()), stack.events()
    for name, row in rows.items():
        is_nested = any(link["rel"] == "nested" for link in row["links"])
        if is_nested or row["resource_type"] == "OS::Heat::Stack":
            yield from _stacks_in(
                Stack.find(stack.api, row["physical_resource_id"]), f"{prefix}{name}."
            )


def _objects(tree):
    """Events also name the originals of an unfinished update."""
    for prefix, _, rows, events in tree:
        made = {(e["resource_name"], e["physical_resource_id"]) for e in (*events, *rows.values())}
        for name, object_id in sorted(pair for pair in made if pair[1] and pair[0] in rows):
            if rows[name]["resource_type"] in _OBJECTS:
                yield {"path": prefix + name, "type": rows[name]["resource_type"], "id": object_id}


def _exists(api, thing):
    service, path = _OBJECTS[thing["type"]]
    found = api.get(service, f"{path}/{thing['id']}")
    # Heat takes these states for gone, and a busy service shows them for a moment longer.
    return bool(found) and next(iter(found.values())).get("status") not in ("deleting", "DELETED")


def _with_status(holders, status):
    """The resources in that state, but for those that only hold one that is."""
    paths = [
        prefix + name
        for prefix, stack in holders.items()
        if stack.status() != "DELETE_COMPLETE"
        for name, row in stack.resources().items()
        if row["resource_status"] == status
    ]
    return sorted(p for p in paths if not any(other.startswith(f"{p}.") for other in paths))


def _clear_and_delete(stage, outcome):
    steps = (step for row in json.loads(outcome.stdout)["changes"] for step in row["advice"])
    for command in filter(None, (step["command"] for step in steps)):
        if (done := stage.shell(command)).returncode:
            raise LabError(f"{command}: {done.stdout}")
    return _delete(stage.stack())


def _tidy(stage, holders, before):
    """Removes what was retained, and what a failed delete would leave."""
    for each in sorted(before, key=lambda each: list(_OBJECTS).index(each["type"])):
        service, path = _OBJECTS[each["type"]]
        if each.get("left", True) and each["type"] in list(_OBJECTS)[1:3]:
            with suppress(LabError):
                stage.api().call("DELETE", service, f"{path}/{each['id']}")
    for prefix, stack in holders.items():
        if prefix and stage.stack().status() == "DELETE_COMPLETE":
            stack.remove()


def main(names):
    def attend(name):
        def keep(cassette):
            recording_of(name).write_text(dumps(cassette))

        try:
            try_delete(name, keep)
            faults = judged(name, Cassette.read(recording_of(name)))
        except Exception as error:
            faults = [f"{type(error).__name__}: {error}"]
        with PROCESS:
            print(f"{'WRONG' if faults else 'ok':6}{name}", *faults, sep="\n      ", flush=True)
        return not faults

    with ThreadPoolExecutor(2) as pool:
        return 0 if all(list(pool.map(attend, names))) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or list(cases())))
