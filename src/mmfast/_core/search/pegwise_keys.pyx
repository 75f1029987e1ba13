"""The key of a set whose colours may be renamed on each peg separately: see ../pegwise.pyx.

As in `keys`, the set is given one real relabelling, so equal keys mean equal costs. The pegs are
taken one at a time. Each peg's colours are put in order by signatures that depend on the names
given so far, so that a tie which is broken on one peg is broken to match on the others.
"""

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from mmfast._core.kernels cimport MM_MAX_PEGS
from mmfast._core.scoring cimport MAX_COLORS
from mmfast._core.search.tokens cimport RELABELLED_SECRET, add_key, key_of, rank_by, weighted


cdef inline uint64_t stir(uint64_t value) noexcept nogil:
    """Enough of a hash for a signature, where a collision can only lose a match."""
    value *= 0x9E3779B97F4A7C15ULL
    return value ^ value >> 29


cdef inline Key key_with(Workspace space, const uint32_t* ids, size_t size,
                         int pegs) noexcept nogil:
    cdef uint64_t signatures[MM_MAX_PEGS][MAX_COLORS]
    cdef uint64_t peg_signature[MM_MAX_PEGS]
    cdef uint8_t color_rank[MAX_COLORS]
    cdef uint8_t peg_rank[MM_MAX_PEGS]
    cdef uint8_t order[MM_MAX_PEGS]
    cdef const uint8_t* codes = space.pool.codes
    cdef int peg, place, color, colors = space.pool.colors, zero = space.pool.zero
    # For each secret: its signature in the high half, and its number so far in the low half.
    cdef uint64_t* states = space.key_scratch
    cdef uint64_t* own
    cdef uint64_t state
    cdef Key key = Key(0, 0)
    cdef size_t i
    # A secret's signature says how often its colours are used on their pegs.
    for peg in range(pegs):
        memset(signatures[peg], 0, colors * sizeof(uint64_t))
    for i in range(size):
        for peg in range(pegs):
            signatures[peg][codes[<size_t>ids[i] * pegs + peg]] += 1
    for peg in range(pegs):
        peg_signature[peg] = 0
        for color in range(colors):
            signatures[peg][color] = stir(stir(signatures[peg][color]))
            peg_signature[peg] += signatures[peg][color]
    for i in range(size):
        state = 0
        for peg in range(pegs):
            state += signatures[peg][codes[<size_t>ids[i] * pegs + peg]]
        state = stir(state)
        states[i] = state << 32
        for peg in range(pegs):
            peg_signature[peg] += state * signatures[peg][codes[<size_t>ids[i] * pegs + peg]]
    for peg in range(pegs):  # the first peg and its zero always come first, which keeps the pool
        peg_signature[peg] = 0 if peg == 0 and zero >= 0 else peg_signature[peg] | 1
    rank_by(peg_signature, pegs, peg_rank)
    for peg in range(pegs):
        order[peg_rank[peg]] = peg
    for place in range(pegs):
        peg = order[place]
        own = signatures[peg]
        for i in range(size):
            own[codes[<size_t>ids[i] * pegs + peg]] += stir(stir(states[i]))
        if peg == 0 and zero >= 0:
            for color in range(colors):
                own[color] = 0 if color == zero else own[color] | 1
        rank_by(own, colors, color_rank)
        for i in range(size):
            states[i] += (<uint64_t><uint32_t>states[i] * (colors - 1)
                          + color_rank[codes[<size_t>ids[i] * pegs + peg]])
    for i in range(size):
        add_key(&key, weighted(key_of(RELABELLED_SECRET, <uint32_t>states[i]),
                               space.problem.weights, ids[i]))
    return key


cdef Key pegwise_key(Workspace space, const uint32_t* ids, size_t size) noexcept nogil:
    if space.pool.pegs == 4:  # a constant unrolls the loops
        return key_with(space, ids, size, 4)
    return key_with(space, ids, size, space.pool.pegs)
