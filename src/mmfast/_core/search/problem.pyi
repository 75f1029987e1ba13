from collections.abc import Sequence

from mmfast._core.pool import Pool

DEEPEST: int
UNBOUNDED: int

class Problem:
    @property
    def pool(self) -> Pool: ...
    def __init__(
        self,
        pool: Pool,
        secrets: bytes,
        weights: Sequence[int] | None = None,
        prices: tuple[int, ...] = (),
        limit: int | None = None,
    ) -> None: ...
