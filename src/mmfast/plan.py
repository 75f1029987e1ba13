"""A strategy without its symbols: what solvers return and files hold."""

from collections.abc import Callable
from typing import Any, NamedTuple

from mmfast.tree import Tree

OBJECTIVES = ("average", "worst-case", "win-within", "duel")
QUALITIES = ("optimal", "optimal_given_first", "best-known", "heuristic")


class Plan(NamedTuple):
    tree: Tree
    quality: str
    source: str
    objective: str = "average"
    max_guesses: int | None = None
    lower_bound: int | None = None
    opponent: tuple[int, ...] | None = None  # the histogram that a duel is against
    made: dict[str, Any] | None = None  # the options that made it, and what ruled out rivals
    first: bytes | None = None  # the first guess, if it was given; then the bound assumes it


class Answer(NamedTuple):
    """A first guess and its total. The tree costs more, so it is made only if it is asked for."""

    guess: bytes
    total: int
    quality: str
    plan: Callable[[], Plan]

    @classmethod
    def of(cls, plan: Plan) -> "Answer":
        return cls(plan.tree.guess(0), plan.tree.totals[0], plan.quality, lambda: plan)

    @property
    def is_proven(self) -> bool:
        return self.quality in ("optimal", "optimal_given_first")
