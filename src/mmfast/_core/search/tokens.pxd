# A set's key is the sum of a fixed pseudo-random number for each of its *tokens*. There is a token
# for each secret, and one for each other thing that the set's cost depends on.

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from mmfast._core.hashing cimport scramble
from mmfast._core.search.parts cimport Key, Part, members_in


cdef enum Token:
    SECRET  # its value is the secret's id
    RELABELLED_SECRET  # the number of its code, after a relabelling
    DEPTH  # the set's depth, as far as the prices depend on it
    BEAM  # the settings of a beam search, whose costs are not the least
    HINTS  # those of hard mode
    LIMIT  # the guesses that are left
    ANY_TREE  # the entry says how many guesses the set needs, not what it costs
    CHEAPEST_TREE  # the same, among the trees of least cost
    COLOR  # one of those that make up a multiset


cdef inline Key key_of(Token token, uint32_t value) noexcept nogil:
    """The value must be below 2³¹."""
    cdef uint64_t number = <uint64_t>token << 32 | <uint64_t>value << 1
    return Key(scramble((number + 1) * 0x9E3779B97F4A7C15ULL),
               scramble((number + 2) * 0x9E3779B97F4A7C15ULL))


cdef inline Key key_of_secret(uint32_t id) noexcept nogil:
    return key_of(SECRET, id)


cdef inline void add_key(Key* key, Key more) noexcept nogil:
    key.low += more.low
    key.high += more.high


cdef inline void add_secrets(Key* key, const Part* part) noexcept nogil:
    """Add the tokens of a set's secrets as they are, with no relabelling."""
    cdef const Key* keys = part.superset.keys
    cdef size_t i
    for i in range(members_in(part)):
        add_key(key, keys[part.members[i]])


cdef inline Key combined(Key key, uint64_t number) noexcept nogil:
    """A token that stands for another one together with a number."""
    return Key(scramble(key.low + number), scramble(key.high + number))


cdef inline Key weighted(Key key, const int64_t* weights, uint32_t id) noexcept nogil:
    """A relabelled code no longer says what the secret weighs, so its token must."""
    return key if weights == NULL else combined(key, weights[id])


cdef inline void rank_by(const uint64_t* signatures, int count, uint8_t* ranks) noexcept nogil:
    """Give pegs or colours their new names, in the order of their signatures."""
    cdef int i, j, rank
    for i in range(count):
        rank = 0
        for j in range(i):
            rank += signatures[j] <= signatures[i]
        for j in range(i + 1, count):
            rank += signatures[j] < signatures[i]
        ranks[i] = rank
