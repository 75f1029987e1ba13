cimport cython
from libc.stdint cimport uint32_t

from mmfast._core.search.branch_and_bound cimport BranchAndBound
from mmfast._core.search.depth_search cimport DepthSearch
from mmfast._core.search.parts cimport Part


@cython.final
cdef class TieBreak(DepthSearch):
    cdef BranchAndBound costs  # says which guesses have the least cost
    cdef bint is_small_game  # whether all guesses compete in sets of any size
    cdef int fitted  # the guesses within which `choose` last found its tree

    cdef uint32_t choose(self, Part* part) except? 0 nogil
    cdef int worst_case(self, const Part* part) except -1 nogil
    cdef int list_ties(self, Part* part, uint32_t chosen, int worst, uint32_t* ties,
                       int room) except -1 nogil
    cdef size_t rivals_of(self, const Part* part) noexcept nogil
