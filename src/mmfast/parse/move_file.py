"""Reads a file of moves: pairs each code with its feedback, and refuses what is left over."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import groupby, islice
from typing import Any, NamedTuple

from mmfast._util.checks import shown
from mmfast._util.input_warnings import warn
from mmfast.board import Board
from mmfast.errors import InputError, Remedy, TooLargeError
from mmfast.parse.codes import read_code
from mmfast.parse.move_line import ROW, LineReader, Part, shape_of
from mmfast.parse.move_table import Order, Table, may_be_header, names_another_order, read_header
from mmfast.parse.moves import Outcomes, only_reading, outcomes_if_any, read_feedback
from mmfast.parse.text_file import Line, Source, each_line, read_text
from mmfast.rules import MAX_MOVES
from mmfast.symbols import USUAL_ORDER

MOST_LINES = 10_000
ORDERS = ("exact,misplaced", "misplaced,exact", "exact,total", "total,exact")
NUMBERED = re.compile(rf"(?i)[\W_]{{0,5}}?((?:{ROW}) ?)?#( ?)([0-9]{{1,3}})\b")  # as in "Guess #1"


class Found(NamedTuple):
    """A move as it was written."""

    line: Line
    guess: str
    feedback: Any
    order: Order  # what two bare numbers count, if a header says so


def read_moves(source: Source, board: Board) -> Iterator[tuple[Line, str, Any]]:
    """Each move's line, guess and feedback."""
    name, text = read_text(source)
    reader = _FileReader(board)
    lines = list(islice(each_line(name, text, reader.lines.used), MOST_LINES + 1))
    if len(lines) > MOST_LINES:
        raise TooLargeError(f"{name} has over {MOST_LINES:,} lines, too many for one game")
    for line in lines:
        reader.read(line)
    reader.pair_halves()
    if not board.notation.marks:
        _check_spellings(reader.moves, reader.lines.per_peg)
    for move in reader.moves:
        try:
            yield move.line, move.guess, board.rules.rule.feedback(*reader.outcomes(move))
        except InputError as error:
            raise move.line.fault(error) from None
    if not reader.moves:
        for line in reader.noise:
            if line.text:
                raise line.fault(f"{shown(line.text)} is not a move, such as 1123=1,1")
        warn(f"{name} holds no moves")


def _check_spellings(moves: list[Found], per_peg: bool) -> None:
    """Refuse feedback that is clear by itself, but not beside that of the other moves."""
    texts = [str(move.feedback).strip(" \t=:,;|") for move in moves]
    signs = set("".join(texts))
    for move, text in zip(moves, texts, strict=True):
        if per_peg and "y" in text and "Y" in signs and not signs & set("Gg🟩"):
            remedy = Remedy("if the capital is exact", "marks", "Y,y")
            raise move.line.fault("the marks Y and y may be the same or different", remedy)
        if text == "-" and "+" not in signs and any(map(str.isalnum, signs)):
            remedy = Remedy("if it means no pegs", "marks", "B,W")
            raise move.line.fault("'-' may be one misplaced (write 0,1) or nothing", remedy)
    is_counting = moves and texts == [str(number + 1) for number in range(len(moves))]
    if is_counting and moves[0].line.text.endswith(moves[0].guess):  # as in "1 GHOST"
        raise moves[0].line.fault("the number may be the row's or a count: write GUESS=FEEDBACK")
    is_names = re.fullmatch(r"(?i)[a-z]+\W[a-z]+ \d\W\d", " ".join(texts[:2]))
    if is_names and re.match(r"\W*1\W2\W3", moves[0].line.text):  # as in 1,2,3,4,White,Black
        raise moves[0].line.fault("it may be a move or a header: in a header, write peg 1, peg 2")


def _letters(part: Part) -> str:
    return re.sub(r"[\s,]", "", part.text).lower() if part.kind == "c" else ""


