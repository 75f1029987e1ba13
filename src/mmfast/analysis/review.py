"""Grades a played game against best play."""

from fractions import Fraction
from math import log2
from typing import NamedTuple

from mmfast.board import Board
from mmfast.candidates.chances import likeliest
from mmfast.candidates.guess_words import also_fit
from mmfast.candidates.listing import Candidates
from mmfast.candidates.pool import why_not_allowed
from mmfast.errors import TooLargeError
from mmfast.grades import Review, ReviewedMove
from mmfast.rules import Move, Rules
from mmfast.solve.evaluation import Cost, Evaluator, heuristic_guess, mean_of
from mmfast.solve.lookup import TableNode, find_node

MOST_HUGE_POSITIONS = 20  # each may take a second to count
MOST_NAMED = 10  # secrets left after a move
MOST_UNPROVEN_ADVICE = 12  # moves without figures that get a best guess, which is as slow

Names = tuple[str, ...]


class Stage(NamedTuple):
    """The position before a move, or after the last."""

    candidates: Candidates
    entry: TableNode | None


class Reviewer:
    def __init__(self, board: Board, evaluator: Evaluator) -> None:
        self.board = board
        self.write = board.write
        self.evaluator = evaluator
        self.unproven_advice: dict[Candidates, bytes] = {}

    def review(self) -> Review:
        rules, moves = self.board.rules, self.board.moves
        stages = _stages(rules, moves)
        won = bool(moves) and moves[-1].outcomes == (rules.win,)
        last = None if won else self.evaluator.best(*stages[-1])
        expected = Fraction(0) if won else _mean(last, stages[-1])
        is_proven = won or bool(last and last.proven)
        graded, regrets, lucks = [], [], []
        # Backwards, so that the budget goes first to the small positions that it can prove.
        for place in reversed(range(len(moves))):
            move, stage, after = moves[place], stages[place], stages[place + 1].candidates
            best, played = self._costs(stage, move.guess)
            before, given = _mean(best, stage), _mean(played, stage)
            regrets.append(None if given is None or before is None else given - before)
            lucks.append(None if given is None or expected is None else 1 + expected - given)
            is_proven = (is_proven or lucks[-1] is None) and (not played or played.proven)
            quality = "optimal" if best and best.proven and is_proven else "best-known"
            left, others = self._words_left(after)
            graded.append(
                ReviewedMove(
                    guess=self.write(move.guess),
                    feedback=rules.rule.key(*move.outcomes),
                    is_candidate=stage.candidates.holds(move.guess),
                    best=self.write(best.guess) if best else self._heuristic_guess(stage),
                    regret=_number(regrets[-1]),
                    luck=_number(lucks[-1]),
                    quality=quality if best else "heuristic",
                    remaining=after.rough_count(),
                    estimated=after.preview.is_estimated,
                    consistent=_is_consistent(rules, moves[:place], move.guess),
                    bits=_bits(stage.candidates, after),
                    best_quality=_quality(best),
                    illegal=None if played else self._why_illegal(move.guess, place),
                    left=left,
                    also_fit=others,
                )
            )
            expected, is_proven = before, bool(best and best.proven)
        return Review(
            moves=tuple(reversed(graded)),
            won=won,
            expected=_number(expected),
            regret=_sum(regrets),
            luck=_sum(lucks),
        )

    def _costs(self, stage: Stage, guess: bytes) -> tuple[Cost | None, Cost | None]:
        """The costs of the best guess known and of the guess played, which may be the same."""
        best = self.evaluator.best(*stage)
        if best is None or best.guess == guess:
            return best, best
        (played,) = self.evaluator.costs(*stage, [guess])
        if played and played.total < best.total:
            return played._replace(proven=False), played
        # A guess whose tree matches a proven optimum is proven too.
        return best, best if played and played.total == best.total and best.proven else played

    def _why_illegal(self, guess: bytes, place: int) -> str | None:
        return why_not_allowed(self.board._replace(moves=self.board.moves[:place]), guess)

    def _words_left(self, after: Candidates) -> tuple[Names | None, Names | None]:
        """The secrets that fit, and the guess words that do. None where the secrets are many."""
        if not after.preview.is_listed or after.count() > MOST_NAMED:
            return None, None
        secrets, others = likeliest(after, None), also_fit(after.rules, after.moves)
        return tuple(self.board.write_all(secrets)), tuple(self.board.write_all(others))

    def _heuristic_guess(self, stage: Stage) -> str | None:
        known, candidates = self.unproven_advice, stage.candidates
        if candidates not in known and len(known) < MOST_UNPROVEN_ADVICE:
            known[candidates] = heuristic_guess(candidates, threads=self.evaluator.threads)
        return self.write(known[candidates]) if candidates in known else None


def _stages(rules: Rules, moves: tuple[Move, ...]) -> list[Stage]:
    stages, huge = [Stage(Candidates(rules), find_node(rules, ()))], 0
    for move in moves:
        before, entry = stages[-1]
        after = before.after(move)
        if not after.preview.is_listed:
            huge += 1
        elif _is_idle(before, after):
            after = before  # so that a long run of idle moves is worked out once
        if huge > MOST_HUGE_POSITIONS:
            raise TooLargeError(
                f"more than {MOST_HUGE_POSITIONS} of these moves leave too many codes to list: "
                "review fewer"
            )
        stages.append(Stage(after, entry and entry.follow(move)))
    return stages


def _is_idle(before: Candidates, after: Candidates) -> bool:
    """Whether the last move changed nothing.

    A move that rules out no secret may still add to hard mode's hints, or rule out a guess word.
    """
    if before.rules.guesses == "hard" or before.rules.has_guess_words:
        return after.moves[-1] in before.moves
    return before.preview.is_listed and after.count() == before.count()


def _quality(cost: Cost | None) -> str:
    if cost is None:
        return "heuristic"
    return "optimal" if cost.proven else "best-known"


def _is_consistent(rules: Rules, earlier: tuple[Move, ...], code: bytes) -> bool:
    rule = rules.rule
    has_scores = rule.has_pegs or rules.is_secret(code)  # a matrix has columns for secrets only
    return has_scores and all(rule.score(move.guess, code) in move.outcomes for move in earlier)


def _bits(before: Candidates, after: Candidates) -> float:
    """Never negative, though two estimates may cross. Rounded, so that platforms agree.

    With weights, it goes by the chance of the feedback, unless that was 0.
    """
    earlier, later = (each.weighed.rules.weights for each in (before, after))
    if earlier and later and not later.are_zero:
        return max(0.0, round(log2(earlier.sum) - log2(later.sum), 12))
    return max(0.0, round(log2(before.rough_count() / after.rough_count()), 12))


def _mean(cost: Cost | None, stage: Stage) -> Fraction | None:
    return mean_of(cost, stage.candidates) if cost else None


def _number(value: Fraction | None) -> float | None:
    return None if value is None else float(value)


def _sum(values: list[Fraction | None]) -> float | None:
    known = [value for value in values if value is not None]
    return float(sum(known)) if len(known) == len(values) else None
