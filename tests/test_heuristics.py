"""The classic heuristics, and a user's own."""

from collections import Counter
from math import prod

import naive
import pytest
from samples import json_tree, play, random_position

from mmfast import Game, InputError, TooLargeError
from mmfast.solve.heuristic import one_ply

TOTALS = {"first": 7471, "minimax": 5801, "expected-size": 5696, "most-parts": 5668}
TOTALS |= {"entropy": 5722}
SCORES = {
    "minimax": max,
    "entropy": lambda sizes: prod(size**size for size in sizes),  # exact, unlike logarithms
    "expected-size": lambda sizes: sum(size * size for size in sizes),
    "most-parts": lambda sizes: -len(sizes),
}


@pytest.mark.parametrize("name", TOTALS)
def test_classic_totals_are_the_published_ones(name, backend, cli):
    strategy = Game().start().build(name).verify()
    assert (strategy.total, strategy.quality, strategy.source) == (TOTALS[name], "heuristic", name)
    advice = cli(f"next --strategy {name} --json").json
    assert (advice["guess"], advice["total"]) == (strategy.guess, TOTALS[name])


def test_knuth_histogram():
    assert Game().start().build("knuth").histogram == [1, 6, 62, 533, 694]


@pytest.mark.parametrize("seed", range(40))
def test_each_rule_agrees_with_its_naive_twin(seed):
    game, position, codes = random_position(seed, most=300)
    splits = {g: naive.split(g, codes, game.feedback) for g in naive.pool(game) or codes}
    for name, score in SCORES.items():
        best = min(
            splits, key=lambda g: (score(list(map(len, splits[g].values()))), g not in codes)
        )
        assert position.best(name).guess == position.best(score).guess == best
    assert position.best("first").guess == codes[0]
    assert position.best("random", seed=seed).guess in codes


@pytest.mark.parametrize("game", [Game(5, 5), Game(6, 3), Game(4, 6, feedback="exact")], ids=repr)
def test_minimax_sifts_out_no_guess_that_a_full_count_would_choose(game, backend):
    assert json_tree(game.start().build("minimax")) == json_tree(game.start().build(max))


def test_a_scoring_function_gets_sorted_sizes_and_builds_a_tree():
    seen = set()
    strategy = Game().start().build(lambda sizes: seen.add(sizes) or (sizes[0], 0.5))
    assert (strategy.total, strategy.source) == (5801, "custom")
    assert (625, 500, 150, 20, 1) in seen


@pytest.mark.parametrize("game", [Game(3, 3), Game(3, 3, feedback="total")])
def test_a_perverse_scoring_function_still_finishes(game):
    strategy = game.start().build(len)
    assert sum(naive.replay(game, naive.secrets(game), json_tree(strategy))) == 27


@pytest.mark.parametrize("value", [None, "3", float("nan"), (1, None), [1]])
def test_a_score_must_be_a_number(value):
    with pytest.raises(InputError, match="must always return a number"):
        Game().start().best(lambda sizes: value)


def test_an_error_in_a_scoring_function_reaches_its_author():
    with pytest.raises(ZeroDivisionError):
        Game().start().best(lambda sizes: 1 / 0)


@pytest.mark.parametrize(
    "moves", [(Game(), "1122=0,3"), (Game(8, 12), "ABCDEFGH=6,2"), (Game(2, 3), "12=0,1")]
)
def test_random_is_uniform_and_seeded(moves):
    position = play(*moves)
    codes = position.candidates()
    draws = Counter(position.best("random", seed=seed).guess for seed in range(50 * len(codes)))
    assert sorted(draws) == codes
    assert sum((count - 50) ** 2 / 50 for count in draws.values()) < 2 * len(codes) + 8
    built = position.build("random", seed=7).verify()
    assert built.guess == play(*moves).best("random", seed=7).guess


@pytest.mark.parametrize("name", SCORES)
def test_threads_do_not_change_a_guess(name):
    position = play(Game(5, 8), "11223=1,1")
    assert position.best(name, threads=1) == position.best(name, threads=3)


def test_6x9_gets_the_exact_rule_and_6x10_a_sample():
    assert play(Game(6, 9), "112233=1,1").best("minimax").source == "minimax"
    assert play(Game(6, 10), "112233=1,1").best().source == "sampled-minimax"
    assert Game(6, 10).start().best(max).source == "sampled-custom"


def test_too_much_work_for_the_exact_rule_is_sampled_and_says_so(monkeypatch):
    monkeypatch.setattr(one_ply, "ADVICE_BUDGET", 1000)
    start = Game(6, 7).start()
    assert (start.best().source, start.best("minimax").source) == ("sampled-minimax", "minimax")


@pytest.mark.parametrize("name", ["entropy", "first", "random"])
def test_a_tree_late_in_a_huge_game_replays(name):
    position = play(Game(8, 12), "ABCDEFGH=5,3")
    strategy = position.build(name).verify()
    assert (sum(strategy.histogram), strategy.guess) == (112, position.best(name).guess)


@pytest.mark.parametrize(
    ("game", "name", "message"),
    [
        (Game(8, 12), "entropy", "simulate a sample"),
        (Game(8, 12), "first", "simulate a sample"),
        (Game(8, 8, repeats=False, feedback="total"), "minimax", "40,320 anagrams"),
    ],
)
def test_a_tree_out_of_reach_is_refused(game, name, message):
    with pytest.raises(TooLargeError, match=message):
        game.start().build(name)


def test_a_seed_is_for_random_only(cli):
    result = cli("next --strategy entropy --seed 1")
    assert (result.status, "strategy random" in result.err) == (2, True)
