"""Setting rows aside, each under one reason."""

from pathlib import Path

import numpy as np

from mndviz.errors import InputError
from mndviz.runtime.arrays import Array, Bools
from mndviz.scenario.ledger import Ledger, SetAside


class Sieve:
    """Keeps the account of a file whose rows are on these `lines`. `kept` marks those still in use."""

    def __init__(self, path: Path, lines: Array, earlier: tuple[SetAside, ...] = ()) -> None:
        self.path, self._lines, self._set_aside = path, lines, list(earlier)
        self.kept = np.ones(len(lines), bool)

    def drop(self, is_unfit: Bools, reason: str) -> None:
        """Set aside those of these rows that are still in use. `reason` completes "rows that ..."."""
        dropped = self.kept & is_unfit
        if dropped.any():
            self._set_aside.append(SetAside(reason, int(dropped.sum()), f"line {self._lines[dropped.argmax()]}"))
            self.kept &= ~dropped

    def ledger(self) -> Ledger:
        """Return the account.

        Raises:
            InputError: with the reasons, if no row is left.
        """
        if not self.kept.any():
            reasons = "; ".join(f"{part.rows:,} {part.reason} (see {part.first})" for part in self._set_aside)
            raise InputError(
                f"{self.path}: " + (f"no row can be used: {reasons}." if reasons else "there are no rows.")
            )
        return Ledger(self.path.name, int(self.kept.sum()), tuple(self._set_aside))
