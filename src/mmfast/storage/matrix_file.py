"""Feedback matrices in HDF5 that plain h5py reads, and may write.

A built-in rule's file has the dataset `game`, which everything else follows from. A file without
it is a rule of the user's own, and its cells are the rule.
"""

import json
from collections.abc import Iterable, Sequence
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from mmfast._util.checks import one_of, shown
from mmfast._util.files import replacing
from mmfast.board import Board
from mmfast.errors import FormatError, InputError, TooLargeError
from mmfast.own_rule import matrix_board
from mmfast.parse.settings import read_settings
from mmfast.parse.table import MAX_CELLS
from mmfast.rules import GUESS_POOLS
from mmfast.storage.about import check_game_types
from mmfast.storage.hdf5_reader import read_hdf5
from mmfast.storage.seal import is_hdf5, seal, unseal
from mmfast.symbols import Alphabet, read_symbols

NEWEST = 3
CHUNK_BYTES = 1 << 20
TEXT_BYTES = 1 << 26
WIDEST_CELL = 8  # bytes: h5py stores a list of Python numbers so
AXES = ("guesses", "secrets", "outcomes")
STORED = {"compression": "gzip", "fletcher32": True, "track_times": False}
Array = NDArray[Any]


def write(path: str, board: Board, axes: Sequence[Array], blocks: Iterable[Array]) -> None:
    from mmfast.storage.hdf5_writer import write_rules, writing_hdf5

    board = board._replace(rules=board.rules._replace(weights=None))  # they change no feedback
    guesses, secrets, version = len(axes[0]), len(axes[1]), board.rules.file_version
    chunk_rows, game = max(1, CHUNK_BYTES // secrets), board.settings()
    with replacing(path) as target:
        with writing_hdf5(target) as (file, check):
            file.attrs["format"], file.attrs["version"] = "mmfast-matrix", version
            write_rules(file.attrs, game)
            for name, values in _beside_feedback(board, game, axes).items():
                file.create_dataset(name, data=values, **STORED)
            feedback = file.create_dataset(
                "feedback",
                (guesses, secrets),
                np.min_scalar_type(board.rules.win),
                chunks=(min(guesses, chunk_rows), secrets),
                compression_opts=1 if guesses * secrets > 1 << 26 else 6,
                **STORED,
            )
            row, step = 0, 4 * chunk_rows
            for block in blocks:
                for rows in np.split(block, range(step, len(block), step)):
                    check()
                    feedback[row : row + len(rows)] = rows
                    row += len(rows)
        seal(target, "matrix", version, [])


def _beside_feedback(board: Board, game: dict[str, Any], axes: Sequence[Array]) -> dict[str, Array]:
    table = board.rules.table
    if not table:
        description = np.frombuffer(json.dumps(game).encode(), np.uint8)
        return {**dict(zip(AXES, axes, strict=True)), "game": description}
    names = board.alphabet.symbols
    labels = (*table.labels, *(table.winning or [table.key(table.win)]))
    texts = zip(AXES, (names, names[: table.secrets], labels), strict=True)
    return {name: np.array([text.encode() for text in each]) for name, each in texts}


class MatrixFile:
    """An open file, and the game that it describes."""

    def __init__(self, file: BinaryIO, name: str) -> None:
        self._file, self._name = file, name
        if not is_hdf5(file.read(CHUNK_BYTES)):
            raise FormatError(f"{name} is not a matrix: it is no HDF5 file")
        file.seek(0)
        self.is_sealed = unseal(file, name, "matrix", NEWEST) is not None
        found, attributes = self._read({"game": TEXT_BYTES}, ("version", "symbols", "guesses"))
        if attributes.get("version", 1) not in range(1, NEWEST + 1) and "game" in found:
            version = shown(attributes["version"])
            raise FormatError(f"{name} has format version {version}: it needs a newer mmfast")
        try:
            self.board = _built_in(found["game"]) if "game" in found else self._own(attributes)
        except (InputError, TooLargeError) as error:
            # The file states its own game, so no option of the caller's could mend it.
            raise FormatError(f"{name} does not describe a game: {error.cause}") from None
        except (TypeError, ValueError, RecursionError) as error:
            raise FormatError(f"{name} does not describe a game: {error}") from None

    def arrays(self, expected: dict[str, Array]) -> dict[str, Array]:
        """The datasets of these names, which must have the shapes of these arrays."""
        found, _ = self._read({key: like.size * WIDEST_CELL for key, like in expected.items()})
        for key, like in expected.items():
            if getattr(found.get(key), "shape", None) != like.shape:
                raise FormatError(f'{self._name} is damaged: "{key}" does not follow its rules')
        return found

    def _own(self, attributes: dict[str, Any]) -> Board:
        found, _ = self._read(
            dict.fromkeys(AXES, TEXT_BYTES) | {"feedback": MAX_CELLS * WIDEST_CELL}
        )
        for key in ("feedback", "secrets"):
            if key not in found:
                raise InputError(f'it has no dataset "{key}"')
        symbols = attributes.get("symbols")
        secrets = _texts("secrets", found["secrets"], symbols)
        guesses = _texts("guesses", found["guesses"], symbols) if "guesses" in found else secrets
        labels = _texts("outcomes", found["outcomes"], None) if "outcomes" in found else None
        board = matrix_board(guesses, secrets, labels, found["feedback"])
        asked = one_of('the attribute "guesses"', attributes.get("guesses", "legal"), GUESS_POOLS)
        if asked == "hard":
            raise InputError("hard mode needs per-peg feedback, not a rule of your own")
        pool = "possible" if asked == "possible" else "legal"  # its rows are all that there are
        return board._replace(rules=board.rules._replace(guesses=pool))

    def _read(
        self, most: dict[str, int], attributes: Sequence[str] = ()
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        return read_hdf5(self._file, self._name, most, attributes, sealed=self.is_sealed)


def _built_in(description: Any) -> Board:
    text = description if isinstance(description, str) else bytes(description)
    game = json.loads(text)
    check_game_types(game)
    return read_settings(**game)


def _texts(key: str, values: Any, symbols: object) -> list[str]:
    """Text as it is, a number as its digits, and a row as a code or as counts."""
    rows = values.tolist() if isinstance(values, np.ndarray) else values
    if not isinstance(rows, list) or np.ndim(values) > 1 + isinstance(values, np.ndarray):
        raise InputError(f'"{key}" should be a list of names')
    if np.ndim(values) == 1:
        return list(map(str, rows))
    if symbols is None:
        return [",".join(map(str, row)) for row in rows]
    alphabet = Alphabet(read_symbols(symbols))
    if values.size and not 0 <= values.min() <= values.max() < len(alphabet.symbols):
        raise InputError(f'"{key}" has a number that is the index of no symbol')
    return [alphabet.write(bytes(row)) for row in rows]
