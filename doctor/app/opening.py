"""What comes before a command's own work: the logs, the login, and the choice of a stack."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

from doctor.cloud.collect.locate import (
    StackReference,
    as_heat_spells,
    blaming_the_engine,
    choose_stack,
)
from doctor.cloud.http.credentials import find_config
from doctor.cloud.http.reader import Cloud, connect
from doctor.model.cloud import CloudChoice, Limits
from doctor.openstack.first_reads import FirstReads
from doctor.openstack.heat import Heat

if TYPE_CHECKING:
    from doctor.offline.logs.search import Logs
    from doctor.rulebook.knowledge import Knowledge

Say = Callable[[str], None]


def quiet(_: str) -> None:
    """Takes the place of `say` for a caller that shows no progress."""


def open_logs(paths: Sequence[Path], say: Say = quiet) -> "Logs | None":
    """Comes before the login, so that a mistyped path is refused at once."""
    if not paths:
        return None
    from doctor.offline.logs.search import Logs  # Few runs have logs.
    from doctor.offline.walk import Walk

    return Logs(Walk(paths), say)


def open_stack(
    choice: CloudChoice,
    limits: Limits,
    stack: str,
    project: str | None = None,
    say: Say = quiet,
    needed_next: Sequence[str] = (),
    first_reads: FirstReads | None = None,
) -> tuple[Cloud, str]:
    """Logs in, and gives the cloud with a name or id that finds the stack in it.

    The modules that are `needed_next` are imported while Keystone and Heat answer.
    """
    reference = StackReference.parse(stack, project)
    config = find_config(choice)  # It may ask for a password, which progress would write over.
    say("Logging in")
    loading = Thread(target=_load, args=needed_next, daemon=True)
    loading.start()
    cloud, chosen = choose_stack(connect(choice, limits, config), reference)
    if first_reads:
        say(f"Looking for {chosen}")
        with blaming_the_engine(cloud):
            address = Heat(cloud).look_up(as_heat_spells(chosen))
        if address:
            first_reads(cloud, address)
    loading.join()
    return cloud, chosen


def load_judging(knowledge: "Knowledge") -> None:
    import_module("doctor.app.judging")
    iter(knowledge.rules)


def _load(*modules: str) -> None:
    with suppress(Exception):  # The command's own import meets it again.
        for name in modules:
            import_module(name)
