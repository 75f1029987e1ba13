"""The search, as Python calls it."""

cimport cython
from libc.stdint cimport INT64_MAX, int64_t, uint8_t, uint32_t
from libc.string cimport memcpy, memset

from mmfast._core.buffers cimport release, reserve
from mmfast._core.meter cimport Meter
from mmfast._core.scoring cimport BYTE_OUTCOMES
from mmfast._core.search.bounds cimport capacity
from mmfast._core.search.branch_and_bound cimport BranchAndBound, Result
from mmfast._core.search.guesses cimport Guess, GuessList, sort_by_rank
from mmfast._core.search.keys cimport set_key
from mmfast._core.search.memo cimport Memo
from mmfast._core.search.parts cimport EXACT, SCANNED, TWO_PLY, Part, id_at, weight_at
from mmfast._core.search.problem cimport INFINITE, NO_LIMIT, Problem
from mmfast._core.search.scanner cimport list_guesses
from mmfast._core.search.tie_break cimport TieBreak
from mmfast._core.search.workspace cimport Workspace, code_at

ROUNDS = (SCANNED, TWO_PLY)
EXACT_EFFORT = EXACT

cdef size_t FEW_SECRETS = 24  # for up to so many, scoring every pair is quicker than a frame


@cython.final
cdef class Search:
    """One thread's search of one problem. Threads may share the problem and the memo.

    Each method takes a set of the problem's secrets as `codes`, and as `played` the guesses that
    led to it from the problem's own position. Those give the set its depth and, in hard mode, the
    guesses that it allows. `scanner` is the class of scanner to use. Frames stay within
    `frame_bytes`.
    """

    def __cinit__(self, Problem problem not None, scanner, Memo memo not None,
                  Meter meter not None, size_t frame_bytes):
        if not scanner.supports(problem):
            raise ValueError("this scanner does not serve this problem")
        self.space, self.pool = Workspace(problem, memo, meter, frame_bytes), problem.pool
        self.scanner = scanner(self.space)
        self.costs = BranchAndBound(self.scanner)
        self.ties = TieBreak(self.scanner, self.costs)

    def __dealloc__(self):
        release(&self.guess_ids)

    @property
    def meter(self):
        return self.space.meter

    @property
    def scans(self):
        return self.scanner.scans()

    @property
    def expansions(self):
        return self.costs.expansions

    @property
    def trials(self):
        return self.costs.trials

    def use_memo(self, Memo memo not None):
        """Swap the memo for a larger one. A poll may do so in mid-search."""
        self.space.memo = memo

    def set_beam(self, size_t width, size_t exact_up_to):
        """Have sets of over `exact_up_to` secrets try only `width` guesses; with width 0, all.

        Their costs are then those of real trees, but not the least, so the memo keeps them apart.
        """
        if width >= 1 << 11 or exact_up_to >= 1 << 12:
            raise ValueError("too wide")
        self.space.beam_width = width
        self.space.exact_up_to = max(exact_up_to, self.scanner.solved_up_to)

    def hold(self, bytes codes not None):
        """Give a set its frame now, if that fits, so that its subsets need none of their own."""
        cdef Part part
        self.space.enter(&part, codes, b"")
        with nogil:
            self.scanner.hold(&part)

    def solve(self, bytes codes not None, bytes played not None=b"", int64_t beta=INFINITE,
              int effort=EXACT):
        """A lower bound on the set's cost, and whether it is the cost itself.

        At full effort the bound is either the cost or at least beta.
        """
        cdef Part part
        self.enter(&part, codes, played)
        with nogil:
            self.settle(&part, beta, effort)
        return part.lower, (part.effort == EXACT and part.lower < INFINITE
                            and part.height <= self.space.problem.limit - part.depth)

    def price(self, bytes codes not None, bytes played not None, bytes guesses not None,
              int64_t beta=INFINITE, int effort=EXACT, bint many=False):
        """As `solve`, when the first guess must be one of these. Say `many` if more will follow."""
        cdef size_t at, count = self.pool.scorer.count_codes(guesses)
        cdef const uint32_t* ids = self.identify(guesses)
        cdef Result result, best = Result(INT64_MAX, False, 0)
        cdef Part part
        self.enter(&part, codes, played)
        with nogil:
            if many:
                self.scanner.hold(&part)
            self.space.memo.recall(&part)  # for its fanout
            part.is_limited = self.space.problem.limit != NO_LIMIT
            for at in range(count):
                self.costs.try_guess(&part, ids[at], min(beta, best.bound), effort, &result)
                if result.bound < best.bound:
                    best = result
        return best.bound, best.exact

    def ranked_guesses(self, bytes codes not None, bytes played not None=b""):
        """(guess, size bound) for each distinct guess, most promising first."""
        cdef GuessList* guesses = self.rank(codes, played, NO_LIMIT)
        cdef Guess guess
        return [(self.pool.code_of(guess.id), guess.bound)
                for guess in guesses.listed[:guesses.count]]

    def ranked_codes(self, bytes codes not None, bytes played not None=b"", int limit=NO_LIMIT):
        """The same guesses, joined. With a limit, less those that leave a part too large for it."""
        cdef GuessList* guesses = self.rank(codes, played, limit)
        cdef size_t i, pegs = self.pool.pegs
        cdef bytearray joined = bytearray(guesses.count * pegs)
        cdef char* end = joined
        for i in range(guesses.count):
            memcpy(end + i * pegs, code_at(self.space, guesses.listed[i].id), pegs)
        return bytes(joined)

    def choose(self, bytes codes not None, bytes played not None=b"", cost=None):
        """The guess to play: of those with the least cost, the one that `TieBreak` prefers.

        Give the set's `cost` if it was proven elsewhere, so that it is not proven again.
        """
        cdef bint is_known = cost is not None
        cdef uint32_t guess
        cdef Part part
        self.enter(&part, codes, played)
        if is_known:
            self.space.memo.recall(&part)
            part.lower, part.effort = cost, EXACT
        with nogil:
            if not self.find_perfect_guess(&part, &guess):
                if not is_known:
                    self.settle(&part, INFINITE, EXACT)
                guess = self.ties.choose(&part)
        return self.pool.code_of(guess)

    def breaks_ties(self, uint32_t count):
        """Whether, in a set of this size, `choose` looks past the first guess of least cost."""
        cdef Part part
        part.count = count
        return self.ties.rivals_of(&part) > 0

    def fitting_guess(self, bytes codes not None, bytes played not None, int limit,
                      bytes guesses not None=b""):
        """A guess after which every secret can be found within the limit, at any cost; or None.

        The limit counts from the problem's position. If guesses are given, only those are tried.
        Outside a beam search, None is a proof.
        """
        cdef size_t at, count = self.pool.scorer.count_codes(guesses)
        cdef const uint32_t* ids = self.identify(guesses)
        cdef bint is_found = False
        cdef uint32_t guess = 0
        cdef Part part
        self.enter(&part, codes, played)
        cdef int left = limit - part.depth
        if part.count > capacity(part.fanout, left):
            return None
        with nogil:
            if count == 0:
                is_found = self.costs.depths.find_guess(&part, left, &guess)
            else:
                self.scanner.hold(&part)
                self.space.memo.recall(&part)  # for its fanout
            for at in range(count):
                guess = ids[at]
                is_found = self.costs.depths.guess_fits(&part, guess, left)
                if is_found:
                    break
        return self.pool.code_of(guess) if is_found else None

    cdef int find_best(self, const uint32_t* ids, size_t count, Best* best) except -1 nogil:
        """What `solve` and `choose` give for these secrets, and the worst case of their tree.

        The ids ascend. Every secret must weigh 1 and every guess cost 1, with no limit.
        """
        cdef Part part
        self.space.enter_ids(&part, ids, count, 0)
        if self.find_perfect_guess(&part, &best.guess):
            best.cost, best.worst = 2 * count - 1, min(count, 2U)
        else:
            set_key(self.space, &part)
            self.costs.settle(&part, INFINITE, EXACT)
            best.guess = self.ties.choose(&part)
            best.cost, best.worst = part.lower, self.ties.worst_case(&part)
        best.is_candidate = self.space.index_of(&part, best.guess) >= 0
        return 0

    cdef int list_ties(self, const uint32_t* ids, size_t count, const Best* best, uint32_t* ties,
                       int room) except -1 nogil:
        """As `TieBreak.list_ties`, for what `find_best` gave."""
        cdef Part part
        if best.cost < 2 * <int64_t>count:  # a perfect guess, which needs no tie-break
            return 0
        self.space.enter_ids(&part, ids, count, 0)
        set_key(self.space, &part)
        self.space.memo.recall(&part)
        part.lower, part.effort = best.cost, EXACT
        return self.ties.list_ties(&part, best.guess, best.worst, ties, room)

    cdef const uint32_t* identify(self, bytes guesses) except NULL:
        cdef size_t at, pegs = self.pool.pegs, count = self.pool.scorer.count_codes(guesses)
        cdef uint32_t* ids = <uint32_t*>reserve(&self.guess_ids, count * sizeof(uint32_t))
        for at in range(count):
            ids[at] = self.pool.id_of(guesses[at * pegs:(at + 1) * pegs])
        return ids

    cdef int enter(self, Part* part, bytes codes, bytes played) except -1:
        self.space.enter(part, codes, played)
        set_key(self.space, part)
        return 0

    cdef int settle(self, Part* part, int64_t beta, int effort) except -1 nogil:
        if effort == EXACT and self.space.problem.limit != NO_LIMIT:
            return self.costs.settle_within_limit(part, beta)
        return self.costs.settle(part, beta, effort)

    cdef GuessList* rank(self, bytes codes, bytes played, int limit) except NULL:
        cdef GuessList* guesses
        cdef Part part
        self.enter(&part, codes, played)
        guesses = &self.costs.plies[part.depth].guesses
        with nogil:
            list_guesses(self.scanner, &part, INFINITE,
                         capacity(part.fanout, limit - part.depth - 1), guesses)
            sort_by_rank(guesses)
            self.space.memo.recall(&part)
            self.space.memo.store(&part)  # for its fanout
        return guesses

    cdef bint find_perfect_guess(self, const Part* part, uint32_t* guess) noexcept nogil:
        """The lowest of the heaviest candidates that tells all the others apart, if there is one.

        No guess has a lower cost or a shorter worst case. Most nodes of a tree are like that,
        and this spares them a frame.
        """
        cdef uint8_t seen[BYTE_OUTCOMES]
        cdef int outcome
        cdef size_t i, j
        if (part.count > FEW_SECRETS or part.count > part.fanout + 1U
                or self.pool.win >= BYTE_OUTCOMES):
            return False
        for i in range(part.count):
            if weight_at(part, i) < weight_at(part, 0):
                break
            guess[0] = id_at(part, i)
            memset(seen, False, sizeof(seen))
            for j in range(part.count):
                outcome = self.pool.outcome(guess[0], id_at(part, j))
                if seen[outcome]:
                    break
                seen[outcome] = True
            else:
                return True
        return False
