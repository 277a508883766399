"""Setting rows aside, each under one reason."""

from pathlib import Path
from typing import Self

import numpy as np

from mndviz.errors import InputError
from mndviz.formats.table import Table
from mndviz.runtime.arrays import Array, Bools
from mndviz.scenario.ledger import Ledger, SetAside


class Account:
    """The account of a file of so many `rows`, which may be checked in parts. `earlier` lines gave no row."""

    def __init__(self, path: Path, rows: int, earlier: tuple[SetAside, ...] = ()) -> None:
        self.path, self._used, self._earlier = path, rows, earlier
        self._count_and_first: dict[str, tuple[int, float]] = {}

    def set_aside(self, lines: Array, reason: str) -> None:
        """Count the rows on these lines, which were in use. `reason` completes "rows that ..."."""
        count, first = self._count_and_first.get(reason, (0, np.inf))
        self._count_and_first[reason] = count + len(lines), min(first, lines.min()) if len(lines) else first
        self._used -= len(lines)

    def require_rows(self) -> None:
        """Raise an `InputError`, with the reasons, if no row is left."""
        if not self._used:
            reasons = "; ".join(f"{part.rows:,} {part.reason} (see {part.first})" for part in self._set_aside())
            complaint = f"no row can be used: {reasons}" if reasons else "there are no rows"
            raise InputError(f"{self.path}: {complaint}.")

    def ledger(self) -> Ledger:
        """Return the account so far, which must have rows left."""
        self.require_rows()
        return Ledger(self.path.name, self._used, self._set_aside())

    def _set_aside(self) -> tuple[SetAside, ...]:
        found = (SetAside(reason, count, f"line {first}") for reason, (count, first) in self._count_and_first.items())
        return *self._earlier, *(part for part in found if part.rows)


class Sieve:
    """The rows on some `lines` of an `account`'s file. `kept` marks those still in use."""

    def __init__(self, account: Account, lines: Array) -> None:
        self.account, self._lines = account, lines
        self.kept = np.ones(len(lines), bool)

    @classmethod
    def of(cls, table: Table) -> Self:
        """Return the sieve of a whole table."""
        return cls(Account(table.path, len(table)), table.cells.index.to_numpy())

    def drop(self, is_unfit: Bools, reason: str) -> None:
        """Set aside those of these rows that are still in use."""
        dropped = self.kept & is_unfit
        self.account.set_aside(self._lines[dropped], reason)
        self.kept &= ~dropped
