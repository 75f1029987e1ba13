"""The shortcuts of the rules that give one count, against searches that do not take them."""

import json
import random

import naive
import pytest
from samples import play
from test_many import assert_as_best, some_games
from test_scanners import check, total_and_worst, tree_of

from mmfast import Game
from mmfast._core.meter import Meter
from mmfast._core.pool import Pool
from mmfast._core.scan.choice import SCANNERS
from mmfast._core.scan.plain import PlainScanner
from mmfast._core.search.memo import Memo
from mmfast._core.search.problem import UNBOUNDED, Problem
from mmfast._core.search.searcher import EXACT_EFFORT, Search
from mmfast.candidates.listing import Candidates
from mmfast.candidates.pool import pool_of
from mmfast.rules import each_code

RULES = ["exact", "total"]
NO_ZERO = {"symbols": "1023", "leading_zero": False}
LARGER = [
    ("exact", 3, {"colors": 4}, []),
    ("exact", 4, {"colors": 3}, []),
    ("exact", 5, {"colors": 3}, ["11111=2"]),
    ("exact", 4, {"colors": 5}, ["1111=1", "2222=1", "1233=1"]),
    ("exact", 4, {"colors": 4}, ["1234=2"]),
    ("exact", 3, {"colors": 5, "repeats": False}, []),
    ("exact", 4, {"colors": 5, "repeats": False, "guesses": "any"}, ["1234=1"]),
    ("exact", 4, {"colors": 5, "repeats": False, "guesses": "possible"}, []),
    ("exact", 3, {"colors": 5, "guesses": "possible"}, []),
    ("exact", 3, {"colors": 7, "repeats": False}, ["123=0", "456=1"]),
    ("exact", 3, {"symbols": "10234", "leading_zero": False, "repeats": False}, []),
    ("exact", 3, NO_ZERO, []),
    ("exact", 4, NO_ZERO, ["1000=1"]),
    ("exact", 3, NO_ZERO | {"guesses": "any"}, []),
    ("total", 3, {"colors": 4}, []),
    ("total", 2, {"colors": 7}, []),
    ("total", 4, {"colors": 3}, []),
    ("total", 3, {"colors": 5}, ["112=1"]),
    ("total", 3, {"colors": 6, "repeats": False}, []),
    ("total", 3, {"colors": 5, "repeats": False, "guesses": "any"}, []),
    ("total", 3, {"colors": 5, "guesses": "possible"}, []),
    ("total", 3, NO_ZERO, []),
    ("total", 3, NO_ZERO | {"guesses": "any"}, []),
]


def new_search(problem, scanner):
    return Search(problem, scanner, Memo(1 << 22), Meter(), 1 << 26)


def searches(candidates, *terms):
    """The plain scanner with none of the rule's symmetry, then every scanner with it."""
    rules, secrets = candidates.rules, candidates.codes()
    codes = secrets if rules.guesses == "possible" else Candidates(rules.pool).codes()
    yield new_search(Problem(Pool(rules, codes, whole=False), secrets, *terms), PlainScanner)
    problem = Problem(pool_of(candidates), secrets, *terms)
    yield from (new_search(problem, each) for each in SCANNERS if each.supports(problem))


def agreed_tree(candidates, weights=None, prices=(), limit=None):
    """The tree that every search chooses, or None if none keeps to the limit."""
    secrets = candidates.codes()
    plain, *others = searches(candidates, weights, prices, limit)
    cost, has_tree = plain.solve(secrets)
    tree = tree_of(plain, candidates) if has_tree else None
    for search in others:
        for effort in range(EXACT_EFFORT - 3):
            assert search.solve(secrets, b"", UNBOUNDED, effort)[0] <= cost
        assert search.solve(secrets) == (cost, has_tree)
        assert not has_tree or tree_of(search, candidates) == tree
    return tree


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.parametrize("rule", RULES)
def test_small_sets_agree_with_the_naive_solver(rule, seed):
    draw = random.Random(seed)
    pegs, colors = draw.choice([(2, 4), (2, 5), (3, 3), (3, 4), (4, 2)])
    game = Game(
        pegs,
        symbols="01234"[:colors],
        feedback=rule,
        repeats=colors <= pegs or draw.random() < 0.7,
        leading_zero=draw.random() < 0.6,
        guesses=draw.choice(["legal", "any", "possible"]),
    )
    position = game.start()
    while position.count() > 11:
        guess, secret = draw.choice(naive.all_rows(game)), draw.choice(position.candidates())
        if guess != secret:
            position = position.after(guess, naive.score(guess, secret, rule))
    check(game, position, position._candidates(), draw, is_weighted=seed % 4 == 0)


