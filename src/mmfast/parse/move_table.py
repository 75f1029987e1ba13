"""A table of moves: what its header says of each column, and the move in each row."""

import re
from typing import Any, NamedTuple

from mmfast._util.checks import shown
from mmfast.board import Board
from mmfast.errors import InputError
from mmfast.parse.codes import is_code
from mmfast.parse.move_line import characters_of
from mmfast.parse.moves import outcomes_if_any
from mmfast.parse.phrases import count_named, in_a_name, lexicon
from mmfast.parse.text_file import Line, cells, delimiter_in, filled
from mmfast.parse.vocabulary import HEADS, WINS
from mmfast.symbols import USUAL_ORDER

COUNTS = (*USUAL_ORDER, "total", "b")
LONGEST_HEADER = 2000


class Table(NamedTuple):
    """The header's delimiter is that of every row, so a note may hold any other sign."""

    board: Board
    line: Line
    delimiter: str  # "" for spaces
    names: list[str]
    heads: list[str]  # each as in HEADS, or a count, or "" where the name is unknown

    def having(self, *heads: str) -> list[int]:
        return [place for place, head in enumerate(self.heads) if head in heads]

    @property
    def known(self) -> list[str]:
        return [head for name, head in zip(self.names, self.heads, strict=True) if name and head]

    def split(self, text: str) -> list[str]:
        row = cells(text, self.delimiter, characters_of(self.board))
        if len(row) > 1:
            return row
        return text.split() if len(text.split()) == len(self.heads) else re.split(r"\s{2,}", text)

    def move(self, text: str) -> tuple[str, Any] | None:
        """None if the row is not laid out as the header is."""
        row, width = self.split(text), len(self.heads)
        is_wide = len(row) > width
        if self.delimiter and is_wide:
            if self.heads[-1] in ("feedback", "note"):
                row[width - 1 :] = [self.delimiter.join(row[width - 1 :])]
            elif len(self.having(*COUNTS)) > 1:
                raise InputError(f"it has {len(row)} columns, but the header has {width}")
        if len(filled(row)) == 1 or len(row) > width or (len(row) < width and not self.delimiter):
            return None
        row += [""] * (width - len(row))
        places = self._guess_columns(row)
        guess = " ".join(row[place] for place in places)
        if not places or ((is_wide or "=" in guess) and not is_code(self.board, guess)):
            return None
        others = [n for n in self.having("", "index", "vague") if n > places[-1] and row[n]]
        return guess, self._feedback(row, others)

    def _guess_columns(self, row: list[str]) -> list[int]:
        if places := self.having("guess"):
            return places
        unknown, numbers = self.having(""), self.having("index")
        whole = [n for n in unknown + numbers[::-1] if is_code(self.board, row[n])]
        if whole or not self.having("feedback", *COUNTS):
            return whole[:1]
        return unknown[-self.board.rules.pegs :] or numbers[-1:]

    def _feedback(self, row: list[str], others: list[int]) -> object:
        """`others` are the columns after the guess whose names say too little."""
        named, wanted = self.having(*COUNTS), len(self.board.rules.rule.count_names)
        counts = {self.names[n]: row[n] for n in self.having(*COUNTS, "vague")}
        if named and row[named[0]].lower() in WINS:
            return "win"
        if named and len(counts) >= wanted:
            return counts
        if given := self.having("feedback"):
            return self._in_one_cell(row, given)
        if named and (len(others) != 1 or self.heads[named[0]] not in USUAL_ORDER):
            raise InputError(
                f"the header names one count, {shown(self.names[named[0]])}: "
                "name its columns guess, exact and misplaced"
            )
        places = sorted(named + others)
        names = shown(", ".join(self.names[place] for place in others))
        if len(places) == wanted == 2:
            order = self._order([self.heads[place] for place in places])
            warn_of_header(self.board, self.line, names, order)
            return dict(zip(order, (row[place] for place in places), strict=True))
        if others and self.heads[others[0]] != "vague":
            self.line.warn(f"{names} was read as the feedback: name it 'feedback' to be sure")
        return ",".join(row[place] for place in places)

    def _in_one_cell(self, row: list[str], places: list[int]) -> str:
        feedback, following = " ".join(row[n] for n in places), "".join(row[places[-1] + 1 :][:1])
        if following[:1].isdigit() and outcomes_if_any(self.board, f"{feedback},{following}"):
            self.line.warn(
                f"{shown(following)} was not read as part of the feedback {shown(feedback)}: "
                "put quotes around feedback that holds the delimiter"
            )
        return feedback

    def _order(self, heads: list[str]) -> tuple[str, ...]:
        """That of two counts, of which the header names one at most."""
        order = self.board.notation.counts or USUAL_ORDER
        if any(head in USUAL_ORDER and head not in order for head in heads):
            order = USUAL_ORDER
        return order[::-1] if heads[0] == order[1] or heads[1] == order[0] else order


def warn_of_header(board: Board, line: Line, names: str, order: tuple[str, ...]) -> None:
    if not board.notation.counts:
        line.warn(
            f"the header {names} is unknown, so the counts were read as {order[0]}, then "
            f"{order[1]} (name the columns with --marks EXACT,MISPLACED, or say what the "
            "counts are, as in --counts misplaced,exact or --counts exact,total)"
        )


def read_header(board: Board, line: Line, text: str) -> Table | None:
    """The table that this text would head, unless it cannot be names of columns."""
    used = characters_of(board)
    delimiter = "" if "=" in text.split(",")[0] else delimiter_in(text, used)
    names = cells(text[:LONGEST_HEADER], delimiter, used)
    if len(names) == 1:
        names = re.split(r"\s{2,}" if "  " in text else r"[\s=,]+", names[0].lstrip("#/ "))
    if any(name[:1].isdigit() or name == "?" for name in names):
        return None
    heads = [_head(board, name) for name in names]
    if set(USUAL_ORDER) <= set(heads):  # so "Colours" is no count
        heads = [head.replace("vague", "") for head in heads]
    return Table(board, line, delimiter, names, heads) if delimiter or all(heads) else None


def _head(board: Board, name: str) -> str:
    words = re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())
    heads = {HEADS.get(word) for word in words} | {"index" if name[-1:] in "#" else None}
    phrases = in_a_name(lexicon(board.notation.marks), name)
    may_count = board.rules.rule.count_names and not re.search("[0-9]", name)
    count = count_named(phrases).replace("absent", "") if may_count else ""
    if "note" in heads:
        return "note"
    if count in COUNTS or (count and len(phrases) > 1 and "guess" not in heads):
        return count
    return next((head for head in ("index", "guess", "feedback") if head in heads), count)
