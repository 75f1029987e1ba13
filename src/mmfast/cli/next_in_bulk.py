"""mmfast next --jsonl"""

import io
import sys
from argparse import Namespace
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, nullcontext
from typing import Any, cast

from mmfast._util.checks import file_name
from mmfast._util.files import reading
from mmfast._util.input_warnings import collecting
from mmfast.advice import Advice
from mmfast.bulk import LogReader, Played, Row, logged_keys
from mmfast.cli.game_logs import RowPrinter, refuse_one_game
from mmfast.cli.game_options import game_settings, read_game, standard_input
from mmfast.cli.progress_bar import Bar
from mmfast.cli.search_options import search_settings
from mmfast.errors import InputError, MmfastError
from mmfast.many import Adviser, Batch, Result
from mmfast.options import Options
from mmfast.parse.game_log import Entry
from mmfast.replies import result_reply

BLOCK_BYTES = 1 << 20
REPLY_KEYS = {*Advice.__annotations__, "won", "mean", "also_fit", "moves", "warnings"}
ROW_KEYS = {*REPLY_KEYS, "line", "item", "error"}


def advise_in_bulk(arguments: Namespace) -> None:
    refuse_one_game(arguments)
    if arguments.source is not None:
        raise InputError("--jsonl searches for its advice, so it cannot follow --from")
    game, settings = read_game(arguments), search_settings(arguments)
    reader, printer = LogReader(game, game_settings(arguments)), RowPrinter(arguments)
    strategy, options, bar = settings.pop("strategy", "auto"), cast(Options, settings), Bar()
    options["progress"] = bar.show if sys.stderr.isatty() else None
    adviser, blocks = Adviser(game, strategy, options), _blocks(arguments.jsonl)
    with closing(bar), closing(adviser), closing(blocks):
        rows = Rows(reader, adviser, printer, bar if sys.stdout.isatty() else None)
        try:
            for entry in reader.entries(io.BufferedReader(BlockFile(blocks, rows.flush))):
                rows.add(entry)
        except MmfastError:  # the log cannot be read on, but the games before it can be answered
            rows.flush()
            raise
        rows.flush()
    printer.finish(malformed="left out", failed="got no advice")


class Rows:
    """Prints a row for each game, in the log's order, while later games are being answered."""

    def __init__(
        self, reader: LogReader, adviser: Adviser, printer: RowPrinter, bar: Bar | None
    ) -> None:
        """The bar is given if it shares a terminal with the rows, and so must make way for them."""
        self.reader, self.adviser, self.printer, self.bar = reader, adviser, printer, bar
        self._batch = Batch()
        self._waiting: deque[tuple[Entry, Played | Row, list[str]]] = deque()

    def add(self, entry: Entry) -> None:
        played: Played | Row
        with collecting() as warnings:
            try:
                played = self.reader.played(entry, needs_every_clue=True)
                self._batch.add(played.position)
            except MmfastError as error:
                played = {**entry.place, "error": error.as_dict()}
        self._waiting.append((entry, played, warnings))
        if len(self._batch.moves) >= self.adviser.batch_size:
            self._print_results(wait=False)

    def flush(self) -> None:
        self._print_results(wait=True)
        sys.stdout.flush()

    def _print_results(self, *, wait: bool) -> None:
        batch, self._batch = self._batch, Batch()
        self._print_unread()
        for result in self.adviser.results(batch, wait=wait):
            entry, played, warnings = self._waiting.popleft()
            assert isinstance(played, Played)
            self._print(entry, _reply(entry, played, result), warnings)
            self._print_unread()

    def _print_unread(self) -> None:
        while self._waiting and isinstance(fault := self._waiting[0][1], dict):
            entry, _, warnings = self._waiting.popleft()
            self._print(entry, fault, warnings)

    def _print(self, entry: Entry, reply: Row, warnings: list[str]) -> None:
        if warnings:
            reply["warnings"] = warnings + reply.get("warnings", [])
        if self.bar:
            self.bar.close()
        self.printer.print(logged_keys(entry, ROW_KEYS) | reply, flush=False)


def _reply(entry: Entry, played: Played, result: Result) -> Row:
    if isinstance(result, MmfastError):
        return {**entry.place, "error": result.as_dict()}
    with collecting():  # the warnings of the command as a whole are not this game's
        reply = result_reply(played.position, result)
    return reply | {"moves": played.with_logged_keys(reply["moves"], ("guess", "feedback"))}


def _blocks(name: str) -> Generator[bytes, None, None]:
    """What the file has ready each time, without waiting for a whole block."""
    with nullcontext(standard_input()) if name == "-" else reading(file_name(name)) as file:
        while block := cast(io.BufferedIOBase, file).read1(BLOCK_BYTES):
            yield block


class BlockFile(io.RawIOBase):
    """A file made of blocks, which calls a function before it asks for the next.

    A bot may wait for its answers before it sends more, so they must be out by then.
    """

    def __init__(self, blocks: Iterator[bytes], before_reading: Callable[[], None]) -> None:
        self._blocks, self._before_reading = blocks, before_reading
        self._block = io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if count := self._block.readinto(buffer):
            return count
        self._before_reading()
        self._block = io.BytesIO(next(self._blocks, b""))
        return self._block.readinto(buffer)
