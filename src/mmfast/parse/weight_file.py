"""Reads a file of weights: each code with a number, in any layout of a word list."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from mmfast._util.checks import FilePath, shown
from mmfast.board import Board
from mmfast.errors import InputError
from mmfast.parse.text_file import read_text
from mmfast.parse.word_file import NUMBER_HEAD, WORD_HEAD, WordFile
from mmfast.weights import Number

ROW = r'^ *"?({code})"?(?:(?: *[\t;|:=] *| +| *, *(?![^"\n]*,))"?([^\s";|]*)"?)? *(?:\s#.*)?$'
SHORT_CODE, ANY_CODE = r'[^\s"#,;|:=]+', r'[^"#\s][^"\n]*?(?=["\s,;|:=])'
SAYS_SOMETHING = re.compile(r"(?m)^[ \t]*[^#\s]")
NO_WEIGHT = re.compile(r"(?i)rank|id|index")  # the heads of columns that do not say how likely
DECIMAL = r"[-+]?(?=\{0}?\d)(\d*|[1-9]\d{{0,2}}([{1} '_]\d{{3}})+)(\{0}\d*)?([eE][-+]?\d+)? ?%?"
WITH_POINT, WITH_COMMA = (re.compile(DECIMAL.format(*marks)) for marks in (".,", ",."))


class WeightFile:
    """`rows` has each code's text with its number. A code without a number is left out."""

    def __init__(self, path: FilePath, board: Board) -> None:
        self._name, self._text = read_text(path)
        rows = self._json_object()
        if rows is None:
            cells = self._code_and_number_a_line(board) or self._any_layout(path, board)
            cells = [row for row in cells if row[1]]
            rows = list(zip((code for code, _ in cells), self._numbers(cells), strict=True))
        if not rows:
            raise InputError(f"{self._name} has no weights: write a code and a number on each line")
        self.rows: list[tuple[str, Any]] = rows

    def at_code(self, code: str, error: InputError) -> InputError:
        """The error, placed at the first line that has this code."""
        found = re.search(rf"(?<![^\W_]){re.escape(code)}(?![^\W_])", self._text)
        line = found and self._text.count("\n", 0, found.start()) + 1
        return error.at(self._name + (f", line {line}" if line else ""))

    def _json_object(self) -> list[tuple[str, Any]] | None:
        with suppress(ValueError, RecursionError):
            pairs = json.loads(self._text, object_pairs_hook=tuple)
            if isinstance(pairs, tuple) and not any(
                type(n) in (str, list, tuple) for _, n in pairs
            ):
                return list(pairs)
        return None

    def _code_and_number_a_line(self, board: Board) -> list[tuple[str, str]] | None:
        """The usual layout. Only its order can tell a code of digits from its weight."""
        is_short = not board.alphabet.separator and "".join(board.alphabet.symbols).isalnum()
        pattern = ROW.format(code=SHORT_CODE if is_short else ANY_CODE)
        rows: list[tuple[str, str]] = re.findall(pattern, self._text, re.MULTILINE)
        if not rows or len(rows) != len(SAYS_SOMETHING.findall(self._text)):
            return None
        head, number_head = rows[0]
        if number_head.isalpha() and (WORD_HEAD.fullmatch(head) or NUMBER_HEAD.match(number_head)):
            self._weight_column([number_head])
            del rows[0]
        sample = rows[:: len(rows) // 50 + 1]
        is_in_order = sum(len(code) == board.rules.pegs for code, _ in sample) or not is_short
        has_numbers = any(number[-1:].isdigit() or number[-1:] == "%" for _, number in sample)
        return rows if is_in_order and has_numbers else None

    def _any_layout(self, path: FilePath, board: Board) -> list[tuple[str, str]]:
        rules = board.rules
        symbols = None if rules.words and not board.alphabet.separator else board.alphabet.symbols
        file = WordFile(path, symbols, rules.pegs) if rules.rule.has_pegs else None
        if not (file and file.numbers):
            return []
        column = self._weight_column(file.number_heads)
        # The reader of lists takes 2.000 for 2, but here it may be two thousand.
        zeros = {found[:-4]: found for found in re.findall(r"(?<![\d.])\d+\.000\b", self._text)}
        return [(word, zeros.get(cells[column], cells[column])) for word, cells in file.numbers]

    def _weight_column(self, heads: list[str]) -> int:
        """Which column of numbers has the weights."""
        columns = [n for n, head in enumerate(heads) if not NO_WEIGHT.fullmatch(head)]
        columns = [n for n in columns if heads[n].lower() in ("weight", "weights")] or columns
        if len(columns) == 1:
            return columns[0]
        if not columns:
            problem = f"its column {shown(heads[0])} does not say how likely each code is"
        else:
            problem = "it has several columns of numbers, or a comma inside a number cuts it in two"
        raise InputError(f"{problem}: keep one column, or head it 'weight'").at(self._name)

    def _numbers(self, rows: list[tuple[str, str]]) -> list[Any]:
        """The column is read with one decimal mark. Text that is no number stays text."""
        cells = [cell for _, cell in rows]
        text = "\n".join(cells)
        if re.fullmatch(r"[0-9\n]+", text) and max(map(len, cells)) < 100:
            return list(map(int, cells))
        by_point, by_comma = _reader(WITH_POINT, "."), _reader(WITH_COMMA, ",")
        # Where commas set the cells apart, a number's point is its decimal mark.
        is_csv = "," not in text and self._text.count(",") >= len(rows)
        if "," not in text and (is_csv or not all(map(WITH_COMMA.fullmatch, cells))):
            with suppress(ValueError):
                return list(map(float, cells))
            return list(map(by_point, cells))
        one, other = list(map(by_point, cells)), list(map(by_comma, cells))
        unread, other_unread = (sum(type(n) is str for n in each) for each in (one, other))
        if unread or other_unread or one == other:
            return one if unread <= other_unread else other
        # Where both readings give the same chances, the one that is usual in English is taken.
        ratios = {round(a / b, 6) for a, b in zip(one, other, strict=True) if a}
        if len(ratios) == 1 and ";" not in self._text:
            return one
        at = next(n for n in range(len(rows)) if one[n] != other[n])
        small, large = sorted((one[at], other[at]))
        problem = f"{shown(cells[at])} may be {large:.0f} or {small}"
        edit = f"write numbers without a mark for thousands, as in {large:.0f} or {small:.4f}"
        raise self.at_code(rows[at][0], InputError(f"{problem}: {edit}"))


def _reader(pattern: re.Pattern[str], decimal_mark: str) -> Callable[[str], Any]:
    signs = str.maketrans(dict.fromkeys(".,'_% ") | {decimal_mark: "."})

    def read(cell: str) -> Number | str:
        if not pattern.fullmatch(cell):
            return cell
        digits = cell.translate(signs)
        if cell.endswith("%"):
            return float(f"{float(digits) / 100:.15g}")
        return int(digits) if digits.isdigit() and len(digits) < 100 else float(digits)

    return read
