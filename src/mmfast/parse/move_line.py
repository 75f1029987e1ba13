"""Finds the guess and the feedback in a line that no header explains."""

import re

from mmfast._util.checks import shown
from mmfast._util.input_warnings import warn
from mmfast.board import Board
from mmfast.errors import InputError
from mmfast.parse.codes import is_code
from mmfast.parse.moves import ONE_COUNT_HINT, outcomes_if_any, split_move
from mmfast.parse.text_file import cells, delimiter_in, filled
from mmfast.parse.vocabulary import HEADS

GAPS = ",;|=:()[]{}\"'<>→←#"
LONGEST_GUESS = 700  # characters, with all that stands before it
DASH = "[-\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}]"
SEPARATOR = r"<?[-=]+>|<[-=]+(?=\s)|<-|[=:\t→←⇒➜➡>]"
LABEL = "|".join(word for word, head in HEADS.items() if head in ("guess", "index"))
NUMBERED = re.compile(rf"(?:(?:{LABEL})\s*)?#\s*[0-9]{{1,3}}\b", re.IGNORECASE)
# A bullet, "2.", "#2", "Turn 2:" or "Guess:".
PREFIX = re.compile(
    rf"(?:[-*•]\s|[0-9]{{1,4}}[.)]\s|{NUMBERED.pattern}[.):,;]?|(?:{LABEL})\s*[0-9]{{1,2}}[.):]"
    rf"|(?:{LABEL})[:=\s])[:=\s]*(?:-\s+)?",
    re.IGNORECASE,
)
FEEDBACK_LABEL = "|".join(word for word, head in HEADS.items() if head == "feedback")
BETWEEN = re.compile(
    rf"(?:[\s,;|\])]|{SEPARATOR}|(?:{DASH}\s+)?(?:{FEEDBACK_LABEL})\b)*", re.IGNORECASE
)


def characters_of(board: Board) -> str:
    """Those of the symbols and the marks, which are never punctuation."""
    has_pegs = board.rules.rule.has_pegs
    return "".join([*board.alphabet.symbols, *board.notation.marks]) if has_pegs else ""


