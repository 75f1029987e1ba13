"""Finds the arguments that are open at a stage of a deduction.

Each is an argument that a person could make. Sets of codes are used only to tell which facts are
worth looking for, and whether an argument names a move that it could do without.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial, reduce
from itertools import combinations, islice
from operator import and_
from typing import NamedTuple

from mmfast.analysis.deduce.clues import read_clue
from mmfast.analysis.deduce.code_sets import code_sets
from mmfast.analysis.deduce.grid import Claim, Finding, Grid
from mmfast.analysis.deduce.phrases import Phrases
from mmfast.analysis.deduce.sentences import say_step
from mmfast.analysis.deduce.stories import Shortlist, say_anagrams, say_trial, supposition_lines
from mmfast.analysis.deduce.suppose import refute
from mmfast.analysis.deduce.tactics import (
    Reason,
    Tactic,
    grid_tactics,
    move_tactics,
    pair_tactics,
    sequel,
)
from mmfast.board import Board

MOST_LINKS = 4  # inferences between a supposition and its contradiction
MOST_COMBINED = 24  # moves that are tried together; any others are used alone
MOST_KEPT = 64  # moves past these are used only if they rule out a code that the earlier ones allow
CACHE_BITS = 1 << 28  # for the sets of codes that fit a move, which take a bit for every code
MOST_GROUPS = 300  # groups of moves that are tried, of each size
FEW_CODES = 8  # a trial names the codes that are left if there are no more than this

Group = tuple[int, ...]  # moves, from 0


class Stage(NamedTuple):
    grid: Grid
    allowed: int  # the codes that fit it
    goals: dict[Finding, int]  # the facts still to find, each with the codes that it rules out


class Argument(NamedTuple):
    kind: str  # plain (read straight off a move), direct, supposition or trial
    facts: tuple[Finding, ...]
    moves: Group
    effort: int  # compares arguments of one kind
    say: Callable[[], str]  # for a supposition, only the lines between its start and its end
    again: Callable[[Stage], Iterable["Argument"]]  # finds it anew at another stage


class Reasoner:
    def __init__(self, board: Board, row: str = "move") -> None:
        self.board, self.words, self.sets = board, Phrases(board, row), code_sets(board.rules)
        cached = lru_cache(CACHE_BITS // board.rules.secret_count)
        self.fits = cached(lambda move: self.sets.fitting(board.moves[move]))
        firsts = {move: index for index, move in reversed(list(enumerate(board.moves)))}
        self.moves: list[int] = []
        self.candidates = self.sets.every
        for move in sorted(firsts.values()):
            is_kept = len(self.moves) < MOST_KEPT  # any other is seldom worth room in the cache
            left = self.candidates & (self.fits if is_kept else self.fits.__wrapped__)(move)
            if is_kept or left != self.candidates:
                self.moves.append(move)
            self.candidates = left
        self.clues = {n: read_clue(board.rules.rule, board.moves[n], n) for n in self.moves}
        self.tactics = {index: move_tactics(clue) for index, clue in self.clues.items()}
        self.combined = self.moves if len(self.moves) <= MOST_COMBINED else self._enough_moves()

    def start(self) -> Stage:
        grid = Grid(self.board.rules)
        claims = [*map(Claim, range(grid.colors)), *grid.cell_claims()]
        facts = [(claim, holds) for claim in claims for holds in (True, False)]
        against = ((fact, self.sets.where([(fact[0], not fact[1])])) for fact in facts)
        goals = {fact: codes for fact, codes in against if not codes & self.candidates}
        return Stage(grid, self.sets.every, goals)

    def after(self, stage: Stage, argument: Argument) -> Stage:
        grid = stage.grid.after(argument.facts)
        grid.close()
        goals = {goal: stage.goals[goal] for goal in grid.news(stage.goals)}
        return Stage(grid, stage.allowed & self.sets.where(argument.facts), goals)

    def left(self, codes: int, moves: Iterable[int]) -> int:
        return reduce(and_, map(self.fits, moves), codes)

    def implied(self, stage: Stage, moves: Iterable[int]) -> list[Finding]:
        left = self.left(stage.allowed, moves)
        return [goal for goal, against in stage.goals.items() if not left & against]

    def groups(self, stage: Stage, size: int) -> Iterable[Group]:
        moves = self.moves if size == 1 else self.combined
        telling = [move for move in moves if stage.allowed & self.fits(move) != stage.allowed]
        return islice(combinations(telling, size), None if size == 1 else MOST_GROUPS)

    def simplest(self, stage: Stage, arguments: Iterable[Argument]) -> Argument | None:
        """Of those that need all their moves and the least effort, the one that tells the most."""
        scored = [(each, stage.allowed & self.sets.where(each.facts)) for each in arguments]
        scored.sort(key=lambda pair: (pair[0].effort, pair[1].bit_count()))
        for argument, kept in scored:
            moves = argument.moves
            fewer = combinations(moves, len(moves) - 1) if moves else ()
            if all(self.left(stage.allowed ^ kept, group) for group in fewer):
                return argument
        return None

    def from_the_grid(self, stage: Stage) -> Iterator[Argument]:
        return self._direct(grid_tactics(self.board.rules.zero), stage)

    def from_one_move(self, stage: Stage) -> Iterator[Argument]:
        return self._direct((each for tactics in self.tactics.values() for each in tactics), stage)

    def from_two_moves(self, stage: Stage) -> Iterator[Argument]:
        pairs = ([self.clues[move] for move in pair] for pair in self.groups(stage, 2))
        return self._direct((tactic for pair in pairs for tactic in pair_tactics(pair)), stage)

    def suppositions(self, size: int, stage: Stage) -> Iterator[Argument]:
        """For the facts that take this many moves, and no fewer."""
        smaller = (group for fewer in range(size) for group in self.groups(stage, fewer))
        sooner = {fact for group in smaller for fact in self.implied(stage, group)}
        for group in self.groups(stage, size):
            for fact in self.implied(stage, group):
                if fact not in sooner:
                    yield from self._supposition(group, fact, stage)

    def short_lists(self, size: int, stage: Stage) -> Iterator[Argument]:
        for group in self.groups(stage, size):
            if self.left(stage.allowed, group).bit_count() <= FEW_CODES:
                yield from self._trial(group, stage.goals, stage)

    def trials(self, size: int, stage: Stage) -> Iterator[Argument]:
        for group in self.groups(stage, size):
            yield from self._trial(group, stage.goals, stage)

    def final_trials(self, size: int, stage: Stage) -> Iterator[Argument]:
        """Those that find every fact that is missing."""
        for group in self.groups(stage, size):
            if len(self.implied(stage, group)) == len(stage.goals):
                yield from self._trial(group, stage.goals, stage)

    def anagrams(self, stage: Stage) -> Iterator[Argument]:
        """Where feedback ignores places, only trying the other orders tells the right one."""
        rule = self.board.rules.rule
        moves = tuple(n for n in self.moves if self.board.moves[n].outcomes == (rule.win - 1,))
        if moves and self.left(stage.allowed, moves).bit_count() == 1:
            for trial in self.last_resort(stage, moves):
                (code,) = map(self.board.write, self.sets.members(self.candidates))
                say = partial(say_anagrams, self.words, trial.moves, code)
                yield trial._replace(say=say, again=self.anagrams) if trial.moves else trial

    def last_resort(self, stage: Stage, moves: Group = ()) -> Iterator[Argument]:
        def is_enough(moves: Group) -> bool:
            return len(self.implied(stage, moves)) == len(stage.goals)

        needed = _without_spares(moves or tuple(self.combined), is_enough)
        return self._trial(needed, stage.goals, stage)

    def _direct(self, tactics: Iterable[Tactic], stage: Stage) -> Iterator[Argument]:
        grid = stage.grid
        for tactic in tactics:
            for inference in tactic(grid):
                then = sequel(grid, inference)
                if facts := grid.facts_from(inference.findings + (then.findings if then else ())):
                    reason, sizes = inference.reason, [tally.size for tally in inference.tallies]
                    is_plain = sizes == [0] or reason in (Reason.LEADING_ZERO, Reason.MARKS)
                    yield Argument(
                        "plain" if is_plain else "direct",
                        facts,
                        inference.moves,
                        0 if is_plain else Reason.ENOUGH if reason is Reason.NEEDED else reason,
                        partial(say_step, self.words, grid, inference, then),
                        partial(self._direct, [tactic]),
                    )

    def _supposition(self, group: Group, fact: Finding, stage: Stage) -> Iterator[Argument]:
        tactics = grid_tactics() + [each for move in group for each in self.tactics[move]]
        chain = refute(stage.grid, (fact[0], not fact[1]), tactics) if fact in stage.goals else []
        if 0 < len(chain) <= MOST_LINKS + 1:
            say = partial(supposition_lines, self.words, stage.grid, fact, chain)
            again = partial(self._supposition, group, fact)
            yield Argument("supposition", (fact,), group, len(chain), say, again)

    def _trial(self, group: Group, wanted: Iterable[Finding], stage: Stage) -> Iterator[Argument]:
        found = tuple(fact for fact in self.implied(stage, group) if fact in wanted)
        if facts := stage.grid.facts_from(found):
            count = self.left(stage.allowed, group).bit_count()
            say = partial(self._say_trial, stage, group, facts)
            yield Argument("trial", facts, group, count, say, partial(self._trial, group, found))

    def _say_trial(self, stage: Stage, group: Group, facts: tuple[Finding, ...]) -> str:
        """If some of the moves leave few codes, the reader can try those on the others."""

        def shortlist(moves: Group) -> Shortlist:
            left = self.left(stage.allowed, moves)
            named = self.sets.members(left) if left.bit_count() <= FEW_CODES else ()
            return Shortlist(moves, left.bit_count(), list(map(self.board.write, named)))

        first = _without_spares(group, lambda moves: bool(shortlist(moves).codes))
        return say_trial(self.words, stage.grid, facts, shortlist(first), shortlist(group))

    def _enough_moves(self) -> list[int]:
        """Moves that leave only the candidates, each the most telling after those before it."""
        chosen: list[int] = []
        while (left := self.left(self.sets.every, chosen)) != self.candidates:
            chosen.append(min(self.moves, key=lambda move: (left & self.fits(move)).bit_count()))
        return sorted(chosen)


def _without_spares(moves: Group, is_enough: Callable[[Group], bool]) -> Group:
    for move in reversed(moves):
        if is_enough(rest := tuple(each for each in moves if each != move)):
            moves = rest
    return moves
