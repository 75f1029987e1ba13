"""A position as plain values: what everything below the public objects takes in its place."""

from typing import Any, NamedTuple

from mmfast.rules import Move, Rules, each_code
from mmfast.symbols import USUAL_NOTATION, Alphabet, Notation


class Board(NamedTuple):
    """The rules, the names of the symbols, and the rows played so far."""

    rules: Rules
    alphabet: Alphabet
    moves: tuple[Move, ...] = ()
    notation: Notation = USUAL_NOTATION  # for reading only: files and equality leave it out
    has_unused_numbers: bool = False  # whether the word list had numbers that are not its weights

    @property
    def won(self) -> bool:
        return bool(self.moves) and self.moves[-1].outcomes[0] == self.rules.win

    def write(self, code: bytes) -> str:
        return self.alphabet.write(code)

    def write_all(self, codes: bytes) -> list[str]:
        pegs = self.rules.pegs
        if self.alphabet.separator:
            return [self.alphabet.write(code) for code in each_code(codes, pegs)]
        text = self.alphabet.write(codes)  # a character for each peg, so all in one step
        return [text[start : start + pegs] for start in range(0, len(text), pegs)]

    def spell(self, code: bytes) -> list[str]:
        """The symbol on each peg. Under a rule of the user's own, the name is the one peg."""
        symbols = self.alphabet.symbols
        return (
            [symbols[color] for color in code] if self.rules.rule.has_pegs else [self.write(code)]
        )

    def guess_words(self) -> list[str]:
        """The words that may be guessed but are never the secret."""
        pegs = self.rules.pegs
        secrets = set(each_code(self.rules.words or b"", pegs))
        guesses = each_code(self.rules.guess_words or b"", pegs)
        return [self.write(code) for code in guesses if code not in secrets]

    def settings(self) -> dict[str, Any]:
        """The keywords of `Game`, as files hold them."""
        settings = self._unweighted_settings()
        if weights := self.rules.weights:
            given = sorted(weights.given.items())
            settings["weights"] = {self.write(code): weight for code, weight in given}
            if weights.default is not None:
                settings["default_weight"] = weights.default
        return settings

    def _unweighted_settings(self) -> dict[str, Any]:
        rules = self.rules
        if table := rules.table:
            from base64 import b64encode

            described = {
                "secrets": list(self.alphabet.symbols[: table.secrets]),
                "guesses": self.guess_words(),
                "labels": [*table.labels, *table.winning],
                "feedback": b64encode(table.cells).decode(),
            }
            return {"guesses": rules.guesses, "feedback": rules.feedback, "table": described}
        settings = {
            "pegs": rules.pegs,
            "symbols": list(self.alphabet.symbols),
            "repeats": rules.repeats,
            "leading_zero": rules.zero is None,
            "guesses": rules.guesses,
            "feedback": rules.feedback,
        }
        if rules.words is not None:
            settings["words"] = self.write_all(rules.words)
        if rules.guess_words is not None:
            settings["guess_words"] = self.guess_words()
        return settings

    def move_list(self) -> list[dict[str, str]]:
        """The moves as files and JSON hold them."""
        key = self.rules.rule.key
        return [{"guess": self.write(code), "feedback": key(*each)} for code, each in self.moves]

    def move_text(self) -> str:
        """The moves as a command line takes them."""
        return " ".join("{guess}={feedback}".format(**move) for move in self.move_list())

    def move_lines(self) -> list[str]:
        """Each move as it was understood."""
        return [
            f"{number}. {self.write(move.guess)}  {self.rules.rule.in_words(*move.outcomes)}"
            for number, move in enumerate(self.moves, 1)
        ]
