"""Reading and writing the user's files, and finding our own."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from doctor.model.errors import BadInput

_PACKAGE = Path(__file__).resolve().parent.parent


def shipped(folder: str) -> Path:
    """A data folder: inside the package in a wheel, and beside it in a checkout."""
    inside = _PACKAGE / folder
    return inside if inside.is_dir() else _PACKAGE.parent / folder


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from error


def write_whole(path: Path, text: str | Iterator[str], private: bool = False) -> None:
    """Writes all of the text or none: a reader, or a kill, never meets half a file.

    A `private` file is for its owner alone. Any other follows the umask, or the file that it
    replaces, so that a web server or a metrics collector can still read it.
    """
    parts = [text] if isinstance(text, str) else text
    try:
        if path.exists() and not path.is_file():
            # A device or a pipe, such as /dev/stdout, must not be replaced.
            path.write_text("".join(parts), encoding="utf-8")
            return
        target = path.resolve()
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".stack-doctor-") as folder:
            draft = Path(folder, "draft")
            draft.touch(0o600 if private else 0o666)
            with draft.open("w", encoding="utf-8") as stream:
                stream.writelines(parts)
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                _keep_owners(target, draft)
                if not private:
                    draft.chmod(target.stat().st_mode)
            draft.replace(target)
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}.") from error


def _keep_owners(old: Path, new: Path) -> None:
    """Root's run by hand must not lock a job out of its file, in the job's own folder."""
    if os.name != "posix":
        return
    was = old.stat()
    with suppress(OSError):
        os.chown(new, -1, was.st_gid)
        if was.st_uid == old.parent.stat().st_uid:
            os.chown(new, was.st_uid, -1)
