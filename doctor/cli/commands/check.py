"""stack-doctor check"""

import json
from pathlib import Path
from typing import Annotated, Literal

import typer

from doctor import api
from doctor.cli.options import CloudFlags, Common, format_option, room_to_recurse
from doctor.cli.output import deliver, render, screen
from doctor.model.errors import BadInput


def check(
    common: Common,
    cloud_flags: CloudFlags,
    templates: Annotated[
        list[Path] | None,
        typer.Argument(metavar="PATH...", help="Templates, or folders to search."),
    ] = None,
    environment: Annotated[
        list[Path] | None,
        typer.Option(
            "-e", "--environment", metavar="FILE", help="An environment file. May be repeated."
        ),
    ] = None,
    parameter: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="A parameter's value. May be repeated."),
    ] = None,
    live: Annotated[
        bool, typer.Option("--live", help="Also check types, names and quota against the cloud.")
    ] = False,
    only_templates: Annotated[
        bool,
        typer.Option(
            "--only-templates",
            help="For hooks: take any changed files, and check the stacks that they are part of.",
        ),
    ] = False,
    exclude: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PATTERN", help="Leave out paths, as .gitignore does. May be repeated."
        ),
    ] = None,
    hygiene: Annotated[
        bool,
        typer.Option(
            "--hygiene", help="Also warn of what is unused, deprecated, not hidden or open to all."
        ),
    ] = False,
    schema: Annotated[
        bool, typer.Option("--schema", help="Check nothing, and give a JSON Schema for editors.")
    ] = False,
    form: Annotated[Literal["text", "json", "sarif", "markdown"], format_option()] = "text",
) -> None:
    """Find the mistakes in Heat templates, each on its line. Needs no cloud."""
    from doctor.app.update_arguments import parse_parameters

    if schema:
        _give_schema(templates, common)
        return
    with room_to_recurse():
        result = api.check(
            *templates or (),
            environments=environment or (),
            parameters=parse_parameters(parameter or []),
            only_templates=only_templates,
            exclude=exclude or (),
            hygiene=hygiene,
            live=live,
            cloud=cloud_flags.choice,
            settings=common.for_one_run(),
            timeout=common.timeout,
        )
    checked = result.model
    if form == "text":
        from doctor.render.check import Counts, render_check

        where = screen(common.output, common.verbose)
        counts = Counts(checked.templates, checked.environments, checked.muted_by_comments)
        text = render_check(checked.diagnosis, checked.excerpts, counts, where)
    elif form == "sarif":
        from doctor.render.sarif import render_sarif

        text = render_sarif(checked.diagnosis)
    else:
        text = render(api.DiagnosisResult(checked.diagnosis), form, common)
    deliver(text, common.output)
    raise typer.Exit(api.exit_code(result, common.fail_on))


def _give_schema(templates: list[Path] | None, common: Common) -> None:
    from doctor.hot.types.json_schema import hot_schema
    from doctor.hot.types.resource_types import ResourceTypes

    if templates:
        raise BadInput("--schema checks nothing, so it takes no path.", "Name its file with -o.")
    whole = hot_schema(ResourceTypes(common.settings.aliases))
    deliver(json.dumps(whole, separators=(",", ":")) + "\n", common.output)
