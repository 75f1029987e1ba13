cimport cython
from libc.stdint cimport int64_t

from mmfast._core.buffers cimport Buffer
from mmfast._core.pool cimport Pool


cdef enum:
    MAX_DEPTH = 128  # the most guesses that a search looks ahead
    NO_LIMIT = 2 * MAX_DEPTH


cdef extern from *:
    const int64_t INFINITE "((int64_t)1 << 62)"  # the cost of a set that has no tree


@cython.final
cdef class Problem:
    cdef readonly Pool pool  # the rule, and the codes that may be guessed
    cdef size_t largest_set  # how many secrets there are
    cdef const int64_t* weights  # by id, or NULL if every secret weighs 1
    cdef int64_t price[MAX_DEPTH + 4]  # by depth: what a weight of 1 pays for that guess; then a 0
    cdef int uniform_from  # from this depth on, every price is 1
    cdef int limit  # the most guesses that any secret may take, or NO_LIMIT
    cdef bint is_counted_in_simd  # no weights, and few enough outcomes to count each in turn
    cdef bint renames_by_peg  # whether the search renames each peg's colours separately
    cdef int64_t* ranks  # by size: what a part adds to the rank of a guess
    cdef int64_t win_rank  # and what the chance to win at once adds
    cdef Buffer weight_buffer, rank_buffer  # own the two arrays

    cdef int read_weights(self, bytes secrets, weights) except -1
    cdef int choose_ranks(self) except -1
