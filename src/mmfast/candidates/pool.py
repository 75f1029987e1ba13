"""The guesses that may be advised in a position."""

from functools import lru_cache

from mmfast._core.pool import Pool
from mmfast._core.scoring import Scorer
from mmfast._core.search.hints import allowed_after
from mmfast.candidates.enumeration import MOST_LISTED
from mmfast.candidates.listing import Candidates
from mmfast.errors import Remedy, TooLargeError
from mmfast.rules import Rules

MOST_PARTS = 255  # of a guess, besides the win


def may_guess(candidates: Candidates, guess: bytes) -> bool:
    rules = candidates.rules
    if rules.guesses == "possible":
        return candidates.holds(guess)
    return rules.pool.is_secret(guess) and bool(_using_hints(candidates, guess))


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
        return make(rules.pool, _using_hints(candidates, Candidates(rules.pool).codes()))
    return make(rules.pool, None)


def _using_hints(candidates: Candidates, guesses: bytes) -> bytes:
    """Those of the guesses that hard mode allows after the moves. Otherwise, all of them."""
    rules = candidates.rules
    if rules.guesses != "hard" or not candidates.moves:
        return guesses
    played = b"".join(move.guess for move in candidates.moves)
    return allowed_after(Scorer(rules), played, candidates.preview.codes[: rules.pegs], guesses)


@lru_cache(maxsize=4)
def _pool(rules: Rules, codes: bytes | None) -> Pool:
    return Pool(rules, codes or Candidates(rules).codes())
