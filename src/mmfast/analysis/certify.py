"""Finds the claims of a certificate: the lower bounds that the checker needs help to prove.

The search suggests which bound to claim for each set. Sets are taken from the largest down, so the
highest bound that is needed of a set is known by its turn, and the set is proven only once.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from heapq import heappop, heappush
from typing import Any

import numpy as np

from mmfast._core.claim_bounds import ClaimBounds
from mmfast._core.search.searcher import Search
from mmfast.analysis.check_certificate import (
    MOST_CELLS,
    MOST_CODES,
    WIN,
    Array,
    Position,
    RefusedError,
    check,
)
from mmfast.analysis.relabellings import Relabeller, Relabelling
from mmfast.board import Board
from mmfast.candidates.listing import Candidates
from mmfast.candidates.pool import MOST_PARTS, has_few_parts, pool_size
from mmfast.errors import WAIT_FOR_PROOF, InputError, NoStrategyError, TooLargeError
from mmfast.plan import Plan
from mmfast.progress import Progress, Reporter
from mmfast.solve.evaluation import new_search
from mmfast.solve.objective import Objective
from mmfast.solve.thresholds import is_provable, size_in_words

Moves = list[list[str]]


@dataclass
class Claim:
    secrets: Array
    moves: Moves
    bound: int
    twins: dict[bytes, tuple[Moves, Relabelling]] = field(default_factory=dict)


def check_certifiable(candidates: Candidates, *, is_patient: bool) -> None:
    """Fail now, rather than after a long search."""
    rules = candidates.rules
    if not rules.rule.has_pegs:
        raise InputError("certificates are for the built-in feedback rules, not for your own")
    if rules.weights:
        raise InputError(
            "a certificate takes every secret as equally likely: leave out the weights"
        )
    if rules.guesses == "hard":
        raise InputError(
            "a certificate bounds each set of secrets, and so cannot prove a total in hard mode, "
            "where that also depends on the earlier hints"
        )
    codes = rules.pool._replace(zero=None).secret_count
    if codes > MOST_CODES or candidates.count() * pool_size(candidates) > MOST_CELLS:
        raise TooLargeError(
            f"a certificate is for at most {MOST_CODES:,} codes, and {MOST_CELLS:,} pairs of a "
            "candidate and a guess"
        )
    # A table gives the tree at once, but its claims still take the whole search.
    if not is_patient and not is_provable(candidates, Objective()):
        raise TooLargeError(
            f"a proof for {size_in_words(candidates)} could take hours or more", WAIT_FOR_PROOF
        )


def find_claims(
    board: Board, candidates: Candidates, total: int, report: Reporter
) -> list[dict[str, Any]]:
    """Claims which prove that no tree is under this total, in the order of their checking."""
    try:
        position = Position(board.settings(), board.move_list())
    except RefusedError as error:
        raise TooLargeError(f"the game is too large for a certificate: {error}") from None
    position.tick = lambda: report(Progress("scoring", 0))
    if not has_few_parts(candidates) and position.bound(position.secrets) >= total:
        return []  # the search would decline this position
    with new_search(candidates, None) as search:
        return Prover(position, search, report).prove(total)


def bounds_for(position: Position) -> ClaimBounds:
    """The checker's bounds, but quicker. They go into `position.known`."""
    matrix, is_possible = position.matrix, position.pool == "possible"
    if matrix.itemsize > 1 and len(position.feedbacks) <= MOST_PARTS:
        matrix = np.searchsorted(sorted([WIN, *position.feedbacks]), matrix).astype(np.uint8)
    elif matrix.itemsize > 1:  # so there are few secrets, and a part is named after its first
        matrix = np.array([(matrix == row).argmax(0) + 1 for row in matrix], np.uint8)
        matrix[position.matrix == WIN] = WIN
    return ClaimBounds(matrix, position.secrets.tobytes(), is_possible, position.known)


def checked(plan: Plan, certificate: dict[str, Any], report: Reporter) -> Plan:
    """The replayed plan, with what its certificate proves."""

    def tell(done: int) -> None:
        report(Progress("checking claims", done, len(certificate["claims"])))

    try:
        _, bound = check(certificate, tell)
    except RefusedError as error:
        raise NoStrategyError(f"the certificate is refused at {error}") from None
    quality = "optimal" if bound == plan.tree.totals[0] else "best-known"
    return plan._replace(quality=quality, lower_bound=bound)


