"""How to reach a cloud, and what the layers that may not import the SDK can ask of one."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from operator import call
from typing import Any, Protocol, TypeVar
from urllib.parse import parse_qs, urlsplit

from doctor.model import Json
from doctor.model.errors import Unreadable

Item = TypeVar("Item")
Result = TypeVar("Result")
Query = Mapping[str, Any]
UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
VALUED_FLAGS = ("cloud", "region_name", "project_name", "project_id", "interface", "cacert")


class Service(StrEnum):
    """An OpenStack service, whose value is its type in the catalog.

    One that is not named here needs only its file in openstack/services/.
    """

    HEAT = "orchestration"
    NOVA = "compute"
    CINDER = "block-storage"
    NEUTRON = "network"
    GLANCE = "image"
    KEYSTONE = "identity"
    PLACEMENT = "placement"
    OCTAVIA = "load-balancer"

    @classmethod
    def further(cls, name: str, catalog_type: str) -> "Service":
        """A service that acts as a member, though no loop over the class gives it."""
        service = str.__new__(cls, catalog_type)
        service._name_, service._value_ = name.upper(), catalog_type
        return service

    @property
    def label(self) -> str:
        return self.name.capitalize()


@dataclass(frozen=True, slots=True)
class CloudChoice:
    """The `openstack` client's everyday flags, as the user gave them."""

    cloud: str | None = None
    region_name: str | None = None
    project_name: str | None = None
    project_id: str | None = None
    interface: str | None = None
    cacert: str | None = None
    insecure: bool = False
    interactive: bool = False
    """Whether a login may ask for a password, or wait for someone at a browser."""
    host_config: Callable[[], Any] | None = field(default=None, compare=False)
    """As a plugin, we take the client's own reading of all its flags and files."""
    transport: Any = field(default=None, compare=False)
    """In a demo, the recording that answers in place of the network."""

    @property
    def client_flags(self) -> tuple[str, ...]:
        flags: list[str] = []
        for name in VALUED_FLAGS:
            if value := getattr(self, name):
                flags += [f"--os-{name.replace('_', '-')}", value]
        return (*flags, "--insecure") if self.insecure else tuple(flags)


@dataclass(frozen=True, slots=True)
class Limits:
    """How hard we may lean on a cloud. Times are in seconds."""

    timeout: float = 30
    concurrency: int = 8
    requests_per_second: float | None = None
    deadline: float | None = None


@dataclass(frozen=True, slots=True)
class Listing:
    """A paged list. If `problem` is set it was cut short, and an absence from it proves nothing."""

    items: tuple[Json, ...]
    problem: str | None = None

    def whole(self) -> tuple[Json, ...]:
        """The items, unless the list was cut short: then it raises Unreadable."""
        if self.problem:
            raise Unreadable(self.problem)
        return self.items


class CloudReader(Protocol):
    """A client that gives raw, unredacted answers. Paths omit the version: `/servers`."""

    @property
    def project_id(self) -> str: ...

    @property
    def is_admin(self) -> bool:
        """A hint for which calls are worth trying. Only the service's answer proves a right."""

    def in_region(self, region: str | None) -> "CloudReader":
        """The same login in another region, or in this one for None."""

    def endpoint(self, service: Service) -> str:
        """The service's URL in the catalog."""

    def noting(self, failures: list[Unreadable]) -> "CloudReader":
        """Adds each failed GET to the list, for work that carries on without the answer."""

    def shared(self) -> "CloudReader":
        """For what Heat says of other stacks and of types, which a report keeps for a minute."""

    def at_hand(
        self, service: Service, path: str, query: Query | None = None, version: str | None = None
    ) -> Json | None:
        """What `get` has fetched already, or None. It sends nothing."""

    def get(
        self, service: Service, path: str, query: Query | None = None, version: str | None = None
    ) -> Json:
        """The answer, fetched once. Raises Unreadable. `version` is a microversion: "2.47"."""

    def list(
        self,
        service: Service,
        path: str,
        key: str,
        query: Query | None = None,
        version: str | None = None,
    ) -> Listing:
        """The items under `key` on every page. Raises Unreadable if the first page fails."""

    def follow(self, service: Service, path: str, query: Query | None = None) -> str | Json:
        """The URL that a GET is redirected to, which is not fetched, or else its answer."""

    def console_log(self, server_id: str) -> str:
        """The end of what a server has written to its console."""

    def each(self, work: Callable[[Item], Result], items: Iterable[Item]) -> tuple[Result, ...]:
        """Does the work in parallel, within the limits. Calls may nest."""


def beside(cloud: CloudReader, work: Callable[[], Result], *reads: Callable[[], object]) -> Result:
    """Does the work, and meanwhile reads what is likely to be asked for next."""

    def ahead(read: Callable[[], object]) -> None:
        with suppress(Exception):  # Whoever needs the answer meets its failure again.
            read()

    jobs: list[Callable[[], Any]] = [work, *(partial(ahead, read) for read in reads)]
    result: Result = cloud.each(call, jobs)[0]
    return result


def items_of(service: Service, page: Json, key: str) -> tuple[Json, ...]:
    items = page.get(key)
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise Unreadable(f"{service.label} answered without a list of {key}")
    return tuple(items)


def next_marker(page: Json, key: str) -> str | None:
    """The next page's marker. No more is taken from a link, whose host may be anyone's."""
    links = page.get(f"{key}_links") or page.get("links") or ()
    urls = [
        link.get("href") for link in links if isinstance(link, dict) and link.get("rel") == "next"
    ]
    # Keystone's links are a mapping, and Glance puts `next` on the page itself.
    url = urls[0] if urls else (links if isinstance(links, dict) else page).get("next")
    return parse_qs(urlsplit(url).query).get("marker", [""])[0] or None if url else None


def part_of(answer: Json, key: str) -> Json:
    if not isinstance(part := answer.get(key), dict):
        raise Unreadable(f"the cloud answered without its {key}")
    return part
