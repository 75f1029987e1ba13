"""How long work reports on itself."""

from collections.abc import Callable


class Progress:
    """`done` of `steps` in this `stage`, with the bounds on the total where they are known.

    A long proof also has a rough `seconds_left`, once it has sampled enough sub-problems.
    """

    __slots__ = ("done", "lower", "seconds_left", "stage", "steps", "unit", "upper")

    def __init__(
        self,
        stage: str,
        done: int,
        steps: int | None = None,
        lower: float | None = None,
        upper: float | None = None,
    ) -> None:
        self.stage = stage
        self.done = done
        self.steps = steps
        self.lower = lower
        self.upper = upper
        self.seconds_left: float | None = None
        self.unit = "sub-problems"  # what is counted where `steps` is unknown

    def __repr__(self) -> str:
        return f"Progress({self.stage!r}, {self.done}, {self.steps}, {self.lower}, {self.upper})"


Reporter = Callable[[Progress], object]


def report_nothing(progress: Progress) -> None:
    """The reporter for work that nobody watches."""
