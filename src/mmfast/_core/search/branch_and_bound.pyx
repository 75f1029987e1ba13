"""Branch and bound for the least cost of a set of secrets.

    cost(S) = min over guesses of (what S pays for the guess + the cost of each part)

Every figure here is a lower bound on a cost, and is the cost itself where the effort is EXACT.
"""

cimport cython
from libc.math cimport sqrt

from mmfast._core.kernels cimport MM_MAX_ROWS
from mmfast._core.search.bounds cimport capacity
from mmfast._core.search.guesses cimport Guess, bring_forward, take_first
from mmfast._core.search.keys cimport set_key
from mmfast._core.search.parts cimport EXACT, PROBED, SCANNED, SIZED, TWO_PLY, UNKNOWN_HEIGHT
from mmfast._core.search.problem cimport INFINITE, MAX_DEPTH
from mmfast._core.search.scanner cimport Scanner, list_guesses
from mmfast._core.search.tokens cimport LIMIT, add_key, key_of
from mmfast._core.search.workspace cimport Workspace, is_in_beam, prices_of, too_deep

# These were chosen by measuring. None affects a result.
cdef uint32_t ONE_FIRST_UP_TO = 128  # such a set tries one guess before it lists the rest
cdef size_t LEADERS = 3  # the best-ranked guesses of a large set, of which one is solved first


cdef inline bint is_settled(const Part* part, int64_t beta, int effort) noexcept nogil:
    return part.effort >= effort or part.lower >= beta


cdef inline bint is_finite(int64_t beta) noexcept nogil:
    """Whether there is a cost to beat.

    The bounds of the other parts are subtracted from an infinite beta, so it need not be INFINITE.
    """
    return beta < INFINITE // 2


cdef inline int guesses_left(Workspace space, const Part* part) noexcept nogil:
    return space.problem.limit - part.depth


cdef inline double unsolved(Workspace space, const Part* part) noexcept nogil:
    """How much of a guess's slack this part should take on. A part of no weight takes a little.

    With many outcomes, a scan leaves a large part close to its cost, so it takes less.
    """
    cdef double mass = 0 if part.effort == EXACT else max(part.mass, 1)
    return sqrt(mass) if space.pool.scorer.has_many_outcomes else mass


cdef inline Part* in_turn(const Split* split, int round, int turn) noexcept nogil:
    """The order in which a round takes the parts of a guess.

    A scan gains most for its work on a set a little larger than the fanout. Probes, the memo and
    two plies gain most on the largest. Exact solving starts with the smallest: they are quick, and
    each cost that is found lowers the beta of the rest.
    """
    if round == SCANNED and turn < split.small:
        return split.by_size[split.small - 1 - turn]
    return split.by_size[turn if round == SCANNED or round == EXACT else split.count - 1 - turn]


