"""Games under a rule of the user's own: named secrets and guesses, and a table of labels."""

import binascii
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from copy import copy, deepcopy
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


class Labels:
    """The labels that a function gives. Two are the same label if they are equal."""

    def __init__(self) -> None:
        self._values: list[Any] = []
        self._texts: list[str] = []
        self._places: dict[Any, int] = {}  # a shortcut for those that can be hashed

    def place(self, label: Any) -> int:
        try:
            return self._places[label]
        except KeyError:
            return self._places.setdefault(label, self._find_or_add(label))
        except TypeError:  # it is mutable, so the function may change it and give it again
            return self._find_or_add(label, deepcopy)

    def names(self) -> list[str]:
        """Their texts, with a type and a number where unequal labels are written alike."""
        return [
            f"{text} ({type(value).__name__} {n})" if self._texts.count(text) > 1 else text
            for n, (value, text) in enumerate(zip(self._values, self._texts, strict=True), 1)
        ]

    def __contains__(self, label: Any) -> bool:
        return str(label) in self._texts or plain(label) in self._values

    def _find_or_add(self, label: Any, keep: Callable[[Any], Any] = plain) -> int:
        value = plain(label)
        with suppress(ValueError):  # as a tuple of arrays raises
            if value in self._values:
                return self._values.index(value)
            # NaN, or an object without __eq__, would be a new label each time that it is given.
            if str(label) not in self._texts or value == copy(value):
                self._values.append(keep(value))
                self._texts.append(str(label))
                _check_labels(len(self._values))
                return len(self._values) - 1
        raise InputError(f"labels are compared with ==, which does not work for {shown(label)}")


def tabulate(secrets: object, score: Callable[[Any, Any], object], guesses: object) -> Board:
    """The game that a function scores. It is given the secrets and guesses as they came."""
    if not callable(score):
        raise InputError(f"score must be a function of a guess and a secret, not {shown(score)}")
    columns = _listed("secrets", secrets)
    known = {str(secret): plain(secret) for secret in columns}
    more = [] if guesses is None else _listed("guesses", guesses)
    rows = columns + [guess for guess in more if known.get(str(guess), known) != plain(guess)]
    _check_size(len(rows), len(columns))
    labels, winning, cells = Labels(), [], bytearray()
    for place, guess in enumerate(rows):
        for n, secret in enumerate(columns):
            label = score(guess, secret)
            cells.append(0 if n == place else labels.place(label))
            if n == place:
                winning.append(label)
    names = labels.names() + [str(label) for label in winning if label not in labels]
    return table_board(list(map(str, rows)), len(columns), names, cells)


def read_table(described: Any) -> Board:
    """The inverse of `Board.settings`."""
    if not isinstance(described, dict) or not isinstance(described.get("feedback"), str):
        raise InputError("table must come from as_dict(): see Game.from_function")
    secrets, guesses, labels = (
        _listed(key, described.get(key)) for key in ("secrets", "guesses", "labels")
    )
    try:
        cells = bytearray(binascii.a2b_base64(described["feedback"], strict_mode=True))
    except ValueError as error:
        raise InputError(f"the table's feedback is not base64: {error}") from None
    return table_board(secrets + guesses, len(secrets), labels, cells)


def matrix_board(
    guesses: list[str], secrets: list[str], labels: list[str] | None, feedback: Any
) -> Board:
    """The game of a matrix whose cells are places in `labels`, or else are the labels."""
    import numpy as np

    _check_size(len(guesses), len(secrets))
    cells = np.asarray(feedback, object if isinstance(feedback, list) else None)
    if cells.shape != (len(guesses), len(secrets)):
        raise InputError(
            f"its feedback has the shape {cells.shape}, not a row for each of "
            f"{len(guesses):,} guesses and a column for each of {len(secrets):,} secrets"
        )
    _check_names(guesses)
    rows = {name: row for row, name in enumerate(guesses)}
    _check_names(secrets)
    for name in secrets:
        if name not in rows:
            raise InputError(f"the secret {shown(name)} is not among the guesses, so none wins")
    order = [*map(rows.pop, secrets), *rows.values()]
    cells = cells[order]
    winning = np.unique(cells.diagonal()).tolist()
    np.fill_diagonal(cells[: len(secrets)], cells.flat[1 % cells.size])
    given = np.unique(cells)
    _check_labels(len(given))
    names = [_label(value, labels) for value in (*given.tolist(), *winning)]
    places = b"".join(given.searchsorted(row).astype(np.uint8).tobytes() for row in cells)
    return table_board([guesses[row] for row in order], len(secrets), names, bytearray(places))


def _label(cell: int | str, labels: list[str] | None) -> str:
    if labels is None or isinstance(cell, str):
        return str(cell)
    if not 0 <= cell < len(labels):
        raise InputError(f"the table has the feedback {cell}, but no label for it")
    return labels[cell]


def table_board(names: list[str], secrets: int, labels: list[str], cells: bytearray) -> Board:
    """The secrets are the first names. A cell is a place in `labels`, and the diagonal is unread.

    A label that no other cell has is read as the win.
    """
    _check_size(len(names), secrets)
    if len(cells) != len(names) * secrets:
        raise InputError("the table should have a cell for each guess and secret")
    _check_names(names)
    for label in labels:
        _check_text(label)
    diagonal = slice(0, secrets * secrets, secrets + 1)
    cells[diagonal] = cells[1:2] * secrets or b"\0"
    used = [cell for cell in range(256 if len(names) > 1 else 0) if cell in cells]
    kept = sorted({_label(cell, labels) for cell in used})
    _check_labels(len(kept))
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


def _check_names(names: list[str]) -> None:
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


def _check_size(guesses: int, secrets: int) -> None:
    if not secrets:
        raise InputError("a game needs at least one secret")
    if guesses > MAX_NAMES or guesses * secrets > MAX_CELLS:
        raise TooLargeError(
            f"a rule of your own has at most {MAX_NAMES:,} guesses and {MAX_CELLS:,} cells, "
            f"not {guesses:,} guesses by {secrets:,} secrets"
        )


def _check_labels(count: int) -> None:
    if count > MAX_LABELS:
        raise TooLargeError(f"a rule of your own has at most {MAX_LABELS} labels, besides the win")


def _listed(name: str, given: object) -> list[Any]:
    return list(islice(listed(name, given), MAX_NAMES + 1))
