from libc.stdint cimport int64_t, uint32_t

from mmfast._core.buffers cimport Buffer


cdef struct Guess:
    int64_t rank  # low is promising; it depends on the set and the guess alone
    int64_t bound  # the set costs at least this if the guess is played
    uint32_t id  # in the pool
    uint32_t early  # the secrets that it and one more guess could find, if a lister counts them


cdef struct GuessList:
    Guess* listed  # those not yet taken
    size_t count  # how many they are
    int64_t dropped  # no guess that was left out costs less
    size_t taken  # how many `take_by_rank` has given
    Buffer buffer  # owns the list


cdef struct Wanted:  # which guesses of a set are to be listed
    int64_t beta  # those whose bound is below this
    uint32_t largest  # and whose parts have at most so many secrets
    size_t width  # if not 0, only so many of the best ranks


cdef bint bring_forward(GuessList* guesses, int64_t beta) noexcept nogil
cdef Guess take_by_rank(GuessList* guesses) noexcept nogil
cdef void sort_by_rank(GuessList* guesses) noexcept nogil
cdef void keep_best(GuessList* guesses, size_t width) noexcept nogil


cdef inline Guess take_first(GuessList* guesses) noexcept nogil:
    cdef Guess first = guesses.listed[0]
    guesses.listed += 1
    guesses.count -= 1
    return first
