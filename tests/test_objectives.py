"""Limits, worst case, best chance and duels, all through the one search."""

import random

import naive
import pytest
from samples import json_tree, play, random_position

from mmfast import Game, InputError, NoStrategyError, Strategy, UndecidedError
from mmfast.solve import thresholds
from mmfast.solve.exact import split_point

SEEDS = range(80)


def late_then_total(limit):
    return lambda guess: (guess > limit, guess)


@pytest.mark.parametrize("seed", SEEDS)
def test_limits_agree_with_the_naive_solver(seed):
    game, position, codes = random_position(4000 + seed)
    played, least_worst = len(position.moves), None
    for limit in range(1, len(codes) + 1):
        late, total = naive.least_cost(game, codes, late_then_total(limit))
        chance = position.build(objective="win-within", max_guesses=played + limit)
        assert (chance.wins, chance.total) == (len(codes) - late, total)
        if not late:
            least_worst = limit
            break
        with pytest.raises(NoStrategyError, match=f"within {played + limit} guess"):
            position.build(max_guesses=played + limit)
    for options in ({"max_guesses": played + least_worst}, {"objective": "worst-case"}):
        strategy = position.build(**options)
        assert (strategy.worst, strategy.total) == (least_worst, total)
        assert naive.replay(game, codes, json_tree(strategy)) == strategy.histogram


@pytest.mark.parametrize("seed", SEEDS)
def test_duels_agree_with_the_naive_solver(seed):
    game, position, codes = random_position(5000 + seed)
    opponent = game.start().build("minimax")
    theirs = [guess for guess, n in enumerate(opponent.histogram, 1) for _ in range(n)]
    played = len(position.moves)
    limit = random.Random(seed).choice([99, position.build(objective="worst-case").worst])

    def price(guess):
        halves_lost = sum(1 + (t < played + guess) - (t > played + guess) for t in theirs)
        return guess > limit, halves_lost, guess

    _, halves_lost, total = naive.least_cost(game, codes, price)
    reply = position.build(objective="duel", opponent=opponent, max_guesses=played + limit)
    assert (2 * reply.losses + reply.draws, reply.total) == (halves_lost, total)
    assert reply.wins + reply.draws + reply.losses == len(codes) * len(theirs)


@pytest.mark.parametrize("seed", range(12))
def test_sub_problems_at_any_depth_pay_that_depths_price(monkeypatch, tmp_path, seed):
    monkeypatch.setattr(split_point, "WHOLE_BRANCH", 2)
    monkeypatch.setattr(split_point, "WHOLE_REPLY", 2)
    game, position, _ = random_position(6000 + seed, most=60)
    chance = {"objective": "win-within", "max_guesses": len(position.moves) + 2 + seed % 2}
    duel = {"objective": "duel", "opponent": game.start().build("minimax")}
    for options in (chance, duel):
        shared = position.build(threads=3, checkpoint=tmp_path / options["objective"], **options)
        assert shared.export() == position.build(threads=1, **options).export()


@pytest.mark.parametrize(("name", "limit", "total"), [("4x6", 5, 5626), ("4x8", 6, 20473)])
def test_published_totals_within_a_limit(name, limit, total):
    strategy = Game.preset(name).start().build(max_guesses=limit)
    assert (strategy.total, strategy.worst, strategy.quality) == (total, limit, "optimal")


@pytest.mark.parametrize(
    ("name", "worst"), [("4x6", 5), ("4x7", 6), ("4x8", 6), ("bulls-and-cows", 7)]
)
def test_published_least_worst_cases(name, worst):
    assert Game.preset(name).start().build(objective="worst-case").worst == worst


def test_classic_within_four_is_impossible_and_has_a_best_chance(cli):
    refused = cli("build --max-guesses 4")
    assert refused.status == 1
    assert "win-within" in refused.err
    chance = cli("build --objective win-within --max-guesses 4 --json").json
    assert chance["wins"] == sum(chance["histogram"][:4])
    assert sum(Game().start().strategy().histogram[:4]) < chance["wins"] < 1296


def test_a_limit_counts_the_moves_already_played():
    position = play(Game(), "1123=2,1", "1221=3,0")
    assert (position.best().total, position.count()) == (6, 3)
    advice = position.best(max_guesses=4)
    assert (advice.total, advice.worst, advice.is_candidate) == (6, 2, False)
    for limit in (1, 2, 3):
        with pytest.raises(NoStrategyError):
            position.best(max_guesses=limit)


def test_a_duel_keeps_its_scores_in_a_file(tmp_path):
    start = Game(3, 5).start()
    start.build("minimax").save(tmp_path / "knuth.json")
    reply = start.build(objective="duel", opponent=tmp_path / "knuth.json")
    reply.save(tmp_path / "reply.h5")
    loaded = Strategy.load(tmp_path / "reply.h5")
    assert (loaded.wins, loaded.draws, loaded.losses) == (reply.wins, reply.draws, reply.losses)
    assert reply.wins > reply.losses


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"strategy": "minimax", "max_guesses": 5}, "cannot honour"),
        ({"strategy": "knuth", "objective": "worst-case"}, "cannot honour"),
        ({"objective": "win-within"}, "needs a number of guesses"),
        ({"objective": "duel"}, "go together"),
        ({"objective": "duel", "opponent": Game(2, 2).start().build()}, "another game"),
    ],
)
def test_senseless_combinations_are_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        Game().start().best(**options)


def test_auto_never_plays_a_duel_without_a_proof(monkeypatch):
    monkeypatch.setattr(thresholds, "AUTO_BUDGET", 1)
    with pytest.raises(UndecidedError):
        Game().start().best(objective="duel", opponent=Game().start().strategy())


@pytest.mark.parametrize("seed", range(60))
def test_a_forced_guess_keeps_to_the_limit_even_if_it_learns_nothing(seed):
    game, position, codes = random_position(8000 + seed, most=1 + seed % 4)
    first, played = random.Random(seed).choice(naive.pool(game) or codes), len(position.moves)
    for limit in range(1, len(codes) + 2):
        late, total = naive.least_cost(game, codes, late_then_total(limit), first)
        options = {"first": first, "max_guesses": played + limit}
        chance = position.best(objective="win-within", **options)
        assert (chance.wins, chance.total) == (len(codes) - late, total)
        if late:
            with pytest.raises(NoStrategyError):
                position.best(**options)
        else:
            assert position.best(**options).total == total
    assert position.best(objective="worst-case", first=first).guess == first


def test_a_table_that_always_finishes_in_time_has_the_best_chance():
    advice = Game(4, 10).start().best(objective="win-within", max_guesses=10)
    assert (advice.source, advice.quality, advice.wins) == ("table", "optimal", 10_000)
