"""The options that commands share, as groups that a command takes in one argument each."""

import inspect
import logging
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields, is_dataclass, replace
from datetime import timedelta
from functools import cached_property, wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from doctor.app.config import load_settings
from doctor.app.exit_codes import FailOn
from doctor.cli.help import WithExamples, WithSubcommands
from doctor.model.cloud import CloudChoice, Limits
from doctor.model.errors import BadInput
from doctor.model.settings import Settings
from doctor.model.times import parse_duration
from doctor.secrets.redaction import printable


def duration_option(*names: str, help: str) -> Any:
    def parse(text: str | timedelta) -> timedelta:
        try:
            return text if isinstance(text, timedelta) else parse_duration(text)
        except ValueError as error:
            raise typer.BadParameter(str(error)) from error

    return typer.Option(*names, parser=parse, metavar="DURATION", help=help, show_default=False)


def format_option() -> Any:
    return typer.Option("-f", "--format", case_sensitive=False, help="The form of the result.")


def _timeout(text: str | float) -> float:
    """A bare number is seconds, as it is for `openstack`."""
    written = str(text)
    try:
        seconds = parse_duration(f"{written}s" if written[-1:].isdigit() else written)
    except ValueError as error:
        raise typer.BadParameter(f"'{text}' is not a duration, such as 30s or 2m") from error
    if not seconds:
        raise typer.BadParameter("it must be longer than 0 s")
    return seconds.total_seconds()


StackArgument = Annotated[
    str,
    typer.Argument(
        metavar="STACK",
        help="A name, an id, name/id or project/name. Or something in it: a server's name, an "
        "address, a request id, or the id of a server, port or volume.",
    ),
]
ProjectOption = Annotated[
    str | None,
    typer.Option("--project", metavar="PROJECT", help="The stack's project, by name or id."),
]
LogsOption = Annotated[
    list[Path] | None,
    typer.Option(
        "--logs",
        metavar="PATH",
        allow_dash=True,
        readable=False,
        help="The services' logs: a file, folder or archive. Repeat it for more.",
    ),
]
TicketOption = Annotated[
    str | None,
    typer.Option("--ticket", metavar="NUMBER", help="The ticket, for -f reply and -f markdown."),
]
StuckAfter = Annotated[
    timedelta | None,
    duration_option(help="Call any resource stuck after this long, such as 15m."),
]


@dataclass(frozen=True)
class Common:
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="FILE", help="Write the result to this file."),
    ] = None
    rules: Annotated[
        list[Path] | None,
        typer.Option(metavar="DIR", help="Add or override rules. May be repeated."),
    ] = None
    config: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", envvar="STACK_DOCTOR_CONFIG", help="A team's settings, in YAML."
        ),
    ] = None
    ignore: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Findings to mute, in YAML.")
    ] = None
    fail_on: Annotated[
        FailOn,
        typer.Option(
            help="What gives exit code 1: any error, a warning too, only a plan's loss "
            "of data, only what is new in a report, or nothing."
        ),
    ] = FailOn.ANY
    timeout: Annotated[
        float,
        typer.Option(parser=_timeout, metavar="DURATION", help="Seconds to wait for each request."),
    ] = Limits().timeout
    verbose: Annotated[
        bool, typer.Option("-v", "--verbose", help="Show every entry and line of evidence.")
    ] = False
    debug: Annotated[
        bool, typer.Option("--debug", help="Log each request, without secrets, to stderr.")
    ] = False

    def __post_init__(self) -> None:
        log = logging.getLogger("doctor")
        log.handlers = [logging.StreamHandler(sys.stderr) if self.debug else logging.NullHandler()]
        log.setLevel(logging.DEBUG if self.debug else logging.WARNING)
        log.propagate = False
        _silence_libraries()

    @cached_property
    def settings(self) -> Settings:
        settings = load_settings(self.config, rules=self.rules or (), ignore=self.ignore)
        for warning in settings.warnings:
            print(printable(f"stack-doctor: warning: {warning}"), file=sys.stderr)
        return settings

    def refuse_fail_on_data(self) -> None:
        if self.fail_on is FailOn.DATA:
            raise BadInput("--fail-on data is for `plan`, which foresees the loss of data.")

    def for_one_run(self, stuck_after: timedelta | None = None, is_plan: bool = False) -> Settings:
        """Gives the settings to a command that has no earlier run to compare with."""
        if not is_plan:
            self.refuse_fail_on_data()
        if self.fail_on is FailOn.NEW:
            raise BadInput(
                "--fail-on new needs an earlier run to compare with: use `report --state`."
            )
        return replace(self.settings, stuck_after=stuck_after)


