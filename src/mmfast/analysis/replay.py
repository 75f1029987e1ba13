"""Plays every secret through a tree."""

from array import array

from mmfast._core.scoring import Scorer
from mmfast._util.checks import counted
from mmfast.analysis.diagnose import diagnose
from mmfast.board import Board
from mmfast.candidates.listing import Candidates
from mmfast.candidates.pool import why_not_allowed
from mmfast.errors import NoStrategyError
from mmfast.plan import Plan
from mmfast.rules import Move
from mmfast.solve.objective import Objective
from mmfast.tree import CUT, HIT, Tree, measure


def replay(board: Board, candidates: Candidates, plan: Plan, *, allow_cuts: bool = False) -> Tree:
    """The tree with its figures measured afresh. Raises at the first fault, with its path."""
    tree, rules, write = plan.tree, board.rules, board.write
    split, key = Scorer(rules).split, rules.rule.key
    limit = Objective(plan.objective, plan.max_guesses, len(candidates.moves)).limit
    flags, depths = bytearray(tree.flags), tree.depths()
    path: list[int] = []
    counts = array("I")

    def moves_to(node: int) -> tuple[Move, ...]:
        steps = zip(path, [*path[1:], node], strict=False)
        return tuple(Move(tree.guess(above), (tree.outcomes[below],)) for above, below in steps)

    def fault(node: int, problem: str) -> NoStrategyError:
        moves = board._replace(moves=moves_to(node)).move_text()
        where = f"after {moves}" if path else "at its start"
        return NoStrategyError(f"the strategy fails {where}: {problem}")

    if candidates.is_empty():
        raise diagnose(board, candidates)
    reaching = {0: candidates.codes()}
    for node, depth in enumerate(depths):
        del path[depth:]
        secrets, guess = reaching.pop(node), tree.guess(node)
        counts.append(len(secrets) // rules.pegs)
        if flags[node] & CUT and not allow_cuts:
            raise fault(node, "the tree was cut here, so it has no total")
        if limit is not None and depth >= limit:
            raise fault(node, f"it goes past its own limit of {plan.max_guesses} guesses")
        parts = split(guess, secrets)
        hit = parts.pop(rules.win, None) is not None
        if not hit and (rules.guesses in ("possible", "hard") or not rules.pool.is_secret(guess)):
            reached = board._replace(moves=board.moves + moves_to(node))
            if reason := why_not_allowed(reached, guess):
                raise fault(node, reason)
        flags[node] = flags[node] & ~HIT | (HIT if hit else 0)
        for child in tree.children(node):
            outcome = tree.outcomes[child]
            if outcome not in parts:
                raise fault(node, f"no secret reaches the branch {write(guess)}={key(outcome)}")
            reaching[child] = parts.pop(outcome)
        for outcome, part in () if flags[node] & CUT else parts.items():
            missed = counted(len(part) // rules.pegs, "secret")
            raise fault(
                node,
                f"{write(guess)}={key(outcome)} has no branch, which loses {missed} "
                f"(the first is {write(part[: rules.pegs])})",
            )
        path.append(node)
    measured = measure(rules.pegs, tree.guesses, tree.outcomes, bytes(flags), depths)
    return measured._replace(counts=counts).without_cut_figures()
