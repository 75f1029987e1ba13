"""mmfast play, through a pseudo-terminal and through pipes."""

import io
import json
import os
import subprocess
import sys

import naive
import pytest

from mmfast import Game

PLAY = ["-m", "mmfast", "play"]


class Screen:
    """The program on a pseudo-terminal, as a terminal emulator shows it."""

    def __init__(self, *arguments, **variables):
        import pexpect
        import pyte

        environment = {k: v for k, v in os.environ.items() if "COLOR" not in k}
        environment |= {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | variables
        self.child = pexpect.spawn(
            sys.executable, [*PLAY, *arguments], env=environment, encoding="utf-8", timeout=60
        )
        self.child.delaybeforesend = None
        self.screen = pyte.Screen(80, 300)
        self.stream = pyte.Stream(self.screen)
        self.ends = ["> $", pexpect.EOF]
        self.wait()

    def wait(self):
        has_ended = self.child.expect(self.ends)
        self.stream.feed(self.child.before + ("" if has_ended else "> "))

    def type(self, line):
        self.child.sendline(line)
        self.child.expect("\n")
        self.stream.feed(self.child.before + "\n")
        self.wait()

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    @property
    def prompt(self):
        return self.text.splitlines()[-1]

    @property
    def backgrounds(self):
        return {cell.bg for row in self.screen.buffer.values() for cell in row.values()}


@pytest.fixture
def screen():
    if os.name != "posix":
        pytest.skip("needs a pseudo-terminal")
    opened = []
    yield (
        lambda *arguments, **variables: opened.append(Screen(*arguments, **variables)) or opened[-1]
    )
    for each in opened:
        each.child.close(force=True)


@pytest.fixture
def piped(cli, monkeypatch):
    def run(options, *lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))
        return cli(f"play {options}")

    return run


def test_it_breaks_a_code_in_colour(screen):
    game = screen()
    for typo in ("banana", "3,1", "2B", "", "edit 9 1,1", "undo"):
        game.type(typo)
        assert game.prompt == "Feedback for 1123>"
    while game.prompt.startswith("Feedback"):
        game.type(naive.score(game.prompt[-5:-1], "3632"))
    game.type("")
    assert "3   6   3   2    ●●●●  4 exact, 0 misplaced\nFound it in" in game.text
    assert len(game.backgrounds) == 7
    assert game.child.wait() == 0


def test_no_color_reads_the_same(screen):
    game = screen("--break", "--secret", "3632", NO_COLOR="1")
    game.type("3526")
    assert "1.  3 5 2 6   ●○○.  1 exact, 2 misplaced" in game.text
    assert game.backgrounds == {"default"}


def test_breaking_its_code_with_hints_and_a_review(screen):
    game = screen("--break", "--secret", "3632")
    for line in ("1123", "12", "hint", "hint", "3632"):
        game.type(line)
    assert "222 codes still fit" in game.text
    assert f"Try {Game().start().after('1123=0,2').best().guess}." in game.text
    assert "You found it" in game.text
    assert "Best play expects 4.340 guesses" in game.text
    assert game.child.wait() == 0


@pytest.mark.parametrize(("key", "status"), [("d", 0), ("c", 130)])
def test_control_keys_end_it_cleanly(screen, key, status):
    game = screen()
    game.child.sendcontrol(key)
    game.wait()
    assert "Traceback" not in game.text
    assert game.child.wait() == status


def moves(result):
    return [f"{move['guess']}={move['feedback']}" for move in result.json["moves"]]


def test_own_guesses_edits_and_undo(piped):
    lines = ["1122", "1,0", "guess 1344", "W", "3526=2,1", "edit 3 1,2", "5555=0,0", "delete 4"]
    assert moves(piped("--json", *lines)) == ["1122=1,0", "1344=0,1", "3526=1,2"]
    assert moves(piped("--json", *lines, "undo", "undo", "undo"))[-1] == "3526=2,1"
    assert moves(piped("--json 1123=1,1", "edit 1 1234=0,0")) == ["1234=0,0"]


def test_a_wrong_row_or_a_wrong_win_can_be_mended(piped):
    result = piped("--json", "1111=0,0", "1122=3,0", "0,0", "edit 2 1,0", "win", "undo", "quit")
    assert "Move 2 (1122) could have had" in result.err
    assert moves(result) == ["1111=0,0", "1122=1,0"]
    assert not result.json["won"]


def test_a_seed_repeats_the_secret_and_the_rules_hold(piped):
    options = "--json --break -g bulls-and-cows --no-leading-zero --seed"
    secrets = [piped(f"{options} {seed}").json["secret"] for seed in [0, *range(30)]]
    assert secrets[0] == secrets[1]
    assert len(set(secrets)) > 25
    assert all(len(set(secret)) == 4 and secret[0] != "0" for secret in secrets)


def test_the_board_can_run_out(piped):
    result = piped("--break --secret 3632 --max-guesses 2", "1111", "2222", "3632")
    assert "The secret was 3 6 3 2" in result.out


def test_a_word_may_be_a_command(piped, tmp_path):
    (tmp_path / "words").write_text("quit\nquip\nsuit\n")
    result = piped(f"--json --break --secret suit --words {tmp_path / 'words'}", "quit", "/quit")
    assert moves(result) == ["quit=3,0"]


