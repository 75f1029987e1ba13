"""Turns each objective into prices, so that one search serves them all.

The search finds the tree of least cost, where every secret pays for each guess that it takes. If
all guesses cost 1, the cost is the total. The best chance and a duel make some guesses dearer.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from mmfast._core.search.problem import DEEPEST, UNBOUNDED
from mmfast.candidates.listing import Candidates
from mmfast.errors import TooLargeError
from mmfast.plan import Plan, total_of
from mmfast.tree import PROVEN, Tree
from mmfast.weights import Number, Weights


class Pricing(NamedTuple):
    """A secret pays `prices[0]` for its first guess, `prices[1]` for its second, and so on.

    Any guess past the end of `prices` costs 1.
    """

    prices: tuple[int, ...] = ()
    limit: int | None = None  # the guesses that no secret may exceed
    ceiling: int = UNBOUNDED  # every tree within the limit costs less than this
    dropped_bits: int = 0  # of each weight, where the costs would otherwise overflow

    def price(self, depth: int) -> int:
        return self.prices[depth] if depth < len(self.prices) else 1

    @property
    def name(self) -> tuple[int, ...]:
        """What a checkpoint calls it: the prices, plus the ceiling for the guess past the limit."""
        if self.limit is None:
            return self.prices
        depths = range(max(len(self.prices), self.limit + 1))
        return tuple(self.price(depth) + self.ceiling * (depth == self.limit) for depth in depths)


class Objective(NamedTuple):
    name: str = "average"
    max_guesses: int | None = None  # for the whole game
    played: int = 0
    opponent: tuple[int, ...] | None = None  # secrets that it finds at each guess

    @property
    def is_plain(self) -> bool:
        return self.name == "average" and self.max_guesses is None

    @property
    def left(self) -> int | None:
        """The rows that remain."""
        return None if self.max_guesses is None else max(0, self.max_guesses - self.played)

    @property
    def limit(self) -> int | None:
        """The same, but None for win-within, where a secret may be late."""
        return None if self.name == "win-within" else self.left

    def allows(self, worst: int) -> bool:
        return self.limit is None or worst <= self.limit

    def pricings(self, candidates: Candidates) -> Iterator[Pricing]:
        """The searches to try in turn. The first that finds a tree has the answer."""
        if self.name == "worst-case":
            most = min(_deepest(candidates), DEEPEST if self.left is None else self.left)
            yield from (within(candidates, limit) for limit in range(1, most + 1))
        elif self.name == "win-within":
            yield best_chance(candidates, self.left or 0)
        else:
            yield within(candidates, self.left, self._duel_prices(candidates))

    def scores(self, tree: Tree, weights: Weights | None) -> dict[str, Any]:
        """The figures that this objective adds to the total and the worst."""
        if self.name == "win-within":
            wins = sum(tree.histogram(weights)[: self.left])
            return {"wins": weights.total(wins) if weights else wins}
        if self.opponent is None:
            return {}
        scores = {"wins": 0, "draws": 0, "losses": 0}
        for guess, ours in enumerate(tree.histogram(), self.played):
            scores["wins"] += ours * sum(self.opponent[guess + 1 :])
            scores["draws"] += ours * sum(self.opponent[guess : guess + 1])
            scores["losses"] += ours * sum(self.opponent[:guess])
        return scores

    def standing(self, tree: Tree, weights: Weights | None) -> tuple[Number, ...]:
        """Lower is better."""
        total, worst = total_of(tree, weights), tree.worsts[0]
        if self.name == "worst-case":
            return worst, total
        scores = self.scores(tree, weights)
        return -2 * scores.get("wins", 0) - scores.get("draws", 0), total, worst

    def plan(self, tree: Tree, quality: str, bound: Number | None, made: dict[str, Any]) -> Plan:
        """A search's result. Bounds and PROVEN flags are about totals, so other aims drop them."""
        if self.name != "average":
            tree, bound = tree._replace(flags=bytes(flags & ~PROVEN for flags in tree.flags)), None
        return Plan(
            tree, quality, "search", self.name, self.max_guesses, bound, self.opponent, made
        )

    def _duel_prices(self, candidates: Candidates) -> tuple[int, ...]:
        """A secret that takes d guesses instead of d - 1 loses half a point against each of the
        opponent's games of d - 1 guesses (a draw is lost) and of d (a win becomes a draw).
        """
        if self.opponent is None:
            return ()
        half_point, found = _above_any_total(candidates), (0, *self.opponent, 0)[self.played :]
        prices = [1 + half_point * sum(found[depth : depth + 2]) for depth in range(len(found) - 1)]
        if len(prices) > DEEPEST or not _has_room(candidates.count(), sum(prices)):
            raise TooLargeError(f"{candidates.count():,} secrets are too many for a duel")
        return tuple(prices)


def within(candidates: Candidates, limit: int | None, prices: tuple[int, ...] = ()) -> Pricing:
    """The least cost among the trees that keep to a limit."""
    if limit is None or limit >= _deepest(candidates):
        return Pricing(prices)
    return Pricing(prices, limit, _above_any_total(candidates) + candidates.mass() * sum(prices))


def best_chance(candidates: Candidates, left: int) -> Pricing:
    """The guess past the limit costs more than any total, so the total only breaks ties."""
    if left >= _deepest(candidates):
        return Pricing()
    bits = 0
    while not _has_room(candidates.mass() >> bits, _above_any_total(candidates, bits)):
        bits += 1
    return Pricing((1,) * left + (1 + _above_any_total(candidates, bits),), dropped_bits=bits)


def may_be_late_for_free(candidates: Candidates) -> bool:
    """Whether some secret weighs nothing, so that the best chance need not find all in time."""
    return 0 in (candidates.whole_weights or ())


def _deepest(candidates: Candidates) -> int:
    return min(candidates.count() + 1, DEEPEST)  # a forced first guess may tell nothing


def _above_any_total(candidates: Candidates, dropped_bits: int = 0) -> int:
    return (candidates.mass() >> dropped_bits) * _deepest(candidates) + 1


def _has_room(mass: int, prices: int) -> bool:
    """Whether every cost stays well below the figure that stands for no tree."""
    return mass * (prices + 2 * DEEPEST) < UNBOUNDED // 4