class LineReader:
    def __init__(self, board: Board, texts: list[str]) -> None:
        self.board, self.used = board, characters_of(board)
        gaps = "".join(set(GAPS) - set(self.used))
        self.word = re.compile(rf"(?:(?!->)[^\s{re.escape(gaps)}])+")
        # Whether a dash after a guess only sets it apart: the other lines may tell.
        texts = [text[:LONGEST_GUESS] for text in texts]
        self.dashed = sum(bool(re.search(rf"\w\s+{DASH}+\s+\S", text)) for text in texts)
        self.has_undashed = any(re.fullmatch(r"[^+-]*\w\s+(\+.*|-)", text) for text in texts)

    def moves(self, text: str, number: int) -> list[tuple[str, str]]:
        """The moves in a line, of which the first would have this number."""
        if named := self.named_move(text):
            return [named]
        row = filled(cells(text, delimiter_in(text, self.used), self.used))
        if "" in row:
            raise InputError(f"column {row.index('') + 1} is empty")
        if len(row) > 2 and self._is_number(row[0], row[1:], number):
            del row[0]
        several = self._without_prefix(",".join(row), number).replace(";", " ").split()
        is_several = len(several) > 1 and all(each.count("=") == 1 for each in several)
        if is_several and is_code(self.board, several[0].partition("=")[0]):
            return [split_move(each.rstrip(",")) for each in several]
        guess, rest = self._cut(self._without_prefix("\t".join(row), number))
        return [(guess, self._feedback(guess, rest))]

    def named_move(self, text: str) -> tuple[str, str] | None:
        """Under a rule of the user's own, any sign may belong to the name or to the label."""
        if self.board.rules.table:
            for gap in re.finditer(r"->|[=:,;|\s]", text[:LONGEST_GUESS]):
                move = text[: gap.start()], text[gap.end() :]
                if is_code(self.board, move[0]) and outcomes_if_any(self.board, move[1]):
                    return move
        return None

    def glued(self, text: str) -> tuple[str, str] | None:
        """A guess with a sign straight after it, as in 1122-BW or 1122++, but not a date."""
        guess, rest = text[: self.board.rules.pegs], text[self.board.rules.pegs :]
        is_sign = re.match(r"[^\w\s'.!?)]", rest) and not re.match(r"[-/]\d\d[-/]\d\d", rest)
        if not (is_sign and guess.isalnum() and is_code(self.board, guess)):
            return None
        if re.match(r"-\W", rest):
            raise InputError(
                f"the first dash in {shown(text)} may be feedback: write GUESS=FEEDBACK"
            )
        return guess, rest.lstrip("-/")

    def words(self, text: str) -> list[str]:
        return self.word.findall(text[:LONGEST_GUESS])

    def holds_move(self, text: str) -> bool:
        """Whether a code stands anywhere in it, with feedback after it."""
        words = self.words(text)[:40]
        return any(
            self._starts_with_feedback(words[at + size :])
            for at in range(len(words))
            for size in {1, self.board.rules.pegs}
            if is_code(self.board, " ".join(words[at : at + size]))
        )

    def _starts_with_feedback(self, words: list[str]) -> bool:
        """Any two counts will do, as they may be mistyped or in another order."""
        starts = [" ".join(words[:size]) for size in range(1, max(6, self.board.rules.pegs + 1))]
        is_pair = re.fullmatch("[0-9] [0-9]", starts[1])
        return bool(is_pair) or any(outcomes_if_any(self.board, start) for start in starts)

    def _without_prefix(self, text: str, number: int) -> str:
        for _ in range(3):
            prefix = PREFIX.match(text)
            if not prefix or self._starts_move(text, text[prefix.end() :]):
                break
            text = text[prefix.end() :]
        prefix = re.match(r"([0-9]{1,4})[\s,:]+(?:-\s+)?", text)
        if prefix and self._is_number(prefix[1], self.words(text[prefix.end() :]), number):
            return self._without_prefix(text[prefix.end() :], -1)  # as in "1 Guess: 1122"
        return text

    def _is_number(self, first: str, words: list[str], number: int) -> bool:
        """Whether the move's number stands first, rather than its guess or its first peg."""
        rules, alphabet = self.board.rules, self.board.alphabet
        if len(words) < 2 or not re.fullmatch("[0-9]{1,4}", first):
            return False
        if is_code(self.board, first) or (rules.rule.has_pegs and rules.pegs < 3):
            return False
        if alphabet.separator and first in alphabet.symbols:
            return False
        return is_code(self.board, words[0]) or (
            len(words[0]) > 1 and number - int(first) in (0, 1)
        )

    def _starts_move(self, text: str, rest: str) -> bool:
        """Whether the prefix is the guess itself, as "guess" may be in a game of words."""
        first, *others = self.words(text) or [""]
        is_followed = any(is_code(self.board, word) for word in self.words(rest)[:-1][:2])
        is_move = any(outcomes_if_any(self.board, each) for each in (rest, " ".join(others)))
        return (is_move or not is_followed) and is_code(self.board, first)

    def _cut(self, text: str) -> tuple[str, str]:
        """The guess ends at a separator; or it is one word, or else one for each peg."""
        for gap in re.finditer(rf"{SEPARATOR}|\s{DASH}\s", text[:LONGEST_GUESS]):
            guess = text[: gap.start()]
            # Of the cells, only the first: "14,1,2" has lost a zero, and is not 141.
            if not (gap[0] == "\t" and "\t" in guess) and is_code(self.board, guess):
                return guess, text[gap.start() :]
        found = list(self.word.finditer(text[:LONGEST_GUESS]))
        words = [each[0] for each in found]
        if not words:
            raise InputError(f"{shown(text)} is not a move, such as 1123=1,1")
        is_whole = is_code(self.board, words[0])
        if "=" in text and not is_whole:
            guess, feedback = split_move(text, self.board)
            return guess, f"={feedback}"
        if not is_whole and (glued := self.glued(text)):
            return glued
        size = self.board.rules.pegs if not is_whole and self._is_spread(words) else 1
        return " ".join(words[:size]), text[found[size - 1].end() :]

    def _is_spread(self, words: list[str]) -> bool:
        rules, alphabet, pegs = self.board.rules, self.board.alphabet, self.board.rules.pegs
        if not (alphabet.separator or all(len(x) == 1 or x.isalpha() for x in words[:pegs])):
            return False
        # With a zero or a peg lost, 7,1,0 would pass for the guess 71 and the feedback 0.
        if words[pegs:] == ["0"] and len(rules.rule.count_names) == 2 and words[pegs - 1].isdigit():
            return False
        return len(words) > pegs and not (pegs == 2 and "0" in alphabet.symbols)

    def _feedback(self, guess: str, rest: str) -> str:
        gap = BETWEEN.match(rest)[0]  # type: ignore[index]
        if set(gap) & set("".join(self.board.notation.marks)):
            gap = re.match(r"\s*=?", rest)[0]  # type: ignore[index]
        feedback = rest[len(gap) :].replace("\t", ",")
        if not feedback:
            raise InputError(f"{shown(guess)} has no feedback: write it as GUESS=FEEDBACK")
        dash = re.fullmatch(rf"({DASH}+)\s+(.+)", feedback)
        if not dash or re.search(rf"(?:{SEPARATOR}|[,;|]) *$", gap):
            return feedback
        return self._after_dash(feedback, dash[2], is_single=len(dash[1]) == 1)

    def _after_dash(self, whole: str, after: str, *, is_single: bool) -> str:
        """In "1234 - ++" the dash is no feedback, but in "1234 - - +" it may be."""
        as_sign, as_gap = outcomes_if_any(self.board, whole), outcomes_if_any(self.board, after)
        is_spaced = not is_single or bool(re.fullmatch(r"[^\d\s](\s+[^\d\s])*", after))
        if not as_sign or as_sign == as_gap or (as_gap and not is_spaced):
            return after
        if not as_gap and not after.isdigit():
            return whole
        is_alone = self.dashed == 1 and len(after) > 1 and is_single
        is_sign = not as_gap or self.has_undashed or is_alone
        reading = self.board.rules.rule.in_words(*(as_sign if is_sign else as_gap))
        warn(
            f"{shown(whole)} was read as {reading}, with the first dash as "
            f"{'feedback' if is_sign else 'a separator'}: write GUESS=FEEDBACK to be sure"
            + ("" if as_gap else f" ({ONE_COUNT_HINT})")
        )
        return whole if is_sign else after
