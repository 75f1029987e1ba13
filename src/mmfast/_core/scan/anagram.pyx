"""The scanner for a rule that counts only the symbols in common."""

cimport cython
from libc.stdint cimport INT64_MAX, int64_t, uint32_t
from libc.string cimport memset

from mmfast._core.anagrams cimport AnagramClass, AnagramSymmetry, most_classes
from mmfast._core.buffers cimport Buffer, release, reserve
from mmfast._core.kernels cimport MM_MAX_PEGS
from mmfast._core.scan.anagram_bounds cimport MOST_CLASSES, AnagramBounds, Priced
from mmfast._core.scan.framed cimport SYMMETRY_PAYS
from mmfast._core.scan.lister cimport Lister, offer_bounded
from mmfast._core.scan.splitting cimport describe_parts
from mmfast._core.search.guesses cimport GuessList, Wanted
from mmfast._core.search.parts cimport EXACT, SCANNED, SIZED, UNKNOWN_HEIGHT, Part, Split
from mmfast._core.search.problem cimport INFINITE, Problem
from mmfast._core.search.scanner cimport Scanner
from mmfast._core.search.workspace cimport Workspace, is_in_beam

cdef size_t PROBED_UP_TO = 9  # classes. This was chosen by measuring, and affects no result.


cdef struct Least:  # the lowest bound of the guesses so far
    int64_t bound
    int64_t solving  # the class of a guess whose cost that is, or -1
    int fanout  # the most parts into which one of them splits the other classes


