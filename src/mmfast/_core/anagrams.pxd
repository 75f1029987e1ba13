cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t

from mmfast._core.buffers cimport Buffer
from mmfast._core.pool cimport Pool
from mmfast._core.scoring cimport MAX_COLORS
from mmfast._core.symmetry cimport Symmetry


cdef struct AnagramClass:  # the codes of the pool that have one multiset
    uint32_t first  # the id of the lowest
    uint32_t copies  # how many of them were in the set last gathered
    uint32_t candidate  # the lowest of those, if there is one
    int32_t spare  # and then the lowest that was not in the set, or -1
    bint is_present  # whether it is in the set that is being examined


@cython.final
cdef class AnagramSymmetry(Symmetry):
    cdef Buffer buffer  # owns the next seven
    cdef AnagramClass* classes  # in the order of their first codes
    cdef uint32_t* gathered  # the numbers of the classes that the set last gathered has
    cdef uint32_t* present  # the candidate of each class of the set that is being examined
    cdef uint32_t* class_of  # by id
    cdef int32_t* next_anagram  # by id: the next higher one in its class, or -1
    cdef int32_t* index  # classes by a hash of their multisets; -1 where empty
    cdef uint8_t* multisets  # by class: its colours in ascending order
    cdef size_t class_count, gathered_count, present_count, slots  # of those arrays
    cdef bint knows_classes  # false after `find_unused`, whose findings must hold for any subset
    cdef int twin_below[MAX_COLORS]  # by colour that the set uses: its next lower twin, or -1

    cdef size_t slot_of(self, const uint8_t* code, uint8_t* multiset) noexcept nogil
    cdef void gather(self, const uint32_t* members, size_t size) noexcept nogil
    cdef void examine(self, const uint32_t* candidates, size_t count) noexcept nogil
    cdef bint are_twins(self, int lower, int higher) noexcept nogil
    cdef const AnagramClass* swapped(self, uint32_t number, int one, int other) noexcept nogil
    cdef bint is_lowest_class(self, uint32_t number) noexcept nogil


cdef int64_t most_classes(Pool pool) except -1
