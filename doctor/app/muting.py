"""Makes the ignore file mean the same in every command, and says when an entry does nothing."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import TYPE_CHECKING

from doctor.app.exit_codes import mute
from doctor.app.naming import with_project_name
from doctor.cloud.http.reader import Cloud
from doctor.model.findings import Diagnosis
from doctor.model.settings import Mute

if TYPE_CHECKING:
    from doctor.model.report import Report


def mute_live(diagnosis: Diagnosis, mutes: Sequence[Mute], cloud: Cloud) -> Diagnosis:
    """Heat gives only a project's id, so Keystone is asked for the name if an entry needs it."""
    if diagnosis.findings and any(entry.project != "*" for entry in mutes):
        diagnosis = with_project_name(diagnosis, cloud)
    return mute(diagnosis, mutes)


def idle_mutes(report: "Report", mutes: Sequence[Mute]) -> Iterator[str]:
    """Names each entry that matched nothing. One for a file is for `check`, and is passed over."""
    found = [(each, stack.identity) for stack in report.stacks for each in stack.diagnosis.findings]
    where = "in this report" if report.complete else "in what this report could read"
    for entry in mutes:
        if entry.file is None and not any(entry.covers(*each, date.min) for each in found):
            globs = {"rule": entry.rule, "stack": entry.stack, "project": entry.project}
            scope = ", ".join(f"{key}: {glob}" for key, glob in globs.items() if glob != "*")
            yield f"The mute '{entry.reason}' ({scope or 'everything'}) matched nothing {where}."
