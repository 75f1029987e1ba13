"""Reads feedback that gives counts: 1 2, 1A2B, BWW, +1 -2, "one digit is well placed".

It is bare numbers, or clauses of a number and the words that describe it, or a row of key pegs.
Each function gives every reading that it finds, with the option that would choose it.
"""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from mmfast._util.checks import plain, shown, whole_number
from mmfast.errors import InputError, Remedy
from mmfast.feedback_rules import FeedbackRule
from mmfast.parse.tokens import LONGEST_TEXT, MARKED, Lexicon, Token, lexicon
from mmfast.parse.vocabulary import BESIDE_MISPLACED_B, LETTER_PAIRS, TRANSLATED
from mmfast.symbols import Notation

Named = dict[str, int | None]  # some of exact, misplaced and total; None is unknown
Readings = list[tuple[Named | list[int | None], Remedy | None]]
NAMES = {*MARKED, "total", "b"}
DESCRIBING = {*NAMES, "right", "wrong", "place", "symbol", "verb"}
# A count is missing in "1,-", and "3 is in place" is about the symbol 3.
NOT_COUNTS = re.compile(r"^[\s,;]*(?:[0-9?]+ *[,;] *-|- *[,;] *[0-9?])|\b[2-9] +is\b")
# The B of "2B". A count that is named beside it rules out one of the two.
B_MAY_BE: dict[str, Remedy | None] = {
    "exact": Remedy("if B is black or a bull", "marks", "B,W"),
    "misplaced": Remedy("if it is the B of 1A2B", "marks", "A,B"),
}


class Clause(NamedTuple):
    number: int | None
    words: list[Token]

    def has(self, meaning: str) -> bool:
        return any(word.meaning == meaning for word in self.words)


def read_counts(rule: FeedbackRule, notation: Notation, text: str) -> Readings:
    words, is_pair = lexicon(notation.marks), len(rule.count_names) == 2
    if len(text) > LONGEST_TEXT or ("-" not in words.marks and NOT_COUNTS.search(text)):
        return []
    out_of = "out of" if is_pair else "/|out of|of"
    tokens = words.tokens(re.sub(rf"(?<=[\d ])(?:{out_of}) ?{rule.pegs}\b", "", text))
    if bare := _bare_numbers(rule, tokens):
        return [(bare, None)]
    if is_pair and any(token.text == "likeness" for token in tokens):
        return []
    clauses = [] if any(map(str.isdigit, words.marks)) else _clauses(rule, words, tokens)
    row = _row_of_pegs(rule, words, tokens, text)
    if clauses and all(count_named(clause.words) for clause in clauses):
        # "black none" may also be a peg and an empty hole.
        return _by_name(rule, notation, clauses) + (row if tokens[-1].text == "none" else [])
    return row


def count_named(tokens: list[Token]) -> str:
    """One of NAMES; or "vague", as for "correct digits"; or "" if they name no one count."""
    meanings = [token.meaning for token in tokens]
    names = [token.text for token in tokens if token.meaning in NAMES]
    denials = meanings.count("wrong")
    if set(meanings) - DESCRIBING or denials > 1 or len(set(names)) < len(names):
        return ""
    named = NAMES.intersection(meanings)
    if denials:
        named.add("misplaced" if "place" in meanings else "absent")
    elif "place" in meanings and not named & {"misplaced", "absent"}:
        named.add("exact")
    named = named - {"total", "b"} or named  # as in "total bulls" and "B (black)"
    if not named and {"right", "symbol"} & set(meanings):
        return "vague"
    return named.pop() if len(named) == 1 else ""


def in_a_name(notation: Notation, name: str) -> list[Token]:
    """What describes a count in a column's name or a JSON key, which may hold other words too."""
    name = name if notation.marks else TRANSLATED.get(name.casefold(), name)
    tokens = lexicon(notation.marks).tokens(name[:LONGEST_TEXT])
    if len(tokens) > 1:
        tokens = [each for each in tokens if len(each.text) > 1 or each.text not in "abcehkrsw+-"]
    return [token for token in tokens if token.meaning in DESCRIBING]


