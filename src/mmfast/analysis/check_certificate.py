"""Checks a proof that a strategy for Mastermind, or a game like it, has the least total.

Usage: python check_certificate.py CERTIFICATE.json

This file stands alone, and docs/certificates.md in mmfast describes what it reads. The cost of a
set of n secrets is the least total of any tree for it: the least, over the guesses, of n plus the
costs of the parts into which the guess divides the secrets that it does not win.
"""

import json
import math
import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import permutations, product
from types import NoneType
from typing import Any

import numpy as np

Array = np.ndarray[Any, Any]
MOST_BYTES, MOST_CODES, MOST_CELLS = 2**28, 2**21, 2**30
RULES = {"pegs", "symbols", "repeats", "leading_zero", "guesses", "feedback"}
WIN = 0  # any other feedback is a number from 1

# The type of each field. [x] is a list of x, and a tuple is a list with an item of each type.
RELABELLING = ([int], [int])
GAME = {"pegs": int, "repeats": bool, "leading_zero": bool, "guesses": str, "feedback": str}
GAME_LISTS = {"symbols": [str], "words": [str], "guess_words": [str]}
CLAIM = {"moves": [(str, str)], "symmetries": [RELABELLING], "relabelling": RELABELLING}
FILE = {"version": int, "moves": [{"guess": str, "feedback": str}], "tree": list, "claims": list}


class RefusedError(Exception):
    """The certificate does not prove what it says."""


def require(condition: object, problem: str) -> None:
    if not condition:
        raise RefusedError(problem)


def number(value: Any, name: str, most: int) -> int:
    require(type(value) is int and 0 <= value <= most, f"{name} is not a number from 0 to {most}")
    return int(value)


def typed(value: Any, shape: Any, name: str) -> None:
    """Python would take "false" for true, true for 1, and a text for a list of its letters."""
    kind = {tuple: list, type: shape}.get(type(shape), type(shape))
    require(type(value) is kind, f"{name} is malformed: it should be of type {kind.__name__}")
    if isinstance(shape, dict):  # a missing field is refused where it is needed
        for key in filter(value.__contains__, shape):
            typed(value[key], shape[key], key)
    elif isinstance(shape, list | tuple):
        shapes = shape * len(value) if isinstance(shape, list) else shape
        require(len(value) == len(shapes), f"{name} is malformed: it has the wrong length")
        for item, each in zip(value, shapes, strict=True):
            typed(item, each, name)


@contextmanager
def at(place: str) -> Iterator[None]:
    """Says where a refusal arose. Data of the wrong shape is refused too."""
    try:
        yield
    except RefusedError as error:
        raise RefusedError(f"{place}: {error}") from None
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError) as error:
        raise RefusedError(f"{place}: malformed ({error!r:.100})") from None


