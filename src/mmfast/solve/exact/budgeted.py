"""A proof or a beam search for the least total, within counted work."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property

from mmfast._core.search.branch_and_bound import EXACT_EFFORT
from mmfast._util.limits import SpentError
from mmfast._util.threads import Threads
from mmfast.candidates.listing import Candidates
from mmfast.errors import TooLargeError
from mmfast.plan import Answer
from mmfast.solve import thresholds
from mmfast.solve.exact.beam import FULL, Beam
from mmfast.solve.exact.engine import Engine, Task
from mmfast.solve.objective import UNBOUNDED, Pricing
from mmfast.solve.request import Request
from mmfast.tree import Tree


class BudgetedSearch:
    """A search that stops after a fixed amount of work, whatever the machine.

    It has one thread and starts with an empty memo, so its result depends on the question alone.
    The proof and the beam search share that memo, so a proof that fails still helps the beam.
    An answer builds its tree from the memo, and so can do that only until the search is closed.
    """

    def __init__(self, candidates: Candidates, request: Request, budget_divisor: int = 1) -> None:
        self.candidates = candidates
        self.request = request
        self.budget_divisor = budget_divisor  # above 1 where this search is one of many
        self.spent = 0
        self._others: list[BudgetedSearch] = []

    def brief_search_from(self, first: bytes) -> "BudgetedSearch":
        """A shorter search of the same position after this guess. It is closed with this one."""
        request = self.request._replace(first=first)
        self._others.append(BudgetedSearch(self.candidates, request, thresholds.BRIEF))
        return self._others[-1]

    def proof(self) -> Answer | None:
        first = self.request.first
        with self._within(thresholds.proof_budget(self.candidates) // self.budget_divisor):
            if first is None:
                return self._best_of_all()
            beam = self._beam
            beam.search([first], FULL)
            return self.request.proven(first, beam.cost(first), lambda: beam.tree(first))
        return None

    def beam(self) -> Answer | None:
        reached = 0
        with self._within(thresholds.FIRST_TREE_BUDGET):
            self._beam.search(self._beam.openings[:1], 1)
            reached = 1
        if not reached:
            return None
        beam = self._beam
        with self._within(thresholds.BEAM_BUDGET // self.budget_divisor):
            for width in thresholds.beam_shape(self.candidates, self.budget_divisor)[1]:
                beam.widen(width)
                reached = width
        guess, made = min(beam.openings, key=beam.cost), {"method": "beam search", "width": reached}
        plan = self.request.objective.plan
        return Answer(
            guess,
            beam.cost(guess),
            "best-known",
            lambda: plan(beam.tree(guess), "best-known", None, made),
        )

    def close(self) -> None:
        for other in self._others:
            other.close()
        if "_engine" in vars(self):
            self._engine.close()

    def _best_of_all(self) -> Answer:
        def tree() -> Tree:
            with self._engine.worker() as worker:
                return worker.tree((), cost, first=guess)

        with self._engine.worker() as worker:
            cost, _ = worker.bound(Task((), None, EXACT_EFFORT, UNBOUNDED))
            guess = worker.search.choose(self._engine.secrets, 0)
        return self.request.proven(guess, cost, tree)

    @cached_property
    def _engine(self) -> Engine:
        return Engine(self.candidates, Pricing(), self.request, Threads())

    @cached_property
    def _beam(self) -> Beam:
        openings, _ = thresholds.beam_shape(self.candidates, self.budget_divisor)
        return Beam(self._engine, self.request.first, openings)

    @contextmanager
    def _within(self, budget: int) -> Iterator[None]:
        """Gives up on the block once it has done this much work, or if the game is too deep."""
        limits = self._engine.threads.limits
        limits.budget = self.spent + budget
        with suppress(SpentError, TooLargeError):
            yield
        limits.budget = None
        self.spent = self._engine.work
