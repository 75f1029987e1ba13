from libc.stdint cimport uint8_t, uint32_t

from mmfast._core.search.parts cimport Part, Split
from mmfast._core.search.workspace cimport Workspace


cdef int split_by_outcome(Workspace space, const Part* whole, const uint8_t* outcomes,
                          Split* split) except -1 nogil
cdef void describe_parts(const Part* whole, Split* split) noexcept nogil
cdef int split_by_cell(Workspace space, const Part* whole, uint32_t guess, const uint8_t* cells,
                       int numbers, Split* split) except -1 nogil


cdef inline Part* parts_of(const Split* split) noexcept nogil:
    """The same parts as `by_size`, in no order."""
    return <Part*>split.buffer.data
