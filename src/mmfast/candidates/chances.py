"""How likely the candidates are. Only the codes that have a weight of their own are listed."""

from mmfast._core.scoring import Scorer
from mmfast.candidates.listing import Candidates
from mmfast.rules import each_code
from mmfast.weights import Weights


def likeliest(candidates: Candidates, limit: int | None) -> bytes:
    """The first candidates by falling weight, and within one weight in order."""
    weights, pegs = candidates.unequal_weights, candidates.rules.pegs
    if weights is None:
        return candidates.lowest(limit)
    codes = set(weights.given)
    above_default = sum(weight > (weights.default or 0) for weight in weights.given.values())
    if weights.others and (limit is None or limit > above_default):
        enough = None if limit is None else limit + len(codes)
        codes.update(each_code(candidates.lowest(enough), pegs))
    return b"".join(weights.likeliest_first(sorted(codes))[:limit])


def chances_of(candidates: Candidates, codes: bytes) -> list[float]:
    """The chance that each of these candidates is the secret."""
    weights, each = _counted_weights(candidates), each_code(codes, candidates.rules.pegs)
    if weights is None:
        return [1 / candidates.count()] * len(each)
    return [weights.of(code) / weights.sum for code in each]


def outcome_chances(
    candidates: Candidates, guess: bytes, profile: dict[int, int]
) -> dict[int, float]:
    """The chance of each outcome in a guess's profile."""
    weights = _counted_weights(candidates)
    if weights is None:
        return {outcome: size / candidates.count() for outcome, size in profile.items()}
    masses = part_masses(candidates, weights, guess, profile)
    whole = sum(masses.values())
    return {outcome: mass / whole for outcome, mass in masses.items()}


def part_masses(
    candidates: Candidates, weights: Weights, guess: bytes, profile: dict[int, int]
) -> dict[int, int]:
    """The whole weight of each part. A likely code's part is there even if a sample missed it."""
    rules = candidates.rules
    parts = Scorer(rules).split(guess, b"".join(weights.given))
    masses = {}
    for outcome in profile | parts:
        listed = each_code(parts.get(outcome, b""), rules.pegs)
        others = max(0, profile.get(outcome, 0) - len(listed))
        masses[outcome] = sum(map(weights.whole, listed)) + others * weights.whole_default
    return masses


def _counted_weights(candidates: Candidates) -> Weights | None:
    """The unequal weights of the candidates, by their best count rather than by a preview's."""
    weights = candidates.unequal_weights
    if weights is None or candidates.count() == candidates.rough_count():
        return weights
    return candidates.weights_among(candidates.count())
