"""Gives each guess of a set its size bound and its rank, and lists those that are wanted."""

cimport cython
from libc.stdint cimport INT64_MAX
from libc.string cimport memset

from mmfast._core.buffers cimport release, reserve
from mmfast._core.search.bounds cimport tabulate_payments
from mmfast._core.search.parts cimport weight_at
from mmfast._core.search.workspace cimport prices_of

cdef int SCALED_BITS = 30  # a set's scaled weights add up to a number of about so many bits


@cython.final
cdef class Lister:
    """Builds one list of guesses at a time.

    A scanner calls `start`, then `make_room`, and then offers each guess that may be wanted, in
    whichever form it has the guess's parts. All scanners share this class, so that a guess has
    the same rank whichever of them lists it.
    """

    def __cinit__(self, Workspace space not None):
        cdef size_t size, room = space.problem.largest_set + 1
        cdef bint has_weights = space.problem.weights != NULL
        self.space, self.win = space, space.pool.win
        self.ranks, self.win_rank = space.problem.ranks, space.problem.win_rank
        self.bounds = <int64_t*>reserve(&self.buffer,
                                        (5 if has_weights else 2) * room * sizeof(int64_t))
        self.paid = self.bounds + room
        if has_weights:
            self.weights, self.scaled = self.paid + room, self.paid + 2 * room
            self.late_ranks = self.paid + 3 * room
            for size in range(1, room):
                self.late_ranks[size] = (self.ranks[size] - self.ranks[1]) // max(1, size - 1)

    def __dealloc__(self):
        release(&self.buffer)

    cdef void start(self, const Part* part, Wanted wanted, GuessList* guesses) noexcept nogil:
        """The bounds use the set's fanout, so a scanner that measures it does that first."""
        cdef const int64_t* price = prices_of(self.space, part)
        cdef int bits = 0
        cdef size_t i
        self.part, self.wanted, self.guesses = part, wanted, guesses
        # A guess that leaves the whole set tells nothing, and the search would never end.
        self.wanted.largest = min(wanted.largest, part.count - 1)
        self.base = part.mass * price[0]
        guesses.count, guesses.taken, guesses.dropped = 0, 0, INT64_MAX
        tabulate_payments(self.paid, part.count, price + 1, part.fanout)
        self.bounds[0] = 0
        for i in range(part.count):
            self.bounds[i + 1] = self.bounds[i] + self.paid[i]
        if self.weights == NULL:
            return
        while part.mass >> bits:
            bits += 1
        for i in range(part.count):
            self.weights[i] = weight_at(part, i)
            # The 1 ranks the guesses of secrets that weigh nothing by the sizes of their parts.
            self.scaled[i] = 1 + (self.weights[i] >> (bits - SCALED_BITS) if bits > SCALED_BITS
                                  else self.weights[i] << (SCALED_BITS - bits))

    cdef int make_room(self, size_t count) except -1 nogil:
        self.guesses.listed = <Guess*>reserve(&self.guesses.buffer, count * sizeof(Guess))
        return 0

    cdef void offer_parts(self, uint32_t guess, const uint32_t* sizes, int count) noexcept nogil:
        """Offer a guess whose parts have these sizes and no weights. The win is one of them."""
        cdef Guess priced = Guess(0, self.base, guess, 0)
        cdef uint32_t size, largest = 0
        cdef int part
        for part in range(count):
            size = sizes[part]
            priced.rank += self.ranks[size]
            priced.bound += self.bounds[size]
            priced.early += size > 0
            largest = max(largest, size)
        if self.space.index_of(self.part, guess) >= 0:
            priced.rank += self.win_rank - self.ranks[1]
            priced.bound -= self.bounds[1]
            largest = min(largest, self.part.count - 1)
        offer(self, priced, largest)

    cdef void offer_cells(self, uint32_t guess, const uint8_t* cells, const uint32_t* places,
                          size_t stride, int numbers) noexcept nogil:
        """Offer a guess that puts the set's i-th secret in part number cells[places[i] * stride].

        Those numbers are below `numbers`.
        """
        cdef uint32_t* sizes = self.sizes
        cdef uint32_t filled[BYTE_OUTCOMES]
        cdef uint8_t cell
        cdef size_t i, parts = 0
        if self.weights != NULL:
            self.offer_weighted(guess, cells, places, stride)
            return
        for i in range(self.part.count):
            sizes[cells[places[i] * stride]] += 1
        if 2 * self.part.count > <size_t>numbers:
            self.offer_parts(guess, sizes, numbers)
            memset(sizes, 0, numbers * sizeof(uint32_t))
            return
        for i in range(self.part.count):  # most numbers are unused, so go by the members
            cell = cells[places[i] * stride]
            filled[parts], sizes[cell] = sizes[cell], 0
            parts += filled[parts] != 0
        self.offer_parts(guess, filled, parts)

    cdef void offer_weighted(self, uint32_t guess, const uint8_t* cells, const uint32_t* places,
                             size_t stride) noexcept nogil:
        """Members come heaviest first, so those of each part meet `paid` in the right order."""
        cdef uint8_t used[BYTE_OUTCOMES + 1]
        cdef const int64_t* weights = self.weights
        cdef const int64_t* scaled = self.scaled
        cdef const int64_t* paid = self.paid
        cdef int64_t bound = self.base, early = 0, rank = 0, first
        cdef uint32_t size, largest = 0
        cdef size_t i, parts = 0
        cdef uint8_t cell
        for i in range(self.part.count):
            used[parts] = cell = cells[places[i] * stride]
            size = self.sizes[cell]
            self.sizes[cell] = size + 1
            first = scaled[i] if size == 0 else 0
            parts += size == 0
            bound += weights[i] * paid[size]
            early += first
            self.late[cell] += scaled[i] - first
        for i in range(parts):
            cell = used[i]
            rank += self.late[cell] * self.late_ranks[self.sizes[cell]]
            largest = max(largest, self.sizes[cell])
            self.sizes[cell] = self.late[cell] = 0
        rank += early * self.ranks[1]
        cdef Py_ssize_t won = self.space.index_of(self.part, guess)
        if won >= 0:
            rank += scaled[won] * (self.win_rank - self.ranks[1])
            bound -= weights[won] * paid[0]
            largest = min(largest, self.part.count - 1)
        offer(self, Guess(rank, bound, guess, early), largest)

    cdef void keep_most_parts(self) noexcept nogil:
        """With many outcomes, a beam chooses among the guesses that make nearly the most parts.

        A scan finds those quickly, while ranking every guess would take most of the time. With
        weights, a part counts for the weight of its heaviest secret.
        """
        cdef GuessList* guesses = self.guesses
        cdef int64_t most = 0, mean_weight = 1
        cdef size_t i, kept = 0
        if not (self.wanted.width and self.space.pool.scorer.has_many_outcomes):
            return
        if self.weights != NULL:
            mean_weight = 0
            for i in range(self.part.count):
                mean_weight += self.scaled[i]
            mean_weight //= self.part.count
        for i in range(guesses.count):
            most = max(most, guesses.listed[i].early)
        for i in range(guesses.count):
            guesses.listed[kept] = guesses.listed[i]
            kept += guesses.listed[i].early > far_behind(most, mean_weight)
        guesses.count = kept
