"""Finding the mistake when no code fits."""

import pickle
import random

import naive
import pytest
from samples import asymmetric_game, play, random_game

from mmfast import ContradictionError, Game

KNUTH = ["1122=1,0", "1344=0,1", "3526=1,2", "1462=1,1"]  # against 3632


def diagnosis(game, *moves, secret=None):
    with pytest.raises(ContradictionError) as caught:
        play(game, *moves).check(secret=secret)
    return caught.value


@pytest.mark.parametrize("seed", range(60))
def test_suspects_and_their_feedback_match_brute_force(seed):
    draw = random.Random(seed)
    game, moves = random_game(draw), []
    rows = naive.all_rows(game)
    while naive.fitting(game, moves):
        guess, other = draw.sample(rows, 2)
        moves.append((guess, naive.score(guess, other, game.feedback)))
    error = diagnosis(game, *moves)
    expected = {}
    for place, (guess, _) in enumerate(moves):
        if rest := naive.fitting(game, moves[:place] + moves[place + 1 :]):
            expected[place + 1] = set(naive.split(guess, rest, game.feedback)) - {naive.WIN}
    won = {"win", f"{game.pegs},0", f"{game.pegs}" * (game.feedback == "exact")}
    assert error.suspects == list(expected)
    assert {r["move"]: set(r["feedback"]) - won for r in error.details["repairs"]} == expected


@pytest.mark.parametrize("kind", ["naive", "per-peg", "custom"])
@pytest.mark.parametrize("seed", range(5))
def test_every_rule_names_its_suspects(kind, seed):
    draw = random.Random(seed)
    game = asymmetric_game(draw, kind)
    secrets = game.start().candidates()
    guess = secrets[0]
    error = diagnosis(game, (guess, game.score(guess, secrets[-1])), (guess, "win"))
    assert error.suspects == [1, 2]
    assert f"Move 1 ({guess})" in str(error)


@pytest.mark.parametrize(
    ("settings", "moves", "cause", "option"),
    [
        ({}, "1122=1,3 1234=win", "naive", {"feedback": "naive"}),
        ({"feedback": "naive"}, "1122=1,1 1234=win", "standard", {"feedback": "standard"}),
        ({"feedback": "exact"}, "2155=2 1234=win", "total", {"feedback": "total"}),
        ({}, "1355=1,2 1234=win", "total-second", {"counts": "exact,total"}),
        (
            {"counts": "total,exact"},
            "1355=1,1 1234=win",
            "exact-first",
            {"counts": "exact,misplaced"},
        ),
        ({"feedback": "per-peg"}, "1355=YGBB 1234=win", "swapped", {"marks": "Y,G"}),
    ],
)
def test_the_option_that_mends_a_game_is_named(settings, moves, cause, option):
    error = diagnosis(Game(**settings), *moves.split())
    ((name, value),) = option.items()
    assert cause in error.details["causes"]
    assert (name, value) in [(remedy.option, remedy.value) for remedy in error.remedies]
    assert f"use {name}={value!r}." in str(error)
    assert "=" not in error.cause
    assert play(Game(**settings | option), *moves.split()).count() == 1


def test_naive_marks_and_a_secret_among_the_guess_words():
    game = Game(words=["abide"], guess_words=["speed"], feedback="per-peg")
    assert diagnosis(game, "speed=BBYYY").details["causes"] == ["naive"]
    assert diagnosis(game, "abide=BBBYY").details["causes"] == ["guess-words"]
    assert diagnosis(Game(feedback="per-peg"), "1111=GYYY").details["causes"] == ["naive"]


def test_swapped_counts():
    error = diagnosis(Game(), "1122=0,1", "1344=1,0", "3526=2,1", "1462=1,1", "3632=win")
    assert error.details["causes"] == ["swapped"]
    assert "swapped throughout" in str(error)


def test_the_total_given_first():
    error = diagnosis(Game(), "1122=1,1", "1344=1,0", "5556=1,0", "1462=2,1", "3632=win")
    assert error.details["causes"] == ["total-first"]


def test_rules_that_the_secret_breaks():
    no_repeats = diagnosis(Game(repeats=False), "1111=2,0")
    assert no_repeats.details["causes"] == ["repeats"]
    assert "may repeat a symbol" in str(no_repeats)
    assert diagnosis(Game(2, 10, leading_zero=False), "00=win").details["causes"] == [
        "leading-zero"
    ]


def test_two_mistakes():
    error = diagnosis(Game(), "1111=0,0", "1111=1,0", "2222=0,0", "2222=1,0")
    assert (error.suspects, error.details["pairs"]) == ([], [[1, 3], [1, 4], [2, 3], [2, 4]])


