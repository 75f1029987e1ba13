cimport cython
from cpython.object cimport PyObject
from libc.stdint cimport uint8_t, uint16_t

from mmfast._core.buffers cimport Buffer
from mmfast._core.scan.arrangements cimport Arrangements
from mmfast._core.search.parts cimport Superset
from mmfast._core.search.workspace cimport LEVELS, Workspace


cdef struct MultisetFrame:
    PyObject* secrets  # the `Columns` that scores a code against the superset's secrets
    uint8_t* rows  # each secret's outcomes with the others as guesses, or NULL
    size_t stride  # bytes from row to row
    const uint8_t** commons  # by place: the pegs shared with each multiset that a secret has
    size_t width  # the length of those rows, or 0 if there are none


@cython.final
cdef class MultisetFrames:
    cdef Workspace space  # this thread's
    cdef Arrangements tables  # the guesses, by multiset
    cdef MultisetFrame frames[LEVELS]  # by the level of their superset
    cdef list owned  # keeps the frames' `Columns` alive
    cdef Buffer buffer  # owns the next two
    cdef uint16_t* columns  # by multiset: its column in the frame being built
    cdef uint16_t* multisets  # by column

    cdef int build(self, Superset* superset) except -1 nogil
    cdef size_t number_multisets(self, const Superset* superset) noexcept nogil
    cdef void copy_commons(self, const Superset* superset, size_t count,
                           uint8_t* cells) noexcept nogil
