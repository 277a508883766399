"""Which runs a study makes, and in what order."""

import itertools
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, Self, get_args

import scipy  # loads scipy.stats on first use, which spares most starts a quarter of a second

from mndviz.errors import InputError
from mndviz.experiments.values import VARIABLE, Value, is_number, values_of
from mndviz.runtime.streams import stream
from mndviz.settings import DECLARED, Settings

Kind = Literal["sweep", "tornado", "sobol", "replications"]
Run = dict[str, Value]

MOST_RUNS = 100_000
USUAL_SAMPLES = {"sobol": 32, "replications": 20}
_SEEDS = 2**32


@dataclass(frozen=True)
class Study:
    """Runs that differ from `settings` in the keys of `vary`. Make one with `Study.of`.

    sweep: every combination of the values. tornado: `settings` itself, then one value at a time.
    sobol: `samples` x (keys + 2) runs in Saltelli's design; two numbers are the ends of a uniform range, and
    any other values are equally likely. replications: `samples` seeds from that of `settings` on, each with newly
    simulated people if `resimulate`.

    `score` is the measure of most interest. If it is "seconds", no run reuses another's stages.
    """

    kind: Kind
    settings: Settings
    vary: Mapping[str, tuple[Value, ...]]
    samples: int = 0
    score: str = ""
    resimulate: bool = False

    @classmethod
    def of(
        cls,
        kind: str,
        vary: Mapping[str, str | Iterable[Any]] | None = None,
        settings: Settings | None = None,
        samples: int | None = None,
        score: str = "",
        resimulate: bool = False,
    ) -> Self:
        """Return a study, having checked it. The values of a key may be text, as for `--vary`.

        Raises:
            InputError: if a key, a value or the size is not allowed.
        """
        known: dict[str, Kind] = {name: name for name in get_args(Kind)}
        if kind not in known:
            raise InputError(f"There is no kind of study {kind!r}; choose {', '.join(known)}.")
        if samples and kind not in USUAL_SAMPLES:
            raise InputError(f"A {kind} takes no number of samples; its values decide its runs.")
        values = {key: values_of(key, given) for key, given in (vary or {}).items()}
        samples = USUAL_SAMPLES.get(kind, 0) if samples is None else samples
        study = cls(known[kind], settings or Settings(), values, samples, score, resimulate and kind == "replications")
        study._check()
        return study

    def __len__(self) -> int:
        sizes = [len(values) for values in self.vary.values()]
        return {
            "sweep": math.prod(sizes),
            "tornado": 1 + sum(sizes),
            "sobol": self.samples * (len(sizes) + 2),
            "replications": self.samples,
        }[self.kind]

    @property
    def keys(self) -> list[str]:
        """The keys that differ between runs."""
        return ["seed"] if self.kind == "replications" else list(self.vary)

    @property
    def has_density(self) -> bool:
        """Whether runs also estimate the density, which takes longer than many a run."""
        return any(name.startswith("density") for name in (self.score, *self.vary))

    @property
    def has_regions(self) -> bool:
        """Whether runs record each region's estimate at the start."""
        is_about_inference = any(key.startswith("inference.") for key in self.vary)
        return self.kind == "replications" or (self.kind == "sweep" and is_about_inference)

    @cached_property
    def runs(self) -> list[Run]:
        """Each run's values of `keys`."""
        match self.kind:
            case "sweep":
                return [dict(zip(self.vary, values, strict=True)) for values in itertools.product(*self.vary.values())]
            case "tornado":
                base = {key: self.settings[key] for key in self.vary}
                return [base, *(base | {key: value} for key, values in self.vary.items() for value in values)]
            case "sobol":
                return self._saltelli()
            case "replications":
                return [{"seed": (self.settings.seed + offset) % _SEEDS} for offset in range(self.samples)]

    def settings_of(self, index: int) -> Settings:
        """Return all settings of one run. Unless the seed is varied, runs share their random numbers."""
        return self.settings.replace(self.runs[index])

    def index_of(self, settings: Settings) -> int | None:
        """Return the run that has exactly these settings, if there is one."""
        values = {key: settings[key] for key in self.keys}
        is_same_otherwise = all(settings[key] == self.settings[key] for key in DECLARED if key not in values)
        return self.runs.index(values) if is_same_otherwise and values in self.runs else None

    def order(self) -> list[int]:
        """Return the runs' indices so that those with the same early stages follow each other, and find them cached.

        A Sobol sample is of use only when whole, so its runs stay together.
        """
        keys, block = sorted(self.keys, key=_depth), len(self.vary) + 2 if self.kind == "sobol" else len(self)
        ranks = {
            key: {value: rank for rank, value in enumerate(dict.fromkeys(run[key] for run in self.runs))}
            for key in keys
        }
        return sorted(
            range(len(self)), key=lambda index: (index // block, *(ranks[key][self.runs[index][key]] for key in keys))
        )

    def _saltelli(self) -> list[Run]:
        """For each sample: A, B, then A with each key in turn taken from B."""
        sampler = scipy.stats.qmc.Sobol(2 * len(self.vary), rng=stream(self.settings.seed, "sobol"))
        runs = []
        for halves in sampler.random(self.samples).reshape(self.samples, 2, -1).tolist():
            a, b = (
                {key: self._quantile(key, share) for key, share in zip(self.vary, half, strict=True)} for half in halves
            )
            runs += [a, b, *(a | {key: b[key]} for key in self.vary)]
        return runs

    def _quantile(self, key: str, share: float) -> Value:
        values: tuple[Any, ...] = self.vary[key]
        if len(values) != 2 or not all(map(is_number, values)):
            return values[int(share * len(values))]
        low, high = sorted(values)
        if VARIABLE[key].kind is int:
            return low + int(share * (high - low + 1))
        return min(max(float(f"{low + share * (high - low):.6g}"), low), high)

    def _check(self) -> None:
        if self.kind == "replications":
            if self.vary:
                raise InputError("Replications vary only the seed.")
            if self.samples < 2:
                raise InputError(f"Replications need at least 2 seeds, not {self.samples}.")
        elif not self.vary:
            raise InputError("Choose at least one setting to vary.")
        if self.kind == "sobol":
            if self.samples < 8 or self.samples & (self.samples - 1):
                raise InputError(f"Sobol samples must be a power of 2 from 8 on, not {self.samples}.")
            if len(self.vary) < 2 or min(map(len, self.vary.values())) < 2:
                raise InputError("Sobol indices need at least two settings, each with a range or a choice of values.")
        # Not len(self), which fails beyond the largest index.
        if (size := self.__len__()) > MOST_RUNS:
            raise InputError(f"This study has {size:,} runs, and the limit is {MOST_RUNS:,}.")


def _depth(key: str) -> float:
    """Settings are declared in the order of the pipeline, but for the seed, which duplicity is the first to use."""
    keys = list(VARIABLE)
    return keys.index("duplicity.method") - 0.5 if key == "seed" else keys.index(key)
