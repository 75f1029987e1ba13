"""Saves a sheet of puzzles, in the format that its file's name asks for."""

import os
from collections.abc import Sequence
from typing import Any

from mmfast._util.checks import FilePath, file_name, shown
from mmfast._util.files import write_whole
from mmfast._util.strict_json import to_json
from mmfast.board import Board
from mmfast.deduction import Puzzle
from mmfast.errors import InputError
from mmfast.export import worksheet_html, worksheet_text

FORMATS = {".html": "html", ".htm": "html", ".json": "json", ".txt": "text", "": "text"}


def sheet_format(path: str) -> str:
    extension = os.path.splitext(path)[1].lower()
    if extension not in FORMATS:
        raise InputError(
            f"cannot write puzzles to {path}: end its name in .html, .txt or .json; "
            "a browser prints the .html to paper or to PDF"
        )
    return FORMATS[extension]


def as_dict(puzzles: Sequence[Puzzle], seed: int | None) -> dict[str, Any]:
    return {"seed": seed, "puzzles": [puzzle.as_dict() for puzzle in puzzles]}


def save(board: Board, path: FilePath, puzzles: Sequence[Puzzle], seed: int | None) -> None:
    name = file_name(path)
    format = sheet_format(name)
    for puzzle in puzzles:
        _check(board, puzzle)
    if format == "html":
        lines = worksheet_html.lines(board, puzzles, seed)
    elif format == "text":
        lines = worksheet_text.lines(board, puzzles, seed)
    else:
        lines = iter([to_json(as_dict(puzzles, seed))])
    write_whole(name, "".join(f"{line}\n" for line in lines).encode(errors="backslashreplace"))


def _check(board: Board, puzzle: object) -> None:
    """The sheet states this game's rules, so the clues must hold under them."""
    if not isinstance(puzzle, Puzzle):
        raise InputError(f"{shown(puzzle)} is not a puzzle")
    rules, rule = board.rules, board.rules.rule
    secret = board.alphabet.read(puzzle.secret, rules.pegs)
    for guess, feedback in puzzle.moves:
        score = rule.score(board.alphabet.read(guess, rules.pegs), secret)
        if not rules.is_secret(secret) or rule.feedback(score) != feedback:
            raise InputError(f"the puzzle whose answer is {puzzle.secret} is for another game")
