"""Makes the table of a rule of the user's own, from a function or from a matrix."""

from collections.abc import Callable
from contextlib import suppress
from copy import copy, deepcopy
from typing import Any

from mmfast._util.checks import plain, shown
from mmfast.board import Board
from mmfast.errors import InputError
from mmfast.parse.table import (
    bounded_list,
    check_labels,
    check_names,
    check_size,
    label_at,
    table_board,
)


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
                check_labels(len(self._values))
                return len(self._values) - 1
        raise InputError(f"labels are compared with ==, which does not work for {shown(label)}")


def tabulate(secrets: object, score: Callable[[Any, Any], object], guesses: object) -> Board:
    """The game that a function scores. It is given the secrets and guesses as they came."""
    if not callable(score):
        raise InputError(f"score must be a function of a guess and a secret, not {shown(score)}")
    columns = bounded_list("secrets", secrets)
    known = {str(secret): plain(secret) for secret in columns}
    more = [] if guesses is None else bounded_list("guesses", guesses)
    rows = columns + [guess for guess in more if known.get(str(guess), known) != plain(guess)]
    check_size(len(rows), len(columns))
    labels, winning, cells = Labels(), [], bytearray()
    for place, guess in enumerate(rows):
        for n, secret in enumerate(columns):
            label = score(guess, secret)
            cells.append(0 if n == place else labels.place(label))
            if n == place:
                winning.append(label)
    names = labels.names() + [str(label) for label in winning if label not in labels]
    return table_board(list(map(str, rows)), len(columns), names, cells)


def matrix_board(
    guesses: list[str], secrets: list[str], labels: list[str] | None, feedback: Any
) -> Board:
    """The game of a matrix whose cells are places in `labels`, or else are the labels."""
    import numpy as np

    check_size(len(guesses), len(secrets))
    cells = np.asarray(feedback, object if isinstance(feedback, list) else None)
    if cells.shape != (len(guesses), len(secrets)):
        raise InputError(
            f"its feedback has the shape {cells.shape}, not a row for each of "
            f"{len(guesses):,} guesses and a column for each of {len(secrets):,} secrets"
        )
    check_names(guesses)
    rows = {name: row for row, name in enumerate(guesses)}
    check_names(secrets)
    for name in secrets:
        if name not in rows:
            raise InputError(f"the secret {shown(name)} is not among the guesses, so none wins")
    order = [*map(rows.pop, secrets), *rows.values()]
    cells = cells[order]
    winning = np.unique(cells.diagonal()).tolist()
    np.fill_diagonal(cells[: len(secrets)], cells.flat[1 % cells.size])
    given = np.unique(cells)
    check_labels(len(given))
    names = [label_at(value, labels) for value in (*given.tolist(), *winning)]
    places = b"".join(given.searchsorted(row).astype(np.uint8).tobytes() for row in cells)
    return table_board([guesses[row] for row in order], len(secrets), names, bytearray(places))
