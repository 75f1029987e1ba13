"""Deductions, checked step by step against every code of the game."""

import random
import re
from itertools import combinations

import naive
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import asymmetric_game, play, random_game

from mmfast import ContradictionError, Game, TooLargeError

LOCK = ["682=1,0", "614=0,1", "206=0,2", "738=0,0", "780=0,1"]
DISTINCT = ["123=0,2", "298=0,1", "354=0,2", "532=2,0"]


def is_true(fact, code):
    return (fact.symbol in (code if fact.peg is None else [code[fact.peg - 1]])) == fact.holds


def fits(game, move, code):
    guess, feedback = move
    return re.fullmatch(feedback.replace("?", r"\d"), naive.score(guess, code, game.feedback))


def check_deduction(game, moves):
    deduction = play(game, *moves).deduce()
    known = naive.secrets(game)
    fitting = [{code for code in known if fits(game, move, code)} for move in moves]
    candidates = set(known).intersection(*fitting)

    def follows(step, numbers):
        left = set(known).intersection(*(fitting[number - 1] for number in numbers))
        return all(is_true(fact, code) for fact in step.facts for code in left)

    for step in deduction.steps:
        assert step.facts
        assert follows(step, step.moves), step
        for fewer in combinations(step.moves, len(step.moves) - 1) if step.moves else ():
            assert not follows(step, fewer), step
        named = " ".join(re.findall(r"[Mm]oves? (\d+(?:(?:, | and )\d+)*)", step.text))
        assert set(map(int, re.findall(r"\d+", named))) == set(step.moves), step
        assert re.fullmatch(r"([A-Z][^.]+\.)( [A-Z][^.]+\.)?", step.text), step
        for number, rows in re.findall(r"Move (\d+) \S+ leaves (.+), and has nothing", step.text):
            shown = "|".join(re.split(", | or ", rows.replace("_", ".")))
            assert all(re.fullmatch(shown, x) for x in fitting[int(number) - 1] & {*known}), step
        known = [code for code in known if all(is_true(fact, code) for fact in step.facts)]

    columns = [{code[peg] for code in candidates} for peg in range(game.pegs)]
    assert list(map(set, deduction.grid)) == columns
    assert [{code[peg] for code in known} for peg in range(game.pegs)] == columns
    assert set.intersection(*map(set, known)) == set.intersection(*map(set, candidates))
    assert deduction.remaining == len(candidates)
    assert deduction.solution == (min(candidates) if len(candidates) == 1 else None)
    return deduction


def random_moves(draw, game):
    """Any rows at all, at times with a count unknown, and at times up to the win."""
    rows, codes = naive.all_rows(game), naive.secrets(game)
    secret, moves = draw.choice(codes), []
    for _ in range(draw.randint(1, 7)):
        guess = draw.choice(draw.choice([rows, codes]))
        feedback = naive.score(guess, secret, game.feedback)
        if "," in feedback and draw.random() < 0.1:
            feedback = draw.choice([feedback[:-1] + "?", "?" + feedback[1:]])
        moves.append((guess, feedback))
        if feedback == naive.WIN:
            break
    return moves


@pytest.mark.parametrize("kind", [None, "naive", "per-peg"])
@settings(max_examples=150)
@given(seed=st.integers(0, 10**9))
def test_every_step_follows_from_its_moves_and_needs_them(kind, seed):
    draw = random.Random(seed)
    game = asymmetric_game(draw, kind) if kind else random_game(draw)
    check_deduction(game, random_moves(draw, game))


@pytest.mark.parametrize("name", ["classic", "bulls-and-cows-3", "4x5"])
def test_hard_puzzles(name):
    game = Game.preset(name)
    for puzzle in game.puzzle(12, seed=1, difficulty="hard"):
        moves = [tuple(move.values()) for move in puzzle.as_dict()["moves"]]
        assert check_deduction(game, moves).difficulty == "hard"


@pytest.mark.parametrize(
    ("name", "moves", "secret"), [("bulls-and-cows-3", DISTINCT, "432"), ("3x10", LOCK, "042")]
)
def test_the_well_known_puzzles(name, moves, secret):
    deduction = check_deduction(Game.preset(name), [move.split("=") for move in moves])
    assert (deduction.solution, deduction.difficulty) == (secret, "easy")
    assert len(deduction.steps) <= 10


def test_the_first_three_moves_cross_out_nine_cells():
    steps = play(Game.preset("bulls-and-cows-3"), *DISTINCT).deduce().steps[:3]
    assert [(step.moves, len(step.facts)) for step in steps] == [((1,), 3), ((2,), 3), ((3,), 3)]


def test_the_last_move_leaves_three_rows():
    step = play(Game.preset("bulls-and-cows-3"), *DISTINCT).deduce().steps[3]
    assert step.text.startswith("Move 4 (532) leaves 53_, 5_2 or _32,")


def test_more_moves_than_are_combined():
    game, draw = Game(5, 3, feedback="exact"), random.Random(1)
    guesses = [row for row in naive.all_rows(game) if naive.score(row, "12312", "exact") == "2"]
    assert check_deduction(game, [(row, "2") for row in draw.choices(guesses, k=60)]).solution


def test_a_rule_of_your_own():
    game = Game.from_function(range(20), lambda guess, secret: "up" if secret > guess else "down")
    deduction = play(game, "9=up", "5=up", "12=down", "10=up").deduce()
    assert deduction.solution == "11"
    assert [(step.moves, len(step.facts)) for step in deduction.steps] == [
        ((1,), 10),
        ((3,), 8),
        ((4,), 1),
    ]


def test_the_command(cli):
    reply = cli("deduce --json -g 3x10", *LOCK).json
    assert reply["solution"] == "042"
    assert reply["steps"][0]["moves"] == [4]
    assert reply["steps"][0]["facts"][0] == {"symbol": "7", "peg": None, "holds": False}
    assert cli("deduce --json 1123=1,1").json["solution"] is None
    assert "nothing to reason from" in cli("deduce").err


def test_the_grid_shows_which_step_crossed_out_each_cell(cli):
    printed = cli("deduce -g 2x4 12=0,0 34=0,2").out
    grid = printed[printed.index("1st") :].split()[2:14]
    assert " ".join(grid) == "1 x1 x1 2 x1 x1 3 x2 yes 4 yes x2"
    assert cli("deduce -g 2x4 12=0,0").out.endswith("4 codes fit the moves.\n")


def test_refusals():
    with pytest.raises(ContradictionError):
        play(Game(), "1122=0,0", "1122=1,0").deduce()
    with pytest.raises(TooLargeError, match="16,777,216 codes"):
        play(Game(8, 8), "11223344=0,0").deduce()
