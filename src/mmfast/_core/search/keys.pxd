from libc.stdint cimport int64_t, uint8_t, uint32_t

from mmfast._core.pool cimport Pool
from mmfast._core.search.parts cimport Key, Part
from mmfast._core.search.workspace cimport Workspace, is_in_beam


cdef void set_key(Workspace space, Part* part) noexcept nogil
cdef Key relabelled_key(Pool pool, const uint32_t* ids, size_t size, const int64_t* weights,
                        uint8_t* peg_rank, uint8_t* color_rank) noexcept nogil


cdef inline bint is_relabelled(Workspace space, const Part* part) noexcept nogil:
    # A beam search breaks ties towards low codes, so a relabelling could change what it finds.
    return part.count >= space.relabelled_from and not is_in_beam(space, part)
