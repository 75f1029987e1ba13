cimport cython
from cpython.object cimport PyObject
from libc.stdint cimport int32_t, uint8_t, uint32_t

from mmfast._core.buffers cimport Buffer
from mmfast._core.kernels cimport MM_TILE
from mmfast._core.scan.plain cimport PlainScanner
from mmfast._core.search.parts cimport Part
from mmfast._core.search.workspace cimport LEVELS


cdef struct TileFrame:
    uint8_t* cells  # see `cells_of`
    uint8_t* most  # by column: how many parts it makes of the superset, up to 255; never rising
    uint32_t* guesses  # by column: its id
    int32_t* column_of  # by id, or -1
    uint32_t* above  # by a number of parts: how many tiles have a column with more
    PyObject* planes  # in hard mode, the `Planes` of the columns' guesses
    size_t height  # secrets
    size_t count  # columns, without the padding of the last tile


@cython.final
cdef class TileFrames:
    cdef PlainScanner plain  # says which guesses are allowed, and scores them
    cdef TileFrame frames[LEVELS]  # by the level of their superset
    cdef list owned  # keeps the frames' `Planes` alive
    cdef Buffer buffer  # owns the next two
    cdef uint32_t* guesses  # the frame's, before they are sorted
    cdef uint8_t* parts  # by those

    cdef int build(self, const Part* part) except -1 nogil
    cdef Py_ssize_t list_guesses(self, const Part* part) except -1 nogil
    cdef void sort_columns(self, TileFrame* frame) noexcept nogil


cdef inline uint8_t* cells_of(const TileFrame* frame, size_t column) noexcept nogil:
    """The column's cell for the secret at a place is at [place * MM_TILE]."""
    return frame.cells + column // MM_TILE * frame.height * MM_TILE + column % MM_TILE
