"""mmfast certify"""

from argparse import ArgumentParser, Namespace

from mmfast._util.checks import counted
from mmfast.cli.from_option import add_patience_option
from mmfast.cli.game_options import add_position_options, read_position
from mmfast.cli.progress_bar import progress_bar
from mmfast.cli.wording import answer, echo_moves
from mmfast.display.captions import among_pool
from mmfast.position import board_of

EXAMPLE = "mmfast certify -g 4x7 -o proof.json"


def add_arguments(parser: ArgumentParser) -> None:
    add_position_options(parser)
    parser.add_argument("-o", "--output", metavar="FILE", required=True, help="write this file")
    add_patience_option(parser)


def run(arguments: Namespace) -> None:
    position = read_position(arguments)
    with progress_bar() as progress:
        made = position.certify(arguments.output, strategy=arguments.strategy, progress=progress)
    claims = counted(made["claims"], "claim")
    least = f"the least{among_pool(board_of(position).rules)}"
    report = f"Wrote {made['file']}: total {made['total']:,}, proven {least} with {claims}."
    answer(arguments, made, lambda: [*echo_moves(position), report])
