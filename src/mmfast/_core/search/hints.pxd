from libc.stdint cimport uint8_t

from mmfast._core.scoring cimport Planes
from mmfast._core.search.parts cimport Hints


cdef Hints add_hints(Hints earlier, const uint8_t* earlier_secret, const uint8_t* guess,
                     const uint8_t* secret, int pegs) noexcept nogil
cdef void rule_out(Hints hints, const uint8_t* secret, Planes guesses,
                   uint8_t* values) noexcept nogil
