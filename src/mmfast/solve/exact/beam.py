"""Near-optimal trees: the exact search, trying only the few best-ranked guesses of each set.

What it finds are real trees, so upper bounds. None of its figures is ever read as a proof.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from mmfast._core.search.problem import UNBOUNDED
from mmfast._core.search.searcher import EXACT_EFFORT
from mmfast.solve.exact.engine import Engine, Path, Task, Worker
from mmfast.tree import Tree

MOST_OPENINGS = 8
WIDEST = 1024
FULL = 0  # the width at which every guess is tried, which is a proof


def exact_up_to(width: int) -> int:
    """The size of the largest set that is searched in full at this width."""
    return UNBOUNDED if width == FULL else min(22 + 3 * width, 120)


@contextmanager
def beam_worker(engine: Engine, width: int, exact: int) -> Iterator[Worker]:
    """A worker that tries `width` guesses for each set of over `exact` secrets."""
    with engine.worker() as worker:
        worker.search.set_beam(width, 0 if width == FULL else exact)
        try:
            yield worker
        finally:
            worker.search.set_beam(FULL, 0)


class Branch(NamedTuple):
    cost: int
    width: int  # at which the search finds a tree of that cost
    tree: Tree | None = None  # grown when it is asked for


class Beam:
    """Keeps the best cost found for each branch of each opening."""

    def __init__(self, engine: Engine, first: bytes | None, most: int = MOST_OPENINGS) -> None:
        self.engine = engine
        self.branches: dict[Path, Branch] = {}
        self.openings = [first] if first else self._best_ranked(most)

    def widen(self, width: int, tick: Callable[[int, int], object] = lambda *_: None) -> None:
        """Search every opening at this width, then drop the worse half of them."""
        self.search(self.openings, width, tick)
        self.openings.sort(key=self.cost)
        del self.openings[(len(self.openings) + 1) // 2 :]

    def improve_opening(self, width: int) -> None:
        """Look among `width` openings for one as cheap as the first, and keep only that.

        With many outcomes, bounds rule most of them out long before their costs are known, so this
        is far quicker than `widen`.
        """
        engine = self.engine
        beta = min(self.cost(self.openings[0]) + 1, engine.pricing.ceiling)
        with beam_worker(engine, width, self._exact_up_to(width)) as worker:
            cost, _ = worker.bound(Task((), None, EXACT_EFFORT, beta))
            if cost >= beta:
                return
            guess = worker.search.choose(engine.secrets, b"", cost)
        self.search([guess], width)
        self.openings = [guess]

    def search(
        self,
        openings: list[bytes],
        width: int,
        tick: Callable[[int, int], object] = lambda *_: None,
    ) -> None:
        paths = [path for guess in openings for path in self.engine.branches(guess)]
        self.engine.threads.map(
            lambda path: self._improve(path, width), paths, lambda done: tick(done, len(paths))
        )

    def cost(self, guess: bytes) -> int:
        """UNBOUNDED or more, until every branch has been searched."""
        engine = self.engine
        branches = map(self.branches.get, engine.branches(guess))
        if engine.pricing.limit == 0:
            return UNBOUNDED
        own = engine.mass(()) * engine.pricing.price(0)
        return own + sum(branch.cost if branch else UNBOUNDED for branch in branches)

    def trees(self) -> list[Tree]:
        """A tree for each opening that has one for every branch."""
        return [self.tree(guess) for guess in self.openings if self.cost(guess) < UNBOUNDED]

    def tree(self, guess: bytes) -> Tree:
        branches = [self._grown(path) for path in self.engine.branches(guess)]
        return self.engine.opening(guess).join(branches)

    def _exact_up_to(self, width: int) -> int:
        """In hard mode, a dozen words that differ in one letter can take longer than the rest."""
        is_hard_mode = self.engine.rules.guesses == "hard" and width != FULL
        return min(exact_up_to(width), 4 + width // 2) if is_hard_mode else exact_up_to(width)

    def _best_ranked(self, most: int) -> list[bytes]:
        with beam_worker(self.engine, most, 0) as worker:
            ranked = worker.search.ranked_guesses(self.engine.secrets)
        return [guess for guess, _ in ranked[:most]]

    def _improve(self, path: Path, width: int) -> None:
        known = self.branches.get(path)
        if known and self.engine.count(path) <= self._exact_up_to(known.width):
            return
        beta = known.cost + 1 if known else self.engine.pricing.ceiling  # a tie proves more nodes
        with beam_worker(self.engine, width, self._exact_up_to(width)) as worker:
            cost, _ = worker.bound(Task(path, None, EXACT_EFFORT, beta))
        if cost < beta:
            branch = Branch(cost, width)
            if self.engine.threads.limits.deadline:  # there may be no time to build it later
                branch = branch._replace(tree=self._grow(path, branch))
            self.branches[path] = branch

    def _grown(self, path: Path) -> Tree:
        return self.branches[path].tree or self._grow(path, self.branches[path])

    def _grow(self, path: Path, branch: Branch) -> Tree:
        exact = self._exact_up_to(branch.width)
        with beam_worker(self.engine, branch.width, exact) as worker:
            return worker.tree(path, branch.cost, proven_up_to=exact)
