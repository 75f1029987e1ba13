"""Logs as benchmarks write them."""

import io
import json
from math import log2

import pytest
from samples import play

from mmfast import Game, InputError

CLASSIC = Game()
GUESSES, SECRET = ["1122", "1344", "3526", "3632"], "3632"
COUNTS = [(1, 0), (0, 1), (1, 2), (4, 0)]
MOVES = [f"{guess}={b},{w}" for guess, (b, w) in zip(GUESSES, COUNTS, strict=True)]
ROWS = [list(map(int, guess)) for guess in GUESSES]
PLAYED = list(zip(ROWS, COUNTS, strict=True))


def expected(game=CLASSIC, moves=MOVES):
    return play(game, *moves).review().as_dict()


def review(*games, game=CLASSIC, **options):
    text = "\n".join(map(json.dumps, games))
    return list(game.review_log(io.BytesIO(text.encode()), **options))


@pytest.mark.parametrize(
    "given",
    [
        {"secret": SECRET, "guesses": GUESSES},
        {"target": ROWS[-1], "history": ROWS},
        {"target": int(SECRET), "turns": list(map(int, GUESSES))},
        {"secret": SECRET, "turns": 4, "history": [{"guess": row} for row in ROWS]},
        {"history": [{"guess": g, "feedback": {"black": b, "white": w}} for g, (b, w) in PLAYED]},
        {"history": PLAYED},
        {"history": [[row, *counts] for row, counts in PLAYED]},
        {"guesses": GUESSES, "feedback": COUNTS},
        {"game": "Mastermind", "moves": MOVES},
        MOVES,
    ],
)
def test_every_shape_gives_the_same_review(given):
    (row,) = review(given)
    assert {key: row[key] for key in expected()} == expected()


def test_other_keys_are_kept_and_never_pass_for_ours():
    turns = [{"guess": g, "black": b, "white": w, "total_tokens": 812} for g, (b, w) in PLAYED]
    turns[0]["best"] = True
    (row,) = review({"model": "m", "won": False, "error": None, "turns": turns})
    assert (row["model"], row["won"], row["logged_won"], "error" in row) == (
        "m",
        True,
        False,
        False,
    )
    kept = {"black": 1, "white": 0, "total_tokens": 812, "logged_best": True}
    assert row["moves"][0] == kept | expected()["moves"][0]


@pytest.mark.parametrize(
    "bad", ["12345", "I think 1234", "abcd", [1, 2, 9, 4], [], None, 1.5, "1=2"]
)
def test_a_malformed_guess_is_marked_and_the_rest_graded(bad):
    (row,) = review({"secret": SECRET, "guesses": [GUESSES[0], bad, *GUESSES[1:]]})
    marked = row["moves"].pop(1)
    assert (marked["malformed"], marked["error"]["kind"], marked["regret"]) == (True, "input", None)
    assert row == {"secret": SECRET} | expected()


def test_each_move_says_whether_it_fitted_and_what_it_gained():
    (row,) = review({"secret": SECRET, "guesses": ["1122", "1122", "3632"]})
    assert [move["consistent"] for move in row["moves"]] == [True, False, True]
    assert [move["bits"] for move in row["moves"]] == pytest.approx([log2(1296 / 256), 0, 8])


def test_a_game_on_each_line():
    named, described, colours, numbered = review(
        {"game": "kids", "secret": "123", "guesses": ["123"]},
        {"game": {"code_length": 2, "num_colors": 3, "rows": 9}, "moves": ["12=win"]},
        {"game": {"pegs": 2, "colors": ["tan", "ash"]}, "moves": [[["ash", "tan"], "win"]]},
        {"game": 3, "moves": MOVES},
    )
    bits = [row["moves"][0]["bits"] for row in (named, described, colours)]
    assert bits == pytest.approx([log2(216), log2(9), 2])
    assert numbered == {"game": 3} | expected()


WON = {"moves": ["123=win"]}


def secrets_in(row):
    """How many the game has, from what a win at the first guess gained."""
    return round(2 ** row["moves"][0]["bits"])


