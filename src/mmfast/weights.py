"""How likely each secret is."""

from collections.abc import Mapping
from math import frexp, gcd, ldexp

Number = int | float
MASS_BITS = 52  # the whole weights of a game add up to at most so many bits, as a float holds
MOST_DECIMALS = 15


class Weights:
    """The user's weights, and the whole numbers that stand for them in a search.

    A search adds integers, so that its result is the same everywhere. Whole weights and short
    decimals are kept exactly. Any others are rounded to the precision that their sum has as a
    float. Every `total` in the package is in the user's units, and every `cost` is in the
    search's.
    """

    def __init__(self, given: Mapping[bytes, Number], default: Number | None, others: int) -> None:
        """`default` is the weight of the `others`, the secrets that `given` leaves out."""
        self.given = dict(sorted(given.items()))
        self.default = default if others else None
        self.others = others
        numbers = {*given.values(), *([self.default] if self.default is not None else [])}
        scale = _scale(numbers, sum(given.values()) + (default or 0) * min(others, 1 << 24))
        whole = {number: round(number * scale) for number in numbers}
        self._unit = gcd(*whole.values()) or 1, scale
        self._whole = {number: value // self._unit[0] for number, value in whole.items()}
        self._hash = hash((tuple(self.given.items()), self.default))

    @property
    def are_equal(self) -> bool:
        return set(self._whole.values()) == {1}

    def of(self, code: bytes) -> Number:
        return self.given.get(code, self.default or 0)

    def whole(self, code: bytes) -> int:
        return self._whole[self.of(code)]

    def total(self, cost: int) -> Number:
        """A sum of whole weights, in the user's units."""
        multiple, scale = self._unit
        return cost * multiple if scale == 1 else cost * multiple / scale

    def __reduce__(self) -> tuple[object, ...]:
        return Weights, (self.given, self.default, self.others)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Weights) and self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return self._hash


def _scale(numbers: set[Number], mass: Number) -> Number:
    """The least power of ten that makes all the numbers whole, or else the largest that fits."""
    for decimals in range(MOST_DECIMALS + 1):
        scale: int = 10**decimals
        if mass * scale >= 1 << MASS_BITS:
            break
        if all(round(number * scale) / scale == number for number in numbers):
            return scale
    return ldexp(1, min(MASS_BITS - frexp(mass)[1], 1000))
