"""Diagnoses one live stack. The rules, and the code that judges, load while it is collected."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from doctor.app.opening import Say, load_judging, quiet
from doctor.cloud.collect.locate import locate
from doctor.cloud.collect.snapshot import Scope, collect
from doctor.cloud.http.reader import Cloud
from doctor.hot.spelling import is_id
from doctor.model.cloud import beside
from doctor.model.findings import ListedResource
from doctor.model.snapshot import Snapshot, natural_order
from doctor.rulebook.knowledge import Knowledge

if TYPE_CHECKING:
    from doctor.app.judging import DiagnosisRun, Enrich
    from doctor.offline.logs.search import Logs


def diagnose_stack(
    cloud: Cloud,
    stack: str,
    knowledge: Knowledge,
    operation: int | None = None,
    say: Say = quiet,
    everything: bool = False,
    enrich: "Enrich | None" = None,
    logs: "Logs | None" = None,
) -> "DiagnosisRun":
    """`everything` also reads the branches that are fine, with their events, for a timeline."""
    say(f"Looking for {stack}")
    address = locate(cloud, stack)
    scope = Scope(knowledge.settings.aliases, operation, everything)
    say(f"Reading {address.name} and its nested stacks")
    snapshot = beside(
        cloud, partial(collect, cloud, address, scope), partial(load_judging, knowledge)
    )
    from doctor.app.judging import diagnose_snapshot

    run = diagnose_snapshot(cloud, snapshot, knowledge, scope, say, enrich, logs)
    # Of a broken stack only the troubled branches are read, and the findings name what matters.
    if run.diagnosis.verdict.is_problem or run.diagnosis.earlier:
        return run
    return replace(run, diagnosis=replace(run.diagnosis, resources=_listed(run.case.snapshot)))


def _listed(snapshot: Snapshot) -> tuple[ListedResource, ...]:
    rows = [(each.path.child(row.name), row) for each in snapshot.stacks for row in each.resources]
    rows.sort(key=lambda pair: [natural_order(name) for name in pair[0].names])
    # Some ids are names, which a hidden parameter may have given.
    ids = (row.physical_id if is_id(row.physical_id) else None for _, row in rows)
    return tuple(
        ListedResource(path, row.type, row.status, physical_id)
        for (path, row), physical_id in zip(rows, ids, strict=True)
    )
