"""The words that head a strategy, or fill a grid, for people."""

from mmfast._util.checks import counted
from mmfast.board import Board
from mmfast.plan import Plan
from mmfast.rules import Rules
from mmfast.solve.names import pool_name
from mmfast.tree import CUT, HIT, Tree
from mmfast.weights import in_digits

QUALITY = {
    "optimal": "Proven optimal",
    "optimal_given_first": "Proven optimal given its first guess",
    "best-known": "Best known, not proven optimal",
    "heuristic": "Heuristic, not proven optimal",
    "claimed": "From a file, not checked for optimality",
}


def caption(board: Board, plan: Plan) -> list[str]:
    """The game, where the strategy starts, what is proven, and its figures."""
    lines, tree = [f"{_rules_in_words(board)}."], plan.tree
    if board.moves:
        lines.append(f"After {board.move_text()}.")
    pool = pool_in_words(board.rules, plan.quality, tree.totals[0], tree.counts[0])
    quality = QUALITY[plan.quality]
    if plan.quality == "best-known" and plan.first:
        quality = "Best known given its first guess, not proven optimal"
    lines.append(f"{quality}{pool}{aim(plan)}.")
    if tree.totals[0]:
        lines += _figures_in_words(board, tree)
    return lines


def _figures_in_words(board: Board, tree: Tree) -> list[str]:
    weights = board.rules.weights
    if weights and any(flags & CUT for flags in set(tree.flags)):
        return []  # a weighted total is worked out from the leaves, and some were cut off
    total, weight, mean = tree.figures(weights)
    summed = total_in_words(total, tree.counts[0], weight if weights else None)
    return [f"{summed}: {mean:.3f} guesses on average, {tree.worsts[0]} at worst."]


def total_in_words(total: float, secrets: int, weight: float | None) -> str:
    weighing = "" if weight is None else f" of weight {in_digits(weight)}"
    return f"Total {in_digits(total)} over {counted(secrets, 'secret')}{weighing}"


def pool_in_words(rules: Rules, quality: str | None, total: float | None, secrets: int) -> str:
    """The guesses that a proof covers, where a wider pool could do better."""
    is_least = total == 2 * secrets - 1 and not rules.weights  # one at once, the others next
    is_proven = quality in ("optimal", "optimal_given_first")
    return among_pool(rules) if is_proven and not is_least else ""


def among_pool(rules: Rules) -> str:
    name = pool_name(rules)
    return f" among {name}" if name else ""


def rivals_in_words(board: Board, plan: Plan) -> str:
    """The strategies that a plan's lower bound speaks of, as words to follow "no strategy"."""
    limits = [f"starts with {board.write(plan.first)}"] if plan.first else []
    if plan.max_guesses is not None:
        limits.append(f"ends within {counted(plan.max_guesses, 'guess', 'guesses')}")
    if name := pool_name(board.rules):
        limits.append(f"plays only {name}")
    return f" that {' and '.join(limits)}" if limits else ""


def aim(plan: Plan) -> str:
    """What the strategy is best at, unless that is the plain average."""
    if plan.objective == "win-within" and plan.max_guesses:  # some games may take longer
        return f" (the most wins within {counted(plan.max_guesses, 'guess', 'guesses')})"
    aims = [] if plan.objective == "average" else [f"objective {plan.objective}"]
    if plan.max_guesses is not None:
        aims.append(f"within {counted(plan.max_guesses, 'guess', 'guesses')}")
    return f" ({', '.join(aims)})" if aims else ""


def _rules_in_words(board: Board) -> str:
    rules = board.rules
    words = [counted(rules.pegs, "peg"), f"symbols {' '.join(board.alphabet.symbols)}"]
    if rules.words is not None:
        words[1] = f"a list of {counted(rules.secret_count, 'word')}"
    if not rules.rule.has_pegs:
        words = ["A rule of your own", counted(rules.secret_count, "secret")]
    return ", ".join([*words, *variants_in_words(rules)])


def variants_in_words(rules: Rules) -> list[str]:
    """Each rule that differs from the standard game's."""
    has_more_guesses = rules.guess_words and rules.guesses in ("legal", "hard")
    variants = {
        f"{rules.feedback} feedback": rules.rule.has_pegs and rules.feedback != "standard",
        f"{rules.pool.secret_count:,} to guess from": has_more_guesses,
        "no repeats": not rules.repeats,
        "no leading zero": rules.zero is not None,
        "any row may be guessed": rules.guesses == "any",
        "only possible codes are guessed": rules.guesses == "possible",
        "hard mode": rules.guesses == "hard",
        "secrets counted by their weights": rules.weights is not None,
    }
    return [name for name, applies in variants.items() if applies]


def share_in_words(count: int, whole: int) -> str:
    """A cell of the grid. Rounding never makes a possible symbol look certain or ruled out."""
    if count in (0, whole):
        return "certain" if count else "-"
    share = f"{count / whole:.0%}"
    return {"0%": "<1%", "100%": ">99%"}.get(share, share)


def chance_in_digits(chance: float) -> str:
    """Rounding never makes a possible event look certain or ruled out."""
    percent = f"{chance:.1%}"
    if chance in (0, 1):
        return f"{chance:.0%}"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(percent, percent)


def remark(tree: Tree, node: int) -> str:
    flags, count = tree.flags[node], tree.counts[node]
    if count == 1 and flags & HIT:
        return ""
    return f"{'' if flags & HIT else ' *'} ({count:,}){' ...' if flags & CUT else ''}"
