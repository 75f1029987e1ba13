"""Reads a file of weights: each code with a number, in any layout of a word list."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from mmfast._util.checks import shown
from mmfast.board import Board
from mmfast.errors import InputError
from mmfast.parse.codes import is_code
from mmfast.parse.text_file import TextFile
from mmfast.parse.word_file import WordFile, check_for_sum
from mmfast.weights import Number

# A code, and perhaps a sign and a number. A comma is that sign only if no bare comma follows it.
ROW = r"""^\ *+ "?({code})"?
    (?: (?: \ *+,\ *+(?![^"\n]*,) | \ *+[\t;|:=]\ *+ | \ ++ )
        "?( (?: [^\s";|,\#] (?: [^\s";|] | (?<=\d)\ (?=\d{{3}}\b|%) )*+ )? )"? )?
    \ *+ (?: (?<=\ )\#.* )? $"""
SHORT_CODE, ANY_CODE = r'[^\s"#,;|:=]++', r'[^"#\s][^"\n]*?'
LONGEST_ROW = 1000
SAYS_SOMETHING = re.compile(r"(?m)^[ \t]*[^#\s]")
DIGIT = re.compile(r"\d")
# The heads of columns that say how likely a code is, unlike a rank, a year or a logarithm.
WEIGHT_HEAD = re.compile(
    r"(?i)(?!.*(?:ran[kg]|log|zipf|percentile)|ln)"
    r".*(weight|count(?!r)|fr[eé][qc]|prob|prior|likel|chance|occur|percent).*"
    r"|anzahl|häufigkeit|score|value|total|share|times|[npwf%]?"
)
DECIMAL = r"[-+]?(?=\{0}?\d)(\d*|[1-9]\d{{0,2}}([{1} '_]\d{{3}})+)(\{0}\d*)?([eE][-+]?\d+)? ?%?"
WITH_POINT, WITH_COMMA = (re.compile(DECIMAL.format(*marks)) for marks in (".,", ",."))


def read_weight_file(file: TextFile, board: Board) -> list[tuple[str, Any]]:
    """Each code's text with its number. A code without a number is left out."""
    rows = _json_object(file.text)
    if not rows:
        cells = _code_and_number_a_line(file, board) or _any_layout(file, board)
        cells = [row for row in cells if row[1]]
        rows = list(zip((code for code, _ in cells), _numbers(file, cells), strict=True))
    if not rows:
        raise InputError(f"{file.name} has no weights: write a code and a number on each line")
    check_for_sum(file, rows)
    return rows


def _json_object(text: str) -> list[tuple[str, Any]]:
    with suppress(ValueError, RecursionError):
        pairs = json.loads(text, object_pairs_hook=tuple)
        if isinstance(pairs, tuple) and not any(type(n) in (str, list, tuple) for _, n in pairs):
            return list(pairs)
    return []


def _code_and_number_a_line(file: TextFile, board: Board) -> list[tuple[str, str]] | None:
    """The usual layout. Only its order can tell a code of digits from its weight."""
    if max(map(len, file.text.split("\n"))) > LONGEST_ROW:
        return None
    is_short = not board.alphabet.separator and "".join(board.alphabet.symbols).isalnum()
    pattern = ROW.format(code=SHORT_CODE if is_short else ANY_CODE)
    rows: list[tuple[str, str]] = re.findall(pattern, file.text, re.MULTILINE | re.VERBOSE)
    if len(rows) != len(SAYS_SOMETHING.findall(file.text)):
        return None
    if rows and not DIGIT.search("".join(rows[0])):  # a header, a title or a faulty number
        left, right = rows[0]
        if right and WEIGHT_HEAD.fullmatch(right):
            del rows[0]
        elif right and WEIGHT_HEAD.fullmatch(left):
            rows = [(code, number) for number, code in rows[1:]]
        elif not is_code(board, left):
            return None
    sample = rows[:: len(rows) // 50 + 1]
    has_codes = not is_short or any(is_code(board, code) for code, _ in sample)
    return rows if has_codes and any(DIGIT.search(number) for _, number in sample) else None


def _any_layout(file: TextFile, board: Board) -> list[tuple[str, str]]:
    rules = board.rules
    symbols = None if rules.words and not board.alphabet.separator else board.alphabet.symbols
    table = WordFile(file, symbols, rules.pegs) if rules.rule.has_pegs else None
    if not (table and table.numbers):
        return []
    column = _weight_column(file, table.number_heads)
    # The reader of lists takes 2.000 for 2, but here it may be two thousand.
    zeros = {found[:-4]: found for found in re.findall(r"(?<![\d.])\d+\.000\b", file.text)}
    return [(word, zeros.get(cells[column], cells[column])) for word, cells in table.numbers]


def _weight_column(file: TextFile, heads: list[str]) -> int:
    """Which column of numbers has the weights."""
    columns = [n for n, head in enumerate(heads) if WEIGHT_HEAD.fullmatch(head)]
    columns = [n for n in columns if heads[n].lower() in ("weight", "weights")] or columns
    if len(columns) == 1:
        return columns[0]
    if not columns:
        problem = f"its column {shown(heads[0])} does not say how likely each code is"
    else:
        problem = "it has several columns of numbers, or a comma inside a number cuts it in two"
    edit = "keep one column, or head it 'weight', and put # before a title"
    raise InputError(f"{problem}: {edit}").at(file.name)


def _numbers(file: TextFile, rows: list[tuple[str, str]]) -> list[Any]:
    """The column is read with one decimal mark. Text that is no number stays text."""
    cells = [cell for _, cell in rows]
    text = "\n".join(cells)
    if re.fullmatch(r"[0-9\n]+", text) and max(map(len, cells)) < 100:
        return list(map(int, cells))
    by_point, by_comma = _reader(WITH_POINT, "."), _reader(WITH_COMMA, ",")
    # Where commas set the cells apart, as in CSV and in source code, a point is a decimal mark.
    is_csv = file.text.count(",") >= max(1, len(rows) - 1)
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
    if len(ratios) == 1 and ";" not in file.text:
        return one
    at = next(n for n in range(len(rows)) if one[n] != other[n])
    small, large = sorted((one[at], other[at]))
    problem = f"{shown(cells[at])} may be {large:.0f} or {small:g}"
    edit = f"write numbers without a mark for thousands, as in {large:.0f} or {small:.4f}"
    raise file.at(rows[at][0]).fault(f"{problem}: {edit}")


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
