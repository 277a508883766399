"""What became of the rows of an input file."""

from dataclasses import dataclass
from typing import NamedTuple


class SetAside(NamedTuple):
    """So many `rows` were not used. `reason` completes "rows that ...", and `first` says where one of them is."""

    reason: str
    rows: int
    first: str = ""


@dataclass(frozen=True)
class Ledger:
    """Each row of a file is either `used` or `set_aside`, under the first reason that applies to it."""

    file: str
    used: int
    set_aside: tuple[SetAside, ...] = ()

    @property
    def rows(self) -> int:
        """The rows that were read."""
        return self.used + sum(part.rows for part in self.set_aside)

    def sentences(self) -> list[str]:
        """Return a sentence for each reason."""
        return [
            f"{self.file}: {rows:,} rows were set aside that {reason}{f' (see {first})' if first else ''}."
            for reason, rows, first in self.set_aside
        ]
