cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t

from mmfast._core.buffers cimport Buffer
from mmfast._core.kernels cimport MM_MAX_ROWS, mm_rows
from mmfast._core.scan.row_frames cimport RowFrame
from mmfast._core.search.guesses cimport Wanted
from mmfast._core.search.parts cimport Part
from mmfast._core.search.workspace cimport Workspace


@cython.final
cdef class RowBounds:
    cdef Workspace space  # this thread's
    cdef const RowFrame* frame  # of the set last measured
    cdef const uint8_t* row_pointers[MM_MAX_ROWS]  # that set's rows there
    cdef mm_rows rows  # the same, as the kernels take them
    cdef Buffer buffer  # owns the next two
    cdef uint8_t* savings  # by column
    cdef uint8_t* gaps  # by column
    cdef int best_saving  # the highest that a guess has
    cdef int ideal_saving  # the highest that a guess could have; gaps are counted from this
    cdef int64_t scans  # how many sets were measured

    cdef void probe(self, Part* part, const RowFrame* frame) noexcept nogil
    cdef int scan(self, Part* part, const RowFrame* frame) except -1 nogil
    cdef int shortlist(self, Part* part, const RowFrame* frame, Wanted wanted,
                       uint32_t* columns) except -1 nogil
    cdef int measure(self, Part* part, const RowFrame* frame, int enough) except -1 nogil
    cdef int find_gaps(self, int ideal, int part_room, int cutoff, int enough) except -1 nogil
    cdef int64_t ideal_bound(self, const Part* part) noexcept nogil
    cdef int64_t least_with_uneven_prices(self, const Part* part) noexcept nogil
