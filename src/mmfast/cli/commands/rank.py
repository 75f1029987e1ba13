"""mmfast rank"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from mmfast._util.checks import counted
from mmfast.cli.game_options import (
    add_effort_option,
    add_position_options,
    add_secret_option,
    is_move,
    joined_words,
    read_game,
    read_position,
)
from mmfast.cli.progress_bar import progress_bar
from mmfast.cli.search_options import add_threads_option
from mmfast.cli.wording import about, answer, columns, echo_moves, weight_notes
from mmfast.grades import RankedGuess, Ranking
from mmfast.position import Position, board_of
from mmfast.replies import result_reply
from mmfast.weights import in_digits

EXAMPLE = "mmfast rank 1123=1,1 --top 5\n  mmfast rank 1123=1,1 1415 1234 1111"
NOTES = {"optimal": "optimal", "best-known": "best known"}


def add_arguments(parser: ArgumentParser) -> None:
    add_position_options(parser, "GUESS=FEEDBACK for a move played, or a bare GUESS to compare")
    add_secret_option(parser)
    parser.add_argument(
        "--top", type=int, default=10, metavar="N", help="with no guess named, the best N (10)"
    )
    add_effort_option(parser)
    add_threads_option(parser)


def run(arguments: Namespace) -> None:
    game = read_game(arguments)
    board = board_of(game.start())
    words = joined_words(arguments.moves, board)
    named = [word for word in words if not is_move(word, board)]
    arguments.moves = [word for word in words if is_move(word, board)]
    position = read_position(arguments, game)
    with progress_bar("comparing guesses"):
        ranking = position.rank(
            named, top=arguments.top, strategy=arguments.strategy, threads=arguments.threads
        )
    data = result_reply(position, ranking)
    answer(arguments, data, lambda: _lines(position, ranking, arguments.secret))


def _lines(position: Position, ranking: Ranking, secret: str | None) -> Iterator[str]:
    yield from echo_moves(position, secret)
    yield about(counted(ranking.remaining, "code remains", "codes remain"), ranking.estimated) + "."
    yield from weight_notes(position)
    yield ""
    header = ("Guess", "Can win", "Average", "Total", "Largest", "Parts", "Bits", "")
    yield from columns(header, map(_row, ranking.guesses), "<<>>>>><")
    if any(row.total is None for row in ranking.guesses):
        yield ""
        yield "Guesses without a total are in order of bits. They are outside the pool (see"
        yield "--guesses), or too large to search quickly (--strategy optimal tries for longer)."
    if ranking.sampled:
        yield "Only a few promising guesses were compared, so a better one may be missing."


def _row(row: RankedGuess) -> tuple[str, ...]:
    return (
        row.guess,
        "yes" if row.is_candidate else "no",
        "-" if row.mean is None else f"{row.mean:.3f}",
        "-" if row.total is None else in_digits(row.total),
        f"{row.largest:,}",
        str(row.parts),
        f"{row.bits:.3f}",
        NOTES.get(row.quality, ""),
    )
