"""Advises on a stream of positions, in order, on several threads and in bounded memory."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import lru_cache
from itertools import groupby, islice, starmap
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from mmfast._core.search.memo import Memo
from mmfast._util.checks import listed
from mmfast._util.limits import Limits
from mmfast._util.machine import search_memory
from mmfast._util.threads import TICK_SECONDS, starting_threads
from mmfast.advice import Advice
from mmfast.board import Board
from mmfast.errors import InputError, MmfastError
from mmfast.parse.move_lists import MoveListReader
from mmfast.parse.settings import UNDECIDED
from mmfast.position import Position, after_all, board_of
from mmfast.progress import Progress, report_nothing
from mmfast.rules import Move, Moves
from mmfast.solve.exact import small
from mmfast.solve.lookup import find_node
from mmfast.solve.options import read_request

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

    from mmfast.game import Game
    from mmfast.options import Options

Result = Advice | MmfastError
Answers = list[Result | None]  # None for a position that is still to be answered

BATCH_SECONDS = 0.02  # long enough to pay for handing it out, and short enough to share fairly
LARGEST_BATCH = 256
BATCHES_PER_THREAD = 8  # in hand at once, so that one slow batch does not idle the other threads
MEMO_BYTES = 1 << 24
OWN_MEMO_FROM = 100  # positions of one game; fewer do as well with the small memo of `best`
REMEMBERED = 1 << 12  # answers to positions that are not small


class Batch:
    """Some positions, as the moves of each and the empty board of its game."""

    def __init__(self) -> None:
        self.boards: list[Board] = []
        self.moves: list[Moves] = []

    def add(self, position: Position) -> None:
        self.boards.append(position._game._board)
        self.moves.append(position._moves)


class GameAdviser:
    """Answers positions of one game as `Position.best` does. Threads may share it."""

    def __init__(self, game: Game, strategy: object, options: Options, limits: Limits) -> None:
        self.game, self.strategy, self.options, self.limits = game, strategy, options, limits
        self.request = request = game.start()._request(strategy, options)
        # These searches may last for hours, and only the main thread hears Ctrl-C. They use all
        # threads themselves. A user's scoring function may not be safe to call from several.
        self.needs_main_thread = bool(
            request.method in (None, "optimal", "custom") or request.seconds or request.is_resumable
        )
        # Where accents are undecided, each position must first be checked on its own.
        is_direct = small.may_serve(request) and game._board.notation.accents != UNDECIDED
        self._small = small.small_search(game._rules) if is_direct else None
        self._memo: Memo | None = None
        self._asked = 0
        self._remembered = lru_cache(REMEMBERED)(self._advise)

    def together(self, positions: list[Moves]) -> Answers:
        """The advice that a table or the search of small positions gives."""
        answers: Answers = [None] * len(positions)
        if self._small is None:
            return answers
        rules, alphabet, win = self.game._rules, self.game._alphabet, self.game._win
        request, start, asked, places = self.request, find_node(rules, ()), [], []
        is_plain = request.objective.is_plain
        for place, moves in enumerate(positions):
            entry = start
            for move in moves:
                if not (entry := entry and entry.follow(move)):
                    break
            if entry:
                if is_plain and request.method == "auto":
                    answers[place] = entry.advice(alphabet)
            elif moves and moves[-1][1][0] != win:
                asked.append(moves)
                places.append(place)
        self._asked += len(asked)
        if self._memo is None and self._asked >= OWN_MEMO_FROM:
            self._memo = Memo(min(MEMO_BYTES, search_memory(request.memory) // 2))
        found = self._small.prove(asked, self._memo, self.limits)
        for place, moves, proven in zip(places, asked, found, strict=True):
            if proven and is_plain:
                answers[place] = small.plain_advice(proven, alphabet)
            elif proven:
                answers[place] = small.advice_from(proven, rules, moves, request, alphabet)
        return answers

    def alone(self, moves: Moves) -> Result:
        try:
            return self._remembered(moves)
        except MmfastError as error:
            return error

    def _advise(self, moves: Moves) -> Advice:
        position, at_start = Position(self.game, tuple(starmap(Move, moves))), self.request
        opened = (lambda _: at_start.objective.opponent), (lambda _: at_start.matrix)
        request = read_request(board_of(position), self.strategy, dict(self.options), *opened)
        if not self.needs_main_thread:
            request = request._replace(threads=1, report=report_nothing)
        return position._advise(request, self.options.get("first"))


class Adviser:
    """Takes batches of positions, and gives their results in the same order.

    Threads answer the batches while the caller reads the next ones. A batch should have
    `batch_size` positions. That follows the time that they take, and changes no answer.
    """

    def __init__(
        self, game: Game, strategy: object, options: Options, count: int | None = None
    ) -> None:
        self._limits = limits = Limits()
        self._adviser_of = lru_cache(small.MOST_GAMES)(
            lambda board: GameAdviser(game._of(board), strategy, options, limits)
        )
        request = self._adviser_of(game._board).request
        self._threads, self._report = request.threads, request.report
        self._count, self._done, self.batch_size = count, 0, 1
        self._running: deque[tuple[Batch, Future[Answers]]] = deque()
        self._executor: ThreadPoolExecutor | None = None

    def results(self, batch: Batch, *, wait: bool = False) -> Iterator[Result]:
        """Add a batch, and give the results that are ready; with `wait`, all that are left."""
        if self._threads == 1 or (wait and not self._running and len(batch.moves) < 2):
            yield from self._finish(batch, self._answer(batch, is_main_thread=True))
            return
        self._running.append((batch, self._submit(batch)))
        most = 0 if wait else BATCHES_PER_THREAD * self._threads
        while self._running and (len(self._running) > most or self._running[0][1].done()):
            batch, future = self._running.popleft()
            yield from self._finish(batch, self._wait_for(future))

    def close(self) -> None:
        """Stop the threads. One that is on a larger position finishes that first."""
        self._limits.halted = True
        if self._executor:
            self._executor.shutdown(wait=False, cancel_futures=True)

    def _submit(self, batch: Batch) -> Future[Answers]:
        from concurrent.futures import ThreadPoolExecutor  # slow to import

        self._executor = self._executor or ThreadPoolExecutor(self._threads, "mmfast")
        with starting_threads(self._threads):
            return self._executor.submit(self._answer, batch, is_main_thread=False)

    def _wait_for(self, future: Future[Answers]) -> Answers:
        while True:
            try:
                return future.result(TICK_SECONDS)
            except TimeoutError:
                self._show_progress()

    def _answer(self, batch: Batch, *, is_main_thread: bool) -> Answers:
        started, answers = time.perf_counter(), Answers()
        for board, run in groupby(zip(batch.boards, batch.moves, strict=True), itemgetter(0)):
            answers += self._answer_on(board, list(map(itemgetter(1), run)), is_main_thread)
        if answers:
            fitting = int(len(answers) * BATCH_SECONDS / max(time.perf_counter() - started, 1e-6))
            self.batch_size = max(1, min(fitting, 2 * self.batch_size, LARGEST_BATCH))
        return answers

    def _answer_on(self, board: Board, positions: list[Moves], is_main_thread: bool) -> Answers:
        """The main thread leaves larger positions for `_finish`, which gives each at once."""
        try:
            adviser = self._adviser_of(board)
        except MmfastError:  # the options do not suit this game, as `_finish` will say
            return [None] * len(positions)
        answers = adviser.together(positions)
        if not (is_main_thread or adviser.needs_main_thread):
            for place, answer in enumerate(answers):
                if answer is None:
                    self._limits.poll()
                    answers[place] = adviser.alone(positions[place])
        return answers

    def _finish(self, batch: Batch, answers: Answers) -> Iterator[Result]:
        for place, answer in enumerate(answers):
            if answer is None:
                self._show_progress(place)
                try:
                    answer = self._adviser_of(batch.boards[place]).alone(batch.moves[place])
                except MmfastError as error:
                    answer = error
            yield answer
        self._done += len(answers)
        self._show_progress()

    def _show_progress(self, more: int = 0) -> None:
        progress = Progress("advising", self._done + more, self._count)
        progress.unit = "positions"
        self._report(progress)


def best_many(
    game: Game, positions: Iterable[Any], strategy: object, options: Options
) -> Iterator[Advice]:
    """The arguments are checked at once, and the positions as they are read."""
    count = len(positions) if isinstance(positions, list | tuple) else None
    given = listed("positions", positions)
    return _advice(Adviser(game, strategy, options, count), game, given)


def _advice(adviser: Adviser, game: Game, given: Iterator[Any]) -> Iterator[Advice]:
    reader, number, is_last = MoveListReader(game._board), 0, False
    with closing(adviser):
        while not is_last:
            batch, size, fault = Batch(), adviser.batch_size, None
            try:
                _read_into(batch, game, reader, islice(given, size))
            except MmfastError as error:
                fault = error
            is_last = len(batch.moves) < size
            for result in adviser.results(batch, wait=is_last):
                number += 1
                if isinstance(result, MmfastError):
                    raise result.at(f"position {number}")
                yield result
    if fault:
        raise fault.at(f"position {number + 1}")


def _read_into(batch: Batch, game: Game, reader: MoveListReader, given: Iterator[Any]) -> None:
    for each in given:
        if isinstance(each, Position):
            if each._game is not game and each._game._rules != game._rules:
                raise InputError(f"it belongs to another game: {each.game!r}")
            batch.add(each)
        elif type(each) in (list, tuple) and (moves := reader.read(each)):
            batch.boards.append(game._board)
            batch.moves.append(moves)
        else:
            batch.add(after_all(game.start(), each))
