"""How likely each secret is."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from itertools import accumulate
from math import frexp, fsum, gcd, ldexp

Number = int | float
MASS_BITS = 52  # the whole weights of a position add up to at most so many bits, as a float holds
MOST_DECIMALS = 15
MOST_SEARCHED = 1 << 24  # no search or tree has more secrets


class Weights:
    """The user's weights, and the whole numbers that stand for them in a search.

    A search adds integers, so that its result is the same everywhere. Whole weights and short
    decimals are kept exactly. Any others are rounded to the precision that their sum has as a
    float. Every `total` in the package is in the user's units, and every `cost` is in the
    search's.

    In a position where every weight is 0, the secrets count alike in a search, and totals are 0.
    """

    def __init__(self, given: Mapping[bytes, Number], default: Number | None, others: int) -> None:
        """`default` is the weight of the `others`, the secrets that `given` leaves out."""
        self.given = given
        self.default = default if others else None
        self.others = others
        self._numbers = {*given.values(), *([] if self.default is None else [self.default])}

    @property
    def are_equal(self) -> bool:
        return len(self._numbers) == 1

    @property
    def are_zero(self) -> bool:
        return self._numbers == {0}

    @property
    def heaviest(self) -> Number:
        return max(self._numbers)

    @cached_property
    def sum(self) -> Number:
        return self.total(self.mass)

    @cached_property
    def mass(self) -> int:
        """The sum of the whole weights."""
        listed = sum(map(self._whole.__getitem__, self.given.values()))
        return listed + self.whole_default * self.others

    @property
    def whole_default(self) -> int:
        return 0 if self.default is None else self._whole[self.default]

    @cached_property
    def running_masses(self) -> tuple[list[bytes], list[int]]:
        """The codes that have their own weight, in order, and the whole weight up to each."""
        codes = sorted(self.given)
        return codes, list(accumulate(map(self.whole, codes)))

    def of(self, code: bytes) -> Number:
        return self.given.get(code, self.default or 0)

    def whole(self, code: bytes) -> int:
        return self._whole[self.of(code)]

    def likeliest_first(self, codes: Iterable[bytes]) -> list[bytes]:
        """Codes of one weight keep their order."""
        return sorted(codes, key=self.of, reverse=True)

    def total(self, cost: int) -> Number:
        """A sum of whole weights, in the user's units."""
        multiple, scale = self._unit, self._scale
        return cost * multiple if scale == 1 else cost * multiple / scale

    def cost(self, total: Number) -> int:
        """The inverse of `total`, unless every weight is 0."""
        return round(total * self._scale) // self._unit

    def among(self, codes: Collection[bytes], count: int | None = None) -> "Weights":
        """The weights of these secrets alone, which lose no precision to likelier ones.

        With a `count` of the secrets, the codes need only include those that have their own weight.
        """
        count = len(codes) if count is None else count
        if count == len(self.given) + self.others:
            return self
        given = {code: self.given[code] for code in codes if code in self.given}
        return Weights(given, self.default, max(0, count - len(given)))

    @cached_property
    def _scale(self) -> Number:
        """The least power of ten that makes all the weights whole, or else a large power of two."""
        mass = fsum(self.given.values()) + (self.default or 0) * min(self.others, MOST_SEARCHED)
        for decimals in range(MOST_DECIMALS + 1):
            scale: int = 10**decimals
            if mass * scale >= 1 << MASS_BITS:
                break
            if all(round(number * scale) / scale == number for number in self._numbers):
                return scale
        return ldexp(1, min(MASS_BITS - frexp(mass)[1], 1000))

    @cached_property
    def _scaled(self) -> dict[Number, int]:
        scale = self._scale
        return {number: round(number * scale) for number in self._numbers}

    @cached_property
    def _unit(self) -> int:
        return gcd(*self._scaled.values())

    @cached_property
    def _whole(self) -> dict[Number, int]:
        unit = self._unit
        if unit == 1:
            return self._scaled
        return {number: value // unit if unit else 1 for number, value in self._scaled.items()}

    def __reduce__(self) -> tuple[object, ...]:
        return Weights, (self.given, self.default, self.others)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Weights) and self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash((len(self.given), self.default, self.others))  # quick, and games are few


def in_digits(total: Number) -> str:
    """A total or a weight for people, without the last digits of a float."""
    return f"{total:,}" if isinstance(total, int) else f"{total:,.10g}"
