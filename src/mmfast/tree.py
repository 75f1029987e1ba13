"""The decision tree that builders write and that look-ups, files and the verifier read."""

from array import array
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain
from operator import mul
from typing import Any, NamedTuple

from mmfast.weights import Number, Weights

# Node flags.
HIT = 1  # the guess is one of the node's candidates
PROVEN = 2  # the subtree is optimal for the node's position
CUT = 4  # the subtree was left out


class Figures(NamedTuple):
    """A tree's guesses, with each secret counted by its weight."""

    total: Number
    weight: Number  # of all the tree's secrets
    mean: float


class Tree(NamedTuple):
    """Flat arrays, each node followed by its subtrees in the order of their outcomes.

    No entry depends on where its node stands, so a slice is a subtree, and trees laid end to
    end are a forest (a table with several openings).
    """

    pegs: int
    guesses: bytes
    outcomes: Sequence[int]  # what leads to the node from its parent
    flags: bytes
    sizes: Sequence[int]  # nodes in the subtree
    counts: Sequence[int]  # secrets that reach the node
    totals: Sequence[int]  # 0, like the worst, where a cut has left it unknown
    worsts: Sequence[int]

    def guess(self, node: int) -> bytes:
        return self.guesses[node * self.pegs : (node + 1) * self.pegs]

    def siblings(self, node: int, end: int) -> Iterator[int]:
        while node < end:
            yield node
            node += self.sizes[node]

    def roots(self) -> Iterator[int]:
        return self.siblings(0, len(self.flags))

    def children(self, node: int) -> Iterator[int]:
        return self.siblings(node + 1, node + self.sizes[node])

    def child(self, node: int, outcome: int) -> int | None:
        sizes, outcomes = self.sizes, self.outcomes
        end = node + sizes[node]
        node += 1
        while node < end:
            if outcomes[node] == outcome:
                return node
            node += sizes[node]
        return None

    def subtree(self, node: int) -> "Tree":
        nodes = slice(node, node + self.sizes[node])
        return Tree(
            self.pegs,
            self.guesses[nodes.start * self.pegs : nodes.stop * self.pegs],
            _rooted(0, self.outcomes[nodes]),
            self.flags[nodes],
            *(array("I", column[nodes]) for column in self.measures()),
        )

    def cut(self, depth: int) -> "Tree":
        """The first so many guesses of every game. The nodes that stay keep their figures."""
        depths = self.depths()
        kept = [node for node, level in enumerate(depths) if level < depth]
        if len(kept) == len(depths):
            return self
        flags = bytes(
            self.flags[node] | (CUT if depths[node] == depth - 1 and self.sizes[node] > 1 else 0)
            for node in kept
        )
        guesses = b"".join(map(self.guess, kept))
        outcomes = [self.outcomes[node] for node in kept]
        sizes = measure(self.pegs, guesses, outcomes, flags, [depths[node] for node in kept]).sizes
        figures = (array("I", (column[node] for node in kept)) for column in self.measures()[1:])
        return Tree(self.pegs, guesses, packed(outcomes), flags, sizes, *figures)

    def without_cut_figures(self) -> "Tree":
        """The tree with only the totals and worsts that a replay of it can confirm."""
        cuts_before = [0, *accumulate(flags & CUT for flags in self.flags)]
        if not cuts_before[-1]:
            return self
        whole = [cuts_before[at] == cuts_before[at + size] for at, size in enumerate(self.sizes)]
        return self._replace(
            totals=array("I", map(mul, self.totals, whole)),
            worsts=array("I", map(mul, self.worsts, whole)),
        )

    def measures(self) -> tuple[Sequence[int], ...]:
        return self.sizes, self.counts, self.totals, self.worsts

    def depths(self) -> list[int]:
        """How many guesses come before each node."""
        ends: list[int] = []
        depths = []
        for node, size in enumerate(self.sizes):
            while ends and ends[-1] <= node:
                ends.pop()
            depths.append(len(ends))
            ends.append(node + size)
        return depths

    def secrets(self) -> list[bytes]:
        """The secrets that the tree finds."""
        return [bytes(self.guess(node)) for node, flags in enumerate(self.flags) if flags & HIT]

    def figures(self, weights: Weights | None) -> Figures:
        """The tree must be whole. The weights are those of any position that has its secrets."""
        cost, mass = self.totals[0], self.counts[0]
        if weights is None:
            return Figures(cost, mass, cost / mass)
        if not weights.are_equal:
            weights = weights.among(self.secrets())
            found = self.histogram(weights)
            cost, mass = sum(guesses * each for guesses, each in enumerate(found, 1)), sum(found)
        return Figures(weights.total(cost), weights.total(mass), cost / mass)

    def histogram(self, weights: Weights | None = None) -> list[int]:
        """How many secrets are found at each guess, or with weights, their whole weights."""
        found = [0] * self.worsts[0]
        for node, depth in enumerate(self.depths()):
            if self.flags[node] & HIT:
                found[depth] += weights.whole(bytes(self.guess(node))) if weights else 1
        return found


