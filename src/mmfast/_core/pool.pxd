cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t

from mmfast._core.buffers cimport Buffer
from mmfast._core.scoring cimport Planes, Scorer


@cython.final
cdef class Pool:
    cdef readonly Scorer scorer  # the game's rule
    cdef readonly size_t size  # how many codes
    cdef bytes storage  # owns the next
    cdef const uint8_t* codes  # by id, a byte for each peg
    cdef Planes planes  # the same, as the kernels take them
    cdef int pegs, colors, win  # as in the rules
    cdef bint only_candidates  # whether only a set's own secrets may be guessed
    cdef bint is_hard_mode  # whether a guess must use the hints of the earlier moves
    cdef bint permutable  # whether relabelling pegs and colours keeps the pool
    cdef bint ignores_common  # whether only the exact matches count, and the search may use that
    cdef bint ignores_places  # whether anagrams score alike, and are allowed alike
    cdef bint repeats  # whether a guess may repeat a colour
    cdef int zero  # the colour that no guess starts with, or -1
    cdef Buffer index_buffer  # owns the next
    cdef int32_t* index  # ids by their codes' numbers, or by a hash of those; -1 where empty
    cdef int hash_bits  # 0 if the index is not hashed
    cdef Py_buffer matrix  # a row for each secret, if outcomes are read and not scored
    cdef Buffer matrix_places  # by id: its column there, then its row
    cdef size_t matrix_width  # 0 without a matrix

    cdef int build_index(self) except -1
    cdef int64_t locate(self, const uint8_t* code) noexcept nogil
    cdef int64_t find(self, const uint8_t* code, const uint32_t* ids, size_t count) noexcept nogil
    cdef uint32_t* identify(self, bytes codes, Buffer* ids) except NULL
    cdef uint32_t id_of(self, bytes code) except? 0
    cdef bytes code_of(self, uint32_t id)
    cdef int outcome(self, uint32_t guess, uint32_t secret) noexcept nogil


@cython.final
cdef class Columns:
    cdef Pool pool  # the codes that may be guessed
    cdef Planes gathered  # the guesses, if they were given by id
    cdef const uint32_t* ids  # those ids, or NULL for a range of the pool
    cdef size_t first, count, width  # where the range starts; the guesses; and those padded

    cdef int load(self, const uint32_t* ids, size_t count) except -1 nogil
    cdef void load_range(self, size_t first, size_t count) noexcept nogil
    cdef void row(self, uint32_t secret, uint8_t* row) noexcept nogil
    cdef void answer(self, uint32_t guess, uint8_t* row) noexcept nogil
    cdef void copy_row(self, uint32_t secret, uint8_t* row) noexcept nogil
