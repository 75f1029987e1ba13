"""Measures strategies by playing them, on one game or on a grid of sizes."""

from __future__ import annotations

import os
from collections.abc import Iterable
from math import sqrt
from time import perf_counter
from typing import TYPE_CHECKING, Any, Unpack

from mmfast._util.checks import FilePath, counted, file_name, plain, shown, whole_number
from mmfast._util.record import Record
from mmfast.errors import InputError, MmfastError, TooLargeError
from mmfast.game import Game
from mmfast.position import Position, board_of, request_of, unfinished
from mmfast.progress import Progress, Reporter
from mmfast.solve.names import STRATEGIES
from mmfast.strategy import Strategy, plan_of

if TYPE_CHECKING:
    from mmfast.options import Options
    from mmfast.solve.request import Request, Scoring

    Player = str | Scoring | Strategy | FilePath

MAX_GAMES = 1_000_000
RULES = ("repeats", "leading_zero", "guesses", "feedback")


class Simulation(Record):
    """How one strategy fared. `histogram[i]` is the number of games won at guess i + 1.

    `strategy` is what was asked for, and `quality` is what is proven about the guesses played: a
    search for the optimum that runs out of time is only "best-known".
    `stderr` is the standard error of `mean`: 0 where the mean is exact, None for a single game.
    `seconds` is the time a game: the wall time of the whole run over the number of games.
    With weights, secrets are drawn by them. If every secret is played, `total` and `mean` count
    each by its weight.
    In a sweep, a simulation that failed has its `error`, no games, and None for each figure.
    """

    pegs: int
    colors: int
    strategy: str
    games: int
    exhaustive: bool
    seed: int | None
    mean: float | None
    stderr: float | None
    worst: int | None
    histogram: tuple[int, ...]
    seconds: float | None
    total: float | None
    quality: str | None
    lower_bound: float | None
    objective: str | None
    error: MmfastError | None

    def as_dict(self) -> dict[str, Any]:
        """The fields as `--json` prints them."""
        return super().as_dict() | {"error": self.error and self.error.as_dict()}

    def __setstate__(self, fields: dict[str, Any]) -> None:
        """A pickle from an earlier release has no total, and does not say what was proven."""
        vars(self).update(fields)
        if "total" not in fields:
            unknown = dict.fromkeys(("quality", "lower_bound", "objective", "error"))
            vars(self).update(total=_total(self.histogram), **unknown)


class Sweep(Record):
    """Simulations side by side. See `sweep`.

    `conditions` has, in words, whatever sets all of them apart from the standard game of their
    size, such as "within 5 guesses". A quality or a lower bound holds under those conditions only.
    """

    simulations: tuple[Simulation, ...]
    conditions: tuple[str, ...] = ()

    def save_csv(self, path: FilePath) -> None:
        """Write a row for each simulation."""
        from mmfast._util.files import write_whole
        from mmfast.export.sweep_table import render

        write_whole(file_name(path), render(self.as_dict()["simulations"]))

    def save_plot(self, path: FilePath) -> None:
        """Plot guesses and time against the game's size, as SVG, PNG or PDF. Needs matplotlib."""
        from mmfast._util.files import write_whole
        from mmfast.export.sweep_plot import plot_format, render

        name, rows = file_name(path), self.as_dict()["simulations"]
        write_whole(name, render(rows, self.conditions, plot_format(name)))


class SweepInterrupted(KeyboardInterrupt):
    """Ctrl-C stopped a sweep. `sweep` holds the simulations that had ended by then."""

    def __init__(self, sweep: Sweep) -> None:
        super().__init__()
        self.sweep = sweep


class Run(Record):  # a named tuple would compile these annotations, which slows every start
    """A simulation that is still to be played."""

    start: Position
    name: str
    request: Request
    given: Strategy | None  # the tree to follow, if the caller brought one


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
    result = compare([position], [strategy], None, {"games": games, **options}).simulations[0]
    if result.error:
        raise result.error
    return result


