"""The scanner for rules with few outcomes, where the multiset scanner does not serve."""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t
from libc.string cimport memset

from mmfast._core.buffers cimport Buffer, release, reserve
from mmfast._core.kernels cimport MM_BLOCK, MM_MAX_ROWS, simd
from mmfast._core.scan.framed cimport SYMMETRY_PAYS, FramedScanner
from mmfast._core.scan.lister cimport offer_sizes
from mmfast._core.scan.plain cimport scan_by_listing
from mmfast._core.scan.row_bounds cimport RowBounds
from mmfast._core.scan.row_frames cimport RowFrame, RowFrames, find_column
from mmfast._core.scan.splitting cimport describe_parts, split_by_outcome
from mmfast._core.scoring cimport MAX_OUTCOMES
from mmfast._core.search.guesses cimport GuessList, Wanted
from mmfast._core.search.keys cimport is_relabelled, set_key
from mmfast._core.search.parts cimport Part, Split
from mmfast._core.search.problem cimport Problem
from mmfast._core.search.workspace cimport Workspace

# These were chosen by measuring. Neither affects a result.
cdef size_t INNER_FRAME_GUESSES = 400  # a set that tries so many guesses pays for a smaller frame
cdef int DENSE = 8  # from this many columns of a block, the whole block is counted at once


@cython.final
cdef class RowScanner(FramedScanner):
    """Reads a row of outcomes for each secret, so that SIMD works on many guesses at once.

    It makes no assumption about the rule or the guesses, beyond that the outcomes are few enough
    to count each in turn. `RowBounds` finds the few guesses that can matter, and only those are
    ranked.
    """

    cdef RowFrames frames
    cdef RowBounds bounds
    cdef Buffer column_buffer, size_buffer  # own the next two
    cdef uint32_t* columns  # the guesses that may be wanted
    cdef uint8_t* sizes  # the parts of one block of columns

    @staticmethod
    def supports(Problem problem not None):
        return problem.is_counted_in_simd

    def __cinit__(self, Workspace space not None):
        self.frames, self.bounds = RowFrames(space, self.symmetry), RowBounds(space)
        self.solved_up_to = self.pool.win + 2
        self.columns = <uint32_t*>reserve(&self.column_buffer,
                                          (self.pool.size + 1) * sizeof(uint32_t))
        self.sizes = <uint8_t*>reserve(&self.size_buffer, MAX_OUTCOMES * MM_BLOCK)

    def __dealloc__(self):
        release(&self.column_buffer)
        release(&self.size_buffer)

    cdef int64_t scans(self) noexcept:
        return self.bounds.scans

    cdef void probe(self, Part* part) noexcept nogil:
        if part.superset.has_frame:
            self.bounds.probe(part, self.frame_of(part))

    cdef int scan(self, Part* part, int64_t beta, GuessList* scratch) except -1 nogil:
        cdef Part before = part[0]
        if part.count > MM_MAX_ROWS:
            return scan_by_listing(self, part, scratch)
        self.ensure_frame(part)
        self.bounds.scan(part, self.frame_of(part))
        # The next part at this depth will overwrite a new superset, so go back to the old one.
        part.superset, part.members = before.superset, before.members
        return 0

    cdef int list(self, Part* part, Wanted wanted, GuessList* guesses) except -1 nogil:
        cdef int i, count, first = 0
        if part.count > MM_MAX_ROWS:
            return self.plain.list(part, wanted, guesses)
        self.ensure_frame(part)
        cdef const RowFrame* frame = self.frame_of(part)
        count = self.bounds.shortlist(part, frame, wanted, self.columns)
        self.lister.start(part, wanted, guesses)
        if <size_t>count < frame.count:
            guesses.dropped = wanted.beta
        if count > SYMMETRY_PAYS:
            count = self.sift(part, self.columns, count, frame.guesses)
        self.lister.make_room(count)
        for i in range(1, count + 1):
            if i == count or self.columns[i] // MM_BLOCK != self.columns[first] // MM_BLOCK:
                self.offer_block(frame, self.columns + first, i - first)
                first = i
        return self.meter.spend(count * 1024)

    cdef int split(self, const Part* whole, uint32_t guess, int64_t beta,
                   Split* split) except -1 nogil:
        cdef const RowFrame* frame = self.frame_of(whole)
        cdef Py_ssize_t column = find_column(frame, guess) if whole.superset.has_frame else -1
        cdef const uint32_t* members = whole.members
        cdef uint8_t* outcomes = self.plain.cells
        cdef const uint8_t* cells
        cdef size_t i, stride = frame.stride
        if column < 0:
            self.plain.split(whole, guess, beta, split)
        else:
            cells = frame.rows + column
            for i in range(whole.count):
                outcomes[i] = cells[members[i] * stride]
            split_by_outcome(self.space, whole, outcomes, split)
            describe_parts(whole, split)
        # A scan is dear here, so the memo is asked early wherever a key costs little.
        for i in range(<size_t>split.count):
            if not is_relabelled(self.space, split.by_size[i]):
                set_key(self.space, split.by_size[i])
        return 0

    cdef int prepare(self, Part* part, size_t guesses) except -1 nogil:
        if not part.superset.has_frame:
            return FramedScanner.prepare(self, part, guesses)
        if guesses >= INNER_FRAME_GUESSES and 2 * part.count <= part.superset.count:
            self.reframe(part)
        return 0

    cdef int build_frame(self, const Part* part) except -1 nogil:
        return self.frames.build(part.superset)

    cdef inline const RowFrame* frame_of(self, const Part* part) noexcept nogil:
        return &self.frames.frames[part.superset.level]

    cdef int ensure_frame(self, Part* part) except -1 nogil:
        # Where only candidates may be guessed, a superset's columns are not all this set's guesses.
        if not part.superset.has_frame or (self.pool.only_candidates
                                           and part.count < part.superset.count):
            self.reframe(part)
        return 0

    cdef void offer_block(self, const RowFrame* frame, const uint32_t* columns,
                          int count) noexcept nogil:
        cdef int i, row
        if count >= DENSE:
            simd.count(&self.bounds.rows, columns[0] // MM_BLOCK * MM_BLOCK, MM_BLOCK, self.sizes)
        for i in range(count):
            if count >= DENSE:
                offer_sizes(self.lister, frame.guesses[columns[i]],
                            self.sizes + columns[i] % MM_BLOCK, MM_BLOCK)
                continue
            memset(self.sizes, 0, MAX_OUTCOMES)
            for row in range(self.bounds.rows.count):
                self.sizes[self.bounds.row_pointers[row][columns[i]]] += 1
            offer_sizes(self.lister, frame.guesses[columns[i]], self.sizes, 1)
