"""Files of moves as people save them."""

import io
from contextlib import suppress

import pytest
import written_moves
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from mmfast import Game, InputError, InputWarning
from mmfast._util.input_warnings import collecting
from mmfast.parse.text_file import read_text
from mmfast.position import after_all, board_of

LOCK = Game(3, 10)
MOVES = (("682", (1, 0)), ("014", (1, 2)))
WORDS = ("cafés", "crane", "slate")
NAMES = [("black", "white"), ("bulls", "cows"), ("hit", "blow"), ("rightPlace", "wrongPlace")]
NAMES += [("red_pegs", "white_pegs"), ("Schwarz", "Weiß"), ("W", "R"), ("fermi", "pico")]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
pytestmark = pytest.mark.filterwarnings("error::mmfast.InputWarning")


def moves_in(text, game=LOCK):
    return game.start().after_file(io.BytesIO(text.encode())).moves


@pytest.mark.parametrize(
    "text",
    [
        "682=1,0\n014=1,2",
        "682=1,0 014=1,2",
        "# a lock\n\n682 = 1, 0  # first\n  \n014=BWW // second\n",
        "682=1,0\r014=1,2\r",
        '"682=1,0",,\n"014=1,2",,\n,,\n',
        "682,1,0\n014,1,2",
        "682;1;0\n014;1;2",
        "682\t1,0\n014\t1,2",
        "682 1,0\n014 1A2B",
        "682: 1 bull\n014 -> 1 bull 2 cows",
        "6,8,2,1,0\n0,1,4,1,2",
        "6 8 2,1,0\n0 1 4,1,2",
        "1,682,1,0\n2,014,1,2",
        "1. 682  1 exact, 0 misplaced\n2. 014  1 exact, 2 misplaced",
        "Sunday's puzzle\n=======\n682=1,0\n014=1,2",
        "Game 1,,\n\nGuess,Black pegs,White pegs\n682,1,0\n014,1,2",
        "guess,cows,bulls\n682,0,1\n014,2,1",
        "guess\tW\tB\n682\t0\t1\n014\t2\t1",
        "guess,B,A\n682,0,1\n014,2,1",
        "guess,total,exact\n682,1,1\n014,3,1",
        "guess,misplaced,right\n682,0,1\n014,2,1",
        "#,Guess,Cows,Bulls\n1,682,0,1\n#2,014,2,1",
        "# guess white black\n682 0 1\n014 2 1",
        "Guess #,Code,# Blows,# Hits\n1,682,0,1\n2,014,2,1",
        "| # | Guess | W | R |\n|-|-|-|-|\n| 1 | 682 | 0 | 1 |\n| 2 | 014 | 2 | 1 |",
        "Guess  Wrong place  Right place\n682  0  1\n014  2  1",
        "guess,numWhite,black_pegs\n682=0,1\n014=2,1",
        '"guess" "cows" "bulls"\n"682" 0 1\n"014" 2 1',
        'guess,note,white,black\n682,try #2; a=b,0,1\n014,"x, y|z",2,1',
        "#1 682=1,0\n# 2: 014=1,2 # lucky",
        "Guess #1: 682 -> Result: a bull\nGuess 2: 014, Feedback: BWW",
        "Bulls and Cows\n682 <- +\n014 - +--",
        "682-1A0B\n014+--",
        "(6, 8, 2) -> (1, 0)\n[0,1,4] [1,2]",
        '1,"6,8,2","1,0"\n2,"0,1,4","1,2"',
        'feedback,guess\n"1,0",682\n"1,2",014',
        "guess,feedback\n682,1,0\n014,1,2",
        "move,guess,exact,misplaced,note\n1,682,1,0,hmm\n2,014,1,2,",
        ",guess,exact,misplaced\n0,682,1.0,0.0\n1,014,1.0,2.0",
        "turn,peg 1,peg 2,peg 3,exact,misplaced\n1,6,8,2,1,0\n2,0,1,4,1,2",
        'sep=;\n="682";1;0\n\'014;1;2',
        "| Guess | Exact | Misplaced |\n|---|---|---|\n| 682 | 1 | 0 |\n| 014 | 1 | 2 |",
    ],
)
def test_layouts_of_moves(text):
    assert moves_in(text) == MOVES


@pytest.mark.parametrize(
    ("settings", "moves", "text"),
    [(settings, moves, text) for settings, moves, texts in written_moves.READ for text in texts],
)
def test_moves_as_they_are_written(settings, moves, text):
    start = Game(**settings).start()
    expected = board_of(after_all(start, moves.split())).moves
    assert board_of(start.after_file(io.StringIO(text))).moves == expected


