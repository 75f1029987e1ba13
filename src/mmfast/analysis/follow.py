"""Follows played moves down a strategy's own tree."""

from math import log1p

from mmfast.board import Board
from mmfast.candidates.listing import Candidates
from mmfast.errors import NoStrategyError
from mmfast.plan import Plan
from mmfast.rules import Move
from mmfast.tree import CUT, PROVEN, Tree
from mmfast.weights import Weights


def follow(start: tuple[Move, ...], tree: Tree, board: Board) -> int:
    """The node of a tree from `start` that the board has reached. After a win, the winner."""
    played, write = len(start), board.write
    if board.moves[:played] != start:
        opening = board._replace(moves=start).move_text()
        raise NoStrategyError(f"the strategy starts after {opening}: the moves must begin so too")
    node = 0
    for number, move in enumerate(board.moves[played:], played + 1):
        guess = tree.guess(node)
        if move.outcomes == (board.rules.win,):
            break
        if move.guess != guess:
            raise NoStrategyError(
                f"move {number} leaves the strategy, which plays {write(guess)} there, "
                f"not {write(move.guess)}"
            )
        if tree.flags[node] & CUT:
            raise NoStrategyError(f"the strategy was cut at move {number}, so it has no reply")
        children = [child for child in tree.children(node) if tree.outcomes[child] in move.outcomes]
        if len(children) != 1:
            raise NoStrategyError(f"the strategy needs the whole feedback of move {number}")
        node = children[0]
    return node


def start_of(board: Board, count: int) -> tuple[Board, bytes]:
    """Where a tree of so many secrets starts, on the way to the board; and the secrets there."""
    stages = [Candidates(board.rules)]
    for move in board.moves:
        stages.append(stages[-1].after(move))
    start = min(stages[::-1], key=lambda each: abs(log1p(each.rough_count()) - log1p(count)))
    return board._replace(moves=start.moves), start.codes()


def quality_at(plan: Plan, node: int) -> str:
    """What the plan proves of one of its subtrees, for that subtree's own position."""
    if node == 0 or plan.quality == "heuristic":
        return plan.quality
    if plan.objective == "worst-case":  # a short branch may be longer than it could be
        return "best-known"
    proven = plan.quality != "best-known" or plan.tree.flags[node] & PROVEN
    return "optimal" if proven else "best-known"


def plan_at(plan: Plan, node: int, weights: Weights | None) -> Plan:
    if node == 0:
        return plan
    tree, quality = plan.tree.subtree(node), quality_at(plan, node)
    is_least = quality == "optimal" and plan.objective == "average"
    bound = tree.figures(weights).total if is_least and tree.totals[0] else None
    return plan._replace(tree=tree, quality=quality, lower_bound=bound, made=None, first=None)
