"""mmfast deduce"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import Any

from mmfast._util.checks import counted
from mmfast.cli.drawings import hidden_rows
from mmfast.cli.failures import answer_in_part, some_failed
from mmfast.cli.flags import with_flags
from mmfast.cli.game_options import (
    add_position_options,
    game_settings,
    read_game,
    read_position,
    standard_input,
)
from mmfast.cli.progress_bar import progress_bar
from mmfast.cli.wording import answer, code_list, columns, echo_moves
from mmfast.deduction import Deduction, wrapped
from mmfast.errors import ContradictionError, InputError
from mmfast.export.worksheet_text import Sheet, read_sheet
from mmfast.game import Game
from mmfast.position import Position, board_of
from mmfast.progress import Progress
from mmfast.replies import result_reply, understood

EXAMPLE = "mmfast deduce -g 3x10 682=1,0 614=0,1 206=0,2 738=0,0 780=0,1"


def add_arguments(parser: ArgumentParser) -> None:
    add_position_options(parser)


def run(arguments: Namespace) -> None:
    if arguments.file is None:
        _solve(arguments, read_position(arguments), is_puzzle=False)
        return
    sheet = read_sheet(standard_input() if arguments.file == "-" else arguments.file)
    game = _game_of(arguments, sheet)
    sheet.check(board_of(game.start()))
    if len(sheet.puzzles) < 2:
        [(_, file)] = sheet.files()
        position = read_position(Namespace(**vars(arguments) | {"file": file}), game)
        _solve(arguments, position, is_puzzle=bool(sheet.puzzles))
    elif arguments.moves:
        raise InputError(f"{sheet.name} holds several puzzles, so it takes no further moves")
    else:
        _solve_each(arguments, [(n, game.start().after_file(file)) for n, file in sheet.files()])


def _game_of(arguments: Namespace, sheet: Sheet) -> Game:
    """Unless a game is named, the sheet's own rules fill in what the options leave open."""
    if arguments.game is not None or not sheet.rules:
        return read_game(arguments)
    return Game(**dict(sheet.rules) | game_settings(arguments))


def _solve(arguments: Namespace, position: Position, *, is_puzzle: bool) -> None:
    if not position.moves:
        raise InputError("there is nothing to reason from: give the moves, such as 1123=1,1")
    with progress_bar("reasoning"):
        deduction = position.deduce(as_clues=is_puzzle)
    answer(arguments, result_reply(position, deduction), lambda: _lines(position, deduction))


def _solve_each(arguments: Namespace, puzzles: list[tuple[int, Position]]) -> None:
    """A puzzle that no code fits gets its diagnosis, and the others are still solved."""
    rows: list[dict[str, Any]] = []
    lines, errors = [], []
    with progress_bar() as progress:
        for number, position in puzzles:
            if progress:
                progress(Progress("solving puzzles", len(rows), len(puzzles)))
            lines += ["", f"Puzzle {number}"]
            try:
                deduction = position.deduce(as_clues=True)
            except ContradictionError as error:
                errors.append(error)
                row = {"error": with_flags(error.as_dict(), arguments)} | understood(position)
                lines.append(row["error"]["message"])
            else:
                row = result_reply(position, deduction)
                lines += _lines(position, deduction)
            rows.append({"puzzle": number} | row)
    summary = f"no code fits {len(errors):,} of {counted(len(puzzles), 'puzzle')}"
    failure = some_failed(errors, summary) if errors else None
    answer_in_part(arguments, {"puzzles": rows}, lambda: lines[1:], failure)


def _lines(position: Position, deduction: Deduction) -> Iterator[str]:
    yield from echo_moves(position)
    *steps, ending = wrapped(deduction)
    yield from [*steps, ""] if steps else []
    yield from _grid_lines(position, deduction)
    yield from ("", ending)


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