@cython.final
cdef class BranchAndBound(Recursion):
    """Finds what a set costs, or proves that it costs at least a given figure, beta.

    `settle` is the way in. It tries ever slower bounds on the set, and if none reaches beta it
    tries the set's guesses. A guess costs the sum of its parts, so trying one means settling those,
    again quickest bound first, until their sum reaches the cost of the best guess so far. Most
    guesses are dropped in that way before any of their parts is searched.

    A limit on guesses never lowers a cost. So every set is first settled as if there were none,
    and `settle_within_limit` searches again only those whose best tree turns out too tall.
    """

    def __cinit__(self, Scanner scanner not None):
        self.depths = DepthSearch(scanner)

    cdef int settle(self, Part* part, int64_t beta, int effort) except -1 nogil:
        """Raise the set's bound until it has had this effort or reaches beta.

        This is the one recursion: settle, expand, try_guesses, try_guess, and settle again.
        On return:

        - part.lower <= cost, always, and it has not fallen;
        - part.lower == cost, if the set's effort is EXACT;
        - the set has had `effort`, or part.lower >= beta.

        So at full effort, a cost below beta is found, and any other is shown to be at least beta.
        """
        cdef int64_t before = part.lower
        assert part.count > 0, "an empty set"
        # 1. Small sets are settled by their candidates.
        if part.effort == SIZED:
            part.effort = PROBED
            self.scanner.probe(part)
        if part.effort == EXACT or part.lower >= beta:
            return 0
        # 2. The set may have been seen before, but a key is worth making only ahead of real work.
        if not part.has_key:
            if part.effort >= effort:
                return 0
            set_key(self.space, part)
        self.space.memo.recall(part)
        if is_settled(part, beta, effort):
            return 0
        if part.depth >= MAX_DEPTH:
            too_deep()
        # 3. No set costs less than the size bound of its best guess.
        if not is_settled(part, beta, SCANNED):
            self.scanner.scan(part, beta, &self.plies[part.depth].guesses)
        # 4. Otherwise try the guesses.
        if not is_settled(part, beta, effort):
            self.expand(part, beta, effort)
        assert part.lower >= before, "a bound fell"
        assert is_settled(part, beta, effort), "a set was left unsettled"
        self.space.memo.store(part)
        return 0

    cdef int settle_within_limit(self, Part* part, int64_t beta) except -1 nogil:
        """As `settle` at full effort, among the trees that keep to the problem's limit.

        If there is no such tree, the set's bound becomes INFINITE.
        """
        cdef int left = guesses_left(self.space, part)
        if part.count > capacity(part.fanout, left):
            part.lower = INFINITE
            return 0
        self.settle(part, beta, EXACT)
        if part.lower >= beta or part.height <= left:
            return 0
        part.effort, part.height = SCANNED, UNKNOWN_HEIGHT
        if not part.has_key:
            set_key(self.space, part)
        if not self.depths.fits(part, left):
            part.lower = INFINITE
            return 0
        # The cost under the limit is kept under a key of its own, with the guesses that are left.
        part.is_limited = True
        add_key(&part.key, key_of(LIMIT, left))
        return self.settle(part, beta, EXACT)

    cdef int expand(self, Part* part, int64_t beta, int effort) except -1 nogil:
        """Find the least cost of any guess, or that none is below beta."""
        cdef Part inner = part[0]  # the scanner may move this copy to another superset
        cdef Result best = Result(beta, False, 0)
        cdef GuessList* guesses = &self.plies[part.depth].guesses
        cdef int64_t one_guess = max(1, part.mass // part.count) * prices_of(self.space, part)[0]
        self.expansions += 1
        # Far below beta nearly every guess would be listed, so first get a real cost to beat.
        if (beta - part.lower > (4 + part.count // 16) * one_guess
                and part.count <= ONE_FIRST_UP_TO and not is_in_beam(self.space, part)):
            guesses = self.prepare_guesses(&inner, part.lower + 1)
            if bring_forward(guesses, beta):
                guesses.count = 1
                self.try_guesses(&inner, guesses, effort, &best)
        if best.bound > part.lower:
            guesses = self.prepare_guesses(&inner, best.bound)
            if (not is_finite(best.bound) and effort == EXACT and guesses.count > 1
                    and part.count > MM_MAX_ROWS and not is_in_beam(self.space, part)):
                self.order_leaders(&inner, guesses)
            self.try_guesses(&inner, guesses, effort, &best)
        part.fanout = inner.fanout
        if best.bound < beta:
            assert not best.exact or best.bound >= part.lower, "a tree beats a lower bound"
            assert best.exact or effort < EXACT, "a full search gave no cost"
            part.lower, part.effort = max(part.lower, best.bound), effort
            if best.exact:
                part.effort, part.height = EXACT, best.height
        else:
            assert guesses.dropped >= beta, "a guess below beta was dropped"
            part.lower = min(guesses.dropped, INFINITE)
        return 0

    cdef int order_leaders(self, const Part* part, GuessList* guesses) except -1 nogil:
        """The first guess has to be solved in full, so it pays to choose it with care.

        Of the best-ranked few, the one whose parts have the least bounds after a scan goes first.
        """
        cdef GuessList rest = guesses[0]
        cdef Guess* first = guesses.listed
        cdef Result result
        for _ in range(min(LEADERS, guesses.count)):
            bring_forward(&rest, INFINITE)
            self.try_guess(part, rest.listed.id, INFINITE, SCANNED, &result)
            rest.listed.bound = result.bound
            if result.bound < first.bound:
                first = rest.listed
            rest.listed, rest.count = rest.listed + 1, rest.count - 1
        first.rank = -INFINITE
        return 0

    cdef int try_guesses(self, const Part* part, GuessList* guesses, int effort,
                         Result* best) except -1 nogil:
        """Try the listed guesses, and update `best` whenever one is cheaper.

        The least bound of those that fail ends up in `dropped`.
        """
        cdef int patience = 2 + part.count // 64, misses = 0
        cdef Result result
        cdef Guess guess
        # A guess that meets the set's own bound cannot be beaten.
        while guesses.count and best.bound > part.lower:
            # Order only helps to find the best guess; once that seems found, any order will do.
            if misses < patience and not bring_forward(guesses, best.bound):
                break
            guess = take_first(guesses)
            result = Result(guess.bound, False, 0)
            if guess.bound < best.bound:
                self.try_guess(part, guess.id, best.bound,
                               EXACT if effort == EXACT else effort - 1, &result)
            if result.bound < best.bound:
                best[0], misses = result, 0
            else:
                guesses.dropped = min(guesses.dropped, result.bound)
                misses += 1
        return 0

    cdef int try_guess(self, const Part* whole, uint32_t guess, int64_t beta, int effort,
                       Result* result) except -1 nogil:
        """Raise the bounds of a guess's parts in rounds, quickest first, up to this effort.

        The sum of lower bounds is a lower bound, so the guess is dropped once it reaches beta.
        """
        cdef Split* split = &self.plies[whole.depth].split
        cdef bint can_fail = is_finite(beta)
        cdef int i, round, left = guesses_left(self.space, whole)
        self.trials += 1
        self.scanner.split(whole, guess, beta, split)
        # With no cost to beat, the rounds before the last would drop nothing.
        for round in range(PROBED, min(effort, SCANNED if can_fail else PROBED) + 1):
            self.raise_parts(split, beta, round)
        if whole.is_limited and effort == EXACT and split.bound < beta:
            # With a real cost to beat, the parts' costs rule a guess out sooner than the limit.
            if (left < 1 or split.largest > capacity(whole.fanout, left - 1)
                    or (beta - split.bound > whole.mass * prices_of(self.space, whole)[0]
                        and not self.depths.parts_fit(split, whole.fanout, left - 1))):
                split.bound = INFINITE
        if effort == EXACT and can_fail:
            self.share_slack(split, beta)
        elif effort > (SCANNED if can_fail else PROBED):
            if effort > TWO_PLY and can_fail:
                self.raise_parts(split, beta, TWO_PLY)
            self.raise_parts(split, beta, effort)
        if whole.is_limited and effort == EXACT:
            self.impose_limit(split, beta)
        result[0] = Result(min(split.bound, INFINITE), split.bound < beta, 0)
        if result.exact:
            # Parts of one or two secrets are not in `by_size`. They take a guess for each secret.
            result.height = 1 + min(split.largest, 2U)
            for i in range(split.count):
                assert split.by_size[i].count <= whole.count, "a part is larger than its set"
                result.exact &= split.by_size[i].effort == EXACT
                result.height = max(result.height, 1 + split.by_size[i].height)
            result.height = min(result.height, <int>UNKNOWN_HEIGHT)
            result.exact &= result.height <= left or not whole.is_limited
        return 0

    cdef inline int raise_parts(self, Split* split, int64_t beta, int round) except -1 nogil:
        cdef Part* part
        cdef int i
        for i in range(split.count):
            if split.bound >= beta:
                break
            part = in_turn(split, round, i)
            if part.effort < round:
                self.raise_part(split, part, beta - split.bound, round)
        return 0

    cdef inline int raise_part(self, Split* split, Part* part, int64_t gain,
                               int effort) except -1 nogil:
        split.bound -= part.lower
        self.settle(part, part.lower + gain, effort)
        split.bound += part.lower
        return 0

    cdef int share_slack(self, Split* split, int64_t beta) except -1 nogil:
        """Have each unsolved part prove its share, by mass, of what the guess lacks of beta.

        A bound a little under a cost takes far less proof than the cost, so this beats solving
        the parts in turn. The last part is asked for all that is left, so each pass either
        reaches beta or solves a part.
        """
        cdef int64_t slack, share
        cdef double mass, rest
        cdef int i, last
        while split.bound < beta:
            rest, last = 0, -1
            for i in range(split.count):
                rest += unsolved(self.space, split.by_size[i])
                last = i if split.by_size[i].effort != EXACT else last
            if last < 0:
                break
            for i in range(last + 1):
                mass, slack = unsolved(self.space, split.by_size[i]), beta - split.bound
                if mass and slack > 0:
                    share = slack if i == last else <int64_t>(slack * mass / max(rest, mass))
                    if share:
                        self.raise_part(split, split.by_size[i], min(share, slack), EXACT)
                    rest -= mass
        return 0

    cdef int impose_limit(self, Split* split, int64_t beta) except -1 nogil:
        """The parts are solved without the limit. Solve those again whose trees are too tall."""
        cdef Part* part
        cdef int i
        for i in range(split.count):
            if split.bound >= beta:
                break
            part = split.by_size[i]
            split.bound -= part.lower
            self.settle_within_limit(part, beta - split.bound)
            split.bound += part.lower
        return 0

    cdef GuessList* prepare_guesses(self, Part* part, int64_t beta) except NULL nogil:
        """List the guesses that could cost less than beta, and get the scanner ready for them."""
        cdef GuessList* guesses = &self.plies[part.depth].guesses
        cdef uint32_t largest = part.count
        if part.is_limited:
            largest = capacity(part.fanout, guesses_left(self.space, part) - 1)
        list_guesses(self.scanner, part, beta, largest, guesses)
        self.scanner.prepare(part, guesses.count)
        return guesses
