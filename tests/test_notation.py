"""Feedback and guesses as people write them."""

import errno
import io
import pickle
import threading

import numpy as np
import pytest
import spellings
from hypothesis import given
from hypothesis import strategies as st

from mmfast import Feedback, Game, InputError
from mmfast._util.input_warnings import collecting, warn
from mmfast.cli import main
from mmfast.position import after_all, board_of

CLASSIC = Game()
pytestmark = pytest.mark.filterwarnings("error::mmfast.InputWarning")


def read(feedback, game=CLASSIC):
    return game.start().after(game.start().candidates(1)[0], feedback).moves[0][1]


def key_of(feedback, game=CLASSIC):
    return board_of(game.start().after("1111", feedback)).move_list()[0]["feedback"]


def guess(text, **settings):
    return Game(**settings).start().after(text, "0,0").moves[0][0]


@pytest.mark.parametrize(("text", "key"), spellings.COUNTS.items())
def test_each_spelling_in_any_case_and_spacing(text, key):
    for spelling in (text, text.lower(), text.upper(), f"  {text.replace(' ', '  ')} "):
        assert key_of(spelling) == key


def remedies_for(text, game=CLASSIC):
    with pytest.raises(InputError) as caught:
        read(text, game)
    assert text in caught.value.cause
    return [{remedy.option: remedy.value} for remedy in caught.value.remedies]


@pytest.mark.parametrize(("text", "chosen"), spellings.AMBIGUOUS.items())
def test_an_ambiguous_spelling_is_refused_with_the_option_that_chooses(text, chosen):
    key, settings = chosen
    assert settings in remedies_for(text)
    assert key_of(text, Game(**settings)) == key


@pytest.mark.parametrize("text", spellings.REFUSED)
def test_nonsense_is_refused(text):
    with pytest.raises(InputError, match="feedback"):
        read(text)


@pytest.mark.parametrize("text", [*spellings.MARKS, [2, 1, 0, 0, 2], np.array([2, 1, 0, 0, 2])])
def test_a_mark_for_each_peg(text):
    assert read(text, Game(5, feedback="wordle")) == "GYBBG"


@pytest.mark.parametrize("text", ["GYB", "1,2", "BW---", "🟩🟧⬛⬛⬛", 21002, Feedback(1, 2)])
def test_what_is_no_row_of_marks(text):
    with pytest.raises(InputError, match="feedback"):
        read(text, Game(5, feedback="per-peg"))


def test_key_pegs_in_a_game_that_marks_each_peg():
    assert remedies_for("BB--", Game(feedback="per-peg")) == [{"marks": "B,-"}]
    assert remedies_for("y..Y", Game(feedback="per-peg")) == [{"marks": "Y,y"}]
    assert read("y..Y", Game(feedback="per-peg", marks="Y,y")) == "YBBG"
    declared = Game(feedback="per-peg", marks="B,W")
    assert read("BW--", declared) == read("black white . .", declared) == "GYBB"
    assert read(declared.score("1122", "1313"), declared) == "GYBB"
    assert read("VJGG", Game(feedback="per-peg", marks="V,J,G")) == "GYBB"


@pytest.mark.parametrize(
    ("marks", "texts"),
    {
        "W,R": ["WRR", "1 white 2 red", "2R1W", "1,2", "1A2B", "1 exact 2 misplaced"],
        "white,black": ["BBW", "⚪⚫⚫", "2 blacks, 1 white"],
        "fermi,pico": ["Pico Fermi Pico", "2 picos and a fermi"],
        "Schwarz,Weiß": ["2 WEISS 1 SCHWARZ", "schwarz weiß weiß"],
        "bien placé,mal placé": ["2 mal placés, 1 bien placé"],
        "X,.": ["X..", "..X "],
        "X,x": ["xXx", "2x 1X"],
        "-,+": ["++-", "+2 -1"],
        "2,1": ["2110", "1 1 2 0"],
        "ヒット,ブロー": ["2ブロー1ヒット"],
    }.items(),
)
def test_declared_marks(marks, texts):
    game = Game(marks=marks)
    assert [read(text, game) for text in texts] == [(1, 2)] * len(texts)


@pytest.mark.parametrize(
    ("counts", "pair"),
    [("misplaced,exact", (2, 1)), ("total,exact", (3, 1)), ("misplaced,total", (2, 3))],
)
def test_declared_counts_order_bare_numbers_only(counts, pair):
    game = Game(counts=counts)
    forms = [pair, "{},{}".format(*pair), "{}{}".format(*pair), "1A2B", Feedback(1, 2)]
    assert [read(form, game) for form in forms] == [(1, 2)] * 5
    assert game.start().after("AABC", pair).after("1123", pair).moves[1][1] == (1, 2)


