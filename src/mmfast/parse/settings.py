"""Turns the keywords of `Game`, from a caller or from a file, into an empty board."""

import os
from itertools import chain
from typing import Any

from mmfast._util.checks import listed, one_of, plain, shown, true_or_false, whole_number
from mmfast.board import Board
from mmfast.errors import InputError, Remedy, TooLargeError
from mmfast.feedback_rules import FEEDBACK_ALIASES, FEEDBACK_RULES, FeedbackRule
from mmfast.parse.codes import default_alphabet
from mmfast.rules import GUESS_POOLS, MAX_COLORS, MAX_PEGS, Rules, each_code
from mmfast.symbols import LONGEST_SYMBOL, Alphabet, Notation, default_symbols, read_symbols

ACCENTS = ("fold", "keep")
WEIGHT_KEYWORDS = ("weights", "default_weight", "guess_weight")
UNDECIDED = "undecided"  # accents are kept, but a position where that matters is refused


def read_settings(*size: object, **keywords: Any) -> Board:
    weights, default, of_guesses = (keywords.pop(name, None) for name in WEIGHT_KEYWORDS)
    board = _unweighted(*size, **keywords)
    if weights is None and default is None and of_guesses is None:
        return board
    from mmfast.parse.weighting import with_weights

    board = with_weights(board, weights, default, of_guesses)
    return board._replace(has_unused_numbers=board.has_unused_numbers and weights is None)


def _unweighted(
    pegs: object = None,
    colors: object = None,
    *,
    symbols: object = None,
    repeats: object = True,
    leading_zero: object = True,
    guesses: object = "legal",
    feedback: object = "standard",
    words: Any = None,
    guess_words: Any = None,
    table: object = None,
    marks: object = None,
    counts: object = None,
    accents: object = None,
) -> Board:
    pool = one_of("guesses", guesses, GUESS_POOLS)
    if pool == "hard" and table is not None:
        raise InputError("hard mode needs per-peg feedback, not a rule of your own")
    if table is not None:
        from mmfast.parse.table import read_table

        others = (pegs, colors, symbols, words, guess_words, marks, counts, accents)
        if any(given is not None for given in others) or (
            (repeats, leading_zero) != (True, True) or feedback not in ("standard", "custom")
        ):
            raise InputError(
                "a rule of your own has its own codes and feedback: "
                "only guesses and weights may be set"
            )
        board = read_table(table)
        return board._replace(rules=board.rules._replace(guesses=pool.replace("any", "legal")))
    name = one_of("feedback", feedback, [*FEEDBACK_RULES, *FEEDBACK_ALIASES])
    length, width = _size("pegs", pegs, MAX_PEGS), _size("colors", colors, MAX_COLORS)
    names = None if symbols is None else read_symbols(symbols)
    secrets = guessed = None
    has_numbers = False
    choice = None if accents is None else one_of("accents", accents, ACCENTS)
    allows_zero = true_or_false("leading_zero", leading_zero)
    if words is not None:
        lists = _read_lists(words, guess_words, names, length, choice == "fold", allows_zero)
        names, length, secrets, guessed, has_numbers = lists
        # Symbols that are named, as in every stored game, are letters of their own.
        choice = choice or (None if symbols or "".join(names).isascii() else UNDECIDED)
    elif guess_words is not None or choice:
        raise InputError("guess words and accents belong to a word list: give the secrets as words")
    if names and width not in (None, len(names)):
        raise InputError(f"the game has {width} colours, but {len(names)} symbols are given")
    alphabet = Alphabet(names) if names else default_alphabet(default_symbols(width or 6))
    bans_zero = not allows_zero and "0" in alphabet.symbols
    rules = Rules(
        length or 4,
        len(alphabet.symbols),
        true_or_false("repeats", repeats),
        alphabet.symbols.index("0") if bans_zero else None,
        pool,
        FEEDBACK_ALIASES.get(name, name),
    )
    rules = _playable(rules, secrets, guessed)
    notation = Notation(_read_marks(marks, rules.rule), _read_counts(counts, rules.rule), choice)
    return Board(rules, alphabet, notation=notation, has_unused_numbers=has_numbers)


