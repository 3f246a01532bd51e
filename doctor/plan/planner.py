"""Walks the whole tree, and gives the plan: a row for each resource that changes, and notes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from doctor.hot.evaluate.stack import HotStack, Request
from doctor.hot.parse.template import TEMPLATE_SUFFIXES
from doctor.hot.types.resource_types import ResourceTypes
from doctor.model.cloud import CloudReader
from doctor.model.findings import NotChecked
from doctor.model.plan import Action, Certainty, Change, Harm, HarmKind, Reason
from doctor.model.words import all_of
from doctor.openstack.behaviour import behaviour_named
from doctor.plan.decide.decision import Decision, advice_of, decided, doubted, refused
from doctor.plan.decide.procedure import decide
from doctor.plan.explain.concealment import carriers, shown_id
from doctor.plan.explain.harms import (
    harms_of,
    harms_put_off,
    is_retained,
    never_worked,
    retention_advice,
    why_retained,
)
from doctor.plan.explain.notes import changed_outputs, notes_on
from doctor.plan.explain.server_volumes import volumes_at_stake, volumes_by_id, volumes_going_with
from doctor.plan.in_the_way import outsiders, unless_in_use
from doctor.plan.peak import Overrun, overruns, overruns_ahead
from doctor.plan.tree.deployed import DeployedTree
from doctor.plan.tree.levels import LEFT_OVER, PlanContext, ResourceNode, StackLevel, leftovers_of
from doctor.plan.tree.lookups import Lookups
from doctor.plan.tree.nesting import level_after
from doctor.plan.tree.request import request_before
from doctor.plan.tree.runtime import After, Before
from doctor.secrets.redaction import printable

Row = tuple[ResourceNode, Change]
_IF_THE_BUILD_FAILS = (
    "If it fails to build, Heat deletes it to try again, which destroys {}. To prevent that, take "
    "delete_on_termination out of its mapping."
)
_PRESERVE = (
    "To keep it, first run `openstack server volume set --preserve-on-termination SERVER VOLUME`."
)


@dataclass(frozen=True, slots=True)
class Forecast:
    changes: tuple[Change, ...]
    not_checked: tuple[NotChecked, ...]
    notes: tuple[str, ...]
    overruns: tuple[Overrun, ...] = ()
    unread_quota: tuple[NotChecked, ...] = ()
    outputs: tuple[str, ...] = ()
    """Those that change, if nothing else does."""


def forecast(
    cloud: CloudReader,
    deployed: DeployedTree,
    request: Request,
    types: ResourceTypes,
    converge: bool,
) -> Forecast:
    """What an update would change. `request` must be free of errors."""
    context, nodes = walk(cloud, deployed, request, types, converge, is_shown=True)
    gaps = dict(context.gaps)
    short, unread = overruns(context, nodes)
    changes = tuple(_changes(nodes, short, is_shown=True))
    outputs = () if changes else changed_outputs(context)
    notes = tuple(notes_on(context, nodes, changes))
    return Forecast(changes, tuple(gaps), notes, tuple(short), tuple(unread), outputs)


def walk(
    cloud: CloudReader,
    deployed: DeployedTree,
    request: Request,
    types: ResourceTypes,
    converge: bool,
    is_shown: bool = False,
) -> tuple[PlanContext, list[ResourceNode]]:
    """Decides every resource, and reads all that its row needs. A retry's rows are not shown."""
    lookups, stored = Lookups(cloud, deployed.project_id), request_before(deployed)
    # What becomes of a failed resource depends on its object, so this spares a wide group a walk.
    failed = (
        each for level in deployed.resources.values() for each in level.values() if each.failed
    )
    lookups.list_ahead((behaviour_named(each.type).object, each.physical_id) for each in failed)
    guarded: frozenset[tuple[str, ...]] = frozenset()
    while True:
        context = PlanContext(deployed, types, lookups, converge, guarded)
        root = StackLevel(
            context,
            parent=None,
            address=deployed.stack,
            resources=deployed.resources,
            old=HotStack.of(stored, types, Before(context)),
            new=HotStack.of(request, types, After(context)),
        )
        if deployed.status.endswith("IN_PROGRESS"):
            context.missed("how the operation in progress ends", f"the stack is {deployed.status}")
        nodes = list(_walk(root))
        # What the rows ask is fetched in the same round. A retry loses nothing that never worked.
        costly = [node for node in nodes if is_shown or not never_worked(node)]
        _changes(costly, is_shown=is_shown)
        if is_shown and lookups.is_waiting:
            overruns_ahead(context, nodes)
        guarded |= carriers(nodes)
        if not lookups.fetch_open() and guarded == context.guarded:
            return context, nodes


