"""Enumeration, counting and sampling candidates, and playing, where no list of all codes fits."""

import random
from collections import Counter

import naive
import pytest
from samples import play, random_game

from mmfast import ContradictionError, Game, TooLargeError, UndecidedError
from mmfast._core.enumerate.backtrack import Backtracker
from mmfast._core.enumerate.clues import Clues
from mmfast._core.enumerate.meet_in_the_middle import TailTable
from mmfast._core.enumerate.multisets import Multisets
from mmfast._core.enumerate.sampler import Sampler
from mmfast._core.meter import Meter
from mmfast.candidates import enumeration
from mmfast.candidates.annealing import anneal
from mmfast.candidates.formulas import opening_profile
from mmfast.candidates.pool import may_guess
from mmfast.rules import each_code


def random_moves(game, count, seed):
    """A secret, and the position after so many random guesses at it."""
    draw, position = random.Random(seed), game.start()
    secret = draw.choices(game.symbols, k=game.pegs)
    for _ in range(count):
        guess = draw.choices(game.symbols, k=game.pegs)
        position = position.after(guess, game.score(guess, secret))
    return game._alphabet.write(game._read(secret)[0]), position


def small_position(seed):
    draw = random.Random(seed)
    while (game := random_game(draw)).words:
        pass
    position, secret = game.start(), draw.choice(naive.secrets(game))
    for guess in draw.choices(naive.all_rows(game), k=draw.choice([0, 1, 1, 2, 3, 10, 20])):
        feedback = naive.score(
            guess, secret if draw.random() < 0.95 else guess[::-1], game.feedback
        )
        if "," in feedback and draw.random() < 0.4:
            feedback = draw.choice([f"?,{feedback[-1]}", f"{feedback[0]},?"])
        position = position if feedback == naive.WIN else position.after(guess, feedback)
    return game, position


@pytest.mark.parametrize("seed", range(150))
def test_every_way_of_searching_finds_the_same_codes(seed):
    game, position = small_position(seed)
    rules, moves, meter = game._rules, position._moves, Meter()
    expected = [
        code
        for code in (game._read(secret)[0] for secret in naive.secrets(game))
        if all(rules.rule.score(move.guess, code) in move.outcomes for move in moves)
    ]
    clues = Clues(rules, moves)
    multisets = Multisets(clues, meter)
    runs = [Backtracker(clues, meter, 10**6) for _ in range(3)]
    runs[0].run_in_order()
    runs[1].run_through(multisets)
    runs[2].run_in_order(TailTable(clues, meter) if game.feedback == "exact" else None)
    assert [each_code(backtracker.codes(), game.pegs) for backtracker in runs] == [expected] * 3
    for source in (None, multisets):
        drawn = Sampler(clues, meter, seed).draw(20 * len(expected) + 1, 50_000, source)
        assert sorted(set(each_code(drawn, game.pegs))) == expected
    if seed % 10 == 0:
        assert anneal(rules, clues, meter, 1)[0] <= set(expected)


@pytest.mark.parametrize("seed", range(60))
def test_formulas_for_the_start_agree_with_a_list(seed):
    game, _ = small_position(seed)
    secrets, guess = naive.secrets(game), random.Random(seed).choice(naive.all_rows(game))
    assert game.start().grid() == [Counter(column) for column in zip(*secrets, strict=True)]
    code, rules = game._read(guess)[0], game._rules
    outcomes = Counter(rules.rule.score(code, game._read(secret)[0]) for secret in secrets)
    assert opening_profile(rules, code) == outcomes


def test_the_start_of_the_largest_game_is_exact():
    start = Game(16, 64).start()
    assert (start.count(), start.estimated()) == (64**16, False)
    assert sum(start.profile([*range(1, 17)]).values()) == 64**16
    assert start.candidates(2) == ["1 " * 15 + "1", "1 " * 15 + "2"]


@pytest.mark.parametrize("feedback", [(0, 0), (1, 3), (2, 2), (0, 6), (4, 4), (5, 0)])
def test_a_count_is_exact_or_says_that_it_is_a_close_estimate(feedback):
    start = Game(8, 12).start()
    truth, position = start.profile("AABBCDEF")[feedback], start.after("AABBCDEF", feedback)
    assert position.estimated() == (truth > enumeration.MOST_LISTED)
    assert position.count() == pytest.approx(truth, rel=0.04 * position.estimated())
    assert sum(position.profile("ABCDEFGH").values()) == position.count()
    assert {sum(peg.values()) for peg in position.grid()} == {position.count()}
    lowest = position.candidates(5)
    assert lowest == sorted(set(lowest))
    assert [start.game.score("AABBCDEF", code) for code in lowest] == [feedback] * 5


