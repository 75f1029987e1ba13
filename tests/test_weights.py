"""Solving and grading where some secrets are likelier than others, against the naive solver."""

import json
import pickle
from collections import Counter
from functools import cache
from math import log2
from random import Random

import naive
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mmfast import (
    FeedbackMatrix,
    FormatError,
    Game,
    InputError,
    NoStrategyError,
    Strategy,
    simulate,
)

WORDS = ["bat", "cat", "hat", "mat", "cot", "hot", "tot", "tab", "cab", "ham", "mob", "boa", "oat"]
OTHERS = ["ohm", "tam", "bob", "mac"]
LISTS = {"words": WORDS, "guess_words": OTHERS}
GAMES = [
    {"pegs": 2, "colors": 4},
    {"pegs": 3, "colors": 2},
    {"pegs": 2, "colors": 4, "guesses": "possible"},
    {"pegs": 2, "colors": 4, "repeats": False, "guesses": "any"},
    {"pegs": 2, "colors": 3, "feedback": "exact"},
    {"pegs": 2, "colors": 3, "feedback": "total"},
    {"pegs": 2, "colors": 4, "feedback": "naive"},
    {**LISTS, "feedback": "per-peg"},
    {**LISTS, "feedback": "per-peg", "guesses": "hard"},
]
RHYMES = {"batch": 50_000, "hatch": 3, "match": 7, "watch": 900_000}


@st.composite
def positions(draw, games=GAMES):
    """A weighted game after up to one move, with the naive solver's view of it."""
    rules = draw(st.sampled_from(games))
    codes = naive.secrets(Game(**rules))
    values = st.sampled_from(draw(st.sampled_from([(0, 1), (0, 1, 1, 2, 9, 500), (0.25, 1.5, 7)])))
    weights = {code: draw(values) for code in codes} | {draw(st.sampled_from(codes)): 1}
    game = Game(**rules, weights=weights)
    guess, secret = draw(st.sampled_from(codes)), draw(st.sampled_from(codes))
    is_start = guess == secret or draw(st.booleans())
    moves = [] if is_start else [(guess, naive.score(guess, secret, game.feedback))]
    position = game.start().after(*moves[0]) if moves else game.start()
    return position, naive.fitting(game, moves), moves, weights


def found_at(strategy):
    """The guess at which the exported tree finds each secret."""
    game, found = strategy.game, {}
    pending = [(json.loads(strategy.export())["tree"], strategy.position.candidates(), 1)]
    while pending:
        node, codes, turn = pending.pop()
        parts = naive.split(node["guess"], codes, game.feedback)
        found |= dict.fromkeys(parts.pop(naive.WIN, ()), turn)
        pending += [(node["next"][key], part, turn + 1) for key, part in parts.items()]
    return found


def total_by_replay(strategy, weights):
    return sum(weights[code] * turn for code, turn in found_at(strategy).items())


def random_weights(game, seed):
    chance = Random(seed)
    return {code: chance.choice([0, 1, 1, 2, 30, 31]) for code in naive.secrets(game)}


@settings(max_examples=150)
@given(positions(), st.sampled_from([None, None, 2, 3, 4]), st.sampled_from(["auto", "optimal"]))
def test_the_least_total(case, left, strategy):
    position, codes, moves, weights = case
    best = naive.best_tree(position.game, codes, moves, weights.get, left)
    options = {"max_guesses": left and left + len(moves)}
    if best is None:
        with pytest.raises(NoStrategyError):
            position.best(strategy, **options)
        return
    advice, tree = position.best(strategy, **options), position.build(**options).verify()
    assert (advice.total, advice.quality, advice.remaining) == (best[0], "optimal", len(codes))
    assert tree.total == tree.lower_bound == total_by_replay(tree, weights) == best[0]
    assert advice.weight == tree.weight == sum(map(weights.get, codes))
    assert sum(tree.histogram) == len(codes)
    if advice.weight:
        assert advice.mean == tree.mean == pytest.approx(best[0] / advice.weight)


