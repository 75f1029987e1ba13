"""Equivalent guesses under a rule that counts only the symbols in common.

Such a rule sees only a code's multiset. The codes of one multiset form a *class* of anagrams. All
guesses of a class score alike, except that each wins against itself.
"""

cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memcmp, memcpy, memset

from mmfast._core.buffers cimport release, reserve
from mmfast._core.hashing cimport scramble
from mmfast._core.kernels cimport MM_MAX_PEGS

from math import comb


cdef int64_t most_classes(Pool pool) except -1:
    cdef bint may_repeat = pool.repeats or pool.only_candidates or not pool.permutable
    return min(<object>pool.size, comb(pool.colors + (pool.pegs - 1) * may_repeat, pool.pegs))


cdef inline uint32_t lowest_guess(const AnagramClass* anagrams) noexcept nogil:
    return anagrams.candidate if anagrams.is_present else anagrams.first


@cython.final
cdef class AnagramSymmetry(Symmetry):
    """For a pool that `ignores_places`, and secrets without weights.

    Exchanging two anagrams changes no score, in any pool. So of each class, only the lowest
    candidate and the lowest other guess are kept. Two colours are twins if swapping them maps
    each class of the set onto one with as many secrets.
    """

    def __cinit__(self, Pool pool not None):
        cdef size_t id, slot, most = most_classes(pool), pegs = pool.pegs
        cdef uint8_t multiset[MM_MAX_PEGS]
        cdef AnagramClass* anagrams
        self.slots = 1 << (<object>(2 * most)).bit_length()
        self.classes = <AnagramClass*>reserve(
            &self.buffer, most * (sizeof(AnagramClass) + pegs)
            + (2 * most + 2 * pool.size + self.slots) * sizeof(uint32_t))
        self.gathered = <uint32_t*>(self.classes + most)
        self.present, self.class_of = self.gathered + most, self.gathered + 2 * most
        self.next_anagram = <int32_t*>(self.class_of + pool.size)
        self.index = self.next_anagram + pool.size
        self.multisets = <uint8_t*>(self.index + self.slots)
        memset(self.index, 255, self.slots * sizeof(int32_t))
        for id in range(pool.size):
            slot = self.slot_of(pool.codes + id * pegs, multiset)
            if self.index[slot] < 0:
                if self.class_count == most:
                    raise ValueError("the pool has codes that the rules forbid")
                self.index[slot] = self.class_count
                self.classes[self.class_count] = AnagramClass(id, 0, id, -1, False)
                memcpy(self.multisets + self.class_count * pegs, multiset, pegs)
                self.class_count += 1
            self.class_of[id], self.next_anagram[id] = self.index[slot], -1
            anagrams = &self.classes[self.index[slot]]
            if anagrams.first != id:  # for now, `candidate` is the class's last code so far
                self.next_anagram[anagrams.candidate], anagrams.candidate = id, id

    def __dealloc__(self):
        release(&self.buffer)

    cdef bint find_unused(self, const uint32_t* members, size_t size) noexcept nogil:
        self.knows_classes = False
        return Symmetry.find_unused(self, members, size)

    cdef bint find(self, const uint32_t* members, size_t size) noexcept nogil:
        cdef size_t i
        self.gather(members, size)
        for i in range(self.gathered_count):
            self.present[i] = self.classes[self.gathered[i]].candidate
        self.examine(self.present, self.gathered_count)
        return True

    cdef size_t sift(self, uint32_t* items, size_t count, const uint32_t* ids) noexcept nogil:
        cdef const AnagramClass* anagrams
        cdef size_t i, kept = 0
        cdef uint32_t id
        count = Symmetry.sift(self, items, count, ids)  # for the colours that no secret has
        if not self.knows_classes:
            return count
        for i in range(count):
            id = items[i] if ids == NULL else ids[items[i]]
            anagrams = &self.classes[self.class_of[id]]
            items[kept] = items[i]
            if id == lowest_guess(anagrams) or (anagrams.is_present
                                                and <int32_t>id == anagrams.spare):
                kept += self.is_lowest_class(self.class_of[id])
        return kept

    cdef size_t slot_of(self, const uint8_t* code, uint8_t* multiset) noexcept nogil:
        """Sort the code's colours, and find their place in the index or the empty one for them."""
        cdef size_t peg, place, pegs = self.pool.pegs
        cdef uint64_t slot = 0
        for peg in range(pegs):
            place = peg
            while place and multiset[place - 1] > code[peg]:
                multiset[place] = multiset[place - 1]
                place -= 1
            multiset[place] = code[peg]
        for peg in range(pegs):
            slot = slot * 67 + multiset[peg]
        slot = scramble(slot) & (self.slots - 1)
        while self.index[slot] >= 0 and memcmp(self.multisets + self.index[slot] * pegs, multiset,
                                               pegs):
            slot = (slot + 1) & (self.slots - 1)
        return slot

    cdef void gather(self, const uint32_t* members, size_t size) noexcept nogil:
        """Sort these secrets, whose ids ascend, into their classes."""
        cdef AnagramClass* anagrams
        cdef size_t i
        for i in range(self.present_count):
            self.classes[self.class_of[self.present[i]]].is_present = False
        for i in range(self.gathered_count):
            self.classes[self.gathered[i]].copies = 0
        self.gathered_count = self.present_count = 0
        for i in range(size):
            anagrams = &self.classes[self.class_of[members[i]]]
            if anagrams.copies == 0:
                anagrams.candidate, anagrams.spare = members[i], anagrams.first
                self.gathered[self.gathered_count] = self.class_of[members[i]]
                self.gathered_count += 1
            anagrams.copies += 1
            if anagrams.spare == <int32_t>members[i]:
                anagrams.spare = self.next_anagram[members[i]]

    cdef void examine(self, const uint32_t* candidates, size_t count) noexcept nogil:
        """Find the symmetry of some of the gathered classes, each given by its candidate."""
        cdef int peg, lower, higher, pegs = self.pool.pegs
        cdef uint32_t uses[MAX_COLORS]
        cdef AnagramClass* anagrams
        cdef size_t i
        for i in range(self.present_count):
            self.classes[self.class_of[self.present[i]]].is_present = False
        memset(uses, 0, self.pool.colors * sizeof(uint32_t))
        for i in range(count):
            self.present[i] = candidates[i]
            anagrams = &self.classes[self.class_of[candidates[i]]]
            anagrams.is_present = True
            for peg in range(pegs):
                uses[self.pool.codes[<size_t>candidates[i] * pegs + peg]] += anagrams.copies
        Symmetry.find_unused(self, self.present, count)
        self.present_count, self.knows_classes = count, True
        for higher in range(self.pool.colors):
            self.twin_below[higher] = -1
            if not (self.pool.permutable and uses[higher]) or higher == self.pool.zero:
                continue
            for lower in reversed(range(higher)):
                if (uses[lower] == uses[higher] and lower != self.pool.zero
                        and self.are_twins(lower, higher)):
                    self.twin_below[higher] = lower
                    break

    cdef bint are_twins(self, int lower, int higher) noexcept nogil:
        cdef const AnagramClass* image
        cdef uint32_t number
        cdef size_t i
        for i in range(self.present_count):
            number = self.class_of[self.present[i]]
            image = self.swapped(number, lower, higher)
            if image == NULL or not image.is_present or image.copies != self.classes[number].copies:
                return False
        return True

    cdef const AnagramClass* swapped(self, uint32_t number, int one, int other) noexcept nogil:
        """The class that this one becomes if two colours trade places; NULL if it is no guess."""
        cdef uint8_t image[MM_MAX_PEGS]
        cdef uint8_t multiset[MM_MAX_PEGS]
        cdef int peg, color, balance = 0, pegs = self.pool.pegs
        for peg in range(pegs):
            color = self.multisets[<size_t>number * pegs + peg]
            image[peg] = other if color == one else one if color == other else color
            balance += (color == one) - (color == other)
        cdef int32_t found = self.index[self.slot_of(image, multiset)] if balance else <int>number
        return NULL if found < 0 else &self.classes[found]

    cdef bint is_lowest_class(self, uint32_t number) noexcept nogil:
        cdef const AnagramClass* image
        cdef int peg, color, pegs = self.pool.pegs
        for peg in range(pegs):
            color = self.multisets[<size_t>number * pegs + peg]
            if self.twin_below[color] >= 0:
                image = self.swapped(number, self.twin_below[color], color)
                if image != NULL and lowest_guess(image) < lowest_guess(&self.classes[number]):
                    return False
        return True
