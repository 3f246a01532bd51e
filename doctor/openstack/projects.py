"""Lists the objects of the stack's project, which is not the caller's when an admin asks."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from doctor.model.cloud import CloudReader, Listing, Query, Service, items_of, next_marker
from doctor.model.errors import Unreadable

# A detailed list of thousands takes Nova many seconds, for what is only a comparison.
ONE_PAGE = 250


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
