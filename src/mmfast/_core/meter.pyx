"""Counts work, and lets Python stop a long computation."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals

cdef int64_t POLL_EVERY = 1 << 25  # a few milliseconds


@cython.final
cdef class Meter:
    """Work is counted, not timed, so it is the same on every machine.

    A unit is about the time that SIMD takes to read one outcome. Each loop that spends work was
    timed against the others, so that a budget lasts about as long under any rule and scanner.

    `poll(work)` is called at fixed counts, and stops the computation by raising.
    """

    def __cinit__(self, poll=None):
        self.poll = poll
        self.next_poll = POLL_EVERY

    cdef int report(self) except -1 with gil:
        self.next_poll = self.work + POLL_EVERY
        PyErr_CheckSignals()
        if self.poll is not None:
            self.poll(self.work)
        return 0

    cdef int spend(self, int64_t work) except -1 nogil:
        self.work += work
        if self.work >= self.next_poll:
            self.report()
        return 0
