"""The totals that `rank`, `review` and `explain` compare, within counted work."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from mmfast._core.search.searcher import Search
from mmfast._util.limits import Limits
from mmfast._util.threads import Threads
from mmfast.candidates.listing import Candidates
from mmfast.candidates.pool import may_guess
from mmfast.plan import Answer
from mmfast.rules import Move
from mmfast.solve import thresholds
from mmfast.solve.dispatch import by_search, without_search
from mmfast.solve.exact.budgeted import BudgetedSearch
from mmfast.solve.exact.engine import Engine
from mmfast.solve.heuristic.one_ply import Heuristic
from mmfast.solve.lookup import TableNode
from mmfast.solve.objective import Pricing
from mmfast.solve.request import Request
from mmfast.solve.stored import stored_answer
from mmfast.weights import Number

LEAST_TOTAL = Pricing()
MOST_REMEMBERED = 1 << 15  # searches, for each game
WORTH_THREADS = 400  # with fewer secrets, starting threads takes longer than the searches
BATCH = 8  # guesses between checks of the budget; fixed, so that threads change no result


class Cost(NamedTuple):
    """The total over a position's candidates, when play starts with this guess."""

    guess: bytes
    total: Number
    proven: bool


Result = tuple[Cost | None, int]  # the cost, if the budget sufficed, and the work done
# One game's finished searches, by their moves, request and divisor of the budgets. The games of a
# bulk review share most of their early moves.
Searched = dict[tuple[tuple[Move, ...], Request, int], Result]


class Evaluator:
    """Finds the totals for one ranking or review, by the same methods that give advice.

    Its searches share one budget, and once that is spent only tables and closed forms answer.
    Each search starts from an empty memo, and its work counts even if its result was remembered.
    So whether the budget suffices never depends on the questions that came before.
    """

    def __init__(self, searched: Searched, *, bounded: bool = True, threads: int = 1) -> None:
        self.searched = searched
        self.bounded = bounded
        self.threads = threads
        self.spent = 0

    def best(self, candidates: Candidates, entry: TableNode | None) -> Cost | None:
        """What `next` advises. `entry` is the position's node in a table."""
        return self.costs(candidates, entry, [None])[0]

    def costs(
        self,
        candidates: Candidates,
        entry: TableNode | None,
        guesses: Sequence[bytes | None],
        budget_divisor: int = 1,
    ) -> list[Cost | None]:
        """None for a guess from outside the pool, or one that is out of reach."""
        candidates = as_graded(candidates)
        # An unbounded proof uses all the threads itself. Budgeted searches have one thread each,
        # so several of them run at once.
        is_shared = self.bounded and candidates.rough_count() >= WORTH_THREADS
        threads = Threads(self.threads if is_shared else 1)
        cost_of = partial(self._cost, candidates, entry, budget_divisor=budget_divisor)
        costs: list[Cost | None] = []
        for start in range(0, len(guesses), BATCH):
            for cost, work in threads.map(cost_of, guesses[start : start + BATCH]):
                costs.append(cost)
                self.spent += work
        return costs

    def _cost(
        self,
        candidates: Candidates,
        entry: TableNode | None,
        guess: bytes | None,
        budget_divisor: int,
    ) -> Result:
        if guess and not may_guess(candidates, guess):
            return None, 0
        request = Request("auto" if self.bounded else "optimal", first=guess, threads=self.threads)
        stored = stored_answer(candidates, entry, request)
        if answer := without_search(candidates, request, stored):
            return _cost_of(answer), 0
        if self.spent > thresholds.PATIENT_BUDGET or not thresholds.has_end(candidates):
            return stored and _cost_of(stored), 0
        return self._search(candidates, request, budget_divisor)

    def _search(self, candidates: Candidates, request: Request, budget_divisor: int) -> Result:
        question = candidates.moves, request, budget_divisor
        if known := self.searched.get(question):
            return known
        with closing(BudgetedSearch(candidates, request, budget_divisor)) as search:
            answer = by_search(search)
            result = answer and _cost_of(answer), search.spent
        if len(self.searched) >= MOST_REMEMBERED:
            self.searched.clear()
        self.searched[question] = result
        return result


def as_graded(candidates: Candidates) -> Candidates:
    """The candidates that a `Cost` is summed over.

    If they all weigh 0 they count once each, since totals of 0 would tell no guesses apart.
    """
    weights = candidates.weighed.rules.weights
    return candidates.with_weights(None) if weights and weights.are_zero else candidates.weighed


def mean_of(cost: Cost, candidates: Candidates) -> Fraction:
    weights = as_graded(candidates).rules.weights
    if weights is None:
        return Fraction(cost.total) / candidates.count()
    return Fraction(weights.cost(cost.total), weights.mass)


def heuristic_guess(candidates: Candidates, threads: int = 1) -> bytes:
    request = Request(is_weighted=candidates.unequal_weights is not None)
    return Heuristic.of(request).choose(candidates, Threads(threads)).guess


@contextmanager
def new_search(
    candidates: Candidates, budget: int | None, pricing: Pricing = LEAST_TOTAL
) -> Iterator[Search]:
    """A search with an empty memo, which raises SpentError once past the budget."""
    threads = Threads(1, Limits(budget=budget))
    engine = Engine(candidates, pricing, Request(), threads)
    with closing(engine), engine.worker() as worker:
        yield worker.search


def _cost_of(answer: Answer) -> Cost:
    return Cost(answer.guess, answer.total, answer.is_proven)
