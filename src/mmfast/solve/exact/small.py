"""Proves small positions of one game on a search that stays ready, with a memo that they share.

A proof that has a budget must start from an empty memo, or whether it ends would depend on what was
asked before. A *small* position is one whose proof is always quick, and so has no budget. Its total
and its tie-break depend on its candidates alone, so any memo gives the same answer.
"""

from contextlib import suppress
from functools import lru_cache

from mmfast._core.meter import Meter
from mmfast._core.scan.choice import scanner_for
from mmfast._core.scan.multiset import MultisetScanner
from mmfast._core.search.batch import BatchSearch
from mmfast._core.search.memo import Memo
from mmfast._core.search.problem import Problem
from mmfast._core.search.searcher import Search
from mmfast._util.limits import Limits
from mmfast.advice import Advice
from mmfast.candidates.listing import Candidates
from mmfast.candidates.pool import MOST_PARTS, pool_of
from mmfast.rules import Moves, Rules
from mmfast.solve.lookup import find_node
from mmfast.solve.request import Request
from mmfast.symbols import Alphabet

LARGEST_POOL = 1 << 16  # every secret is scored against each move, which is slow in a larger game
# The most secrets of a small position, by pegs and by the most colours, under standard feedback.
# Spare colours make even a few secrets slow to tell apart. The parts of a best guess stay far
# below 1,025 secrets, past which the tie-break does not find a worst case.
SMALL_SETS = {3: {10: 100}, 4: {8: 800, 10: 100}, 5: {6: 255, 8: 100}, 6: {6: 50}}
BULLS_AND_COWS_SET = 1440  # all that a move may leave, as larger sets have much symmetry
SET_WITHOUT_REPEATS = 500  # in other games of 4 pegs and up to 10 colours
ALWAYS_SMALL = 12  # under any rule, and after an unknown count, which leaves harder sets
MEMO_BYTES = 1 << 20  # the least that a request may allow
FRAME_BYTES = 1 << 22
MOST_GAMES = 8  # whose searches are kept

Proven = tuple[bytes, bool, int, int, int]  # guess, is_candidate, secrets, total, worst


def most_secrets(rules: Rules) -> int:
    """How many secrets a small position may have; 0 in a game that has no such positions.

    With weights or in hard mode, a position is more than a subset of the secrets.
    """
    is_large = rules.pool.secret_count > LARGEST_POOL or rules.win > MOST_PARTS
    if is_large or rules.weights or rules.guesses == "hard":
        return 0
    if rules.feedback != "standard" or rules.words or rules.table:
        return ALWAYS_SMALL
    if rules.pegs == 4 and rules.colors <= 10 and not rules.repeats:
        return BULLS_AND_COWS_SET if rules == Rules(4, 10, repeats=False) else SET_WITHOUT_REPEATS
    sizes = SMALL_SETS.get(rules.pegs, {}).items()
    return next((size for colors, size in sizes if rules.colors <= colors), ALWAYS_SMALL)


def is_small(candidates: Candidates) -> bool:
    most = most_secrets(candidates.rules)
    if any(len(move.outcomes) > 1 for move in candidates.moves):
        most = min(most, ALWAYS_SMALL)
    return bool(candidates.moves) and candidates.rough_count() <= most


def may_serve(request: Request) -> bool:
    """Whether the request may be for the tree of least total. `advice_from` decides."""
    has_own_way = request.is_heuristic or request.is_resumable or request.matrix is not None
    return not (has_own_way or request.first or request.objective.name == "duel")


class SmallSearch:
    """Lends each thread a search of the whole game."""

    def __init__(self, rules: Rules) -> None:
        start = Candidates(rules)
        self.most = most_secrets(rules)
        self._secrets = start.codes()
        self._problem = Problem(pool_of(start), self._secrets)
        self._memo = Memo(MEMO_BYTES)
        self._idle: list[BatchSearch] = []

    def prove(
        self,
        positions: list[Moves],
        memo: Memo | None = None,
        limits: Limits | None = None,
    ) -> list[Proven | None]:
        """None for a position that is not small, or where no secret fits.

        Many positions are quicker with a larger `memo`, which must serve this game alone.
        """
        batch = self._borrow()
        batch.search.use_memo(memo or self._memo)
        batch.search.meter.poll = limits.poll if limits else None
        found = batch.solve(positions)
        batch.search.use_memo(self._memo)
        self._idle.append(batch)
        return found

    def _borrow(self) -> BatchSearch:
        with suppress(IndexError):
            return self._idle.pop()
        scanner = scanner_for(self._problem)
        search = Search(self._problem, scanner, self._memo, Meter(), FRAME_BYTES)
        shares_ties = scanner is MultisetScanner
        return BatchSearch(search, self._secrets, self.most, ALWAYS_SMALL, shares_ties)


@lru_cache(maxsize=MOST_GAMES)
def small_search(rules: Rules) -> SmallSearch | None:
    return SmallSearch(rules) if most_secrets(rules) else None


def advise(
    rules: Rules, moves: Moves, request: Request | None, alphabet: Alphabet
) -> Advice | None:
    """None unless the position is small. No request stands for one with no options."""
    search = small_search(rules) if request is None or may_serve(request) else None
    if not (search and (proven := search.prove([moves])[0])):
        return None
    if request is None:
        return plain_advice(proven, alphabet)
    return advice_from(proven, rules, moves, request, alphabet)


def plain_advice(proven: Proven, alphabet: Alphabet, wins: int | None = None) -> Advice:
    guess, is_candidate, count, total, worst = proven
    text = alphabet.write(guess)
    return Advice(text, is_candidate, "optimal", "search", count, total, worst, False, wins)


def advice_from(
    proven: Proven, rules: Rules, moves: Moves, request: Request, alphabet: Alphabet
) -> Advice | None:
    """The advice for a request that `may_serve`, unless that needs another tree.

    A tree of least total that keeps to a limit is the best within it, and wins every game in time.
    """
    (_, _, count, _, worst), objective = proven, request.objective
    limit = objective.max_guesses
    if limit is not None and (len(moves) + worst > limit or find_node(rules, moves, limit)):
        return None
    # A guess that finds all within two has no higher total than a tree of three, so it would
    # have won the tie.
    if objective.name == "worst-case" and worst > 3:
        return None
    return plain_advice(proven, alphabet, count if objective.name == "win-within" else None)
