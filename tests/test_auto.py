"""The ladder: table, closed form, proof, beam search, heuristic."""

import random
from contextlib import closing
from itertools import combinations, islice, permutations

import naive
import pytest
from samples import json_tree, play, random_position, similar_words

from mmfast import Game
from mmfast._util.threads import Threads
from mmfast.plan import Answer
from mmfast.position import unfinished
from mmfast.solve import evaluation, lookup, thresholds
from mmfast.solve.exact import estimate
from mmfast.solve.exact.beam import beam_worker
from mmfast.solve.exact.budgeted import BudgetedSearch
from mmfast.solve.exact.engine import Engine
from mmfast.solve.names import HEURISTICS
from mmfast.solve.objective import Pricing
from mmfast.solve.request import Request

SUPER = Game.preset("super")
UNPROVEN = play(SUPER, "11111=0,0", "22345=0,1")


@pytest.fixture
def no_proofs(monkeypatch):
    """Sends small positions down to the narrowest beam."""
    monkeypatch.setattr(thresholds, "PROOF_FACTOR", 1 << 62)
    monkeypatch.setattr("mmfast.solve.exact.small.small_search", lambda _: None)
    monkeypatch.setattr(thresholds, "beam_shape", lambda *_: (6, ()))


def off_the_table(seed):
    game, draw = Game(4, 7, leading_zero=False, symbols="0123456"), random.Random(seed)
    guess, secret = draw.sample(game.start().candidates(), 2)
    return game.start().after(guess, game.score(guess, secret))


def test_where_no_proof_is_quick_the_beam_answers():
    advice, strategy = UNPROVEN.best(), UNPROVEN.strategy(threads=1)
    assert (advice.quality, advice.source) == ("best-known", "search")
    assert (strategy.guess, strategy.verify().total) == (advice.guess, advice.total)
    assert UNPROVEN.best("optimal", time=0.001).total <= advice.total
    assert advice.total < UNPROVEN.best("minimax").total


@pytest.mark.parametrize("seed", range(12))
def test_the_beam_is_never_behind_a_heuristic(no_proofs, seed):
    position = off_the_table(seed)
    advice = position.best()
    assert advice.quality == "best-known"
    totals = [position.best(name).total for name in HEURISTICS]
    assert position.best("optimal").total <= advice.total <= min(filter(None, totals))
    histogram = naive.replay(position.game, position.candidates(), json_tree(position.strategy()))
    assert sum(guess * found for guess, found in enumerate(histogram, 1)) == advice.total


@pytest.mark.parametrize("seed", range(40))
def test_advice_is_what_a_build_finds(seed):
    _, position, _ = random_position(seed, most=9)
    if position.best().source != "table":
        assert json_tree(position.strategy()) == json_tree(position.build())


def test_minimax_answers_where_not_even_a_narrow_tree_is_quick():
    advice = Game(6, 7).start().best()
    assert (advice.quality, advice.source, advice.total) == ("heuristic", "minimax", None)


def test_a_table_is_probed_once(monkeypatch):
    probes, start = [], lookup._start
    monkeypatch.setattr(lookup, "_start", lambda *key: probes.append(key) or start(*key))
    play(Game(), "1123=1,1", "6655=0,1").best()
    assert len(probes) == 1


@pytest.mark.parametrize("seed", range(6))
def test_unproven_grades_say_so_and_no_regret_is_negative(no_proofs, seed):
    position = off_the_table(seed)
    rows = position.rank(top=6).guesses
    assert all(row.total and row.quality != "optimal" for row in rows)
    assert rows[0].total <= position.best().total
    for row in rows[:3]:
        feedback = next(iter(position.profile(row.guess)))
        review = position.after(row.guess, feedback).review()
        assert all(move.regret >= 0 and move.quality == "best-known" for move in review.moves)


def test_threads_change_no_grade(cli):
    rankings = []
    for threads in (1, 3):
        rankings.append(cli(f"rank -g 4x13 ABCD=1,1 AEFG=0,1 --top 3 --json --threads {threads}"))
    assert rankings[0].json == rankings[1].json
    assert all(row["total"] for row in rankings[0].json["guesses"])


@pytest.mark.parametrize("strategy", ["auto", "optimal"])
def test_a_game_too_deep_to_search_is_graded_without_figures(strategy):
    position = play(Game(6, 6, repeats=False, feedback="total"), "123456=6")
    (move,) = position.review(strategy=strategy).moves
    assert (move.regret, move.quality, move.remaining) == (None, "heuristic", 719)
    for ranking in position.rank(strategy=strategy), position.rank(["654321"], strategy=strategy):
        assert [(row.total, row.largest) for row in ranking.guesses] == [(None, 718)]


