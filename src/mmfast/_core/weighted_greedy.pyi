from collections.abc import Sequence

from mmfast._core.meter import Meter
from mmfast._core.pool import Pool

MASS_BITS: int

class WeightedGreedy:
    def __init__(self, pool: Pool, meter: Meter, by_entropy: bool) -> None: ...
    def choose(
        self, candidates: bytes, weights: Sequence[int], share: int = 0, shares: int = 1
    ) -> tuple[int, int, bytes] | None: ...
    def score_all(
        self, candidates: bytes, weights: Sequence[int], share: int = 0, shares: int = 1
    ) -> list[tuple[int, bytes]]: ...
    def measure(self, weights: Sequence[int]) -> list[int | None]: ...
