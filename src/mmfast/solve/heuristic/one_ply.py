"""Strategies that look one guess ahead, or not at all. They need no matrix."""

from collections.abc import Callable
from itertools import chain
from typing import NamedTuple

from mmfast._core.greedy import Greedy
from mmfast._core.growing import grow
from mmfast._core.meter import Meter
from mmfast._core.weighted_greedy import WeightedGreedy
from mmfast._util.threads import Threads
from mmfast.candidates.chances import likeliest
from mmfast.candidates.listing import Candidates
from mmfast.candidates.pool import MOST_PARTS, pool_of, pool_size
from mmfast.candidates.sampling import draw, draw_from
from mmfast.progress import Progress, Reporter
from mmfast.rules import Move, each_code
from mmfast.solve.heuristic.hill_climbing import Climber
from mmfast.solve.heuristic.measures import BY_CHANCE, small_weights, weights_for
from mmfast.solve.names import BLIND
from mmfast.solve.opening import Opening
from mmfast.solve.request import Request, Scoring
from mmfast.solve.thresholds import ADVICE_BUDGET, ASIDE_BUDGET, PATIENT_BUDGET, size_of
from mmfast.tree import Tree
from mmfast.weights import Weights

EXACT_GUESSES = 9**6  # with more guesses, a heuristic scores only a sample of them
WORTH_THREADS = 20_000_000  # guesses times secrets


class Choice(NamedTuple):
    guess: bytes
    is_sampled: bool


