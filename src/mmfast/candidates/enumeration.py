"""Finds, counts and samples the secrets that fit some moves, in a game of any size."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from threading import get_ident
from typing import NamedTuple

from mmfast._core.enumerate.backtrack import Backtracker
from mmfast._core.enumerate.clues import Clues
from mmfast._core.enumerate.meet_in_the_middle import TailTable
from mmfast._core.enumerate.multisets import Multisets
from mmfast._core.enumerate.sampler import Sampler, pick
from mmfast._core.meter import Meter
from mmfast._util.limits import SpentError
from mmfast.errors import UndecidedError
from mmfast.rules import Move, Rules, each_code

MOST_LISTED = 1 << 21  # codes that are ever held at once
QUICKLY_LISTED = 1 << 17  # in a larger game, a guess among more than these comes from a sample
SAMPLE_SIZE = 8192
FEWEST_DRAWS = 100  # fewer make too poor an estimate
PUZZLE_CODES = 10**18  # up to this, meeting in the middle may well finish

# Budgets, in the meter's units: some twenty thousand million a second.
QUICK_BUDGET = 4_000_000_000
THOROUGH_BUDGET = 60_000_000_000
PUZZLE_BUDGET = 900_000_000_000


def is_puzzle(rules: Rules) -> bool:
    """Whether to look for a secret by meeting in the middle."""
    return not rules.rule.tells_common and rules.colors**rules.pegs <= PUZZLE_CODES


class Enumeration(NamedTuple):
    """How many secrets fit, and `codes`: all of them in order if `is_listed`, else a sample."""

    size: int
    codes: bytes
    is_listed: bool = True
    is_estimated: bool = False
    is_uniform: bool = True  # every secret had the same chance to be in `codes`


class Enumerator:
    """Every step has a budget of counted work and a fixed seed, so its result never varies."""

    def __init__(self, rules: Rules, moves: Sequence[Move]) -> None:
        self.rules = rules
        self.moves = list(dict.fromkeys(moves))
        self.clues = Clues(rules, self.moves)
        self.is_puzzle = is_puzzle(rules)
        self._meters: dict[int, Meter] = {}

    @property
    def meter(self) -> Meter:
        """The calling thread's. Threads may share a position, but a meter holds one budget."""
        return self._meters.setdefault(get_ident(), Meter())

    def preview(self) -> Enumeration:
        """What a fraction of a second reveals; more is spent only if that finds no secret."""
        if self.rules.secret_count <= MOST_LISTED:
            backtracker = Backtracker(self.clues, self.meter, MOST_LISTED)
            backtracker.run_in_order()
            return Enumeration(backtracker.count, backtracker.codes())
        if not self.moves:
            return Enumeration(self.rules.secret_count, self._draw(SAMPLE_SIZE)[0], is_listed=False)
        backtracker, is_whole = self._backtrack(QUICKLY_LISTED + 1, QUICK_BUDGET)
        if is_whole and backtracker.count <= QUICKLY_LISTED:
            return Enumeration(backtracker.count, backtracker.codes())
        return self._estimate(backtracker) or self._list_or_find()

    def settle(self, preview: Enumeration) -> Enumeration:
        """The whole list, if the preview suggests that it can be held and the budget reaches."""
        if preview.is_listed or not self.moves or preview.size > 1.1 * MOST_LISTED:
            return preview
        with suppress(UndecidedError):
            enumeration = self._list_or_find()
            if enumeration.is_listed:
                return enumeration
            return preview._replace(size=max(preview.size, enumeration.size))
        return preview

    def exists(self) -> bool:
        """Whether any secret fits. This stops at the first."""
        backtracker, is_whole = self._backtrack(1, QUICK_BUDGET)
        if is_whole:
            return backtracker.count > 0
        return bool(self._estimate(backtracker) or self._search(1)[0].count)

    def lowest(self, limit: int) -> bytes | None:
        """The first secrets in order, or None if the budget does not reach them."""
        backtracker = Backtracker(self.clues, self.meter, limit)
        with self._spending(QUICK_BUDGET + 20_000 * limit):
            backtracker.run_in_order()
            return backtracker.codes()
        return None

    def draw_one(self, seed: int) -> bytes:
        """A uniformly drawn secret, or nothing if they are so rare that a list is quicker."""
        code = Sampler(self.clues, self.meter, seed).draw(1, 2_000)
        if code or self._multisets is None:
            return code
        tries = min(self._multisets.arrangements // 32, 1_000_000)
        return Sampler(self.clues, self.meter, seed ^ 1).draw(1, tries, self._multisets)

    @cached_property
    def _multisets(self) -> Multisets | None:
        with self._spending(QUICK_BUDGET):
            multisets = Multisets(self.clues, self.meter) if self.clues.bounds_common else None
            return multisets if multisets and multisets.complete else None
        return None

    def _backtrack(
        self, stop: int, budget: int, *, meeting: bool = False
    ) -> tuple[Backtracker, bool]:
        """Look for up to `stop` secrets. Also says whether the search ran to its end."""
        backtracker, multisets = Backtracker(self.clues, self.meter, stop), self._multisets
        with self._spending(budget):
            if multisets:
                backtracker.run_through(multisets)
            else:
                backtracker.run_in_order(TailTable(self.clues, self.meter) if meeting else None)
            return backtracker, True
        return backtracker, False

    def _search(self, stop: int) -> tuple[Backtracker, bool]:
        """The longest search. It has run to its end, or else found something."""
        budget = PUZZLE_BUDGET if self.is_puzzle else THOROUGH_BUDGET
        backtracker, is_whole = self._backtrack(stop, budget, meeting=self.is_puzzle)
        if not (is_whole or backtracker.count):
            raise UndecidedError(
                "the search spent its budget without finding a code that fits, or showing that "
                "none does: check the moves, or add more (those that score 0 help most)"
            )
        return backtracker, is_whole

    def _list_or_find(self) -> Enumeration:
        backtracker, is_whole = self._search(MOST_LISTED + 1)
        if is_whole and backtracker.count <= MOST_LISTED:
            return Enumeration(backtracker.count, backtracker.codes())
        return Enumeration(backtracker.count, self._thinned(backtracker), False, True, False)

    def _draw(self, wanted: int) -> tuple[bytes, int]:
        """Uniform draws, and the number of secrets that their frequency suggests."""
        rules, multisets = self.rules, self._multisets
        space = multisets.arrangements if multisets else rules._replace(zero=None).secret_count
        sampler = Sampler(self.clues, self.meter, 0)
        most_tries = QUICK_BUDGET // (rules.pegs * (100 + 3 * len(self.moves)))
        codes = sampler.draw(wanted, most_tries, multisets)
        return codes, space * (len(codes) // rules.pegs) // max(1, sampler.tries)

    def _estimate(self, backtracker: Backtracker) -> Enumeration | None:
        """A sample and a count, to which the secrets that the backtracker met may add."""
        pegs = self.rules.pegs
        codes, count = self._draw(SAMPLE_SIZE)
        is_uniform = len(codes) >= FEWEST_DRAWS * pegs
        if not is_uniform:
            from mmfast.candidates.annealing import anneal

            walked, count = anneal(self.rules, self.clues, self.meter, 2 * QUICK_BUDGET)
            found = {*walked, *each_code(codes, pegs)} or {
                *each_code(self._thinned(backtracker), pegs)
            }
            codes, count = b"".join(sorted(found)), max(count, len(found))
        count = min(max(count, backtracker.count), self.rules.secret_count)
        return Enumeration(count, codes, False, True, is_uniform) if codes else None

    def _thinned(self, backtracker: Backtracker) -> bytes:
        return pick(backtracker.codes(), self.rules.pegs, SAMPLE_SIZE, 0)

    @contextmanager
    def _spending(self, budget: int) -> Iterator[None]:
        """Leaves the block once it has done this much work."""
        limit = self.meter.work + budget

        def poll(work: int) -> None:
            if work > limit:
                raise SpentError

        self.meter.poll = poll
        try:
            with suppress(SpentError):
                yield
        finally:
            self.meter.poll = None
