"""A heuristic's whole tree, where the position is small enough for one."""

from contextlib import suppress

from mmfast._util.limits import Limits, SpentError
from mmfast._util.threads import Threads
from mmfast.candidates.anagrams import refuse_endless_games
from mmfast.candidates.listing import Candidates
from mmfast.errors import TooLargeError
from mmfast.plan import Plan, total_of
from mmfast.progress import report_nothing
from mmfast.rules import Move
from mmfast.solve import thresholds
from mmfast.solve.heuristic.one_ply import WEIGHTED_ENTROPY, Heuristic, only_candidates
from mmfast.solve.names import BLIND, HEURISTICS
from mmfast.solve.request import Request
from mmfast.solve.thresholds import size_in_words, size_of
from mmfast.tree import HIT, Tree, graft

# The most secrets in a tree, where the guesses are sampled or not scored at all.
MOST_SAMPLED_SECRETS = 30_000
MOST_BLIND_SECRETS = 1 << 20


def work_of_all_trees(candidates: Candidates) -> int:
    return sum(heuristic.tree_work(candidates) for heuristic in _rivals(candidates))


def best_quick_plan(candidates: Candidates, request: Request) -> Plan | None:
    """The best of the heuristics' quick trees. Ties go to the shorter, and then to minimax.

    None where the heuristic that `auto` ends with has no such tree, since the others may be worse.
    """
    weights = candidates.rules.weights
    if Heuristic.of(request).tree_work(candidates) > thresholds.ASIDE_BUDGET:
        return None
    return min(
        quick_plans(candidates, request),
        key=lambda plan: (total_of(plan.tree, weights), plan.tree.worsts[0]),
        default=None,
    )


def quick_plans(candidates: Candidates, request: Request) -> list[Plan]:
    """The quick trees of the heuristics, as many as an advice has time for."""
    plans, left = [], thresholds.ADVICE_BUDGET // 2
    for heuristic in _rivals(candidates):
        work = heuristic.tree_work(candidates)
        if work <= left and (plan := quick_plan(candidates, request, heuristic)):
            plans.append(plan)
            left -= work
            # With equal weights, no other tree can have a total below two guesses a secret: that
            # has a closed form.
            if plan.tree.totals[0] <= 2 * plan.tree.counts[0] and not candidates.unequal_weights:
                break
        elif not plans:  # where minimax is too slow, only the blind ones are left
            break
    return plans


def quick_plan(candidates: Candidates, request: Request, heuristic: Heuristic) -> Plan | None:
    """The heuristic's whole tree, if that is quick to build. Advice takes its totals from it."""
    is_quick = heuristic.tree_work(candidates) <= thresholds.ASIDE_BUDGET
    if is_quick and heuristic.name != "random" and thresholds.has_end(candidates):
        with suppress(SpentError):
            quiet = request._replace(report=report_nothing)
            return whole_plan(candidates, quiet, heuristic, thresholds.ADVICE_BUDGET // 2)
    return None


def may_grow_from_candidates(
    candidates: Candidates, heuristic: Heuristic, *, has_first: bool
) -> bool:
    """Nearly all the work is that of choosing the first guess, unless that is given."""
    work = heuristic.tree_work(only_candidates(candidates)) // (8 if has_first else 1)
    return work <= thresholds.ADVICE_BUDGET // 2 and thresholds.has_end(candidates)


def plan_of_candidates(candidates: Candidates, request: Request, heuristic: Heuristic) -> Plan:
    """The heuristic's tree that guesses only candidates, but for the request's first guess.

    Every game allows those guesses, and their tree is quick however large the game's pool is.
    """
    quiet = request._replace(report=report_nothing)
    plan = whole_plan(only_candidates(candidates), quiet, heuristic)
    return plan._replace(made={"method": f"{plan.source} among the candidates"})


class Shortener:
    """Fits a tree to a limit, by growing the branches that run past it again, with any guesses.

    The lowest branches go first, since the work grows with the secrets. The first guess is kept.
    """

    def __init__(self) -> None:
        self.left = thresholds.ASIDE_BUDGET  # of estimated work, for all its trees

    def shortened(self, candidates: Candidates, tree: Tree, limit: int) -> Tree | None:
        guess, branches = tree.guess(0), {}
        for node in tree.children(0):
            outcome, branch = tree.outcomes[node], tree.subtree(node)
            if branch.worsts[0] >= limit:
                part = candidates.after(Move(guess, (outcome,)))
                shorter = self.shortened(part, branch, limit - 1) if limit > 2 else None
                if not (shorter := shorter or self._regrown(part, limit - 1)):
                    return None
                branch = shorter
            branches[outcome] = branch
        return graft(guess, tree.flags[0] & HIT, branches)

    def _regrown(self, candidates: Candidates, limit: int) -> Tree | None:
        work = Heuristic().tree_work(candidates)
        if limit < 2 or work > self.left:
            return None
        self.left -= work
        tree = whole_plan(candidates, Request(), Heuristic()).tree
        return tree if tree.worsts[0] <= limit else None


def whole_plan(
    candidates: Candidates, request: Request, heuristic: Heuristic, budget: int | None = None
) -> Plan:
    is_sampled = heuristic.samples_guesses(candidates)
    if heuristic.name in BLIND or is_sampled:
        most = MOST_SAMPLED_SECRETS if is_sampled else MOST_BLIND_SECRETS
        is_too_large = candidates.rough_count() > most
    else:
        is_too_large = size_of(candidates) > thresholds.LARGEST_SIZE
    if is_too_large:
        raise TooLargeError(
            f"{size_in_words(candidates)} are too many for a whole tree: "
            "play a move first, ask for the next guess only, or simulate a sample of games"
        )
    refuse_endless_games(candidates)
    threads = Threads(request.threads, Limits(budget=budget))
    tree = heuristic.tree(candidates, request.first, threads, request.report, is_sampled)
    source = heuristic.source(is_sampled)
    seed = {"seed": request.seed} if source == "random" else {}
    return Plan(tree, "heuristic", source, made={"method": source} | seed)


def _rivals(candidates: Candidates) -> list[Heuristic]:
    """Minimax, then the other heuristics that give the same tree each time."""
    minimax, *others = (Heuristic(name) for name in HEURISTICS if name != "random")
    return [minimax, *[WEIGHTED_ENTROPY] * bool(candidates.unequal_weights), *others]
