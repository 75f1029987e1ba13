"""What is said of a result is true, whatever restricted the search for it."""

import json
import random

import naive
import pytest
from samples import play, random_position

from mmfast import Game, Strategy
from mmfast._util.limits import SpentError
from mmfast.solve import thresholds

SUPER = Game.preset("super")


def test_a_bound_names_the_first_guess_that_it_assumes(cli, tmp_path):
    path = tmp_path / "tree.json"
    text = cli("build -g super --first 11111 --time 0.5 --threads 1", "-o", path).out
    assert "No strategy that starts with 11111 has a total below" in text
    assert json.loads(path.read_text())["first"] == Strategy.load(path).first == "11111"


def test_only_the_root_of_a_tree_has_a_given_first_guess():
    start = Game(3, 3).start()
    strategy = start.build(first="111")
    assert strategy.as_dict()["first"] == "111"
    assert strategy.lower_bound > start.build().total
    assert start.build().first is strategy.at(start.after("111=1,0")).first is None


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("next --max-guesses 5", "(proven optimal with a limit of 5 guesses, "),
        ("build -g kids --objective worst-case", "(proven optimal for the objective worst-case, "),
        ("next --first 1111 --strategy minimax", "not proven optimal, as given, then by minimax)"),
        ("next -g 3x4 --guesses possible --max-guesses 3", "if it plays only guesses that could"),
    ],
)
def test_a_claim_names_what_restricts_it(cli, line, words):
    result = cli(line)
    assert words in result.out + result.err


def test_a_certificate_names_its_pool(cli, tmp_path):
    path = tmp_path / "proof.json"
    assert "the least among legal codes" in cli("certify -g 3x4 --no-repeats -o", path).out
    assert cli("verify --against-best", path).out.count("among legal codes") == 3


def test_a_proven_best_guess_is_called_so_beside_unproven_figures(cli):
    first, second = play(SUPER, "12345=0,2", "66778=1,1").review().moves
    assert (first.best, first.best_quality, first.quality) == ("11234", "optimal", "best-known")
    assert second.best_quality == "best-known"
    row = cli("review -g super 12345=0,2").out.splitlines()[1]
    assert "best-known" not in row
    assert row.endswith("*")


def test_a_candidate_that_beats_the_sampled_guess_is_advised():
    moves = "CEEJLJLB=0,2", "KJCAAAGE=1,5", "AIKHBCHD=1,4", "KLGEHKEC=1,3"
    position = play(Game(8, 12, feedback="naive"), *moves)
    largest = max(position.profile(position.best().guess).values())
    assert largest <= max(position.profile("FDJAGKHF").values()) == 5099


@pytest.mark.parametrize("seed", range(8))
def test_sampled_advice_beats_the_candidate_that_it_is_shown_beside(seed):
    game, draw = Game(7, 8), random.Random(seed)
    secret, *guesses = ("".join(draw.choices(game.symbols, k=7)) for _ in range(3))
    position = play(game, *((guess, game.score(guess, secret)) for guess in guesses))
    advice = position.best(["minimax", "entropy", "expected-size", "most-parts"][seed % 4])
    assert advice.is_candidate or position.explain(advice).supports_guess


def test_a_beam_gives_way_to_a_better_candidate(monkeypatch):
    monkeypatch.setattr(thresholds, "PROOF_FACTOR", 1 << 62)
    monkeypatch.setattr("mmfast.solve.exact.small.small_search", lambda _: None)
    # The narrowest beam for the advice, and a wider one for the candidate.
    monkeypatch.setattr(thresholds, "beam_shape", lambda _, brief: (1, (8,) * (brief > 1)))
    monkeypatch.setattr("mmfast.solve.dispatch.best_quick_plan", lambda *_: None)
    position = play(Game(4, 7, leading_zero=False, symbols="0123456"), "1050=2,0")
    advice, strategy = position.best(), position.strategy().verify()
    assert (strategy.guess, strategy.total) == (advice.guess, advice.total)
    assert (strategy.quality, strategy.lower_bound, strategy.first) == ("best-known", None, None)
    monkeypatch.setattr("mmfast.solve.dispatch.try_a_candidate", lambda search: None)
    beams_own = position.best()
    assert advice.is_candidate > beams_own.is_candidate
    assert advice.total < beams_own.total


