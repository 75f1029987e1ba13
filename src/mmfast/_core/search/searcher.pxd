cimport cython
from libc.stdint cimport int64_t, uint32_t

from mmfast._core.buffers cimport Buffer
from mmfast._core.pool cimport Pool
from mmfast._core.search.branch_and_bound cimport BranchAndBound
from mmfast._core.search.guesses cimport GuessList
from mmfast._core.search.parts cimport Part
from mmfast._core.search.scanner cimport Scanner
from mmfast._core.search.tie_break cimport TieBreak
from mmfast._core.search.workspace cimport Workspace


cdef struct Best:  # the guess to play in a set, and the figures of the tree that it starts
    int64_t cost
    uint32_t guess  # its id in the pool
    int worst
    bint is_candidate


@cython.final
cdef class Search:
    cdef Workspace space
    cdef Pool pool
    cdef Scanner scanner
    cdef BranchAndBound costs
    cdef TieBreak ties
    cdef Buffer guess_ids  # of the guesses given from Python

    cdef int find_best(self, const uint32_t* ids, size_t count, Best* best) except -1 nogil
    cdef int list_ties(self, const uint32_t* ids, size_t count, const Best* best, uint32_t* ties,
                       int room) except -1 nogil
    cdef const uint32_t* identify(self, bytes guesses) except NULL
    cdef int enter(self, Part* part, bytes codes, bytes played) except -1
    cdef int settle(self, Part* part, int64_t beta, int effort) except -1 nogil
    cdef GuessList* rank(self, bytes codes, bytes played, int limit) except NULL
    cdef bint find_perfect_guess(self, const Part* part, uint32_t* guess) noexcept nogil
