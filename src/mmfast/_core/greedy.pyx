"""Chooses a guess by looking one move ahead."""

cimport cython
from libc.stdint cimport INT64_MAX, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memchr, memset

from mmfast._core.buffers cimport Buffer, release, reserve
from mmfast._core.kernels cimport MM_MAX_ROWS, mm_gap_rule, simd, take_most_frequent
from mmfast._core.hashing cimport scramble
from mmfast._core.meter cimport Meter
from mmfast._core.partition cimport Partition
from mmfast._core.pool cimport Pool
from mmfast._core.scoring cimport MAX_OUTCOMES, TABLE
from mmfast._core.tally cimport TILE, Tally

cdef size_t FEW_LEFT = 12  # with more guesses of a tile left, counting all at once is cheaper
cdef size_t SYMMETRY_PAYS = 64  # with fewer secrets, scoring a guess is cheaper than skipping it
cdef size_t RUN = 8 * TILE  # guesses that a thread takes at a time
cdef uint8_t NO_SAVING[TILE]  # zeros, so that a gap is the excess alone


@cython.final
cdef class Greedy:
    """The guess of least score; ties go to a candidate, then to the lowest code.

    The score is the largest part or, given `weights` (int64 by part size), their sum over
    all parts. Splitting into single secrets must score least.
    """

    cdef Pool pool
    cdef Tally tally
    cdef Partition partition  # counts in the tally's place for many outcomes, or a table
    cdef Buffer id_buffer
    cdef bytes weight_storage
    cdef const int64_t* weights
    cdef size_t weight_count
    cdef int64_t scores[TILE]
    cdef int64_t best_score
    cdef uint32_t best_guess
    cdef mm_gap_rule rule

    def __cinit__(self, Pool pool not None, Meter meter not None, bytes weights=None):
        self.pool = pool
        self.tally = Tally(pool, meter)
        if pool.scorer.has_many_outcomes or pool.scorer.method == TABLE:
            self.partition = Partition(pool, meter)
        if weights is not None:
            self.weight_storage = weights
            self.weights = <const int64_t*><const char*>weights
            self.weight_count = len(weights) // sizeof(int64_t)
        elif self.partition is None:
            self.rule.best_saving, self.rule.cutoff, self.rule.enough = 0, 1, -1
            self.choose_frequent()

    def __dealloc__(self):
        release(&self.id_buffer)

    def choose(self, bytes candidates not None, size_t share=0, size_t shares=1):
        """(score, whether it is no candidate, code) of the best in one share of the guesses.

        The least of all shares is the best guess. A share with no guess gives None.
        """
        cdef const uint32_t* secrets = self.pool.identify(candidates, &self.id_buffer)
        cdef size_t count = len(candidates) // self.pool.pegs
        cdef int64_t candidate_score
        self.check_weights(count)
        self.best_score = INT64_MAX
        with nogil:
            self.start(secrets, count, count >= SYMMETRY_PAYS)
            self.scan(secrets, count, share, shares)
            candidate_score = self.best_score
            if not self.pool.only_candidates and count < self.pool.size:
                # Scoring one guess at a time is so slow that symmetry pays for any set.
                if self.partition is not None and self.best_score > self.least_score(False):
                    self.tally.start(secrets, count, True)
                self.scan(NULL, self.pool.size, share, shares)
        if self.best_score == INT64_MAX:
            return None
        guess = self.pool.code_of(self.best_guess)
        outside = (self.best_score < candidate_score
                   and self.pool.find(guess, secrets, count) < 0)
        return self.best_score, outside, guess

    def score_all(self, bytes candidates not None, size_t share=0, size_t shares=1):
        """(score, code) of each guess in one share of the pool, less those that symmetry spares."""
        cdef const uint32_t* secrets = self.pool.identify(candidates, &self.id_buffer)
        cdef size_t i, first, count = len(candidates) // self.pool.pegs
        self.check_weights(count)
        self.start(secrets, count, True)
        scores = []
        for first in range(share * RUN, self.pool.size, shares * RUN):
            self.tally.walk(NULL, first, min(first + RUN, self.pool.size))
            while self.advance_wide():
                with nogil:
                    self.score_tile()
                scores += [(self.scores[i], self.pool.code_of(self.tally.guesses[i]))
                           for i in range(self.tally.count)]
        return scores

    def workload(self, bytes candidates not None):
        """How many guesses of the pool `choose` would score, symmetry having spared the rest."""
        cdef const uint32_t* secrets = self.pool.identify(candidates, &self.id_buffer)
        cdef size_t count = len(candidates) // self.pool.pegs, kept = 0
        with nogil:
            self.tally.start(secrets, count, count >= SYMMETRY_PAYS)
            self.tally.walk(secrets if self.pool.only_candidates else NULL, 0,
                            count if self.pool.only_candidates else self.pool.size)
            while self.tally.load_tile():
                kept += self.tally.count
        return kept

    def choose_by(self, bytes candidates not None, function):
        """The best guess when `function(part sizes)` is the score. It must split the candidates."""
        cdef const uint32_t* secrets = self.pool.identify(candidates, &self.id_buffer)
        cdef size_t i, count = len(candidates) // self.pool.pegs
        self.start(secrets, count, count >= SYMMETRY_PAYS)
        best = None
        for outside in range(1 if self.pool.only_candidates or count == self.pool.size else 2):
            if outside:
                self.tally.walk(NULL, 0, self.pool.size)
            else:
                self.tally.walk(secrets, 0, count)
            while self.advance_wide():
                for i in range(self.tally.count):
                    sizes = self.sizes_of(i)
                    if len(sizes) > 1 or not outside:
                        score = function(sizes)
                        if best is None or score < best:
                            best, self.best_guess = score, self.tally.guesses[i]
        return self.pool.code_of(self.best_guess)

    def measure(self, size_t count, function=None):
        """Take the pool's first `count` codes as the secrets, and score each of the others.

        The pool need not be in order. With a function, a guess that splits nothing scores None.
        """
        cdef uint32_t* ids = <uint32_t*>reserve(&self.id_buffer, self.pool.size * sizeof(uint32_t))
        cdef size_t i
        self.check_weights(count)
        if not 0 < count <= self.pool.size:
            raise ValueError("no secrets, or too many")
        for i in range(self.pool.size):
            ids[i] = i
        self.start(ids, count, False)
        self.tally.walk(ids, count, self.pool.size)
        scores = []
        while self.advance_wide():
            if function is None:
                self.score_tile()
                scores += [self.scores[i] for i in range(self.tally.count)]
            else:
                splits = [self.sizes_of(i) for i in range(self.tally.count)]
                scores += [function(sizes) if len(sizes) > 1 else None for sizes in splits]
        return scores

    cdef int check_weights(self, size_t count) except -1:
        if self.weights != NULL and count >= self.weight_count:
            raise ValueError("too few weights")
        return 0

    cdef int start(self, const uint32_t* secrets, size_t count, bint use_symmetry) except -1 nogil:
        self.tally.start(secrets, count, use_symmetry)
        return 0 if self.partition is None else self.partition.load(secrets, count)

    cdef int advance_wide(self) except -1:
        """Measure the next tile into `sizes`, however few the secrets."""
        with nogil:
            if self.partition is not None:
                return self.tally.load_tile()
            if not self.tally.advance():
                return 0
            if self.tally.secret_count <= MM_MAX_ROWS:
                self.tally.widen(False)
        return 1

    cdef tuple sizes_of(self, size_t column):
        """A guess's non-empty parts, largest first."""
        cdef uint32_t sizes[MAX_OUTCOMES]
        cdef uint32_t size
        cdef int outcome, at, parts = 0
        if self.partition is not None:
            parts = self.partition.measure(self.tally.guesses[column])
            return tuple(sorted([self.partition.sizes[at] for at in range(parts)], reverse=True))
        for outcome in range(self.pool.win + 1):
            size = self.tally.sizes[outcome * self.tally.width + column]
            if size:
                at = parts
                while at and sizes[at - 1] < size:
                    sizes[at] = sizes[at - 1]
                    at -= 1
                sizes[at] = size
                parts += 1
        return tuple([sizes[at] for at in range(parts)])

    cdef int scan(self, const uint32_t* source, size_t count, size_t share,
                  size_t shares) except -1 nogil:
        # Symmetry keeps mostly low codes, so threads take turns rather than halves.
        cdef size_t run = count if shares == 1 else RUN
        cdef size_t first = share * run
        cdef int64_t floor = self.least_score(source != NULL or shares > 1)
        while first < count:
            self.tally.walk(source, first, min(first + run, count))
            while self.best_score > floor and self.judge_tile():
                pass
            first += shares * run
        return 0

    cdef int judge_tile(self) except -1 nogil:
        """Offer the next tile's guesses. Zero when none is left."""
        cdef size_t i
        if self.partition is not None:
            if not self.tally.load_tile():
                return 0
        elif self.weights == NULL and self.tally.secret_count <= MM_MAX_ROWS:
            if not self.tally.load_tile():
                return 0
            self.tally.score_chunk(0)
            if not self.is_sifted_out():
                self.judge_largest_small()
            return 1
        elif not self.tally.advance():
            return 0
        self.score_tile()
        for i in range(self.tally.count):
            self.offer(self.scores[i], i)
        return 1

    cdef bint is_sifted_out(self) noexcept nogil:
        """Whether no guess of the tile has all its parts below the best score.

        A few outcomes' parts rule out nearly all guesses, and the rest are counted one by one.
        """
        cdef uint8_t excess[TILE]
        cdef const uint8_t* left = excess
        if self.best_score > MM_MAX_ROWS:
            return False
        self.rule.part_room = self.best_score - 1
        if simd.find_gaps(&self.tally.chunk, self.tally.width, &self.rule, NO_SAVING, excess):
            return True
        for _ in range(FEW_LEFT):
            left = <uint8_t*>memchr(left, 0, &excess[0] + self.tally.count - left)
            if left == NULL:
                return True
            if self.largest_part(left - &excess[0]) < self.best_score:
                break
            left += 1
        return False

    cdef int largest_part(self, size_t column) noexcept nogil:
        cdef uint8_t sizes[MAX_OUTCOMES]
        cdef int row, outcome, largest = 0
        memset(sizes, 0, MAX_OUTCOMES)
        for row in range(self.tally.chunk.count):
            outcome = self.tally.rows[row][column]
            sizes[outcome] += 1
            largest = max(largest, sizes[outcome])
        return largest

    cdef void choose_frequent(self) noexcept:
        """Sample the pool's commonest outcomes. Any choice gives the same guess."""
        cdef int seen[MAX_OUTCOMES]
        cdef uint64_t i, size = self.pool.size
        memset(seen, 0, sizeof(seen))
        for i in range(512):
            seen[self.pool.scorer.outcome(
                self.pool.codes + scramble(2 * i) % size * self.pool.pegs,
                self.pool.codes + scramble(2 * i + 1) % size * self.pool.pegs)] += 1
        take_most_frequent(seen, self.rule.frequent)

    cdef int64_t least_score(self, bint may_win) noexcept nogil:
        cdef int64_t count = self.tally.secret_count
        if self.weights != NULL:
            return count * self.weights[1]
        return max(1, (count - may_win + self.pool.win - 1) // max(1, self.pool.win))

    cdef inline void offer(self, int64_t score, size_t column) noexcept nogil:
        if score < self.best_score:
            self.best_score, self.best_guess = score, self.tally.guesses[column]

    cdef void judge_largest_small(self) noexcept nogil:
        cdef uint8_t largest[TILE]
        cdef uint8_t least = 255
        cdef size_t i, width = self.tally.width
        cdef const uint8_t* sizes = self.tally.small_sizes
        simd.count(&self.tally.chunk, 0, width, self.tally.small_sizes)
        memset(largest, 1, width)
        for _ in range(self.pool.win):
            for i in range(width):
                largest[i] = max(largest[i], sizes[i])
            sizes += width
        for i in range(width):
            least = min(least, largest[i])
        if least < self.best_score:
            for i in range(self.tally.count):
                self.offer(largest[i], i)

    cdef int64_t score_alone(self, uint32_t guess) except? -1 nogil:
        cdef int part, parts = self.partition.measure(guess)
        cdef const uint32_t* sizes = self.partition.sizes
        cdef int64_t score = 0
        for part in range(parts):
            score = (max(score, <int64_t>sizes[part]) if self.weights == NULL
                     else score + self.weights[sizes[part]])
        return score

    cdef int score_tile(self) except -1 nogil:
        cdef size_t i, width = self.tally.width
        if self.partition is not None:
            for i in range(self.tally.count):
                self.scores[i] = self.score_alone(self.tally.guesses[i])
        elif self.weights == NULL:
            find_largest(self.scores, self.tally.sizes, self.pool.win + 1, width)
        elif self.tally.secret_count > MM_MAX_ROWS:
            add_weights(self.scores, self.weights, self.tally.sizes, self.pool.win + 1, width)
        else:
            add_weights(self.scores, self.weights, self.tally.small_sizes, self.pool.win + 1, width)
        return 0


ctypedef fused part_size:
    uint8_t
    uint32_t


cdef void find_largest(int64_t* scores, const uint32_t* sizes, int outcomes,
                       size_t width) noexcept nogil:
    cdef uint32_t largest[TILE]
    cdef size_t i
    memset(largest, 0, sizeof(largest))
    for _ in range(outcomes):
        for i in range(width):
            largest[i] = max(largest[i], sizes[i])
        sizes += width
    for i in range(width):
        scores[i] = largest[i]


cdef void add_weights(int64_t* scores, const int64_t* weights, part_size* sizes, int outcomes,
                      size_t width) noexcept nogil:
    cdef size_t i
    cdef part_size filled
    memset(scores, 0, width * sizeof(int64_t))
    for _ in range(outcomes):
        filled = 0
        for i in range(width):
            filled |= sizes[i]
        for i in range(width if filled else 0):  # an empty part weighs nothing
            scores[i] += weights[sizes[i]]
        sizes += width


def entropy_weights(size_t count):
    """size * log(size) for the sizes below `count`, in fixed point.

    Each logarithm is the sum of those of the size's prime factors. So two splits of equal
    entropy get the very same sum, and no platform's floating point has a say.
    """
    table = bytearray(count * sizeof(int64_t))
    cdef int64_t* weights = <int64_t*><char*>table
    cdef uint64_t prime, power, size
    cdef int64_t logarithm
    for prime in range(2, count):
        if weights[prime] == 0:
            logarithm, power = fixed_log2(prime), prime
            while power < count:
                size = power
                while size < count:
                    weights[size] += logarithm * size
                    size += power
                power *= prime
    return bytes(table)


cdef int64_t fixed_log2(uint64_t number) noexcept:
    """With 32 bits after the point, each found by squaring a number between 1 and 2."""
    cdef int64_t logarithm = 31
    while number >> 31 == 0:
        number <<= 1
        logarithm -= 1
    for _ in range(32):
        number = number * number >> 31
        logarithm = 2 * logarithm + (number >> 32)
        number >>= number >> 32
    return logarithm
