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
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache
from itertools import permutations, product
from types import NoneType
from typing import Any

import numpy as np

Array = np.ndarray[Any, Any]
MOST_BYTES, MOST_CODES, MOST_CELLS = 2**28, 2**21, 2**30
RULES = {"pegs", "symbols", "repeats", "leading_zero", "guesses", "feedback"}
BLOCK = 2**16  # cells that are worked on at a time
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
    if type(value) is shape:
        return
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


def count(marks: Array) -> Any:
    """How many are true along the first axis, in a type with room to add 2."""
    return np.add.reduce(marks.view(np.uint8), 0, np.min_scalar_type(len(marks) + 2))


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
        most = 3**self.pegs if self.rule == "per-peg" else (self.pegs + 1) ** 2
        self.kind = np.min_scalar_type(most)  # of an outcome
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
        self.row = self.secrets.searchsorted(np.arange(len(self.index)))  # of a secret, in `matrix`
        self.tick: Callable[[], object] = lambda: None  # is called often during long work
        self.after, self.image = lru_cache(256)(self._after), lru_cache(256)(self._image)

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
        """Guesses against secrets. The first axis is the pegs, and the others broadcast."""
        exact, wrong = guess == secret, guess != secret
        outcome = np.zeros(exact.shape[1:], self.kind)
        for peg in range(self.pegs):
            same = secret == guess[peg]
            spare, used = count(same & wrong), count((guess[:peg] == guess[peg]) & wrong[:peg])
            is_there = same.any(0) if self.rule == "naive" else used < spare
            hit, misplaced = exact[peg].view(np.uint8), (wrong[peg] & is_there).view(np.uint8)
            if self.rule == "per-peg":
                outcome = 3 * outcome + 2 * hit + misplaced
            elif self.rule in ("exact", "total"):
                outcome += hit + misplaced * (self.rule == "total")
            else:
                outcome += hit * (self.pegs + 1) + misplaced
        outcome += 1
        outcome[exact.all(0)] = WIN
        return outcome

    def name(self, outcome: int) -> str:
        if self.rule == "per-peg":
            return "".join("BYG"[(outcome - 1) // 3**peg % 3] for peg in range(self.pegs))[::-1]
        exact, misplaced = divmod(outcome - 1, self.pegs + 1)
        return str(outcome - 1) if self.rule in ("exact", "total") else f"{exact},{misplaced}"

    def fits(self, outcomes: Array, feedback: str) -> Any:
        require(re.fullmatch(r"[BYG]+|(\d+|\?)(,(\d+|\?))?", feedback), "unknown feedback")
        fit = re.compile(feedback.replace("?", r"\d+")).fullmatch
        wanted = [o for o in set(outcomes.tolist()) - {WIN} if fit(self.name(o))]
        return np.equal.outer(wanted, outcomes).any(0)

    @cached_property
    def matrix(self) -> Array:
        """A row for each of the position's secrets, and a column for each guess."""
        matrix = np.empty((len(self.secrets), len(self.index)), self.kind)
        height = 1 + BLOCK // len(self.index)
        for top in range(0, len(self.secrets), height):
            self.tick()
            secrets = self.guesses[:, self.secrets[top : top + height], None]
            matrix[top : top + height] = self.score(self.guesses[:, None], secrets)
        return matrix

    @cached_property
    def feedbacks(self) -> list[int]:
        met = (np.bincount(row).nonzero()[0].tolist() for row in self.matrix)
        return sorted(set().union(*met) - {WIN})

    @cached_property
    def bit(self) -> Array | None:
        """For each feedback a bit of its own, and for the win none, if NumPy can count them."""
        if not (0 < len(self.feedbacks) <= 64 and hasattr(np, "bitwise_count")):  # from NumPy 2
            return None
        bit = np.zeros(self.feedbacks[-1] + 1, np.min_scalar_type(2 ** len(self.feedbacks) - 1))
        bit[self.feedbacks] = [1 << place for place in range(len(self.feedbacks))]
        return bit

    @cached_property
    def bits(self) -> Array | None:
        """The whole matrix in such bits, if there is room."""
        if self.bit is None or self.matrix.size * self.bit.itemsize > MOST_CELLS:
            return None
        bits = np.empty(self.matrix.shape, self.bit.dtype)
        for row, outcomes in enumerate(self.matrix):
            bits[row] = self.bit.take(outcomes)
        return bits

    def outcomes(self, secrets: Array, guess: int) -> Any:
        return self.matrix[:, guess][self.row.take(secrets)]

    def _after(self, secrets: bytes, text: str, feedback: str) -> bytes:
        members = np.frombuffer(secrets, np.int32)
        outcomes = self.outcomes(members, self.allowed(text))
        return members.compress(self.fits(outcomes, feedback)).tobytes()

    def parts(self, secrets: Array, guess: int) -> Iterator[tuple[int, Array]]:
        """Each outcome but the win, with its secrets. The largest come first."""
        outcomes = self.outcomes(secrets, guess)
        sizes = Counter(outcomes.tolist()).most_common()
        return ((outcome, secrets[outcomes == outcome]) for outcome, _ in sizes if outcome != WIN)

    def cells(self, matrix: Array, secrets: Array) -> Any:
        """A row for each of these secrets, and a column for each guess that they allow."""
        if self.pool == "possible" and len(secrets) < 64:  # whole rows would be mostly waste
            return matrix.take(secrets[:, None] * len(self.index) + secrets)
        rows = matrix.take(self.row.take(secrets), 0)
        return rows.take(secrets, 1) if self.pool == "possible" else rows

    def count_parts(self, secrets: Array) -> Any:
        """How many parts each guess makes. All these ways give the same, at different speeds."""
        if self.pool != "possible" and self.bits is not None:
            return np.bitwise_count(np.bitwise_or.reduce(self.cells(self.bits, secrets)))
        rows, top = self.cells(self.matrix, secrets), max(self.feedbacks, default=WIN)
        n, width = rows.shape
        if self.bit is not None and rows.size <= 4 * BLOCK:
            return np.bitwise_count(np.bitwise_or.reduce(self.bit.take(rows)))
        if top < 32 * n and n + BLOCK // width > 40:  # a mark for each outcome that a guess meets
            met = np.zeros((top + 1, width), bool)
            for block in np.array_split(rows, 1 + rows.size // BLOCK):
                met.ravel()[block.astype(np.intp) * width + np.arange(width)] = True
            return count(met[1:])
        # Each part is counted at its first secret.
        firsts = [(rows[:i] != row).all(0) for i, row in enumerate(rows)]
        return count(np.array(firsts) & (rows != WIN))

    def scan(self, secrets: Array) -> tuple[Array, list[int]]:
        """For each guess, the most that it can save on a cost of 3n; and the levels.

        No guess makes more than k parts of a subset, and a node finds at most one secret. So a
        tree has found at most levels[t] secrets in t guesses, and each other one needs a further.
        """
        n, savings, is_possible = len(secrets), self.count_parts(secrets), self.pool == "possible"
        k, levels = int(savings[savings.argmax()]), [0, 1]
        while levels[-1] * k + 1 < n:
            levels.append(levels[-1] * k + 1)
        # One secret of each part may be spared a third guess, and the one that wins a second too.
        savings[slice(None) if is_possible else secrets] += 2
        # A part of over k + 1 secrets needs further guesses. Leaving those out only lowers a bound,
        # so outcomes are counted in turn, and only until the leading guess has no other such part.
        counted, rows = {WIN}, None
        while n - int(savings[leader := savings.argmax()]) > k - 1:
            outcomes = self.outcomes(secrets, secrets[leader] if is_possible else leader)
            large = {*(np.bincount(outcomes) > k + 1).nonzero()[0].tolist()} - counted
            if not large:
                break
            if rows is None:
                rows, savings = self.cells(self.matrix, secrets), savings.astype(np.int32)
            counted |= large
            for outcome in large:
                sizes = count(rows == outcome)
                for found in levels[2:]:
                    savings -= np.maximum(sizes, found) - found
        return savings, levels

    def bound(self, secrets: Array) -> int:
        """The known bound: that of an accepted claim, or else of a scan."""
        if len(secrets) <= 2:  # only one secret can be found at the first guess
            return 2 * len(secrets) - 1
        key = secrets.tobytes()
        if key not in self.known:
            savings = self.scan(secrets)[0]
            self.known[key] = 3 * len(secrets) - int(savings[savings.argmax()])
        return self.known[key]

    def shortfalls(self, secrets: Array, bound: int, symmetries: Any) -> Iterator[tuple[int, int]]:
        """Each guess that the known bounds of its parts leave under `bound`, and by how much."""
        savings, levels = self.scan(secrets)
        self.known.setdefault(secrets.tobytes(), 3 * len(secrets) - int(savings.max()))
        guesses = secrets if self.pool == "possible" else np.arange(len(self.index))
        guesses = guesses[3 * len(secrets) - savings.astype(int) < bound]
        guesses = self.distinct(guesses, secrets, symmetries)
        for chunk in np.array_split(guesses, 1 + len(guesses) * len(secrets) // BLOCK):
            self.tick()
            for guess, cost, parts in self.splits(secrets, chunk, levels, bound):
                # Each part starts at its size bound. What is known already comes free.
                cost += sum(map(self.known.get, parts, parts.values())) - sum(parts.values())
                for part, floor in parts.items():
                    if cost >= bound:
                        break
                    if part not in self.known:
                        cost += self.bound(np.frombuffer(part, np.int32)) - floor
                if cost < bound:
                    yield guess, bound - cost

    def splits(
        self, secrets: Array, guesses: Array, levels: list[int], bound: int
    ) -> Iterator[tuple[int, int, dict[bytes, int]]]:
        """Each guess, with n plus its parts' size bounds. If that is under `bound`, also the
        parts that a scan might raise, each with its size bound."""
        n, outcomes = len(secrets), self.matrix[self.row.take(secrets)[:, None], guesses].T
        order = outcomes.argsort(1, kind="stable")
        members, outcomes = secrets[order].tobytes(), np.take_along_axis(outcomes, order, 1)
        # `members` has the set once for each guess, part by part.
        is_start = np.ones(outcomes.shape, bool)
        is_start[:, 1:] = outcomes[:, 1:] != outcomes[:, :-1]
        starts = np.flatnonzero(is_start)
        owners, sizes = starts // n, np.diff(starts, append=outcomes.size)
        floors = sum(np.maximum(sizes - found, 0) for found in levels)
        floors *= outcomes.ravel()[starts] != WIN
        costs = n + np.bincount(owners, floors).astype(int)
        # A guess that leaves the same set only adds n to the total, so it needs no bound.
        costs[owners[(sizes == n) & (floors > 0)]] = bound
        kept = np.flatnonzero((sizes > 2) & (costs[owners] < bound))
        # Scans gain most for their work on parts of about k secrets, and next on the largest.
        k = levels[2] if levels[2:] else n
        kept = kept[np.lexsort([-sizes[kept], abs(sizes[kept] - k) > k / 3])]
        parts: list[dict[bytes, int]] = [{} for _ in guesses]
        columns = (each[kept].tolist() for each in (owners, 4 * starts, 4 * sizes, floors))
        for owner, start, length, floor in zip(*columns, strict=True):
            parts[owner][members[start : start + length]] = floor
        return zip(guesses.tolist(), costs.tolist(), parts, strict=True)

    def distinct(self, guesses: Array, secrets: Array, symmetries: Any) -> Any:
        """The guesses that no chain of symmetries takes to an earlier one, of the same cost."""
        images = [self.relabel(each, secrets, secrets) for each in symmetries]
        first, before = np.arange(len(self.index)), np.arange(0)
        while not np.array_equal(first, before):
            before = first
            for image in images:
                first = np.minimum(first, first.take(image))
        return guesses[first[guesses] == guesses]

    def relabel(self, relabelling: Any, source: Array, target: Array) -> Array:
        """The image of each guess. Moving pegs and renaming symbols keeps parts as parts, under
        every rule here. So if it keeps the guesses too, it turns trees into equal trees."""
        pegs, symbols = relabelling
        for order, length in ((pegs, self.pegs), (symbols, len(self.symbols))):
            require(sorted(order) == list(range(length)), "a relabelling is no permutation")
        image = self.image(tuple(pegs), tuple(symbols))
        require(np.array_equal(np.sort(image[source]), target), "a relabelling misses its set")
        return image

    def _image(self, pegs: tuple[int, ...], symbols: tuple[int, ...]) -> Array:
        moved = np.array(symbols, np.uint8).take(self.guesses.take(pegs, 0))
        order = np.lexsort(moved[::-1])
        is_kept = np.array_equal(moved.take(order, 1), self.guesses)
        require(is_kept, "a relabelling changes the guesses")
        image = np.empty_like(order)
        image[order] = np.arange(len(order))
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
    key, bound = position.secrets.tobytes(), number(claim["bound"], "its bound", 2**31)
    for text, feedback in claim["moves"]:
        key = position.after(key, text, feedback)
    secrets = np.frombuffer(key, np.int32)
    require(len(secrets), "no secret fits its moves")
    if "like" in claim:
        twin, proven = earlier[number(claim["like"], "the claim that it is like", len(earlier) - 1)]
        position.relabel(claim["relabelling"], secrets, twin)
        require(bound <= proven, f"it says {bound}, but the claim that it is like says {proven}")
    else:
        for guess, short in position.shortfalls(secrets, bound, claim.get("symmetries", [])):
            moves = " ".join([*map("=".join, claim["moves"]), position.write(guess)])
            raise RefusedError(f"it says {bound}, but only {bound - short} is shown for {moves}")
    position.known[key] = max(bound, position.bound(secrets))
    earlier.append((secrets, bound))


def check(certificate: Any, report: Callable[[int], object] = lambda _: None) -> tuple[int, int]:
    """The total of the tree, and a total that no tree is under. Raises RefusedError.

    `report` is told again and again how many claims have been accepted.
    """
    accepted: list[tuple[Array, int]] = []
    with at("the file"):
        typed(certificate, FILE, "it")
        kind = certificate["format"], certificate["version"]
        require(kind == ("mmfast-certificate", 1), "it is not a certificate of version 1")
        total, lower = (number(certificate[key], key, 2**31) for key in ("total", "lower_bound"))
        claims = certificate["claims"]
    with at("the game"):
        position = Position(certificate["game"], certificate["moves"])
        position.tick = lambda: report(len(accepted))
    with at("the tree"):
        taken = replay(position, certificate["tree"])
        require(taken == total, f"it takes {taken} guesses, not {total}")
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
