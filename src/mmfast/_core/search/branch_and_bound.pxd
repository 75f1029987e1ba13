cimport cython
from libc.stdint cimport int64_t, uint32_t

from mmfast._core.search.depth_search cimport DepthSearch, Recursion
from mmfast._core.search.guesses cimport GuessList
from mmfast._core.search.parts cimport Part, Split


cdef struct Result:  # what is known of a set's cost with one guess
    int64_t bound  # it costs at least this
    bint exact  # whether it costs just that
    int height  # if so, a tree of that cost finds every secret within so many guesses


@cython.final
cdef class BranchAndBound(Recursion):
    cdef DepthSearch depths  # says which sets can keep to the problem's limit
    cdef int64_t expansions, trials  # the sets whose guesses were tried, and those guesses

    cdef int settle(self, Part* part, int64_t beta, int effort) except -1 nogil
    cdef int settle_within_limit(self, Part* part, int64_t beta) except -1 nogil
    cdef int expand(self, Part* part, int64_t beta, int effort) except -1 nogil
    cdef int order_leaders(self, const Part* part, GuessList* guesses) except -1 nogil
    cdef int try_guesses(self, const Part* part, GuessList* guesses, int effort,
                         Result* best) except -1 nogil
    cdef int try_guess(self, const Part* whole, uint32_t guess, int64_t beta, int effort,
                       Result* result) except -1 nogil
    cdef int raise_parts(self, Split* split, int64_t beta, int round) except -1 nogil
    cdef int raise_part(self, Split* split, Part* part, int64_t gain, int effort) except -1 nogil
    cdef int share_slack(self, Split* split, int64_t beta) except -1 nogil
    cdef int impose_limit(self, Split* split, int64_t beta) except -1 nogil
    cdef GuessList* prepare_guesses(self, Part* part, int64_t beta) except NULL nogil