@pytest.mark.parametrize(("rule", "pegs", "settings", "moves"), LARGER, ids=str)
def test_larger_sets_get_the_tree_of_a_search_without_symmetry(rule, pegs, settings, moves):
    candidates = play(Game(pegs, feedback=rule, **settings), *moves)._candidates()
    worst = agreed_tree(candidates).worsts[0]
    agreed_tree(candidates, limit=worst - 1)
    agreed_tree(candidates, prices=(1,) * (worst - 2) + (10_000,))
    agreed_tree(candidates, prices=(3, 1, 7, 2, 40))


@pytest.mark.parametrize("rule", RULES)
def test_a_relabelling_must_keep_the_weights(rule):
    candidates = Game(3, 4, feedback=rule).start()._candidates()
    codes = list(each_code(candidates.codes(), 3))
    for weight in (lambda code: 1 + 9 * (code[1] == 3), lambda code: 2 * code.count(2)):
        assert agreed_tree(candidates, list(map(weight, codes)))


@pytest.mark.parametrize("guesses", ["legal", "any", "possible"])
@pytest.mark.parametrize("rule", RULES)
def test_word_lists_get_the_tree_of_a_search_without_symmetry(rule, guesses):
    """These have few symmetries, and only some of the anagrams of a word."""
    for seed in range(3):
        words = random.Random(seed).sample(naive.all_rows(Game(3, 4)), 40)
        candidates = Game(words=words, feedback=rule, guesses=guesses).start()._candidates()
        agreed_tree(candidates, limit=agreed_tree(candidates).worsts[0] - 1)


@pytest.mark.parametrize(("rule", "kinds"), [("exact", 1), ("total", 5)])
def test_one_opening_of_each_kind_is_listed(rule, kinds):
    candidates = Game(4, 5, feedback=rule).start()._candidates()
    for search in list(searches(candidates))[1:]:
        assert len(search.ranked_guesses(candidates.codes())) == kinds


@pytest.mark.parametrize(
    ("rule", "pegs", "colors", "total"),
    [("exact", 4, 5, 3742), ("exact", 3, 9, 5975), ("exact", 6, 3, 3736), ("total", 4, 5, 5999)],
)
def test_totals_that_were_proven_without_the_shortcuts(rule, pegs, colors, total):
    assert Game(pegs, colors, feedback=rule).start().build("optimal").total == total


@pytest.mark.parametrize("shape", [(4, 7), (5, 6)], ids=str)
def test_auto_proves_large_games_of_total_feedback(shape):
    assert Game(*shape, feedback="total").start().best().quality == "optimal"


@pytest.mark.parametrize("width", [1, 3])
def test_a_beam_over_classes_costs_what_its_tree_does(width):
    candidates = Game(4, 5, feedback="total").start()._candidates()
    results = set()
    plain, by_classes, *_ = searches(candidates)
    for search in plain, by_classes:
        search.set_beam(width, 8)
        cost, tree = search.solve(candidates.codes())[0], tree_of(search, candidates)
        assert total_and_worst(tree, candidates, None)[0] == cost
        results.add((cost, tree.guesses))
    assert len(results) == 1


def test_the_scanners_list_the_same_guesses_where_only_some_break_ties():
    """In a set of over 255 secrets, the advised tree depends on which guesses are listed."""
    for game in Game(4, 6, feedback="total"), Game(4, feedback="total", **NO_ZERO, guesses="any"):
        for candidates in game.start()._candidates(), play(game, "1123=2")._candidates():
            _, *others = searches(candidates)
            assert len({search.ranked_codes(candidates.codes()) for search in others}) == 1


def test_an_opening_is_priced_whether_or_not_it_can_win():
    game = Game(words=["112", "121", "123", "231", "312", "133"], feedback="total", guesses="any")
    candidates = game.start()._candidates()
    for guess in each_code(Candidates(candidates.rules.pool).codes(), 3):
        costs = {search.price(candidates.codes(), b"", guess) for search in searches(candidates)}
        assert len(costs) == 1


@pytest.mark.parametrize("rule", RULES)
def test_a_matrix_or_a_checkpoint_gives_the_same_tree(rule, tmp_path, cli):
    """A checkpoint makes the search go by sub-problems, as it does on threads."""
    line = f"-g 4x5 --feedback {rule}"
    cli(f"matrix {line} -o", tmp_path / "matrix.h5")
    trees = set()
    for more in (), ("--matrix", tmp_path / "matrix.h5"), ("--checkpoint", tmp_path / "journal"):
        path = tmp_path / f"tree{len(more) and more[0]}.json"
        cli(f"build {line} -o", path, *more)
        trees.add(json.dumps(json.loads(path.read_text())["tree"]))
    assert len(trees) == 1


@pytest.mark.parametrize("repeats", [True, False])
@pytest.mark.parametrize("rule", RULES)
def test_many_positions_get_the_advice_that_each_gets_alone(rule, repeats):
    game = Game(4, 5, feedback=rule, repeats=repeats)
    assert_as_best(game, some_games(game, 25, fewest=1))
