"""Results to stdout or a file; progress and errors to stderr."""

import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import NoReturn

import typer

from doctor import api
from doctor.cli.options import Common
from doctor.model.errors import BadInput
from doctor.model.files import write_whole
from doctor.model.findings import Diagnosis
from doctor.render.json import DiagnosisResult, dump
from doctor.render.page import Screen
from doctor.secrets.redaction import printable

_WIDEST = 120


def screen(output: Path | None, verbose: bool = False) -> Screen:
    on_terminal = _is_stdout(output) and sys.stdout.isatty()
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    width = min(shutil.get_terminal_size((100, 24)).columns, _WIDEST)
    return Screen(width, colour=on_terminal and not plain, verbose=verbose)


def deliver(text: str | Iterator[str], output: Path | None, private: bool = False) -> None:
    if output and not _is_stdout(output):
        write_whole(output, text, private)
        return
    try:
        sys.stdout.writelines([text] if isinstance(text, str) else text)
        sys.stdout.flush()
    except BrokenPipeError:
        # `| head` has what it wanted, and the exit code should still be the verdict's.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        raise BadInput(f"Cannot write the result: {error.strerror}.") from error


def _is_stdout(output: Path | None) -> bool:
    return output is None or str(output) in ("-", "/dev/stdout")


@contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    """Gives a function that says what we are doing. Only a terminal shows it."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.text import Text

    # Whatever is printed meanwhile goes through it, and a login's address must stay on one line.
    status = Console(stderr=True, soft_wrap=True).status("")

    def say(doing: str) -> None:
        status.update(Text(printable(doing)))
        status.start()

    try:
        yield say
    finally:
        status.stop()


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    MARKDOWN = "markdown"
    REPLY = "reply"
    HTML = "html"


def render(
    result: DiagnosisResult[Diagnosis], form: str, common: Common, ticket: str | None = None
) -> str:
    # Each renderer brings a library that the others need not wait for.
    if form == Format.JSON:
        return dump(result.as_json())
    if form == Format.TEXT:
        from doctor.render.text import render_text

        return render_text(result.model, screen(common.output, common.verbose))
    from doctor.render.documents import render_document

    return render_document(form, result.model, common.settings, ticket and printable(ticket))


def conclude(
    result: DiagnosisResult[Diagnosis], form: str, common: Common, ticket: str | None = None
) -> NoReturn:
    deliver(render(result, form, common, ticket), common.output)
    raise typer.Exit(api.exit_code(result, common.fail_on))
