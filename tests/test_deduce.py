"""Deductions, checked step by step against every code of the game."""

import random
import re
from itertools import combinations

import naive
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import asymmetric_game, play, random_game
from sentences import check_sentences, check_truth

from mmfast import ContradictionError, Game, TooLargeError
from mmfast.analysis.deduce.arguments import MOST_KEPT, Reasoner
from mmfast.position import board_of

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
        if "of the moves" not in step.text:
            assert set(map(int, re.findall(r"\d+", named))) == set(step.moves), step
        check_sentences(step.text)
        check_truth(game, moves, step, known, fitting)
        for number, rows in re.findall(
            r"^Move (\d+) \S+ leaves ([^.]+?)(?:, and it|\. It) has", step.text
        ):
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


def test_a_supposition_has_a_numbered_line_for_each_inference():
    steps = play(Game(), "6462=1,2", "4542=1,0", "6611=1,2").deduce().steps
    first, *lines, last = next(s for s in steps if "Suppose 4" in s.text).text.split("\n")
    assert (first, last) == (
        "Suppose 4 is not in the code.",
        "That is impossible, so 4 is in the code.",
    )
    assert [line[:3] for line in lines] == ["1. ", "2. ", "3. ", "4. "]


def test_suppositions_that_fail_alike_are_one_step():
    deduction = check_deduction(Game(), [("6462", "1,2"), ("4542", "1,0"), ("6611", "1,2")])
    assert "Suppose 2 is first, second or third." in str(deduction)
    lines = [line[3:] for step in deduction.steps for line in step.text.split("\n")]
    assert len(set(lines)) == len(lines)


def test_two_moves_that_share_digits_but_no_place():
    deduction = check_deduction(Game(3, 6), [("466", "1,0"), ("642", "1,1"), ("426", "2,0")])
    assert "never put the same digit in the same place" in str(deduction)


@pytest.mark.parametrize(
    ("game", "count"),
    [
        (Game(), 40),
        (Game(3, 10, repeats=False), 40),
        (Game(5, symbols="red,green,blue,yellow,white"), 8),
        (Game(12, 2), 2),
        (Game(7, symbols="up,down,left"), 2),
        (Game(2, 30), 2),
        (Game(8, 4, feedback="per-peg"), 8),
        (Game(4, 5, feedback="total"), 4),
    ],
    ids=repr,
)
def test_no_sentence_of_a_puzzle_is_long(game, count):
    for puzzle in game.puzzle(count, seed=2):
        for step in play(game, *puzzle.moves).deduce().steps:
            check_sentences(step.text)


def test_thousands_of_moves_are_not_all_kept():
    game, draw = Game(5, 6), random.Random(1)
    guesses = [row for row in draw.sample(naive.all_rows(game), 1000) if row != "12345"]
    position = play(game, *((row, naive.score(row, "12345", "standard")) for row in guesses))
    assert len(Reasoner(board_of(position)).moves) == MOST_KEPT
    assert position.deduce().solution == "12345"


def test_a_late_move_that_tells_something_is_used():
    game = Game(4, 6)
    guesses = [row for row in naive.all_rows(game) if set(row) <= set("345")]
    moves = [*((row, "0,0") for row in guesses), ("1111", "0,0")]
    assert check_deduction(game, moves).steps[-1].moves == (82,)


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
