"""Sheets of puzzles: to print, with worked answers, and read back one puzzle at a time."""

import io
import json
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest

from mmfast import Game, InputError
from mmfast.export.worksheet_text import FIND_WORD

RELEASED_SHEET = Path(__file__).parent / "fixtures" / "sheet-v1.txt"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html.partition("</style>")[2])

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, text):
        self.text += text


def test_a_sheet_to_print_has_its_key_on_a_page_of_its_own(cli, tmp_path):
    path, game = tmp_path / "sheet.html", Game.preset("bulls-and-cows-3")
    result = cli("puzzle -g bulls-and-cows-3 --count 10 --seed 1 --explain -o", path)
    assert (result.status, "10 puzzles" in result.out) == (0, True)
    puzzles = game.puzzle(10, seed=1, explain=True)
    game.save_puzzles(tmp_path / "same.html", puzzles, seed=1)
    html = path.read_text("utf-8")
    assert html == (tmp_path / "same.html").read_text("utf-8")
    questions, answers = html.split('<section class="page">')
    assert questions.count('<table class="grid">') == 10
    assert "Step" not in questions
    for puzzle in puzzles:
        for number, (move, clue) in enumerate(zip(puzzle.moves, puzzle.clues, strict=True), 1):
            assert f"Clue {number}{move[0]}{clue}" in Page(questions).text
        assert f"The answer is {puzzle.secret}." in answers
        for step in puzzle.deduction.steps:
            assert all(line.lstrip("1234. ") in answers for line in step.text.split("\n"))
    assert not re.search(r"\bmoves?\b", Page(html).text, re.IGNORECASE)


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (Game(3, symbols="red,green,blue"), ["red", "green", "blue"]),
        (Game(3, symbols="RGB"), ["R", "G", "B"]),
        (Game(words=["cat", "act", "cot", "dog"], feedback="per-peg"), ["absent", "act", "dog"]),
        (Game.from_function(["ant", "bee", "cow"], lambda g, s: str(g < s)), ["ant", "bee", "cow"]),
    ],
)
def test_colours_marks_and_lists_are_also_in_words(tmp_path, game, words):
    game.save_puzzles(tmp_path / "sheet.html", game.puzzle(2, seed=1, explain=True))
    questions = (tmp_path / "sheet.html").read_text("utf-8").split('<section class="page">')[0]
    assert all(word in Page(questions).text for word in words)


@pytest.mark.parametrize(
    "game",
    [
        Game(2, symbols=["<script>", "&amp", "<img>"]),
        Game.from_function(["<script>", "&amp", "<img>"], lambda g, s: f"<img>{g < s}"),
    ],
)
def test_symbols_stay_text(tmp_path, game):
    game.save_puzzles(tmp_path / "sheet.html", game.puzzle(2, seed=1, explain=True))
    page = Page((tmp_path / "sheet.html").read_text("utf-8"))
    assert not page.tags & {"script", "img"}
    assert all(symbol in page.text for symbol in game.symbols)


def test_worked_answers_in_text_and_json(cli, tmp_path):
    line = "puzzle -g kids --count 3 --seed 2 --difficulty hard"
    assert "deduction" not in cli(f"{line} --json").json["puzzles"][0]
    reply, text = cli(f"{line} --explain --json").json, cli(f"{line} --explain").out
    for puzzle in reply["puzzles"]:
        assert puzzle["deduction"]["solution"] == puzzle["secret"]
        assert f"# The code is {puzzle['secret']}." in text
    assert text.startswith(cli(line).out)
    assert "Clue 1 (" in text
    for name in ("sheet.txt", "sheet.json"):
        cli(f"{line} --explain -o", tmp_path / name)
    assert (tmp_path / "sheet.txt").read_text("utf-8") == text
    assert json.loads((tmp_path / "sheet.json").read_text("utf-8")) == reply


