"""A table of moves: what its header says of each column, and the move in each row."""

import re
from itertools import pairwise
from typing import Any, NamedTuple

from mmfast._util.checks import shown
from mmfast.board import Board
from mmfast.errors import InputError
from mmfast.parse.feedback import count_named, in_a_name
from mmfast.parse.move_line import LineReader, without_emphasis
from mmfast.parse.text_file import Line, cells, delimiter_in, filled
from mmfast.parse.tokens import LONGEST_TEXT
from mmfast.parse.vocabulary import LABELS, TRANSLATED
from mmfast.symbols import USUAL_ORDER

COUNTS = (*USUAL_ORDER, "total", "b")
WITH_VALUE = re.compile(r'[:=] *\d|":')  # a label or a JSON key, which no header has
Order = tuple[str, ...]  # what two numbers count


class Table(NamedTuple):
    """The header's delimiter is that of every row, so a note may hold any other sign."""

    reader: LineReader
    delimiter: str  # "" for spaces
    names: list[str]
    heads: list[str]  # each a kind of label, or a count, or "" where the name is unknown

    def having(self, *heads: str) -> list[int]:
        return [place for place, head in enumerate(self.heads) if head in heads]

    @property
    def known(self) -> list[str]:
        return [head for name, head in zip(self.names, self.heads, strict=True) if name and head]

    def order(self) -> Order:
        """What the two counts are, so far as the header and the player have said."""
        heads = [self.heads[place] for place in self.having(*COUNTS)]
        counts = self.reader.board.notation.counts
        if len(heads) == 2 and heads[0] != heads[1] and self.reader.is_pair:
            b = "exact" if "misplaced" in heads else "misplaced"
            return tuple(b if head == "b" else head for head in heads)
        if len(heads) == 1 and heads[0] in counts:
            is_last = self.having(*heads) > self.having("", "vague")[-1:]
            return counts if counts.index(heads[0]) == is_last else counts[::-1]
        return ()

    def split(self, text: str) -> list[str]:
        row = cells(without_emphasis(text), self.delimiter, self.reader.used)
        if len(row) > 1:
            return [cell.strip("`") for cell in row]
        return text.split() if len(text.split()) == len(self.heads) else re.split(r"\s{2,}", text)

    def move(self, text: str) -> tuple[str, Any] | None:
        """None if the row is not laid out as the header is."""
        row, width = self.split(text), len(self.heads)
        if len(filled(row)) == 1 or len(row) > width or (len(row) < width and not self.delimiter):
            return None
        row += [""] * (width - len(row))
        places = self._guess_columns(row)
        guess = " ".join(row[place] for place in places)
        if not places or ("=" in guess and not self.reader.is_code(guess)):
            return None
        others = [n for n in self.having("", "index", "vague") if n > places[-1] and row[n]]
        feedback, used = self._feedback(row, others)
        for place in set(range(width)).difference(places, used):
            if self.reader.holds_move(row[place]):
                raise InputError(f"{shown(row[place])} holds a move: give it a line of its own")
        return guess, feedback

    def _guess_columns(self, row: list[str]) -> list[int]:
        if places := self.having("guess"):
            return places
        unknown, numbers = self.having(""), self.having("index")
        whole = [n for n in unknown + numbers[::-1] if self.reader.is_code(row[n])]
        if len(whole) > 1 and whole[1] in unknown:
            raise InputError("two columns could hold the guess: name one of them 'guess'")
        return whole[:1] or unknown[-self.reader.board.rules.pegs :] or numbers[-1:]

    def _feedback(self, row: list[str], others: list[int]) -> tuple[object, list[int]]:
        """The feedback and its columns. `others` are those after the guess that say too little."""
        named, counts = self.having(*COUNTS), self.having(*COUNTS, "vague")
        rules, members = self.reader.board.rules, {self.names[n]: row[n] for n in counts}
        if named and [each.meaning for each in self.reader.tokens(row[named[0]])] == ["win"]:
            return "win", named
        if named and len(members) == len(counts) >= len(rules.rule.count_names):
            return members, counts
        places = self.having("feedback") or sorted(named + others)
        if places[1:] and self.names[places[0]].lower() == "clue" and row[places[0]].isdigit():
            del places[0]  # it is the clue's number
        feedback = ",".join(row[place] for place in places)
        following = "".join(row[max(places, default=0) + 1 :][:1])
        if "" in (row[place] for place in places):
            raise InputError("a cell of the feedback is empty")
        if following[:1].isdigit() and self.reader.outcomes(f"{feedback},{following}"):
            raise InputError(
                f"the feedback may be {shown(feedback)} or {shown(f'{feedback},{following}')}: "
                "put quotes around feedback that holds the delimiter"
            )
        return feedback, places


