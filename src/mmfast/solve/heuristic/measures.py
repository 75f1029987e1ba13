"""What each heuristic makes of the parts into which a guess splits the candidates."""

from array import array
from collections.abc import Callable
from functools import lru_cache
from math import log2
from numbers import Real
from typing import Any

from mmfast._core.greedy import entropy_weights
from mmfast._core.weighted_greedy import MASS_BITS
from mmfast._util.checks import shown
from mmfast.errors import InputError
from mmfast.solve.request import Scoring

# The figure of `split_figures` that each heuristic goes by.
FIGURES = {
    "minimax": "largest",
    "entropy": "bits",
    "expected-size": "expected-size",
    "most-parts": "parts",
}
BY_CHANCE = ("entropy", "expected-size")  # the others go by sizes, however likely the secrets are


def weights_for(name: str, secrets: int) -> bytes | None:
    """What a part of each size adds to the score, or None where the largest part is the score."""
    return _weights(name, 1 << secrets.bit_length()) if name in _WEIGHERS else None


def small_weights(whole: list[int]) -> list[int]:
    """The weights as `WeightedGreedy` takes them. They are rounded up, so that none becomes 0."""
    dropped = max(0, sum(whole).bit_length() - MASS_BITS)
    return [-(-weight >> dropped) for weight in whole] if dropped else whole


def split_figures(
    profile: dict[int, int], masses: dict[int, int] | None = None
) -> dict[str, float]:
    """The measures that look one guess ahead. With weights, `masses` has that of each part."""
    sizes, masses = sorted(filter(None, profile.values())), masses or profile
    whole, likely = sum(masses.values()), sorted(filter(None, masses.values()))
    return {
        "largest": sizes[-1],
        "parts": len(sizes),
        "expected-size": sum(mass * profile.get(each, 1) for each, mass in masses.items()) / whole,
        # Rounded, as the last digits of a logarithm differ between platforms.
        "bits": round(sum(mass * log2(whole / mass) for mass in likely) / whole, 12),
    }


def checked(function: Scoring) -> Scoring:
    """A user's function, asked once about each split, with its answers checked."""
    kinds: set[type] = set()

    @lru_cache(maxsize=1 << 16)
    def score(sizes: tuple[int, ...]) -> Any:
        value = function(sizes)
        kinds.add(tuple if isinstance(value, tuple) else Real)
        numbers = value if isinstance(value, tuple) else (value,)
        if len(kinds) > 1 or not all(isinstance(n, Real) and n == n for n in numbers):
            raise InputError(
                "a scoring function must always return a number, or always a tuple of numbers, "
                f"but for {shown(sizes)} it returned {shown(value)}"
            )
        return value

    return score


@lru_cache(maxsize=32)
def _weights(name: str, count: int) -> bytes:
    return _WEIGHERS[name](count)


_WEIGHERS: dict[str, Callable[[int], bytes]] = {
    "entropy": entropy_weights,
    "expected-size": lambda count: array("q", [size * size for size in range(count)]).tobytes(),
    "most-parts": lambda count: (array("q", [0]) + array("q", [-1]) * (count - 1)).tobytes(),
}