@settings(max_examples=60)
@given(positions())
def test_the_least_worst_case(case):
    position, codes, moves, weights = case
    trees = (naive.best_tree(position.game, codes, moves, weights.get, n) for n in range(1, 20))
    total, worst = next(filter(None, trees))
    for result in position.best(objective="worst-case"), position.build(objective="worst-case"):
        assert (result.total, result.worst, result.quality) == (total, worst, "optimal")


@settings(max_examples=60)
@given(positions(GAMES[:-1]), st.integers(1, 3))
def test_the_best_chance(case, left):
    position, codes, moves, weights = case
    game = position.game

    @cache
    def most(codes, left):
        splits = (naive.split(each, codes, game.feedback) for each in naive.pool(game) or codes)
        return left and max(
            sum(
                weights[part[0]] if key == naive.WIN else most(tuple(part), left - 1)
                for key, part in parts.items()
            )
            for parts in splits
        )

    options = {"objective": "win-within", "max_guesses": left + len(moves)}
    tree = position.build(**options)
    in_time = sum(weights[code] for code, turn in found_at(tree).items() if turn <= left)
    assert position.best(**options).wins == tree.wins == in_time == most(tuple(codes), left)


@settings(max_examples=60)
@given(positions())
def test_rankings_and_given_first_guesses(case):
    position, codes, moves, weights = case
    game, weight = position.game, sum(map(weights.get, codes))

    def total_after(guess):
        parts = naive.split(guess, codes, game.feedback)
        parts.pop(naive.WIN, None)
        trees = (
            naive.best_tree(game, part, [*moves, (guess, key)], weights.get)
            for key, part in parts.items()
        )
        return weight + sum(total for total, _ in trees)

    rows = position.rank(top=4).guesses
    assert rows[0].total == naive.best_tree(game, codes, moves, weights.get)[0]
    assert [row.mean for row in rows] == sorted(row.mean for row in rows)
    for row in rows:
        assert row.total == total_after(row.guess) == position.best(first=row.guess).total
        if weight:
            parts = naive.split(row.guess, codes, game.feedback).values()
            chances = [sum(map(weights.get, part)) / weight for part in parts]
            assert row.mean == pytest.approx(row.total / weight)
            assert row.bits == pytest.approx(-sum(p * log2(p) for p in chances if p))


@settings(max_examples=60)
@given(positions(), st.sampled_from(["minimax", "entropy", "expected-size", "first", "random"]))
def test_a_heuristics_tree_and_its_losses(case, name):
    position, codes, moves, weights = case
    tree = position.build(name).verify()
    assert tree.total == total_by_replay(tree, weights)
    assert position.best(name).guess == tree.guess
    least = naive.best_tree(position.game, codes, moves, weights.get)[0]
    assert sum(loss["guesses"] for loss in tree.against_best()) == tree.total - least


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", ["entropy", "expected-size"])
@pytest.mark.parametrize("rules", [{"colors": 4}, {"colors": 3, "pegs": 6, "feedback": "per-peg"}])
def test_heuristics_go_by_each_parts_weight(rules, name, seed):
    codes = naive.secrets(Game(**rules))
    # The first weights have many symmetries, and the others have none.
    weights = {code: 9 ** code.count("3") for code in codes}
    weights = random_weights(Game(**rules), seed) if seed else weights
    game = Game(**rules, weights=weights)

    def score(guess):
        parts = naive.split(guess, codes, game.feedback).values()
        masses = [(sum(map(weights.get, part)), len(part)) for part in parts]
        return sum(m * (log2(m) if name == "entropy" else size) for m, size in masses if m)

    least = min(map(score, codes[:: 1 if game.pegs == 4 else 23]))
    assert score(game.start().best(name).guess) <= least * (1 + 1e-7)


@pytest.mark.parametrize("name", ["auto", "minimax", "entropy", "most-parts", "first", max])
def test_the_likelier_of_two_comes_first(name):
    game = Game(words=RHYMES, feedback="per-peg", weights=RHYMES)
    pair = game.start().after("hatch=BGGGG").after("match=BGGGG")
    assert pair.best(name).guess == pair.build(name).guess == "watch"
    tree = game.start().after("hatch=BGGGG").build(name, first="match")
    assert found_at(tree) == {"match": 1, "watch": 2, "batch": 3}


