"""A sheet of puzzles as text: how it is written, and how its rules and puzzles are found again.

Everything but the clues is a comment, so a puzzle cut from a sheet is a file of moves. Sheets that
users have kept are recognised by these sentences, so they must not change.
"""

import io
import re
from collections.abc import Iterator, Sequence
from string import ascii_uppercase, digits
from typing import Any, NamedTuple

from mmfast.analysis.deduce.phrases import NUMBERS, noun_for, number
from mmfast.board import Board
from mmfast.deduction import Puzzle, wrapped
from mmfast.errors import InputError, Remedy
from mmfast.parse.text_file import Source, read_text

RUNS = digits + " " + ascii_uppercase
FIND_WORD = "Find the only word of the list that fits every clue."
HEADING = re.compile(r"^# Puzzle ([0-9]{1,9})(?: \(\w+\))?[ \t]*$", re.MULTILINE)
SIZE = re.compile(
    rf"^# Find the code\. It has ({'|'.join(NUMBERS)}) \w+, each (.+)\.", re.MULTILINE
)
STATED: dict[str, dict[str, Any]] = {  # the keywords of `Game` that each sentence gives
    r"A \w+ may come more than once\.": {"repeats": True, "leading_zero": True},
    r"A \w+ may come more than once, and": {"repeats": True, "leading_zero": False},
    r"No \w+ comes twice\.": {"repeats": False, "leading_zero": True},
    r"No \w+ comes twice, and": {"repeats": False, "leading_zero": False},
    r"Each \w+ is marked exact": {"feedback": "per-peg"},
    r"A clue says nothing about places": {"feedback": "total"},
    r"A clue says nothing about \w+ in the wrong place": {"feedback": "exact"},
    r"Every \w+ of a guess is correct if": {"feedback": "naive"},
}


class Sheet(NamedTuple):
    """A file cut at the heading of each puzzle. One that has no heading is all `opening`."""

    name: str
    opening: str
    puzzles: list[tuple[int, str]]  # each one's number and text
    rules: list[tuple[str, Any]]  # the keywords of `Game` that the sheet states, with their values

    def files(self) -> list[tuple[int, io.StringIO]]:
        """Each puzzle as a file of its own, whose lines count from the one below its heading."""
        if len(self.puzzles) < 2:
            return [(1, _file(self.name, "#\n".join([self.opening, *dict(self.puzzles).values()])))]
        return [(n, _file(f"{self.name}, puzzle {n}", text)) for n, text in self.puzzles]

    def check(self, board: Board) -> None:
        """Refuse to read the sheet for another game than its own, or to pass over any clue."""
        if f"# {FIND_WORD}" in self.opening and board.rules.words is None:
            remedy = Remedy("to give that list", "words", "words.txt")
            raise InputError(f"the answers of {self.name} come from a list of words", remedy)
        settings = board.settings() if self.rules else {}
        for name, value in self.rules:
            # Without repeats, a sheet does not say whether its scoring is standard or naive.
            is_unsaid = (value, settings.get(name)) == ("standard", "naive")
            if settings.get(name) != value and not (is_unsaid and not board.rules.repeats):
                raise InputError(
                    f"{self.name} is a sheet for another game ({name.replace('_', ' ')}: "
                    f"{_plain(value)} on the sheet, {_plain(settings.get(name))} here)"
                )
        if len(self.puzzles) > 1 and (stray := re.search(r"^[^\S\n]*[^#\s]", self.opening, re.M)):
            place = self.opening.count("\n", 0, stray.end()) + 1
            raise InputError(
                "it belongs to no puzzle: move it below a heading, or start it with #"
            ).at(f"{self.name}, line {place}")


def read_sheet(source: Source) -> Sheet:
    name, text = read_text(source)
    text = io.StringIO(text, newline=None).read()
    opening, *parts = HEADING.split(text)
    puzzles = list(zip(map(int, parts[::2]), map(_clues_in, parts[1::2]), strict=True))
    return Sheet(name, opening, puzzles, list(_stated_rules(text)) if puzzles else [])


