"""How common phones are."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Market:
    """Each operator's share of persons, and the simulator's parameter for second phones.

    With one operator, `second_phone` is the share of owners who have two. With two operators it is
    meant as a share of all persons, of which those who join both by chance are a part.
    """

    shares: tuple[float, ...]
    second_phone: float

    @property
    def excess(self) -> float:
        """With two operators, each one's part of the second phones that chance does not explain."""
        first, second = self.shares
        return min(max((self.second_phone - first * second) / 2, 0), first, second)

    @property
    def second_phone_share(self) -> float:
        """The expected share of phone owners who carry two."""
        if len(self.shares) == 1:
            return self.second_phone
        first, second = (share - self.excess for share in self.shares)
        owners = 1 - (1 - first) * (1 - second)
        return min((first * second + (2 - first - second) * self.excess) / owners, 1) if owners else 0
