"""The rules of a game, free of any symbol's name.

A code is `bytes` with one symbol index per peg, so codes sort in play order, and a set of
codes is their sorted concatenation.
"""

from math import perm
from typing import NamedTuple

from mmfast.feedback_rules import FeedbackRule, FeedbackTable, feedback_rule
from mmfast.weights import Weights

MAX_PEGS = 16
MAX_COLORS = 64
MAX_MOVES = 2000
GUESS_POOLS = ("legal", "any", "possible", "hard")


class Rules(NamedTuple):
    """Everything that decides scores and strategies. Equal rules share their tables."""

    pegs: int
    colors: int
    repeats: bool = True
    zero: int | None = None  # the symbol that no secret starts with
    guesses: str = "legal"
    feedback: str = "standard"
    words: bytes | None = None  # the secrets, where they are a list
    guess_words: bytes | None = None  # those and the other words that may be guessed, if any
    table: FeedbackTable | None = None  # the rule, where it is the user's own
    weights: Weights | None = None  # how likely each secret is, if the user has said

    @property
    def secret_count(self) -> int:
        if self.words is not None:
            return len(self.words) // self.pegs
        count: int = self.colors**self.pegs if self.repeats else perm(self.colors, self.pegs)
        return count if self.zero is None else count // self.colors * (self.colors - 1)

    @property
    def pool(self) -> "Rules":
        """The rules whose secrets are the guesses that these allow at the start."""
        if self.guesses == "any":
            return Rules(self.pegs, self.colors, feedback=self.feedback)
        if self.guess_words and self.guesses != "possible":
            return self._replace(words=self.guess_words, guess_words=None, weights=None)
        return self._replace(weights=None) if self.weights else self

    @property
    def has_guess_words(self) -> bool:
        """Whether there are guess words, and the rule could score one of them as the secret."""
        return self.guess_words is not None and self.table is None

    @property
    def rule(self) -> FeedbackRule:
        return self.table or feedback_rule(self.feedback, self.pegs)

    @property
    def win(self) -> int:
        return self.rule.win

    @property
    def file_version(self) -> int:
        """The first version of the file formats that can describe this game."""
        if self.weights or self.guesses == "hard":
            return 3
        return 1 if self.rule.is_symmetric and self.guess_words is None else 2

    def is_secret(self, code: bytes) -> bool:
        if self.words is not None:
            return holds(self.words, code)
        return code[0] != self.zero and (self.repeats or len(set(code)) == self.pegs)

    def canonical(self) -> "Rules":
        """The same game, said in one way only."""
        legal = self._replace(guesses="legal") if self.guesses == "any" else None
        return legal if legal and legal._replace(weights=None) == self.pool else self


class Move(NamedTuple):
    """A guess and the outcomes that its feedback allows: one, unless a count is unknown."""

    guess: bytes
    outcomes: tuple[int, ...]


# The fields of each `Move`. In bulk, plain pairs spare the garbage collector much work.
Moves = tuple[tuple[bytes, tuple[int, ...]], ...]


def each_code(codes: bytes, pegs: int) -> list[bytes]:
    return [codes[start : start + pegs] for start in range(0, len(codes), pegs)]


def holds(codes: bytes, code: bytes) -> bool:
    """Whether a concatenation of codes holds this one."""
    at = codes.find(code)
    while at > 0 and at % len(code):
        at = codes.find(code, at + 1)
    return at >= 0
