cimport cython
from libc.stdint cimport uint8_t, uint64_t

from mmfast._core.kernels cimport MM_MAX_PEGS
from mmfast._core.scoring cimport MAX_COLORS
from mmfast._core.symmetry cimport Symmetry


cdef struct PegSwap:  # two pegs trade places, and each takes the other's names for its colours
    int left, right
    uint8_t to_left[MAX_COLORS]  # by colour on the right peg: what it becomes on the left one
    uint8_t to_right[MAX_COLORS]  # the reverse


@cython.final
cdef class PegwiseSymmetry(Symmetry):
    cdef uint8_t lowest[MM_MAX_PEGS][MAX_COLORS]  # each colour's lowest twin on each peg
    cdef PegSwap swaps[MM_MAX_PEGS * MM_MAX_PEGS]  # those that keep the set
    cdef int swap_count  # how many those are

    cdef bint are_twins(self, int peg, int lower, int higher) noexcept nogil
    cdef bint complete_swap(self, PegSwap* swap) noexcept nogil


@cython.final
cdef class MissSymmetry(Symmetry):
    cdef uint64_t misses[MM_MAX_PEGS]  # a bit for each colour that is sure to miss on each peg
