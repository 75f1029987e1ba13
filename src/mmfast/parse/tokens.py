"""Cuts text into tokens: numbers, marks, known phrases, other words and punctuation."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from mmfast.parse.vocabulary import COUNT_WORDS, LETTER_PAIRS, MARK_WORDS, SQUARES, SYNONYMS

MARKED = ("exact", "misplaced", "absent")  # what the declared marks stand for, in order
LONGEST_TEXT = 1000
LONGEST_PHRASE = 3  # in words
DASHES = dict.fromkeys(map(ord, "\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}"), "-")
TOKEN = re.compile(
    r"""
    :(?:large_)?(?P<colour>[a-z]+)_(?:large_|medium_)?(?:square|circle):
    | (?<![-+<=])<?[-=]+> | ➡ | <-+(?=\s) | \([sS]\) | \ufe0f  # arrows, and what else says nothing
    | (?i:(?<=[a-z]{2})[_-](?=[a-z]{0,2}[acdfh-oq-v]))  # as in well-placed and num_black
    | (?P<text>
        \d+
        | [A-Z]?[a-z]+(?=[A-Z][a-z]{2}|pegs\b)          # the first word of whitePegs
        | [A-Z]+(?=PEGS\b) | [^\W\d_]+(?:'[a-zA-Z]{1,2}\b)?
        | \S
    )
    """,
    re.VERBOSE,
)


class Token(NamedTuple):
    text: str  # in lower case
    meaning: str  # as in the vocabulary: a number means itself, and an unknown word ""
    start: int = 0
    end: int = 0

    @property
    def is_count(self) -> bool:
        return self.meaning == "?" or self.meaning.isdigit()


class Lexicon:
    """The vocabulary for counts or for per-peg marks, with a player's own marks over it."""

    def __init__(self, marks: tuple[str, ...], *, per_peg: bool) -> None:
        self.marks = [_folded(mark) for mark in marks]
        self._has_digit_marks = per_peg or any(map(str.isdigit, marks))
        # Marks such as X and x are the only text whose case matters.
        is_cased = len(set(self.marks)) < len(marks)
        self._cased = dict(zip(marks, MARKED, strict=False)) if is_cased else {}
        self._meanings = dict(MARK_WORDS if per_peg else COUNT_WORDS)
        own = dict(zip(self.marks, MARKED, strict=False))
        for mark, meaning in own.items():
            alike = [names for names in map(str.split, SYNONYMS.split(",")) if mark in names]
            self._meanings |= dict.fromkeys(sum(alike, [mark + "s"] * (len(mark) > 1)), meaning)
        self._meanings |= own
        self._look_up = lru_cache(maxsize=4096)(self._classify)
        self._starts = {phrase.split()[0] for phrase in self._meanings if " " in phrase}
        letters = "".join(each for each in self._meanings if len(each) == 1 and each.isalpha())
        self._rows = [set(letters)] if per_peg else [*map(set, LETTER_PAIRS), set(own)]

    def tokens(self, text: str, *, fillers: bool = False) -> list[Token]:
        """The longest known phrase at each place, without the fillers unless asked for."""
        words, found, at = list(self._words(text)), [], 0
        while at < len(words):
            token, size = words[at], 1
            for length in range(2, LONGEST_PHRASE + 1) if token.text in self._starts else ():
                run = words[at : at + length]
                if (phrase := " ".join(word.text for word in run)) in self._meanings:
                    token = Token(phrase, self._meanings[phrase], token.start, run[-1].end)
                    size = length
            found.append(token)
            at += size
        return [token for token in found if fillers or token.meaning != "filler"]

    def _words(self, text: str) -> Iterator[Token]:
        """A row such as BWW is cut into its marks."""
        for match in TOKEN.finditer(text):
            typed = match["text"] or SQUARES.get(match["colour"], match["colour"])
            if not typed:
                continue
            word, meaning, is_row = self._look_up(typed)
            if is_row:
                for at, char in enumerate(typed, match.start()):
                    yield Token(*self._look_up(char)[:2], at, at + 1)
            else:
                yield Token(word, meaning, *match.span())

    def _classify(self, typed: str) -> tuple[str, str, bool]:
        """A word in lower case, its meaning, and whether it is a row of marks."""
        word = _folded(typed)
        if meaning := self._cased.get(typed) or self._meanings.get(word):
            return word, meaning, False
        if word.isascii() and word.isdigit():
            is_number = len(word) < (3 if word[0] == "0" else 10)  # 00102 is a row of marks
            return word, str(int(word)) if is_number else "undeclared", self._has_digit_marks
        # Games differ on what X and O mean.
        meaning = "" if word.strip("xo") else "undeclared"
        return word, meaning, any(set(word) <= row for row in self._rows)


@lru_cache(maxsize=16)
def lexicon(marks: tuple[str, ...], *, per_peg: bool = False) -> Lexicon:
    return Lexicon(marks, per_peg=per_peg)


def _folded(word: str) -> str:
    return normalize("NFKC", word).casefold().translate(DASHES).replace("\ufe0f", "")
