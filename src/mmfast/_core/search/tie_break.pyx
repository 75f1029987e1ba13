"""Chooses among the guesses that have the least cost."""

cimport cython
from libc.stdint cimport SIZE_MAX, int64_t

from mmfast._core.search.bounds cimport capacity
from mmfast._core.search.branch_and_bound cimport Result
from mmfast._core.search.depth_search cimport NO, UNDECIDED, YES
from mmfast._core.search.guesses cimport Guess, GuessList, take_by_rank
from mmfast._core.search.parts cimport EXACT, Key
from mmfast._core.search.problem cimport INFINITE, NO_LIMIT
from mmfast._core.search.scanner cimport Scanner, list_guesses
from mmfast._core.search.tokens cimport CHEAPEST_TREE, key_of
from mmfast._core.search.workspace cimport prices_of

# These decide which of several equally good trees is advised, so the tables depend on them.
cdef size_t ALL_RIVALS_UP_TO = 255  # secrets
cdef size_t RIVALS_TIMES_SIZE_SQUARED = 1 << 20  # so 16 rivals for 256 secrets, and none past 1,024
# All guesses compete in any set of a game with no more codes, and no fewer outcomes, than classic
# Mastermind. With fewer outcomes, so many guesses tie that this would take too long.
cdef int SMALL_GAME = 1296
cdef int STRONG_FEEDBACK = 13


@cython.final
cdef class TieBreak(DepthSearch):
    """Of the trees with the least cost, finds one with the shortest worst case.

    This is the depth search, allowed only the guesses that have a set's least cost. `choose` asks
    it for two guesses, then three, and so on. Among the guesses that are still equal, it takes the
    first by rank. Ranks depend on the set alone, so neither the memo nor threads affect the choice.

    The proof showed only that the other guesses are no better. Showing that they do not tie takes
    about as long again. So in a large set, only the first guess of least cost and a few of the
    best-ranked ones compete.
    """

    def __cinit__(self, Scanner scanner not None, BranchAndBound costs not None):
        self.costs = costs
        self.is_small_game = (int(scanner.pool.colors) ** int(scanner.pool.pegs) <= SMALL_GAME
                              and scanner.pool.win >= STRONG_FEEDBACK)

    cdef uint32_t choose(self, Part* part) except? 0 nogil:
        """The set's bound must be its cost."""
        cdef uint32_t guess = 0
        cdef int left
        for left in range(1 if self.rivals_of(part) else part.count, part.count + 1):
            if (self.scanner.may_fit(part, left) and self.decide_quickly(part, left) != NO
                    and self.find_guess(part, left, &guess)):
                self.worst = left
                return guess
        with gil:
            raise AssertionError("no guess has the cost that the search proved")

    cdef size_t rivals_of(self, const Part* part) noexcept nogil:
        """How many of the best-ranked guesses compete with the first one of least cost."""
        if part.count <= ALL_RIVALS_UP_TO or self.is_small_game:
            return SIZE_MAX
        return RIVALS_TIMES_SIZE_SQUARED // part.count // part.count

    cdef int decide_quickly(self, Part* part, int left) except -1 nogil:
        cdef const int64_t* price = prices_of(self.space, part)
        cdef int64_t dearest = 0  # what a tree costs if every secret takes all the guesses left
        cdef int depth = 0
        # The tree that the search came upon counts only where all guesses compete.
        if part.height <= left and self.rivals_of(part) == SIZE_MAX:
            return YES
        while depth < left and price[depth]:
            dearest += part.mass * price[depth]
            depth += 1
        return NO if part.lower > dearest else UNDECIDED

    cdef Key question(self, const Part* part) noexcept nogil:
        cdef int limit = self.space.problem.limit
        return key_of(CHEAPEST_TREE, NO_LIMIT if limit == NO_LIMIT else limit - part.depth)

    cdef int find_guess(self, Part* part, int left, uint32_t* found) except -1 nogil:
        # `try_guess` lists no guesses at this depth, so that list's memory is free for this one.
        cdef GuessList* guesses = &self.costs.plies[part.depth].guesses
        cdef size_t rivals = self.rivals_of(part)
        cdef bint has_met_cheapest = False
        cdef Result result
        cdef Guess guess
        part.is_limited = self.space.problem.limit != NO_LIMIT
        if 0 < rivals < SIZE_MAX:  # the rivals are counted among all guesses
            list_guesses(self.scanner, part, INFINITE, part.count, guesses)
        else:
            list_guesses(self.scanner, part, part.lower + 1, capacity(part.fanout, left - 1),
                         guesses)
        self.scanner.prepare(part, guesses.count)
        while guesses.count and not (has_met_cheapest and guesses.taken >= rivals):
            guess = take_by_rank(guesses)
            if guess.bound > part.lower:
                continue
            self.costs.try_guess(part, guess.id, part.lower + 1, EXACT, &result)
            has_met_cheapest |= result.exact
            if result.exact and self.parts_fit(&self.costs.plies[part.depth].split, part.fanout,
                                               left - 1):
                found[0] = guess.id
                return YES
        return NO
