"""The anagram scanner's lower bounds.

Only a guess from a class tells that class's secrets apart, and it just removes itself. So a class
of n secrets that first gets such a guess after g others has its secrets found, at best, by guesses
g + 1 to g + n. Call g the class's *wait*. At most one class waits for no guess, k wait for one, k²
for two, and so on, where no guess splits the other classes into more than k parts. A longer wait
costs a larger class more, under any prices. So a set costs least if its largest classes wait least.
"""

cimport cython
from libc.stdlib cimport qsort
from libc.string cimport memset

from mmfast._core.anagrams cimport AnagramClass
from mmfast._core.buffers cimport release, reserve
from mmfast._core.scoring cimport padded
from mmfast._core.search.parts cimport EXACT, UNKNOWN_HEIGHT, Key, members_in
from mmfast._core.search.problem cimport MAX_DEPTH
from mmfast._core.search.tokens cimport combined, key_of_secret
from mmfast._core.search.workspace cimport is_in_beam


cdef int compare(const void* one, const void* other) noexcept nogil:
    cdef const Class* first = <Class*>one
    cdef const Class* second = <Class*>other
    if first.copies != second.copies:
        return -1 if first.copies > second.copies else 1
    return <int>first.number - <int>second.number


cdef inline int class_fanout(const Part* part) noexcept nogil:
    """The k above. A set's own fanout also counts the part that holds the guess's anagrams."""
    return max(1, part.fanout - 1)


cdef inline const uint32_t* waits_for(AnagramBounds bounds, const Part* part) noexcept nogil:
    """The least wait of the set's first class to be guessed, of its second, and so on."""
    return bounds.waits + (class_fanout(part) - 1) * bounds.symmetry.class_count


cdef inline uint64_t in_turn(const uint64_t* paid_in_turn, uint32_t copies) noexcept nogil:
    """What so many secrets pay, since the game began, if they are guessed in turn from here."""
    return paid_in_turn[copies] - paid_in_turn[0]