class Position:
    """A game after some moves. A code is a column of symbol numbers, a guess is the number of a
    column of `guesses`, and a set of secrets is a rising array of such numbers."""

    def __init__(self, game: Any, moves: Any) -> None:
        typed(game, GAME | GAME_LISTS, "game")
        require(game.keys() - {"words", "guess_words"} == RULES, "it has other rules than these")
        self.pegs, self.symbols = number(game["pegs"], "pegs", 16), list(game["symbols"])
        self.rule, self.pool = game["feedback"], game["guesses"]
        require(self.rule in ("standard", "exact", "total", "naive", "per-peg"), "unknown feedback")
        require(self.pool in ("legal", "any", "possible"), "unknown kind of guesses")
        require(len(set(self.symbols)) == len(self.symbols) <= 64, "too many symbols, or one twice")
        require(all(symbol.split() == [symbol] for symbol in self.symbols), "a symbol has a space")
        self.gap = "" if all(len(symbol) == 1 for symbol in self.symbols) else " "
        codes = {*map(self.read, game["words"])} if "words" in game else self.rows(game["repeats"])
        codes = {code for code in codes if game["repeats"] or len(set(code)) == self.pegs}
        codes = {code for code in codes if game["leading_zero"] or self.symbols[code[0]] != "0"}
        secrets = self.columns(sorted(codes))
        require(len(moves) * len(codes) <= MOST_CELLS // 16, "it has too many moves")
        for move in moves:
            outcomes = self.score(self.columns([self.read(move["guess"])]), secrets)
            secrets = secrets[:, self.fits(outcomes, move["feedback"])]
        require(0 < secrets.shape[1] ** 2 <= MOST_CELLS, "no secret fits, or too many do")
        fitting = {bytes(code) for code in secrets.T}
        codes |= {*map(self.read, game.get("guess_words", []))}
        if self.pool != "legal":
            codes = self.rows(repeats=True) if self.pool == "any" else fitting
        require(len(fitting) * len(codes) <= MOST_CELLS, "it has too many secrets and guesses")
        self.index = {code: guess for guess, code in enumerate(sorted(codes))}
        self.guesses = self.columns(list(self.index))
        self.secrets = np.array(sorted(self.index[code] for code in fitting), np.int32)
        self.known: dict[bytes, int] = {}  # keyed by the whole set, never by a digest of it

    def rows(self, repeats: bool) -> set[bytes]:
        colors = len(self.symbols)
        count = colors**self.pegs if repeats else math.perm(colors, self.pegs)
        require(count <= MOST_CODES, f"it has more than {MOST_CODES:,} codes")
        every = product(range(colors), repeat=self.pegs)
        return set(map(bytes, every if repeats else permutations(range(colors), self.pegs)))

    def columns(self, codes: list[bytes]) -> Array:
        return np.frombuffer(b"".join(codes), np.uint8).reshape(-1, self.pegs).T.copy()

    def read(self, text: str) -> bytes:
        names = text.split(" ") if self.gap else list(text)
        require(len(names) == self.pegs and {*names} <= {*self.symbols}, f"{text!r:.60} is no code")
        return bytes(map(self.symbols.index, names))

    def write(self, guess: int) -> str:
        return self.gap.join(self.symbols[symbol] for symbol in self.guesses[:, guess])

    def allowed(self, text: str) -> int:
        require(self.read(text) in self.index, f"{text} may not be guessed")
        return self.index[self.read(text)]

    def score(self, guess: Array, secret: Array) -> Array:
        """One guess against many secrets, or many against one."""
        exact = guess == secret
        outcome = np.zeros(exact.shape[1], np.int32)
        for peg in range(self.pegs):
            same = secret == guess[peg]
            spare = (same & ~exact).sum(0, np.uint8)
            used = ((guess[:peg] == guess[peg]) & ~exact[:peg]).sum(0, np.uint8)
            misplaced = ~exact[peg] & (same.any(0) if self.rule == "naive" else used < spare)
            if self.rule == "per-peg":
                outcome = 3 * outcome + exact[peg] * np.uint8(2) + misplaced
            elif self.rule in ("exact", "total"):
                outcome += exact[peg] | (misplaced & (self.rule == "total"))
            else:
                outcome += exact[peg] * np.uint8(self.pegs + 1) + misplaced
        return np.where(exact.all(0), WIN, outcome + 1)

    def name(self, outcome: int) -> str:
        if self.rule == "per-peg":
            return "".join("BYG"[(outcome - 1) // 3**peg % 3] for peg in range(self.pegs))[::-1]
        exact, misplaced = divmod(outcome - 1, self.pegs + 1)
        return str(outcome - 1) if self.rule in ("exact", "total") else f"{exact},{misplaced}"

    def fits(self, outcomes: Array, feedback: str) -> Array:
        require(re.fullmatch(r"[BYG]+|(\d+|\?)(,(\d+|\?))?", feedback), "unknown feedback")
        fit = re.compile(feedback.replace("?", r"\d+")).fullmatch
        return np.isin(outcomes, [o for o in set(outcomes.tolist()) - {WIN} if fit(self.name(o))])

    @cached_property
    def matrix(self) -> Array:
        """A row for each of the position's secrets, and a column for each guess."""
        kind = np.min_scalar_type(3**self.pegs if self.rule == "per-peg" else (self.pegs + 1) ** 2)
        matrix = np.empty((len(self.secrets), len(self.index)), kind)
        for row, secret in enumerate(self.secrets):
            matrix[row] = self.score(self.guesses, self.guesses[:, [secret]])
        return matrix

    def outcomes(self, secrets: Array, guess: int) -> Any:
        return self.matrix[self.secrets.searchsorted(secrets), guess]

    def parts(self, secrets: Array, guess: int) -> Iterator[tuple[int, Array]]:
        """Each outcome but the win, with its secrets. The largest come first."""
        outcomes = self.outcomes(secrets, guess)
        sizes = Counter(outcomes.tolist()).most_common()
        return ((outcome, secrets[outcomes == outcome]) for outcome, _ in sizes if outcome != WIN)

    def scan(self, secrets: Array) -> tuple[Array, Array, list[int]]:
        """The guesses that are not wasted; for each, n plus its parts' size bounds; the levels."""
        n, rows = len(secrets), self.matrix[self.secrets.searchsorted(secrets)]
        guesses = secrets if self.pool == "possible" else np.arange(len(self.index))
        rows = rows[:, secrets] if self.pool == "possible" else rows
        kind = np.min_scalar_type(n)  # no sum of sizes exceeds n

        def count(marks: Array) -> Any:
            return marks.view(np.uint8).sum(0, kind)

        # The sizes of the parts. Either way gives them, in some order and among zeros.
        if 2 * n > len(self.feedbacks):
            sizes = np.array([count(rows == outcome) for outcome in self.feedbacks])
        else:  # each part is counted at its first secret
            first = [(row != WIN) & (rows[:i] != row).all(0) for i, row in enumerate(rows)]
            sizes = np.array([count(rows[i:] == row) for i, row in enumerate(rows)]) * first
        # No guess makes more than k parts of a subset, and a node finds at most one secret. So a
        # tree has found at most levels[t] secrets in t guesses, and each other one needs a further.
        k, levels = int(count(sizes > 0).max()), [0]
        while levels[-1] * k + 1 < n:
            levels.append(levels[-1] * k + 1)
        costs = np.full(len(guesses), n, np.int64)
        for found in levels:
            costs += ((sizes - found) * (sizes > found)).sum(0, kind)
        useful = sizes.max(0) < n  # a guess that leaves the same set only adds n to the total
        return guesses[useful], costs[useful], levels

    @cached_property
    def feedbacks(self) -> list[int]:
        met = (np.bincount(row).nonzero()[0].tolist() for row in self.matrix)
        return list(set().union(*met) - {WIN})

    def bound(self, secrets: Array) -> int:
        """The known bound: that of an accepted claim, or else of a scan."""
        if len(secrets) <= 2:  # only one secret can be found at the first guess
            return 2 * len(secrets) - 1
        key = secrets.tobytes()
        if key not in self.known:
            self.known[key] = int(self.scan(secrets)[1].min())
        return self.known[key]

    def shortfalls(self, secrets: Array, bound: int, symmetries: Any) -> Iterator[tuple[int, int]]:
        """Each guess that the known bounds of its parts leave under `bound`, and by how much."""
        guesses, costs, levels = self.scan(secrets)
        first = self.classes([self.relabel(each, secrets, secrets) for each in symmetries])
        open_ = (costs < bound) & (first[guesses] == guesses)  # a class shares one cost
        for guess, cost in zip(guesses[open_].tolist(), costs[open_].tolist(), strict=True):
            for _, part in self.parts(secrets, guess):
                cost += self.bound(part) - sum(max(0, len(part) - found) for found in levels)
                if cost >= bound:  # the other parts keep their size bounds
                    break
            else:
                yield guess, bound - cost

    def classes(self, images: list[Array]) -> Array:
        """For each guess, the first one that some chain of these maps takes it to."""
        first, before = np.arange(len(self.index)), np.arange(0)
        while not np.array_equal(first, before):
            before = first
            for image in images:
                first = np.minimum(first, first[image])
        return first

    def relabel(self, relabelling: Any, source: Array, target: Array) -> Array:
        """The image of each guess. Moving pegs and renaming symbols keeps parts as parts, under
        every rule here. So if it keeps the guesses too, it turns trees into equal trees."""
        pegs, symbols = relabelling
        for order, length in ((pegs, self.pegs), (symbols, len(self.symbols))):
            require(sorted(order) == list(range(length)), "a relabelling is no permutation")
        moved = np.array(symbols, np.uint8)[self.guesses[np.array(pegs, int)]]
        order = np.lexsort(moved[::-1])
        require(np.array_equal(moved[:, order], self.guesses), "a relabelling changes the guesses")
        image = np.empty_like(order)
        image[order] = np.arange(len(order))
        require(np.array_equal(np.sort(image[source]), target), "a relabelling misses its set")
        return image


def replay(position: Position, nodes: Any) -> int:
    """The total of a tree: each node is a guess for every secret that reaches it."""
    require(len(nodes) >= len(position.secrets), "it has fewer nodes than there are secrets")
    total, waiting = 0, dict[Any, Array]({(None, None): position.secrets})
    for node, fields in enumerate(nodes):
        with at(f"node {node}"):
            typed(fields, (int, str, str) if node else (NoneType, NoneType, str), "it")
            parent, feedback, text = fields
            require((parent, feedback) in waiting, "no secret reaches it")
            secrets, guess = waiting.pop((parent, feedback)), position.allowed(text)
            require(position.pool != "possible" or guess in secrets, f"{text} no longer fits")
            total += len(secrets)
            for outcome, part in position.parts(secrets, guess):
                waiting[node, position.name(outcome)] = part
    for parent, feedback in waiting:
        raise RefusedError(f"node {parent} has no branch for {feedback}")
    return total


def accept(position: Position, claim: Any, earlier: list[tuple[Array, int]]) -> None:
    """A bound becomes known only after its proof, so it can never support itself."""
    typed(claim, CLAIM, "it")
    secrets, bound = position.secrets, number(claim["bound"], "its bound", 2**31)
    for text, feedback in claim["moves"]:
        outcomes = position.outcomes(secrets, position.allowed(text))
        secrets = secrets[position.fits(outcomes, feedback)]
    require(len(secrets), "no secret fits its moves")
    if "like" in claim:
        twin, proven = earlier[number(claim["like"], "the claim that it is like", len(earlier) - 1)]
        position.relabel(claim["relabelling"], secrets, twin)
        require(bound <= proven, f"it says {bound}, but the claim that it is like says {proven}")
    else:
        for guess, short in position.shortfalls(secrets, bound, claim.get("symmetries", [])):
            moves = " ".join([*map("=".join, claim["moves"]), position.write(guess)])
            raise RefusedError(f"it says {bound}, but only {bound - short} is shown for {moves}")
    position.known[secrets.tobytes()] = max(bound, position.bound(secrets))
    earlier.append((secrets, bound))


def check(certificate: Any) -> tuple[int, int]:
    """The total of the tree, and a total that no tree is under. Raises RefusedError."""
    with at("the file"):
        typed(certificate, FILE, "it")
        kind = certificate["format"], certificate["version"]
        require(kind == ("mmfast-certificate", 1), "it is not a certificate of version 1")
        total, lower = (number(certificate[key], key, 2**31) for key in ("total", "lower_bound"))
        claims = certificate["claims"]
    with at("the game"):
        position = Position(certificate["game"], certificate["moves"])
    with at("the tree"):
        taken = replay(position, certificate["tree"])
        require(taken == total, f"it takes {taken} guesses, not {total}")
    accepted: list[tuple[Array, int]] = []
    for claim in claims:
        with at(f"claim {len(accepted)}"):
            accept(position, claim, accepted)
    shown = position.bound(position.secrets)
    require(shown >= lower, f"the lower bound: it is given as {lower}, but only {shown} is shown")
    return total, lower


def without_repeats(members: list[tuple[str, Any]]) -> dict[str, Any]:
    """Of two values for one key, a person might read the first, and Python the second."""
    require(len(dict(members)) == len(members), "an object has a key twice")
    return dict(members)


if __name__ == "__main__":
    try:
        require(len(sys.argv) == 2, "give the path of one certificate")
        with open(sys.argv[1], "rb") as file, at("the file"):
            data = file.read(MOST_BYTES + 1)
            require(len(data) <= MOST_BYTES, "it is too large")
            document = json.loads(data, object_pairs_hook=without_repeats)
        figures = dict(zip(("total", "lower_bound"), check(document), strict=True))
    except (RefusedError, OSError) as refusal:
        sys.exit(f"Refused: {refusal}")
    print(json.dumps({"game": document["game"], "moves": document["moves"], **figures}))
