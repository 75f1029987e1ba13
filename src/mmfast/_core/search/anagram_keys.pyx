"""The key of a set whose members stand for classes of anagrams: see ../scan/anagram.pyx.

Its cost depends only on each class's multiset and number of secrets. As in `keys`, the colours are
given one real renaming, so equal keys mean equal costs.
"""

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from mmfast._core.hashing cimport scramble
from mmfast._core.scoring cimport MAX_COLORS
from mmfast._core.search.parts cimport id_at, members_in
from mmfast._core.search.tokens cimport COLOR, add_key, combined, key_of, rank_by
from mmfast._core.search.workspace cimport code_at

cdef Key color_keys[MAX_COLORS]
for each in range(MAX_COLORS):
    color_keys[each] = key_of(COLOR, each)


cdef inline void refine(Workspace space, const Part* part, size_t classes, const uint64_t* before,
                        uint64_t* after) noexcept nogil:
    """A colour's new signature sums up the classes that have it, by their colours' old ones."""
    cdef int peg, pegs = space.pool.pegs
    cdef const uint8_t* code
    cdef uint64_t signature
    cdef size_t i
    memset(after, 0, space.pool.colors * sizeof(uint64_t))
    for i in range(classes):
        code = code_at(space, id_at(part, i))
        signature = part.superset.copies[part.members[i]]
        for peg in range(pegs if before != NULL else 0):
            signature += before[code[peg]]
        signature = scramble(signature)
        for peg in range(pegs):
            after[code[peg]] += signature


cdef Key key_of_classes(Workspace space, const Part* part) noexcept nogil:
    cdef uint64_t first[MAX_COLORS]
    cdef uint64_t signatures[MAX_COLORS]
    cdef uint8_t color_rank[MAX_COLORS]
    cdef int peg, color, colors = space.pool.colors
    cdef size_t i, classes = members_in(part)
    cdef Key multiset, key = Key(0, 0)
    cdef const uint8_t* code
    refine(space, part, classes, NULL, first)
    for color in range(colors):
        first[color] = scramble(first[color] + (color == space.pool.zero))
    refine(space, part, classes, first, signatures)
    for color in range(colors):  # the zero always comes first, which keeps the pool
        signatures[color] = 0 if color == space.pool.zero else signatures[color] | 1
    rank_by(signatures, colors, color_rank)
    for i in range(classes):
        code, multiset = code_at(space, id_at(part, i)), Key(0, 0)
        for peg in range(space.pool.pegs):
            add_key(&multiset, color_keys[color_rank[code[peg]]])
        add_key(&key, combined(multiset, part.superset.copies[part.members[i]]))
    return key
