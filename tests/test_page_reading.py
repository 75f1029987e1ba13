"""Whatever the page reads as a code, a feedback or a list of words, the package reads alike."""

import json
import random
from contextlib import suppress

import pytest
import written_lists
from outside import browsing

from mmfast import Game, InputError
from mmfast.display.palette import PLAIN, paints
from mmfast.page.assembly import served_page
from mmfast.position import board_of

WORDS = ["crane", "irate", "slate"]
# For each game: the spellings of each key. Those under None could mean two things, or nothing.
FEEDBACK = [
    (
        {},
        {
            "1,2": "1,2|1 2|12|(1, 2)|1/2|1A2B|2b1a|1S2B|1B2W|1R2W|1B 2C|A1B2|B:1 W:2|+1 -2|BWW|"
            "BWW.|BWW-|w b w|RWW|BCC|+--|●○○|⚫⚪⚪|black white white|1 black, 2 white|"
            "2 cows 1 bull|1 exact, 2 misplaced|\uff11\uff21\uff12\uff22|+1 \u22122",
            "0,0": "0|None|0B|0A0B",
            "2,0": "BB|2A|++",
            "0,2": "--|2 cows",
            "1,?": "1,?|1A?B",
            "4,0": "BBBB|WIN|4,0",
            None: "0,|1|1,-|1,-2|-1,2|1,2,0|1.2|012|2B|1A1A|RB|Bb|..|....|+..|----|black none|3,1|"
            "5,0|x|ask|GYBB|a bull and two cows|1 correct position, 2 correct colour|Likeness=0",
        },
    ),
    ({"feedback": "exact"}, {"2": "2|2/4|Likeness=2|BB", None: "1,2|2/5|BW|5"}),
    ({"feedback": "total"}, {"4": "4", "win": "win", None: "1,2|BB|Likeness=2"}),
    ({"words": WORDS}, {"2,0": "BB", "5,0": "5,0", None: "BBBBB|GYBBB|.....|⬛⬛⬛⬛⬛"}),
    (
        {"feedback": "per-peg", "pegs": 5},
        {
            "GYBBG": "GYBBG|gybbg|GY--G|GY..G|GYXXG|G Y B B G|21002|[2, 1, 0, 0, 2]|🟩🟨⬛⬛🟩|"
            "🟧🟦⬜\ufe0f⬜\ufe0f🟧|Green yellow grey grey green|"
            "correct present absent absent correct",
            None: "GYBB|GYBBGG|BB---|y...Y|🟩🟧⬛⬛🟩|21003|1,2",
        },
    ),
    ({"feedback": "per-peg", "marks": "B,W"}, {"GGYB": "BBW-|black black white grey"}),
    ({"marks": "pico,fermi", "counts": "total,exact"}, {"2,1": "pico pico fermi|3,2", None: "1,2"}),
    ({"marks": "Schwarz,Weiß", "counts": "misplaced,exact"}, {"1,2": "1 Schwarz 2 Weiß|2,1"}),
    ({"marks": "X,x"}, {"2,1": "XXx"}),
    ({"marks": "X,."}, {"0,2": ".."}),
    ({"marks": "+,-"}, {"0,4": "----"}),
    ({"marks": "W,B"}, {"2,1": "WWB|2 white 1 black"}),
]
PIECES = [*"0112BbWwRACGYx+-.,? /", "black", "white", "cows", "green", "⬛", "🟩"]


