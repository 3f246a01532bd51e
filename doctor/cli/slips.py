"""Works out what a command line that led nowhere was meant to be."""

import re
import shlex
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import typer

from doctor.cli.usage import UsageError
from doctor.hot.spelling import is_slip
from doctor.model.cloud import VALUED_FLAGS
from doctor.secrets.redaction import redact

# What people type for a command, by the command line that does it.
_OTHER_WORDS = {
    "diagnose STACK": "drift diff show status info describe why debug inspect fix repair mend "
    "failures event events health",
    "diagnose STACK --follow": "follow watch wait tail",
    "diagnose STACK --timeline": "timeline history",
    "diagnose STACK -v": "resource resources",
    "diagnose STACK --logs PATH": "log logs",
    "report": "list ls all stacks scan audit fleet overview",
    "check TEMPLATE": "validate lint verify create",
    "plan STACK --existing": "update preview dry-run apply",
    "plan STACK --delete": "delete destroy rm remove",
    "reach STACK RESOURCE --port 22": "ssh connect trace route",
    "reach STACK RESOURCE --protocol icmp": "ping",
    "triage PATH": "paste ticket read analyse analyze",
    "bundle STACK -o bundle.json": "export save dump collect",
    "rules search WORDS": "search find explain",
    "--help": "help usage commands",
    "--version": "version",
}
_BARE_COMMANDS = {
    "diagnose": "STACK",
    "reach": "STACK RESOURCE --port 22",
    "triage": "PATH",
    "check": "TEMPLATE",
    "plan": "STACK --existing",
    "bundle": "STACK",
}
_OTHER_FLAGS = {
    **{f"--{form}": ("-f", form) for form in ("json", "html", "markdown", "reply", "sarif")},
    "--cloud": ("--os-cloud",),
    "--region": ("--os-region-name",),
    "--watch": ("--follow",),
    "--all": ("--all-projects",),
}
_CLIENTS_WORDS = ("openstack", "stack", "doctor", "heat", "--")
_TEMPLATE_ENDINGS = (".yaml", ".yml", ".template", ".hot")
_TICKET_ENDINGS = (".txt", ".log", ".eml", ".json", ".gz", ".tgz", ".xz", ".zip", ".tar")
_LONG_WORD = 7
_MOST_WORDS_A_NAME = 3
_FLAG = re.compile(r"--[^=]+|-\w")
_WHERE = ("--project", *(f"--os-{name.replace('_', '-')}" for name in VALUED_FLAGS))
_PARAMETER = re.compile(r"^(--parameter=)?([^-=][^=]*)=.*", re.S)


@dataclass(frozen=True, slots=True)
class _Typed:
    """A command line, as its bare words and its options with their values."""

    words: list[str]
    options: list[str]


def suggestion(arguments: Sequence[str], commands: dict[str, Any], parsed: bool) -> str | None:
    """Gives only command lines that parse. If this one `parsed`, it failed on what it named."""
    typed = _split(arguments, commands)
    first = arguments[0] if arguments and arguments[0] in commands else None
    words = typed.words[1:] if first else typed.words
    if first in (None, "diagnose", "triage") and _is_a_message(words, commands):
        return "To diagnose a message, paste it into `stack-doctor triage -`."
    guesses = _guesses(first, _Typed(words, typed.options), commands, parsed)
    lines = [line for line in dict.fromkeys(guesses) if _parses(line, commands)]
    lines = [line for line in lines if _short(line) != _short(arguments)]
    if not lines:
        return None
    # A parameter's value may be a secret, and this may be going to a CI job's log.
    shown = [_PARAMETER.sub(r"\1\2=VALUE", word) for word in _short(lines[0], commands)]
    told = f"Did you mean this?\n  stack-doctor {redact(shlex.join(shown))}"
    if (name := lines[0][0]) == first or name not in commands:
        return told
    does = re.split(r"\.(?:\s|$)", commands[name].help)[0]
    return f"{told}\nThat will {does[0].lower()}{does[1:]}."