@cython.final
cdef class AnagramScanner(Scanner):
    """Works on classes of anagrams instead of codes, since a guess's class decides its parts.

    A class stays whole until it is guessed, and is then alone in its part. So each member of a
    part that `split` makes stands for a whole class: see `Superset.copies`. A set of one class
    needs no search, as its secrets can only be guessed in turn.
    """

    cdef AnagramSymmetry symmetry
    cdef AnagramBounds bounds
    cdef Lister lister
    cdef Buffer buffer  # owns the next two
    cdef uint32_t* ids  # the guesses that may be wanted
    cdef uint32_t* candidates  # one of each class of their set
    cdef int64_t scanned  # how many sets

    @staticmethod
    def supports(Problem problem not None):
        return (problem.pool.ignores_places and problem.weights == NULL
                and most_classes(problem.pool) <= MOST_CLASSES)

    def __cinit__(self, Workspace space not None):
        self.symmetry, self.lister = AnagramSymmetry(space.pool), Lister(space)
        self.bounds = AnagramBounds(space, self.symmetry)
        self.ids = <uint32_t*>reserve(&self.buffer,
                                      (3 * self.symmetry.class_count + 1) * sizeof(uint32_t))
        self.candidates = self.ids + 2 * self.symmetry.class_count + 1

    def __dealloc__(self):
        release(&self.buffer)

    cdef int64_t scans(self) noexcept:
        return self.scanned

    cdef bint may_fit(self, const Part* part, int left) noexcept nogil:
        return self.bounds.least_height(part) <= left

    cdef void probe(self, Part* part) noexcept nogil:
        cdef Least least
        self.bounds.load(part)
        if self.bounds.count == 1:
            self.bounds.describe(&self.bounds.part, 1)
            part.lower, part.effort = self.bounds.part.lower, EXACT
            part.height = self.bounds.part.height
        elif self.bounds.count <= PROBED_UP_TO:
            least = self.try_candidates()
            self.conclude(part, least, self.bound_of_others())

    cdef int scan(self, Part* part, int64_t beta, GuessList* scratch) except -1 nogil:
        cdef uint32_t number
        self.scanned += 1
        self.bounds.load(part)
        cdef Least least = self.try_candidates()
        cdef int64_t others = self.bound_of_others()
        cdef size_t priced = self.bounds.count
        if others < min(least.bound, beta):
            for number in range(self.symmetry.class_count):
                self.try_class(number, False, &least)
            priced += self.symmetry.class_count
            others, part.fanout = INT64_MAX, min(part.fanout, least.fanout + 1)
        if others >= least.bound:
            part.effort = SCANNED
        self.conclude(part, least, others)
        return self.spend(priced)

    cdef int list(self, Part* part, Wanted wanted, GuessList* guesses) except -1 nogil:
        cdef size_t i, count
        self.bounds.load(part)
        self.lister.start(part, wanted, guesses)
        count = self.shortlist(wanted.beta, guesses)
        if count > SYMMETRY_PAYS or wanted.beta >= INFINITE:
            for i in range(self.bounds.count):
                self.candidates[i] = self.bounds.gathered.ids[self.bounds.part.members[i]]
            self.symmetry.examine(self.candidates, self.bounds.count)
            count = self.symmetry.sift(self.ids, count, NULL)
        self.lister.make_room(count)
        for i in range(count):
            self.offer(self.ids[i])
        return self.spend(2 * count)

    cdef int split(self, const Part* whole, uint32_t guess, int64_t beta,
                   Split* split) except -1 nogil:
        cdef uint32_t classes[MM_MAX_PEGS + 1]
        cdef uint32_t sizes[MM_MAX_PEGS + 1]
        cdef uint32_t number = self.symmetry.class_of[guess]
        cdef int common, pegs = self.pool.pegs
        self.bounds.load(whole)
        cdef size_t i, count = self.bounds.count
        cdef Part* parts = <Part*>reserve(
            &split.buffer, (pegs + 1) * (sizeof(Part) + sizeof(Part*) + count * sizeof(uint32_t)))
        split.by_size = <Part**>(parts + pegs + 1)
        cdef uint32_t* members = <uint32_t*>(split.by_size + pegs + 1)
        cdef Part* part
        memset(classes, 0, sizeof(classes))
        memset(sizes, 0, sizeof(sizes))
        for i in range(count):
            common = self.bounds.classes[i].row[number]
            members[common * count + classes[common]] = self.bounds.part.members[i]
            classes[common] += 1
            sizes[common] += self.bounds.classes[i].copies
        if sizes[pegs]:  # Python may give any guess, but a list has only a class's lowest candidate
            sizes[pegs] -= (self.space.index_of(whole, guess) >= 0 if whole.superset.copies == NULL
                            else guess == self.symmetry.classes[number].candidate)
        split.bound = whole.mass * self.space.problem.price[whole.depth]
        split.count = split.largest = 0
        for common in range(pegs + 1):
            if sizes[common]:
                part = &parts[split.count]
                part.members, part.count, part.mass = (members + common * count, sizes[common],
                                                       sizes[common])
                part.effort, part.height = SIZED, UNKNOWN_HEIGHT
                part.fanout, part.depth = whole.fanout, whole.depth + 1
                self.bounds.describe(part, classes[common])
                split.bound += part.lower
                split.largest = max(split.largest, part.count)
                split.count += part.count > 2  # for one or two secrets the size bound is the cost
        describe_parts(&self.bounds.part, split)
        return self.spend(8)

    cdef int spend(self, size_t guesses) except -1 nogil:
        return self.meter.spend(32 * guesses * (self.bounds.count + 4))

    cdef int64_t bound_of_others(self) noexcept nogil:
        """A bound for the guesses that are from no class of the set.

        With the candidates, they decide the set's cost. Any other guess has the same parts as a
        candidate of its class, and costs more as it cannot win.
        """
        return INT64_MAX if self.pool.only_candidates else self.bounds.bound_without_a_win()

    cdef Least try_candidates(self) noexcept nogil:
        cdef Least least = Least(INT64_MAX, -1, 1)
        cdef size_t i
        for i in range(self.bounds.count):
            self.try_class(self.bounds.classes[i].number, True, &least)
        return least

    cdef inline void try_class(self, uint32_t number, bint wins, Least* least) noexcept nogil:
        cdef uint32_t most = 0
        cdef int common, parts = 0
        cdef Priced priced
        self.bounds.price(number, wins, &priced)
        for common in range(self.pool.pegs):
            parts += priced.classes[common] > 0
            most = max(most, priced.classes[common])
        least.fanout = max(least.fanout, parts)
        if priced.bound < least.bound:
            least.bound, least.solving = priced.bound, -1
        # A class of the set is tried with its candidate. Another guess from it may not exist.
        cdef bint is_real = wins or not priced.classes[self.pool.pegs]
        if priced.bound == least.bound and most <= 2 and is_real:
            least.solving = number

    cdef void conclude(self, Part* part, Least least, int64_t others) noexcept nogil:
        """`others` bounds the guesses that were not tried."""
        part.lower = max(part.lower, min(least.bound, others))
        if least.solving >= 0 and least.bound <= others and not is_in_beam(self.space, part):
            part.effort, part.height = EXACT, self.bounds.height_after(least.solving)

    cdef size_t shortlist(self, int64_t beta, GuessList* guesses) except? 0 nogil:
        """Put into `ids` a guess of each kind in each class, if its bound is below beta."""
        cdef const AnagramClass* anagrams
        cdef size_t i, count = 0
        cdef uint32_t number
        cdef Priced priced
        for i in range(self.bounds.count):
            number = self.bounds.classes[i].number
            anagrams = &self.symmetry.classes[number]
            self.bounds.price(number, True, &priced)
            count += self.add(anagrams.candidate, count, priced.bound, beta, guesses)
            if anagrams.spare >= 0 and priced.bound < beta and not self.pool.only_candidates:
                self.bounds.price(number, False, &priced)
                count += self.add(anagrams.spare, count, priced.bound, beta, guesses)
        self.spend(self.bounds.count)
        cdef int64_t others = self.bound_of_others()
        if others >= beta:
            guesses.dropped = min(guesses.dropped, others)
            return count
        for number in range(self.symmetry.class_count):
            self.bounds.price(number, False, &priced)
            if not priced.classes[self.pool.pegs]:
                count += self.add(self.symmetry.classes[number].first, count, priced.bound, beta,
                                  guesses)
        self.spend(self.symmetry.class_count)
        return count

    cdef inline bint add(self, uint32_t id, size_t place, int64_t bound, int64_t beta,
                         GuessList* guesses) noexcept nogil:
        self.ids[place] = id
        if bound >= beta:
            guesses.dropped = min(guesses.dropped, bound)
        return bound < beta

    cdef void offer(self, uint32_t guess) noexcept nogil:
        cdef uint32_t sizes[MM_MAX_PEGS + 2]  # by outcome: the pegs in common, then the win
        cdef uint32_t number = self.symmetry.class_of[guess]
        cdef int pegs = self.pool.pegs
        cdef Priced priced
        cdef size_t i
        memset(sizes, 0, sizeof(sizes))
        for i in range(self.bounds.count):
            sizes[self.bounds.classes[i].row[number]] += self.bounds.classes[i].copies
        sizes[pegs + 1] = sizes[pegs] and guess == self.symmetry.classes[number].candidate
        sizes[pegs] -= sizes[pegs + 1]
        self.bounds.price(number, sizes[pegs + 1], &priced)
        offer_bounded(self.lister, guess, &sizes[0], 1, priced.bound)
