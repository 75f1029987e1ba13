"""A strategy without its symbols: what solvers return and files hold."""

from collections.abc import Callable
from typing import Any, NamedTuple

from mmfast.tree import Tree
from mmfast.weights import Number, Weights

OBJECTIVES = ("average", "worst-case", "win-within", "duel")
PROVEN_QUALITIES = ("optimal", "optimal_given_first")
QUALITIES = (*PROVEN_QUALITIES, "best-known", "heuristic")


class Plan(NamedTuple):
    tree: Tree
    quality: str
    source: str
    objective: str = "average"
    max_guesses: int | None = None
    lower_bound: Number | None = None
    opponent: tuple[int, ...] | None = None  # the histogram that a duel is against
    made: dict[str, Any] | None = None  # the options that made it, and what ruled out rivals
    first: bytes | None = None  # the first guess, if it was given; then the bound assumes it

    @property
    def is_proven(self) -> bool:
        return self.quality in PROVEN_QUALITIES


class Answer(NamedTuple):
    """A first guess and its total. The tree costs more, so it is made only if it is asked for."""

    guess: bytes
    total: Number
    quality: str
    plan: Callable[[], Plan]

    @classmethod
    def of(cls, plan: Plan, weights: Weights | None) -> "Answer":
        return cls(plan.tree.guess(0), total_of(plan.tree, weights), plan.quality, lambda: plan)

    @property
    def is_proven(self) -> bool:
        return self.quality in PROVEN_QUALITIES


def total_of(tree: Tree, weights: Weights | None) -> Number:
    """A whole tree's total. Unlike `Tree.totals`, it counts each secret by its weight."""
    if weights is None:
        return tree.totals[0]
    found = tree.histogram(weights)
    return weights.total(sum(guesses * mass for guesses, mass in enumerate(found, 1)))
