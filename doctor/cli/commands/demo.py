"""stack-doctor demo"""

import shlex
from contextlib import suppress
from dataclasses import fields
from typing import TYPE_CHECKING, Annotated, Any

import typer

from doctor.cli.options import Common, format_option
from doctor.cli.output import Format, deliver, screen
from doctor.render.page import Page, Screen

if TYPE_CHECKING:
    from doctor.app.demo import Demo


def demo(
    context: typer.Context,
    common: Common,
    name: Annotated[
        str, typer.Argument(metavar="[NAME]", help="Which recording. Each demo lists the others.")
    ] = "silent-servers",
    form: Annotated[Format, format_option()] = Format.TEXT,
) -> None:
    """Try the commands on failures that were recorded from a real cloud. Needs no cloud."""
    from doctor.app.demo import all_demos, choose_demo

    demos = all_demos()
    chosen, where = choose_demo(demos, name), screen(None, common.verbose)
    is_read_here = form is Format.TEXT and common.output is None
    if is_read_here:
        deliver(_introduction(chosen, where), None)
    _run(chosen, context, form)
    if is_read_here:
        deliver(f"\n{_menu([other for other in demos if other is not chosen], where)}", None)


def _run(chosen: "Demo", context: typer.Context, form: Format) -> None:
    """Runs the real command on the recording, with the options that the demo was given."""
    root = context.find_root()
    commands: Any = root.command
    first, *rest = chosen.arguments
    name, words = (
        (first, rest) if commands.get_command(root, first) else ("diagnose", [first, *rest])
    )
    command = commands.get_command(root, name)
    inner = command.make_context(name, [*words, "-f", form.value], parent=root, obj=chosen.cloud())
    inner.params |= {each.name: context.params[each.name] for each in fields(Common)}
    # Finding the problem is a demo's success, so the command's exit code is dropped.
    with inner, suppress(typer.Exit):
        command.invoke(inner)


def _introduction(chosen: "Demo", where: Screen) -> str:
    page = Page(where)
    page.paragraph(f"A recording from a real cloud. {chosen.about}", "dim")
    page.gap()
    page.line((f"$ stack-doctor {shlex.join(chosen.typed)}", "cyan"))
    return str(page)


def _menu(others: list["Demo"], where: Screen) -> str:
    page = Page(where)
    if not where.verbose:
        page.line(("More, with `stack-doctor demo NAME`", "bold"), (" (-v describes them)", "dim"))
        page.paragraph(", ".join(other.name for other in others), "cyan", lead=("  ", ""))
        return str(page)
    page.line(("More, with `stack-doctor demo NAME`", "bold"))
    width = max((len(other.name) for other in others), default=0)
    for other in others:
        page.paragraph(other.about, lead=(f"  {other.name:{width}}  ", "cyan"))
    return str(page)
