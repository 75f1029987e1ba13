"""The question that a search answers."""

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from mmfast._core.buffers cimport release, reserve
from mmfast._core.scoring cimport BYTE_OUTCOMES

DEEPEST = MAX_DEPTH
UNBOUNDED = INFINITE

# Ranks are fixed-point numbers, so that guesses come in the same order on every machine.
cdef int LOG_BITS = 12
cdef int64_t MANY_OUTCOMES_ONE = 1 << 16
cdef int64_t KNEE = 10  # with many outcomes, the size from which a part's secrets cost a guess more


cdef int64_t log2_fixed(uint64_t value) noexcept:
    cdef int64_t result = 0
    while value >> (result + 1):
        result += 1
    value = (value << 30) >> result
    for _ in range(LOG_BITS):  # squaring doubles the logarithm, and so brings up its next bit
        value = value * value >> 30
        result = 2 * result + (value >> 31)
        value >>= value >> 31
    return result


cdef bint any_repeats(bytes codes, int pegs):
    for start in range(0, len(codes), pegs):
        if len(set(codes[start:start + pegs])) < pegs:
            return True
    return False


@cython.final
cdef class Problem:
    """Everything that decides what a tree costs and which trees are allowed.

    The pool has the rule and the guesses, and says which of them are allowed after which moves.
    Every secret that is not yet found pays its weight times `prices[depth]` for each guess, and
    the price is 1 past the end of that list. So with no weights and no prices, the cost of a tree
    is its total number of guesses. With a `limit`, no secret may take more guesses than that.

    A problem never changes, so threads may share it.
    """

    def __cinit__(self, Pool pool not None, bytes secrets not None, weights=None, prices=(),
                  limit=None):
        if len(prices) > MAX_DEPTH or min(prices, default=1) < 1:
            raise ValueError("prices must be few and positive")
        self.pool, self.largest_set = pool, pool.scorer.count_codes(secrets)
        if pool.win >= BYTE_OUTCOMES and self.largest_set >= BYTE_OUTCOMES:
            raise ValueError("a guess may make more parts than a byte can number")
        self.uniform_from = len(prices)
        for depth in range(MAX_DEPTH + 3):  # a zero ends the array
            self.price[depth] = prices[depth] if depth < self.uniform_from else 1
        self.limit = NO_LIMIT if limit is None else max(0, min(limit, <int>MAX_DEPTH))
        if weights is not None:
            self.read_weights(secrets, weights)
        self.is_counted_in_simd = weights is None and not pool.scorer.has_many_outcomes
        # Renaming one peg can make a repeat, so the pool must allow those. And if no secret has
        # one, a renaming seldom keeps a set unless all pegs share it.
        self.renames_by_peg = (pool.ignores_common and pool.permutable
                               and (pool.repeats or pool.only_candidates)
                               and any_repeats(secrets, pool.pegs))
        self.choose_ranks()

    def __dealloc__(self):
        release(&self.weight_buffer)
        release(&self.rank_buffer)

    cdef int read_weights(self, bytes secrets, weights) except -1:
        cdef size_t i, size = self.pool.size * sizeof(int64_t)
        cdef int64_t* by_id = <int64_t*>reserve(&self.weight_buffer, size)
        cdef const uint32_t* ids = self.pool.identify(secrets, &self.rank_buffer)
        if len(weights) != self.largest_set or min(weights) < 0:
            raise ValueError("each secret needs a weight of 0 or more")
        memset(by_id, 0, size)
        for i in range(self.largest_set):
            by_id[ids[i]] = weights[i]
        self.weights = by_id
        return 0

    cdef int choose_ranks(self) except -1:
        """A guess's rank is a score, not a place. It estimates the cost, and low ranks go first.

        With few outcomes a part's cost grows like size * log(size). With many, a part of up to
        about KNEE secrets is told apart by one more guess. Both formulas subtract a constant for
        each part, which favours a guess with more parts.
        """
        cdef bint has_many = self.pool.scorer.has_many_outcomes
        cdef int64_t size, one = MANY_OUTCOMES_ONE if has_many else 1 << LOG_BITS
        self.ranks = <int64_t*>reserve(&self.rank_buffer, (self.largest_set + 1) * sizeof(int64_t))
        self.ranks[0] = 0
        for size in range(1, <int64_t>self.largest_set + 1):
            self.ranks[size] = (one * size * size // (KNEE + size) if has_many
                                else size * log2_fixed(size)) - one
        self.win_rank = self.ranks[1] - one if has_many else -4 * one
        return 0