@contextmanager
def room_to_recurse() -> Iterator[None]:
    """Python's usual limit would stop us short of the nesting that Heat accepts."""
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(max(usual, 12_000))
    try:
        yield
    finally:
        sys.setrecursionlimit(usual)


def _os_option(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help)


@dataclass(frozen=True)
class Credentials:
    """The flags that pick a project and trust a server, whichever cloud it is."""

    os_project_name: Annotated[str | None, _os_option("NAME", "The project to log in to.")] = None
    os_project_id: Annotated[str | None, _os_option("ID", "The same, by id.")] = None
    os_interface: Annotated[str | None, _os_option("NAME", "public, internal or admin.")] = None
    os_cacert: Annotated[str | None, _os_option("FILE", "The CA certificate to trust.")] = None
    insecure: Annotated[bool, typer.Option("--insecure", help="Trust any certificate.")] = False

    def choice_of(self, cloud: str | None, region: str | None) -> CloudChoice:
        return CloudChoice(
            cloud=cloud,
            region_name=region,
            project_name=self.os_project_name,
            project_id=self.os_project_id,
            interface=self.os_interface,
            cacert=self.os_cacert,
            insecure=self.insecure,
            interactive=True,
        )


@dataclass(frozen=True)
class CloudFlags(Credentials):
    os_cloud: Annotated[str | None, _os_option("NAME", "A cloud of clouds.yaml.")] = None
    os_region_name: Annotated[str | None, _os_option("NAME", "The cloud's region.")] = None

    @property
    def choice(self) -> CloudChoice:
        return self.choice_of(self.os_cloud, self.os_region_name)


def command_app(help: str | None = None, /, **commands: Callable[..., None]) -> typer.Typer:
    """Makes one command of one function, and a command with subcommands of several."""
    app = typer.Typer(
        cls=WithSubcommands,
        help=help,
        add_completion=False,
        rich_markup_mode=None,
        no_args_is_help=True,
    )
    for name, command in commands.items():
        app.command(name, cls=WithExamples)(_with_option_groups(command))
    return app


def _with_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Shows Typer each field of a dataclass argument as an option of its own."""
    own = inspect.signature(command).parameters
    groups: dict[str, Any] = {n: p.annotation for n, p in own.items() if is_dataclass(p.annotation)}
    parameters = [parameter for name, parameter in own.items() if name not in groups]
    for group in groups.values():
        parameters += inspect.signature(group).parameters.values()

    @wraps(command)
    def gather_groups(**given: Any) -> None:
        for name, group in groups.items():
            given[name] = group(**{field.name: given.pop(field.name) for field in fields(group)})
        command(**given)

    keyword_only = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in parameters]
    gather_groups.__signature__ = inspect.Signature(keyword_only)  # type: ignore[attr-defined]
    gather_groups.__annotations__ = {p.name: p.annotation for p in parameters}
    return gather_groups


def _silence_libraries() -> None:
    """Their debug logs print response bodies, secrets included."""
    for name in ("keystoneauth", "openstack", "urllib3"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    for name in ("oidc", "websso"):
        log = logging.getLogger(f"keystoneauth.identity.v3.{name}")
        log.setLevel(logging.WARNING)
        log.addFilter(_show_where_to_log_in)
    warnings.filterwarnings("ignore", message="Unverified HTTPS request")


def _show_where_to_log_in(record: logging.LogRecord) -> bool:
    """A login through a browser gives its address and code as a warning, and then waits."""
    if record.levelno == logging.WARNING:
        print(printable(record.getMessage()), file=sys.stderr)
    return False
