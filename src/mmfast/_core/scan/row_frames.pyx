"""Frames for the row scanner."""

cimport cython
from libc.string cimport memcpy, memset

from mmfast._core.buffers cimport release, reserve
from mmfast._core.kernels cimport take_most_frequent
from mmfast._core.scoring cimport MAX_OUTCOMES, stride_for


cdef void choose_frequent(RowFrame* frame, size_t height) noexcept nogil:
    """Sample the outcomes that occur most. Any choice is sound, but these give the best bounds."""
    cdef int seen[MAX_OUTCOMES]
    cdef size_t i
    memset(seen, 0, sizeof(seen))
    for i in range(min(512, 8 * height)):
        seen[frame.rows[i * 7919 % height * frame.stride + i * 104729 % frame.count]] += 1
    take_most_frequent(seen, frame.frequent)


@cython.final
cdef class RowFrames:
    """For each superset, its secrets' outcomes against every guess that can matter for it."""

    def __cinit__(self, Workspace space not None, Symmetry symmetry not None):
        self.space, self.columns, self.symmetry = space, Columns(space.pool), symmetry

    def __dealloc__(self):
        cdef int level
        for level in range(LEVELS):
            release(&self.frames[level].buffer)

    cdef int build(self, Superset* superset) except -1 nogil:
        cdef RowFrame* frame = &self.frames[superset.level]
        cdef size_t i, pool_size = self.space.pool.size
        if frame.buffer.data == NULL:
            frame.column_of = <uint32_t*>reserve(&frame.buffer, 2 * pool_size * sizeof(uint32_t))
            frame.guesses = frame.column_of + pool_size
            memset(frame.column_of, 0, pool_size * sizeof(uint32_t))
        memcpy(frame.guesses, superset.ids, superset.count * sizeof(uint32_t))
        frame.count = superset.count
        if not self.space.pool.only_candidates:
            self.add_columns(frame, superset)
        for i in range(frame.count):
            frame.column_of[frame.guesses[i]] = i
        self.columns.load(frame.guesses, frame.count)
        frame.width, frame.stride = self.columns.width, stride_for(self.columns.width)
        frame.rows = <uint8_t*>reserve(&superset.cells, superset.count * frame.stride)
        for i in range(superset.count):
            self.columns.row(superset.ids[i], frame.rows + i * frame.stride)
            self.space.meter.spend(2 * frame.width + 512)
        choose_frequent(frame, superset.count)
        return 0

    cdef int add_columns(self, RowFrame* frame, const Superset* superset) except -1 nogil:
        """Add the other guesses, less those that differ from a lower one in unused colours only."""
        cdef uint32_t* others = frame.guesses + superset.count
        cdef size_t i, member, count = 0
        cdef uint32_t id = 0, end
        for member in range(superset.count + 1):
            end = superset.ids[member] if member < superset.count else self.space.pool.size
            for i in range(end - id):
                others[count + i] = id + i
            count += end - id
            id = end + 1
        if self.symmetry.find_unused(superset.ids, superset.count):
            count = self.symmetry.sift(others, count, NULL)
        frame.count += count
        return self.space.meter.spend(64 * self.space.pool.size)
