"""A cloud as JSON: single objects and paged lists, each fetched once."""

import re
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from typing import Any

from openstack.config.cloud_region import CloudRegion
from requests import Response
from requests.adapters import BaseAdapter

from doctor.cloud.http.credentials import find_config
from doctor.cloud.http.login import log_in
from doctor.cloud.http.session import CloudSession
from doctor.model import Json
from doctor.model.cloud import (
    CloudChoice,
    Item,
    Limits,
    Listing,
    Query,
    Result,
    Service,
    items_of,
    next_marker,
)
from doctor.model.errors import Missing, Unreadable
from doctor.openstack.catalogue import api_of

_CONSOLE_LINES = 2000
_OF_ONE_STACK = re.compile(r"/(?:servers|volumes|ports|floatingips)/(?!detail)")
_SECONDS_SHARED = 60


class Answers:
    """Lets threads that ask the same thing share one request, and its failure too."""

    def __init__(self, seconds_kept: float | None = None) -> None:
        self._lock = threading.Lock()
        self._answers: dict[str, Future[Any]] = {}
        self._seconds_kept = seconds_kept
        self._expiries = deque[tuple[float, str]]()

    def once(self, key: str, fetch: Callable[[], Result]) -> Result:
        mine: Future[Result | Unreadable] = Future()
        with self._lock:
            while self._expiries and self._expiries[0][0] < time.monotonic():
                del self._answers[self._expiries.popleft()[1]]
            answer: Future[Result | Unreadable] = self._answers.setdefault(key, mine)
            if answer is mine and self._seconds_kept:
                self._expiries.append((time.monotonic() + self._seconds_kept, key))
        if answer is mine:
            try:
                mine.set_result(fetch())
            except Unreadable as error:
                mine.set_result(_without_traceback(error))
                raise
            except BaseException as error:
                mine.set_exception(error)
        if isinstance(found := answer.result(), Unreadable):
            raise _without_traceback(found)
        return found

    def at_hand(self, key: str) -> Any:
        """The answer, if it has come and is no failure."""
        answer = self._answers.get(key)
        found = answer.result() if answer and answer.done() else None
        return None if isinstance(found, Unreadable) else found


def _without_traceback(error: Unreadable) -> Unreadable:
    """A traceback holds all that the asking code had in hand, such as a whole snapshot."""
    bare = type(error).__new__(type(error), *error.args)
    vars(bare).update(vars(error))
    return bare


