"""Slow, obvious twins of the scorer and the solvers. They share no code with mmfast."""

from collections import Counter, defaultdict
from functools import cache
from itertools import permutations, product

WIN = "win"


@cache
def score(guess, secret, kind="standard"):
    """Feedback as a move writes it."""
    if guess == secret:
        return WIN
    if callable(kind):
        return kind(guess, secret)
    if kind == "per-peg":
        return marks(guess, secret)
    exact = sum(g == s for g, s in zip(guess, secret, strict=True))
    common = (Counter(guess) & Counter(secret)).total()
    if kind == "naive":
        common = sum(g in secret for g in guess)
    return {"exact": f"{exact}", "total": f"{common}"}.get(kind, f"{exact},{common - exact}")


def marks(guess, secret):
    row = ["G" if g == s else "B" for g, s in zip(guess, secret, strict=True)]
    spare = Counter(s for s, mark in zip(secret, row, strict=True) if mark == "B")
    for peg, g in enumerate(guess):
        if row[peg] == "B" and spare[g]:
            row[peg] = "Y"
            spare[g] -= 1
    return "".join(row)


def all_rows(game):
    return ["".join(row) for row in product(game.symbols, repeat=game.pegs)]


def secrets(game):
    if game.words:
        return list(game.words)
    rows = all_rows(game) if game.repeats else map("".join, permutations(game.symbols, game.pegs))
    return [row for row in rows if game.leading_zero or row[0] != "0"]


def order(game):
    """The key that sorts codes as the game does."""
    if game.feedback == "custom":
        return game.symbols.index
    return lambda code: [game.symbols.index(symbol) for symbol in code]


def rule(game):
    """What `score` takes as its kind. The maker of a custom game leaves its function on it."""
    return getattr(game, "function", game.feedback)


def pool(game):
    """The guesses at the start, or None if only candidates may be guessed."""
    if game.guess_words and game.guesses in ("legal", "hard"):
        return sorted([*game.words, *game.guess_words], key=order(game))
    if game.guesses == "possible":
        return None
    return all_rows(game) if game.guesses == "any" else secrets(game)


def uses_hints(guess, played, row):
    """Wordle's hard mode: greens stay, and each letter comes as often as it was marked."""
    marked = Counter(letter for letter, mark in zip(played, row, strict=True) if mark != "B")
    greens_stay = all(g == p for g, p, mark in zip(guess, played, row, strict=True) if mark == "G")
    return greens_stay and not marked - Counter(guess)


def allowed(game, moves):
    """The guesses after these moves, or None if only candidates may be guessed."""
    if game.guesses != "hard":
        return pool(game)
    return [guess for guess in pool(game) if all(uses_hints(guess, *move) for move in moves)]


def fitting(game, moves):
    return [
        secret
        for secret in secrets(game)
        if all(score(guess, secret, rule(game)) == feedback for guess, feedback in moves)
    ]


def split(guess, codes, kind="standard"):
    parts = defaultdict(list)
    for code in codes:
        parts[score(guess, code, kind)].append(code)
    return parts


def least_cost(game, codes, price=lambda guess: (guess,), first=None):
    """The least sum of price(d) over secrets found at guess d, trying every guess everywhere.

    Prices are tuples, so that a second aim can break the first one's ties.
    """
    guesses = pool(game)

    @cache
    def ways_to_split(codes):
        splits = (split(guess, codes, rule(game)) for guess in guesses or codes)
        return {frozen(parts) for parts in splits if len(parts) > 1 or WIN in parts}

    def frozen(parts):
        return frozenset((key == WIN, tuple(part)) for key, part in parts.items())

    def cost_of(parts, turn):
        costs = [price(turn) if won else best(part, turn + 1) for won, part in parts]
        return tuple(map(sum, zip(*costs, strict=True)))

    @cache
    def best(codes, turn):
        return min(cost_of(parts, turn) for parts in ways_to_split(codes))

    if first:
        return cost_of(frozen(split(first, codes, rule(game))), 1)
    return best(tuple(codes), 1)


def best_tree(game, codes, moves=(), weight=lambda code: 1, limit=None):
    """The least total of any tree within the limit, and the least worst case of those; or None."""

    def after(guesses, played, row):
        if game.guesses != "hard":
            return guesses
        return tuple(guess for guess in guesses if uses_hints(guess, played, row))

    @cache
    def best(codes, guesses, left):
        if left == 0:
            return None
        found = []
        for guess in guesses or codes:
            parts = split(guess, codes, rule(game))
            if parts.pop(WIN, None) or len(parts) > 1:
                below = [
                    best(tuple(part), after(guesses, guess, row), left and left - 1)
                    for row, part in parts.items()
                ]
                if None not in below:
                    total = sum(map(weight, codes)) + sum(total for total, _ in below)
                    found.append((total, 1 + max((worst for _, worst in below), default=0)))
        return min(found, default=None)

    return best(tuple(codes), tuple(allowed(game, moves) or ()), limit)


def minimax(game, codes, moves=()):
    def standing(guess):
        return max(map(len, split(guess, codes, rule(game)).values())), guess not in codes

    return min(allowed(game, moves) or codes, key=standing)


def replay(game, codes, tree, moves=()):
    """The histogram of a JSON tree, which must be legal, complete and free of dead branches."""
    found, guesses = Counter(), set(pool(game) or ())
    pending = [(tree, codes, 1, moves)]
    while pending:
        node, codes, turn, moves = pending.pop()
        assert node["guess"] in (guesses or codes)
        assert game.guesses != "hard" or all(uses_hints(node["guess"], *move) for move in moves)
        parts = split(node["guess"], codes, rule(game))
        found[turn] += len(parts.pop(WIN, ()))
        assert parts.keys() == node.get("next", {}).keys()
        for key, part in parts.items():
            pending.append((node["next"][key], part, turn + 1, [*moves, (node["guess"], key)]))
    return [found[turn] for turn in range(1, max(found) + 1)]
