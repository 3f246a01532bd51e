"""The flavors of a project's running servers, at the least cost to Nova.

Nova's time grows with each server that it lists, and in detail it also asks Neutron about each.
So where servers far outnumber flavors, we ask only for the first and last server of each flavor.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from doctor.model import Json
from doctor.model.cloud import Listing, Service
from doctor.openstack.projects import (
    ONE_PAGE,
    InProject,
    at_once,
    first_page,
    if_readable,
    is_foreign,
)
from doctor.openstack.servers import EMBEDS_FLAVOR, LISTS_EXTRA_SPECS

# Nova filters by the state behind each, so ACTIVE also finds one that reboots or migrates.
_ON_A_HOST = ["ACTIVE", "SHUTOFF", "PAUSED", "SUSPENDED", "RESCUE", "VERIFY_RESIZE", "SHELVED"]
_BY_FLAVOR = ["instance_type_id", "uuid"]
_FEW = 20
_TAIL = 5
"""So many of a flavor's last servers cost little more than one, and may be all that it has."""
_DETAILS_FOR_A_LIST = 3
"""A list of ids costs about as much as the details of so many servers."""


@dataclass(frozen=True)
class RunningFlavors:
    flavors: Sequence[Json] = ()
    whole: bool = True
    alike: int = 0
    """How many servers were seen to have the flavor that was asked for."""
    all_counted: bool = True


def list_flavors(project: InProject) -> Listing:
    query = {"is_public": "None"} if is_foreign(project) else None
    return project.cloud.list(Service.NOVA, "/flavors/detail", "flavors", query, LISTS_EXTRA_SPECS)


def running_flavors(
    project: InProject, asked: Json | None = None, as_built: bool = False
) -> RunningFlavors:
    """`as_built` asks for each server's own copy, as a flavor's extra specs may change."""

    def more_than(count: int) -> bool:
        return len(_by_flavor(project, "asc", count + 1)) > count

    start = if_readable(partial(_by_flavor, project, "asc", _FEW + 1))
    flavors, few = at_once(project, partial(list_flavors, project), start)
    if few == []:
        return RunningFlavors()
    worth_details = min(ONE_PAGE, max(_FEW, _DETAILS_FOR_A_LIST * len(flavors.items)))
    if few and not as_built and more_than(_FEW) and more_than(worth_details):
        among_listed = partial(_among_listed, project, flavors.items, asked or {})
        found: RunningFlavors | None = if_readable(among_listed)()
        if found and (found.whole or more_than(ONE_PAGE)):
            return found
    shown = _running(project, "/servers/detail")
    held = (_flavor_of(server, flavors) for server in shown.items if server.get("hostId"))
    seen, whole = list(filter(None, held)), not shown.problem
    alike = sum(each["name"] == asked["name"] for each in seen) if asked else 0
    return RunningFlavors(seen, whole, alike, all_counted=whole)


def _among_listed(project: InProject, flavors: Sequence[Json], asked: Json) -> RunningFlavors:
    """A server may also have a flavor that is deleted, or no longer on offer.

    None has if, sorted by flavor, each flavor's last server comes just before another's first.
    """

    start = _by_flavor(project, "asc", _FEW + 1)
    successors = dict(pairwise(start))
    tails = project.cloud.each(
        lambda f: _by_flavor(project, "desc", _TAIL, flavor=f["id"]), flavors
    )
    running = [(flavor, tail) for flavor, tail in zip(flavors, tails, strict=True) if tail]

    def first_with(**filters: str) -> str | None:
        return next(iter(_by_flavor(project, "asc", 1, **filters)), None)

    def first_of(flavor: Json, tail: list[str]) -> str | None:
        return tail[-1] if len(tail) < _TAIL else first_with(flavor=flavor["id"])

    def after(last: str) -> str | None:
        return successors.get(last) or first_with(marker=last)

    asked_runs = any(flavor["id"] == asked.get("id") for flavor, _ in running)
    alike, *ids = at_once(
        project,
        lambda: _running(project, flavor=asked["id"]) if asked_runs else Listing(()),
        *(partial(first_of, flavor, tail) for flavor, tail in running),
        *(partial(after, tail[0]) for _, tail in running),
    )
    firsts, following = ids[: len(running)], ids[len(running) :]
    whole = {*start[:1], *following} == {*firsts, None}
    in_use = [flavor for flavor, _ in running]
    return RunningFlavors(in_use, whole, len(alike.items), not alike.problem)


def _by_flavor(project: InProject, direction: str, limit: int, **filters: str) -> list[str]:
    """The ids of running servers, in an order that keeps those of one flavor together."""
    order = {"sort_key": _BY_FLAVOR, "sort_dir": [direction] * len(_BY_FLAVOR)}
    servers = _running(project, "/servers", limit=limit, **order, **filters).items
    return [server["id"] for server in servers]


def _running(
    project: InProject, path: str = "/servers", **filters: int | str | list[str]
) -> Listing:
    query = {"status": _ON_A_HOST, **filters}
    return first_page(project, Service.NOVA, path, "servers", EMBEDS_FLAVOR, query)


def _flavor_of(server: Json, flavors: Listing) -> Json | None:
    """Before 2.47 a server holds only its flavor's id."""
    held = server.get("flavor") or {}
    if "ram" in held:
        return {**held, "name": held["original_name"]}
    return next((flavor for flavor in flavors.items if flavor["id"] == held.get("id")), None)
