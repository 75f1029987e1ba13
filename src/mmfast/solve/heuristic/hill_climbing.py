"""Chooses a guess where there are too many to score: the best of a sample, improved peg by peg."""

from bisect import bisect_left
from collections.abc import Iterator
from heapq import nsmallest
from itertools import combinations
from math import inf
from typing import Any

from mmfast._core.enumerate.clues import Clues
from mmfast._core.enumerate.sampler import Sampler, pick
from mmfast._core.greedy import Greedy
from mmfast._core.meter import Meter
from mmfast._core.pool import Pool
from mmfast._core.scoring import Scorer
from mmfast._core.weighted_greedy import WeightedGreedy
from mmfast.candidates.enumeration import SAMPLE_SIZE
from mmfast.candidates.listing import Candidates
from mmfast.candidates.pool import listed_guesses, using_hints
from mmfast.explanation import MEASURES
from mmfast.rules import Rules, each_code
from mmfast.solve.heuristic.measures import (
    BY_CHANCE,
    FIGURES,
    small_weights,
    split_figures,
    weights_for,
)
from mmfast.solve.request import Scoring
from mmfast.weights import Weights

MOST_SCORED = 16_000  # guesses
STARTS = 1024  # from the candidates, and half as many from anywhere
ROUND = 1000  # neighbours scored at a time
PATIENCE = 3  # rounds without gain
FINALISTS = 4  # candidates that are scored again, against every secret


