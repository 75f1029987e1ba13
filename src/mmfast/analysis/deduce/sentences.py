"""Puts one direct inference into short sentences: first what is known, then what follows."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from math import comb

from mmfast.analysis.deduce.clues import Tally
from mmfast.analysis.deduce.grid import Claim, Finding, Grid
from mmfast.analysis.deduce.phrases import (
    MOST_JOINED,
    Phrases,
    clauses,
    is_long,
    number,
    ordinal,
    sentences,
    series,
    verb,
)
from mmfast.analysis.deduce.tactics import Inference, Reason

MOST_ROWS = 3  # such as 53_, in a list
SECOND_HALVES = ("we ", "it ", "neither ", "none ", "but ")


def say_inference(words: Phrases, grid: Grid, inference: Inference) -> str:
    say = getattr(_Wording(words, grid, inference), inference.reason.name.lower())
    first, *rest = filter(None, say())
    # A move's count and what we know of it read best together, if they are short enough.
    is_short = len(" ".join([first, *rest[:1]]).split()) < MOST_JOINED
    if is_short and rest and rest[0].startswith(SECOND_HALVES):
        first += f", {'' if rest[0].startswith('but') else 'and '}{rest.pop(0)}"
    return sentences([first, *rest])


def say_step(words: Phrases, grid: Grid, inference: Inference, sequel: Inference | None) -> str:
    """An inference that is a step of its own, and the placing that follows from it at once."""
    facts, after = grid.facts_from(inference.findings), grid.after(inference.findings)
    changed = {claim.symbol for claim, _ in facts + (sequel.findings if sequel else ())}

    def tells(claim: Claim, holds: bool) -> bool:
        """A number of copies is worth saying only where it changes something on the grid."""
        placed = after.placed.count(claim.symbol)
        is_telling = claim.copies > placed if holds else claim.copies == placed + 1
        return claim.copies > 1 and claim.symbol in changed and is_telling

    said: tuple[Finding, ...] = tuple(f for f in inference.findings if f in facts or tells(*f))
    text = say_inference(words, grid, inference._replace(findings=said or inference.findings))
    chosen = {claim.peg for claim, _ in inference.findings if inference.reason is Reason.FULL}
    if not sequel or chosen >= {claim.peg for claim, _ in sequel.findings}:
        return text  # a full code's conclusion already names the symbols left for those pegs
    wording = _Wording(words, after, sequel)
    then = wording.last_symbol() if sequel.reason is Reason.LAST_SYMBOL else wording.last_place()
    return f"{text} Now {then[-1]}."


class _Wording:
    """Has a method for each reason, under its name, that gives the sentences.

    An inference with no findings is a contradiction, and its last sentence says what went wrong.
    """

    def __init__(self, words: Phrases, grid: Grid, inference: Inference) -> None:
        self.words, self.grid, self.inference = words, grid, inference
        self.tallies, self.focus = inference.tallies, inference.focus
        self.claims = [claim for claim, _ in inference.findings]
        self.symbols = list(dict.fromkeys(claim.symbol for claim in self.claims))
        self.holds = any(holds for _, holds in inference.findings)
        self.conclusion = words.statement(inference.findings, grid) if self.claims else ""
        self.so = f"so {self.conclusion}"

    def leading_zero(self) -> list[str]:
        return [f"the rules say that {self.conclusion}"]

    def last_symbol(self) -> list[str]:
        if not self.claims:
            return [f"but nothing is left for {ordinal(self.focus[0].peg)} place"]
        return [self.words.only_left(self.claims)]

    def last_place(self) -> list[str]:
        words, (needed,) = self.words, self.focus
        known = f"the {words.code} must have {words.the([needed] * needed.copies)}"
        if not self.claims:
            return [known, *(f"but {each}" for each in words.shortages([needed], self.grid))]
        places = series(ordinal(claim.peg) for claim in self.claims)
        if len(self.claims) > 1:
            return [known, f"the only places left for {words.plural(needed.symbol)} are {places}"]
        which = {1: "the", 2: "the other"}.get(needed.copies, "the last")
        return [known, f"the only place left for {which} {words.names([needed])} is {places}"]

    def marks(self) -> list[str]:
        move = self.words.moves(self.inference.moves)
        if not self.claims:
            return [f"but {move} would then have other marks for {self.words.the(self.focus[:1])}"]
        return [f"look at the marks of {move}", f"they show that {self.conclusion}"]

    def enough(self) -> list[str]:
        words, (tally,) = self.words, self.tallies
        true = self.grid.sort(tally.claims)[0]
        if not self.claims:
            count = f"but we have {number(len(true))}: {words.pegs_of(tally, true)}"
            return [words.has(tally, only=True), count]
        # Only naive scoring rules a symbol out while the count has room left.
        why = f"{words.names(self.claims, 'or')} would count each time that it is in the guess"
        why = f"any {why}, which is too many" * (len(true) < tally.size)
        return [*self._including(tally, true), why, self.so]

    def needed(self) -> list[str]:
        words, (tally,) = self.words, self.tallies
        true, unknown = self.grid.sort(tally.claims)
        left, said = true + unknown, self._excluding(tally)
        if not left and tally.is_exact:
            return [said[0], f"but none of its {words.noun}s can go where it has them"]
        if not self.claims:
            rest = f"only {words.pegs_of(tally, left)}, which is too few" if left else "none"
            return [*said, f"that leaves {rest}"]
        is_alone = len({claim.symbol for claim in left}) == 1
        if len(self.symbols) == 1 and (is_alone or len(left) > tally.size):
            said = self._excluding(tally, apart_from=self.symbols[0])
        if is_alone or len(left) == tally.size:
            return [*said, self.so]
        for symbol in self.symbols:
            findings = [each for each in self.inference.findings if each[0].symbol == symbol]
            others = [claim for claim in left if claim.symbol != symbol]
            said += [self._too_few(tally, others), f"so {words.statement(findings, self.grid)}"]
        return said

    def misplaced(self) -> list[str]:
        words, known, move = self.words, self.focus, self.words.moves(self.inference.moves)
        exact, common = self.tallies
        said = [f"{move} has nothing in the wrong place"]
        if count := common.size - exact.size:
            said = [f"{move} has only {words.nouns(count)} in the wrong place"]
        if not self.claims and all(Claim(claim.symbol) in known for claim in known):
            return [*said, f"but the {words.code} has {words.the(known)} somewhere else"]
        if not self.claims:
            return [*said, f"but {words.the(known)} would be in the wrong place"]
        if known:
            said.append(f"{'that' if count == 1 else 'those'} must be {words.the(known)}")
        if self.holds:
            present = f"the {words.code} has {words.the(Claim(c.symbol) for c in self.claims)}"
            stay = f"this {words.row} must have {_them(self.claims)} in the right place"
            return [*said, present, stay, self.so]
        if self.claims[0].peg is None:
            return [*said, self._would_be_misplaced(), self.so]
        if not known and (rows := self._rows_left()) and not is_long(" or ".join(rows)):
            said = [f"{move} leaves {series(rows, 'or')}", "it has nothing in the wrong place"]
        return [*said, f"so {clauses(map(self._own_pegs, self.symbols))}"]

    def confined(self) -> list[str]:
        words, (tally,) = self.words, self.tallies
        placed = [claim for claim in self.focus if claim.peg is None]
        pegs = [*dict.fromkeys(ordinal(c.peg) for c in self.focus if c.peg is not None)]
        those = "the other" + "s" * (len(pegs) > 1) if placed else "they" if pegs[1:] else "it"
        return [
            words.has(tally),
            f"we have already placed {words.the(placed)}" if placed else "",
            f"{those} can only go {series(pegs)}",
            f"so {self._choices(self.focus)}",
        ]

    def full(self) -> list[str]:
        words, pegs, shared = self.words, self.grid.pegs, self._shared()
        is_exact = bool(self.tallies) and self.tallies[0].is_exact
        said = [words.has(tally) for tally in self.tallies]
        if self.tallies[1:] and not self.holds:
            said.append(self._overlap())
        if self.focus:
            known = words.pattern(self.focus) if is_exact else words.further(self.focus)
            said.append(f"{'on top of that, ' * bool(said)}we have {known}")
        total = sum(tally.size for tally in self.tallies) + len(self.focus)
        excess = f"that makes {number(total)}, but the {words.code} has only {words.nouns(pegs)}"
        if not self.claims:
            return [*said, excess]
        if self.holds:
            twice = f"so {number(len(shared))} must count in both {words.row}s"
            return [*said, excess, twice, f"only {self._pegs(shared)} can", self.so]
        places = {1: "the only place", 2: "both places"}.get(pegs, f"all {number(pegs)} places")
        said.append(f"{'even then, ' * bool(shared)}that fills {places}")
        if is_exact:
            guessed = sorted({claim for tally in self.tallies for claim in tally.claims})
            left = [claim for claim in guessed if self.grid.value(claim) is not False]
            return [*said, f"so {self._choices(left)}"]
        extras = series(words.extras(self.claims, self.grid), "or")
        return [*said, f"so there is no room for {'anything else' if is_long(extras) else extras}"]

    def sparse(self) -> list[str]:
        words, left, pegs = self.words, self.focus, self.grid.pegs
        said = [f"the {words.code} needs {words.nouns(pegs)}"]
        said += [words.has(tally, only=True) for tally in self.tallies]
        if shared := self.grid.sort(self._shared())[0]:
            said.append(f"both of them count {words.the(shared)}")
        rest = f"only {words.the(left)} {verb(len(left))} left" if left else "nothing is left"
        outside = ("", f"outside this {words.row}, ", f"outside these {words.row}s, ")
        said.append(outside[len(self.tallies)] + rest)
        if not self.claims:
            return [*said, "that is too few"]
        why = f"nothing else may count in both {words.row}s, or there would be too few"
        return [*said, "" if self.holds else why, self.so]

    def shared_short(self) -> list[str]:
        one, other = self.tallies
        true, (needs, *why) = self._apart(other)[0], self._excluding(one)
        limit = self._of_shared("at most", other.size - len(true))
        return [*self._including(other, true), f"so {limit}", f"but {needs}", *why, self.so]

    def shared_enough(self) -> list[str]:
        one, other = self.tallies
        true, (ours, perhaps) = self._apart(other)[0], self._apart(one)
        move, (has, *known) = self.words.move(other.move), self._including(other, true)
        return [
            *self._excluding(one),
            self._too_few(one, ours + perhaps) if ours or perhaps else "",
            f"so {self._of_shared('at least', other.size - len(true))}",
            f"{move} has those too, and it{has.removeprefix(move)}",
            *known,
            self.so,
        ]

    def _including(self, tally: Tally, true: list[Claim]) -> list[str]:
        """A move's count, and the pegs that are known to be in it."""
        known = [f"we already have {self.words.pegs_of(tally, true)}"] if true else []
        return [self.words.has(tally, only=True), *known]

    def _excluding(self, tally: Tally, apart_from: int | None = None) -> list[str]:
        """A move's count, and the pegs that cannot be in it."""
        words, grid, said = self.words, self.grid, [self.words.has(tally)]
        false = [claim for claim in dict.fromkeys(tally.claims) if grid.value(claim) is False]
        out = [c for c in false if tally.is_exact or (c.symbol in grid.absent and c.copies == 1)]
        if out:
            subject = {1: "it cannot", 2: "neither can"}.get(tally.size, "none of them can")
            said.append(f"{subject} be {words.pegs_of(tally, out, 'or')}")
        short = (claim for claim in false if claim.symbol not in {apart_from, *grid.absent})
        return said + words.shortages(short, grid)

    def _too_few(self, tally: Tally, claims: list[Claim]) -> str:
        names = self.words.pegs_of(tally, claims) if tally.is_exact else self.words.further(claims)
        return f"the {names.removeprefix('the ')} can give only {number(len(claims))} of them"

    def _overlap(self) -> str:
        """What two moves' counts may have in common."""
        (one, other), noun, both = self.tallies, self.words.noun, f"both {self.words.row}s"
        if shared := self._shared():
            return f"only {self._pegs(shared)} can count in {both}"
        if crossed := [claim for claim in one.claims if claim in other.claims]:
            return f"{both} have {self._pegs(crossed)}, but that is already ruled out"
        if one.is_exact:
            return f"the two {self.words.row}s never put the same {noun} in the same place"
        return f"no {noun} is in {both}"

    def _pegs(self, claims: list[Claim]) -> str:
        return self.words.pegs_of(self.tallies[0], claims)

    def _choices(self, cells: Iterable[Claim]) -> str:
        """What is left of the pegs that the conclusion is about."""
        cells, words = list(cells), self.words
        return clauses(
            f"the {ordinal(peg)} {words.noun} is "
            + words.names((claim for claim in cells if claim.peg == peg), "or")
            for peg in dict.fromkeys(claim.peg for claim in self.claims)
        )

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
        pegs = series((ordinal(c.peg) for c in own if self.grid.value(c) is not False), "or")
        return f"{self.words.symbols[symbol]} cannot go anywhere but {pegs}"

    def _would_be_misplaced(self) -> str:
        words, exact = self.words, self.tallies[0]
        guessed = [claim for claim in exact.claims if claim.symbol in self.symbols]
        if all(self.grid.value(claim) is False for claim in guessed):
            where = f"where this {words.row} has {_them(guessed)}"
            return f"{words.pegs_of(exact, guessed)} cannot go {where}"
        extras = series(words.extras(self.claims, self.grid), "or")
        return f"having {extras} would put {'one more' if self.focus else 'one'} in the wrong place"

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
        return f"{bound} {number(count)} of {words.names(sorted(shared))} {verb(count)} correct"


def _them(claims: Sequence[Claim]) -> str:
    return "it" if len(claims) == 1 else "them"
