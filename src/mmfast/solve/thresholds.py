"""How large a position each method of `dispatch` takes on, and how much work it may do."""

from mmfast._core.scan.anagram import AnagramScanner
from mmfast._core.scan.choice import scanner_for
from mmfast._core.scan.multiset import MultisetScanner
from mmfast._core.search.problem import DEEPEST, Problem
from mmfast.candidates.anagrams import most_anagrams
from mmfast.candidates.enumeration import MOST_LISTED
from mmfast.candidates.listing import Candidates
from mmfast.candidates.pool import has_few_parts, pool_of, pool_size
from mmfast.solve.names import CUSTOM
from mmfast.solve.objective import Objective

# Sizes are secrets times guesses: the cells of the position's feedback matrix.
PROOF_SIZE = 40_000_000  # past this, `auto` would try for a proof in vain
MARKS_PROOF_SIZE = 20_000_000  # the same with a mark for each peg
ANAGRAM_PROOF_SIZE = 600_000_000  # the same for the anagram scanner, which reads few of the cells
BEAM_SIZE = 600_000_000  # past this, not even the narrowest beam is quick
HUGE_POOL, HUGE_POOL_BEAM_SIZE = 600_000, 140_000_000  # where one frame may hold every cell
PROVABLE_SIZE = 120_000_000  # past this, a proof may take hours
PROVABLE_START_SIZE = 300_000_000  # the same before any move, for 4 or 5 pegs by multiset
ESTIMATE_SIZE = 1 << 32  # past this, one probe for the time left takes minutes
SEARCH_SIZE = TREE_SIZE = 1 << 39
QUICK_TREE_SIZE = 250_000_000  # up to this, a heuristic's advice comes with its whole tree
SLOWNESS = {"minimax": 1, "entropy": 8, "expected-size": 8, "most-parts": 8, CUSTOM: 100}

# Where the guesses are sampled or not scored at all, only the secrets count.
CANDIDATE_TREE_SECRETS = 100_000  # for a tree that guesses only candidates
QUICK_SAMPLED_SECRETS = 30
SAMPLED_TREE_SECRETS = 30_000
QUICK_BLIND_SECRETS = 40_000
BLIND_TREE_SECRETS = 1 << 20