@pytest.fixture(scope="module")
def run_script(tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "page.html"
    path.write_bytes(served_page())  # with no server behind it, as reading needs none
    with browsing() as browser:
        page = browser.new_page(offline=True)
        page.goto(path.as_uri())
        # JSON text crosses to the browser far quicker than objects do.
        yield lambda code, job: json.loads(
            page.evaluate(f"(job) => JSON.stringify(({code})(JSON.parse(job)))", json.dumps(job))
        )


def read_by_the_page(run_script, keywords, games):
    """For each list of moves: how they are written back, or None if they are refused."""
    return run_script(
        """([keywords, games]) => games.map((moves) => {
          let state = { rules: readGame(keywords), rows: [], revision: null };
          try {
            for (const move of moves) state = withMove(state, splitMove(state.rules, move));
          } catch (error) {
            if (error instanceof Refusal) return null;
            throw error;
          }
          const write = (row) => `${state.rules.write(row.guess)}=${row.feedback}`;
          return state.rows.map(write).join(" ");
        })""",
        [keywords, games],
    )


def read_by_the_package(game, moves):
    position = game.start()
    with suppress(InputError):
        for move in moves:
            position = position.after(move)
        return board_of(position).move_text()
    return None


def first_guess(game):
    return game.symbols[0] * game.pegs


@pytest.mark.parametrize(
    ("keywords", "spellings"), FEEDBACK, ids=[str(each) for each, _ in FEEDBACK]
)
def test_short_spellings_are_read_and_doubtful_ones_refused(keywords, spellings, run_script):
    game = Game(**keywords)
    guess = first_guess(game)
    expected = {
        f"{guess}={text}": key and f"{guess}={key}"
        for key, texts in spellings.items()
        for text in texts.split("|")
    }
    found = read_by_the_page(run_script, keywords, [[move] for move in expected])
    assert dict(zip(expected, found, strict=True)) == expected
    read = {move: meaning for move, meaning in expected.items() if meaning}
    assert {move: read_by_the_package(game, [move]) for move in read} == read


@pytest.mark.filterwarnings("ignore::mmfast.InputWarning")
@pytest.mark.parametrize("keywords", [keywords for keywords, _ in FEEDBACK], ids=str)
def test_no_feedback_is_read_differently(keywords, run_script):
    game, draw = Game(**keywords), random.Random(0)
    texts = ("".join(draw.choices(PIECES, k=draw.randint(1, 5))) for _ in range(4000))
    games = [[f"{first_guess(game)}={text}"] for text in dict.fromkeys(texts)]
    found = zip(games, read_by_the_page(run_script, keywords, games), strict=True)
    both = [(ours, read_by_the_package(game, moves), moves) for moves, ours in found if ours]
    assert [each for each in both if each[1] not in (None, each[0])] == []
    assert sum(ours == theirs for ours, theirs, _ in both) >= 3


@pytest.mark.parametrize(
    "keywords",
    [
        {},
        {"colors": 8},
        {"symbols": "RGBYOP"},
        {"symbols": "red, green blue black"},
        {"symbols": "1-12"},
    ],
    ids=str,
)
def test_codes_are_read_alike(keywords, run_script):
    codes = "1123|1 1 2 3|[1, 1, 2, 3]|1-1-2-3|AABC|aabc|RGBY|rgby|BBBB|BBCC|red red green blue"
    codes += "|r r g blu|rrgg|112|11234|1129|AABZ|red red mauve blue"
    codes += "|\uff11\uff11\uff12\uff13|10 11 12 1|=|KWKW|Red,Green,Blue,Black"
    games = [
        [f"{one}=1,0", f"{other}=0,1"] for one in codes.split("|") for other in codes.split("|")
    ]
    found = zip(games, read_by_the_page(run_script, keywords, games), strict=True)
    both = [(ours, read_by_the_package(Game(**keywords), moves)) for moves, ours in found if ours]
    assert [each for each in both if each[0] != each[1]] == []
    assert len(both) >= 4


def test_a_change_of_spelling_keeps_the_earlier_moves_or_is_refused(run_script):
    changes = {
        ("1123", "red red blue blue"): "red red green blue=1,0 red red blue blue=1,0",
        ("BBBB", "RGBY"): "BBBB=1,0 RGBY=1,0",
        ("1123", "BBBB"): None,
        ("BBBB", "1123"): None,
        ("AABC", "RGBY"): None,
    }
    games = [[f"{guess}=1,0" for guess in guesses] for guesses in changes]
    assert read_by_the_page(run_script, {}, games) == [*changes.values()]


def pasted(run_script, text):
    return run_script(
        """(text) => {
          try {
            const words = pastedEntries(text).map(({ word }) => word);
            return readGame({ words, guess_words: ["sølve", words.at(-1)] }).game;
          } catch (error) {
            return describeFailure(error);
          }
        }""",
        text,
    )


@pytest.mark.parametrize(
    "text",
    [
        "Crane slate\nirate, it",
        "# Sunday\ncrane // a bird\r\nirate\rslate",
        "12345\ncrane/SM\nslate\nirate/Y",
        "word,count\ncrane,12000\nslate,0.5\nirate,3",
        "My list\n- **crane** - a large bird\n- slate\n- irate",
        "1 crane\n2 slate\n3 irate",
        "crane 12000 slate 50000 irate 30000",
        '["crane", "irate", "slate"]',
        '{"words": ["crane", "irate", "slate"]}',
        '{"crane": 1.5e-08, "irate": 2, "slate": 3}',
        '[{"word": "crane", "count": 1}, {"word": "irate", "count": 2}, {"word": "sl\\u0061te"}]',
        'const WORDS = ["crane", "irate", /* "stale", */ "slate"]; // that\'s all',
        "WORDS: tuple[str, ...] = (\n  'crane',  # isn't 'crank'\n  'irate', 'slate',\n)",
        'final String[] WORDS = {"crane", "irate", "slate"};',
    ],
)
def test_a_pasted_list_is_its_words(text, run_script):
    game = pasted(run_script, text)
    assert (game["words"], game["guess_words"]) == (WORDS, ["sølve"])
    assert tuple(game["symbols"]) == Game(words=WORDS, guess_words=["sølve"]).symbols


def test_no_list_is_read_differently(run_script):
    found = {text: pasted(run_script, text) for text in written_lists.LAYOUTS}
    read = {text: game["words"] for text, game in found.items() if isinstance(game, dict)}
    assert {text: words for text, words in read.items() if words != [*written_lists.WORDS]} == {}
    assert len(read) > len(found) / 2


def test_accents_fold_alike(run_script):
    words = ["fácil", "nação", "señor", "grüße", "йогой", "ёлках", "λόγος"]
    game = run_script("(words) => readGame({ words, accents: 'fold' }).game", words)
    assert game == Game(words=words, accents="fold").as_dict()


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("1123 5\nred, red, green, green: 0.5", {"1123": 5, "1122": 0.5}),
        ("1123", "'1123' needs one number after it, to be its weight."),
        ("1123 -1", "A weight is a number from 0 to 1e+100."),
        ("1123 1e999", "A weight is a number from 0 to 1e+100."),
        ("1123 1\nAABC 2", "'1123' has two weights."),
        ("1123 0", "Every weight is 0, so no secret is possible."),
    ],
)
def test_pasted_weights_are_read_or_refused(text, result, run_script):
    script = """(text) => {
      try {
        return readGame({ weights: pastedWeights(text, false), default_weight: 0 }).weights;
      } catch (error) {
        return describeFailure(error);
      }
    }"""
    assert run_script(script, text) == result


