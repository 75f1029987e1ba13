"""Says a direct argument in one or two sentences."""

from collections.abc import Iterable
from itertools import combinations
from math import comb

from mmfast.analysis.deduce.clues import Tally
from mmfast.analysis.deduce.grid import Claim, Finding, Grid
from mmfast.analysis.deduce.phrases import (
    Phrases,
    clauses,
    number,
    ordinal,
    sentence,
    series,
    verb,
)
from mmfast.analysis.deduce.tactics import Inference, Reason

MOST_NAMED = 7  # symbols in a list
MOST_ROWS = 3  # such as 53_, in a list


def say_inference(
    words: Phrases, grid: Grid, inference: Inference, sequel: Inference | None
) -> str:
    findings = _worth_saying(grid, inference, sequel)
    wording = _Wording(words, grid, inference._replace(findings=findings))
    sentences: list[str] = getattr(wording, inference.reason.name.lower())()
    if sequel:
        link, then = _and_then(words, wording.inference, sequel)
        if inference.reason is Reason.MARKS:  # its one sentence is long enough
            sentences.append(then if link == "and" else f"that {then}")
        else:
            sentences[-1] += f", {link} {then}"
    return " ".join(map(sentence, sentences))


def filling(words: Phrases, inference: Inference) -> list[str]:
    """What takes up the code's places: "the 0", "the two right digits of move 2 (614)"."""
    known = [f"the {name.removeprefix('the ')}" for name in words.the(inference.focus)]
    return known + [
        f"the {words.counted(tally)} of {words.move(tally.move)}" for tally in inference.tallies
    ]


def _worth_saying(
    grid: Grid, inference: Inference, sequel: Inference | None
) -> tuple[Finding, ...]:
    """A number of copies is left out where it changes nothing on the grid."""
    facts, after = grid.facts_from(inference.findings), grid.after(inference.findings)
    changed = {claim.symbol for claim, _ in facts + (sequel.findings if sequel else ())}

    def tells(claim: Claim, holds: bool) -> bool:
        placed = after.placed.count(claim.symbol)
        is_telling = claim.copies > placed if holds else claim.copies == placed + 1
        return claim.copies > 1 and claim.symbol in changed and is_telling

    return tuple(f for f in inference.findings if f in facts or tells(*f)) or inference.findings


def _and_then(words: Phrases, inference: Inference, sequel: Inference) -> tuple[str, str]:
    findings, claims = inference.findings, [claim for claim, _ in sequel.findings]
    if sequel.reason is Reason.LAST_SYMBOL:
        is_named = len(findings) == 1 and inference.reason is not Reason.MISPLACED
        if is_named and [claim.peg for claim in claims] == [findings[0][0].peg]:
            return "which", f"leaves only the {words.names(claims)} there"
        left = (f"the {name} for {places}" for name, places in words.by_symbol(claims))
        return "which", f"leaves only {series(left)}"
    (needed,) = sequel.focus
    is_subject = all(claim.symbol == needed.symbol for claim, _ in findings)
    places = series(ordinal(claim.peg) for claim in claims)
    if len(claims) > 1:
        them = "them" if is_subject else f"the {words.plural(needed.symbol)}"
        return "and", f"the only places left for {them} are {places}"
    which = {1: "the", 2: "the other"}.get(needed.copies, "the last")
    it = "it" if is_subject and needed.copies == 1 else f"{which} {words.names([needed])}"
    return "and", f"the only place left for {it} is {places}"


