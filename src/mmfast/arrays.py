"""Codes as NumPy arrays, whose last axis is a row of symbol indices."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mmfast._util.checks import listed, shown
from mmfast.board import Board
from mmfast.errors import InputError
from mmfast.feedback_rules import NUMBER_BASE
from mmfast.parse.codes import read_code
from mmfast.symbols import default_symbols

Rows = NDArray[np.uint8]


def encode(board: Board, codes: Any) -> Rows:
    """One code's row, or the rows of a list of codes."""
    if isinstance(codes, np.ndarray) and codes.dtype == np.uint8:
        return read_rows(board, codes).copy()
    if isinstance(codes, np.ndarray) and codes.dtype.kind == "U" and codes.ndim != 1:
        return encode(board, codes.ravel()).reshape(*codes.shape, board.rules.pegs)
    if _are_numbers(codes) and codes.shape[-1:] == (board.rules.pegs,) and not board.rules.table:
        return encode(board, codes.reshape(-1, board.rules.pegs).tolist()).reshape(codes.shape)
    if isinstance(codes, str):
        return encode(board, [codes]).reshape(-1)
    cells = b"".join(read_code(board, code)[0] for code in listed("codes", codes))
    return as_rows(cells, board.rules.pegs)


def as_rows(codes: bytes, pegs: int) -> Rows:
    return np.frombuffer(bytearray(codes), np.uint8).reshape(-1, pegs)


def decode(board: Board, array: Any) -> Any:
    """A row's text, or lists of them in the shape of the other axes."""
    rows = read_rows(board, array)
    return np.array(board.write_all(rows.tobytes()), object).reshape(rows.shape[:-1]).tolist()


def codes_or_rows(board: Board, given: Any, *, are_secrets: bool) -> Rows:
    """Wider integers than `uint8` are indices only where they cannot be other symbols."""
    if not _are_numbers(given):
        given = encode(board, given)
    elif given.dtype != np.uint8 and given.size:
        alphabet, numbers = board.alphabet, list(map(str, np.unique(given)))
        names = default_symbols(board.rules.colors) if alphabet.is_default else alphabet.symbols
        is_same = not board.rules.table and names == tuple(map(str, range(len(names))))
        if set(numbers) <= set(names) and not is_same:
            raise InputError(
                f"an array of {given.dtype} may hold symbols, or their indices from 0: pass "
                "game.encode(array) for symbols, or array.astype('uint8') for indices"
            )
    return read_rows(board, given, are_secrets=are_secrets)


def _are_numbers(given: Any) -> bool:
    return isinstance(given, np.ndarray) and given.dtype.kind in "iu"


def read_rows(board: Board, array: Any, *, are_secrets: bool = False) -> Rows:
    """Whole numbers of any type, checked, since the kernels index by them."""
    rules = board.rules
    try:
        rows = np.asarray(array)
    except ValueError:
        raise InputError(f"{shown(array)} has rows of different lengths") from None
    if rows.dtype.kind not in "iu" or rows.shape[-1:] != (rules.pegs,):
        raise InputError(
            f"an array of codes has whole numbers, {rules.pegs} along its last axis; "
            f"this one has {rows.dtype} in the shape {rows.shape}"
        )
    if rows.size and not 0 <= rows.min() <= rows.max() < rules.colors:
        raise InputError(
            f"symbol indices run from 0 to {rules.colors - 1}, "
            f"but these run from {rows.min()} to {rows.max()}"
        )
    if rows.size and (table := rules.table):
        places = NUMBER_BASE ** np.arange(rules.pegs)[::-1]
        if (rows @ places).max() >= (table.secrets if are_secrets else table.guesses):
            raise InputError(f"a row is no {'secret' if are_secrets else 'guess'} of this game")
    return rows.astype(np.uint8, copy=False)