def test_a_notation_is_no_part_of_the_rules():
    game = Game(marks="W,R", counts="total,exact")
    assert (game, game.as_dict()) == (CLASSIC, CLASSIC.as_dict())
    assert game.start().after("1123=2,1").best().source == "table"
    assert read("WRR", pickle.loads(pickle.dumps(game))) == (1, 2)


@pytest.mark.parametrize(
    "settings",
    [
        *({"marks": marks} for marks in ("R", "R,R", "R,", "R,W,X", 5)),
        *({"counts": counts} for counts in ("exact", "exact,exact", "black,white")),
        {"counts": "total,exact", "feedback": "exact"},
    ],
)
def test_a_bad_notation_is_refused(settings):
    with pytest.raises(InputError, match=r"marks|counts"):
        Game(**settings)


@pytest.mark.parametrize(
    ("text", "option"),
    {
        "pico fermi": {"marks": "fermi,pico"},
        "XOO": {"marks": "X,O"},
        "GYBB": {"feedback": "per-peg"},
        "2100": {"feedback": "per-peg"},
        "3,1": {"feedback": "naive"},
        "3,2": {"counts": "total,exact"},
        "two digits are correct": {"feedback": "total"},
        "Likeness=0": {"feedback": "exact"},
    }.items(),
)
def test_a_refusal_names_an_option_that_mends_it(text, option):
    assert option in remedies_for(text)
    read(text, Game(**option))


@pytest.mark.parametrize("text", ["BBBBB", "-----", "....."])
def test_an_all_grey_row_in_a_game_of_counts(text):
    assert {"feedback": "per-peg"} in remedies_for(text, Game(words=["crane", "moist"]))
    assert read("BBBBB", Game(5, 8)) == (5, 0)


def test_feedback_as_json_or_numpy_holds_it():
    forms = [
        {"white": 2, "black": 1},
        {"wrong_position": "2", "correctPosition": np.int8(1), "won": False},
        {"exact": 1, "total": 3},
        ["white", "black", "white"],
        np.array([1, 2], np.uint8),
    ]
    assert [read(form) for form in forms] == [(1, 2)] * len(forms)
    assert (read([]), read(np.int64(2), Game(feedback="exact"))) == ((0, 0), (2, None))
    for form in ({"black": 1, "wit": 2}, {}, (1.0, 2.0), (True, 2), np.array([1.0, 2.0])):
        with pytest.raises(InputError):
            read(form)


def test_labels_and_names_stay_text():
    labels = {"a=1": "x=1", "b, c": "(1, 2)", "1": "win", "A": "07"}
    game = Game.from_function([*labels, "d"], lambda guess, secret: labels.get(secret, "7"))
    for name in labels:
        for label in ("x=1", "(1, 2)", "win", "07", "7"):
            assert game.start().after(f"{name}={label}").moves == ((name, label),)
            text = io.StringIO(f"{name}={label}\n{name} -> {label}\n{name},{label}")
            assert game.start().after_file(text).moves == ((name, label),) * 3
    assert game.start().after("d", (1, 2)).moves == game.start().after("d=1,2").moves
    with pytest.raises(InputError, match="not a feedback of this game, which has"):
        game.start().after("d=007")


def test_either_side_of_a_move_may_hold_an_equals_sign():
    nerdle = Game(words=["1+2=3", "2+1=3"], feedback="per-peg")
    assert nerdle.start().after("1+2=3=YGYGG").candidates() == ["2+1=3"]
    terminal = Game(words=["planet", "plants"], feedback="exact")
    assert terminal.start().after("PLANET=Likeness=4").candidates() == ["plants"]


def test_a_lone_b_names_both_readings():
    with pytest.raises(InputError, match=r"ambiguous.*2 exact.*2,0.*2 misplaced.*0,2"):
        read("2B")


def test_two_digits_are_two_counts_only_in_small_standard_games():
    assert read("12", Game(16, 2, feedback="exact")) == (12, None)
    assert read("1 2", Game(12, 2)) == (1, 2)
    with pytest.raises(InputError, match="should be exact,misplaced"):
        read("12", Game(12, 2))
    with pytest.raises(InputError, match="impossible"):
        read("12", Game(feedback="exact"))


