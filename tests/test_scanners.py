"""Every scanner against the naive solver: with weights, in hard mode, and under a limit."""

import random

import naive
import pytest
from samples import random_position, similar_words

from mmfast import Game
from mmfast._core.growing import grow
from mmfast._core.meter import Meter
from mmfast._core.scan.choice import SCANNERS, scanner_for
from mmfast._core.scan.plain import PlainScanner
from mmfast._core.search.memo import Memo
from mmfast._core.search.problem import UNBOUNDED, Problem
from mmfast._core.search.searcher import EXACT_EFFORT, Search
from mmfast.candidates.pool import pool_of
from mmfast.rules import each_code
from mmfast.tree import HIT

WEIGHTS = [(0, 1), (0, 1, 1, 2, 7), (1, 2, 3), (1, 100, 10_000), range(10**12)]


def searches(candidates, weights=None, limit=None, prices=(), only=None):
    problem = Problem(pool_of(candidates), candidates.codes(), weights, prices, limit)
    scanners = only or [scanner for scanner in SCANNERS if scanner.supports(problem)]
    return [Search(problem, scanner, Memo(1 << 18), Meter(), 1 << 26) for scanner in scanners]


def tree_of(search, candidates):
    return grow(candidates.rules, candidates.codes(), search.choose, b"", 0, 2)


def total_and_worst(tree, candidates, weights):
    codes = each_code(candidates.codes(), tree.pegs)
    weight = dict(zip(codes, weights or [1] * len(codes), strict=True))
    found = [(node, depth) for node, depth in enumerate(tree.depths(), 0) if tree.flags[node] & HIT]
    return sum(weight[tree.guess(node)] * (depth + 1) for node, depth in found), tree.worsts[0]


def check(game, position, candidates, draw, is_weighted):
    codes = position.candidates()
    weights = draw.choices(draw.choice(WEIGHTS), k=len(codes)) if is_weighted else None
    weight = dict(zip(codes, weights or [1] * len(codes), strict=True)).get
    moves = [(guess, str(feedback)) for guess, feedback in position.moves]
    secrets, limit = candidates.codes(), None
    while limit != 0:
        expected, trees = naive.best_tree(game, codes, moves, weight, limit), set()
        for search in searches(candidates, weights, limit):
            if expected is None:
                assert search.solve(secrets) == (UNBOUNDED, False)
                assert search.fitting_guess(secrets, b"", limit) is None
                continue
            assert search.solve(secrets, b"", expected[0])[0] == expected[0]
            assert search.solve(secrets) == (expected[0], True)
            assert search.fitting_guess(secrets, b"", expected[1])
            tree = tree_of(search, candidates)
            assert total_and_worst(tree, candidates, weights) == expected
            trees.add(tree.guesses)
        assert len(trees) <= 1
        limit = expected[1] - 1 if expected else 0


@pytest.mark.parametrize("seed", range(60))
@pytest.mark.parametrize("is_weighted", [False, True])
@pytest.mark.parametrize("kind", [None, "naive", "per-peg", "custom"])
def test_totals_and_worst_cases_are_the_least(kind, is_weighted, seed):
    game, position, _ = random_position(9000 + seed, most=9, kind=kind)
    check(game, position, position._candidates(), random.Random(seed), is_weighted)


@pytest.mark.parametrize("seed", range(60))
@pytest.mark.parametrize("is_weighted", [False, True])
def test_hard_mode_agrees_with_the_naive_solver(is_weighted, seed):
    draw = random.Random(seed)
    words = similar_words(draw, draw.randint(6, 13))
    more = ["".join(draw.choices("abcdefghij", k=4)) for _ in range(25)]
    game = Game(words=words, guess_words=more, feedback="per-peg", guesses="hard")
    position = game.start()
    if seed % 2 and (guess := draw.choice(more)) not in words:
        profile = position.profile(guess)
        position = position.after(guess, max(profile, key=profile.get))
    check(game, position, position._candidates(), draw, is_weighted)


def larger_sets(draw):
    """Sets that are too large for the naive solver, under rules that take different scanners."""
    for game, move in [
        (Game(), "1123=1,2"),
        (Game(), "1122=2,0"),
        (Game(4, 7, repeats=False), "1234=2,0"),
        (Game(3, 6, feedback="naive"), "112=0,1"),
        (Game(4, 5, guesses="possible"), "1123=0,2"),
    ]:
        yield game.start().after(move)._candidates()
    words, more = similar_words(draw, 90, "abcdefghklmn"), similar_words(draw, 200, "abcdefghklmn")
    for pool in "legal", "hard":
        game = Game(words=words, guess_words=more, feedback="per-peg", guesses=pool)
        yield game.start()._candidates()


@pytest.mark.parametrize("choices", [None, *WEIGHTS[1:]], ids=str)
def test_the_fast_scanners_agree_with_the_plain_one(backend, choices):
    draw = random.Random(1)
    for candidates in larger_sets(draw):
        secrets = candidates.codes()
        weights = choices and draw.choices(choices, k=candidates.count())
        (plain,) = searches(candidates, weights, only=[PlainScanner])
        (cost, _), tree = plain.solve(secrets), tree_of(plain, candidates)
        for search in searches(candidates, weights)[:-1]:
            for effort in range(EXACT_EFFORT - 3):
                assert search.solve(secrets, b"", UNBOUNDED, effort)[0] <= cost
            assert search.ranked_codes(secrets) == plain.ranked_codes(secrets)
            assert (search.solve(secrets), tree_of(search, candidates)) == ((cost, True), tree)


def test_a_limit_costs_what_a_high_price_on_the_next_guess_does():
    """Prices take none of the limit's shortcuts, so this checks those on larger sets."""
    limited = 0
    for candidates in larger_sets(random.Random(2)):
        secrets, dear = candidates.codes(), 10**6
        worst = tree_of(searches(candidates)[0], candidates).worsts[0]
        for limit in worst - 1, worst - 2:
            cost, _ = searches(candidates, prices=(1,) * limit + (dear,))[0].solve(secrets)
            limited += cost < dear
            for search in searches(candidates, limit=limit)[:-1]:
                assert search.solve(secrets)[0] == (cost if cost < dear else UNBOUNDED)
    assert limited


def test_the_plain_scanner_serves_every_problem_and_comes_last():
    for candidates in larger_sets(random.Random(3)):
        for weights in None, range(candidates.count()):
            problem = Problem(pool_of(candidates), candidates.codes(), weights, (2, 1), 4)
            assert PlainScanner.supports(problem)
            assert scanner_for(problem) is not PlainScanner
