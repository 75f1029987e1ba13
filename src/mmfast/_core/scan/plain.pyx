"""The scanner that serves every problem, by scoring every guess each time that it is asked."""

cimport cython
from libc.string cimport memset

from mmfast._core.anagrams cimport AnagramSymmetry
from mmfast._core.buffers cimport release, reserve
from mmfast._core.kernels cimport MM_MAX_ROWS
from mmfast._core.pegwise cimport MissSymmetry, PegwiseSymmetry
from mmfast._core.scan.lister cimport offer_sizes
from mmfast._core.scan.splitting cimport describe_parts, split_by_cell, split_by_outcome
from mmfast._core.scoring cimport padded
from mmfast._core.search.guesses cimport Wanted
from mmfast._core.search.hints cimport rule_out
from mmfast._core.search.parts cimport SCANNED, Split, id_at
from mmfast._core.search.workspace cimport Workspace, first_secret


cdef int scan_by_listing(Scanner scanner, Part* part, GuessList* scratch) except -1 nogil:
    """With a beta of 0 no guess is listed, and the list keeps the least bound that it dropped."""
    scanner.list(part, Wanted(0, part.count, 0), scratch)
    part.lower, part.effort = max(part.lower, scratch.dropped), SCANNED
    return 0


@cython.final
cdef class PlainScanner(Scanner):
    """Keeps no frame and takes no shortcut, so it is slow on small sets.

    The other scanners hand it the sets that are too large for their frames or their kernels.
    The tests use it to check their shortcuts.
    """

    @staticmethod
    def supports(problem):
        return True

    def __cinit__(self, Workspace space not None):
        self.lister, self.tally = Lister(space), Tally(space.pool, space.meter)
        if space.problem.renames_by_peg:
            self.tally.symmetry = PegwiseSymmetry(space.pool)
        elif space.pool.ignores_common and space.pool.permutable:
            self.tally.symmetry = MissSymmetry(space.pool)
        elif space.pool.ignores_places and space.problem.weights == NULL:
            self.tally.symmetry = AnagramSymmetry(space.pool)
        self.tally.symmetry.weights = space.problem.weights
        self.partition = Partition(space.pool, space.meter)
        self.cells = <uint8_t*>reserve(&self.cell_buffer, padded(space.problem.largest_set))

    def __dealloc__(self):
        release(&self.cell_buffer)
        release(&self.guess_buffer)

    cdef int64_t scans(self) noexcept:
        return self.scanned

    cdef int scan(self, Part* part, int64_t beta, GuessList* scratch) except -1 nogil:
        self.scanned += 1
        return scan_by_listing(self, part, scratch)

    cdef int list(self, Part* part, Wanted wanted, GuessList* guesses) except -1 nogil:
        cdef size_t count
        cdef const uint32_t* allowed = self.allowed_guesses(part, &count)
        self.lister.start(part, wanted, guesses)
        self.lister.make_room(count)
        self.tally.start(self.space.ids_of(part), part.count, True)
        self.tally.walk(allowed, 0, count)
        if self.space.problem.is_counted_in_simd:
            return self.list_tallied(part)
        return self.list_one_by_one(part)

    cdef int split(self, const Part* whole, uint32_t guess, int64_t beta,
                   Split* split) except -1 nogil:
        cdef int parts
        cdef size_t i
        if self.space.problem.is_counted_in_simd:
            for i in range(whole.count):
                self.cells[i] = self.pool.outcome(guess, id_at(whole, i))
            split_by_outcome(self.space, whole, self.cells, split)
            describe_parts(whole, split)
            return 0
        self.partition.load(self.space.ids_of(whole), whole.count)
        parts = self.partition.measure(guess)
        self.partition.renumber(parts, self.cells, 1)
        return split_by_cell(self.space, whole, guess, self.cells, parts, split)

    cdef const uint32_t* allowed_guesses(self, const Part* part, size_t* count) except? NULL nogil:
        """The ids of the guesses that the set allows, or NULL if that is the whole pool."""
        cdef size_t id, size = self.pool.size
        count[0] = size
        if self.pool.only_candidates:
            count[0] = part.count
            return self.space.ids_of(part)
        if not part.hints.anywhere:
            return NULL
        cdef uint32_t* ids = <uint32_t*>reserve(&self.guess_buffer,
                                                (size + 1) * (sizeof(uint32_t) + 1))
        cdef uint8_t* is_allowed = <uint8_t*>(ids + size + 1)
        memset(is_allowed, True, size)
        rule_out(part.hints, first_secret(self.space, part), self.pool.planes, is_allowed)
        size = 0
        for id in range(self.pool.size):
            ids[size] = id
            size += is_allowed[id]
        count[0] = size
        return ids

    cdef int list_tallied(self, Part* part) except -1 nogil:
        cdef int outcome, parts, fanout = 0
        cdef size_t i
        while self.tally.advance():
            if part.count <= MM_MAX_ROWS:
                self.tally.widen(False)
            for i in range(self.tally.count):
                offer_sizes(self.lister, self.tally.guesses[i], self.tally.sizes + i,
                            self.tally.width)
                if fanout < part.fanout:
                    parts = 0
                    for outcome in range(self.pool.win):
                        parts += self.tally.sizes[outcome * self.tally.width + i] != 0
                    fanout = max(fanout, parts)
        part.fanout = fanout
        return 0

    cdef int list_one_by_one(self, Part* part) except -1 nogil:
        cdef int parts, fanout = 0
        cdef uint32_t guess
        cdef size_t i
        self.partition.load(self.space.ids_of(part), part.count)
        while self.tally.load_tile():
            for i in range(self.tally.count):
                guess = self.tally.guesses[i]
                parts = self.partition.measure(guess)
                fanout = max(fanout, parts)
                if part.superset.weights == NULL:
                    self.lister.offer_parts(guess, self.partition.sizes, parts)
                else:
                    self.partition.renumber(parts, self.cells, 1)
                    self.lister.offer_cells(guess, self.cells, self.space.all_places, 1, parts)
                    self.meter.spend(64 * part.count)
        part.fanout = min(part.fanout, fanout)
        self.lister.keep_most_parts()
        return 0
