"""What `auto` does under a limit on guesses, for the least worst case, and for the best chance."""

from mmfast._core.search.problem import DEEPEST
from mmfast._util.threads import Threads
from mmfast.candidates.listing import Candidates
from mmfast.plan import Answer, Plan, total_of
from mmfast.solve import thresholds
from mmfast.solve.exact.budgeted import BudgetedSearch
from mmfast.solve.exact.proof import no_tree
from mmfast.solve.heuristic.one_ply import Heuristic
from mmfast.solve.heuristic.plans import (
    Shortener,
    may_grow_from_candidates,
    plan_of_candidates,
    quick_plans,
    work_of_all_trees,
)
from mmfast.solve.objective import Objective, best_chance, may_be_late_for_free, within
from mmfast.solve.request import Request
from mmfast.solve.stored import look_up


class LimitedSearch:
    """Starts from the advice without a limit, and searches again only if that does not fit.

    A limit never lowers a total. So a tree that fits is as good under the limit as it was without:
    an optimal one stays optimal. Where it does not fit, the same methods are tried again under the
    limit, in the same order: a table, a proof, the beam search, and the heuristics' trees.
    """

    def __init__(self, search: BudgetedSearch, request: Request, unlimited: Plan | None) -> None:
        """`search` is the one that found the `unlimited` plan, whose memo the others start from."""
        self.search = search
        self.candidates: Candidates = search.candidates
        self.request = request
        self.unlimited = unlimited
        self.known = [unlimited] if unlimited else []  # all found so far, fitting or not
        self.verdicts: dict[int, bool | None] = {}  # by limit: whether any tree fits, if known
        self.fitting: dict[int, Plan | None] = {}
        self.has_tried_heuristics = False
        self.shortener = Shortener()

    def plan(self) -> Plan | None:
        """The request's plan. None if no tree was found, and NoStrategyError if none exists."""
        objective = self.request.objective
        if objective.name == "win-within":
            return self.best_chance()
        if objective.left is None and not self.unlimited:
            self._try_candidates_only(DEEPEST)
        plan = (
            next(iter(self.known), None) if objective.left is None else self._within(objective.left)
        )
        if objective.left is not None and self.verdicts.get(objective.left) is False:
            raise no_tree(self.candidates, self.request)
        if plan is None or objective.name == "average":
            return plan and plan._replace(max_guesses=objective.max_guesses)
        while shorter := self._within(plan.tree.worsts[0] - 1):
            plan = shorter
        is_shortest = self.verdicts[plan.tree.worsts[0] - 1] is False
        return self._relabel_for(objective, plan, is_proven=is_shortest and plan.is_proven)

    def best_chance(self) -> Plan | None:
        """The plan that finds the most weight within the limit, and then has the least total."""
        objective = self.request.objective._replace(name="win-within")
        left, weights = objective.left or 0, self.candidates.rules.weights
        plan = self._within(left)
        if plan and (plan is self.unlimited or not may_be_late_for_free(self.candidates)):
            return self._relabel_for(objective, plan, is_proven=plan.is_proven)
        self.known += [plan] if plan else []
        if thresholds.may_beam(self.candidates):
            pricing = best_chance(self.candidates, left)
            search = self.search.under(pricing)
            if plan := self._proof(search):
                if not pricing.dropped_bits:
                    return self._relabel_for(objective, plan, is_proven=True)
                self.known.append(plan)
            else:
                self._beam(search)
        best = min(
            self.known, key=lambda each: objective.standing(each.tree, weights), default=None
        )
        return best and self._relabel_for(objective, best, is_proven=False)

    def _within(self, limit: int) -> Plan | None:
        if limit not in self.fitting:
            self.fitting[limit] = self._search_within(limit)
        return self.fitting[limit]

    def _search_within(self, limit: int) -> Plan | None:
        if self.unlimited and self.unlimited.tree.worsts[0] <= limit:
            return self.unlimited
        played = self.request.objective.played
        request = self.request._replace(objective=Objective("average", played + limit, played))
        if (stored := look_up(self.candidates, request)) and stored.is_proven:
            return stored.plan()
        verdict = self.verdicts[limit] = self.search.fits(limit)
        if verdict is False:
            return None
        if thresholds.may_beam(self.candidates):
            search = self.search.under(within(self.candidates, limit))
            if proof := self._proof(search):
                return proof
            if search.has_no_tree:
                self.verdicts[limit] = False
                return None
            self._beam(search)
            if verdict and not self._fitting_plans(limit) and (tree := search.any_tree(limit)):
                self.known.append(
                    Plan(tree, "best-known", "search", made={"method": "depth search"})
                )
        if not self._fitting_plans(limit):
            self._try_heuristics()
        if not self._fitting_plans(limit):
            self._try_candidates_only(limit)
        if not self._fitting_plans(limit):
            self._shorten(limit)
        weights = self.candidates.rules.weights
        plans = self._fitting_plans(limit)
        best = min(plans, key=lambda each: total_of(each.tree, weights), default=None)
        return best and best._replace(lower_bound=self.unlimited and self.unlimited.lower_bound)

    def _try_heuristics(self) -> None:
        """Their trees are seldom shorter than a beam's, so beside that they must be quick."""
        has_time = work_of_all_trees(self.candidates) <= self.search.share(thresholds.ASIDE_BUDGET)
        if not self.has_tried_heuristics and (has_time or not self.known):
            self.known += quick_plans(self.candidates, self.request)
        self.has_tried_heuristics = True

    def _try_candidates_only(self, limit: int) -> None:
        """Where the pool is too large for any other whole tree, one of candidates may still fit.

        It opens with the heuristic's own advice if it can, which then stays the same. Failing that,
        minimax has the best prospect of a short tree.
        """
        candidates, first = self.candidates, self.request.first
        own, threads = Heuristic.of(self.request), Threads(self.request.threads)
        if self.known or not may_grow_from_candidates(candidates, own, has_first=True):
            return
        advised = self.request._replace(first=first or own.choose(candidates, threads).guess)
        self.known.append(plan_of_candidates(candidates, advised, own))
        may_retry = may_grow_from_candidates(candidates, Heuristic(), has_first=bool(first))
        if may_retry and not self._fitting_plans(limit) and not self._shorten(limit):
            self.known.append(plan_of_candidates(candidates, self.request, Heuristic()))

    def _shorten(self, limit: int) -> bool:
        """Whether the shortest tree so far can be made to fit, by changing its deepest branches."""
        plan = min(self.known, key=lambda each: each.tree.worsts[0], default=None)
        if plan and (tree := self.shortener.shortened(self.candidates, plan.tree, limit)):
            if plan.quality != "heuristic":
                plan = Plan(tree, "best-known", "search", made={"method": "a tree, shortened"})
            self.known.append(plan._replace(tree=tree))
            return True
        return False

    def _proof(self, search: BudgetedSearch) -> Plan | None:
        """Where the proof without a limit was out of reach, so is this one."""
        was_proven = self.unlimited and self.unlimited.is_proven
        if was_proven and thresholds.may_prove(self.candidates, self.request.first):
            return _plan_of(search.proof())
        return None

    def _beam(self, search: BudgetedSearch) -> None:
        if plan := _plan_of(search.beam()):
            self.known.append(plan)

    def _fitting_plans(self, limit: int) -> list[Plan]:
        return [plan for plan in self.known if plan.tree.worsts[0] <= limit]

    def _relabel_for(self, objective: Objective, plan: Plan, *, is_proven: bool) -> Plan:
        """The same tree as an answer for another objective than the least total."""
        quality = plan.quality if is_proven else "best-known"
        source = "table" if plan.source == "table" else "search"
        return objective.plan(plan.tree, quality, None, plan.made or {})._replace(source=source)


def _plan_of(answer: Answer | None) -> Plan | None:
    return answer and answer.plan()
