"""The compiled search for one position and pricing, as workers that share a memo."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from mmfast._core.growing import grow
from mmfast._core.meter import Meter
from mmfast._core.pool import Pool
from mmfast._core.search.branch_and_bound import Search
from mmfast._core.search.memo import Memo
from mmfast._core.search.prices import Prices
from mmfast._util.limits import SpentError
from mmfast._util.machine import search_memory
from mmfast._util.threads import Threads
from mmfast.candidates.listing import Candidates
from mmfast.candidates.pool import MOST_PARTS, has_few_parts, pool_of
from mmfast.errors import TooLargeError
from mmfast.solve.objective import UNBOUNDED, Pricing
from mmfast.solve.opening import Opening
from mmfast.solve.request import Request
from mmfast.tree import Tree

FIRST_MEMO_BYTES = 1 << 17
ENTRY_BYTES = 32
COARSE_GRAIN = 8

Path = tuple[tuple[bytes, int], ...]  # guesses and their outcomes, from the position on


class Task(NamedTuple):
    """A sub-problem: bound the set at `path`, or one `reply` to it, with this effort."""

    path: Path
    reply: bytes | None
    effort: int
    beta: int


class Engine:
    def __init__(
        self, candidates: Candidates, pricing: Pricing, request: Request, threads: Threads
    ) -> None:
        if not has_few_parts(candidates):
            raise TooLargeError(
                f"with a mark for each of {candidates.rules.pegs} pegs, the search takes at most "
                f"{MOST_PARTS} candidates, not {candidates.rough_count():,}: "
                "play another move first, or use a heuristic such as the strategy entropy"
            )
        self.candidates = candidates
        self.pricing = pricing
        self.threads = threads
        self.rules = candidates.rules
        # The other rules are read from their own table, or scored faster than a matrix is read.
        matrix = request.matrix if self.rules.rule.is_symmetric else None
        self.pool = pool_of(candidates, shared=matrix is None)
        self.secrets = candidates.codes()
        if matrix is not None:
            axes = (Pool(each, Candidates(each).codes()) for each in (self.rules.pool, self.rules))
            self.pool.read_from(matrix, *axes)
        # How many times larger a sub-problem must be to be worth handing out.
        self.grain = COARSE_GRAIN if self.pool.scorer.has_many_outcomes else 1
        # With no symmetry to thin them, each branch's own rows would cost more than all together.
        self._shares_rows = self.pool.scorer.has_many_outcomes and bool(self.rules.pool.words)
        self._prices = Prices(pricing.steps)
        # A growing memo is briefly held twice, and a frame has smaller ones nested in it.
        memory = search_memory(request.memory)
        self._memo_limit = memory * 2 // 5
        self._frame_bytes = memory // (4 * threads.count)
        self._memo = Memo(min(FIRST_MEMO_BYTES, self._memo_limit))
        self._growing = threading.Lock()
        self._workers: list[Worker] = []
        self._idle: list[Worker] = []
        self._openings: dict[tuple[Path, bytes], Opening] = {}

    @contextmanager
    def worker(self) -> Iterator["Worker"]:
        """A worker for this thread alone. The last one used comes first, as its frame may fit."""
        try:
            worker = self._idle.pop()
        except IndexError:
            worker = Worker(self, self._new_search())
            self._workers.append(worker)
        meter = worker.search.meter
        meter.poll = lambda work: self._poll(worker, work)
        worker.search.use_memo(self._memo)
        try:
            if self._shares_rows and not worker.work:
                worker.search.hold(self.secrets)
            yield worker
        finally:
            meter.poll = None
            worker.publish()
            self._idle.append(worker)

    @property
    def work(self) -> int:
        """That of all the workers, as each last published it."""
        return sum(worker.work for worker in self._workers)

    def close(self) -> None:
        """Free the frames now: workers and their engine refer to each other."""
        self._workers.clear()
        self._idle.clear()

    def opening(self, guess: bytes, path: Path = ()) -> Opening:
        if (path, guess) not in self._openings:
            self._openings[path, guess] = Opening(self.rules, self.locate(path)[0], guess)
        return self._openings[path, guess]

    def branches(self, guess: bytes, path: Path = ()) -> list[Path]:
        """The paths to the parts that a guess leaves, largest first."""
        return [(*path, (guess, outcome)) for outcome in self.opening(guess, path).parts]

    def locate(self, path: Path) -> tuple[bytes, int]:
        """The secrets and the depth at a path."""
        if not path:
            return self.secrets, 0
        guess, outcome = path[-1]
        return self.opening(guess, path[:-1]).parts[outcome], len(path)

    def _new_search(self) -> Search:
        largest = self.candidates.count()
        return Search(self.pool, self._prices, self._memo, Meter(), largest, self._frame_bytes)

    def _poll(self, worker: "Worker", work: int) -> None:
        worker.publish()
        self.threads.limits.poll(work)
        shared_budget = self.threads.limits.shared_budget
        if shared_budget and self.work > shared_budget:
            raise SpentError
        # The memo starts small and grows with the sets seen, so a small game never pays for more.
        needed = ENTRY_BYTES * sum(each.scans for each in self._workers)
        if self._memo.size < min(needed, self._memo_limit - 64) and self._growing.acquire(False):
            try:
                self._memo = self._memo.grown(min(4 * self._memo.size, self._memo_limit))
            finally:
                self._growing.release()
        worker.search.use_memo(self._memo)


class Worker:
    def __init__(self, engine: Engine, search: Search) -> None:
        self.engine = engine
        self.search = search
        self.work = self.scans = 0

    def publish(self) -> None:
        """Copy the counts for other threads to read: the search writes its own without the GIL."""
        self.work, self.scans = self.search.meter.work, self.search.scans

    def bound(self, task: Task) -> tuple[int, bool]:
        """A lower bound, and whether it is the cost itself."""
        secrets, depth = self.engine.locate(task.path)
        if task.reply is None:
            return self.search.solve(secrets, depth, task.beta, task.effort)
        return self.search.price(secrets, depth, task.reply, task.beta, task.effort, many=True)

    def tree(
        self, path: Path, cost: int, first: bytes | None = None, proven_up_to: int = UNBOUNDED
    ) -> Tree:
        """The tree for a set whose cost is known, and perhaps the guess that it chooses."""
        secrets, depth = self.engine.locate(path)
        search = self.search
        search.learn(secrets, depth, cost)
        return grow(self.engine.rules, secrets, search.choose, depth, proven_up_to, first=first)
