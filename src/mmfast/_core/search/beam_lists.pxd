cimport cython

from mmfast._core.search.guesses cimport Guess, GuessList
from mmfast._core.search.parts cimport Key, Part


cdef enum:
    KEPT_WIDTH = 24  # a wider beam lists its guesses afresh


cdef struct BeamList:
    Key key  # of the set
    Guess guesses[KEPT_WIDTH]  # best first
    int count  # how many of them there are, or 0 if the slot is empty
    int fanout  # what the listing showed of the set


@cython.final
cdef class BeamLists:
    cdef BeamList* slots  # NULL until the first list is stored

    cdef int recall(self, Part* part, GuessList* guesses) except -1 nogil
    cdef int store(self, const Part* part, const GuessList* guesses) except -1 nogil
