"""The feedback matrix: every guess scored against every secret."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from mmfast._util.checks import FilePath, file_name
from mmfast._util.files import reading
from mmfast._util.machine import thread_count
from mmfast.board import Board
from mmfast.errors import FormatError, InputError
from mmfast.progress import Reporter, report_nothing

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mmfast.game import Game
    from mmfast.storage.matrix_file import MatrixFile


class FeedbackMatrix:
    """`outcomes[feedback[g, s]]` is the feedback of `guesses[g]` against `secrets[s]`.

    Codes are rows of symbol indices, in ascending order. The last outcome is the win.
    All four are read-only NumPy arrays of uint8, but `feedback` is wider past 256 outcomes.
    See `Game.matrix`.
    """

    def __init__(self, game: Game, feedback: NDArray[Any]) -> None:
        from mmfast.solve.matrices import axes

        feedback.flags.writeable = False
        self.game = game
        self.feedback = feedback
        self.guesses, self.secrets, self.outcomes = axes(game._rules)

    @classmethod
    def load(cls, path: FilePath) -> FeedbackMatrix:
        return cls._load(path, None)

    def save(self, path: FilePath) -> None:
        """Write the matrix to HDF5, atomically."""
        from mmfast.storage import matrix_file

        axes = (self.guesses, self.secrets, self.outcomes)
        matrix_file.write(file_name(path), self.game._board, axes, [self.feedback])

    @classmethod
    def _load(cls, path: FilePath, wanted: Game | None) -> FeedbackMatrix:
        from mmfast.game import Game
        from mmfast.storage.matrix_file import MatrixFile

        name = file_name(path)
        with reading(name) as source:
            file = MatrixFile(source, name)
            game = Game._of(file.board)
            if wanted and not _serves(game, wanted):
                raise FormatError(f"{name} was made for other rules: {game!r}, not {wanted!r}")
            return game.matrix() if file.board.rules.table else cls(game, _feedback_in(file, name))

    def _checked_for(self, game: Game) -> NDArray[Any]:
        """The feedback by secret, checked cell by cell, since a proof will rest on it."""
        from mmfast.solve.matrices import is_true_matrix

        if not _serves(self.game, game):
            raise InputError(f"the matrix was made for other rules: {self.game!r}, not {game!r}")
        if not is_true_matrix(game._rules, self.feedback):
            raise FormatError("the matrix is damaged: its feedback does not follow its rules")
        # The search reads a row for each secret, and a matrix has one for each guess.
        is_own_transpose = game._rules.rule.is_symmetric and len(self.guesses) == len(self.secrets)
        return self.feedback if is_own_transpose else self.feedback.T.copy()

    def __setstate__(self, state: dict[str, Any]) -> None:
        FeedbackMatrix.__init__(self, state["game"], state["feedback"])

    def __repr__(self) -> str:
        return f"<FeedbackMatrix of {self.game!r}: {len(self.guesses)} x {len(self.secrets)}>"


def write_matrix(
    board: Board, path: FilePath, threads: int | None, progress: Reporter | None
) -> tuple[int, int]:
    from mmfast.solve.matrices import axes, check_file_size, matrix_blocks
    from mmfast.storage import matrix_file

    rules = board.rules
    check_file_size(rules)
    blocks = matrix_blocks(rules, thread_count(threads), progress or report_nothing)
    matrix_file.write(file_name(path), board, axes(rules), blocks)
    return rules.pool.secret_count, rules.secret_count


def board_in(path: FilePath) -> Board:
    """The game that a matrix file describes."""
    from mmfast.storage.matrix_file import MatrixFile

    name = file_name(path)
    with reading(name) as source:
        file = MatrixFile(source, name)
        if not (file.is_sealed or file.board.rules.table):
            _feedback_in(file, name)  # it may have been edited, and so mean another game
    return file.board


def _feedback_in(file: MatrixFile, name: str) -> NDArray[Any]:
    """The cells of a built-in rule. Unless the seal vouches for them, each is scored again."""
    from mmfast.solve.matrices import axes, empty_matrix, is_true_matrix
    from mmfast.storage.matrix_file import AXES

    rules = file.board.rules
    like = empty_matrix(rules)
    expected = dict(zip(AXES, axes(rules), strict=True))
    found = file.arrays(expected | {"feedback": like})
    if not all((found[key] == axis).all() for key, axis in expected.items()) or not (
        file.is_sealed or is_true_matrix(rules, found["feedback"])
    ):
        raise FormatError(
            f'{name} is damaged: it does not follow the rules in its dataset "game". '
            "If it is meant as a rule of your own, delete that dataset"
        )
    return found["feedback"].astype(like.dtype, copy=False)


def _serves(made_for: Game, wanted: Game) -> bool:
    """Whether two games have the same matrix. A pool of possible guesses counts as legal."""
    one, other = (
        rules._replace(
            guesses="any" if rules.canonical().guesses == "any" else "legal", weights=None
        )
        for rules in (made_for._rules, wanted._rules)
    )
    return one == other
