"""A proof or a beam search, within counted work."""

from functools import cached_property

from mmfast._core.growing import grow
from mmfast._core.search.searcher import EXACT_EFFORT
from mmfast._util.threads import Threads
from mmfast.candidates.listing import Candidates
from mmfast.plan import Answer
from mmfast.solve import thresholds
from mmfast.solve.exact.beam import FULL, Beam, beam_worker, exact_up_to
from mmfast.solve.exact.engine import Engine, Task
from mmfast.solve.exact.fitting import FitSearch
from mmfast.solve.exact.small import is_small
from mmfast.solve.objective import Pricing
from mmfast.solve.request import Request
from mmfast.solve.thresholds import ADVICE_BUDGET, ASIDE_BUDGET, BRIEF
from mmfast.tree import Tree

LEAST_TOTAL = Pricing()
NO_BUDGET = 1 << 62
MANY_OUTCOMES_WIDTHS = 3, 8, 24  # of a beam search, after the first
RESCUE_WIDTH = 2  # of the beam search that finishes each branch of `any_tree` where it can


class BudgetedSearch:
    """A search that stops after a fixed amount of work, whatever the machine.

    It has one thread and starts with an empty memo, so its result depends on the question alone.
    The proof and the beam search share that memo, so a proof that fails still helps the beam.
    An answer builds its tree from the memo, and so can do that only until the search is closed.
    """

    def __init__(
        self,
        candidates: Candidates,
        request: Request,
        budget_divisor: int = 1,
        pricing: Pricing = LEAST_TOTAL,
    ) -> None:
        self.candidates = candidates
        self.request = request
        self.budget_divisor = budget_divisor  # above 1 where this search is one of many
        self.pricing = pricing
        self.has_no_tree = False  # whether `proof` showed that none keeps to the limit
        self._others: list[BudgetedSearch] = []
        self._parent: BudgetedSearch | None = None  # the search without a limit, if this has one

    @property
    def spent(self) -> int:
        own = self._engine.work if "_engine" in vars(self) else 0
        return own + sum(other.spent for other in self._others)

    @property
    def spare(self) -> int:
        """The work that is left for finding any whole tree, which may overrun the budget."""
        return max(ASIDE_BUDGET // 2, 3 * ADVICE_BUDGET // 2 - self.spent)

    def share(self, budget: int) -> int:
        """A step's budget, cut to what the advice has left. Every step gets a brief try."""
        left = ADVICE_BUDGET - (self._parent or self).spent
        return min(budget, max(left, budget // BRIEF))

    def brief_search_from(self, first: bytes) -> "BudgetedSearch":
        """A shorter search of the same position after this guess. It is closed with this one."""
        request = self.request._replace(first=first)
        self._others.append(BudgetedSearch(self.candidates, request, BRIEF))
        return self._others[-1]

    def under(self, pricing: Pricing) -> "BudgetedSearch":
        """The same search with a limit or other prices. It is closed with this one.

        They share the work that one piece of advice may take.
        """
        other = BudgetedSearch(self.candidates, self.request, self.budget_divisor, pricing)
        other._engine, other._parent = self._engine.under(pricing), self
        self._others.append(other)
        return other

    def proof(self) -> Answer | None:
        """None if the budget does not suffice, or if no tree keeps to the pricing's limit."""
        first, engine = self.request.first, self._engine
        cost = None
        budget = self.share(thresholds.proof_budget(self.candidates, engine.scanner, first))
        if self.budget_divisor == 1 and not first and self.pricing == LEAST_TOTAL:
            budget = NO_BUDGET if is_small(self.candidates) else budget  # as for advice
        with engine.budget_of(budget // self.budget_divisor):
            if first:
                self._beam.search([first], FULL)
                cost = self._beam.cost(first)
            else:
                with engine.worker() as worker:
                    cost, _ = worker.bound(Task((), None, EXACT_EFFORT, self.pricing.ceiling))
        if cost is None or cost >= self.pricing.ceiling:
            self.has_no_tree = cost is not None
            return None
        if first:
            return self.request.proven(first, engine.total(cost), lambda: self._beam.tree(first))
        with engine.worker() as worker:
            guess = worker.search.choose(engine.secrets, b"", cost)

        def tree() -> Tree:
            with engine.worker() as worker:
                return worker.tree((), cost, first=guess)

        return self.request.proven(guess, engine.total(cost), tree)

    def beam(self) -> Answer | None:
        """None if not even the narrowest finds a tree within the budget."""
        spare = (self._parent or self).spare
        if self._parent and not thresholds.beam_fits(self.candidates, spare):
            return None
        engine, before, reached = self._engine, self._engine.work, 0
        with engine.budget_of(min(ADVICE_BUDGET, spare)):
            self._beam.search(self._beam.openings[:1], 1)
            reached = 1
        if not reached:
            return None
        beam = self._beam
        if engine.problem.pool.scorer.has_many_outcomes and not self.request.first:
            reached = self._improve_opening()
        else:
            # Building the tree will take about as long as finding it did.
            reached = self._widen(min(ASIDE_BUDGET, ADVICE_BUDGET - 2 * (engine.work - before)))
        guess, made = min(beam.openings, key=beam.cost), {"method": "beam search", "width": reached}
        if beam.cost(guess) >= self.pricing.ceiling:
            return None
        plan = self.request.objective.plan
        return Answer(
            guess,
            self._engine.total(beam.cost(guess)),
            "best-known",
            lambda: plan(beam.tree(guess), "best-known", None, made),
        )

    def _widen(self, budget: int) -> int:
        """Returns the last width that was finished."""
        reached = 1
        with self._engine.budget_of(self.share(budget) // self.budget_divisor):
            for width in thresholds.beam_shape(self.candidates, self.budget_divisor)[1]:
                self._beam.widen(width)
                reached = width
        return reached

    def _improve_opening(self) -> int:
        """As `_widen`. A width that is cut short gains nothing, so it starts only with room."""
        engine, reached = self._engine, 1
        budget = self.share(3 * ADVICE_BUDGET // 4) // self.budget_divisor
        half_spent = engine.work + budget // 2
        with engine.budget_of(budget):
            for width in MANY_OUTCOMES_WIDTHS:
                if engine.work < half_spent:
                    self._beam.improve_opening(width)
                    reached = width
        return reached

    def fits(self, limit: int) -> bool | None:
        """Whether any tree keeps to the limit, or None if the budget does not suffice."""
        if limit < min(2, self.candidates.rough_count()):
            return False
        if thresholds.may_beam(self.candidates):
            with self._engine.budget_of(self.share(ADVICE_BUDGET // 2)):
                return FitSearch(self._engine, self.request.first).fits(limit)
        return None

    def any_tree(self, limit: int) -> Tree | None:
        """A tree within a limit that `fits` has shown to be possible, where the beam found none."""
        engine = self._engine

        def choose(secrets: bytes, played: bytes) -> bytes:
            with beam_worker(engine, RESCUE_WIDTH, exact_up_to(RESCUE_WIDTH)) as worker:
                if worker.search.solve(secrets, played)[1]:
                    return worker.search.choose(secrets, played)
            with engine.worker() as worker:
                guess = worker.search.fitting_guess(secrets, played, limit)
            assert guess is not None
            return guess

        with self._engine.budget_of(ADVICE_BUDGET):
            first, fewest = self.request.first, engine.fewest_asked
            return grow(engine.rules, engine.secrets, choose, b"", 0, fewest, first)
        return None

    def close(self) -> None:
        for other in self._others:
            other.close()
        if "_engine" in vars(self):
            self._engine.close()

    @cached_property
    def _engine(self) -> Engine:
        return Engine(self.candidates, self.pricing, self.request, Threads())

    @cached_property
    def _beam(self) -> Beam:
        openings, _ = thresholds.beam_shape(self.candidates, self.budget_divisor)
        return Beam(self._engine, self.request.first, openings)
