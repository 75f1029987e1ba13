"""Decides whether every secret of a set can be found within so many guesses."""

from libc.stdlib cimport calloc, free

from mmfast._core.buffers cimport release
from mmfast._core.kernels cimport MM_MAX_ROWS
from mmfast._core.search.bounds cimport capacity
from mmfast._core.search.guesses cimport take_by_rank
from mmfast._core.search.keys cimport set_key
from mmfast._core.search.parts cimport PROBED, SCANNED, SIZED, UNKNOWN_HEIGHT
from mmfast._core.search.problem cimport INFINITE, MAX_DEPTH
from mmfast._core.search.scanner cimport list_guesses
from mmfast._core.search.tokens cimport ANY_TREE, add_key, key_of
from mmfast._core.search.workspace cimport is_in_beam, too_deep


cdef class Recursion:
    """Owns a list of guesses and a split for each depth, so that a recursion allocates nothing."""

    def __cinit__(self, Scanner scanner not None, *_):
        self.scanner, self.space = scanner, scanner.space
        self.plies = <Ply*>calloc(MAX_DEPTH, sizeof(Ply))
        if self.plies == NULL:
            raise MemoryError()

    def __dealloc__(self):
        for depth in range(MAX_DEPTH if self.plies != NULL else 0):
            release(&self.plies[depth].guesses.buffer)
            release(&self.plies[depth].split.buffer)
        free(self.plies)


cdef class DepthSearch(Recursion):
    """A yes-or-no search for a tree whose worst case is short enough, whatever it costs.

    A set *fits* in the guesses that are left if some guess leaves only parts that fit in one
    guess fewer. `fits` is that recursion. It stops at the first such guess, and gives up on a guess
    at its first part that does not fit. So it is far quicker than a search for the least cost,
    which asks it before spending work on a guess under a limit.
    """

    cdef int fits(self, const Part* given, int left) except -1 nogil:
        cdef Part record, part = given[0]
        cdef uint32_t guess
        cdef int verdict
        if <int>part.count <= left:  # its secrets can be guessed in turn
            return YES
        if not self.scanner.may_fit(&part, left):
            return NO
        if part.depth >= MAX_DEPTH:
            too_deep()
        verdict = self.decide_quickly(&part, left)
        if verdict != UNDECIDED:
            return verdict
        # In the memo's record of this question, `lower` bounds the worst case, not the cost:
        # the set needs at least `lower` guesses, and `height` are enough.
        if part.is_limited or not part.has_key:
            set_key(self.space, &part)
        record = part
        record.lower, record.effort, record.height = 0, SCANNED, UNKNOWN_HEIGHT
        add_key(&record.key, self.question(&part))
        self.space.memo.recall(&record)
        if record.lower <= left < record.height:
            if self.find_guess(&part, left, &guess):
                record.height = left
            else:
                record.lower = left + 1
            self.space.memo.store(&record)
        return record.height <= left

    cdef int parts_fit(self, const Split* split, int fanout, int left) except -1 nogil:
        """The largest part is the likeliest not to fit, so it goes first."""
        cdef int i
        if split.largest > capacity(fanout, left):
            return NO
        for i in range(split.count):
            if not self.scanner.may_fit(split.by_size[i], left):
                return NO
        for i in reversed(range(split.count)):
            if not self.fits(split.by_size[i], left):
                return NO
        return YES

    cdef int decide_quickly(self, Part* part, int left) except -1 nogil:
        if left == 2:
            return self.scanner.is_separable(part, &self.plies[part.depth].guesses)
        if part.effort == SIZED:
            part.effort = PROBED
            self.scanner.probe(part)
        return YES if part.height <= left else UNDECIDED

    cdef Key question(self, const Part* part) noexcept nogil:
        """What is added to a set's key, to keep these records apart from its costs."""
        return key_of(ANY_TREE, 0)

    cdef int find_guess(self, Part* part, int left, uint32_t* guess) except -1 nogil:
        """Whether the set has a guess whose parts all fit. It is left in `guess`."""
        cdef GuessList* guesses = &self.plies[part.depth].guesses
        # Where a set fits easily nearly every guess would be listed, so the best few go first.
        if part.count <= MM_MAX_ROWS and not is_in_beam(self.space, part):
            if part.effort < SCANNED:
                self.scanner.scan(part, INFINITE, guesses)
            list_guesses(self.scanner, part, part.lower + 1, capacity(part.fanout, left - 1),
                         guesses)
            if self.try_listed(part, left, guess):
                return YES
        list_guesses(self.scanner, part, INFINITE, capacity(part.fanout, left - 1), guesses)
        return self.try_listed(part, left, guess)

    cdef int try_listed(self, Part* part, int left, uint32_t* guess) except -1 nogil:
        cdef Ply* ply = &self.plies[part.depth]
        while ply.guesses.count:
            if ply.guesses.taken == 1:  # where the first guess fails, most of the others do too
                self.scanner.prepare(part, ply.guesses.count)
            guess[0] = take_by_rank(&ply.guesses).id
            if self.guess_fits(part, guess[0], left):
                return YES
        return NO

    cdef int guess_fits(self, const Part* part, uint32_t guess, int left) except -1 nogil:
        cdef Split* split = &self.plies[part.depth].split
        self.scanner.split(part, guess, INFINITE, split)
        return self.parts_fit(split, part.fanout, left - 1)
