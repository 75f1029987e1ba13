"""Reads the tree of a JSON strategy, or of a certificate."""

from typing import Any

from mmfast._util.checks import shown, true_or_false, whole_number
from mmfast.board import Board
from mmfast.errors import InputError
from mmfast.storage.about import member
from mmfast.storage.unfolding import Unfolded, unfold
from mmfast.tree import Tree

Step = tuple[Any, Any, str]  # a node, the step before it, and the move between them


def nested_tree(board: Board, root: object) -> Tree:
    def node_of(step: Step) -> Unfolded[Step]:
        node = step[0]
        try:
            guess = member(node, "guess", str)
            code = board.alphabet.read(guess, board.rules.pegs)
            branches = member(node, "next", dict, {})
            cut = true_or_false('"cut"', node.get("cut", False))
            if cut and branches:
                raise InputError('a node that is "cut" cannot have branches')
            steps = {_outcome(board, k): (v, step, f"{guess}={k}") for k, v in branches.items()}
        except InputError as error:
            raise error.at(_place(step)) from None
        return code, None if cut else steps

    return unfold((root, None, ""), node_of)


def listed_tree(board: Board, nodes: list[Any]) -> Tree:
    """Each node is [parent, feedback, guess]."""
    found: list[tuple[bytes, dict[int, int]]] = []
    for number, node in enumerate(nodes):
        try:
            if not isinstance(node, list) or len(node) != 3:
                raise InputError("it should be [parent, feedback, guess]")
            parent, key, guess = node
            if not isinstance(guess, str):
                raise InputError(f"its guess should be text, not {shown(guess)}")
            if number:
                branches = found[whole_number("its parent", parent, 0, number - 1)][1]
                if branches.setdefault(_outcome(board, key), number) != number:
                    raise InputError(f"its parent has the branch {shown(key)} already")
            found.append((board.alphabet.read(guess, board.rules.pegs), {}))
        except InputError as error:
            raise error.at(f"node {number}") from None
    if not found:
        raise InputError("its tree is empty")
    return unfold(0, found.__getitem__)


def _outcome(board: Board, key: object) -> int:
    outcome = board.rules.rule.outcome_for(key) if isinstance(key, str) else None
    if outcome is None or outcome == board.rules.win:
        raise InputError(f"{shown(key)} is not a feedback that play goes on from")
    return outcome


def _place(step: Step) -> str:
    moves = []
    while step[1]:
        _, step, move = step
        moves.append(move)
    return f"after {' '.join(reversed(moves))}" if moves else "at the start"
