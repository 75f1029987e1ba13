"""A pool's guesses by their multiset of colours, with the tables that the multiset scan reads.

Number a multiset's colours 1, 2, ..., the most repeated first, and every other colour 0. Then
all multisets of one *pattern*, such as 11223, have the same arrangements, and these the same
outcomes against a renumbered secret. So a small table for each pattern scores the whole pool.
"""

cimport cython
from libc.string cimport memcpy

from mmfast._core.buffers cimport release, reserve
from mmfast._core.kernels cimport MM_HALF_ROWS, MM_LINE, MM_MAX_ARRANGEMENTS, MM_SLOTS
from mmfast._core.scoring cimport COUNTS, MAX_OUTCOMES, PRESENCE, Planes, Scorer, padded

from functools import lru_cache
from itertools import combinations, combinations_with_replacement, permutations
from math import comb

from mmfast.rules import Rules

MOST_MULTISETS = 4096  # the table of common counts grows as the square


cdef bint has_arrangements(Pool pool) except -1:
    """Whether the pool is all the codes of 4 to 6 pegs, and they are scored with two counts."""
    return (4 <= pool.pegs <= MM_SLOTS and pool.permutable and not pool.only_candidates
            and not pool.matrix_width
            and (pool.scorer.method == PRESENCE
                 or (pool.scorer.method == COUNTS and pool.win == Rules(pool.pegs, 1).win))
            and comb(pool.colors + (pool.pegs - 1) * pool.repeats, pool.pegs) <= MOST_MULTISETS)


cdef Arrangements arrangements_of(Pool pool):
    return shared_arrangements(pool)


@cython.final
cdef class Pattern:
    """The arrangements of colours with these numbers of copies, but those that start with `zero`.

    The row of a renumbered secret is its value as a number in base pegs + 1. Of more than four
    pegs, the first three have such rows, and so have the others. Those hold only exact counts.
    """

    cdef tuple copies
    cdef bytes codes
    cdef int count
    cdef size_t stride
    cdef Buffer cells

    def __cinit__(self, tuple copies, int zero, str feedback):
        cdef int pegs = sum(copies), colors = len(copies) + 1
        pattern = [color for color, times in enumerate(copies, 1) for _ in range(times)]
        codes = sorted(bytes(code) for code in set(permutations(pattern)) if code[0] != zero)
        self.copies, self.codes, self.count = copies, b"".join(codes), len(codes)
        self.stride = MM_LINE if self.count <= MM_LINE else padded(self.count)
        if codes and pegs == 4:
            reserve(&self.cells, (pegs + 1) ** pegs * self.stride)
            self.fill(0, Rules(pegs, colors, feedback=feedback), self.codes, pegs + 1)
        elif codes:
            reserve(&self.cells, 2 * MM_HALF_ROWS * self.stride)
            for first_row, start, end in (0, 0, 3), (MM_HALF_ROWS, 3, pegs):
                self.fill(first_row, Rules(end - start, colors, feedback="exact"),
                          b"".join([code[start:end] for code in codes]), pegs + 1)

    cdef int fill(self, size_t first_row, rules, bytes guesses, size_t base) except -1:
        cdef Planes planes = Planes(Scorer(rules), guesses)
        cdef size_t peg, number, rest, row, pegs = rules.pegs, colors = rules.colors
        cdef uint8_t secret[MM_SLOTS]
        cdef uint8_t outcomes[MM_MAX_ARRANGEMENTS]
        cdef uint8_t* cells = <uint8_t*>self.cells.data + first_row * self.stride
        for number in range(colors ** pegs):
            rest, row = number, 0
            for peg in range(pegs):
                secret[peg], rest = rest % colors, rest // colors
                row = row * base + secret[peg]
            planes.score(secret, 0, padded(self.count), outcomes)
            memcpy(cells + row * self.stride, outcomes, self.stride)
        return 0

    def __dealloc__(self):
        release(&self.cells)


