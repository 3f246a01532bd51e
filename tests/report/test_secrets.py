"""In the cassette a hidden value, the token and the password are all the word SCRUBBED."""

import pytest

from doctor.cli.commands.report import ReportFormat
from doctor.secrets.redaction import MASK
from tests.lab.harness.running import replay
from tests.lab.harness.scrubber import SCRUBBED


def everything_written(folder, label=None):
    copies = [f"--also={form}={folder / form}" for form in ReportFormat]
    state = f"--state={folder / 'state'}"
    outcome = replay("a-morning", state, *copies, "-v", "--debug", "--rate=0", label=label)
    assert (outcome.exit_code, outcome.unrecorded) == (1, ())
    files = {name: (folder / name).read_text() for name in (*ReportFormat, "state")}
    return files | {"stdout": outcome.stdout, "log": outcome.stderr}


@pytest.mark.parametrize("label", [None, "project"])
def test_no_format_state_file_or_log_shows_a_secret(tmp_path, label):
    written = everything_written(tmp_path, label)
    assert MASK in written["json"] and "/stacks/" in written["log"]
    assert [name for name, text in written.items() if SCRUBBED in text] == []


def test_the_secret_would_show_without_its_mask(tmp_path, monkeypatch):
    monkeypatch.setattr("doctor.app.judging.without_hidden_values", lambda _, case, __: case)
    assert SCRUBBED in everything_written(tmp_path)["html"]