class Climber:
    """Searches for a good guess, scoring each against at most SAMPLE_SIZE of the secrets."""

    def __init__(
        self,
        position: Candidates,
        secrets: bytes,
        name: str,
        function: Scoring | None,
        meter: Meter,
    ) -> None:
        self.position = position  # whose moves, in hard mode, say which guesses are allowed
        self.rules = rules = position.rules
        self.name = name
        self.all_secrets = secrets
        self.secrets = pick(secrets, rules.pegs, SAMPLE_SIZE, 0)
        self.masses: list[int] | None = None  # of the sample's secrets, if the heuristic uses them
        if name in BY_CHANCE and (weights := _weights_of(position, secrets)):
            self.secrets, self.masses = _weighted_sample(self.secrets, rules.pegs, weights)
        self.count = len(self.secrets) // rules.pegs
        self.candidates = set(each_code(self.secrets, rules.pegs))
        self.weights = weights_for(name, self.count)
        self.function = function
        self.meter = meter
        self.seen: set[bytes] = set()

    def choose(self) -> bytes:
        """The result of the climb, unless it cannot win and a candidate proves as good.

        The climb starts from some candidates only, and its sample can mislead it.
        """
        guess = self._climb()
        has_tried_all = self.count <= STARTS
        if has_tried_all or self.name not in FIGURES or self._is_candidate(guess):
            return guess
        return min(self.best_candidate(guess), guess, key=self._full_score)

    def best_candidate(self, guess: bytes) -> bytes:
        """The best of the sample's candidates, and of those that differ little from this guess."""
        near = filter(self._is_candidate, _neighbours(self.rules.pool, guess))
        self.seen.clear()
        finalists = nsmallest(FINALISTS, self._standings([*self.candidates, *near]))
        return min((code for _, _, code in finalists), key=self._full_score)

    def _is_candidate(self, code: bytes) -> bool:
        """A list of secrets is sorted. A sample is not, so there a candidate may be missed."""
        secrets, pegs = self.all_secrets, self.rules.pegs
        starts = range(0, len(secrets), pegs)
        at = pegs * bisect_left(starts, code, key=lambda start: secrets[start : start + pegs])
        return code in self.candidates or secrets[at : at + pegs] == code

    def _full_score(self, guess: bytes) -> float:
        """The heuristic's figure over all the secrets, signed so that less is better."""
        if self.masses:  # the sample has the likely secrets, which decide the figure
            return inf if (score := self._scores(guess)[0]) is None else score
        parts, measure = Scorer(self.rules).split(guess, self.all_secrets), FIGURES[self.name]
        sizes = {outcome: len(part) // self.rules.pegs for outcome, part in parts.items()}
        figure, (_, more_is_better) = split_figures(sizes)[measure], MEASURES[measure]
        return -figure if more_is_better else figure

    def _climb(self) -> bytes:
        """The guess of least score that was met; ties go to a candidate, then to the lowest."""
        pool, pegs = self.rules.pool, self.rules.pegs
        if self.rules.guesses == "possible":
            return min(self._standings(list(self.candidates)))[2]
        if pool.words is not None:
            words = each_code(pick(listed_guesses(self.position), pegs, MOST_SCORED // 2, 0), pegs)
            return min(self._standings([*self.candidates, *words]))[2]
        standings = self._standings(each_code(pick(self.secrets, pegs, STARTS, 0), pegs))
        if self.masses:  # the sample starts with its likeliest secrets
            standings += self._standings(each_code(self.secrets[: STARTS * pegs], pegs))
        if self._separates_all(min(standings)[2]) and self.function is None:
            return min(standings)[2]
        anywhere = Sampler(Clues(pool, ()), self.meter, 0).draw(STARTS // 2, 2 * STARTS)
        standings += self._standings(each_code(anywhere, pegs))
        best, stale = min(standings), 0
        beam = max(1, ROUND // (pegs * pool.colors + pegs * pegs // 2))
        while stale < PATIENCE and len(self.seen) < MOST_SCORED:
            standings = nsmallest(beam * PATIENCE * 2, standings)
            near = [code for each in standings[:beam] for code in _neighbours(pool, each[2])]
            standings[:beam] = self._standings(near)
            leader = min(standings, default=best)
            best, stale = min(best, leader), 0 if leader[:2] < best[:2] else stale + 1
        return best[2]

    def _standings(self, guesses: list[bytes]) -> list[tuple[Any, bool, bytes]]:
        """(score, whether it is no candidate, guess) for each new guess that is of any use."""
        fresh = set(guesses) - self.seen
        self.seen |= fresh
        allowed = using_hints(self.position, b"".join(fresh))
        scores = self._scores(allowed)
        return [
            (score, guess not in self.candidates, guess)
            for score, guess in zip(scores, each_code(allowed, self.rules.pegs), strict=True)
            if score is not None
        ]

    def _scores(self, guesses: bytes) -> list[Any]:
        pool = Pool(self.rules, self.secrets + guesses, whole=False)
        if self.masses:
            return WeightedGreedy(pool, self.meter, self.name == "entropy").measure(self.masses)
        return Greedy(pool, self.meter, self.weights).measure(self.count, self.function)

    def _separates_all(self, guess: bytes) -> bool:
        return len(Scorer(self.rules).split(guess, self.secrets)) == self.count


def _weights_of(position: Candidates, secrets: bytes) -> Weights | None:
    """The unequal weights of these secrets, or of the whole position if they are its sample."""
    weights = position.unequal_weights
    if weights and len(secrets) < len(position.preview.codes):
        weights = weights.among(each_code(secrets, position.rules.pegs))
    return None if weights is None or weights.are_equal else weights


def _weighted_sample(sample: bytes, pegs: int, weights: Weights) -> tuple[bytes, list[int]]:
    """The likeliest secrets, which an even sample may miss, then a sample of the rest.

    The likeliest keep their weights. The others stand for all the weight that is left.
    """
    likeliest = weights.likeliest_first(sorted(weights.given))[: SAMPLE_SIZE // 2]
    masses = {code: weights.whole(code) for code in likeliest}
    others = [code for code in each_code(sample, pegs) if code not in masses]
    left, sampled = weights.mass - sum(masses.values()), sum(map(weights.whole, others))
    scaled = [weights.whole(code) * left // (sampled or 1) for code in others]
    return b"".join(likeliest + others), small_weights([*masses.values(), *scaled])


def _neighbours(pool: Rules, code: bytes) -> Iterator[bytes]:
    """The legal codes that differ by one peg's colour, or by the order of two pegs."""
    colors = [bytes([color]) for color in range(pool.colors) if pool.repeats or color not in code]
    near = [code[:peg] + color + code[peg + 1 :] for peg in range(pool.pegs) for color in colors]
    for left, right in combinations(range(pool.pegs), 2):
        swapped = bytearray(code)
        swapped[left], swapped[right] = code[right], code[left]
        near.append(bytes(swapped))
    return (each for each in near if each[0] != pool.zero)
