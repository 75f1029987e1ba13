"""What the classes of one thread's search have in common."""

cimport cython
from libc.stdint cimport SIZE_MAX
from libc.stdlib cimport qsort

from mmfast._core.buffers cimport release, reserve
from mmfast._core.search.bounds cimport tabulate_payments
from mmfast._core.search.hints cimport add_hints
from mmfast._core.search.parts cimport EXACT, SIZED, UNKNOWN_HEIGHT, Hints, Key, weight_at
from mmfast._core.search.tokens cimport key_of_secret

from mmfast.errors import TooLargeError

cdef size_t RELABELLED_FROM = 10  # for a smaller set, relabelling costs more than it saves
cdef size_t EXACT_RELABELLED_FROM = 6  # with exact matches only, small sets take longer to solve


cdef struct Weighed:
    int64_t weight
    uint32_t id


cdef inline bint comes_before(Weighed one, Weighed other) noexcept nogil:
    return one.weight > other.weight or (one.weight == other.weight and one.id < other.id)


cdef int compare(const void* one, const void* other) noexcept nogil:
    return -1 if comes_before((<Weighed*>one)[0], (<Weighed*>other)[0]) else one != other


cdef int sort_by_weight(uint32_t* ids, size_t count, const int64_t* weights,
                        Buffer* scratch) except -1:
    cdef Weighed* secrets = <Weighed*>reserve(scratch, count * sizeof(Weighed))
    cdef size_t i
    for i in range(count):
        secrets[i] = Weighed(weights[ids[i]], ids[i])
    qsort(secrets, count, sizeof(Weighed), compare)
    for i in range(count):
        ids[i] = secrets[i].id
    return 0


cdef int too_deep() except -1 with gil:
    raise TooLargeError(f"this game takes more than {MAX_DEPTH} guesses: too deep to search")