def _short(line: Sequence[str], commands: Collection[str] = ()) -> list[str]:
    is_needed = len(line) < 2 or line[1] in commands or line[1].startswith("-")
    return [*line[1:]] if line and line[0] == "diagnose" and not is_needed else [*line]


def _split(arguments: Sequence[str], commands: dict[str, Any]) -> _Typed:
    """What follows an unknown option is taken for its value, which may be a password."""
    parameters = (each for command in commands.values() for each in command.params)
    switches = {name for each in parameters if getattr(each, "is_flag", 0) for name in each.opts}
    typed, is_value = _Typed([], []), False
    for argument in arguments:
        if argument.startswith("-") and argument not in ("-", "--"):
            typed.options.extend(_OTHER_FLAGS.get(argument, [argument]))
            is_value = typed.options[-1] not in switches and bool(
                _FLAG.fullmatch(typed.options[-1])
            )
        else:
            (typed.options if is_value else typed.words).append(argument)
            is_value = False
    return typed


def _is_a_message(words: Sequence[str], commands: Collection[str]) -> bool:
    if any(map(_exists, words)) or (words and words[0] in _CLIENTS_WORDS):
        return False
    is_long = len(" ".join(words).split()) > _MOST_WORDS_A_NAME
    return is_long and not line_for(words[0], commands)


def _guesses(
    first: str | None, typed: _Typed, commands: dict[str, Any], parsed: bool
) -> Iterator[tuple[str, ...]]:
    """The likeliest first."""
    words, options = typed.words, typed.options
    if first in (None, "diagnose"):
        words = [word for word in words if word not in _CLIENTS_WORDS] or words
        if words[:1] in (["failures"], ["resource"], ["event"]) and words[1:2] == ["list"]:
            del words[1]
        if len(words) == 2 and words[0] == "help" and words[1] in commands:
            yield (words[1], "--help")
        for place, word in enumerate(words):
            if line := line_for(word, commands):
                others = [*words[:place], *words[place + 1 :]]
                yield from _filled(line, others, options)
        if len(words) == 2:
            yield from _with_a_file(words, options)
        if words and all(map(_is_a_path, words)):
            yield (_reader_of(words), *words, *options)
    if parsed:
        if first in ("check", "triage") and len(words) == 1 and not _is_a_path(words[0]):
            yield ("diagnose", *words, *options)
        elif first == "plan" and words and _is_a_path(words[0]):
            yield ("plan", "STACK", "-t", *words, *options)
        return
    yield from _rearranged(first or "diagnose", words, options)
    if first not in (None, "diagnose"):
        return
    if not _parses(("diagnose", "STACK", *options), commands):
        # An option that only another command has says which was meant.
        for line in ("report", "plan STACK", "reach STACK RESOURCE"):
            yield from _filled(line, words, options, keeps_options=True)
    elif len(words) > 1:
        yield ("report", *options)


def _rearranged(command: str, words: list[str], options: list[str]) -> Iterator[tuple[str, ...]]:
    """The command is the right one, or nearly."""
    yield (command, *words, *options)
    if command == "plan" and len(words) == 2:
        yield from _with_a_file(words, options)
        yield from [("plan", words[1], "--delete", *options)] if words[0] == "delete" else ()
    elif command == "reach" and len(words) == 3 and words[2].isdecimal():
        yield ("reach", *words[:2], "--port", words[2], *options)
    elif command == "report" and len(words) == 1:
        yield ("diagnose", *words, *options)
    elif command == "rules" and words:
        for name in ("list", "search", "show", "test"):
            yield from [("rules", name, *words[1:], *options)] if is_slip(words[0], name) else ()
        yield ("rules", "search", *words, *options)
    if command in _BARE_COMMANDS and command != "diagnose":
        yield from _filled(f"{command} {_BARE_COMMANDS[command]}", words, options, True)


