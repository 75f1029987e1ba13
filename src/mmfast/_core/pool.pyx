"""The codes that may be guessed, and where their outcomes come from."""

cimport cython
from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport uint64_t
from libc.string cimport memcmp, memset

from mmfast._core.buffers cimport release, reserve
from mmfast._core.scoring cimport padded
from mmfast._core.hashing cimport scramble


cdef inline size_t slot_of(Pool pool, const uint8_t* code) noexcept nogil:
    """The code's place in the index, or the empty one that it would take."""
    cdef uint64_t slot = 0
    cdef int peg, pegs = pool.pegs
    for peg in range(pegs):
        slot = slot * pool.colors + code[peg]
    if not pool.hash_bits:
        return slot
    slot = scramble(slot) >> (64 - pool.hash_bits)
    while pool.index[slot] >= 0 and memcmp(pool.codes + <size_t>pool.index[slot] * pegs, code,
                                           pegs):
        slot = (slot + 1) & ((<uint64_t>1 << pool.hash_bits) - 1)
    return slot


@cython.final
cdef class Pool:
    """Sorted codes, known by their place in that order. Every secret is one of them.

    `codes` must be all the guesses that the rules allow in the position, because symmetry relies
    on that. Say `whole=False` for any other list. A pool is safe to share among threads.
    """

    def __cinit__(self, rules, bytes codes not None, bint whole=True):
        self.scorer = Scorer(rules)
        self.size = self.scorer.count_codes(codes)
        if not 0 < self.size < 1 << 31:
            raise ValueError("no codes, or too many")
        self.storage = codes
        self.codes = codes
        self.planes = Planes(self.scorer, codes)
        self.pegs, self.colors, self.win = rules.pegs, rules.colors, rules.win
        self.only_candidates = rules.guesses == "possible"
        self.is_hard_mode = rules.guesses == "hard"
        # Where the guesses are the candidates, a relabelling that keeps a set keeps its guesses.
        has_all_codes = whole and rules.pool.words is None and not self.is_hard_mode
        self.permutable = rules.rule.has_pegs and (self.only_candidates or has_all_codes)
        self.repeats = rules.pool.repeats
        self.ignores_common = whole and not rules.rule.tells_common
        self.ignores_places = whole and not rules.rule.tells_places and not self.is_hard_mode
        self.zero = -1 if self.only_candidates or rules.pool.zero is None else rules.pool.zero
        if rules.colors ** rules.pegs > 16 * self.size:
            self.hash_bits = (<object>self.size).bit_length() + 2
        self.build_index()

    def __dealloc__(self):
        release(&self.index_buffer)
        release(&self.matrix_places)
        if self.matrix_width:
            PyBuffer_Release(&self.matrix)

    def read_from(self, matrix, Pool guesses not None, Pool secrets not None):
        """Take outcomes from a checked secret-by-guess matrix instead of scoring."""
        cdef uint32_t* places = <uint32_t*>reserve(&self.matrix_places, 8 * self.size)
        cdef size_t id
        if self.matrix_width:
            raise ValueError("the pool has a matrix already")
        for id in range(self.size):
            places[2 * id] = guesses.id_of(self.code_of(id))
            places[2 * id + 1] = max(0, secrets.locate(self.codes + id * self.pegs))
        PyObject_GetBuffer(matrix, &self.matrix, PyBUF_SIMPLE)
        if <size_t>self.matrix.len != guesses.size * secrets.size:
            PyBuffer_Release(&self.matrix)
            raise ValueError("the matrix has the wrong size")
        self.matrix_width = guesses.size

    cdef int build_index(self) except -1:
        """Map every row of symbols, read as a number, to its id; by hashing, if few are codes."""
        cdef size_t id, rows = (<size_t>1 << self.hash_bits if self.hash_bits
                                else (<size_t>self.colors) ** <size_t>self.pegs)
        self.index = <int32_t*>reserve(&self.index_buffer, rows * sizeof(int32_t))
        memset(self.index, 255, rows * sizeof(int32_t))
        for id in range(self.size):
            self.index[slot_of(self, self.codes + id * self.pegs)] = id
        return 0

    cdef int64_t locate(self, const uint8_t* code) noexcept nogil:
        """The code's id, or -1."""
        return self.index[slot_of(self, code)]

    cdef int64_t find(self, const uint8_t* code, const uint32_t* ids, size_t count) noexcept nogil:
        """The code's place among these ascending ids, or -1."""
        cdef size_t middle, low = 0, high = count
        cdef const uint8_t* other
        cdef int peg
        while low < high:
            middle = (low + high) // 2
            other = self.codes + <size_t>ids[middle] * self.pegs
            peg = 0
            while peg < self.pegs and other[peg] == code[peg]:
                peg += 1
            if peg == self.pegs:
                return middle
            if other[peg] < code[peg]:
                low = middle + 1
            else:
                high = middle
        return -1

    cdef uint32_t* identify(self, bytes codes, Buffer* ids) except NULL:
        cdef size_t i, count = self.scorer.count_codes(codes)
        cdef uint32_t* found = <uint32_t*>reserve(ids, count * sizeof(uint32_t))
        cdef const uint8_t* symbols = codes
        cdef int64_t id, previous = -1
        if count == 0:
            raise ValueError("no codes")
        for i in range(count):
            id = self.locate(symbols + i * self.pegs)
            if id <= previous:
                raise ValueError("codes out of order, or not in the pool")
            found[i] = previous = id
        return found

    cdef uint32_t id_of(self, bytes code) except? 0:
        cdef int64_t id = self.locate(code) if self.scorer.count_codes(code) == 1 else -1
        if id < 0:
            raise ValueError("the code is not in the pool")
        return id

    cdef bytes code_of(self, uint32_t id):
        return self.codes[<size_t>id * self.pegs:(<size_t>id + 1) * self.pegs]

    cdef int outcome(self, uint32_t guess, uint32_t secret) noexcept nogil:
        cdef const uint32_t* places = <uint32_t*>self.matrix_places.data
        if self.matrix_width:
            return (<uint8_t*>self.matrix.buf)[places[2 * secret + 1] * self.matrix_width
                                               + places[2 * guess]]
        return self.scorer.outcome(self.codes + <size_t>guess * self.pegs,
                                   self.codes + <size_t>secret * self.pegs)