class Heuristic(NamedTuple):
    """A rule for the next guess. Ties go to a candidate, then to the lowest code.

    Of two secrets, every rule but "random" guesses the likelier.
    """

    name: str = "minimax"
    function: Scoring | None = None
    seed: int = 0
    # Whether to guess a secret that has half the weight or more. Put before any strategy, that
    # guess saves it a guess or more, and costs each of the others one at most.
    takes_majority: bool = False
    budget: int = PATIENT_BUDGET  # if scoring every guess would take more work, it scores a sample

    @classmethod
    def of(cls, request: Request) -> "Heuristic":
        """The one that is asked for, or else the one that `auto` ends with."""
        if request.method and request.is_heuristic:
            return cls(request.method, request.scoring, request.seed)
        return (WEIGHTED_ENTROPY if request.is_weighted else cls())._replace(budget=ADVICE_BUDGET)

    def source(self, is_sampled: bool) -> str:
        return "sampled-" * is_sampled + "weighted-" * self.takes_majority + self.name

    def samples_guesses(self, candidates: Candidates) -> bool:
        return self.name not in BLIND and pool_size(candidates) > EXACT_GUESSES

    def is_affordable(self, candidates: Candidates) -> bool:
        """Whether to score every guess against every candidate."""
        if self.samples_guesses(candidates) or not candidates.preview.is_listed:
            return False
        most = self.budget // (candidates.count() * self._cell_work(candidates))
        if pool_size(candidates) <= most:
            return True
        # Symmetry may spare enough of the guesses. Words have none, and nor have most weights.
        if candidates.rules.pool.words or self._goes_by_chance(candidates):
            return False
        return Greedy(pool_of(candidates), Meter()).workload(candidates.codes()) <= most

    def tree_work(self, candidates: Candidates) -> int:
        """About how much work the whole tree takes, from measurements."""
        if self.name in BLIND:
            return candidates.rough_count() * 120_000
        if self.samples_guesses(candidates):
            return candidates.rough_count() * 160_000_000
        if self.function:
            each_cell = 2000
        elif candidates.rules.guesses == "possible":  # the guesses dwindle along with the secrets
            each_cell = self._cell_work(candidates)
        elif self._goes_by_chance(candidates):
            each_cell = 200
        elif _is_scored_singly(candidates):
            each_cell = 100
        else:
            each_cell = 20 if self.name == "minimax" else 32
        return size_of(candidates) * each_cell

    def choose(self, candidates: Candidates, threads: Threads) -> Choice:
        candidates = candidates.weighed
        if self.name == "random":
            guess, is_uniform = draw(candidates, self.seed)
            return Choice(guess, not is_uniform)
        codes = candidates.preview.codes
        if self._takes_likeliest(candidates.unequal_weights, candidates.rough_count()):
            return Choice(likeliest(candidates, 1), False)
        if self.name == "first":
            lowest = candidates.first()
            return Choice(lowest or min(each_code(codes, candidates.rules.pegs)), not lowest)
        if self.is_affordable(candidates):
            return Choice(self._choose_exactly(candidates, threads), False)
        return Choice(self._climb(candidates, codes, threads), True)

    def ranking(self, candidates: Candidates, threads: Threads) -> list[bytes]:
        """One of each kind of guess, best first, with every one scored against every candidate."""
        pool, secrets, shares = pool_of(candidates), candidates.codes(), threads.count
        weights = weights_for(self.name, candidates.count())
        whole = self._goes_by_chance(candidates) and candidates.whole_weights

        def scores_of(share: int) -> list[tuple[int, bytes]]:
            meter = Meter(threads.limits.poll)
            if not whole:
                return Greedy(pool, meter, weights).score_all(secrets, share, shares)
            greedy = WeightedGreedy(pool, meter, self.name == "entropy")
            return greedy.score_all(secrets, small_weights(whole), share, shares)

        members = set(each_code(secrets, candidates.rules.pegs))
        scored = chain.from_iterable(threads.map(scores_of, range(shares)))
        return [code for *_, code in sorted((s, code not in members, code) for s, code in scored)]

    def tree(
        self,
        candidates: Candidates,
        first: bytes | None,
        threads: Threads,
        report: Reporter,
        is_sampled: bool,
    ) -> Tree:
        rules, secrets = candidates.rules, candidates.codes()
        is_unscored = self._takes_likeliest(candidates.unequal_weights, candidates.count())
        if first is None and (is_sampled or self.name in BLIND or is_unscored):
            first = self.choose(candidates, threads).guess
        opening = Opening(rules, secrets, first or self._choose_exactly(candidates, threads))
        parts = list(opening.parts.values())
        is_heavy = candidates.count() * pool_size(candidates) > WORTH_THREADS
        workers = (
            threads if is_heavy and self.name not in BLIND and not self.function else Threads()
        )

        def grow_part(part: bytes) -> Tree:
            # Of two secrets that are equally likely, a rule that scores guesses plays the first.
            fewest = 2 if self.name in BLIND or candidates.unequal_weights else 3
            if rules.guesses == "hard" and self.name not in BLIND:
                by_hints = self._hard_mode_chooser(candidates, threads, is_sampled)
                return grow(rules, part, by_hints, opening.guess, 0, fewest)
            choose = self._chooser(candidates, threads, is_sampled)
            return grow(rules, part, lambda codes, _: choose(codes), opening.guess, 0, fewest)

        stage = self.source(is_sampled)
        return opening.join(
            workers.map(grow_part, parts, lambda done: report(Progress(stage, done, len(parts))))
        )

    def _takes_likeliest(self, weights: Weights | None, count: int) -> bool:
        """Whether the rule guesses the likeliest of so many secrets without scoring any guess."""
        if weights is None or self.name == "random":
            return False
        if self.name == "first" or count == 2:
            return True
        return self.takes_majority and 2 * weights.heaviest >= weights.sum > 0

    def _goes_by_chance(self, candidates: Candidates) -> bool:
        return self.name in BY_CHANCE and candidates.unequal_weights is not None

    def _cell_work(self, candidates: Candidates) -> int:
        """The work of scoring one guess against one secret, as measured."""
        rules = candidates.rules
        if self._goes_by_chance(candidates):  # the weights are added up one by one
            return 32 if rules.win <= MOST_PARTS else 64
        if _is_scored_singly(candidates):
            return 14 if rules.win <= MOST_PARTS else 40
        return (20 + rules.win) // 8

    def _choose_exactly(self, candidates: Candidates, threads: Threads) -> bytes:
        pool, secrets = pool_of(candidates), candidates.codes()
        if self.function:
            return Greedy(pool, Meter(threads.limits.poll)).choose_by(secrets, self.function)
        weights = weights_for(self.name, candidates.count())
        shares = threads.count if candidates.count() * pool.size > WORTH_THREADS else 1
        whole = self._goes_by_chance(candidates) and candidates.whole_weights

        def best_of(share: int) -> tuple[int, int, bytes] | None:
            meter = Meter(threads.limits.poll)
            if not whole:
                return Greedy(pool, meter, weights).choose(secrets, share, shares)
            greedy = WeightedGreedy(pool, meter, self.name == "entropy")
            return greedy.choose(secrets, small_weights(whole), share, shares)

        return min(choice for choice in threads.map(best_of, range(shares)) if choice)[2]

    def _climb(self, candidates: Candidates, codes: bytes, threads: Threads) -> bytes:
        pegs = candidates.rules.pegs
        if codes == codes[:pegs] * (len(codes) // pegs):
            return codes[:pegs]
        meter = Meter(threads.limits.poll)
        return Climber(candidates, codes, self.name, self.function, meter).choose()

    def _hard_mode_chooser(
        self, candidates: Candidates, threads: Threads, is_sampled: bool
    ) -> Callable[[bytes, bytes], bytes]:
        """The rule for `grow` where each set has a pool of its own, for use on one thread."""
        rules = candidates.rules
        line = [candidates]  # `grow` goes depth first: the positions down to the last set

        def choose(codes: bytes, played: bytes) -> bytes:
            guess, depth = played[-rules.pegs :], len(played) // rules.pegs
            move = Move(guess, (rules.rule.score(guess, codes[: rules.pegs]),))
            line[depth:] = [line[depth - 1].after(move)]
            return self._chooser(line[depth], threads, is_sampled)(codes)

        return choose

    def _chooser(
        self, candidates: Candidates, threads: Threads, is_sampled: bool
    ) -> Callable[[bytes], bytes]:
        """The rule for any subset of the candidates, for use on one thread."""
        by_sizes = self._unweighted_chooser(candidates, threads, is_sampled)
        weights, pegs = candidates.unequal_weights, candidates.rules.pegs
        if weights is None:
            return by_sizes
        greedy = None
        if self.name in BY_CHANCE and not is_sampled:
            meter = Meter(threads.limits.poll)
            greedy = WeightedGreedy(pool_of(candidates), meter, self.name == "entropy")

        def choose(codes: bytes) -> bytes:
            secrets = each_code(codes, pegs)
            own = weights.among(secrets)
            if self.name == "random":
                return draw_from(codes, pegs, self.seed, None if own.are_equal else own)
            if self._takes_likeliest(own, len(secrets)):
                return max(secrets, key=own.of)
            if greedy is None or own.are_equal:
                return by_sizes(codes)
            choice = greedy.choose(codes, small_weights(list(map(own.whole, secrets))))
            assert choice is not None
            return choice[2]

        return choose

    def _unweighted_chooser(
        self, candidates: Candidates, threads: Threads, is_sampled: bool
    ) -> Callable[[bytes], bytes]:
        pegs, function = candidates.rules.pegs, self.function
        if self.name == "first":
            return lambda codes: codes[:pegs]
        if self.name == "random":
            return lambda codes: draw_from(codes, pegs, self.seed)
        if is_sampled:
            return lambda codes: self._climb(candidates, codes, threads)
        weights = weights_for(self.name, candidates.count())
        greedy = Greedy(pool_of(candidates), Meter(threads.limits.poll), weights)

        def choose(codes: bytes) -> bytes:
            choice = greedy.choose(codes)
            assert choice is not None
            return choice[2]

        return (lambda codes: greedy.choose_by(codes, function)) if function else choose


WEIGHTED_ENTROPY = Heuristic("entropy", takes_majority=True)


def best_candidate(candidates: Candidates, name: str) -> Choice:
    """What a heuristic plays if it may guess only codes that could win."""
    return Heuristic(name, budget=ASIDE_BUDGET).choose(only_candidates(candidates), Threads())


def only_candidates(candidates: Candidates) -> Candidates:
    """The same position, in a game where every guess must be able to win."""
    return Candidates(candidates.rules._replace(guesses="possible"), candidates.moves)


def minimax_tree(
    candidates: Candidates, first: bytes | None, threads: Threads, report: Reporter
) -> Tree:
    """The tree of Knuth's exact rule."""
    return Heuristic().tree(candidates, first, threads, report, is_sampled=False)


def _is_scored_singly(candidates: Candidates) -> bool:
    """Whether `Greedy` counts the parts of one guess at a time, and not of many in SIMD."""
    return not candidates.rules.rule.count_names
