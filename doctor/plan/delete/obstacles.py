"""Names what will block each resource, and whose it is, as a diagnosis does."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace

from doctor.model import Json
from doctor.openstack.ports import PortRole, balancer_of, role_of
from doctor.plan.delete.holdings import Holding
from doctor.plan.delete.survey import Survey
from doctor.probes._owners import Ownership
from doctor.probes.network.blockers import (
    DescribedUser,
    describe,
    is_elsewhere,
    owners_of,
    sort_users,
)
from doctor.secrets.redaction import redact, redact_data


@dataclass(frozen=True, slots=True)
class DeleteObstacle:
    """All that is in the way of one resource."""

    fact: Json
    """In the form of the fact `blockers`."""
    reasons: Sequence[str]
    is_sure: bool
    own: Sequence[Holding]
    """The stack's own resources among it."""


def obstacles_in(survey: Survey) -> tuple[dict[Holding, DeleteObstacle], Ownership]:
    """The second part tells who owns each user, be it in the way or not."""
    touched = [
        user
        for seen in survey.of.values()
        for user in (*seen.blocking, *seen.cut_off, *seen.taken_along)
        if not survey.goes(user.thing.get("security_group_id") or "")
    ]
    ownership = owners_of(survey.context, touched)
    users = {
        h: {u.thing["id"] for u in seen.blocking} for h, seen in survey.of.items() if seen.blocking
    }
    blocked = [holding for holding in users if not _is_cleared_earlier(holding, users)]
    blocked.sort(key=lambda each: sum(map(each.waits_for, users)))
    found = survey.context.cloud.each(lambda each: _obstacle(survey, each, ownership), blocked)
    return dict(zip(blocked, found, strict=True)), ownership


def _is_cleared_earlier(holding: Holding, users: Mapping[Holding, set[str]]) -> bool:
    """A port that blocks a subnet blocks its network too, which is not worth saying."""
    earlier = (each for each in users if holding.waits_for(each) and not each.waits_for(holding))
    sure = (users[each] for each in earlier if holding.may_be_kept or not each.may_be_kept)
    return users[holding] <= set().union(*sure)


def _obstacle(survey: Survey, holding: Holding, ownership: Ownership) -> DeleteObstacle:
    seen, context = survey.of[holding], survey.context
    assert seen.use
    use = replace(seen.use, users=seen.blocking)
    users = [_by_path(survey, user) for user in describe(context, use, survey.goes)]
    # A port that was attached by hand is no part of the stack, though its server is.
    left = {u.thing["device_id"] for u in users if survey.outlives_its_server(u.thing)}
    # Nor is an object in a bad state ours to delete, if the stack would keep it.
    left |= {u.thing["id"] for u in users if u.user.is_a_state and not survey.goes(u.thing["id"])}
    owners = {key: owner for key, owner in ownership.owners.items() if key not in left}
    ownership = replace(ownership, owners=owners)
    doubts = [_doubt(survey, holding, user) for user in users]
    reasons = (
        "; ".join(filter(None, (_reason(survey, user, ownership), doubt)))
        for user, doubt in zip(users, doubts, strict=True)
    )
    fact = asdict(sort_users(context, use, users, ownership))
    fact |= {"object": holding.label, "lines": None}
    if not context.cloud.is_admin:
        fact["has_unnamed"] = bool(fact.pop("elsewhere"))
    return DeleteObstacle(
        fact=redact_data({key: value for key, value in fact.items() if value is not None}),
        reasons=list(dict.fromkeys(map(redact, reasons))),
        is_sure=not all(doubts),
        own=list(dict.fromkeys(_own(survey, users, ownership))),
    )


def _by_path(survey: Survey, user: DescribedUser) -> DescribedUser:
    """The stack's own objects go by their paths, as a hidden parameter may have named them."""
    if own := survey.holding_of(user.thing["id"]):
        text = user.text.replace(f" {user.name},", f" {own.label},", 1)
        user = replace(user, name=own.label, text=text)
    if user.device and (own := survey.holding_of(user.thing.get("device_id") or "")):
        text = re.sub(
            rf"(?<=server |router ){re.escape(user.device)}", lambda _: own.label, user.text
        )
        user = replace(user, device=own.label, text=text)
    return user


def _own(survey: Survey, users: Sequence[DescribedUser], ownership: Ownership) -> Iterator[Holding]:
    paths = {ownership.path_of(user.thing) for user in users if not user.user.is_a_state}
    return (each for each in survey.holdings if each.path in paths)


def _reason(survey: Survey, user: DescribedUser, ownership: Ownership) -> str:
    if user.user.is_a_state:
        return f"it is blocked by the {user.text}"
    if is_elsewhere(survey.context, user):
        if not survey.context.cloud.is_admin:
            noun = "load balancer" if balancer_of(user.thing) else user.user.blocker.kind
            return f"a {noun} of another project uses it, and an admin can say whose"
        project = user.thing.get("project_id") or user.thing.get("tenant_id")
        return f"it is used by the {user.text} (in the project {project})"
    if path := ownership.path_of(user.thing):
        return f"it is used by {path}, of this same stack"
    return f"it is used by the {user.text} ({owner_in_words(ownership, user.thing)})"


def owner_in_words(ownership: Ownership, thing: Json) -> str:
    if owner := ownership.of(thing):
        return str(owner)
    is_certain = ownership.certain and "nexthop" not in thing
    return "not in any stack" if is_certain else "not in any stack that we read"


def _doubt(survey: Survey, holding: Holding, user: DescribedUser) -> str:
    """Why the user may be no obstacle after all."""
    blocker = user.user.blocker
    if blocker.doubt:
        return blocker.doubt
    if blocker.sort == "locked" and survey.context.cloud.is_admin:
        return "a lock does not stop an admin"
    if blocker.kind != "port" or role_of(user.thing) is PortRole.ROUTER or balancer_of(user.thing):
        return ""
    for other in survey.going:
        is_unknown = other.is_unread or not (other.type or other.holds_a_stack)
        if (is_unknown or other.behaviour.makes_ports) and not other.waits_for(holding):
            return f"it may belong to {other.label}, and go with that"
    return ""
