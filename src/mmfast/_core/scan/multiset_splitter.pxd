cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from mmfast._core.buffers cimport Buffer
from mmfast._core.kernels cimport MM_OUTCOMES
from mmfast._core.scan.arrangements cimport Arrangements
from mmfast._core.scan.multiset_bounds cimport MultisetBounds
from mmfast._core.scan.multiset_frames cimport MultisetFrames
from mmfast._core.search.parts cimport Part, Split
from mmfast._core.search.workspace cimport Workspace


cdef enum Band:  # a part's size, where s is the highest saving of a multiset that no secret has
    UNSCREENED  # under 3, which needs no bound, or over 4s
    TINY  # 3 to 6
    SMALL  # 7 to two thirds of s
    NEARLY_S  # up to s
    OVER_S  # up to 2s
    LARGE  # up to 4s
    BANDS


cdef enum QuickBound:
    BY_OWN_MULTISETS
    BY_CANDIDATES
    BY_ALL_MULTISETS


cdef enum:
    LARGEST_SCREENED = 84  # 4s, for six pegs
    RUN = 8  # members that are listed without a branch


@cython.final
cdef class MultisetSplitter:
    cdef Workspace space  # this thread's
    cdef Arrangements tables  # the guesses, by multiset
    cdef MultisetFrames frames  # what is read about the secrets
    cdef MultisetBounds bounds  # lends the room for groups
    cdef uint8_t bands[LARGEST_SCREENED + 2]  # by size; the last stands for all that are larger
    cdef Buffer buffer  # owns the next two
    cdef uint64_t* bits  # the members that have each outcome: see `find_outcomes`
    cdef uint8_t* row  # each member's outcome
    # The rest is about the guess that is being tried.
    cdef const Part* whole  # the set
    cdef int64_t bound, beta  # the guess's bound so far, and the cost to beat
    cdef uint32_t sizes[MM_OUTCOMES]  # by outcome
    cdef uint32_t screened  # a bit for each outcome whose part has been made
    cdef Part parts[MM_OUTCOMES]  # those parts
    cdef uint32_t members[MM_OUTCOMES][LARGEST_SCREENED + RUN]  # and their members
    cdef int64_t work  # not yet told to the meter

    cdef int split(self, const Part* whole, uint32_t guess, int64_t beta,
                   Split* split) except -1 nogil
    cdef void screen(self) noexcept nogil
    cdef void raise_parts(self, uint32_t outcomes, QuickBound kind) noexcept nogil
    cdef Part* part_for(self, int outcome) noexcept nogil
    cdef void keep_bounds(self, Split* split) noexcept nogil
    cdef void probe(self, Part* part) noexcept nogil
    cdef void bound_by_groups(self, Part* part, QuickBound kind) noexcept nogil
