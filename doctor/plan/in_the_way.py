"""What outside the stack keeps Heat from deleting an object that an update drops or replaces."""

from collections import Counter
from dataclasses import replace

from doctor.model.cloud import CloudReader
from doctor.model.plan import Action, Certainty, Harm, HarmKind
from doctor.model.words import all_of, plural
from doctor.openstack.behaviour import Members, behaviour_named
from doctor.openstack.catalogue import FLOATING_IP, PORT, SERVER, VOLUME_ATTACHMENT_TYPES
from doctor.openstack.ports import serves_a_balancer
from doctor.openstack.users import LiveObjects, ObjectUser, use_of
from doctor.plan.decide.decision import Decision, advice_of, doubted, refused
from doctor.plan.decide.procedure import decide
from doctor.plan.explain.harms import harms_put_off, is_retained
from doctor.plan.tree.deployed import Deployed
from doctor.plan.tree.levels import ResourceNode
from doctor.plan.tree.lookups import Unanswered
from doctor.probes._owners import physical_ids

_DELETING = (Action.DELETE, Action.REPLACE)
_HOW_TO_CLEAR = (
    "Clear that first. `stack-doctor plan STACK --delete` names each user in this resource's row. "
    "The commands in its other rows are not needed."
)


def unless_in_use(node: ResourceNode, decision: Decision) -> Decision:
    """Only `plan` asks this. A diagnosis prints the steps that clear the way before its retry."""
    if decision.action not in _DELETING or not (users := outsiders(node)):
        return decision
    kinds = Counter(user.blocker.kind for user in users)
    things = all_of(plural(count, kind) for kind, count in kinds.items())
    certainty = decision.certainty if _is_certain(node, users) else Certainty.MAY
    if decision.action is Action.REPLACE:
        text = f"the update fails at its end, as the old one is used by {things} outside the stack"
        harms = (*decision.harms, Harm(HarmKind.FAILURE, text, certainty))
        return replace(decision, harms=harms, advice=decision.advice + advice_of(_HOW_TO_CLEAR))
    why = f"it is used by {things} outside the stack, so Heat cannot delete it"
    if certainty is Certainty.MAY:
        return doubted(decision, why.replace("cannot", "may fail to"))
    later = harms_put_off(node, decision, "it is free")
    return replace(refused(decision, why, _HOW_TO_CLEAR), harms=later)


def outsiders(node: ResourceNode) -> list[ObjectUser]:
    """The users of the object that the update deletes, but for the stack's own."""
    if decide(node).action not in _DELETING:
        return []
    context, object_id = node.context, node.deployed and node.deployed.physical_id
    is_sought = any(each.filter for each in node.old_behaviour.cannot_be_deleted_while)
    if not (is_sought and object_id and node.old_kind) or is_retained(node):
        return []
    users = context.lookups.ask(_users, context.deployed.project_id, node.old_kind.name, object_id)
    if isinstance(users, Unanswered):
        context.missed(f"what else uses {node.label}", users.why)
        return []
    rows = _rows(node)
    own = {each.physical_id for each in rows}
    # An attachment has the id of its volume, and detaches it from a server that may be anyone's.
    is_detached = any(
        each.physical_id == object_id and _type_of(node, each) in VOLUME_ATTACHMENT_TYPES
        for each in rows
    )
    return [
        user
        for user in users
        if not (user.is_a_state or serves_a_balancer(user.thing))
        and own.isdisjoint(physical_ids(user.thing))
        and not (is_detached and user.blocker.kind == SERVER.name)
        and user.blocker.kind != "route"  # A route's id does not tell which resource made it.
    ]


def _users(cloud: CloudReader, project_id: str, type_name: str, object_id: str) -> list[ObjectUser]:
    use = use_of(LiveObjects(cloud, project_id), type_name, object_id)
    return list(use.users) if use else []


def _is_certain(node: ResourceNode, users: list[ObjectUser]) -> bool:
    """Heat lists neither what a failed update replaced, nor what a separate stack holds."""
    types = {_type_of(node, each) for each in _rows(node) if not each.nested}
    if not node.context.deployed.history.is_applied or any(
        behaviour_named(name).members is Members.REMOTE for name in types
    ):
        return False
    # A floating IP lets go with its port, and some resources make ports that Heat does not list.
    doubtful = {FLOATING_IP.name}
    if any(not name or behaviour_named(name).makes_ports for name in types):
        doubtful.add(PORT.name)
    return any(user.blocker.kind not in doubtful for user in users)


def _rows(node: ResourceNode) -> list[Deployed]:
    return [each for held in node.context.deployed.resources.values() for each in held.values()]


def _type_of(node: ResourceNode, row: Deployed) -> str:
    """Empty for a type that we do not know."""
    kind = node.context.types.find(row.type)
    return kind.name if kind else ""