@pytest.mark.parametrize(("settings", "text", "message"), written_moves.REFUSED)
def test_what_is_ambiguous_or_left_over_is_refused(settings, text, message):
    with pytest.raises(InputError, match=message):
        moves_in(text, Game(**settings))


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        ("Poging;Wit;Zwart\n682;0;1\n014;2;1", {"marks": "Zwart,Wit"}),
        ("Poging;Wit;Zwart\n682;0;1\n014;2;1", {"counts": "misplaced,exact"}),
        ("Poging Wit Zwart\n682 0 1\n014 2 1", {"marks": "Zwart,Wit"}),
        ("# Essai,Mal,Bien\n682,0,1\n014,2,1", {"marks": "bien,mal"}),
        ("guess,x,y,note\n682,0,1,\n014,2,1,", {"counts": "misplaced,exact"}),
        ("guess,other,black\n682,1,1\n014,3,1", {"counts": "exact,total"}),
        ("Guess,Places,Digits\n682,1,1\n014,1,3", {"counts": "exact,total"}),
    ],
)
def test_an_option_settles_an_unclear_header(text, settings):
    with pytest.raises(InputError, match="ambiguous"):
        moves_in(text)
    assert moves_in(text, Game(3, 10, **settings)) == MOVES


@pytest.mark.parametrize("comment", ["# 014=1,2", "#014=1,2", "// then 014 gave 1 bull 2 cows"])
def test_a_move_in_a_comment_is_left_out_with_a_warning(comment):
    with pytest.warns(InputWarning, match="line 2: the move in the comment"):
        assert moves_in(f"682=1,0\n{comment}") == MOVES[:1]


def test_a_comment_may_speak_of_a_guess_above():
    assert moves_in("682=1,0\n#    1. Clue 1 (682) has one digit in place") == MOVES[:1]


def test_a_header_alone_holds_no_moves():
    with pytest.warns(InputWarning, match="holds no moves"):
        assert moves_in("guess,black,white") == ()


@st.composite
def written_games(draw):
    """A game's settings, some moves, and a file that holds them in some layout and spelling."""

    def any_of(*choices):
        return draw(st.sampled_from(choices))

    words = ["crane", "guess", "round", "score", "total", "black"]
    settings = any_of(
        {}, {"pegs": 3, "colors": 10}, {"symbols": "red,black,white"}, {"words": words}
    )
    game, (black, white) = Game(**settings), any_of(*NAMES)
    if black in ("Schwarz", "W", "fermi"):
        settings |= {"marks": f"{black},{white}"}
    codes = st.sampled_from(game.start().candidates(200))
    secret, guesses = draw(codes), draw(st.lists(codes, min_size=1, max_size=4, unique=True))
    moves = [(guess, game.score(guess, secret)) for guess in sorted(guesses, key=secret.__eq__)]
    gap, step, layout = any_of(*",;\t|"), any_of(1, -1), any_of("header", "labels", "bare")
    number, sign = any_of("", "{}. ", "#{} ", "Turn {}: "), any_of("=", " - ", " -> ", ": ", gap)
    lines = [*any_of([], ["Sunday's puzzle", ""], ["# a comment, with; signs"])]
    if layout == "header":
        lines.append(gap.join([any_of("#", "Turn"), "Guess", *[black, white][::step], "Note"]))
    if layout == "bare" and step < 0:
        settings |= {"counts": "misplaced,exact"}
    for n, (guess, (exact, misplaced)) in enumerate(moves, 1):
        counts = [str(exact), str(misplaced)][::step]
        if layout == "header":
            note = any_of("", "a=b", "try #2", "x; y, z").replace(gap, "")
            lines.append(gap.join([str(n), guess, *counts, note]))
            continue
        if layout == "labels":
            counts = [f"{exact} {black}", f"{misplaced} {white}"][::step]
        lines.append(number.format(n) + guess + sign + any_of(" ", ", ").join(counts))
    text = any_of("\n", "\r\n").join(lines)
    return settings, tuple(moves), text.encode(any_of(*ENCODINGS))


@settings(max_examples=200)
@given(written_games())
def test_a_random_game_in_a_random_spelling_is_read_back(written):
    settings, moves, data = written
    assert Game(**settings).start().after_file(io.BytesIO(data)).moves == moves


@st.composite
def listed_games(draw):
    settings, _, texts = draw(st.sampled_from(written_moves.READ))
    return settings, (), draw(st.sampled_from(texts)).encode()


@settings(max_examples=400)
@given(written_games() | listed_games(), st.data())
def test_a_move_put_into_any_line_is_counted_or_the_file_is_refused(written, data):
    game = Game(**written[0])
    before = game.start().after_file(io.BytesIO(written[2])).moves
    guess, secret = data.draw(st.permutations(game.start().candidates(50)[-6:]))[:2]
    # Beside a count, a word of moves need not be a guess: "round 1", "right=2".
    assume(guess not in [*written_moves.WORDS[6:], "total"] or game.feedback == "per-peg")
    move = (guess, game.score(guess, secret))
    alone = board_of(game.start().after(*move))
    sign = data.draw(st.sampled_from(["=", " ", ": ", " -> "]))
    typed = guess + sign + alone.move_list()[0]["feedback"]
    lines = read_text(io.BytesIO(written[2]))[1].splitlines()
    row = data.draw(st.integers(0, len(lines) - 1))
    gaps = [0, *(at for at, char in enumerate(lines[row]) if char in " ,;|\t"), len(lines[row])]
    at, gap = data.draw(st.sampled_from(gaps)), data.draw(st.sampled_from(" \n,;"))
    lines[row] = lines[row][:at] + gap + typed + gap + lines[row][at:]
    with collecting() as warnings, suppress(InputError):
        after = game.start().after_file(io.StringIO("\n".join(lines)))
        is_in_comment = any("in the comment" in warning for warning in warnings)
        assert is_in_comment or alone.moves[0].guess in dict(board_of(after).moves)
        assert is_in_comment or len(after.moves) > len(before)


