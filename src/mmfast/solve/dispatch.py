"""Decides which method answers a position, for advice, trees, ranks and reviews alike."""

from collections.abc import Callable
from contextlib import closing
from typing import Any

from mmfast._util.threads import Threads
from mmfast.advice import Advice, advice_at
from mmfast.candidates.listing import Candidates
from mmfast.errors import TooLargeError, UndecidedError
from mmfast.plan import Answer, Plan
from mmfast.solve.closed_form import closed_form
from mmfast.solve.exact.budgeted import BudgetedSearch
from mmfast.solve.exact.long_search import long_search, prove_objective
from mmfast.solve.heuristic.one_ply import Heuristic, best_candidate
from mmfast.solve.heuristic.plans import best_quick_plan, quick_plan, whole_plan
from mmfast.solve.lookup import find_node
from mmfast.solve.request import Request
from mmfast.solve.stored import stored_answer
from mmfast.solve.thresholds import may_beam, may_prove, may_search
from mmfast.tree import first_guess_only


def without_search(
    candidates: Candidates, request: Request, stored: Answer | None
) -> Answer | None:
    """The answer from a table or the closed form, if either has one. `stored` is the table's."""
    return _from_table(request, stored) or closed_form(candidates, request)


def by_search(search: BudgetedSearch, stored: Answer | None = None) -> Answer | None:
    """The answer from a proof or a beam search. None leaves the position to a heuristic."""
    candidates, request = search.candidates, search.request
    is_timed = request.seconds and may_search(candidates)
    if request.method != "auto" or request.is_resumable or is_timed:
        return Answer.of(long_search(candidates, request, lambda: _of_auto(search, stored)))
    if not request.objective.is_plain:
        return Answer.of(prove_objective(candidates, request))
    if may_prove(candidates, request.first) and (proof := search.proof()):
        return proof
    if may_beam(candidates) and (found := search.beam()):
        return found if search.budget_divisor > 1 else _best_of_rivals(search, found)
    return None


def try_a_candidate(search: BudgetedSearch) -> Answer | None:
    """A brief search after the most informative candidate, which is noted for `explain`."""
    candidates = search.candidates
    brief = search.brief_search_from(guess := best_candidate(candidates, "entropy").guess)
    answer = closed_form(candidates, brief.request) or by_search(brief)
    search.spent += brief.spent
    candidates.trial = guess, answer.total if answer else None
    return answer


def _best_of_rivals(search: BudgetedSearch, found: Answer) -> Answer:
    """The beam's answer, unless it missed a better guess: a heuristic's, or a candidate."""
    candidates, request = search.candidates, search.request
    quick = best_quick_plan(candidates, request)
    if quick and quick.tree.totals[0] < found.total:
        found = Answer.of(quick._replace(quality="best-known", source="search"))
    if request.first or candidates.holds(found.guess):
        return found
    tried = try_a_candidate(search)
    if tried is None or tried.total >= found.total:
        return found

    def plan() -> Plan:  # whatever was proven of it holds only given its first guess
        return tried.plan()._replace(quality="best-known", lower_bound=None)

    return Answer(tried.guess, tried.total, "best-known", plan)


def advise(
    candidates: Candidates, request: Request, write: Callable[[bytes], str], stored: Answer | None
) -> Advice:
    if request.is_heuristic:
        plan = quick_plan(candidates, request, heuristic_of(request))
    else:
        plan = _known_plan(candidates, request, stored)
    more: dict[str, Any]
    if plan:
        more = request.objective.scores(plan.tree)
    else:
        heuristic, threads = heuristic_of(request), Threads(request.threads)
        guess, is_sampled = (
            (request.first, False) if request.first else heuristic.choose(candidates, threads)
        )
        tree = first_guess_only(guess, candidates.holds(guess), candidates.rough_count())
        plan = Plan(tree, "heuristic", heuristic.source(is_sampled))
        more = {"estimated": bool(candidates.moves) and candidates.preview.is_estimated}
    return advice_at(plan.tree, 0, write(plan.tree.guess(0)), plan.quality, plan.source, **more)


def build(candidates: Candidates, request: Request, stored: Answer | None = None) -> Plan:
    """A whole tree; without `stored`, one found afresh."""
    plan = _plan(candidates, request, stored)
    plan = plan or whole_plan(candidates, request, heuristic_of(request))
    return plan._replace(first=request.first)


def known_plan(candidates: Candidates, request: Request) -> Plan | None:
    """The plan that advice comes from, or None where a heuristic chooses guess by guess."""
    plan = _known_plan(candidates, request, _look_up(candidates, request))
    return plan and plan._replace(first=request.first)


def shipped(candidates: Candidates, request: Request) -> Answer | None:
    """A table's answer, if the request needs no other."""
    return _from_table(request, _look_up(candidates, request))


def heuristic_of(request: Request) -> Heuristic:
    name = request.method if request.method and request.is_heuristic else "minimax"
    return Heuristic(name, request.scoring, request.seed)


def _plan(candidates: Candidates, request: Request, stored: Answer | None) -> Plan | None:
    if request.is_heuristic:
        return None
    with closing(BudgetedSearch(candidates, request)) as search:
        answer = without_search(candidates, request, stored) or by_search(search, stored)
        return answer.plan() if answer else best_quick_plan(candidates, request)


def _known_plan(candidates: Candidates, request: Request, stored: Answer | None) -> Plan | None:
    try:
        return _plan(candidates, request, stored)
    except (UndecidedError, TooLargeError):
        if request.method != "auto" or not request.objective.is_plain:
            raise
        return None  # there was no time for a whole tree, but a heuristic can still advise


def _of_auto(search: BudgetedSearch, stored: Answer | None) -> Plan | None:
    """The plan that `auto` gives without a time limit, which a timed search starts from.

    None for an objective that no table answers, since `auto` would then attempt a whole proof.
    """
    request = search.request._replace(method="auto", seconds=None, checkpoint=None, scheduler=None)
    return (
        _plan(search.candidates, request, stored) if stored or request.objective.is_plain else None
    )


def _look_up(candidates: Candidates, request: Request) -> Answer | None:
    return stored_answer(candidates, find_node(candidates.rules, candidates.moves), request)


def _from_table(request: Request, stored: Answer | None) -> Answer | None:
    return stored if stored and (stored.is_proven or request.method == "auto") else None
