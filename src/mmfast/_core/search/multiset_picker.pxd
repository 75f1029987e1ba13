cimport cython
from libc.stdint cimport int64_t, uint32_t

from mmfast._core.buffers cimport Buffer
from mmfast._core.kernels cimport MM_MAX_ARRANGEMENTS
from mmfast._core.search.frames cimport Part
from mmfast._core.search.multiset_scan cimport MultisetScan
from mmfast._core.search.picker cimport GuessList, GuessPicker


@cython.final
cdef class MultisetPicker:
    cdef MultisetScan scan  # groups the secrets and counts the parts
    cdef GuessPicker picker  # prices and ranks them
    cdef Buffer group_buffer, size_buffer  # own the next two
    cdef uint32_t* groups  # [common * width + multiset]: the size of a group, over all chunks
    cdef uint32_t* sizes  # a multiset's parts, over all chunks
    cdef uint32_t chosen[MM_MAX_ARRANGEMENTS]  # those of its arrangements that are to be offered
    cdef int symmetric  # whether the set has a symmetry; -1 until that matters
    cdef int64_t last_rank  # a beam takes no guess that ranks after this

    cdef int list(self, Part* part, int64_t beta, size_t width, GuessList* guesses) except -1 nogil
    cdef void load(self, Part* part, bint with_groups) noexcept nogil
    cdef void offer_small(self, const Part* part, size_t multiset, int cutoff,
                          GuessList* guesses) noexcept nogil
    cdef void offer_large(self, const Part* part, size_t multiset,
                          GuessList* guesses) noexcept nogil
    cdef inline bint lacks_twin(self, size_t multiset) noexcept nogil
    cdef int sift(self, const Part* part, size_t multiset, int count) noexcept nogil
    cdef int64_t floor(self, size_t multiset, const int64_t* prices) noexcept nogil
