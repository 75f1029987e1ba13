"""Each cut of the multiset scan, against the row scan, on sets too large for the naive solver."""

import random
from itertools import product

import numpy as np
import pytest

from mmfast import Game
from mmfast._core.meter import Meter
from mmfast._core.pool import Pool
from mmfast._core.scan.multiset import MultisetScanner
from mmfast._core.scan.plain import PlainScanner
from mmfast._core.scan.rows import RowScanner
from mmfast._core.search.memo import Memo
from mmfast._core.search.problem import Problem
from mmfast._core.search.searcher import ROUNDS, Search
from mmfast.candidates.listing import Candidates
from mmfast.candidates.pool import pool_of
from mmfast.rules import each_code
from mmfast.solve.exact import proof

GAMES = [
    Game(4, 8),
    Game(5, 5),
    Game(4, 9, repeats=False),
    Game(5, 7, repeats=False),
    Game(4, symbols="1203456", leading_zero=False),
    Game(5, symbols="0123456", leading_zero=False, repeats=False),
    Game(4, 7, repeats=False, guesses="any"),
    Game(6, 4),
    Game(6, symbols="10234", leading_zero=False),
    Game(6, 8, repeats=False),
    Game(4, 7, feedback="naive"),
    Game(5, symbols="10234", leading_zero=False, feedback="naive"),
    Game(6, 4, feedback="naive"),
]
# On either side of a nibble's count, a vector, a frame's block and a chunk of 255.
SIZES = [3, 7, 15, 16, 21, 33, 64, 65, 129, 255, 256, 511, 800]
SCANNED, TWO_PLY = ROUNDS
each_game = pytest.mark.parametrize("game", GAMES, ids=repr)


def new_search(game, *, by_rows=False, symmetry=True, prices=(), scanner=MultisetScanner):
    """A pool that is not whole has no symmetry."""
    candidates, rules = game.start()._candidates(), game._rules
    pool = pool_of(candidates) if symmetry else Pool(rules, Candidates(rules.pool).codes(), False)
    problem = Problem(pool, candidates.codes(), None, prices)
    return Search(problem, RowScanner if by_rows else scanner, Memo(1 << 20), Meter(), 1 << 26)


def secrets_of(game, size, seed=0):
    """So many secrets from what random guesses leave: alike, and often short of some colours."""
    draw, position = random.Random(f"{game} {size} {seed}"), game.start()
    guesses = position.candidates()
    for _ in range(6):
        guess = draw.choice(guesses)
        large = [feedback for feedback, count in position.profile(guess).items() if count >= size]
        position = position.after(guess, draw.choice(large)) if large else position
    codes = each_code(position._candidates().codes(), game.pegs)
    return b"".join(sorted(draw.sample(codes, size)))


def bound_within_four_guesses(game, secrets):
    """The least size bound of any guess, as a scan counts it.

    No secret pays for a fifth guess, and in a small set none pays for a fourth.
    """
    rows = np.frombuffer(secrets, np.uint8).reshape(-1, game.pegs)
    outcomes = game.score_many(game.start().candidate_array()[:, None], rows)
    sizes = np.array([np.bincount(row, minlength=game._rules.win + 1)[:-1] for row in outcomes])
    fanout = (sizes > 0).sum(axis=1).max()
    saving = ((sizes > 0).sum(axis=1) + 2 * (outcomes == game._rules.win).any(axis=1)).max()
    excess = np.maximum(sizes - 1 - fanout, 0) * (len(rows) > 3 * saving)
    paid = sizes + np.maximum(sizes - 1, 0) + excess
    return len(rows) + paid.sum(axis=1).min()


@each_game
def test_a_scan_finds_the_least_size_bound_of_all_guesses(backend, game):
    guesses = Candidates(game._rules.pool).codes()
    for size in SIZES:
        secrets, by_rows = secrets_of(game, size), new_search(game, by_rows=True)
        row_bound, _ = by_rows.solve(secrets, b"", effort=SCANNED)
        by_rows.ranked_codes(secrets)  # which measures the fanout, for the next line
        least, _ = by_rows.price(secrets, b"", guesses, effort=0)
        bound, _ = new_search(game).solve(secrets, b"", effort=SCANNED)
        assert row_bound <= bound <= least
        if bound < least and size <= 255:  # in a larger set the fanout is only bounded
            assert bound == bound_within_four_guesses(game, secrets)


@each_game
def test_the_same_guesses_are_listed_in_the_same_order(backend, game):
    for size in SIZES:
        secrets, by_rows = secrets_of(game, size, seed=1), new_search(game, by_rows=True)
        ours, theirs = new_search(game).ranked_guesses(secrets), by_rows.ranked_guesses(secrets)
        assert [guess for guess, _ in ours] == [guess for guess, _ in theirs]
        assert ours == theirs or size > 255
        for guess, bound in ours[::50]:
            assert bound <= by_rows.price(secrets, b"", guess, effort=0)[0]