class Prover:
    def __init__(self, position: Position, search: Search, report: Reporter) -> None:
        self._position, self._search, self._report = position, search, report
        self._bounds = bounds_for(position)
        self._relabeller = Relabeller(position)
        self._claims: dict[bytes, Claim] = {}  # by the key of their sets' canonical form
        self._waiting: list[tuple[int, bytes]] = []

    def prove(self, total: int) -> list[dict[str, Any]]:
        if self._bounds.bound(self._position.secrets.tobytes()) < total:
            self._promise(self._position.secrets, [], total)
        proven: list[tuple[Claim, list[Relabelling]]] = []
        while self._waiting:
            claim = self._claims[heappop(self._waiting)[1]]
            symmetries = self._relabeller.symmetries(claim.secrets)
            for guess, short in self._shortfalls(claim, symmetries):
                self._report(Progress("proving claims", len(proven), len(self._claims)))
                if short:
                    self._share(claim, guess, short)
            proven.append((claim, symmetries))
        written: list[dict[str, Any]] = []
        for claim, symmetries in reversed(proven):
            like = {"bound": claim.bound, "like": len(written)}
            written.append({"moves": claim.moves, "bound": claim.bound, "symmetries": symmetries})
            for moves, relabelling in claim.twins.values():
                written.append({"moves": moves, **like, "relabelling": relabelling})
        return written

    def _shortfalls(self, claim: Claim, symmetries: list[Relabelling]) -> Iterator[tuple[int, int]]:
        """Each guess that the checker will look into, and by how much it now falls short."""
        secrets = claim.secrets.tobytes()
        fanout, guesses = self._bounds.open_guesses(secrets, claim.bound)
        distinct = self._position.distinct(np.array(guesses, int), claim.secrets, symmetries)
        for guess in distinct.tolist():
            yield guess, self._bounds.shortfall(secrets, guess, fanout, claim.bound)

    def _share(self, claim: Claim, guess: int, short: int) -> None:
        """Make up what a guess falls short by, from its parts in proportion to their sizes.

        A bound is far cheaper to prove a little under a set's cost than at it.
        """
        position = self._position
        parts = [each for each in position.parts(claim.secrets, guess) if len(each[1]) > 2][::-1]
        while short > 0 and parts:
            weight, able = sum(len(part) for _, part in parts), []
            for outcome, part in parts:
                share = max(short, 0) * len(part) // weight
                weight -= len(part)
                before = self._bounds.bound(part.tobytes())
                gain = min(self._least(part, before + share) - before, share) if share else 0
                if gain > 0:
                    move = [position.write(guess), position.name(outcome)]
                    self._promise(part, [*claim.moves, move], before + gain)
                    short -= self._bounds.bound(part.tobytes()) - before
                if gain == share:
                    able.append((outcome, part))
            parts = able
        if short > 0:
            where = " ".join(map("=".join, claim.moves)) or "no move"
            raise NoStrategyError(
                f"the tree is not optimal: after {where}, {position.write(guess)} does better"
            )

    def _least(self, secrets: Array, beta: int) -> int:
        """The set's cost, or else a lower bound of at least beta."""
        return self._search.solve(self._position.guesses[:, secrets].T.tobytes(), b"", beta)[0]

    def _promise(self, secrets: Array, moves: Moves, bound: int) -> None:
        """From now on the bound counts as known. It is proven when the set's turn comes."""
        key, own = self._relabeller.form(secrets).key, secrets.tobytes()
        claim = self._claims.get(key)
        if claim and claim.secrets.tobytes() != own and own not in claim.twins:
            if relabelling := self._relabeller.between(secrets, claim.secrets):
                claim.twins[own] = moves, relabelling
            else:
                key = b"\xff" + own  # no canonical form starts so
                claim = self._claims.get(key)
        if claim is None:
            claim = self._claims[key] = Claim(secrets, moves, bound)
            heappush(self._waiting, (-len(secrets), key))
        claim.bound = max(claim.bound, bound)
        self._position.known |= dict.fromkeys([claim.secrets.tobytes(), *claim.twins], claim.bound)
