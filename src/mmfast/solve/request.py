"""What a caller asks of a solver, once `options` has checked it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from mmfast.plan import Answer
from mmfast.progress import Reporter, report_nothing
from mmfast.solve.objective import Objective
from mmfast.tree import Tree
from mmfast.weights import Number

DEFAULT_MEMORY = 2048  # MiB

Scoring = Callable[[tuple[int, ...]], Any]  # part sizes, largest first; the least score is best


class Request(NamedTuple):
    method: str | None = None  # None is optimal, unless that would take hours
    objective: Objective = Objective()
    first: bytes | None = None
    seconds: float | None = None
    threads: int = 1
    memory: int = DEFAULT_MEMORY << 20
    matrix: Any = None
    checkpoint: str | None = None
    scheduler: str | None = None
    report: Reporter = report_nothing
    scoring: Scoring | None = None  # for the method "custom"
    seed: int = 0  # for the method "random"
    is_weighted: bool = False  # whether the game has unequal weights

    @property
    def is_heuristic(self) -> bool:
        return self.method not in (None, "auto", "optimal")

    @property
    def is_resumable(self) -> bool:
        return bool(self.checkpoint or self.scheduler)

    def proven(self, guess: bytes, total: Number, grow: Callable[[], Tree]) -> Answer:
        """The answer for a total that is proven to be the least that this request allows."""
        quality = "optimal_given_first" if self.first else "optimal"
        made = {"method": "branch and bound"}
        return Answer(
            guess, total, quality, lambda: self.objective.plan(grow(), quality, total, made)
        )
