"""Wordle's hard mode: which guesses the earlier moves allow.

A guess must keep every green in place, and have each symbol at least as often as any earlier
move marked it green or yellow. Every secret that still fits has those symbols too. So a set's
hints can be written as bits for the pegs of its first secret, using the leftmost copies.
"""

from libc.string cimport memmove

from mmfast._core.scoring cimport Scorer


def allowed_after(Scorer scorer not None, bytes played not None, bytes secret not None,
                  bytes guesses not None):
    """Those of the guesses that may follow the ones played. `secret` is any that still fits."""
    cdef size_t i, kept = 0, pegs = scorer.pegs, count = scorer.count_codes(guesses)
    cdef bytearray is_allowed = bytearray(b"\1") * count, allowed = bytearray(guesses)
    cdef char* flags = is_allowed
    cdef char* codes = allowed
    cdef Hints hints = Hints(0, 0)
    if scorer.count_codes(secret) != 1:
        raise ValueError("not one code")
    for i in range(scorer.count_codes(played)):
        hints = add_hints(hints, secret, <const uint8_t*>played + i * pegs, secret, pegs)
    if count:
        rule_out(hints, secret, Planes(scorer, guesses), <uint8_t*>flags)
    for i in range(count):
        memmove(codes + kept * pegs, codes + i * pegs, pegs)
        kept += flags[i]
    return codes[:kept * pegs]


cdef inline int copies_in(const uint8_t* code, uint8_t symbol, int pegs,
                          unsigned chosen) noexcept nogil:
    """How often the symbol stands on the chosen pegs."""
    cdef int peg, copies = 0
    for peg in range(pegs):
        copies += (code[peg] == symbol) & (chosen >> peg)
    return copies


cdef Hints add_hints(Hints earlier, const uint8_t* earlier_secret, const uint8_t* guess,
                     const uint8_t* secret, int pegs) noexcept nogil:
    """Add a guess's hints to the earlier ones, and write them for the pegs of `secret`."""
    cdef Hints hints = Hints(earlier.in_place, 0)
    cdef int peg, marked
    for peg in range(pegs):
        hints.in_place |= (guess[peg] == secret[peg]) << peg
        marked = max(copies_in(guess, secret[peg], pegs, ~0U),
                     copies_in(earlier_secret, secret[peg], pegs, earlier.anywhere))
        hints.anywhere |= (copies_in(secret, secret[peg], peg, ~0U) < marked) << peg
    return hints


cdef void rule_out(Hints hints, const uint8_t* secret, Planes guesses,
                   uint8_t* values) noexcept nogil:
    """Set to 0 the value of each guess that the hints forbid."""
    cdef const uint8_t* planes = <uint8_t*>guesses.buffer.data
    cdef const uint8_t* plane
    cdef int peg, pegs = guesses.scorer.pegs
    cdef size_t i, count = guesses.count
    cdef uint8_t symbol, needed
    for peg in range(pegs):
        symbol = secret[peg]
        needed = copies_in(secret, symbol, pegs, hints.anywhere)
        if hints.in_place >> peg & 1:
            plane = planes + peg * guesses.stride
            for i in range(count):
                values[i] &= -(plane[i] == symbol)
        if (needed > copies_in(secret, symbol, pegs, hints.in_place)
                and copies_in(secret, symbol, peg, ~0U) == 0):
            plane = planes + (pegs + symbol) * guesses.stride
            for i in range(count):
                values[i] &= -(plane[i] >= needed)
