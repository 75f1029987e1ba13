"""Puzzles that people bring, other kinds of feedback, and word lists."""

import random
from string import ascii_lowercase

import naive
import pytest
from samples import json_tree, play

from mmfast import Game, InputError, NoStrategyError, TooLargeError

PUZZLES = [
    ("-g 3x10 --symbols 0123456789", "682=1,0 614=0,1 206=0,2 738=0,0 780=0,1", "042"),
    ("-g 3x10 --symbols 0123456789", "407=0,0 692=2,0 912=1,1 265=0,2 289=0,2", "592"),
    ("-g 4x10 --symbols 0123456789", "8951=0,2 2169=1,1 3694=1,1 4721=1,1 1237=0,3", "3719"),
    (
        "-g 5x10 --symbols 0123456789 --no-repeats",
        "47291=0,1 94687=0,1 31872=1,1 15739=2,0",
        "65032",
    ),
    ("-g 3x9 --symbols 123456789 --no-repeats", "123=1,1 356=1,0 327=2,0 489=0,1", "324 328"),
    (
        "-g 5x10 --symbols 0123456789 --feedback exact",
        "90342=2 70794=0 39458=2 34109=1 51545=2 12531=1",
        "39542",
    ),
    ("-g 4x6 --symbols 123456", "1122=1,0 1344=0,1 3526=1,2 1462=1,1", "3632"),
    (
        "-g 4x6 --symbols 123456",
        "1122=0,3",
        "2213 2214 2215 2216 2231 2241 2251 2261 2311 2411 2511 2611 3211 4211 5211 6211",
    ),
    ("-g 4x6 --symbols 123456", "1122=1,0 1344=0,2 3135=1,0 3426=1,3", "6432"),
    ("-g 4x6 --symbols BGKRWY", "BBGG=1,2 BGBK=2,1 BBRW=2,1", "BGRB"),
    ("-g 4x6 --symbols 012345", "2215=1,0 4305=1,0 5350=2,0", "5555"),
]
TERMINAL = [
    "detector",
    "carpeted",
    "declared",
    "detailed",
    "dramatic",
    "devoured",
    "demanded",
    "sinister",
    "disposal",
    "revealed",
    "messages",
    "released",
    "remained",
    "defended",
    "peaceful",
    "designed",
    "prisoner",
]


def made_up_words(count, length=5):
    draw, words = random.Random(count), set()
    while len(words) < count:
        words.add("".join(draw.choices(ascii_lowercase, range(30, 4, -1), k=length)))
    return sorted(words)


@pytest.mark.parametrize(("options", "moves", "codes"), PUZZLES)
def test_puzzles(cli, options, moves, codes):
    found = cli(f"candidates --json {options} {moves}").json
    assert (found["count"], found["candidates"]) == (len(codes.split()), codes.split())


def test_four_absent_digits_leave_360(cli):
    assert cli("candidates --json -g 4x10 --no-repeats 4089=0,0").json["count"] == 360


@pytest.mark.parametrize(
    ("line", "suspects"),
    [
        ("-g 4x9 --no-repeats 1549=0,0 3627=1,0", [1, 2]),
        ("-g 2x2 --symbols BW BW=0,0 WW=0,0 BB=0,0", []),
    ],
)
def test_contradictions(cli, line, suspects):
    result = cli(f"candidates --json {line}")
    assert (result.status, result.json["error"]["suspects"]) == (1, suspects)


def test_a_terminal_from_a_file(cli, tmp_path):
    (tmp_path / "words").write_text("\n".join(TERMINAL))
    line = "candidates --json --feedback exact detector=1 demanded=2 --words"
    assert cli(line, tmp_path / "words").json["candidates"] == ["carpeted", "messages"]


def test_a_terminal_is_solved_optimally_with_its_limit():
    game = Game(words=[*TERMINAL, "defeated", "deserted", "returned"], feedback="exact")
    codes = naive.secrets(game)
    advice = game.start().best()
    assert (advice.quality, advice.total) == ("optimal", naive.least_cost(game, codes)[0])
    for limit in (2, 3, 4):
        late, total = naive.least_cost(game, codes, lambda turn, limit=limit: (turn > limit, turn))
        assert game.start().best(objective="win-within", max_guesses=limit).wins == 20 - late
        if late:
            with pytest.raises(NoStrategyError):
                game.start().best(max_guesses=limit)
        else:
            assert game.start().best(max_guesses=limit).total == total


def test_an_anagram_scores_full_marks_without_winning():
    game = Game(words=["least", "slate", "stale", "brick"], feedback="total")
    position = play(game, "least=5")
    assert (position.won, position.candidates()) == (False, ["slate", "stale"])
    assert play(game, "least=win").won
    assert sum(naive.replay(game, list(game.words), json_tree(game.start().build()))) == 4


def test_a_played_word_may_use_letters_that_no_listed_word_has():
    game = Game(words=["cat", "cot", "dog"], feedback="total")
    assert play(game, "ZOO=1").candidates() == ["cot", "dog"]
    assert Game(**game.as_dict()) == game
    assert Game(words=["año", "uno"]).score("zzz", "año") == (0, 0)


@pytest.mark.parametrize("feedback", ["standard", "exact", "total"])
def test_ten_thousand_words_get_advice_from_the_list(feedback):
    game = Game(words=made_up_words(10_000), feedback=feedback)
    advice = game.start().best()
    assert (advice.remaining, advice.guess in game.words) == (10_000, True)
    assert (advice.source == "search") == (feedback == "standard")
    assert advice.total <= game.start().best("minimax").total


def test_any_row_may_be_advised_for_a_word_list():
    game = Game(words=made_up_words(500), guesses="any")
    advice = game.start().best("entropy")
    assert advice.source == "sampled-entropy"
    assert len(game.start().profile(advice.guess)) > 8


def test_a_hundred_thousand_words():
    words = made_up_words(100_000, 7)
    moves = [f"{guess}={naive.score(guess, words[777])}" for guess in words[5000::30_000]]
    position = play(Game(words=words), *moves)
    assert words[777] in position.candidates()
    assert position.best("entropy").source == "entropy"


@pytest.mark.parametrize(
    ("words", "error", "message"),
    [
        (iter(lambda: "word", None), TooLargeError, "at most 500,000 words"),
        ([chr(0x4E00 + n) for n in range(65)], TooLargeError, "use 65 symbols"),
        (["a" * 17], TooLargeError, "at most 16 letters"),
        (["two words"], InputError, "one word a line"),
        (["cat", "horse"], InputError, "'horse' has 5 symbols"),
    ],
)
def test_a_bad_list_is_refused(words, error, message):
    with pytest.raises(error, match=message):
        Game(words=words)


def test_auto_advises_where_anagrams_are_too_many_to_search():
    advice = Game(7, 7, repeats=False, feedback="total").start().best()
    assert (advice.guess, advice.source) == ("1234567", "minimax")