@cython.final
cdef class Workspace:
    """The problem, the memo, the meter, the width of a beam search, and the sets being worked on.

    A set names its secrets by their places in a *superset*. A scanner works out the outcomes of
    a superset once, and then reads them for every subset that the search meets. When a subset
    will get much work, the scanner calls `move_to_own_superset`, so that it has less to read.
    """

    def __cinit__(self, Problem problem not None, Memo memo not None, Meter meter not None,
                  size_t frame_bytes):
        cdef size_t i, size = problem.largest_set * sizeof(uint32_t)
        self.problem, self.pool, self.memo, self.meter = problem, problem.pool, memo, meter
        self.frame_bytes = frame_bytes
        # The number of a relabelled code must fit among the tokens: see `tokens`.
        if self.pool.permutable and int(self.pool.colors) ** int(self.pool.pegs) <= 2 ** 31:
            self.relabelled_from = (EXACT_RELABELLED_FROM if self.pool.ignores_common
                                    else RELABELLED_FROM)
        else:
            self.relabelled_from = SIZE_MAX
        self.ids = <uint32_t*>reserve(&self.id_buffer, size)
        if problem.renames_by_peg:
            self.key_scratch = <uint64_t*>reserve(&self.key_buffer, 2 * size)
        self.all_places = <uint32_t*>reserve(&self.place_buffer, size)
        for i in range(problem.largest_set):
            self.all_places[i] = i
        for i in range(LEVELS):
            self.supersets[i].level = i

    def __dealloc__(self):
        cdef int level
        for level in range(LEVELS):
            release(&self.supersets[level].buffer)
            release(&self.supersets[level].cells)
        release(&self.place_buffer)
        release(&self.id_buffer)
        release(&self.key_buffer)
        release(&self.entered_ids)
        release(&self.entered_members)

    cdef int enter(self, Part* part, bytes codes, bytes played) except -1:
        """Describe a set given from Python, which these guesses led to."""
        cdef uint32_t* ids = self.pool.identify(codes, &self.entered_ids)
        cdef size_t i, pegs = self.pool.pegs, count = len(codes) // pegs
        cdef size_t depth = self.pool.scorer.count_codes(played)
        if count > self.problem.largest_set:
            raise ValueError("the set is larger than the problem")
        if depth >= MAX_DEPTH:
            too_deep()
        if self.problem.weights != NULL:
            sort_by_weight(ids, count, self.problem.weights, &self.entered_members)
        self.enter_ids(part, ids, count, depth)
        for i in range(depth if self.pool.is_hard_mode else 0):
            part.hints = add_hints(part.hints, first_secret(self, part),
                                   <const uint8_t*>played + i * pegs, first_secret(self, part),
                                   pegs)
        return 0

    cdef int enter_ids(self, Part* part, const uint32_t* ids, size_t count,
                       size_t depth) except -1 nogil:
        """Describe the set of these secrets, heaviest first, with no hints.

        If it lies within the last such set, it keeps that one's superset and so its frame.
        """
        cdef Superset* superset = &self.supersets[<int>ENTERED]
        cdef Py_ssize_t place
        cdef Part last
        cdef size_t i
        part.superset, part.count, part.depth = superset, count, depth
        part.members = <uint32_t*>reserve(&self.entered_members, count * sizeof(uint32_t))
        last.superset, last.members = superset, self.all_places
        last.count = superset.count if superset.has_frame else 0
        for i in range(count):
            place = self.index_of(&last, ids[i])
            if place < 0:
                self.fill(superset, ids, count)
                part.members = self.all_places
                break
            part.members[i] = place
        part.hints, part.has_key, part.is_limited = Hints(0, 0), False, False
        part.fanout = min(self.pool.win, 255)
        cdef int64_t* paid = <int64_t*>reserve(&self.entered_ids, count * sizeof(int64_t))
        tabulate_payments(paid, count, prices_of(self, part), part.fanout)
        part.mass = part.lower = 0
        for i in range(count):
            part.mass += weight_at(part, i)
            part.lower += weight_at(part, i) * paid[i]
        part.effort, part.height = SIZED, UNKNOWN_HEIGHT
        if count <= 2:
            part.effort, part.height = EXACT, count
        return 0

    cdef int fill(self, Superset* superset, const uint32_t* ids, size_t count) except -1 nogil:
        cdef const int64_t* weights = self.problem.weights
        cdef size_t i
        superset.count, superset.has_frame = 0, False
        superset.keys = <Key*>reserve(&superset.buffer,
                                      count * (sizeof(Key) + sizeof(int64_t) + sizeof(uint32_t)))
        superset.weights = <int64_t*>(superset.keys + count)
        superset.ids = <uint32_t*>(superset.weights + count)
        for i in range(count):
            superset.ids[i], superset.keys[i] = ids[i], key_of_secret(ids[i])
        if weights == NULL:
            superset.weights = NULL
        for i in range(count if weights != NULL else 0):
            superset.weights[i] = weights[ids[i]]
        superset.count = count
        return 0

    cdef int move_to_own_superset(self, Part* part) except -1 nogil:
        """The search works on one set at each depth, so the set takes that depth's superset."""
        cdef Superset* superset = &self.supersets[part.depth]
        self.fill(superset, self.ids_of(part), part.count)
        part.superset, part.members = superset, self.all_places
        return 0

    cdef void release_idle_frames(self, const Part* part) noexcept nogil:
        """Frames keep their memory for reuse, but a deep search must not keep one at every depth.

        Those below the set's depth are idle. So are those above it, if it has no frame yet.
        """
        cdef size_t held = 0
        cdef int depth
        for depth in range(part.depth + 1 if part.superset.has_frame else 0, MAX_DEPTH):
            held += self.supersets[depth].cells.capacity
            if held > self.frame_bytes and depth != part.depth:
                release(&self.supersets[depth].cells)

    cdef uint32_t* ids_of(self, const Part* part) noexcept nogil:
        cdef const uint32_t* ids = part.superset.ids
        cdef const uint32_t* members = part.members
        cdef uint32_t* found = self.ids
        cdef size_t i
        for i in range(part.count):
            found[i] = ids[members[i]]
        return found

    cdef Py_ssize_t index_of(self, const Part* part, uint32_t id) noexcept nogil:
        """Which of the set's members this code is, or -1 if it is none."""
        cdef const int64_t* weights = self.problem.weights
        cdef Weighed wanted = Weighed(1 if weights == NULL else weights[id], id)
        cdef size_t middle, low = 0, high = part.count
        while low < high:
            middle = (low + high) // 2
            if id_at(part, middle) == id:
                return middle
            if comes_before(Weighed(weight_at(part, middle), id_at(part, middle)), wanted):
                low = middle + 1
            else:
                high = middle
        return -1
