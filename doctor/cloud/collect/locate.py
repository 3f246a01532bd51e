"""Finds the stack that the user means: by name, by id, or by something in it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from doctor.cloud.collect.keys import stacks_with_key
from doctor.cloud.collect.projects import Project, open_project, own_project
from doctor.cloud.http.failures import ENGINE_ADVICE
from doctor.cloud.http.reader import Cloud
from doctor.hot.spelling import close_names
from doctor.messages.grammar import request_ids
from doctor.model import Json
from doctor.model.cloud import UUID, Query, Service
from doctor.model.errors import BadInput, CannotTell, Missing, NoAnswer, NoSuchStack, Unreadable
from doctor.model.snapshot import Stack
from doctor.openstack.addresses import address_of
from doctor.openstack.catalogue import PORT, SERVER, VOLUME
from doctor.openstack.heat import UNLISTED, Address, Heat, read_stack
from doctor.secrets.redaction import printable

_MOST_CANDIDATES = 10
REFUSED_CREATE = """A create that Heat refuses leaves no stack. If yours was refused:
  stack-doctor check TEMPLATE  # finds the mistake in the template
  stack-doctor triage -        # explains the error that you paste"""
_URL_OR_ARN = re.compile(r"(?:https?://.*/|arn:openstack:heat:.*:)stacks/(?=[^/]+/[^/]+$)")


def locate(cloud: Cloud, name_or_id: str, within: Project | None = None) -> Address:
    """Finds a stack. An admin's search covers every project, unless it is held `within` one.

    What is no stack's name may be a server's, an address or a request id.
    """
    name_or_id = as_heat_spells(name_or_id)
    with blaming_the_engine(cloud):
        return _look_up(cloud, name_or_id, within) or _search(cloud, name_or_id, within)


def as_heat_spells(name_or_id: str) -> str:
    return name_or_id.lower() if UUID.fullmatch(name_or_id.lower()) else name_or_id


@contextmanager
def blaming_the_engine(cloud: Cloud) -> Iterator[None]:
    """Turns Heat's silence about a stack into advice, if its API still answers."""
    try:
        yield
    except NoAnswer as silence:
        if not _api_answers(cloud):
            raise
        raise Unreadable(
            "Heat's API is up but gives no stack in time: its engine is probably down.",
            f"{ENGINE_ADVICE} If it is only slow, allow longer with --timeout.",
        ) from silence


def _look_up(cloud: Cloud, name_or_id: str, project: Project | None) -> Address | None:
    if project is None:
        return Heat(cloud).look_up(name_or_id)
    is_id = UUID.fullmatch(name_or_id)
    # Heat looks a name up in the caller's own project only.
    address = Heat(cloud).look_up(name_or_id) if is_id or project.id == cloud.project_id else None
    owner = address and read_stack(Heat(cloud.afresh()).show(address)).project_id
    if address and owner != project.id:
        raise CannotTell(
            f"The stack {printable(address.id)} is in project {owner}, not in {project.name}."
        )
    return address


def _api_answers(cloud: Cloud) -> bool:
    """Heat's version list needs no engine."""
    root = re.sub(r"/v1(/.*)?$", "/", cloud.endpoint(Service.HEAT))
    return cloud.session.answers_at_once(root)


def _search(cloud: Cloud, wanted: str, within: Project | None) -> Address:
    def stacks_with(query: Query) -> list[Stack]:
        # An admin's list covers every project, though a look-up by name does not.
        query = {**query, "tenant": within.id} if within else query
        stacks = map(read_stack, Heat(cloud).stacks(query).items)
        return [stack for stack in stacks if not within or stack.project_id == within.id]

    named = stacks_with({"name": wanted, **(UNLISTED if within else {})})
    if len(named) == 1:
        return Address.of(named[0])
    if named:
        raise _candidates(f"{len(named)} stacks are named '{wanted}':", named, with_project=True)
    stacks = stacks_with({})
    if listed := next((stack for stack in stacks if stack.id == wanted), None):
        return Address.of(listed)
    if UUID.fullmatch(wanted) and (owner := _owner(cloud, wanted, stacks)):
        return Address.of(owner)
    names = [stack.name or "" for stack in stacks]
    close = close_names(wanted, names)
    similar = [s for s in stacks if wanted.lower() in (s.name or "").lower() or s.name in close]
    with suppress(Unreadable):
        if deleted := stacks_with({"name": wanted, "show_deleted": "true"})[:3]:
            heading = f"The stack '{printable(wanted)}' has been deleted, and only an id finds it:"
            raise _no_such(_candidates(heading, deleted, with_project=cloud.is_admin))
    if not UUID.fullmatch(wanted) and (held := stacks_with_key(cloud, wanted, stacks)):
        if held[1:]:
            heading = f"'{printable(wanted)}' is found in {len(held)} stacks:"
            raise _candidates(heading, held, with_project=cloud.is_admin)
        return Address.of(held[0])
    project = (within or own_project(cloud)).name
    what = "has or holds the id" if UUID.fullmatch(wanted) else "is named"
    if address_of(wanted) or request_ids(wanted):
        what = "has the address" if address_of(wanted) else "has a reason that quotes"
    missing = f"No stack in project {project} {what} '{printable(wanted)}'."
    refused = "" if UUID.fullmatch(wanted) else f"\n{REFUSED_CREATE}"
    if similar:
        error = _candidates(f"{missing} These come close:", similar, with_project=cloud.is_admin)
        raise NoSuchStack(error.message, f"{error.next_step}{refused}")
    advice = "Check the project and region: `openstack stack list` shows their stacks."
    raise NoSuchStack(missing, advice + refused)