@pytest.mark.parametrize(
    ("given", "secrets"),
    [
        (WON, 4**3),
        (WON | {"num_colors": 5}, 5**3),
        (WON | {"numColors": "5", "codeLength": 3.0}, 5**3),
        (WON | {"n_colors": 5, "allow_duplicates": False}, 60),
        (WON | {"colours": 5, "repeats": "false"}, 60),
        (WON | {"repetition": False}, 24),
        (WON | {"with_replacement": False}, 24),
        (WON | {"allowDupes": False}, 24),
        (WON | {"repetition": 2, "env_id": "Mastermind-v0", "config": "llama-8x7b.yaml"}, 4**3),
        (WON | {"unique_digits": True}, 24),
        (WON | {"alphabet": "12345"}, 5**3),
        (WON | {"colors": [1, 2, 3], "num_colors": 3}, 3**3),
        (WON | {"colors": None, "hard_mode": False, "max_turns": 9, "repeat": 2}, 4**3),
        (WON | {"symbols": "0123", "leading_zero": False}, 48),
        (WON | {"config": {"num_colors": 5, "temperature": 0.7, "seed": 1}}, 5**3),
        (WON | {"metadata": {"env": {"alphabet_size": 5}}}, 5**3),
        (WON | {"model_config": {"length": 512, "repeat_penalty": 1.1}}, 4**3),
        (WON | {"game": {"code_length": 3}}, 4**3),
        (WON | {"game": {"repeats": False, "max_guesses": 8}}, 24),
        (WON | {"game": {"name": "kids", "repeats": False}}, 120),
        (WON | {"game": "kids", "num_colors": 5}, 5**3),
        (WON | {"variant": "Bulls and Cows 3"}, 720),
        (WON | {"words": ["123", "321"]}, 2),
        ({"num_colors": 5, "results": [WON]}, 5**3),
        ({"num_colors": 6, "results": [WON | {"colors": 5}]}, 5**3),
        ({"game": {"colors": 5}, "results": [WON | {"game": 1}]}, 5**3),
        ({"game": {"colors": 5}, "results": [WON | {"game": {"repeats": False}}]}, 60),
        ({"settings": {"colors": 5}, "run": {"repeats": False, "games": [WON]}}, 60),
        ({"rules": {"colors": 5}, "episode": WON}, 5**3),
        ({"game": WON | {"colors": 5}}, 5**3),
    ],
)
def test_rules_are_read_wherever_they_are_stated(given, secrets):
    (row,) = review(given, game=Game(3, 4))
    assert secrets_in(row) == secrets


def test_rules_on_a_line_of_their_own_hold_below_it():
    head, row = review({"config": {"num_colors": 5}}, WON, game=Game(3, 4))
    assert ("error" in head, secrets_in(row)) == (True, 5**3)


def test_the_default_game_gives_the_rest_of_the_rules():
    game = Game(3, symbols="abcd", repeats=False, counts="total,exact")
    (row,) = review({"length": 2, "secret": "ab", "moves": ["ba=2,0"]}, game=game)
    assert (row["moves"][0]["feedback"], secrets_in(row)) == ("0,2", 12)
    words = Game(words=["cat", "cót", "dog"], feedback="wordle")
    failed, won = review(
        {"word_length": 3, "moves": ["bot=BGG"]},
        {"word_length": 3, "accents": "fold", "moves": ["cot=win"]},
        game=words,
    )
    assert (failed["error"]["remedies"][0]["option"], secrets_in(won)) == ("accents", 3)


@pytest.mark.parametrize(
    ("stated", "cause"),
    [
        ({"game": "round 3"}, "unknown game"),
        ({"game": [3, 5]}, "unknown game"),
        ({"game_type": "deluxe"}, "unknown game"),
        ({"game": {"pegs": 3, "blanks": True}}, "'blanks' may be a rule"),
        ({"rules": {"max_value": 5}}, "'max_value' may be a rule"),
        ({"num_digits": 3}, "'num_digits' may be a rule"),
        ({"config": {"color_range": [1, 5]}}, "'color_range' may be a rule"),
        ({"num_numbers": 7}, "may be a rule"),
        ({"c": 7, "p": 3}, "may be a rule"),
        ({"name": "mastermind-4x7"}, "may be a rule"),
        ({"game_config": {"max": 7}}, "'max' may be a rule"),
        ({"level": "4x7"}, "may be a rule"),
        ({"moves": [{"guess": "123", "feedback": "win", "num_colors": 7}]}, "stands in a move"),
        ({"moves": ["123"], "secret": "123", "feedback": {"123": [1, 0]}}, "must be a list"),
        ({"vocab_size": 7}, "may be a rule"),
        ({"range": [1, 7]}, "may be a rule"),
        ({"env_id": "Mastermind-4x7"}, "may be a rule"),
        ({"settings": "colors=7"}, "may be a rule"),
        ({"config": '{"colors": 7}'}, "may be a rule"),
        ({"params": [{"name": "colors", "value": 7}]}, "may be a rule"),
        ({"metadata": {"k": 7, "n": 4}}, "may be a rule"),
        ({"game": "mastermind"}, "unknown game"),
        ({"hard_mode": True}, "hard mode makes each guess"),
        ({"feedback_type": "lenient"}, "feedback must be one of"),
        ({"colors": 5, "config": {"num_colors": 6}}, "colors is given as 5 and as 6"),
        ({"colors": "abc", "num_colors": 5}, "5 colours, but 3 symbols"),
        ({"duplicates": "maybe"}, "true or false"),
    ],
)
def test_a_rule_that_is_not_understood_is_an_error(stated, cause):
    (row,) = review(WON | stated, game=Game(3, 4))
    assert cause in row["error"]["message"]