# Budgets are counted work, so that an answer is the same on any machine.
SECOND = 20_000_000_000  # about
PROOF_BUDGET = 2 * SECOND // 5  # with the multiset scan
# With that and a wide pool, by pegs: less where a proof ends either early or very late.
WIDE_PROOF_BUDGETS = {4: PROOF_BUDGET, 5: SECOND // 12, 6: SECOND // 5}
LIKELY_PROOF_SECRETS = 750  # with five pegs, more are proven in that only if they have symmetry
MARKS_PROOF_BUDGET = ANAGRAM_PROOF_BUDGET = SECOND
FIRST_TREE_BUDGET = 3 * SECOND // 2  # for the narrowest beam
BEAM_BUDGET = SECOND // 4  # for the wider ones together
FIT_BUDGET = SECOND // 2  # to decide whether any tree keeps to a limit
AUTO_BUDGET = 2 * SECOND  # for any other proof
QUICK_PART_BUDGET = SECOND // 2  # for each branch of a heuristic's quick tree
GRADING_BUDGET = 10 * SECOND  # for all the totals of one ranking or review
BUILD_BUDGET = 300 * SECOND  # how long `build` tries for a proof before it asks
WIDE_POOL, MANY_WORDS, MANY_OUTCOMES = 25_000, 2000, 32
BRIEF = 4  # an aside, or one guess among many, gets this many times less

# The openings that a beam starts with, and its widths, each of which drops half of them.
BEAM = 6, (2, 5, 12, 24)
SMALL_BEAM = 16, (1, 3, 8, 24)  # in a small set, a guess of low rank can be the best by 2%
SMALL_BEAM_SIZE = 25_000_000


def size_of(candidates: Candidates) -> int:
    return candidates.rough_count() * pool_size(candidates)


def size_in_words(candidates: Candidates) -> str:
    about = "about " if candidates.moves and candidates.preview.is_estimated else ""
    return f"{about}{candidates.rough_count():,} secrets and {pool_size(candidates):,} guesses"


def has_end(candidates: Candidates) -> bool:
    """Whether the codes can be listed, and a game ends within the search's depth."""
    return candidates.preview.is_listed and most_anagrams(candidates) <= DEEPEST


def may_search(candidates: Candidates) -> bool:
    is_small = pool_size(candidates) <= MOST_LISTED and size_of(candidates) <= SEARCH_SIZE
    return is_small and has_few_parts(candidates) and has_end(candidates)


def may_prove(candidates: Candidates, first: bytes | None = None) -> bool:
    """After a given first guess, its largest part is what counts."""
    if not may_search(candidates):
        return False
    secrets = max(candidates.profile(first).values()) if first else candidates.count()
    guesses = secrets if candidates.rules.guesses == "possible" else pool_size(candidates)
    if PROOF_SIZE < secrets * guesses <= ANAGRAM_PROOF_SIZE:
        return _has_anagram_scan(candidates)
    return secrets * guesses <= (MARKS_PROOF_SIZE if _has_marks(candidates) else PROOF_SIZE)


def may_beam(candidates: Candidates) -> bool:
    most = BEAM_SIZE if pool_size(candidates) <= HUGE_POOL else HUGE_POOL_BEAM_SIZE
    return size_of(candidates) <= most and may_search(candidates)


def has_quick_trees(candidates: Candidates) -> bool:
    """Whether the heuristics that are slower than minimax still build a whole tree quickly."""
    return size_of(candidates) * SLOWNESS["entropy"] <= QUICK_TREE_SIZE


def is_provable(candidates: Candidates, objective: Objective) -> bool:
    """Whether `build` starts on a proof unasked. A whole game has the most symmetry."""
    is_start = not candidates.moves and objective.is_plain
    if PROVABLE_SIZE < size_of(candidates) <= ANAGRAM_PROOF_SIZE and _has_anagram_scan(candidates):
        return True
    if PROVABLE_SIZE < size_of(candidates) <= PROVABLE_START_SIZE:
        return is_start and candidates.rules.pegs < 6 and _scanner(candidates) is MultisetScanner
    return size_of(candidates) <= PROVABLE_SIZE


def proof_budget(candidates: Candidates, scanner: type) -> int:
    rules, guesses = candidates.rules, pool_size(candidates)
    if _has_marks(candidates):
        return MARKS_PROOF_BUDGET
    if scanner is AnagramScanner:
        return ANAGRAM_PROOF_BUDGET
    if scanner is MultisetScanner:
        if guesses <= WIDE_POOL:
            return PROOF_BUDGET
        is_unlikely = rules.pegs == 5 and candidates.count() > LIKELY_PROOF_SECRETS
        return WIDE_PROOF_BUDGETS[rules.pegs] // (BRIEF if is_unlikely else 1)
    # Less where what may follow takes a while too, or where scans are slower.
    is_large = guesses > (MANY_WORDS if rules.words else HUGE_POOL)
    return AUTO_BUDGET // (4 if is_large else 1) // max(1, rules.win // MANY_OUTCOMES)


def beam_shape(candidates: Candidates, budget_divisor: int) -> tuple[int, tuple[int, ...]]:
    return SMALL_BEAM if budget_divisor == 1 and size_of(candidates) <= SMALL_BEAM_SIZE else BEAM


def _scanner(candidates: Candidates) -> type:
    return scanner_for(Problem(pool_of(candidates), candidates.codes(), candidates.whole_weights))


def _has_anagram_scan(candidates: Candidates) -> bool:
    is_possible = not candidates.rules.rule.tells_places and may_search(candidates)
    return is_possible and _scanner(candidates) is AnagramScanner


def _has_marks(candidates: Candidates) -> bool:
    """Then the work follows the size closely, so a proof that is begun is nearly always ended."""
    return candidates.rules.rule.has_pegs and not candidates.rules.rule.count_names
