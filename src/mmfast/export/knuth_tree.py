"""Strategies in the notation of Knuth's "The Computer as Master Mind".

A position with n codes is `n` if there are at most two, to be guessed in turn; `n(guess)` if the
guess tells them all apart; `n(guess*)` if it leaves at most two; else `n(guess: ...)`, with the
position after each feedback. Large first branches are named by letters and written below.
"""

import re
from itertools import count, product

from mmfast.board import Board
from mmfast.plan import Plan
from mmfast.storage.strategy_knuth import feedback_rows
from mmfast.symbols import LETTERS
from mmfast.tree import CUT, HIT, Tree

LARGEST_INLINE = 16
WIDTH = 100


def render(board: Board, plan: Plan) -> bytes:
    tree, write, rows = plan.tree, board.write, feedback_rows(board.rules.rule)
    names = ("".join(name) for size in count(1) for name in product(LETTERS, repeat=size))
    plays: dict[int, str] = {}  # what follows each node's count, until its parent takes it
    named = []
    for node in range(len(tree.flags) - 1, -1, -1):
        guess, hit = write(tree.guess(node)), tree.flags[node] & HIT
        children: dict[int | None, int]
        children = {tree.outcomes[child]: child for child in tree.children(node)}
        below = {child: plays.pop(child) for child in children.values()}
        if tree.flags[node] & CUT:
            plays[node] = f"({guess} ...)"
        elif any(below.values()):
            for child in (children[key] for row in rows for key in row if key in children):
                if node == 0 and tree.counts[child] > LARGEST_INLINE and ":" in below[child]:
                    name = next(names)
                    named.append(f"{name} = {below[child]}")
                    below[child] = name
            parts = {key: f"{tree.counts[child]}{below[child]}" for key, child in children.items()}
            listed = (", ".join(parts.get(key, "0") for key in row) for row in rows)
            plays[node] = f"({guess}: {'; '.join(listed)}; {hit})"
        elif hit and tree.counts[node] <= 2 and node and not _needs_its_order(board, tree, node):
            plays[node] = ""
        else:
            pairs = any(tree.counts[child] == 2 for child in below)
            plays[node] = f"({guess}{'*' if pairs else ''})"
    return "".join(map(_wrapped, [f"{tree.counts[0]}{plays[0]}", *named])).encode()


def _needs_its_order(board: Board, tree: Tree, node: int) -> bool:
    """A bare 2 is read as the lower code first, but with weights the order changes the total."""
    is_pair = bool(board.rules.weights) and tree.counts[node] == 2
    return is_pair and tree.guess(node) > tree.guess(node + 1)


def _wrapped(text: str) -> str:
    """Lines broken between positions only, since a code may have spaces in it."""
    first, *pieces = re.split(r"(?<=[,;]) ", text)
    lines = [first]
    for piece in pieces:
        if len(lines[-1]) + len(piece) < WIDTH:
            lines[-1] += f" {piece}"
        else:
            lines.append(f"    {piece}")
    return "\n".join([*lines, ""])
