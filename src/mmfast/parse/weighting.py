"""Turns the keywords `weights`, `default_weight` and `guess_weight` into a game's weights."""

import os
from collections.abc import Iterable
from itertools import permutations, product
from math import inf
from typing import Any

from mmfast._util.checks import counted, plain, shown
from mmfast._util.input_warnings import warn
from mmfast.board import Board
from mmfast.errors import InputError, Remedy, TooLargeError
from mmfast.parse.codes import read_code
from mmfast.parse.text_file import NO_FILE, TextFile, read_text
from mmfast.rules import Rules, each_code
from mmfast.weights import Number, Weights

MOST_ASKED = 1 << 20  # the secrets that a function is asked about
LIGHTEST, HEAVIEST = 1e-280, 1e200  # so that every weight can be scaled, and no total overflows


def with_weights(board: Board, given: Any, default_weight: object, guess_weight: object) -> Board:
    """With a `guess_weight`, the guess words join the secrets."""
    default = None if default_weight is None else _weight(default_weight, "the default weight")
    listed = None if board.rules.words is None else each_code(board.rules.words, board.rules.pegs)
    if guess_weight is not None:
        board = board._replace(rules=_with_guess_words(board.rules))
    rules = board.rules
    weights = _read(board, given, listed, has_default=default is not None)
    if guess_weight is not None:
        weights = dict.fromkeys(listed or (), 1 if default is None else default) | weights
        default = _weight(guess_weight, "the weight of guess words")
    others = rules.secret_count - len(weights)
    if others and default is None:
        first = next((board.write(code) for code in listed or () if code not in weights), None)
        raise InputError(
            f"there is no weight for {counted(others, 'secret')}"
            + (f", such as {shown(first)}" if first else ""),
            Remedy("to give one to all that are left out", "default_weight", 1),
        )
    result = Weights(weights, default, others)
    if result.are_zero:
        raise InputError("every weight is 0, so no secret is possible")
    return board._replace(rules=rules._replace(weights=result))


def _weight(value: Any, name: str = "", code: object = None) -> Number:
    """A whole weight is an int, however it was written, so that totals are whole too."""
    if type(value) is int and 0 <= value < 1 << 53:  # the usual case, quickly
        return value
    number = value if type(value) in (int, float) else plain(value)
    if type(number) not in (int, float) and hasattr(number, "__float__"):  # as a Fraction has
        number = float(number)
    is_number = type(number) in (int, float)
    if is_number and 0 <= number <= HEAVIEST:
        if number < LIGHTEST:  # as where a formula's result all but underflows
            return 0
        return int(number) if number < 1 << 53 and not number % 1 else number
    wanted = f"at most {HEAVIEST}" if is_number and 0 < number < inf else "a number, zero or more"
    name = name or f"the weight of {shown(code)}"
    raise InputError(f"{name} must be {wanted}, not {shown(value)}")


def _with_guess_words(rules: Rules) -> Rules:
    if rules.words is None or rules.table:
        raise InputError("a weight for guess words needs a list of words, and one of guess words")
    if rules.guess_words is None:
        return rules
    words = rules.guess_words
    if not rules.repeats or rules.zero is not None:
        is_legal = rules._replace(words=None).is_secret
        words = b"".join(code for code in each_code(words, rules.pegs) if is_legal(code))
    rest = None if words == rules.guess_words else rules.guess_words
    return rules._replace(words=words, guess_words=rest)


def _read(
    board: Board, given: Any, listed: list[bytes] | None, *, has_default: bool
) -> dict[bytes, Number]:
    if given is None:
        return {}
    if isinstance(given, os.PathLike):
        from mmfast.parse.weight_file import read_weight_file

        file = read_text(given)
        return _by_code(board, read_weight_file(file, board), file, has_default)
    if hasattr(given, "items"):
        return _by_code(board, given.items(), NO_FILE, has_default)
    if not callable(given):
        raise InputError(
            "weights must be a mapping of codes to numbers, a function of a code, "
            f"or the pathlib.Path of a file; not {shown(given)}"
        )
    texts = {code: board.write(code) for code in listed or _every_secret(board.rules)}
    return {code: _weight(given(text), code=text) for code, text in texts.items()}


def _every_secret(rules: Rules) -> list[bytes]:
    if rules.secret_count > MOST_ASKED:
        raise TooLargeError(
            f"a function gives the weights of at most {MOST_ASKED:,} secrets, not of "
            f"{rules.secret_count:,}: give a mapping for some codes, and a default weight"
        )
    colors, pegs = range(rules.colors), rules.pegs
    rows = product(colors, repeat=pegs) if rules.repeats else permutations(colors, pegs)
    return [bytes(row) for row in rows if row[0] != rules.zero]


def _by_code(
    board: Board, rows: Iterable[tuple[Any, Any]], file: TextFile, has_default: bool
) -> dict[bytes, Number]:
    """A list of frequencies is usually longer than the game's, so other words are passed over."""
    rules = board.rules
    listed = rules.words or b""
    known = dict(zip(board.write_all(listed), each_code(listed, rules.pegs), strict=True))
    secrets = set(known.values())
    # A word in the list's own letters needs no second look if the list does not have it.
    letters = set(board.alphabet.symbols) if known and not board.alphabet.separator else set()
    weights: dict[bytes, Number] = {}
    strangers = []
    for text, value in rows:
        try:
            weight = _weight(value, code=text)
            code = known.get(text)
            if code is None and not (letters and type(text) is str and letters.issuperset(text)):
                code = _secret(board, text, secrets)
            if code is None:
                strangers.append(text)
            elif weights.setdefault(code, weight) != weight:
                raise InputError(
                    f"{shown(board.write(code))} has two weights, {weights[code]} and {weight}: "
                    "keep one, or their sum"
                )
        except InputError as error:
            raise file.at(str(text)).fault(error) from None
    if strangers and not weights:
        problem = f"none of the words with a weight, such as {shown(strangers[0])}, is a secret"
        raise file.at(str(strangers[0])).fault(problem)
    if strangers and has_default and len(weights) < len(secrets):  # so one may be misspelt
        words = counted(len(strangers), "word that is no secret", "words that are no secrets")
        warn(f"the weights name {words}, such as {shown(strangers[0])}")
    return weights


def _secret(board: Board, text: Any, words: set[bytes]) -> bytes | None:
    """The code that the text spells. None for a word that the game's list does not have."""
    rules = board.rules
    if words and rules.rule.has_pegs and isinstance(text, str):
        if text.isalnum() and len(text) > rules.pegs and not board.alphabet.separator:
            return None
        try:
            code, _ = read_code(board, text)
        except InputError:
            return None
        return code if code in words else None
    code, _ = read_code(board, text)
    if not rules.is_secret(code):
        raise InputError(f"{shown(text)} has a weight, but cannot be the secret under these rules")
    return code
