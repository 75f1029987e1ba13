"""Reads a file of weights: each code with a number, in any layout of a word list."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from math import isclose
from typing import Any

from mmfast._util.checks import FilePath, shown
from mmfast.board import Board
from mmfast.errors import InputError
from mmfast.parse.codes import is_code
from mmfast.parse.text_file import read_text
from mmfast.parse.word_file import MOST_TITLES, NUMBER_HEAD, WORD_HEAD, WordFile
from mmfast.weights import Number

# A code, and perhaps a sign and a number. A comma is that sign only if no bare comma follows it.
ROW = r"""^\ *+ "?({code})"?
    (?: (?: \ *+,\ *+(?![^"\n]*,) | \ *+[\t;|:=]\ *+ | \ ++ )
        "?( (?: [^\s";|,\#] (?: [^\s";|] | (?<=\d)\ (?=\d{{3}}\b|%) )*+ )? )"? )?
    \ *+ (?: (?<=\ )\#.* )? $"""
SHORT_CODE, ANY_CODE = r'[^\s"#,;|:=]++', r'[^"#\s][^"\n]*?'
LONGEST_ROW = 1000
SUMS = ("total", "totals", "sum")
SAYS_SOMETHING = re.compile(r"(?m)^[ \t]*[^#\s]")
DIGIT = re.compile(r"\d")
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
        last, numbers = rows[-1][0], [number for _, number in rows]
        if last.lower() in SUMS and _ends_in_its_sum(numbers):
            problem = f"{shown(last)} may be a sum or a word: delete it or move it up"
            raise self.at_code(last, InputError(problem))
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
        if max(map(len, self._text.split("\n"))) > LONGEST_ROW:
            return None
        is_short = not board.alphabet.separator and "".join(board.alphabet.symbols).isalnum()
        pattern = ROW.format(code=SHORT_CODE if is_short else ANY_CODE)
        rows: list[tuple[str, str]] = re.findall(pattern, self._text, re.MULTILINE | re.VERBOSE)
        if len(rows) != len(SAYS_SOMETHING.findall(self._text)):
            return None
        head: list[tuple[str, str]] = []
        while rows and len(head) < MOST_TITLES and _is_heading(board, *rows[0]):
            head.append(rows.pop(0))
        for left, right in head[-1:]:
            if NUMBER_HEAD.fullmatch(left) and not NUMBER_HEAD.fullmatch(right):
                right, rows = left, [(code, number) for number, code in rows]
            self._weight_column([right])
        sample = rows[:: len(rows) // 50 + 1]
        has_codes = not is_short or any(is_code(board, code) for code, _ in sample)
        return rows if has_codes and any(DIGIT.search(number) for _, number in sample) else None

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
        # Where commas set the cells apart, as in CSV and in source code, a point is a decimal mark.
        is_csv = self._text.count(",") >= max(1, len(rows) - 1)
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
        problem = f"{shown(cells[at])} may be {large:.0f} or {small:g}"
        edit = f"write numbers without a mark for thousands, as in {large:.0f} or {small:.4f}"
        raise self.at_code(rows[at][0], InputError(f"{problem}: {edit}"))


def _is_heading(board: Board, left: str, right: str) -> bool:
    """Whether the row is a title or a header, rather than a code whose number is faulty."""
    is_named = NUMBER_HEAD.match(right) or NUMBER_HEAD.fullmatch(left) or WORD_HEAD.fullmatch(left)
    return not DIGIT.search(right) and bool(is_named or not is_code(board, left))


def _ends_in_its_sum(numbers: list[Any]) -> bool:
    with suppress(TypeError, OverflowError):  # a faulty number gets an error of its own
        return isclose(sum(numbers[:-1]), numbers[-1], rel_tol=0.01)
    return False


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
