cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from mmfast._core.buffers cimport Buffer
from mmfast._core.kernels cimport mm_multiset
from mmfast._core.pool cimport Pool


@cython.final
cdef class Arrangements:
    cdef bint is_naive  # whether the rule is the naive one, not the standard one
    cdef int last_parts  # the outcomes with every peg in common, the win aside
    cdef int outside_saving  # the most parts of the secrets that lack some peg of a guess
    cdef size_t count  # multisets
    cdef size_t width  # the same, padded for the kernels
    cdef mm_multiset* multisets  # each one's colours, and its pattern's outcomes
    cdef uint64_t* colors  # by multiset: a bit for each of its colours
    cdef uint8_t* commons  # [secret's * width + guess's]: the pegs that two multisets share
    cdef uint32_t* ids  # [starts[multiset] + arrangement]: its id in the pool
    cdef uint32_t* starts  # in the same buffer
    cdef uint16_t* multiset_of  # by id
    cdef Buffer multiset_buffer, color_buffer, common_buffer, id_buffer, place_buffer  # own those

    cdef int add(self, Pool pool, size_t place, bytes colors, pattern) except -1
    cdef int compare(self, Pool pool, bytes codes) except -1


cdef bint has_arrangements(Pool pool) except -1
cdef Arrangements arrangements_of(Pool pool)
