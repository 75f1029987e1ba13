"""Follows moves through a shipped table, whatever the opening. Needs no compiled code."""

from functools import lru_cache
from operator import itemgetter

from mmfast.advice import Advice, advice_at
from mmfast.rules import Moves, Rules, each_code
from mmfast.storage.catalogue import find_table
from mmfast.symbols import Alphabet
from mmfast.tree import HIT, PROVEN, Tree

REMEMBERED = 4096  # nodes: a bot or a server meets the same few again and again
FOLLOWED = 1 << 15  # moves: positions in bulk may have any first move


class Relabelling:
    """Turns a table's codes into the player's, by reordering pegs and renaming colours."""

    __slots__ = ("colors", "reorder")

    def __init__(self, pegs: list[int], colors: bytes) -> None:
        self.reorder = None if pegs == sorted(pegs) else itemgetter(*pegs)
        self.colors = colors

    def show(self, code: bytes) -> bytes:
        return bytes(self.reorder(code) if self.reorder else code).translate(self.colors)


class TableNode:
    """A node of a table, as one player sees it."""

    __slots__ = ("guess", "node", "relabelling", "tree")

    def __init__(self, tree: Tree, node: int, relabelling: Relabelling) -> None:
        self.tree = tree
        self.node = node
        self.relabelling = relabelling
        self.guess = relabelling.show(tree.guess(node))

    @property
    def quality(self) -> str:
        return "optimal" if self.tree.flags[self.node] & PROVEN else "best-known"

    def starting_with(self, guess: bytes) -> "TableNode | None":
        """The stored tree for this position that plays the guess, if there is one."""
        return self if guess == self.guess else None

    @lru_cache(maxsize=FOLLOWED)  # noqa: B019 (tables are never freed)
    def follow(self, move: tuple[bytes, tuple[int, ...]]) -> "TableNode | None":
        guess, outcomes = move
        entry = self if guess == self.guess else self.starting_with(guess)
        if entry is None or len(outcomes) != 1:
            return None
        child = self.tree.child(entry.node, outcomes[0])
        return None if child is None else TableNode(self.tree, child, entry.relabelling)

    @lru_cache(maxsize=REMEMBERED)  # noqa: B019
    def advice(self, alphabet: Alphabet) -> Advice:
        return advice_at(self.tree, self.node, alphabet.write(self.guess), self.quality, "table")

    def subtree(self) -> Tree:
        tree = self.tree.subtree(self.node)
        guesses = b"".join(map(self.relabelling.show, each_code(bytes(tree.guesses), tree.pegs)))
        return tree._replace(guesses=guesses, flags=bytes(tree.flags))

    def secrets(self) -> list[bytes]:
        tree = self.tree
        nodes = range(self.node, self.node + tree.sizes[self.node])
        return sorted(
            self.relabelling.show(tree.guess(node)) for node in nodes if tree.flags[node] & HIT
        )


class Start(TableNode):
    """The start of a game, where every opening is a relabelling of one of a few."""

    __slots__ = ("roots", "rules", "seen")

    def __init__(self, tree: Tree, rules: Rules) -> None:
        self.rules = rules
        self.seen: dict[bytes, TableNode | None] = {}
        self.roots = {}
        stored_rules = rules._replace(zero=None if rules.zero is None else 0)
        for root in tree.roots():
            pattern, pegs, colors = _normalise(stored_rules, bytes(tree.guess(root)))
            self.roots[pattern] = root, pegs, colors
        stored, ours = (_zero_first(each, []) for each in (stored_rules, rules))
        super().__init__(tree, 0, Relabelling([*range(rules.pegs)], bytes.maketrans(stored, ours)))

    def starting_with(self, guess: bytes) -> TableNode | None:
        if guess not in self.seen:
            self.seen[guess] = self if guess == self.guess else self._relabelled(guess)
        return self.seen[guess]

    def _relabelled(self, guess: bytes) -> TableNode | None:
        pattern, pegs, colors = _normalise(self.rules, guess)
        if pattern not in self.roots:
            return None
        root, stored_pegs, stored_colors = self.roots[pattern]
        order = [stored_pegs[pegs.index(peg)] for peg in range(len(pegs))]
        return TableNode(
            self.tree, root, Relabelling(order, bytes.maketrans(stored_colors, colors))
        )


def find_node(rules: Rules, moves: Moves, max_guesses: int | None = None) -> TableNode | None:
    """A table takes all secrets as equally likely, so it has no node for unequal weights."""
    if rules.weights:
        if not rules.weights.are_equal:
            return None
        rules = rules._replace(weights=None)
    entry: TableNode | None = None if rules.words else _start(rules, max_guesses)
    for move in moves:
        entry = entry and entry.follow(move)
    return entry


@lru_cache(maxsize=64)
def _start(rules: Rules, max_guesses: int | None) -> Start | None:
    trees = find_table(rules, max_guesses)
    return trees and Start(trees, rules)


def _normalise(rules: Rules, guess: bytes) -> tuple[bytes, list[int], bytes]:
    """The pattern that all equivalent openings share, and the pegs and colours in its order.

    With no leading zero, the first peg and the zero stay put: moving them changes the game.
    """

    def place(peg: int) -> tuple[object, ...]:
        color = guess[peg]
        pinned = () if rules.zero is None else (peg > 0, color != guess[0], color != rules.zero)
        return *pinned, -guess.count(color), color

    pegs = sorted(range(rules.pegs), key=place)
    colors = _zero_first(rules, [guess[peg] for peg in pegs])
    return bytes(colors.index(guess[peg]) for peg in pegs), pegs, colors


def _zero_first(rules: Rules, colors: list[int]) -> bytes:
    """Every colour once: the zero, then these, then the rest."""
    zero = [] if rules.zero is None else [rules.zero]
    return bytes(dict.fromkeys([*zero, *colors, *range(rules.colors)]))
