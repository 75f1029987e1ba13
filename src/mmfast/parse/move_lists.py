"""Reads many lists of moves quickly, by remembering how each guess and feedback was read."""

from functools import lru_cache
from typing import Any

from mmfast.board import Board
from mmfast.errors import InputError
from mmfast.parse.codes import read_code
from mmfast.parse.moves import is_plain_feedback, read_feedback, split_move
from mmfast.rules import MAX_MOVES, Moves

REMEMBERED = 1 << 15


class MoveListReader:
    def __init__(self, board: Board) -> None:
        self.board = board
        self._win = (board.rules.win,)
        self._code = lru_cache(REMEMBERED)(self._read_code)
        # Typed, as a `Feedback` equals a pair of counts but may be read differently.
        self._outcomes = lru_cache(REMEMBERED, typed=True)(self._read_feedback)

    def read(self, given: list[Any] | tuple[Any, ...]) -> Moves | None:
        """None if a move is faulty, or is written in other symbols than the board's.

        Such a list must be read move by move, which also words the error.
        """
        moves, outcomes, code, remembered = [], None, self._code, self._outcomes
        try:
            for move in given:
                is_pair = type(move) is tuple and len(move) == 2
                guess, feedback = move if is_pair else split_move(move, self.board)
                if outcomes == self._win or type(guess) is not str:
                    return None
                is_plain = is_plain_feedback(feedback)
                outcomes = remembered(feedback) if is_plain else self._read_feedback(feedback)
                moves.append((code(guess), outcomes))
        except InputError:
            return None
        return tuple(moves) if len(moves) <= MAX_MOVES else None

    def _read_code(self, guess: str) -> bytes:
        code, alphabet = read_code(self.board, guess)
        if alphabet is not self.board.alphabet:
            raise InputError("the guess is in other symbols")
        return code

    def _read_feedback(self, feedback: object) -> tuple[int, ...]:
        if feedback is None:
            raise InputError("the move has no feedback")
        return read_feedback(self.board.rules, feedback, self.board.notation)
