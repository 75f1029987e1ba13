"""Word lists as people and programs write them."""

import json
import pickle
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from written_lists import LAYOUTS, WORDS

from mmfast import FormatError, Game, InputError, Strategy, TooLargeError
from mmfast.parse.text_file import read_text
from mmfast.parse.word_file import WordFile

pytestmark = pytest.mark.filterwarnings("error::mmfast.InputWarning")


@pytest.fixture
def words_in(tmp_path):
    def read(text, encoding="utf-8", **settings):
        path = tmp_path / "words.txt"
        path.write_bytes(text.encode(encoding))
        return Game(words=path, **settings).words

    return read


@pytest.mark.parametrize("length", [None, 5])
@pytest.mark.parametrize("text", LAYOUTS)
def test_layouts(words_in, text, length):
    assert words_in(text, pegs=length) == WORDS


@pytest.mark.parametrize(
    "text",
    [
        "a\nice cube\ncrane/S\nox/N\nslate\ncafés\nwindows",
        "a\ncrane\ncrane fly\nslate\nslate's\nx-rays\ncafés",
        "an ox saw the crane\non a slate by two cafés\ndowntown",
        "crane,noun\nslate,verb\ncafés,noun",
        "noun,crane\nverb,slate\nnoun,cafés",
        "- word: crane\n- word: slate\n- word: cafés",
        "the 900\ncrane 12000\nslate 7\nwindows 50000\ncafés 1",
        "Jun 19 2021 Day 0 crane\nJun 20 2021 Day 1 slate\nJun 21 2021 Day 2 cafés",
        json.dumps(["ice cream", "ox", *WORDS]),
        json.dumps({"4": ["bird", "rock", "shop", "tile"], "5": WORDS}),
        json.dumps([[word, "noun"] for word in WORDS]),
    ],
)
def test_a_length_picks_the_words(words_in, text):
    assert words_in(text, pegs=5) == WORDS
    with pytest.raises(InputError):
        words_in(text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("123456\nqwerty\nabc123", "123456 abc123 qwerty"),
        ("qwerty 123456 abc123", "123456 abc123 qwerty"),
        ("123456,290729\nqwerty,22591\n111111,76789", "111111 123456 qwerty"),
        ("123456,290\n654321,790\nqwerty,767\nabc123,594", "123456 654321 abc123 qwerty"),
        ("p@ss1!\nqwerty\n123456", "123456 p@ss1! qwerty"),
        ("0123\n4567", "0123 4567"),
        ("code,note\n0123,mine\n4567,hers", "0123 4567"),
        ("1,682\n2,014\n3,206", "014 206 682"),
        ("1122,5\n3456,120\n6543,17", "1122 3456 6543"),
        ("[1122, 3456]", "1122 3456"),
        ("4*7=28\n24/8=3\n12-4=8", "12-4=8 24/8=3 4*7=28"),
        ("equation,count\n4*7=28,3\n24/8=3,1", "24/8=3 4*7=28"),
        ("(1+2)*3=9\n2*(1+3)=8", "(1+2)*3=9 2*(1+3)=8"),
        ('const SUMS = ["4*7=28", "24/8=3"]', "24/8=3 4*7=28"),
        ("answer,1200\nbetter,1500", "answer better"),
        ("crane\nwords\nslate", "crane slate words"),
        ("words\ncrane\nwords", "crane words"),
        ('["words", "crane"]', "crane words"),
        ("total,9\ncrane,5", "crane total"),
        ("can't\nx-ray", "can't x-ray"),
    ],
)
def test_words_that_look_like_something_else(words_in, text, words):
    assert words_in(text) == tuple(words.split())


