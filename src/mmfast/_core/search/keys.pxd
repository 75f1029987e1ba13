from mmfast._core.search.parts cimport Part
from mmfast._core.search.workspace cimport Workspace, is_in_beam


cdef enum:
    RELABELLED_FROM = 10  # for a smaller set, relabelling costs more than it saves


cdef void set_key(Workspace space, Part* part) noexcept nogil


cdef inline bint is_relabelled(Workspace space, const Part* part) noexcept nogil:
    # A beam search breaks ties towards low codes, so a relabelling could change what it finds.
    return space.relabels and part.count >= RELABELLED_FROM and not is_in_beam(space, part)
