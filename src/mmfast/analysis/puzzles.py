"""Makes puzzles: moves that one secret fits, none of which can be spared."""

from collections.abc import Iterable, Iterator
from heapq import nlargest
from itertools import accumulate, chain
from operator import and_
from random import Random

from mmfast._util.checks import counted
from mmfast.analysis.deduce.code_sets import code_sets
from mmfast.analysis.deduce.grid import Claim
from mmfast.analysis.deduce.phrases import noun_for, number, verb
from mmfast.analysis.deduce.result import deduce, difficulty_of
from mmfast.board import Board
from mmfast.deduction import Puzzle
from mmfast.errors import InputError, UndecidedError
from mmfast.feedback import Marks
from mmfast.progress import Progress, Reporter, report_nothing
from mmfast.rules import Move

MOST_CLUES = 200
MOST_PUZZLES = 100_000
MOST_TRIES = 1000  # for each puzzle; a try is a new secret, or CHANGES_A_TRY changes to its clues
CHANGES_A_TRY = 10
MOST_CODES_TRIED = 100_000_000  # so a larger game gets fewer tries
MOST_CHANGES = 200  # to one secret's clues, on the way to the number that is asked for
MOST_DRAWS = 12  # of a guess that tells something, or of a secret with few anagrams
MOST_STOCKED = 400  # vague clues that are kept at hand for one secret
STOCK_BITS = 1 << 28  # each takes a bit for every code, so a large game keeps fewer
MARK_WORDS = {"G": "exact", "Y": "misplaced", "B": "absent"}

Clues = dict[Move, int]  # each with the codes that fit it


def make_puzzles(
    board: Board,
    count: int,
    seed: int | None,
    clues: int | None,
    difficulty: str | None,
    *,
    explain: bool = False,
    report: Reporter = report_nothing,
) -> list[Puzzle]:
    """No two are the same, and a larger count only adds to the list."""
    if board.rules.secret_count == 1:
        raise InputError("this game has only one code, so there is nothing to puzzle over")
    drafts = _Setter(board, Random(seed)).drafts(clues)
    tries = min(MOST_TRIES, MOST_CODES_TRIED // board.rules.secret_count)
    puzzles: dict[frozenset[Move], Puzzle] = {}
    while len(puzzles) < count:
        for tried, (secret, moves) in zip(range(1, tries + 1), drafts, strict=False):
            report(Progress(f"making puzzles (try {tried:,} of {tries:,})", len(puzzles), count))
            if moves and clues in (None, len(moves)) and frozenset(moves) not in puzzles:
                played = board._replace(moves=moves)
                if difficulty in (None, hardest := difficulty_of(played)):
                    puzzles[frozenset(moves)] = _puzzle(played, secret, hardest, explain)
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
        """Yields each try: a secret with clues that are all needed, or with no clues if it failed.

        To reach a given number of clues, one clue at a time is replaced. A change that leads away
        from that number is undone.
        """
        while True:
            secret = self._secret()
            clues = self._completed(secret, {})
            vague: Clues = {}
            for change in range(1, MOST_CHANGES):
                if size is None or len(clues) in (0, size):
                    break
                dropped = self.random.choice(list(clues))
                kept = {move: fits for move, fits in clues.items() if move != dropped}
                if len(clues) < size:
                    vague = vague or self._vague_clues(secret)
                    self._grow(kept, [each for each in vague.items() if each[0] != dropped], size)
                changed = self._completed(secret, kept) or clues
                clues = min(changed, clues, key=lambda each: abs(len(each) - size))
                if change % CHANGES_A_TRY == 0:
                    yield secret, ()
            yield secret, tuple(clues)

    def _vague_clues(self, secret: bytes) -> Clues:
        """A stock of clues that many codes fit. Such clues leave the others more to do."""
        size = min(MOST_STOCKED, STOCK_BITS // self.rules.secret_count)
        drawn = self._clues(secret, self._any_codes(2 * size))
        return dict(nlargest(size, drawn, key=lambda clue: clue[1].bit_count()))

    def _grow(self, clues: Clues, stock: list[tuple[Move, int]], size: int) -> None:
        """Add clues from the stock that rule out a code, and make no other clue needless."""
        *before, left = accumulate(clues.values(), and_, initial=self.sets.every)
        *after, _ = accumulate(reversed(clues.values()), and_, initial=self.sets.every)
        # For each clue, the codes that it alone rules out. It is needed while one of them is left.
        alone = [one & other & ~left for one, other in zip(before, reversed(after), strict=True)]
        for move, fits in self.random.sample(stock, len(stock)):
            if len(clues) < size and left & fits != left and all(codes & fits for codes in alone):
                alone = [*(codes & fits for codes in alone), left & ~fits]
                clues[move], left = fits, left & fits

    def _any_codes(self, count: int) -> Iterator[bytes]:
        for _ in range(count):
            yield self.sets.code(self.random.randrange(self.rules.secret_count))

    def _secret(self) -> bytes:
        if self.rules.rule.tells_places:
            return next(self._any_codes(1))
        # Each anagram takes a clue of its own.
        return min(self._any_codes(MOST_DRAWS), key=self._anagrams)

    def _anagrams(self, code: bytes) -> int:
        copies = ((Claim(symbol, None, code.count(symbol)), True) for symbol in code)
        return self.sets.where(copies).bit_count()

    def _completed(self, secret: bytes, clues: Clues) -> Clues:
        """Add clues until only the secret fits, and then drop those that are not needed."""
        if not self.rules.rule.tells_places and self._anagrams(secret) > MOST_CLUES:
            return {}
        *_, left = accumulate(clues.values(), and_, initial=self.sets.every)
        while left & (left - 1):
            if len(clues) == MOST_CLUES:
                return {}
            # If no drawn guess rules out a code, one of those codes as the guess rules itself out.
            guesses = chain(self._any_codes(2 * MOST_DRAWS), self.sets.members(left))
            choices = self._clues(secret, guesses)
            move, clues[move] = next(clue for clue in choices if left & clue[1] != left)
            left &= clues[move]
        return self._without_spares(clues)

    def _clues(self, secret: bytes, guesses: Iterable[bytes]) -> Iterator[tuple[Move, int]]:
        for guess in guesses:
            if guess != secret:
                move = Move(guess, (self.rules.rule.score(guess, secret),))
                yield move, self.sets.fitting(move)

    def _without_spares(self, clues: Clues) -> Clues:
        *after, only = accumulate(reversed(clues.values()), and_, initial=self.sets.every)
        needed, left = {}, self.sets.every
        for move, fits in clues.items():
            if left & after.pop() != only:
                needed[move], left = fits, left & fits
        return needed


def _puzzle(board: Board, secret: bytes, difficulty: str, explain: bool) -> Puzzle:
    feedback = board.rules.rule.feedback
    worked = {"deduction": deduce(board, "clue")} if explain else {}
    return Puzzle(
        moves=tuple((board.write(guess), feedback(*outcomes)) for guess, outcomes in board.moves),
        clues=tuple(clue_in_words(board, move) for move in board.moves),
        secret=board.write(secret),
        difficulty=difficulty,
        **worked,
    )


def _none_found(made: int, tries: int, clues: int | None, difficulty: str | None) -> UndecidedError:
    kind = " ".join(filter(None, ["further" * bool(made), difficulty, "puzzle"]))
    size = "" if difficulty else f" of at most {MOST_CLUES} clues"
    if clues:
        size = f" of {counted(clues, 'clue')}"
    after = f"after {counted(made, 'puzzle')}, " if made else ""
    return UndecidedError(f"{after}{tries:,} tries found no {kind}{size}: this game may have none")
