"""Makes puzzles: moves that one secret fits, none of which can be spared."""

from collections.abc import Iterator
from itertools import accumulate, chain, islice
from operator import and_
from random import Random

from mmfast._util.checks import counted
from mmfast.analysis.deduce.code_sets import code_sets
from mmfast.analysis.deduce.grid import Claim
from mmfast.analysis.deduce.phrases import noun_for, number, verb
from mmfast.analysis.deduce.result import difficulty_of
from mmfast.board import Board
from mmfast.deduction import Puzzle
from mmfast.errors import InputError, UndecidedError
from mmfast.feedback import Marks
from mmfast.rules import Move

MOST_CLUES = 200
MOST_PUZZLES = 100_000
MOST_TRIES = 1000  # for each puzzle: each a secret with clues, or so many changes to them
CHANGES_A_TRY = 10
MOST_CODES_TRIED = 100_000_000  # so a larger game gets fewer tries
MOST_CHANGES = 200  # to one secret's clues, on the way to the number that is asked for
MOST_DRAWS = 12  # of a guess that tells something, or of a secret with few anagrams
MARK_WORDS = {"G": "exact", "Y": "misplaced", "B": "absent"}

Clues = dict[Move, int]  # each with the codes that fit it


def make_puzzles(
    board: Board, count: int, seed: int | None, clues: int | None, difficulty: str | None
) -> list[Puzzle]:
    """No two are the same, and a larger count only adds to the list."""
    if board.rules.secret_count == 1:
        raise InputError("this game has only one code, so there is nothing to puzzle over")
    drafts = _Setter(board, Random(seed)).drafts(clues)
    tries = min(MOST_TRIES, MOST_CODES_TRIED // board.rules.secret_count)
    puzzles: dict[frozenset[Move], Puzzle] = {}
    while len(puzzles) < count:
        for _, (secret, moves) in zip(range(tries), drafts, strict=False):
            if moves and clues in (None, len(moves)) and frozenset(moves) not in puzzles:
                played = board._replace(moves=moves)
                if difficulty in (None, hardest := difficulty_of(played)):
                    puzzles[frozenset(moves)] = _puzzle(played, secret, hardest)
                    break
        else:
            raise _none_found(len(puzzles), tries, clues, difficulty)
    return list(puzzles.values())


def clue_in_words(board: Board, move: Move) -> str:
    """Feedback as a lock puzzle puts it, in words that mmfast reads back."""
    feedback, noun = board.rules.rule.feedback(*move.outcomes), noun_for(board.alphabet.symbols)
    if isinstance(feedback, Marks):
        return " ".join(MARK_WORDS[mark] for mark in feedback)
    if isinstance(feedback, str):
        return feedback

    def some(count: int) -> str:
        return f"{number(count)} {noun}{'s' * (count > 1)} {verb(count)}" if count else "nothing is"

    exact, misplaced, common = feedback.exact or 0, feedback.misplaced, feedback.common
    if common is None:
        return f"{some(exact)} in the right place"
    if misplaced is None or not common:
        return f"{some(common)} correct"
    if not misplaced:
        return f"{some(exact)} correct and in the right place"
    if not exact:
        return f"{some(misplaced)} correct but in the wrong place"
    rest = f"{number(misplaced)} {verb(misplaced)} in the wrong place"
    return f"{some(exact)} in the right place and {rest}"


class _Setter:
    def __init__(self, board: Board, random: Random) -> None:
        self.rules, self.random, self.sets = board.rules, random, code_sets(board.rules)

    def drafts(self, size: int | None) -> Iterator[tuple[bytes, tuple[Move, ...]]]:
        """Secrets with clues that have none to spare; or with none, for a try that failed.

        To get near a number of clues, one clue at a time is replaced, unless that leads away.
        """
        while True:
            secret = self._secret()
            clues = self._completed(secret, {})
            for change in range(1, MOST_CHANGES):
                if size is None or len(clues) in (0, size):
                    break
                dropped = self.random.choice(list(clues))
                kept = {move: fits for move, fits in clues.items() if move != dropped}
                changed = self._completed(secret, kept, is_vague=len(clues) < size) or clues
                clues = min(changed, clues, key=lambda each: abs(len(each) - size))
                if change % CHANGES_A_TRY == 0:
                    yield secret, ()
            yield secret, tuple(clues)

    def _any_code(self) -> bytes:
        return self.sets.code(self.random.randrange(self.rules.secret_count))

    def _secret(self) -> bytes:
        if self.rules.rule.tells_places:
            return self._any_code()
        # Each anagram takes a clue of its own.
        return min((self._any_code() for _ in range(MOST_DRAWS)), key=self._anagrams)

    def _anagrams(self, code: bytes) -> int:
        copies = ((Claim(symbol, None, code.count(symbol)), True) for symbol in code)
        return self.sets.where(copies).bit_count()

    def _completed(self, secret: bytes, clues: Clues, *, is_vague: bool = False) -> Clues:
        """Vague clues, which many codes fit, leave the others more to do."""
        if not self.rules.rule.tells_places and self._anagrams(secret) > MOST_CLUES:
            return {}
        *_, left = accumulate(clues.values(), and_, initial=self.sets.every)
        while left & (left - 1):
            if len(clues) == MOST_CLUES:
                return {}
            choices = islice(self._telling(secret, left), MOST_DRAWS if is_vague else 1)
            move, clues[move] = max(choices, key=lambda clue: clue[1].bit_count())
            left &= clues[move]
        return self._without_spares(clues)

    def _telling(self, secret: bytes, left: int) -> Iterator[tuple[Move, int]]:
        """Clues that rule out some of these codes. Failing chance, a rival rules out itself."""
        drawn = (self._any_code() for _ in range(2 * MOST_DRAWS))
        for guess in chain(drawn, self.sets.members(left)):
            move = Move(guess, (self.rules.rule.score(guess, secret),))
            if guess != secret and left & (fits := self.sets.fitting(move)) != left:
                yield move, fits

    def _without_spares(self, clues: Clues) -> Clues:
        *after, only = accumulate(reversed(clues.values()), and_, initial=self.sets.every)
        needed, left = {}, self.sets.every
        for move, fits in clues.items():
            if left & after.pop() != only:
                needed[move], left = fits, left & fits
        return needed


def _puzzle(board: Board, secret: bytes, difficulty: str) -> Puzzle:
    feedback = board.rules.rule.feedback
    return Puzzle(
        moves=tuple((board.write(guess), feedback(*outcomes)) for guess, outcomes in board.moves),
        clues=tuple(clue_in_words(board, move) for move in board.moves),
        secret=board.write(secret),
        difficulty=difficulty,
    )


def _none_found(made: int, tries: int, clues: int | None, difficulty: str | None) -> UndecidedError:
    kind = " ".join(filter(None, ["further" * bool(made), difficulty, "puzzle"]))
    size = "" if difficulty else f" of at most {MOST_CLUES} clues"
    if clues:
        size = f" of {counted(clues, 'clue')}"
    after = f"after {counted(made, 'puzzle')}, " if made else ""
    return UndecidedError(f"{after}{tries:,} tries found no {kind}{size}: this game may have none")
