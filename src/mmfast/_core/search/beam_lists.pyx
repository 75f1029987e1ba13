"""Remembers the best-ranked guesses of the sets that a beam search has met."""

cimport cython
from libc.stdint cimport INT64_MAX
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

from mmfast._core.buffers cimport out_of_memory, reserve
from mmfast._core.search.tokens cimport DEPTH, HINTS, add_key, add_secrets, key_of

cdef size_t SLOTS = 1 << 12


cdef Key own_key(const Part* part) noexcept nogil:
    """Unlike the memo's key, it is the same at every width, and no relabelled set shares it."""
    cdef Key key = key_of(DEPTH, part.depth)
    add_key(&key, key_of(HINTS, part.hints.anywhere << 16 | part.hints.in_place))
    add_secrets(&key, part)
    return key


@cython.final
cdef class BeamLists:
    """A beam meets the same sets at each width, and again when its tree is built.

    Ranking their guesses takes most of its time, and a narrow beam's guesses are the first of a
    wider one's. So one list serves every visit. A new list replaces the one in its slot.
    """

    def __dealloc__(self):
        free(self.slots)

    cdef int recall(self, Part* part, GuessList* guesses) except -1 nogil:
        """Fill the list, if the set's is known. Returns whether it is."""
        if self.slots == NULL:
            return False
        cdef Key key = own_key(part)
        cdef const BeamList* slot = &self.slots[key.low % SLOTS]
        if slot.count == 0 or slot.key.low != key.low or slot.key.high != key.high:
            return False
        guesses.listed = <Guess*>reserve(&guesses.buffer, sizeof(slot.guesses))
        memcpy(guesses.listed, slot.guesses, slot.count * sizeof(Guess))
        guesses.count, guesses.taken, guesses.dropped = slot.count, 0, INT64_MAX
        part.fanout = min(part.fanout, slot.fanout)
        return True

    cdef int store(self, const Part* part, const GuessList* guesses) except -1 nogil:
        """The list must be in order, and no longer than KEPT_WIDTH."""
        if self.slots == NULL:
            self.slots = <BeamList*>calloc(SLOTS, sizeof(BeamList))
            if self.slots == NULL:
                out_of_memory()
        cdef Key key = own_key(part)
        cdef BeamList* slot = &self.slots[key.low % SLOTS]
        slot.key, slot.count, slot.fanout = key, guesses.count, part.fanout
        memcpy(slot.guesses, guesses.listed, guesses.count * sizeof(Guess))
        return 0
