"""The compiled search for one position and pricing, as workers that share a memo."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from mmfast._core.growing import grow
from mmfast._core.meter import Meter
from mmfast._core.pool import Pool
from mmfast._core.scan.choice import scanner_for
from mmfast._core.search.memo import Memo
from mmfast._core.search.problem import UNBOUNDED, Problem
from mmfast._core.search.searcher import Search
from mmfast._util.limits import SpentError
from mmfast._util.machine import search_memory
from mmfast._util.threads import Threads
from mmfast.candidates.listing import Candidates
from mmfast.candidates.pool import MOST_PARTS, has_few_parts, pool_of
from mmfast.errors import Remedy, TooLargeError
from mmfast.rules import each_code
from mmfast.solve.objective import Pricing
from mmfast.solve.opening import Opening
from mmfast.solve.request import Request
from mmfast.tree import Tree
from mmfast.weights import Number

FIRST_MEMO_BYTES = 1 << 17
ENTRY_BYTES = 32
MANY_OUTCOMES_SCALE = 8

Path = tuple[tuple[bytes, int], ...]  # guesses and their outcomes, from the position on


class Task(NamedTuple):
    """A sub-problem: bound the set at `path`, or one `reply` to it, with this effort."""

    path: Path
    reply: bytes | None
    effort: int
    beta: int


class SharedMemo:
    """The memo of one position's searches. It starts small and grows with the sets seen."""

    def __init__(self, most_bytes: int) -> None:
        self.most_bytes = most_bytes
        self.memo = Memo(min(FIRST_MEMO_BYTES, most_bytes))
        self._growing = threading.Lock()

    def make_room(self, entries: int) -> None:
        needed = min(ENTRY_BYTES * entries, self.most_bytes - 64)
        if self.memo.size < needed and self._growing.acquire(False):
            try:
                self.memo = self.memo.grown(min(4 * self.memo.size, self.most_bytes))
            finally:
                self._growing.release()


class Engine:
    """Describes a position to the core, and lends each thread a search of it."""

    def __init__(
        self, candidates: Candidates, pricing: Pricing, request: Request, threads: Threads
    ) -> None:
        if not has_few_parts(candidates):
            raise TooLargeError(
                f"with a mark for each of {candidates.rules.pegs} pegs, the search takes at most "
                f"{MOST_PARTS} candidates, not {candidates.rough_count():,}: "
                "play another move first",
                Remedy("for advice without a search", "strategy", "entropy"),
            )
        self.candidates = candidates
        self.pricing = pricing
        self.request = request
        self.threads = threads
        self.rules = candidates.rules
        self.secrets = candidates.codes()
        pool, weights = self._pool(), candidates.whole_weights
        if weights and pricing.dropped_bits:
            weights = [weight >> pricing.dropped_bits for weight in weights]
        self._weights = weights and dict(
            zip(each_code(self.secrets, self.rules.pegs), weights, strict=True)
        )
        self.problem = Problem(pool, self.secrets, weights, pricing.prices, pricing.limit)
        self.scanner = scanner_for(self.problem)
        # With weights, the search is asked which of two secrets to guess. Without, either will do.
        self.fewest_asked = 2 if weights else 3
        # Many outcomes make a set quick to solve, so it must be larger to be worth handing out.
        self.task_scale = MANY_OUTCOMES_SCALE if pool.scorer.has_many_outcomes else 1
        # With no symmetry to thin them, each branch's own frame would cost more than one for all.
        self._shares_frame = pool.scorer.has_many_outcomes and bool(self.rules.pool.words)
        # A growing memo is briefly held twice, and a frame has smaller ones nested in it.
        memory = search_memory(request.memory)
        self.shared = SharedMemo(memory * 2 // 5)
        self._frame_bytes = memory // (4 * threads.count)
        self._budget: int | None = None  # of work, for all its workers
        self._workers: list[Worker] = []
        self._idle: list[Worker] = []
        self._openings: dict[tuple[Path, bytes], Opening] = {}

    def under(self, pricing: Pricing) -> "Engine":
        """An engine for the same position. With the same prices, it shares this one's memo."""
        other = Engine(self.candidates, pricing, self.request, self.threads)
        if pricing.prices == self.pricing.prices:
            other.shared = self.shared
        return other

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
        worker.search.use_memo(self.shared.memo)
        try:
            if self._shares_frame and not worker.work:
                worker.search.hold(self.secrets)
            yield worker
        finally:
            meter.poll = None
            worker.publish()
            self._idle.append(worker)

    @contextmanager
    def budget_of(self, budget: int) -> Iterator[None]:
        """Gives up on the block once it has done this much work, or if the game is too deep."""
        limits, self._budget = self.threads.limits, self.work + budget
        try:
            yield
        except (SpentError, TooLargeError):
            limits.poll(max((worker.work for worker in self._workers), default=0))
        finally:
            self._budget = None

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

    def locate(self, path: Path) -> tuple[bytes, bytes]:
        """The secrets at a path, and the guesses on the way there."""
        if not path:
            return self.secrets, b""
        guess, outcome = path[-1]
        return self.opening(guess, path[:-1]).parts[outcome], b"".join(each for each, _ in path)

    def count(self, path: Path) -> int:
        return len(self.locate(path)[0]) // self.rules.pegs

    def mass(self, path: Path) -> int:
        """The weight of the secrets at a path, as the search counts it."""
        if not self._weights:
            return self.count(path)
        return sum(map(self._weights.__getitem__, each_code(self.locate(path)[0], self.rules.pegs)))

    def total(self, cost: int) -> Number:
        """The total of a tree of this cost, where every price is 1."""
        return self.rules.weights.total(cost) if self.rules.weights else cost

    def _pool(self) -> Pool:
        # The other rules are read from their own table, or scored faster than a matrix is read.
        matrix = self.request.matrix if self.rules.rule.is_symmetric else None
        pool = pool_of(self.candidates, shared=matrix is None)
        if matrix is not None:
            axes = (Pool(each, Candidates(each).codes()) for each in (self.rules.pool, self.rules))
            pool.read_from(matrix, *axes)
        return pool

    def _new_search(self) -> Search:
        return Search(self.problem, self.scanner, self.shared.memo, Meter(), self._frame_bytes)

    def _poll(self, worker: "Worker", work: int) -> None:
        worker.publish()
        self.threads.limits.poll(work)
        for budget in (self._budget, self.threads.limits.shared_budget):
            if budget is not None and self.work > budget:
                raise SpentError
        self.shared.make_room(sum(each.scans for each in self._workers))
        worker.search.use_memo(self.shared.memo)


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
        secrets, played = self.engine.locate(task.path)
        if task.reply is None:
            return self.search.solve(secrets, played, task.beta, task.effort)
        return self.search.price(secrets, played, task.reply, task.beta, task.effort, many=True)

    def tree(
        self, path: Path, cost: int, first: bytes | None = None, proven_up_to: int = UNBOUNDED
    ) -> Tree:
        """The tree for a set whose cost is known, and perhaps the guess that it chooses."""
        engine, choose = self.engine, self.search.choose
        secrets, played = engine.locate(path)
        if first is None and engine.count(path) >= engine.fewest_asked:
            first = choose(secrets, played, cost)
        return grow(engine.rules, secrets, choose, played, proven_up_to, engine.fewest_asked, first)
