"""Says whether traffic reaches a resource of a stack, and what is in the way."""

from dataclasses import replace

from doctor.cloud.collect.as_built import AsBuilt
from doctor.cloud.collect.locate import locate
from doctor.cloud.collect.secrets import without_hidden_values
from doctor.cloud.collect.tree import TreeReader, whole_tree
from doctor.cloud.http.reader import Cloud
from doctor.model import Json
from doctor.model.case import Case, Fact
from doctor.model.commands import Destination
from doctor.model.errors import BadInput, CannotTell, Unreadable
from doctor.model.findings import (
    Diagnosis,
    Finding,
    Location,
    NotChecked,
    StackIdentity,
    Verdict,
)
from doctor.model.reach import Hop, Passage, Reachability, Traffic
from doctor.model.snapshot import Snapshot
from doctor.openstack import first_reads
from doctor.openstack.heat import Heat, read_stack
from doctor.openstack.rows import rows_of
from doctor.openstack.templates import Wanted
from doctor.reach.caveats import notes, out_of_sight
from doctor.reach.ends import INTERNET
from doctor.reach.question import end_named, source_of
from doctor.reach.read import read_topology
from doctor.reach.remedies import Remedies
from doctor.reach.walk import walk
from doctor.rulebook.knowledge import Knowledge
from doctor.rulebook.wording import stable_key
from doctor.secrets.redaction import redact, redact_data

_VERDICTS = {
    Passage.OPEN: (Verdict.HEALTHY, True),
    Passage.BLOCKED: (Verdict.DEGRADED, False),
    Passage.UNKNOWN: (Verdict.UNKNOWN, None),
}
_AT_WORK = "Heat is still at work on the stack, so this may change. Let it finish before any fix."
_OUR_OWN_WORDS = ("gap", "direction", "options")
"""Values that hold nothing from the cloud, and that a hidden value must not mask by chance."""


def reach_resource(
    cloud: Cloud,
    stack: str,
    resource: str,
    origin: str | None,
    traffic: Traffic,
    knowledge: Knowledge,
) -> Reachability:
    snapshot = _read_stack(cloud, stack, knowledge)
    root, rows = snapshot.root, rows_of(snapshot.stacks)
    source, target = source_of(snapshot, origin), end_named(snapshot, resource)
    if source.end == target.end:
        raise BadInput(f"{target.name} is both the source and the target.")
    if source.end.kind != INTERNET.kind and source.region != target.region:
        raise CannotTell("The two are in different regions.", "Give --from the source's address.")
    identity = StackIdentity(
        root.name, root.id, str(root.status), root.project_id, cloud.name, cloud.region
    )
    diagnosis = Diagnosis(Verdict.UNKNOWN, cloud.session.clock, identity)
    unanswered = Reachability(diagnosis, source.name, target.name, traffic, open=None)
    there, project = cloud.in_region(target.region), root.project_id or cloud.project_id
    paths = {row.id: str(row.path) for row in rows if row.id and row.kind}
    try:
        topology = read_topology(there, project, source.end, target.end, traffic, paths)
    except Unreadable as error:
        gap = NotChecked("the path", redact(error.message))
        return replace(unanswered, diagnosis=replace(diagnosis, not_checked=(gap,)))
    path = walk(topology, source.end, target.end, traffic)
    wanted = Wanted(cloud, snapshot.stacks, snapshot.aliases)
    remedies = Remedies(there, topology, rows, wanted, AsBuilt(cloud, wanted).from_event)
    # Neutron attaches a floating IP only once there is a route, and fixes are run in order.
    obstacles = sorted(path.obstacles, key=lambda hop: hop.cause == "no-floating-ip")
    text = {
        "hops": [{"name": hop.name, "detail": hop.detail} for hop in path.hops],
        "obstacles": [remedies.values(hop) for hop in obstacles],
        "notes": list(notes(topology, path, source, target)),
    }
    safe = _masked(cloud, snapshot, text, knowledge)
    hops = tuple(replace(hop, **shown) for hop, shown in zip(path.hops, safe["hops"], strict=True))
    common = {
        "stack": {"id": root.id, "name": root.name},
        "source": source.name,
        "target": target.name,
    }
    findings = [
        _finding(hop, values | common, remedies.location(hop), unanswered, knowledge)
        for hop, values in zip(obstacles, safe["obstacles"], strict=True)
    ]
    verdict, is_open = _VERDICTS[path.status]
    destination = Destination(cloud.choice.client_flags, root.project_id, cloud.project_id)
    diagnosis = replace(
        diagnosis,
        verdict=verdict,
        findings=destination.findings(findings),
        not_checked=tuple(out_of_sight(replace(path, hops=hops), target.name, traffic)),
        notes=(*safe["notes"], *([_AT_WORK] if root.status.in_progress else [])),
    )
    return replace(unanswered, diagnosis=diagnosis, open=is_open, path=hops)


def _read_stack(cloud: Cloud, name: str, knowledge: Knowledge) -> Snapshot:
    address, heat = locate(cloud, name), Heat(cloud)
    first_reads.for_reach(cloud, address)
    root, tree = read_stack(heat.show(address)), TreeReader(cloud, knowledge.settings.aliases)
    return tree.snapshot(whole_tree(tree, root, unsettled={}))


def _masked(cloud: Cloud, snapshot: Snapshot, text: Json, knowledge: Knowledge) -> Json:
    """A hidden parameter may have become an object's name, or a rule's range."""
    case = Case(snapshot, {"": {"path": Fact(redact_data(text))}})
    safe = without_hidden_values(cloud, case, knowledge).facts[""]["path"].values or {}
    for values, raw in zip(safe["obstacles"], text["obstacles"], strict=True):
        values |= {name: raw[name] for name in _OUR_OWN_WORDS if name in raw}
    return safe


def _finding(
    hop: Hop, values: Json, location: Location | None, asked: Reachability, knowledge: Knowledge
) -> Finding:
    finding = knowledge.rules.finding("path-blocked", hop.cause, values, location)
    question = (asked.source, asked.target, str(asked.traffic))
    return replace(
        finding,
        key=stable_key(finding.rule, *question, *map(str, hop.obstacle)),
        resources=(hop.resource or asked.target,),
        physical_ids=(hop.id,) if hop.id else (),
    )
