# The sets of secrets that the search and the scanners pass to each other.

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t

from mmfast._core.buffers cimport Buffer


cdef struct Key:  # names a set in the memo
    uint64_t low, high  # 128 bits; `low` also picks the bucket


cdef struct Hints:  # what hard mode asks of a guess, as bits for the pegs of a set's first secret
    uint16_t in_place  # the guess must have this peg's symbol on this peg
    uint16_t anywhere  # the guess must have these pegs' symbols, each on any peg


cdef struct Superset:  # some secrets, among which many smaller sets name their members by place
    uint32_t* ids  # by place; the heaviest secret comes first, and among equals the lowest
    Key* keys  # by place: the secret's share of a set's key
    int64_t* weights  # by place, or NULL if every secret weighs 1
    uint32_t* copies  # by place, if each stands for so many anagrams (see `members_in`), or NULL
    size_t count  # how many secrets
    int level  # where it is kept, and where a scanner keeps its frame
    bint has_frame  # whether the scanner has worked out the outcomes of these secrets
    Buffer buffer  # owns the three arrays
    Buffer cells  # owns the outcomes of that frame


cdef enum:  # how much work has gone into a set's lower bound
    SIZED = 0  # it comes from the number of secrets alone
    PROBED = 1  # from trying the set's own secrets as guesses
    SCANNED = 2  # from the part sizes of every guess
    TWO_PLY = 3  # from scanning the parts of every guess
    EXACT = 7  # the bound is the cost. Efforts 4 to 6 look three to five guesses ahead.


cdef enum:
    UNKNOWN_HEIGHT = 255


cdef struct Part:  # a set of secrets and what is known of its cost; the whole position is one too
    int64_t lower  # it costs at least this, and just this if the effort is EXACT
    int64_t mass  # the sum of its secrets' weights
    uint32_t count  # how many secrets it has
    uint8_t effort  # see above
    uint8_t fanout  # no guess splits it into more parts than this, the win aside
    uint8_t height  # some tree of that cost has at most this worst case, or UNKNOWN_HEIGHT
    uint8_t depth  # the guesses made before it
    Superset* superset  # holds its secrets
    uint32_t* members  # their places there, ascending; see `members_in`
    Key key  # once `has_key`
    Hints hints  # all zero outside hard mode
    uint8_t has_key  # a key is worked out only when the memo is asked
    uint8_t is_limited  # whether `lower` and `key` are those under the problem's limit


cdef struct Split:  # the parts into which one guess splits a set
    int64_t bound  # the set costs at least this with that guess
    Part** by_size  # the parts of over two secrets, smallest first; the others need no search
    int count  # how many those are
    int small  # how many of them a scan is likely to gain on
    uint32_t largest  # the secrets in the largest part, the win aside
    Buffer buffer  # owns the parts and their members


cdef inline size_t members_in(const Part* part) noexcept nogil:
    """The length of `members`. Code that serves every scanner must not take it for `count`.

    It is less in the anagram scanner's sets, where each member stands for a class of secrets.
    """
    cdef size_t members = 0, secrets = 0
    if part.superset.copies == NULL:
        return part.count
    while secrets < part.count:
        secrets += part.superset.copies[part.members[members]]
        members += 1
    return members


cdef inline uint32_t id_at(const Part* part, size_t i) noexcept nogil:
    return part.superset.ids[part.members[i]]


cdef inline int64_t weight_at(const Part* part, size_t i) noexcept nogil:
    return 1 if part.superset.weights == NULL else part.superset.weights[part.members[i]]


cdef inline void mark_solved(Part* part) noexcept nogil:
    """The set's bound is met by a guess that leaves no part of over two secrets."""
    part.effort, part.height = EXACT, 3
