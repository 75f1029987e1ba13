cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from mmfast._core.anagrams cimport AnagramSymmetry
from mmfast._core.buffers cimport Buffer
from mmfast._core.kernels cimport MM_MAX_PEGS
from mmfast._core.pool cimport Columns
from mmfast._core.search.parts cimport Part, Superset
from mmfast._core.search.workspace cimport Workspace


cdef enum:
    MOST_CLASSES = 4096  # of a pool


cdef struct Class:  # of the set that is being bounded
    const uint8_t* row  # by the class of a guess: the pegs in common
    uint32_t copies  # its secrets
    uint32_t number  # among the pool's classes


cdef struct Priced:  # what one guess does to that set
    int64_t bound  # the set costs at least this with it
    uint32_t classes[MM_MAX_PEGS + 1]  # by the pegs in common


@cython.final
cdef class AnagramBounds:
    cdef Workspace space  # this thread's
    cdef AnagramSymmetry symmetry  # knows the pool's classes
    cdef Columns columns  # the first guess of each
    cdef Superset gathered  # the classes of the set last given from Python, largest first
    cdef Buffer buffer, row_buffer  # own the arrays
    cdef uint8_t* rows  # by class, as in `Class`
    cdef uint8_t* has_row  # by class: rows are scored when first needed
    cdef uint32_t* first_guesses  # by class
    cdef uint32_t* places  # 0, 1, 2, ...
    cdef Class* by_place  # those of `gathered`
    cdef uint64_t* paid  # by g: what a secret pays for the game's first g guesses
    cdef uint64_t* paid_in_turn  # by g: the sum of `paid` up to there
    cdef uint32_t* waits  # see `waits_for`

    cdef Part part  # the set that is being bounded, in classes
    cdef Class* classes  # those, largest first
    cdef size_t count  # how many they are

    cdef void gather(self, const Part* part) noexcept nogil
    cdef void load(self, const Part* part) noexcept nogil
    cdef void describe(self, Part* part, size_t classes) noexcept nogil
    cdef int least_height(self, const Part* part) noexcept nogil
    cdef int64_t bound_without_a_win(self) noexcept nogil
    cdef void price(self, uint32_t number, bint wins, Priced* priced) noexcept nogil
    cdef int height_after(self, uint32_t number) noexcept nogil
