"""Opens HDF5 for writing so that nothing raises inside the library.

HDF5 does not recover from a write that fails beneath it: closing the file then crashes the
process. So a full disk and Ctrl-C are held back, and raised between calls instead.
"""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO

import h5py

from mmfast.storage.seal import BLOCK_SIZE


class _Unfailing:
    """A file that pretends every call worked, and remembers the first that did not."""

    def __init__(self, file: BinaryIO) -> None:
        self.file = file
        self.failure: BaseException | None = None

    def __getattr__(self, name: str) -> Callable[..., Any]:
        method = getattr(self.file, name)

        def call(*arguments: Any) -> Any:
            try:
                return method(*arguments)
            except OSError as error:
                self.failure = self.failure or error
                return 0

        return call

    def check(self) -> None:
        if self.failure:
            raise self.failure

    def interrupt(self, *_: object) -> None:
        self.failure = KeyboardInterrupt()


@contextmanager
def writing_hdf5(target: BinaryIO) -> Iterator[tuple[Any, Callable[[], None]]]:
    """The h5py file, and a check to call between long writes."""
    guarded = _Unfailing(target)
    holds_interrupts = (
        threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    )
    if holds_interrupts:
        signal.signal(signal.SIGINT, guarded.interrupt)
    try:
        with h5py.File(guarded, "w", userblock_size=BLOCK_SIZE) as file:
            yield file, guarded.check
    finally:
        if holds_interrupts:
            signal.signal(signal.SIGINT, signal.default_int_handler)
    guarded.check()


def write_rules(attributes: Any, game: dict[str, Any]) -> None:
    if "symbols" in game:
        attributes["colors"] = len(game["symbols"])
    for name, value in game.items():
        if name not in ("words", "guess_words", "table", "weights"):  # too long for an attribute
            attributes[name] = value
