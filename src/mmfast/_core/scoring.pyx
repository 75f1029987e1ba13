"""Scores codes: a pair, one against a set, or a block of the feedback matrix."""

cimport cython
from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.bytes cimport PyBytes_AsString, PyBytes_FromStringAndSize
from libc.stdint cimport uint16_t, uint64_t
from libc.string cimport memcmp, memcpy, memset

from mmfast._core.buffers cimport release, reserve
from mmfast._core.kernels cimport MM_LINE, MM_MAX_PEGS, MM_MAX_RUN, MM_MOST_MARKS, simd

cdef int MANY_LABELS = 32


cdef inline int count_matches(Scorer scorer, const uint8_t* guess,
                              const uint8_t* secret) noexcept nogil:
    cdef uint8_t unmatched[MAX_COLORS]
    cdef int peg, shared, exact = 0, common = 0
    memset(unmatched, 0, MAX_COLORS)
    for peg in range(scorer.pegs):
        exact += guess[peg] == secret[peg]
        unmatched[guess[peg]] += 1
    for peg in range(scorer.pegs):
        shared = unmatched[secret[peg]] != 0
        unmatched[secret[peg]] -= shared
        common += shared
    return scorer.scoring.offset[exact] + (common & scorer.scoring.common_mask)


cdef int count_present(Scorer scorer, const uint8_t* guess, const uint8_t* secret) noexcept nogil:
    cdef uint64_t held = 0
    cdef int peg, exact = 0, present = 0
    for peg in range(scorer.pegs):
        exact += guess[peg] == secret[peg]
        held |= <uint64_t>1 << secret[peg]
    for peg in range(scorer.pegs):
        present += held >> guess[peg] & 1
    return scorer.scoring.offset[exact] + present


cdef int mark_pegs(int pegs, const uint8_t* guess, const uint8_t* secret) noexcept nogil:
    cdef uint8_t spare[MAX_COLORS]
    cdef int peg, exact, misplaced, outcome = 0
    memset(spare, 0, MAX_COLORS)
    for peg in range(pegs):
        spare[secret[peg]] += guess[peg] != secret[peg]
    for peg in range(pegs):
        exact = guess[peg] == secret[peg]
        misplaced = (not exact) & (spare[guess[peg]] != 0)
        spare[guess[peg]] -= misplaced
        outcome = 3 * outcome + 2 * exact + misplaced
    return outcome


cdef inline uint32_t number_of(int pegs, const uint8_t* code) noexcept nogil:
    cdef uint32_t number = 0
    cdef int peg
    for peg in range(pegs):
        number = number * MAX_COLORS + code[peg]
    return number


cdef inline uint8_t look_up(Scorer scorer, uint32_t guess, uint32_t secret) noexcept nogil:
    """A table has no cell for a secret that is only a guess, so that gives any outcome."""
    return scorer.cells[<size_t>guess * scorer.secrets + min(secret, scorer.secrets - 1)]


cdef inline size_t cell_size(int win) noexcept nogil:
    return 1 if win < 1 << 8 else 2 if win < 1 << 16 else 4


