"""Runs searches in other processes, where they hold up no look-up and can be stopped at once."""

import os
import pickle
from collections.abc import Awaitable, Callable
from contextlib import suppress
from subprocess import PIPE
from typing import Any

import anyio
from anyio import to_thread

from mmfast._util.checks import shown, whole_number
from mmfast._util.machine import MAX_THREADS, thread_count
from mmfast._util.processes import start_module
from mmfast.errors import InputError, MmfastError, TooLargeError, UndecidedError
from mmfast.web.answers import Answer, Reply, refusal, reply
from mmfast.web.questions import Question

WAITING_PER_SEARCH = 16


class BusyError(MmfastError):
    kind = "busy"


class _Process:
    """Ours, since anyio's pool loses a process if a call is cancelled while that one starts."""

    def __init__(self) -> None:
        module = "mmfast.web.search_process"
        self._child: Any = start_module(module, str(os.getpid()), stdin=PIPE, stdout=PIPE)

    def is_alive(self) -> bool:
        return self._child.poll() is None

    def call(self, *function_and_arguments: object) -> Any:
        pickle.dump(function_and_arguments, self._child.stdin)
        self._child.stdin.flush()
        return pickle.load(self._child.stdout)

    def kill(self) -> None:
        with suppress(OSError):
            self._child.kill()

    def end(self) -> None:
        with suppress(OSError), self._child:  # which closes the pipes, and waits
            self.kill()


class Workers:
    def __init__(self, searches: int | None, seconds: float) -> None:
        if isinstance(seconds, bool) or not isinstance(seconds, int | float) or not seconds > 0:
            raise InputError(f"time must be a number of seconds above 0, not {shown(seconds)}")
        if searches is None:
            searches = max(1, thread_count() - 1)  # a core is left for look-ups
        self.seconds = seconds
        self._turns = anyio.Semaphore(whole_number("searches", searches, 1, MAX_THREADS))
        self._waiters = anyio.CapacityLimiter(searches)  # threads apart from those of look-ups
        self._idle: list[_Process] = []
        self._room = searches * (1 + WAITING_PER_SEARCH)
        self._accepted: set[anyio.CancelScope] = set()

    async def run(
        self, answer: Answer, question: Question, hang_up: Callable[[], Awaitable[object]]
    ) -> Reply:
        """The reply, unless `hang_up` returns first: then nobody wants it, and the work stops."""
        if len(self._accepted) >= self._room:
            return refusal(BusyError("too many searches are waiting: try again shortly"))
        result = refusal(BusyError("the server is stopping"))
        async with anyio.create_task_group() as tasks:

            async def stop_on_hang_up() -> None:
                await hang_up()
                tasks.cancel_scope.cancel()

            tasks.start_soon(stop_on_hang_up)
            self._accepted.add(tasks.cancel_scope)
            try:
                async with self._turns:
                    result = await self._search(answer, question)
            finally:
                self._accepted.remove(tasks.cancel_scope)
                tasks.cancel_scope.cancel()
        return result

    def stop(self) -> None:
        """End every search now, so that the server need not wait for them."""
        self._room = 0
        for scope in self._accepted:
            scope.cancel()
        while self._idle:
            self._idle.pop().end()

    async def _search(self, answer: Answer, question: Question) -> Reply:
        try:
            with anyio.fail_after(self.seconds):
                return await self._in_a_process(answer, question)
        except TimeoutError:
            return refusal(
                UndecidedError(
                    f"no answer within this server's limit of {self.seconds:g} s: "
                    "play another move first, or ask on the command line"
                )
            )
        except (OSError, EOFError, pickle.UnpicklingError):
            return refusal(TooLargeError("the search was stopped, perhaps for want of memory"))

    async def _in_a_process(self, answer: Answer, question: Question) -> Reply:
        """However the call ends, its process is then idle or gone."""
        while self._idle and not self._idle[-1].is_alive():
            self._idle.pop().end()
        process = self._idle.pop() if self._idle else _Process()
        try:
            result: Reply | Exception = await to_thread.run_sync(
                process.call,
                reply,
                answer,
                question,
                abandon_on_cancel=True,
                limiter=self._waiters,
            )
        except BaseException:
            process.kill()  # first, as the abandoned call may keep its place among the waiters
            with anyio.CancelScope(shield=True):
                await to_thread.run_sync(process.end, limiter=self._waiters)
            raise
        self._idle.append(process)
        if isinstance(result, Exception):
            raise result
        return result