def _with_a_file(words: list[str], options: list[str]) -> Iterator[tuple[str, ...]]:
    for stack, file in (words, words[::-1]):
        if _is_a_path(file) and not _is_a_path(stack):
            is_template = _reader_of([file]) == "check"
            command, flag = ("plan", "-t") if is_template else ("diagnose", "--logs")
            yield (command, stack, flag, file, *options)


def line_for(word: str, commands: Collection[str]) -> str | None:
    """The command line that a word stands for, as a misspelt command or another name for one."""
    word = word.lower()
    for line, others in _OTHER_WORDS.items():
        if word in others.split():
            return line
    for command in commands:
        slips = 2 if len(command) >= _LONG_WORD else 1
        if is_slip(word, command, slips) or (len(word) > 2 and command.startswith(word)):
            return f"{command} {_BARE_COMMANDS.get(command, '')}"
    return None


def _filled(
    line: str, words: list[str], options: list[str], keeps_options: bool = False
) -> Iterator[tuple[str, ...]]:
    """Puts the user's words for the line's placeholders, and then tries with less of theirs."""
    parts, left = line.split(), list(words)
    if parts[0] == "check" and words and not any(map(_is_a_path, words)):
        left = []  # These name a stack.
    if parts[0] == "diagnose" and words and all(map(_is_a_path, words)):
        yield (_reader_of(words), *words, *options)
    if parts[0] == "plan" and len(words) == 2:
        yield from _with_a_file(words, options)
    flags = next((at for at, part in enumerate(parts) if part.startswith("-")), len(parts))
    head = [left.pop(0) if part.isupper() and left else part for part in parts[:flags]]
    # The user's own options take the place of those that only make the line whole.
    is_whole = {"-t", "--template", "--existing", "--delete", "--port", "-o"} & set(options)
    tail = [] if is_whole and "--delete" not in parts else parts[flags:]
    yield (*head, *left, *tail, *options)
    if not keeps_options:
        yield (*head, *tail, *options)
        # Another cloud or project may well have a stack of the same name.
        yield (*head, *parts[flags:], *_choosing_where(options))
        if "STACK" not in parts:
            yield (*head, *parts[flags:])


def _choosing_where(options: list[str]) -> Iterator[str]:
    for before, word in pairwise(("", *options)):
        if before in _WHERE or word.partition("=")[0] in _WHERE:
            yield word


def _is_a_path(word: str) -> bool:
    is_spelt_so = word == "-" or word.startswith(("./", "../", "/", "~")) or word.endswith("/")
    has_ending = word.lower().endswith((*_TEMPLATE_ENDINGS, *_TICKET_ENDINGS))
    return is_spelt_so or has_ending or _exists(word)


def _exists(word: str) -> bool:
    with suppress(OSError):
        return bool(word) and Path(word).exists()
    return False


def _reader_of(paths: Sequence[str]) -> str:
    """A folder with templates at its top is taken for one of templates."""
    names = list(paths)
    for path in paths:
        with suppress(OSError, ValueError):
            names += (each.name for each in Path(path).iterdir())
    return "check" if any(name.lower().endswith(_TEMPLATE_ENDINGS) for name in names) else "triage"


def _parses(line: Sequence[str], commands: dict[str, Any]) -> bool:
    if line[0].startswith("-"):
        return len(line) == 1
    command, rest = commands[line[0]], [*line[1:]]
    if rest and hasattr(command, "commands"):
        command = command.commands.get(rest.pop(0))
    elif hasattr(command, "commands"):
        return True
    if command is None:
        return False
    if rest == ["--help"]:
        return True
    try:
        # Only the form matters, so no value is checked and no callback runs.
        context = typer.Context(command)
        given, extra, _ = command.make_parser(context).parse_args(rest)
    except UsageError:
        return False
    return not extra and all(given.get(each.name) for each in command.params if each.required)
