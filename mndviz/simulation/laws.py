"""The probability distributions that a configuration can name."""

from dataclasses import dataclass

from numpy.random import Generator

from mndviz.runtime.arrays import Floats


@dataclass(frozen=True)
class Normal:
    """The normal distribution."""

    mean: float
    sd: float

    def draw(self, random: Generator, count: int) -> Floats:
        """Return `count` values."""
        return random.normal(self.mean, self.sd, count)


@dataclass(frozen=True)
class Uniform:
    """Uniform from `low` to `high`."""

    low: float
    high: float

    def draw(self, random: Generator, count: int) -> Floats:
        """Return `count` values."""
        return random.uniform(self.low, self.high, count)


@dataclass(frozen=True)
class Reciprocal:
    """One over a value of another distribution."""

    inverse: Uniform

    def draw(self, random: Generator, count: int) -> Floats:
        """Return `count` values."""
        return 1 / self.inverse.draw(random, count)


@dataclass(frozen=True)
class Laplace:
    """Density exp(-|x| / scale) / (2 scale)."""

    scale: float

    def draw(self, random: Generator, count: int) -> Floats:
        """Return `count` values."""
        return random.laplace(0, self.scale, count)


Law = Normal | Uniform | Reciprocal | Laplace
