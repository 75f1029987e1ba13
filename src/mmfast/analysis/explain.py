"""Finds the best candidate, to set beside advice that cannot win."""

from contextlib import suppress

from mmfast._core.scoring import Scorer
from mmfast._util.limits import Limits, SpentError
from mmfast._util.threads import Threads
from mmfast.advice import Advice
from mmfast.board import Board
from mmfast.candidates.listing import Candidates
from mmfast.explanation import Explanation
from mmfast.parse.codes import read_code
from mmfast.rules import each_code
from mmfast.solve.evaluation import Evaluator, heuristic_guess, new_search, split_figures
from mmfast.solve.exact.proof import prove
from mmfast.solve.objective import Objective
from mmfast.solve.request import Request
from mmfast.solve.thresholds import BRIEF, PROOF_BUDGET, may_prove

BUDGET = PROOF_BUDGET // 2  # an aside should not take as long as an answer
RULE_MEASURES = {
    "minimax": "largest",
    "entropy": "bits",
    "expected-size": "expected-size",
    "most-parts": "parts",
}

Comparison = tuple[bytes | None, str, float, float | None]


def explain(board: Board, candidates: Candidates, advice: Advice, request: Request) -> Explanation:
    rule = (advice.source or "").removeprefix("sampled-")
    proven = None
    if advice.quality in ("optimal", "optimal_given_first") and may_prove(candidates):
        with suppress(SpentError):
            proven = _by_proof(candidates, advice, request.objective)
    rival, measure, ours, theirs = (
        proven
        or _by_beam(candidates, advice, request.objective)
        or _by_split(candidates, read_code(board, advice.guess)[0], rule)
    )
    return Explanation(
        guess=advice.guess or "",
        candidate=board.write(rival) if rival else None,
        measure=measure,
        figure=ours,
        candidate_figure=theirs,
        remaining=advice.remaining,
        estimated=not candidates.preview.is_listed,
        proven=proven is not None,
    )


def _by_proof(candidates: Candidates, advice: Advice, objective: Objective) -> Comparison:
    total, worst = advice.total or 0, advice.worst or 0
    found = _best_candidate(candidates, objective)
    if found is None:
        return None, "worst", worst, None
    rival, cost = found
    if objective.is_plain:
        return rival, "total", total, cost
    threads = Threads(1, Limits(budget=BUDGET))
    tree = prove(candidates, Request(objective=objective, first=rival), threads).tree
    scores = objective.scores(tree)
    main: Comparison = rival, "total", total, tree.totals[0]
    if objective.name == "worst-case":
        main = rival, "worst", worst, tree.worsts[0]
    elif "draws" in scores:
        ours = (advice.wins or 0) + (advice.draws or 0) / 2
        main = rival, "score", ours, scores["wins"] + scores["draws"] / 2
    elif "wins" in scores:
        main = rival, "wins", advice.wins or 0, scores["wins"]
    return main if main[2] != main[3] else (rival, "total", total, tree.totals[0])


def _best_candidate(candidates: Candidates, objective: Objective) -> tuple[bytes, int] | None:
    """The candidate of least cost, given best play after it with any guesses."""
    codes = candidates.codes()
    members = set(each_code(codes, candidates.rules.pegs))
    for pricing in objective.pricings(len(members)):
        best, beta = None, pricing.ceiling
        with new_search(candidates, BUDGET, pricing) as search:
            for guess, bound in search.ranked_guesses(codes, 0):
                if guess in members and bound < beta:
                    cost = search.price(codes, 0, guess, beta, many=True)[0]
                    if cost < beta:
                        best, beta = guess, cost
        if best:
            return best, beta
    return None


def _by_beam(candidates: Candidates, advice: Advice, objective: Objective) -> Comparison | None:
    """Try one candidate, the most informative."""
    if advice.total is None or advice.quality == "heuristic" or not objective.is_plain:
        return None
    rival = _chosen_candidate(candidates, "entropy")
    (cost,) = Evaluator({}).costs(candidates, None, [rival], BRIEF)
    return cost and (rival, "total", advice.total, cost.total)


def _chosen_candidate(candidates: Candidates, rule: str) -> bytes:
    possible = Candidates(candidates.rules._replace(guesses="possible"), candidates.moves)
    return heuristic_guess(possible, rule)


def _by_split(candidates: Candidates, guess: bytes, rule: str) -> Comparison:
    """Look one guess ahead, by the rule that gave the advice if there is one."""
    rule = rule if rule in RULE_MEASURES else "minimax"
    rules, preview, measure = candidates.rules, candidates.preview, RULE_MEASURES[rule]
    rival = _chosen_candidate(candidates, rule)

    def figure(code: bytes) -> float:
        parts = Scorer(rules).split(code, preview.codes)
        scaled = {n: len(part) * preview.size // len(preview.codes) for n, part in parts.items()}
        return split_figures(scaled)[measure]

    return rival, measure, figure(guess), figure(rival)
