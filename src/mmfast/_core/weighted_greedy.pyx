"""Chooses a guess by looking one move ahead, where some secrets are likelier than others."""

cimport cython
from libc.stdint cimport INT64_MAX, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from mmfast._core.buffers cimport Buffer, release, reserve
from mmfast._core.meter cimport Meter
from mmfast._core.partition cimport Partition
from mmfast._core.pool cimport Pool
from mmfast._core.scoring cimport BYTE_OUTCOMES
from mmfast._core.tally cimport TILE, Tally

MASS_BITS = 31  # the weights of a set must add up to no more bits, so that no score overflows

cdef enum:
    STEP_BITS = 10
    LOG_BITS = 24  # after the point
    SYMMETRY_PAYS = 64  # with fewer secrets, scoring a guess is cheaper than skipping it

cdef int64_t LOGS[(1 << STEP_BITS) + 1]  # of even steps from 1 to 2


cdef void fill_logs() noexcept:
    """Squaring doubles a logarithm, and so brings up its next bit, with integers alone."""
    cdef uint64_t number
    cdef int step
    for step in range(1 << STEP_BITS):
        number, LOGS[step] = <uint64_t>((1 << STEP_BITS) + step) << (31 - STEP_BITS), 0
        for _ in range(LOG_BITS):
            number = number * number >> 31
            LOGS[step] = 2 * LOGS[step] + (number >> 32)
            number >>= number >> 32
    LOGS[1 << STEP_BITS] = 1 << LOG_BITS


fill_logs()


cdef inline int64_t times_own_log(int64_t mass) noexcept nogil:
    """mass * log2(mass) in fixed point, which is the same on every platform."""
    cdef double exact = <double>max(mass, 1)  # whose bits hold its exponent and its fraction
    cdef uint64_t bits
    memcpy(&bits, &exact, sizeof(bits))
    cdef int64_t exponent = <int64_t>(bits >> 52) - 1023
    cdef int64_t step = (bits >> (52 - STEP_BITS)) & ((1 << STEP_BITS) - 1)
    cdef int64_t past = (bits >> (32 - STEP_BITS)) & 0xFFFFF  # the next 20 bits of the fraction
    return mass * ((exponent << LOG_BITS) + LOGS[step]
                   + ((LOGS[step + 1] - LOGS[step]) * past >> 20))