def test_marks_for_each_peg_on_either_side(piped):
    solved = piped("--json --feedback wordle", "1122=🟩⬛🟨⬛", "edit 1 G-Y.", "1234=win")
    assert moves(solved) == ["1122=GBYB", "1234=GGGG"]
    broken = piped("--json --break --secret 1234 --feedback naive", "1122", "1234")
    assert moves(broken) == ["1122=1,3", "1234=4,0"]


def test_declared_counts_are_read_once(piped):
    result = piped("--json --counts misplaced,exact", "1122=0,1", "1344=1,0", "edit 2 2,0")
    assert moves(result) == ["1122=1,0", "1344=0,2"]
    assert "misplaced, then exact" in result.err


def test_a_rule_of_your_own(piped, cli, tmp_path):
    labels = {"a=1": "x=1", "b c": "list", "quit": "1,2"}
    path = tmp_path / "game.h5"
    Game.from_function(labels, lambda guess, secret: labels[secret]).save_matrix(path)
    result = piped(f"--json -g {path}", "guess quit", "list", "edit 1 x=1", "/list", "win")
    assert (moves(result), result.json["won"]) == (["quit=x=1", "a=1=win"], True)
    result = piped(f"--json -g {path} --break --secret a=1", "quit", "b c", "a=1")
    assert moves(result) == ["quit=x=1", "b c=x=1", "a=1=win"]
    assert cli("score -g", path, "a=1", "b c").out == "list\n"
    assert cli("candidates -g", path, "a=1=1,2").out.endswith("1 code fits:\n  quit\n")
    assert cli("profile --json -g", path, "quit").json["counts"] == {"list": 1, "x=1": 1, "win": 1}


def test_a_console_without_unicode_and_bytes_that_are_no_text():
    done = subprocess.run(
        [sys.executable, *PLAY, "--json"],
        input=b"\xff\xfe\n1,2\n",
        env=os.environ | {"PYTHONIOENCODING": "cp437"},
        capture_output=True,
        check=True,
        timeout=60,
    )
    assert b"1 1 2 3   BWW.  1 exact, 2 misplaced" in done.stderr
    assert b"\x1b" not in done.stderr
    assert len(json.loads(done.stdout)["moves"]) == 1


@pytest.fixture
def wordle(tmp_path):
    (tmp_path / "answers").write_text("piano\npious\n")
    (tmp_path / "guesses").write_text("salet\nbrond\nguano\namino\n")
    return f"--words {tmp_path}/answers --guess-words {tmp_path}/guesses --feedback per-peg"


def test_it_plays_on_where_no_strategy_is_sure_to_win_in_time(screen):
    game = screen("--max-guesses", "3")
    assert "No strategy is sure to find the secret within 3 guesses." in game.text
    assert "the best chance known of winning in time: 10.2%" in game.text
    while game.prompt.startswith("Feedback"):
        game.type(naive.score(game.prompt[-5:-1], "6556"))
    assert game.text.count("I did not find it within 3 guesses.") == 1
    assert "Found it in" in game.text


def test_it_says_whether_its_advice_is_proven(piped):
    assert "(proven optimal, from the shipped table)" in piped("").out
    assert "(heuristic, not proven optimal, by entropy)" in piped("--strategy entropy").out


def test_hints_keep_to_the_rows_on_the_board(piped):
    hint = Game().start().after("1122=1,0").best(objective="win-within", max_guesses=3)
    chance = f"{hint.wins / hint.remaining:.1%}"
    lines = "1122", "hint", "hint"
    told = piped("--break --secret 3632 --max-guesses 3", *lines).out
    assert f"Try {hint.guess}. (the best chance known of winning in time: {chance})" in told
    asked = piped("--break --secret 3632 --max-guesses 3 --objective win-within", *lines).out
    assert f"in time ({chance})" in asked


def test_next_shows_the_guess_to_play_all_the_same(cli):
    result = cli("next --max-guesses 4")
    assert result.status == 1
    assert result.out == "Next guess: 1123  (the best chance known of winning in time: 59.3%)\n"
    assert "within 4 guesses (for the best chance" in result.err
    error = cli("next --max-guesses 4 --json").json["error"]
    assert (error["guess"], error["chance"]) == ("1123", 768 / 1296)


@pytest.mark.parametrize("consent", ["", "y", "Yes"])
def test_it_offers_to_play_on_with_the_guess_words(piped, wordle, consent):
    result = piped(f"--json {wordle} salet=BYBBB brond=BBYGB", "BBGGG", consent, "win")
    assert "2 guess words fit too: amino, guano." in result.err
    assert "Enter to play on with the guess words" in result.err
    assert (moves(result)[-2:], result.json["won"]) == (["piano=BBGGG", "guano=GGGGG"], True)


def test_in_hard_mode_an_illegal_guess_costs_no_row(piped, wordle):
    result = piped(f"--json {wordle} --guesses hard --break --secret piano", "salet", "brond")
    assert "Try again, as brond breaks hard mode" in result.err
    assert moves(result) == ["salet=BYBBB"]
    result = piped(f"--json {wordle} --guesses hard salet=BYBBB", "brond", "BBYGB")
    assert "Note that brond breaks hard mode" in result.err
    assert moves(result) == ["salet=BYBBB", "brond=BBYGB"]
