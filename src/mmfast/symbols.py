"""The names of a game's symbols, and codes written with them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from mmfast._util.checks import counted, plain, shown
from mmfast.errors import InputError, Remedy, TooLargeError
from mmfast.rules import MAX_COLORS

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
LONGEST_SYMBOL = 40
UNKNOWN = 255  # the index of no symbol
PUNCTUATION = ",;|/-()[]{}<>'\""  # allowed in a typed code, unless a symbol has it
# The colours that a game's default symbols stand for, in order, and their usual letters.
COLORS = ("red", "green", "blue", "yellow", "orange", "purple", "white", "black", "cyan", "brown")
COLOR_LETTERS = dict(zip(COLORS, "RGBYOPWKCN", strict=True)) | {"magenta": "M", "violet": "V"}
# A code may be a row of coloured circles or squares.
EMOJI = dict(zip("🔴🟢🔵🟡🟠🟣⚪⚫🟥🟩🟦🟨🟧🟪⬜⬛", COLORS[:8] * 2, strict=True))


class Notation(NamedTuple):
    """How a player writes feedback, where they have said so. It is no part of the rules."""

    marks: tuple[str, ...] = ()  # their words for exact, misplaced and perhaps absent
    counts: tuple[str, ...] = ()  # what two bare numbers mean
    accents: str | None = None  # "fold" or "keep", if they have said whether é is the letter e


USUAL_NOTATION = Notation()
USUAL_ORDER = ("exact", "misplaced")  # of two bare numbers
ONE_COUNT = (
    Remedy("if the game counts only exact matches", "feedback", "exact"),
    Remedy("if it counts the symbols in common", "feedback", "total"),
)


class Alphabet:
    """Reads and writes codes. Letter case is ignored unless two symbols differ only by it.

    If it `is_default`, nobody named the symbols, so a player may write letters or colours instead.
    """

    is_ascii = True

    def __init__(self, symbols: tuple[str, ...], *, is_default: bool = False) -> None:
        self.symbols = symbols
        self.is_default = is_default
        self.separator = "" if all(len(symbol) == 1 for symbol in symbols) else " "
        self._exact = {symbol: index for index, symbol in enumerate(symbols)}
        folded = {symbol.casefold(): index for index, symbol in enumerate(symbols)}
        self._folded = folded if len(folded) == len(symbols) else {}
        # Symbols of one ASCII character are translated in one step, which keeps look-ups quick.
        self._to_ascii = self._from_ascii = b""
        self.is_ascii = (spelled := "".join(symbols)).isascii()
        if self.is_ascii and not self.separator:
            self._to_ascii = spelled.encode().ljust(256)
            indices = bytearray([UNKNOWN]) * 256
            for index, byte in enumerate(spelled.encode()):
                indices[byte] = index
            self._from_ascii = bytes(indices)

    def __reduce__(self) -> tuple[object, ...]:
        return Alphabet, (self.symbols,), {"is_default": self.is_default}

    def __setstate__(self, state: Any) -> None:
        if isinstance(state, tuple):  # the first release pickled slots
            state = vars(Alphabet(state[1]["symbols"]))
        vars(self).update(state)

    def write(self, code: bytes) -> str:
        if self._to_ascii:
            return code.translate(self._to_ascii).decode()
        symbols = self.symbols
        return self.separator.join([symbols[index] for index in code])

    def read(self, text: object, pegs: int) -> bytes:
        if isinstance(text, str) and len(text) == pegs and not self.separator:
            if self._from_ascii and text.isascii():
                code = text.encode().translate(self._from_ascii)
            else:
                code = bytes(self._exact.get(char, UNKNOWN) for char in text)
            if UNKNOWN not in code:
                return code
        if _is_uint8(text):
            return self._read_indices(plain(text), pegs)
        if isinstance(text, list | tuple) and any(map(_is_uint8, text)):
            raise InputError(
                "a list of uint8 may hold symbol indices or symbols: pass the array itself for "
                "indices, or text for symbols"
            )
        names = self._split(text, pegs)
        if len(names) != pegs:
            hint = self._hint_for_short(names, pegs) if 0 < len(names) < pegs else ""
            found = counted(len(names), "symbol")
            raise InputError(f"{shown(text)} has {found}, but a code has {pegs}{hint}")
        return bytes(self._index(name, text) for name in names)

    def words(self, text: object) -> list[str]:
        """The parts of a typed code that spaces or punctuation set apart."""
        text = plain(text)
        if isinstance(text, list | tuple):
            return [str(name) for name in text]
        if not isinstance(text, str):
            raise InputError(f"a code is text, such as '1123', not {shown(text)}")
        used = "".join(self.symbols)
        if not text.isascii():
            from unicodedata import normalize

            # Full-width digits and commas are plain ones, and an accent joins its letter.
            text = text if set(text) <= set(used + " ") else normalize("NFC", text)
            text = "".join(char if char in used else normalize("NFKC", char) for char in text)
            if self.is_default or self.separator or are_color_letters(self.symbols):
                names = {sign: f" {color} " for sign, color in EMOJI.items()} | {"\ufe0f": ""}
                text = "".join(char if char in used else names.get(char, char) for char in text)
        return text.translate({ord(mark): " " for mark in PUNCTUATION if mark not in used}).split()

    def names(self, word: str) -> Sequence[str]:
        """The symbols of a listed word, known or not."""
        if self.separator:
            return self.words(word)
        return word if word.isalnum() else "".join(self.words(word))

    def _read_indices(self, row: object, pegs: int) -> bytes:
        """A `uint8` array, as in a matrix, holds places among the symbols rather than names."""
        places = range(len(self.symbols))
        if not (isinstance(row, list) and len(row) == pegs and all(n in places for n in row)):
            raise InputError(
                f"a uint8 array holds {counted(pegs, 'symbol index', 'symbol indices')}, "
                f"from 0 to {places[-1]}, not {shown(row)}"
            )
        return bytes(row)

    def _split(self, text: object, pegs: int) -> list[str]:
        words = self.words(text)
        if self.separator:
            is_run = len(words) == 1 and len(words[0]) == pegs and self._find(words[0]) is None
            is_initials = is_run and all(self._by_initials(letter) for letter in words[0])
            return list(words[0]) if is_initials else words
        if all(word.casefold() in COLOR_LETTERS for word in words) and are_color_letters(
            self.symbols
        ):
            return [COLOR_LETTERS[word.casefold()] for word in words]
        return list("".join(words)) if isinstance(text, str) else words

    def _hint_for_short(self, names: list[str], pegs: int) -> str:
        if self.separator:
            return "; put spaces between symbols"
        if "0" in self.symbols and "".join(names).isdigit():
            return f"; if a spreadsheet dropped a leading zero, write {''.join(names).zfill(pegs)}"
        return ""

    def _find(self, name: str) -> int | None:
        return self._exact.get(name, self._folded.get(name.casefold()))

    def _by_initials(self, name: str) -> list[str]:
        """The named symbols that start so."""
        start = name.casefold()
        return [each for each in self.symbols if start.isalpha() and each.lower().startswith(start)]

    def _index(self, name: str, text: object) -> int:
        index = self._find(name)
        if index is not None:
            return index
        matches = self._by_initials(name) if self.separator else []
        if len(matches) == 1:
            return self._exact[matches[0]]
        if matches:
            raise InputError(f"{shown(name)} in {shown(text)} may be {' or '.join(matches)}")
        known = " ".join(self.symbols)
        cause = f"unknown symbol {shown(name)} in {shown(text)}; the game has {known}"
        if not self.is_default or self.symbols[0].isdigit():
            raise InputError(cause)
        own = ",".join([*self.symbols[:-1], name])
        raise InputError(cause, Remedy("to name your own", "symbols", own))


def _is_uint8(value: object) -> bool:
    return bool(getattr(value, "dtype", None) == "uint8")


def are_color_letters(symbols: tuple[str, ...]) -> bool:
    """Whether the symbols are initials such as RGBYOP, rather than the start of the alphabet."""
    return set("RB") <= {symbol.upper() for symbol in symbols} <= set(LETTERS) - set("AEF")


def default_symbols(colors: int) -> tuple[str, ...]:
    if colors == 10:
        return tuple("0123456789")
    if 10 < colors <= len(LETTERS):
        return tuple(LETTERS[:colors])
    return tuple(str(number) for number in range(1, colors + 1))


def read_symbols(given: object) -> tuple[str, ...]:
    """Symbols from "ABCDEF", "red,green,blue", "red green blue", "1-12", or a sequence."""
    given = plain(given)
    if isinstance(given, str):
        names = [name for part in given.split(",") for name in part.split() or [part]]
        symbols = tuple(names if len(names) > 1 else _expand_range(given) or given)
    elif isinstance(given, list | tuple | range):
        symbols = tuple(str(name) for name in given[: MAX_COLORS + 1])
    else:
        raise InputError(f"symbols must be text or a list, not {shown(given)}")
    if not symbols:
        raise InputError("a game needs at least one symbol")
    if len(symbols) > MAX_COLORS:
        raise TooLargeError(f"a game has at most {MAX_COLORS} symbols")
    for place, symbol in enumerate(symbols):
        if not symbol.isprintable() or symbol.replace(",", " ").split() != [symbol]:
            raise InputError(
                f"{shown(symbol)} cannot be a symbol: symbols are visible, with no space or comma"
            )
        if len(symbol) > LONGEST_SYMBOL:
            raise InputError(f"symbol {shown(symbol)} is over {LONGEST_SYMBOL} characters long")
        if symbol in symbols[:place]:
            raise InputError(f"symbol {shown(symbol)} is given twice")
    return symbols


def _expand_range(text: str) -> list[str]:
    first, dash, last = text.partition("-")
    if not (dash and text.isascii()):
        return []
    if first.isdigit() and last.isdigit() and len(text) < 20:
        names = [str(number) for number in range(int(first), int(last) + 1)[: MAX_COLORS + 1]]
    elif len(text) == 3 and (first + last).isalpha() and first.isupper() == last.isupper():
        names = [chr(letter) for letter in range(ord(first), ord(last) + 1)]
    else:
        return []
    if not names:
        raise InputError(f"the range {shown(text)} runs backwards")
    return names
