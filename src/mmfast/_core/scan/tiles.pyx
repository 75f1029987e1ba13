"""Frames for the tile scanner."""

cimport cython
from libc.string cimport memset

from mmfast._core.buffers cimport release, reserve
from mmfast._core.scoring cimport Planes
from mmfast._core.search.memo cimport mm_use_huge_pages
from mmfast._core.search.parts cimport Superset

cdef size_t HUGE_PAGE = 1 << 21


@cython.final
cdef class TileFrames:
    """For each superset, the part of each secret under each guess, in tiles of 128 guesses.

    A search needs only the parts that a guess makes, not their outcomes. So each column numbers
    its parts afresh, from the largest. A cell then fits a byte under any rule, and a few dozen
    numbers cover most of the cells. No guess makes more parts of a subset than of the superset, so
    the columns are sorted by that number, and a scan stops at the first tile that cannot matter.
    """

    def __cinit__(self, PlainScanner plain not None):
        cdef size_t size = plain.pool.size
        self.plain, self.owned = plain, []
        self.guesses = <uint32_t*>reserve(&self.buffer, size * (sizeof(uint32_t) + 1))
        self.parts = <uint8_t*>(self.guesses + size)

    def __dealloc__(self):
        release(&self.buffer)

    cdef int build(self, const Part* part) except -1 nogil:
        cdef Superset* superset = part.superset
        cdef TileFrame* frame = &self.frames[superset.level]
        cdef size_t i, height = superset.count, count = self.list_guesses(part)
        cdef size_t width = (count + MM_TILE - 1) // MM_TILE * MM_TILE
        frame.cells = <uint8_t*>reserve(
            &superset.cells,  # with a spare tile, as the kernels fetch ahead
            (width + MM_TILE) * (height + 1) + 4 * (width + self.plain.pool.size + 256))
        if width * height >= 4 * HUGE_PAGE:  # a scan reads a few lines from every page
            mm_use_huge_pages(<void*>((<size_t>frame.cells // HUGE_PAGE + 1) * HUGE_PAGE),
                              width * height - HUGE_PAGE)
        frame.height, frame.count = height, count
        frame.most = frame.cells + width * height
        frame.guesses = <uint32_t*>(frame.most + width)
        frame.above = frame.guesses + width
        frame.column_of = <int32_t*>(frame.above + 256)
        # The padding is the end of the last tile. With no parts, it passes no scan.
        memset(cells_of(frame, width - MM_TILE), 0, MM_TILE * height + width)
        self.plain.partition.load(superset.ids, height)
        for i in range(count):
            self.parts[i] = min(255, self.plain.partition.count_parts(self.guesses[i]))
        self.sort_columns(frame)
        for i in range(count):
            self.plain.partition.renumber(self.plain.partition.measure(frame.guesses[i]),
                                          cells_of(frame, i), MM_TILE)
        if self.plain.pool.is_hard_mode:
            if frame.planes == NULL:
                with gil:
                    planes = Planes(self.plain.pool.scorer)
                    self.owned.append(planes)
                    frame.planes = <PyObject*>planes
            (<Planes>frame.planes).load(self.plain.pool.codes, frame.guesses, count)
        return 0

    cdef Py_ssize_t list_guesses(self, const Part* part) except -1 nogil:
        """The allowed ones, less those that differ from a lower one in unused colours only."""
        cdef size_t i, count
        cdef const uint32_t* allowed = self.plain.allowed_guesses(part, &count)
        for i in range(count):
            self.guesses[i] = i if allowed == NULL else allowed[i]
        if self.plain.tally.symmetry.find_unused(part.superset.ids, part.count):
            count = self.plain.tally.symmetry.sift(self.guesses, count, NULL)
        return count

    cdef void sort_columns(self, TileFrame* frame) noexcept nogil:
        cdef uint32_t ahead[256]
        cdef uint32_t column, total = 0
        cdef size_t i
        cdef int parts
        memset(ahead, 0, sizeof(ahead))
        memset(frame.column_of, 255, self.plain.pool.size * sizeof(int32_t))
        for i in range(frame.count):
            ahead[self.parts[i]] += 1
        for parts in reversed(range(256)):
            frame.above[parts] = (total + MM_TILE - 1) // MM_TILE
            ahead[parts], total = total, total + ahead[parts]
        for i in range(frame.count):
            column = frame.column_of[self.guesses[i]] = ahead[self.parts[i]]
            frame.guesses[column], frame.most[column] = self.guesses[i], self.parts[i]
            ahead[self.parts[i]] += 1
