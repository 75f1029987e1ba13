"""Decides whether any tree keeps to a limit on guesses, whatever its total."""

from typing import TYPE_CHECKING

from mmfast.progress import Progress, Reporter, report_nothing
from mmfast.rules import each_code
from mmfast.solve.exact.engine import Engine, Path

if TYPE_CHECKING:
    from mmfast.storage.checkpoint import Checkpoint

WHOLE_SET = 255  # a set of up to this size is one sub-problem
LONGEST_RUN = 64  # of guesses, in one sub-problem


class FitSearch:
    """Repeats the top levels of the compiled depth search, so that threads and a checkpoint can
    share its work, and a long one can report progress.
    """

    def __init__(
        self,
        engine: Engine,
        first: bytes | None,
        checkpoint: "Checkpoint | None" = None,
        report: Reporter = report_nothing,
    ) -> None:
        self.engine = engine
        self.first = first
        self.checkpoint = checkpoint
        self.report = report

    def fits(self, limit: int) -> bool:
        """Whether some tree keeps to the limit. False is proven too."""
        if self.first:
            return limit > 0 and self._opening_fits(self.first, limit)
        if self._is_small(()):
            return self._any_fits((), b"", limit)
        openings = self._ranked((), limit)
        if len(openings) > LONGEST_RUN:
            return self._share_out((), openings, limit)
        return any(self._opening_fits(guess, limit) for guess in openings)

    def _opening_fits(self, guess: bytes, limit: int) -> bool:
        """The largest branch is the likeliest not to fit, and it comes first."""
        return all(
            self._any_fits(path, b"", limit)
            if self._is_small(path)
            else self._share_out(path, self._ranked(path, limit), limit)
            for path in self.engine.branches(guess)
        )

    def _share_out(self, path: Path, guesses: list[bytes], limit: int) -> bool:
        """The first guess mostly fits if any does, so it goes alone. The runs then grow longer."""
        threads, done = self.engine.threads, 0
        while done < len(guesses):
            self.report(Progress(f"a tree within {limit}", done, len(guesses)))
            length = min(LONGEST_RUN, 1 + done // 8)
            end = min(len(guesses), done + length * (4 * threads.count if done else 1))
            runs = [b"".join(guesses[at : at + length]) for at in range(done, end, length)]
            if any(threads.map(lambda run: self._any_fits(path, run, limit), runs)):
                return True
            done = end
        return False

    def _any_fits(self, path: Path, guesses: bytes, limit: int) -> bool:
        """Whether one of these guesses fits, or with none given, whether any does."""
        name = ("fits", limit, path, guesses)  # this is part of the checkpoint's format
        if self.checkpoint and (known := self.checkpoint.recall(name, 0)):
            return bool(known[0])
        with self.engine.worker() as worker:
            fits = bool(worker.search.fitting_guess(*self.engine.locate(path), limit, guesses))
        if self.checkpoint:
            self.checkpoint.record(name, 0, fits, True)
        return fits

    def _ranked(self, path: Path, limit: int) -> list[bytes]:
        with self.engine.worker() as worker:
            codes = worker.search.ranked_codes(*self.engine.locate(path), limit)
        return each_code(codes, self.engine.rules.pegs)

    def _is_small(self, path: Path) -> bool:
        return self.engine.count(path) <= WHOLE_SET
