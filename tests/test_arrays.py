"""Codes as arrays, and NumPy's values wherever their plain kin are taken."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import mutually_broadcastable_shapes

import mmfast
from mmfast import Game, InputError, TooLargeError

NUMBERS = Game.from_function(range(70), lambda guess, secret: (guess > secret, secret % 3), [99])
GAMES = [
    Game(),
    Game(3, symbols="red,green,blue", feedback="total"),
    Game(3, 4, feedback="naive"),
    Game(6, 2, feedback="per-peg"),
    Game(words=["cat", "cot", "tac"], guess_words=["act"], feedback="per-peg"),
    NUMBERS,
]


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_arrays_agree_with_the_matrix(game):
    matrix, start = game.matrix(), game.start()
    assert game.decode(matrix.secrets) == start.candidates()
    assert np.array_equal(game.encode(start.candidates()), matrix.secrets)
    assert np.array_equal(start.candidate_array(), matrix.secrets)
    scores = game.score_many(matrix.guesses[:, None], matrix.secrets)
    assert (scores.dtype, scores.tolist()) == (matrix.feedback.dtype, matrix.feedback.tolist())
    assert game.score(matrix.guesses[-1], matrix.secrets[1]) == game.outcomes[scores[-1, 1]]


@settings(max_examples=60)
@given(
    st.sampled_from(GAMES),
    mutually_broadcastable_shapes(num_shapes=2, min_side=0, max_side=4, max_dims=3),
    st.booleans(),
)
def test_scores_broadcast(game, shapes, by_blocks):
    codes, draw = game.start().candidate_array(), np.random.default_rng(0).integers
    guesses, secrets = (codes[draw(len(codes), size=shape)] for shape in shapes.input_shapes)
    with pytest.MonkeyPatch.context() as patch:
        for name in ("GUESSES", "SECRETS", "CELLS") if by_blocks else ():
            patch.setattr(f"mmfast.solve.broadcast.FEWEST_{name}", 1)
        scores = game.score_many(guesses, secrets)
    assert scores.shape == shapes.result_shape
    guesses, secrets = np.broadcast_arrays(guesses, secrets)
    for at in np.ndindex(scores.shape):
        assert game.outcomes[scores[at]] == game.score(
            game.decode(guesses[at]), game.decode(secrets[at])
        )


def test_text_keeps_its_shape():
    game = Game()
    assert game.encode("1123").tolist() == [0, 0, 1, 2]
    assert game.encode([]).shape == (0, 4)
    assert game.decode(game.encode(np.array([["1123"], ["6654"]]))) == [["1123"], ["6654"]]
    assert game.score_many("1123", ["1123", "4444"]).tolist() == [13, 0]


def test_a_row_of_bytes_is_indices_and_a_list_is_symbols():
    game = Game()
    row = game.matrix().guesses[266]
    assert game.start().after(row, (0, 0)).moves[0][0] == "2233"
    assert game.start().after(row.tolist(), (0, 0)).moves[0][0] == "1122"
    assert game.decode(game.encode([row, row.tolist()])) == ["2233", "1122"]


def test_wider_integers_are_never_read_in_two_ways():
    game, numbers = Game(), np.array([1, 1, 2, 3])
    assert game.start().after(numbers, (0, 0)).moves[0][0] == "1123"
    assert game.decode(game.encode(numbers)) == "1123"
    assert game.decode(game.encode(numbers.reshape(1, 1, 4))) == [["1123"]]
    for call in (
        lambda: game.score_many(numbers, "1123"),
        lambda: game.score_many("1123", numbers[None]),
        lambda: NUMBERS.score_many(np.array([0, 5]), "1"),
    ):
        with pytest.raises(InputError, match="symbols, or their indices"):
            call()
    # Here only one reading is possible, or both are the same.
    assert game.score_many(np.array([0, 0, 1, 2]), "1123") == 13
    assert Game(symbols="ABCDEF").score_many(numbers, "BBCD") == 13
    assert Game(4, 10).score_many(numbers, "1123") == 13


class Tag:
    """Written alike, whatever its value."""

    def __init__(self, value):
        self.value = value

    def __eq__(self, other):
        return self.value == other.value

    def __str__(self):
        return "tag"


def refilled(value, reused=[]):  # noqa: B006
    reused[:] = [value]
    return reused


@pytest.mark.parametrize(
    "label",
    [
        lambda value, flip: float(value) if flip else value,
        lambda value, flip: (frozenset if flip else set)([value, 8, 16][:: 1 if flip else -1]),
        lambda value, flip: Counter([value, "x"][:: 1 if flip else -1]),
        lambda value, flip: np.array([value], float if flip else int),
        lambda value, flip: [1, "1", (1,)][value],
        lambda value, flip: Tag(value),
        lambda value, flip: refilled(value),
    ],
)
def test_labels_are_told_apart_by_equality(label):
    plain = Game.from_function(range(20), lambda g, s: (g + s * s // 3) % 3)
    game = Game.from_function(range(20), lambda g, s: label((g + s * s // 3) % 3, s % 2))
    assert len(game.outcomes) == len(plain.outcomes) == 4
    assert game.start().build().total == plain.start().build().total


def test_what_equality_cannot_tell_is_refused():
    class Plain:
        def __str__(self):
            return "no"

    for label in (Plain, lambda: float("nan"), lambda: (np.arange(2), 1)):
        with pytest.raises(InputError, match="compared with =="):
            Game.from_function([*"abc"], lambda guess, secret, label=label: label())
    with pytest.raises(InputError, match="given twice"):
        Game.from_function([1, 2], lambda *pair: 0, ["1"])
    alike = Game.from_function([*"abc"], lambda guess, secret: 1 if secret == "b" else "1")
    with pytest.raises(InputError, match=r"'1 \(int 1\)', '1 \(str 2\)'"):
        alike.start().after("a", 1)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Game().decode([[0, 0, 0, 6]]), "0 to 5"),
        (lambda: Game().decode([0, 0, 0, -1]), "0 to 5"),
        (lambda: Game().decode([[0, 0, 0]]), "4 along"),
        (lambda: Game().decode([[0, 0, 0, 0], [0]]), "lengths"),
        (lambda: Game().decode(np.zeros(4)), "whole numbers"),
        (lambda: Game().encode(None), "a list"),
        (lambda: Game().score_many(["1111"] * 2, ["1111"] * 3), "broadcast"),
        (lambda: NUMBERS.score_many("1", "99"), "no secret"),
        (lambda: NUMBERS.decode([9, 9]), "no guess"),
        (lambda: Game().review(None), "a list"),
        (lambda: Game().start().rank(np.array(3)), "a list"),
        (lambda: Game(np.True_), "whole number"),
        (lambda: Game(np.array([4, 4])), "whole number"),
        (lambda: Game(repeats=np.array([True, False])), "true or false"),
        (lambda: Game().start().best(np.array(["auto", "auto"])), "strategy"),
    ],
)
def test_the_rest_is_refused(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_scores_past_the_memory_are_refused():
    codes = np.broadcast_to(np.zeros(4, np.uint8), (1 << 22, 4))
    with pytest.raises(TooLargeError):
        Game().score_many(codes[:, None], codes)


@pytest.mark.parametrize("odd", [(1.0, 0.0), (True, False)])
def test_what_is_accepted_does_not_depend_on_what_came_before(odd):
    start = Game().start()
    start.after("1123", (1, 0))
    with pytest.raises(InputError):
        start.after("1123", odd)


SMALL = Game(3, 4).start()


@pytest.mark.parametrize(
    "call",
    [
        lambda k: Game(k(3), k(4), repeats=k(False), leading_zero=k(True), guesses=k("any")),
        lambda k: Game(2, symbols=k(["a", "b"])),
        lambda k: Game(2, symbols=k([1, 2, 3])),
        lambda k: Game(words=k(["cat", "cot"]), guess_words=k(["act"])),
        lambda k: Game.from_function(k([1, 2, 3]), max, k([0])),
        lambda k: SMALL.game.score(k([1, 2, 3]), k(["1", "1", "2"])),
        lambda k: SMALL.after(k("112"), k([1, 0])),
        lambda k: SMALL.after("112", (k(1), k(0))),
        lambda k: SMALL.after(k(["112", "1,0"])),
        lambda k: Game(feedback="exact").start().after("1122", k(1)),
        lambda k: SMALL.candidates(k(3)),
        lambda k: SMALL.rank(k(["112", "123"]), top=k(2)).as_dict(),
        lambda k: SMALL.best(k("auto"), max_guesses=k(4), first=k([1, 1, 2]), threads=k(1)),
        lambda k: SMALL.best("random", seed=k(3)),
        lambda k: SMALL.build(time=k(30.0), memory=k(64)).total,
        lambda k: SMALL.build().export(depth=k(1)),
        lambda k: [each.as_dict() for each in SMALL.game.review(k([["112=1,0", "123=1,0"]]))],
        lambda k: mmfast.simulate(SMALL.game, "random", games=k(5), seed=k(1)).histogram,
    ],
)
def test_numpy_values_are_their_plain_kin(call):
    assert call(lambda value: np.array(value)[()]) == call(lambda value: value)
