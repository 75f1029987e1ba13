"""The tile scanner's lower bounds. Here the win counts as one of a guess's parts."""

cimport cython
from libc.stdint cimport INT64_MAX, uint64_t
from libc.string cimport memcpy, memset

from mmfast._core.buffers cimport release, reserve
from mmfast._core.kernels cimport MM_MOST_WINDOWS, MM_TILE, MM_WINDOW, simd
from mmfast._core.scan.lister cimport far_behind
from mmfast._core.scan.tiles cimport cells_of
from mmfast._core.scoring cimport BYTE_OUTCOMES, Planes, padded
from mmfast._core.search.bounds cimport conclude_probe, guess_bound, size_bound
from mmfast._core.search.hints cimport rule_out
from mmfast._core.search.parts cimport SCANNED, mark_solved
from mmfast._core.search.workspace cimport first_secret, is_in_beam, prices_of

# These were chosen by measuring. None affects a result.
cdef size_t PAIRED_UP_TO = 14  # secrets are compared in pairs; at most MM_MOST_PAIRED
cdef size_t CLEAN_TILES = 4  # after so many with no column to count, one window fewer is tried
cdef int MOST_MISSES = 3  # in a tile, before one window more is tried


cdef bint leaves_pairs(const TileFrame* frame, const Part* part, size_t column) noexcept nogil:
    """Whether no part has over two secrets, so that the guess's bound is its cost."""
    cdef uint8_t sizes[BYTE_OUTCOMES]
    cdef const uint8_t* cells = cells_of(frame, column)
    cdef uint8_t cell
    cdef size_t i
    memset(sizes, 0, sizeof(sizes))
    for i in range(part.count):
        cell = cells[<size_t>part.members[i] * MM_TILE]
        sizes[cell] += 1
        if sizes[cell] > 2:
            return False
    return True


