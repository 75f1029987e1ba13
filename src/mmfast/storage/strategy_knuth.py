"""Reads a tree in Knuth's notation, which leaves the last guesses of a game to the reader."""

import re
from dataclasses import dataclass, field

from mmfast._core.scoring import Scorer
from mmfast._util.checks import counted, shown
from mmfast.board import Board
from mmfast.errors import InputError
from mmfast.feedback_rules import FeedbackRule
from mmfast.parse.codes import read_code
from mmfast.storage.unfolding import Unfolded, unfold
from mmfast.tree import Tree

# A line that starts with # is a comment. The repeat is bounded since `re` keeps state for each
# turn, and not possessive since Python before 3.11.5 gets that wrong.
SPACE = re.compile(r"(?:\s+|(?<![^\r\n])#[^\r\n]*){1,1000}")


def match_token(pattern: str, text: str, at: int = 0) -> re.Match[str] | None:
    while space := SPACE.match(text, at):
        at = space.end()
    return re.compile(pattern).match(text, at)


def stated_count(text: str) -> int | None:
    """The number of secrets that the text begins with, if it is in this notation."""
    found = match_token(r"([0-9]{1,9})\s*\(", text)
    return int(found[1]) if found else None


@dataclass
class Entry:
    """A position, as in `2`, `96A`, `4(1415)` or `16(1213: ...)`."""

    at: int  # where in the text
    count: int = 0
    name: str | None = None
    guess: bytes | None = None
    is_cut: bool = False
    listed: list["Entry"] = field(default_factory=list)


def feedback_rows(rule: FeedbackRule) -> list[list[int | None]]:
    """The outcomes but the win, in the notation's order. None is the one that cannot happen."""
    if not rule.count_names:
        raise InputError(f"Knuth's notation is for feedback in counts, not {rule.name} feedback")
    if len(rule.count_names) == 1:
        return [list(range(rule.win))]
    return [
        [rule.outcome_for(f"{exact},{near}") for near in range(rule.pegs - exact, -1, -1)]
        for exact in range(rule.pegs)
    ]


class KnuthReader:
    def __init__(self, board: Board, text: str) -> None:
        self._board, self._text, self._at = board, text, 0
        rules, alphabet = board.rules, board.alphabet
        full = [*(outcome for row in feedback_rows(rules.rule) for outcome in row), rules.win]
        short: list[int | None] = [outcome for outcome in full if outcome is not None]
        self._orders = {len(full): full, len(short): short}  # the two dialects
        self._split = Scorer(rules).split
        self._named: dict[str, Entry] = {}
        # A symbol may be any of the notation's own marks, so a code is found by its length.
        name = "|".join(map(re.escape, sorted(alphabet.symbols, key=len, reverse=True)))
        spaced = rf"(?i:{name})(?:\s+(?i:{name})){{{rules.pegs - 1}}}"
        self._code = spaced if alphabet.separator else rf"\S{{{rules.pegs}}}"

    def tree(self, secrets: bytes) -> Tree:
        root = self._entry()
        self._lists(root)
        while self._take(r"\Z") is None:
            entry = Entry(self._at)
            name = self._need("[A-Z]+", "a name, as in A = (...)")
            self._need("=", "=")
            self._need(r"\(", "(")
            if self._named.setdefault(name, entry) is not entry:
                raise self._fault(self._at, f"{name} is defined twice")
            self._guess(entry)
            self._lists(entry)
        return unfold((root, secrets), self._node)

    def _entry(self) -> Entry:
        count = self._need("[0-9]{1,9}", "a number of codes")
        entry = Entry(self._at, int(count), self._take("[A-Z]+(?![A-Z]|\\s*=)"))
        if entry.name is None and self._take(r"\("):
            self._guess(entry)
        return entry

    def _guess(self, entry: Entry) -> None:
        """From the opening bracket, up to the closing one or the list."""
        code = self._need(self._code, f"a code of {counted(self._board.rules.pegs, 'peg')}")
        try:
            entry.guess = read_code(self._board, code)[0]
        except InputError as error:
            raise error.at(self._place(self._at)) from None
        entry.is_cut = self._take(r"[x*]|\.\.\.") == "..."

    def _lists(self, entry: Entry) -> None:
        """The rest of an entry that has just been begun, and of all those inside it."""
        open_: list[Entry] = []
        while True:
            if entry.guess and self._need("[:)]", "':' or ')' after the guess") == ":":
                open_.append(entry)
            else:
                while open_ and self._need("[,;)]", "',', ';' or ')'") == ")":
                    open_.pop()
            if not open_:
                return
            entry = self._entry()
            open_[-1].listed.append(entry)

    def _node(self, item: tuple[Entry, bytes]) -> Unfolded[tuple[Entry, bytes]]:
        (entry, secrets), rules = item, self._board.rules
        self._check_count(entry, secrets)
        if entry.name:
            if entry.name not in self._named:
                raise self._fault(entry.at, f"{entry.name} is not defined, or is used twice")
            entry = self._named.pop(entry.name)
        if entry.guess is None and entry.count > 2:
            raise self._fault(entry.at, f"{entry.count:,} codes need a guess")
        guess = entry.guess or secrets[: rules.pegs]
        if entry.is_cut:
            return guess, None
        parts = self._split(guess, secrets)
        sizes = {key: len(part) // rules.pegs for key, part in parts.items()}
        below = self._by_outcome(entry) or {key: Entry(entry.at, n) for key, n in sizes.items()}
        for key, each in below.items():
            self._check_count(each, b"" if key is None else parts.get(key, b""))
        return guess, {key: (below[key], part) for key, part in parts.items() if key != rules.win}

    def _by_outcome(self, entry: Entry) -> dict[int | None, Entry]:
        order = self._orders.get(len(entry.listed), [])
        if len(order) != len(entry.listed):
            wanted = " or ".join(map(str, self._orders))
            raise self._fault(entry.at, f"a list has {len(entry.listed)} entries, not {wanted}")
        return dict(zip(order, entry.listed, strict=True))

    def _check_count(self, entry: Entry, secrets: bytes) -> None:
        count = len(secrets) // self._board.rules.pegs
        if count != entry.count:
            raise self._fault(entry.at, f"it says {entry.count:,} where {count:,} codes fit")

    def _take(self, pattern: str) -> str | None:
        found = match_token(pattern, self._text, self._at)
        self._at = found.end() if found else self._at
        return found and found[0]

    def _need(self, pattern: str, what: str) -> str:
        found = self._take(pattern)
        if found is None:
            self._take("")
            rest = self._text[self._at : self._at + 12]
            raise self._fault(
                self._at, f"expected {what}, not {shown(rest) if rest else 'the end'}"
            )
        return found

    def _fault(self, at: int, problem: str) -> InputError:
        return InputError(problem).at(self._place(at))

    def _place(self, at: int) -> str:
        line, column = self._text.count("\n", 0, at) + 1, at - self._text.rfind("\n", 0, at)
        return f"line {line}, column {column}"