@each_game
def test_interchangeable_colours_spare_the_same_guesses(game):
    """Whole positions, since a sample of their secrets has no symmetry."""
    start = game.start()
    for guess in random.Random(1).sample(start.candidates(), 2):
        for feedback, count in start.profile(guess).items():
            if 2 < count <= 800:
                secrets = start.after(guess, feedback)._candidates().codes()
                ours, theirs = new_search(game), new_search(game, by_rows=True)
                assert ours.ranked_codes(secrets) == theirs.ranked_codes(secrets)


@each_game
@pytest.mark.parametrize("width", [1, 5, 40])
def test_a_beam_loses_no_guess_to_the_bound_of_a_multiset(game, width):
    for size in SIZES[5:]:
        secrets, searches = (
            secrets_of(game, size),
            (new_search(game), new_search(game, by_rows=True)),
        )
        for search in searches:
            search.set_beam(width, 0)
        assert searches[0].ranked_codes(secrets) == searches[1].ranked_codes(secrets)


@pytest.mark.parametrize(
    ("game", "size"),
    # The last game takes the row scanner too long at the largest size.
    [*product(GAMES, [12, 30, 70, 150]), *product(GAMES[:-1], [270])],
    ids=repr,
)
def test_costs_and_choices_are_those_of_the_row_scan(game, size):
    secrets, by_rows = (
        secrets_of(game, size, seed=2),
        new_search(game, by_rows=True, symmetry=False),
    )
    cost, _ = by_rows.solve(secrets)
    search = new_search(game)
    assert search.solve(secrets) == (cost, True)
    assert search.choose(secrets) == by_rows.choose(secrets)
    assert new_search(game).solve(secrets, b"", effort=TWO_PLY)[0] <= cost


@each_game
@pytest.mark.parametrize("prices", [(), (1, 1, 1, 10**6), (1, 5, 90, 7)], ids=str)
def test_the_quick_bounds_of_parts_stay_below_their_scans(backend, game, prices):
    gained = 0
    for size in 30, 100, 300, 700:
        secrets, search = secrets_of(game, size, seed=4), new_search(game, prices=prices)
        plain, ranked = new_search(game, prices=prices, scanner=PlainScanner), search.ranked_guesses
        guesses = [guess for guess, _ in ranked(secrets)]
        for guess in guesses[:: 1 + len(guesses) // 3]:
            bound, _ = search.price(secrets, b"", guess, effort=0, many=True)
            gained += bound > search.price(secrets, b"", guess, 0, effort=0, many=True)[0]
            plain.ranked_codes(secrets)  # which measures the fanout
            assert bound <= plain.price(secrets, b"", guess, effort=SCANNED)[0]
    assert gained


@each_game
@pytest.mark.parametrize(
    "prices", [(1, 10**6), (1, 1, 10**6), (1, 1, 1, 10**6), (3, 900, 40, 7000, 2)], ids=str
)
def test_uneven_prices_give_the_costs_and_choices_of_the_plain_scan(game, prices):
    for size in 5, 14, 30, 65:
        secrets, search = secrets_of(game, size, seed=5), new_search(game, prices=prices)
        other = new_search(game, prices=prices, scanner=PlainScanner, by_rows=size > 14)
        cost, _ = other.solve(secrets)
        assert new_search(game, prices=prices).solve(secrets, b"", effort=SCANNED)[0] <= cost
        assert search.solve(secrets) == (cost, True)
        assert search.choose(secrets) == other.choose(secrets)


@each_game
def test_shared_slack_proves_a_bound_up_to_the_cost_and_no_further(game):
    """With no beta the parts of a guess are solved in turn, and no slack is shared among them."""
    secrets, by_rows = secrets_of(game, 400, seed=3), new_search(game, by_rows=True)
    guess = by_rows.ranked_guesses(secrets)[3][0]
    cost, _ = by_rows.price(secrets, b"", guess)
    for beta in (cost - 20, cost - 3, cost):
        bound, exact = new_search(game).price(secrets, b"", guess, beta)
        assert beta <= bound <= cost
        assert not exact
    assert new_search(game).price(secrets, b"", guess, cost + 1) == (cost, True)


def test_a_run_of_guesses_costs_what_its_best_does():
    game = GAMES[0]
    secrets, search = secrets_of(game, 100), new_search(game)
    guesses = [guess for guess, _ in search.ranked_guesses(secrets)[::-97]]
    costs = [search.price(secrets, b"", guess)[0] for guess in guesses]
    assert new_search(game).price(secrets, b"", b"".join(guesses)) == (min(costs), True)


def test_split_points_share_slack_without_changing_the_tree(monkeypatch):
    """In these games the first opening is not the best, so a later one must win under a ceiling."""
    positions = [Game().start(), Game(4, 7).start()]
    monkeypatch.setattr(proof, "SOLO_BUDGET", 1 << 60)
    whole = [position.build(threads=1).export() for position in positions]
    monkeypatch.setattr(proof, "SOLO_BUDGET", 0)
    assert [position.build(threads=2).export() for position in positions] == whole


def test_five_pegs_take_the_same_work_on_every_back_end(backend):
    """A change to these counts is a change to the search: explain it, then update them."""
    game = Game(5, 5)
    search = new_search(game)
    assert search.solve(game.start()._candidates().codes()) == (13496, True)
    counts = search.expansions, search.trials, search.scans, search.meter.work
    assert counts == (507, 13549, 4645, 344213437)
