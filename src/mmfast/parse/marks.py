"""Reads a mark for each peg: GYB, GY-, 210, green yellow grey, or squares."""

import re

from mmfast._util.checks import shown
from mmfast.errors import InputError, Remedy
from mmfast.parse.tokens import LONGEST_TEXT, Token, lexicon

LETTERS = {"exact": "G", "misplaced": "Y", "absent": "B"}


def read_marks(text: str, pegs: int, own: tuple[str, ...] = (), guess: str = "") -> str:
    """The marks as G, Y and B, however many there are; or "" if this is no row of marks."""
    words = lexicon(own, per_peg=True)
    row = words.tokens(_without_letters(text, guess)) if len(text) <= LONGEST_TEXT else []
    for sign in "-.":  # between all the marks, or once at their end, it is punctuation
        rest = [mark for mark in row if mark.text != sign]
        if len(rest) == pegs and rest in (row[::2], row[:-1]):
            row = rest
    if any(mark.meaning not in LETTERS for mark in row):
        return ""
    if not own and len(row) == pegs:
        _check_spellings(_without_letters(text, guess), row)
    return "".join(LETTERS[mark.meaning] for mark in row)


def _without_letters(text: str, guess: str) -> str:
    """The marks alone, where each follows its own letter of the guess, as in C(x) H(✓) A(x)."""
    letters = [rf"(?<![^\W_]){re.escape(letter)}(?![^\W_])(?: - )?" for letter in guess]
    found = letters and re.fullmatch(rf"(?is)\W*{'(.{1,20}?)'.join(letters)}(.{{1,20}})", text)
    return " ".join(found.groups()) if found else text


def _check_spellings(text: str, row: list[Token]) -> None:
    """Two spellings of one mark, such as Y and y, may well be two marks of the player's own.

    It takes two of these to rule that out: the row has all three marks, the spellings differ only
    by case, and they mean absent.
    """
    seen: dict[str, str] = {}
    has_all = len({mark.meaning for mark in row}) == len(LETTERS)
    for mark in row:
        is_letter = len(mark.text) == 1 and mark.text.isalpha()
        typed = text[mark.start] if is_letter else mark.text.replace("gray", "grey")
        first = seen.setdefault(mark.meaning, typed)
        is_case, is_absent = first.lower() == typed.lower(), mark.meaning == "absent"
        if first != typed and has_all + is_case + is_absent < 2:
            marks = ",".join(sorted([first, typed]) if is_case else [first, typed])
            raise InputError(
                f"feedback {shown(text)} is ambiguous: {shown(first)} and {shown(typed)} may both "
                f"be {mark.meaning}, or may be different marks",
                Remedy("to name your marks for exact and misplaced", "marks", marks),
            )
