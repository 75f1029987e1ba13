"""mmfast simulate"""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from typing import Any

from mmfast._util.checks import counted, shown
from mmfast._util.files import check_writable, write_whole
from mmfast.cli.failures import answer_in_part, interrupted, some_failed
from mmfast.cli.flags import with_flags
from mmfast.cli.from_option import open_strategy
from mmfast.cli.game_options import add_position_options, game_settings, read_game, read_position
from mmfast.cli.progress_bar import progress_bar
from mmfast.cli.search_options import add_search_options, search_settings
from mmfast.cli.wording import QUALITY, columns, echo_moves
from mmfast.errors import InputError, MmfastError
from mmfast.export import sweep_table
from mmfast.export.sweep_plot import plot_format
from mmfast.position import Position, board_of
from mmfast.rules import Rules
from mmfast.simulation import RULES, Simulation, SweepInterrupted, compare, is_file, sweep
from mmfast.weights import in_digits

EXAMPLE = "mmfast simulate --strategy optimal,minimax,entropy,random"
BARS_WIDTH = 48
FIGURES = ("Quality", "Secrets", "Total", "Mean", "Std error", "Worst", "Time a game")
RULE_FLAGS = ("repeats", "no_repeats", "leading_zero", "no_leading_zero", "guesses", "feedback")


def add_arguments(parser: ArgumentParser) -> None:
    add_position_options(parser)
    group = parser.add_argument_group("simulation")
    group.add_argument(
        "--games",
        type=int,
        metavar="N",
        help="draw N secrets (default: play all, if that is cheap)",
    )
    group.add_argument("--seed", type=int, metavar="S", help="for all draws (default: 0)")
    group.add_argument("--pegs", metavar="RANGE", help="sweep over these, as in 1-8 or 4,6")
    group.add_argument("--colors", metavar="RANGE", help="sweep over these, as in 2-12")
    group.add_argument("--csv", metavar="FILE", help="write a row for each game and strategy")
    group.add_argument("--plot", metavar="FILE", help="plot guesses and time (.svg, .png, .pdf)")
    add_search_options(parser, several=True)


def run(arguments: Namespace) -> None:
    options = search_settings(arguments) | {"games": arguments.games}
    names = [name for given in options.pop("strategy", ["auto"]) for name in _names(given)]
    if arguments.plot is not None:
        plot_format(arguments.plot)
    for path in {arguments.csv, arguments.plot} - {None}:
        check_writable(path)
    is_sweep, heading = arguments.pegs is not None or arguments.colors is not None, []
    stop: MmfastError | None = None
    try:
        with progress_bar() as progress:
            if is_sweep:
                settings = game_settings(arguments)
                options |= {name: settings[name] for name in RULES if name in settings}
                result = sweep(*_sizes(arguments), names, progress=progress, **options)
            else:
                start = _start(arguments, names)
                heading = echo_moves(start)
                result = compare([start], names, progress, options)
    except SweepInterrupted as interrupt:
        result, stop = interrupt.sweep, interrupted()
    runs, is_single = result.simulations, not is_sweep and len(names) == 1
    errors = [each.error for each in runs if each.error]
    if is_single and errors:
        raise errors[0]
    if errors and not stop:
        stop = some_failed(errors, f"{len(errors):,} of {counted(len(runs), 'simulation')} failed")
    data = result.as_dict()
    rows = data["simulations"]
    for row in rows:
        row["error"] = row["error"] and with_flags(row["error"], arguments)
    try:
        if arguments.csv is not None:
            write_whole(arguments.csv, sweep_table.render(rows))
        if arguments.plot is not None:
            result.save_plot(arguments.plot)
    except MmfastError as error:  # the figures may have taken hours, so they are still printed
        stop = error

    def lines() -> list[str]:
        played = [] if is_sweep else [each for each in runs if not each.error]
        return [*heading, *_figures(runs), *_notes(data), *(_bars(played) if played else ())]

    answer_in_part(arguments, rows[0] if is_single else data, lines, stop)


def _start(arguments: Namespace, names: list[str]) -> Position:
    """With a tree's file among the strategies, the game and the moves default to the file's."""
    files = list(filter(is_file, names))
    return open_strategy(arguments, files[0])[1] if files else read_position(arguments)