@pytest.mark.parametrize("moves", [4, 7])
def test_annealing_estimates_a_count_roughly(moves):
    _, position = random_moves(Game(8, 12), moves, 1)
    rules = position.game._rules
    found, count = anneal(rules, Clues(rules, position._moves), Meter(), 4_000_000_000)
    assert found
    assert all(map(position._candidates().holds, found))
    assert count == pytest.approx(position.count(), rel=0.5)


def test_sixteen_digits_from_22_clues_of_exact_matches(cli):
    secret, position = random_moves(Game(16, 10, feedback="exact"), 22, 4)
    moves = " ".join(f"{guess}={feedback.exact}" for guess, feedback in position.moves)
    found = cli(f"candidates -g 16x10 --feedback exact --json {moves}").json
    assert not found["estimated"]
    assert secret in found["candidates"]
    assert found["candidates"] == sorted(set(found["candidates"]))
    assert len(found["candidates"]) == found["count"]
    for guess, feedback in position.moves:
        assert {naive.score(guess, code, "exact") for code in found["candidates"]} == {
            str(feedback.exact)
        }


@pytest.mark.parametrize(
    ("game", "secret", "strategy"),
    [
        (Game(10, 12), "LAJBBKCFFA", "auto"),
        (Game(8, 12, guesses="possible"), "LAJBBKCF", "entropy"),
        (Game(8, 10, repeats=False, leading_zero=False), "10928374", "most-parts"),
        (Game(8, 12), "LAJBBKCF", "first"),
    ],
)
def test_a_huge_game_is_played_to_its_end(game, secret, strategy):
    position = game.start()
    while not position.won:
        advice = position.best(strategy)
        assert may_guess(position._candidates(), game._read(advice.guess)[0])
        assert advice.quality == "heuristic" or advice.total <= 2 * advice.remaining
        position = position.after(advice.guess, game.score(advice.guess, secret))
        assert len(position.moves) <= 14


def test_advice_says_what_came_from_a_sample(cli):
    line = "next -g 8x12 --strategy entropy AABBCDEF=1,3"
    advice = cli(f"{line} --json --threads 1").json
    assert (advice["source"], advice["estimated"], advice["total"]) == (
        "sampled-entropy",
        True,
        None,
    )
    assert advice == cli(f"{line} --json --threads 3").json
    assert "sampled-entropy" in cli(line).out


@pytest.mark.parametrize("game", [Game(16, 64), Game(16, 64, feedback="exact"), Game(8, 12)])
def test_a_thousand_moves_pin_down_the_secret(game):
    secret, position = random_moves(game, 1000, 2)
    assert (position.candidates(), position.best().guess) == ([secret], secret)


def test_one_slip_among_a_thousand_moves_is_named():
    game = Game(8, 12)
    moves = list(random_moves(game, 1000, 3)[1].moves)
    moves[700] = (moves[700][0], (7, 0))
    position = game.start()
    for move in moves:
        position = position.after(*move)
    with pytest.raises(ContradictionError) as caught:
        position.check()
    assert caught.value.suspects == [701]


def test_a_spent_budget_is_never_taken_for_a_contradiction(monkeypatch):
    monkeypatch.setattr(enumeration, "QUICK_BUDGET", 1000)
    monkeypatch.setattr(enumeration, "THOROUGH_BUDGET", 1000)
    with pytest.raises(UndecidedError, match="add more"):
        random_moves(Game(16, 40), 25, 1)[1].count()


def test_a_time_limit_does_not_make_auto_refuse_a_huge_game():
    assert Game(8, 12).start().best(time=1).source == "sampled-minimax"


def test_what_is_too_large_is_refused_with_a_way_out():
    position = play(Game(8, 12), "AABBCDEF=1,3")
    with pytest.raises(TooLargeError, match=r"about .* play another move"):
        position.candidates()
    with pytest.raises(TooLargeError, match="too many to search"):
        position.best("optimal", objective="worst-case")
