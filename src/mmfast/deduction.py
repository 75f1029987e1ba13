"""The results of reasoning from the moves, and of making a puzzle."""

from typing import Any

from mmfast._util.checks import first_few
from mmfast._util.record import Record
from mmfast.feedback import AnyFeedback

DIFFICULTIES = EASY, MEDIUM, HARD = "easy", "medium", "hard"


class Fact(Record):
    """The symbol is, or is not, at this peg (from 1) or, with no peg, anywhere in the code."""

    symbol: str
    peg: int | None
    holds: bool


class Step(Record):
    """The `facts` follow from these `moves` (from 1), the rules, and the earlier steps' facts.

    The `text` of a supposition has several lines, with a numbered one for each inference.
    """

    text: str
    moves: tuple[int, ...]
    facts: tuple[Fact, ...]
    difficulty: str


class Deduction(Record):
    """Steps to all that the moves tell of each peg and symbol. `str` gives them in words.

    `grid` has the symbols that each peg is left with, and `remaining` codes fit. The steps
    take the secret to be a listed one, and `also_fit` has the guess words that fit as well.
    """

    solution: str | None
    remaining: int
    difficulty: str
    steps: tuple[Step, ...]
    grid: tuple[tuple[str, ...], ...]
    also_fit: tuple[str, ...] = ()

    def __str__(self) -> str:
        lines = []
        for number, step in enumerate(self.steps, 1):
            head = f"Step {number}. "
            lines.append(head + step.text.replace("\n", "\n" + " " * len(head)))
        if self.solution is None:
            ending = f"Nothing more can be crossed out: {self.remaining:,} codes fit the moves."
        elif self.also_fit:
            ending = f"If the secret is on the list, it is {self.solution}."
        else:
            ending = f"The code is {self.solution}."
        if self.also_fit:
            ending += f" Guess words that fit too: {first_few(self.also_fit)}."
        return "\n".join([*lines, ending])


class Puzzle(Record):
    """Moves that only `secret` fits, none of them spare. `clues` has each in words.

    `deduction` is the worked answer, if that was asked for.
    """

    moves: tuple[tuple[str, AnyFeedback], ...]
    clues: tuple[str, ...]
    secret: str
    difficulty: str
    deduction: Deduction | None = None

    def as_dict(self) -> dict[str, Any]:
        moves = [{"guess": guess, "feedback": _key(feedback)} for guess, feedback in self.moves]
        return super().as_dict() | {"moves": moves}


def wrapped(deduction: Deduction, width: int = 96) -> list[str]:
    """The lines of `str`, with the steps wrapped so that their numbers stand out on the left."""
    from textwrap import wrap

    lines = []
    *steps, ending = str(deduction).split("\n")
    for line in steps:
        is_numbered = line.startswith("Step") or line.lstrip()[0].isdigit()
        indent = line.index(".") + 2 if is_numbered else len(line) - len(line.lstrip())
        lines += wrap(line, width, subsequent_indent=" " * indent, break_on_hyphens=False)
    return [*lines, ending]


def _key(feedback: AnyFeedback) -> str:
    """No clue is a win, or has a count that is unknown."""
    if isinstance(feedback, str):
        return str(feedback)
    return ",".join(str(count) for count in feedback if count is not None)
