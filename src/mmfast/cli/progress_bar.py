"""Draws progress on standard error, on a terminal only."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from mmfast.progress import Progress, Reporter

UNITS = {"days": 86_400, "hours": 3600, "minutes": 60}
QUIET_SECONDS = 0.3  # work that ends sooner draws nothing, and never imports rich


@contextmanager
def progress_bar() -> Iterator[Reporter | None]:
    if not sys.stderr.isatty():
        yield None
        return
    bar = Bar()
    try:
        yield bar.show
    finally:
        bar.close()


class Bar:
    def __init__(self) -> None:
        self.started = time.monotonic()
        self.display: Any = None

    def show(self, progress: Progress) -> None:
        if self.display is None:
            if time.monotonic() - self.started < QUIET_SECONDS:
                return
            self._open(progress.steps)
        done = f"{progress.done:,} {progress.unit}"
        if progress.steps is not None:
            done = f"{progress.done:,} of {progress.steps:,}"
        bounds = [
            f"{sign} {bound:,}"
            for sign, bound in (("at least", progress.lower), ("at most", progress.upper))
            if bound is not None
        ]
        figures = done + (f"; total {', '.join(bounds)}" if bounds else "")
        if progress.seconds_left:
            figures += f"; roughly {_in_words(progress.seconds_left)} left"
        self.task.total = progress.steps
        self.display.update(
            self.task.id, description=progress.stage, completed=progress.done, figures=figures
        )

    def close(self) -> None:
        """Erase the bar. If more progress is shown, it comes back after a quiet while."""
        if self.display is not None:
            self.display.stop()
        self.started, self.display = time.monotonic(), None

    def _open(self, steps: int | None) -> None:
        from rich import console, progress

        from mmfast._util.threads import starting_threads

        self.display = progress.Progress(
            progress.TextColumn("{task.description}"),
            progress.BarColumn(bar_width=None),
            progress.TextColumn("{task.fields[figures]}"),
            console=console.Console(stderr=True),
            transient=True,
            redirect_stdout=False,
        )
        self.display.add_task("", total=steps, figures="")
        self.task = self.display.tasks[0]
        with starting_threads(1):
            self.display.start()


def _in_words(seconds: float) -> str:
    """In the largest unit of which there are two."""
    unit, length = next((each for each in UNITS.items() if seconds >= 2 * each[1]), ("seconds", 1))
    return f"{max(2, seconds / length):,.0f} {unit}"