def test_a_secret_shows_the_rows_scored_wrongly(cli):
    result = cli("next 1122=1,0 1344=0,1 3526=2,1 --secret 3632")
    assert result.status == 1
    assert "3. 3526  2 exact, 1 misplaced  <- scored wrongly: it is 1 exact, 2 mis" in result.err
    assert result.err.count("wrongly") == 1
    error = diagnosis(Game(), "1122=1,0", "3526=2,1", secret="3632")
    assert error.as_dict()["misscored"] == [{"move": 2, "feedback": "1,2"}]
    assert "scored correctly for the secret 3632" in cli("next --secret 3632", *KNUTH).out


def test_a_secret_that_the_rules_forbid():
    error = diagnosis(Game(repeats=False), "1234=1,0", secret="1555")
    assert "1555 cannot be the secret: it repeats a symbol" in str(error)


@pytest.mark.parametrize("command", ["next", "candidates", "rank", "review", "profile 1234"])
def test_every_command_gives_the_diagnosis(cli, command):
    moves = [*KNUTH[:3], "1462=2,2"]
    result = cli(command, *moves)
    assert result.status == 1
    assert "4. 1462  2 exact, 2 misplaced" in result.err
    assert "Move 4 (1462) could have had" in result.err
    assert cli(command, "--json", *moves).json["error"]["suspects"] == [4]


def test_the_error_crosses_processes():
    error = diagnosis(Game(), "1111=0,0", "1111=1,0")
    assert pickle.loads(pickle.dumps(error)).as_dict() == error.as_dict()


def piano():
    words, more = ["piano", "pious"], ["salet", "brond", "guano", "amino", "gonna"]
    return Game(words=words, guess_words=more, feedback="per-peg")


@pytest.mark.parametrize("seed", range(20))
def test_the_guess_words_that_also_fit_match_brute_force(seed):
    draw = random.Random(seed)
    rows = naive.all_rows(Game(3, 4))
    words, more, repeats = ["123", *draw.sample(rows, 9)], draw.sample(rows, 40), seed % 3 > 0
    game = Game(words=words, guess_words=more, repeats=repeats)
    guess, secret = draw.sample(rows, 2)
    feedback = naive.score(guess, secret)
    expected = [
        word
        for word in sorted(set(more) - set(words))
        if naive.score(guess, word) == feedback and (repeats or len(set(word)) == 3)
    ]
    position = play(game, (guess, feedback))
    assert (position.also_fit(), position.also_fit(1)) == (expected, expected[:1])


def test_no_command_calls_a_word_the_only_one_while_a_guess_word_fits(cli, tmp_path):
    for name in "words", "guess_words":
        (tmp_path / name).write_text("\n".join(getattr(piano(), name)))
    options = f"--words {tmp_path}/words --guess-words {tmp_path}/guess_words --feedback per-peg"
    moves, others = "salet=BYBBB brond=BBYGB", ["amino", "gonna", "guano"]
    for command in "next", "candidates", "deduce", "review":
        text = cli(f"{command} {options} {moves}").out
        assert ", ".join(others) in text
        assert "only code" not in text
        assert "The code is" not in text
        reply = cli(f"{command} {options} {moves} --json").json
        assert (reply["moves"][-1] if command == "review" else reply)["also_fit"] == others
    assert "only code that fits" in cli(f"next {options} pious=GGYBB").out
    assert "also_fit" not in cli(f"next --words {tmp_path}/words --json").json


def test_when_only_guess_words_fit_they_are_listed_with_the_way_to_play_on():
    moves = "salet=BYBBB", "brond=BBYGB", "piano=BBGGG"
    error = diagnosis(piano(), *moves)
    assert error.as_dict()["also_fit"] == ["guano"]
    assert "But 1 guess word fits: guano." in error.cause
    (remedy,) = error.remedies
    wider = Game(**piano().as_dict() | {remedy.option: remedy.value})
    assert (play(wider, *moves).best().guess, play(wider, *moves).also_fit()) == ("guano", [])
    assert diagnosis(piano(), "salet=GGGGB").as_dict()["also_fit"] == []


def test_review_scores_bare_guesses_and_names_what_is_left(cli):
    guesses = [move[:4] for move in KNUTH]
    review = Game().start().review([*guesses[:2], KNUTH[2], guesses[3]], secret="3632")
    assert review == play(Game(), *KNUTH).review()
    assert [move.left for move in review.moves][1::2] == [None, ("3632",)]
    assert cli("review --secret 3632", *guesses).out == cli("review", *KNUTH).out
    assert "use --secret 1462" in cli("review", *guesses).err
    assert "scored wrongly" in cli("review --secret 3632 1122 1344=1,1").err
    assert "move 2: '134' has 3 symbols" in cli("review --secret 3632 1122 134").err
