"""mmfast puzzle"""

import os
from argparse import ArgumentParser, Namespace

from mmfast._util.checks import counted, file_name
from mmfast._util.files import check_writable
from mmfast.cli.game_options import add_game_options, read_game
from mmfast.cli.progress_bar import progress_bar
from mmfast.cli.wording import answer
from mmfast.deduction import DIFFICULTIES
from mmfast.export import worksheet, worksheet_text
from mmfast.position import board_of

EXAMPLE = "mmfast puzzle -g bulls-and-cows-3 --count 10 --difficulty easy --explain -o sheet.html"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--count", type=int, default=1, metavar="N", help="puzzles (default: 1)")
    parser.add_argument("--seed", type=int, metavar="S", help="the same seed, the same puzzles")
    parser.add_argument("--clues", type=int, metavar="N", help="clues in each (default: any)")
    parser.add_argument(
        "--difficulty",
        choices=DIFFICULTIES,
        help="the hardest step takes one clue, combines two, or supposes something (default: any)",
    )
    parser.add_argument("--explain", action="store_true", help="add each answer's reasoning")
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="write a sheet to print (.html), or .txt or .json"
    )
    add_game_options(parser)


def run(arguments: Namespace) -> None:
    game, path = read_game(arguments), arguments.output
    if path is not None:
        worksheet.sheet_format(file_name(path))
        check_writable(path)
    seed = int.from_bytes(os.urandom(4)) if arguments.seed is None else arguments.seed
    with progress_bar() as progress:
        puzzles = game.puzzle(
            count=arguments.count,
            seed=seed,
            clues=arguments.clues,
            difficulty=arguments.difficulty,
            explain=arguments.explain,
            progress=progress,
        )
    data = worksheet.as_dict(puzzles, seed)
    if path is None:
        answer(arguments, data, lambda: worksheet_text.lines(board_of(game.start()), puzzles, seed))
        return
    game.save_puzzles(path, puzzles, seed=seed)
    wrote = f"Wrote {counted(len(puzzles), 'puzzle')} to {path} (seed {seed})."
    answer(arguments, data | {"file": path}, lambda: [wrote])