@pytest.mark.parametrize("length", [None, 5])
@pytest.mark.parametrize(
    "text",
    [
        "words\ncrane\nslate",
        "Guess\ncrane\nslate",
        "My five-letter words\ncrane\nslate",
        "Level three\ncrane\nslate",
        "Some good words here\ncrane slate moist plumb\nghost river cloud storm",
        "crane\nslate\nmoist\nend of words",
        "crane\nice cream\nslate\nox",
        "crane, slate, moist.",
        "crane.\nslate.",
        "#1 crane\nslate\nmoist",
        "crane\n?????\nslate",
        "col_1\ncrane\nslate",
        "word,count\n,1\n,2",
        '1,"crane\nslate",basic\n2,moist,basic',
        'Map.of("crane", 12000, "slate", 13000)',
        json.dumps([{"group": word, "items": ["moist", "plumb"]} for word in WORDS]),
        "Words: crane slate moist",
        "crane,hoist\nslate,stone",
        "crane hoist\nslate stone",
        "cat,animal\ncrane,bird\nslate,stone",
        "crane a large bird\nslate grey stone\nmoist damp",
        "answers,guesses\ncrane,aahed\nslate,aalii",
        "answers,guesses\ncrane,aahed\n,aalii\n,aargh\n,aarti",
        "value,worth\ncrane,bird\nslate,rock",
        "woord;aantal\ncrane;1\nslate;2",
        "word,count\ncrane,1\nslate,20\nTotal,21",
        "word,count\ncrane,1 moist\nslate,20",
        "answers:\n- crane\nallowed:\n- aahed",
        "[answers]\ncrane\n[allowed]\naahed",
        "<ul>\n<li>crane</li>\n<li>slate</li>\n</ul>",
        "0xA100 %!GUARD(*.?]\n0xA10C GRAIN}@$^!-_\n0xA118 <+*!=.BRAND)",
        'crane\nslate ("stone", "tiles")\nmoist',
        'const ANSWERS = ["crane", "slate"];\nconst ALLOWED = ["aahed", "aalii", "aargh"];',
        'class W { String[] a = {"crane", "slate"}; String[] b = {"aahed", "aalii"}; }',
        'WORDS = ["crane", "slate"]\nWORDS.append("moist")',
        'WORDS = ["crane", "slate"]\nWORDS += "moist",',
        'WORDS = ["crane", slate, "moist"]',
        'WORDS = ["crane, "slate", "moist", "plumb"]',
        'WORDS = ["crane", "slate"',
        'ANSWERS = "crane slate moist".split()\nALLOWED = ["aahed", "aalii"]',
        "WORDS = %w[crane slate moist]",
        "[crane, slate, moist]",
        json.dumps({"answers": WORDS, "allowed": ["house"]}),
        json.dumps([WORDS, ["aahed", "aalii", "aargh"]]),
        json.dumps({"words": "crane slate moist"}),
        json.dumps({"crane": ["hoist"], "slate": ["rock"]}),
        json.dumps({"crane": "hoist", "slate": "stone"}),
        json.dumps({"word": dict(enumerate(WORDS)), "count": {"0": 12000, "1": 2, "2": 3}}),
    ],
)
def test_two_readings_are_refused(words_in, text, length):
    with pytest.raises(InputError):
        words_in(text, pegs=length)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cran\nslate\ntrace", "line 1: 'cran' has 4 characters.*title, put # before.*pegs=5"),
        ("crane\nslates\ntrace", "line 2: 'slates' has 6 characters"),
        ("cran,1\nslate,2\ntrace,3", "line 1: 'cran' has 4 characters"),
        ("42\n123", "line 1: .*leading zero, write 042"),
        ("words\ncrane", "line 1: 'words' may be a word, or only a label"),
        ("crane,noun\nslate,verb", "'crane', or the one that has 'noun'.*pegs=4.*pegs=5"),
        ('a = ["crane", "slate"]\nb = ["moist"]', "line 2: .*'crane', or the one that has 'moist'"),
        ("word,count\ncrane,2\n,1", "line 3: the word is missing"),
        ("crane\n#NAME?\nslate", "line 2: .* spreadsheet error #NAME"),
        ("# nothing", "holds no words"),
        ("[]", "holds no words"),
    ],
)
def test_a_refusal_names_the_line_and_the_cause(words_in, text, message):
    with pytest.raises(InputError, match=message):
        words_in(text)


def test_a_slash_in_a_password_does_not_make_a_dictionary(words_in):
    words = ["123456", "ab/cde", *(f"pass{n}" for n in range(10, 40))]
    assert words_in("\n".join(words)) == tuple(words)


def test_a_header_as_long_as_the_equations_is_not_one_of_them(words_in):
    with pytest.raises(InputError, match="'equation' may be a word, or only a label"):
        words_in("equation\n48-32=16\n10+20=30")


