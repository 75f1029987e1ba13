cimport cython
from libc.stdint cimport uint8_t, uint32_t

from mmfast._core.buffers cimport Buffer
from mmfast._core.kernels cimport MM_BLOCK, mm_scoring


cdef enum:
    MAX_COLORS = 64
    MAX_OUTCOMES = 160  # of any rule that gives counts: 16 pegs have 153
    BYTE_OUTCOMES = 256


cdef enum Method:  # how a rule scores
    COUNTS  # exact matches and symbols in common, the same in either direction
    PRESENCE  # exact matches, and the pegs of the guess whose symbol is anywhere in the secret
    MARKS  # a mark for each peg
    TABLE  # by looking up


@cython.final
cdef class Scorer:
    cdef Method method  # chosen by the rule
    cdef readonly bint has_many_outcomes  # too many to count each in turn, for every guess
    cdef mm_scoring scoring  # for COUNTS and PRESENCE
    cdef int pegs, colors, win  # as in the rules
    cdef bytes storage  # owns the cells
    cdef const uint8_t* cells  # for TABLE: a row for each guess
    cdef uint32_t guesses, secrets  # its shape

    cdef int read_counts(self, rule) except -1
    cdef size_t count_codes(self, bytes codes) except? 0
    cdef int outcome(self, const uint8_t* guess, const uint8_t* secret) noexcept nogil
    cdef dict split_wide(self, const uint8_t* guess, bytes codes)


@cython.final
cdef class Planes:
    cdef Scorer scorer  # the game's rule
    cdef Buffer buffer  # owns the planes
    cdef size_t count, width, stride  # the codes; those padded; bytes from plane to plane

    cdef int load(self, const uint8_t* codes, const uint32_t* ids, size_t count) except -1 nogil
    cdef int load_numbers(self, const uint8_t* codes, const uint32_t* ids) except -1 nogil
    cdef void score(self, const uint8_t* code, size_t first, size_t width,
                    uint8_t* row) noexcept nogil
    cdef void answer(self, const uint8_t* guess, int first_peg, uint8_t* row) noexcept nogil
    cdef void answer_wide(self, const uint8_t* guess, uint8_t* scratch,
                          uint32_t* row) noexcept nogil
    cdef int fill_run(self, const uint8_t* codes, size_t rows, uint8_t* cells) noexcept nogil
    cdef int fill_each(self, const uint8_t* codes, size_t rows, void* cells) except -1 nogil


cdef inline size_t padded(size_t count) noexcept nogil:
    return (count + MM_BLOCK - 1) // MM_BLOCK * MM_BLOCK


cdef inline size_t stride_for(size_t width) noexcept nogil:
    # An odd number of cache lines, so that rows do not compete for the same cache sets.
    return width + 64
