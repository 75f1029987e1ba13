"""Random small games and positions, and ways to play them."""

import json
import random

import naive

from mmfast import Game

SHAPES = [(1, 5), (2, 3), (2, 5), (2, 7), (3, 2), (3, 3), (3, 4), (3, 5), (4, 2), (4, 3), (4, 4)]
SHAPES += [(4, 5), (5, 2), (5, 3), (6, 2), (8, 2)]


def random_game(draw):
    pegs, colors = draw.choice(SHAPES)
    settings = {
        "symbols": "".join(draw.sample("0123456"[:colors], colors)),
        "repeats": colors <= pegs or draw.random() < 0.6,
        "leading_zero": draw.random() < 0.6,
        "guesses": draw.choice(["legal", "legal", "any", "possible"]),
        "feedback": draw.choice(["standard"] * 4 + ["exact", "total"]),
    }
    game = Game(pegs, **settings)
    if draw.random() < 0.2:
        codes = naive.secrets(game)
        return Game(**settings, words=draw.sample(codes, min(len(codes), draw.randint(3, 30))))
    return game


def asymmetric_game(draw, kind):
    """A game whose feedback is naive, per-peg or custom, at times with words and guess words."""
    guesses = draw.choice(["legal", "legal", "any", "possible"])
    if kind == "custom":
        return random_table(draw, draw.randint(1, 9), draw.choice([1, 2, 2, 3, 4, 9]), guesses)
    pegs, colors = draw.choice(SHAPES)
    settings = {"symbols": "0123456"[:colors], "guesses": guesses, "feedback": kind}
    game = Game(
        pegs,
        repeats=colors <= pegs or draw.random() < 0.6,
        leading_zero=draw.random() < 0.6,
        **settings,
    )
    if draw.random() < 0.6:
        return game
    rows = naive.all_rows(game)
    words, more = (draw.sample(rows, min(len(rows), draw.randint(3, most))) for most in (30, 60))
    return Game(**settings, words=words, guess_words=more if draw.random() < 0.7 else None)


def random_table(draw, secrets, labels, guesses="legal", more=None):
    """Each guess has so many labels. Half the time few guesses share them, so they are many."""
    names = [f"n{number}" for number in range(secrets + (more or draw.choice([0, 3, 70, 70])))]
    kinds = draw.choice([1, 255 // labels])
    cells = {
        (guess, secret): f"L{row % kinds}.{draw.randrange(labels)}"
        for row, guess in enumerate(names)
        for secret in names[:secrets]
    }

    def function(guess, secret):
        return cells[guess, secret]

    game = Game.from_function(names[:secrets], function, names[secrets:])
    game = Game(**game.as_dict() | {"guesses": guesses})
    game.function = function
    return game


def random_position(seed, most=12, kind=None):
    """A game, its position after random rows, and the at most `most` secrets that fit."""
    draw = random.Random(seed)
    game = asymmetric_game(draw, kind) if kind else random_game(draw)
    position, codes = game.start(), naive.secrets(game)
    if kind == "custom":
        return game, position, codes
    rows = naive.all_rows(game)
    if game.feedback not in ("standard", "per-peg") or game.pegs < 3:
        most = min(most, 9)  # weak feedback leaves the naive solver too many subsets
    while len(codes) > most:
        guess = draw.choice(rows)
        feedback = naive.score(guess, draw.choice(codes), game.feedback)
        if feedback != naive.WIN:
            position = position.after(guess, feedback)
            codes = naive.split(guess, codes, game.feedback)[feedback]
    return game, position, codes


def similar_words(draw, count, letters="abcdefg"):
    """They share most of their letters, so hard mode often forbids the guess that parts them."""
    stems, words = ["".join(draw.choices(letters, k=4)) for _ in range(1 + count // 8)], set()
    while len(words) < count:
        stem, peg = draw.choice(stems), draw.choice([0, 0, 1, 3])
        words.add(stem[:peg] + draw.choice(letters + "hij") + stem[peg + 1 :])
    return sorted(words)


def play(game, *moves):
    position = game.start()
    for move in moves:
        position = position.after(move)
    return position


def json_tree(strategy):
    return json.loads(strategy.export("json"))["tree"]
