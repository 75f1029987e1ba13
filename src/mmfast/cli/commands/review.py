"""mmfast review"""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import nullcontext

from mmfast.cli.drawings import review_lines
from mmfast.cli.game_logs import RowPrinter, refuse_one_game
from mmfast.cli.game_options import (
    add_effort_option,
    add_position_options,
    game_settings,
    read_game,
    read_position,
    standard_input,
)
from mmfast.cli.progress_bar import progress_bar
from mmfast.cli.search_options import add_threads_option
from mmfast.cli.wording import answer
from mmfast.errors import InputError, Remedy
from mmfast.parse.codes import is_code
from mmfast.position import board_of
from mmfast.progress import Progress

EXAMPLE = (
    "mmfast review 1122=1,0 1344=0,1 3526=1,2 1462=1,1 3632=win\n"
    "  mmfast review --secret 3632 1122 1344 3526 3632\n"
    "  mmfast review --jsonl games.jsonl > reviews.jsonl"
)


def add_arguments(parser: ArgumentParser) -> None:
    add_position_options(parser)
    parser.add_argument(
        "--secret",
        metavar="CODE",
        help="score the guesses that come without feedback, and check the feedback of the others",
    )
    parser.add_argument(
        "--jsonl",
        metavar="FILE",
        help='review a log of games, each as {"moves": ["1123=1,1", ...]} or {"secret": "1415", '
        '"guesses": ["1123", ...]}, and print a review a line (- is standard input)',
    )
    add_effort_option(parser)
    add_threads_option(parser)


def run(arguments: Namespace) -> None:
    if arguments.jsonl is not None:
        _review_in_bulk(arguments)
        return
    game = read_game(arguments)
    are_codes = [is_code(board_of(game.start()), word) for word in arguments.moves]
    if arguments.secret is None and are_codes and all(are_codes):
        raise InputError(
            "these guesses have no feedback: write GUESS=FEEDBACK, such as 1123=1,1",
            Remedy("to score them against the secret", "secret", arguments.moves[-1]),
        )
    position = read_position(arguments, game, takes_guesses=True)
    if not position.moves:
        raise InputError("there is nothing to review: give the moves, such as 1123=1,1 1415=win")
    with progress_bar("grading the moves"):
        review = position.review(strategy=arguments.strategy, threads=arguments.threads)
    answer(arguments, review.as_dict(), lambda: review_lines(position, review))


def _review_in_bulk(arguments: Namespace) -> None:
    refuse_one_game(arguments)
    rows = read_game(arguments).review_log(
        standard_input() if arguments.jsonl == "-" else arguments.jsonl,
        strategy=arguments.strategy,
        threads=arguments.threads,
        **game_settings(arguments),
    )
    printer = RowPrinter(arguments)
    # Rows that go to the terminal are their own sign of progress.
    with nullcontext() if sys.stdout.isatty() else progress_bar("reviewing") as report:
        for done, row in enumerate(rows, 1):
            printer.print(row, flush=True)  # a bot may wait for it before sending more
            if report:
                progress = Progress("reviewing", done)
                progress.unit = "games"
                report(progress)
    printer.finish(malformed="not graded", failed="could not be reviewed")
