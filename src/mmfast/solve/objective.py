"""Turns each objective into prices, so that one search serves them all.

The search finds the tree of least cost, where every secret pays for each guess that it takes. If
all guesses cost 1, the cost is the total. A limit or another objective makes some guesses dearer.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from mmfast.errors import TooLargeError
from mmfast.plan import Plan
from mmfast.tree import PROVEN, Tree

MAX_DEPTH = 128  # the deepest that the search goes
UNBOUNDED = 1 << 62


class Pricing(NamedTuple):
    """A secret pays `steps[0]` for its first guess, `steps[1]` for its second, and so on.

    Any guess past the end of `steps` costs 1.
    """

    steps: tuple[int, ...] = ()
    ceiling: int = UNBOUNDED  # a tree that costs this much breaks the limit on guesses

    def step(self, depth: int) -> int:
        return self.steps[depth] if depth < len(self.steps) else 1

    def cost(self, tree: Tree, depth: int = 0) -> int:
        cost, left = 0, tree.counts[0]
        for guess, found in enumerate(tree.histogram(), depth):
            cost += left * self.step(guess)
            left -= found
        return cost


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
        return None if self.max_guesses is None else max(0, self.max_guesses - self.played)

    @property
    def limit(self) -> int | None:
        """The guesses from here that no secret may exceed."""
        return None if self.name == "win-within" else self.left

    def allows(self, worst: int) -> bool:
        return self.limit is None or worst <= self.limit

    def pricings(self, secrets: int) -> Iterator[Pricing]:
        """The searches to try in turn. The first that finds a tree has the answer."""
        if self.name != "worst-case":
            yield self.pricing(secrets, self.left)
            return
        for limit in range(1, 1 + min(secrets + 1, MAX_DEPTH if self.left is None else self.left)):
            yield self.pricing(secrets, limit)

    def pricing(self, secrets: int, limit: int | None) -> Pricing:
        deepest = min(secrets + 1, MAX_DEPTH)  # a forced first guess may learn nothing
        # This exceeds every possible total, so the total only breaks ties in the main aim.
        weight = secrets * deepest + 1
        steps = []
        if self.opponent is not None:
            # A secret that takes d guesses instead of d - 1 loses half a point against each of the
            # opponent's games of d - 1 guesses (a draw is lost) and of d (a win becomes a draw).
            found = (0, *self.opponent, 0)[self.played :]
            steps = [1 + weight * sum(found[depth : depth + 2]) for depth in range(len(found) - 1)]
            weight += secrets * sum(steps)
        ceiling = UNBOUNDED
        if limit is not None and limit < deepest:
            steps += [1] * (limit + 1 - len(steps))
            steps[limit] += weight
            ceiling = UNBOUNDED if self.name == "win-within" else weight
        if len(steps) > MAX_DEPTH or secrets * (sum(steps) + MAX_DEPTH) >= UNBOUNDED // 4:
            raise TooLargeError(f"{secrets:,} secrets are too many for this objective")
        return Pricing(tuple(steps), ceiling)

    def scores(self, tree: Tree) -> dict[str, int]:
        """The figures that this objective adds to the total and the worst."""
        if self.name == "win-within":
            return {"wins": sum(tree.histogram()[: self.left])}
        if self.opponent is None:
            return {}
        scores = {"wins": 0, "draws": 0, "losses": 0}
        for guess, ours in enumerate(tree.histogram(), self.played):
            scores["wins"] += ours * sum(self.opponent[guess + 1 :])
            scores["draws"] += ours * sum(self.opponent[guess : guess + 1])
            scores["losses"] += ours * sum(self.opponent[:guess])
        return scores

    def standing(self, tree: Tree) -> tuple[int, int]:
        """Lower is better."""
        if self.name == "worst-case":
            return tree.worsts[0], tree.totals[0]
        scores = self.scores(tree)
        return -2 * scores.get("wins", 0) - scores.get("draws", 0), tree.totals[0]

    def plan(self, tree: Tree, quality: str, bound: int | None, made: dict[str, Any]) -> Plan:
        """A search's result. Bounds and PROVEN flags are about totals, so other aims drop them."""
        if self.name != "average":
            tree, bound = tree._replace(flags=bytes(flags & ~PROVEN for flags in tree.flags)), None
        return Plan(
            tree, quality, "search", self.name, self.max_guesses, bound, self.opponent, made
        )