def test_a_length_never_hides_a_dropped_zero(words_in):
    with pytest.raises(InputError, match="leading zero, write 042"):
        words_in("42\n123", pegs=3)
    assert words_in("7\n97\n101\n103", pegs=3, leading_zero=False) == ("101", "103")
    with pytest.raises(InputError, match="no word has 4"):
        words_in("crane\nox", pegs=4)
    assert Game(5, words=["a", *WORDS]).words == WORDS


def test_words_of_named_symbols(words_in):
    assert words_in("red blue\nblue,blue", symbols="red,blue") == ("red blue", "blue blue")
    assert words_in("red blue,3\nblue blue,9", symbols="red,blue") == ("red blue", "blue blue")
    assert words_in("(#)\n#((", symbols=["(", ")", "#"]) == ("(#)", "#((")


@pytest.mark.parametrize(
    "text",
    [
        "crane 12\nslate 0.5",
        "rank,word,count\n1,crane,12\n2,slate,0.5",
        '{"crane": 12, "slate": 0.5}',
        "W = [('crane', 12), ('slate', 0.5)]",
    ],
)
def test_the_numbers_beside_the_words_are_kept(tmp_path, text):
    (path := tmp_path / "words").write_text(text)
    assert WordFile(read_text(path), None, None).numbers == [("crane", ["12"]), ("slate", ["0.5"])]
    path.write_text("1,crane\n2,slate")
    assert WordFile(read_text(path), None, None).numbers == []


def test_a_list_is_refused_as_soon_as_it_passes_the_limit(words_in, monkeypatch):
    monkeypatch.setattr("mmfast.parse.words.MAX_WORDS", 3)
    assert words_in("crane\nCRANE\nslate\ncafés\n" * 100) == WORDS
    many = "".join(f"{number}\n" for number in range(1000, 1300))
    with pytest.raises(TooLargeError, match="at most 3 words"):
        words_in(many + "#N/A")  # which is never reached


POOL = ["crane", "slate", "moist", "plumb", "ghost", "river", "cloud", "12345", "total", "guess"]
ROWS = ["{word}", "{word} {word}", "{word},{word},{word},{word}", "- {word}", "{n}. {word}"]
ROWS += ["{word},{count}", "{word} {count}", "{n}\t{word}\t{count}", "{word}/SM", "{word},noun"]
ROWS += ["{word}: {count}", "| {word} | {count} |"]


@st.composite
def lists_with_one_more_word(draw):
    """The lines of a list, with the word "fjord" on one of them or on a line of its own."""
    pick = lambda *choices: draw(st.sampled_from(choices))  # noqa: E731
    is_source = draw(st.booleans())
    row = (
        pick('"{word}",', "'{word}', '{word}',", '("{word}", {count}),')
        if is_source
        else pick(*ROWS)
    )
    lines = [
        re.sub("{word}", lambda _: pick(*POOL), row).format(n=n, count=pick(7, 120, 50000))
        for n in range(1, draw(st.integers(2, 7)))
    ]
    if is_source:
        lines = [pick("[", "const WORDS = [", "words = List.of(["), *lines, pick("]", "]);")]
    else:
        lines = [*pick([], ["My list"], ["word"], ["word,count"], ["Top ten:"], ["6"]), *lines]
    place, gap = draw(st.integers(0, len(lines) - 1)), pick("\n", " ", ",", ", ", "\t")
    if lines[place].startswith("word"):  # in a header, it would rightly be a column's name
        gap = "\n"
    parts = [lines[place], '"fjord"' if is_source else "fjord"][:: pick(1, -1)]
    if is_source and place in (0, len(lines) - 1):  # inside the brackets
        parts = [lines[0], '"fjord",'] if place == 0 else ['"fjord"', lines[-1]]
    lines[place] = gap.join(parts)
    return "\n".join(lines)


@settings(max_examples=600)
@given(lists_with_one_more_word(), st.sampled_from([None, 5]))
def test_a_word_on_any_line_is_in_the_game_or_the_list_is_refused(tmp_path, text, length):
    (path := tmp_path / "words").write_text(text)
    with suppress(InputError):
        assert "fjord" in Game(length, words=path).words


