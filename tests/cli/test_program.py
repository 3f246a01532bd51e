"""The program as a whole process."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from doctor import __version__

PROGRAM = Path(sys.executable).with_name("stack-doctor")


def output(*command, **environment):
    return subprocess.check_output(command, env=os.environ | environment, text=True)


def test_version():
    assert output(PROGRAM, "--version") == f"stack-doctor {__version__}\n"


@pytest.mark.slow
def test_the_sdks_services_load_only_for_code_that_asks_for_a_connection():
    script = """
import os, sys
from doctor.cli.main import main

def look(code, leave=os._exit):
    before = "openstack.compute" in sys.modules
    import openstack
    print(code, before, openstack.connect.__name__, "openstack.compute" in sys.modules)
    leave(0)

os._exit, sys.argv[1:] = look, ["demo"]
main()
"""
    assert output(sys.executable, "-c", script).splitlines()[-1] == "0 False connect True"


def test_what_the_program_puts_off_still_works_when_it_is_used():
    script = """
import os, sys
from doctor.cli.main import main

def look(code, leave=os._exit):
    import netaddr, oslo_utils.strutils
    from concurrent.futures import ThreadPoolExecutor
    from doctor.render.report.prometheus import Gauge
    sizes = ThreadPoolExecutor(8).map(lambda _: netaddr.IPSet(["192.0.2.0/30"]).size, range(8))
    print(oslo_utils.strutils.mask_password("password=hunter2"), sum(sizes), Gauge.__name__)
    leave(0)

os._exit, sys.argv[1:] = look, ["--version"]
main()
"""
    assert output(sys.executable, "-c", script).splitlines()[-1] == "password=*** 32 Gauge"


def test_the_shell_completes_commands_and_their_flags():
    def completions(line):
        words = {"COMP_WORDS": line, "COMP_CWORD": str(line.count(" "))}
        return output(PROGRAM, _STACK_DOCTOR_COMPLETE="complete_bash", **words).split()

    assert completions("stack-doctor tri") == ["triage"]
    assert completions("stack-doctor shop --fo") == ["--format", "--follow"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "stream", "code"),
    [("rules list", "stdout", 0), ("--help", "stdout", 0), ("triage nowhere.txt", "stderr", 2)],
)
def test_a_closed_pipe_ends_cleanly(arguments, stream, code):
    reading, writing = os.pipe()
    os.close(reading)
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, stream: writing}
    done = subprocess.run([PROGRAM, *arguments.split()], **streams)
    os.close(writing)
    assert (done.returncode, done.stdout or done.stderr or b"") == (code, b"")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "code", "said"),
    [
        ("triage - <&-", 2, "is empty"),
        ("rules list >&-", 0, ""),
        ("triage nowhere.txt 2>&-", 2, ""),
    ],
)
def test_a_closed_stream_ends_cleanly(line, code, said):
    done = subprocess.run(["sh", "-c", f'"$0" {line}', PROGRAM], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (code, "")
    assert said in done.stderr if said else done.stderr == ""


INTERRUPTED_IMPORT = """
import os, signal, sys

def interrupt(*_):
    os.kill(os.getpid(), {number})

class Finder:
    def find_spec(self, name, *_):
        if name == "typer":
            {where}

sys.meta_path.insert(0, Finder())
signal.signal(signal.SIGINT, signal.default_int_handler)
from doctor.cli.main import main
main()
"""


@pytest.mark.parametrize(
    ("number", "where"),
    [
        (signal.SIGINT, "interrupt()"),
        (signal.SIGTERM, "interrupt()"),
        (signal.SIGINT, "type('Dropped', (), {'__del__': interrupt})()"),
        (signal.SIGINT, "type('Made', (), {'a': type('A', (), {'__set_name__': interrupt})()})"),
    ],
)
def test_a_signal_during_start_up_ends_cleanly(number, where):
    code = INTERRUPTED_IMPORT.format(number=int(number), where=where)
    done = subprocess.run([sys.executable, "-c", code, "--version"], capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (128 + number, b"", b"")


def test_help_does_not_load_the_sdk():
    code = "import sys; from doctor.cli.dispatch import run; run(['--help']); print(*sys.modules)"
    assert not {"openstack", "keystoneauth1"} & set(output(sys.executable, "-c", code).split())