def test_games_with_one_count():
    exact, total = Game(feedback="exact"), Game(feedback="total")
    assert {read(text, exact) for text in ("2", "2/4 correct", "2 exact", "BB")} == {(2, None)}
    assert {read(text, total).common for text in ("2", "2 in common")} == {2}
    with pytest.raises(InputError, match="one number"):
        read("1A1B", exact)


def test_impossible_feedback_suggests_the_total():
    with pytest.raises(InputError, match="if 3 is the total, write 2,1"):
        read("3,2")


@pytest.mark.parametrize(
    "text", ["1 1 2 3", "1,1,2,3", "[1, 1, 2, 3]", "(1123)", "1-1-2-3", "['1', '1', '2', '3']"]
)
def test_punctuation_in_a_guess(text):
    assert guess(text) == "1123"


def test_colour_names():
    assert guess("Red, red, green, BLUE") == "red red green blue"
    assert guess("red red black blue", symbols="RGBYWK") == "RRKB"
    assert guess("RRGB", symbols="red,green,blue") == "red red green blue"
    assert guess("r r bla blu", symbols="red,black,blue") == "red red black blue"
    with pytest.raises(InputError, match="may be black or blue"):
        guess("r r b b", symbols="red,black,blue")
    with pytest.raises(InputError, match="unknown symbol 'K'"):
        guess("red red black blue", symbols="RGBYOP")
    with pytest.raises(InputError, match=r"'white'.*symbols="):
        guess("red red white blue")


def test_colours_are_answered_in_colours():
    advice = CLASSIC.start().after("red red green blue=1,1").best()
    assert (advice.guess, advice.total) == ("red yellow red orange", 798)


def test_colour_initials_are_answered_in_initials():
    advice = CLASSIC.start().after("rrgb=1,1").best()
    assert (advice.guess, advice.total) == ("RYRO", 798)
    assert CLASSIC.start().after("BBBB=0,0").after("RGBY=3,0").candidates(1) == ["RGRY"]
    assert CLASSIC.score("BBBB", "RGBY") == CLASSIC.score("RGBY", "BBBB") == (1, 0)
    assert Game(4, 8).start().after("GGBB=0,0").after("RGBK=2,0").candidates(1) == ["RRRK"]
    with pytest.raises(InputError, match=r"'W'.*symbols="):
        guess("RGBW")


@pytest.mark.parametrize(
    ("words", "typed", "listed"),
    [
        ("kad\u0131n kabin", "KADIN", "kad\u0131n"),
        ("kad\u0131n kabin", "KABİN", "kabin"),
        ("kad\u0131n kabin", "KABIN", "kabin"),
        ("k\u0131r kir", "KIR", "k\u0131r"),
        ("KIR KİR", "kir", "KİR"),
        ("λόγος σοφία", "ΛΌΓΟΣ", "λόγος"),
        ("λόγος σοφία", "ΛΟΓΟΣ", "λόγος"),
        ("ΛΟΓΟΣ ΣΟΦΙΑ", "λόγος", "ΛΟΓΟΣ"),
    ],
)
def test_capitals_find_the_listed_word(words, typed, listed):
    assert guess(typed, words=words.split()) == listed


def test_capitals_that_fit_two_words():
    with pytest.raises(InputError, match=r"may be .* or "):
        guess("ΝΟΜΟΣ", words=["νόμος", "νομός"])


def test_bytes_are_indices_and_other_numbers_are_symbols():
    assert guess(np.array([1, 1, 2, 3], np.uint8)) == "2234"
    assert guess(np.array([1, 1, 2, 3])) == guess(list(np.int64([1, 1, 2, 3]))) == "1123"
    for row in (
        np.uint8([1, 1, 2, 6]),
        np.uint8([[1, 1, 2, 3]]),
        np.float64([1, 1, 2, 3]),
        list(np.uint8([1, 1, 2, 3])),
    ):
        with pytest.raises(InputError):
            guess(row)


def test_symbols_may_be_set_apart_by_spaces():
    assert Game(symbols="red green, blue").symbols == ("red", "green", "blue")


def test_punctuation_that_is_a_symbol_is_kept():
    assert guess("(-)-", symbols=["(", ")", "-"]) == "(-)-"


def test_a_move_in_each_form():
    forms = ["1123=1,1", ("1123", (1, 1)), {"guess": "1123", "feedback": "BW"}]
    assert {CLASSIC.start().after(form) for form in forms} == {CLASSIC.start().after("1123", "11")}


