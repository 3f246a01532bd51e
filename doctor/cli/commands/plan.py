"""stack-doctor plan"""

from typing import Annotated, Literal

import typer

from doctor import api
from doctor.cli.options import (
    CloudFlags,
    Common,
    ProjectOption,
    StackArgument,
    format_option,
    room_to_recurse,
)
from doctor.cli.output import deliver, progress, screen
from doctor.render.json import dump


def plan(
    context: typer.Context,
    stack: StackArgument,
    common: Common,
    cloud_flags: CloudFlags,
    project: ProjectOption = None,
    template: Annotated[
        str | None, typer.Option("-t", "--template", metavar="FILE", help="The new template.")
    ] = None,
    environment: Annotated[
        list[str] | None,
        typer.Option(
            "-e", "--environment", metavar="FILE", help="An environment file. May be repeated."
        ),
    ] = None,
    parameter: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="A parameter's value. May be repeated."),
    ] = None,
    parameter_file: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=FILE", help="A value from a file beside the template."),
    ] = None,
    existing: Annotated[
        bool,
        typer.Option("--existing", help="Keep the stack's template, environment and parameters."),
    ] = False,
    clear_parameter: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="With --existing, go back to this one's default."),
    ] = None,
    converge: Annotated[
        bool,
        typer.Option(
            "--converge", help="Start from the live objects, not from what Heat remembers."
        ),
    ] = False,
    delete: Annotated[
        bool, typer.Option("--delete", help="Plan `openstack stack delete`, and not an update.")
    ] = False,
    _idle: Annotated[
        bool, typer.Option("--wait", "--dry-run", "--show-nested", hidden=True)
    ] = False,  # They change no resource's fate, so a pasted command line may keep them.
    form: Annotated[Literal["text", "json", "markdown"], format_option()] = "text",
) -> None:
    """Say what an update would create, change, replace or delete, or what a delete would destroy.

    It takes a template, environments and parameters as `openstack stack update` does. With
    --delete, it also says what will block `openstack stack delete`.
    """
    from doctor.app.update_arguments import parse_parameters

    with progress() as say, room_to_recurse():
        result = api.plan(
            stack,
            template=template,
            environments=environment or (),
            parameters=parse_parameters(parameter or ()),
            parameter_files=parameter_file or (),
            clear_parameters=clear_parameter or (),
            existing=existing,
            converge=converge,
            delete=delete,
            cloud=context.obj or cloud_flags.choice,
            project=project,
            settings=common.for_one_run(is_plan=True),
            timeout=common.timeout,
            progress=say,
        )
    # Each renderer brings a library that the others need not wait for.
    if form == "json":
        text = dump(result.as_json())
    elif form == "markdown":
        from doctor.render.documents import render_plan_markdown

        text = render_plan_markdown(result.model, common.settings.template_folder)
    else:
        from doctor.render.plan import render_plan_text

        text = render_plan_text(result.model, screen(common.output, common.verbose))
    deliver(text, common.output)
    raise typer.Exit(api.exit_code(result, common.fail_on))
