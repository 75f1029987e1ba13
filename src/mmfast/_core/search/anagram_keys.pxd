from mmfast._core.search.parts cimport Key, Part
from mmfast._core.search.workspace cimport Workspace


cdef Key key_of_classes(Workspace space, const Part* part) noexcept nogil