def _names(given: str) -> list[str]:
    return [given] if os.path.exists(given) else [name.strip() for name in given.split(",")]


def _sizes(arguments: Namespace) -> tuple[list[int], list[int]]:
    """A size that is not swept is the classic game's, or that of -g PEGSxCOLORS."""
    named = arguments.symbols, arguments.words, arguments.guess_words, arguments.file
    if arguments.moves or any(given is not None for given in named):
        raise InputError("a sweep makes its own games, so it takes no moves, symbols or words")
    game = read_game(Namespace(**vars(arguments) | dict.fromkeys(RULE_FLAGS)))
    if board_of(game.start()).rules != Rules(game.pegs, game.colors):
        raise InputError(
            "a sweep takes only a size from -g: give each rule as an option, such as --no-repeats"
        )
    return (
        [game.pegs] if arguments.pegs is None else _numbers("--pegs", arguments.pegs),
        [game.colors] if arguments.colors is None else _numbers("--colors", arguments.colors),
    )


def _numbers(option: str, text: str) -> list[int]:
    numbers: list[int] = []
    for item in text.split(","):
        ends = [end.strip() for end in item.split("-", 1)]
        is_readable = all(end.isascii() and end.isdigit() and len(end) < 5 for end in ends)
        if not is_readable or int(ends[0]) > int(ends[-1]):
            raise InputError(f"{option} takes numbers or rising ranges (4,6 or 1-8): {shown(text)}")
        numbers += range(int(ends[0]), int(ends[-1]) + 1)
    return list(dict.fromkeys(numbers))


def _figures(runs: Sequence[Simulation]) -> list[str]:
    def figures(run: Simulation) -> tuple[str, ...]:
        if run.error:
            return ("failed", *["-"] * (len(FIGURES) - 1))
        return (
            run.quality or "-",
            f"all {run.games:,}" if run.exhaustive else f"{run.games:,}",
            in_digits(run.total or 0),
            f"{run.mean:.4f}",
            "-" if run.stderr is None else "0" if run.seed is None else f"{run.stderr:.4f}",
            str(run.worst),
            _duration(run.seconds or 0),
        )

    rows = [(f"{run.pegs}x{run.colors}", run.strategy, *figures(run)) for run in runs]
    return columns(("Game", "Strategy", *FIGURES), rows, "<<<>>>>>>")


def _notes(data: dict[str, Any]) -> list[str]:
    """What the table cannot hold: the conditions, why a row failed, and what is not proven."""
    notes = [f"Conditions: {'; '.join(data['conditions'])}."] if data["conditions"] else []
    scope = " under these conditions" * bool(notes)
    for row in data["simulations"]:
        name, bound = "{pegs}x{colors} {strategy}".format(**row), row["lower_bound"]
        if row["error"]:
            notes.append(f"{name} failed: {row['error']['message']}")
        elif row["quality"] == "best-known":
            least = f". No strategy{scope} has a total below {in_digits(bound)}" if bound else ""
            notes.append(f"{name}: {QUALITY['best-known']}{least}.")
    return ["", *notes] if notes else []


def _bars(runs: Sequence[Simulation]) -> Iterator[str]:
    """The histograms side by side, on one scale."""
    block = "█" if "utf" in (sys.stdout.encoding or "").lower() else "#"
    tallest = max(max(run.histogram) / run.games for run in runs)
    digits = max(len(f"{max(run.histogram):,}") for run in runs)
    width = max(4, BARS_WIDTH // len(runs) - digits)

    def bar(run: Simulation, turn: int) -> str:
        won = sum(run.histogram[turn : turn + 1])
        return f"{won:>{digits},} " + block * round(width * won / run.games / tallest)

    turns = range(max(len(run.histogram) for run in runs))
    rows = [(str(turn + 1), *(bar(run, turn) for run in runs)) for turn in turns]
    yield ""
    names = [run.strategy + " (not proven)" * (run.quality == "best-known") for run in runs]
    yield from columns(("Guesses", *names), rows, ">" + "<" * len(runs))


def _duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3f} ms"