PIECES = ["682", "1", "word", "cat", "dog", "Total", "a b", ",", ";", "\t", " ", "\n", "\n", "="]
PIECES += ['"', '"cat"', "'", "#", ":", "|", " - ", "/", "[", "]", "{", "}", "(", ")", "null"]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=16).map("".join), st.sampled_from([None, 3]))
def test_any_text_is_read_or_refused(tmp_path, text, length):
    (path := tmp_path / "words").write_text(text)
    with suppress(InputError, TooLargeError):
        assert Game(length, words=path).words


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        *((WORDS, name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
        (WORDS, "cp1252"),
        (("дождь", "жизнь", "земля", "птица"), "cp1251"),
        (("ciąża", "książ", "wąski", "łóżko", "żółty"), "cp1250"),
        (("γράφω", "λόγος", "σοφία"), "cp1253"),
        (("doğru", "kad\u0131n", "şeker"), "cp1254"),
    ],
)
def test_encodings(words_in, words, encoding):
    assert words_in("\r\n".join(words) + "\r\n", encoding) == words


def test_mac_roman_is_not_taken_for_windows(words_in):
    with pytest.raises(FormatError, match="UTF-8"):
        words_in("cafés\nélève\nêtres\nrêver", "mac-roman")


def test_a_control_character_is_refused(words_in):
    with pytest.raises(FormatError, match="not plain text"):
        words_in("crane\nslate\n\x04\n")
    with pytest.raises(InputError, match=r"line 101: .* is not one word"):
        words_in("crane\n" * 100 + "sl\x04te")


PORTUGUESE = {"words": ["lábio", "tábua", "raiva", "nação"], "feedback": "per-peg"}


def test_accents_are_asked_about_where_they_change_what_fits():
    start = Game(**PORTUGUESE).start()
    assert start.count() == 4
    assert start.after("puxem=BBBBB").candidates() == ["lábio", "nação", "raiva"]
    with pytest.raises(InputError, match="'lábio' fits only if the game ignores") as caught:
        start.after("pazes=BGBBB").best()
    assert [remedy[1:] for remedy in caught.value.remedies] == [
        ("accents", "fold"),
        ("accents", "keep"),
    ]
    assert start.after("pazes=BGBBB").after("tábua=BBBBG").candidates() == ["raiva"]
    later = start.after("pazes=BGBBB").after("raiva=win")
    assert later.count() == 1
    with pytest.raises(InputError, match="accents"):
        later.review()


def test_a_combining_accent_is_part_of_its_letter():
    game = Game(words=["fa\u0301cil", "la\u0301pis"])
    assert game.words == ("fácil", "lápis")
    assert game.start().after("fa\u0301cil=win").candidates() == ["fácil"]


def test_accents_are_folded_or_kept():
    folded, kept = (Game(**PORTUGUESE, accents=choice).start() for choice in ("fold", "keep"))
    assert folded.after("pazes=BGBBB").count() == 4
    assert folded.after("NAÇÃO=win").moves[0][0] == "nacao"
    assert kept.after("pazes=BGBBB").candidates() == ["nação", "raiva"]
    assert Game(words=["añejo", "ёжики", "чайка"], accents="fold").words == (
        "añejo",
        "ежики",
        "чайка",
    )
    with pytest.raises(InputError, match="word list"):
        Game(accents="fold")


@pytest.mark.parametrize("accents", [None, "keep", "fold"])
def test_a_stored_game_means_what_it_meant(tmp_path, accents):
    game = Game(**PORTUGUESE, accents=accents)
    game.start().build().save(tmp_path / "tree.json")
    loaded = Strategy.load(tmp_path / "tree.json").verify().game
    assert loaded == game == pickle.loads(pickle.dumps(game))
    assert loaded.start().after("pazes=BGBBB").count() == (4 if accents == "fold" else 2)


def test_the_command_line_reads_both_lists(cli, tmp_path):
    (tmp_path / "words").write_text("cat\ncót\ndog\n", "utf-8")
    (tmp_path / "more").write_text('["cut", "ox"]')
    lists = ["--words", tmp_path / "words", "--guess-words", tmp_path / "more"]
    result = cli("profile cut --json --length 3 --feedback wordle", *lists)
    assert result.json["counts"] == {"BBB": 1, "GBG": 2}
    assert "--accents fold" in cli("candidates cot=3,0 --length 3", *lists).err
    assert cli("candidates cot=3,0 --length 3 --accents fold --json", *lists).json["count"] == 1
    assert "needs --words" in cli("next --length 3").err
    assert "no such file" in cli("next --words", tmp_path / "absent").err
