cimport cython
from libc.stdint cimport uint32_t

from mmfast._core.search.branch_and_bound cimport BranchAndBound
from mmfast._core.search.depth_search cimport DepthSearch
from mmfast._core.search.parts cimport Part


@cython.final
cdef class TieBreak(DepthSearch):
    cdef BranchAndBound costs  # says which guesses have the least cost
    cdef bint is_small_game  # whether all guesses compete in sets of any size
    cdef int worst  # of the tree that `choose` last chose; only a bound if the set had no rivals

    cdef uint32_t choose(self, Part* part) except? 0 nogil
    cdef size_t rivals_of(self, const Part* part) noexcept nogil