@dataclass(frozen=True)
class Cloud:
    """The CloudReader of a live cloud."""

    session: CloudSession
    choice: CloudChoice
    other_region: str | None = None
    failures: list[Unreadable] | None = None
    lane: str = ""
    """A service that times out is given a rest, but only from requests in the same lane."""
    _own: Answers = field(default_factory=Answers)
    _others: Answers = field(default_factory=Answers)
    _shared: Answers = field(default_factory=lambda: Answers(_SECONDS_SHARED))

    @property
    def project_id(self) -> str:
        return self.session.access.project_id or ""

    @property
    def is_admin(self) -> bool:
        return "admin" in (self.session.access.role_names or ())

    @property
    def name(self) -> str | None:
        name = self.session.config.name
        return None if name in ("envvars", "defaults", "") else name

    @property
    def region(self) -> str | None:
        return self.other_region or self.session.catalog.region

    def in_region(self, region: str | None) -> "Cloud":
        return replace(self, other_region=region) if region else self

    def noting(self, failures: list[Unreadable]) -> "Cloud":
        return replace(self, failures=failures)

    def afresh(self) -> "Cloud":
        """The same login, remembering no answer."""
        return replace(self, _own=Answers(), _others=Answers(), _shared=Answers(_SECONDS_SHARED))

    def for_one_stack(self) -> "Cloud":
        """Answers about one stack and its objects go when this view does. The rest are shared."""
        return replace(self, _own=Answers())

    def shared(self) -> "Cloud":
        return replace(self, _own=self._shared)

    def for_long_lists(self) -> "Cloud":
        """Keeps no raw page, and does not take a list that times out for a dead service."""
        return replace(self.afresh(), lane="long lists")

    def endpoint(self, service: Service) -> str:
        return self.session.endpoint(service, self.other_region)

    def get(
        self, service: Service, path: str, query: Query | None = None, version: str | None = None
    ) -> Json:
        answers, key = self._place(service, path, query, version)
        try:
            return answers.once(key, lambda: self.fetch(service, path, query, version))
        except Unreadable as error:
            # A 404 for one object is an answer. For a search, it is not.
            if self.failures is not None and (query or not isinstance(error, Missing)):
                self.failures.append(error)
            raise

    def at_hand(
        self, service: Service, path: str, query: Query | None = None, version: str | None = None
    ) -> Json | None:
        answers, key = self._place(service, path, query, version)
        found: Json | None = answers.at_hand(key)
        return found

    def _place(
        self, service: Service, path: str, query: Query | None, version: str | None
    ) -> tuple[Answers, str]:
        is_own = service is Service.HEAT or _OF_ONE_STACK.match(path)
        key = repr((self.other_region, service, path, query, version))
        return self._own if is_own else self._others, key

    def fetch(
        self, service: Service, path: str, query: Query | None = None, version: str | None = None
    ) -> Json:
        """A GET whose answer is neither taken from memory nor kept."""
        url = self.endpoint(service) + path
        return json_of(service, self.session.send(service, url, query, version, lane=self.lane))

    def list(
        self,
        service: Service,
        path: str,
        key: str,
        query: Query | None = None,
        version: str | None = None,
    ) -> Listing:
        page = self.get(service, path, query, version)
        items = items_of(service, page, key)
        markers: set[str] = set()
        try:
            while marker := next_marker(page, key):
                if marker in markers:
                    raise Unreadable(f"{service.label} served the same page twice")
                markers.add(marker)
                page = self.get(service, path, {**(query or {}), "marker": marker}, version)
                items += items_of(service, page, key)
        except Unreadable as error:
            return Listing(items, error.message)
        if page.get("truncated"):
            return Listing(items, f"{service.label} gives no more than {len(items)} {key}")
        return Listing(items)

    def follow(self, service: Service, path: str, query: Query | None = None) -> str | Json:
        url = self.endpoint(service) + path
        response = self._own.once(url, lambda: self.session.send(service, url, query))
        return response.headers.get("Location") or json_of(service, response)

    def console_log(self, server_id: str) -> str:
        url = f"{self.endpoint(Service.NOVA)}/servers/{server_id}/action"
        body = {"os-getConsoleOutput": {"length": _CONSOLE_LINES}}
        response = self._own.once(url, lambda: self.session.send(Service.NOVA, url, body=body))
        return str(json_of(Service.NOVA, response).get("output") or "")

    def each(self, work: Callable[[Item], Result], items: Iterable[Item]) -> tuple[Result, ...]:
        return self.session.workers.each(work, items)


def connect(
    choice: CloudChoice,
    limits: Limits,
    config: CloudRegion | None = None,
    transport: BaseAdapter | None = None,
) -> Cloud:
    """Logs in. `config` replaces clouds.yaml and OS_*, and `transport` records or replays."""
    by_name = None if choice.project_id else choice.project_name
    login = log_in(config or find_config(choice), limits, transport or choice.transport, by_name)
    session = CloudSession(login, limits)
    # Printed commands carry the choice's flags, which must take `openstack` to where we are.
    if login.changed_project:
        choice = replace(choice, project_id=login.access.project_id)
    if session.catalog.region_is_from_override:
        choice = replace(choice, region_name=session.catalog.region)
    return Cloud(session, choice)


def json_of(service: Service, response: Response) -> Json:
    if response.status_code >= 300:
        raise Unreadable(f"{service.label} answered with a redirect, which we do not follow")
    try:
        body = response.json()
    except ValueError:
        body = None
    if isinstance(body, list) and api_of(service).has_bare_lists:
        return {"items": body}
    if not isinstance(body, dict):
        raise Unreadable(
            f"{service.label} answered with something that is not JSON",
            "A proxy or a login page may be in the way.",
        )
    return body
