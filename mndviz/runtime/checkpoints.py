"""Finished parts of a run, kept on disk so that an interrupted run can resume."""

import hashlib
import pickle
import shutil
import zlib
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import pyarrow as pa

from mndviz.runtime.spill import PicklerApart

_LEAST_FREE_BYTES = 2**30  # the results themselves must still fit


@dataclass(frozen=True)
class Shelf:
    """The numbered parts of one map. A file's name holds its number, its unpacked size and its checksum."""

    folder: Path

    def numbers(self) -> set[int]:
        """Return the numbers of the parts that are whole, and remove those that a crash has damaged."""
        for path in self.folder.glob("*.part"):
            if not path.stem.endswith(f"-{zlib.crc32(path.read_bytes())}"):
                path.unlink()
        return {int(path.stem.split("-")[0]) for path in self.folder.glob("*.part")}

    def take(self, number: int) -> Any:
        """Return one of the `numbers`."""
        path = next(self.folder.glob(f"{number}-*.part"))
        return pickle.loads(pa.decompress(path.read_bytes(), int(path.stem.split("-")[1]), "zstd"))

    def put(self, number: int, part: object) -> None:
        """Keep a part if there is room. A run does not fail for want of a checkpoint."""
        whole = pickle.dumps(part, pickle.HIGHEST_PROTOCOL)
        packed = pa.compress(whole, "zstd")
        with suppress(OSError):
            self.folder.mkdir(exist_ok=True)
            if shutil.disk_usage(self.folder).free > _LEAST_FREE_BYTES:
                (self.folder / f"{number}-{len(whole)}-{zlib.crc32(packed)}.part").write_bytes(packed)


@dataclass(frozen=True)
class Checkpoints:
    """A `folder` that only its owner can read or write: parts are pickles, and may describe single devices."""

    folder: Path

    def shelf(self, *inputs: object) -> Shelf:
        """Return the shelf for these inputs. Other data, settings or code lead to another, so no part is stale."""
        digest = hashlib.sha256(code_digest().encode())
        pickler = PicklerApart(SimpleNamespace(write=digest.update))
        pickler.fast = True  # equal values then give equal bytes, whether or not they are one object
        pickler.dump(inputs)
        return Shelf(self.folder / digest.hexdigest()[:32])


@cache
def code_digest() -> str:
    """Return a fingerprint of mndviz's source."""
    paths = sorted(Path(__file__).parents[1].rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_text("utf-8").encode() for path in paths)).hexdigest()
