cimport cython
from libc.stdint cimport uint32_t, uint64_t

from mmfast._core.buffers cimport Buffer
from mmfast._core.enumerate.clues cimport Clues
from mmfast._core.kernels cimport MM_MAX_PEGS
from mmfast._core.meter cimport Meter
from mmfast._core.scoring cimport MAX_COLORS


cdef struct Tail:  # kept at its number, which is 1 + its colours read as digits
    uint32_t check, next


@cython.final
cdef class TailTable:
    cdef Clues clues  # the moves
    cdef Meter meter  # this thread's count of work
    cdef int start, bits  # a tail's first peg, and the bits of a key that pick its chain
    cdef uint64_t keys[MM_MAX_PEGS][MAX_COLORS]  # of each colour at each peg
    cdef uint64_t target  # the sum of the keys of any code that fits
    cdef Buffer sum_buffer  # owns the next
    cdef uint64_t* sums  # by the pegs filled: each move's exact count
    cdef Tail* tails  # by number
    cdef uint32_t* chains  # the number of the first tail of each, or 0
    cdef uint64_t* seen  # a Bloom filter of the keys, small enough for the cache

    cdef int fill(self, int peg, uint32_t number, uint64_t key) except -1 nogil


cdef inline size_t chain_of(TailTable tails, uint64_t key) noexcept nogil:
    """The chain that holds any tail with this key. Four chains share a word of `seen`."""
    return key >> (64 - tails.bits)


cdef inline uint64_t marks_of(uint64_t key) noexcept nogil:
    return 1ULL << (key & 63) | 1ULL << (key >> 6 & 63) | 1ULL << (key >> 12 & 63)


cdef inline bint may_hold(TailTable tails, uint64_t key) noexcept nogil:
    return marks_of(key) & ~tails.seen[chain_of(tails, key) // 4] == 0
