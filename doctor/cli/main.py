"""The `stack-doctor` process. It imports next to nothing until it is ready for Ctrl-C."""

import gc
import io
import os
import signal
import sys
from contextlib import suppress
from importlib.util import find_spec, module_from_spec
from threading import RLock
from typing import Any


def main() -> None:
    signals = _stop_on_signals()
    try:
        # Importing the SDK makes much and frees nothing, so early collections only cost time.
        gc.set_threshold(200_000, 20, 100)
        _open_streams()
        _put_off_what_the_login_does_not_use()
        from doctor.cli.dispatch import run

        code = run(sys.argv[1:])
        # A normal exit would wait for requests that hang, and spend time tearing the SDK down.
        os._exit(128 + signals[0] if signals else code)
    finally:
        if signals:
            os._exit(128 + signals[0])


def _put_off_what_the_login_does_not_use() -> None:
    """Importing these would add a third to the time of a diagnosis."""
    # The package's own code imports the classes of every service.
    _put_off("openstack", "connect", "enable_logging")
    # The client's reader of clouds.yaml imports it for one debug message.
    with suppress(ModuleNotFoundError):
        _put_off("oslo_utils.strutils")
    # The SDK and keystoneauth import these in case they are asked for metrics, or sent an address.
    _put_off("prometheus_client")
    _put_off("netaddr")
    # If it is installed, keystoneauth loads it and its drivers, to pass on a trace. We start none.
    sys.modules["osprofiler.web"] = None  # type: ignore[assignment]


def _put_off(name: str, *used: str) -> None:
    """Leaves a module's code to run when one of the `used` names, or else any, is asked for."""
    spec = find_spec(name)
    if not (spec and spec.loader) or name in sys.modules:
        return
    module, loader = module_from_spec(spec), spec.loader

    lock, has_begun = RLock(), False

    def defined_late(attribute: str) -> Any:
        nonlocal has_begun
        if attribute.startswith("__") or (used and attribute not in used):
            raise AttributeError(attribute)
        with lock:  # Other threads wait, whereas the module's own imports come back here.
            if not has_begun:
                has_begun = True
                loader.exec_module(module)
        if attribute not in vars(module):
            raise AttributeError(f"module '{name}' has no attribute '{attribute}'")
        return vars(module)[attribute]

    vars(module)["__getattr__"] = defined_late
    sys.modules[name] = module
    if "." in name:
        setattr(sys.modules[spec.parent or ""], name.rpartition(".")[2], module)


def _stop_on_signals() -> list[int]:
    """Unwinds, so that the terminal and half-written files are put right. Gives those that came."""
    received: list[int] = []

    def stop(number: int, _: object) -> None:
        received.append(number)
        sys.exit(128 + number)

    def stop_anyway(lost: Any) -> None:
        """Python drops an exception that is raised in a finalizer, and importing runs many."""
        if received:
            os._exit(128 + received[0])
        sys.__unraisablehook__(lost)

    sys.unraisablehook = stop_anyway
    for number in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, stop)
    return received


class _Output(io.FileIO):
    """Drops what nobody is left to read, so that the exit code is still the verdict's."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if isinstance(error, BrokenPipeError) or self.fileno() == 2:
                return len(data)
            raise


def _open_streams() -> None:
    # A closed stream's number would go to the next file or socket that we open.
    while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:
        pass
    os.close(spare)
    sys.stdin = sys.stdin or os.fdopen(0)
    for number, name in ((1, "stdout"), (2, "stderr")):
        if (stream := getattr(sys, name)) and stream.isatty():
            stream.reconfigure(errors="replace")
            continue
        raw = io.BufferedWriter(_Output(number, "w", closefd=False))
        encoding = stream.encoding if stream else "utf-8"
        setattr(sys, name, io.TextIOWrapper(raw, encoding, "replace", line_buffering=True))