def read_members(rule: FeedbackRule, notation: Notation, given: Mapping[Any, Any]) -> Readings:
    """The counts of {"black": 1, "white": 2}, or of a row under its header."""
    names = {key: in_a_name(notation, str(key)) for key in given}
    kinds = {key: count_named(tokens) for key, tokens in names.items()}
    if {"exact", "misplaced"} <= set(kinds.values()):  # so the other members may be anything
        names = {key: names[key] for key in names if kinds[key] not in ("", "vague", "absent")}
    clauses = [Clause(_member(key, given[key]), tokens) for key, tokens in names.items()]
    if len(rule.count_names) == 1:
        clauses = [clause for clause in clauses if clause.number is not None] or clauses
    elif "likeness" in str(list(given)).lower():
        return []
    return _by_name(rule, notation, clauses) if clauses else []


def _member(key: object, value: object) -> int | None:
    name, value = f"the count under {shown(key)}", plain(value)
    if not isinstance(value, str):
        return None if value is None else whole_number(name, value, 0)
    tokens = lexicon(()).tokens(value[:LONGEST_TEXT])
    if len(tokens) != 1 or not tokens[0].is_count:
        raise InputError(f"{name} is {shown(value) if value else 'empty'}: write a number or ?")
    return _number(tokens[0].meaning)


def _number(text: str) -> int | None:
    return None if text == "?" else int(text)


def _bare_numbers(rule: FeedbackRule, tokens: list[Token]) -> list[int | None]:
    if len(tokens) > 1 and tokens[-1][:2] == (".", "hole"):  # the end of a sentence
        tokens = tokens[:-1]
    if len(tokens) == 3 and tokens[1][:2] == ("-", "misplaced"):
        tokens = tokens[::2]
    if len(tokens) > 2 or not all(token.is_count for token in tokens):
        return []
    numbers = [token.meaning for token in tokens]
    if len(tokens) == 1 and len(rule.count_names) == 2:
        is_packed = len(tokens[0].text) == 2 and tokens[0].text.isdigit() and rule.pegs < 10
        numbers = list(tokens[0].text) if is_packed else numbers * (2 if numbers == ["0"] else 1)
    return list(map(_number, numbers))


def _clauses(rule: FeedbackRule, words: Lexicon, tokens: list[Token]) -> list[Clause]:
    """The numbers all stand before their words, or all after."""
    in_words = any(each.text.isalpha() and not each.is_count for each in tokens)
    punctuation = {"+", "-"}.difference(words.marks) if in_words else set()
    said: list[Token] = []
    for place, token in enumerate(tokens):
        following = tokens[place + 1].text if tokens[place + 1 :] else ""
        if token.text == "a" and following[1:].isalpha() and not (said and said[-1].is_count):
            said.append(Token("a", "1"))  # "a cow", unlike the A of 1A2B
        elif token.meaning == "all" or token.text == "both":
            if not any(each.is_count for each in [*said, *tokens[place + 1 : place + 2]]):
                # Beside a number, it would only refer to that count.
                said.append(token if token.is_count else Token("all", str(rule.pegs)))
        elif token.meaning != "hole" and not (place and token.text in punctuation):
            said.append(token)
    step = 1 if said and said[0].is_count else -1
    clauses: list[Clause] = []
    for token in said[::step]:
        if token.is_count:
            clauses.append(Clause(_number(token.meaning), []))
        elif clauses:
            clauses[-1].words.append(token)
        else:
            return []
    return clauses[::step]


