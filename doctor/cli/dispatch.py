"""Finds the command, and turns every ending into an exit code."""

import pkgutil
import shutil
import sys
import traceback
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from itertools import chain
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from doctor import __version__
from doctor.cli import commands
from doctor.cli.usage import UsageError
from doctor.model.cloud import CloudChoice
from doctor.model.errors import BadInput, CannotTell, DoctorError, NoSuchStack
from doctor.secrets.redaction import printable

_OWN_OPTIONS = ("--help", "-h", "--version", "--install-completion", "--show-completion")
_COMMANDS = [module.name for module in pkgutil.iter_modules(commands.__path__)]


@cache
def _command(name: str) -> Any:
    from doctor.cli.options import command_app  # --version need not wait for it.

    found = getattr(import_module(f"{commands.__name__}.{name}"), name)
    is_group = isinstance(found, typer.Typer)
    command = typer.main.get_command(found if is_group else command_app(command=found))
    command.name = name
    return command


class _Commands(TyperGroup):
    """Imports only the command that runs, and reads anything else as a stack to diagnose."""

    def list_commands(self, ctx: Any) -> list[str]:
        return sorted(_COMMANDS, key=lambda name: (name != "diagnose", name))

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        return _command(cmd_name) if cmd_name in _COMMANDS else None

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ctx.meta["typed"] = tuple(args)
        if args == ["help"]:
            args = ["--help"]
        elif args and args[0] not in (*_COMMANDS, *_OWN_OPTIONS):
            args = ["diagnose", *args]
        return super().parse_args(ctx, args)

    def format_options(self, ctx: Any, formatter: Any) -> None:
        from doctor.cli.help import PURPOSES, write_commands

        for purpose, names in PURPOSES.items():
            with formatter.section(purpose):
                found = {name: self.get_command(ctx, name) for name in names}
                write_commands(formatter, found, max(map(len, _COMMANDS)))
        with formatter.section("Options"):
            formatter.write_dl([each.get_help_record(ctx) for each in self.get_params(ctx)])

    def invoke(self, ctx: Any) -> Any:
        """Adds what may have been meant to a refusal, or to a failure to find what was named."""
        try:
            return super().invoke(ctx)
        except DoctorError as error:
            # A diagnosis refuses its options whatever the stack is called, but also a path's form.
            is_about_options = isinstance(error, BadInput) and ctx.invoked_subcommand == "diagnose"
            may_be_path = "/" in ctx.meta["typed"][0] or not ctx.meta["typed"][0].strip(".")
            if (may_be_path or not is_about_options) and (meant := self._suggestion(ctx, True)):
                # Advice on finding a stack is beside the point, unless some came close.
                is_idle = isinstance(error, NoSuchStack) and "\n" not in error.message
                error.next_step = "\n".join(
                    filter(None, (None if is_idle else error.next_step, meant))
                )
            raise
        except UsageError as error:
            if not (meant := self._suggestion(ctx, False)):
                raise
            from doctor.cli.slips import line_for

            first = ctx.meta["typed"][0]
            is_unknown = first not in _COMMANDS and line_for(first, _COMMANDS)
            message = f"There is no command '{first}'." if is_unknown else error.format_message()
            raise BadInput(message, meant) from error

    def _suggestion(self, ctx: Any, parsed: bool) -> str | None:
        from doctor.cli.slips import suggestion

        every = {name: self.get_command(ctx, name) for name in self.list_commands(ctx)}
        return suggestion(ctx.meta["typed"], every, parsed)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"stack-doctor {__version__}")
        raise typer.Exit


app = typer.Typer(
    cls=_Commands,
    no_args_is_help=True,
    subcommand_metavar="STACK | COMMAND [ARGS]...",
    epilog="`stack-doctor COMMAND --help` has its options, and more examples.\n\n"
    "Exit codes: 0 nothing is wrong, 1 a problem was found, 2 bad usage, 3 could not tell.",
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.callback()
def stack_doctor(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Says why an OpenStack Heat stack is broken, and how to mend it. Never changes the cloud.

    `stack-doctor STACK` is short for `stack-doctor diagnose STACK`.
    """


def run(arguments: Sequence[str], cloud: CloudChoice | None = None) -> int:
    """Runs one command line and gives its exit code. The plugin has already chosen a `cloud`."""
    try:
        typer.main.get_command(app).main(list(arguments), prog_name="stack-doctor", obj=cloud)
    except SystemExit as ending:
        return int(ending.code or 0)
    except DoctorError as error:
        show_error(error)
        return error.exit_code
    except Exception as error:
        if isinstance(error.__cause__, SystemExit):  # A signal came while a class was being made.
            raise error.__cause__ from None
        # Its text may quote anything that the cloud sent, so only its type and place are shown.
        if "--debug" in arguments:
            traceback.print_tb(error.__traceback__)
        bug = CannotTell(
            f"stopped by a bug of ours ({type(error).__name__}).",
            "Run again with --debug, and report what it prints.",
        )
        show_error(bug)
        return bug.exit_code
    return 0


def show_error(error: DoctorError) -> None:
    message = error.message if error.message[-1:] in ".?" or "\n" in error.message else f"{error}."
    lines = filter(None, (f"stack-doctor: {message}", error.next_step))
    text = printable("\n".join(lines))
    print(_fitted(text) if sys.stderr.isatty() else text, file=sys.stderr)


def _fitted(text: str) -> str:
    """An indented line is a command or a table's row, which must stay whole."""
    from doctor.render.page import wrapped

    width = shutil.get_terminal_size().columns
    lines = ([line] if line.startswith(" ") else wrapped(line, width) for line in text.split("\n"))
    return "\n".join(chain.from_iterable(lines))
