from libc.stdint cimport uint32_t

from mmfast._core.scan.lister cimport Lister
from mmfast._core.scan.plain cimport PlainScanner
from mmfast._core.search.parts cimport Part
from mmfast._core.search.scanner cimport Scanner
from mmfast._core.symmetry cimport Symmetry


cdef enum:
    SYMMETRY_PAYS = 4  # with more guesses than this to list, a set's symmetry is worth finding


cdef class FramedScanner(Scanner):
    cdef PlainScanner plain  # serves the sets that have no frame
    cdef Lister lister  # the plain scanner's
    cdef Symmetry symmetry  # likewise

    cdef int build_frame(self, const Part* part) except -1 nogil
    cdef int sift(self, const Part* part, uint32_t* items, int count,
                  const uint32_t* ids) except -1 nogil
    cdef int reframe(self, Part* part) except -1 nogil
