"""Tells a server's failure from what Heat's next attempt at it ran into.

Heat deletes a server in ERROR to try again, and Nova may delete its volumes with it. The next
attempt then misses a volume. That is a second cause, and must not hide the first.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from doctor.diagnosis.incidents.drift import lost_state
from doctor.messages.grammar import missing_volume
from doctor.model import Json
from doctor.model.case import Incident
from doctor.model.snapshot import ObjectList, Snapshot
from doctor.openstack.catalogue import VOLUME
from doctor.openstack.rows import volumes_required_by

GONE_WITH_ATTEMPT = "gone_with_attempt"
_BUILT_IN_ERROR = "Went to status ERROR"
_OF_THE_SERVER = ("replacing", "hidden_by_root")


def gone_with_attempt(snapshot: Snapshot, messages: Sequence[str]) -> Json:
    """The state that says so, if it happened. `messages` are one resource's, the oldest first."""
    *earlier, last = messages
    was_built = earlier and earlier[-1].startswith(_BUILT_IN_ERROR)
    if not was_built or any(map(missing_volume, earlier)) or last.startswith(_BUILT_IN_ERROR):
        return {}
    volume_id = missing_volume(last)
    is_gone = volume_id and volume_id not in _volumes(snapshot).objects
    return {GONE_WITH_ATTEMPT: volume_id} if is_gone else {}


def with_lost_volumes(incidents: Iterable[Incident], snapshot: Snapshot) -> Iterator[Incident]:
    """Puts the server's own failure first, and then an incident for each volume that it took."""
    gone = set(_volumes(snapshot).gone)
    for incident in incidents:
        errors = [text for text in incident.other_attempts if text.startswith(_BUILT_IN_ERROR)]
        if not (GONE_WITH_ATTEMPT in incident.state and errors):
            yield incident
            continue
        yield replace(
            incident,
            message=errors[-1],
            exception="ResourceInError",
            other_attempts=tuple(text for text in incident.other_attempts if text != errors[-1]),
            state={name: incident.state[name] for name in _OF_THE_SERVER if name in incident.state},
        )
        yield (missed := replace(incident, other_attempts=(), knock_on=()))
        # Nova names only the first volume that it misses.
        stack = snapshot.stack_with_id(incident.stack_id)
        for row in volumes_required_by(stack, incident.name) if stack else ():
            if row.id in gone and row.id != incident.state[GONE_WITH_ATTEMPT]:
                yield replace(missed, state=lost_state(row, None) | {GONE_WITH_ATTEMPT: row.id})


def _volumes(snapshot: Snapshot) -> ObjectList:
    return snapshot.inventory.get(VOLUME.name, ObjectList())