def _row_of_pegs(rule: FeedbackRule, words: Lexicon, row: list[Token], text: str) -> Readings:
    signs, is_full = [token.text for token in row], len(row) == rule.pegs
    holes = {"hole", "absent", "0"} if is_full or "none" in signs else {"hole"}
    has_counts = "0" in signs and any(sign == "-" or sign[1:] for sign in signs)  # "- 0 black"
    pegs = [token for token in row if has_counts or token.meaning not in holes]
    if "-" not in words.marks and (set(signs) - set("+-._·") or (words.marks and "+" not in signs)):
        pegs = [peg for peg in pegs if peg.text != "-"]  # as in BW--
    letters = {peg.text for peg in pegs if len(peg.text) == 1 and peg.text.isalpha()}
    is_pair = any(letters <= set(pair) for pair in (*LETTER_PAIRS, words.marks))
    if not row or not is_pair or any(peg.meaning not in (*MARKED[:2], "b") for peg in pegs):
        return []
    b = "misplaced" if BESIDE_MISPLACED_B.intersection(signs) else "exact"
    names = [b if peg.meaning == "b" else peg.meaning for peg in pegs]
    exact, misplaced = names.count("exact"), names.count("misplaced")
    counts: Named = {name: names.count(name) for name in names} or {"total": 0}
    if words.marks or (exact and misplaced):
        return [(counts, None)]
    typed = list(dict.fromkeys(text[peg.start : peg.end] for peg in pegs))
    dots = [sign for sign in signs if sign in ".·"]
    if dots and not misplaced and not (pegs and (is_full or len(typed[0]) > 1)):
        sign = typed[0] if typed else "X"
        return [
            (counts, Remedy("if a dot is an empty hole", "marks", f"{sign},O")),
            ([exact, len(dots)], Remedy("if it is misplaced", "marks", f"{sign},{dots[0]}")),
        ]
    if is_full and set(signs) == {"-"}:
        return [
            (counts, Remedy("if a dash is misplaced", "marks", "+,-")),
            ({"total": 0}, Remedy("if it is an empty hole", "marks", "B,W")),
        ]
    if len(typed) == 2 and len(letters) == 1:  # the two differ only by case
        capitals = sum(text[peg.start].isupper() for peg in pegs)
        remedy = Remedy("if the capital is exact", "marks", ",".join(sorted(typed)))
        return [(counts, None), ([capitals, len(pegs) - capitals], remedy)]
    return [(counts, None)]


def _by_name(rule: FeedbackRule, notation: Notation, clauses: list[Clause]) -> Readings:
    named = {count_named(clause.words): clause for clause in clauses}
    if "" in named or len(named) < len(clauses) or {"b", "vague"} <= named.keys():
        return []
    absent, readings = named.pop("absent", None), Readings()
    loose = next((name for name in named if name in ("b", "vague")), "")
    choices = B_MAY_BE if loose == "b" else _vague(rule, notation, named) if loose else {}
    for choice, remedy in (choices or {"": None}).items():
        counts = {choice if name == loose else name: named[name].number for name in named}
        present = counts.get("total") or sum(count or 0 for count in counts.values())
        if choice in named or (absent and absent.number != rule.pegs - present):
            continue
        if len(rule.count_names) == 2 and len(counts) == 1 and "total" not in counts:
            # "1 black" is all that there is, but "none is in place" leaves the other count open.
            is_open = clauses[0].number == 0 and clauses[0].has("verb")
            counts = dict.fromkeys(MARKED[:2], None if is_open else 0) | counts
        readings.append((counts or {"total": 0}, remedy))
    return readings


def _vague(
    rule: FeedbackRule, notation: Notation, named: dict[str, Clause]
) -> dict[str, Remedy | None]:
    """What "2 correct" may count: that depends on the count beside it."""
    clause, is_first = named["vague"], next(iter(named)) == "vague"
    others = [name for name in named if name != "vague"]
    if len(others) != 1:
        return {"exact" if rule.count_names == ("exact",) else "total": None}
    other = others[0]
    if other in notation.counts:
        return {notation.counts[1 - notation.counts.index(other)]: None}
    if other == "exact" and is_first and clause.has("verb"):  # "3 are correct, 1 is in place"
        return {"total": None}
    if other == "total" or (other != "exact" and not (clause.has("symbol") or clause.has("verb"))):
        return {"exact": None}
    step = 1 if is_first else -1
    return {
        name: Remedy(f"if the other count is {name}", "counts", ",".join([name, other][::step]))
        for name in ("misplaced" if other == "exact" else "exact", "total")
    }
