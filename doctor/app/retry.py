"""Plans each `stack update`, `cancel` and `delete` of a diagnosis, before it is shown."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from doctor.app.update_arguments import parse_parameters
from doctor.cloud.http.reader import Cloud
from doctor.hot.parse.vocabulary import heat_words
from doctor.hot.types.resource_types import ResourceTypes
from doctor.model import Json
from doctor.model.case import Case
from doctor.model.cloud import beside
from doctor.model.errors import BadInput, CannotTell
from doctor.model.plan import UpdateArguments
from doctor.model.retry import Outcome, Retry
from doctor.model.snapshot import Snapshot
from doctor.openstack.behaviour import behaviour_named
from doctor.openstack.catalogue import SERVER
from doctor.openstack.first_reads import for_failed_servers
from doctor.openstack.heat import Heat
from doctor.openstack.rows import rows_of
from doctor.plan.effects import outcome_of
from doctor.plan.planner import walk
from doctor.plan.tree.deployed import DeployedTree, read_tree
from doctor.plan.tree.lookups import type_schema
from doctor.plan.tree.request import request_after
from doctor.secrets.redaction import redact

log = logging.getLogger(__name__)


def prepare(cloud: Cloud, snapshot: Snapshot) -> None:
    """Fetches and loads what the plan of a retry needs first, whichever retry it will be."""
    rows = rows_of(snapshot.stacks)
    servers = [row for row in rows if row.kind is SERVER and row.resource.status.failed]
    reads: list[Callable[[], object]] = [partial(type_schema, cloud, r.type) for r in servers[:1]]
    reads.append(
        partial(for_failed_servers, cloud, [r.resource for r in servers if not r.stack.region])
    )
    reads += [partial(behaviour_named, name) for name in {row.type for row in rows}]
    beside(cloud, partial(_deployed, cloud, snapshot), *reads, heat_words)


def _deployed(cloud: Cloud, snapshot: Snapshot) -> DeployedTree:
    top = snapshot.top or snapshot.root
    project_id = top.project_id or cloud.project_id
    return read_tree(cloud, Heat(cloud).show(top), project_id, every_file=False)


def with_outcomes(
    cloud: Cloud, case: Case, retries: Sequence[Retry], aliases: Mapping[str, str]
) -> Case:
    """No plan's failure ends a diagnosis."""

    def planned(retry: Retry) -> Outcome:
        try:
            return _plan(cloud, case.snapshot, retry, ResourceTypes(aliases))
        except (CannotTell, BadInput) as error:
            return Outcome(unknown_because=redact(error.message).rstrip("."))
        except Exception as error:
            # A stored template may have any mistake, which `plan` itself would stop at and name.
            log.debug("planning the retry raised %s", type(error).__name__)
            return Outcome(unknown_because="we could not work out the stack's templates")

    return replace(case, outcomes={retry.key: planned(retry) for retry in retries})


def _plan(cloud: Cloud, snapshot: Snapshot, retry: Retry, catalog: ResourceTypes) -> Outcome:
    deployed = replace(
        _deployed(cloud, snapshot),
        marks=dict.fromkeys(retry.unmarked, False) | dict.fromkeys(retry.marked, True),
        events=_events_read(snapshot),
        deleted=frozenset(retry.deleted),
    )
    if retry.deletes:
        from doctor.plan.delete.forecast import DeleteForecast  # Most retries are updates.

        return DeleteForecast(cloud, deployed, catalog).outcome()
    arguments = UpdateArguments(cleared=retry.cleared, existing=True)
    request = request_after(deployed, arguments, parse_parameters(retry.parameters))
    context, nodes = walk(cloud, deployed, request, catalog, retry.converge)
    gone = {each for held in snapshot.inventory.values() for each in held.gone}
    return outcome_of(retry, context, nodes, gone)


def _events_read(snapshot: Snapshot) -> dict[tuple[str, str], list[Json]]:
    """They spare the planner one request for each resource."""
    events: dict[tuple[str, str], list[Json]] = {}
    for stack in snapshot.stacks:
        for event in reversed(stack.events):
            events.setdefault((stack.id or "", event.resource or ""), []).append(
                {
                    "id": event.id,
                    "resource_status": event.status,
                    "physical_resource_id": event.physical_id,
                    "event_time": event.time and event.time.isoformat(),
                }
            )
    return events
