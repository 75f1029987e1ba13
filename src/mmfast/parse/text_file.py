"""Reads lines and cells of text as editors and spreadsheets save them."""

import csv
import io
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, NamedTuple
from unicodedata import normalize

from mmfast._util.checks import FilePath, file_name
from mmfast._util.files import read_whole
from mmfast._util.machine import in_bytes
from mmfast.errors import FormatError, InputError, Remedy, TooLargeError

Source = FilePath | IO[bytes] | IO[str]

LARGEST_TEXT = 1 << 24
LONGEST_LINE = 100_000
DELIMITERS = "\t;|,"
UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
ENCODINGS = ("ascii", *UNICODE, "cp1250", "cp1251", "cp1252", "cp1253", "cp1254")
# Mac Roman is detected only to be refused, as a Windows list in capitals may pass for it.
REFUSED = "mac-roman"
PLAINER = {
    "": "\ufeff\u200b\u200e\u200f\x1a\f",
    " ": "\xa0\u202f\u3000",
    "\n": ("\r\n", "\r", "\x85", "\u2028"),
    "'": "\u2018\u2019",
    '"': "\u201c\u201d",
}
# A cell such as #N/A, #DIV/0!, #WERT! or, in too narrow a column, ####.
CELL_ERROR = re.compile(r'[\s"]*(#(N/[AD]|NV|[¡¿]?[A-Z/0]+[!?]|##+(?="?[\t;|,])))"?([\t;|,]|\s*$)')


class Line(NamedTuple):
    file: str
    number: int
    text: str
    remark: str = ""  # a comment, with its # or //

    @property
    def whole(self) -> str:
        return (self.text + self.remark).strip(" ")

    def fault(self, problem: str | InputError, *remedies: Remedy) -> InputError:
        """The error with this line as its place. One that is given keeps its own remedies."""
        error = problem if isinstance(problem, InputError) else InputError(problem, *remedies)
        place = f"{self.file}, line {self.number}" if self.number else self.file
        return error.at(place) if place else error


class TextFile(NamedTuple):
    name: str
    text: str

    def at(self, word: str) -> Line:
        """The place of an error: the first line that has this word, or else the whole file."""
        found = re.search(rf"(?<![^\W_]){re.escape(word)}(?![^\W_])", self.text)
        return Line(self.name, self.text.count("\n", 0, found.start()) + 1 if found else 0, "")


NO_FILE = TextFile("", "")  # for what a program gives, whose errors have no place


def read_text(source: Source) -> TextFile:
    data: str | bytes
    if isinstance(source, str | os.PathLike) or not hasattr(source, "read"):
        name = file_name(source)
        data = read_whole(name, LARGEST_TEXT)
    else:
        name = str(getattr(source, "name", "the file")).replace("<stdin>", "standard input")
        data = source.read(LARGEST_TEXT + 1)
    if len(data) > LARGEST_TEXT:
        raise TooLargeError(f"{name} is larger than the {in_bytes(LARGEST_TEXT)} that mmfast reads")
    text = data if isinstance(data, str) else decode(name, data)
    for plain, others in PLAINER.items():
        for other in others:
            text = text.replace(other, plain)
    return TextFile(name, normalize("NFC", text))


def decode(name: str, data: bytes) -> str:
    import chardet

    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=(*ENCODINGS, REFUSED),
        no_match_encoding=None,
    )
    if found["encoding"] not in (None, "MacRoman"):
        with suppress(UnicodeError):  # a file may be cut off in the middle of a character
            return data.decode(found["encoding"])
    raise FormatError(
        f"{name} is not plain text in a usual encoding: save it as text or CSV, in UTF-8"
    )


def each_line(name: str, text: str, used: str, *, repeats: bool = True) -> Iterator[Line]:
    """The lines that say something. A `used` character is never taken for punctuation."""
    marks = "|".join(mark for mark in ("#", "//") if mark[0] not in used) or "$^"
    comment = re.compile(rf'(?:^"?|\s)(?:{marks})')
    padding = "".join(set(DELIMITERS + " \"'-=:_*") - set(used))
    seen: set[str] = set()
    data = io.BytesIO(text.encode(errors="replace"))  # a quarter the size of a StringIO
    for number, row in enumerate(io.TextIOWrapper(data, "utf-8"), 1):
        if row in seen or row.isspace():
            continue
        if not repeats and len(seen) < 100_000:
            seen.add(row)
        if len(row) > LONGEST_LINE:
            raise Line(name, number, "").fault(f"it is over {LONGEST_LINE:,} characters long")
        row = row.strip(" \n")
        if row.isalnum():
            yield Line(name, number, row)
            continue
        unquoted = (
            re.sub(r'(?!^"#)"[^"]*"', lambda cell: "x" * len(cell[0]), row) if '"' in row else row
        )
        at = found.start() if (found := comment.search(unquoted)) else len(row)
        line = Line(name, number, row[:at], row[at:])
        if error := CELL_ERROR.match(line.remark):
            raise line.fault(f"a cell holds the spreadsheet error {error[1]}: put its value back")
        if line.text.strip(padding) and not row.lower().lstrip('"').startswith(("sep=", "```")):
            yield line
        elif line.remark:
            yield Line(name, number, "", row)


def delimiter_in(text: str, used: str) -> str:
    """What sets this row's cells apart, or "" if it has one only."""
    unquoted = re.sub(r'"[^"]*"', "", text) if '"' not in used else text
    return next((each for each in DELIMITERS if each in unquoted and each not in used), "")


def cells(text: str, delimiter: str, used: str) -> list[str]:
    """A row's cells, without their quotes and without the empty ones at its end."""
    row = text.split(delimiter or "\n")
    if '"' in text and '"' not in used:
        row = next(csv.reader([text], delimiter=delimiter or " ", skipinitialspace=True))
    row = [cell if cell.isalnum() else _plain(cell, used) for cell in row]
    while len(row) > 1 and not row[-1]:
        row.pop()
    return row


def filled(row: list[str]) -> list[str]:
    """The row from its first cell that is not empty."""
    return row[next((place for place, cell in enumerate(row) if cell), 0) :]


def _plain(cell: str, used: str) -> str:
    """Undo what spreadsheets do to keep a cell text (="042", '042), or to a number (2.0)."""
    cell = cell.strip()
    if formula := re.fullmatch(r'="(.*)"', cell):
        cell = formula[1]
    if "." not in used and (number := re.fullmatch(r"([0-9]+)\.0+", cell)):
        cell = number[1]
    return cell if "'" in used else cell.strip("'")
