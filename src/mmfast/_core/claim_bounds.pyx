"""The certificate checker's bounds, computed in SIMD for the writer of certificates."""

cimport cython
from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint8_t, uint16_t, uint32_t
from libc.string cimport memset

from mmfast._core.buffers cimport Buffer, release, reserve
from mmfast._core.kernels cimport MM_BLOCK, MM_MAX_ROWS, mm_rows, simd
from mmfast._core.scoring cimport BYTE_OUTCOMES, padded, stride_for
from mmfast._core.search.bounds cimport size_bound

cdef int64_t PRICES[64]
PRICES[:] = [1] * 63 + [0]


@cython.final
cdef class ClaimBounds:
    """Says which guesses the checker will find short of a claim, without its slow scans.

    A bound here must equal the checker's (see docs/certificates.md). A higher one would leave out
    a claim that the checker needs, so the search's stronger bounds are of no use.

    `matrix` has a byte for each secret and guess, row by row, and 0 is the win. `secrets` has
    each row's number as a guess. A set is the bytes of such numbers, as rising 32-bit integers.
    `known` maps sets to their bounds, and the caller may raise those.
    """

    cdef Buffer cell_buffer, frame_buffer, column_buffer
    cdef uint8_t* cells  # the matrix, with padded rows and with the outcomes numbered from 0
    cdef uint32_t* row_of  # by guess
    cdef int32_t* members  # the set being split, part by part
    cdef uint8_t* parts  # by column
    cdef size_t guesses, stride
    cdef int win
    cdef bint only_candidates
    cdef dict known
    cdef uint8_t counts[BYTE_OUTCOMES * MM_BLOCK]
    cdef uint16_t sizes[BYTE_OUTCOMES * MM_BLOCK]
    # The set that was measured last.
    cdef const int32_t* ids
    cdef const uint8_t** rows
    cdef size_t count, columns
    cdef int fanout

    def __cinit__(self, const uint8_t[:, ::1] matrix not None, bytes secrets not None,
                  bint only_candidates, dict known not None):
        cdef size_t row, height = matrix.shape[0], width = padded(matrix.shape[1])
        cdef const int32_t* ids = <const int32_t*><const char*>secrets
        self.guesses, self.stride = matrix.shape[1], stride_for(width)
        self.only_candidates, self.known = only_candidates, known
        self.rows = <const uint8_t**>reserve(&self.column_buffer, 12 * height + 5 * width)
        self.members = <int32_t*>(self.rows + height)
        self.row_of = <uint32_t*>(self.members + height)
        self.parts = <uint8_t*>(self.row_of + width)
        for row in range(height):
            self.row_of[ids[row]] = row
        self.copy(&matrix[0, 0], height)

    def __dealloc__(self):
        release(&self.cell_buffer)
        release(&self.frame_buffer)
        release(&self.column_buffer)

    cpdef int64_t bound(self, bytes secrets) except -1:
        """The set's known bound."""
        cdef size_t count = len(secrets) // 4
        if count <= 2:
            return 2 * count - 1
        known = self.known.get(secrets)
        if known is None:
            self.measure(secrets)
            known = self.known[secrets] = self.scan()
        return known

    def open_guesses(self, bytes secrets not None, int64_t bound):
        """The fanout, and the guesses whose parts' size bounds leave them under `bound`."""
        cdef int32_t costs[MM_BLOCK]
        cdef size_t block, i
        cdef list guesses = []
        self.measure(secrets)
        for block in range(padded(self.columns) // MM_BLOCK):
            if not self.may_be_under(bound, block * MM_BLOCK):
                continue
            self.price(block * MM_BLOCK, costs)
            for i in range(min(<size_t>MM_BLOCK, self.columns - block * MM_BLOCK)):
                if costs[i] < bound:
                    guesses.append(self.guess_in(block * MM_BLOCK + i))
        return self.fanout, guesses

    def shortfall(self, bytes secrets not None, uint32_t guess, int fanout, int64_t bound):
        """By how much the known bounds of a guess's parts leave it under `bound`, if at all."""
        cdef list parts = self.split(secrets, guess), unknown = []
        cdef int64_t size, short = bound - len(secrets) // 4
        cdef bytes part
        for part in parts:
            if len(part) == len(secrets):  # a wasted guess needs no bound
                return 0
            size, known = len(part) // 4, self.known.get(part)
            short -= size_bound(PRICES, size, fanout) if known is None else <int64_t>known
            if known is None and size > 2:
                unknown.append((3 * abs(size - fanout - 1) > fanout + 1, -size, part))
        unknown.sort()  # in the checker's order
        for _, _, part in unknown:
            if short > 0:
                short -= self.bound(part) - size_bound(PRICES, len(part) // 4, fanout)
        return max(short, 0)

    cdef list split(self, bytes secrets, uint32_t guess):
        """The parts, without the win."""
        cdef const int32_t* ids = <const int32_t*><const char*>secrets
        cdef size_t i, count = len(secrets) // 4
        cdef uint32_t starts[BYTE_OUTCOMES + 1]
        cdef uint32_t ends[BYTE_OUTCOMES + 1]
        cdef int outcome
        memset(starts, 0, (self.win + 2) * sizeof(uint32_t))
        for i in range(count):
            starts[self.row(ids[i])[guess] + 1] += 1
        for outcome in range(self.win + 1):
            starts[outcome + 1] += starts[outcome]
            ends[outcome] = starts[outcome]
        for i in range(count):
            outcome = self.row(ids[i])[guess]
            self.members[ends[outcome]] = ids[i]
            ends[outcome] += 1
        return [(<char*>self.members)[4 * starts[outcome]:4 * ends[outcome]]
                for outcome in range(self.win) if ends[outcome] > starts[outcome]]

    cdef int copy(self, const uint8_t* matrix, size_t height) except -1:
        """The kernels want few outcomes, with the win last. Padding makes one part of any set."""
        cdef uint8_t names[BYTE_OUTCOMES]
        cdef size_t i, row, width = self.guesses
        cdef uint8_t* cells
        memset(names, False, sizeof(names))
        for i in range(height * width):
            names[matrix[i]] = True
        for i in range(1, BYTE_OUTCOMES):
            if names[i]:
                names[i] = self.win
                self.win += 1
        names[0] = self.win
        self.cells = <uint8_t*>reserve(&self.cell_buffer, height * self.stride)
        for row in range(height):
            cells = self.cells + row * self.stride
            memset(cells + width, 0, self.stride - width)
            for i in range(width):
                cells[i] = names[matrix[row * width + i]]
        return 0

    cdef inline const uint8_t* row(self, int32_t secret) noexcept:
        return self.cells + self.row_of[secret] * self.stride

    cdef inline size_t guess_in(self, size_t column) noexcept:
        return self.ids[column] if self.only_candidates else column

    cdef int measure(self, bytes secrets) except -1:
        """Find the set's rows, each guess's number of parts, and the fanout."""
        cdef size_t i, j, block, width, count = len(secrets) // 4
        cdef mm_rows rows = mm_rows(self.rows, count, self.win)
        cdef const uint16_t* sizes
        cdef uint8_t* parts
        cdef const int32_t* ids = <const int32_t*><const char*>secrets
        cdef uint8_t* frame
        self.ids, self.count = ids, count
        self.columns = count if self.only_candidates else self.guesses
        width = padded(self.columns)
        for i in range(count):
            self.rows[i] = self.row(ids[i])
        if self.only_candidates:
            frame = <uint8_t*>reserve(&self.frame_buffer, count * width)
            memset(frame, 0, count * width)
            for i in range(count):
                for j in range(count):
                    frame[i * width + j] = self.rows[i][ids[j]]
                self.rows[i] = frame + i * width
        if count <= MM_MAX_ROWS:
            self.fanout = simd.count_parts(&rows, width, BYTE_OUTCOMES, self.parts)
            return 0
        memset(self.parts, 0, width)
        for block in range(width // MM_BLOCK):
            sizes, parts = self.tally(block * MM_BLOCK), self.parts + block * MM_BLOCK
            for j in range(<size_t>self.win):
                for i in range(MM_BLOCK):
                    parts[i] += sizes[j * MM_BLOCK + i] > 0
        self.fanout = 0
        for i in range(width):
            self.fanout = max(self.fanout, self.parts[i])
        return 0

    cdef int64_t scan(self) noexcept:
        """The least, over the guesses, of the set's size plus their parts' size bounds."""
        cdef int32_t costs[MM_BLOCK]
        cdef size_t i, block, column
        cdef int64_t count = self.count, least = INT64_MAX
        cdef int saving = self.fanout
        # No guess costs less than 3n less its saving, and the best saving is mostly all it takes.
        for i in range(self.count):
            column = i if self.only_candidates else self.ids[i]
            saving = max(saving, self.parts[column] + 2)
        if count - saving <= self.fanout - 1:  # so that guess has no part of over fanout + 1
            return 3 * count - saving
        for block in range(padded(self.columns) // MM_BLOCK):
            if least > 3 * count - saving and self.may_be_under(least, block * MM_BLOCK):
                self.price(block * MM_BLOCK, costs)
                for i in range(min(<size_t>MM_BLOCK, self.columns - block * MM_BLOCK)):
                    least = min(least, costs[i])
        return least

    cdef bint may_be_under(self, int64_t bound, size_t first) noexcept:
        """Whether a block has a guess with enough parts to cost less, were it also a candidate."""
        cdef uint8_t most = 0
        cdef size_t i
        for i in range(MM_BLOCK):
            most = max(most, self.parts[first + i])
        return 3 * <int64_t>self.count - most - 2 < bound

    cdef void price(self, size_t first, int32_t* costs) noexcept:
        """For a block of guesses, the set's size plus their parts' size bounds."""
        cdef uint16_t beyond[MM_BLOCK]
        cdef const uint16_t* sizes = self.tally(first)
        cdef size_t i, outcome, level = 0
        cdef uint16_t found
        for i in range(MM_BLOCK):
            costs[i] = self.count
        while level < self.count:  # the secrets that a part can have found so far
            found = level
            memset(beyond, 0, sizeof(beyond))
            for outcome in range(<size_t>self.win):
                for i in range(MM_BLOCK):
                    beyond[i] += <uint16_t>(max(sizes[outcome * MM_BLOCK + i], found) - found)
            for i in range(MM_BLOCK):
                costs[i] += beyond[i]
            level = 1 + level * max(self.fanout, 1)

    cdef const uint16_t* tally(self, size_t first) noexcept:
        """The size of each outcome's part, for a block of guesses."""
        cdef size_t i, run, cells = self.win * MM_BLOCK
        cdef uint16_t* sizes = self.sizes
        cdef uint8_t* counts = self.counts
        cdef mm_rows rows = mm_rows(self.rows, 0, self.win)
        memset(sizes, 0, cells * sizeof(uint16_t))
        for run in range((self.count + MM_MAX_ROWS - 1) // MM_MAX_ROWS):
            rows.rows = self.rows + run * MM_MAX_ROWS
            rows.count = min(<size_t>MM_MAX_ROWS, self.count - run * MM_MAX_ROWS)
            simd.count(&rows, first, MM_BLOCK, counts)
            for i in range(cells):
                sizes[i] += counts[i]
        return sizes
