"""The scanner for secrets that are not equally likely, under any rule."""

cimport cython
from libc.stdint cimport INT64_MAX, int64_t, uint8_t, uint16_t, uint32_t
from libc.string cimport memset

from mmfast._core.buffers cimport Buffer, release, reserve
from mmfast._core.kernels cimport MM_TILE, simd
from mmfast._core.scan.lister cimport far_behind
from mmfast._core.scan.tile cimport TileScanner, frame_of
from mmfast._core.scan.tile_bounds cimport PROBED_UP_TO, column_at, leaves_pairs
from mmfast._core.scan.tiles cimport TileFrame, cells_of
from mmfast._core.scoring cimport BYTE_OUTCOMES
from mmfast._core.search.bounds cimport conclude_probe, guess_bound
from mmfast._core.search.guesses cimport Wanted
from mmfast._core.search.parts cimport SCANNED, Part, mark_solved, weight_at
from mmfast._core.search.problem cimport INFINITE, Problem
from mmfast._core.search.workspace cimport Workspace, is_in_beam, prices_of

cdef int64_t FULL = 255 * 256  # a column whose scaled late weight reaches this is ruled out


cdef struct Best:  # the guess of the least bound so far
    int64_t bound
    Py_ssize_t column  # -1 until one is found


@cython.final
cdef class WeightedScanner(TileScanner):
    """Scans tiles for the guess that leaves the least weight for a third guess.

    That *late* weight is that of all secrets but the heaviest of each part: see `guess_bound`.
    Members come heaviest first, so a secret is late if an earlier one has the same cell. The kernel
    sums that in 16 bits. The weights are scaled so that the kernel's sum is full at the late weight
    that rules a guess out, and they are rounded down, so it never rules out a guess wrongly. The
    few columns that pass are then weighed exactly.
    """

    cdef Buffer buffer  # owns the next two
    cdef int64_t* weights  # by member of the set being scanned
    cdef uint16_t* scaled  # the same, for the kernel
    cdef int64_t late_cutoff  # a guess that is no candidate must leave less than this late
    cdef int too_few_parts  # a guess of so many parts cannot do that

    @staticmethod
    def supports(Problem problem not None):
        return problem.weights != NULL

    def __cinit__(self, Workspace space not None):
        cdef size_t count = space.problem.largest_set
        self.weights = <int64_t*>reserve(&self.buffer, count * (sizeof(int64_t) + sizeof(uint16_t)))
        self.scaled = <uint16_t*>(self.weights + count)
        self.solved_up_to = min(self.solved_up_to, <size_t>PROBED_UP_TO)

    def __dealloc__(self):
        release(&self.buffer)

    cdef void probe(self, Part* part) noexcept nogil:
        if not part.superset.has_frame or part.count > PROBED_UP_TO:
            return
        cdef const int64_t* price = prices_of(self.space, part)
        # A candidate that costs more than the best conceivable other guess tells a probe nothing.
        cdef Best best = Best(INT64_MAX if self.pool.only_candidates
                              else guess_bound(price, part.mass, 0, 0) + 1, -1)
        self.try_candidates(part, &best)
        conclude_probe(part, price, best.bound, self.is_met(part, best),
                       self.pool.only_candidates)

    cdef int scan_frame(self, Part* part, int64_t beta) except -1 nogil:
        cdef Best best = Best(beta, -1)
        self.try_candidates(part, &best)
        if not self.pool.only_candidates and best.bound > part.lower:
            self.try_others(part, &best)
        part.lower = max(part.lower, best.bound)
        if best.column >= 0:  # or else the scan stopped at beta, and is not complete
            part.effort = SCANNED
            if part.count <= PROBED_UP_TO and self.is_met(part, best):
                mark_solved(part)
        return 0

    cdef int shortlist(self, const Part* part, Wanted wanted) except -1 nogil:
        cdef const TileFrame* frame = frame_of(self, part)
        cdef const int64_t* price = prices_of(self.space, part)
        cdef Best best = Best(INFINITE, -1)
        cdef int64_t early, beta = wanted.beta
        cdef size_t i, column
        cdef int count = 0
        self.load_weights(part)
        if wanted.width and self.pool.scorer.has_many_outcomes and not self.pool.only_candidates:
            self.try_others(part, &best)
            early = part.mass - (best.bound - guess_bound(price, part.mass, 0, 0)) // price[2]
            # The last terms allow for how the lister rounds the weights.
            early = far_behind(early, part.mass // part.count + 1) - (part.mass >> 16) - 2
            beta = guess_bound(price, part.mass, 0, part.mass - early)
            self.bounds.read = 0
        if not self.pool.only_candidates and self.set_cutoff(part, beta, wanted.largest):
            while self.advance():
                for column in range((self.bounds.read - 1) * MM_TILE, self.bounds.read * MM_TILE):
                    if (self.bounds.values[column] < 255
                            and self.space.index_of(part, frame.guesses[column]) < 0):
                        self.shortlisted[count] = frame.guesses[column]
                        count += 1
        for i in range(part.count):
            column = column_at(frame, part, i)
            self.shortlisted[count] = frame.guesses[column]
            count += self.bound_of(part, column, self.weights[i], beta) < beta
        return count

    cdef void load_weights(self, const Part* part) noexcept nogil:
        cdef size_t i
        for i in range(part.count):
            self.weights[i] = weight_at(part, i)

    cdef void try_candidates(self, const Part* part, Best* best) noexcept nogil:
        cdef const int64_t* price = prices_of(self.space, part)
        cdef size_t i, column
        cdef int64_t bound
        self.load_weights(part)
        for i in range(part.count):
            if guess_bound(price, part.mass, self.weights[i], 0) >= best.bound:
                break  # and the lighter ones gain even less by winning
            column = column_at(frame_of(self, part), part, i)
            bound = self.bound_of(part, column, self.weights[i], best.bound)
            if bound < best.bound:
                best[0] = Best(bound, column)

    cdef int try_others(self, const Part* part, Best* best) except -1 nogil:
        """Try every guess as if it could not win, which only overstates a candidate's bound."""
        cdef int64_t bound, before
        cdef size_t column
        cdef int misses
        cdef bint has_room = self.set_cutoff(part, best.bound, part.count)
        while has_room and self.advance():
            misses, before = 0, best.bound
            for column in range((self.bounds.read - 1) * MM_TILE, self.bounds.read * MM_TILE):
                if self.bounds.values[column] < 255:
                    bound = self.bound_of(part, column, 0, best.bound)
                    misses += bound >= before
                    if bound < best.bound:
                        best[0] = Best(bound, column)
            if misses:
                self.bounds.adapt(misses)
            if best.bound < before:
                has_room = self.set_cutoff(part, best.bound, part.count)
        return 0

    cdef bint set_cutoff(self, const Part* part, int64_t beta, uint32_t largest) noexcept nogil:
        """Have `advance` find the non-candidates that may be below beta. False if none can."""
        cdef const int64_t* price = prices_of(self.space, part)
        cdef int64_t late = 0, room = beta - guess_bound(price, part.mass, 0, 0)
        cdef size_t i, parts = part.count
        if room <= 0:
            return False
        self.late_cutoff = (room + price[2] - 1) // price[2]
        cdef double scale = <double>FULL / self.late_cutoff * (1 - 1e-9)  # errs on the low side
        for i in range(part.count):
            self.scaled[i] = (FULL if self.weights[i] >= self.late_cutoff
                              else <uint16_t>(self.weights[i] * scale))
        # A guess of fewer parts leaves more secrets late, and at best those are the lightest.
        while parts > 1 and late < self.late_cutoff:
            parts -= 1
            late += self.weights[parts]
        self.too_few_parts = min(254, max(parts, (part.count - 1) // max(1, largest)))
        return True

    cdef int advance(self) except -1 nogil:
        """Read on to a tile with a column that may pass. Zero when none is left."""
        cdef size_t first, end
        cdef bint is_found
        while self.bounds.read < self.bounds.frame.above[self.too_few_parts]:
            first, end = self.bounds.read, self.bounds.run_end(self.too_few_parts)
            self.bounds.read = simd.rules.weigh_repeats(
                &self.bounds.set, self.scaled, first, end, self.bounds.windows, self.too_few_parts,
                self.bounds.values)
            is_found = self.bounds.read < end
            self.bounds.read += is_found
            self.meter.spend((self.bounds.read - first) * (self.bounds.set.count + 4) * 32
                             * (4 + self.bounds.windows))
            if is_found:
                return 1
            self.bounds.adapt(0)
        return 0

    cdef int64_t bound_of(self, const Part* part, size_t column, int64_t won,
                          int64_t beta) noexcept nogil:
        """The column's `guess_bound`, or else some figure that is at least beta."""
        cdef const int64_t* price = prices_of(self.space, part)
        cdef const uint8_t* cells = cells_of(frame_of(self, part), column)
        cdef int64_t bound = guess_bound(price, part.mass, won, 0)
        cdef int64_t late_to_come, rest = part.mass
        cdef int64_t unseen = frame_of(self, part).most[column]  # parts, at most
        cdef uint8_t seen[BYTE_OUTCOMES]
        cdef uint8_t cell
        cdef size_t i = 0
        unseen = min(unseen + (unseen == 255), <int64_t>part.fanout + 1)
        memset(seen, 0, sizeof(seen))
        while i < part.count and bound < beta:
            if i % 8 == 7:
                # At best, each part that is still unseen starts with a secret as heavy as this one.
                late_to_come = max(0, rest - unseen * self.weights[i]) * price[2]
                if unseen == 0 or bound + late_to_come >= beta:
                    bound += late_to_come
                    break
            cell = cells[<size_t>part.members[i] * MM_TILE]
            bound += seen[cell] * self.weights[i] * price[2]
            unseen -= 1 - seen[cell]
            rest -= self.weights[i]
            seen[cell] = 1
            i += 1
        self.meter.work += 24 * (i + 10)  # the next `spend` reports it
        return bound

    cdef bint is_met(self, const Part* part, Best best) noexcept nogil:
        """Whether the best guess costs just its bound. A beam search may not reach that guess."""
        return (best.column >= 0 and not is_in_beam(self.space, part)
                and leaves_pairs(frame_of(self, part), part, best.column))
