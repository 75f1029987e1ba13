"""The best tree that a given time allows, with a proven lower bound beside it."""

import time
from contextlib import ExitStack, closing, suppress
from math import ceil

from mmfast._core.search.problem import UNBOUNDED
from mmfast._core.search.searcher import EXACT_EFFORT, ROUNDS
from mmfast._util.limits import Limits, SpentError
from mmfast._util.threads import Threads
from mmfast.candidates.listing import Candidates
from mmfast.errors import Remedy, UndecidedError
from mmfast.plan import Plan, total_of
from mmfast.progress import Progress, report_nothing
from mmfast.solve.exact.beam import WIDEST, Beam
from mmfast.solve.exact.engine import Engine, Task
from mmfast.solve.exact.proof import prove
from mmfast.solve.heuristic.one_ply import minimax_tree
from mmfast.solve.objective import Pricing, within
from mmfast.solve.request import Request
from mmfast.tree import Tree
from mmfast.weights import Number

GRACE_SECONDS = 3  # how far the very first tree may overrun
BOUND_SHARE = 0.15
WIDENING_SHARE = 0.4  # of the time, where a proof is within reach


def lower_bound(candidates: Candidates, request: Request, threads: Threads, deepest: int) -> Number:
    """A bound on the total, from rounds of up to this effort, or as many as time allows."""
    with (
        closing(Engine(candidates, Pricing(), request, threads)) as engine,
        engine.worker() as worker,
    ):
        bound, _ = worker.bound(Task((), None, 0, 0))
        with suppress(SpentError):
            for effort in range(ROUNDS[0], deepest + 1):
                bound = max(bound, worker.bound(Task((), request.first, effort, UNBOUNDED))[0])
    return engine.total(bound)


class TimedSearch:
    """Improves a tree by ever wider beam searches, then tries for a proof in the time left."""

    def __init__(self, candidates: Candidates, request: Request, seconds: float) -> None:
        self.candidates = candidates
        self.request = request
        self.objective = request.objective
        self.weights = candidates.rules.weights
        self.seconds = seconds
        self.started = time.monotonic()
        self.tree: Tree | None = None
        self.bound: Number | None = None
        self.width = 0
        self.beams: dict[Pricing, Beam] = {}

    def run(self, start: Plan | None, *, provable: bool) -> Plan:
        """The proof, or else a tree that is no worse than `start`."""
        if start and start.is_proven and not self.request.is_resumable:
            return start
        self.tree = start.tree if start else None
        with suppress(SpentError):
            if self.candidates.count() > 2:
                self._find_good_tree(provable)
            return prove(self.candidates, self.request, self._threads(1))
        if self.tree is None:
            raise UndecidedError(
                f"no strategy was found in {self.seconds:g} s",
                Remedy("to search for longer", "time", ceil(10 * self.seconds)),
            )
        if self.bound == total_of(self.tree, self.weights):  # which proves the tree
            tree = self.tree
            return self.request.proven(tree.guess(0), self.bound, lambda: tree).plan()
        if start and self.tree is start.tree:
            return start._replace(lower_bound=max(start.lower_bound or 0, self.bound or 0) or None)
        made = {"method": "beam search", "width": self.width, "seconds": self.seconds}
        return self.objective.plan(self.tree, "best-known", self.bound, made)

    def _find_good_tree(self, provable: bool) -> None:
        if self.tree is None:
            threads = self._threads(1 + GRACE_SECONDS / self.seconds)
            self._offer(minimax_tree(self.candidates, self.request.first, threads, report_nothing))
        if self.objective.name == "average":
            threads = Threads(1, Limits(deadline=time.monotonic() + BOUND_SHARE * self.seconds))
            deepest = ROUNDS[-1] if provable else EXACT_EFFORT - 1
            self.bound = lower_bound(self.candidates, self.request, threads, deepest)
        with ExitStack() as engines:
            try:
                self._widen(engines, provable)
            except SpentError:
                if not provable:
                    raise
            finally:
                for beam in self.beams.values():
                    self._offer(*beam.trees())

    def _widen(self, engines: ExitStack, provable: bool) -> None:
        threads = self._threads(WIDENING_SHARE if provable else 1)
        stale = 0
        while self.width < WIDEST and not (provable and stale == 2):
            before, width = self.tree, max(self.width + 1, self.width * 3 // 2)
            for pricing in self._pricings():
                if pricing not in self.beams:
                    engine = Engine(self.candidates, pricing, self.request, threads)
                    engines.callback(engine.close)
                    self.beams[pricing] = Beam(engine, self.request.first)
                self._widen_once(self.beams[pricing], width)
            self.width = width
            stale = 0 if self._standing(self.tree) < self._standing(before) else stale + 1

    def _widen_once(self, beam: Beam, width: int) -> None:
        def tick(done: int, steps: int) -> None:
            total = self.tree and total_of(self.tree, self.weights)
            self.request.report(Progress(f"width {width}", done, steps, self.bound, total))

        beam.widen(width, tick)
        self._offer(*beam.trees())

    def _pricings(self) -> list[Pricing]:
        if self.objective.name != "worst-case":
            return list(self.objective.pricings(self.candidates))
        worst = self.tree and self.tree.worsts[0]
        limits = [worst, worst - 1] if worst else [self.objective.left]
        return [within(self.candidates, limit) for limit in limits]

    def _offer(self, *trees: Tree) -> None:
        for tree in trees:
            if self.objective.allows(tree.worsts[0]) and (
                self._standing(tree) <= self._standing(self.tree)
            ):
                self.tree = tree

    def _standing(self, tree: Tree | None) -> tuple[Number, ...]:
        return self.objective.standing(tree, self.weights) if tree else (UNBOUNDED,)

    def _threads(self, share: float) -> Threads:
        return Threads(self.request.threads, Limits(deadline=self.started + share * self.seconds))
