"""The answer to "what should I guess next?"."""

from typing import Any

from mmfast._util.record import Record
from mmfast.tree import HIT, Tree
from mmfast.weights import Number, Weights


class Advice(Record):
    """The next guess, where it came from, and what playing on by the same method costs.

    `total`, `mean` and `worst` count from this position on. What is unknown is None.
    In a game with weights, `total` and `wins` count each secret by its weight, and `weight` is the
    sum of the candidates' weights.
    """

    guess: str | None
    is_candidate: bool | None
    quality: str | None
    source: str | None
    remaining: int
    total: Number | None
    worst: int | None
    estimated: bool
    wins: Number | None
    draws: int | None
    losses: int | None
    weight: Number | None = None
    _mean: float | None = None  # with weights, as they may all be 0

    def __init__(
        self,
        guess: str | None,
        is_candidate: bool | None,
        quality: str | None,
        source: str | None,
        remaining: int,
        total: Number | None = None,
        worst: int | None = None,
        estimated: bool = False,
        wins: Number | None = None,
        draws: int | None = None,
        losses: int | None = None,
    ) -> None:
        fields = self.__dict__  # one by one, which takes a look-up the least time
        fields["guess"], fields["is_candidate"] = guess, is_candidate
        fields["quality"], fields["source"] = quality, source
        fields["remaining"], fields["total"], fields["worst"] = remaining, total, worst
        fields["estimated"] = estimated
        fields["wins"], fields["draws"], fields["losses"] = wins, draws, losses

    @property
    def won(self) -> bool:
        return self.guess is None

    @property
    def mean(self) -> float | None:
        return self._mean or (None if self.total is None else self.total / self.remaining)

    def as_dict(self) -> dict[str, Any]:
        """The fields as `mmfast next --json` prints them."""
        always = ["guess", "is_candidate", "quality", "source", "remaining", "estimated", "won"]
        always += ["total", "mean", "worst"]
        names = ("weight", "wins", "draws", "losses")
        known = [name for name in names if getattr(self, name) is not None]
        return {name: getattr(self, name) for name in always + known}

    def __setstate__(self, state: Any) -> None:
        vars(self).update(state[1] if isinstance(state, tuple) else state)  # once it had slots

    def _repr_html_(self) -> str:
        from mmfast._util.html_table import cell, table

        rows = [(name, cell(value)) for name, value in self.as_dict().items() if name != "won"]
        return "<p>The game is won.</p>" if self.won else table(rows[0], rows[1:])

    def __repr__(self) -> str:
        names = ("guess", "quality", "source", "remaining", "total", "worst")
        return f"Advice({', '.join(f'{name}={getattr(self, name)!r}' for name in names)})"


WON = Advice(None, None, None, None, 1, 0, 0)


def advice_at(
    tree: Tree,
    node: int,
    guess: str,
    quality: str,
    source: str,
    weights: Weights | None = None,
    **more: Any,
) -> Advice:
    """The advice that a node gives. Where the tree is cut, it has no total."""
    total, worst = tree.totals[node] or None, tree.worsts[node] or None
    is_candidate = tree.flags[node] & HIT == HIT
    advice = Advice(guess, is_candidate, quality, source, tree.counts[node], total, worst, **more)
    if weights and total:
        figures = (tree.subtree(node) if node else tree).figures(weights)
        vars(advice).update(total=figures.total, weight=figures.weight, _mean=figures.mean)
    return advice
