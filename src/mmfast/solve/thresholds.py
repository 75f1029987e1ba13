"""How much work each method of `dispatch` may do, and so how large a position it takes on.

A method is tried only if its estimated work fits its budget. Estimates go by a position's *size*,
which is secrets times guesses: the cells of its feedback matrix. Budgets and estimates are both in
the `Meter`'s units, so an answer is the same on any machine.
"""

from mmfast._core.scan.anagram import AnagramScanner
from mmfast._core.scan.choice import scanner_for
from mmfast._core.scan.multiset import MultisetScanner
from mmfast._core.scan.tile import TileScanner
from mmfast._core.scan.weighted import WeightedScanner
from mmfast._core.search.problem import DEEPEST, Problem
from mmfast.candidates.anagrams import most_anagrams
from mmfast.candidates.enumeration import MOST_LISTED
from mmfast.candidates.listing import Candidates
from mmfast.candidates.pool import has_few_parts, pool_of, pool_size
from mmfast.solve.objective import Objective

SECOND = 20_000_000_000  # about, on a fast core
ADVICE_BUDGET = SECOND  # for one piece of `auto`'s advice
ASIDE_BUDGET = SECOND // 4  # for work that only improves advice, or adds to it
PATIENT_BUDGET = 10 * SECOND  # for a ranking, a review, or one guess of a heuristic that is named
BUILD_BUDGET = 300 * SECOND  # how long `build` tries for a proof before it asks
BRIEF = 4  # a search that is one among many gets this many times less

PROVABLE_SIZE = 120_000_000  # past this, a proof may take hours
LARGEST_SIZE = 1 << 39  # for any search or tree, however long the user will wait

# The work of the narrowest beam search and its tree, for each cell. Measured, at the slow end.
BEAM_WORK: dict[type, int] = {
    MultisetScanner: 24,
    AnagramScanner: 32,
    TileScanner: 115,
    WeightedScanner: 160,
}
OTHER_BEAM_WORK = 80
PROOF_FACTOR = 8  # a proof takes at least about so many times that


def size_of(candidates: Candidates) -> int:
    return candidates.rough_count() * pool_size(candidates)


def size_in_words(candidates: Candidates) -> str:
    about = "about " if candidates.moves and candidates.preview.is_estimated else ""
    return f"{about}{candidates.rough_count():,} secrets and {pool_size(candidates):,} guesses"


def has_end(candidates: Candidates) -> bool:
    """Whether the codes can be listed, and a game ends within the search's depth."""
    return candidates.preview.is_listed and most_anagrams(candidates) <= DEEPEST


def may_search(candidates: Candidates) -> bool:
    is_small = pool_size(candidates) <= MOST_LISTED and size_of(candidates) <= LARGEST_SIZE
    return is_small and has_few_parts(candidates) and has_end(candidates)


def may_beam(candidates: Candidates) -> bool:
    return beam_fits(candidates, ADVICE_BUDGET)


def may_prove(candidates: Candidates, first: bytes | None = None) -> bool:
    if not may_search(candidates):
        return False
    size = _proof_size(candidates, first)
    if beam_fits(candidates, ADVICE_BUDGET // PROOF_FACTOR, size):
        return True
    # The anagram scanner reads few of the cells, so its proof is worth a try wherever a beam is.
    is_possible = not candidates.rules.rule.tells_places and may_beam(candidates)
    return is_possible and _scanner(candidates) is AnagramScanner


def beam_fits(candidates: Candidates, budget: int, size: int | None = None) -> bool:
    """Whether the narrowest beam is likely to end within the budget, on a set of this size."""
    size = size or size_of(candidates)
    if size * min(BEAM_WORK.values()) > budget or not may_search(candidates):
        return False
    # Asking which scanner serves takes longer than solving a tiny position.
    return size * 2 * max(BEAM_WORK.values()) <= budget or size * _beam_work(candidates) <= budget


def is_provable(candidates: Candidates, objective: Objective) -> bool:
    """Whether `build` starts on a proof unasked. A whole game has the most symmetry."""
    is_start = not candidates.moves and objective.is_plain
    if size_of(candidates) <= PROVABLE_SIZE or may_prove(candidates):
        return True
    is_near = is_start and candidates.rules.pegs < 6 and size_of(candidates) <= 2.5 * PROVABLE_SIZE
    return is_near and _scanner(candidates) is MultisetScanner


def proof_budget(candidates: Candidates, scanner: type, first: bytes | None) -> int:
    """The share of the advice's budget that a proof gets, by how likely it is to need no more."""
    if _has_marks(candidates) or scanner is AnagramScanner:  # such a proof seldom fails
        return ADVICE_BUDGET
    if scanner is not MultisetScanner:
        return 3 * ADVICE_BUDGET // 5
    budget = ADVICE_BUDGET // 2
    # A larger position is proven only if it has much symmetry, and then soon. With five pegs or
    # more, the work grows faster still past about 750 secrets.
    is_steep = candidates.rules.pegs > 4 and candidates.count() > 750
    work = _proof_size(candidates, first) * BEAM_WORK[scanner] * PROOF_FACTOR
    return budget if work * (2 if is_steep else 1) <= budget else budget // BRIEF**2


def beam_shape(candidates: Candidates, budget_divisor: int) -> tuple[int, tuple[int, ...]]:
    """The openings that a beam starts with, and its widths, each of which drops half of them.

    In a small set, a guess of low rank can be the best by 2%, so more openings are tried there.
    """
    is_small = budget_divisor == 1 and size_of(candidates) * max(BEAM_WORK.values()) <= ASIDE_BUDGET
    return (16, (1, 3, 8, 24)) if is_small else (6, (2, 5, 12, 24))


def _proof_size(candidates: Candidates, first: bytes | None) -> int:
    """After a given first guess, its largest part is what counts."""
    secrets = max(candidates.profile(first).values()) if first else candidates.count()
    return secrets * (secrets if candidates.rules.guesses == "possible" else pool_size(candidates))


def _beam_work(candidates: Candidates) -> int:
    """With weights and few outcomes, no scan rules guesses out, and a beam ranks them all."""
    scanner = _scanner(candidates)
    ranks_all = scanner is WeightedScanner and not _has_marks(candidates)
    return BEAM_WORK.get(scanner, OTHER_BEAM_WORK) * (2 if ranks_all else 1)


def _scanner(candidates: Candidates) -> type:
    return scanner_for(Problem(pool_of(candidates), candidates.codes(), candidates.whole_weights))


def _has_marks(candidates: Candidates) -> bool:
    return candidates.rules.rule.has_pegs and not candidates.rules.rule.count_names
