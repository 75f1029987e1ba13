"""Draws a candidate by chance. The same seed draws afresh in each other position."""

from bisect import bisect_right

from mmfast._core.enumerate.sampler import pick
from mmfast.candidates.listing import Candidates
from mmfast.rules import each_code
from mmfast.tree import packed
from mmfast.weights import Weights

DRAWN_FROM_LIST = 1 << 13  # in a game with more codes, a draw is quicker without a list
MOST_ATTEMPTS = 100  # even draws, to find a code that has the default weight


def draw(candidates: Candidates, seed: int) -> tuple[bytes, bool]:
    """A candidate, and whether each had its true chance, as it may not in a huge game."""
    weights = candidates.unequal_weights
    if weights is None:
        return _draw_evenly(candidates, seed)
    if candidates.preview.is_listed:
        return draw_from(candidates.preview.codes, candidates.rules.pegs, seed, weights), True
    is_exact = not (candidates.moves and candidates.preview.is_estimated)
    if listed := _draw_listed(weights, seed):
        return listed, is_exact
    for attempt in range(MOST_ATTEMPTS):
        code, is_uniform = _draw_evenly(candidates, _mixed(seed, attempt.to_bytes(4)))
        if code not in weights.given:
            return code, is_exact and is_uniform
    return code, False


def draw_from(codes: bytes, pegs: int, seed: int, weights: Weights | None = None) -> bytes:
    """One of these codes. Any weights must be theirs alone."""
    if weights:
        if code := _draw_listed(weights, seed):
            return code
        for attempt in range(MOST_ATTEMPTS):  # which is quick unless few codes have the default
            code = draw_from(codes, pegs, _mixed(seed, attempt.to_bytes(4)))
            if code not in weights.given:
                return code
        codes = b"".join(code for code in each_code(codes, pegs) if code not in weights.given)
    return pick(codes, pegs, 1, _mixed(seed, codes[:pegs] + codes[-pegs:] + len(codes).to_bytes(8)))


def _draw_listed(weights: Weights, seed: int) -> bytes | None:
    """A code that has its own weight, or None if the draw falls on those with the default."""
    codes, masses = weights.running_masses
    point = _mixed(seed, b"%s %s %d" % (codes[0], codes[-1], weights.mass)) * weights.mass >> 64
    return codes[bisect_right(masses, point)] if point < masses[-1] else None


def _draw_evenly(candidates: Candidates, seed: int) -> tuple[bytes, bool]:
    rules = candidates.rules
    if not (rules.words or candidates.earlier) and rules.secret_count > DRAWN_FROM_LIST:
        played = b"".join(move.guess + bytes(packed(move.outcomes)) for move in candidates.moves)
        if code := candidates.enumerator.draw_one(_mixed(seed, played)):
            return code, True
    preview = candidates.preview
    return draw_from(preview.codes, rules.pegs, seed), preview.is_uniform


def _mixed(seed: int, question: bytes) -> int:
    from hashlib import blake2b

    return int.from_bytes(blake2b(question, digest_size=8, salt=seed.to_bytes(16)).digest())
