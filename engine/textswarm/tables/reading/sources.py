"""Paths, folders, archives and uploads, as a flat list of named bytes."""

import gzip
import io
import os
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from textswarm.core.errors import TextswarmError
from textswarm.tables.reading.options import MEGABYTE, Limits

ZIP_MARK = b"PK\x03\x04"
PROJECT_MARK = b'"textswarm project"'  # in a saved project's manifest
_EMPTY_ZIP_MARK = b"PK\x05\x06"
_GZIP_MARK = b"\x1f\x8b"
_ZIP_ENTRY_MARK = b"PK\x01\x02"
_ZIP_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)
_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
_SYSTEM_FILES = {"__macosx", "thumbs.db", "desktop.ini"}


class NamedBytes(NamedTuple):
    """A file's content. The name is only ever shown, never opened."""

    name: str
    data: bytes

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()


def expand(source: str | os.PathLike[str] | NamedBytes, limits: Limits) -> tuple[list[NamedBytes], bool]:
    """The files in `source`, and whether it is a folder or an archive rather than one file."""
    if not isinstance(source, NamedBytes):
        path = Path(source).expanduser()
        try:
            if path.is_dir():
                return _folder(path, limits), True
            source = load_file(path, path.name, limits)
        except FileNotFoundError:
            raise TextswarmError(f"There is no file {path}: check its name and folder.") from None
        except OSError as error:
            raise TextswarmError(
                f"Cannot read {error.filename or path} ({error.strerror}): check that you may open it."
            ) from error
    limits.check_file(source.name, len(source.data))
    if source.data.startswith(_GZIP_MARK):
        return [_gunzip(source, limits)], False
    if source.data.startswith((ZIP_MARK, _EMPTY_ZIP_MARK)):
        with open_zip(source, limits) as archive:
            names = set(archive.namelist())
            if is_project(source):
                raise TextswarmError(
                    f"{source.name} is a saved project, not a table: open it with textswarm.open_project, "
                    "or upload it to the dashboard by itself."
                )
            if not names & _WORKBOOK_PARTS:
                if "[Content_Types].xml" in names or source.suffix in (".numbers", ".pages"):
                    raise TextswarmError(
                        f"{source.name} is a document, not a table: save its texts as CSV. "
                        "A meeting's transcript can be saved as .vtt or as plain text."
                    )
                return _members(archive, limits), True
    return [source], False


@contextmanager
def open_zip(file: NamedBytes, limits: Limits) -> Iterator[zipfile.ZipFile]:
    """An archive that is within the limits. Damage met while it is open is reported plainly."""
    # Listing millions of members takes long, so count their marks first. A zip within adds its own.
    limits.check_members(file.name, file.data.count(_ZIP_ENTRY_MARK) // 2)
    try:
        with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            limits.check_members(file.name, len(members))
            limits.check_unpacked(file.name, sum(member.file_size for member in members))
            if any(member.flag_bits & 1 for member in members):
                raise TextswarmError(f"{file.name} is protected by a password: save a copy without one.")
            # zipfile unpacks other methods without a bound, whatever size a member declares.
            if any(m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in members):
                raise TextswarmError(f"{file.name} is packed in an unusual way: unpack it, or zip it again.")
            yield archive
    except _ZIP_DAMAGE as error:
        raise damaged(file.name) from error


def is_project(file: NamedBytes) -> bool:
    """By its content, whatever it is called; or by its name, if it is too damaged to tell."""
    if not file.data.startswith(ZIP_MARK) or file.data.count(_ZIP_ENTRY_MARK) > Limits.max_members:
        return file.suffix == ".textswarm"
    try:
        with zipfile.ZipFile(io.BytesIO(file.data)) as archive, archive.open("manifest.json") as manifest:
            return PROJECT_MARK in manifest.read(1000)
    except (KeyError, RuntimeError, *_ZIP_DAMAGE):
        return file.suffix == ".textswarm"


def damaged(name: str) -> TextswarmError:
    return TextswarmError(f"{name} is damaged or cut short: download or save it again.")


def load_file(path: Path, name: str, limits: Limits) -> NamedBytes:
    size = path.stat().st_size
    limits.check_file(name, size)
    with path.open("rb") as file:
        # A pipe has no size and may have no end, so it is read in pieces, to just past the limit.
        pieces = islice(iter(lambda: file.read(size or MEGABYTE), b""), 1 if size else limits.max_file_mb + 1)
        return NamedBytes(name.encode(errors="replace").decode(), b"".join(pieces))


def _is_clutter(name: str) -> bool:
    parts = PurePosixPath(name).parts
    return any(
        (part.startswith((".", "~$")) and part != "..") or part.lower() in _SYSTEM_FILES for part in parts
    )


def _folder(folder: Path, limits: Limits) -> list[NamedBytes]:
    named = ((path.relative_to(folder).as_posix(), path) for path in folder.rglob("*") if path.is_file())
    found = sorted(islice((pair for pair in named if not _is_clutter(pair[0])), limits.max_members + 1))
    limits.check_members(str(folder), len(found))
    limits.check_unpacked(str(folder), sum(path.stat().st_size for _, path in found))
    return [load_file(path, name, limits) for name, path in found]


def _members(archive: zipfile.ZipFile, limits: Limits) -> list[NamedBytes]:
    files = []
    for member in sorted(archive.infolist(), key=lambda member: member.filename):
        name = member.filename.replace("\\", "/")
        if not name.endswith("/") and not _is_clutter(name):
            limits.check_file(name, member.file_size)
            with archive.open(member) as content:
                files.append(NamedBytes(name, content.read(member.file_size + 1)))
    return files


def _gunzip(file: NamedBytes, limits: Limits) -> NamedBytes:
    name = file.name[:-3] if file.suffix == ".gz" else file.name
    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(file.data))
        data = b"".join(islice(iter(lambda: unpacked.read(MEGABYTE), b""), limits.max_file_mb + 1))
    except (OSError, EOFError, zlib.error) as error:
        raise damaged(file.name) from error
    limits.check_file(f"{file.name}, unpacked,", len(data))
    return NamedBytes(name, data)