def test_what_cannot_be_written_is_refused(cli, tmp_path):
    assert ".html" in cli("puzzle -o", tmp_path / "sheet.pdf").err
    with pytest.raises(InputError, match="another game"):
        Game(feedback="exact").save_puzzles(tmp_path / "sheet.html", Game().puzzle(seed=1))
    with pytest.raises(InputError, match="not a puzzle"):
        Game().save_puzzles(tmp_path / "sheet.html", ["1123"])
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize(
    "options",
    [
        "",
        "--explain --difficulty hard",
        "-g 3x10 --no-repeats --no-leading-zero",
        "-g 3x5 --no-repeats --feedback naive",
        "--symbols red,green,blue --feedback naive --explain",
        "-g 3x12 --feedback exact",
        "-g 2x4 --feedback total",
        "--symbols RGBY --feedback per-peg --explain",
    ],
)
def test_deduce_takes_the_puzzles_one_by_one(cli, tmp_path, options, count):
    path = tmp_path / "sheet.txt"
    made = cli(f"puzzle --seed 5 --count {count} {options} --json -o", path).json["puzzles"]
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    rules = re.sub("--explain|--difficulty hard", "", options)
    is_unsaid = "--no-repeats --feedback naive" in rules  # the one rule that a sheet leaves out
    for given in [rules] if is_unsaid else [rules, ""]:
        result = cli(f"deduce --json {given} --file", path)
        reply = result.json
        assert (result.status, result.err) == (0, "")
        solved = reply["puzzles"] if count > 1 else [reply]
        assert [each["solution"] for each in solved] == [each["secret"] for each in made]


def test_the_guesses_in_a_worked_answer_are_not_taken_for_moves(cli, tmp_path):
    words, sheet = tmp_path / "words.txt", tmp_path / "sheet.txt"
    words.write_text("least\nstale\nsteal\nthird\nfirst\nplace\nright\nwrong\n")
    made = cli("puzzle --count 4 --seed 1 --explain --json --words", words, "-o", sheet).json
    result = cli("deduce --json --words", words, "--file", sheet)
    solutions = [each["solution"] for each in result.json["puzzles"]]
    assert (solutions, result.err) == ([each["secret"] for each in made["puzzles"]], "")


def test_a_sheet_of_the_first_release(cli):
    printed = cli("deduce --file", RELEASED_SHEET).out
    assert re.findall(r"^Puzzle (\d)|^The code is (\d+)", printed, re.MULTILINE) == [
        *(("1", ""), ("", "192")),
        *(("2", ""), ("", "673")),
    ]
    assert "Clue 1 (807)" in printed
    positions = Game.preset("bulls-and-cows-3").load_puzzles(RELEASED_SHEET)
    assert [position.candidates() for position in positions] == [["192"], ["673"]]


def test_a_spoilt_puzzle_does_not_stop_the_others(cli, tmp_path):
    path = tmp_path / "sheet.txt"
    path.write_text(RELEASED_SHEET.read_text().replace("807 = nothing", "091 = nothing"))
    result = cli("deduce --json --file", path)
    spoilt, solved = result.json["puzzles"]
    assert (result.status, spoilt["error"]["kind"], solved["solution"]) == (
        1,
        "contradiction",
        "673",
    )


@pytest.mark.parametrize(
    ("game", "old", "new", "message"),
    [
        (Game(3, 10), "", "", "repeats: no on the sheet, yes here"),
        (Game(3, 10, repeats=False, feedback="exact"), "", "", "feedback: standard"),
        (Game(3, 10, repeats=False), "# Puzzle 1 (", "123=0,0\n# Puzzle 1 (", "line 4: it belongs"),
        (Game(3, 10, repeats=False), "297 =", "2977 =", "puzzle 2, line 2"),
        (
            Game(3, 10),
            "Find the code.",
            FIND_WORD,
            "list",
        ),
    ],
)
def test_a_sheet_is_never_read_as_another(game, old, new, message):
    with pytest.raises(InputError, match=message):
        game.load_puzzles(io.StringIO(RELEASED_SHEET.read_text().replace(old, new)))
