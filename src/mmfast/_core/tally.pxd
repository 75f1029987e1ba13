cimport cython
from libc.stdint cimport uint8_t, uint32_t

from mmfast._core.buffers cimport Buffer
from mmfast._core.kernels cimport MM_MAX_ROWS, mm_rows
from mmfast._core.meter cimport Meter
from mmfast._core.pool cimport Columns, Pool
from mmfast._core.symmetry cimport Symmetry


cdef enum:
    TILE = 512


@cython.final
cdef class Tally:
    cdef Pool pool  # the codes that may be guessed
    cdef Meter meter  # this thread's count of work
    cdef Columns columns  # scores the tile's guesses
    cdef Symmetry symmetry  # finds the guesses that can be left out
    cdef const uint32_t* secrets  # the ids of the set
    cdef const uint32_t* source  # the ids to take guesses from, or NULL for the pool
    cdef size_t secret_count  # how many the set has
    cdef size_t at, end  # what is left of the source
    cdef bint symmetric  # whether the set has a symmetry to use
    cdef uint32_t guesses[TILE]  # the ids of the tile
    cdef size_t count, width  # how many those are, and that padded
    cdef Buffer row_buffer, byte_buffer, size_buffer  # own the rows and both kinds of size
    cdef const uint8_t* rows[MM_MAX_ROWS]  # by secret of a chunk: its outcomes against the tile
    cdef mm_rows chunk  # the same, as the kernels take them
    cdef uint8_t* small_sizes  # the last chunk's parts
    cdef uint32_t* sizes  # the parts over all chunks

    cdef void start(self, const uint32_t* secrets, size_t count, bint use_symmetry) noexcept nogil
    cdef void walk(self, const uint32_t* source, size_t first, size_t end) noexcept nogil
    cdef int advance(self) except -1 nogil
    cdef int score_chunk(self, size_t first) except -1 nogil
    cdef int load_tile(self) except -1 nogil
    cdef void widen(self, bint add) noexcept nogil
