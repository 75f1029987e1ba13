"""A game: rules, and the symbols that they are played with."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Unpack

from mmfast._util.checks import (
    FilePath,
    counted,
    listed,
    one_of,
    shown,
    true_or_false,
    whole_number,
)
from mmfast._util.machine import thread_count
from mmfast.board import Board
from mmfast.deduction import DIFFICULTIES, Puzzle
from mmfast.errors import InputError
from mmfast.feedback import AnyFeedback
from mmfast.matrix import FeedbackMatrix, board_in, write_matrix
from mmfast.parse.codes import read_code
from mmfast.parse.presets import PRESETS
from mmfast.parse.settings import read_settings
from mmfast.position import Code, Position, after_all
from mmfast.progress import Reporter, report_nothing
from mmfast.symbols import Alphabet

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from mmfast.advice import Advice
    from mmfast.grades import Review
    from mmfast.options import Options
    from mmfast.parse.text_file import Source
    from mmfast.solve.evaluation import Searched
    from mmfast.solve.request import Scoring

GivenWeights = Mapping[Any, float] | Callable[[str], float] | os.PathLike[str]


class Game:
    """The rules of a code-breaking game; by default classic Mastermind, 4 pegs of 6 colours.

    `symbols` names the colours. `guesses` says what may be advised: any code that could have
    been the secret ("legal"), "any" row of symbols, only codes that still fit ("possible"), or
    only those that use every green and yellow mark so far ("hard", which is Wordle's hard mode).
    `feedback` is "standard", "exact", "total", "naive" or "per-peg". With `words`, those are the
    secrets: a list, or the `pathlib.Path` of a file. `guess_words` may be guessed as well.
    `accents` is "fold" if é is the letter e in those words, and "keep" if it is not.
    `table` is how `as_dict` holds a rule from `from_function` or `from_matrix`.

    `weights` says how likely each secret is: a mapping of codes to numbers, a function of a code,
    or the `pathlib.Path` of a file. Secrets that it leaves out have the `default_weight`. With a
    `guess_weight`, the guess words may be the secret too, and the listed words weigh 1 by default.

    `marks` (your words for exact and misplaced, as in "R,W") and `counts` (what two bare numbers
    mean, as in "total,exact") say how feedback is read. They are no part of the rules.
    """

    def __init__(
        self,
        pegs: int | None = None,
        colors: int | None = None,
        *,
        symbols: str | Sequence[str] | None = None,
        repeats: bool = True,
        leading_zero: bool = True,
        guesses: str = "legal",
        feedback: str = "standard",
        words: Iterable[str] | os.PathLike[str] | None = None,
        guess_words: Iterable[str] | os.PathLike[str] | None = None,
        table: dict[str, Any] | None = None,
        marks: str | Sequence[str] | None = None,
        counts: str | Sequence[str] | None = None,
        accents: str | None = None,
        weights: GivenWeights | None = None,
        default_weight: float | None = None,
        guess_weight: float | None = None,
    ) -> None:
        self._adopt(
            read_settings(
                pegs,
                colors,
                symbols=symbols,
                repeats=repeats,
                leading_zero=leading_zero,
                guesses=guesses,
                feedback=feedback,
                words=words,
                guess_words=guess_words,
                table=table,
                marks=marks,
                counts=counts,
                accents=accents,
                weights=weights,
                default_weight=default_weight,
                guess_weight=guess_weight,
            )
        )

    @classmethod
    def preset(cls, name: str, **options: Any) -> "Game":
        """A named game, or one such as "4x8" (pegs by colours). Options are those of `Game`."""
        key = name.strip().lower() if isinstance(name, str) else ""
        pegs, _, colors = key.partition("x")
        if key.isascii() and pegs.isdigit() and colors.isdigit() and len(key) < 20:
            sizes: dict[str, Any] = {"pegs": int(pegs), "colors": int(colors)}
            return cls(**sizes | options)
        if key not in PRESETS:
            choices = ", ".join(PRESETS)
            raise InputError(f"unknown game {shown(name)}: use PEGSxCOLORS, or one of {choices}")
        return cls(**PRESETS[key] | options)

    @classmethod
    def from_function(
        cls,
        secrets: Iterable[Any],
        score: Callable[[Any, Any], object],
        guesses: Iterable[Any] | None = None,
        *,
        weights: GivenWeights | None = None,
        default_weight: float | None = None,
    ) -> "Game":
        """The game scored by `score(guess, secret)`, which is asked once about each pair.

        Secrets and further guesses are known by their `str`. Two labels are the same if they are
        equal. Guessing the secret wins, whatever its label.
        """
        from mmfast.own_rule import tabulate

        game = cls._of(tabulate(secrets, score, guesses))
        if weights is None and default_weight is None:
            return game
        return cls(**game.as_dict(), weights=weights, default_weight=default_weight)

    @classmethod
    def from_matrix(cls, path: FilePath) -> "Game":
        """The game that an HDF5 feedback matrix describes, be it mmfast's or your own."""
        return cls._of(board_in(path))

    @property
    def pegs(self) -> int:
        """Under a rule of your own there is one, and the symbols are the names of the guesses."""
        return self._rules.pegs if self._rules.rule.has_pegs else 1

    @property
    def colors(self) -> int:
        return len(self.symbols)

    @property
    def symbols(self) -> tuple[str, ...]:
        return self._alphabet.symbols

    @property
    def repeats(self) -> bool:
        return self._rules.repeats

    @property
    def leading_zero(self) -> bool:
        return self._rules.zero is None

    @property
    def guesses(self) -> str:
        return self._rules.guesses

    @property
    def feedback(self) -> str:
        return self._rules.feedback

    @property
    def words(self) -> tuple[str, ...] | None:
        words = self._rules.words
        return None if words is None else tuple(self._board.write_all(words))

    @property
    def guess_words(self) -> tuple[str, ...] | None:
        """The words that may be guessed but are never the secret."""
        return tuple(self._board.guess_words()) or None

    @property
    def weights(self) -> dict[str, float] | None:
        """The secrets that have a weight of their own. The others have the `default_weight`."""
        return self.as_dict().get("weights")

    @property
    def default_weight(self) -> float | None:
        return self._rules.weights.default if self._rules.weights else None

    @cached_property
    def outcomes(self) -> tuple[AnyFeedback, ...]:
        """Every feedback, as matrices and `score_many` number them. The last is the win."""
        return tuple(map(self._rules.rule.feedback, range(self._win + 1)))

    def start(self) -> Position:
        """The position before any move."""
        return self._start

    def score(self, guess: Code, secret: Code) -> AnyFeedback:
        rule, (code, game) = self._rules.rule, self._read(guess)
        return rule.feedback(rule.score(code, game._read_secret(secret)))

    def encode(self, codes: Code | Iterable[Code]) -> "NDArray[np.uint8]":
        """Codes as rows of symbol indices, as a matrix has them. One text gives one row."""
        from mmfast.arrays import encode

        return encode(self._board, codes)

    def decode(self, array: "ArrayLike") -> Any:
        """The inverse of `encode`: a row's text, or a list of them."""
        from mmfast.arrays import decode

        return decode(self._board, array)

    def score_many(
        self, guesses: Any, secrets: Any, *, threads: int | None = None
    ) -> "NDArray[Any]":
        """Indices into `outcomes`, for codes or rows whose other axes broadcast as in NumPy."""
        from mmfast.arrays import codes_or_rows
        from mmfast.solve.broadcast import score_many

        played = codes_or_rows(self._board, guesses, are_secrets=False)
        hidden = codes_or_rows(self._board, secrets, are_secrets=True)
        return score_many(self._rules, played, hidden, thread_count(threads))

    def best_many(
        self,
        positions: "Iterable[Position | Iterable[object]]",
        strategy: "str | Scoring" = "auto",
        **options: "Unpack[Options]",
    ) -> "Iterator[Advice]":
        """What `Position.best` gives for each position or list of moves, in order, but sooner.

        Positions are read only a few thousand ahead, so there may be any number of them.
        The first one that fails raises its error, after the advice for those before it.
        """
        from mmfast.many import best_many

        return best_many(self, positions, strategy, options)

    def review(
        self,
        games: Iterable[Iterable[object]],
        *,
        strategy: str = "auto",
        threads: int | None = None,
    ) -> "Iterator[Review]":
        """Review many games, each a list of moves in any form that `Position.after` takes."""

        def reviewed(number: int, moves: object) -> "Review":
            try:
                position = after_all(self.start(), moves)
            except InputError as error:
                raise error.at(f"game {number}") from None
            return position.review(strategy=strategy, threads=threads)

        return (reviewed(*each) for each in enumerate(listed("games", games), 1))

    def review_log(
        self, log: Any, *, strategy: str = "auto", threads: int | None = None, **options: Any
    ) -> Iterator[dict[str, Any]]:
        """What `review --jsonl` prints, for a path, an open file or a list of logged games.

        A game that fails gets an "error", and the rest go on. An entry may name a game other than
        this one, which is then made with `options`, the keywords of `Game`.
        """
        from mmfast.bulk import LogReviewer

        return LogReviewer(self, options, strategy, threads).rows(log)

    def puzzle(
        self,
        count: int = 1,
        *,
        seed: int | None = None,
        clues: int | None = None,
        difficulty: str | None = None,
        explain: bool = False,
        progress: Reporter | None = None,
    ) -> list[Puzzle]:
        """Puzzles with one solution and no spare clue. Without a seed, they are new each time.

        `difficulty` is "easy", "medium" or "hard": that of the hardest step in `Position.deduce`.
        With `explain`, each puzzle has its worked answer as `deduction`.
        """
        from mmfast.analysis.puzzles import MOST_CLUES, MOST_PUZZLES, make_puzzles

        if not (progress is None or callable(progress)):
            raise InputError("progress must be a function of one argument")
        return make_puzzles(
            self._board,
            whole_number("count", count, 1, MOST_PUZZLES),
            None if seed is None else whole_number("seed", seed, 0),
            None if clues is None else whole_number("clues", clues, 1, MOST_CLUES),
            None if difficulty is None else one_of("difficulty", difficulty, DIFFICULTIES),
            explain=true_or_false("explain", explain),
            report=progress or report_nothing,
        )

    def save_puzzles(
        self, path: FilePath, puzzles: Iterable[Puzzle], *, seed: int | None = None
    ) -> None:
        """Write this game's puzzles as a sheet: .html to print, .txt or .json.

        The seed that made them is only noted beside the answers.
        """
        from mmfast.export.worksheet import save

        seed = None if seed is None else whole_number("seed", seed, 0)
        save(self._board, path, list(listed("puzzles", puzzles)), seed)

    def load_puzzles(self, source: "Source") -> list[Position]:
        """The position after each puzzle's clues, from a text sheet: a path or an open file."""
        from mmfast.export.worksheet_text import read_sheet

        sheet = read_sheet(source)
        sheet.check(self._board)
        return [self.start().after_file(file) for _, file in sheet.files()]

    def matrix(self, *, threads: int | None = None) -> FeedbackMatrix:
        """Every guess scored against every secret, in memory."""
        from mmfast.solve.matrices import whole_matrix

        return FeedbackMatrix(self, whole_matrix(self._rules, thread_count(threads)))

    def save_matrix(
        self, path: FilePath, *, threads: int | None = None, progress: Reporter | None = None
    ) -> tuple[int, int]:
        """Write the matrix to HDF5 in blocks, however large it is. Returns its shape."""
        return write_matrix(self._board, path, threads, progress)

    def as_dict(self) -> dict[str, Any]:
        """The rules as files hold them: `Game(**game.as_dict())` is the same game."""
        return self._board.settings()

    @classmethod
    def _of(cls, board: Board) -> "Game":
        game = cls.__new__(cls)
        game._adopt(board._replace(moves=()))
        return game

    def _adopt(self, board: Board) -> None:
        self._board = board
        self._rules, self._alphabet, self._win = board.rules, board.alphabet, board.rules.win
        self._searched: Searched = {}  # so that rankings and reviews do not repeat a search

    @cached_property
    def _start(self) -> Position:
        return Position(self)

    def _read(self, text: object) -> "tuple[bytes, Game]":
        """A code, and this game in the symbols that it was written in."""
        code, alphabet = read_code(self._board, text)
        if alphabet is self._alphabet:
            return code, self
        respelled = self._of(self._board._replace(alphabet=alphabet))
        respelled._searched = self._searched
        return code, respelled

    def _read_secret(self, text: object) -> bytes:
        code, rules = self._read(text)[0], self._rules
        if not (rules.rule.has_pegs or rules.is_secret(code)):
            raise InputError(f"{shown(text)} is never the secret, so the table does not score it")
        return code

    def __getstate__(self) -> dict[str, Any]:
        return {"_board": self._board}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_board" not in state:  # as the first release pickled it
            alphabet = Alphabet(state["_alphabet"].symbols, is_default=bool(state["_spellings"]))
            state = {"_board": Board(state["_rules"], alphabet)}
        self._adopt(state["_board"])

    def _repr_html_(self) -> str:
        from mmfast.display.notebook import draw_game

        return draw_game(repr(self), self._board)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Game)
            and self._rules == other._rules
            and self.symbols == other.symbols
        )

    def __hash__(self) -> int:
        return hash((self._rules, self.symbols))

    def __repr__(self) -> str:
        if table := self._rules.table:
            sizes = counted(table.secrets, "secret"), counted(table.guesses, "guess", "guesses")
            weighted = ", with weights" if self._rules.weights else ""
            return f"<Game of {sizes[0]}, {sizes[1]} and {counted(table.win, 'label')}{weighted}>"
        usual = Game(self.pegs, self.colors).as_dict()
        settings = [f"pegs={self.pegs}", f"colors={self.colors}"]
        for name, value in self.as_dict().items():
            if name in ("words", "guess_words"):
                settings.append(f"{name}=<{counted(len(value), 'word')}>")
            elif name == "weights":
                settings.append(f"weights=<{counted(len(value), 'code')}>")
            elif value != usual.get(name):
                plain = name == "symbols" and not self._alphabet.separator and "-" not in value
                settings.append(f"{name}={''.join(value) if plain else value!r}")
        return f"Game({', '.join(settings)})"
