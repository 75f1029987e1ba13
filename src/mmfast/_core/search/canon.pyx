"""Memo keys that sets share when they differ only by a relabelling of pegs and colours.

Such sets cost the same, and they are common: two guesses played in either order leave a pair.
A key is that of the set after one real relabelling, chosen by how often each peg has each
colour. So equal keys mean equivalent sets; a tie in that choice can only lose a match.
"""

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from mmfast._core.hashing cimport scramble
from mmfast._core.kernels cimport MM_MAX_PEGS
from mmfast._core.search.memo cimport add_key, key_of
from mmfast._core.scoring cimport MAX_COLORS

cdef uint64_t RELABELLED = <uint64_t>1 << 31  # keeps these tokens apart from the pool's ids


cdef bint has_canon(Pool pool) noexcept:
    return pool.permutable and int(pool.colors) ** int(pool.pegs) <= RELABELLED


cdef inline void rank_by(const uint64_t* signatures, int count, uint8_t* ranks) noexcept nogil:
    cdef int i, j, rank
    for i in range(count):
        rank = 0
        for j in range(i):
            rank += signatures[j] <= signatures[i]
        for j in range(i + 1, count):
            rank += signatures[j] < signatures[i]
        ranks[i] = rank


cdef inline void count_uses(const uint8_t* codes, const uint32_t* ids, size_t size, int pegs,
                            uint32_t (*uses)[MM_MAX_PEGS]) noexcept nogil:
    cdef size_t i
    cdef int peg
    for i in range(size):
        for peg in range(pegs):
            uses[codes[<size_t>ids[i] * pegs + peg]][peg] += 1


cdef inline Key sum_keys(const uint8_t* codes, const uint32_t* ids, size_t size, int pegs,
                         const uint8_t* color_rank, const uint64_t* place_value) noexcept nogil:
    cdef Key key = Key(0, 0)
    cdef uint64_t number
    cdef size_t i
    cdef int peg
    for i in range(size):
        number = RELABELLED
        for peg in range(pegs):
            number += color_rank[codes[<size_t>ids[i] * pegs + peg]] * place_value[peg]
        add_key(&key, key_of(number))
    return key


cdef Key canonical_key(Pool pool, const uint32_t* ids, size_t size) noexcept nogil:
    cdef uint32_t uses[MAX_COLORS][MM_MAX_PEGS]
    cdef uint64_t color_signature[MAX_COLORS]
    cdef uint64_t peg_signature[MM_MAX_PEGS]
    cdef uint8_t color_rank[MAX_COLORS]
    cdef uint8_t peg_rank[MM_MAX_PEGS]
    cdef uint64_t place_value[MM_MAX_PEGS]
    cdef uint64_t peg_weight[MM_MAX_PEGS]
    cdef int peg, color, pegs = pool.pegs, colors = pool.colors
    cdef uint64_t number, own_uses
    memset(uses, 0, colors * sizeof(uses[0]))
    if pegs == 4:  # a constant unrolls the loop
        count_uses(pool.codes, ids, size, 4, uses)
    else:
        count_uses(pool.codes, ids, size, pegs, uses)
    memset(peg_signature, 0, sizeof(peg_signature))
    for color in range(colors):
        number = 0
        for peg in range(pegs):
            number += uses[color][peg]
        for peg in range(pegs):
            own_uses = uses[color][peg]
            peg_signature[peg] += 1 + own_uses * (own_uses + 61) * (number * number + 127)
    if pool.zero >= 0:  # the first peg and the zero always come first, which keeps the pool
        peg_signature[0] = 0
    rank_by(peg_signature, pegs, peg_rank)
    for peg in range(pegs):
        peg_weight[peg] = scramble(1 + peg_rank[peg]) << 1
        place_value[peg] = (<uint64_t>colors) ** peg_rank[peg]
    for color in range(colors):
        number = 0
        for peg in range(pegs):
            number += uses[color][peg] * peg_weight[peg]
        color_signature[color] = number | 1 if color != pool.zero else 0
    rank_by(color_signature, colors, color_rank)
    if pegs == 4:
        return sum_keys(pool.codes, ids, size, 4, color_rank, place_value)
    return sum_keys(pool.codes, ids, size, pegs, color_rank, place_value)
