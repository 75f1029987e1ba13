"""Compares guesses in one position."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from math import inf

from mmfast._core.search.problem import UNBOUNDED
from mmfast._core.search.searcher import Search
from mmfast._util.limits import SpentError
from mmfast._util.threads import Threads
from mmfast.candidates.chances import likeliest, part_masses
from mmfast.candidates.enumeration import MOST_LISTED
from mmfast.candidates.listing import Candidates
from mmfast.grades import RankedGuess, Ranking
from mmfast.rules import each_code
from mmfast.solve.evaluation import Cost, Evaluator, as_graded, heuristic_guess, mean_of, new_search
from mmfast.solve.heuristic.measures import split_figures
from mmfast.solve.heuristic.one_ply import Heuristic
from mmfast.solve.lookup import TableNode
from mmfast.solve.request import Request
from mmfast.solve.stored import stored_answer
from mmfast.solve.thresholds import ADVICE_BUDGET, BRIEF, may_prove, may_search

PROFILED_CODES = 50_000_000  # guesses are scored singly, so in a large position only a few are
PROFILED_GUESSES = 20_000
BY_BITS = Heuristic("entropy")


class Ranker:
    def __init__(
        self,
        candidates: Candidates,
        entry: TableNode | None,
        write: Callable[[bytes], str],
        evaluator: Evaluator,
    ) -> None:
        self.candidates = as_graded(candidates)
        self.weights = self.candidates.rules.weights
        self.is_weightless = bool(candidates.rules.weights and not self.weights)
        self.entry = entry
        self.write = write
        self.evaluator = evaluator
        self.budget = 2 * ADVICE_BUDGET if evaluator.bounded else None
        self.best = evaluator.best(self.candidates, entry)
        self.profiles: dict[bytes, dict[int, int]] = {}

    def compare(self, guesses: Iterable[bytes]) -> Ranking:
        return self._ranking(self._costs(guesses, 1))

    def top(self, count: int) -> Ranking:
        """The best guesses, of all where that can be proved, and else of the most promising.

        Where no total is within reach, the best are those of the most bits.
        """
        if not self.best and BY_BITS.is_affordable(self.candidates):
            ordered = BY_BITS.ranking(self.candidates, Threads(self.evaluator.threads))
            return self._ranking(dict.fromkeys(self._shortlist(ordered, count)))
        guesses = self._distinct_guesses()
        is_sampled = guesses is None
        if guesses is None:
            sample = each_code(self.candidates.preview.codes, self.candidates.rules.pegs)
            guesses = sample[:: max(1, len(sample) // (4 * count))]
            if self.candidates.unequal_weights:
                guesses[:0] = each_code(
                    likeliest(self.candidates, count), self.candidates.rules.pegs
                )
            if not self.best:
                guesses.insert(0, heuristic_guess(self.candidates, threads=self.evaluator.threads))
        elif self.best and (costs := self._least_costs(self.best, guesses, count)):
            return self._ranking(costs)
        shortlist = self._shortlist(guesses, count)
        is_partial = is_sampled or len(shortlist) < len(guesses)
        if not self.best:  # the position is too large for a total, and so is each guess
            return self._ranking(dict.fromkeys(shortlist), sampled=is_partial)
        return self._ranking(self._costs(shortlist, BRIEF), sampled=is_partial)

    def _shortlist(self, guesses: list[bytes], count: int) -> list[bytes]:
        """The advice and the first of these guesses, with no two that make the same parts."""
        most = min(PROFILED_CODES // min(self.candidates.count(), MOST_LISTED), PROFILED_GUESSES)
        shortlist: dict[object, bytes] = {}
        for guess in ([self.best.guess] if self.best else []) + guesses[:most]:
            if len(self._profile(guess)) > 1 or self.candidates.holds(guess):  # or it tells nothing
                shortlist.setdefault(self._shape(guess), guess)
            if len(shortlist) == count:
                break
        return list(shortlist.values())

    def _costs(self, guesses: Iterable[bytes], budget_divisor: int) -> dict[bytes, Cost | None]:
        best = self.best
        costs: dict[bytes, Cost | None] = dict.fromkeys(guesses)
        others = [guess for guess in costs if not (best and best.proven and guess == best.guess)]
        found = self.evaluator.costs(self.candidates, self.entry, others, budget_divisor)
        costs |= zip(others, found, strict=True)
        if best and best.guess in costs:
            own = costs[best.guess]
            costs[best.guess] = own if own and own.total <= best.total else best
        return costs

    def _distinct_guesses(self) -> list[bytes] | None:
        """One of each kind of guess, most promising first; None if there are too many."""
        candidates = self.candidates
        if candidates.preview.is_listed and candidates.count() == 1:
            return [candidates.codes()]
        if not may_search(candidates):
            return None
        with suppress(SpentError), new_search(candidates, self.budget) as search:
            return [guess for guess, _ in search.ranked_guesses(candidates.codes())]
        return None

    def _least_costs(
        self, best: Cost, guesses: list[bytes], count: int
    ) -> dict[bytes, Cost | None] | None:
        """The `count` cheapest guesses, or None if the budget does not reach that far."""
        candidates = self.candidates
        if not best.proven or (self.budget and not may_prove(candidates)):
            return None
        least = self._cost(best.total)
        kept = {(least, self._shape(best.guess)): best}
        beta = least if count == 1 else UNBOUNDED
        with suppress(SpentError), new_search(candidates, self.budget) as search:
            for guess in guesses:
                if beta <= least:
                    break
                cost = least if guess == best.guess else self._price(search, guess, beta)
                if cost < beta:
                    total = self.weights.total(cost) if self.weights else cost
                    kept.setdefault((cost, self._shape(guess)), Cost(guess, total, True))
                    if len(kept) > count:
                        del kept[max(reversed(kept), key=lambda key: key[0])]
                    if len(kept) == count:
                        beta = max(kept)[0]
            return {cost.guess: cost for cost in kept.values()}
        return None

    def _price(self, search: Search, guess: bytes, beta: int) -> int:
        """The guess's cost, or at least beta."""
        stored = stored_answer(self.candidates, self.entry, Request(first=guess))
        if stored and stored.is_proven:
            return self._cost(stored.total)
        return search.price(self.candidates.codes(), b"", guess, beta, many=True)[0]

    def _cost(self, total: float) -> int:
        return self.weights.cost(total) if self.weights else int(total)

    def _masses(self, guess: bytes) -> dict[int, int] | None:
        """The weight of each of the guess's parts, unless the candidates are equally likely."""
        weights = self.candidates.unequal_weights
        if weights is None:
            return None
        return part_masses(self.candidates, weights, guess, self._profile(guess))

    def _profile(self, guess: bytes) -> dict[int, int]:
        if guess not in self.profiles:
            self.profiles[guess] = self.candidates.profile(guess)
        return self.profiles[guess]

    def _shape(self, guess: bytes) -> tuple[tuple[int, int], ...]:
        return *self._profile(guess).items(), *(self._masses(guess) or {}).items()

    def _ranking(self, costs: dict[bytes, Cost | None], *, sampled: bool = False) -> Ranking:
        advised = self.best and self.write(self.best.guess)
        rows = sorted(
            (self._row(guess, cost) for guess, cost in costs.items()),
            key=lambda row: (row.mean or inf, row.guess != advised, -row.bits),
        )
        return Ranking(
            guesses=tuple(rows),
            remaining=self.candidates.count(),
            estimated=self.candidates.is_estimated(),
            sampled=sampled,
        )

    def _row(self, guess: bytes, cost: Cost | None) -> RankedGuess:
        figures = split_figures(self._profile(guess), self._masses(guess))
        return RankedGuess(
            guess=self.write(guess),
            is_candidate=self.candidates.holds(guess),
            total=None if cost is None else 0 if self.is_weightless else cost.total,
            mean=float(mean_of(cost, self.candidates)) if cost else None,
            quality=self._quality(cost),
            largest=int(figures["largest"]),
            parts=int(figures["parts"]),
            bits=figures["bits"],
        )

    def _quality(self, cost: Cost | None) -> str:
        if cost is None:
            return "heuristic"
        if self.best and self.best.proven and self.best.total == cost.total:
            return "optimal"
        return "optimal_given_first" if cost.proven else "best-known"