@cython.final
cdef class TileBounds:
    """Finds the guess that makes the most parts of a set, reading as few tiles as it can.

    With many outcomes a part is seldom large enough to force a fourth guess, so the number of
    parts is all that a scan asks for. The kernel tells apart only a column's lowest part numbers,
    16 to a *window*, and counts every other cell as a part of its own. That can only overstate the
    parts. The few columns that then seem to lead are counted exactly, and the number of windows
    adapts to how often that proves them wrong.

    Call `start` before any other method but `probe`.
    """

    def __cinit__(self, Workspace space not None):
        self.space = space
        self.values = <uint8_t*>reserve(&self.buffer, 2 * padded(space.pool.size))
        self.allowed_most = self.values + padded(space.pool.size)

    def __dealloc__(self):
        release(&self.buffer)

    cdef void probe(self, Part* part, const TileFrame* frame) noexcept nogil:
        cdef const int64_t* price = prices_of(self.space, part)
        cdef int i, j, late, fewest = 2, count = part.count  # more than 2 would gain no more
        cdef uint64_t seen[4]  # a bit for each part
        cdef const uint8_t* cells
        cdef uint8_t cell
        for i in range(count):
            cells, late = cells_of(frame, column_at(frame, part, i)), 0
            memset(seen, 0, sizeof(seen))
            for j in range(count):
                cell = cells[<size_t>part.members[j] * MM_TILE]
                late += seen[cell // 64] >> cell % 64 & 1
                seen[cell // 64] |= <uint64_t>1 << cell % 64
                if late == fewest:
                    break
            fewest = late
            if fewest == 0:
                break
        # One secret that is left for a third guess means one pair.
        conclude_probe(part, price, guess_bound(price, count, 1, fewest),
                       fewest < 2 and not is_in_beam(self.space, part),
                       self.space.pool.only_candidates)

    cdef void start(self, const Part* part, const TileFrame* frame) noexcept nogil:
        self.frame, self.price = frame, prices_of(self.space, part)
        self.set = mm_tiled_set(frame.cells, frame.most, part.members, part.count, frame.height)
        if part.hints.anywhere:
            memcpy(self.allowed_most, frame.most, frame.above[0] * MM_TILE)
            rule_out(part.hints, first_secret(self.space, part), <Planes>frame.planes,
                     self.allowed_most)
            self.set.most = self.allowed_most
        self.read, self.best = 0, frame.count
        self.most_windows = min(<int>MM_MOST_WINDOWS, (frame.most[0] + MM_WINDOW - 1) // MM_WINDOW)
        self.windows = min(self.most_windows, 3 + part.count // 48)
        if part.count <= min(PAIRED_UP_TO, 6U * self.windows):
            self.windows = 0
        self.scans += 1

    cdef int scan(self, Part* part, int64_t beta) except -1 nogil:
        cdef int parts, fanout = 0, count = part.count
        cdef int64_t bound = INT64_MAX
        cdef size_t i, column
        if not self.space.pool.only_candidates:
            fanout = self.most_parts(min(self.parts_to_beat(beta), part.fanout),
                                     min(count, part.fanout))
            bound = self.bound_of(fanout, False)
        for i in range(part.count):
            column = column_at(self.frame, part, i)
            if self.bound_of(self.parts_at_most(column), True) < bound:
                parts = self.count_parts(column)
                self.space.meter.spend((count + 16) * 12)
                if self.bound_of(parts, True) < bound:
                    bound, self.best = self.bound_of(parts, True), column
                    fanout = max(fanout, parts - 1)
        part.fanout = fanout = min(fanout, part.fanout)
        part.lower = max(part.lower, bound, size_bound(self.price, count, fanout))
        if self.best < self.frame.count:  # or else the scan stopped at beta, and is not complete
            part.effort = SCANNED
            if (count <= SOLVED_UP_TO and not is_in_beam(self.space, part)
                    and leaves_pairs(self.frame, part, self.best)):
                mark_solved(part)
        return 0

    cdef int shortlist(self, const Part* part, Wanted wanted, uint32_t* guesses) except -1 nogil:
        """List some guesses, among them all that are wanted. Returns how many."""
        cdef int64_t beta = wanted.beta
        cdef int before, too_few = 255, count = 0
        cdef size_t i, column
        if not self.space.pool.only_candidates:
            if wanted.width and self.space.pool.scorer.has_many_outcomes:
                beta = self.bound_of(far_behind(self.most_parts(0, 255), 1), False)
                self.read = 0
            # Parts that may hold only so many secrets each must be many.
            too_few = (part.count - 1) // max(1, wanted.largest)
            too_few = min(255, max(1, too_few, self.parts_to_beat(beta)))
        while self.advance(too_few):
            before = count
            for column in range((self.read - 1) * MM_TILE, self.read * MM_TILE):
                guesses[count] = self.frame.guesses[column]
                count += self.values[column] > too_few
            self.adapt(count - before)  # where many pass, some do only for want of windows
        for i in range(part.count):
            column = column_at(self.frame, part, i)
            guesses[count] = self.frame.guesses[column]
            count += (min(255, self.parts_at_most(column)) <= too_few
                      and self.bound_of(self.parts_at_most(column), True) < beta)
        return count

    cdef int advance(self, int too_few) except -1 nogil:
        """Read on to a tile with a column that may have over `too_few` parts. Zero at the end."""
        cdef bint is_found
        cdef size_t first, end
        while self.read < self.frame.above[too_few]:
            first, end = self.read, self.run_end(too_few)
            self.read = simd.rules.bound_parts(&self.set, first, end, self.windows, too_few,
                                               self.values)
            is_found = self.read < end
            self.read += is_found
            self.space.meter.spend((self.read - first) * (self.set.count + 4) * 28
                                   * (3 + self.windows))
            if is_found:
                return 1
            self.adapt(0)
        return 0

    cdef size_t run_end(self, int too_few) noexcept nogil:
        """The tile at which the kernel should stop, so that `adapt` gets its turn."""
        cdef size_t last = self.frame.above[too_few]
        return min(last, self.read + CLEAN_TILES) if self.windows > 1 else last

    cdef void adapt(self, int misses) noexcept nogil:
        """One more window costs as much as a few columns of a tile counted in vain."""
        if self.windows and misses > MOST_MISSES:
            self.windows = min(self.most_windows, self.windows + 1)
        elif self.windows > 1 and misses == 0:
            self.windows -= 1

    cdef int most_parts(self, int too_few, int enough) except -1 nogil:
        """The most parts of any column, or `too_few` if none has more. It stops at `enough`."""
        cdef int parts, misses
        cdef size_t column
        while too_few < enough and self.advance(too_few):
            misses = 0
            for column in range((self.read - 1) * MM_TILE, self.read * MM_TILE):
                if self.values[column] > too_few:
                    parts = self.count_parts(column) if self.windows else self.values[column]
                    misses += parts <= too_few
                    if parts > too_few:
                        too_few, self.best = parts, column
            if misses:
                self.adapt(misses)
            self.space.meter.spend(misses * (self.set.count + 32) * 8)
        return min(too_few, 255)

    cdef int count_parts(self, size_t column) noexcept nogil:
        cdef uint8_t seen[BYTE_OUTCOMES]
        cdef const uint8_t* cells = cells_of(self.frame, column)
        cdef const uint32_t* secrets = self.set.secrets
        cdef uint8_t parts = 0
        cdef size_t i
        memset(seen, 0, sizeof(seen))
        for i in range(self.set.count):
            seen[cells[<size_t>secrets[i] * MM_TILE]] = 1
        for i in range(BYTE_OUTCOMES):
            parts += seen[i]
        return <int>parts if parts else <int>BYTE_OUTCOMES

    cdef inline int parts_at_most(self, size_t column) noexcept nogil:
        cdef int parts = (self.values if column < self.read * MM_TILE else self.frame.most)[column]
        return min(parts + (parts == 255), <int>self.set.count)

    cdef int parts_to_beat(self, int64_t beta) noexcept nogil:
        """A guess that is no candidate needs more parts than this to be below beta."""
        cdef int64_t count = self.set.count, room = beta - self.bound_of(count, False)
        return count if room <= 0 else max(0, count - (room + self.price[2] - 1) // self.price[2])

    cdef inline int64_t bound_of(self, int parts, bint is_candidate) noexcept nogil:
        return guess_bound(self.price, self.set.count, is_candidate,
                           <int64_t>self.set.count - parts)
