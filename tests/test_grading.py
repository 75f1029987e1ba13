"""rank, review and the reason for advice, against brute force."""

import io
import json
import random
from collections import Counter
from math import log2

import naive
import pytest
from samples import play, random_position

from mmfast import Game, InputError
from mmfast.solve import thresholds

CLASSIC = Game()
KNUTH = ["1122=1,0", "1344=0,1", "3526=1,2", "1462=1,1", "3632=win"]


def total(game, codes, first=None):
    return naive.least_cost(game, codes, first=first)[0]


@pytest.mark.parametrize("seed", range(40))
def test_rank_matches_brute_force(seed):
    game, position, codes = random_position(seed, most=7)
    pool = naive.pool(game) or codes
    named = random.Random(seed).sample(pool, min(4, len(pool)))
    best, top = total(game, codes), position.rank(top=3).guesses
    assert top[0].total == best
    for row in top + position.rank(named).guesses:
        sizes = [len(part) for part in naive.split(row.guess, codes, game.feedback).values()]
        assert row.total == total(game, codes, row.guess)
        assert row.quality == ("optimal" if row.total == best else "optimal_given_first")
        assert (row.largest, row.parts) == (max(sizes), len(sizes))
        assert row.is_candidate == (row.guess in codes)
        assert row.bits == pytest.approx(-sum(n * log2(n / len(codes)) for n in sizes) / len(codes))


@pytest.mark.parametrize("moves", [["1123=1,1"], ["1234=0,2", "2155=1,0"], ["1111=1,0"]])
def test_the_top_is_the_best_of_all_guesses(moves):
    position = play(CLASSIC, *moves)
    everything = position.rank(naive.all_rows(CLASSIC)).guesses
    kinds = {(row.total, *position.profile(row.guess).items()) for row in everything if row.bits}
    top = position.rank(top=12)
    assert [row.total for row in top.guesses] == sorted(kind[0] for kind in kinds)[:12]
    assert (top.guesses[0].guess, top.sampled) == (position.best().guess, False)


def test_the_classic_openings():
    rows = CLASSIC.start().rank().guesses
    totals = {"1123": 5625, "1234": 5673, "1122": 5702, "1112": 5791, "1111": 6318}
    assert [(row.guess, row.total) for row in rows] == list(totals.items())


def test_what_cannot_be_proved_has_no_total():
    position = Game(5, 9).start().after("11223=0,1")
    rows = position.rank(top=3).guesses
    assert [(row.total, row.quality) for row in rows] == [(None, "heuristic")] * 3
    assert rows[0].bits >= rows[1].bits >= rows[2].bits > 3
    (move,) = position.review().moves
    assert (move.regret, move.luck, move.quality) == (None, None, "heuristic")
    assert (len(move.best), move.remaining) == (5, position.count())


@pytest.mark.parametrize("seed", range(40))
def test_what_needs_no_search_is_still_exact(seed, monkeypatch):
    game, position, codes = random_position(seed, most=6)
    monkeypatch.setattr(thresholds, "PATIENT_BUDGET", -1)
    monkeypatch.setattr(thresholds, "PROOF_FACTOR", 1 << 62)
    monkeypatch.setattr("mmfast.solve.exact.small.small_search", lambda _: None)
    for row in position.rank(codes).guesses:
        assert row.total in (None, total(game, codes, row.guess))
        assert row.quality != "optimal" or row.total == total(game, codes)
        assert row.total or row.largest > 2


def test_a_huge_game_says_what_is_estimated(cli):
    game = "-g 8x12 AABBCCDD=1,1"
    for command in ("next", "candidates", "rank", "review", "profile ABCDEFGH"):
        assert "estimated from a sample" in cli(f"{command} {game}").out
    assert "sampled-minimax" in cli(f"next {game}").out
    assert "a better one may be missing" in cli(f"rank {game}").out


def test_a_guess_outside_the_pool_is_not_graded():
    position = Game.preset("bulls-and-cows").start().after("0123=0,4").after("1111=1,0")
    assert position.rank(["2222"]).guesses[0].total is None
    first, second = position.review().moves
    assert (first.regret, second.regret, second.luck, second.remaining) == (0, None, None, 9)


@pytest.mark.parametrize("seed", range(30))
def test_review_matches_brute_force(seed):
    game, position, codes = random_position(seed, most=7)
    draw, played, grades = random.Random(seed), len(position.moves), []
    secret = draw.choice(codes)
    while not position.won:
        guess = draw.choice(draw.choice([naive.pool(game) or codes, codes]))
        feedback = naive.score(guess, secret, game.feedback)
        left = naive.split(guess, codes, game.feedback)[feedback]
        best, given = (total(game, codes, first) / len(codes) for first in (None, guess))
        then = 0 if feedback == naive.WIN else total(game, left) / len(left)
        grades.append((given - best, 1 + then - given, len(left)))
        position, codes = position.after(guess, feedback), left
    for move, grade in zip(position.review().moves[played:], grades, strict=True):
        assert (move.regret, move.luck, move.remaining) == pytest.approx(grade)
        assert move.quality == "optimal"


