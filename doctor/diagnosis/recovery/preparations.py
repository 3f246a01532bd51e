"""The steps that must come before an update, whatever caused the failure."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from doctor.model.findings import Fix, Owner, Risk
from doctor.model.retry import Shortage
from doctor.model.snapshot import Snapshot
from doctor.model.words import some_and
from doctor.openstack.quota import quota_named

_MOST_NAMED = 5
_OF_TYPE = "--volume-type"


def quota_steps(
    shortages: Sequence[Shortage], raised: Sequence[Sequence[str]], snapshot: Snapshot
) -> Iterator[Fix]:
    """Raises what no earlier step does, as Heat stops at the first quota and tries no more."""
    commands: dict[tuple[str, ...], list[tuple[Shortage, list[str]]]] = {}
    for shortage in shortages:
        quota = quota_named(shortage.quota)
        options = quota.options(shortage.wanted) if quota else []
        if quota and options and not any(_covers(earlier, options) for earlier in raised):
            commands.setdefault((*quota.command, *options[:-2]), []).append(
                (shortage, options[-2:])
            )
    project = (snapshot.top or snapshot.root).project_id or snapshot.root.project_id
    for command, parts in commands.items():
        amounts = "; ".join(_in_words(shortage) for shortage, _ in parts)
        options = [*command, *(word for _, pair in parts for word in pair)]
        lack = f"The update needs more quota{' than that' * bool(raised)} ({amounts})."
        yield Fix(
            f"{lack} Ask the cloud's operator for it.",
            ("openstack", *options, project) if project else (),
            Risk.CHANGES,
            run_by=Owner.CLOUD_OPERATOR,
            for_owner=Fix(f"{lack} Ask us for it.", risk=Risk.CHANGES),
        )


def _covers(earlier: Sequence[str], options: Sequence[str]) -> bool:
    given, wanted = dict(pairwise(earlier)), dict(pairwise(options))
    limit = given.get(options[-2], "")
    is_enough = limit.isdecimal() and int(limit) >= int(options[-1])
    return is_enough and given.get(_OF_TYPE) == wanted.get(_OF_TYPE)


def _in_words(shortage: Shortage) -> str:
    left = max(shortage.limit - shortage.used, 0)
    return f"{shortage.quota}: {shortage.needed} needed, {left} of {shortage.limit} free"


def waiting_step(stack: str, snapshot: Snapshot) -> Fix | None:
    """A stack fails with its first resource, while those that had begun go on."""
    top = snapshot.top or snapshot.root
    if not top.status.failed or snapshot.pasted:
        return None
    busy = [
        each.path.child(row.name)
        for each in snapshot.stacks
        for row in each.resources
        if row.status.endswith("IN_PROGRESS")
    ]
    busy += [each.path for each in snapshot.stacks if each.status.endswith("IN_PROGRESS")]
    names = [f'"{path}"' for path in dict.fromkeys(busy) if path]
    if not names:
        return None
    listing = ("resource", "list", "--nested-depth", "5", "--filter", "status=IN_PROGRESS")
    return Fix(
        f"Wait until this lists nothing: work on {some_and(names, _MOST_NAMED)} is still in "
        f"progress, though the stack reads {top.status}. What fails meanwhile is built again.",
        ("openstack", "stack", *listing, stack),
    )