@given(st.lists(st.text("GYB", min_size=5, max_size=5), min_size=1, max_size=4), st.data())
def test_random_marks_in_a_random_spelling_are_read_back(rows, data):
    spellings = ["GYB", "gy-", "GY.", "210", "🟩🟨⬜", ["green ", "yellow ", "grey "]]
    marks = dict(zip("GYB", data.draw(st.sampled_from(spellings)), strict=True))
    sign = data.draw(st.sampled_from(["=", " ", ",", " - ", " -> "]))
    moves = tuple(("guess", row.replace("GGGGG", "BBBBB")) for row in rows)
    text = "\n".join(guess + sign + "".join(map(marks.get, row)) for guess, row in moves)
    assert moves_in(text, Game(words=WORDS, feedback="per-peg")) == moves


@pytest.mark.parametrize(
    "text",
    ["14,1,2", "14,1,0", "14 1 0", "14=1,2", "1,14,1,0", "guess,exact,misplaced\n14,1,0"],
)
def test_a_dropped_zero_is_never_misread(text):
    with pytest.raises(InputError, match=r"line \d: .*leading zero, write 0"):
        moves_in(text)


def test_a_dropped_zero_of_two_pegs_is_never_misread():
    with pytest.raises(InputError, match="write 07"):
        moves_in("7,1,0", Game(2, 10))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("68x=1,0\n014=1,2", "line 1: unknown symbol"),
        ("68x,1,0\n014,1,2", "line 1: unknown symbol"),
        ("682,1\n014,1,2", "line 1: feedback '1'"),
        ("682\n014,1,2", "line 1: '682' has no feedback"),
        ("7,0,0", "line 1: '7,0,0' has no feedback"),
        ("682,,0", "line 1: a count's column is empty"),
        ("682=1,0\n\nthen 2 more", "line 3"),
        ("guess,exact,misplaced\n682,1,", "line 2: the count under 'misplaced' is empty"),
        ("682=win\n014=1,2", "line 2: the game was won"),
        ("guess,exact,misplaced\n#DIV/0!,1,0\n014,1,2", "line 2: .* spreadsheet error #DIV/0!"),
        ('014;1;2\n"#WERT!";1;0', "line 2: .* spreadsheet error #WERT!"),
        ("682\t0\t#N/A", "line 1: .* spreadsheet error #N/A"),
        ("#####\n# was #N/A\n####,1,0", "line 3: .* spreadsheet error ####"),
        ("#1 68=1,0\n014=1,2", "line 1: '68' has 2 symbols"),
        ("682-XO\n014=1,2", "line 1: cannot read the feedback"),
        ("I played 682 (1,0) or 2\n014=1,2", "line 1"),
        ("682,1,-", "line 1: cannot read the feedback"),
        ("Dear diary", "line 1: 'Dear diary' is not a move"),
    ],
)
def test_a_faulty_move_is_named_and_never_skipped(text, message):
    with pytest.raises(InputError, match=message):
        moves_in(text)


def test_moves_of_words_and_of_named_colours():
    terminal = Game(words=["code", "node", "mode"], feedback="exact")
    assert moves_in("word,likeness\ncode,3", terminal) == (("code", (3, None)),)
    assert moves_in("code 3\nnode,win", terminal)[0] == ("code", (3, None))
    named = Game(2, symbols="red,black,white")
    assert moves_in("black white,0,1\nblack,red,0,0", named)[0] == ("black white", (0, 1))


def test_the_command_line_reads_standard_input(cli, tmp_path, monkeypatch):
    (tmp_path / "words").write_text("cat\ncot\ndog\n")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"cat,2,0\n")))
    result = cli("candidates --json --file - --words", tmp_path / "words")
    assert result.json["candidates"] == ["cot"]


PIECES = ["682", "14", "1", "0", "?", "guess", "word", "exact", "white", "feedback", "turn", "win"]
PIECES += ["cat", "Total", "a b", ",", ",", ";", "\t", " ", "\n", "\n", "\n", "=", '"']
PIECES += ["#", ":", "|", " - ", "->", "+", "/", "a", "none"]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=16).map("".join))
def test_any_text_is_read_or_refused(text):
    try:
        with collecting():
            assert isinstance(moves_in(text), tuple)
    except InputError as error:
        cause = error.cause
        assert ", line " in cause