def test_wieners_total():
    game = Game(weights={symbol * 4: 0 for symbol in "123456"}, default_weight=1)
    tree = game.start().build()
    assert (tree.total, tree.weight, tree.quality) == (5600, 1290, "optimal")
    assert game.start().best().source != "table"


@pytest.mark.parametrize("weight", [1, 3, 0.5])
def test_equal_weights_are_answered_by_the_table(weight):
    start = Game(weights=lambda _: weight).start()
    advice, tree = start.best(), start.strategy()
    assert (advice.total, advice.mean, advice.source) == (5625 * weight, 5625 / 1296, "table")
    assert (tree.total, tree.lower_bound) == (5625 * weight, 5625 * weight)
    assert start.after("1123=1,1").rank(top=1).guesses[0].total == weight * (
        Game().start().after("1123=1,1").best().total
    )


def test_only_secrets_of_no_weight_are_left():
    position = Game(weights={"1111": 1}, default_weight=0).start().after("1123=0,1")
    plain = Game().start().after("1123=0,1").best()
    for result in position.best(), position.build(), position.rank().guesses[0]:
        assert (result.total, result.mean) == (0, plain.mean)
    assert set(position.chances()) == {1 / plain.remaining}
    assert simulate(position).mean == plain.mean
    assert simulate(position, "random", games=5).games == 5
    assert position.best(objective="win-within", max_guesses=3).wins == 0


def test_rare_secrets_keep_their_precision_once_the_likely_are_out():
    weights = {"hatch": 1, "batch": 1e-40, "match": 2e-40, "watch": 7e-40}
    position = Game(words=weights, feedback="per-peg", weights=weights).start().after("hatch=BGGGG")
    assert (position.best().guess, position.best().mean) == ("watch", pytest.approx(1.4))
    assert position.chances() == pytest.approx([0.7, 0.2, 0.1])


def test_candidates_come_likeliest_first():
    position = Game(2, 2, weights={"21": 6, "11": 0}, default_weight=2).start()
    assert position.candidates() == ["21", "12", "22", "11"]
    assert position.game.decode(position.candidate_array()) == position.candidates()
    assert (position.candidates(2), position.chances(2)) == (["21", "12"], [0.6, 0.2])
    assert position.profile_chances("11") == {(0, 0): 0.2, (1, 0): 0.8, (2, 0): 0}


def test_a_huge_game_with_a_few_weights():
    weights = {"1234567890": 10**10, "0987654321": 5 * 10**9}
    start = Game(10, 10, weights=weights, default_weight=1).start()
    assert start.candidates(3) == [*weights, "0000000000"]
    assert start.chances(2) == pytest.approx([0.4, 0.2])
    assert start.profile_chances("1234567890")[10, 0] == pytest.approx(0.4)
    assert start.best("first").guess == "1234567890"
    drawn = Counter(start.best("random", seed=seed).guess for seed in range(200))
    assert 60 < drawn["1234567890"] < 100
    assert 25 < drawn["0987654321"] < 55
    assert start.best("entropy").source == "sampled-entropy"


def test_a_huge_position_is_ranked_with_its_likely_secrets():
    start = Game(8, 10, weights={"19841984": 10**9}, default_weight=1).start()
    assert "19841984" in [row.guess for row in start.rank(top=2).guesses]


def test_auto_does_not_pass_over_a_likely_secret_in_a_huge_game():
    advice = Game(8, 10, weights={"19841984": 10**9}, default_weight=1).start().best()
    assert (advice.guess, advice.source) == ("19841984", "weighted-entropy")


def test_simulations_follow_the_weights():
    game = Game(3, 4, weights=random_weights(Game(3, 4), 1))
    for name in "auto", "entropy":
        tree, exact = game.start().strategy(name), simulate(game, name)
        assert (exact.total, exact.mean, exact.games) == (tree.total, tree.mean, 64)
        drawn = simulate(game, name, games=4000)
        assert abs(drawn.mean - exact.mean) < 4 * drawn.stderr
        assert abs(exact.mean - tree_mean_without_weights(tree)) > 8 * drawn.stderr
    certain = Game(3, 4, weights={"123": 5}, default_weight=0)
    assert simulate(certain, "random", games=30).histogram == (30,)
    assert (simulate(certain, "random").total, simulate(certain, "random").mean) == (5, 1)


