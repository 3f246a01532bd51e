"""Tells a server's failure from what Heat's next attempt at it ran into."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from doctor.model.case import Incident
from doctor.model.cloud import UUID

_BUILT_IN_ERROR = re.compile(r"Went to status ERROR")
_NO_VOLUME = re.compile(
    rf"failed to get volume ({UUID.pattern})|Volume \(?({UUID.pattern})\)? could not be found"
)
_OF_THE_SERVER = ("replacing", "hidden_by_root")


def with_lost_volumes(incidents: Iterable[Incident]) -> Iterator[Incident]:
    """Heat deletes a server in ERROR to try again, and Nova may delete its volumes with it.

    The next attempt then misses a volume. That is a second cause, and must not hide the first.
    """
    for incident in incidents:
        texts = (incident.message, *incident.other_attempts) if incident.other_attempts else ()
        missed = {text: found for text in texts if (found := _NO_VOLUME.search(text))}
        errors = [text for text in texts if _BUILT_IN_ERROR.match(text)]
        refusals = [text for text in missed if text not in errors]
        if not (errors and refusals) or missed.keys() & errors:
            yield incident
            continue
        yield replace(
            incident,
            message=errors[-1],
            exception="ResourceInError",
            other_attempts=tuple(errors[:-1]),
            state={name: incident.state[name] for name in _OF_THE_SERVER if name in incident.state},
        )
        found = missed[refusals[0]]
        state = {**incident.state, "gone_with_attempt": found[1] or found[2]}
        yield replace(incident, message=refusals[0], other_attempts=(), knock_on=(), state=state)
