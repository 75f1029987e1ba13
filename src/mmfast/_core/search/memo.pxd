cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from mmfast._core.search.parts cimport Key, Part


cdef extern from "intrinsics.h" nogil:
    bint mm_try_lock(char* lock)
    void mm_unlock(char* lock)
    void mm_prefetch(const void* address)
    void mm_use_huge_pages(void* address, size_t size)


cdef struct Entry:  # the fields of a `Part` that are worth keeping
    Key key
    int64_t lower
    uint32_t count  # 0 in an empty entry
    uint8_t effort, fanout, height
    char lock  # a bucket's first entry holds the lock for both


@cython.final
cdef class Memo:
    cdef void* block  # the allocation
    cdef Entry* entries  # within it, aligned so that a bucket is one cache line
    cdef uint64_t buckets  # how many pairs of entries

    cdef void recall(self, Part* part) noexcept nogil
    cdef void store(self, const Part* part) noexcept nogil
    cdef void store_entry(self, const Entry* entry) noexcept nogil


cdef inline Entry* bucket_of(Memo memo, Key key) noexcept nogil:
    return memo.entries + 2 * ((key.low >> 32) * memo.buckets >> 32)
