cimport cython
from libc.stdint cimport uint8_t, uint64_t

from mmfast._core.buffers cimport Buffer
from mmfast._core.enumerate.clues cimport Clues
from mmfast._core.kernels cimport MM_MAX_PEGS
from mmfast._core.meter cimport Meter


cdef struct Multiset:
    uint8_t colors[MM_MAX_PEGS]  # ascending
    uint64_t end  # the arrangements of this multiset and all before it


@cython.final
cdef class Multisets:
    cdef Clues clues  # the moves
    cdef Meter meter  # this thread's count of work
    cdef Buffer sum_buffer  # owns the next two
    cdef uint64_t* sums  # by the pegs filled: each move's count in common
    cdef uint64_t* later  # by colour: the most that it and the higher ones can add
    cdef Multiset current  # the one being filled
    cdef Multiset* found  # those that fit, in order
    cdef size_t count, room  # how many those are, and how many `found` can hold
    cdef readonly bint complete  # false if there were too many to keep

    cdef int choose(self, int color, int filled, uint64_t arrangements) except -1 nogil
    cdef bint within_reach(self, int color, int filled) noexcept nogil
    cdef int keep(self, uint64_t arrangements) except -1 nogil
    cdef const Multiset* holding(self, uint64_t arrangement) noexcept nogil
