"""Lists and counts the secrets that fit a position."""

from copy import copy
from functools import cached_property
from itertools import accumulate, pairwise

from mmfast._core.scoring import Scorer
from mmfast.candidates.enumeration import (
    MOST_LISTED,
    Enumeration,
    Enumerator,
)
from mmfast.candidates.formulas import opening_profile, opening_uses
from mmfast.errors import TooLargeError, UndecidedError
from mmfast.rules import Move, Rules, each_code
from mmfast.weights import Weights


class Candidates:
    """Each question is worked out once, and only when it is asked."""

    def __init__(self, rules: Rules, moves: tuple[Move, ...] = ()) -> None:
        self.rules = rules
        self.moves = moves
        self.earlier: bytes | None = None  # the candidates before the last move, if listed
        # The guesses that hard mode allows here, and before the last move, once they are known.
        self.allowed: bytes | None = None
        self.allowed_earlier: bytes | None = None
        # A candidate that advice was tested against, and the total found for it, if any.
        self.trial: tuple[bytes, float | None] | None = None

    def after(self, move: Move) -> "Candidates":
        """The next position's, which a list that is already at hand makes quick to find."""
        later = Candidates(self.rules, (*self.moves, move))
        if "preview" in vars(self) and self.preview.is_listed:
            later.earlier = self.preview.codes
        later.allowed_earlier = self.allowed
        return later

    @cached_property
    def preview(self) -> Enumeration:
        """What advice goes by. In a huge game it settles for a sample sooner than `count` does."""
        if self.earlier is not None:
            codes = _fitting(self.rules, self.earlier, self.moves[-1:])
        elif self.rules.words is not None:
            codes = _fitting(self.rules, self.rules.words, self.moves)
        else:
            return self.enumerator.preview()
        return Enumeration(len(codes) // self.rules.pegs, codes)

    def count(self) -> int:
        return self._settled.size if self.moves else self.rules.secret_count

    def rough_count(self) -> int:
        """The count that a preview gives."""
        return self.preview.size if self.moves else self.rules.secret_count

    def is_estimated(self) -> bool:
        """Whether `count`, `uses` and `profile` come from a sample."""
        return bool(self.moves) and self._settled.is_estimated

    def codes(self) -> bytes:
        if self.count() > MOST_LISTED:
            raise TooLargeError(
                f"{'about ' * self.is_estimated()}{self.count():,} codes fit, and at most "
                f"{MOST_LISTED:,} can be listed: play another move first"
            )
        if self.is_estimated():
            raise UndecidedError(
                "the search spent its budget before it had listed every code that fits: "
                "play another move first"
            )
        return self._settled.codes

    @property
    def weighed(self) -> "Candidates":
        """The same candidates for a solver, with the weights of no other secrets in their rules.

        So rare secrets are weighed precisely once the likely ones are ruled out, and where the
        weights that are left are equal, the quicker methods for equal weights serve.
        """
        return self._weighed or self

    @property
    def unequal_weights(self) -> Weights | None:
        """The candidates' own weights, unless they are all equally likely."""
        weights = self.weighed.rules.weights
        return None if weights is None or weights.are_equal else weights

    def weights_among(self, count: int) -> Weights | None:
        """The weights of the candidates, if they are so many. It lists none of them."""
        weights = self.rules.weights
        if weights is None or not self.moves:
            return weights
        fitting = _fitting(self.rules, b"".join(weights.given), self.moves)
        return weights.among(each_code(fitting, self.rules.pegs), count)

    def with_weights(self, weights: Weights | None) -> "Candidates":
        """The same position under other weights, with the list that has been worked out."""
        other = copy(self)
        vars(other).update(rules=self.rules._replace(weights=weights), _weighed=None)
        vars(other).pop("whole_weights", None)
        return other

    @cached_property
    def whole_weights(self) -> list[int] | None:
        """The weight of each candidate in a search, or None if that is 1 for all."""
        weights = self.rules.weights
        if weights is None or weights.are_equal:
            return None
        return list(map(weights.whole, each_code(self.codes(), self.rules.pegs)))

    def mass(self) -> int:
        """The sum of those weights."""
        return self.count() if self.whole_weights is None else sum(self.whole_weights)

    def lowest(self, limit: int | None) -> bytes:
        """The first candidates. Where the count is an estimate, they may be a sample's first."""
        if limit is None or limit > MOST_LISTED or self._settled.is_listed:
            return self.codes()[: None if limit is None else limit * self.rules.pegs]
        codes = self.enumerator.lowest(limit)
        if codes is None:
            codes = b"".join(sorted(set(each_code(self.preview.codes, self.rules.pegs)))[:limit])
        return codes

    def first(self) -> bytes | None:
        """The lowest candidate, if it is quickly found."""
        preview = self.preview
        return preview.codes[: self.rules.pegs] if preview.is_listed else self.enumerator.lowest(1)

    def uses(self) -> list[list[int]]:
        """How many candidates have each colour, peg by peg."""
        if not self.moves and self.rules.words is None:
            return opening_uses(self.rules)
        columns = (self._settled.codes[peg :: self.rules.pegs] for peg in range(self.rules.pegs))
        colors = range(self.rules.colors)
        return [self._scaled([column.count(color) for color in colors]) for column in columns]

    def profile(self, guess: bytes) -> dict[int, int]:
        if not self.moves and self.rules.secret_count > MOST_LISTED:
            return opening_profile(self.rules, guess)
        parts = Scorer(self.rules).split(guess, self._settled.codes)
        sizes = [len(part) // self.rules.pegs for part in parts.values()]
        return dict(zip(parts, self._scaled(sizes), strict=True))

    def holds(self, code: bytes) -> bool:
        rules = self.rules
        return rules.is_secret(code) and all(
            rules.rule.score(move.guess, code) in move.outcomes for move in self.moves
        )

    def is_empty(self) -> bool:
        """Raises UndecidedError where the budget does not reach an answer."""
        return self.rough_count() == 0

    @cached_property
    def enumerator(self) -> Enumerator:
        return Enumerator(self.rules, self.moves)

    @cached_property
    def _weighed(self) -> "Candidates | None":
        own = self.rules.weights and self.weights_among(self.rough_count())
        return None if own is self.rules.weights else self.with_weights(own)

    @cached_property
    def _settled(self) -> Enumeration:
        return self.preview if self.preview.is_listed else self.enumerator.settle(self.preview)

    def _scaled(self, sizes: list[int]) -> list[int]:
        """The sizes of a sample's parts, as shares of the count that add up to it."""
        if not self.is_estimated():
            return sizes
        count, whole = self.count(), sum(sizes)
        ends = [0, *(reached * count // whole for reached in accumulate(sizes))]
        return [end - start for start, end in pairwise(ends)]


def _fitting(rules: Rules, codes: bytes, moves: tuple[Move, ...]) -> bytes:
    scorer = Scorer(rules)
    for move in dict.fromkeys(moves):
        parts = scorer.split(move.guess, codes)
        codes = b"".join(parts.get(outcome, b"") for outcome in move.outcomes)
        if len(move.outcomes) > 1:
            codes = b"".join(sorted(each_code(codes, rules.pegs)))
    return codes