def _read_marks(given: object, rule: FeedbackRule) -> tuple[str, ...]:
    if given is None:
        return ()
    marks, sizes = _names("marks", given), (2,) if rule.count_names else (2, 3)
    if len(marks) not in sizes or not all(0 < len(mark) <= LONGEST_SYMBOL for mark in marks):
        raise InputError(
            f"marks are your word, letter or sign for exact, then for misplaced, such as R,W; "
            f"not {shown(given)}"
        )
    if len(set(marks)) < len(marks):
        raise InputError(f"the marks {shown(given)} must differ")
    return marks


def _read_counts(given: object, rule: FeedbackRule) -> tuple[str, ...]:
    if given is None:
        return ()
    counts = tuple(name.lower() for name in _names("counts", given))
    if not len(counts) == len({"exact", "misplaced", "total"}.intersection(counts)) == 2:
        raise InputError(
            f"counts are two of exact, misplaced and total, such as total,exact; not {shown(given)}"
        )
    if len(rule.count_names) != 2:
        raise InputError(f"counts says what two numbers mean, but {rule.name} feedback is not two")
    return counts


def _names(option: str, given: object) -> tuple[str, ...]:
    names = given.split(",") if isinstance(given, str) else plain(given)
    if not isinstance(names, list | tuple) or not all(isinstance(name, str) for name in names):
        raise InputError(f"{option} must be text or a list of texts, not {shown(given)}")
    return tuple(name.strip() for name in names)


def _read_lists(
    words: Any,
    guess_words: Any,
    names: tuple[str, ...] | None,
    pegs: int | None,
    folds: bool,
    allows_zero: bool,
) -> tuple[tuple[str, ...], int, bytes, bytes | None, bool]:
    """The symbols, the pegs, the secrets, all the guesses, and whether the secrets have numbers."""
    from mmfast.parse.capitals import without_accents
    from mmfast.parse.text_file import read_text
    from mmfast.parse.word_file import WordFile
    from mmfast.parse.words import encode_words, gather_words

    lists: list[list[str]] = []
    has_numbers = False
    for given in [words] if guess_words is None else [words, guess_words]:
        if isinstance(given, os.PathLike):
            file = WordFile(read_text(given), names, pegs, allows_zero)
            found, has_numbers = file.words, has_numbers if lists else bool(file.numbers)
        else:  # a secret heads the guess words, as there may be none
            given = chain(lists[0][:1], listed("guess_words", given)) if lists else given
            found = gather_words(given, names, pegs)
        lists.append(without_accents("\n".join(found)).split("\n") if folds else found)
    return *encode_words(lists, names), has_numbers


def _size(name: str, value: object, most: int) -> int | None:
    if value is None:
        return None
    size = whole_number(name, value, 1)
    if size > most:
        raise TooLargeError(f"a game has at most {most} {name}, not {size:,}")
    return size


def _playable(rules: Rules, words: bytes | None, guess_words: bytes | None) -> Rules:
    if words is not None:
        words = b"".join(code for code in each_code(words, rules.pegs) if rules.is_secret(code))
        rules = rules._replace(
            words=words, guess_words=None if guess_words == words else guess_words
        )
    if rules.pegs > (rules.rule.most_pegs or MAX_PEGS):
        raise TooLargeError(f"{rules.feedback} feedback takes at most {rules.rule.most_pegs} pegs")
    if rules.guesses == "hard" and rules.feedback != "per-peg":
        raise InputError(
            "hard mode makes each guess use the green and yellow marks so far, but "
            f"{rules.feedback} feedback has none",
            Remedy("if the game marks each peg", "feedback", "per-peg"),
            Remedy("to guess only codes that could win", "guesses", "possible"),
        )
    if not rules.repeats and rules.colors < rules.pegs:
        raise InputError(f"{rules.pegs} pegs without repeats need at least {rules.pegs} colours")
    if rules.secret_count == 0:
        raise InputError("no code can be the secret under these rules")
    return rules
