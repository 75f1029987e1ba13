from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from mmfast._core.buffers cimport Buffer
from mmfast._core.kernels cimport MM_MAX_PEGS
from mmfast._core.pool cimport Pool
from mmfast._core.scoring cimport MAX_COLORS


cdef struct Relabelling:  # a code's image has color[code[peg[i]]] at peg i
    uint8_t peg[MM_MAX_PEGS]
    uint8_t color[MAX_COLORS]


cdef class Symmetry:
    cdef Pool pool  # the codes that may be guessed
    cdef const int64_t* weights  # by id, or NULL if all secrets are equally likely
    cdef const uint32_t* members  # the ids of the set last examined
    cdef size_t size  # how many those are
    cdef uint32_t uses[MM_MAX_PEGS][MAX_COLORS]  # the members with each colour at each peg
    cdef uint64_t peg_signature[MM_MAX_PEGS]  # equal for pegs that might trade places
    cdef uint8_t lowest_twin[MAX_COLORS]  # by colour; itself if it has no lower one
    cdef uint8_t next_twin[MAX_COLORS]  # the next higher one, or itself
    cdef uint64_t needs[MAX_COLORS]  # a bit for the colour that a kept guess must use before it
    cdef bint has_twins  # whether any colour has one
    cdef Buffer element_buffer, member_buffer  # own the next two
    cdef uint8_t* is_member  # by id, during `find`
    cdef Relabelling* elements  # the identity, then those that reorder the pegs
    cdef int element_count  # how many those are
    cdef int generators[MM_MAX_PEGS]  # the elements whose products are the rest
    cdef int generator_count  # how many those are
    cdef uint8_t reached[5040]  # by the rank of an order of the pegs: whether an element has it

    cdef bint find_unused(self, const uint32_t* members, size_t size) noexcept nogil
    cdef bint find(self, const uint32_t* members, size_t size) noexcept nogil
    cdef size_t sift(self, uint32_t* items, size_t count, const uint32_t* ids) noexcept nogil
    cdef void mark_members(self, bint is_member) noexcept nogil
    cdef bint is_like(self, int64_t image, uint32_t member) noexcept nogil
    cdef bint is_lowest(self, uint32_t guess) noexcept nogil
    cdef void link_twins(self, int lower, int higher) noexcept nogil
    cdef void find_twins(self) noexcept nogil
    cdef bint same_uses(self, const uint8_t* peg, int color, int image) noexcept nogil
    cdef bint complete(self, Relabelling* relabelling) noexcept nogil
    cdef bint preserves(self, const Relabelling* relabelling) noexcept nogil
    cdef void try_orders(self, Relabelling* relabelling, int peg, uint32_t taken) noexcept nogil
    cdef void try_swaps(self) noexcept nogil
    cdef void close_group(self, const Relabelling* generator) noexcept nogil
