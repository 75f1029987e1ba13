"""-g FILE.toml and -g wordle."""

import tomllib

import pytest


@pytest.fixture
def game_file(tmp_path):
    (folder := tmp_path / "daily").mkdir()
    (folder / "answers.txt").write_text("batch\ncatch\nhatch\nlatch\nmatch\npatch\n")
    (folder / "guesses.txt").write_text("blimp\ncrane\n")

    def write(text):
        (folder / "game.toml").write_text(text, "utf-8")
        return folder / "game.toml"

    return write


def test_wordle_prints_a_file_that_works_beside_its_lists(cli, game_file):
    printed = cli("next -g wordle")
    assert (printed.status, tomllib.loads(printed.out)["feedback"]) == (2, "per-peg")
    assert printed.out in cli("next -g wordle --json").json["error"]["message"]
    path = game_file(printed.out)
    assert cli("next crane=YBYBB --json -g", path).json["guess"] == "blimp"
    own = cli("candidates -g wordle batch=BGGGG --json --words", path.parent / "answers.txt")
    assert own.json["count"] == 5


@pytest.mark.parametrize(
    ("text", "typed", "count"),
    [
        ("", "", 1296),
        ('\ufeffgame = "kids"', "", 216),
        ("pegs = 3\ncolors = 5\nrepeats = false", "", 60),
        ("pegs = 3\ncolors = 5\nrepeats = false", "--repeats", 125),
        ("pegs = 3\ncolors = 5\nno-repeats = true", "", 60),
        ('game = "bulls-and-cows-3"\nrepeats = true\nleading_zero = false', "", 900),
        ('pegs = 2\nsymbols = ["tan", "ash", "red"]', "", 9),
        ('marks = ["-", "+"]', "1122=----", 1),
        ('words = "answers.txt"\npegs = 5\nfeedback = "total"', "--feedback exact batch=4", 5),
        ('game = "wordle"\nwords = "answers.txt"', "batch=BGGGG", 5),
        ('max_guesses = 6\noutput = "tree.json"\nport = 80\ntime = 2', "", 1296),
    ],
)
def test_a_file_holds_options(cli, game_file, text, typed, count):
    assert cli(f"candidates --json {typed} -g", game_file(text)).json["count"] == count


def test_every_command_takes_its_own_keys(cli, game_file):
    path = game_file('game = "2x3"\noutput = "made.h5"\nstrategy = ["minimax", "entropy"]')
    assert cli("matrix -g", path).status == 0
    assert (path.parent / "made.h5").exists()
    assert len(cli("simulate --json -g", path).json["simulations"]) == 2
    assert cli("simulate --json --strategy auto -g", path).json["strategy"] == "auto"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("max_guess = 6", "no command has the option 'max_guess'"),
        ("[wordle]\nlength = 5", "no command has the option 'wordle'"),
        ("words = answers.txt", "it is not TOML"),
        ('words = ["batch"]', "words must be a file's name"),
        ('repeats = "false"', "repeats must be true or false"),
        ("max_guesses = 6.5", "max_guesses must be a number"),
        ('feedback = "colours"', "feedback must be one of"),
        ('game = "super"\npegs = 4', "game already gives the game's size"),
        ('pegs = "5"', "pegs must be a whole number"),
    ],
)
def test_a_mistake_names_the_file_and_the_key(cli, game_file, text, cause):
    result = cli("next -g", game_file(text))
    assert (result.status, f"game.toml: {cause}" in result.err) == (2, True)
