"""Decides which method answers a position, for advice, trees, ranks and reviews alike."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

from mmfast._util.checks import counted
from mmfast._util.threads import Threads
from mmfast.advice import Advice, advice_at
from mmfast.candidates.listing import Candidates
from mmfast.errors import NoTreeError, TooLargeError, UndecidedError
from mmfast.plan import Answer, Plan, total_of
from mmfast.solve.closed_form import closed_form
from mmfast.solve.exact.budgeted import BudgetedSearch
from mmfast.solve.exact.long_search import long_search, prove_duel, undecided
from mmfast.solve.heuristic.one_ply import Heuristic, best_candidate
from mmfast.solve.heuristic.plans import best_quick_plan, quick_plan, whole_plan, work_of_all_trees
from mmfast.solve.limited import LimitedSearch
from mmfast.solve.objective import Objective
from mmfast.solve.request import Request
from mmfast.solve.stored import look_up
from mmfast.solve.thresholds import ASIDE_BUDGET, may_beam, may_prove, may_search
from mmfast.tree import first_guess_only

Writer = Callable[[bytes], str]  # gives a code in the user's symbols


def without_search(
    candidates: Candidates, request: Request, stored: Answer | None
) -> Answer | None:
    """The answer from a table or the closed form, if either has one. `stored` is the table's."""
    return _from_table(request, stored) or closed_form(candidates, request)


def by_search(search: BudgetedSearch, stored: Answer | None = None) -> Answer | None:
    """The answer from a proof or a beam search. None leaves the position to a heuristic."""
    candidates, request = search.candidates, search.request
    if _is_long(candidates, request):
        plan = long_search(candidates, request, lambda: _of_auto(candidates, request, stored))
        return Answer.of(plan, candidates.rules.weights)
    if request.objective.name == "duel":
        return Answer.of(prove_duel(candidates, request), None)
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
    candidates.trial = guess, answer.total if answer else None
    return answer


def _best_of_rivals(search: BudgetedSearch, found: Answer) -> Answer:
    """The beam's answer, unless it missed a better guess: a heuristic's, or a candidate."""
    candidates, request = search.candidates, search.request
    weights = candidates.rules.weights
    has_time = work_of_all_trees(candidates) <= search.share(ASIDE_BUDGET)
    quick = best_quick_plan(candidates, request) if has_time else None
    if quick and total_of(quick.tree, weights) < found.total:
        found = Answer.of(quick._replace(quality="best-known", source="search"), weights)
    if request.first or candidates.holds(found.guess):
        return found
    tried = try_a_candidate(search)
    if tried is None or tried.total >= found.total:
        return found

    def plan() -> Plan:  # whatever was proven of it holds only given its first guess
        return tried.plan()._replace(quality="best-known", lower_bound=None)

    return Answer(tried.guess, tried.total, "best-known", plan)


def advise(
    candidates: Candidates, request: Request, write: Writer, stored: Answer | None
) -> Advice:
    if request.is_heuristic:
        plan = quick_plan(candidates, request, Heuristic.of(request))
    else:
        plan = _known_plan(candidates, request, stored, write)
    more: dict[str, Any]
    if plan:
        more = request.objective.scores(plan.tree, candidates.rules.weights)
    else:
        heuristic, threads = Heuristic.of(request), Threads(request.threads)
        guess, is_sampled = (
            (request.first, False) if request.first else heuristic.choose(candidates, threads)
        )
        tree = first_guess_only(guess, candidates.holds(guess), candidates.rough_count())
        plan = Plan(tree, "heuristic", heuristic.source(is_sampled))
        more = {"estimated": bool(candidates.moves) and candidates.preview.is_estimated}
    text, weights = write(plan.tree.guess(0)), candidates.rules.weights
    return advice_at(plan.tree, 0, text, plan.quality, plan.source, weights, **more)


def build(candidates: Candidates, request: Request, stored: Answer | None = None) -> Plan:
    """A whole tree; without `stored`, one found afresh."""
    plan = _plan(candidates, request, stored)
    plan = plan or whole_plan(candidates, request, Heuristic.of(request))
    return plan._replace(first=request.first)