@cython.final
cdef class Columns:
    """Some guesses of a pool, ready to give their outcomes against any secret."""

    def __cinit__(self, Pool pool not None):
        self.pool = pool
        self.gathered = Planes(pool.scorer)

    cdef int load(self, const uint32_t* ids, size_t count) except -1 nogil:
        self.ids, self.count, self.width = ids, count, padded(count)
        if not self.pool.matrix_width:
            self.gathered.load(self.pool.codes, ids, count)
        return 0

    cdef void load_range(self, size_t first, size_t count) noexcept nogil:
        """Whole blocks of the pool, or its end, which need no copying."""
        self.ids, self.first, self.count, self.width = NULL, first, count, padded(count)

    cdef void row(self, uint32_t secret, uint8_t* row) noexcept nogil:
        cdef const uint8_t* code = self.pool.codes + <size_t>secret * self.pool.pegs
        if self.pool.matrix_width:
            self.copy_row(secret, row)
        elif self.ids == NULL:
            self.pool.planes.score(code, self.first, self.width, row)
        else:
            self.gathered.score(code, 0, self.width, row)

    cdef void answer(self, uint32_t guess, uint8_t* row) noexcept nogil:
        """The other way round: the codes given to `load` are the secrets. It reads no matrix."""
        self.gathered.answer(self.pool.codes + <size_t>guess * self.pool.pegs, 0, row)

    cdef void copy_row(self, uint32_t secret, uint8_t* row) noexcept nogil:
        cdef const uint32_t* places = <uint32_t*>self.pool.matrix_places.data
        cdef const uint8_t* source = <uint8_t*>self.pool.matrix.buf
        cdef const uint32_t* ids = self.ids
        cdef size_t i, first = self.first, count = self.count
        source += places[2 * secret + 1] * self.pool.matrix_width
        for i in range(count):
            row[i] = source[places[2 * (first + i if ids == NULL else ids[i])]]
        memset(row + count, row[count - 1], self.width - count)
