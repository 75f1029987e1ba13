from libc.stdint cimport int64_t, uint32_t

from mmfast._core.meter cimport Meter
from mmfast._core.pool cimport Pool
from mmfast._core.search.beam_lists cimport BeamLists
from mmfast._core.search.guesses cimport GuessList, Wanted
from mmfast._core.search.parts cimport Part, Split
from mmfast._core.search.workspace cimport Workspace


cdef class Scanner:
    cdef Workspace space  # this thread's
    cdef Pool pool  # the workspace's
    cdef Meter meter  # the workspace's
    cdef BeamLists beam_lists  # this thread's
    # A scan may solve a set of up to this size exactly. So a beam search must search those in
    # full too, or its result would depend on the memo.
    cdef size_t solved_up_to

    cdef int64_t scans(self) noexcept
    cdef void probe(self, Part* part) noexcept nogil
    cdef int scan(self, Part* part, int64_t beta, GuessList* scratch) except -1 nogil
    cdef bint may_fit(self, const Part* part, int left) noexcept nogil
    cdef int is_separable(self, Part* part, GuessList* scratch) except -1 nogil
    cdef int list(self, Part* part, Wanted wanted, GuessList* guesses) except -1 nogil
    cdef int split(self, const Part* whole, uint32_t guess, int64_t beta,
                   Split* split) except -1 nogil
    cdef int prepare(self, Part* part, size_t guesses) except -1 nogil
    cdef int hold(self, Part* part) except -1 nogil


cdef int list_guesses(Scanner scanner, Part* part, int64_t beta, uint32_t largest,
                      GuessList* guesses) except -1 nogil
