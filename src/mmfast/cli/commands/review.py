"""mmfast review"""

from argparse import ArgumentParser, Namespace

from mmfast._util.checks import counted
from mmfast._util.input_warnings import warn
from mmfast._util.strict_json import to_json
from mmfast.cli.drawings import review_lines
from mmfast.cli.flags import with_flags
from mmfast.cli.game_options import (
    add_effort_option,
    add_position_options,
    game_settings,
    read_game,
    read_position,
    standard_input,
)
from mmfast.cli.search_options import add_threads_option
from mmfast.cli.wording import answer
from mmfast.errors import InputError, MmfastError, Remedy
from mmfast.parse.codes import is_code
from mmfast.position import board_of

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
    review = position.review(strategy=arguments.strategy, threads=arguments.threads)
    answer(arguments, review.as_dict(), lambda: review_lines(position, review))


def _review_in_bulk(arguments: Namespace) -> None:
    """A game that fails gets an error on its line, and the others are still reviewed."""
    if arguments.moves or arguments.file or arguments.secret or arguments.json:
        raise InputError(
            "--jsonl reads and prints JSON Lines: drop moves, --file, --secret, --json"
        )
    rows = read_game(arguments).review_log(
        standard_input() if arguments.jsonl == "-" else arguments.jsonl,
        strategy=arguments.strategy,
        threads=arguments.threads,
        **game_settings(arguments),
    )
    failures, faults, doubts = [], [], []
    for row in rows:
        for holder in (row, *row.get("moves", ())):
            if "error" in holder:
                holder["error"] = with_flags(holder["error"], arguments)
        print(to_json(row), flush=True)  # a bot may wait for it before sending more
        if "error" in row:
            item = f", item {row['item']}" if "item" in row else ""
            failures.append((f"line {row['line']}{item}", row["error"]["kind"]))
        faults += [move["error"]["message"] for move in row.get("moves", ()) if "error" in move]
        doubts += row.get("warnings", ())[:1]
    if doubts:
        warn(f"{counted(len(doubts), 'game has', 'games have')} warnings; the first: {doubts[0]}")
    if faults:
        guesses = counted(len(faults), "guess is", "guesses are")
        warn(f"{guesses} malformed, and not graded; the first: {faults[0]}")
    if failures:
        games, kinds = counted(len(failures), "game"), {kind for _, kind in failures}
        failure = MmfastError(f"{games} could not be reviewed; the first is on {failures[0][0]}")
        errors = MmfastError.__subclasses__()
        failure.exit_status = max(error.exit_status for error in errors if error.kind in kinds)
        raise failure