def _walk(level: StackLevel) -> Iterator[ResourceNode]:
    for node in level.nodes():
        decide(node)
        yield node
        holds_stack = node.new and (node.new.target.is_template or node.behaviour.members)
        if holds_stack or node.old_behaviour.members or (node.deployed and node.deployed.nested):
            yield from _walk(level_after(node))


def _changes(
    nodes: list[ResourceNode], short: Sequence[Overrun] = (), is_shown: bool = False
) -> list[Change]:
    rows = list(_rows(nodes, short, is_shown))
    _add_volumes_of_servers(rows, volumes_by_id(nodes))
    return [change for _, change in rows]


def _rows(nodes: list[ResourceNode], short: Sequence[Overrun], is_shown: bool) -> Iterator[Row]:
    failing = [n for n in nodes if decide(n).action is Action.REFUSE and decide(n).is_sure]
    cause = f"the update fails at {failing[0].label}" if failing else "the quota runs out"
    failing += [node for overrun in short if overrun.is_sure for node in overrun.claims]
    awaited = _awaited(nodes, failing) if failing else set()
    held_up = _held_up(nodes, failing, awaited) if failing else set()
    in_use = [node for node in nodes if is_shown and outsiders(node)]
    for node in nodes:
        decision = _within_quota(node, decide(node), short)
        if node in held_up and decision.action:
            decision = doubted(decision, f"{cause}, probably before it gets here")
        elif failing and node not in awaited and decision.action not in (None, Action.REFUSE):
            decision = doubted(decision, f"{cause}, perhaps before it gets here")
        if node in in_use:
            decision = unless_in_use(node, decision)
        elif in_use and decision.action is Action.DELETE and decision.is_sure:
            decision = doubted(decision, f"the update may fail first, at {in_use[0].label}")
        if decision.action:
            yield node, _change(node, decision.action, decision)
        for original in leftovers_of(node):
            change = _change(
                original, Action.DELETE, decided(Action.DELETE, LEFT_OVER, sure=not failing)
            )
            if change.harms:
                yield original, replace(change, advice=())


def _within_quota(node: ResourceNode, decision: Decision, short: Sequence[Overrun]) -> Decision:
    """A Decision takes no account of quota, so that a retry is planned as if it were raised."""
    claimed = [overrun for overrun in short if node in overrun.claims]
    if certain := [overrun for overrun in claimed if node in overrun.refused]:
        names = all_of(overrun.shortage.quota for overrun in certain)
        refusal = refused(decision, f"the project has too little {names} quota for it")
        return replace(refusal, harms=harms_put_off(node, decision, "there is room"))
    if not claimed:
        return decision
    why = f"the {all_of(each.shortage.quota for each in claimed)} quota runs out"
    harms = (*decision.harms, Harm(HarmKind.FAILURE, why, Certainty.MAY))
    return replace(decision, certainty=Certainty.MAY, harms=harms)


