"""mmfast deduce"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from textwrap import fill

from mmfast.cli.drawings import hidden_rows
from mmfast.cli.game_options import add_position_options, read_position
from mmfast.cli.wording import answer, code_list, columns, echo_moves
from mmfast.deduction import Deduction
from mmfast.errors import InputError
from mmfast.position import Position, board_of
from mmfast.replies import result_reply

EXAMPLE = "mmfast deduce -g 3x10 682=1,0 614=0,1 206=0,2 738=0,0 780=0,1"
WIDTH = 96


def add_arguments(parser: ArgumentParser) -> None:
    add_position_options(parser)


def run(arguments: Namespace) -> None:
    position = read_position(arguments)
    if not position.moves:
        raise InputError("there is nothing to reason from: give the moves, such as 1123=1,1")
    deduction = position.deduce()

    def lines() -> Iterator[str]:
        yield from echo_moves(position)
        *steps, ending = str(deduction).split("\n")
        for step in steps:
            indent = " " * (step.index(".") + 2)
            yield fill(step, WIDTH, subsequent_indent=indent, break_on_hyphens=False)
        yield from [""] * bool(steps)
        yield from _grid_lines(position, deduction)
        yield from ("", ending)

    answer(arguments, result_reply(position, deduction), lines)


def _grid_lines(position: Position, deduction: Deduction) -> list[str]:
    """Symbols against pegs. A crossed cell has the number of the step that crossed it out."""
    grid, symbols = deduction.grid, position.game.symbols
    if not board_of(position).rules.rule.has_pegs:
        return ["Left:", *code_list(grid[0])]
    crossed: dict[tuple[str, int], int] = {}
    for number, step in enumerate(deduction.steps, 1):
        for fact in step.facts:
            if not fact.holds:
                pegs = [fact.peg] if fact.peg else range(1, len(grid) + 1)
                crossed = {(fact.symbol, peg): number for peg in pegs} | crossed
            elif fact.peg:
                crossed = {(symbol, fact.peg): number for symbol in symbols} | crossed

    def cell(symbol: str, peg: int) -> str:
        if symbol not in grid[peg - 1]:
            return f"x{crossed[symbol, peg]}"
        return "yes" if len(grid[peg - 1]) == 1 else "?"

    hidden = hidden_rows(symbols, grid)
    pegs = range(1, len(grid) + 1)
    rows = [(each, *(cell(each, peg) for peg in pegs)) for each in symbols if each not in hidden]
    header = ("", *(f"{peg}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(peg, 'th') }" for peg in pegs))
    lines = columns(header, rows, "<" * len(header))
    lines += [f"Crossed out everywhere: {' '.join(hidden)}"] * bool(hidden)
    return lines + ["Each x has the number of the step that crossed it out."] * bool(crossed)