@cython.final
cdef class WeightedGreedy:
    """The guess of least score; ties go to the likeliest candidate, then to the lowest code.

    A part's mass is the sum of its weights. By entropy, each part adds mass * log(mass) to the
    score. Otherwise it adds mass * size, so that the score follows the expected size.
    """

    cdef Pool pool
    cdef Tally tally  # walks the guesses, less those that a symmetry spares
    cdef Partition partition
    cdef bint by_entropy
    cdef Buffer id_buffer, weight_buffer, by_id_buffer, mass_buffer
    cdef int64_t* weights  # by secret of the set
    cdef int64_t* weights_by_id  # only those of the set's secrets are filled in
    cdef int64_t* masses  # by outcome; all 0 between guesses
    cdef int parts  # of the guess last scored
    cdef int64_t least_score  # that of telling every secret apart
    cdef int64_t best_score, best_weight  # a guess that cannot win has a weight of -1
    cdef uint32_t best_guess

    def __cinit__(self, Pool pool not None, Meter meter not None, bint by_entropy):
        cdef size_t size = (pool.win + 1) * sizeof(int64_t)
        self.pool, self.by_entropy = pool, by_entropy
        self.tally, self.partition = Tally(pool, meter), Partition(pool, meter)
        self.weights_by_id = <int64_t*>reserve(&self.by_id_buffer, pool.size * sizeof(int64_t))
        self.tally.symmetry.weights = self.weights_by_id
        self.masses = <int64_t*>memset(reserve(&self.mass_buffer, size), 0, size)

    def __dealloc__(self):
        release(&self.id_buffer)
        release(&self.weight_buffer)
        release(&self.by_id_buffer)
        release(&self.mass_buffer)

    def choose(self, bytes candidates not None, weights, size_t share=0, size_t shares=1):
        """(score, minus its weight, code) of the best in one share of the guesses.

        The least of all shares is the best guess. A share with no guess gives None.
        """
        cdef const uint32_t* secrets = self.pool.identify(candidates, &self.id_buffer)
        cdef size_t count = len(candidates) // self.pool.pegs
        self.load(secrets, count, weights)
        self.best_score = INT64_MAX
        with nogil:
            self.tally.start(secrets, count, count >= SYMMETRY_PAYS)
            self.scan(secrets, count, share, shares)
            if not self.pool.only_candidates and count < self.pool.size:
                self.scan(NULL, self.pool.size, share, shares)
        if self.best_score == INT64_MAX:
            return None
        return self.best_score, -self.best_weight, self.pool.code_of(self.best_guess)

    def score_all(self, bytes candidates not None, weights, size_t share=0, size_t shares=1):
        """(score, code) of each guess in one share of the pool, less those that symmetry spares."""
        cdef const uint32_t* secrets = self.pool.identify(candidates, &self.id_buffer)
        cdef size_t i, first, count = len(candidates) // self.pool.pegs
        cdef int64_t score
        self.load(secrets, count, weights)
        self.tally.start(secrets, count, True)
        scores = []
        for first in range(share * TILE, self.pool.size, shares * TILE):
            self.tally.walk(NULL, first, min(first + TILE, self.pool.size))
            while self.tally.load_tile():
                for i in range(self.tally.count):
                    with nogil:
                        score = self.score(self.tally.guesses[i])
                    scores.append((score, self.pool.code_of(self.tally.guesses[i])))
        return scores

    def measure(self, weights):
        """Take the pool's first codes as the secrets, one for each weight, and score the others.

        The pool need not be in order. A guess that splits nothing scores None.
        """
        cdef uint32_t* ids = <uint32_t*>reserve(&self.id_buffer, self.pool.size * sizeof(uint32_t))
        cdef size_t i, count = len(weights)
        cdef int64_t score
        if not 0 < count <= self.pool.size:
            raise ValueError("no secrets, or too many")
        for i in range(count):
            ids[i] = i
        self.load(ids, count, weights)
        scores = []
        for i in range(count, self.pool.size):
            with nogil:
                score = self.score(i)
            scores.append(score if self.parts > 1 or count == 1 else None)
        return scores

    cdef int load(self, const uint32_t* secrets, size_t count, weights) except -1:
        cdef size_t i
        if len(weights) != count or min(weights) < 0 or sum(weights) >> MASS_BITS + 1:
            raise ValueError("each secret needs a small weight of 0 or more")
        self.weights = <int64_t*>reserve(&self.weight_buffer, count * sizeof(int64_t))
        self.least_score = 0
        for i in range(count):
            self.weights[i] = weights[i]
            self.weights_by_id[secrets[i]] = self.weights[i]
            self.least_score += self.part_score(self.weights[i], 1)
        return self.partition.load(secrets, count)

    cdef int scan(self, const uint32_t* source, size_t count, size_t share,
                  size_t shares) except -1 nogil:
        """Offer the candidates that `source` lists or, if it is NULL, the rest of the pool."""
        # Symmetry keeps mostly low codes, so threads take turns rather than halves.
        cdef size_t i, run = count if shares == 1 else TILE, first = share * run
        cdef uint32_t guess
        cdef int64_t score, weight
        while first < count:
            self.tally.walk(source, first, min(first + run, count))
            while self.tally.load_tile():
                for i in range(self.tally.count):
                    if source == NULL and self.best_score <= self.least_score:
                        return 0
                    guess = self.tally.guesses[i]
                    score = self.score(guess)
                    weight = -1 if source == NULL else self.weights_by_id[guess]
                    if (self.parts > 1 or source != NULL) and (
                            score < self.best_score
                            or (score == self.best_score and weight > self.best_weight)):
                        self.best_score, self.best_weight, self.best_guess = score, weight, guess
            first += shares * run
        return 0

    cdef int64_t score(self, uint32_t guess) except? -1 nogil:
        cdef size_t count = self.partition.secrets.count
        cdef int64_t* masses = self.masses
        cdef const int64_t* weights = self.weights
        cdef int64_t score = 0
        cdef uint32_t outcome
        cdef int part
        self.parts = self.partition.measure(guess)
        if self.pool.win < BYTE_OUTCOMES:
            add_masses(masses, self.partition.narrow, weights, count)
        else:
            add_masses(masses, self.partition.wide, weights, count)
        for part in range(self.parts):
            outcome = self.partition.outcomes[part]
            score += self.part_score(masses[outcome], self.partition.sizes[part])
            masses[outcome] = 0
        return score

    cdef inline int64_t part_score(self, int64_t mass, int64_t size) noexcept nogil:
        return times_own_log(mass) if self.by_entropy else mass * size


ctypedef fused cell:
    uint8_t
    uint32_t


cdef inline void add_masses(int64_t* masses, cell* outcomes, const int64_t* weights,
                            size_t count) noexcept nogil:
    cdef size_t i
    for i in range(count):
        masses[outcomes[i]] += weights[i]
