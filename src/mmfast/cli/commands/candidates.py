"""mmfast candidates"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from mmfast._util.checks import counted
from mmfast.cli.drawings import grid_lines
from mmfast.cli.game_options import add_position_options, add_secret_option, read_position
from mmfast.cli.guess_words import also_fit_lines
from mmfast.cli.progress_bar import progress_bar
from mmfast.cli.wording import about, answer, code_list, echo_moves, with_chances
from mmfast.replies import candidates_reply

EXAMPLE = "mmfast candidates -g bulls-and-cows-3 123=0,2 298=0,1 354=0,2"
SHOWN = 100
LISTED = 100_000


def add_arguments(parser: ArgumentParser) -> None:
    add_position_options(parser)
    add_secret_option(parser)
    parser.add_argument(
        "--limit",
        type=int,
        metavar="N",
        help=f"list the first N (default: {SHOWN}, or {LISTED:,} with --json)",
    )


def run(arguments: Namespace) -> None:
    position = read_position(arguments)
    limit = (LISTED if arguments.json else SHOWN) if arguments.limit is None else arguments.limit
    with progress_bar("looking for codes"):
        data = candidates_reply(position, limit)
    codes, count, estimated = data["candidates"], data["count"], data["estimated"]

    def lines() -> Iterator[str]:
        yield from echo_moves(position, arguments.secret)
        yield about(counted(count, "code fits", "codes fit"), estimated) + (":" if codes else ".")
        yield from code_list(with_chances(position, limit) if "chances" in data else codes)
        if 0 < len(codes) < count:
            yield f"  and {'many' if estimated else f'{count - len(codes):,}'} more (see --limit)"
        yield from also_fit_lines(position)
        yield from grid_lines(position)

    answer(arguments, data, lines)