def _played(run: Run, request: Request, games: int | None, seed: int) -> Simulation:
    from mmfast.analysis.playouts import play_out

    position, started = run.start, perf_counter()
    given = plan_of(run.given) if run.given else None
    start = unfinished(position)
    histogram, masses, is_exhaustive, plan = play_out(start, request, games, seed, given)
    seconds, played = perf_counter() - started, sum(histogram)
    weights, mass, cost = (
        start.rules.weights if is_exhaustive else None,
        sum(masses),
        _total(masses),
    )
    is_exact = is_exhaustive and request.method != "random"
    stderr = 0.0 if is_exact else None
    if played > 1 and not is_exact:
        squares = sum(won * turn**2 for turn, won in enumerate(masses, 1))
        stderr = sqrt((mass * squares - cost**2) / (played - 1)) / mass
        if (
            is_exhaustive and start.whole_weights
        ):  # the games of a few likely secrets decide the mean
            stderr *= sqrt(played * sum(each * each for each in start.whole_weights)) / mass
    # A given tree is asked rather than its plan, as what a file says of itself is only a claim.
    proof = run.given or plan
    return Simulation(
        pegs=position.game.pegs,
        colors=position.game.colors,
        strategy=run.name,
        games=played,
        exhaustive=is_exhaustive,
        seed=None if is_exact else seed,
        mean=cost / mass,
        stderr=stderr,
        worst=len(histogram),
        histogram=tuple(histogram),
        seconds=seconds / played,
        total=weights.total(cost) if weights else cost,
        quality=proof.quality if proof else "heuristic",
        # The bound is on the total over every secret, so it says nothing about a sample's total.
        lower_bound=proof.lower_bound if proof and is_exhaustive else None,
        objective=_objective(run),
        error=None,
    )


def _failed(run: Run, error: MmfastError) -> Simulation:
    from copy import copy  # slow to import, and a look-up does without it

    return Simulation(
        pegs=run.start.game.pegs,
        colors=run.start.game.colors,
        strategy=run.name,
        games=0,
        exhaustive=False,
        seed=None,
        mean=None,
        stderr=None,
        worst=None,
        histogram=(),
        seconds=None,
        total=None,
        quality=None,
        lower_bound=None,
        objective=_objective(run),
        error=copy(error),  # a copy has no traceback, which would keep the search's memory alive
    )


def _objective(run: Run) -> str:
    return run.given.objective if run.given else run.request.objective.name


def _total(histogram: Iterable[int]) -> int:
    return sum(won * turn for turn, won in enumerate(histogram, 1))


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

    A simulation that fails has its `error`, and the others go on. Ctrl-C raises a
    KeyboardInterrupt whose `sweep` holds those that had ended.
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
    for start in starts:
        unfinished(start)  # a game that is over is a mistake in the request, not a failed run
    simulations: list[Simulation] = []
    conditions = _conditions(runs[0])
    try:
        for number, run in enumerate(runs, 1):
            request, game = run.request, run.start.game
            if progress and len(runs) > 1:
                label = f"{game.pegs}x{game.colors} ({number} of {len(runs)})"
                request = request._replace(report=_labelled(progress, label))
            try:
                simulations.append(_played(run, request, games, seed))
            except MmfastError as error:
                simulations.append(_failed(run, error))
            except MemoryError:
                simulations.append(_failed(run, TooLargeError("out of memory")))
    except KeyboardInterrupt as interrupt:
        if not simulations:
            raise
        done = Sweep(simulations=tuple(simulations), conditions=conditions)
        raise SweepInterrupted(done) from interrupt
    return Sweep(simulations=tuple(simulations), conditions=conditions)


def _conditions(run: Run) -> tuple[str, ...]:
    from mmfast.display.captions import variants_in_words

    board, first, limit = board_of(run.start), run.request.first, run.request.objective.max_guesses
    words = variants_in_words(board.rules)
    if board.rules.words is not None:
        words.insert(0, f"a list of {counted(board.rules.secret_count, 'secret')}")
    if board.moves:
        words.append(f"after {board.move_text()}")
    if first:
        words.append(f"first guess {board.write(first)}")
    if not run.given and run.request.objective.name != "average":
        words.append(f"objective {run.request.objective.name}")
    if limit is not None:
        words.append(f"within {counted(limit, 'guess', 'guesses')}")
    return tuple(words)


def is_file(strategy: object) -> bool:
    """A strategy's name wins over a file that is called the same."""
    if isinstance(strategy, str) and strategy not in (*STRATEGIES, "knuth"):
        return os.path.exists(strategy) or any(mark in strategy for mark in "./\\")
    return isinstance(strategy, os.PathLike)


def _run(start: Position, strategy: Any, options: dict[str, Any]) -> Run:
    if not (isinstance(strategy, Strategy) or is_file(strategy)):
        request = request_of(start, "auto" if strategy is None else strategy, options)
        return Run(start=start, name=str(request.method), request=request, given=None)
    for name, value in options.items():
        if value is not None and name not in ("progress", "threads", "memory"):
            raise InputError(f"a given tree is played as it is, so {name} has no effect")
    is_loaded = isinstance(strategy, Strategy)
    name = strategy.source if is_loaded else file_name(strategy)
    part = (strategy if is_loaded else Strategy.load(name, start)).at(start).verify()
    return Run(start=start, name=name, request=request_of(start, "auto", options), given=part)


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
