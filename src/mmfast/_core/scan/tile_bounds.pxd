cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t

from mmfast._core.buffers cimport Buffer
from mmfast._core.kernels cimport mm_tiled_set
from mmfast._core.scan.tiles cimport TileFrame
from mmfast._core.search.guesses cimport Wanted
from mmfast._core.search.parts cimport Part, id_at
from mmfast._core.search.workspace cimport Workspace


cdef enum:
    PROBED_UP_TO = 16  # secrets; for more, a probe seldom gains
    SOLVED_UP_TO = 48  # see `Scanner.solved_up_to`


@cython.final
cdef class TileBounds:
    cdef Workspace space  # this thread's
    cdef const TileFrame* frame  # of the set being scanned
    cdef mm_tiled_set set  # that set, as the kernels take it
    cdef const int64_t* price  # the prices from its depth on
    cdef Buffer buffer  # owns the next two
    cdef uint8_t* values  # by column: what the kernel found, in the tiles that were read
    cdef uint8_t* allowed_most  # the frame's `most`, with 0 for each guess that the hints forbid
    cdef size_t read  # how many tiles were read
    cdef int windows, most_windows  # for the next tile, and as many as the frame can need
    cdef size_t best  # the column of the least bound so far
    cdef int64_t scans  # how many sets were measured

    cdef void probe(self, Part* part, const TileFrame* frame) noexcept nogil
    cdef void start(self, const Part* part, const TileFrame* frame) noexcept nogil
    cdef int scan(self, Part* part, int64_t beta) except -1 nogil
    cdef int shortlist(self, const Part* part, Wanted wanted, uint32_t* guesses) except -1 nogil
    cdef int advance(self, int too_few) except -1 nogil
    cdef size_t run_end(self, int too_few) noexcept nogil
    cdef void adapt(self, int misses) noexcept nogil
    cdef int most_parts(self, int too_few, int enough) except -1 nogil
    cdef int count_parts(self, size_t column) noexcept nogil
    cdef int parts_at_most(self, size_t column) noexcept nogil
    cdef int parts_to_beat(self, int64_t beta) noexcept nogil
    cdef int64_t bound_of(self, int parts, bint is_candidate) noexcept nogil


cdef bint leaves_pairs(const TileFrame* frame, const Part* part, size_t column) noexcept nogil


cdef inline size_t column_at(const TileFrame* frame, const Part* part, size_t i) noexcept nogil:
    """The column in which the set's i-th secret is the guess."""
    return frame.column_of[id_at(part, i)]
