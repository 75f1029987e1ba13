"""Shares a tie-break among sets that differ only by a relabelling of pegs and colours."""

cimport cython
from libc.stdint cimport SIZE_MAX
from libc.stdlib cimport calloc, free
from libc.string cimport memcmp, memcpy

from mmfast._core.search.keys cimport relabelled_key
from mmfast._core.symmetry cimport Relabelling

cdef size_t ENTRIES = 1 << 13
cdef size_t SIGHTINGS = 1 << 15
cdef size_t SHARED_FROM = 16  # secrets; a smaller set breaks its own tie as quickly


cdef void swap_twins_lowest(uint8_t* code, int pegs, const uint8_t* twins) noexcept nogil:
    """Make the code as low as swaps of twins can: each new colour takes its lowest free twin."""
    cdef uint8_t renamed[MOST_COLORS]
    cdef uint32_t seen = 0, taken = 0
    cdef int peg, color, twin
    for peg in range(pegs):
        color = code[peg]
        if not seen >> color & 1:
            twin = 0
            while twins[twin] != twins[color] or taken >> twin & 1:
                twin += 1
            renamed[color] = twin
            seen, taken = seen | 1U << color, taken | 1U << twin
        code[peg] = renamed[color]


@cython.final
cdef class TieCache:
    """Gives what `Search.find_best` does, from the tied guesses of a set that was seen before.

    A relabelling keeps every guess's cost, worst case and rank, but the last word in a tie goes to
    the lowest code. So the best guess of a relabelled set is not the relabelled best guess. It is
    the lowest of all the relabelled guesses that tie, and those are what an entry holds.

    Finding them all takes longer than finding one, so a set is recorded at its second sighting.
    The search's scanner must leave out no guesses but those that `Symmetry` does.
    """

    def __cinit__(self, Search search not None, bint is_wanted):
        self.search, self.pool = search, search.pool
        if (is_wanted and search.space.relabelled_from < SIZE_MAX
                and not search.space.problem.renames_by_peg and self.pool.colors <= MOST_COLORS):
            self.symmetry = Symmetry(self.pool)
            self.entries = <Ties*>calloc(ENTRIES, sizeof(Ties))
            self.sightings = <uint64_t*>calloc(SIGHTINGS, sizeof(uint64_t))
            if self.entries == NULL or self.sightings == NULL:
                raise MemoryError()

    def __dealloc__(self):
        free(self.entries)
        free(self.sightings)

    cdef int find_best(self, const uint32_t* ids, size_t count, Best* best) except -1 nogil:
        if self.entries == NULL or count < SHARED_FROM:
            return self.search.find_best(ids, count, best)
        cdef Key key = relabelled_key(self.pool, ids, count, NULL, self.peg_rank, self.color_rank)
        cdef Ties* ties = &self.entries[key.low % ENTRIES]
        cdef bint is_repeated = self.sightings[key.low % SIGHTINGS] == key.high
        cdef bint is_recorded = ties.key.low == key.low and ties.key.high == key.high
        if is_recorded and ties.count:
            self.recall(ties, ids, count, best)
            return 0
        self.search.find_best(ids, count, best)
        self.sightings[key.low % SIGHTINGS] = key.high
        if is_repeated and not is_recorded:
            ties.key, ties.count = key, 0
            self.record(ties, ids, count, best)
        return 0

    cdef int record(self, Ties* ties, const uint32_t* ids, size_t count,
                    const Best* best) except -1 nogil:
        cdef uint32_t listed[GUESS_BYTES]
        cdef uint8_t guesses[GUESS_BYTES + MM_MAX_PEGS]
        cdef size_t i, peg, color, pegs = self.pool.pegs
        cdef size_t found = self.search.list_ties(ids, count, best, listed, GUESS_BYTES // pegs)
        for i in range(found):
            memcpy(guesses + i * pegs, self.pool.codes + listed[i] * pegs, pegs)
        self.symmetry.find(ids, count)
        found = self.add_images(guesses, found)
        for i in range(found):
            for peg in range(pegs):
                color = guesses[i * pegs + peg]
                ties.guesses[i * pegs + self.peg_rank[peg]] = self.color_rank[color]
        for color in range(<size_t>self.pool.colors):
            ties.twins[self.color_rank[color]] = self.symmetry.lowest_twin[color]
        ties.cost, ties.worst, ties.count = best.cost, best.worst, found
        return 0

    cdef size_t add_images(self, uint8_t* guesses, size_t count) noexcept nogil:
        """Add the guesses that the set's symmetry kept off the list. 0 if they are too many."""
        cdef size_t i, peg, done = 0, pegs = self.pool.pegs
        cdef const Relabelling* element
        cdef uint8_t* image
        cdef int number
        while done < count:
            for number in range(1, self.symmetry.element_count):
                element, image = &self.symmetry.elements[number], guesses + count * pegs
                for peg in range(pegs):
                    image[peg] = element.color[guesses[done * pegs + element.peg[peg]]]
                swap_twins_lowest(image, pegs, self.symmetry.lowest_twin)
                for i in range(count):
                    if memcmp(guesses + i * pegs, image, pegs) == 0:
                        break
                else:
                    count += 1
                    if count * pegs > GUESS_BYTES:
                        return 0
            done += 1
        return count

    cdef void recall(self, const Ties* ties, const uint32_t* ids, size_t count,
                     Best* best) noexcept nogil:
        cdef uint8_t color_of[MOST_COLORS]
        cdef uint8_t twins[MOST_COLORS]
        cdef uint8_t guess[MM_MAX_PEGS]
        cdef uint8_t lowest[MM_MAX_PEGS]
        cdef int i, peg, color, pegs = self.pool.pegs
        for color in range(self.pool.colors):
            color_of[self.color_rank[color]] = color
            twins[color] = ties.twins[self.color_rank[color]]
        for i in range(ties.count):
            for peg in range(pegs):
                guess[peg] = color_of[ties.guesses[i * pegs + self.peg_rank[peg]]]
            swap_twins_lowest(guess, pegs, twins)
            if i == 0 or memcmp(guess, lowest, pegs) < 0:
                memcpy(lowest, guess, pegs)
        best.guess, best.cost, best.worst = self.pool.locate(lowest), ties.cost, ties.worst
        best.is_candidate = self.pool.find(lowest, ids, count) >= 0
