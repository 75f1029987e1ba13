cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t

from mmfast._core.buffers cimport Buffer
from mmfast._core.partition cimport Partition
from mmfast._core.scan.lister cimport Lister
from mmfast._core.search.guesses cimport GuessList
from mmfast._core.search.parts cimport Part
from mmfast._core.search.scanner cimport Scanner
from mmfast._core.tally cimport Tally


@cython.final
cdef class PlainScanner(Scanner):
    cdef Lister lister  # ranks and lists the guesses
    cdef Tally tally  # walks over the distinct guesses, and counts their parts if those are few
    cdef Partition partition  # counts them otherwise
    cdef Buffer cell_buffer, guess_buffer  # own the next, and what `allowed_guesses` gives
    cdef uint8_t* cells  # scratch: one for each secret
    cdef int64_t scanned  # how many sets

    cdef const uint32_t* allowed_guesses(self, const Part* part, size_t* count) except? NULL nogil
    cdef int list_tallied(self, Part* part) except -1 nogil
    cdef int list_one_by_one(self, Part* part) except -1 nogil


cdef int scan_by_listing(Scanner scanner, Part* part, GuessList* scratch) except -1 nogil
