"""Diagnoses one stack of a listed fleet, at the least cost that gives what `diagnose` would."""

import logging
import traceback
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial

from doctor.app.exit_codes import mute
from doctor.app.judging import DiagnosisRun, diagnose_snapshot
from doctor.cloud.collect.fleet import Fleet, ListedStack, is_deleted
from doctor.cloud.collect.footprint import footprint
from doctor.cloud.collect.inventory import InventoryReader
from doctor.cloud.collect.snapshot import Scope, collect, collect_listed
from doctor.cloud.collect.tree import TreeReader, whole_tree
from doctor.cloud.http.reader import Cloud
from doctor.diagnosis.incidents.drift import drift_gaps
from doctor.diagnosis.incidents.find import find_incidents
from doctor.diagnosis.sampling import reference_to
from doctor.model.errors import CannotTell, Unreadable
from doctor.model.findings import Diagnosis, NotChecked, StackIdentity, Verdict
from doctor.model.report import NO_FOOTPRINT, CleanUp, Site, StackReport
from doctor.model.snapshot import Snapshot, Stack
from doctor.openstack.heat import Address, Heat, read_stack
from doctor.openstack.rows import rows_of
from doctor.report.summary import Examples
from doctor.report.use import use_of
from doctor.rulebook.knowledge import Knowledge
from doctor.secrets.redaction import redact

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class StackReporter:
    cloud: Cloud
    fleet: Fleet
    site: Site
    stock: InventoryReader
    knowledge: Knowledge
    examples: Examples | None = None
    """Given where only each problem's example will be shown with its fixes."""

    def examine(self, row: ListedStack) -> StackReport | None:
        """Gives None for a stack that was deleted after it was listed."""
        cloud, listed = self.cloud.for_one_stack(), row.stack
        creator = redact(row.creator or "") or None
        try:
            with self.examples.reading(listed.id) if self.examples else nullcontext():
                examined = self._diagnosed(cloud, row)
            if examined.case.snapshot.root.status == "DELETE_COMPLETE":
                return None
            return self._reported(cloud, examined, creator)
        except CannotTell as error:
            missing = isinstance(error, Unreadable) and error.status == 404
            if missing and is_deleted(self.cloud, listed.id or ""):
                return None
            return self._unread(listed, redact(error.message), creator)
        except Exception as error:
            # One odd stack must not cost the report on all the others.
            log.debug("".join(traceback.format_tb(error.__traceback__)))
            bug = f"a bug of ours ({type(error).__name__}); --debug shows where"
            return self._unread(listed, bug, creator)

    def _diagnosed(self, cloud: Cloud, row: ListedStack) -> DiagnosisRun:
        scope = Scope(
            self.knowledge.settings.aliases, stock=self.stock, unsettled=self.fleet.unsettled
        )
        listed, snapshot = row.stack, collect_listed(cloud, row.stack, row.creator, scope)
        if listed.status.is_deployed and self._needs_a_closer_look(snapshot):
            # The list lacks parameters and timeouts, and is as old as the run.
            address = Address.of(listed)
            shown = read_stack(Heat(cloud).show(address))
            if (shown.status, shown.updated_at) != (listed.status, listed.updated_at):
                cloud, scope = cloud.afresh(), Scope(scope.aliases)
            snapshot = collect(cloud, address, scope)
        elif snapshot.root.status.is_deployed and not listed.status.is_deployed:
            # It completed after the shared lists may have been read.
            scope = Scope(scope.aliases)
            snapshot = collect(cloud, Address.of(listed), scope)
        examples, root = self.examples, snapshot.root
        is_example = partial(self._is_example, examples, root) if examples else None
        return diagnose_snapshot(cloud, snapshot, self.knowledge, scope, is_example=is_example)

    def _is_example(self, examples: Examples, root: Stack, diagnosis: Diagnosis) -> bool:
        muted = mute(replace(diagnosis, stack=self._identity(root)), self.knowledge.settings.mutes)
        return examples.may_include(StackReport(self.site, muted))

    def _needs_a_closer_look(self, snapshot: Snapshot) -> bool:
        rows = snapshot.root.resources
        settled = rows and all(row.status.is_deployed for row in rows)
        return not settled or bool(find_incidents(snapshot, self.knowledge))

    def _reported(self, cloud: Cloud, examined: DiagnosisRun, creator: str | None) -> StackReport:
        snapshot, diagnosis = examined.case.snapshot, examined.diagnosis
        root = snapshot.root
        rows, taken_up = rows_of(snapshot.stacks), NO_FOOTPRINT
        if not root.status.is_deployed:
            tree = TreeReader(cloud, snapshot.aliases)
            if tree.holders(root):
                # The diagnosis read only the branches that went wrong.
                whole = whole_tree(tree, root, self.fleet.unsettled)
                rows = rows_of(tree.snapshot(whole).stacks)
            if diagnosis.verdict is Verdict.FAILED:
                taken_up = footprint(self.stock, rows, root.project_id)
                taken_up = replace(taken_up, gaps=(*taken_up.gaps, *tree.unread))
        return StackReport(
            site=self.site,
            diagnosis=replace(diagnosis, stack=self._identity(root)),
            blind_spots=(*snapshot.unread, *drift_gaps(snapshot)),
            command=self._command(reference_to(root, snapshot)),
            footprint=taken_up,
            speaks_for=tuple(s.id or "" for s in snapshot.stacks[1:] if s.resources),
            holds=tuple(row.id for row in rows if row.type == "OS::Heat::Stack"),
            clean_up=self._clean_up(root, creator) if diagnosis.verdict is Verdict.FAILED else None,
        )

    def _unread(self, listed: Stack, why: str, creator: str | None) -> StackReport:
        """Heat's list is enough to call a stack failed, but never to call it healthy."""
        failed = listed.status.failed or listed.status.action == "ROLLBACK"
        gap = NotChecked("the stack", why)
        diagnosis = Diagnosis(
            verdict=Verdict.FAILED if failed else Verdict.UNKNOWN,
            checked_at=self.cloud.session.clock,
            stack=self._identity(listed),
            not_checked=(gap,),
        )
        clean_up = self._clean_up(listed, creator) if failed else None
        return StackReport(
            self.site, diagnosis, (gap,), self._command(listed.id), clean_up=clean_up
        )

    def _clean_up(self, stack: Stack, creator: str | None) -> CleanUp:
        argv = ("stack-doctor", "plan", stack.id or "", "--delete", *self.cloud.choice.client_flags)
        return CleanUp(use_of(stack), creator, stack.created_at, stack.tags, argv)

    def _identity(self, stack: Stack) -> StackIdentity:
        cloud, names = self.cloud, self.fleet.project_names
        own = stack.project_id == cloud.project_id
        project = cloud.session.access.project_name if own else names.get(stack.project_id or "")
        return StackIdentity(
            stack.name, stack.id, stack.status, stack.project_id, cloud.name, cloud.region, project
        )

    def _command(self, reference: str | None) -> tuple[str, ...]:
        return ("stack-doctor", "diagnose", reference or "", *self.cloud.choice.client_flags)
