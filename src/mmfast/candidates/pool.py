"""The guesses that may be advised in a position."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from mmfast._core.pool import Pool
from mmfast._core.scoring import Scorer
from mmfast._core.search.hints import allowed_after
from mmfast._util.checks import shown
from mmfast.board import Board
from mmfast.candidates.enumeration import MOST_LISTED
from mmfast.candidates.listing import Candidates
from mmfast.errors import Remedy, TooLargeError
from mmfast.rules import Move, Rules

MOST_PARTS = 255  # of a guess, besides the win


class Hint(NamedTuple):
    """Something that a move has shown about the secret, and that hard mode makes a guess use."""

    move: int  # counted from 1
    symbol: int
    peg: int | None = None  # where the symbol must stand, or None for anywhere
    copies: int = 1


def may_guess(candidates: Candidates, guess: bytes) -> bool:
    rules = candidates.rules
    if rules.guesses == "possible":
        return candidates.holds(guess)
    return rules.pool.is_secret(guess) and not _ignored_hint(rules, candidates.moves, guess)


def why_not_allowed(board: Board, guess: bytes) -> str | None:
    """A clause that says why the guess may not follow the board's moves, or None if it may."""
    if may_guess(Candidates(board.rules, board.moves), guess):
        return None
    pool = board.rules.guesses.replace("hard", "legal")
    return hard_mode_fault(board, guess) or f"{board.write(guess)} is not among the {pool} guesses"


def hard_mode_fault(board: Board, guess: bytes) -> str | None:
    """A clause that names the first hint that the guess fails to use, if it must use them."""
    hint = _ignored_hint(board.rules, board.moves, guess)
    if hint is None:
        return None
    symbol = shown(board.alphabet.symbols[hint.symbol])
    if hint.peg is not None:
        need = f"{symbol} in place {hint.peg + 1}"
    else:
        need = symbol + {1: "", 2: " twice"}.get(hint.copies, f" {hint.copies} times")
    rule = f"after move {hint.move}, a guess must have {need}"
    return f"{board.write(guess)} breaks hard mode: {rule}"


def pool_size(candidates: Candidates) -> int:
    """In hard mode, this counts the guesses before any hint."""
    rules = candidates.rules
    return candidates.rough_count() if rules.guesses == "possible" else rules.pool.secret_count


def has_few_parts(candidates: Candidates) -> bool:
    """The search numbers each guess's parts in a byte."""
    return candidates.rules.win <= MOST_PARTS or candidates.rough_count() <= MOST_PARTS


def fewer_guesses(candidates: Candidates) -> list[Remedy]:
    """The remedy for a pool that is too large, unless the game has the smallest pool already."""
    remedy = Remedy("to guess only codes that could win", "guesses", "possible")
    return [] if candidates.rules.guesses == "possible" else [remedy]


def pool_of(candidates: Candidates, *, shared: bool = True) -> Pool:
    make, rules = _pool if shared else _pool.__wrapped__, candidates.rules
    if rules.guesses == "possible":
        return make(rules, candidates.codes())
    if pool_size(candidates) > MOST_LISTED:
        raise TooLargeError(
            f"this game has {pool_size(candidates):,} guesses to compare, "
            f"and the most is {MOST_LISTED:,}",
            Remedy("to compare a sample of them", "strategy", "auto"),
            *fewer_guesses(candidates),
        )
    if rules.guesses == "hard" and candidates.moves:
        return make(rules.pool, listed_guesses(candidates))
    return make(rules.pool, None)


def listed_guesses(candidates: Candidates) -> bytes:
    """Every guess that the position allows, where guesses need not be candidates."""
    if candidates.allowed is None:
        earlier = candidates.allowed_earlier or _opening_guesses(candidates.rules.pool)
        candidates.allowed = using_hints(candidates, earlier)
    return candidates.allowed


def using_hints(candidates: Candidates, guesses: bytes) -> bytes:
    """Those of the guesses that hard mode allows after the moves. Otherwise, all of them."""
    rules = candidates.rules
    if rules.guesses != "hard" or not candidates.moves:
        return guesses
    played = b"".join(move.guess for move in candidates.moves)
    return allowed_after(Scorer(rules), played, candidates.preview.codes[: rules.pegs], guesses)


def _ignored_hint(rules: Rules, moves: tuple[Move, ...], guess: bytes) -> Hint | None:
    """The first hint that the guess fails to use, if the game is in hard mode.

    This reads the marks themselves, so unlike `using_hints` it works where no secret fits.
    """
    for number, move in enumerate(moves if rules.guesses == "hard" else (), 1):
        marked = list(zip(move.guess, rules.rule.key(*move.outcomes), strict=True))
        for peg, (symbol, mark) in enumerate(marked):
            if mark == "G" and guess[peg] != symbol:
                return Hint(number, symbol, peg)
        for symbol, copies in Counter(symbol for symbol, mark in marked if mark != "B").items():
            if guess.count(symbol) < copies:
                return Hint(number, symbol, copies=copies)
    return None


@lru_cache(maxsize=2)
def _opening_guesses(pool: Rules) -> bytes:
    return Candidates(pool).codes()


@lru_cache(maxsize=4)
def _pool(rules: Rules, codes: bytes | None) -> Pool:
    return Pool(rules, codes or Candidates(rules).codes())
