cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from mmfast._core.kernels cimport MM_MAX_PEGS
from mmfast._core.pool cimport Pool
from mmfast._core.scoring cimport MAX_COLORS
from mmfast._core.search.parts cimport Key
from mmfast._core.search.searcher cimport Best, Search
from mmfast._core.symmetry cimport Symmetry


cdef enum:
    MOST_COLORS = 16
    GUESS_BYTES = 216  # which makes an entry 256


cdef struct Ties:  # for a set as it is relabelled for its key
    Key key
    int32_t cost
    uint8_t worst
    uint8_t count  # of the guesses, or 0 if the answer cannot be shared
    uint8_t twins[MOST_COLORS]  # by colour: a number that only its twins have too
    uint8_t guesses[GUESS_BYTES]  # all that tie, but for swaps of twins


@cython.final
cdef class TieCache:
    cdef Search search
    cdef Pool pool
    cdef Symmetry symmetry
    cdef Ties* entries  # NULL if the game's sets cannot be relabelled
    cdef uint64_t* sightings  # half the key of each set that was seen lately
    cdef uint8_t peg_rank[MM_MAX_PEGS]  # the relabelling of the set in hand: where each peg goes,
    cdef uint8_t color_rank[MAX_COLORS]  # and what each colour becomes

    cdef int find_best(self, const uint32_t* ids, size_t count, Best* best) except -1 nogil
    cdef int record(self, Ties* ties, const uint32_t* ids, size_t count,
                    const Best* best) except -1 nogil
    cdef size_t add_images(self, uint8_t* guesses, size_t count) noexcept nogil
    cdef void recall(self, const Ties* ties, const uint32_t* ids, size_t count,
                     Best* best) noexcept nogil
