"""Measures strategies by playing them, on one game or on a grid of sizes."""

from __future__ import annotations

import os
from collections.abc import Iterable
from math import sqrt
from time import perf_counter
from typing import TYPE_CHECKING, Any, Unpack

from mmfast._util.checks import FilePath, file_name, plain, shown, whole_number
from mmfast._util.record import Record
from mmfast.errors import InputError, MmfastError
from mmfast.game import Game
from mmfast.position import Position, request_of, unfinished
from mmfast.progress import Progress, Reporter
from mmfast.solve.names import STRATEGIES
from mmfast.strategy import Strategy, plan_of

if TYPE_CHECKING:
    from mmfast.plan import Plan
    from mmfast.solve.request import Options, Request, Scoring

    Player = str | Scoring | Strategy | FilePath

MAX_GAMES = 1_000_000
RULES = ("repeats", "leading_zero", "guesses", "feedback")


class Simulation(Record):
    """How one strategy fared. `histogram[i]` is the number of games won at guess i + 1.

    `stderr` is the standard error of `mean`: 0 where the mean is exact, None for a single game.
    `seconds` is the time a game: the wall time of the whole run over the number of games.
    """

    pegs: int
    colors: int
    strategy: str
    games: int
    exhaustive: bool
    seed: int | None
    mean: float
    stderr: float | None
    worst: int
    histogram: tuple[int, ...]
    seconds: float


class Sweep(Record):
    """Simulations side by side. See `sweep`."""

    simulations: tuple[Simulation, ...]

    def save_csv(self, path: FilePath) -> None:
        """Write a row for each simulation."""
        from mmfast._util.files import write_whole
        from mmfast.export.sweep_table import render

        write_whole(file_name(path), render([each.as_dict() for each in self.simulations]))

    def save_plot(self, path: FilePath) -> None:
        """Plot guesses and time against the game's size, as SVG, PNG or PDF. Needs matplotlib."""
        from mmfast._util.files import write_whole
        from mmfast.export.sweep_plot import plot_format, render

        name = file_name(path)
        write_whole(name, render([each.as_dict() for each in self.simulations], plot_format(name)))


class Run(Record):  # a named tuple would compile these annotations, which slows every start
    start: Position
    name: str
    request: Request
    plan: Plan | None  # where the strategy is a given tree


def simulate(
    game: Game | Position,
    strategy: Player = "auto",
    *,
    games: int | None = None,
    **options: Unpack[Options],
) -> Simulation:
    """Play a strategy from the start of a game, or on from a position.

    The strategy is a name, a scoring function, a `Strategy`, or the path of a strategy's file.
    Without `games`, every secret is played where that is cheap. Otherwise secrets are drawn by
    `seed`, the same ones for every strategy. The other options are those of `Position.best`.
    """
    if not isinstance(game, Game | Position):
        raise InputError(f"simulate needs a Game or a Position, not {shown(game)}")
    position = Position(game) if isinstance(game, Game) else game
    return compare([position], [strategy], None, {"games": games, **options}).simulations[0]


def _played(run: Run, request: Request, games: int | None, seed: int) -> Simulation:
    from mmfast.analysis.playouts import play_out

    position = run.start
    started = perf_counter()
    histogram, is_exhaustive = play_out(unfinished(position), request, games, seed, run.plan)
    seconds, played = perf_counter() - started, sum(histogram)
    total, squares = (sum(n * turn**k for turn, n in enumerate(histogram, 1)) for k in (1, 2))
    is_exact = is_exhaustive and request.method != "random"
    stderr = 0.0 if is_exact else None
    if played > 1 and not is_exact:
        stderr = sqrt((played * squares - total**2) / (played - 1)) / played
    return Simulation(
        pegs=position.game.pegs,
        colors=position.game.colors,
        strategy=run.name,
        games=played,
        exhaustive=is_exhaustive,
        seed=None if is_exact else seed,
        mean=total / played,
        stderr=stderr,
        worst=len(histogram),
        histogram=tuple(histogram),
        seconds=seconds / played,
    )


def sweep(
    pegs: int | Iterable[int],
    colors: int | Iterable[int],
    strategies: Player | Iterable[Player] = "auto",
    *,
    progress: Reporter | None = None,
    **options: Any,
) -> Sweep:
    """Simulate each strategy on each size of game.

    Options are those of `simulate`, and `repeats`, `leading_zero`, `guesses` and `feedback` as in
    `Game`. Without repeats, sizes with fewer colours than pegs are left out.
    """
    rules = {name: options.pop(name) for name in RULES if name in options}
    widths = _each("colors", colors)
    sizes = [(length, width) for length in _each("pegs", pegs) for width in widths]
    for length, width in sizes:
        Game(length, width)
    playable = [size for size in sizes if rules.get("repeats", True) or size[0] <= size[1]]
    starts = [Game(*size, **rules).start() for size in playable or sizes]
    return compare(starts, _each("strategies", strategies), progress, options)


def compare(
    starts: list[Position], strategies: list[Any], progress: Reporter | None, options: Any
) -> Sweep:
    """Simulate each strategy from each position, having checked every request first."""
    from mmfast.solve.options import read_seed

    asked = {"progress": progress, **options}
    games, seed = asked.pop("games", None), asked.pop("seed", None)
    games = None if games is None else whole_number("games", games, 1, MAX_GAMES)
    seed = 0 if seed is None else read_seed(seed)
    runs = [_run(start, strategy, asked) for start in starts for strategy in strategies]
    simulations: list[Simulation] = []
    for run in runs:
        size = f"{run.start.game.pegs}x{run.start.game.colors}"
        request = run.request
        if progress and len(runs) > 1:
            report = _labelled(progress, f"{size} ({len(simulations) + 1} of {len(runs)})")
            request = request._replace(report=report)
        try:
            simulations.append(_played(run, request, games, seed))
        except MmfastError as error:
            error.args = (f"{size}: {error}",) if len(starts) > 1 else error.args
            raise
    return Sweep(simulations=tuple(simulations))


def is_file(strategy: object) -> bool:
    """A strategy's name wins over a file that is called the same."""
    if isinstance(strategy, str) and strategy not in (*STRATEGIES, "knuth"):
        return os.path.exists(strategy) or any(mark in strategy for mark in "./\\")
    return isinstance(strategy, os.PathLike)


def _run(start: Position, strategy: Any, options: dict[str, Any]) -> Run:
    if not (isinstance(strategy, Strategy) or is_file(strategy)):
        request = request_of(start, "auto" if strategy is None else strategy, options)
        return Run(start=start, name=str(request.method), request=request, plan=None)
    for name, value in options.items():
        if value is not None and name not in ("progress", "threads", "memory"):
            raise InputError(f"a given tree is played as it is, so {name} has no effect")
    is_loaded = isinstance(strategy, Strategy)
    name = strategy.source if is_loaded else file_name(strategy)
    part = (strategy if is_loaded else Strategy.load(name, start)).at(start).verify()
    return Run(
        start=start, name=name, request=request_of(start, "auto", options), plan=plan_of(part)
    )


def _labelled(report: Reporter, label: str) -> Reporter:
    return lambda step: report(Progress(f"{label}: {step.stage}", step.done, step.steps))


def _each(name: str, given: Any) -> list[Any]:
    from itertools import islice

    given = plain(given)
    is_one = isinstance(given, str) or not isinstance(given, Iterable)
    values = [given] if is_one else list(islice(given, 100))  # more would be past every limit
    if not values:
        raise InputError(f"{name} is empty")
    return values
