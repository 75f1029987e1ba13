"""Takes many small positions from their moves to their best guess, in one call."""

cimport cython
from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memchr, memcpy, memset

from mmfast._core.buffers cimport Buffer, release, reserve
from mmfast._core.kernels cimport MM_MAX_PEGS, MM_TILE
from mmfast._core.pool cimport Pool
from mmfast._core.scoring cimport BYTE_OUTCOMES, Planes
from mmfast._core.search.problem cimport NO_LIMIT, Problem
from mmfast._core.search.searcher cimport Best, Search
from mmfast._core.search.tie_cache cimport TieCache


cdef struct Clue:  # a guess and one outcome that its feedback allows
    uint8_t guess[MM_MAX_PEGS]
    uint8_t outcome
    bint is_last  # of its move; the move's other outcomes come before it


cdef struct Question:
    size_t clues  # how many the position has
    size_t most  # secrets that it may have
    size_t count  # how many secrets fit them, or 0 if too many do
    Best best


@cython.final
cdef class BatchSearch:
    """Finds the secrets that fit each position, and solves them as a subset of all the secrets.

    So one search serves every position of a game, with no set-up for each. The GIL is released
    once for the whole batch, since taking it back costs more than a small position does.
    The search must be this thread's alone, and have no weights, prices, limit or hard mode.
    With `shares_ties`, it must also suit a `TieCache`.
    """

    cdef readonly Search search
    cdef TieCache ties
    cdef Pool pool
    cdef Planes secrets
    cdef size_t most  # secrets in a position that is solved
    cdef size_t most_if_partial  # the same where some feedback allows several outcomes
    cdef const uint32_t* secret_ids
    cdef Buffer id_buffer, fitting_ids, rows, clues, questions

    def __cinit__(self, Search search not None, bytes secrets not None, size_t most,
                  size_t most_if_partial, bint shares_ties):
        cdef Problem problem = search.space.problem
        self.search, self.pool, self.most = search, search.pool, min(most, problem.largest_set)
        self.most_if_partial = min(most_if_partial, self.most)
        if (problem.weights != NULL or problem.uniform_from or problem.limit != NO_LIMIT
                or self.pool.is_hard_mode or self.pool.win >= BYTE_OUTCOMES):
            raise ValueError("the positions of this problem are not just subsets")
        self.ties = TieCache(search, shares_ties)
        self.secret_ids = self.pool.identify(secrets, &self.id_buffer)
        self.secrets = Planes(self.pool.scorer, secrets)
        reserve(&self.fitting_ids, self.most * sizeof(uint32_t))
        reserve(&self.rows, 3 * (self.secrets.width + MM_TILE))

    def __dealloc__(self):
        release(&self.id_buffer)
        release(&self.fitting_ids)
        release(&self.rows)
        release(&self.clues)
        release(&self.questions)

    def solve(self, list positions not None):
        """For each tuple of moves: (guess, is_candidate, secrets, total, worst).

        It is None instead where no secret fits, or too many do.
        """
        cdef size_t i, count = len(positions)
        cdef Question* questions = <Question*>reserve(&self.questions, count * sizeof(Question))
        cdef const Clue* clues = self.read(positions, questions)
        cdef Question* question
        with nogil:
            for i in range(count):
                question = &questions[i]
                question.count = self.find_secrets(clues, question.clues, question.most)
                clues += question.clues
                if question.count:
                    self.ties.find_best(<uint32_t*>self.fitting_ids.data, question.count,
                                        &question.best)
        return [self.answer(&questions[i]) for i in range(count)]

    cdef const Clue* read(self, list positions, Question* questions) except NULL:
        cdef size_t i, at, total = 0
        cdef tuple outcomes
        cdef bytes guess
        for i in range(len(positions)):
            questions[i].clues = 0
            for move in positions[i]:
                questions[i].clues += len(move[1])
            total += questions[i].clues
            is_partial = questions[i].clues > <size_t>len(positions[i])
            questions[i].most = self.most_if_partial if is_partial else self.most
        cdef Clue* clue = <Clue*>reserve(&self.clues, total * sizeof(Clue))
        for moves in positions:
            for move in moves:
                guess, outcomes = move[0], move[1]
                if self.pool.scorer.count_codes(guess) != 1 or not outcomes:
                    raise ValueError("not a move")
                for at in range(len(outcomes)):
                    memcpy(clue.guess, <const uint8_t*>guess, self.pool.pegs)
                    clue.outcome, clue.is_last = outcomes[at], at + 1 == len(outcomes)
                    clue += 1
        return <Clue*>self.clues.data

    cdef size_t find_secrets(self, const Clue* clues, size_t count, size_t most) noexcept nogil:
        """Leave the ids of the secrets that fit in `fitting_ids`. Returns their count, or 0."""
        cdef size_t i, at, size = self.secrets.count, found = 0
        cdef uint8_t* fits = <uint8_t*>self.rows.data
        cdef uint8_t* allowed = fits + self.secrets.width + MM_TILE  # by the move's earlier clues
        cdef uint8_t* row = allowed + self.secrets.width + MM_TILE
        cdef uint8_t outcome
        memset(fits, True, size)
        for at in range(count):
            outcome = clues[at].outcome
            if at == 0 or clues[at - 1].is_last:
                self.secrets.answer(clues[at].guess, 0, row)
                memset(allowed, False, size)
            if clues[at].is_last:
                for i in range(size):
                    fits[i] &= allowed[i] | <uint8_t>(row[i] == outcome)
            else:
                for i in range(size):
                    allowed[i] |= <uint8_t>(row[i] == outcome)
        row = <uint8_t*>memchr(fits, True, size)
        while row != NULL:
            if found == most:
                return 0
            (<uint32_t*>self.fitting_ids.data)[found] = self.secret_ids[row - fits]
            found += 1
            row = <uint8_t*>memchr(row + 1, True, fits + size - row - 1)
        return found

    cdef answer(self, const Question* question):
        if question.count == 0:
            return None
        return (self.pool.code_of(question.best.guess), question.best.is_candidate,
                question.count, question.best.cost, question.best.worst)
