"""Lists the same guesses as the plain picker, but reads only the multisets that can have one."""

cimport cython
from libc.stdint cimport INT64_MAX, uint8_t, uint64_t
from libc.string cimport memset

from mmfast._core.buffers cimport release, reserve
from mmfast._core.kernels cimport MM_MAX_ROWS
from mmfast._core.search.multiset_scan cimport CELLS, is_needed
from mmfast._core.search.picker cimport ONE, WIN_RANK, Guess, keep_best, offer


cdef inline int chunks_in(const Part* part) noexcept nogil:
    return (part.known.size + MM_MAX_ROWS - 1) // MM_MAX_ROWS


cdef inline const uint32_t* ids_in(MultisetScan scan, size_t multiset) noexcept nogil:
    return scan.tables.ids + scan.tables.starts[multiset]


cdef inline void add_to(uint32_t* sums, const uint8_t* counts, size_t count) noexcept nogil:
    cdef size_t i
    for i in range(count):
        sums[i] += counts[i]


@cython.final
cdef class MultisetPicker:
    def __cinit__(self, MultisetScan scan not None, GuessPicker picker not None):
        self.scan, self.picker = scan, picker
        self.groups = <uint32_t*>reserve(
            &self.group_buffer, (scan.pool.pegs + 1) * scan.tables.width * sizeof(uint32_t))
        self.sizes = <uint32_t*>reserve(&self.size_buffer, CELLS * sizeof(uint32_t))

    def __dealloc__(self):
        release(&self.group_buffer)
        release(&self.size_buffer)

    cdef int list(self, Part* part, int64_t beta, size_t width, GuessList* guesses) except -1 nogil:
        """As `GuessPicker.list`. With a `width`, guesses outside that beam may be left out."""
        cdef bint is_large = part.known.size > MM_MAX_ROWS
        cdef int64_t size = part.known.size
        # What a win and the rounding of the ranks can take off a floor.
        cdef int64_t margin = -WIN_RANK - ONE + 2 * size
        cdef size_t multiset
        self.load(part, is_large or width)
        self.picker.start(part, beta, guesses)
        self.picker.price_sizes(part)
        self.symmetric, self.last_rank = -1, INT64_MAX
        guesses.listed = <Guess*>reserve(&guesses.buffer, self.scan.pool.size * sizeof(Guess))
        cdef int cutoff = max(0, min(256, beta - (3 * size - part.known.fanout - 2)))
        if not is_large:
            self.scan.find_floors(part.known.fanout + 2, part.known.fanout + 1)
            guesses.dropped = beta
        for multiset in range(self.scan.tables.count):
            if not is_large and self.scan.floors[multiset] >= cutoff:
                continue
            if not is_needed(self.scan, multiset) or self.lacks_twin(multiset):
                continue
            if width and self.floor(multiset, self.picker.ranks) - margin > self.last_rank:
                continue
            if is_large:
                self.offer_large(part, multiset, guesses)
            else:
                self.offer_small(part, multiset, cutoff, guesses)
            if width and guesses.count > 2 * width:
                keep_best(guesses, width)
                if guesses.count == width:
                    self.last_rank = guesses.listed[width - 1].rank
        return self.scan.report()

    cdef void load(self, Part* part, bint with_groups) noexcept nogil:
        """Load the set, and measure its fanout, or for several chunks bound it."""
        cdef size_t multiset, width = self.scan.tables.width
        cdef int chunk, common, parts, most = 0, pegs = self.scan.pool.pegs
        if with_groups:
            memset(self.groups, 0, (pegs + 1) * width * sizeof(uint32_t))
        for chunk in range(chunks_in(part)):
            self.scan.load(part, chunk)
            if with_groups:
                add_to(self.groups, self.scan.groups.sizes, (pegs + 1) * width)
        if part.known.size <= MM_MAX_ROWS:
            self.scan.find_fanout(part, 0)
            return
        for multiset in range(self.scan.tables.count):
            parts = min(self.groups[pegs * width + multiset], pegs - 1U)
            for common in range(pegs):
                parts += min(self.groups[common * width + multiset], common + 1U)
            most = max(most, parts)
        part.known.fanout = min(part.known.fanout, most)

    cdef void offer_small(self, const Part* part, size_t multiset, int cutoff,
                          GuessList* guesses) noexcept nogil:
        cdef const uint32_t* ids = ids_in(self.scan, multiset)
        cdef const uint8_t* penalty = self.scan.penalty
        cdef int i, count = 0
        if self.scan.weigh(multiset, 0, part.known.fanout + 2, part.known.fanout + 1) >= cutoff:
            return
        for i in range(self.scan.tables.multisets[multiset].count):
            self.chosen[count] = i
            count += penalty[i] < cutoff
        for i in range(self.sift(part, multiset, count)):
            offer(self.picker, guesses, ids[self.chosen[i]], &self.scan.sizes[self.chosen[i]],
                  self.scan.tables.multisets[multiset].stride)

    cdef void offer_large(self, const Part* part, size_t multiset,
                          GuessList* guesses) noexcept nogil:
        """A multiset matters if a guess of it could be listed, or be the least of those dropped."""
        cdef const uint32_t* ids = ids_in(self.scan, multiset)
        cdef int i, chunk, count = self.scan.tables.multisets[multiset].count
        cdef size_t stride = self.scan.tables.multisets[multiset].stride
        cdef size_t cells = (self.scan.pool.win + 1) * stride
        # The floor prices the win as a part of one secret.
        if (self.floor(multiset, self.picker.bounds) - 1
                >= max(self.picker.beta, guesses.dropped) - self.picker.base):
            return
        for i in range(count):
            self.chosen[i] = i
        count = self.sift(part, multiset, count)
        if count == 0:
            return
        memset(self.sizes, 0, cells * sizeof(uint32_t))
        for chunk in range(chunks_in(part)):
            self.scan.weigh(multiset, chunk, 255, 255)
            add_to(self.sizes, self.scan.sizes, cells)
        for i in range(count):
            offer(self.picker, guesses, ids[self.chosen[i]], &self.sizes[self.chosen[i]], stride)

    cdef inline bint lacks_twin(self, size_t multiset) noexcept nogil:
        """Whether it has a colour without its lower twin, so that `sift` would keep none of it."""
        cdef const uint8_t* colors = self.scan.tables.multisets[multiset].colors
        cdef uint64_t needed = 0
        cdef int slot
        for slot in range(self.scan.pool.pegs if self.symmetric > 0 else 0):
            if colors[slot] < self.scan.pool.colors:
                needed |= self.picker.tally.symmetry.needs[colors[slot]]
        return needed & ~self.scan.tables.colors[multiset] != 0

    cdef int sift(self, const Part* part, size_t multiset, int count) noexcept nogil:
        """Keep the chosen arrangements that are the lowest of their kind. Returns how many."""
        if self.symmetric < 0:
            self.symmetric = self.picker.tally.symmetry.find(self.picker.ids_of(part),
                                                             part.known.size)
        self.scan.work += 192 * count
        if not self.symmetric:
            return count
        return self.picker.tally.symmetry.sift(self.chosen, count, ids_in(self.scan, multiset))

    cdef int64_t floor(self, size_t multiset, const int64_t* prices) noexcept nogil:
        """Prices by size are convex, so a group costs least when its parts are equal."""
        cdef int common, pegs = self.scan.pool.pegs
        cdef uint32_t size, parts, larger
        cdef int64_t floor = 0
        for common in range(pegs + 1):
            size = self.groups[common * self.scan.tables.width + multiset]
            parts = min(common + 1, pegs)
            size, larger = size // parts, size % parts
            floor += (parts - larger) * prices[size] + (larger * prices[size + 1] if larger else 0)
        return floor
