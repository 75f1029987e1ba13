cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t

from mmfast._core.buffers cimport Buffer
from mmfast._core.scoring cimport BYTE_OUTCOMES
from mmfast._core.search.guesses cimport Guess, GuessList, Wanted
from mmfast._core.search.parts cimport Part
from mmfast._core.search.workspace cimport Workspace


ctypedef fused part_size:
    uint8_t
    uint32_t


@cython.final
cdef class Lister:
    cdef Workspace space  # this thread's
    cdef const Part* part  # the set whose guesses are being listed
    cdef Wanted wanted  # which of them
    cdef GuessList* guesses  # where they go
    cdef int win  # the rule's last outcome
    cdef int64_t base  # what the set pays for the guess itself
    cdef const int64_t* ranks  # the problem's, by the size of a part
    cdef int64_t win_rank  # the problem's
    cdef Buffer buffer  # owns the next five
    cdef int64_t* bounds  # by size: the size bound of a part
    cdef int64_t* paid  # see `tabulate_payments`
    cdef int64_t* weights  # by member, if there are weights
    cdef int64_t* scaled  # the same, scaled so that ranks neither overflow nor round to nothing
    cdef int64_t* late_ranks  # by size: what a part's rank gains for each secret but its first
    cdef uint32_t sizes[BYTE_OUTCOMES]  # by cell; all 0 between calls
    cdef int64_t late[BYTE_OUTCOMES]  # likewise

    cdef void start(self, const Part* part, Wanted wanted, GuessList* guesses) noexcept nogil
    cdef int make_room(self, size_t count) except -1 nogil
    cdef void offer_parts(self, uint32_t guess, const uint32_t* sizes, int count) noexcept nogil
    cdef void offer_cells(self, uint32_t guess, const uint8_t* cells, const uint32_t* places,
                          size_t stride, int numbers) noexcept nogil
    cdef void offer_weighted(self, uint32_t guess, const uint8_t* cells, const uint32_t* places,
                             size_t stride) noexcept nogil
    cdef void keep_most_parts(self) noexcept nogil


cdef inline int64_t far_behind(int64_t most_early, int64_t mean_weight) noexcept nogil:
    """A beam search drops a guess whose `early` is at most this: see `keep_most_parts`."""
    return most_early - 2 * mean_weight - most_early // 5


cdef inline void offer(Lister lister, Guess guess, uint32_t largest) noexcept nogil:
    cdef GuessList* guesses = lister.guesses
    if guess.bound >= lister.wanted.beta:
        guesses.dropped = min(guesses.dropped, guess.bound)
    elif largest <= lister.wanted.largest:
        guesses.listed[guesses.count] = guess
        guesses.count += 1


cdef inline void offer_sizes(Lister lister, uint32_t guess, const part_size* sizes,
                             size_t stride) noexcept nogil:
    """Offer a guess that has sizes[outcome * stride] secrets, of weight 1, for each outcome."""
    offer_bounded(lister, guess, sizes, stride, 0)


cdef inline void offer_bounded(Lister lister, uint32_t guess, const part_size* sizes, size_t stride,
                               int64_t known) noexcept nogil:
    """The same, where the guess is known to cost at least so much."""
    cdef int64_t bound = lister.base, rank = lister.win_rank * <int64_t>sizes[lister.win * stride]
    cdef uint32_t size, largest = 0
    cdef int outcome
    for outcome in range(lister.win):
        size = sizes[outcome * stride]
        bound += lister.bounds[size]
        rank += lister.ranks[size]
        largest = max(largest, size)
    offer(lister, Guess(rank, max(bound, known), guess, 0), largest)
