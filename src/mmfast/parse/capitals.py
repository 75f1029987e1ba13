"""Letter case and accents in word lists. Turkish and Greek do not map case letter for letter."""

import re
from collections.abc import Collection
from unicodedata import normalize

from mmfast._util.checks import shown
from mmfast.board import Board
from mmfast.errors import InputError

DOTLESS, DOTTED = "\N{LATIN SMALL LETTER DOTLESS I}", "\N{LATIN CAPITAL LETTER I WITH DOT ABOVE}"
OWN_LETTERS = "ñÑйЙїЇўЎ" + DOTTED  # every keyboard and game that has these takes them for letters


def without_accents(text: str) -> str:
    text = normalize("NFC", text)
    parts = {char: normalize("NFD", char) for char in set(text).difference(OWN_LETTERS)}
    plain = {char: each[0] for char, each in parts.items() if "\u0300" <= each[1:] < "\u0370"}
    return text.translate(str.maketrans(plain))


def in_one_case(lists: list[list[str]]) -> list[list[str]]:
    """Capitals if every secret is in capitals, and else small letters."""
    is_upper, letters = "".join(lists[0]).isupper(), {*"".join(map("".join, lists))}
    return [_recased("\n".join(words), letters, is_upper).split("\n") for words in lists]


def as_listed(board: Board, text: str) -> str:
    """A word that was typed in the other case, or with accents that fold, as the list spells it."""
    text = without_accents(text) if board.notation.accents == "fold" else text
    symbols, word = board.alphabet.symbols, normalize("NFC", text.strip())
    letters = "".join(symbols)
    is_one_case = letters.islower() or letters.isupper()
    if board.alphabet.separator or not is_one_case or set(word) <= set(letters):
        return text
    usual = _recased(word, letters, letters.isupper())
    usual = "".join(char if char in letters or char.islower() else _capital(char) for char in usual)
    listed = _look_alikes(board, word)
    if len(listed) > 1 and usual not in listed:
        raise InputError(f"{shown(text)} may be {' or '.join(listed)}: type it as it is listed")
    return listed[0] if len(listed) == 1 else usual


def _recased(text: str, letters: Collection[str], is_upper: bool) -> str:
    """In the language that has these letters."""
    if is_upper:
        return (text.replace("i", DOTTED) if DOTTED in letters else text).upper()
    is_turkish = DOTLESS in letters or DOTTED in letters
    return (text.replace("I", DOTLESS).replace(DOTTED, "i") if is_turkish else text).lower()


def _look_alikes(board: Board, word: str) -> list[str]:
    """The listed words that differ from this one only in case."""
    rules, symbols = board.rules, board.alphabet.symbols
    choices = [
        bytes([symbols.index(char)])
        if char in symbols
        else bytes(n for n, symbol in enumerate(symbols) if _capital(symbol) == _capital(char))
        for char in word[: rules.pegs + 1]
    ]
    if len(choices) != rules.pegs or not all(choices):
        return []
    pattern = b"(?=(%s))" % b"".join(b"[%s]" % re.escape(choice) for choice in choices)
    found = re.finditer(pattern, rules.guess_words or rules.words or b"")
    return [board.write(match[1]) for match in found if match.start() % rules.pegs == 0]


def _capital(letter: str) -> str:
    """Greek capitals are written without accents, and many keyboards have no dotted I."""
    capital = letter.upper()
    is_greek = "\u0370" <= letter <= "\u03ff"
    return normalize("NFD", capital)[0] if is_greek or capital == DOTTED else capital
