"""Putting a file in place, whole or not at all."""

import os
import platform
import re
import secrets
import shutil
import tempfile
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from textswarm.core.errors import TextswarmError

_DRAFT_END = ".part"
_DAY = 24 * 60 * 60


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Whatever goes wrong, Ctrl-C included, `path` holds either its earlier content or all of `data`."""
    target = Path(path).resolve()
    draft = target.with_name(_draft_start() + secrets.token_hex(6) + _DRAFT_END)
    try:
        remove_abandoned(target.parent)
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise TextswarmError(
            f"Could not write {path} ({error.strerror}); any earlier file is untouched. "
            "Close it if another program has it open, free some space, or choose another folder."
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def check_destination(path: Path, *, inputs: Iterable[Path] = ()) -> None:
    """Refuse, ahead of long work, a path that cannot be written or that holds one of the `inputs`."""
    try:
        if path.is_dir():
            raise TextswarmError(f"{path} is a folder: name a file to write.")
        for source in inputs:
            if not (path.exists() and source.exists()):
                continue
            if path.samefile(source) or source.resolve() in path.resolve().parents:
                raise TextswarmError(f"{path} is an input, and is never overwritten: choose another name.")
        tempfile.TemporaryFile(dir=path.resolve().parent).close()
        if path.exists():
            path.open("ab").close()  # fails for a read-only file, and for one that Excel holds open
    except OSError as error:
        raise TextswarmError(
            f"Cannot write {path} ({error.strerror}): choose a folder that exists and that you may write to, "
            "and close the file if it is open."
        ) from error


@contextmanager
def scratch_folder() -> Iterator[str]:
    """A private temporary folder. If this process is killed, `remove_abandoned` clears it away."""
    remove_abandoned()
    with tempfile.TemporaryDirectory(_DRAFT_END, _draft_start(), ignore_cleanup_errors=True) as folder:
        yield folder


def remove_abandoned(folder: Path | None = None) -> None:
    """Removes the drafts of killed processes from a folder, by default the temporary one."""
    for draft in (folder or Path(tempfile.gettempdir())).glob(f".textswarm-*{_DRAFT_END}"):
        with suppress(OSError):
            if _is_abandoned(draft):
                shutil.rmtree(draft) if draft.is_dir() else draft.unlink()


def _draft_start() -> str:
    return f".textswarm-{_machine()}-{os.getpid()}-"


def _machine() -> str:
    return f"{zlib.crc32(platform.node().encode()):08x}"


def _is_abandoned(draft: Path) -> bool:
    import psutil

    # On a shared drive, the writer may be alive on another machine.
    ours = re.match(rf"\.textswarm-{_machine()}-(\d{{1,9}})-", draft.name)
    return bool(ours and not psutil.pid_exists(int(ours[1]))) or time.time() - draft.stat().st_mtime > _DAY
