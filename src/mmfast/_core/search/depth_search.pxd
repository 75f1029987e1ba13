from libc.stdint cimport uint32_t

from mmfast._core.search.guesses cimport GuessList
from mmfast._core.search.parts cimport Key, Part, Split
from mmfast._core.search.scanner cimport Scanner
from mmfast._core.search.workspace cimport Workspace


cdef struct Ply:  # the working space of one depth
    GuessList guesses
    Split split


cdef enum Verdict:
    NO = 0
    YES = 1
    UNDECIDED = 2


cdef class Recursion:
    cdef Scanner scanner  # looks one guess ahead
    cdef Workspace space  # the scanner's
    cdef Ply* plies  # by depth


cdef class DepthSearch(Recursion):
    cdef int fits(self, const Part* given, int left) except -1 nogil
    cdef int parts_fit(self, const Split* split, int fanout, int left) except -1 nogil
    cdef int decide_quickly(self, Part* part, int left) except -1 nogil
    cdef Key question(self, const Part* part) noexcept nogil
    cdef int find_guess(self, Part* part, int left, uint32_t* guess) except -1 nogil
    cdef int guess_fits(self, const Part* part, uint32_t guess, int left) except -1 nogil
    cdef int try_listed(self, Part* part, int left, uint32_t* guess) except -1 nogil