class _FileReader:
    def __init__(self, board: Board) -> None:
        self.board, self.lines = board, LineReader(board, partial(outcomes_if_any, board))
        self.moves: list[Found] = []
        self.halves: list[tuple[Line, Part]] = []  # codes and feedback that are not yet paired
        self.noise: list[Line] = []  # the lines since the last move that hold no part of one
        self.guesses: set[str] = set()
        self.table: Table | None = None
        self.unclear = ""  # a line that may say what two bare numbers count

    def read(self, line: Line) -> None:
        try:
            parts = self._parts(line)
        except InputError as error:
            raise line.fault(error) from None
        note, shape = line.whole if line in self.noise[-1:] else line.remark, shape_of(parts)
        if note and names_another_order(self.lines, note):
            self.unclear = note.strip()
        if re.fullmatch("(cf)+|(fc)+", shape):
            self.pair_halves()
            for code, feedback in map(sorted, zip(parts[::2], parts[1::2], strict=True)):
                self._add(line, code.text, feedback.text)
        elif len(set(shape)) > 1:
            raise self._left_over(line, parts[0] if shape[:2] == "cc" else parts[-1])
        elif shape != "f" or not self._continue_last(parts[0].text):
            self.halves += [(line, part) for part in parts]

    def pair_halves(self) -> None:
        """Moves that take several lines all have their code first, or all their feedback."""
        # A program may echo the guess that was typed.
        runs = groupby(self.halves, key=lambda half: _letters(half[1]) or id(half))
        halves, self.halves = [next(run) for _, run in runs], []
        codes = [part.text for _, part in halves if part.kind == "c"]
        shape, size = shape_of([part for _, part in halves]), len(codes)
        grids = ["c" * size + "f" * size, "f" * size + "c" * size] if self.lines.per_peg else []
        if shape in ("fc" * size, *grids):
            rows = [(line, part.text) for line, part in halves if part.kind == "f"]
            for code, (line, feedback) in zip(codes, rows, strict=True):
                self._add(line, code, feedback)
            return
        for move in re.finditer("cf+|.", shape):
            (line, first), *rest = halves[move.start() : move.end()]
            if not rest:
                raise self._left_over(line, first)
            self._add(rest[0][0], first.text, " ".join(part.text for _, part in rest))

    def outcomes(self, move: Found) -> Outcomes:
        """Bare numbers follow the header. If it does not say what they count, they are refused."""
        rules, notation, feedback = self.board.rules, self.board.notation, move.feedback
        if isinstance(feedback, str) and not rules.table:
            feedback = self.lines.feedback(feedback, move.guess)
        if self.unclear and isinstance(feedback, str) and not (move.order or notation.counts):
            readings: dict[Outcomes, Remedy | None] = {}
            for order in ORDERS:
                told = notation._replace(counts=tuple(order.split(",")))
                if outcomes := outcomes_if_any(self.board._replace(notation=told), feedback):
                    readings.setdefault(outcomes, Remedy(f"for {order}", "counts", order))
            if readings:
                return only_reading(rules.rule, feedback, readings, self.unclear)
        notation = notation._replace(counts=move.order or notation.counts)
        return read_feedback(rules, feedback, notation, move.guess)

    def _add(self, line: Line, guess: str, feedback: object) -> None:
        if len(self.moves) == MAX_MOVES:
            raise TooLargeError(f"a game has at most {MAX_MOVES:,} moves")
        for above in self.noise:
            if self.moves and re.match(r"(?i)\W*(game|puzzle|level|day|\w+dle) #?\d", above.text):
                raise above.fault("another game starts here, but a file holds one")
            if self.lines.is_pair and may_be_header(self.lines, above, line):
                self.unclear = above.whole
        self.noise = []
        self.guesses.add(guess.strip())
        self.moves.append(Found(line, guess, feedback, self.table.order() if self.table else ()))

    def _continue_last(self, text: str) -> bool:
        """Join it to the last move's feedback, if it has a count or a place, or says "You win!"."""
        tokens = self.lines.tokens(text)
        is_more = any(each.is_count or each.meaning in ("win", "place") for each in tokens)
        if not (is_more and self.moves) or self.halves:
            return False
        if is_more := bool(self.lines.outcomes(joined := f"{self.moves[-1].feedback} {text}")):
            self.moves[-1] = self.moves[-1]._replace(feedback=joined)
        return is_more

    def _parts(self, line: Line) -> list[Part]:
        """The line's codes and feedback, unless it is a header or a row under one."""
        if not self.halves and (table := read_header(self.lines, line, is_top=not self.moves)):
            self.table, self.noise = table, [] if table.known[1:] else [line]
            is_clear = table.having("feedback") or table.order() == USUAL_ORDER
            if not is_clear or names_another_order(self.lines, line.whole):
                self.unclear = line.whole
            return []
        text = self._without_comment(line)
        if text and self.table and (move := self.table.move(text)):
            self.pair_halves()
            self._add(line, *move)
            return []
        is_awaited = bool(self.halves) and self.halves[0][1].kind == "c"
        parts = self.lines.parts(text, is_awaited=is_awaited) if text else []
        if not parts and "=" in text.strip("= "):
            return [Part("f", text)]
        self.noise += [] if parts or self.halves else [line]
        return parts

    def _without_comment(self, line: Line) -> str:
        """A # starts none in "#1 1122=1,0", within a table's row, or in a name of one's own."""
        text, remark, table = line.text, line.remark, self.table
        if remark and self.board.rules.table and self.lines.holds_move(line.whole):
            return text if shape_of(self.lines.parts(line.whole)) != "cf" else line.whole
        if remark and (number := NUMBERED.match(line.whole)):
            rest = re.split(r"\s#|\s//", line.whole[number.end() :])[0]
            is_row = not (number[2] or self.lines.is_code(number[3])) and re.search(r"\d", rest)
            if number[1] or is_row or self.lines.holds_move(rest):
                text, remark = number[0] + rest, line.whole[number.end() + len(rest) :]
        if remark and text and table and table.delimiter:
            sizes = len(table.split(text)), len(table.split(line.whole))
            if sizes[0] < sizes[1] <= len(table.heads) and table.delimiter in text:
                return line.whole
        # A worked answer speaks of the clues above it: "Clue 2 (3341) has one digit in place".
        news = re.sub(r"\(([^()]+)\)", lambda m: "" if m[1] in self.guesses else m[0], remark)
        if news and self.lines.holds_move(news.lstrip("#/ ")):
            advice = "give it a line of its own, with no # or //, if it was played"
            cause = f"the move in the comment {shown(remark.strip())} was left out: {advice}"
            warn(line.fault(cause).cause)
        return text

    def _left_over(self, line: Line, part: Part) -> InputError:
        """Feedback is most often left over because its guess is mistyped, so that is tried."""
        advice = "write GUESS=FEEDBACK, or put # before a line that is no move"
        if part.kind == "c":
            return line.fault(f"{shown(part.text)} has no feedback: {advice}")
        guess = re.match(r"\s*(?:\d[,;\t](?=\w\w))?([^=]+(?==)|\w+(?=[\s,;:|]+\d))", part.text)
        try:
            if guess and not (guess[1].istitle() and guess[1].strip().isalpha()):
                read_code(self.board, guess[1].strip())
        except InputError as error:
            return line.fault(error)
        return line.fault(f"{shown(part.text.strip())} may be feedback, but has no guess: {advice}")