def tree_mean_without_weights(tree):
    return sum(found_at(tree).values()) / sum(tree.histogram)


def test_an_explanation_compares_weighted_totals():
    game = Game(words=RHYMES, guess_words=["whomb"], feedback="per-peg", weights=lambda _: 2.5)
    why = game.start().explain(game.start().best())
    assert (why.guess, why.figure, why.candidate_figure) == ("whomb", 20, 25)
    assert "2.000 guesses on average against 2.500" in str(why)


@pytest.mark.parametrize("threads", [1, 2])
def test_checkpoints_threads_matrices_and_time(tmp_path, threads):
    weights = random_weights(Game(4, 4), 2)
    start, log = Game(4, 4, weights=weights).start(), tmp_path / "proof.log"
    total = start.build(threads=1).total
    for options in [{"checkpoint": log}] * 2 + [{"matrix": Game(4, 4).matrix()}, {"time": 30}]:
        tree = start.build(threads=threads, **options)
        assert (tree.total, total_by_replay(tree, weights), tree.quality) == (
            total,
            total,
            "optimal",
        )
    for other in Game(4, 4), Game(4, 4, weights=random_weights(Game(4, 4), 3)):
        with pytest.raises(FormatError, match="checkpoint of other"):
            other.start().build(checkpoint=log)


@pytest.mark.parametrize("suffix", [".json", ".h5"])
def test_files_keep_the_weights(tmp_path, suffix):
    game = Game(3, 3, weights={"123": 2.5, "111": 0}, default_weight=0.1)
    tree = game.start().build()
    tree.save(path := tmp_path / f"tree{suffix}")
    loaded = Strategy.load(path)
    assert loaded.game == game == pickle.loads(pickle.dumps(game)) == Game(**game.as_dict())
    assert (loaded.total, loaded.export()) == (tree.total, tree.export())
    assert json.loads(tree.export())["version"] == 3
    with pytest.raises(InputError, match="the strategy is for"):
        Strategy.load(path, Game(3, 3))
    later = game.start().after(tree.guess, game.score(tree.guess, "333"))
    assert tree.at(later).total == tree.advise(later).total == later.best().total


@pytest.mark.parametrize(("format", "suffix"), [("csv", ".csv"), ("knuth", ".knuth")])
def test_files_without_rules_are_read_for_a_weighted_game(tmp_path, format, suffix):
    game = Game(3, 3, weights={code: int(code[::-1]) for code in naive.secrets(Game(3, 3))})
    tree = game.start().build()
    tree.save(path := tmp_path / f"tree{suffix}")
    assert Strategy.load(path, game).total == tree.total


def test_captions_give_the_weighted_total():
    tree = Game(words=RHYMES, feedback="per-peg", weights=RHYMES).start().build()
    for text in tree.export("text").decode(), tree.export("dot").decode(), tree._repr_html_():
        assert "Total 1,000,033 over 4 secrets of weight 950,010: 1.053 guesses" in text
    assert "Total" not in tree.export("text", depth=1).decode()


def test_a_matrix_holds_no_weights(tmp_path):
    Game(2, 3, weights={"12": 4}, default_weight=1).save_matrix(path := tmp_path / "matrix.h5")
    assert FeedbackMatrix.load(path).game == Game(2, 3)


def test_duels_and_certificates_decline(tmp_path):
    start = Game(2, 3, weights={"12": 4}, default_weight=1).start()
    with pytest.raises(InputError, match="equally likely"):
        start.best(objective="duel", opponent=start.build())
    with pytest.raises(InputError, match="equally likely"):
        start.certify(tmp_path / "proof.json")


def test_a_rule_of_your_own():
    game = Game.from_function(range(7), lambda a, b: a < b, weights={6: 100}, default_weight=1)
    assert (game.start().best().guess, Game(**game.as_dict())) == ("6", game)