@cython.final
cdef class AnagramBounds:
    """Bounds a set by its classes of anagrams. The last three methods read the `load`ed set."""

    def __cinit__(self, Workspace space not None, AnagramSymmetry symmetry not None):
        cdef size_t i, classes = symmetry.class_count, pegs = space.pool.pegs
        # No secret is found later than this, even if each guess rules out just one class.
        cdef size_t guesses = MAX_DEPTH + classes + space.problem.largest_set + 2
        cdef uint32_t fanout, wait, found, room
        self.space, self.symmetry, self.columns = space, symmetry, Columns(space.pool)
        self.rows = <uint8_t*>reserve(&self.row_buffer, classes * padded(classes))
        self.gathered.keys = <Key*>reserve(
            &self.buffer, 2 * guesses * sizeof(uint64_t)
            + classes * (sizeof(Key) + 2 * sizeof(Class) + (4 + pegs) * sizeof(uint32_t) + 1))
        self.paid = <uint64_t*>(self.gathered.keys + classes)
        self.paid_in_turn = self.paid + guesses
        self.by_place = <Class*>(self.paid_in_turn + guesses)
        self.classes = self.by_place + classes
        self.places = <uint32_t*>(self.classes + classes)
        self.gathered.ids, self.gathered.copies = self.places + classes, self.places + 2 * classes
        self.first_guesses, self.waits = self.places + 3 * classes, self.places + 4 * classes
        self.has_row = <uint8_t*>(self.waits + pegs * classes)
        for i in range(classes):
            self.places[i], self.has_row[i] = i, False
            self.first_guesses[i] = symmetry.classes[i].first
        self.columns.load(self.first_guesses, classes)
        # These sums may wrap round, but the differences that are taken of them are costs, and fit.
        self.paid[0] = self.paid_in_turn[0] = 0
        for i in range(1, guesses):
            self.paid[i] = self.paid[i - 1] + space.problem.price[min(i - 1, <size_t>MAX_DEPTH)]
            self.paid_in_turn[i] = self.paid_in_turn[i - 1] + self.paid[i]
        for fanout in range(1, pegs + 1):
            wait, found, room = 0, 1, 1
            for i in range(classes):
                if room == 0:
                    wait, found = wait + 1, found * fanout
                    room = found
                room -= 1
                self.waits[(fanout - 1) * classes + i] = wait

    def __dealloc__(self):
        release(&self.buffer)
        release(&self.row_buffer)

    cdef void gather(self, const Part* part) noexcept nogil:
        """Sort a set that was given from Python into classes. All others are unions of those."""
        cdef const uint32_t* ids = self.space.ids_of(part)
        cdef size_t i, column, width = self.columns.width
        cdef const AnagramClass* anagrams
        cdef uint32_t number
        cdef uint8_t* row
        cdef uint8_t pegs = self.space.pool.pegs
        self.symmetry.gather(ids, part.count)
        self.gathered.count = self.symmetry.gathered_count
        for i in range(self.gathered.count):
            number = self.symmetry.gathered[i]
            anagrams, row = &self.symmetry.classes[number], self.rows + number * width
            if not self.has_row[number]:
                self.columns.row(anagrams.candidate, row)
                for column in range(width):  # the win, too, has every peg in common
                    row[column] = min(row[column], pegs)
                self.has_row[number] = True
            self.by_place[i] = Class(row, anagrams.copies, number)
        qsort(self.by_place, self.gathered.count, sizeof(Class), compare)
        for i in range(self.gathered.count):
            self.gathered.ids[i] = self.symmetry.classes[self.by_place[i].number].candidate
            self.gathered.copies[i] = self.by_place[i].copies
            self.gathered.keys[i] = combined(key_of_secret(self.gathered.ids[i]),
                                             self.by_place[i].copies)

    cdef void load(self, const Part* part) noexcept nogil:
        cdef size_t i
        self.part = part[0]
        if part.superset.copies == NULL:
            self.gather(part)
            self.part.superset, self.part.members = &self.gathered, self.places
        self.count = members_in(&self.part)
        for i in range(self.count):
            self.classes[i] = self.by_place[self.part.members[i]]

    cdef void describe(self, Part* part, size_t classes) noexcept nogil:
        """Give a set of so many classes its size bound. For one or two, that is the cost."""
        cdef const uint64_t* paid_in_turn = self.paid_in_turn + part.depth
        cdef const uint32_t* waits = waits_for(self, part)
        cdef uint64_t bound = -self.paid[part.depth] * part.count
        cdef uint32_t copies, height = 0
        cdef size_t i
        for i in range(classes):
            copies = min(self.gathered.copies[part.members[i]], part.count)
            bound += in_turn(paid_in_turn + waits[i], copies)
            height = max(height, waits[i] + copies)
        part.lower = bound
        # A beam search might not try the best guess, and its cost must be that of its own tree.
        if classes == 1 or (classes == 2 and not is_in_beam(self.space, part)):
            part.effort, part.height = EXACT, min(height, <uint32_t>UNKNOWN_HEIGHT)

    cdef int least_height(self, const Part* part) noexcept nogil:
        """No tree for the set has a shorter worst case."""
        cdef const uint32_t* waits = waits_for(self, part)
        cdef uint32_t height = 0
        cdef size_t i
        self.load(part)
        for i in range(self.count):
            height = max(height, waits[i] + min(self.classes[i].copies, part.count))
        return height

    cdef int64_t bound_without_a_win(self) noexcept nogil:
        """What the set costs at least if its first guess is from none of its classes."""
        cdef const uint32_t* waits = waits_for(self, &self.part)
        cdef const uint64_t* paid_in_turn = self.paid_in_turn + self.part.depth + 1
        cdef uint64_t bound = -self.paid[self.part.depth] * self.part.count
        cdef uint32_t i, fanout = class_fanout(&self.part)
        for i in range(self.count):
            bound += in_turn(paid_in_turn + waits[i // fanout], self.classes[i].copies)
        return bound

    cdef void price(self, uint32_t number, bint wins, Priced* priced) noexcept nogil:
        """Bound a guess from the class of this number, which `wins` if it is a candidate."""
        cdef const uint32_t* waits = waits_for(self, &self.part)
        cdef const uint64_t* paid_in_turn = self.paid_in_turn + self.part.depth + 1
        cdef uint64_t bound = -self.paid[self.part.depth] * self.part.count
        cdef const Class* classes = self.classes
        cdef uint32_t* before = priced.classes
        cdef uint32_t common, copies
        cdef size_t i
        memset(before, 0, sizeof(priced.classes))
        for i in range(self.count):
            common = classes[i].row[number]
            bound += in_turn(paid_in_turn + waits[before[common]], classes[i].copies)
            before[common] += 1
        if wins:  # its own class does not wait after all
            copies = self.symmetry.classes[number].copies
            bound += in_turn(paid_in_turn - 1, copies) - in_turn(paid_in_turn, copies)
        priced.bound = bound

    cdef int height_after(self, uint32_t number) noexcept nogil:
        """The worst case after a class's best guess, if that leaves at most two classes a part."""
        cdef uint32_t before[MM_MAX_PEGS + 1]
        cdef uint32_t common, height = 0
        cdef size_t i
        for common in range(<uint32_t>self.space.pool.pegs + 1):
            before[common] = common < <uint32_t>self.space.pool.pegs
        for i in range(self.count):
            common = self.classes[i].row[number]
            height = max(height, before[common] + self.classes[i].copies)
            before[common] += 1
        return min(height, <uint32_t>UNKNOWN_HEIGHT)