class _Wording:
    """Has a method for each reason, under its name, that gives the sentences."""

    def __init__(self, words: Phrases, grid: Grid, inference: Inference) -> None:
        self.words, self.grid, self.inference = words, grid, inference
        self.tallies, self.focus = inference.tallies, inference.focus
        self.claims = [claim for claim, _ in inference.findings]
        self.symbols = list(dict.fromkeys(claim.symbol for claim in self.claims))
        self.holds = inference.findings[0][1]
        self.conclusion = words.statement(inference.findings, grid)

    def leading_zero(self) -> list[str]:
        return [f"the rules say that {self.conclusion}"]

    def last_symbol(self) -> list[str]:
        return [self.words.only_left(self.claims)]

    def last_place(self) -> list[str]:
        name = self.words.names(self.claims[:1])
        known = f"the {name} is in the {self.words.code}, and only one place is left for it"
        return [known, f"so {self.conclusion}"]

    def marks(self) -> list[str]:
        move = self.words.moves(self.inference.moves)
        return [f"the marks of {move} show that {self.conclusion}"]

    def enough(self) -> list[str]:
        words, (tally,) = self.words, self.tallies
        true, why = self.grid.sort(tally.claims)[0], ""
        if len(true) < tally.size:  # only under naive scoring
            why = f"if {words.names(self.claims, 'or')} were in the {words.code}, "
            why += "every copy of it in that guess would count, "
        return [self._including(tally, true), f"{why}so {self.conclusion}"]

    def needed(self) -> list[str]:
        words, (tally,), symbols = self.words, self.tallies, self.symbols
        true, unknown = self.grid.sort(tally.claims)
        others = [claim for claim in true + unknown if claim.symbol != symbols[0]]
        if len(true + unknown) == tally.size or not others:
            return [self._excluding(tally, None if others else symbols[0]), f"so {self.conclusion}"]
        if len(symbols) == 1:
            why = f"{words.pegs_of(tally, others)} alone {verb(len(others))} not enough"
            return [self._excluding(tally, symbols[0]), f"{why}, so {self.conclusion}"]
        without = series((f"the {words.plural(symbol)}" for symbol in symbols), "or")
        why = f"leaving out {without} would leave too few"
        return [self._excluding(tally), f"{why}, so {self.conclusion}"]

    def misplaced(self) -> list[str]:
        words, known, move = self.words, self.focus, self.words.moves(self.inference.moves)
        first = f"{move} has nothing in the wrong place"
        if known:
            first = f"{move} has only {words.nouns(len(known))} in the wrong place, "
            first += f"and {_those_are(len(known))} {series(words.the(known))}"
        if self.holds:
            right, count = words.pegs_of(self.tallies[1], self._copies()), len(self.claims)
            stay = "it must stay where it is" if count == 1 else "they must stay where they are"
            present = f"{right} {verb(count)} in the {words.code}"
            return [first, f"{present}, so {stay}: {self.conclusion}"]
        if self.claims[0].peg is not None:
            if not known and (rows := self._rows_left()):
                first = f"{move} leaves {series(rows, 'or')}, and has nothing in the wrong place"
            return [first, f"so {clauses(map(self._own_pegs, self.symbols))}"]
        return [first, f"{self._would_be_misplaced()}, so {self.conclusion}"]

    def confined(self) -> list[str]:
        words, (tally,) = self.words, self.tallies
        placed = [claim for claim in self.focus if claim.peg is None]
        pegs = dict.fromkeys(claim.peg for claim in self.focus if claim.peg is not None)
        those = "it" if len(pegs) == 1 else "they"
        if placed:
            those = f"apart from {series(words.the(placed))}, the other{'s' * (len(pegs) > 1)}"
        first = f"{words.has(tally)}, and {those} can only go {series(map(ordinal, pegs))}"
        return [first, f"so {self._choices(self.focus)}"]

    def full(self) -> list[str]:
        words, pegs, shared = self.words, self.grid.pegs, self._shared()
        is_exact = bool(self.tallies) and self.tallies[0].is_exact
        known = ""
        if self.focus:
            known = (
                f" with {words.pattern(self.focus) if is_exact else series(words.the(self.focus))}"
            )
        if self.holds:
            total = f"which{known} makes {number(pegs + len(shared))}"
            return [
                f"{self._both()}, {total}, but there are only {number(pegs)} places",
                f"so the two moves must share {number(len(shared))}: {self.conclusion}",
            ]
        places = {1: "the only place", 2: "both places"}.get(pegs, f"all {number(pegs)} places")
        sharing = ", as the moves share none" if len(self.tallies) == 2 else ""
        if shared:
            sharing = f", even if the moves share {words.pegs_of(self.tallies[0], shared)}"
        if is_exact:
            guessed = {claim for tally in self.tallies for claim in tally.claims}
            left = [claim for claim in sorted(guessed) if self.grid.value(claim) is not False]
            first = f"{self._both()}, which{known} covers {places}{sharing}"
            return [first, f"so {self._choices(left)}"]
        things, extras = filling(words, self.inference), words.extras(self.claims, self.grid)
        if len(extras) > MOST_NAMED:
            extras = [f"any other {words.noun}"]
        first = f"{series(things)} fill{'s' * (pegs == 1)} {places}{sharing}"
        return [first, f"so there is no room for {series(extras, 'or')}"]

    def sparse(self) -> list[str]:
        words, pegs, left = self.words, self.grid.pegs, self.focus
        if not self.tallies:
            only = f"only {series(words.the(left))} {verb(len(left))} left"
            return [
                f"the {words.code} has {words.nouns(pegs)}, and {only}",
                f"so {self.conclusion}",
            ]
        first = (
            f"{words.has(self.tallies[0], only=True)}, and the {words.code} needs {number(pegs)}"
        )
        if len(self.tallies) == 2:
            shared = self.grid.sort(self._shared())[0]
            sharing = f" and they share {series(words.the(shared))}" if shared else ""
            first = f"{self._both()}{',' * bool(shared)}{sharing}, so together they give at most "
            first += f"{number(pegs - len(left))} of the {words.code}'s {words.nouns(pegs)}"
        rest = f"the rest can only be {series(words.the(left))}" if left else "nothing else is left"
        share = "" if self.holds else "the moves cannot share any more: "
        return [first, f"{rest}, so {share}{self.conclusion}"]

    def shared_short(self) -> list[str]:
        one, other = self.tallies
        true = self._apart(other)[0]
        limit = self._of_shared("at most", other.size - len(true))
        return [
            f"{self._including(other, true)}, so {limit}",
            f"but {self._excluding(one)}, so {self.conclusion}",
        ]

    def shared_enough(self) -> list[str]:
        words, (one, other) = self.words, self.tallies
        true, (ours, perhaps) = self._apart(other)[0], self._apart(one)
        limit = self._of_shared("at least", other.size - len(true))
        if ours or perhaps:
            limit = f"even with {words.pegs_of(one, ours + perhaps)}, {limit}"
        also = f"with {words.pegs_of(other, true)}, " if true else ""
        used = f"that is all that {words.move(other.move)} allows"
        return [f"{self._excluding(one)}, so {limit}", f"{also}{used}, so {self.conclusion}"]

    def _including(self, tally: Tally, true: list[Claim]) -> str:
        """A move's count, and the pegs that are known to be in it."""
        has = self.words.has(tally, only=True)
        if not true:
            return has
        names = self.words.pegs_of(tally, true)
        if len(true) == tally.size:
            those = (
                "we already have" if names == self.words.pattern(true) else _those_are(len(true))
            )
            return f"{has}, and {those} {names}"
        return f"{has}, counting {names}"

    def _excluding(self, tally: Tally, apart_from: int | None = None) -> str:
        """A move's count, and the pegs that cannot be in it."""
        words, grid, parts = self.words, self.grid, []
        false = [claim for claim in dict.fromkeys(tally.claims) if grid.value(claim) is False]
        if out := [
            c for c in false if tally.is_exact or (c.symbol in grid.absent and c.copies == 1)
        ]:
            subject = {1: "it cannot", 2: "neither can"}.get(tally.size, "none of them can")
            names = words.pegs_of(tally, out, "or") if tally.is_exact else words.names(out, "or")
            parts.append(f"{subject} be {names}")
        parts += words.shortages(c for c in false if c.symbol not in {apart_from, *grid.absent})
        if len(parts) > 1:
            return f"{words.has(tally)}, but {clauses(parts)}"
        return clauses([words.has(tally), *parts])

    def _both(self) -> str:
        one, other = self.tallies
        return f"{self.words.has(one)} and {self.words.move(other.move)} has {number(other.size)}"

    def _choices(self, cells: Iterable[Claim]) -> str:
        """What is left of the pegs that the conclusion is about."""
        cells, words = list(cells), self.words
        return clauses(
            f"the {ordinal(peg)} {words.noun} is "
            + words.names((claim for claim in cells if claim.peg == peg), "or")
            for peg in dict.fromkeys(claim.peg for claim in self.claims)
        )

    def _copies(self) -> list[Claim]:
        return [Claim(claim.symbol) for claim in self.claims]

    def _rows_left(self) -> list[str]:
        """The ways in which several pegs can be in the right place, if there are few: 53_, 5_2."""
        exact = self.tallies[0]
        true, unknown = self.grid.sort(exact.claims)
        wanted = exact.size - len(true)
        if exact.size < 2 or not 1 < comb(len(unknown), wanted) <= MOST_ROWS:
            return []
        return [self.words.pattern([*true, *rest]) for rest in combinations(unknown, wanted)]

    def _own_pegs(self, symbol: int) -> str:
        own = (claim for claim in self.tallies[0].claims if claim.symbol == symbol)
        pegs = [ordinal(claim.peg) for claim in own if self.grid.value(claim) is not False]
        if self.grid.least[symbol]:
            return f"{self.words.symbols[symbol]} can only be {series(pegs, 'or')}"
        return f"{self.words.symbols[symbol]} is {series([*pegs, 'nowhere'], 'or')}"

    def _would_be_misplaced(self) -> str:
        words, exact = self.words, self.tallies[0]
        guessed = [claim for claim in exact.claims if claim.symbol in self.symbols]
        if all(self.grid.value(claim) is False for claim in guessed):
            where = "where it is" if len(guessed) == 1 else "where they are"
            return (
                f"{words.pegs_of(exact, guessed)} cannot stay {where}{' either' * bool(self.focus)}"
            )
        extras = series(words.extras(self.claims, self.grid), "or")
        what = "one more" if self.focus else "something"
        return f"having {extras} in the {words.code} would put {what} in the wrong place"

    def _shared(self) -> list[Claim]:
        if len(self.tallies) < 2:
            return []
        one, other = self.tallies
        return [c for c in one.claims if c in other.claims and self.grid.value(c) is not False]

    def _apart(self, tally: Tally) -> tuple[list[Claim], list[Claim]]:
        return self.grid.sort(each for each in tally.claims if each not in self.focus)

    def _of_shared(self, bound: str, count: int) -> str:
        words, shared = self.words, self.focus
        if shared[0].peg is not None:
            return f"{words.pattern(shared)} has {bound} {number(count)} in the right place"
        if len({claim.symbol for claim in shared}) == 1:
            return f"the {words.code} has {bound} {words.copies(shared[0].symbol, count)}"
        its = "its " * any(claim.copies > 1 for claim in shared)
        return f"{bound} {number(count)} of {its}{words.names(sorted(shared))} {verb(count)} right"


def _those_are(count: int) -> str:
    return "that is" if count == 1 else "those are"
