"""The keywords that say how to solve a position."""

from typing import TypedDict

from mmfast._util.checks import FilePath
from mmfast.matrix import FeedbackMatrix
from mmfast.progress import Reporter
from mmfast.strategy import Strategy


class Options(TypedDict, total=False):
    """The keywords of `Position.best`, `Position.build` and `Position.strategy`."""

    objective: str | None
    max_guesses: int | None
    opponent: Strategy | FilePath | None
    first: str | None
    time: float | None
    threads: int | None
    memory: int | None
    matrix: FeedbackMatrix | FilePath | None
    checkpoint: FilePath | None
    scheduler: str | None
    progress: Reporter | None
    seed: int | None
