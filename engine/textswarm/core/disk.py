"""Putting a file in place, whole or not at all."""

import os
import secrets
import shutil
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from textswarm.core.errors import TextswarmError


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Whatever goes wrong, Ctrl-C included, `path` holds either its earlier content or all of `data`."""
    target = Path(path).resolve()
    draft = target.with_name(f".textswarm-{secrets.token_hex(6)}.part")
    try:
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
