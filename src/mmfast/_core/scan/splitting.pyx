"""Splits a set into the parts of one guess, each with its size bound.

There are two ways. With few outcomes and no weights, each outcome has a bin as large as the set,
which takes one pass. Otherwise the parts are counted first, and then filled.
"""

from libc.stdint cimport int64_t
from libc.string cimport memset

from mmfast._core.buffers cimport reserve
from mmfast._core.scoring cimport BYTE_OUTCOMES, MAX_OUTCOMES
from mmfast._core.search.bounds cimport size_bound, tabulate_payments
from mmfast._core.search.hints cimport add_hints
from mmfast._core.search.keys cimport set_key
from mmfast._core.search.parts cimport SIZED, UNKNOWN_HEIGHT, weight_at
from mmfast._core.search.workspace cimport code_at, first_secret, prices_of

cdef uint32_t SELDOM_KEPT = 16  # with many outcomes, a part this small is seldom in the memo
cdef uint32_t NEAR_FANOUT = 8  # a scan is likely to gain on a part up to this far above the fanout


cdef inline void inherit(Part* part, const Part* whole) noexcept nogil:
    # No guess splits a subset into more parts than the set, so the fanout is handed down.
    part.superset, part.fanout, part.depth = whole.superset, whole.fanout, whole.depth + 1
    part.hints, part.has_key, part.is_limited = whole.hints, False, False


cdef int split_by_outcome(Workspace space, const Part* whole, const uint8_t* outcomes,
                          Split* split) except -1 nogil:
    """`outcomes` has one for each member. The parts are unfinished until `describe_parts`."""
    cdef size_t i, size = whole.count
    cdef int outcome, count = 0, bins = space.pool.win + 1, fanout = whole.fanout
    cdef Part* parts = <Part*>reserve(
        &split.buffer, bins * (sizeof(Part) + sizeof(Part*) + size * sizeof(uint32_t)))
    split.by_size = <Part**>(parts + bins)
    cdef uint32_t* members = <uint32_t*>(split.by_size + bins)
    cdef const int64_t* price = prices_of(space, whole)
    cdef const uint32_t* source = whole.members
    cdef int64_t bound = size * price[0]
    cdef uint32_t* ends[MAX_OUTCOMES]
    cdef uint32_t* end
    cdef uint32_t largest = 0
    cdef Part* part
    for outcome in range(bins):
        ends[outcome] = members + outcome * size
    for i in range(size):
        end = ends[outcomes[i]]
        ends[outcomes[i]] = end + 1
        end[0] = source[i]
    for outcome in range(bins - 1):
        part = &parts[count]
        part.members = members + outcome * size
        part.mass = part.count = ends[outcome] - part.members
        part.effort, part.height = SIZED, UNKNOWN_HEIGHT
        part.lower = size_bound(price + 1, part.count, fanout)
        bound += part.lower
        largest = max(largest, part.count)
        count += part.count > 2  # for one or two secrets the size bound is the cost
    split.bound, split.count, split.largest = bound, count, largest
    return space.meter.spend(64 * (size + 32))


cdef void describe_parts(const Part* whole, Split* split) noexcept nogil:
    cdef Part* parts = parts_of(split)
    cdef uint32_t order[MAX_OUTCOMES]
    cdef int i, j, place, count = split.count
    split.small = 0
    for i in range(count):
        inherit(&parts[i], whole)
        order[i] = min(parts[i].count, 0xFFFFFFU) << 8 | i
        split.small += parts[i].count <= whole.fanout + NEAR_FANOUT
    # Counting the smaller ones takes no branch, which beats a real sort on so few.
    for i in range(count):
        place = 0
        for j in range(count):
            place += order[j] < order[i]
        split.by_size[place] = &parts[i]


cdef inline void insert_by_size(Split* split, Part* part) noexcept nogil:
    cdef int place = split.count
    while place and split.by_size[place - 1].count > part.count:
        split.by_size[place] = split.by_size[place - 1]
        place -= 1
    split.by_size[place] = part
    split.count += 1


cdef inline void weigh(Part* part, const int64_t* paid) noexcept nogil:
    """Work out a part's mass and its size bound."""
    cdef size_t i
    part.mass = part.lower = 0
    for i in range(part.count):
        part.mass += weight_at(part, i)
        part.lower += weight_at(part, i) * paid[i]


cdef int split_by_cell(Workspace space, const Part* whole, uint32_t guess, const uint8_t* cells,
                       int numbers, Split* split) except -1 nogil:
    """`cells` gives each member the number of its part, below `numbers`. The win is one of them."""
    cdef uint32_t sizes[BYTE_OUTCOMES]
    cdef uint32_t* ends[BYTE_OUTCOMES]
    cdef size_t i, size = whole.count, most = 1 + min(size // 3, <size_t>BYTE_OUTCOMES)
    cdef Part* part = <Part*>reserve(&split.buffer, most * (sizeof(Part) + sizeof(Part*))
                                     + size * (sizeof(int64_t) + sizeof(uint32_t)))
    split.by_size = <Part**>(part + most)
    cdef int64_t* paid = <int64_t*>(split.by_size + most)
    cdef uint32_t* members = <uint32_t*>(paid + size)
    cdef const int64_t* price = prices_of(space, whole)
    cdef bint has_weights = whole.superset.weights != NULL
    cdef Py_ssize_t won = space.index_of(whole, guess)
    cdef uint32_t largest = 0
    cdef int number
    memset(sizes, 0, numbers * sizeof(uint32_t))
    for i in range(size):
        sizes[cells[i]] += 1
    for number in range(numbers):
        ends[number] = members
        members += sizes[number]
        largest = max(largest, sizes[number])
    for i in range(size):
        ends[cells[i]][0] = whole.members[i]
        ends[cells[i]] += 1
    split.bound, split.count, split.largest = whole.mass * price[0], 0, largest
    if won >= 0:  # the win is priced below like any part of one secret, so that is taken off here
        split.bound -= weight_at(whole, won) * price[1]
        split.largest = min(largest, size - 1)
    if has_weights:
        tabulate_payments(paid, largest, price + 1, whole.fanout)
    for number in reversed(range(numbers)):
        if sizes[number] <= (0 if has_weights else 2):
            split.bound += sizes[number] * price[1] + sizes[number] // 2 * price[2]
            continue
        inherit(part, whole)
        part.members, part.count = ends[number] - sizes[number], sizes[number]
        if has_weights:
            weigh(part, paid)
        else:
            part.mass, part.lower = part.count, size_bound(price + 1, part.count, whole.fanout)
        split.bound += part.lower
        if part.count > 2:  # for one or two secrets the size bound is the cost
            part.effort, part.height = SIZED, UNKNOWN_HEIGHT
            if space.pool.is_hard_mode:
                part.hints = add_hints(whole.hints, first_secret(space, whole),
                                       code_at(space, guess), first_secret(space, part),
                                       space.pool.pegs)
            if part.count > SELDOM_KEPT:  # a key has the memo asked before any scan
                set_key(space, part)
            insert_by_size(split, part)
            part += 1
    split.small = split.count  # with many outcomes, a scan gains most for its work on the largest
    return space.meter.spend(64 * (size + numbers))
