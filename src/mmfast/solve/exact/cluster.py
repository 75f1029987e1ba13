"""Runs a proof's sub-problems on a Dask cluster."""

import logging
import threading
import time
from contextlib import nullcontext, suppress
from typing import Any

from mmfast._util.limits import Limits
from mmfast._util.threads import TICK_SECONDS, Threads
from mmfast._version import __version__
from mmfast.candidates.listing import Candidates
from mmfast.errors import InputError, MmfastError, Remedy, UndecidedError
from mmfast.rules import Move, Rules
from mmfast.solve.exact.engine import Engine, Path, Task
from mmfast.solve.objective import Pricing
from mmfast.solve.request import Request
from mmfast.tree import Tree

CONNECT_SECONDS = 10
FETCH_SECONDS = 0.8
LOOK_SECONDS = 5  # with no result for so long, the scheduler is asked whether anyone works
SILENT_SECONDS = 20  # a worker that has sent no heartbeat for so long is frozen
PATIENCE_SECONDS = 60
LEAST_MEMORY = 1 << 20
Question = tuple[Rules, tuple[Move, ...], Pricing, int]
_engine_lock = threading.Lock()
_engines: dict[Question, Engine] = {}
_log = logging.getLogger("mmfast")


class Cluster:
    """Stands in for a local worker: each call waits for the same call on the cluster.

    A task carries its whole question, so Dask can rerun it anywhere if a worker dies.
    """

    def __init__(self, address: str, engine: Engine, request: Request) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise InputError("a scheduler needs Dask: install mmfast's dask extra") from None
        try:
            self.client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        try:
            self.client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            self.close()
            raise InputError(f"the Dask scheduler at {address} has no workers") from None
        self.question = (engine.rules, engine.candidates.moves, engine.pricing, request.memory)
        # One task more than the cluster has threads hides the round trip.
        limits = Limits(deadline=engine.threads.limits.deadline)
        self.threads = Threads(sum(self.client.nthreads().values()) + 1, limits)
        self.watch = _Watch(self.client)

    def worker(self) -> "nullcontext[Cluster]":
        return nullcontext(self)

    def bound(self, task: Task) -> tuple[int, bool]:
        bound, exact = self._call("bound", task)
        return bound, exact

    def tree(self, path: Path, cost: int, first: bytes | None) -> Tree:
        return Tree(*self._call("tree", path, cost, first))

    def close(self) -> None:
        deadline = time.monotonic() + 2 * CONNECT_SECONDS
        while self.client.status in ("connecting", "closing") and time.monotonic() < deadline:
            time.sleep(TICK_SECONDS)  # Dask logs tracebacks if it is closed while it reconnects
        with suppress(OSError):  # a frozen scheduler says no goodbye
            self.client.close(CONNECT_SECONDS)

    def _call(self, method: str, *arguments: object) -> Any:
        self._check_scheduler()
        future = self.client.submit(_Call(self.question, method, arguments), pure=False)
        finished = threading.Event()
        future.add_done_callback(lambda _: finished.set())
        while True:
            self.threads.limits.poll()
            self.watch.poll()
            if not finished.wait(TICK_SECONDS):
                continue
            try:
                result = future.result(timeout=FETCH_SECONDS)
            except MmfastError:
                raise
            except Exception as error:
                self._check_scheduler()
                # Otherwise the result died with its worker, and Dask is computing it again.
                if future.status in ("error", "cancelled"):
                    raise UndecidedError(f"the cluster failed: {error!r}") from None
            else:
                self.watch.saw_work()
                return result

    def _check_scheduler(self) -> None:
        if self.client.status != "running":
            raise UndecidedError("the cluster failed: its scheduler is gone") from None


class _Watch:
    """Dask waits for ever for a worker that has died, paused or frozen. This gives up."""

    def __init__(self, client: Any) -> None:
        self.client = client
        self.asking = threading.Lock()
        self.looked = time.monotonic()
        self.stalled: float | None = None  # since when

    def saw_work(self) -> None:
        if self.stalled is not None:
            _log.warning("mmfast: the cluster is working again")
        self.looked, self.stalled = time.monotonic(), None

    def poll(self) -> None:
        if time.monotonic() - self.looked > LOOK_SECONDS and self.asking.acquire(False):
            try:
                self._look()
            finally:
                self.asking.release()

    def _look(self) -> None:
        trouble = "the scheduler does not answer"
        with suppress(OSError, RuntimeError, AttributeError):  # a closed client has no scheduler
            ask = self.client.run_on_scheduler
            trouble = self.client.sync(_awaited, ask, callback_timeout=LOOK_SECONDS)
        if not trouble:
            return self.saw_work()
        self.looked = now = time.monotonic()
        if self.stalled is None:
            self.stalled = now
            _log.warning(f"mmfast: {trouble}; waiting {PATIENCE_SECONDS} s for that to change")
        elif now - self.stalled >= PATIENCE_SECONDS:
            raise UndecidedError(
                f"the cluster did no work for {PATIENCE_SECONDS} s: {trouble}",
                Remedy("for a proof that can resume", "checkpoint", "proof.log"),
            )


async def _awaited(run_on_scheduler: Any) -> Any:
    return await run_on_scheduler(_trouble, silent_seconds=SILENT_SECONDS)


def _trouble(dask_scheduler: Any, silent_seconds: float) -> str:
    """Why no task is running, if none is. This runs on the scheduler."""
    heard = [
        each
        for each in dask_scheduler.workers.values()
        if time.time() - each.last_seen < silent_seconds
    ]
    if any(each.processing and each in dask_scheduler.running for each in heard):
        return ""
    if any(each not in dask_scheduler.running for each in heard):
        return "a Dask worker has paused, perhaps for want of memory, and no other is working"
    return "no Dask worker is left that answers and takes the work"


class _Call:
    """One object, since Dask would take tuples among the arguments for tasks of its own."""

    def __init__(self, question: Question, method: str, arguments: tuple[object, ...]) -> None:
        self.version = __version__
        self.question = question
        self.method = method
        self.arguments = arguments

    def __call__(self) -> Any:
        from distributed import get_worker

        if self.version != __version__:
            raise InputError(f"a worker runs mmfast {__version__}, not {self.version}")
        with _engine_lock:
            engine = _engine_for(self.question, get_worker())
        with engine.worker() as worker:
            return getattr(worker, self.method)(*self.arguments)


def _engine_for(question: Question, worker: Any) -> Engine:
    """A worker process keeps its memo from one task to the next."""
    if question not in _engines:
        while _engines:
            _engines.popitem()[1].close()
        rules, moves, pricing, memory = question
        if limit := worker.memory_manager.memory_limit:  # Dask pauses a worker at 80% of it
            room = (limit - worker.monitor.get_process_memory()) // 2
            memory = min(memory, max(room, LEAST_MEMORY))
        threads = Threads(worker.state.nthreads)
        _engines[question] = Engine(
            Candidates(rules, moves), pricing, Request(memory=memory), threads
        )
    return _engines[question]
