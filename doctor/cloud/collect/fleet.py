"""Lists the stacks in a report's scope, and says when the list may lack some."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from openstack.config.cloud_region import CloudRegion

from doctor.cloud.collect.projects import Project, project_names, sees_every_project
from doctor.cloud.http.reader import Cloud
from doctor.model import Json
from doctor.model.cloud import Listing, Query, Service
from doctor.model.errors import Unreadable
from doctor.model.findings import NotChecked
from doctor.model.report import FleetScope, Site
from doctor.model.snapshot import Stack
from doctor.openstack.heat import UNSETTLED, Heat, read_stack

_ROOTS = {"show_hidden": "true", "limit": 100}
"""Heat queries its database for each row, so a busy one cannot give a large page in time."""


@dataclass(frozen=True, slots=True)
class ListedStack:
    """What a report keeps of a row in Heat's list, which is several times as large."""

    stack: Stack
    creator: str | None
    """Not redacted."""

    @classmethod
    def of(cls, raw: Json) -> "ListedStack":
        return cls(read_stack(raw), raw.get("stack_owner"))


@dataclass(frozen=True, slots=True)
class Fleet:
    listed: Mapping[str, ListedStack]
    """The top-level stacks, by id."""
    unsettled: Mapping[str, Stack] | None
    """The failed and unfinished stacks, nested ones too. None if that list was not whole."""
    project_names: Mapping[str, str] = field(default_factory=dict)
    gaps: tuple[NotChecked, ...] = ()


def site_of(config: CloudRegion, scope: FleetScope) -> Site:
    auth = config.config.get("auth") or {}
    named = config.name not in ("envvars", "defaults", "")
    return Site(
        cloud=config.name if named else urlsplit(auth.get("auth_url") or "").hostname or "",
        region=config.get_region_name(Service.HEAT.value) or "",
        scope=scope.described(auth.get("project_name") or auth.get("project_id")),
    )


def list_project(cloud: Cloud, project: Project) -> Fleet:
    # An admin's plain list covers every project.
    query = {"tenant": project.id} if cloud.is_admin else {}
    return _fleet(cloud, _list(cloud, _ROOTS | query), query, {project.id: project.name})


def list_all_projects(cloud: Cloud, or_own: bool = False) -> Fleet:
    """Heat's default policy refuses `global_tenant` even to an admin, whose plain list has all."""
    roots, query = _list(cloud, _ROOTS), {}
    if not sees_every_project(cloud, roots):
        query = {"global_tenant": "true"}
        try:
            roots = _list(cloud, _ROOTS | query)
        except Unreadable as error:
            refused = error.status == 403
            why = "that takes an admin" if refused else error.message
            gaps = [] if refused and or_own else [NotChecked("the stacks of other projects", why)]
            return _fleet(cloud, roots, {}, {}, gaps)
    ids = {raw["project"] for raw in roots.items if raw.get("project")}
    return _fleet(cloud, roots, query, project_names(cloud, ids))


def has_stacks_elsewhere(cloud: Cloud) -> bool:
    """Whether a caller whose own project has no stack can see one in another."""
    with suppress(Unreadable):
        return bool(Heat(cloud).newest_stack())
    return False


def is_deleted(cloud: Cloud, stack_id: str) -> bool:
    """False unless Heat shows it as deleted, which it does until an operator purges it."""
    with suppress(Unreadable):
        if address := Heat(cloud).look_up(stack_id):
            return read_stack(Heat(cloud.afresh()).show(address)).status == "DELETE_COMPLETE"
    return False


def is_purged(cloud: Cloud, stack_id: str, project_id: str | None) -> bool:
    """Whether a stack that a whole list lacks is gone. Another project's also gives a 404."""
    with suppress(Unreadable):
        ours = project_id == cloud.project_id or sees_every_project(cloud)
        return ours and Heat(cloud).look_up(stack_id) is None
    return False


def _list(cloud: Cloud, query: Query) -> Listing:
    # A view of its own, so that the raw pages are not kept.
    return Heat(cloud.afresh()).stacks(query)


def _fleet(
    cloud: Cloud,
    roots: Listing,
    query: Query,
    names: Mapping[str, str],
    gaps: Sequence[NotChecked] = (),
) -> Fleet:
    if roots.problem:
        gaps = [*gaps, NotChecked(f"the stacks after the first {len(roots.items)}", roots.problem)]
    listed = {each.stack.id or "": each for each in map(ListedStack.of, roots.items)}
    unsettled = None
    with suppress(Unreadable):
        nested = _list(cloud, {**_ROOTS, **UNSETTLED, **query}) if roots.items else Listing(())
        if not nested.problem:
            unsettled = {raw["id"]: read_stack(raw) for raw in nested.items}
    return Fleet(listed, unsettled, names, tuple(gaps))