def test_no_comparison_is_printed_that_speaks_against_the_advice():
    position = play(Game(), "1123=2,1")
    worst_first = position.best(lambda sizes: -sizes[0])
    assert position.explain(worst_first) is None
    forced = position.best(first=worst_first.guess)
    assert "is worse than" in str(position.explain(forced, first=forced.guess))


def test_a_ranking_without_totals_says_that_it_left_guesses_out():
    assert not Game(6, 7).start().rank(top=3).sampled
    ranking = Game(7, 7).start().rank(top=3)
    assert ranking.guesses[0].total is None
    assert ranking.sampled
    assert "Only a few promising guesses" in ranking._repr_html_()


def least(game, codes, first=None):
    return naive.least_cost(game, codes, first=first)[0]


@pytest.mark.parametrize("has_proofs", [True, False])
@pytest.mark.parametrize("seed", range(24))
def test_ranks_reviews_and_reasons_agree_with_brute_force(seed, has_proofs, monkeypatch):
    if not has_proofs:
        monkeypatch.setattr("mmfast.solve.dispatch.may_prove", lambda *_: False)
        monkeypatch.setattr("mmfast.solve.exact.small.small_search", lambda _: None)
    game, position, codes = random_position(seed, most=8, kind=[None, "naive", "per-peg"][seed % 3])
    best, draw = least(game, codes), random.Random(seed)
    guess = draw.choice(naive.pool(game) or codes)
    for row in (*position.rank(top=3).guesses, *position.rank([guess]).guesses):
        exact = least(game, codes, row.guess)
        assert row.total == exact if row.quality.startswith("optimal") else row.total >= exact
        assert row.quality != "optimal" or exact == best
    move = position.after(guess, game.score(guess, draw.choice(codes))).review().moves[-1]
    assert move.best_quality != "optimal" or least(game, codes, move.best) == best
    if move.quality == "optimal":
        assert move.regret == pytest.approx((least(game, codes, guess) - best) / len(codes))
    for strategy in ("auto", "minimax", "entropy"):
        advice = position.best(strategy)
        why = position.explain(advice)
        assert advice.is_candidate or why.supports_guess
        if why and why.proven:
            assert why.candidate_figure == min(least(game, codes, code) for code in codes)


@pytest.mark.parametrize("seed", range(24))
def test_a_search_that_runs_out_of_time_gives_a_true_bound(seed, monkeypatch):
    def spent(*_):
        raise SpentError

    monkeypatch.setattr("mmfast.solve.exact.timed.prove", spent)
    monkeypatch.setattr("mmfast.solve.dispatch._of_auto", lambda *_: None)
    game, position, codes = random_position(seed, most=8)
    first = random.Random(seed).choice([None, *codes[:1], (naive.pool(game) or codes)[-1]])
    strategy = position.build(first=first, time=60)
    exact = least(game, codes, first)
    assert strategy.lower_bound <= exact <= strategy.total
    assert (strategy.quality == "best-known") == (strategy.lower_bound < strategy.total)
    assert strategy.quality != ("optimal" if first else "optimal_given_first")


def test_a_tree_after_a_given_guess_is_not_called_the_best_known_of_all(cli):
    assert "(best known given this first guess, not" in cli("next -g super --first 11111").out
    sheet = cli("export -g super --first 11111 --format text --depth 1").out
    assert "Best known given its first guess, not proven optimal." in sheet


def test_a_caption_promises_no_limit_that_games_may_pass(cli):
    sheet = cli("export -g kids --objective win-within --max-guesses 3 --format text").out
    assert "Proven optimal (the most wins within 3 guesses)." in sheet