@given(st.text("0123456789?,+-=()ABWSCbw ●○²٣\0", max_size=8), st.sampled_from(["1123=", ""]))
def test_any_text_is_a_move_or_one_clear_error(text, start):
    try:
        with collecting():
            position = CLASSIC.start().after(start + text)
    except InputError:
        return
    assert CLASSIC.start().after(board_of(position).move_list()[0]) == position


@pytest.mark.parametrize("command", ["next", "candidates", "rank", "profile 1415"])
def test_moves_are_echoed_as_understood(cli, command):
    assert cli(command, "(1, 1, 2, 3)=2C 1B").out.startswith("1. 1123  1 exact, 2 misplaced\n")


@pytest.mark.parametrize("feedback", ["1, 1", "1 1", "+1 -1", "1 bull 1 cow", "black=1 white=1"])
def test_feedback_that_the_shell_cut_is_mended(cli, feedback):
    assert cli(f"next 1123={feedback} 1415=0,2 --json").json["remaining"] == 34


def test_a_guess_may_hold_an_equals_sign_in_every_command(cli, tmp_path):
    (tmp_path / "sums").write_text("4*7=28\n4*8=32\n6*7=42\n3*8=24\n")
    game = ["--json", "--feedback", "wordle", "--words", tmp_path / "sums"]
    ranked = cli("rank 4*7=28 6*7=42=bgbgpp 4*8=32", *game).json
    assert (ranked["remaining"], len(ranked["guesses"])) == (1, 2)
    assert cli("next --first 6*7=42", *game).json["guess"] == "6*7=42"
    assert cli("profile 4*7=28 6*7=42=B G B G Y Y", *game).json["counts"] == {"YGBGGY": 1}
    assert "'4*7=28' is not a move" in cli("next 4*7=28", *game).out


@pytest.mark.parametrize(
    "text", ["1123 1,1", "1123 -> BW", "Guess: 1123 | Feedback: black=1 white=1", "⚫⚪ 1123"]
)
def test_a_typed_move_may_be_written_as_in_a_file(text):
    assert CLASSIC.start().after(text).moves == (("1123", (1, 1)),)


def test_marks_beside_the_letters_of_their_guess():
    start = Game(words=["charm", "shark"], feedback="per-peg", marks="✓,-,x").start()
    assert start.after("CHARM=C(x) H(✓) A(✓) R(-) M(x)").moves == (("charm", "BGGYB"),)


def test_a_letter_that_may_be_a_colour():
    position = CLASSIC.start().after("BBBB=1,0").after("red,red,blue,blue=0,1")
    assert position.count() == CLASSIC.start().after("3333=1,0").after("1133=0,1").count()
    assert CLASSIC.start().after("AABC=1,0").after("1123=1,0").moves[0][0] == "1123"
    for guesses in ("BBBB 1123", "1123 BBBB", "AABC RRGB", "RRGB AABC", "BBBB RRGB 1123"):
        with pytest.raises(InputError, match="same symbols"):
            after_all(CLASSIC.start(), [(each, "1,0") for each in guesses.split()])


def test_a_guess_without_feedback_is_named(cli):
    assert "move 2: '1415' is not a move" in cli("next 1123=1,1 1415").err


def test_no_move_follows_the_win(cli):
    result = cli("next 1123=win 1415=0,2")
    assert result.status == 2
    assert "move 2: the game was won at move 1" in result.err


def test_a_warning_is_a_line_and_an_entry(cli, tmp_path):
    (tmp_path / "moves").write_text("1123=1,1\n# 1415=0,2\n")
    result = cli("candidates --json --file", tmp_path / "moves")
    assert result.err == f"mmfast: warning: {result.json['warnings'][0]}\n"


def test_each_thread_collects_its_own_warnings():
    found, barrier = {}, threading.Barrier(2, timeout=10)

    def work(text):
        with collecting() as found[text]:
            barrier.wait()
            warn(text)
            barrier.wait()

    threads = [threading.Thread(target=work, args=[text]) for text in "ab"]
    for step in (threading.Thread.start, threading.Thread.join):
        list(map(step, threads))
    assert found == {"a": ["a"], "b": ["b"]}


def test_a_closed_pipe_on_windows_is_no_failure(monkeypatch, tmp_path):
    def closed(words):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("mmfast.cli.program._run", closed)
    with (tmp_path / "output").open("w") as output:
        monkeypatch.setattr("sys.stdout", output)
        for platform, status in (("linux", 2), ("win32", 0)):
            monkeypatch.setattr("sys.platform", platform)
            assert main(["tables"]) == status
