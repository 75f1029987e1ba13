"""Games under a rule of the user's own: named secrets and guesses, and a table of labels."""

import binascii
from collections import Counter
from itertools import islice
from typing import Any

from mmfast._util.checks import listed, plain, shown
from mmfast.board import Board
from mmfast.errors import InputError, TooLargeError
from mmfast.feedback_rules import NUMBER_BASE, FeedbackTable
from mmfast.rules import Rules
from mmfast.symbols import Alphabet

MAX_LABELS = 255  # with the win, an outcome is a byte
MAX_NAMES = 500_000
MAX_CELLS = 1 << 27  # a strategy file holds the table, and must stay readable
LONGEST_TEXT = 200


class Names(Alphabet):
    """Each symbol is a whole code."""

    def __init__(self, names: tuple[str, ...], table: FeedbackTable) -> None:
        self.symbols, self.separator, self.is_default = names, " ", False
        self._table = table
        self._numbers = {name: number for number, name in enumerate(names)}

    def __reduce__(self) -> tuple[object, ...]:
        return Names, (self.symbols, self._table)

    def write(self, code: bytes) -> str:
        return self.symbols[self._table.number(code)]

    def read(self, text: object, pegs: int) -> bytes:
        number = self._numbers.get(str(text), self._numbers.get(str(text).strip()))
        if getattr(text, "dtype", None) == "uint8" and getattr(text, "shape", ()) == (pegs,):
            row = bytes(plain(text))  # as a matrix lists it
            number = self._table.number(row) if max(row) < NUMBER_BASE else None
        if number is None or number >= len(self.symbols):
            known = ", ".join(map(shown, self.symbols[:3]))
            raise InputError(f"{shown(text)} is not a guess of this game, as are {known}")
        return self._table.code(number)


def read_table(described: Any) -> Board:
    """The inverse of `Board.settings`."""
    if not isinstance(described, dict) or not isinstance(described.get("feedback"), str):
        raise InputError("table must come from as_dict(): see Game.from_function")
    secrets, guesses, labels = (
        bounded_list(key, described.get(key)) for key in ("secrets", "guesses", "labels")
    )
    try:
        cells = bytearray(binascii.a2b_base64(described["feedback"], strict_mode=True))
    except ValueError as error:
        raise InputError(f"the table's feedback is not base64: {error}") from None
    return table_board(secrets + guesses, len(secrets), labels, cells)


def label_at(cell: int | str, labels: list[str] | None) -> str:
    if labels is None or isinstance(cell, str):
        return str(cell)
    if not 0 <= cell < len(labels):
        raise InputError(f"the table has the feedback {cell}, but no label for it")
    return labels[cell]


def table_board(names: list[str], secrets: int, labels: list[str], cells: bytearray) -> Board:
    """The secrets are the first names. A cell is a place in `labels`, and the diagonal is unread.

    A label that no other cell has is read as the win.
    """
    check_size(len(names), secrets)
    if len(cells) != len(names) * secrets:
        raise InputError("the table should have a cell for each guess and secret")
    check_names(names)
    for label in labels:
        _check_text(label)
    diagonal = slice(0, secrets * secrets, secrets + 1)
    cells[diagonal] = cells[1:2] * secrets or b"\0"
    used = [cell for cell in range(256 if len(names) > 1 else 0) if cell in cells]
    kept = sorted({label_at(cell, labels) for cell in used})
    check_labels(len(kept))
    cells = cells.translate(
        bytes.maketrans(bytes(used), bytes(kept.index(labels[n]) for n in used))
    )
    cells[diagonal] = bytes([len(kept)]) * secrets
    table = FeedbackTable(tuple(kept), tuple(sorted({*labels} - {*kept})), secrets, bytes(cells))
    codes = b"".join(map(table.code, range(len(names))))
    rules = Rules(table.pegs, NUMBER_BASE, feedback=table.name, table=table)._replace(
        words=codes[: secrets * table.pegs], guess_words=codes if len(names) > secrets else None
    )
    return Board(rules, Names(tuple(names), table))


def check_names(names: list[str]) -> None:
    for name in names:
        _check_text(name)
    for name, times in Counter(names).items():
        if times > 1 or not name.strip():
            raise InputError(f"{shown(name)} is given twice" if name.strip() else "a name is empty")


def _check_text(text: object) -> None:
    if not (isinstance(text, str) and text.isprintable() and len(text) <= LONGEST_TEXT):
        raise InputError(
            f"{shown(text)} cannot be a name or a label: "
            f"it must be one line of text, of up to {LONGEST_TEXT} characters"
        )


def check_size(guesses: int, secrets: int) -> None:
    if not secrets:
        raise InputError("a game needs at least one secret")
    if guesses > MAX_NAMES or guesses * secrets > MAX_CELLS:
        raise TooLargeError(
            f"a rule of your own has at most {MAX_NAMES:,} guesses and {MAX_CELLS:,} cells, "
            f"not {guesses:,} guesses by {secrets:,} secrets"
        )


def check_labels(count: int) -> None:
    if count > MAX_LABELS:
        raise TooLargeError(f"a rule of your own has at most {MAX_LABELS} labels, besides the win")


def bounded_list(name: str, given: object) -> list[Any]:
    return list(islice(listed(name, given), MAX_NAMES + 1))
