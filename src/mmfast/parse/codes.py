"""Reads a code. Default symbols may be written as digits, as letters or as colours."""

from functools import cache

from mmfast.board import Board
from mmfast.errors import InputError
from mmfast.symbols import COLOR_LETTERS, COLORS, LETTERS, Alphabet, default_symbols

INITIALS = {COLOR_LETTERS[color]: color for color in COLORS}


def read_code(board: Board, text: object) -> tuple[bytes, Alphabet]:
    """A code, and the alphabet that it was written in."""
    alphabet, pegs = board.alphabet, board.rules.pegs
    if isinstance(text, str) and board.rules.words and not (alphabet.is_ascii and text.isascii()):
        from mmfast.parse.capitals import as_listed

        text = as_listed(board, text)
    try:
        return alphabet.read(text, pegs), alphabet
    except InputError:
        symbols = _spelling_of(alphabet, text) if alphabet.is_default else None
        if symbols is None:
            raise
    alphabet = default_alphabet(symbols)
    return alphabet.read(text, pegs), alphabet


def is_code(board: Board, text: str) -> bool:
    try:
        read_code(board, text)
    except InputError:
        return False
    return True


def check_respelling(board: Board, code: bytes, alphabet: Alphabet) -> None:
    """Refuse a guess in other symbols than the moves so far, if the two can be matched two ways.

    BBBB may be the second letter, or blue, the third colour. Only a move in letters or in colours
    settles which, and letters and colours have no order in common.
    """
    played = b"".join(move.guess for move in board.moves)
    before, after = (each.symbols[0] for each in (board.alphabet, alphabet))
    if "A" in (before, after):
        letters = board.write(played) if before == "A" else alphabet.write(code)
        if (before + after).strip("A").isdigit():
            is_clear = not set(letters) <= INITIALS.keys()
        else:  # the letters must stand for colours that this game has
            is_clear = set(letters) <= set(list(INITIALS)[: board.rules.colors])
    else:  # digits follow the usual order of colours, which an earlier BBBB may have changed
        is_clear = not after.isdigit() or board.alphabet.symbols[1:2] not in [("B",), ("blue",)]
    if not is_clear:
        raise InputError(
            f"{alphabet.write(code)!r} is ambiguous beside the earlier moves, as a letter may be a "
            "colour's initial: write every move in the same symbols"
        )


@cache
def default_alphabet(symbols: tuple[str, ...]) -> Alphabet:
    return Alphabet(symbols, is_default=len(symbols) <= len(COLORS))


def _spelling_of(alphabet: Alphabet, text: object) -> tuple[str, ...] | None:
    """The default symbols that a code seems to be written in."""
    words, colors = alphabet.words(text), len(alphabet.symbols)
    if any(word.casefold() in COLOR_LETTERS for word in words):
        return tuple(INITIALS[letter] for letter in _initials(alphabet.symbols))
    typed, letters = set("".join(words).upper()), tuple(LETTERS[:colors])
    if any(map(str.isdigit, typed)):
        return default_symbols(colors)
    is_named = alphabet.symbols[0] == COLORS[0]
    if not words or (is_named and len(words) > 1):
        return None
    if typed <= set(COLOR_LETTERS.values()) and (is_named or not typed <= set(letters)):
        return _initials(alphabet.symbols)
    return letters


def _initials(before: tuple[str, ...]) -> tuple[str, ...]:
    """The colours' letters. An earlier BBBB passed for plain letters, so B stays where it was."""
    initials, known = list(INITIALS)[: len(before)], [COLOR_LETTERS.get(x, x) for x in before]
    others = (letter for letter in initials if letter not in known)
    return tuple(symbol if symbol in initials else next(others) for symbol in known)
