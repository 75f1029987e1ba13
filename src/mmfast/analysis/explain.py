"""Finds the best candidate, to set beside advice that cannot win."""

from contextlib import closing, suppress
from typing import NamedTuple

from mmfast._core.meter import Meter
from mmfast._core.scoring import Scorer
from mmfast._util.limits import Limits, SpentError
from mmfast._util.threads import Threads
from mmfast.advice import Advice
from mmfast.board import Board
from mmfast.candidates.chances import part_masses
from mmfast.candidates.enumeration import SAMPLE_SIZE
from mmfast.candidates.listing import Candidates
from mmfast.explanation import Explanation
from mmfast.parse.codes import read_code
from mmfast.rules import each_code
from mmfast.solve.dispatch import try_a_candidate
from mmfast.solve.evaluation import new_search
from mmfast.solve.exact.budgeted import BudgetedSearch
from mmfast.solve.exact.proof import prove
from mmfast.solve.heuristic.hill_climbing import Climber
from mmfast.solve.heuristic.measures import FIGURES, split_figures
from mmfast.solve.heuristic.one_ply import best_candidate
from mmfast.solve.objective import Objective
from mmfast.solve.request import Request
from mmfast.solve.thresholds import ASIDE_BUDGET, has_end, may_prove


class Comparison(NamedTuple):
    candidate: bytes | None
    measure: str
    ours: float
    theirs: float | None
    is_sampled: bool = False  # whether only some of the candidates were looked at


def explain(
    board: Board, candidates: Candidates, advice: Advice, request: Request
) -> Explanation | None:
    """None where the comparison that is within reach would speak against mmfast's own choice.

    That happens when the advice rests on a longer search than the comparison does.
    """
    weights = candidates.rules.weights
    if weights and weights.are_zero:  # every total is then 0, so there is nothing to compare
        return None
    proven = None
    if advice.quality in ("optimal", "optimal_given_first") and may_prove(candidates):
        with suppress(SpentError):
            proven = _by_proof(candidates, advice, request.objective)
    found = (
        proven
        or _by_beam(candidates, advice, request.objective)
        or _by_split(candidates, read_code(board, advice.guess)[0], advice.source or "")
    )
    explanation = Explanation(
        guess=advice.guess or "",
        candidate=board.write(found.candidate) if found.candidate else None,
        measure=found.measure,
        figure=found.ours,
        candidate_figure=found.theirs,
        remaining=advice.remaining,
        estimated=not candidates.preview.is_listed,
        proven=proven is not None,
        sampled=found.is_sampled,
        **({"weight": weights.sum} if weights else {}),
    )
    is_users_guess = request.first or advice.quality == "optimal_given_first"
    return explanation if explanation.supports_guess or proven or is_users_guess else None


def _by_proof(candidates: Candidates, advice: Advice, objective: Objective) -> Comparison:
    total, worst = advice.total or 0, advice.worst or 0
    found = _best_candidate(candidates, objective)
    if found is None:
        return Comparison(None, "worst", worst, None)
    (rival, cost), weights = found, candidates.rules.weights
    if objective.is_plain:
        return Comparison(rival, "total", total, weights.total(cost) if weights else cost)
    threads = Threads(1, Limits(budget=ASIDE_BUDGET))
    tree = prove(candidates, Request(objective=objective, first=rival), threads).tree
    scores = objective.scores(tree, weights)
    main = by_total = Comparison(rival, "total", total, tree.figures(weights).total)
    if objective.name == "worst-case":
        main = Comparison(rival, "worst", worst, tree.worsts[0])
    elif "draws" in scores:
        ours = (advice.wins or 0) + (advice.draws or 0) / 2
        main = Comparison(rival, "score", ours, scores["wins"] + scores["draws"] / 2)
    elif "wins" in scores:
        main = Comparison(rival, "wins", advice.wins or 0, scores["wins"])
    return main if main.ours != main.theirs else by_total


def _best_candidate(candidates: Candidates, objective: Objective) -> tuple[bytes, int] | None:
    """The candidate of least cost, given best play after it with any guesses."""
    codes = candidates.codes()
    members = set(each_code(codes, candidates.rules.pegs))
    for pricing in objective.pricings(candidates):
        best, beta = None, pricing.ceiling
        with new_search(candidates, ASIDE_BUDGET, pricing) as search:
            for guess, bound in search.ranked_guesses(codes):
                if guess in members and bound < beta:
                    cost = search.price(codes, b"", guess, beta, many=True)[0]
                    if cost < beta:
                        best, beta = guess, cost
        if best:
            return best, beta
    return None


def _by_beam(candidates: Candidates, advice: Advice, objective: Objective) -> Comparison | None:
    """Try one candidate, the most informative."""
    if advice.total is None or advice.quality == "heuristic" or not objective.is_plain:
        return None
    if candidates.trial is None and has_end(candidates):
        with closing(BudgetedSearch(candidates, Request("auto"))) as search:
            try_a_candidate(search)
    rival, total = candidates.trial or (None, None)
    return Comparison(rival, "total", advice.total, total) if total else None


def _by_split(candidates: Candidates, guess: bytes, source: str) -> Comparison:
    """Look one guess ahead, by the heuristic that gave the advice if there is one."""
    rules, preview, name = candidates.rules, candidates.preview, source.removeprefix("sampled-")
    name = name.removeprefix("weighted-")
    if name in FIGURES and source.startswith(
        "sampled-"
    ):  # the very candidate that the advice had to beat
        rival = Climber(candidates, preview.codes, name, None, Meter()).best_candidate(guess)
        is_sampled = preview.size > SAMPLE_SIZE or not preview.is_listed
    else:
        name = name if name in FIGURES else "minimax"
        rival, is_sampled = best_candidate(candidates, name)

    def figure(code: bytes) -> float:
        parts = Scorer(rules).split(code, preview.codes)
        scaled = {n: len(part) * preview.size // len(preview.codes) for n, part in parts.items()}
        weights = candidates.unequal_weights
        masses = part_masses(candidates, weights, code, scaled) if weights else None
        return split_figures(scaled, masses)[FIGURES[name]]

    return Comparison(rival, FIGURES[name], figure(guess), figure(rival), is_sampled)
