"""stack-doctor bundle"""

import shlex
import sys
from typing import Annotated

import typer

from doctor.cli.options import CloudFlags, Common, LogsOption, ProjectOption, StackArgument
from doctor.cli.output import deliver, progress
from doctor.model.cloud import Limits


def bundle(
    stack: StackArgument,
    common: Common,
    cloud_flags: CloudFlags,
    project: ProjectOption = None,
    logs: LogsOption = None,
    operation: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Save an earlier operation; 1 is the first."),
    ] = None,
) -> None:
    """Save the evidence about a stack in one redacted file, for `triage` to read."""
    from doctor.app.bundle import bundle_stack  # --help need not wait for the SDK.
    from doctor.app.naming import how_found
    from doctor.app.opening import open_logs, open_stack
    from doctor.rulebook.knowledge import load_knowledge

    knowledge = load_knowledge(common.settings)
    with progress() as say:
        opened = open_logs(logs or (), say)
        cloud, chosen = open_stack(cloud_flags.choice, Limits(common.timeout), stack, project, say)
        text, diagnosis = bundle_stack(cloud, chosen, knowledge, operation, say, opened)
    deliver(text, common.output, private=True)
    if note := how_found(diagnosis, stack):
        print(note, file=sys.stderr)
    if common.output and common.output.is_file():
        name = shlex.quote(str(common.output))
        print(
            f"Wrote {name}. It is plain JSON: read it before you send it.\n"
            f"`stack-doctor triage {name}` diagnoses it.",
            file=sys.stderr,
        )
