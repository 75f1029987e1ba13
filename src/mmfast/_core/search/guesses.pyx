"""Lists of guesses, in the fixed order of the search: by rank, and then by the lowest code."""

from libc.stdint cimport INT64_MAX
from libc.stdlib cimport qsort
from libc.string cimport memmove

cdef size_t FEW_TAKEN = 16


cdef inline bint precedes(const Guess* one, const Guess* other) noexcept nogil:
    return (one.rank < other.rank) | ((one.rank == other.rank) & (one.id < other.id))


cdef int compare(const void* one, const void* other) noexcept nogil:
    return precedes(<Guess*>other, <Guess*>one) - precedes(<Guess*>one, <Guess*>other)


cdef void sort_by_rank(GuessList* guesses) noexcept nogil:
    qsort(guesses.listed, guesses.count, sizeof(Guess), compare)


cdef bint bring_forward(GuessList* guesses, int64_t beta) noexcept nogil:
    """Drop the guesses that cannot beat beta, and put the best first. False if none is left."""
    cdef Guess* listed = guesses.listed
    cdef size_t i, kept = 0, best = 0
    cdef int64_t dropped = guesses.dropped
    for i in range(guesses.count):
        if listed[i].bound >= beta:
            dropped = min(dropped, listed[i].bound)
            continue
        listed[kept] = listed[i]
        if listed[kept].rank <= listed[best].rank and precedes(&listed[kept], &listed[best]):
            best = kept
        kept += 1
    guesses.count, guesses.dropped = kept, dropped
    if kept:
        listed[0], listed[best] = listed[best], listed[0]
    return kept > 0


cdef Guess take_by_rank(GuessList* guesses) noexcept nogil:
    """The best of those left. Most callers stop after a few, so the list is sorted only later."""
    if guesses.taken < FEW_TAKEN:
        bring_forward(guesses, INT64_MAX)
    elif guesses.taken == FEW_TAKEN:
        sort_by_rank(guesses)
    guesses.taken += 1
    return take_first(guesses)


cdef void keep_best(GuessList* guesses, size_t width) noexcept nogil:
    """Keep the first guess of each of the best `width` ranks, in order."""
    cdef Guess* listed = guesses.listed
    cdef size_t i, place, kept = 0
    cdef Guess guess
    for i in range(guesses.count):
        guess, place = listed[i], kept
        while place and guess.rank < listed[place - 1].rank:
            place -= 1
        if place and guess.rank == listed[place - 1].rank:
            if guess.id < listed[place - 1].id:
                listed[place - 1] = guess
        elif place < width:
            kept += kept < width
            memmove(listed + place + 1, listed + place, (kept - 1 - place) * sizeof(Guess))
            listed[place] = guess
    guesses.count = kept
