cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from mmfast._core.buffers cimport Buffer
from mmfast._core.meter cimport Meter
from mmfast._core.pool cimport Pool
from mmfast._core.search.memo cimport Memo
from mmfast._core.search.parts cimport Part, Superset, id_at
from mmfast._core.search.problem cimport MAX_DEPTH, Problem


cdef enum:
    ENTERED = MAX_DEPTH  # the level of the superset that was given from Python
    LEVELS = MAX_DEPTH + 1


@cython.final
cdef class Workspace:
    cdef Problem problem  # shared with other threads
    cdef Pool pool  # the problem's
    cdef Memo memo  # shared with other threads
    cdef Meter meter  # this thread's count of work
    cdef size_t frame_bytes  # the most that frames may take
    cdef size_t beam_width  # the guesses that a beam search tries for each set, or 0 for all
    cdef size_t exact_up_to  # a beam search tries all guesses for sets of up to this size
    cdef size_t relabelled_from  # sets of this size or more share a key with their relabellings
    cdef Superset supersets[LEVELS]  # one for each depth, then the one given from Python
    cdef Buffer place_buffer, id_buffer, entered_ids, entered_members, key_buffer  # own the arrays
    cdef uint32_t* all_places  # 0, 1, 2, ...: the members of a set that is its own superset
    cdef uint32_t* ids  # what `ids_of` last returned
    cdef uint64_t* key_scratch  # one for each secret, where a key needs that

    cdef int enter(self, Part* part, bytes codes, bytes played) except -1
    cdef int enter_ids(self, Part* part, const uint32_t* ids, size_t count,
                       size_t depth) except -1 nogil
    cdef int fill(self, Superset* superset, const uint32_t* ids, size_t count) except -1 nogil
    cdef int move_to_own_superset(self, Part* part) except -1 nogil
    cdef void release_idle_frames(self, const Part* part) noexcept nogil
    cdef uint32_t* ids_of(self, const Part* part) noexcept nogil
    cdef Py_ssize_t index_of(self, const Part* part, uint32_t id) noexcept nogil


cdef int too_deep() except -1 with gil


cdef inline bint is_in_beam(Workspace space, const Part* part) noexcept nogil:
    """Whether only the best-ranked guesses are tried for this set."""
    return space.beam_width and part.count > space.exact_up_to


cdef inline const int64_t* prices_of(Workspace space, const Part* part) noexcept nogil:
    return &space.problem.price[part.depth]


cdef inline const uint8_t* code_at(Workspace space, uint32_t id) noexcept nogil:
    return space.pool.codes + <size_t>id * space.pool.pegs


cdef inline const uint8_t* first_secret(Workspace space, const Part* part) noexcept nogil:
    return code_at(space, id_at(part, 0))
