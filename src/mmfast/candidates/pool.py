"""The guesses that may be advised in a position."""

from functools import lru_cache

from mmfast._core.pool import Pool
from mmfast.candidates.enumeration import MOST_LISTED
from mmfast.candidates.listing import Candidates
from mmfast.errors import Remedy, TooLargeError
from mmfast.rules import Rules

MOST_PARTS = 255  # of a guess, besides the win


def may_guess(candidates: Candidates, guess: bytes) -> bool:
    rules = candidates.rules
    return candidates.holds(guess) if rules.guesses == "possible" else rules.pool.is_secret(guess)


def pool_size(candidates: Candidates) -> int:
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
    return make(rules.pool, None)


@lru_cache(maxsize=4)
def _pool(rules: Rules, codes: bytes | None) -> Pool:
    return Pool(rules, codes or Candidates(rules).codes())
