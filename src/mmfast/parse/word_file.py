"""Reads a word list: one word a line, several, a column of a table, JSON or source code.

Each is cut into rows of cells, and the first rows show where the words are. Other text is passed
over only if it cannot be a word, if a header names its column, or if the list has it anyway.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from mmfast._util.checks import shown
from mmfast.errors import InputError, Remedy
from mmfast.parse.text_file import TextFile, cells, delimiter_in, each_line, filled
from mmfast.parse.word_source import NUMBER, Rows, table_of, tables_in
from mmfast.parse.words import gather_words, measure, usual

MOST_TITLES = 8
WORD_HEAD = re.compile(
    r"(?i)(word|password|code|secret|candidate|answer|solution)s?|guess(es)?|(word_?)?list"
    r"|equation|lemma|entry|term|name|value|token|text|(col|word)_?[0-9]"
)
NUMBER_HEAD = re.compile(r"(?i)counts?|freq(uency)?|weight|rank|score|prob(ability)?|id|index")
# A row's number, a bullet, Markdown's emphasis, or the flags of a spelling dictionary.
DECORATION = re.compile(
    r"^[0-9]+[.)](?![0-9])|^[-*+•\u2013]\s(\[.\])?|`|(?<!\d)\*\*|(?<=[a-z])/[A-Z]+\b"
)
FLAGS = re.compile(r"(?<=\D)/\S*|\s[a-z]{2}:\S+")
# A first cell, and what sets it apart from a meaning or a number, as a tab would.
GAP = re.compile(r"^([^\s,;|]+?)(: +| [-\u2013\u2014] +|(?<=[^\W\d])(:| ?= ?| +)(?=\d[\d.,]*$))")
WORD_AND_COUNT = re.compile(r"([^\W\d_]+)[\t ,]([0-9]+)")
NUMBERED_COMMENT = re.compile(r"#[0-9]+\W? +(\S+)(?:\n|$)")  # "#1 crane" may be a row
MARKUP = re.compile(r'[\[\]{}()<>"\\]|:$')
PUNCTUATION = re.compile(r"[!-&(-,./:-@\[-`{-~]")  # all but the apostrophe and the hyphen


class Spaced(list[str]):
    """A row whose cells only spaces set apart, so it may as well be a phrase."""


class WordFile:
    """The distinct `words` of a file, as it spells them.

    If it has columns of numbers, `numbers` has an item for each row: the word, and its cells in
    those columns. `number_heads` names the columns, where a header does. A column that only counts
    the rows is left out, unless it is the one number after each word. `zero` says whether a word
    may start with 0, which a spreadsheet drops.
    """

    def __init__(
        self, file: TextFile, symbols: tuple[str, ...] | None, length: int | None, zero: bool = True
    ) -> None:
        self._file = file
        self._signs, self._size, self._length = "".join(symbols or ()), measure(symbols), length
        self._has_long_symbols = len(self._signs) > len(symbols or ())
        self._passed_over: dict[str, None] = {}
        self._heads: list[str] = []
        self.numbers: list[tuple[str, list[str]]] = []
        self.number_heads: list[str] = []
        self.words = gather_words(self._read(), symbols, length, file, leading_zero=zero)
        listed = set(map(str.lower, self.words)) if self._passed_over else ()
        for text in self._passed_over:
            if text.lower() not in listed:
                edit = "put # before a title or a note, and list a word as the others are, below"
                raise file.at(text).fault(f"{shown(text)} may be a word, or only a label: {edit}")
        check_for_sum(file, self.numbers)

    def _read(self) -> Iterator[str]:
        tables = [] if set(self._signs) & set("[{\"'") else tables_in(*self._file)
        lists = [list(filter(None, chain(*table.sample))) for table in tables]
        edit = "save the one that you mean by itself"
        table = tables[self._only(lists, "list", edit)] if tables else table_of(self._rows())
        self._is_source, (sample, rest, names) = bool(tables), table
        if not any(map(any, sample)):
            raise InputError(f"{self._file.name} holds no words")
        titles, names = ([], names) if tables else self._take_titles_and_header(sample)
        column = self._word_column(sample, names)
        words = chain(*sample) if column is None else _column(sample, column) or [""]
        self._pegs = self._length or usual(map(self._size, words))
        self._pass_over(titles + NUMBERED_COMMENT.findall(self._file.text))
        if column is None:
            return self._every_cell(sample, rest)
        return self._one_column(sample, rest, column, names)

    def _rows(self) -> Iterator[list[str]]:
        signs, whole = self._signs, self._file.text
        has_flags = re.search(r"\w/\D", whole) and 10 * whole.count("/") > whole.count("\n")
        is_dictionary = has_flags and re.match(r"[0-9]+\s*\n", whole)
        lines = each_line(*self._file, signs, repeats=False)
        for line in islice(lines, bool(is_dictionary), None):  # it starts with its size
            if (text := line.text).isalnum():
                yield [text]
                continue
            if not signs and (pair := WORD_AND_COUNT.fullmatch(text)):  # the usual table, quickly
                yield [*pair.groups()]
                continue
            if not PUNCTUATION.search(signs):
                text = (FLAGS if is_dictionary else DECORATION).sub("", text).strip(" ")
                text = GAP.sub("\\1\t", text)
            if text.count('"') % 2 and '"' not in signs:
                raise line.fault("a quotation mark is not closed on its line")
            row = cells(text, delimiter_in(text, signs), signs)
            if self._has_long_symbols:
                row = row if " " in "".join(row) else [" ".join(filled(row))]
            elif len(row) == 1:
                row = Spaced(row[0].split())
            is_spelled_out = set(map(len, row)) == {1} and (row[2:] or isinstance(row, Spaced))
            if any(row):
                yield ["".join(row)] if is_spelled_out else row

    def _take_titles_and_header(self, rows: Rows) -> tuple[list[str], list[str]]:
        """Remove the rows above the words. Returns the titles' cells, and the columns' names."""
        shape = usual(map(_shape, reversed(rows)))
        for place, row in enumerate(rows[:-1][:MOST_TITLES]):
            is_repeated = row[0] == rows[place + 1][0] != ""
            if len(row) >= len(shape) > 1 and not is_repeated and self._is_header(row, shape):
                width = max(map(len, rows[place + 1 :]))
                titles = [*chain(*rows[:place]), *row[width:]]
                del rows[: place + 1]
                self._heads = row
                return titles, [] if isinstance(row, Spaced) else row[:width]
        titles = []
        while rows[1:] and self._is_title(rows[0], rows[1:], shape):
            row = rows.pop(0)
            titles += [cell for cell in row if not cell.endswith(":")]
            if len(row) == len(shape):  # it may be a header in unknown words
                self._heads = row
            elif _has_both(row):  # it may hold a weight, so no column can be trusted with them all
                self._heads = [" ".join(row)] * len(shape)
        return titles, []

    def _is_header(self, row: list[str], shape: tuple[bool, ...]) -> bool:
        """A header has a known name and no number. A row of a list may hold such a name too."""
        if re.search(r"(?<![\w.])[0-9]", " ".join(row)):
            return False
        if any(shape):
            known = [bool(WORD_HEAD.fullmatch(cell) or NUMBER_HEAD.fullmatch(cell)) for cell in row]
            return all(known) if isinstance(row, Spaced) else any(known)
        is_list = isinstance(row, Spaced) or (len(row) > 3 and self._is_even(row))
        return not is_list and any(map(WORD_HEAD.fullmatch, row))

    def _is_title(self, row: list[str], below: Rows, shape: tuple[bool, ...]) -> bool:
        """Whether it lacks the form of the rows below. Any word in it is still accounted for."""
        if len(row) == 1 or row[-1].endswith(":"):
            is_size = row[0] in ("0", str(len(below))) and not below[0][0].isdigit()
            return is_size or row[-1].endswith(":") or bool(WORD_HEAD.fullmatch(row[0]))
        if all(_shape(row)) and len(row) == len(shape):  # a word of digits, or numbered columns
            return _counts_rows(row)
        if self._is_even(row):
            return _shape(row) != shape and shape.count(False) == 1 and len(below) > 1
        is_unlike = _shape(row) != shape and _most(_shape(each) == shape for each in below)
        return is_unlike or (not any(shape) and _most(map(self._is_even, below)))

    def _is_even(self, row: list[str]) -> bool:
        """Whether its cells have one size."""
        return len({self._size(cell) for cell in row if cell}) == 1

    def _is_phrase(self, cell: str) -> bool:
        """Whether it has several words that are no list, as a word's meaning has."""
        parts = [part for part in cell.split() if not NUMBER.fullmatch(part)]
        return len(parts) == 2 or (len(parts) > 2 and not self._is_even(parts))

    def _word_column(self, rows: Rows, names: list[str]) -> int | None:
        """The column that holds the words, or None if every cell does."""
        columns = {n: _column(rows, n) for n in range(max(map(len, rows)))}
        columns = {n: column for n, column in columns.items() if 2 * len(column) > len(rows)}
        texts = [n for n in columns if not all(_shape(columns[n]))]
        named = [n for n, name in enumerate(names) if WORD_HEAD.fullmatch(name) and name != "value"]
        named = [n for n in named if names[n].lower() == "word"] or named
        choices = named or texts or [n for n in columns if not _counts_rows(columns[n])]
        if not (self._is_source or names) and self._are_all_words(rows, columns, choices):
            return None
        edit = "head the right one 'word', or list one word a line"
        choices = choices or [0]
        return choices[self._only([_column(rows, n) for n in choices], "column", edit)]

    def _are_all_words(self, rows: Rows, columns: dict[int, list[str]], choices: list[int]) -> bool:
        """Whether the rows are a list of several words a line, rather than a table."""
        is_one_line = len(rows) == 1 and self._is_even(rows[0])
        ends_in_a_count = _has_both(rows[0]) and _shape(rows[0])[-1]
        if list(columns) in ([], [0]) or (is_one_line and not ends_in_a_count):
            return True
        if len(choices) < 2 or _most(map(_has_both, rows)):
            return False
        # Full rows may be a table, unless they have many cells of one size. So may rows of mixed
        # sizes whose first cells have one size: those are words, each followed by its meaning.
        is_full = len(rows) > 1 and len(set(map(len, rows))) == 1
        if _most(map(self._is_even, rows)):
            return not is_full or len(columns) > (2 if isinstance(rows[0], Spaced) else 3)
        return not (is_full or (rows[1:] and self._is_even(columns[choices[0]])))

    def _only(self, choices: Rows, kind: str, edit: str) -> int:
        """Which of these lists or columns holds the words. Two that could are an error."""
        size = self._length or usual(map(self._size, choices[0] or [""]))
        likely = [
            place
            for place, words in enumerate(choices)
            if size in map(self._size, words)
            or (not self._length and words[1:] and self._is_even(words) and " " not in words[0])
        ]
        if len(likely) > 1:
            one, other = (choices[place][0] for place in likely[:2])
            sizes = [] if self._length else sorted({self._size(one), self._size(other)})
            remedies = [Remedy(f"for words of {n}", "pegs", n) for n in sizes if sizes[1:]]
            ways = f"the {kind} that has {shown(one)}, or the one that has {shown(other)}, or both"
            raise self._file.at(other).fault(f"the words may be {ways}: {edit}", *remedies)
        return likely[0] if likely else 0

    def _every_cell(self, sample: Rows, rest: Iterator[list[str]]) -> Iterator[str]:
        # In a list that is mostly even, a length must not pick "cream" out of "ice cream".
        has_phrases = self._length and 2 * sum(map(self._is_even, sample)) >= len(sample)
        for row in chain(sample, rest):
            if len(row) == 1 and row[0].isalnum():
                yield row[0]
            elif sample[1:] and (_has_both(row) or (has_phrases and not self._is_even(row))):
                self._pass_over(row)
            else:
                yield from map(self._checked, filter(None, row))

    def _one_column(
        self, sample: Rows, rest: Iterator[list[str]], column: int, names: list[str]
    ) -> Iterator[str]:
        width = max(usual(map(len, sample)), column + 1)
        others = {n: _column(sample, n) for n in range(width) if n != column}
        numeric = [n for n, cells in others.items() if 2 * sum(_shape(cells)) >= len(cells) > 0]
        figures = [n for n in numeric if not _counts_rows(others[n])]
        figures = figures or [n for n in numeric if n > column][-1:]
        self.number_heads = ["".join((names or self._heads)[n : n + 1]) for n in figures]
        meanings = [n for n in others if 2 * sum(map(self._is_phrase, others[n])) > len(sample)]
        named = [n for n, name in enumerate(names) if not NUMBER_HEAD.fullmatch(name)]
        is_headed = any(map(WORD_HEAD.fullmatch, names[column : column + 1]))
        explained = {*meanings, *(named if is_headed else ())}.difference(numeric)
        is_clear = self._is_source or any(_shape(sample[0])) or "word" in map(str.lower, names)
        if not is_clear:  # a header such as "answer,reply" may be a word and its meaning
            self._pass_over(names[column : column + 1])
        for row in chain(sample, rest):
            row += [""] * (width - len(row))
            word = row[column]
            for n, cell in enumerate(row):
                is_known = n == column or (n in explained and not isinstance(row, Spaced))
                if not (is_known or (n in numeric and NUMBER.fullmatch(cell))):
                    self._pass_over([cell])
            if not word:
                raise self._file.at("".join(filled(row)[:1])).fault("the word is missing")
            if figures and self._size(word) == self._pegs:
                self.numbers.append((word, [row[n] for n in figures]))
            yield word if word.isalnum() else self._checked(word)

    def _checked(self, word: str) -> str:
        """A word with signs in it, as an equation has, unless they are markup around a word."""
        if not (word.isalnum() or (self._is_source and word.replace(" ", "").isalnum())):
            if (sign := MARKUP.search(word)) and sign[0] not in self._signs and "=" not in word[1:]:
                edit = "keep only the words, or name every symbol if the sign is one"
                raise self._file.at(word).fault(f"{shown(word)} is more than a word: {edit}")
            if self._size(word) != self._pegs and not self._signs:
                self._pass_over([word])  # such as "crane.", which its length would leave out
        return word

    def _pass_over(self, texts: Iterable[str]) -> None:
        """Note whatever in these could be a word. At the end, the list must have it."""
        parts = (part for text in texts for part in (text, *PUNCTUATION.sub(" ", text).split()))
        fitting = (part for part in parts if self._size(part) == self._pegs and " " not in part)
        self._passed_over |= dict.fromkeys(fitting)


def check_for_sum(file: TextFile, rows: Sequence[tuple[str, object]]) -> None:
    """A spreadsheet's last row may add up the others."""
    if rows and (last := rows[-1][0]).lower() in ("total", "totals", "sum"):
        raise file.at(last).fault(f"{shown(last)} may be a sum or a word: delete it or move it up")


def _column(rows: Rows, place: int) -> list[str]:
    return [row[place] for row in rows if place < len(row) and row[place]]


def _shape(row: list[str]) -> tuple[bool, ...]:
    """Which of its cells are numbers."""
    return tuple(bool(NUMBER.fullmatch(cell)) for cell in row)


def _has_both(row: list[str]) -> bool:
    """Whether it has numbers beside other text."""
    return len(set(_shape(row))) > 1


def _counts_rows(column: list[str]) -> bool:
    return any(column == [str(n + start) for n in range(len(column))] for start in (0, 1))


def _most(answers: Iterable[bool]) -> bool:
    given = list(answers)
    return 2 * sum(given) > len(given)