@cython.final
cdef class Arrangements:
    """Never changed once built, so threads may share it."""

    def __cinit__(self, Pool pool not None):
        choose = combinations_with_replacement if pool.repeats else combinations
        codes = [bytes(code) for code in choose(range(pool.colors), pool.pegs)
                 if not code[0] == code[pool.pegs - 1] == pool.zero]
        self.is_naive = pool.scorer.method == PRESENCE
        feedback = "naive" if self.is_naive else "standard"
        # With all pegs in common, all but one can be in place only under the naive rule.
        self.last_parts = pool.pegs - 1 + self.is_naive
        self.outside_saving = pool.pegs * (pool.pegs + 1) // 2
        self.count = len(codes)
        self.width = (self.count + MM_LINE - 1) // MM_LINE * MM_LINE
        self.multisets = <mm_multiset*>reserve(&self.multiset_buffer,
                                               self.count * sizeof(mm_multiset))
        self.colors = <uint64_t*>reserve(&self.color_buffer, self.count * sizeof(uint64_t))
        self.ids = <uint32_t*>reserve(&self.id_buffer,
                                      (pool.size + self.count + 1) * sizeof(uint32_t))
        self.starts = self.ids + pool.size
        self.starts[0] = 0
        self.multiset_of = <uint16_t*>reserve(&self.place_buffer, pool.size * sizeof(uint16_t))
        for place, code in enumerate(codes):
            colors = bytes(sorted(set(code), key=code.count, reverse=True))
            zero = 0 if pool.zero < 0 else 1 + colors.find(pool.zero)
            pattern = shared_pattern(tuple(map(code.count, colors)), zero, feedback)
            self.add(pool, place, colors, pattern)
        self.compare(pool, b"".join(codes))

    def __dealloc__(self):
        release(&self.multiset_buffer)
        release(&self.color_buffer)
        release(&self.common_buffer)
        release(&self.id_buffer)
        release(&self.place_buffer)

    cdef int add(self, Pool pool, size_t place, bytes colors, pattern) except -1:
        cdef Pattern table = pattern
        cdef mm_multiset* multiset = &self.multisets[place]
        cdef const uint8_t* numbered = table.codes
        cdef uint8_t code[MM_SLOTS]
        cdef int slot, peg, arrangement
        cdef uint32_t id
        multiset.cells, multiset.stride = <uint8_t*>table.cells.data, table.stride
        multiset.count, self.colors[place] = table.count, 0
        self.starts[place + 1] = self.starts[place] + table.count
        for slot in range(MM_SLOTS):
            multiset.colors[slot], multiset.copies[slot] = pool.colors, 0
        for slot in range(len(colors)):
            multiset.colors[slot], multiset.copies[slot] = colors[slot], table.copies[slot]
            self.colors[place] |= <uint64_t>1 << multiset.colors[slot]
        for arrangement in range(table.count):
            for peg in range(pool.pegs):
                code[peg] = multiset.colors[numbered[arrangement * pool.pegs + peg] - 1]
            id = pool.locate(code)
            self.ids[self.starts[place] + arrangement] = id
            self.multiset_of[id] = place
        return 0

    cdef int compare(self, Pool pool, bytes codes) except -1:
        """Fill in the common counts. A row's padding is cut short by the next row."""
        cdef Planes planes = Planes(pool.scorer, codes)
        cdef uint8_t common_of[MAX_OUTCOMES]
        cdef const uint8_t* code = codes
        cdef size_t place, column
        cdef uint8_t* row
        for exact in range(pool.pegs + 1):  # the standard rule's win takes an impossible outcome
            for common in range(exact, pool.pegs + 1):
                common_of[pool.scorer.scoring.offset[exact] + common] = common
        self.commons = <uint8_t*>reserve(&self.common_buffer, (self.count + 1) * self.width)
        for place in range(self.count):
            row = self.commons + place * self.width
            planes.score(code + place * pool.pegs, 0, padded(self.count), row)
            for column in range(self.count):
                row[column] = common_of[row[column]]
            for column in range(self.count, self.width):
                row[column] = 0
        return 0


cdef dict patterns = {}  # never freed, since multisets point into them


def shared_pattern(*key):
    """If two threads build the same pattern at once, both go on with the one that is kept."""
    return patterns.get(key) or patterns.setdefault(key, Pattern(*key))


shared_arrangements = lru_cache(maxsize=4)(Arrangements)