def read_header(reader: LineReader, line: Line, *, is_top: bool) -> Table | None:
    """A header names some column in known words. It may be a comment, or have # in a name."""
    texts = dict.fromkeys(filter(None, [line.text, line.whole]))
    tables = filter(None, (_headed_by(reader, text) for text in texts))
    table = max(tables, key=lambda each: len(set(each.known) - {"b"}), default=None)
    if not table or reader.holds_move(line.whole, is_plain=True):
        return None
    has_counts = len(table.having(*COUNTS)) >= len(reader.board.rules.rule.count_names) > 0
    # In a game of words, "guess,black,white" could be a move.
    is_usual = is_top and has_counts and table.known[0] in ("guess", "index")
    if reader.holds_move(line.whole) and (":" in line.whole or not is_usual):
        return None
    if len(table.known) > 1 and "guess" in table.known:
        return table
    if not line.text and "#" not in table.names:
        return table if has_counts and len(table.names) > 2 else None
    return table if is_top and len(table.names) > 1 else None


def names_another_order(reader: LineReader, text: str) -> bool:
    """Whether it is a legend, such as "white, black" or "black last", which holds everywhere."""
    text = re.sub(r"\w+", lambda m: TRANSLATED.get(m[0].casefold(), m[0]), text[:LONGEST_TEXT])
    tokens = reader.tokens(re.sub("(?i)cows and", "cows,", text))  # not the game's name
    named = [each.meaning for each in tokens if each.meaning in COUNTS and each.text not in "a+-"]
    if len(set(named)) > 1:
        is_usual = named[0] != "misplaced" and "total" not in named
        return not is_usual and not any(each.is_count for each in tokens)
    place = re.search(r"(?i)\b(?:(first)|second|last)\b", text)
    return bool(named and place and (named[0] == "exact") != bool(place[1]))


def may_be_header(reader: LineReader, line: Line, row: Line) -> bool:
    """Whether it has two names side by side that could each be a count's, above this row."""
    text = line.whole.strip("#/ ,;\t")[:LONGEST_TEXT]
    names = re.split(r"[\t;|,/]| - |  +", text)
    is_spaced = " " in row.text and "=" not in row.text
    if len(names) == 1 and is_spaced and (line.text or len(text.split()) == 3):
        names = text.split()
    meanings = [{each.meaning for each in reader.tokens(name)} for name in names]
    if len(text.split()) > 8 or any("aside" in each for each in meanings[-2:]):
        return False
    is_count = [bool(each & {"", *COUNTS}) for each in meanings]
    return any(map(all, pairwise(is_count))) and meanings[-2:] != [{"exact"}, {"misplaced"}]


def _headed_by(reader: LineReader, text: str) -> Table | None:
    """The table that this text would head, unless it cannot be names of columns."""
    text, board = without_emphasis(text[:LONGEST_TEXT]), reader.board
    delimiter = "" if "=" in text.split(",")[0] else delimiter_in(text, reader.used)
    names = cells(text, delimiter, reader.used)
    if len(names) == 1:
        names = re.split(r"\s{2,}" if "  " in text else r"[\s=,]+", names[0].lstrip("#/ "))
    if any(name[:1].isdigit() or name == "?" for name in names) or WITH_VALUE.search(text):
        return None
    # Without a delimiter, a title is told by an unknown word. One may stand before own marks.
    skipped = 1 if board.notation.marks and len(names) == 3 else 0
    if not delimiter and not all(_head(board, name) for name in names[skipped:]):
        return None
    heads = [_head(board, name) for name in names]
    if set(USUAL_ORDER) <= set(heads):  # so "Colours" is no count
        heads = [head.replace("vague", "") for head in heads]
    table = Table(reader, delimiter, names, heads)
    return table if len(table.known) > (heads[0] != "guess") else None


def _head(board: Board, name: str) -> str:
    words = re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())
    heads = {LABELS.get(word) for word in words} | {"index" if name[-1:] in "#" else None}
    tokens = in_a_name(board.notation, name)
    may_count = board.rules.rule.count_names and not re.search("[0-9]", name)
    count = count_named(tokens).replace("absent", "") if may_count else ""
    if "note" in heads:
        return "note"
    if count in COUNTS or (count and len(tokens) > 1 and "guess" not in heads):
        return count
    return next((head for head in ("index", "guess", "feedback") if head in heads), count)
