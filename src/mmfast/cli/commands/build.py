"""mmfast build"""

from argparse import ArgumentParser, Namespace

from mmfast._util.files import check_writable
from mmfast.cli.game_options import add_position_options, read_position
from mmfast.cli.progress_bar import progress_bar
from mmfast.cli.search_options import add_search_options, search_settings
from mmfast.cli.wording import answer, echo_moves, strategy_lines
from mmfast.position import board_of

EXAMPLE = "mmfast build -g 4x7 -o tree.json"


def add_arguments(parser: ArgumentParser) -> None:
    add_position_options(parser)
    parser.add_argument("-o", "--output", metavar="FILE", help="save the strategy")
    add_search_options(parser, long_runs=True)


def run(arguments: Namespace) -> None:
    position = read_position(arguments)
    if arguments.output is not None:
        from mmfast.export.formats import check_holds, format_for  # slow to import

        check_holds(format_for(arguments.output, None), board_of(position).rules)
        check_writable(arguments.output)
    with progress_bar() as progress:
        strategy = position.build(**search_settings(arguments), progress=progress)
    if arguments.output is not None:
        with progress_bar("writing"):
            strategy.save(arguments.output)
    answer(arguments, strategy.as_dict(), lambda: echo_moves(position) + strategy_lines(strategy))