def test_an_explanation_claims_only_what_was_compared(no_proofs):
    position = play(Game(4, 13), "AABC=2,1", "ABAD=1,1")
    searched = position.explain(position.best())
    assert "the one candidate tried" in str(searched)
    assert searched.candidate_figure >= position.best("optimal", first=searched.candidate).total
    greedy = position.explain(position.best("minimax"))
    assert str(greedy).startswith("Looking just one guess ahead")
    assert (searched.proven, greedy.proven) == (False, False)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("", "(proven optimal, "),
        ("--no-repeats", "(proven optimal among legal codes, "),
        ("--no-repeats --guesses any", "(proven optimal, "),
        ("--guesses possible", "(proven optimal among guesses that could win, "),
    ],
)
def test_a_proof_names_its_pool_where_a_wider_could_do_better(cli, options, words):
    assert words in cli(f"next {options}").out


def test_a_sample_estimates_the_work_of_a_proof(monkeypatch):
    candidates = unfinished(Game(4, 8).start())
    with evaluation.new_search(candidates, None) as search:
        search.solve(candidates.codes())
        work = search.meter.work
    monkeypatch.setattr(estimate, "SHORT_SEARCH", work // 100)
    with closing(Engine(candidates, Pricing(), Request(), Threads())) as engine:
        sample = estimate.Estimate(engine, None)
        for _ in range(40):
            sample.probe()
    assert len(sample.opened) > 10
    assert work / 4 < sample.work() < work * 4


def test_a_long_proof_reports_its_time_left(monkeypatch, tmp_path):
    monkeypatch.setattr(estimate, "FIRST_PROBE_SECONDS", -1)
    monkeypatch.setattr(estimate, "FEWEST_PROBES", 1)
    monkeypatch.setattr(estimate.Estimate, "probe", lambda self: self.probes.append(1))
    monkeypatch.setattr(estimate.Estimate, "seconds", lambda self: 1000)
    reports = []
    Game().start().build(threads=1, checkpoint=tmp_path / "run", progress=reports.append)
    assert 900 < reports[-1].seconds_left < 1000


def test_a_small_beam_finds_a_best_guess_of_low_rank():
    position = play(Game.preset("bulls-and-cows-5"), "41035=1,2", "84923=0,1")
    assert position.best().total <= 1567  # the six best-ranked guesses reach 1,596


@pytest.mark.parametrize(
    "options", [{"feedback": "per-peg"}, {"feedback": "per-peg", "guesses": "hard"}, {}]
)
def test_a_beam_does_not_depend_on_the_lists_that_other_widths_left(options):
    draw, codes = random.Random(0), Game(4, 6).start().candidates()
    weights = {code: draw.randint(1, 50) for code in codes}
    candidates = unfinished(Game(4, 6, weights=weights, **options).start())

    def costs(*widths):
        with closing(Engine(candidates, Pricing(), Request(), Threads())) as engine:
            for width in widths:
                with beam_worker(engine, width, 0) as worker:
                    yield worker.search.solve(engine.secrets)[0]

    alone = [cost for width in (1, 4, 2) for cost in costs(width)]
    assert list(costs(1, 4, 2)) == alone
    assert alone[1] < alone[0]


def test_a_tree_of_candidates_is_shortened_to_keep_to_a_limit(monkeypatch):
    monkeypatch.setattr(thresholds, "may_search", lambda _: False)
    monkeypatch.setattr("mmfast.solve.heuristic.plans.quick_plan", lambda *_: None)
    options = {"pegs": 3, "colors": 12, "feedback": "per-peg"}
    tall = Game(**options, guesses="possible").start().build("minimax")
    start = Game(**options).start()
    short = start.strategy(max_guesses=tall.worst - 1)
    histogram = naive.replay(start.game, start.candidates(), json_tree(short))
    assert (len(histogram), sum(histogram)) == (short.worst, 12**3)
    assert (short.worst, short.quality) == (tall.worst - 1, "heuristic")


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("pool", ["legal", "hard"])
def test_a_beam_on_words_gives_the_tree_of_its_cost(no_proofs, pool, seed):
    draw = random.Random(seed)
    words, more = (similar_words(draw, count, "abcdefghklmn") for count in (70, 150))
    weights = {word: draw.choice([1, 1, 100]) for word in words} if seed % 2 else None
    game = Game(words=words, guess_words=more, feedback="per-peg", guesses=pool, weights=weights)
    with closing(BudgetedSearch(unfinished(game.start()), Request())) as search:
        found = search.beam()
        assert Answer.of(found.plan(), game._rules.weights).total == found.total
    least = game.start().build("optimal").total
    assert least <= game.start().strategy().verify().total <= found.total <= least * 1.02


def test_a_tree_too_deep_to_search_still_gives_advice_its_total():
    words = [
        "".join(word)
        for letters in islice(combinations("abcdefg", 6), 7)
        for word in islice(permutations(letters), 128)
    ]
    advice = Game(words=words, feedback="total").start().best()
    assert (advice.quality, advice.total, advice.worst) == ("heuristic", 60480, 134)
