"""The interface between the search and the code that reads outcomes."""

from mmfast._core.search.beam_lists cimport KEPT_WIDTH
from mmfast._core.search.bounds cimport capacity
from mmfast._core.search.guesses cimport keep_best
from mmfast._core.search.problem cimport INFINITE
from mmfast._core.search.workspace cimport is_in_beam


cdef int not_implemented() except -1 with gil:
    raise NotImplementedError


cdef class Scanner:
    """Answers everything about a set that looks just one guess ahead.

    The search never reads an outcome itself. It asks a scanner to raise a set's bound (`probe` and
    `scan`), to `list` the guesses that are worth trying, and to `split` the set by one of them.
    Nearly all of the time goes there, so ../scan/ has several scanners, each quick on some kind
    of problem. A subclass says in `supports` which problems it serves.

    Scanners may differ in how strong their bounds are, but they all list a set's guesses with
    the same ranks. So every scanner leads to the same tree.
    """

    def __cinit__(self, Workspace space not None):
        self.space, self.pool, self.meter = space, space.pool, space.meter
        self.beam_lists = BeamLists()

    cdef int64_t scans(self) noexcept:
        """How many sets it has scanned. The memo grows with this."""
        return 0

    cdef void probe(self, Part* part) noexcept nogil:
        """Try a small set's own secrets as guesses, if that is cheap. It may solve the set."""

    cdef int scan(self, Part* part, int64_t beta, GuessList* scratch) except -1 nogil:
        """Raise the set's bound to the least bound of any guess, or else to beta or more."""
        return not_implemented()

    cdef bint may_fit(self, const Part* part, int left) noexcept nogil:
        """False if it is plain, without a search, that so many guesses are too few for the set."""
        return part.count <= capacity(part.fanout, left)

    cdef int is_separable(self, Part* part, GuessList* scratch) except -1 nogil:
        """Whether some guess gives each secret of the set an outcome of its own."""
        self.list(part, Wanted(INFINITE, 1, 0), scratch)
        return scratch.count > 0

    cdef int list(self, Part* part, Wanted wanted, GuessList* guesses) except -1 nogil:
        """List the wanted guesses, in any order. Of equivalent guesses, list only the lowest.

        A guess that tells nothing is never listed. This may also lower the set's fanout.
        """
        return not_implemented()

    cdef int split(self, const Part* whole, uint32_t guess, int64_t beta,
                   Split* split) except -1 nogil:
        """Find a guess's size bound and, unless that reaches beta, its parts."""
        return not_implemented()

    cdef int prepare(self, Part* part, size_t guesses) except -1 nogil:
        """So many guesses will now be tried on the set. It may be moved to another superset."""
        return 0

    cdef int hold(self, Part* part) except -1 nogil:
        """Later calls from Python will ask about this set or its subsets."""
        return 0


cdef int list_guesses(Scanner scanner, Part* part, int64_t beta, uint32_t largest,
                      GuessList* guesses) except -1 nogil:
    """The guesses that a search tries: all that are wanted, or those within the beam.

    A beam takes no notice of what is wanted, so that its guesses depend on the set alone.
    """
    cdef size_t width = scanner.space.beam_width
    if not is_in_beam(scanner.space, part):
        return scanner.list(part, Wanted(beta, largest, 0), guesses)
    # Where parts are counted in SIMD, a short list is quicker to make than a long one.
    if scanner.space.problem.is_counted_in_simd or width > KEPT_WIDTH:
        scanner.list(part, Wanted(INFINITE, part.count, width), guesses)
    elif not scanner.beam_lists.recall(part, guesses):
        scanner.list(part, Wanted(INFINITE, part.count, KEPT_WIDTH), guesses)
        keep_best(guesses, KEPT_WIDTH)
        scanner.beam_lists.store(part, guesses)
    keep_best(guesses, width)
    return 0
