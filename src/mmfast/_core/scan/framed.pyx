"""What the fast scanners have in common: when to work out a frame."""

from mmfast._core.search.workspace cimport Workspace, is_in_beam

# These were chosen by measuring. Neither affects a result.
cdef size_t FIRST_FRAME_GUESSES = 8  # a set that tries so many guesses pays for a frame
cdef size_t SMALL_FRAME_BYTES = 1 << 21  # and a frame of this size always pays


cdef class FramedScanner(Scanner):
    """A scanner that works out outcomes ahead of need, and keeps them in *frames*.

    A frame is the piece of the feedback matrix that one superset needs, in whatever layout the
    scanner reads fastest. All subsets use it, and it stays in the cache where the whole matrix
    would not. A subclass keeps one frame of its own type for each level of superset, and fills it
    in `build_frame`.
    """

    def __cinit__(self, Workspace space not None):
        self.plain = PlainScanner(space)
        self.lister, self.symmetry = self.plain.lister, self.plain.tally.symmetry

    cdef int prepare(self, Part* part, size_t guesses) except -1 nogil:
        if (guesses >= FIRST_FRAME_GUESSES or is_in_beam(self.space, part)
                or part.count * self.pool.size <= SMALL_FRAME_BYTES):
            self.hold(part)
        return 0

    cdef int hold(self, Part* part) except -1 nogil:
        cdef size_t guesses = part.count if self.pool.only_candidates else self.pool.size
        if not part.superset.has_frame and part.count * guesses <= self.space.frame_bytes:
            self.reframe(part)
        return 0

    cdef int build_frame(self, const Part* part) except -1 nogil:
        """Fill the frame of the set's superset, which holds just this set."""
        with gil:
            raise NotImplementedError

    cdef int sift(self, const Part* part, uint32_t* items, int count,
                  const uint32_t* ids) except -1 nogil:
        """Keep the lowest of each kind of equivalent guess, as `Symmetry.sift` does."""
        if not self.pool.permutable:
            return count
        self.meter.spend(512 * (part.count + 16))
        if not self.symmetry.find(self.space.ids_of(part), part.count):
            return count
        self.meter.spend(64 * count * min(self.symmetry.element_count, 8))
        return self.symmetry.sift(items, count, ids)

    cdef int reframe(self, Part* part) except -1 nogil:
        """Give the set a frame of its own.

        In hard mode a frame has only the guesses that the set allows. So it must not replace the
        frame of a superset that other sets, with other hints, will come back to.
        """
        self.space.release_idle_frames(part)
        if part.count < part.superset.count or part.hints.anywhere:
            self.space.move_to_own_superset(part)
        part.superset.has_frame = False  # until it is whole, in case the work is stopped
        self.build_frame(part)
        part.superset.has_frame = True
        return 0
