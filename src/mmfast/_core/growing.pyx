"""Grows a tree from any rule for choosing a guess."""

cimport cython
from cpython.bytes cimport PyBytes_AsString, PyBytes_FromStringAndSize
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, realloc

from mmfast._core.scoring cimport Scorer

from array import array

from mmfast.tree import HIT, PROVEN, Tree, packed


cdef enum:  # the measures of a node, in the order of a tree's columns
    SIZE
    COUNT
    TOTAL
    WORST


cdef struct Node:
    uint32_t parent, outcome
    uint32_t measures[4]
    uint8_t flags


def grow(rules, bytes secrets not None, choose, bytes played not None, uint64_t proven_up_to,
         size_t fewest_asked=3, bytes first=None):
    """Ask `choose(secrets, played)` for sets of `fewest_asked` or more; else guess the lowest.

    `played` are the guesses that led to a set, joined, starting with those given here.
    Sets of up to `proven_up_to` secrets are marked as proven. `first` is what `choose` gives for
    all the secrets, if that is known already.
    """
    cdef Scorer scorer = Scorer(rules)
    cdef Nodes nodes = Nodes()
    cdef uint8_t hit = HIT, proven = PROVEN
    cdef list guesses = [], pending = [(0, secrets, 0, played)]
    cdef dict parts
    cdef bytes codes
    cdef size_t count
    cdef Node* node
    while pending:
        outcome, codes, parent, earlier = pending.pop()
        count = len(codes) // scorer.pegs
        node = nodes.add(parent, outcome, count)
        node.flags = proven if count <= proven_up_to else 0
        if count == 1:
            node.flags |= hit
            guesses.append(codes)
            continue
        if count < fewest_asked:
            guess = codes[:scorer.pegs]
        else:
            guess = first if first and nodes.count == 1 else choose(codes, earlier)
        guesses.append(guess)
        parts = scorer.split(guess, codes)
        if parts.pop(scorer.win, None):
            node.flags |= hit
        earlier += guess
        for outcome in reversed(parts):
            pending.append((outcome, parts[outcome], nodes.count - 1, earlier))
    return nodes.tree(scorer.pegs, b"".join(guesses))


@cython.final
cdef class Nodes:
    """Each comes after its parent."""

    cdef Node* nodes
    cdef size_t count, capacity

    def __dealloc__(self):
        free(self.nodes)

    cdef Node* add(self, uint32_t parent, uint32_t outcome, uint32_t secrets) except NULL:
        cdef Node* node
        if self.count == self.capacity:
            node = <Node*>realloc(self.nodes, (2 * self.count + 16) * sizeof(Node))
            if node == NULL:
                raise MemoryError()
            self.nodes, self.capacity = node, 2 * self.count + 16
        node = &self.nodes[self.count]
        self.count += 1
        node.parent, node.outcome = parent, outcome
        node.measures[SIZE] = node.measures[WORST] = 1
        node.measures[COUNT] = node.measures[TOTAL] = secrets
        return node

    cdef tree(self, int pegs, bytes guesses):
        outcomes = PyBytes_FromStringAndSize(NULL, self.count)
        cdef bytes flags = PyBytes_FromStringAndSize(NULL, self.count)
        cdef char* outcome_of = PyBytes_AsString(outcomes)
        cdef char* flags_of = PyBytes_AsString(flags)
        cdef uint32_t highest = 0
        cdef size_t i
        for i in range(self.count):
            outcome_of[i], flags_of[i] = self.nodes[i].outcome, self.nodes[i].flags
            highest = max(highest, self.nodes[i].outcome)
        if highest > 255:
            outcomes = packed([self.nodes[i].outcome for i in range(self.count)])
        self.add_to_parents()
        return Tree(pegs, guesses, outcomes, flags, self.column(SIZE), self.column(COUNT),
                    self.column(TOTAL), self.column(WORST))

    cdef void add_to_parents(self) noexcept:
        cdef uint32_t* above
        cdef uint32_t* below
        cdef size_t i
        for i in range(self.count - 1, 0, -1):
            above, below = self.nodes[self.nodes[i].parent].measures, self.nodes[i].measures
            above[SIZE] += below[SIZE]
            above[TOTAL] += below[TOTAL]
            above[WORST] = max(above[WORST], 1 + below[WORST])

    cdef column(self, int measure):
        cdef bytes storage = PyBytes_FromStringAndSize(NULL, self.count * sizeof(uint32_t))
        cdef uint32_t* values = <uint32_t*>PyBytes_AsString(storage)
        cdef size_t i
        for i in range(self.count):
            values[i] = self.nodes[i].measures[measure]
        return array("I", storage)