def test_regret_and_luck_add_up_to_the_game():
    (review,) = CLASSIC.review([KNUTH])
    assert review.moves[0].regret == pytest.approx((5702 - 5625) / 1296)
    assert review.expected + review.regret + review.luck == pytest.approx(5)


def test_each_move_says_whether_it_fitted_and_what_it_gained():
    (review,) = CLASSIC.review([KNUTH])
    assert [move.consistent for move in review.moves] == [True, True, True, False, True]
    assert review.moves[0].bits == pytest.approx(log2(1296 / 256))
    assert sum(move.bits for move in review.moves) == pytest.approx(log2(1296))
    moves = play(Game.preset("bulls-and-cows"), "0123=0,0", "4455=1,0").review().moves
    assert (moves[1].consistent, moves[1].is_candidate) == (True, False)


def test_a_spent_budget_gives_the_same_review_whatever_came_before(monkeypatch):
    position = play(Game(4, 7, guesses="possible", feedback="exact"), "1123=1", "1456=1", "1777=0")
    monkeypatch.setattr(thresholds, "PATIENT_BUDGET", 1)
    cold = position.review()
    assert cold.moves[0].quality == "heuristic"
    play(position.game, "1123=1", "1456=1").review()
    assert position.review() == cold


def test_bulk_review_goes_on_after_a_bad_line(cli, monkeypatch):
    games = [
        json.dumps({"id": "a", "moves": KNUTH}),
        "",
        "not json",
        json.dumps([["1123", [1, 1]], {"guess": "1415", "feedback": "win"}]),
        json.dumps({"id": 4, "moves": ["1111=0,0", "1111=1,0"]}),
    ]
    data = io.BufferedReader(io.BytesIO("\r\n".join(games).encode("utf-16")))
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(data))
    result = cli("review --jsonl -")
    first, second, third, fourth = map(json.loads, result.out.splitlines())
    assert first == {"id": "a"} | cli("review --json", *KNUTH).json
    assert (second["line"], second["error"]["kind"]) == (3, "input")
    assert [move["regret"] for move in third["moves"]] == [0, 0]
    assert (fourth["id"], fourth["error"]["suspects"]) == (4, [1, 2])
    assert result.status == 2
    assert "2 games could not be reviewed" in result.err


def test_bad_questions():
    for ask in (
        lambda: CLASSIC.start().rank("1123"),
        lambda: CLASSIC.start().rank(top=0),
        lambda: CLASSIC.start().review(strategy="minimax"),
        lambda: play(CLASSIC, "1123=win").rank(),
        lambda: list(CLASSIC.review(["1123=1,1"])),
    ):
        with pytest.raises(InputError):
            ask()


def test_the_reason_gives_the_best_candidate():
    explained = 0
    for seed in range(150):
        game, position, codes = random_position(seed, most=8)
        advice = position.best()
        why = position.explain(advice)
        assert (why is None) == advice.is_candidate
        if why:
            explained += 1
            assert why.figure == advice.total
            assert why.candidate_figure == min(total(game, codes, code) for code in codes)
            assert why.candidate_figure == total(game, codes, why.candidate)
    assert explained > 5


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--objective worst-case", "2 guesses at worst against 3"),
        ("--objective win-within --max-guesses 4", "3 secrets found in time against 2"),
        ("--max-guesses 4", "no guess that could win is sure to finish in time"),
        ("--strategy minimax", "1 code left at worst against 2"),
    ],
)
def test_the_reason_speaks_of_what_was_asked_for(cli, options, reason):
    assert reason in cli(f"next 1123=2,1 1221=3,0 {options}").out


def test_rank_compares_the_guesses_named(cli):
    rows = cli("rank 1123=1,1 1111 1415 --json").json["guesses"]
    assert [(row["guess"], row["total"]) for row in rows] == [("1415", 798), ("1111", 931)]


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("is_weighted", [False, True])
@pytest.mark.parametrize("feedback", ["standard", "per-peg"])
def test_without_totals_rank_lists_the_most_bits_of_all(
    monkeypatch, feedback, is_weighted, threads
):
    monkeypatch.setattr(thresholds, "PATIENT_BUDGET", -1)
    draw, codes = random.Random(0), Game(6, 5).start().candidates()
    words = draw.sample(codes, 4500)  # more than one thread's run
    weights = {word: draw.randint(1, 99) if is_weighted else 1 for word in words[:40]}
    game = Game(words=words[:40], guess_words=words, feedback=feedback, weights=weights)

    def bits(guess):
        masses = Counter()
        for secret, weight in weights.items():
            masses[naive.score(guess, secret, feedback)] += weight
        whole = sum(masses.values())
        return sum(mass / whole * log2(whole / mass) for mass in masses.values())

    ranking = game.start().rank(top=5, threads=threads)
    assert not ranking.sampled
    assert [row.bits for row in ranking.guesses] == pytest.approx(
        sorted(map(bits, words), reverse=True)[:5]
    )