def packed(outcomes: Sequence[int]) -> Sequence[int]:
    """Bytes wherever they suffice, as they do unless six or more pegs each have a mark."""
    return bytes(iter(outcomes)) if max(outcomes) < 256 else array("I", outcomes)


def _rooted(outcome: int, outcomes: Sequence[int]) -> Sequence[int]:
    return _joined([packed([outcome]), outcomes[1:]])


def _joined(columns: list[Any]) -> Sequence[int]:
    if any(isinstance(column, array | list) for column in columns):
        return packed(list(chain(*columns)))
    return b"".join(columns)


def measure(
    pegs: int, guesses: bytes, outcomes: Sequence[int], flags: bytes, depths: list[int]
) -> Tree:
    """Make a tree from its nodes, given in order."""
    sizes = [1] * len(depths)
    counts = [flag & HIT for flag in flags]
    totals = [0] * len(depths)
    worsts = counts.copy()
    latest = [0] * (max(depths) + 2)
    parents = []
    for node, depth in enumerate(depths):
        latest[depth] = node
        parents.append(latest[depth - 1])
    for node in range(len(depths) - 1, -1, -1):
        total = totals[node] = totals[node] + counts[node]
        if depths[node]:
            parent = parents[node]
            sizes[parent] += sizes[node]
            counts[parent] += counts[node]
            totals[parent] += total
            if worsts[node] >= worsts[parent]:
                worsts[parent] = worsts[node] + 1
    columns = (array("I", column) for column in (sizes, counts, totals, worsts))
    return Tree(pegs, guesses, packed(outcomes), flags, *columns)


def forest(trees: Sequence[Tree]) -> Tree:
    columns = [array("I") for _ in range(4)]
    for tree in trees:
        for column, values in zip(columns, tree.measures(), strict=True):
            column.extend(values)
    return Tree(
        trees[0].pegs,
        b"".join(tree.guesses for tree in trees),
        _joined([tree.outcomes for tree in trees]),
        b"".join(tree.flags for tree in trees),
        *columns,
    )


def graft(guess: bytes, flags: int, branches: dict[int, Tree]) -> Tree:
    """The tree that plays a guess, then the branch for its outcome."""
    hit = flags & HIT
    count = hit + sum(branch.counts[0] for branch in branches.values())
    root = Tree(
        len(guess),
        guess,
        b"\0",
        bytes([flags]),
        [1 + sum(branch.sizes[0] for branch in branches.values())],
        [count],
        [count + sum(branch.totals[0] for branch in branches.values())],
        [max((1 + branch.worsts[0] for branch in branches.values()), default=hit)],
    )
    below = [
        branch._replace(outcomes=_rooted(outcome, branch.outcomes))
        for outcome, branch in sorted(branches.items())
    ]
    return forest([root, *below])


def first_guess_only(guess: bytes, is_candidate: bool, secrets: int) -> Tree:
    """The tree of which only the first guess is known."""
    return Tree(len(guess), guess, b"\0", bytes([CUT | is_candidate]), [1], [secrets], [0], [0])
