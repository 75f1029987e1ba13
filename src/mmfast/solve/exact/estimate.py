"""Estimates the work of a proof from a random sample of its sub-problems.

This is Knuth's estimate of a backtracking tree. A probe starts at the whole problem. Whatever a
short search does not finish is split into sub-problems, as the real search would split it. The
probe goes on to one of them at random, and divides its work by the chance of having drawn it.
It is rough: a few sub-problems hold most of the work, and the memo spares a proof some repeats.
"""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from random import Random
from typing import NamedTuple

from mmfast._core.search.problem import UNBOUNDED
from mmfast._core.search.searcher import EXACT_EFFORT, ROUNDS
from mmfast._util.limits import SpentError
from mmfast._util.threads import Threads
from mmfast.candidates.listing import Candidates
from mmfast.progress import Progress, Reporter
from mmfast.solve.exact.beam import beam_worker, exact_up_to
from mmfast.solve.exact.engine import Engine, Path, Task
from mmfast.solve.objective import Pricing
from mmfast.solve.request import Request

SHORT_SEARCH = 2_000_000_000  # work
LARGE_SET = 2000  # past so many secrets, a narrower beam guesses the cost
FIRST_PROBE_SECONDS = 10  # a proof that ends sooner pays nothing for an estimate
PROBING_SHARE = 0.05  # of the time since
FEWEST_PROBES = 8


class Piece(NamedTuple):
    task: Task
    odds: float  # of being drawn, against its siblings: a guess at its share of the work


class Estimate:
    """The engine must be its own, on one thread."""

    def __init__(self, engine: Engine, first: bytes | None, seed: int = 0) -> None:
        self.engine = engine
        self.whole = Task((), first, EXACT_EFFORT, UNBOUNDED)
        self.chance = Random(seed)
        self.opened: dict[Task, tuple[int, list[Piece]]] = {}
        self.probes: list[float] = []  # each is an estimate of the whole work
        self.timed_work = 0
        self.timed_seconds = 0.0

    def work(self) -> float:
        return sum(self.probes) / len(self.probes)

    def seconds(self) -> float:
        """On one thread, at the pace of the short searches."""
        return self.work() * self.timed_seconds / max(1, self.timed_work)

    def probe(self) -> None:
        task, weight, total = self.whole, 1.0, 0.0
        while True:
            if task not in self.opened:
                work, is_done = self._search_briefly(task)
                self.opened[task] = work, [] if is_done else self._pieces(task)
            work, pieces = self.opened[task]
            total += weight * work
            if not pieces:
                self.probes.append(total)
                return
            odds = [piece.odds for piece in pieces]
            (drawn,) = self.chance.choices(pieces, odds)
            task, weight = drawn.task, weight * sum(odds) / drawn.odds

    def _search_briefly(self, task: Task) -> tuple[int, bool]:
        limits, is_done, started = self.engine.threads.limits, False, time.thread_time()
        with self.engine.worker() as worker:
            before = worker.search.meter.work
            limits.budget = before + SHORT_SEARCH
            with suppress(SpentError):
                worker.bound(task)
                is_done = True
            limits.budget = None
            work = worker.search.meter.work - before
        self.timed_work += work
        self.timed_seconds += time.thread_time() - started
        return work, is_done

    def _pieces(self, task: Task) -> list[Piece]:
        if task.reply:
            return self._parts(task.path, task.reply, task.beta)
        secrets, played = self.engine.locate(task.path)
        best, beta = None, task.beta
        if beta == UNBOUNDED:  # one guess is solved in full, and the rest must beat it
            width = 2 if self.engine.count(task.path) > LARGE_SET else 8
            with beam_worker(self.engine, width, exact_up_to(width)) as worker:
                beta, best = (
                    worker.search.solve(secrets, played)[0],
                    worker.search.choose(secrets, played),
                )
        with self.engine.worker() as worker:
            ranked = worker.search.ranked_guesses(secrets, played)
        rivals = [guess for guess, bound in ranked if bound < beta and guess != best]
        return [
            *([Piece(task._replace(reply=best), 1)] if best else []),
            *(
                Piece(task._replace(reply=guess, beta=beta), 1 / place)
                for place, guess in enumerate(rivals, 1)
            ),
        ]

    def _parts(self, path: Path, guess: bytes, beta: int) -> list[Piece]:
        """Each part must prove its share of the gap between the guess's bound and beta."""
        paths = self.engine.branches(guess, path)
        with self.engine.worker() as worker:
            known = {each: worker.bound(Task(each, None, ROUNDS[0], UNBOUNDED)) for each in paths}
        slack = beta - self.engine.mass(path) - sum(bound for bound, _ in known.values())
        sizes = {each: self.engine.count(each) for each in paths if not known[each][1]}
        pieces = []
        for each, size in sizes.items() if slack > 0 else ():
            share = -(-slack * size // sum(sizes.values()))
            goal = UNBOUNDED if beta == UNBOUNDED else known[each][0] + share
            pieces.append(Piece(Task(each, None, EXACT_EFFORT, goal), size**3))
        return pieces


@contextmanager
def with_time_left(candidates: Candidates, request: Request) -> Iterator[Request]:
    """The request for a proof, whose reports of progress gain the time left."""
    own = Request(memory=request.memory // 8)
    with closing(Engine(candidates, Pricing(), own, Threads())) as engine:
        estimate = Estimate(engine, request.first)
        yield request._replace(report=TimeLeft(estimate, request.threads, request.report))


class TimeLeft:
    """A reporter that adds the time left, and probes for it in a small share of the time."""

    def __init__(self, estimate: Estimate, threads: int, report: Reporter) -> None:
        self.estimate = estimate
        self.threads = threads
        self.report = report
        self.started = time.monotonic()
        self.probing = 0.0  # seconds

    def __call__(self, progress: Progress) -> None:
        elapsed = time.monotonic() - self.started
        while self.probing < PROBING_SHARE * (elapsed - FIRST_PROBE_SECONDS):
            before = time.monotonic()
            self.estimate.probe()
            self.probing += time.monotonic() - before
        if len(self.estimate.probes) >= FEWEST_PROBES:
            left = self.estimate.seconds() / self.threads - elapsed
            progress.seconds_left = left if left > 0 else None
        self.report(progress)