def lines(board: Board, puzzles: Sequence[Puzzle], seed: int | None) -> Iterator[str]:
    yield from (f"# {line}" for line in instructions(board))
    for place, puzzle in enumerate(puzzles, 1):
        yield f"\n# Puzzle {place} ({puzzle.difficulty})"
        for (guess, _), clue in zip(puzzle.moves, puzzle.clues, strict=True):
            yield f"{guess} = {clue}"
    yield "\n# Answers" + ("" if seed is None else f" (seed {seed})")
    yield from (f"# Puzzle {place}: {each.secret}" for place, each in enumerate(puzzles, 1))
    for place, puzzle in enumerate(puzzles, 1):
        if puzzle.deduction:
            yield f"\n# How to solve puzzle {place}"
            yield from (f"# {line}" for line in wrapped(puzzle.deduction))


def instructions(board: Board) -> Iterator[str]:
    rules, symbols = board.rules, board.alphabet.symbols
    rule, noun = rules.rule, noun_for(symbols)
    if not rule.has_pegs:
        yield "Find the only secret that fits every clue."
        return
    if rules.words:
        yield FIND_WORD
    else:
        size = f"{number(rules.pegs)} {noun}{'s' * (rules.pegs > 1)}"
        yield f"Find the code. It has {size}, each {_choice(symbols)}."
        again = f"A {noun} may come more than once" if rules.repeats else f"No {noun} comes twice"
        yield f"{again}{'' if rules.zero is None else ', and the code does not start with 0'}."
    if not rule.count_names:
        yield f"Each {noun} is marked exact (in the right place), misplaced or absent."
    elif not rule.tells_places:
        yield "A clue says nothing about places, but none of the guesses is the answer."
    elif not rule.tells_common:
        yield f"A clue says nothing about {noun}s in the wrong place."
    if rule.tells_common and rules.repeats and rule.shared(2, 1) == 1:
        yield f"Each {noun} of the answer counts only once in a clue."
    elif rule.tells_common and rules.repeats:
        yield f"Every {noun} of a guess is correct if the answer has it anywhere, even only once."


def _choice(symbols: tuple[str, ...]) -> str:
    """A plain list of symbols could pass for a move."""
    if len(symbols) > 2 and all(len(each) == 1 for each in symbols) and "".join(symbols) in RUNS:
        return f"from {symbols[0]} to {symbols[-1]}"
    return " or ".join(symbols)


def _clues_in(section: str) -> str:
    """The key's comments are emptied, or the guesses that they quote would each get a warning."""
    clues, start, key = section.removeprefix("\n").partition("\n# Answers")
    return clues + re.sub(r"^#.*", "#", start + key, flags=re.MULTILINE)


def _stated_rules(text: str) -> Iterator[tuple[str, Any]]:
    for pegs, choice in SIZE.findall(text):
        yield "pegs", NUMBERS.index(pegs)
        if run := re.fullmatch(r"from (\w) to (\w)", choice):
            yield "symbols", list(RUNS[RUNS.find(run[1]) : RUNS.find(run[2]) + 1])
        else:
            yield "symbols", choice.split()[::2]
    found = [each for start, each in STATED.items() if re.search(f"^# {start}", text, re.MULTILINE)]
    yield from (rule for each in found for rule in each.items())
    if re.search("^# Find the (code|only word)", text, re.MULTILINE) and not any(
        "feedback" in each for each in found
    ):
        yield "feedback", "standard"


def _plain(setting: Any) -> str:
    if isinstance(setting, bool):
        return "yes" if setting else "no"
    return " ".join(setting) if isinstance(setting, list) else str(setting or "none")


def _file(name: str, text: str) -> io.StringIO:
    file = io.StringIO(text)
    file.name = name
    return file