LOGGED = [
    lambda b, w: {"moves": [{"guess": "1122", "black": float(b), "white": float(w)}]},
    lambda b, w: {"moves": [{"guess": "1122", "bulls": str(b), "cows": f"{w}.0"}]},
    lambda b, w: {"moves": [{"guess": "1122", "blackPegs": b, "whitePegs": w, "time": 1.0}]},
    lambda b, w: {"moves": [{"guess": "1122", "A": b, "B": w, "turn_number": 1}]},
    lambda b, w: {
        "moves": [{"guess": "1122", "black": b, "white": w, "correct": False, "score": 0}]
    },
    lambda b, w: {"moves": [{"guess": 1122.0, "feedback": [float(b), float(w)]}]},
    lambda b, w: {"moves": [{"guess": "1122", "feedback": {"black": float(b), "white": str(w)}}]},
    lambda b, w: {"moves": [{"guess": "1122", "result": {"exact": b, "partial": w}}]},
    lambda b, w: {"moves": [{"guess": "1122", "Result": f"{b}A{w}B", "response": "Try 1122."}]},
    lambda b, w: {"moves": [{"guess": "1122", "score": [b, w], "errors": [], "reward": 0.5}]},
    lambda b, w: {"moves": [{"guess": "1122", "hint": "black " * b + "white " * w}]},
    lambda b, w: {"moves": [{"guess": "1122", "fb": [b, w]}]},
    lambda b, w: {"moves": [{"guess": "1122", "pegs": ["B"] * b + ["W"] * w}]},
    lambda b, w: {"moves": [{"guess": "1122", "feedback": "1,0", "black": b, "white": w}]},
    lambda b, w: {"moves": [["1122", float(b), float(w)]]},
    lambda b, w: {"moves": [["1122", [str(b), str(w)]]]},
    lambda b, w: {"guesses": ["1122"], "results": [[b, w]], "latencies": [0.4]},
    lambda b, w: {"guesses": ["1122"], "blacks": [b], "whites": [w]},
    lambda b, w: {"guesses": ["1122"], "feedback_history": [{"black": b, "white": w}]},
    lambda b, w: {"guesses": ["1122=1,0"], "feedback": [[b, w]]},
    lambda b, w: {"moves": ["1122"], "history": [{"guess": "1122", "feedback": [b, w]}]},
]


@pytest.mark.parametrize("logged", LOGGED)
def test_logged_feedback_is_checked_and_never_rescored(logged):
    right, wrong = (review(logged(*counts) | {"secret": SECRET})[0] for counts in [(1, 0), (2, 1)])
    assert right["moves"][0]["feedback"] == "1,0"
    assert "error" in wrong


@pytest.mark.parametrize(
    "logged",
    [
        {"black": 1},
        {"result": 3},
        {"zwart": 2, "wit": 0},
        {"antwort": {"zwart": 2.0, "wit": "0"}},
        {"black": 7, "white": 0},
        {"black": 1.5, "white": 0},
        {"black": -1, "white": -1},
        {"result": "1 schwarz, 0 weiss"},
        {"result": "XO"},
        {"hint": [9, 9]},
        {"result": {"zwart": 1, "wit": 0}},
    ],
    ids=str,
)
def test_feedback_that_cannot_be_read_is_an_error(logged):
    (row,) = review({"secret": SECRET, "moves": [{"guess": "1122"} | logged]})
    assert row["error"]["kind"] == "input"


@pytest.mark.parametrize("marks", ["GBG", "gbg", [2, 0, 2], ["correct", "absent", "correct"]])
def test_logged_marks(marks):
    game = Game(words=["cat", "cot", "dog"], feedback="wordle")
    moves = [{"guess": "cat", "evaluation": marks, "response": "cat"}]
    right, wrong = review(*({"target": x, "moves": moves} for x in ("cot", "dog")), game=game)
    assert (right["moves"][0]["feedback"], wrong["error"]["kind"]) == ("GBG", "contradiction")


