"""What each command asks Heat first, all in one round trip.

The client keeps each answer and each failure, for whoever needs it. This module is quick to
import, so that the requests can be under way while a command's own modules load.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from threading import Thread

from doctor.model.cloud import UUID, CloudReader, beside
from doctor.model.errors import Unreadable
from doctor.model.snapshot import Resource
from doctor.openstack.catalogue import SERVER
from doctor.openstack.heat import STORED, Address, Heat, read_resource, read_stack
from doctor.openstack.projects import OneProject
from doctor.openstack.running import running_flavors
from doctor.openstack.servers import live_server

FirstReads = Callable[[CloudReader, Address], None]
RETRIED = ("CREATE_FAILED", "UPDATE_FAILED")
_SERVERS_AHEAD = 2
_NO_HOST = "No valid host"


def for_diagnosis(cloud: CloudReader, stack: Address) -> None:
    _at_once(cloud, stack, Heat.events, Heat.resources)


def for_diagnosis_with_retry(cloud: CloudReader, stack: Address) -> None:
    """Also sends for the slowest answers that a failed stack will need, and does not wait."""
    for_diagnosis(cloud, stack)
    with suppress(Unreadable, LookupError, TypeError, AttributeError):
        shown = read_stack(Heat(cloud).show(stack))
        if shown.status not in RETRIED:
            return
        rows = list(map(read_resource, Heat(cloud).resources(stack)))
        reads: list[Callable[[], object]] = [partial(for_failed_servers, cloud, rows)]
        if not shown.parent_id:
            reads.append(partial(Heat(cloud).resource_tree, stack))
        if _NO_HOST in shown.reason:
            project = OneProject(cloud, shown.project_id or cloud.project_id)
            reads.append(partial(running_flavors, project))
        Thread(target=beside, args=(cloud, lambda: None, *reads), daemon=True).start()


def for_failed_servers(cloud: CloudReader, rows: Iterable[Resource]) -> None:
    failed = (row.physical_id for row in rows if row.type in SERVER.types and row.status.failed)
    ids = [each for each in failed if each and UUID.fullmatch(each)][:_SERVERS_AHEAD]
    beside(cloud, lambda: None, *(partial(live_server, cloud, each) for each in ids))


def for_plan(cloud: CloudReader, stack: Address) -> None:
    stored = (partial(Heat.stored, part=part) for part in STORED)
    _at_once(cloud, stack, Heat.resource_tree, Heat.applying_events, *stored)


def for_reach(cloud: CloudReader, stack: Address) -> None:
    _at_once(cloud, stack, Heat.resource_tree)


def _at_once(cloud: CloudReader, stack: Address, *reads: Callable[[Heat, Address], object]) -> None:
    beside(cloud, lambda: None, *(partial(r, Heat(cloud), stack) for r in (Heat.show, *reads)))
