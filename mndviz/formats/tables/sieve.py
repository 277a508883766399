"""Setting rows aside, each under one reason."""

from pathlib import Path

import numpy as np

from mndviz.errors import InputError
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

    def ledger(self) -> Ledger:
        """Return the account so far.

        Raises:
            InputError: with the reasons, if no row is left.
        """
        found = (SetAside(reason, count, f"line {first}") for reason, (count, first) in self._count_and_first.items())
        set_aside = (*self._earlier, *(part for part in found if part.rows))
        if not self._used:
            reasons = "; ".join(f"{part.rows:,} {part.reason} (see {part.first})" for part in set_aside)
            raise InputError(
                f"{self.path}: " + (f"no row can be used: {reasons}." if reasons else "there are no rows.")
            )
        return Ledger(self.path.name, self._used, set_aside)


class Sieve:
    """The rows on some `lines` of a file: all of them, or a part of an `account`. `kept` marks those still in use."""

    def __init__(self, path: Path, lines: Array, account: Account | None = None) -> None:
        self._lines, self._account = lines, account or Account(path, len(lines))
        self.kept = np.ones(len(lines), bool)

    def drop(self, is_unfit: Bools, reason: str) -> None:
        """Set aside those of these rows that are still in use."""
        dropped = self.kept & is_unfit
        self._account.set_aside(self._lines[dropped], reason)
        self.kept &= ~dropped

    def ledger(self) -> Ledger:
        """Return the file's `Account.ledger`."""
        return self._account.ledger()
