"""The scanner for Mastermind and Bulls and Cows, with 4 to 6 pegs."""

cimport cython
from cpython.object cimport PyObject
from libc.stdint cimport int64_t, uint8_t, uint32_t

from mmfast._core.buffers cimport reserve
from mmfast._core.kernels cimport MM_MAX_ROWS, simd
from mmfast._core.pool cimport Columns
from mmfast._core.scan.arrangements cimport arrangements_of, has_arrangements
from mmfast._core.scan.framed cimport FramedScanner
from mmfast._core.scan.multiset_bounds cimport MOST_CHUNKS, MOST_OUTCOMES, MultisetBounds
from mmfast._core.scan.multiset_lister cimport MultisetLister
from mmfast._core.scan.plain cimport scan_by_listing
from mmfast._core.scan.splitting cimport describe_parts, parts_of, split_by_outcome
from mmfast._core.scoring cimport stride_for
from mmfast._core.search.bounds cimport conclude_probe, guess_bound
from mmfast._core.search.guesses cimport GuessList, Wanted
from mmfast._core.search.parts cimport PROBED, Part, Split, Superset
from mmfast._core.search.problem cimport Problem
from mmfast._core.search.workspace cimport LEVELS, Workspace, prices_of

# These were chosen by measuring. None affects a result.
cdef uint32_t OFTEN_GAINS = 7  # from this size on a probe mostly gains, so those parts go first
cdef size_t FRAME_GUESSES = 4  # a set that tries so many guesses pays for a frame
cdef size_t ROWS_UP_TO = 512  # a larger set has too few small parts to pay for the rows


cdef struct MultisetFrame:
    PyObject* secrets  # the `Columns` that scores a code against the superset's secrets
    uint8_t* rows  # each secret's outcomes against the others, or NULL
    size_t stride  # bytes from row to row


@cython.final
cdef class MultisetScanner(FramedScanner):
    """Rules out most guesses without reading them, by their multiset of colours.

    `MultisetBounds` says how. That needs no outcomes ahead of time, so a frame holds only what a
    split and a probe read: the secrets, ready to be scored, and their outcomes against each other.
    """

    cdef MultisetBounds bounds
    cdef MultisetLister multisets
    cdef MultisetFrame frames[LEVELS]  # by the level of their superset
    cdef list owned  # keeps the frames' `Columns` alive

    @staticmethod
    def supports(Problem problem not None):
        return (problem.is_counted_in_simd and problem.uniform_from == 0
                and has_arrangements(problem.pool))

    def __cinit__(self, Workspace space not None):
        self.bounds = MultisetBounds(space, arrangements_of(self.pool))
        self.multisets = MultisetLister(self.bounds, self.lister, self.symmetry)
        self.solved_up_to, self.owned = self.pool.win + 2, []

    cdef int64_t scans(self) noexcept:
        return self.bounds.scans

    cdef void probe(self, Part* part) noexcept nogil:
        cdef const MultisetFrame* frame = &self.frames[part.superset.level]
        if part.superset.has_frame and frame.rows != NULL and part.count <= part.fanout + 2U:
            self.probe_with(part, frame, prices_of(self.space, part))

    cdef int scan(self, Part* part, int64_t beta, GuessList* scratch) except -1 nogil:
        if part.count > MM_MAX_ROWS:
            return scan_by_listing(self, part, scratch)
        return self.bounds.scan(part)

    cdef int is_separable(self, Part* part, GuessList* scratch) except -1 nogil:
        return part.count <= part.fanout + 1U and self.bounds.is_separable(part)

    cdef int list(self, Part* part, Wanted wanted, GuessList* guesses) except -1 nogil:
        if part.count > MOST_CHUNKS * MM_MAX_ROWS:
            return self.plain.list(part, wanted, guesses)
        return self.multisets.list(part, wanted, guesses)

    cdef int split(self, const Part* whole, uint32_t guess, int64_t beta,
                   Split* split) except -1 nogil:
        """Most guesses fail on their probes, so those come before the parts are described."""
        cdef const MultisetFrame* frame = &self.frames[whole.superset.level]
        cdef const uint32_t* members = whole.members
        cdef uint8_t* outcomes = self.plain.cells
        cdef uint32_t largest = whole.fanout + 1
        cdef size_t i
        if not whole.superset.has_frame:
            return self.plain.split(whole, guess, beta, split)
        (<Columns>frame.secrets).row(guess, outcomes)  # feedback is the same in either direction
        for i in range(whole.count if whole.count < whole.superset.count else 0):
            outcomes[i] = outcomes[members[i]]
        split_by_outcome(self.space, whole, outcomes, split)
        if frame.rows != NULL:
            self.probe_parts(whole, split, beta, OFTEN_GAINS, largest)
            self.probe_parts(whole, split, beta, 3, min(OFTEN_GAINS - 1, largest))
        if split.bound < beta:
            describe_parts(whole, split)
        return 0

    cdef int prepare(self, Part* part, size_t guesses) except -1 nogil:
        return self.hold(part) if guesses >= FRAME_GUESSES or not part.superset.has_frame else 0

    cdef int hold(self, Part* part) except -1 nogil:
        if not part.superset.has_frame or part.count < part.superset.count:
            self.reframe(part)
        return 0

    cdef int build_frame(self, const Part* part) except -1 nogil:
        cdef Superset* superset = part.superset
        cdef MultisetFrame* frame = &self.frames[superset.level]
        cdef size_t i, width, height = superset.count if superset.count <= ROWS_UP_TO else 0
        if frame.secrets == NULL:
            with gil:
                columns = Columns(self.pool)
                self.owned.append(columns)
                frame.secrets = <PyObject*>columns
        (<Columns>frame.secrets).load(superset.ids, superset.count)
        width = (<Columns>frame.secrets).width
        frame.stride, frame.rows = stride_for(width), NULL
        if height:
            frame.rows = <uint8_t*>reserve(&superset.cells, height * frame.stride)
        for i in range(height):
            (<Columns>frame.secrets).row(superset.ids[i], frame.rows + i * frame.stride)
        return self.meter.spend((64 + height) * 2 * width)

    cdef inline void probe_with(self, Part* part, const MultisetFrame* frame,
                                const int64_t* price) noexcept nogil:
        cdef int count = part.count
        cdef int most = simd.multisets.probe(frame.rows, frame.stride, part.members, count,
                                             self.pool.pegs)
        conclude_probe(part, price, guess_bound(price, count, 1, count - most), most >= count - 1,
                       False)

    cdef inline void probe_parts(self, const Part* whole, Split* split, int64_t beta,
                                 uint32_t smallest, uint32_t largest) noexcept nogil:
        cdef const MultisetFrame* frame = &self.frames[whole.superset.level]
        cdef Part* parts = parts_of(split)
        cdef Part* chosen[MOST_OUTCOMES]
        cdef int i, count = 0
        for i in range(split.count if split.bound < beta else 0):
            chosen[count] = &parts[i]
            count += (parts[i].count >= smallest) & (parts[i].count <= largest)
        for i in range(count):
            if split.bound >= beta:
                return
            split.bound -= chosen[i].lower
            chosen[i].effort = PROBED
            self.probe_with(chosen[i], frame, prices_of(self.space, whole) + 1)
            split.bound += chosen[i].lower
