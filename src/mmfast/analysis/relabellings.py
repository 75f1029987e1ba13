"""Finds relabellings for a certificate. Hashes suggest them, and the checker's test decides."""

from itertools import islice, pairwise, permutations
from typing import NamedTuple

import numpy as np

from mmfast.analysis.check_certificate import Array, Position, RefusedError

Relabelling = list[list[int]]  # an order of the pegs, and a new name for each symbol
MOST_PEG_ORDERS = 5040  # past seven pegs, only the last seven move


class Form(NamedTuple):
    """A set as it looks in its canonical labels, and the orders that take it there."""

    key: bytes
    pegs: Array  # a row for each order of the pegs that does so
    symbols: Array  # for each of those, a hash of each symbol; their order names the symbols


class Relabeller:
    def __init__(self, position: Position) -> None:
        self._position = position
        pegs, colors = position.pegs, len(position.symbols)
        self._orders = np.array(list(islice(permutations(range(pegs)), MOST_PEG_ORDERS)))
        weights = np.random.default_rng(0).integers(1 << 62, size=pegs + colors)
        self._peg_weights = weights[:pegs][self._orders.argsort(1)]
        self._symbol_weights = weights[pegs:]
        # A relabelling must keep the guesses too, so their counts are part of every hash.
        self._pool_uses = self._uses(position.guesses) << 24
        self._forms: dict[bytes, Form] = {}

    def form(self, secrets: Array) -> Form:
        if (key := secrets.tobytes()) not in self._forms:
            self._forms[key] = self._form(secrets)
        return self._forms[key]

    def _form(self, secrets: Array) -> Form:
        codes = self._position.guesses[:, secrets]
        hashes = self._peg_weights @ (self._uses(codes) + self._pool_uses)
        looks = np.sort(hashes) @ self._symbol_weights
        least = looks == looks.min()
        pegs, symbols = self._orders[least], hashes[least]
        names = symbols[0].argsort(kind="stable").argsort().astype(np.uint8)
        moved = names[codes[pegs[0]]]
        return Form(moved[:, np.lexsort(moved)].tobytes(), pegs, symbols)

    def between(self, source: Array, target: Array) -> Relabelling | None:
        """A relabelling from one set to another with the same key, if the guesses allow it."""
        relabelling = _composed(self.form(source), 0, self.form(target))
        return relabelling if self._holds(relabelling, source, target) else None

    def symmetries(self, secrets: Array) -> list[Relabelling]:
        """Enough of a set's relabellings onto itself to generate the others."""
        form = self.form(secrets)
        pegs, symbols = list(range(form.pegs.shape[1])), list(range(form.symbols.shape[1]))
        found = {}
        for row in range(1, len(form.pegs)):  # one for each first peg that moves, and its image
            each = _composed(form, row, form)
            step = next((peg, image) for peg, image in enumerate(each[0]) if peg != image)
            if step not in found and self._holds(each, secrets, secrets):
                found[step] = each
        swaps = [
            [pegs, [{a: b, b: a}.get(symbol, symbol) for symbol in symbols]]
            for a, b in pairwise(form.symbols[0].argsort(kind="stable").tolist())
            if form.symbols[0, a] == form.symbols[0, b]
        ]
        return [*found.values(), *(each for each in swaps if self._holds(each, secrets, secrets))]

    def _uses(self, codes: Array) -> Array:
        colors = len(self._position.symbols)
        return np.array([np.bincount(peg, minlength=colors) for peg in codes], np.int64)

    def _holds(self, relabelling: Relabelling, source: Array, target: Array) -> bool:
        try:
            self._position.relabel(relabelling, source, target)
        except RefusedError:
            return False
        return True


def _composed(source: Form, row: int, target: Form) -> Relabelling:
    """Into the canonical labels by one row of the source, and out of them by the target."""
    names = source.symbols[row].argsort(kind="stable").argsort()
    pegs = source.pegs[row][target.pegs[0].argsort()]
    return [pegs.tolist(), target.symbols[0].argsort(kind="stable")[names].tolist()]