def _add_volumes_of_servers(rows: list[Row], volumes: Mapping[str, ResourceNode]) -> None:
    """A volume that Nova destroys is deleted, though Heat would keep it or leave it alone."""
    places = {node: place for place, (node, _) in enumerate(rows)}
    for place, (server, change) in enumerate(tuple(rows)):
        if at_stake := [f"the volume {each.label}" for each in volumes_at_stake(server, volumes)]:
            warning = advice_of(_IF_THE_BUILD_FAILS.format(all_of(at_stake)))
            change = replace(change, advice=change.advice + warning)
            rows[place] = server, change
        if change.action not in (Action.DELETE, Action.REPLACE):
            continue
        for volume in volumes_going_with(server, volumes):
            text = f"the volume {volume.label} is destroyed with it"
            lost = Harm(HarmKind.DATA, text, change.certainty)
            change = replace(change, harms=(lost, *change.harms))
            rows[place] = server, change
            if volume.node is None:
                continue
            row = _destroyed(volume.node, volume.why, change.certainty)
            if volume.node not in places:
                places[volume.node] = len(rows)
                rows.append((volume.node, row))
            elif not rows[places[volume.node]][1].harms_by(HarmKind.DATA):
                rows[places[volume.node]] = volume.node, row


def _destroyed(volume: ResourceNode, why: str, certainty: Certainty) -> Change:
    return replace(
        _change(volume, Action.DELETE, Decision(Action.DELETE, certainty)),
        action=Action.DELETE,
        reasons=(Reason(printable(why)),),
        harms=(Harm(HarmKind.DATA, "the data is lost", certainty),),
        advice=advice_of(_PRESERVE),
    )


def _change(node: ResourceNode, action: Action, decision: Decision) -> Change:
    harms, reasons = harms_of(node, decision), decision.reasons
    if action is Action.DELETE and is_retained(node):
        action = Action.KEEP
        reasons += (Reason(f"it stays in the cloud with no stack, as {why_retained(node)}"),)
    elif action is Action.REPLACE and is_retained(node):
        reasons += (Reason("the old one stays in the cloud, as its deletion_policy is Retain"),)
    written = node.new.type if node.new else node.listed.type if node.listed else ""
    return Change(
        resource=printable(node.label),
        type=printable(
            PurePosixPath(written).name if written.endswith(TEMPLATE_SUFFIXES) else written
        ),
        action=action,
        certainty=decision.certainty,
        reasons=tuple(map(_printable, reasons)),
        harms=harms,
        advice=decision.advice + advice_of(*retention_advice(node, decision, harms)),
        physical_id=shown_id(node),
        goes_with=decision.goes_with and printable(decision.goes_with),
    )


def _printable(reason: Reason) -> Reason:
    return replace(reason, text=printable(reason.text), chain=tuple(map(printable, reason.chain)))


def _held_up(
    nodes: list[ResourceNode], failures: list[ResourceNode], awaited: set[ResourceNode]
) -> set[ResourceNode]:
    """The resources that a failure may keep the update from. Those it waited for are done."""
    slow = {line for node in nodes if decide(node).action for line in _with_ancestors(node)}
    failing = {line for node in failures for line in _with_ancestors(node)}
    held: set[ResourceNode] = set()
    for node in nodes:
        parent = node.level.parent
        blockers = failing if node in awaited else slow
        waits = any(each in held or each in blockers for each in _needs(node))
        if parent in held or node.new is None or waits:
            held.add(node)
    return held


def _awaited(nodes: list[ResourceNode], failures: list[ResourceNode]) -> set[ResourceNode]:
    """The failures, and what Heat does before them. It starts the rest in no fixed order."""
    failing = {line for node in failures for line in _with_ancestors(node)}
    done = set(failing)
    for node in reversed(nodes):
        if node in done:
            done.update(_needs(node))
    for node in nodes:
        if node.level.parent in done and node.level.parent not in failing:
            done.add(node)
    return done


def _needs(node: ResourceNode) -> list[ResourceNode]:
    return [node.level.node(name) for name in node.new.requires] if node.new else []


def _with_ancestors(node: ResourceNode | None) -> Iterator[ResourceNode]:
    while node:
        yield node
        node = node.level.parent
