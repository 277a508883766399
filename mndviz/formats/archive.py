"""Scenarios in zip files."""

import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import BinaryIO

from mndviz.errors import InputError
from mndviz.formats.tables.layouts import CELLS

MOST_FILES = 20_000
MOST_BYTES = 2**30
_MOST_EXPANSION = 200  # the simulator's tables shrink less than 50-fold
_HARMLESS_BYTES = 64 * 2**20  # below this, even a signal file of nothing but zeros is let through
_ARCHIVES = {".zip", ".7z", ".rar", ".tar", ".gz", ".tgz", ".bz2", ".xz"}
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)
# zipfile unpacks other methods without a bound on memory.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


@contextmanager
def unpacked(source: Path | BinaryIO, name: str) -> Iterator[Path]:
    """Yield the zip's scenario as a temporary folder. An InputError in the block then names the zip.

    Raises:
        InputError: if the zip is damaged, oversized or nested, or a path in it leads outside.
    """
    with tempfile.TemporaryDirectory(prefix="mndviz-") as scratch:
        try:
            with zipfile.ZipFile(source) as archive:
                members = _checked_members(archive, name)
                top = _scenario_folder(list(members), name)
                for path, member in members.items():
                    Path(scratch, path).parent.mkdir(parents=True, exist_ok=True)
                    # zipfile stops at the declared size, so a header cannot understate it.
                    with archive.open(member) as packed, Path(scratch, path).open("wb") as file:
                        shutil.copyfileobj(packed, file)
        except InputError:
            raise
        except _DAMAGE as error:
            raise InputError(f"{name}: not a zip file, or a damaged one ({error}).") from None
        except OSError as error:
            raise InputError(f"{name}: cannot be unpacked ({error.strerror or error}).") from None
        try:
            yield Path(scratch, top)
        except InputError as error:
            raise InputError(str(error).replace(scratch, name)) from None


def _checked_members(archive: zipfile.ZipFile, name: str) -> dict[PurePosixPath, zipfile.ZipInfo]:
    """Return the files to unpack, by path, judging by the zip's index alone."""
    entries = archive.infolist()
    if len(entries) > MOST_FILES:
        raise InputError(f"{name}: holds {len(entries):,} files; the limit is {MOST_FILES:,}.")
    size, packed = sum(entry.file_size for entry in entries), sum(entry.compress_size for entry in entries)
    if size > MOST_BYTES or size > max(_MOST_EXPANSION * packed, _HARMLESS_BYTES):
        raise InputError(
            f"{name}: too large, at {size / 2**20:,.0f} MB unpacked; the limit is {MOST_BYTES // 2**20:,} MB "
            f"and {_MOST_EXPANSION} times the zip's own size."
        )
    members = {}
    for entry in entries:
        written = entry.filename.replace("\\", "/")
        path = PurePosixPath(written)
        if ".." in path.parts or PureWindowsPath(written).anchor:
            raise InputError(f"{name}: the path {entry.filename!r} leads outside the zip.")
        if written.endswith("/") or "__MACOSX" in path.parts:
            continue
        if path.suffix.lower() in _ARCHIVES:
            raise InputError(f"{name}: holds another archive, {path}; nested archives are not unpacked.")
        if entry.flag_bits & 1:
            raise InputError(f"{name}: {path} is encrypted; zip the scenario without a password.")
        if entry.compress_type not in _METHODS:
            raise InputError(f"{name}: {path} is packed in an unusual way; use the standard method, deflate.")
        members[path] = entry
    return members


def _scenario_folder(paths: list[PurePosixPath], name: str) -> PurePosixPath:
    """Return the top of the zip, or else its one folder, if that holds simulation.xml or a table of cells."""
    entries = {PurePosixPath(*path.parts[:depth]) for path in paths for depth in (1, 2)}
    folders = {path.parent for path in entries if path.name == "simulation.xml" or path.stem.lower() in CELLS.stems}
    if PurePosixPath() in folders:
        return PurePosixPath()
    if len(folders) != 1:
        raise InputError(
            f"{name}: expected one simulation.xml or table of cells, at the top or in one folder; found {len(folders)}."
        )
    return folders.pop()
