"""Weights as people give them: files, mappings, functions, the command line, logs."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from mmfast import Game, InputError, InputWarning, Strategy, TooLargeError

FIXTURES = Path(__file__).parent / "fixtures"
WORDS = ["batch", "watch"]


@pytest.fixture
def saved(tmp_path):
    def save(text, name="weights.txt"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    "text",
    [
        "watch 900000\nbatch 50000\n",
        "WATCH\t900000\r\nBATCH\t50000.0\r\n",
        "# counts\nwatch: 9e5  # common\n\nbatch = 50_000\n",
        "word , count\nwatch , 900000\nbatch , 50000\n",
        'sep=,\nword,count\n"watch","900000"\n"batch","50000"\n',
        "the 5000000\nwatch 900000\nzebra 7\nbatch 50000\ncafé 3\nwatch 900000\n",
        "watch 900,000\nbatch 50,000\n",
        "watch;900.000,00\nbatch;50.000,00\n",
        "watch;900\N{NO-BREAK SPACE}000\nbatch;50 000\n",
        "900000 watch\n50000 batch\n",
        "count,word\n900000,watch\n50000,batch\n",
        "rank,word,count\n1,watch,900000\n7,batch,50000\n",
        "word,year,weight\nwatch,1990,900000\nbatch,2004,50000\n",
        '{"watch": 900000, "batch": 50000}',
        '[{"word": "watch", "count": 900000}, {"word": "batch", "count": 50000}]',
        "W = [('watch', 900000), ('batch', 50000)]",
    ],
)
def test_layouts(saved, text):
    weights = Game(words=WORDS, weights=saved(text)).weights
    assert json.dumps(weights) == '{"batch": 50000, "watch": 900000}'


@pytest.mark.parametrize(
    ("text", "batch", "watch"),
    [
        ("batch 1\nwatch 2", 1, 2),
        ('[["batch", 1], ["watch", 2]]', 1, 2),
        ("batch;0,5\nwatch;1,234", 0.5, 1.234),
        ("batch 0.5\nwatch 1.234", 0.5, 1.234),
        ("batch,56\nwatch,1.234", 56, 1.234),
        ('{"batch": 56, "watch": 1.234}', 56, 1.234),
        ("batch 1,234\nwatch 1,234,567", 1234, 1234567),
        ("batch 1.234\nwatch 1.234.567", 1234, 1234567),
        ("batch 5e-324\nwatch 1e-30", 0, 1e-30),
        ("batch 7%\nwatch 92,5 %", 0.07, 0.925),
    ],
)
def test_numbers(saved, text, batch, watch):
    assert Game(words=WORDS, weights=saved(text)).weights == {"batch": batch, "watch": watch}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("batch 56\nwatch 1,234", "line 2: '1,234' may be 1234 or 1.234"),
        ("batch 56\nwatch 1.234", "line 2: '1.234' may be 1234 or 1.234"),
        ("batch;50.000\nwatch;900.000", "'50.000' may be 50000 or 50"),
        ("56 batch\n2.000 watch", "'2.000' may be 2000 or 2"),
        ("batch,2,5\nwatch,7,25", "several columns"),
        ("word,rank\nbatch,2\nwatch,1", "'rank' does not say how likely"),
        ("word,date\nbatch,2021\nwatch,2022", "'date' does not say how likely"),
        ("id,word,length\n1,batch,5\n2,watch,5", "'length' does not say how likely"),
        ("Nr;Wort;Jahr\n1;batch;2021\n2;watch;2022", "'Jahr' does not say how likely"),
        ("word,frequency_rank\nbatch,1\nwatch,2", "does not say how likely"),
        ("id word rank\n1 batch 7\n2 watch 3", "'rank' does not say how likely"),
        ("word length\nbatch 5\nwatch 5", "'length' does not say how likely"),
        ("56 batch\nbatch,2,5\nwatch,7,25", "does not say how likely"),
        ("word,log_freq\nbatch,3.1\nwatch,2.4", "does not say how likely"),
        ("batch -1\nwatch 2", "line 1: the weight of 'batch' must be a number, zero or more"),
        ("batch nan\nwatch 2", "line 1: the weight of 'batch' must be a number"),
        ("batch 1\nwatch inf", "line 2: the weight of 'watch' must be a number"),
        ("batch 1\nwatch 1e999", "must be a number"),
        ("batch 1\nwatch " + "9" * 400, "must be a number"),
        ("batch 1\nwatch", "no weight for 1 secret, such as 'watch'"),
        ("batch 0\nwatch 0", "every weight is 0"),
        ("batch 1\nwatch 2\nWATCH 3", "'watch' has two weights, 2 and 3"),
        ('{"batch": 1, "watch": 2, "watch": 3}', "two weights"),
        ("batch 1\nwatch 2\ntotal 3", "'total' may be a sum"),
        ("crane 1\nslate 2", "none of the words"),
        ("batch\nwatch", "has no weights"),
    ],
)
def test_refusals(saved, text, cause):
    with pytest.raises(InputError, match=cause):
        Game(words=WORDS, weights=saved(text))


@pytest.mark.parametrize(
    "text",
    ["0123 1000\n1234 2500", "weight,code\n1000,0123\n2500,1234", '{"0123":1000,"1234":2500}'],
)
def test_codes_of_digits(saved, text):
    game = Game.preset("bulls-and-cows", weights=saved(text), default_weight=1)
    assert (game.weights, game.default_weight) == ({"0123": 1000, "1234": 2500}, 1)


def test_symbols_that_are_words_or_numbers(saved):
    colors = {"symbols": "red,green", "default_weight": 1}
    assert Game(2, weights=saved("red green 3\ngreen,red,4"), **colors).weights == {
        "red green": 3,
        "green red": 4,
    }
    numbers = Game(2, symbols="1-12", weights=saved("1 12 3"), default_weight=1)
    assert numbers.weights == {"1 12": 3}


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"weights": {"1123": 1}, "default_weight": 1, "repeats": False}, "cannot be the secret"),
        ({"weights": {"1129": 1}, "default_weight": 1}, "unknown symbol"),
        ({"weights": {"1123": 1}}, "no weight for 1,295 secrets.*default_weight=1"),
        ({"weights": {"1123": "5"}, "default_weight": 1}, "must be a number"),
        ({"weights": {"1123": None}, "default_weight": 1}, "must be a number"),
        ({"weights": {"1123": 10**400}, "default_weight": 1}, "at most"),
        ({"weights": lambda code: -1}, "the weight of '1111'"),
        ({"weights": "weights.txt"}, "pathlib.Path"),
        ({"default_weight": float("nan")}, "the default weight"),
        ({"guess_weight": 0.01}, "needs a list of words"),
    ],
)
def test_faulty_keywords(keywords, cause):
    with pytest.raises(InputError, match=cause):
        Game(**keywords)


def test_a_function_is_not_asked_about_every_code_of_a_huge_game():
    with pytest.raises(TooLargeError, match="a mapping for some codes"):
        Game(10, 10, weights=len)


def test_any_kind_of_number():
    import numpy as np

    weights = {"batch": np.int64(3), "watch": Fraction(1, 4)}
    assert Game(words=WORDS, weights=weights).weights == {"batch": 3, "watch": 0.25}


def test_a_misspelt_word_does_not_take_the_default_unnoticed():
    with pytest.warns(InputWarning, match="wacth"):
        Game(words=WORDS, weights={"batch": 1, "wacth": 9}, default_weight=1)


def test_guess_words_may_be_rare_secrets():
    lists = {"words": WORDS, "guess_words": ["hatch", "match"], "feedback": "per-peg"}
    game = Game(**lists, weights={"watch": 3, "match": 2}, guess_weight=0.01)
    assert (game.words, game.guess_words) == (("batch", "hatch", "match", "watch"), None)
    assert (game.weights, game.default_weight) == ({"batch": 1, "match": 2, "watch": 3}, 0.01)
    position = Game(**lists, guess_weight=0.01).start().after("watch=BGGGG").after("batch=BGGGG")
    assert (position.candidates(), position.best().total) == (["hatch", "match"], 0.03)


def test_the_list_may_hold_its_own_weights(cli, saved):
    path = saved("batch 50000\nwatch 900000\n")
    weighted = cli("next --feedback per-peg --json --words", path, "--weights", path).json
    assert (weighted["guess"], weighted["total"], weighted["weight"]) == ("watch", 10**6, 950_000)
    assert weighted["warnings"] == []
    assert "equally likely" in cli("next --words", path).out
    assert "equally likely" in cli("next --json --words", path).json["warnings"][0]
    toml = saved('words = "weights.txt"\nweights = "weights.txt"\ndefault_weight = 1', "game.toml")
    assert "watch 94.7% | batch 5.3%" in cli("next -g", toml).out
    assert cli("candidates --json -g", toml).json["chances"] == [18 / 19, 1 / 19]
    assert cli("profile watch --json -g", toml).json["chances"] == {"4,0": 1 / 19, "5,0": 18 / 19}


def test_a_review_and_a_log_go_by_the_weights():
    rules = {"words": WORDS, "feedback": "per-peg", "weights": {"batch": 1, "watch": 3}}
    review = Game(**rules).start().after("batch=win").review()
    assert (review.expected, review.regret, review.luck) == (1.25, 0.5, -0.75)
    assert (review.moves[0].best, review.moves[0].bits) == ("watch", 2)
    stated, plain = Game().review_log(
        [{"game": rules, "moves": ["batch=win"]}, {"weights": "fp16.bin", "moves": ["1123=win"]}]
    )
    assert (stated["regret"], plain["regret"]) == (0.5, 0)


@pytest.mark.parametrize("name", ["strategy-v3.json", "strategy-v3.h5"])
def test_version_3_still_loads(name):
    strategy = Strategy.load(FIXTURES / name).verify()
    assert (strategy.game.guesses, strategy.game.default_weight) == ("hard", 0.5)
    assert (strategy.guess, strategy.total, strategy.weight) == ("cat", 14.5, 11)


def test_a_matrix_of_version_3_still_loads():
    assert Game.from_matrix(FIXTURES / "matrix-v3.h5").guesses == "hard"
