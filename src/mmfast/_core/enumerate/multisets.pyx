"""Lists the multisets of colours that a secret can have, whatever their order."""

cimport cython
from libc.stdlib cimport free, realloc
from libc.string cimport memset

from mmfast._core.buffers cimport out_of_memory, release, reserve
from mmfast._core.enumerate.clues cimport add_within, none_above, shares_of

cdef size_t MOST = 1 << 20


@cython.final
cdef class Multisets:
    """The symbols that a guess shares with a secret depend on its multiset alone.

    There are far fewer multisets than codes (75,582 for 8x12), and each move rules most out.
    The list is of use only if it is `complete`.
    """

    def __cinit__(self, Clues clues not None, Meter meter not None):
        cdef int color, copies, word, words = clues.words
        cdef size_t size = (clues.pegs + clues.colors + 2) * words * sizeof(uint64_t)
        self.clues, self.meter = clues, meter
        self.sums = <uint64_t*>memset(reserve(&self.sum_buffer, size), 0, size)
        self.later = self.sums + (clues.pegs + 1) * words
        for color in reversed(range(clues.colors)):
            for word in range(words):
                self.later[color * words + word] = self.later[(color + 1) * words + word]
                for copies in range(clues.most_copies):
                    self.later[color * words + word] += shares_of(clues, color, copies)[word]
        self.complete = True
        with nogil:
            self.choose(0, 0, 1)

    def __dealloc__(self):
        release(&self.sum_buffer)
        free(self.found)

    @property
    def arrangements(self):
        """How many codes have one of these multisets."""
        return self.current.end

    cdef int choose(self, int color, int filled, uint64_t arrangements) except -1 nogil:
        """Fill the rest with colours from this one on."""
        cdef int copies, at, pegs = self.clues.pegs, words = self.clues.words
        cdef uint64_t ways
        if filled == pegs:
            return self.keep(arrangements)
        while self.complete and color < self.clues.colors and self.within_reach(color, filled):
            self.meter.spend(200 + 40 * words)
            ways = arrangements
            for copies in range(min(self.clues.most_copies, pegs - filled)):
                at = filled + copies
                if not add_within(self.sums + (at + 1) * words, self.sums + at * words,
                                  shares_of(self.clues, color, copies), self.clues.common,
                                  self.clues.reach[pegs - at - 1], words):
                    break
                self.current.colors[at] = color
                ways = ways * (at + 1) // (copies + 1)
                self.choose(color + 1, at + 1, ways)
            color += 1
        return 0

    cdef bint within_reach(self, int color, int filled) noexcept nogil:
        cdef int word, words = self.clues.words
        for word in range(words):
            if not none_above(self.clues.common.least[word],
                              self.sums[filled * words + word] + self.later[color * words + word]):
                return False
        return (self.clues.colors - color) * self.clues.most_copies >= self.clues.pegs - filled

    cdef int keep(self, uint64_t arrangements) except -1 nogil:
        cdef void* larger
        if self.count == MOST or self.current.end >> 63:
            self.complete = False
            return 0
        if self.count == self.room:
            larger = realloc(self.found, max(<size_t>256, 4 * self.room) * sizeof(Multiset))
            if larger == NULL:
                out_of_memory()
            self.found, self.room = <Multiset*>larger, max(<size_t>256, 4 * self.room)
        self.current.end += arrangements
        self.found[self.count] = self.current
        self.count += 1
        return 0

    cdef const Multiset* holding(self, uint64_t arrangement) noexcept nogil:
        cdef const Multiset* first = self.found
        cdef size_t half, count = self.count
        while count > 1:
            half = count // 2
            first += half * (first[half - 1].end <= arrangement)
            count -= half
        return first