def _no_such(error: CannotTell) -> NoSuchStack:
    return NoSuchStack(error.message, error.next_step)


def _candidates(heading: str, stacks: Sequence[Stack], with_project: bool) -> CannotTell:
    lines = [
        f"  {stack.id}  {stack.name}  {stack.status}"
        + (f"  project {stack.project_id}" if with_project else "")
        for stack in stacks[:_MOST_CANDIDATES]
    ]
    if len(stacks) > len(lines):
        lines.append(f"  and {len(stacks) - len(lines)} more")
    return CannotTell("\n".join([heading, *lines]), "Run again with the id of the one you mean.")


def _owner(cloud: Cloud, object_id: str, stacks: list[Stack]) -> Stack | None:
    """Heat has no index by physical id, so this reads the stacks, likeliest first."""
    found = _object(cloud, object_id)
    # A port that Heat made for a server's `networks` is no resource, but the server is.
    ids = {object_id, found.get("device_id") or object_id}
    project = found.get("tenant_id") or found.get("os-vol-tenant-attr:tenant_id")
    name = found.get("name") or ""
    stacks = [stack for stack in stacks if not project or stack.project_id in (project, None)]
    stacks.sort(key=lambda stack: not name.startswith(f"{stack.name}-"))

    def holds(stack: Stack) -> bool:
        with suppress(Missing):
            tree = Heat(cloud.afresh()).resource_tree(stack).values()
            return any(row.get("physical_resource_id") in ids for rows in tree for row in rows)
        return False

    size = cloud.session.limits.concurrency
    for batch in (stacks[start : start + size] for start in range(0, len(stacks), size)):
        for stack, held in zip(batch, cloud.each(holds, batch), strict=True):
            if held:
                return stack
    return None


def _object(cloud: Cloud, object_id: str) -> Json:
    """Empty if it is gone or cannot be read: a stack may hold its id all the same."""
    for kind in (SERVER, PORT, VOLUME):
        with suppress(Unreadable):
            return dict(cloud.get(kind.service, f"{kind.path}/{object_id}").get(kind.key, {}))
    return {}


@dataclass(frozen=True, slots=True)
class StackReference:
    """A way to name a stack: STACK, PROJECT/STACK, Heat's NAME/ID, or PROJECT/NAME/ID."""

    stack: str
    project: str | None = None
    before_id: str | None = None
    """What stood before an id: the stack's name or, unless there is a `project`, its project."""

    @classmethod
    def parse(cls, text: str, project: str | None = None) -> "StackReference":
        *front, stack = (part.strip() for part in _URL_OR_ARN.sub("", text.strip()).split("/"))
        project = project if project is None else project.strip()
        if not stack.strip("."):
            raise BadInput("Give the name or id of a stack.")
        # An empty project is mostly a variable that was not set, and must not mean "my own".
        if project == "" or not all(front):
            raise BadInput("The project's name is empty.", "Give STACK or PROJECT/STACK.")
        before_id = front.pop() if front and UUID.fullmatch(stack.lower()) else None
        named = "/".join(front) or None
        if project and named and project != named:
            both = printable(f"'{named}' and '{project}'")
            raise BadInput(f"Two projects are named, {both}.", "Give one of them.")
        return cls(stack, project or named, before_id)


def choose_stack(cloud: Cloud, reference: StackReference) -> tuple[Cloud, str]:
    """The login to read the stack with, and a name or id that finds no other stack from there."""
    stack, project, front = reference.stack, reference.project, reference.before_id
    if project:
        cloud, within = open_project(cloud, project, cloud.session.limits)
        address = locate(cloud, stack, within)
        if front not in (None, address.name, within.name, within.id):
            raise CannotTell(
                printable(f"The stack {address.id} is '{address.name}', not '{front}'.")
            )
        return cloud, address.id
    if front is None:
        return cloud, stack
    with blaming_the_engine(cloud):
        found = Heat(cloud).look_up(stack.lower())
    if found and found.name == front:
        return cloud, found.id
    try:
        cloud, within = open_project(cloud, front, cloud.session.limits)
    except Unreadable:
        raise
    except CannotTell as error:
        neither = printable(f"No stack named '{front}' has the id {stack}.")
        raise CannotTell(f"{neither} {error.message}", "Try the id alone.") from error
    return cloud, locate(cloud, stack, within).id
