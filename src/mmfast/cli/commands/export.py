"""mmfast export"""

import sys
from argparse import ArgumentParser, Namespace

from mmfast._util.checks import counted, whole_number
from mmfast._util.files import check_writable
from mmfast._util.guard import allow_rewrite
from mmfast.cli.from_option import add_from_option, read_source
from mmfast.cli.game_options import add_position_options, read_position
from mmfast.cli.progress_bar import progress_bar
from mmfast.cli.search_options import add_search_options, search_settings
from mmfast.cli.wording import answer, standing
from mmfast.errors import InputError
from mmfast.export.formats import LOADABLE, RENDERERS, check_holds, format_for
from mmfast.position import board_of
from mmfast.strategy import Strategy, has_certificate
from mmfast.weights import in_digits

EXAMPLE = "mmfast export -g bulls-and-cows --depth 3 -o crib.txt"


def add_arguments(parser: ArgumentParser) -> None:
    add_position_options(parser)
    parser.add_argument("-o", "--output", metavar="FILE", help="default: standard output")
    parser.add_argument("--format", choices=RENDERERS, help="default: by the extension, or json")
    parser.add_argument("--depth", type=int, metavar="N", help="only the first N guesses")
    add_from_option(parser)
    add_search_options(parser)


def run(arguments: Namespace) -> None:
    path, depth = None if arguments.output == "-" else arguments.output, arguments.depth
    format = (arguments.format or "json") if path is None else format_for(path, arguments.format)
    if depth is not None:
        whole_number("depth", depth, 1)
    if path is None and format == "hdf5":
        raise InputError("HDF5 is not text, so it needs a file: add -o FILE.h5")
    if arguments.source is not None:
        strategy = _from_file(arguments, format)
    else:
        strategy = _searched(arguments, path, format)
    about = strategy.as_dict() | {"file": path, "format": format, "depth": depth}
    if path is not None:
        with progress_bar("writing"):
            strategy.save(path, format=format, depth=depth)
        answer(arguments, about, lambda: [_report(strategy, path, depth)])
        return
    with progress_bar("writing"):
        data = strategy.export(format, depth=depth)
    if arguments.json and format != "json":
        answer(arguments, about | {"text": data.decode()}, list)
    else:
        sys.stdout.buffer.write(data)


def _from_file(arguments: Namespace, format: str) -> Strategy:
    whole, position = read_source(arguments)
    is_all = arguments.depth is None and len(position.moves) == len(whole.position.moves)
    if is_all and format in LOADABLE and not has_certificate(whole):
        allow_rewrite(arguments.source)
    return whole.at(position)


def _searched(arguments: Namespace, path: str | None, format: str) -> Strategy:
    if path is not None:
        check_writable(path)
    position = read_position(arguments)
    check_holds(format, board_of(position).rules)
    with progress_bar() as progress:
        return position.strategy(**search_settings(arguments), progress=progress)


def _report(strategy: Strategy, path: str, depth: int | None) -> str:
    what = "a tree that was cut" if strategy.is_cut else f"total {in_digits(strategy.total)}"
    if depth is not None and not strategy.is_cut and depth < strategy.worst:
        what = f"the first {counted(depth, 'guess', 'guesses')} of a tree with {what}"
    return f"Wrote {path}: {what} ({standing(strategy)})."
