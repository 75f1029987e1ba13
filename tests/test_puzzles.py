"""Puzzles have one solution and no spare clue, and their worksheets read back."""

import io
import random
import warnings

import naive
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import asymmetric_game, play, random_game

from mmfast import Game, InputError, UndecidedError
from mmfast.analysis.puzzles import clue_in_words
from mmfast.position import board_of
from mmfast.rules import Move


def check_puzzle(game, puzzle):
    moves = [tuple(move.values()) for move in puzzle.as_dict()["moves"]]
    assert naive.fitting(game, moves) == [puzzle.secret]
    assert puzzle.secret not in dict(moves)
    for place in range(len(moves)):
        assert len(naive.fitting(game, moves[:place] + moves[place + 1 :])) > 1
    deduction = play(game, *puzzle.moves).deduce()
    assert (deduction.solution, deduction.difficulty) == (puzzle.secret, puzzle.difficulty)


@pytest.mark.parametrize("kind", [None, "naive", "per-peg", "custom"])
@settings(max_examples=25)
@given(seed=st.integers(0, 10**9))
def test_one_solution_and_no_spare_clue(kind, seed):
    draw = random.Random(seed)
    game = asymmetric_game(draw, kind) if kind else random_game(draw)
    if game.start().count() > 1:
        check_puzzle(game, *game.puzzle(seed=seed))


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
@pytest.mark.parametrize("clues", [3, 6])
def test_difficulty_and_clues_are_as_asked(difficulty, clues):
    game = Game.preset("bulls-and-cows-3")
    for puzzle in game.puzzle(2, seed=3, clues=clues, difficulty=difficulty):
        assert (len(puzzle.moves), puzzle.difficulty) == (clues, difficulty)
        check_puzzle(game, puzzle)


def test_many_clues_are_reached_with_progress_on_the_way():
    game, steps = Game(4, 6), []
    (puzzle,) = game.puzzle(seed=1, clues=9, progress=steps.append)
    check_puzzle(game, puzzle)
    assert (len(puzzle.moves), steps[-1].done, steps[-1].steps) == (9, 0, 1)


def test_a_seed_repeats_its_puzzles_and_none_comes_twice():
    five = Game().puzzle(5, seed=7)
    assert five[:2] == Game().puzzle(2, seed=7) != Game().puzzle(2, seed=8)
    assert len({frozenset(each.moves) for each in Game(1, 3).puzzle(3, seed=1)}) == 3
    with pytest.raises(UndecidedError, match="after 3 puzzles"):
        Game(1, 3).puzzle(4, seed=1)


@pytest.mark.parametrize("feedback", ["standard", "exact", "total", "naive", "per-peg"])
@pytest.mark.parametrize("symbols", ["123", "abc", "red,green,blue", "up,down,+"])
def test_every_clue_reads_back(feedback, symbols):
    game = Game(3 if feedback == "per-peg" else 16, symbols=symbols, feedback=feedback)
    board, guess = board_of(game.start()), bytes(game.pegs)
    for outcome in range(board.rules.win):
        move = Move(guess, (outcome,))
        read = game.start().after(board.write(guess), clue_in_words(board, move))
        assert board_of(read).moves == (move,)


@pytest.mark.parametrize(
    ("options", "game"),
    [
        ("", Game()),
        ("-g 3x10 --no-repeats --no-leading-zero", Game(3, 10, repeats=False, leading_zero=False)),
        (
            "--symbols red,green,blue --feedback naive",
            Game(symbols="red,green,blue", feedback="naive"),
        ),
        ("-g 3x12 --feedback exact", Game(3, 12, feedback="exact")),
        ("-g 2x4 --symbols red,tan,white,black", Game(2, symbols="red,tan,white,black")),
        ("-g 2x4 --feedback total", Game(2, 4, feedback="total")),
        ("--feedback per-peg", Game(feedback="per-peg")),
    ],
)
def test_a_worksheet_is_a_file_of_moves(cli, options, game):
    (puzzle,) = game.puzzle(seed=5)
    assert cli(f"puzzle --seed 5 --json {options}").json["puzzles"] == [puzzle.as_dict()]
    sheet = cli(f"puzzle --seed 5 {options}").out
    questions, answers = sheet.split("# Answers")
    assert (puzzle.secret in questions, puzzle.secret in answers) == (False, True)
    with warnings.catch_warnings(action="error"):
        assert game.start().after_file(io.StringIO(sheet)).moves == puzzle.moves


def test_without_a_seed_the_command_tells_the_one_it_drew(cli):
    first = cli("puzzle --json").json
    assert cli("puzzle --json --seed", first["seed"]).json == first


@pytest.mark.parametrize(
    "options", [{"count": 0}, {"seed": -1}, {"clues": "4"}, {"difficulty": "fiendish"}]
)
def test_bad_options(options):
    with pytest.raises(InputError):
        Game().puzzle(**options)


def test_games_that_have_no_puzzle():
    with pytest.raises(InputError, match="only one code"):
        Game(3, 1).puzzle()
    with pytest.raises(UndecidedError, match="at most 200 clues"):
        Game(6, 6, repeats=False, feedback="total").puzzle()