@cython.final
cdef class Scorer:
    """The scoring rule of one game."""

    def __cinit__(self, rules):
        self.pegs, self.colors, self.win = rules.pegs, rules.colors, rules.win
        if not (0 < self.pegs <= MM_MAX_PEGS and 0 < self.colors <= MAX_COLORS):
            raise ValueError("too many pegs or colours")
        rule = rules.rule
        self.scoring.pegs = self.pegs
        if rule.count_names:
            self.method = COUNTS if rule.is_symmetric else PRESENCE
            self.read_counts(rule)
        elif rule.has_pegs:
            self.method = MARKS
        else:
            self.method, self.storage = TABLE, rule.cells
            self.cells, self.guesses, self.secrets = self.storage, rule.guesses, rule.secrets
        self.has_many_outcomes = self.method == MARKS or (self.method == TABLE
                                                          and self.win >= MANY_LABELS)

    cdef int read_counts(self, rule) except -1:
        """Outcomes with the same exact count follow each other, so one offset serves them all."""
        self.scoring.common_mask = 255 if rule.tells_common else 0
        for exact in range(self.pegs + 1):
            self.scoring.offset[exact] = (rule.outcome_of(exact, exact)
                                          - (exact & self.scoring.common_mask))
        return 0

    cdef size_t count_codes(self, bytes codes) except? 0:
        """How many codes these are. Symbols index arrays, so none may be out of range."""
        cdef const uint8_t* symbols = codes
        cdef size_t i, size = len(codes)
        cdef uint8_t highest = 0
        for i in range(size):
            highest = max(highest, symbols[i])
        if highest >= self.colors or size % self.pegs:
            raise ValueError("not codes of this game")
        for i in range(size // self.pegs if self.method == TABLE else 0):
            if number_of(self.pegs, symbols + i * self.pegs) >= self.guesses:
                raise ValueError("not codes of this game")
        return size // self.pegs

    cdef int outcome(self, const uint8_t* guess, const uint8_t* secret) noexcept nogil:
        if self.method == COUNTS:
            return count_matches(self, guess, secret)
        if self.method == PRESENCE:
            return count_present(self, guess, secret)
        if self.method == MARKS:
            return mark_pegs(self.pegs, guess, secret)
        return look_up(self, number_of(self.pegs, guess), number_of(self.pegs, secret))

    def split(self, bytes guess not None, bytes codes not None):
        """The codes by the outcome that they give the guess: ascending, none empty."""
        cdef size_t i, count = self.count_codes(codes)
        cdef size_t sizes[BYTE_OUTCOMES]
        cdef char* ends[BYTE_OUTCOMES]
        cdef const uint8_t* source = codes
        cdef const uint8_t* played = guess
        cdef int outcome, peg, pegs = self.pegs
        if self.count_codes(guess) != 1:
            raise ValueError("not one code")
        if self.win >= BYTE_OUTCOMES:
            return self.split_wide(played, codes)
        storage = PyBytes_FromStringAndSize(NULL, count)
        cdef uint8_t* row = <uint8_t*>PyBytes_AsString(storage)
        memset(sizes, 0, (self.win + 1) * sizeof(size_t))
        for i in range(count):
            row[i] = self.outcome(played, source + i * pegs)
            sizes[row[i]] += 1
        parts = {}
        for outcome in range(self.win + 1):
            if sizes[outcome]:
                part = parts[outcome] = PyBytes_FromStringAndSize(NULL, sizes[outcome] * pegs)
                ends[outcome] = PyBytes_AsString(part)
        for i in range(count):
            for peg in range(pegs):
                ends[row[i]][peg] = source[i * pegs + peg]
            ends[row[i]] += pegs
        return parts

    def fill_pairs(self, bytes guesses not None, bytes secrets not None, block):
        """Write the outcome of each guess against the secret at its place, as uint32."""
        cdef size_t i, count = self.count_codes(guesses), pegs = self.pegs
        cdef const uint8_t* played = guesses
        cdef const uint8_t* hidden = secrets
        cdef Py_buffer view
        PyObject_GetBuffer(block, &view, PyBUF_WRITABLE)
        try:
            if self.count_codes(secrets) != count or <size_t>view.len != count * sizeof(uint32_t):
                raise ValueError("the codes and the block differ in size")
            with nogil:
                for i in range(count):
                    (<uint32_t*>view.buf)[i] = self.outcome(played + i * pegs, hidden + i * pegs)
        finally:
            PyBuffer_Release(&view)

    cdef dict split_wide(self, const uint8_t* guess, bytes codes):
        cdef const uint8_t* source = codes
        cdef Py_ssize_t at
        cdef dict parts = {}
        for at in range(0, len(codes), self.pegs):
            parts.setdefault(self.outcome(guess, source + at), []).append(source[at:at + self.pegs])
        return {outcome: b"".join(parts[outcome]) for outcome in sorted(parts)}


@cython.final
cdef class Planes:
    """Codes laid out for the kernels: a byte plane for each peg, and one for each colour's count.

    Those of a table are kept as their numbers instead.
    The padding repeats the last code, so it never changes a least or a greatest value.
    """

    def __cinit__(self, Scorer scorer not None, bytes codes=None):
        self.scorer = scorer
        if codes:
            self.load(codes, NULL, scorer.count_codes(codes))

    def __dealloc__(self):
        release(&self.buffer)

    cdef int load(self, const uint8_t* codes, const uint32_t* ids, size_t count) except -1 nogil:
        """Lay out the codes with these ids, or the first `count` if there are no ids."""
        cdef int peg, pegs = self.scorer.pegs
        cdef size_t column, source, width = padded(count), stride = stride_for(width)
        self.count, self.width, self.stride = count, width, stride
        if self.scorer.method == TABLE:
            return self.load_numbers(codes, ids)
        cdef uint8_t* planes = <uint8_t*>reserve(&self.buffer, (pegs + self.scorer.colors) * stride)
        cdef uint8_t* counts = planes + pegs * stride
        cdef uint8_t symbol
        memset(counts, 0, self.scorer.colors * stride)
        for column in range(count):
            source = ids[column] if ids != NULL else column
            for peg in range(pegs):
                symbol = codes[source * pegs + peg]
                planes[peg * stride + column] = symbol
                counts[symbol * stride + column] += 1
        for peg in range(pegs if count < width else 0):
            symbol = planes[peg * stride + count - 1]
            memset(planes + peg * stride + count, symbol, width - count)
            memset(counts + symbol * stride + count, counts[symbol * stride + count - 1],
                   width - count)
        return 0

    cdef int load_numbers(self, const uint8_t* codes, const uint32_t* ids) except -1 nogil:
        cdef uint32_t* numbers = <uint32_t*>reserve(&self.buffer, self.width * sizeof(uint32_t))
        cdef size_t column, source, pegs = self.scorer.pegs
        for column in range(self.width):
            source = min(column, self.count - 1)
            numbers[column] = number_of(pegs, codes + pegs * (ids[source] if ids else source))
        return 0

    cdef void score(self, const uint8_t* code, size_t first, size_t width,
                    uint8_t* row) noexcept nogil:
        """A secret's outcomes, with these codes as the guesses. Not for MARKS."""
        cdef const uint8_t* planes = <uint8_t*>self.buffer.data + first
        cdef const uint32_t* numbers = <uint32_t*>self.buffer.data + first
        cdef uint32_t secret
        cdef size_t i
        if self.scorer.method == COUNTS:
            simd.score(&self.scorer.scoring, code, planes, self.stride, width, row)
        elif self.scorer.method == PRESENCE:
            simd.rules.score_present(&self.scorer.scoring, code, False, planes, self.stride, width,
                                     row)
        else:
            secret = number_of(self.scorer.pegs, code)
            for i in range(width):
                row[i] = look_up(self.scorer, numbers[i], secret)

    cdef void answer(self, const uint8_t* guess, int first_peg, uint8_t* row) noexcept nogil:
        """A guess's outcomes, with these codes as the secrets, or the marks that fit a byte.

        The row must have room for the padding.
        """
        cdef const uint8_t* planes = <uint8_t*>self.buffer.data
        cdef const uint32_t* numbers = <uint32_t*>self.buffer.data
        cdef size_t i, width = (self.count + MM_LINE - 1) // MM_LINE * MM_LINE
        cdef const uint8_t* cells
        if self.scorer.method == MARKS:
            simd.rules.score_marks(guess, self.scorer.pegs, first_peg, planes, self.stride, width,
                                   row)
        elif self.scorer.method == TABLE:
            cells = self.scorer.cells + <size_t>number_of(self.scorer.pegs,
                                                          guess) * self.scorer.secrets
            for i in range(self.count):
                row[i] = cells[min(numbers[i], self.scorer.secrets - 1)]
        elif self.scorer.method == PRESENCE:
            simd.rules.score_present(&self.scorer.scoring, guess, True, planes, self.stride, width,
                                     row)
        else:
            self.score(guess, 0, self.width, row)

    cdef void answer_wide(self, const uint8_t* guess, uint8_t* scratch,
                          uint32_t* row) noexcept nogil:
        """The same for any number of marks, a byte of them at a time."""
        cdef int peg = 0, pegs = self.scorer.pegs
        cdef size_t i, count = self.count
        cdef uint32_t shift
        memset(row, 0, count * sizeof(uint32_t))
        while peg < pegs:
            self.answer(guess, peg, scratch)
            shift = 3 ** min(pegs - peg, <int>MM_MOST_MARKS)
            for i in range(count):
                row[i] = row[i] * shift + scratch[i]
            peg += MM_MOST_MARKS

    def fill(self, bytes guesses not None, block):
        """Write each guess's outcomes against these codes into a contiguous block of rows.

        A cell is the narrowest unsigned integer that holds the win.
        """
        cdef size_t row = 0, rows = self.scorer.count_codes(guesses)
        cdef const uint8_t* codes = guesses
        cdef Py_buffer view
        PyObject_GetBuffer(block, &view, PyBUF_WRITABLE)
        try:
            if <size_t>view.len != rows * self.count * cell_size(self.scorer.win):
                raise ValueError("the block has the wrong size")
            with nogil:
                if self.scorer.method != COUNTS:
                    row = self.fill_each(codes, rows, view.buf)
                while row < rows:
                    row += self.fill_run(codes + row * self.scorer.pegs, rows - row,
                                         <uint8_t*>view.buf + row * self.count)
        finally:
            PyBuffer_Release(&view)

    cdef int fill_run(self, const uint8_t* codes, size_t rows, uint8_t* cells) noexcept nogil:
        """Fill the rows of the first codes that differ only in their last peg. Returns how many."""
        cdef size_t whole = self.count // MM_BLOCK * MM_BLOCK
        cdef int row, run = 1, pegs = self.scorer.pegs
        cdef uint8_t tail[MM_BLOCK]
        if simd.score_run != NULL and 1 < pegs < MM_MAX_PEGS:
            while (run < MM_MAX_RUN and <size_t>run < rows
                   and memcmp(codes, codes + run * pegs, pegs - 1) == 0):
                run += 1
        if run == 1:
            self.score(codes, 0, whole, cells)
        else:
            simd.score_run(&self.scorer.scoring, codes, run, <uint8_t*>self.buffer.data,
                           self.stride, whole, cells, self.count)
        for row in range(run if whole < self.count else 0):
            self.score(codes + row * pegs, whole, MM_BLOCK, tail)
            memcpy(cells + row * self.count + whole, tail, self.count - whole)
        return run

    cdef int fill_each(self, const uint8_t* codes, size_t rows, void* cells) except -1 nogil:
        cdef Buffer buffer = Buffer(NULL, NULL, 0)
        cdef uint8_t* narrow = <uint8_t*>reserve(&buffer, self.width * (1 + sizeof(uint32_t)))
        cdef uint32_t* wide = <uint32_t*>(narrow + self.width)
        cdef size_t row, i, count = self.count, size = cell_size(self.scorer.win)
        for row in range(rows):
            if size == 1:
                self.answer(codes + row * self.scorer.pegs, 0, narrow)
                memcpy(<uint8_t*>cells + row * count, narrow, count)
            elif size == 2:
                self.answer_wide(codes + row * self.scorer.pegs, narrow, wide)
                for i in range(count):
                    (<uint16_t*>cells)[row * count + i] = wide[i]
            else:
                self.answer_wide(codes + row * self.scorer.pegs, narrow,
                                 <uint32_t*>cells + row * count)
        release(&buffer)
        return rows
