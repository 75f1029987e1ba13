"""Equivalent guesses under a rule that counts only the exact matches.

Such a rule compares a peg only with the same peg of the secret. So the colours may be renamed on
each peg separately, and every score stays the same.
"""

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy, memset


cdef inline bint is_barred(Symmetry symmetry, int peg, int color) noexcept nogil:
    """Whether no guess has this colour on this peg. Renaming it would not keep the pool."""
    return peg == 0 and color == symmetry.pool.zero


@cython.final
cdef class PegwiseSymmetry(Symmetry):
    """For a problem that `renames_by_peg`.

    Two colours are twins on a peg if swapping them on just that peg keeps the set. A guess is
    kept if it has the lowest twin on every peg, and no swap of two pegs makes it lower. The rarer
    symmetries are left to the memo, which knows the parts of an equivalent guess by their keys.
    """

    cdef bint find_unused(self, const uint32_t* members, size_t size) noexcept nogil:
        cdef int peg, color, unused, pegs = self.pool.pegs
        cdef const uint8_t* codes = self.pool.codes
        cdef size_t i
        self.members, self.size, self.has_twins, self.swap_count = members, size, False, 0
        self.element_count = 1
        memset(self.uses, 0, pegs * sizeof(self.uses[0]))
        for i in range(size):
            for peg in range(pegs):
                self.uses[peg][codes[<size_t>members[i] * pegs + peg]] += 1
        for peg in range(pegs):
            unused = -1
            for color in range(self.pool.colors):
                self.lowest[peg][color] = color
                if self.uses[peg][color] or is_barred(self, peg, color):
                    continue
                if unused < 0:
                    unused = color
                else:
                    self.lowest[peg][color], self.has_twins = unused, True
        return self.has_twins

    cdef bint find(self, const uint32_t* members, size_t size) noexcept nogil:
        cdef int peg, left, lower, higher
        cdef PegSwap* swap
        self.find_unused(members, size)
        self.mark_members(True)
        for peg in range(self.pool.pegs):
            for higher in range(self.pool.colors):
                for lower in range(higher if self.uses[peg][higher] else 0):
                    if self.lowest[peg][lower] == lower and self.are_twins(peg, lower, higher):
                        self.lowest[peg][higher], self.has_twins = lower, True
                        break
            for left in range(self.pool.zero >= 0, peg):
                swap = &self.swaps[self.swap_count]
                swap.left, swap.right = left, peg
                self.swap_count += self.complete_swap(swap)
        self.mark_members(False)
        return self.has_twins or self.swap_count

    cdef size_t sift(self, uint32_t* items, size_t count, const uint32_t* ids) noexcept nogil:
        cdef size_t i, kept = 0, pegs = self.pool.pegs, peg
        cdef const uint8_t* code
        cdef const PegSwap* swap
        cdef bint is_lowest
        cdef int j
        for i in range(count):
            code = self.pool.codes + (items[i] if ids == NULL else ids[items[i]]) * pegs
            is_lowest = True
            for peg in range(pegs):
                is_lowest &= self.lowest[peg][code[peg]] == code[peg]
            for j in range(self.swap_count if is_lowest else 0):
                swap = &self.swaps[j]
                is_lowest &= (self.lowest[swap.left][swap.to_left[code[swap.right]]]
                              >= code[swap.left])
            items[kept] = items[i]
            kept += is_lowest
        return kept

    cdef bint are_twins(self, int peg, int lower, int higher) noexcept nogil:
        """The two are used equally often, so it is enough that one maps onto the other."""
        cdef uint8_t image[MM_MAX_PEGS]
        cdef const uint8_t* code
        cdef size_t i, pegs = self.pool.pegs
        if self.uses[peg][lower] != self.uses[peg][higher]:
            return False
        for i in range(self.size):
            code = self.pool.codes + self.members[i] * pegs
            if code[peg] == higher:
                memcpy(image, code, pegs)
                image[peg] = lower
                if not self.is_like(self.pool.locate(image), self.members[i]):
                    return False
        return True

    cdef bint complete_swap(self, PegSwap* swap) noexcept nogil:
        """Pair off the colours that the two pegs use equally often, and check the result."""
        cdef uint8_t image[MM_MAX_PEGS]
        cdef const uint8_t* code
        cdef size_t i, pegs = self.pool.pegs
        cdef uint64_t taken = 0
        cdef int color, partner
        for color in range(self.pool.colors):
            for partner in range(self.pool.colors):
                if (not taken >> partner & 1
                        and self.uses[swap.left][color] == self.uses[swap.right][partner]):
                    break
            else:
                return False
            swap.to_right[color], swap.to_left[partner] = partner, color
            taken |= <uint64_t>1 << partner
        for i in range(self.size):
            code = self.pool.codes + self.members[i] * pegs
            memcpy(image, code, pegs)
            image[swap.left] = swap.to_left[code[swap.right]]
            image[swap.right] = swap.to_right[code[swap.left]]
            if not self.is_like(self.pool.locate(image), self.members[i]):
                return False
        return True


@cython.final
cdef class MissSymmetry(Symmetry):
    """For any other problem of this rule whose pool is `permutable`, such as one without repeats.

    It adds one thing to the usual relabellings. A colour that no secret has on a peg is sure to
    miss there. A guess that has another such colour in its place gets the same outcome from every
    secret, so the two cost the same even where renaming the peg would not keep the pool.
    """

    cdef bint find_unused(self, const uint32_t* members, size_t size) noexcept nogil:
        cdef int peg, pegs = self.pool.pegs
        cdef uint64_t used
        cdef size_t i
        Symmetry.find_unused(self, members, size)
        for peg in range(pegs):
            used = <uint64_t>1 << self.pool.zero if peg == 0 and self.pool.zero >= 0 else 0
            for i in range(size):
                used |= <uint64_t>1 << self.pool.codes[<size_t>members[i] * pegs + peg]
            self.misses[peg] = ~used
        return True

    cdef bint find(self, const uint32_t* members, size_t size) noexcept nogil:
        Symmetry.find(self, members, size)  # which starts with `find_unused`
        return True

    cdef size_t sift(self, uint32_t* items, size_t count, const uint32_t* ids) noexcept nogil:
        cdef size_t i, kept = 0, pegs = self.pool.pegs, peg
        cdef uint64_t taken, lower, color
        cdef const uint8_t* code
        for i in range(count):
            code = self.pool.codes + (items[i] if ids == NULL else ids[items[i]]) * pegs
            taken = lower = 0
            for peg in range(0 if self.pool.repeats else pegs):
                taken |= <uint64_t>1 << code[peg]
            for peg in range(pegs):
                color = <uint64_t>1 << code[peg]
                lower |= self.misses[peg] & (color - 1) if self.misses[peg] & color else 0
            items[kept] = items[i]
            kept += not lower & ~taken
        return Symmetry.sift(self, items, kept, ids)