def known_plan(candidates: Candidates, request: Request) -> Plan | None:
    """The plan that advice comes from, or None where a heuristic chooses guess by guess."""
    plan = _known_plan(candidates, request, look_up(candidates, request))
    return plan and plan._replace(first=request.first)


def shipped(candidates: Candidates, request: Request) -> Answer | None:
    """A table's answer, if the request needs no other."""
    return _from_table(request, look_up(candidates, request))


def _is_long(candidates: Candidates, request: Request) -> bool:
    """Whether the request asks for more than `auto` does within its budgets."""
    is_timed = request.seconds and may_search(candidates)
    return bool(request.method != "auto" or request.is_resumable or is_timed)


def _plan(
    candidates: Candidates, request: Request, stored: Answer | None, write: Writer | None = None
) -> Plan | None:
    """With `write`, an error for a limit that cannot be kept also says how to play on."""
    if request.is_heuristic:
        return None
    if answer := without_search(candidates, request, stored):
        return answer.plan()
    objective = request.objective
    if objective.is_plain or objective.name == "duel" or _is_long(candidates, request):
        try:
            with closing(BudgetedSearch(candidates, request)) as search:
                return _searched_plan(search, stored)
        except NoTreeError as error:
            if write is None or objective.limit is None:
                raise
            with _limited_search(candidates, request) as limited:
                raise _playing_on(error, limited, write) from None
    with _limited_search(candidates, request) as limited:
        try:
            if (plan := limited.plan()) or objective.limit is None:
                return plan
            limit = counted(objective.max_guesses or 0, "guess", "guesses")
            raise undecided(f"no strategy was found that is sure to finish within {limit}")
        except NoTreeError as error:
            raise (_playing_on(error, limited, write) if write else error) from None


def _searched_plan(search: BudgetedSearch, stored: Answer | None) -> Plan | None:
    answer = by_search(search, stored)
    return answer.plan() if answer else best_quick_plan(search.candidates, search.request)


@contextmanager
def _limited_search(candidates: Candidates, request: Request) -> Iterator[LimitedSearch]:
    request = _as_auto(request)
    plain = request._replace(objective=Objective(played=request.objective.played))
    with closing(BudgetedSearch(candidates, plain)) as search:
        answer = without_search(candidates, plain, look_up(candidates, plain))
        unlimited = answer.plan() if answer else _searched_plan(search, None)
        yield LimitedSearch(search, request, unlimited)


def _playing_on(error: NoTreeError, limited: LimitedSearch, write: Writer) -> NoTreeError:
    candidates, request = limited.candidates, limited.request
    plan = limited.best_chance()
    if plan is None:
        heuristic = Heuristic.of(request)
        guess = request.first or heuristic.choose(candidates, Threads(request.threads)).guess
        return error.playing_on(write(guess), None)
    found = plan.tree.histogram(candidates.rules.weights)
    chance = sum(found[: request.objective.left]) / sum(found)
    return error.playing_on(write(plan.tree.guess(0)), chance)


def _known_plan(
    candidates: Candidates, request: Request, stored: Answer | None, write: Writer | None = None
) -> Plan | None:
    try:
        return _plan(candidates, request, stored, write)
    except (UndecidedError, TooLargeError) as error:
        if request.method != "auto" or not request.objective.is_plain:
            raise
        if isinstance(error, TooLargeError):  # too deep to search
            return best_quick_plan(candidates, request)
        return None  # there was no time for a whole tree, but a heuristic can still advise


def _of_auto(candidates: Candidates, request: Request, stored: Answer | None) -> Plan | None:
    """The plan that `auto` gives without a time limit, which a timed search starts from.

    None for a duel, since `auto` would then attempt a whole proof.
    """
    if request.objective.name != "duel":
        with suppress(UndecidedError):
            return _plan(candidates, _as_auto(request), stored)
    return None


def _as_auto(request: Request) -> Request:
    return request._replace(method="auto", seconds=None, checkpoint=None, scheduler=None)


def _from_table(request: Request, stored: Answer | None) -> Answer | None:
    return stored if stored and (stored.is_proven or request.method == "auto") else None
