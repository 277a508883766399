"""Writing a set of files all or nothing, without harm to other files in the folder."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from mndviz.errors import InputError
from mndviz.formats.moving import move_all


class _Manifest(BaseModel):
    """The SHA-256 of each file that mndviz wrote, by its path within the folder."""

    format: Literal[1] = 1
    files: dict[str, str]


@contextmanager
def replacing(out: Path, kind: str = "results") -> Iterator[Path]:
    """Yield an empty folder, whose files replace the last run's in `out` if the block succeeds.

    Each `kind` of output has a manifest of its own, so results can share a folder with their scenario.

    Raises:
        InputError: if `out` cannot be written, or a file in the way is not as mndviz wrote it.
    """
    try:
        with ExitStack() as on_failure:
            _make_folder(out, on_failure)
            recover(out, kind)
            # Inside `out`, because a rename cannot cross file systems.
            with tempfile.TemporaryDirectory(prefix=f".mndviz-{kind}-", dir=out) as scratch:
                new, old = Path(scratch, "new"), Path(scratch, "old")
                new.mkdir()
                yield new
                _swap(new, out, old, f".mndviz-{kind}.json")
            on_failure.pop_all()
    except OSError as error:
        raise InputError(f"{out}: cannot write there ({error.strerror or error}).") from None


def recover(out: Path, kind: str = "results") -> None:
    """Clear up after runs that were killed while writing. If a power cut fell among the moves, undo them."""
    manifest = f".mndviz-{kind}.json"
    for left in out.glob(f".mndviz-{kind}-*/"):
        # Renamed first, so that a run which is still writing there fails, and does not land a part of its files.
        scratch = left.rename(f"{left}x")
        new, old = scratch / "new", scratch / "old"
        if (new / manifest).exists() and old.exists():  # the manifest moves last
            for name in _own_files(out, new / manifest):
                if not (new / name).exists():
                    (out / name).rename(new / name)
            for path in [path for path in old.rglob("*") if path.is_file()]:
                if not (target := out / path.relative_to(old)).exists():
                    path.rename(target)
        shutil.rmtree(scratch)


def _swap(new: Path, out: Path, old: Path, manifest: str) -> None:
    """Move the last run's files from `out` to `old` and those of `new` to `out`, or else move nothing."""
    files = {path.relative_to(new).as_posix(): _digest(path) for path in new.rglob("*") if path.is_file()}
    (new / manifest).write_text(_Manifest(files=files).model_dump_json(indent=1))
    for name in (*files, manifest):
        _flush(new / name)
    old.mkdir()
    ours = [manifest, *_own_files(out, out / manifest)] if (out / manifest).exists() else []
    for name in sorted(files.keys() - ours):
        if (out / name).exists() or (out / name).is_symlink():
            raise InputError(
                f"{out / name}: mndviz did not write this, or it was edited since; "
                "move it away or choose another folder."
            )
    with ExitStack() as on_failure:
        moves = [(out / name, old / name) for name in ours] + [(new / name, out / name) for name in (*files, manifest)]
        for _, target in moves:
            _make_folder(target.parent, on_failure)
        move_all([(str(source), str(target)) for source, target in moves])
        on_failure.pop_all()
    for folder in {out / parent for name in ours for parent in Path(name).parents[:-1]}:
        _remove_if_empty(folder)


def _own_files(out: Path, manifest: Path) -> list[str]:
    """Return those of a manifest's files that are in `out`, still as they were written."""
    try:
        files = _Manifest.model_validate_json(manifest.read_bytes()).files
    except ValidationError:
        raise InputError(f"{manifest}: damaged, or from a newer mndviz; choose another folder.") from None
    inside = [name for name in files if (out / name).resolve().is_relative_to(out.resolve())]
    return [name for name in inside if (out / name).is_file() and _digest(out / name) == files[name]]


def _flush(path: Path) -> None:
    """Some file systems report a full disk only now, and a power cut could leave a renamed file empty."""
    with path.open("rb+") as file:
        os.fsync(file.fileno())


def _make_folder(folder: Path, on_failure: ExitStack) -> None:
    if not folder.is_dir():
        _make_folder(folder.parent, on_failure)
        folder.mkdir()
        on_failure.callback(_remove_if_empty, folder)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
