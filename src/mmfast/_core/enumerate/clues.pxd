cimport cython
from libc.stdint cimport uint8_t, uint64_t

from mmfast._core.buffers cimport Buffer
from mmfast._core.kernels cimport MM_MAX_PEGS
from mmfast._core.scoring cimport Scorer


cdef struct Bounds:  # on one of the two counts, a byte for each move
    uint64_t* least
    uint64_t* most


@cython.final
cdef class Clues:
    cdef Scorer scorer  # the game's rule
    cdef Buffer buffer  # owns the bounds, the matches and the shares
    cdef bytes storage  # owns the next two
    cdef const uint8_t* guesses  # of the moves that give counts
    cdef const uint8_t* allowed  # for each move, a flag for each outcome
    cdef int pegs, colors  # as in the rules
    cdef int zero  # the colour that no secret starts with, or -1
    cdef int most_copies  # of a colour in a secret
    cdef int count, words  # those moves, and the 64-bit words that hold a byte for each
    cdef int reach[MM_MAX_PEGS + 1]  # by the pegs left to fill: the most they add to `common`
    cdef readonly bint bounds_common  # whether the moves tell of symbols in common
    cdef bint bounds_suffice  # whether every code within the bounds fits
    cdef Bounds exact, common  # what the moves allow of each count
    cdef uint64_t* matches  # see `matches_of`
    cdef uint64_t* shares  # see `shares_of`

    cdef bytearray allowed_outcomes(self, outcomes)
    cdef int read_counts(self, int clue, rule, move) except -1
    cdef int read_marks(self, rule, moves) except -1
    cdef bint allows(self, const uint8_t* code) noexcept nogil


cdef inline uint64_t* matches_of(Clues clues, int peg, int color) noexcept nogil:
    """1 for each move whose guess has this colour at this peg."""
    return clues.matches + (peg * clues.colors + color) * clues.words


cdef inline uint64_t* shares_of(Clues clues, int color, int copies) noexcept nogil:
    """For each move, what one more copy of this colour, after so many, adds in common."""
    return clues.shares + (copies * clues.colors + color) * clues.words


cdef inline uint64_t in_each_byte(int value) noexcept nogil:
    return 0x0101010101010101ULL * <uint64_t>value


cdef inline bint none_above(uint64_t low, uint64_t high) noexcept nogil:
    """Compares eight counts at once: a byte's top bit survives unless it has to lend."""
    return ((high | in_each_byte(128)) - low) & in_each_byte(128) == in_each_byte(128)


cdef inline bint add_within(uint64_t* sums, const uint64_t* before, const uint64_t* added,
                            Bounds bounds, int left, int words) noexcept nogil:
    """Add to each move's count. False if `left` more cannot bring one within its bounds."""
    cdef uint64_t total, reach = in_each_byte(left)
    cdef int word
    for word in range(words):
        sums[word] = total = before[word] + added[word]
        if not (none_above(total, bounds.most[word])
                & none_above(bounds.least[word], total + reach)):
            return False
    return True
