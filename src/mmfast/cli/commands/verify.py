"""mmfast verify"""

from argparse import ArgumentParser, Namespace
from typing import Any

from mmfast._util.checks import counted
from mmfast.cli.from_option import add_patience_option, open_strategy
from mmfast.cli.game_options import add_position_options
from mmfast.cli.progress_bar import progress_bar
from mmfast.cli.wording import answer, columns, echo_moves, strategy_lines
from mmfast.display.captions import among_pool
from mmfast.errors import InputError
from mmfast.position import board_of
from mmfast.strategy import Strategy
from mmfast.weights import in_digits

EXAMPLE = "mmfast verify tree.json\n  mmfast verify -g classic --against-best knuth.txt"
MOST_SHOWN = 20


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("path", metavar="FILE", help="a strategy or a certificate")
    add_position_options(parser, "where the tree starts, if its file does not say")
    parser.add_argument(
        "--against-best", action="store_true", help="list where it loses guesses to best play"
    )
    add_patience_option(parser)


def run(arguments: Namespace) -> None:
    strategy, position = open_strategy(arguments, arguments.path)
    if board_of(position).moves != board_of(strategy.position).moves:
        start = board_of(strategy.position).move_text() or "no move"
        raise InputError(f"{arguments.path} starts after {start}, not after the moves given")
    with progress_bar() as progress:
        data, more = strategy.verify(progress=progress).as_dict(), []
    if arguments.against_best:
        with progress_bar("searching"):
            data["losses"] = strategy.against_best(strategy=arguments.strategy)
        more = ["", *_loss_lines(strategy, data["losses"])]
    verdict = f"{arguments.path} finds every secret"
    if strategy.lower_bound is not None:
        verdict += f", and proves that no total is under {strategy.lower_bound:,}{_among(strategy)}"
    lines = [*echo_moves(strategy.position), f"{verdict}.", *strategy_lines(strategy), *more]
    answer(arguments, data, lambda: lines)


def _among(strategy: Strategy) -> str:
    return among_pool(board_of(strategy.position).rules)


def _loss_lines(strategy: Strategy, losses: list[dict[str, Any]]) -> list[str]:
    lost = sum(loss["guesses"] for loss in losses)
    if not lost:
        return [f"It loses nothing: no strategy has a lower total{_among(strategy)}."]
    rows = [
        (
            in_digits(loss["guesses"]),
            loss["guess"],
            loss["best"],
            " ".join("{guess}={feedback}".format(**move) for move in loss["moves"]) or "no move",
        )
        for loss in losses[:MOST_SHOWN]
    ]
    rest, noun = len(losses) - len(rows), "guess" if lost == 1 else "guesses"
    return [
        f"It loses {in_digits(lost)} {noun} to the least total of "
        f"{in_digits(strategy.total - lost)}{_among(strategy)}, "
        f"in {counted(len(losses), 'place')}:",
        *columns(("Loses", "Plays", "Best", "After"), rows, "><<<"),
        *([f"and {rest:,} more, which --json lists."] if rest else []),
    ]
