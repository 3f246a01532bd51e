"""What only some plans need from the cloud.

The planner asks, carries on without the answer, and runs again once all that it asked for has
been fetched side by side. That keeps the chain of requests short.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar, TypeVarTuple
from urllib.parse import quote

from doctor.model import Json
from doctor.model.cloud import CloudReader, items_of, part_of
from doctor.model.errors import Missing, Unreadable
from doctor.openstack.behaviour import Blocker
from doctor.openstack.catalogue import ALL_KINDS, PORT, SERVER, VOLUME, ObjectKind, kind_marked
from doctor.openstack.heat import Heat
from doctor.openstack.projects import OneProject, among_newest
from doctor.openstack.servers import (
    ATTACHES_WITH_FLAG,
    EMBEDS_FLAVOR,
    LISTS_EXTRA_SPECS,
    live_server,
    volumes_attached,
)

Answer = TypeVar("Answer")
Arguments = TypeVarTuple("Arguments")
_Question = tuple[Callable[..., Any], tuple[Hashable, ...]]
_MADE_BY_THE_HUNDRED = (SERVER, VOLUME, PORT)
_FLAVOR = ALL_KINDS["flavor"]


@dataclass(frozen=True, slots=True)
class Unanswered:
    why: str


_NOT_READ = Unanswered("not read yet")


class Lookups:
    def __init__(self, cloud: CloudReader, project_id: str) -> None:
        self._cloud, self._project = cloud, OneProject(cloud, project_id)
        self._listed: dict[tuple[ObjectKind, Hashable], Json] = {}
        self._answers: dict[_Question, Any] = {}
        self._open: dict[_Question, None] = {}

    def ask(
        self, fetch: Callable[[CloudReader, *Arguments], Answer], *arguments: *Arguments
    ) -> Answer | Unanswered:
        question: _Question = (fetch, arguments)
        answer: Answer | Unanswered = self._at_hand(question)
        if answer is _NOT_READ:
            self._open[question] = None
        return answer

    def list_ahead(self, objects: Iterable[tuple[Any, Any]]) -> None:
        """Where many objects of one kind are in question, the project's list answers for them."""
        sought = set(objects) - self._listed.keys()
        for kind in _MADE_BY_THE_HUNDRED:
            found = among_newest(self._project, kind, {i for k, i in sought if k is kind})
            self._listed |= {(kind, each["id"]): each for each in found}

    @property
    def is_waiting(self) -> bool:
        """Whether another round is to come, which may make a question needless."""
        return bool(self._open)

    def fetch_open(self) -> bool:
        """Fetches all that has been asked for, and says whether there was anything."""
        questions, self._open = list(self._open), {}
        self.list_ahead(map(_object_of, questions))
        left = [each for each in questions if self._at_hand(each) is _NOT_READ]
        self._answers.update(zip(left, self._cloud.each(self._fetch, left), strict=True))
        return bool(questions)

    def _at_hand(self, question: _Question) -> Any:
        if question not in self._answers and (listed := self._listed.get(_object_of(question))):
            return listed if question[0] in (live_object, live_server) else volumes_attached(listed)
        return self._answers.get(question, _NOT_READ)

    def _fetch(self, question: _Question) -> Any:
        fetch, arguments = question
        try:
            return fetch(self._cloud, *arguments)
        except Unreadable as error:
            return Unanswered(error.message)


def _object_of(question: _Question) -> tuple[Any, Any]:
    """The kind and id of the object whose record in a list would answer the question, if any."""
    fetch, arguments = question
    if fetch in (live_server, volumes_of, attachments_of):
        return SERVER, arguments[0]
    return (arguments[0], arguments[1]) if fetch is live_object else (None, None)


def name_of(cloud: CloudReader, finds: str, object_id: str) -> str | None:
    """The name of the object that a lookup finds by this id, or None if there is none."""
    if not (kind := kind_marked(finds)):
        raise Unreadable(f"we do not look up a {finds.replace('_', ' ')} by id")
    if kind is _FLAVOR and object_id in _flavor_names_at_hand(cloud):
        return None
    found = live_object(cloud, kind, object_id)
    return found.get("name") if found else None


def _flavor_names_at_hand(cloud: CloudReader) -> set[str]:
    """Those that are no id, if a diagnosis has listed the flavors already."""
    page = cloud.at_hand(_FLAVOR.service, _FLAVOR.list_path, version=LISTS_EXTRA_SPECS)
    listed = items_of(_FLAVOR.service, page, _FLAVOR.list_key) if page else ()
    return {each["name"] for each in listed} - {each["id"] for each in listed}


def live_object(cloud: CloudReader, kind: ObjectKind | None, object_id: str) -> Json | None:
    """The object as its service shows it, or None if it is gone."""
    if kind is None:
        raise Unreadable("we do not look up objects of this type")
    if kind is SERVER:
        return live_server(cloud, object_id)
    try:
        shown = cloud.get(kind.service, f"{kind.path}/{quote(object_id, safe='')}")
    except Missing:
        return None
    return kind.shown_in(shown)


def volumes_of(cloud: CloudReader, server_id: str) -> Sequence[Json]:
    """The server's volumes, with their flags in any release."""
    return volumes_attached(live_server(cloud, server_id))


def attachments_of(cloud: CloudReader, server_id: str) -> Sequence[Json]:
    """The same at less cost to Nova, but an old release leaves the flags out."""
    path = f"{SERVER.path}/{quote(server_id, safe='')}"
    if cloud.at_hand(SERVER.service, path, version=EMBEDS_FLAVOR):
        return volumes_of(cloud, server_id)
    try:
        shown = cloud.get(SERVER.service, f"{path}/os-volume_attachments", None, ATTACHES_WITH_FLAG)
    except Missing:
        return ()
    return items_of(SERVER.service, shown, "volumeAttachments")


def find_flavor(cloud: CloudReader, name_or_id: str) -> Json | None:
    listed = cloud.list(_FLAVOR.service, _FLAVOR.list_path, _FLAVOR.list_key).items
    found = (each for each in listed if name_or_id in (each["id"], each["name"]))
    return next(found, None) or live_object(cloud, _FLAVOR, name_or_id)


def count_key_pairs(cloud: CloudReader) -> int:
    """Nova counts them by user, and reports no usage."""
    kind = ALL_KINDS["key pair"]
    return len(cloud.list(kind.service, kind.list_path, kind.list_key).items)


def default_volume_type(cloud: CloudReader, project_id: str) -> str | None:
    """The type of a volume that names none. Cinder tells it only for the caller's own project."""
    is_own = project_id == cloud.project_id
    found = live_object(cloud, ALL_KINDS["volume type"], "default") if is_own else None
    return found.get("name") if found else None


def any_refers_to(cloud: CloudReader, blocker: Blocker, object_id: str) -> bool:
    """Whether the object has any such blocker."""
    kind, query = ALL_KINDS[blocker.kind], {blocker.filter: object_id}
    return bool(cloud.list(kind.service, kind.list_path, kind.list_key, query).items)


def config_inputs(cloud: CloudReader, config_id: str) -> Json:
    """The inputs of a software config that is no part of the stack."""
    return {"inputs": Heat(cloud).software_config(config_id).get("inputs")}


def type_schema(cloud: CloudReader, type_name: str) -> Json:
    shown = Heat(cloud).resource_type(type_name)
    return {key: part_of(shown, key) for key in ("properties", "attributes")}
