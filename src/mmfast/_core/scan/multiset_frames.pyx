"""The multiset scanner's frames."""

cimport cython
from libc.string cimport memset

from mmfast._core.buffers cimport release, reserve
from mmfast._core.kernels cimport MM_LINE
from mmfast._core.pool cimport Columns
from mmfast._core.scoring cimport padded, stride_for

# This was chosen by measuring. It affects no result.
cdef size_t ROWS_UP_TO = 512  # a larger set has too few small parts to pay for the rows
cdef uint16_t NO_COLUMN = 0xFFFF


@cython.final
cdef class MultisetFrames:
    """Keeps what the quick bounds of `MultisetSplitter` read about the secrets of a superset.

    That is their outcomes against each other, and the pegs that they have in common with each
    other's multisets. Both are far smaller than the same for all guesses.
    """

    def __cinit__(self, Workspace space not None, Arrangements tables not None):
        self.space, self.tables, self.owned = space, tables, []
        self.columns = <uint16_t*>reserve(&self.buffer, 2 * tables.count * sizeof(uint16_t))
        self.multisets = self.columns + tables.count

    def __dealloc__(self):
        release(&self.buffer)

    cdef int build(self, Superset* superset) except -1 nogil:
        cdef MultisetFrame* frame = &self.frames[superset.level]
        cdef size_t i, count = superset.count, height = count if count <= ROWS_UP_TO else 0
        cdef size_t multisets = 0
        cdef uint8_t* cells
        if frame.secrets == NULL:
            with gil:
                columns = Columns(self.space.pool)
                self.owned.append(columns)
                frame.secrets = <PyObject*>columns
        (<Columns>frame.secrets).load(superset.ids, count)
        # A smaller set seldom has a part that these rows could bound.
        if count > 3U * self.tables.outside_saving and not self.tables.is_naive:
            multisets = self.number_multisets(superset)
        frame.stride = stride_for(padded(count))
        frame.width = (multisets + MM_LINE - 1) // MM_LINE * MM_LINE
        cells = <uint8_t*>reserve(&superset.cells, height * frame.stride + multisets * frame.width
                                  + count * sizeof(uint8_t*))
        frame.rows = cells if height else NULL
        for i in range(height):
            (<Columns>frame.secrets).row(superset.ids[i], cells + i * frame.stride)
        if multisets:
            self.copy_commons(superset, multisets, cells + height * frame.stride)
        return self.space.meter.spend((64 + height) * 2 * padded(count) + 8 * multisets * multisets)

    cdef size_t number_multisets(self, const Superset* superset) noexcept nogil:
        """Give a column to each multiset that a secret has. Returns how many there are."""
        cdef size_t i, multiset, count = 0
        memset(self.columns, 0xFF, self.tables.count * sizeof(uint16_t))
        for i in range(superset.count):
            multiset = self.tables.multiset_of[superset.ids[i]]
            if self.columns[multiset] == NO_COLUMN:
                self.columns[multiset], self.multisets[count] = count, multiset
                count += 1
        return count

    cdef void copy_commons(self, const Superset* superset, size_t count,
                           uint8_t* cells) noexcept nogil:
        """Secrets of one multiset share a row. The pointers to the rows follow the last one."""
        cdef MultisetFrame* frame = &self.frames[superset.level]
        cdef const uint16_t* multisets = self.multisets
        cdef const uint8_t* source
        cdef size_t i, j, width = frame.width
        memset(cells, 0, count * width)
        for i in range(count):
            source = self.tables.commons + multisets[i] * self.tables.width
            for j in range(count):
                cells[i * width + j] = source[multisets[j]]
        frame.commons = <const uint8_t**>(cells + count * width)
        for i in range(superset.count):
            j = self.columns[self.tables.multiset_of[superset.ids[i]]]
            frame.commons[i] = cells + j * width