@pytest.mark.parametrize("text", ["123456\nqwerty\nabc123", "123456 90\nqwerty 8\nabc123 7"])
def test_a_word_may_be_made_of_digits(text, run_script):
    assert pasted(run_script, text)["words"] == ["123456", "abc123", "qwerty"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("words\ncrane\nslate", "could be a header or a word"),
        ("Level three\ncrane\nslate", "could be a title or words"),
        ("<li>crane</li>\n<li>slate</li>", "signs around the words"),
        ("crane,noun\nslate,noun\nirate,adjective", "several columns"),
        ("word,class\ncrane,birds\nslate,rocks", "several columns"),
        ("code,note\n0123,mine\n4567,hers", "several columns"),
        ('A = "crane slate".split()\nB = ["aahed", "aalii"]', "quotes of its own"),
        ('const A = ["crane", "slate"], B = ["aahed", "aalii"];', "holds 2 lists"),
        ('{"answers": ["crane", "slate"], "guesses": ["aahed"]}', "holds 2 lists"),
        ("0xA100 %!GUARD(*.?]\n0xA10C GRAIN}@$^!-_", "type the words alone"),
    ],
)
def test_text_that_could_be_two_lists_is_refused(text, cause, run_script):
    assert cause in pasted(run_script, text)


@pytest.mark.parametrize(
    "symbols", ["1-6", "0-9", "A-H", "A-L", "RGBYOX", "silver gold bleu Light-Blue constructor"]
)
def test_pegs_are_painted_alike(symbols, run_script):
    found = run_script("(symbols) => paintsOf(readGame({ symbols }))", symbols)
    expected = paints(Game(symbols=symbols).symbols).values()
    assert [(peg["paint"], peg["ink"]) if "paint" in peg else PLAIN for peg in found] == [*expected]
