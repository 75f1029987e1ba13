"""The usual reasons why no code fits: another notation, or other rules, than the player meant."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice, product
from typing import NamedTuple

from mmfast.board import Board
from mmfast.candidates.guess_words import AS_RARE_SECRETS, also_fit, with_guess_words_as_secrets
from mmfast.candidates.listing import Candidates
from mmfast.errors import Remedy, UndecidedError
from mmfast.rules import Move, Rules, each_code
from mmfast.symbols import USUAL_ORDER

MOST_TRIED = 200_000
SWAPPED = "the two counts are swapped throughout"
ORDERS = {
    ("exact", "misplaced"): ("exact-first", "each row gives the exact count, then the misplaced"),
    ("misplaced", "exact"): ("swapped", f"{SWAPPED}: exact comes first, then misplaced"),
    ("total", "exact"): (
        "total-first",
        "each row gives the total first, then the exact: a total of 3 with 1 exact is 1,2",
    ),
    ("exact", "total"): (
        "total-second",
        "each row's second count includes the exact: 1 exact in a total of 3 is 1,2",
    ),
}
# The rule that is easily taken for each, with the same feedback to give.
OTHER_RULES = {
    "standard": ("naive", "repeats are scored naively: any copy of a secret's symbol counts"),
    "naive": ("standard", "each peg of the secret counts once only"),
    "exact": ("total", "the count is of symbols in common, wherever they stand"),
    "total": ("exact", "the count is of symbols in the right place"),
}
NAIVE_MARKS = (
    "repeats are marked naively, with every copy of a secret's symbol as misplaced; "
    "here a spare copy is absent"
)


class Cause(NamedTuple):
    """A misreading of the game, and the options that undo it."""

    name: str
    words: str
    remedies: tuple[Remedy, ...] = ()


Reading = tuple[Cause, Rules, tuple[Move, ...]]  # a cause, and the game that was then meant


def mending_causes(board: Board, secret: bytes | None = None) -> list[Cause]:
    """Each cause under which this secret fits, or else some code."""
    causes = [
        cause
        for cause, rules, moves in (*_other_notations(board), *_other_rules(board))
        if all(move.outcomes for move in moves)
        and all(rules.win not in move.outcomes for move in moves[:-1])
        and (fits(rules, moves) if secret is None else Candidates(rules, moves).holds(secret))
    ]
    rule = board.rules.rule
    if rule.has_pegs and not rule.count_names and _fits_naive_marks(board, secret):
        causes.append(Cause("naive", NAIVE_MARKS))
    return causes


def fits(rules: Rules, moves: tuple[Move, ...]) -> bool:
    """Whether some code is known to fit."""
    with suppress(UndecidedError):
        return not Candidates(rules, moves).is_empty()
    return False


def _other_notations(board: Board) -> Iterator[Reading]:
    rules, rule = board.rules, board.rules.rule
    if len(rule.count_names) == 2:
        said = board.notation.counts or USUAL_ORDER
        for order, (name, words) in ORDERS.items():
            meant = {_written(counts, order): n for n, counts in enumerate(rule.counts)}
            moves = _reread(board, rules, lambda n: meant.get(_written(rule.counts[n], said)))  # noqa: B023
            when = f"if the {order[0]} count comes before the {order[1]}"
            remedies = [Remedy(when, "counts", ",".join(order))]
            if name == "swapped":
                marks = ",".join(board.notation.marks[1::-1]) or "W,B"
                remedies.append(
                    Remedy("if the swapped counts are letters or words", "marks", marks)
                )
            if moves != board.moves:
                yield Cause(name, words, tuple(remedies)), rules, moves
    elif rule.has_pegs and not rule.count_names:
        swap = str.maketrans("GY", "YG")
        moves = _reread(board, rules, lambda n: rule.outcome_for(rule.key(n).translate(swap)))
        exact, misplaced, *absent = board.notation.marks or ("G", "Y")
        remedy = Remedy("if the marks are swapped", "marks", ",".join([misplaced, exact, *absent]))
        words = "exact and misplaced are swapped throughout"
        yield Cause("swapped", words, (remedy,)), rules, moves


def _other_rules(board: Board) -> Iterator[Reading]:
    rules, moves = board.rules, board.moves
    if rules.feedback in OTHER_RULES:
        name, words = OTHER_RULES[rules.feedback]
        other = rules._replace(feedback=name)
        meant = _reread(board, other, lambda n: other.rule.outcome_for(rules.rule.key(n)))
        remedy = Remedy("if the game is scored that way", "feedback", name)
        yield Cause(name, words, (remedy,)), other, meant
    if rules.has_guess_words and also_fit(rules, moves, 1):
        cause = Cause("guess-words", "the secret is one of the guess words", (AS_RARE_SECRETS,))
        yield cause, with_guess_words_as_secrets(rules), moves
    if rules.words is None and not rules.repeats:
        remedy = Remedy("if the game allows repeats", "repeats", True)
        cause = Cause("repeats", "the secret may repeat a symbol", (remedy,))
        yield cause, rules._replace(repeats=True), moves
    if rules.words is None and rules.zero is not None:
        remedy = Remedy("if the game allows a leading 0", "leading_zero", True)
        cause = Cause("leading-zero", "the secret may start with 0", (remedy,))
        yield cause, rules._replace(zero=None), moves


def _written(counts: tuple[int, ...], order: tuple[str, ...]) -> tuple[int, ...]:
    named = {"exact": counts[0], "misplaced": counts[1], "total": sum(counts)}
    return tuple(named[name] for name in order)


def _reread(board: Board, rules: Rules, meant: Callable[[int], int | None]) -> tuple[Move, ...]:
    """The moves under these rules, with each outcome as it was meant. Nobody mistakes a win."""
    return tuple(
        Move(guess, (rules.win,))
        if outcomes == (board.rules.win,)
        else Move(guess, tuple(sorted(n for n in map(meant, outcomes) if n is not None)))
        for guess, outcomes in board.moves
    )


def _fits_naive_marks(board: Board, secret: bytes | None) -> bool:
    """Such marks say only what each peg may be, and which symbols are there."""
    rules, present = board.rules, set()
    allowed = [set(range(rules.colors)) for _ in range(rules.pegs)]
    for guess, outcomes in board.moves:
        for peg, (symbol, mark) in enumerate(zip(guess, rules.rule.key(*outcomes), strict=True)):
            allowed[peg] &= {symbol} if mark == "G" else allowed[peg] - {symbol}
            present |= set() if mark == "B" else {symbol}
            allowed = [each - {symbol} for each in allowed] if mark == "B" else allowed
    codes = [secret] if secret else each_code(rules.words or b"", rules.pegs)
    return any(
        present.issubset(code)
        and all(map(set.__contains__, allowed, code))
        and rules.is_secret(code)
        for code in codes or map(bytes, islice(product(*allowed), MOST_TRIED))
    )
