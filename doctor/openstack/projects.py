"""Lists the objects of the stack's project, which is not the caller's when an admin asks."""

from collections.abc import Callable, Set
from contextlib import suppress
from typing import Any, NamedTuple, Protocol

from doctor.model import Json
from doctor.model.cloud import CloudReader, Listing, Query, Service, items_of, next_marker
from doctor.model.errors import Unreadable
from doctor.openstack.catalogue import SERVER, ObjectKind
from doctor.openstack.servers import EMBEDS_FLAVOR

# A detailed list of thousands takes Nova many seconds, for what is only a comparison.
ONE_PAGE = 250
_GETS_FOR_A_PAGE = 50
"""A full page costs a service about as much as so many single objects."""


class InProject(Protocol):
    @property
    def cloud(self) -> CloudReader: ...
    @property
    def project_id(self) -> str: ...


class OneProject(NamedTuple):
    cloud: CloudReader
    project_id: str


def is_foreign(project: InProject) -> bool:
    return project.project_id != project.cloud.project_id


def first_page(
    project: InProject,
    service: Service,
    path: str,
    key: str,
    version: str | None = None,
    filters: Query | None = None,
) -> Listing:
    query: Query = {"limit": ONE_PAGE, **(filters or {})}
    if service is Service.NEUTRON:
        query = {**query, "project_id": project.project_id}
    elif is_foreign(project):
        query = {**query, "all_tenants": "1", "project_id": project.project_id}
    page = project.cloud.get(service, path, query, version)
    items = items_of(service, page, key)
    cut = len(items) >= ONE_PAGE and next_marker(page, key)
    return Listing(items, f"the project has over {ONE_PAGE} {key}" if cut else None)


def among_newest(project: InProject, kind: ObjectKind, ids: Set[str]) -> list[Json]:
    """Those of the objects that the project's list gives at less cost than a GET for each.

    An object that is left out may still exist. Nova and Cinder list the newest first.
    """
    version = EMBEDS_FLAVOR if kind is SERVER else None
    found: dict[str, Json] = {}
    after: Query = {}
    with suppress(Unreadable):
        while len(ids) - len(found) >= _GETS_FOR_A_PAGE:
            page = first_page(project, kind.service, kind.list_path, kind.list_key, version, after)
            new = {each["id"]: each for each in page.items if each.get("id") in ids}
            gain, found = len(new.keys() - found.keys()), found | new
            if gain < _GETS_FOR_A_PAGE or not page.problem:
                break
            after = {"marker": page.items[-1]["id"]}
    return list(found.values())


def at_once(project: InProject, *calls: Callable[[], Any]) -> tuple[Any, ...]:
    return project.cloud.each(lambda call: call(), calls)


def if_readable(call: Callable[[], Any]) -> Callable[[], Any]:
    """Wraps a request that only adds detail, so that it gives None if it fails."""

    def attempt() -> Any:
        try:
            return call()
        except Unreadable:
            return None

    return attempt
