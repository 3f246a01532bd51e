"""A snapshot as a tree of resources, each with its events in one operation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from doctor.messages.grammar import hook_in, is_knock_on
from doctor.model.operations import Operation, cut_operations, operation_behind
from doctor.model.snapshot import Event, Resource, ResourcePath, Snapshot, Stack


@dataclass(frozen=True, slots=True)
class Step:
    """What one resource did in one operation."""

    stack: Stack
    name: str
    type: str | None
    row: Resource | None
    """As it is now, which only speaks for this operation if `row_counts`."""
    row_counts: bool
    events: Sequence[Event]

    @property
    def path(self) -> ResourcePath:
        return self.stack.path.child(self.name)

    @property
    def failures(self) -> list[Event]:
        """Its failed attempts, less those that a retry mended. The row has the uncut last text."""
        failures: list[Event] = []
        for event in self.events:
            if event.status.failed:
                failures.append(event)
            elif event.status.complete:
                failures = [each for each in failures if each.status.action != event.status.action]
        if not (self.row_counts and self.row and self.row.status.failed):
            return failures
        row = self.row
        if failures and failures[-1].status == row.status:
            last = failures.pop()
            held = row.physical_id or last.physical_id
            return [*failures, Event(self.name, row.status, row.reason, last.time, held, last.id)]
        if self.events:
            return failures
        return [Event(self.name, row.status, row.reason, row.updated_at, row.physical_id)]

    @property
    def hook(self) -> str | None:
        return hook_in(self._pause.reason) if self._pause else None

    @property
    def _pause(self) -> Event | None:
        """A timeout ends the wait with an event that does not name the hook."""
        last = next((e for e in reversed(self.events) if not is_knock_on(e.reason)), None)
        return last if last and hook_in(last.reason) else None

    def was_working_at(self, time: datetime) -> bool:
        times = [event.time for event in self.events if event.time]
        return bool(times) and times[0] <= time < times[-1]

    @property
    def is_working(self) -> bool:
        if self.hook:
            return True
        if self.events:
            return bool(self._unfinished)
        return self.row_counts and self.row is not None and self.row.status.in_progress

    @property
    def action(self) -> str | None:
        if self.hook:
            return self.hook.partition("-")[2].upper()
        latest = next(reversed(self._unfinished or self.events), self.row)
        return latest.status.action or None if latest else None

    @property
    def began(self) -> Event | None:
        """The event that started the work which it is doing, or did last."""
        if self._pause:
            return self._pause
        starts = self._unfinished or [event for event in self.events if event.status.in_progress]
        return starts[-1] if starts else None

    @property
    def began_at(self) -> datetime | None:
        if self.began:
            return self.began.time
        return self.row.updated_at if self.row else None

    @property
    def _unfinished(self) -> list[Event]:
        started: dict[str, Event] = {}
        for event in self.events:
            if event.status.in_progress:
                started.setdefault(event.status.action, event)
            else:
                started.pop(event.status.action, None)
            if event.status.action == "CREATE":
                started.pop("UPDATE", None)  # The update became a replacement, and never ends.
        return list(started.values())


@dataclass(frozen=True)
class Branch:
    """One stack in one operation. Without events, `operation` is None and the rows are all."""

    snapshot: Snapshot
    stack: Stack
    operation: Operation | None
    is_current: bool
    """Whether nothing has happened to the stack since, so that its rows show this operation."""

    @cached_property
    def rows(self) -> dict[str, Resource]:
        return {row.name: row for row in self.stack.resources}

    @cached_property
    def requirements(self) -> dict[str, list[str]]:
        """The names of the resources that each one depends on."""
        required: dict[str, list[str]] = {}
        for row in self.stack.resources:
            for name in row.required_by:
                required.setdefault(name, []).append(row.name)
        return required

    def steps(self) -> Iterator[Step]:
        history = self.operation.events_by_resource() if self.operation else {}
        rows = self.rows
        # Where the operation's start is known, a row without events is left from an earlier one.
        whole = bool(self.operation and self.operation.started_at) and not self.snapshot.pasted
        for name in {**history, **rows}:
            events, row = history.get(name, []), rows.get(name)
            yield Step(
                self.stack,
                name,
                row.type if row else next((e.type for e in events if e.type), None),
                row,
                self.is_current and (bool(events) or not whole),
                events,
            )

    def child_of(self, step: Step) -> Stack | None:
        if not step.name:
            return None  # Its path is that of its own stack, which would be its child for ever.
        if not (children := self.snapshot.nested_at.get(step.path)):
            return None
        told = [event.physical_id for event in (*reversed(step.failures), *reversed(step.events))]
        for wanted in (*told, step.row and step.row.physical_id):
            if found := next((stack for stack in children if stack.id == wanted), None):
                return found
        return children[0]

    def below(self, step: Step) -> "Branch | None":
        """What the resource's child did meanwhile. None if it has none, or that did nothing."""
        child = self.child_of(step)
        if child is None:
            return None
        operations = cut_operations(child.events)
        operation = operation_behind(operations, () if self.snapshot.pasted else step.events)
        if operations and operation is None:
            return None
        return Branch(self.snapshot, child, operation, is_last(operation, operations))

    @property
    def reason(self) -> str:
        """Why the stack failed. Its own field is uncut, but is overwritten by what follows."""
        if self.is_current and self.stack.reason:
            return self.stack.reason
        ending = self.operation and self.operation.ending
        return ending.reason if ending else ""

    @property
    def has_failed(self) -> bool:
        if self.is_current and self.stack.status:
            return self.stack.status.failed
        return bool(self.operation and self.operation.status.failed)


def is_last(operation: Operation | None, operations: Sequence[Operation]) -> bool:
    return not operations or operation is (operations[-1].rollback or operations[-1])
