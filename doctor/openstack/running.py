"""The flavors of a project's running servers, at the least cost to Nova.

Nova's time grows with each server that it lists, and in detail it also asks Neutron about each.
So where servers far outnumber flavors, we ask only for the first and last server of each flavor.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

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
        return len(_running(project, limit=count + 1).items) > count

    flavors, few = at_once(
        project, partial(list_flavors, project), partial(_running, project, limit=_FEW + 1)
    )
    if not few.items:
        return RunningFlavors()
    worth_details = min(ONE_PAGE, max(_FEW, _DETAILS_FOR_A_LIST * len(flavors.items)))
    if not as_built and more_than(_FEW) and more_than(worth_details):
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

    def first(direction: str, **filters: str) -> str | None:
        order = {"sort_key": _BY_FLAVOR, "sort_dir": [direction] * len(_BY_FLAVOR)}
        servers = _running(project, "/servers", limit=1, **order, **filters).items
        return str(servers[0]["id"]) if servers else None

    very_first, *lasts = at_once(
        project,
        partial(first, "asc"),
        *(partial(first, "desc", flavor=flavor["id"]) for flavor in flavors),
    )
    running = {last: flavor for last, flavor in zip(lasts, flavors, strict=True) if last}
    asked_runs = any(flavor["id"] == asked.get("id") for flavor in running.values())
    alike, *ids = at_once(
        project,
        lambda: _running(project, flavor=asked["id"]) if asked_runs else Listing(()),
        *(partial(first, "asc", flavor=flavor["id"]) for flavor in running.values()),
        *(partial(first, "asc", marker=last) for last in running),
    )
    firsts, following = ids[: len(running)], ids[len(running) :]
    whole = {very_first, *following} == {*firsts, None}
    return RunningFlavors(list(running.values()), whole, len(alike.items), not alike.problem)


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
