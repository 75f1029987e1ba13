"""The words that a deduction's sentences and a puzzle's clues are made of.

Numerals stand only for symbols and for the numbers of moves, so counts are spelled out and pegs
are "first", "second". No sentence may exceed 25 words, so long lists are split or shortened.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from operator import itemgetter

from mmfast.analysis.deduce.clues import Tally
from mmfast.analysis.deduce.grid import Claim, Finding, Grid
from mmfast.board import Board
from mmfast.symbols import COLOR_LETTERS

NUMBERS = (
    *("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen"),
)
ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"),
    *("tenth", "eleventh", "twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth"),
)
MOST_JOINED = 20  # words in a run of clauses, which leaves five for the start of the sentence
MOST_LISTED = 12  # words in a list that is only a part of its sentence


def number(count: int) -> str:
    return NUMBERS[count] if count < len(NUMBERS) else f"{count:,}"


def ordinal(peg: int | None) -> str:
    assert peg is not None
    return ORDINALS[peg]


def verb(count: int) -> str:
    return "is" if count < 2 else "are"


def series(items: Iterable[str], last: str = "and") -> str:
    *rest, final = items
    return f"{', '.join(rest)} {last} {final}" if rest else final


def clauses(items: Iterable[str]) -> str:
    """Joins clauses, and starts a new sentence before one gets too long."""
    runs: list[list[str]] = [[]]
    for item in filter(None, items):
        if runs[-1] and len(" ".join([*runs[-1], item]).split()) >= MOST_JOINED:
            runs.append([])
        runs[-1].append(item)
    return ". Also, ".join(
        f"{', '.join(rest)}, and {last}" if rest else last for *rest, last in runs
    )


def sentences(texts: Iterable[str]) -> str:
    return " ".join(f"{text[0].upper()}{text[1:]}." for text in texts if text)


def is_long(text: str) -> bool:
    return len(text.split()) > MOST_LISTED


def noun_for(symbols: Sequence[str]) -> str:
    if all(symbol.casefold() in COLOR_LETTERS for symbol in symbols):
        return "colour"
    spelled = "".join(symbols)
    if len(spelled) > len(symbols):
        return "symbol"
    return "digit" if spelled.isdigit() else "letter" if spelled.isalpha() else "symbol"


class Phrases:
    def __init__(self, board: Board, row: str) -> None:
        """`row` is the word for a guess with its feedback: "move", or "clue" in a puzzle."""
        self.board, self.symbols, self.row = board, board.alphabet.symbols, row
        self.noun = noun_for(self.symbols)
        self.code = "code" if board.rules.words is None else "word"
        capitals = tuple(symbol.upper() for symbol in self.symbols)
        if self.noun == "letter" and len(set("".join(capitals))) == len(capitals):
            self.symbols = capitals  # a small "a" would pass for a word

    def nouns(self, count: int, adjective: str = "") -> str:
        return f"{number(count)} {adjective}{self.noun}{'s' * (count != 1)}"

    def move(self, index: int) -> str:
        guess = self.board.write(self.board.moves[index].guess)
        return f"{self.row} {index + 1}" + f" ({guess})" * (len(guess.split()) <= 6)

    def moves(self, indices: Sequence[int]) -> str:
        if len(indices) == 1:
            return self.move(indices[0])
        named = f"{self.row}s {series(str(index + 1) for index in indices)}"
        return f"{number(len(indices))} of the {self.row}s" if is_long(named) else named

    def has(self, tally: Tally, only: bool = False) -> str:
        """A move's count: "move 1 (682) has two correct digits"."""
        count = f"{self.nouns(tally.size) if tally.size else 'nothing'} in the right place"
        count = count if tally.is_exact else self.nouns(tally.size, "correct ")
        return f"{self.move(tally.move)} has {'only ' * (only and tally.size > 0)}{count}"

    def names(self, claims: Iterable[Claim], last: str = "and") -> str:
        return series((self.symbols[claim.symbol] for claim in claims), last)

    def plural(self, symbol: int) -> str:
        return self.symbols[symbol] + ("s" if self.noun in ("digit", "colour") else "'s")

    def copies(self, symbol: int, count: int) -> str:
        return f"{number(count)} {self.plural(symbol) if count > 1 else self.symbols[symbol]}"

    def the(self, claims: Iterable[Claim], last: str = "and") -> str:
        """Copies of symbols: "the 4 and two 1s"."""
        counts = Counter(claim.symbol for claim in claims)
        text = series(
            (self.copies(s, n) if n > 1 else f"the {self.symbols[s]}" for s, n in counts.items()),
            last,
        )
        return self.names(map(Claim, counts.elements()), last) if is_long(text) else text

    def further(self, claims: Sequence[Claim]) -> str:
        """Copies beyond those that a move has counted: "the 4 and one extra 1"."""
        new = [claim for claim in claims if Claim(claim.symbol) in claims]
        more = Counter(claim.symbol for claim in claims if claim not in new)
        names = [self.copies(symbol, n).replace(" ", " extra ") for symbol, n in more.items()]
        return series([self.the(new), *names] if new else names)

    def pegs_of(self, tally: Tally, claims: Sequence[Claim], last: str = "and") -> str:
        """Some of a guess's pegs: "the 4", "two 1s", "the 1 in third place", "_21_"."""
        if not tally.is_exact:
            return self.the(claims, last)
        uses, names = Counter(claim.symbol for claim in tally.claims), []
        for symbol, pegs in places_of(claims).items():
            if len(pegs) < uses[symbol]:
                names.append(f"the {self.symbols[symbol]} in {series(pegs, last)} place")
            elif len(pegs) == 1:
                names.append(f"the {self.symbols[symbol]}")
            else:
                names.append(f"{'one of ' * (last == 'or')}the {self.plural(symbol)}")
        # In "the 5 and the 1 in second place", the place would seem to belong to both.
        text = series(sorted(names, key=lambda name: not name.endswith(" place")), last)
        return "anything in " * (last == "or") + self.pattern(claims) if is_long(text) else text

    def pattern(self, claims: Iterable[Claim]) -> str:
        """Cells as a row with gaps: 53_."""
        row = {claim.peg: self.symbols[claim.symbol] for claim in claims}
        pegs = range(self.board.rules.pegs)
        return self.board.alphabet.separator.join(row.get(peg, "_") for peg in pegs)

    def only_left(self, cells: Iterable[Claim]) -> str:
        return clauses(
            f"only the {self.symbols[symbol]} is left for {series(pegs)} place"
            for symbol, pegs in places_of(cells).items()
        )

    def shortages(self, claims: Iterable[Claim], grid: Grid) -> list[str]:
        """Sentences that say why these copies cannot be in the code, where no step has said so."""
        bounds, reasons = _bounds(claims, False), []
        if none := [Claim(each) for each, copies in bounds.items() if copies == 1]:
            reasons.append(f"no place is left for {self.the(none, 'or')}")
        for symbol in (each for each, copies in bounds.items() if copies > 1):
            places, most = grid.places(symbol), self.copies(symbol, grid.most[symbol])
            reason = f"the {self.code} can have only {most}"
            if grid.repeats and len(places) == grid.most[symbol] <= 6:
                left = f"only {series(map(ordinal, places))} place {verb(len(places))} left"
                reason = f"{left} for {self.symbols[symbol]}, so {reason}"
            reasons.append(reason)
        return reasons

    def extras(self, claims: Iterable[Claim], grid: Grid) -> list[str]:
        """Copies that the code cannot have: "5", "another 1" or "three 2s"."""

        def extra(symbol: int, copies: int) -> str:
            if copies > grid.least[symbol] + 1:
                return self.copies(symbol, copies)
            return "another " * (copies > 1) + self.symbols[symbol]

        return [extra(*each) for each in sorted(_bounds(claims, False).items(), key=itemgetter(1))]

    def statement(self, findings: Sequence[Finding], grid: Grid) -> str:
        """Findings as clauses: "4 is first, and 7 and 8 are not in the code"."""
        after, name = grid.after(findings), self.symbols
        true, false = ([c for c, holds in findings if holds == side] for side in (True, False))
        least, beyond = _bounds(true, True), _bounds(false, False)
        done = [each for each, copies in beyond.items() if copies - 1 == after.placed.count(each)]
        crossed = places_of(claim for claim in false if claim.symbol not in done)
        parts = [f"{name[each]} is {series(pegs)}" for each, pegs in places_of(true).items()]
        present = [each for each, copies in least.items() if copies == 1]
        parts.append(self._presence([each for each in present if each not in crossed], ""))
        parts += [
            f"{name[each]} is in the {self.code} but not {series(crossed.pop(each), 'or')}"
            for each in present
            if each in crossed
        ]
        has = f"the {self.code} has at"
        parts += [f"{has} least {self.copies(each, n)}" for each, n in least.items() if n > 1]
        parts += self._crossings(crossed)
        parts.append(self._presence([each for each in done if beyond[each] == 1], "not "))
        if single := [name[each] for each in done if beyond[each] > 1]:
            parts.append(f"there is no other {series(single, 'or')}")
        parts += [f"{has} most {self.copies(s, n - 1)}" for s, n in beyond.items() if s not in done]
        return clauses(parts)

    def _presence(self, symbols: list[int], negation: str) -> str:
        if not symbols:
            return ""
        names = self.names(map(Claim, symbols))
        return f"{names} {verb(len(symbols))} {negation}in the {self.code}"

    def _crossings(self, crossed: dict[int, list[str]]) -> list[str]:
        by_pegs: dict[str, list[Claim]] = {}
        for symbol, pegs in crossed.items():
            by_pegs.setdefault(series(pegs, "or"), []).append(Claim(symbol))
        return [
            f"{self.names(them)} {verb(len(them))} not {pegs}" for pegs, them in by_pegs.items()
        ]


def _bounds(claims: Iterable[Claim], holds: bool) -> dict[int, int]:
    """For each symbol, the strongest claim about its copies."""
    bounds: dict[int, int] = {}
    for symbol, peg, copies in claims:
        if peg is None:
            bounds[symbol] = (max if holds else min)(copies, bounds.get(symbol, copies))
    return bounds


def places_of(claims: Iterable[Claim]) -> dict[int, list[str]]:
    pegs: dict[int, list[str]] = {}
    for symbol, peg, _ in claims:
        if peg is not None:
            pegs.setdefault(symbol, []).append(ORDINALS[peg])
    return pegs
