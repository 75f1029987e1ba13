cimport cython
from libc.stdint cimport uint8_t, uint32_t

from mmfast._core.buffers cimport Buffer
from mmfast._core.kernels cimport MM_FREQUENT
from mmfast._core.pool cimport Columns
from mmfast._core.search.parts cimport Superset
from mmfast._core.search.workspace cimport LEVELS, Workspace
from mmfast._core.symmetry cimport Symmetry


cdef struct RowFrame:
    uint8_t* rows  # a row of outcomes for each secret, with a column for each guess
    uint32_t* guesses  # the id of each column; the superset's secrets come first, in their order
    uint32_t* column_of  # by id; see `find_column`
    size_t count  # columns
    size_t width  # columns, padded for the kernels
    size_t stride  # bytes from row to row
    uint8_t frequent[MM_FREQUENT]  # the outcomes that occur most
    Buffer buffer  # owns `guesses` and `column_of`


@cython.final
cdef class RowFrames:
    cdef Workspace space  # this thread's
    cdef Columns columns  # scores a frame's rows
    cdef Symmetry symmetry  # finds the columns that a frame can leave out
    cdef RowFrame frames[LEVELS]  # by the level of their superset

    cdef int build(self, Superset* superset) except -1 nogil
    cdef int add_columns(self, RowFrame* frame, const Superset* superset) except -1 nogil


cdef inline Py_ssize_t find_column(const RowFrame* frame, uint32_t id) noexcept nogil:
    # `column_of` is never cleared, so an entry counts only if its column agrees.
    cdef uint32_t column = frame.column_of[id]
    if column < frame.count and frame.guesses[column] == id:
        return column
    return -1
