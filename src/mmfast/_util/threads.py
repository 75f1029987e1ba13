"""Runs work on threads so that an error or Ctrl-C stops all of it at once."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from mmfast._util.limits import Limits
from mmfast.errors import Remedy, TooLargeError

Item = TypeVar("Item")
Result = TypeVar("Result")
TICK_SECONDS = 0.1


@contextmanager
def starting_threads(count: int) -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:
        cause = f"the system would not start a thread ({error})"
        if count > 1:
            raise TooLargeError(cause, Remedy("for fewer threads", "threads", 1)) from None
        raise TooLargeError(f"{cause}: raise its limit on processes or memory") from None


class Threads:
    """The work must poll `limits`, through which a failure on one thread halts the others."""

    def __init__(self, count: int = 1, limits: Limits | None = None) -> None:
        self.count = count
        self.limits = limits or Limits()

    def map(
        self,
        function: Callable[[Item], Result],
        items: Sequence[Item],
        tick: Callable[[int], object] = lambda done: None,
    ) -> list[Result]:
        """Apply the function to the items, starting them in order. `tick` runs on this thread."""
        if self.count == 1 or len(items) < 2:
            results: list[Result] = []
            for item in items:
                tick(len(results))
                results.append(function(item))
            return results
        # Imported late, as it brings in logging, which takes longer than most searches.
        from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait

        executor = ThreadPoolExecutor(self.count, "mmfast")
        try:
            with starting_threads(self.count):
                futures = [executor.submit(function, item) for item in items]
            while True:
                done, running = wait(futures, TICK_SECONDS, FIRST_EXCEPTION)
                for future in done:
                    future.result()
                if not running:
                    return [future.result() for future in futures]
                tick(len(done))
        finally:
            self.limits.halted = True
            executor.shutdown(cancel_futures=True)
            self.limits.halted = False
