from libc.stdint cimport uint32_t

from mmfast._core.search.parts cimport Key
from mmfast._core.search.workspace cimport Workspace


cdef Key pegwise_key(Workspace space, const uint32_t* ids, size_t size) noexcept nogil
