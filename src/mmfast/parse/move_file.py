"""Reads a file of moves: one a line, or a table with or without a title and a header.

Only comments and titles are passed over, and neither in silence if it may hold a move.
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from mmfast._util.checks import shown
from mmfast._util.input_warnings import collecting, warn
from mmfast.board import Board
from mmfast.errors import InputError, TooLargeError
from mmfast.parse.codes import is_code
from mmfast.parse.move_line import NUMBERED, LineReader, characters_of
from mmfast.parse.move_table import COUNTS, Table, read_header, warn_of_header
from mmfast.parse.moves import outcomes_if_any
from mmfast.parse.text_file import Line, Source, cells, delimiter_in, each_line, filled, read_text
from mmfast.symbols import USUAL_ORDER

MOST_LINES = 10_000
BARE_PAIR = re.compile(r"[(\[]?([0-9?]+)[\s,;:/|-]+([0-9?]+)[)\]]?|([0-9?])([0-9?])")


def read_moves(source: Source, board: Board) -> Iterator[tuple[Line, str, Any]]:
    """Each move's line, guess and feedback."""
    name, text = read_text(source)
    lines = list(islice(each_line(name, text, characters_of(board)), MOST_LINES + 1))
    if len(lines) > MOST_LINES:
        raise TooLargeError(f"{name} has over {MOST_LINES:,} lines, too many for one game")
    reader, warned = _Reader(board, lines), set[str]()
    for line in lines:
        try:
            with collecting() as doubts:
                moves = reader.read(line)
        except InputError as error:
            raise line.fault(error) from None
        for doubt in doubts:
            if doubt not in warned:  # a header is in doubt at every row
                warned.add(doubt)
                warn(doubt)
        yield from ((line, guess, feedback) for guess, feedback in moves)
    if reader.title and not reader.moves:
        raise reader.title.fault(f"{shown(reader.title.text)} is not a move, such as 1123=1,1")
    if not reader.moves:
        warn(f"{name} holds no moves")


class _Reader:
    def __init__(self, board: Board, lines: list[Line]) -> None:
        self.board = board
        self.plain = LineReader(board, [line.text for line in lines])
        self.title: Line | None = None  # the last line that nothing but moves below it explains
        self.above: Line | None = None  # the last line passed over before the first move
        self.table: Table | None = None
        self.moves = 0

    def read(self, line: Line) -> list[tuple[str, Any]]:
        if table := self._header(line):
            self.table, self.above = table, line
            self.title = None if len(table.known) > 1 else line
            return []
        text = self._without_comment(line)
        is_top = not (self.moves or self.table)
        if not text or (is_top and text == line.text and self._is_title(line)):
            self.above = line if is_top else self.above
            self.title = line if text else self.title
            return []
        move = self.table.move(text) if self.table else None
        found = [move] if move else self.plain.moves(text, self.moves + 1)
        self.moves += len(found)
        return found if move else [(guess, self._in_order(each, text)) for guess, each in found]

    def _header(self, line: Line) -> Table | None:
        """A header may be a comment, or have # in the name of a column."""
        texts = dict.fromkeys([line.text, line.whole])
        tables = filter(None, (read_header(self.board, line, text) for text in texts if text))
        table = max(tables, key=lambda table: len(set(table.known) - {"b"}), default=None)
        if not (table and table.known):
            return None
        if re.search(r"[:=>0-9]", line.whole) and self.plain.holds_move(line.whole):
            return None  # as in "Guess: 1122, Result: BW"
        has_counts = (
            len(set(table.heads) & set(COUNTS)) >= len(self.board.rules.rule.count_names) > 0
        )
        # In a game of words, "guess,black,white" could be a move.
        if self._may_be_move(table) and (
            self.moves or not (has_counts and table.known[0] == "guess")
        ):
            return None
        if len(table.known) > 1 and "guess" in table.known:
            return table
        if not line.text and "#" not in table.names:
            return table if has_counts and self.board.notation.marks else None
        is_likely = len(table.known) > 1 or filled(table.heads)[0] in ("guess", "index")
        return table if is_likely and not self.moves else None

    def _may_be_move(self, table: Table) -> bool:
        first, *rest = filled(table.names)
        return is_code(self.board, first) and bool(outcomes_if_any(self.board, " ".join(rest)))

    def _without_comment(self, line: Line) -> str:
        """A # starts none in "#1 1122=1,0", within a table's row, or in a name of one's own."""
        if not line.remark:
            return line.text
        if self.plain.named_move(line.whole):
            return line.whole
        if self._is_numbered(line.whole):
            return re.sub(r"(?<=[^\s#])\s+(#(?!\s*[0-9])|//).*", "", line.whole)
        if (table := self.table) and table.delimiter and line.text:
            sizes = len(table.split(line.text)), len(table.split(line.whole))
            if sizes[0] < sizes[1] <= len(table.heads) and table.delimiter in line.text:
                return line.whole
        if self.plain.holds_move(line.remark):
            line.warn(
                f"the move in the comment {shown(line.remark.strip())} was left out: "
                "give it a line of its own, with no # or //, if it was played"
            )
        return line.text

    def _is_numbered(self, text: str) -> bool:
        """Whether it is "#1" and a move, though perhaps a mistyped one."""
        text = text.lstrip('"|- ')
        if not (number := NUMBERED.match(text)):
            return False
        rest = text[number.end() :]
        if self.plain.holds_move(rest):
            return True
        is_other = self.plain.holds_move(text) or outcomes_if_any(self.board, text.lstrip("#"))
        after_guess = " ".join(self.plain.words(rest)[1:])
        return not is_other and bool(outcomes_if_any(self.board, after_guess))

    def _is_title(self, line: Line) -> bool:
        """A title holds no move, and neither starts nor ends as one does."""
        text, used, words = line.text, self.plain.used, self.plain.words(line.text)
        row = cells(text, delimiter_in(text, used), used)
        starts = [*words[:1], " ".join(words[: self.board.rules.pegs]), *row[:40]]
        if not text or "=" in text.strip("= ") or any(is_code(self.board, x) for x in starts):
            return False
        if "".join(words[:1]).isdigit() or self.plain.glued(text) or self.plain.holds_move(text):
            return False
        endings = [words[-size:] for size in range(4, 0, -1)]
        ending = next((x for x in endings if outcomes_if_any(self.board, " ".join(x))), [])
        if any(len(word) < 3 or not word.isalpha() or word.isupper() for word in ending):
            return False
        if ending and ending != words:
            line.warn(f"{shown(text)} was taken for a title: put # before it, if it is one")
        return True

    def _in_order(self, feedback: str, text: str) -> object:
        """Two bare numbers follow the header, however the rest of their row is laid out."""
        pair = BARE_PAIR.fullmatch(feedback)
        if not (pair and self.above and len(self.board.rules.rule.count_names) == 2):
            return feedback
        if (table := self.table) and len(places := table.having(*COUNTS, "vague")) == 2:
            names = [table.names[place] for place in places]
            if table.having(*COUNTS):
                return dict(zip(names, filter(None, pair.groups()), strict=True))
        title, delimiter = self.above.whole.strip("#/ "), delimiter_in(text, "")
        width = len(filled(cells(title, delimiter, "")))
        if self.above.text:
            is_header = width > 1 or (len(title.split()) > 2 and " " in text)
        else:
            is_header = width == len(filled(cells(text, delimiter, ""))) > 2
            is_header |= len(title.split()) > 2 and "guess" in title.lower().split()
        if is_header and "=" not in text and not (table and table.having("feedback")):
            warn_of_header(self.board, self.above, shown(title), USUAL_ORDER)
        return feedback
