"""An error holds its cause and its remedies, and each front end words the remedies itself."""

import io
import json
import pickle

import pytest

from mmfast import ContradictionError, Game, InputError, Remedy, Strategy, TooLargeError


def test_python_is_given_keywords():
    with pytest.raises(TooLargeError) as caught:
        Game(6, 8).start().build()
    error = caught.value
    assert error.cause.endswith("could take hours or more")
    assert [each.option for each in error.remedies] == [
        "time",
        "strategy",
        "checkpoint",
        "strategy",
    ]
    assert "use strategy='optimal'" in str(error)


def test_the_command_line_is_given_flags(cli):
    assert "use --time 60; for a quick one, use --strategy auto;" in cli("build -g 6x8").err
    error = cli("build -g 6x8 --json").json["error"]
    assert "--checkpoint" in error["message"]
    assert "--" not in error["cause"]


def test_a_command_offers_only_flags_that_it_has(cli, tmp_path):
    assert "--format json" in cli("export -g kids -o", tmp_path / "tree.odd").err
    error = cli("build -g kids --json -o", tmp_path / "tree.odd").json["error"]
    assert (error["remedies"], error["message"]) == ([], error["cause"])


@pytest.mark.parametrize(
    ("line", "flag"),
    [
        ("next -g bulls-and-cows 1111=2,0", "--repeats"),
        ("next 1122=1,3 1234=win", "--feedback naive"),
        ("next 1355=1,2 1234=win", "--counts exact,total"),
        ("next --feedback per-peg --marks Y,G 1355=GYBB 1234=win", "--marks G,Y"),
        ("next -g kids --max-guesses 2", "--objective win-within"),
        ("next -g bulls-and-cows-3 --first 111", "--guesses any"),
        ("next --seed 1", "--strategy random"),
        ("next --strategy minimax --max-guesses 6", "--strategy auto"),
    ],
)
def test_the_flag_that_is_offered_mends_the_command(cli, line, flag):
    assert f"use {flag}" in cli(line).err
    assert cli(f"{line} {flag}").status == 0


def test_rows_of_a_log_are_worded_by_their_front_end(cli, tmp_path):
    log = tmp_path / "log.jsonl"
    log.write_text(json.dumps({"moves": ["1122=1,3", "1234=win"]}))
    assert "use --feedback naive" in cli("review --jsonl", log).json["error"]["message"]
    (row,) = Game().review_log(log)
    assert "use feedback='naive'" in row["error"]["message"]


def test_a_place_keeps_the_remedies():
    remedy = Remedy("if so", "counts", "total,exact")

    def player(position):
        raise InputError("no idea", remedy)

    with pytest.raises(InputError) as caught:
        Strategy.from_player(Game(2, 2), player)
    assert caught.value.cause == "the player's guess at the start: no idea"
    assert caught.value.remedies == (remedy,)


@pytest.mark.parametrize(
    "error",
    [
        InputError("why", Remedy("if so", "repeats", True)).at("line 3"),
        ContradictionError("why", [2], {"pairs": []}, [Remedy("if so", "repeats", True)]),
    ],
)
def test_errors_pickle_with_their_fields(error):
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), copy.as_dict()) == (type(error), error.as_dict())
    assert copy.remedies == (Remedy("if so", "repeats", True),)


def test_play_words_a_remedy_as_a_flag(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("quit\n"))
    assert "use --repeats." in cli("play -g bulls-and-cows 1111=2,0").out
