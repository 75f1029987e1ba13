"""The scanner for the standard and the naive rule, on 4 to 6 pegs."""

cimport cython
from libc.stdint cimport int64_t, uint32_t

from mmfast._core.kernels cimport MM_MAX_ROWS
from mmfast._core.scan.arrangements cimport arrangements_of, has_arrangements
from mmfast._core.scan.framed cimport FramedScanner
from mmfast._core.scan.multiset_bounds cimport MOST_CHUNKS, MultisetBounds
from mmfast._core.scan.multiset_lister cimport MultisetLister
from mmfast._core.scan.multiset_frames cimport MultisetFrames
from mmfast._core.scan.multiset_splitter cimport MultisetSplitter
from mmfast._core.scan.plain cimport scan_by_listing
from mmfast._core.search.guesses cimport GuessList, Wanted
from mmfast._core.search.parts cimport Part, Split
from mmfast._core.search.problem cimport Problem
from mmfast._core.search.workspace cimport Workspace

cdef size_t FRAME_GUESSES = 4  # a set that tries so many guesses pays for a frame


@cython.final
cdef class MultisetScanner(FramedScanner):
    """Rules out most guesses without reading them, by their multiset of colours.

    `MultisetBounds` says how. That needs no outcomes ahead of time, so a frame holds only what
    `MultisetSplitter` reads to rule out the guesses that are left.
    """

    cdef MultisetBounds bounds
    cdef MultisetLister multisets
    cdef MultisetFrames frames
    cdef MultisetSplitter splitter

    @staticmethod
    def supports(Problem problem not None):
        return problem.is_counted_in_simd and has_arrangements(problem.pool)

    def __cinit__(self, Workspace space not None):
        self.bounds = MultisetBounds(space, arrangements_of(self.pool))
        self.multisets = MultisetLister(self.bounds, self.lister, self.symmetry)
        self.frames = MultisetFrames(space, self.bounds.tables)
        self.splitter = MultisetSplitter(self.frames, self.bounds)
        self.solved_up_to = self.pool.win + 2

    cdef int64_t scans(self) noexcept:
        return self.bounds.scans

    cdef void probe(self, Part* part) noexcept nogil:
        if part.superset.has_frame:
            self.splitter.probe(part)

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
        if not whole.superset.has_frame:
            return self.plain.split(whole, guess, beta, split)
        return self.splitter.split(whole, guess, beta, split)

    cdef int prepare(self, Part* part, size_t guesses) except -1 nogil:
        return self.hold(part) if guesses >= FRAME_GUESSES or not part.superset.has_frame else 0

    cdef int hold(self, Part* part) except -1 nogil:
        if not part.superset.has_frame or part.count < part.superset.count:
            self.reframe(part)
        return 0

    cdef int build_frame(self, const Part* part) except -1 nogil:
        return self.frames.build(part.superset)
