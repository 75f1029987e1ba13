"""Finds the codes and the feedback in a line of text.

The codes are found first. What stands before, between and after them is feedback if it holds a
count or a mark, and otherwise noise. So nothing that could be part of a move is passed over.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

from mmfast._util.checks import shown
from mmfast.board import Board
from mmfast.errors import InputError
from mmfast.parse.codes import is_code
from mmfast.parse.tokens import DASHES, LONGEST_TEXT, MARKED, Token, lexicon
from mmfast.parse.vocabulary import LABELS
from mmfast.symbols import ONE_COUNT

LABEL = "|".join(LABELS)
ROW = "|".join(word for word, kind in LABELS.items() if kind in ("guess", "index"))
ROW += "|clue|hint|player"
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
# Known forms, whose numbers and words are no part of a move.
KNOWN_FORMS = [
    r"\b\w{0,20}dle(?:game)?\W{1,3}(?:\w+ )?[\d,. ]{0,7}\W{0,3}[\dX]/\d\*?(?!\d)",  # Wordle 98 4/6
    r"\b(?:wordle|game|puzzle|level|day) (?:#\d+|\d[\d,]*(?=\W*$| \(\D|: \d{3}))",  # Game 12
    r"\b(?:\d{4}([-/.])\d\d?\1\d\d|\d\d?([-/.])\d\d?\2(?:19|20)\d\d)(?!\d)T?",  # a date
    rf"^\W*(?:\d\d/\d\d/\d\d(?=, \d\d?:)|(?:{MONTH} \d\d?,|\d\d? {MONTH}) 20\d\d\W*$)",
    r"(?<![\d:])\d\d:\d\d:\d\d(?:\.\d{3,6}|,\d{3}(?= \W{0,2}[a-z]{3}))",  # a time in a log
    r"(?<![\d:])\d\d:\d\d(?::\d\d)?(?![\d:])|\b\d\d?:\d\d(?::\d\d)? ?[ap]m\b",  # a time
    r"\b\w{1,6}[- ](?:digit|letter) (?=code|word|lock|key|pin|comb|number\W*$)|https?://\S+",
    r"\b\d+ (?:(?:guesses|tries|turns|moves)\b|(?:attempt|possib|candidate)\S*)",  # 3 tries left
    r"(?<=\()\d+ (?:words |codes )?(?:left|remain\w*)\)|\bremaining[:=] ?\d+\W*$",
    r"\b(?:attempts|guesses|tries|allowance) (?:left|remaining|reset|replenished)\W*\d*",
    r"(?:welcome to )?robco\D*$|enter password|password required",  # a Fallout terminal
    r"please wait|while system|is accessed",
    rf"^\W*(?:{ROW})\s*#?\d\d?(?:(?:/| of )\d+)?(?:(?=[.:)](?!\d))| -(?= \w\w\w))",  # Clue 1:
    r"^[\W\d]{0,3}?#\s*\d{1,3}\b[.:)]?|^\s*\d\d?[.)](?=\s)|\b\d+(?:st|nd|rd|th)\b",  # #1, 1., 1st
    r"^[\s>]*[-+*•\u2013\u2014·](?=\s+[^-+\s])|^\s*[①-⑳]",  # a bullet
    r"^\s*\+[-=]{3}[-+=]*$|<b>(?=.*</b>)|</b>",  # a table's rule, or bold type
]
FORMS = re.compile("|".join(KNOWN_FORMS), re.IGNORECASE)
# The number of a row, or of a heading, where a code or nothing follows.
ROW_NUMBER = re.compile(
    rf"(?i)\b(?:{ROW})(?:[^\w=]{{0,3}}|=(?=\d+\W+(?:{ROW})))\d{{1,4}}(?:(?:/| of )\d+)?"
    rf"(?=\W*(?:$|(?:{LABEL}|guessed|played|tried)\b))|^[a-z][.)] "
)
EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|__)([^\s*_+.-][^*]{0,200}?)(?<=\S)\1(?![\w*])")
FLOAT = re.compile(r"(?<=\d)\.0+(?=[,;|\t]|$)")  # as a spreadsheet writes a whole number
LONE_NUMBER = re.compile(rf"(?i)\W*(\d+|[a-z](?=:))(\W|{LABEL})*")
BULLETS = ("-", "o")  # these are marks too
GUESS_LABEL = re.compile(r"(?i)\bguess\W?:[\s\[(\"']*$")
EMPTY_COLUMN = re.compile(r"([,;|\t]) *\1 *\d+[ ,;|]*$|^([,;])0\2$")  # in 682,,0 and 682,0,
SAYING = {*MARKED, "b", "win", "undeclared"}
DESCRIBING = {"right", "wrong", "place", "symbol", "total"}

Span = tuple[int, int]


class Part(NamedTuple):
    kind: str  # "c" for a code, or "f" for feedback
    text: str


def shape_of(parts: list[Part]) -> str:
    return "".join(part.kind for part in parts)


def without_emphasis(text: str) -> str:
    return EMPHASIS.sub(r"\2", text) if "*" in text or "__" in text else text


class LineReader:
    def __init__(self, board: Board, outcomes: Callable[..., tuple[int, ...]]) -> None:
        """`outcomes` reads feedback, and gives nothing for text that is none."""
        self.board, rules = board, board.rules
        self.outcomes, self.is_code = cache(outcomes), cache(partial(is_code, board))
        self.per_peg, self._has_words = not rules.rule.count_names, rules.words is not None
        self.is_pair = len(rules.rule.count_names) == 2
        self.tokens = cache(lexicon(board.notation.marks, per_peg=self.per_peg).tokens)
        symbols = "".join(board.alphabet.symbols) if rules.rule.has_pegs else ""
        self.used = symbols + "".join(board.notation.marks)  # these are never punctuation
        signs = "".join(f"|{re.escape(sign)}" for sign in set(symbols) if not sign.isalnum())
        char = rf"(?:[^\W_]{signs})"
        self._whole = re.compile(rf"(?<![^\W_])(?=({char}{{{rules.pegs}}})(?![^\W_]|'[sS]\b))")
        self._peg = re.compile(rf"{char}+|[^\0-\u25ff\ufe0f]")

    def only_move(self, text: str) -> tuple[str, str] | None:
        """The guess and the feedback, if the text is one move."""
        parts = sorted(self.parts(text)) if len(text) <= LONGEST_TEXT else []
        if shape_of(parts) != "cf":
            return None
        return parts[0].text, self.feedback(parts[1].text, parts[0].text)

    def holds_move(self, text: str, *, is_plain: bool = False) -> bool:
        """Whether a code stands anywhere in it beside feedback. A plain code is nothing else."""
        if self.board.rules.table:
            return shape_of(self._named(text.lstrip("#/ "))) == "cf"
        text = self._without_forms(text[:LONGEST_TEXT])
        if not self._says(text, "after"):
            return False
        for start, end in self._codes(text):
            is_word = self.board.alphabet.is_default and re.fullmatch(
                "[A-Z][a-z]+", text[start:end]
            )
            if not is_word and not (is_plain and self._is_doubtful(text, start, end)):
                ends = [end + token.end for token in self.tokens(text[end : end + 100])[:24]]
                sides = [text[max(start - 100, 0) : start], *(text[end:at] for at in ends)]
                if any(self._says(side, "after") and self._reads(side) for side in sides):
                    return True
        return False

    def parts(self, text: str, *, is_awaited: bool = False) -> list[Part]:
        """The line's codes and feedback, in order. A code above may await its feedback."""
        if self.board.rules.table:
            return self._named(text)
        if len(text) > LONGEST_TEXT:
            raise InputError(f"it is over {LONGEST_TEXT:,} characters long")
        text = self._without_forms(text)
        spans = list(self._codes(text))
        if self.board.alphabet.is_default and any(text[start].isdigit() for start, _ in spans):
            # Beside a code in digits, "now" and "face" are words, not colours or letters.
            spans = [span for span in spans if not re.fullmatch("[A-Z]?[a-z]+", text[slice(*span)])]
        if plain := [span for span in spans if not self._is_doubtful(text, *span)]:
            return self._around(text, plain)
        whole = self._around(text, [])
        if whole and is_awaited and self._reads(whole[0].text):
            return whole
        return self._with_doubtful_code(text, spans) or whole

    def feedback(self, text: str, guess: str = "") -> str:
        """Feedback without the noise around it, so far as that cannot change its meaning."""
        if EMPTY_COLUMN.search(text[-20:]):
            raise InputError("a count's column is empty")
        text = self._without_dash(text)
        said = [token for token in self.tokens(text) if token.meaning not in ("", "aside")]
        while said and not self.outcomes(text, guess):
            core = text[said[0].start : said[-1].end]
            if self.outcomes(core) and self._is_whole(text, said):
                return core
            last = said.pop()  # a dash or a full stop may lead on to a remark
            if last.text not in ("-", ".") or any(each.text == last.text for each in said):
                break
        return text.strip(" \t=,;|").removeprefix(": ")

    def _is_whole(self, text: str, said: list[Token]) -> bool:
        """Whether the unknown words around these tokens cannot be marks or names of counts."""
        before, after = text[: said[0].start], text[said[-1].end :]
        numbers = sum(token.is_count for token in said)
        is_named = 0 < numbers < len(said) and all(each.text != "-" for each in said)
        if is_named and before.isascii() and not self.tokens(after.rstrip(" .")):
            return True  # as in "Alice answers 1 black"
        is_apart = not (before[-1:] + after[:1]).strip(" \t,;:|=>([])\"'.")
        return is_apart and (
            self.per_peg or (is_named and numbers > 1) or said[-1].meaning == "win"
        )

    def _reads(self, text: str) -> bool:
        try:
            return bool(self.outcomes(self.feedback(text)))
        except InputError:  # it is ambiguous
            return True

    def _without_forms(self, text: str) -> str:
        text = text.replace("\ufe0f\u20e3", "")  # a digit may be drawn as a key
        text = without_emphasis(text if self.per_peg or "." in self.used else FLOAT.sub("", text))
        signs = set("#+-*•").intersection(self.used)  # where they are symbols, they start no form
        return FORMS.sub(lambda form: form[0] if signs & set(form[0][:4]) else " ", text)

    def _named(self, text: str) -> list[Part]:
        """Under a rule of the user's own, any sign may belong to the name or to the label."""
        for line in (text, self._without_forms(text).replace('"', "")):
            for gap in re.finditer(r"\s*(?:->|[=:,;|]|\s-\s)|\s", line[:LONGEST_TEXT]):
                if self.is_code(name := line[: gap.start()]) and self.outcomes(line[gap.end() :]):
                    return [Part("c", name), Part("f", line[gap.end() :])]
        words = re.split(r"[\s=:,;|]+", text)
        is_noise = not any(self.is_code(word) or self.outcomes(word) for word in words)
        return [] if is_noise else [Part("f", text)]

    def _codes(self, text: str) -> Iterator[tuple[int, int]]:
        """Where codes may stand, from the left and without overlap. No known phrase holds one."""
        size = self.board.rules.pegs
        head = text.partition("=")[0] if "=" in text and "=" not in self.used else ""
        spans = [(0, len(head))] if self.is_code(head) else []
        starts = {each.start for each in self.tokens(text, fillers=True) if " " not in each.text}
        for start, end in (found.span(1) for found in self._whole.finditer(text)):
            word = text[start:end]
            if self._has_words and word.isalpha():
                # Any word may be meant as the guess, even with a wrong letter, but not GYBBG.
                is_code = len(self.tokens(word)) < size or not self.outcomes(word)
            else:
                is_code = self.is_code(word)
            spans += [(start, end)] if is_code and start in starts else []
        # A code may also be spread out, with the same sign between all its pegs.
        pegs = [peg for peg in self._peg.finditer(text) if self.is_code(" ".join([peg[0]] * size))]
        for row in zip(*(pegs[at:] for at in range(size)), strict=False):
            gaps = {text[a.end() : b.start()].strip(" \ufe0f") for a, b in pairwise(row)}
            start, end = row[0].start(), row[-1].end()
            # With a zero or a peg lost, 7,1,0 would pass for the guess 71 and the feedback 0.
            is_short = self.is_pair and row[-1][0].isdigit() and "0" in text[end:]
            if len(gaps) == 1 and not (is_short and text[end:].strip() == gaps.pop() + "0"):
                spans += [(start, end)] if self.is_code(text[start:end]) else []
        taken = 0
        for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
            if start >= taken:
                yield start, (taken := end)

    def _is_doubtful(self, text: str, start: int, end: int) -> bool:
        """Whether a code could as well be feedback or a known word, as BBBB and "score" can."""
        code, tokens = text[start:end], self.tokens(text[start:end])
        is_word = code.isalpha() and len(tokens) < 2
        if GUESS_LABEL.search(text[:start]) or (text[end:].lstrip()[:1] == "=" and not is_word):
            return False
        if is_word and tokens and tokens[0].meaning in ("", "aside"):
            return bool(tokens[0].meaning) and not code.isupper()
        is_known = self._has_words and code.isalpha() and all(each.meaning for each in tokens)
        return is_known or bool(self.outcomes(code))

    def _with_doubtful_code(self, text: str, spans: list[Span]) -> list[Part]:
        """Such a code is the guess if that makes the line a move, or if it stands alone."""
        tokens = self.tokens(text)
        if self._has_words and any(each.text.isalpha() and not each.meaning for each in tokens):
            return []  # the unknown word may be the guess, mistyped
        moves = []
        for start, end in spans:
            parts, code = self._around(text, [(start, end)]), text[start:end]
            is_label = code.istitle() and code.lower() in LABELS
            if is_label and re.match(r":|\s*\d+\W*$", text[end:]):
                continue
            is_alone = len(parts) == 1 and len(tokens) == len(self.tokens(code))
            if len(parts) == 2 and self._reads(max(parts).text):
                moves.append((parts[0].kind, start, parts))
            elif is_alone and not (self._has_words and (is_label or len(tokens) > 1)):
                moves.append(("lone", start, parts))
        moves.sort()  # code first, then feedback first, then a lone code; each from the left
        # In "guess score 1 2", either word may be the label.
        is_tied = len(moves) > 1 and moves[1][0] == "c" and not self.tokens(text[: moves[1][1]])
        return moves[0][2] if moves and not is_tied else []

    def _around(self, text: str, spans: list[Span]) -> list[Part]:
        """These codes, and the feedback beside them."""
        if self._has_words and any(text[start:end].isupper() for start, end in spans):
            # Beside a word in capitals, another word is prose unless feedback follows it at once.
            spans = [
                (start, end)
                for (start, end), (following, _) in pairwise([*spans, (len(text), 0)])
                if text[start:end].isupper() or self._says(text[end:following], "line")
            ]
        parts, at = [], 0
        for start, end in [*spans, (len(text), len(text))]:
            gap, place = text[at:start], "after" if at else "before" if spans else "line"
            gap = ROW_NUMBER.sub("", gap) if start < end or not at else gap
            parts += [Part("f", gap)] if self._says(gap, place) else []
            parts += [Part("c", text[start:end])] if start < end else []
            at = end
        if shape_of(parts)[:2] == "fc" and LONE_NUMBER.fullmatch(parts[0].text):
            is_feedback = len(parts) == 2 and not self.is_pair and self._reads(parts[0].text)
            return parts if is_feedback else parts[1:]  # it is the row's number
        is_bulleted = shape_of(parts) == "fcf" and parts[0].text.strip() in BULLETS
        return parts[1:] if is_bulleted and parts[2].text.startswith(":") else parts

    def _says(self, text: str, place: str) -> bool:
        """Whether text "before" a code, "after" one or on a "line" of its own may be feedback."""
        tokens = self.tokens(text)
        meanings = {token.meaning for token in tokens}
        # A lone letter or sign, and a number in words, are also found in prose.
        marks = [each for each in tokens if each.meaning in SAYING or each.meaning == "hole"]
        numbers = [each for each in tokens if each.meaning.isdigit() or each.meaning == "all"]
        has_name = any(len(each.text) > 1 or not each.text.isascii() for each in marks)
        has_digit = any(each.text.isdigit() for each in tokens)
        if has_name or has_digit or (numbers and meanings & DESCRIBING):
            return True
        is_bare = not meanings & {"", "aside", "verb"}
        is_row = any(one.end == other.start for one, other in pairwise(marks) if other.text != ".")
        signs = "".join(each.text for each in marks)
        if signs == "." or (re.fullmatch(r"a+\.?", signs) and not (is_bare or is_row)):
            marks = []  # an article, and the end of a sentence
        if is_bare and "place" in meanings and text[:1].islower():  # the end of a wrapped clue
            return True
        if place == "before":
            return bool(marks) and (is_bare or is_row)
        said, last = marks + numbers, [each for each in tokens if each.text != "."][-1:]
        return bool(said) and (is_bare or is_row or place == "after" or bool({*last} & {*said}))

    def _without_dash(self, text: str) -> str:
        """In "1234 - ++" the dash only sets the feedback apart, but in "1234 - - +" it may not."""
        plain = text.translate(DASHES)
        if found := re.fullmatch(r"(?s)[)\]\"'`]*(\s*)-+?(?![->]\s|>)(\s*)(.+)", plain.rstrip()):
            is_tight, rest = bool(found[1]) and not found[2], text[found.start(3) :].rstrip()
        elif found := re.fullmatch(r"(?s)(.*\S)\s+-\s+", plain):  # before its code
            is_tight, rest = False, text[: found.end(1)]
        if not found or is_tight:
            return text
        as_sign, as_gap = self.outcomes(text), self.outcomes(rest)
        is_row = len(rest) > 1 and " " not in rest and " " in text.strip()
        is_named = re.search(r"\d ?[^\W\d]", rest) and not self.per_peg  # as in "- 1 black"
        if not as_sign or as_sign == as_gap or is_named or (is_row and not rest.isdigit()):
            return rest
        if not as_gap and not rest.isdigit():
            return text
        rule = self.board.rules.rule
        raise InputError(
            f"feedback {shown(text.strip())} is ambiguous: it is {rule.in_words(*as_sign)} with "
            f"the dash, and {rule.in_words(*as_gap) if as_gap else 'one count'} without: "
            "write GUESS=FEEDBACK",
            *([] if as_gap else ONE_COUNT[::-1]),
        )
