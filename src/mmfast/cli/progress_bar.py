"""Draws progress on standard error, on a terminal only."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from mmfast.progress import Progress, Reporter

UNITS = {"days": 86_400, "hours": 3600, "minutes": 60}
QUIET_SECONDS = 0.3  # work that ends sooner draws nothing, and never imports rich
SILENT_SECONDS = 1.0  # work that has reported nothing by then gets a bar without figures


@contextmanager
def progress_bar(stage: str = "working") -> Iterator[Reporter | None]:
    """Shows what the work reports. Until it reports, shows this `stage` and the time so far."""
    if not sys.stderr.isatty():
        yield None
        return
    from threading import Timer

    bar = Bar()
    timer = Timer(SILENT_SECONDS, bar.open, [stage])
    with suppress(RuntimeError):  # where no thread may start, the work goes on without it
        timer.start()
    try:
        yield bar.show
    finally:
        timer.cancel()
        if timer.is_alive():
            timer.join()
        bar.close()


class Bar:
    def __init__(self) -> None:
        from threading import Lock

        self.started = time.monotonic()
        self.display: Any = None
        self._opening = Lock()  # a timer's thread and the work's may both open it

    def open(self, stage: str) -> None:
        with self._opening:
            if self.display is None:
                self._draw(stage)

    def show(self, progress: Progress) -> None:
        if time.monotonic() - self.started < QUIET_SECONDS:
            return
        self.open(progress.stage)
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
        self.task.total, self.task.finished_time = progress.steps, None  # a new stage may follow
        self.display.update(
            self.task.id, description=progress.stage, completed=progress.done, figures=figures
        )

    def close(self) -> None:
        """Erase the bar. If more progress is shown, it comes back after a quiet while."""
        if self.display is not None:
            self.display.stop()
        self.started, self.display = time.monotonic(), None

    def _draw(self, stage: str) -> None:
        from rich import console, progress

        self.display = progress.Progress(
            progress.TextColumn("{task.description}"),
            progress.BarColumn(bar_width=None),
            progress.TextColumn("{task.fields[figures]}"),
            progress.TimeElapsedColumn(),
            console=console.Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            get_time=time.monotonic,
        )
        self.display.add_task(stage, total=None, figures="")
        self.task = self.display.tasks[0]
        self.task.start_time = self.started
        with suppress(RuntimeError):  # without a thread to redraw it, the bar stands still
            self.display.start()


def _in_words(seconds: float) -> str:
    """In the largest unit of which there are two."""
    unit, length = next((each for each in UNITS.items() if seconds >= 2 * each[1]), ("seconds", 1))
    return f"{max(2, seconds / length):,.0f} {unit}"
