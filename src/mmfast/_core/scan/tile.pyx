"""The scanner for rules with many outcomes, such as Wordle's."""

from libc.stdint cimport uint8_t

from mmfast._core.buffers cimport release, reserve
from mmfast._core.kernels cimport MM_MAX_ROWS, MM_TILE
from mmfast._core.scan.framed cimport SYMMETRY_PAYS
from mmfast._core.scan.plain cimport scan_by_listing
from mmfast._core.scan.splitting cimport split_by_cell
from mmfast._core.scan.tile_bounds cimport PROBED_UP_TO, SOLVED_UP_TO
from mmfast._core.scan.tiles cimport cells_of
from mmfast._core.search.guesses cimport GuessList
from mmfast._core.search.parts cimport Split
from mmfast._core.search.problem cimport Problem
from mmfast._core.search.scanner cimport Scanner
from mmfast._core.search.workspace cimport Workspace


cdef class TileScanner(FramedScanner):
    """Counts a guess's parts without counting each outcome, of which there may be thousands.

    `TileFrames` lays the outcomes out for that, and `TileBounds` reads them. A frame is dear to
    build and serves every subset well, so one frame usually lasts for a whole search. That
    holds in hard mode too, where a scan passes over the guesses that the hints forbid.
    """

    @staticmethod
    def supports(Problem problem not None):
        return problem.weights == NULL

    def __cinit__(self, Workspace space not None):
        self.frames, self.bounds = TileFrames(self.plain), TileBounds(space)
        # Its bounds solve no set that is in a beam. In hard mode a small set can be slow to search.
        self.solved_up_to = 0 if self.pool.is_hard_mode else <size_t>SOLVED_UP_TO
        self.shortlisted = <uint32_t*>reserve(&self.guess_buffer,
                                              (self.pool.size + 1) * sizeof(uint32_t))

    def __dealloc__(self):
        release(&self.guess_buffer)

    cdef int64_t scans(self) noexcept:
        return self.bounds.scans

    cdef void probe(self, Part* part) noexcept nogil:
        if part.superset.has_frame and part.count <= PROBED_UP_TO:
            self.bounds.probe(part, frame_of(self, part))

    cdef int scan(self, Part* part, int64_t beta, GuessList* scratch) except -1 nogil:
        cdef Part before = part[0]
        if part.count > MM_MAX_ROWS and not part.superset.has_frame:
            return scan_by_listing(self, part, scratch)
        self.start(part)
        self.scan_frame(part, beta)
        # The next part at this depth will overwrite a new superset, so go back to the old one.
        part.superset, part.members = before.superset, before.members
        return 0

    cdef int is_separable(self, Part* part, GuessList* scratch) except -1 nogil:
        cdef int count = part.count
        if count >= 255 or self.pool.only_candidates:
            return Scanner.is_separable(self, part, scratch)
        self.start(part)
        return self.bounds.most_parts(count - 1, count) == count

    cdef int list(self, Part* part, Wanted wanted, GuessList* guesses) except -1 nogil:
        cdef size_t column
        cdef int i, count
        if part.count > MM_MAX_ROWS and not part.superset.has_frame:
            return self.plain.list(part, wanted, guesses)
        self.start(part)
        count = self.shortlist(part, wanted)
        if count > SYMMETRY_PAYS:
            count = self.sift(part, self.shortlisted, count, NULL)
        self.lister.start(part, wanted, guesses)
        self.lister.make_room(count)
        guesses.dropped = wanted.beta
        cdef const TileFrame* frame = frame_of(self, part)
        for i in range(count):
            column = frame.column_of[self.shortlisted[i]]
            self.lister.offer_cells(self.shortlisted[i], cells_of(frame, column), part.members,
                                    MM_TILE, frame.most[column] + 1)
            self.meter.spend(12 * (part.count + 64) if part.superset.weights == NULL
                             else 48 * (part.count + 16))
        self.lister.keep_most_parts()
        return 0

    cdef int split(self, const Part* whole, uint32_t guess, int64_t beta,
                   Split* split) except -1 nogil:
        cdef const TileFrame* frame = frame_of(self, whole)
        cdef int column = frame.column_of[guess] if whole.superset.has_frame else -1
        cdef const uint32_t* members = whole.members
        cdef uint8_t* cells = self.plain.cells
        cdef size_t i
        if column < 0:
            return self.plain.split(whole, guess, beta, split)
        cdef const uint8_t* source = cells_of(frame, column)
        for i in range(whole.count):
            cells[i] = source[<size_t>members[i] * MM_TILE]
        return split_by_cell(self.space, whole, guess, cells, frame.most[column] + 1, split)

    cdef int build_frame(self, const Part* part) except -1 nogil:
        return self.frames.build(part)

    cdef int start(self, Part* part) except -1 nogil:
        """Get `bounds` ready to read the set, which is given a frame if it has none."""
        if not part.superset.has_frame:
            self.reframe(part)
        self.bounds.start(part, frame_of(self, part))
        return 0

    cdef int scan_frame(self, Part* part, int64_t beta) except -1 nogil:
        return self.bounds.scan(part, beta)

    cdef int shortlist(self, const Part* part, Wanted wanted) except -1 nogil:
        """Put some guesses in `shortlisted`, among them all that are wanted. Returns how many."""
        return self.bounds.shortlist(part, wanted, self.shortlisted)
