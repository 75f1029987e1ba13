"""The direct arguments: from the grid alone, from one move, and from two moves side by side.

Each yields what it can conclude on a grid. Under a supposition it may find the grid impossible,
and yields an inference with no findings.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import IntEnum, auto
from functools import partial
from itertools import combinations
from typing import NamedTuple

from mmfast.analysis.deduce.clues import Clue, Tally
from mmfast.analysis.deduce.grid import Claim, Finding, Grid


class Reason(IntEnum):
    """From the simplest down."""

    LEADING_ZERO = auto()  # the rules forbid it
    LAST_SYMBOL = auto()  # a peg has one symbol left
    LAST_PLACE = auto()  # a symbol that is in the code has one peg left for each copy
    MARKS = auto()  # each peg's mark says so
    ENOUGH = auto()  # one more would exceed a move's count
    NEEDED = auto()  # one fewer would fall short of it
    MISPLACED = auto()  # a move's misplaced pegs are all known, so the rest are exact or absent
    CONFINED = auto()  # a move's right symbols have only as many pegs left as they need
    FULL = auto()  # the counts leave the code no room for anything else
    SPARSE = auto()  # the counts are so low that the code needs everything else
    SHARED_ENOUGH = auto()  # what one move needs of the shared pegs uses up the other's count
    SHARED_SHORT = auto()  # what one move allows of them leaves the other short


class Inference(NamedTuple):
    reason: Reason
    findings: tuple[Finding, ...]
    moves: tuple[int, ...] = ()
    tallies: tuple[Tally, ...] = ()
    focus: tuple[Claim, ...] = ()  # what the argument turns on, where the tallies don't say


Tactic = Callable[[Grid], Iterator[Inference]]


def grid_tactics(zero: int | None = None) -> list[Tactic]:
    tactics: list[Tactic] = [_last_symbol, _last_place, partial(_room, ())]
    return tactics if zero is None else [partial(_leading_zero, zero), *tactics]


def move_tactics(clue: Clue) -> list[Tactic]:
    tactics: list[Tactic] = [partial(_count, tally) for tally in clue.tallies]
    if clue.marks:
        tactics.append(partial(_marks, clue))
    if clue.exact and clue.common and clue.exact.size:
        tactics.append(partial(_misplaced, clue.exact, clue.common))
    if clue.common and _is_plain(clue.common):
        tactics += [partial(_confined, clue.common), partial(_room, (clue.common,))]
    return tactics


def pair_tactics(clues: Sequence[Clue]) -> Iterator[Tactic]:
    tallies = [tally for clue in clues for tally in clue.tallies if _is_plain(tally)]
    for one, other in combinations(tallies, 2):
        if one.is_exact == other.is_exact:
            yield partial(_shared, one, other)
            yield partial(_shared, other, one)
            yield partial(_room, (one, other))


def _is_plain(tally: Tally) -> bool:
    """Whether each claim counts once, which under naive scoring it may not."""
    return len(set(tally.claims)) == len(tally.claims)


def _all(claims: Iterable[Claim], holds: bool) -> tuple[Finding, ...]:
    return tuple((claim, holds) for claim in dict.fromkeys(claims))


def _by(reason: Reason, findings: tuple[Finding, ...], *tallies: Tally) -> Inference:
    return Inference(reason, findings, tuple(sorted({each.move for each in tallies})), tallies)


def sequel(grid: Grid, inference: Inference) -> Inference | None:
    """A placing that follows at once, and can be said in the same breath."""
    symbols = {claim.symbol for claim, _ in inference.findings}
    after = grid.after(inference.findings)
    is_covering = inference.reason is Reason.FULL and inference.findings[0][0].peg is not None
    if is_covering:
        return next(_last_symbol(after), None)
    if inference.reason in (Reason.CONFINED, Reason.LEADING_ZERO):
        return None
    for found in _last_place(after):
        if found.focus[0].symbol in symbols:
            return found
    if len(symbols) == 1 or inference.reason is Reason.FULL:
        return next(_last_symbol(after), None)
    return None


def _leading_zero(zero: int, grid: Grid) -> Iterator[Inference]:
    if findings := grid.news([(Claim(zero, 0), False)]):
        yield Inference(Reason.LEADING_ZERO, findings)


def _last_symbol(grid: Grid) -> Iterator[Inference]:
    last = []
    for peg, cell in enumerate(grid.cells):
        if not cell:
            yield Inference(Reason.LAST_SYMBOL, (), focus=(Claim(0, peg),))
        elif len(cell) == 1 and grid.placed[peg] is None:
            last.append(Claim(min(cell), peg))
    if last:
        yield Inference(Reason.LAST_SYMBOL, _all(last, True))


def _last_place(grid: Grid) -> Iterator[Inference]:
    for symbol, least in enumerate(grid.least):
        if least > grid.most[symbol]:
            yield Inference(Reason.LAST_PLACE, (), focus=(Claim(symbol, None, least),))
        elif least > grid.placed.count(symbol) and least == len(places := grid.places(symbol)):
            findings = grid.news((Claim(symbol, peg), True) for peg in places)
            yield Inference(Reason.LAST_PLACE, findings, focus=(Claim(symbol, None, least),))


def _marks(clue: Clue, grid: Grid) -> Iterator[Inference]:
    if broken := [claim for claim, holds in clue.marks if grid.value(claim) == (not holds)]:
        yield Inference(Reason.MARKS, (), (clue.move,), focus=tuple(broken))
    elif findings := grid.news(clue.marks):
        yield Inference(Reason.MARKS, findings, (clue.move,))


def _gain(claim: Claim, unknown: list[Claim]) -> int:
    """How many of the open claims hold if this one does: a second copy brings a first."""
    return sum(each[:2] == claim[:2] and each.copies <= claim.copies for each in unknown)


def _loss(claim: Claim, unknown: list[Claim]) -> int:
    return sum(each[:2] == claim[:2] and each.copies >= claim.copies for each in unknown)


def _count(tally: Tally, grid: Grid) -> Iterator[Inference]:
    true, unknown = grid.sort(tally.claims)
    wanted = tally.size - len(true)
    if not 0 <= wanted <= len(unknown):
        yield _by(Reason.ENOUGH if wanted < 0 else Reason.NEEDED, (), tally)
        return
    if excess := [each for each in unknown if _gain(each, unknown) > wanted]:
        yield _by(Reason.ENOUGH, _all(excess, False), tally)
    if needed := [each for each in unknown if len(unknown) - _loss(each, unknown) < wanted]:
        yield _by(Reason.NEEDED, _all(needed, True), tally)


def _misplaced(exact: Tally, common: Tally, grid: Grid) -> Iterator[Inference]:
    (right, maybe_right), (placed, maybe_placed) = grid.sort(common.claims), grid.sort(exact.claims)
    misplaced: list[Claim] = []
    staying: list[Claim] = []
    absent: list[Claim] = []
    strays: list[Claim] = []
    for symbol in dict.fromkeys(claim.symbol for claim in exact.claims):
        copies, unknown = _of(symbol, right), _of(symbol, maybe_right)
        own, guessed = len(_of(symbol, placed + maybe_placed)), _of(symbol, exact.claims)
        misplaced += copies[own:]
        absent += [claim for claim in unknown if _gain(claim, unknown) > max(0, own - len(copies))]
        if len(copies) >= own:
            staying += _of(symbol, maybe_placed)
        # A copy elsewhere is misplaced, unless every peg that has the symbol is exact as well.
        is_short = own < len(guessed) or len(_of(symbol, maybe_placed)) > exact.size - len(placed)
        if len(copies) <= own > 0 and (is_short or grid.most[symbol] <= own):
            strays += [c for peg in grid.places(symbol) if (c := Claim(symbol, peg)) not in guessed]
    unexplained = common.size - exact.size - len(misplaced)
    inference = _by(Reason.MISPLACED, (), exact, common)._replace(focus=tuple(misplaced))
    if unexplained < 0:
        yield inference
    elif unexplained == 0:
        for findings in _all(absent, False), _all(staying, True) or _all(strays, False):
            if findings := grid.news(findings):
                yield inference._replace(findings=findings)


def _of(symbol: int, claims: Iterable[Claim]) -> list[Claim]:
    return [claim for claim in claims if claim.symbol == symbol]


def _confined(tally: Tally, grid: Grid) -> Iterator[Inference]:
    true, unknown = grid.sort(tally.claims)
    placed = [claim for claim in true if claim.copies <= grid.placed.count(claim.symbol)]
    loose = {claim.symbol for claim in true + unknown if claim not in placed}
    pegs = [peg for peg, cell in enumerate(grid.cells) if grid.placed[peg] is None and cell & loose]
    # With every open peg needed, it is simpler to say that the code is full.
    if len(pegs) != tally.size - len(placed) or len(pegs) == grid.placed.count(None):
        return
    findings: list[Finding] = []
    for peg in pegs:
        if len(choices := grid.cells[peg] & loose) == 1:
            findings.append((Claim(min(choices), peg), True))
        else:
            findings += [(Claim(each, peg), False) for each in sorted(grid.cells[peg] - loose)]
    if findings:
        places = (Claim(each, peg) for peg in pegs for each in sorted(grid.cells[peg] & loose))
        yield _by(Reason.CONFINED, tuple(findings), tally)._replace(focus=(*placed, *places))


def _room(tallies: tuple[Tally, ...], grid: Grid) -> Iterator[Inference]:
    """The code has as many true claims as pegs: the tallies', less those shared, and the rest."""
    is_exact = bool(tallies) and tallies[0].is_exact
    inside = {claim for tally in tallies for claim in tally.claims}
    shared = [c for c in tallies[0].claims if c in tallies[1].claims] if tallies[1:] else []
    (true, unknown), (shared_true, shared_unknown) = grid.sort(inside), grid.sort(shared)
    known = grid.pegs - grid.placed.count(None) if is_exact else sum(grid.least)
    counted = sum(tally.size for tally in tallies)
    least = counted - len(shared_true + shared_unknown) + known - len(true)
    most = counted - len(shared_true) + sum(grid.most) - len(true + unknown)
    if least >= grid.pegs:
        reason, is_possible = Reason.FULL, least == grid.pegs
    elif most <= grid.pegs and not is_exact:
        reason, is_possible = Reason.SPARSE, most == grid.pegs
    else:
        return
    claims = grid.cell_claims() if is_exact else grid.copy_claims()
    others, maybe_others = grid.sort(claim for claim in claims if claim not in inside)
    is_full = reason is Reason.FULL
    if not is_full and grid.repeats and (tallies or maybe_others):
        return  # it would turn on how many copies still fit in, which is no plain argument
    findings = _all(shared_unknown, is_full) or _all(maybe_others, not is_full)
    if findings or not is_possible:
        inference = _by(reason, findings if is_possible else (), *tallies)
        yield inference._replace(focus=tuple(others if is_full else others + maybe_others))


def _shared(one: Tally, other: Tally, grid: Grid) -> Iterator[Inference]:
    """The shared pegs give both counts the same, so the difference comes from the rest."""
    shared = tuple(c for c in one.claims if c in other.claims and grid.value(c) is not False)
    true, unknown = grid.sort(claim for claim in one.claims if claim not in shared)
    other_true, other_unknown = grid.sort(claim for claim in other.claims if claim not in shared)
    if shared and one.size - len(true + unknown) == other.size - len(other_true):
        if unknown:
            yield _by(Reason.SHARED_SHORT, _all(unknown, True), one, other)._replace(focus=shared)
        if other_unknown:
            findings = _all(other_unknown, False)
            yield _by(Reason.SHARED_ENOUGH, findings, one, other)._replace(focus=shared)