def test_a_small_number_beside_a_bare_guess_need_not_be_a_count():
    move = {"guess": "1122", "turn": 1, "retries": 0, "reward": 0, "temperature": 1.0}
    assert review({"secret": SECRET, "moves": [move]})[0]["moves"][0]["feedback"] == "1,0"


def test_symbols_that_count_from_zero():
    given = {"game": "classic", "secret": [0, 1, 2, 3], "guesses": [[0, 1, 2, 3]]}
    assert "symbols='0-5'" in review(given)[0]["error"]["message"]
    assert review(given, symbols="0-5")[0]["won"]


def test_bare_guesses_are_in_the_symbols_of_the_secret():
    (row,) = review({"secret": "RGBB", "guesses": ["BBBB", "RGBB"]})
    assert [move["feedback"] for move in row["moves"]] == ["2,0", "4,0"]


def test_full_marks_for_the_secret_are_the_win():
    game = Game(words=["cat", "act", "dog"], feedback="total")
    (row,) = review({"secret": "cat", "moves": [["act", 3], ["cat", 3]]}, game=game)
    assert [move["feedback"] for move in row["moves"]] == ["3", "win"]


GAMES = [{"id": 1, "moves": MOVES}, {"id": 2, "secret": SECRET, "guesses": GUESSES}]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        json.dumps(GAMES),
        json.dumps(GAMES, indent=2),
        "[" + ",\r\n".join(map(json.dumps, GAMES)) + "]",
        "\n".join(json.dumps(game, indent=1) for game in GAMES),
        json.dumps({"results": GAMES}, indent=2),
    ],
    ids=["array", "indented", "a game a line", "objects", "wrapped"],
)
def test_whole_documents(tmp_path, text, encoding):
    (tmp_path / "log.json").write_text(text, encoding)
    assert list(CLASSIC.review_log(tmp_path / "log.json")) == review(*GAMES)


def test_arrays_of_lists_are_told_from_lists_of_moves():
    assert review([MOVES, PLAYED]) == [expected()] * 2
    assert review(PLAYED) == list(CLASSIC.review_log([PLAYED])) == [expected()]


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"guesses": GUESSES}, "move 1: '1122' has no feedback"),
        ({"secret": "1111", "moves": MOVES}, "does not fit"),
        ({"secret": "12", "guesses": GUESSES}, "the secret: "),
        ({"guesses": GUESSES, "feedback": COUNTS[1:]}, "differ in length"),
        ({"moves": ["??=1,1", "1123=9,9"]}, "move 2: "),
        ({"moves": [{"code": "1123"}]}, 'no "guess"'),
        ({"game": {"pegs": [4]}, "moves": MOVES}, "pegs must be"),
        ({"turns": 4}, "list of moves"),
    ],
)
def test_a_game_that_fails_names_the_cause_and_keeps_its_keys(given, words):
    failed, after = review([given | {"model": "m"}, GAMES[0]])
    assert words in failed["error"]["message"]
    assert (failed["model"], failed["line"], failed["item"]) == ("m", 1, 1)
    assert after["won"]


def test_a_broken_first_line_costs_only_itself():
    text = '["1123=1,1",\n' + json.dumps(MOVES)
    broken, second = CLASSIC.review_log(io.StringIO(text))
    assert (broken["line"], second) == (1, expected())


def test_no_depth_of_brackets_ends_the_log():
    log = "\n".join(f'{{"moves": [{"[" * depth}{"]" * depth}]}}' for depth in range(800, 1100, 3))
    assert [row["line"] for row in CLASSIC.review_log(io.StringIO(log))] == list(range(1, 101))


def test_a_line_is_answered_before_the_next_is_read():
    log = io.StringIO('{"id": 1, "moves": [\n' + json.dumps(MOVES) + "\nunread")
    rows = CLASSIC.review_log(log)
    assert ("error" in next(rows), next(rows), log.read()) == (True, expected(), "unread")


def test_the_command_counts_malformed_guesses_and_succeeds(cli, tmp_path):
    (tmp_path / "log").write_text(json.dumps({"secret": SECRET, "guesses": ["oops!", SECRET]}))
    result = cli("review --threads 1 --jsonl", tmp_path / "log")
    assert (result.status, result.json["won"]) == (0, True)
    assert "1 guess is malformed" in result.err


@pytest.mark.parametrize("options", [{"strategy": "minimax"}, {"threads": 0}, {"colour": 3}])
def test_bad_options_are_refused_at_once(options):
    with pytest.raises(InputError):
        CLASSIC.review_log([], **options)
