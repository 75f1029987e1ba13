"""Finds where a tree loses guesses to best play.

A node's loss is what its guess costs, if play is perfect from then on, less what the best guess
costs. Each part's least cost is added at one node and taken off at the next, so the losses add up
to the tree's total less the optimum.
"""

from collections.abc import Sequence
from typing import Any

from mmfast._core.scoring import Scorer
from mmfast._util.limits import SpentError
from mmfast.board import Board
from mmfast.candidates.listing import Candidates
from mmfast.errors import WAIT_FOR_PROOF, TooLargeError
from mmfast.rules import Move
from mmfast.solve import thresholds
from mmfast.solve.evaluation import new_search
from mmfast.solve.objective import Objective
from mmfast.tree import HIT, Tree
from mmfast.weights import Weights


def find_losses(
    board: Board, candidates: Candidates, tree: Tree, best: Tree, *, is_patient: bool
) -> list[dict[str, Any]]:
    """`best` is an optimal tree. No search is needed where the two trees play the same guesses."""
    weights = candidates.rules.weights
    if tree.figures(weights).total == best.figures(weights).total:
        return []
    # A table gives `best` at once, however long the searches off it would take.
    may_wait = is_patient or thresholds.is_provable(candidates, Objective())
    try:
        return _losses(board, candidates, tree, best, None if may_wait else thresholds.BUILD_BUDGET)
    except SpentError:
        raise TooLargeError(
            "the best totals after this tree's guesses could take hours or more", WAIT_FOR_PROOF
        ) from None


def _losses(
    board: Board, candidates: Candidates, tree: Tree, best: Tree, budget: int | None
) -> list[dict[str, Any]]:
    split, losses = Scorer(board.rules).split, []
    weights = candidates.rules.weights
    (masses, costs), (_, best_costs) = (_weighed(each, weights) for each in (tree, best))
    pending: list[tuple[int, int | None, tuple[Move, ...], bytes, int]]
    pending = [(0, 0, board.moves, candidates.codes(), best_costs[0])]
    with new_search(candidates, budget) as search:
        while pending:
            node, twin, moves, secrets, least = pending.pop()
            guess, cost = tree.guess(node), masses[node]
            played = b"".join(move.guess for move in moves[len(board.moves) :])
            parts, agreed = split(guess, secrets), twin is not None and best.guess(twin) == guess
            for child in reversed(list(tree.children(node))):
                key = tree.outcomes[child]
                below = best.child(twin or 0, key) if agreed else None
                if below is None:
                    part = search.solve(parts[key], played + guess)[0]
                else:
                    part = best_costs[below]
                cost += part
                if costs[child] > part:
                    pending.append((child, below, (*moves, Move(guess, (key,))), parts[key], part))
            if cost > least:
                better = search.choose(secrets, played) if twin is None else best.guess(twin)
                losses.append(
                    {
                        "moves": board._replace(moves=moves).move_list(),
                        "guess": board.write(guess),
                        "best": board.write(better),
                        "guesses": weights.total(cost - least) if weights else cost - least,
                    }
                )
    return sorted(losses, key=lambda loss: -loss["guesses"])


def _weighed(tree: Tree, weights: Weights | None) -> tuple[Sequence[int], Sequence[int]]:
    """The mass and the cost of each node, as the search counts them."""
    if weights is None:
        return tree.counts, tree.totals
    masses, costs = [0] * len(tree.flags), [0] * len(tree.flags)
    for node in reversed(range(len(tree.flags))):
        children = list(tree.children(node))
        own = weights.whole(tree.guess(node)) if tree.flags[node] & HIT else 0
        masses[node] = own + sum(masses[child] for child in children)
        costs[node] = masses[node] + sum(costs[child] for child in children)
    return masses, costs
