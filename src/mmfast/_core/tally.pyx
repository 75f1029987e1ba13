"""Counts the parts into which guesses split a set, a tile of guesses at a time."""

cimport cython

from mmfast._core.buffers cimport release, reserve
from mmfast._core.kernels cimport mm_rows, simd
from mmfast._core.scoring cimport MAX_OUTCOMES, stride_for


@cython.final
cdef class Tally:
    """After `start` and `walk`, each `advance` measures the next `count` `guesses`.

    The size of guess i's part for an outcome is at [outcome * width + i]: in `small_sizes`
    for at most MM_MAX_ROWS secrets (`widen` copies it), otherwise in `sizes`.
    Where a rule has many outcomes, only `load_tile` serves: see `Partition`.
    """

    def __cinit__(self, Pool pool not None, Meter meter not None):
        cdef size_t cells = (min(pool.win, MAX_OUTCOMES) + 8) * TILE
        self.pool, self.meter = pool, meter
        self.columns = Columns(pool)
        self.symmetry = Symmetry(pool)
        self.small_sizes = <uint8_t*>reserve(&self.byte_buffer, cells)
        self.sizes = <uint32_t*>reserve(&self.size_buffer, cells * sizeof(uint32_t))

    def __dealloc__(self):
        release(&self.row_buffer)
        release(&self.byte_buffer)
        release(&self.size_buffer)

    cdef void start(self, const uint32_t* secrets, size_t count, bint use_symmetry) noexcept nogil:
        self.secrets, self.secret_count = secrets, count
        self.symmetric = use_symmetry and self.symmetry.find(secrets, count)

    cdef void walk(self, const uint32_t* source, size_t first, size_t end) noexcept nogil:
        """Take the guesses from these ids or, if NULL, from the pool between multiples of TILE."""
        self.source, self.at, self.end = source, first, end

    cdef int advance(self) except -1 nogil:
        """Measure the next tile. Zero when none is left."""
        cdef size_t first = 0
        if not self.load_tile():
            return 0
        while first < self.secret_count:
            self.score_chunk(first)
            simd.count(&self.chunk, 0, self.width, self.small_sizes)
            if self.secret_count > MM_MAX_ROWS:
                self.widen(first > 0)
            first += self.chunk.count
        return 1

    cdef int score_chunk(self, size_t first) except -1 nogil:
        """Score the tile against the secrets from `first` on, as many as a chunk holds."""
        cdef int row
        self.chunk = mm_rows(&self.rows[0], min(<size_t>MM_MAX_ROWS, self.secret_count - first),
                             self.pool.win)
        # Not reserved in advance: most small searches never come here.
        cdef size_t stride = stride_for(TILE)
        cdef uint8_t* rows = <uint8_t*>reserve(&self.row_buffer, self.chunk.count * stride)
        for row in range(self.chunk.count):
            self.rows[row] = rows + row * stride
            self.columns.row(self.secrets[first + row], <uint8_t*>self.rows[row])
        return self.meter.spend(4 * self.chunk.count * self.width)

    cdef int load_tile(self) except -1 nogil:
        cdef uint32_t first = self.at
        cdef size_t i, added, count = 0
        if self.at >= self.end:
            return 0
        if self.source == NULL and not self.symmetric:
            count = min(<size_t>TILE, self.end - first)
            for i in range(count):
                self.guesses[i] = first + <uint32_t>i
            self.at += count
            self.columns.load_range(first, count)
        else:
            while self.at < self.end and count < TILE - TILE // 8:
                added = min(TILE - count, self.end - self.at)
                for i in range(added):
                    self.guesses[count + i] = (self.at + i if self.source == NULL
                                               else self.source[self.at + i])
                self.at += added
                count += (self.symmetry.sift(self.guesses + count, added, NULL) if self.symmetric
                          else added)
            if count == 0:
                return 0
            self.columns.load(self.guesses, count)
        self.count, self.width = count, self.columns.width
        return 1

    cdef void widen(self, bint add) noexcept nogil:
        cdef size_t i, cells = (self.pool.win + 1) * self.width
        cdef const uint8_t* small = self.small_sizes
        cdef uint32_t* sizes = self.sizes
        if add:
            for i in range(cells):
                sizes[i] += small[i]
        else:
            for i in range(cells):
                sizes[i] = small[i]
