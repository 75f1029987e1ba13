"""The row scanner's lower bounds. ../search/bounds.pxd explains saving, excess and gap."""

cimport cython
from libc.stdint cimport INT64_MAX, uint64_t
from libc.string cimport memcpy

from mmfast._core.buffers cimport release, reserve
from mmfast._core.kernels cimport MM_FREQUENT, mm_gap_rule, simd
from mmfast._core.scoring cimport COUNTS, padded
from mmfast._core.search.bounds cimport conclude_probe, guess_bound, units_in
from mmfast._core.search.parts cimport SCANNED, mark_solved
from mmfast._core.search.problem cimport INFINITE
from mmfast._core.search.workspace cimport prices_of


cdef enum:
    RUN = 32  # columns that are passed over together
    NEVER = 255  # more parts than any guess has


cdef inline int count_bits(uint64_t bits) noexcept nogil:
    bits -= bits >> 1 & 0x5555555555555555ULL
    bits = (bits & 0x3333333333333333ULL) + (bits >> 2 & 0x3333333333333333ULL)
    return ((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56


@cython.final
cdef class RowBounds:
    """Bounds every guess of a set at once, for sets that fit the kernels' byte counters.

    One pass over the set's rows counts each guess's parts, which gives its saving. A second pass
    adds the excess of its largest parts, but only where the saving has not already ruled it out.
    """

    def __cinit__(self, Workspace space not None):
        self.space = space
        self.savings = <uint8_t*>reserve(&self.buffer, 2 * padded(space.pool.size))
        self.gaps = self.savings + padded(space.pool.size)
        self.rows = mm_rows(&self.row_pointers[0], 0, space.pool.win)

    def __dealloc__(self):
        release(&self.buffer)

    cdef void probe(self, Part* part, const RowFrame* frame) noexcept nogil:
        cdef const int64_t* price = prices_of(self.space, part)
        cdef int i, j, most = 0, count = part.count
        cdef const uint8_t* cells
        cdef uint64_t seen
        # Symmetric feedback lets a candidate's row, which is quicker to read, serve as its column.
        cdef bint is_symmetric = self.space.pool.scorer.method == COUNTS
        cdef size_t across = frame.stride if is_symmetric else 1
        cdef size_t along = 1 if is_symmetric else frame.stride
        if count > part.fanout + 2 or self.space.pool.win >= 64:
            return
        for i in range(count):
            cells, seen = frame.rows + part.members[i] * across, 0
            for j in range(count):
                seen |= <uint64_t>1 << cells[part.members[j] * along]
            most = max(most, count_bits(seen))
            if most == count:
                break
        # One secret that is left for a third guess means one pair.
        conclude_probe(part, price, guess_bound(price, count, 1, count - most), most >= count - 1,
                       self.space.pool.only_candidates)

    cdef int scan(self, Part* part, const RowFrame* frame) except -1 nogil:
        cdef const int64_t* price = prices_of(self.space, part)
        cdef int gap, count = part.count
        cdef int64_t bound = guess_bound(price, count, 0, 0)
        # If the bound is already that of a guess that separates every secret, any one such
        # guess settles the set.
        cdef int enough = count if count < NEVER and part.lower >= bound else NEVER
        self.measure(part, frame, enough)
        if part.fanout == enough:
            mark_solved(part)
            return 0
        part.effort = SCANNED
        if price[1] == price[2] == price[3]:
            gap = self.ideal_saving - self.best_saving
            # The guess of the best saving has at least that less 2 parts, which limits its largest.
            if count - self.best_saving + 3 > 1 + part.fanout:
                gap = self.find_gaps(self.ideal_saving, 1 + part.fanout, 255, gap)
            bound = self.ideal_bound(part) + gap * price[1]
            if self.best_saving >= count - 1 and self.best_saving == part.fanout:
                mark_solved(part)  # its parts are single secrets, but for one pair
        else:
            self.find_gaps(self.ideal_saving, 1 + part.fanout, 255, -1)
            bound = self.least_with_uneven_prices(part)
        part.lower = max(part.lower, bound)
        return 0

    cdef int shortlist(self, Part* part, const RowFrame* frame, Wanted wanted,
                       uint32_t* columns) except -1 nogil:
        """List some columns, among them all that are wanted. Returns how many."""
        cdef const int64_t* price = prices_of(self.space, part)
        cdef int64_t cheapest = min(price[1], price[2], price[3])
        cdef int count = 0, cutoff = 1
        cdef const uint8_t* gaps = self.gaps
        cdef size_t i, run, column
        cdef uint8_t least
        self.measure(part, frame, NEVER)
        if wanted.beta >= INFINITE and wanted.largest < part.count:
            self.find_gaps(0, wanted.largest, cutoff, -1)  # any excess over that rules a guess out
        else:  # each unit of a gap costs at least the cheapest price
            cutoff = units_in(wanted.beta - self.ideal_bound(part), cheapest)
            self.find_gaps(self.ideal_saving, 1 + part.fanout, min(cutoff, 255), -1)
        for run in range((frame.count + RUN - 1) // RUN):
            least = 255
            for i in range(RUN):  # this vectorises, and most runs end here
                least = min(least, gaps[run * RUN + i])
            if least < cutoff:
                for column in range(run * RUN, min(run * RUN + RUN, frame.count)):
                    columns[count] = column
                    count += gaps[column] < cutoff
        return count

    cdef int measure(self, Part* part, const RowFrame* frame, int enough) except -1 nogil:
        """Find each column's saving, and the set's fanout. Stop at a guess of `enough` parts."""
        cdef int i, fanout
        for i in range(<int>part.count):
            self.row_pointers[i] = frame.rows + part.members[i] * frame.stride
        self.frame, self.rows.count = frame, part.count
        fanout = simd.count_parts(&self.rows, frame.width, enough, self.savings)
        part.fanout = self.best_saving = fanout
        self.ideal_saving = min(fanout + 2, self.rows.count + 1)
        for i in range(self.rows.count):
            self.savings[part.members[i]] += 2
            self.best_saving = max(self.best_saving, self.savings[part.members[i]])
        self.scans += 1
        return self.space.meter.spend((self.rows.count + 4) * frame.width * 2 // 3 + 2000)

    cdef int find_gaps(self, int ideal, int part_room, int cutoff, int enough) except -1 nogil:
        """The arguments are those of `mm_gap_rule`. Returns the least gap."""
        cdef mm_gap_rule rule
        memcpy(rule.frequent, self.frame.frequent, MM_FREQUENT)
        rule.part_room, rule.best_saving = part_room, ideal
        rule.cutoff, rule.enough = cutoff, enough
        self.space.meter.spend(self.rows.count * self.frame.width * 2 // 3)
        return simd.find_gaps(&self.rows, self.frame.width, &rule, self.savings, self.gaps)

    cdef int64_t ideal_bound(self, const Part* part) noexcept nogil:
        """No guess with a gap of 0 costs less."""
        return guess_bound(prices_of(self.space, part), part.count, 1,
                           part.count + 1 - self.ideal_saving)

    cdef int64_t least_with_uneven_prices(self, const Part* part) noexcept nogil:
        """A gap no longer says what a guess costs, so each column is priced by itself."""
        cdef const int64_t* price = prices_of(self.space, part)
        cdef int64_t count = part.count, least = INT64_MAX
        cdef int saving, excess
        cdef size_t i, column
        for i in range(part.count):
            column = part.members[i]
            saving = self.savings[column]
            excess = self.gaps[column] + saving - self.ideal_saving
            least = min(least, guess_bound(price, count, 1, count + 1 - saving) + excess * price[3])
            self.savings[column] = 0  # it is priced, so this keeps it out of the next loop
        for column in range(self.frame.count):
            saving = self.savings[column]
            excess = self.gaps[column] + saving - self.ideal_saving
            if saving:
                least = min(least, guess_bound(price, count, 0, count - saving) + excess * price[3])
        return least
