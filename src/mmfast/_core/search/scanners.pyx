"""Chooses the scanner for a game: by multiset, by tile, or else the plain one."""

cimport cython
from libc.stdint cimport int64_t, uint32_t

from mmfast._core.kernels cimport MM_MAX_ROWS, simd
from mmfast._core.search.arrangements cimport arrangements_of, has_arrangements
from mmfast._core.search.frames cimport EXACT, PROBED, Frame, Part
from mmfast._core.search.many_outcomes cimport ManyOutcomes
from mmfast._core.search.multiset_picker cimport MultisetPicker
from mmfast._core.search.multiset_scan cimport MOST_CHUNKS, MOST_OUTCOMES, MultisetScan
from mmfast._core.search.picker cimport GuessList
from mmfast._core.search.scanner cimport Scanner
from mmfast._core.search.splitter cimport Split, Splitter, is_narrow, parts_of
from mmfast._core.search.tile_scan cimport SOLVED_UP_TO

# As measured. None affects a result.
cdef uint32_t OFTEN_GAINS = 7  # from this size on a probe mostly gains, so those go first
cdef size_t FRAME_GUESSES = 4  # so many guesses pay for a frame
cdef size_t ROWS_UP_TO = 512  # a larger set has too few parts to probe


def scanner_for(Splitter splitter not None, size_t largest_set, size_t frame_bytes):
    if splitter.pool.scorer.has_many_outcomes:
        return TileScanner(splitter, largest_set, frame_bytes)
    if has_arrangements(splitter.pool) and not splitter.prices.varied:
        return MultisetScanner(splitter, largest_set, frame_bytes)
    return Scanner(splitter, largest_set, frame_bytes)


@cython.final
cdef class MultisetScanner(Scanner):
    """Every guess costs 1 here. A frame holds the secrets against each other, and no more."""

    cdef MultisetScan multisets
    cdef MultisetPicker multiset_picker

    def __cinit__(self, *_):
        self.multisets = MultisetScan(self.pool, arrangements_of(self.pool), self.splitter.meter)
        self.multiset_picker = MultisetPicker(self.multisets, self.picker)

    cdef int64_t scans(self) noexcept:
        return self.multisets.scans

    cdef int separates(self, Part* part, uint32_t* guess) except -1 nogil:
        """Pair by pair, which for so few secrets is quicker than building their frame."""
        cdef const uint32_t* ids = self.picker.ids_of(part)
        cdef size_t i, j, size = part.known.size, pegs = self.pool.pegs
        cdef uint32_t seen, bit
        for i in range(size if size <= part.known.fanout + 1U else 0):
            seen, guess[0] = 0, ids[i]
            for j in range(size):
                bit = 1U << self.pool.scorer.outcome(self.pool.codes + ids[i] * pegs,
                                                     self.pool.codes + ids[j] * pegs)
                if seen & bit:
                    break
                seen |= bit
            else:
                return True
        return False

    cdef int scan(self, Part* part, int64_t beta, GuessList* scratch) except -1 nogil:
        if part.known.size > MM_MAX_ROWS:
            return self.scan_by_listing(part, scratch)
        return self.multisets.scan(part, beta)

    cdef int list(self, Part* part, int64_t beta, GuessList* guesses) except -1 nogil:
        if part.known.size > MOST_CHUNKS * MM_MAX_ROWS:
            return self.picker.list(part, beta, guesses)
        return self.multiset_picker.list(
            part, beta, self.splitter.width * is_narrow(self.splitter, part), guesses)

    cdef int split(self, const Part* whole, uint32_t guess, int64_t beta,
                   Split* split) except -1 nogil:
        """Most guesses fail on their probes, so those come before the parts are described."""
        cdef uint32_t largest = whole.known.fanout + 1
        self.splitter.split(whole, guess, split)
        if whole.frame.rows != NULL:
            self.probe_parts(whole.frame, split, beta, OFTEN_GAINS, largest)
            self.probe_parts(whole.frame, split, beta, 3, min(OFTEN_GAINS - 1, largest))
        if split.bound < beta:
            self.splitter.describe(whole, split)
        return 0

    cdef inline void probe_parts(self, const Frame* frame, Split* split, int64_t beta,
                                 uint32_t smallest, uint32_t largest) noexcept nogil:
        """n secrets cost 2n - 1 only if a candidate tells them apart, and 2n if it leaves a pair.

        Up to 1 + fanout secrets, 2n - 1 is also their size bound.
        """
        cdef Part* parts = parts_of(split)
        cdef Part* chosen[MOST_OUTCOMES]
        cdef int i, size, outcomes, count = 0
        for i in range(split.count if split.bound < beta else 0):
            chosen[count] = &parts[i]
            count += (parts[i].known.size >= smallest) & (parts[i].known.size <= largest)
        for i in range(count):
            if split.bound >= beta:
                return
            size = chosen[i].known.size
            outcomes = simd.multisets.probe(frame.rows, frame.stride, chosen[i].members, size,
                                            self.pool.pegs)
            chosen[i].known.lower += outcomes < size
            chosen[i].known.effort = EXACT if outcomes >= size - 1 else PROBED
            split.bound += outcomes < size

    cdef int expect(self, Part* part, size_t guesses) except -1 nogil:
        if guesses >= FRAME_GUESSES or part.frame.scorer == NULL:
            self.expect_many(part)
        return 0

    cdef int expect_many(self, Part* part) except -1 nogil:
        if part.frame.scorer == NULL or part.known.size < part.frame.size:
            self.reframe(part)
        return 0

    cdef int add_rows(self, Frame* frame) except -1 nogil:
        return self.framer.add_scorer(frame, frame.size <= ROWS_UP_TO)


@cython.final
cdef class TileScanner(Scanner):
    """For rules with many outcomes. Tiles serve every subset, so a frame is never narrowed."""

    cdef ManyOutcomes many

    def __cinit__(self, *_):
        self.many = ManyOutcomes(self.picker, self.splitter)
        self.solved_up_to = SOLVED_UP_TO

    cdef int64_t scans(self) noexcept:
        return self.many.bounds.scans

    cdef void probe(self, Part* part) noexcept nogil:
        self.many.bounds.probe(part)

    cdef int separates(self, Part* part, uint32_t* guess) except -1 nogil:
        return self.many.bounds.best_candidate(part, guess) == <int>part.known.size

    cdef int scan(self, Part* part, int64_t beta, GuessList* scratch) except -1 nogil:
        cdef Part inner = part[0]
        if part.known.size > MM_MAX_ROWS and part.frame.rows == NULL:
            return self.scan_by_listing(part, scratch)
        self.ensure_rows(&inner)
        self.many.bounds.scan(&inner, beta)
        part.known = inner.known
        return 0

    cdef int list(self, Part* part, int64_t beta, GuessList* guesses) except -1 nogil:
        if part.known.size <= MM_MAX_ROWS:
            self.ensure_rows(part)
        return self.many.list(part, beta, guesses)

    cdef int split(self, const Part* whole, uint32_t guess, int64_t beta,
                   Split* split) except -1 nogil:
        return self.many.split(whole, guess, split)

    cdef int expect(self, Part* part, size_t guesses) except -1 nogil:
        return Scanner.expect(self, part, guesses) if part.frame.rows == NULL else 0

    cdef int ensure_rows(self, Part* part) except -1 nogil:
        return self.reframe(part) if part.frame.rows == NULL else 0

    cdef int add_rows(self, Frame* frame) except -1 nogil:
        return self.many.tiler.add_rows(frame)
