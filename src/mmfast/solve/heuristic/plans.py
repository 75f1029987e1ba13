"""A heuristic's whole tree, where the position is small enough for one."""

from contextlib import suppress

from mmfast._util.limits import Limits, SpentError
from mmfast._util.threads import Threads
from mmfast.candidates.anagrams import refuse_endless_games
from mmfast.candidates.listing import Candidates
from mmfast.errors import TooLargeError
from mmfast.plan import Plan, total_of
from mmfast.progress import report_nothing
from mmfast.solve import thresholds
from mmfast.solve.heuristic.measures import BY_CHANCE
from mmfast.solve.heuristic.one_ply import WEIGHTED_ENTROPY, Heuristic
from mmfast.solve.names import BLIND, HEURISTICS
from mmfast.solve.request import Request
from mmfast.solve.thresholds import size_in_words, size_of

WEIGHTED_SLOWNESS = 3  # adding up a part's weights takes longer than counting it


def best_quick_plan(candidates: Candidates, request: Request) -> Plan | None:
    """The best of the heuristics' quick trees. Ties go to the shorter, and then to minimax."""
    weights = candidates.rules.weights
    return min(
        quick_plans(candidates, request),
        key=lambda plan: (total_of(plan.tree, weights), plan.tree.worsts[0]),
        default=None,
    )


def quick_plans(candidates: Candidates, request: Request) -> list[Plan]:
    """The trees of the heuristics that are quick here. If minimax is not, then none is."""
    minimax = quick_plan(candidates, request, Heuristic())
    # With equal weights, no other tree can have a total below two guesses a secret: that has a
    # closed form.
    is_least = minimax and minimax.tree.totals[0] <= 2 * minimax.tree.counts[0]
    if minimax is None or (is_least and not candidates.unequal_weights):
        return [minimax] if minimax else []
    rivals = [Heuristic(name) for name in HEURISTICS[1:]]
    rivals += [WEIGHTED_ENTROPY] if candidates.unequal_weights else []
    others = (quick_plan(candidates, request, rival) for rival in rivals)
    return [minimax, *filter(None, others)]


def quick_plan(candidates: Candidates, request: Request, heuristic: Heuristic) -> Plan | None:
    """The heuristic's whole tree, if that is quick to build. Advice takes its totals from it."""
    count = candidates.rough_count()
    if heuristic.name in BLIND:
        is_quick = heuristic.name == "first" and count <= thresholds.QUICK_BLIND_SECRETS
    elif heuristic.samples_guesses(candidates):
        is_quick = count <= thresholds.QUICK_SAMPLED_SECRETS
    else:
        slowness = thresholds.SLOWNESS[heuristic.name]
        if heuristic.name in BY_CHANCE and candidates.unequal_weights:
            slowness *= WEIGHTED_SLOWNESS
        is_quick = size_of(candidates) * slowness <= thresholds.QUICK_TREE_SIZE
    if is_quick and thresholds.has_end(candidates):
        with suppress(SpentError):
            quiet = request._replace(report=report_nothing)
            return whole_plan(candidates, quiet, heuristic, thresholds.QUICK_PART_BUDGET)
    return None


def may_grow_from_candidates(candidates: Candidates) -> bool:
    is_few = candidates.rough_count() <= thresholds.CANDIDATE_TREE_SECRETS
    return is_few and thresholds.has_end(candidates)


def plan_of_candidates(candidates: Candidates, request: Request) -> Plan:
    """The minimax tree that guesses only candidates, but for the request's first guess.

    Every game allows those guesses, and their tree is quick however large the game's pool is.
    """
    possible = Candidates(candidates.rules._replace(guesses="possible"), candidates.moves)
    plan = whole_plan(possible, request._replace(report=report_nothing), Heuristic())
    return plan._replace(made={"method": "minimax among the candidates"})


def whole_plan(
    candidates: Candidates, request: Request, heuristic: Heuristic, budget: int | None = None
) -> Plan:
    is_sampled = heuristic.samples_guesses(candidates)
    if heuristic.name in BLIND or is_sampled:
        most = thresholds.SAMPLED_TREE_SECRETS if is_sampled else thresholds.BLIND_TREE_SECRETS
        is_too_large = candidates.rough_count() > most
    else:
        is_too_large = size_of(candidates) > thresholds.TREE_SIZE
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
