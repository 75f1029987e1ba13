"""Chooses among the guesses that have the least cost."""

cimport cython
from libc.stdint cimport SIZE_MAX, int64_t

from mmfast._core.search.bounds cimport capacity
from mmfast._core.search.branch_and_bound cimport Result
from mmfast._core.search.depth_search cimport NO, UNDECIDED, YES
from mmfast._core.search.guesses cimport Guess, GuessList, take_by_rank
from mmfast._core.search.keys cimport is_relabelled
from mmfast._core.search.parts cimport EXACT, Key, Split
from mmfast._core.search.problem cimport INFINITE, NO_LIMIT
from mmfast._core.search.scanner cimport Scanner, list_guesses
from mmfast._core.search.tokens cimport CHEAPEST_TREE, add_secrets, key_of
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
                self.fitted = left
                return guess
        with gil:
            raise AssertionError("no guess has the cost that the search proved")

    cdef int worst_case(self, const Part* part) except -1 nogil:
        """That of the tree that `choose` has just chosen, if each of its parts has rivals."""
        cdef const Split* split = &self.costs.plies[part.depth].split
        cdef int left = 1
        if self.rivals_of(part):
            return self.fitted
        while not self.parts_fit(split, part.fanout, left):
            left += 1
        return 1 + left

    cdef int list_ties(self, Part* part, uint32_t chosen, int worst, uint32_t* ties,
                       int room) except -1 nogil:
        """List the guesses that the chosen one beat by its lower code alone, and that one too.

        Returns how many they are. That is 0 if they pass the room, or if a relabelling of the set
        might change more than which of them is lowest: in a large set, the order of the codes also
        decides which guesses compete.
        """
        cdef GuessList* guesses = &self.costs.plies[part.depth].guesses
        cdef const Split* split = &self.costs.plies[part.depth].split
        cdef size_t i, ranks = 0, rivals = self.rivals_of(part)
        cdef bint all_compete = rivals == SIZE_MAX
        cdef int64_t rank = 0, last_rank = 0
        cdef int count = 0
        cdef Result result
        cdef Guess guess
        list_guesses(self.scanner, part, part.lower + 1 if all_compete else INFINITE, part.count,
                     guesses)
        self.scanner.prepare(part, guesses.count)
        for i in range(guesses.count):
            if guesses.listed[i].id == chosen:
                rank = guesses.listed[i].rank
        while guesses.count:
            guess = take_by_rank(guesses)
            # Under any labels each rank takes at least one rival's place.
            ranks += ranks == 0 or guess.rank != last_rank
            last_rank = guess.rank
            if guess.rank > rank and (all_compete or ranks > rivals):
                break
            if guess.bound > part.lower or (all_compete and guess.rank < rank):
                continue
            self.costs.try_guess(part, guess.id, part.lower + 1, EXACT, &result)
            if not result.exact:
                continue
            # The first guess of least cost always competes. So it wins under any labels, if all
            # that could come first have its worst case, and no possible rival has a shorter one.
            if not all_compete and (guess.rank < rank or split.largest > ALL_RIVALS_UP_TO
                                    or self.parts_fit(split, part.fanout, worst - 2)):
                return 0
            if guess.rank > rank:
                continue
            if self.parts_fit(split, part.fanout, worst - 1):
                if count == room:
                    return 0
                ties[count] = guess.id
                count += 1
            elif not all_compete:
                return 0
        return count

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
        cdef Key key = key_of(CHEAPEST_TREE, NO_LIMIT if limit == NO_LIMIT else limit - part.depth)
        # Which guesses compete in a large set depends on its labels, so no relabelled set may
        # share its record.
        if is_relabelled(self.space, part) and self.rivals_of(part) != SIZE_MAX:
            add_secrets(&key, part)
        return key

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
