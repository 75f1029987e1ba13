from libc.stdint cimport int64_t, uint32_t

from mmfast._core.buffers cimport Buffer
from mmfast._core.scan.framed cimport FramedScanner
from mmfast._core.scan.tile_bounds cimport TileBounds
from mmfast._core.scan.tiles cimport TileFrame, TileFrames
from mmfast._core.search.guesses cimport Wanted
from mmfast._core.search.parts cimport Part


cdef class TileScanner(FramedScanner):
    cdef TileFrames frames  # one for each superset
    cdef TileBounds bounds  # reads them
    cdef Buffer guess_buffer  # owns the next
    cdef uint32_t* shortlisted  # the ids of the guesses that may be wanted

    cdef int start(self, Part* part) except -1 nogil
    cdef int scan_frame(self, Part* part, int64_t beta) except -1 nogil
    cdef int shortlist(self, const Part* part, Wanted wanted) except -1 nogil


cdef inline const TileFrame* frame_of(TileScanner scanner, const Part* part) noexcept nogil:
    return &scanner.frames.frames[part.superset.level]
