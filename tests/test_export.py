"""Every format, read back by something other than the code that wrote it."""

import csv
import io
import json
import re
import subprocess
import sys
from html.parser import HTMLParser
from importlib.resources import files
from xml.etree import ElementTree

import naive
import pytest
from outside import package, program
from samples import json_tree, play, random_position

from mmfast import Game, Strategy
from mmfast.export.formats import EXTENSIONS, RENDERERS

CLASSIC = Game.preset("classic")
AWKWARD = Game(2, symbols=["<b>", '"', "=1+1", "\\N", "&amp;", "</script>", "'", "-é"])
TEXT_FORMATS = [name for name in RENDERERS if name != "hdf5"]


def exported(strategy, format, depth=None):
    return strategy.export(format, depth=depth).decode()


def nodes(tree, path=()):
    """Each guess of a JSON tree, with the feedback that leads to it."""
    yield path, tree["guess"]
    for key, child in tree.get("next", {}).items():
        yield from nodes(child, (*path, key))


@pytest.fixture(scope="module")
def schema():
    jsonschema = package("jsonschema")
    document = json.loads((files("mmfast.export") / "strategy.schema.json").read_text("utf-8"))
    jsonschema.Draft202012Validator.check_schema(document)
    return jsonschema.Draft202012Validator(document)


@pytest.mark.parametrize("seed", range(15))
def test_json_fits_the_schema(seed, schema):
    strategy = random_position(seed)[1].build()
    for depth in (None, 1):
        schema.validate(json.loads(strategy.export(depth=depth)))


@pytest.mark.parametrize(
    "change",
    [
        {"version": 4},
        {"quality": "perfect"},
        {"game": {"pegs": 1, "symbols": ["a b"]}},
        {"tree": {"next": {}}},
        {"tree": {"guess": "1", "next": {"win": {"guess": "2"}}}},
        {"tree": {"guess": "1", "cut": True, "next": {"0,0": {"guess": "2"}}}},
        {"tree": {"guess": "1", "cut": "yes"}},
    ],
)
def test_the_schema_and_the_loader_refuse_the_same_files(change, schema, cli, tmp_path):
    document = json.loads(Game(1, 2).start().build().export()) | change
    (tmp_path / "bad.json").write_text(json.dumps(document))
    assert not schema.is_valid(document)
    assert cli("verify --json", tmp_path / "bad.json").json["error"]["kind"] == "format"


@pytest.mark.parametrize("seed", range(15))
def test_text_holds_the_whole_tree(seed):
    strategy = random_position(seed)[1].build()
    root, *lines = filter(None, exported(strategy, "text").split("goes on.\n")[1].splitlines())
    found, path = {(): root.split()[0]}, []
    for line in lines:
        bars, key, guess = re.match(r"([| ]*)(\S+) +-> (\S+)", line).groups()
        path[bars.count("|") :] = [key]
        found[tuple(path)] = guess
    assert found == dict(nodes(json_tree(strategy)))


def test_text_says_what_it_is():
    text = exported(play(CLASSIC, "1123=1,3").strategy(), "text", depth=1)
    assert text.startswith("4 pegs, symbols 1 2 3 4 5 6.\nAfter 1123=1,3.\nProven optimal.\n")
    assert text.endswith(" (4) ...\n")


@pytest.mark.parametrize("rule", ["exact", "total", "naive", "per-peg"])
def test_text_names_any_rule_but_the_standard_one(rule):
    text = exported(Game(2, 3, feedback=rule).start().strategy(), "text")
    assert text.startswith(f"2 pegs, symbols 1 2 3, {rule} feedback.\n")


def test_knuths_strategy_in_knuths_notation():
    text = " ".join(exported(CLASSIC.start().build("minimax"), "knuth").split())
    assert text.startswith(
        "1296(1122: 1, 16(1213: 0, 0, 0, 0, 0; 1, 4(1415), 3(1145), 0; 1, 3(4115), 3(1145); 0, 1; "
        "0), 96A, 256B, 256C; 0, 36D, 208E, 256F; 4(1213), 32G, 114H; 0, 20I; 1) A = (2344: 0, 2, "
    )
    assert "15(2256*)" in text


@pytest.mark.parametrize("seed", range(25))
def test_knuth_notation_is_enough_to_play_from(seed):
    game, position, codes = random_position(seed)
    strategy = position.build()
    tokens = re.findall(r"\w+|[()*:]", exported(strategy, "knuth"))[::-1]
    keys = [str(count) for count in range(game.pegs + (game.feedback == "total"))]
    if game.feedback == "standard":
        keys = [f"{b},{w}" for b in range(game.pegs) for w in range(game.pegs - b, -1, -1)]

    def total(codes):
        assert int(tokens.pop()) == len(codes)
        if not tokens or tokens[-1] != "(":
            return {0: 0, 1: 1, 2: 3}[len(codes)]
        _, guess, form = tokens.pop(), tokens.pop(), tokens.pop()
        parts = naive.split(guess, codes, game.feedback)
        if form == ":":
            below = sum(total(parts[key]) for key in keys)
            assert int(tokens.pop()) == len(parts[naive.WIN])
        else:
            costs = {0: 0, 1: 1, 2: 3} if form == "*" else {0: 0, 1: 1}
            below = sum(costs[len(parts[key])] for key in keys)
        assert form == ")" or tokens.pop() == ")"
        return len(codes) + below

    assert total(codes) == strategy.total


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.parametrize("depth", [None, 2])
def test_csv_has_each_secrets_game(seed, depth):
    game, position, codes = random_position(seed)
    strategy = position.build()
    guess_at = dict(nodes(json_tree(strategy)))
    header, *rows = csv.reader(io.StringIO(exported(strategy, "csv", depth)))
    assert header[:4] == ["secret", "guesses", "guess_1", "feedback_1"]
    assert [row[0] for row in rows] == position.candidates()
    assert len(rows) == len(codes)
    for secret, taken, *cells in rows:
        assert len(cells) == len(header) - 2
        guesses, keys = (list(filter(None, cells[start::2])) for start in (0, 1))
        for turn, guess in enumerate(guesses):
            assert guess == guess_at[tuple(keys[:turn])]
            assert guess == secret or keys[turn] == naive.score(guess, secret, game.feedback)
        assert (taken or depth) == (str(len(guesses)) if guesses[-1] == secret else len(guesses))


def test_csv_cells_are_never_formulas():
    rows = list(csv.reader(io.StringIO(exported(AWKWARD.start().build(), "csv"))))[1:]
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row)
    assert [row[0].removeprefix("'") for row in rows] == AWKWARD.start().candidates()


@pytest.mark.parametrize("game", [Game(3, 3), AWKWARD])
def test_graphviz_draws_every_guess_as_text(game):
    strategy = game.start().build()
    drawn = subprocess.run(
        [program("dot"), "-Tsvg"], input=strategy.export("dot"), capture_output=True, check=True
    )
    assert b"Error" not in drawn.stderr
    groups = ElementTree.fromstring(drawn.stdout).findall(".//{*}g")
    boxes = [group.findall(".//{*}text") for group in groups if group.get("class") == "node"]
    labels = ["".join(part.text for part in box) for box in boxes]  # a coloured peg is a part
    expected = [" → ".join([*path[-1:], guess]) for path, guess in nodes(json_tree(strategy))]
    assert sorted(re.sub(r" \(\d+\)$", "", label) for label in labels) == sorted(expected)
    assert sum(group.get("class") == "edge" for group in groups) == len(labels) - 1


def test_a_notebook_draws_the_top_of_the_tree():
    tags, texts, parser = set(), [], HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.add(tag), texts.append
    strategy = AWKWARD.start().build()
    parser.feed(strategy._repr_html_())
    assert tags == {"div", "p", "br", "details", "summary", "b"}
    assert {guess for _, guess in nodes(json_tree(strategy))} <= set(texts)
    assert len(Game.preset("bulls-and-cows").start().strategy()._repr_html_()) < 50_000


@pytest.mark.parametrize("format", ["text", "dot", "html"])
def test_a_loaded_file_is_never_shown_as_proven(format, tmp_path):
    forged = json.loads(Game(2, 3).start().build("minimax").export()) | {"quality": "optimal"}
    (tmp_path / "tree.json").write_text(json.dumps(forged))
    text = exported(Strategy.load(tmp_path / "tree.json"), format)
    assert ('"quality":"claimed"' if format == "html" else "not checked for optimality") in text


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_the_extension_picks_the_format(extension, cli, tmp_path):
    path = tmp_path / f"tree{extension.upper()}"
    result = cli("export --json --symbols RGBYOP RRGB=1,1 --depth 2 -o", path)
    assert (result.json["format"], result.json["depth"]) == (EXTENSIONS[extension], 2)
    strategy = play(Game(symbols="RGBYOP"), "RRGB=1,1").strategy()
    assert path.read_bytes() == strategy.export(EXTENSIONS[extension], depth=2)


@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_standard_output_is_the_same_in_another_process_and_survives_head(format):
    command = [sys.executable, "-m", "mmfast", "export", "-g", "bulls-and-cows", "--format", format]
    expected = Game.preset("bulls-and-cows").start().strategy().export(format)
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        head = process.stdout.read(len(expected) // 4)
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
    assert head == expected[: len(expected) // 4]


def test_a_file_exports_from_a_position_on_in_other_symbols(cli, tmp_path):
    cli("export -g bulls-and-cows -o", tmp_path / "all.h5")
    game = Game.preset("bulls-and-cows", symbols="A-J")
    position = game.start().after(game.start().best().guess, "1,1")
    move = f"{position.moves[0][0]}=1,1"
    part = cli(f"export --symbols A-J {move} --from", tmp_path / "all.h5")
    assert part.json["tree"] == json_tree(position.strategy())
    (tmp_path / "part.json").write_text(part.out)
    assert cli("export --from", tmp_path / "part.json").out == part.out
    assert cli("next --json --from", tmp_path / "part.json").json["guess"] == position.best().guess


def test_json_wraps_another_format(cli):
    result = cli("export -g 2x2 --format csv --json").json
    assert result["text"] == cli("export -g 2x2 --format csv").out


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        ("--format hdf5", 2, "needs a file"),
        ("-o tree.pdf", 2, "cannot tell the format"),
        ("--depth 0", 2, "depth must be at least 1"),
        ("1123=4,0", 2, "already won"),
        ("--from absent.json", 2, "cannot read absent.json"),
        ("--from cut.json --strategy minimax", 2, "--strategy has no effect"),
        ("--from cut.json -g 3x6", 2, "another game"),
        ("--from cut.json 1122=0,0", 1, "move 1 leaves the strategy"),
        ("--from cut.json 1123=0,0", 1, "cut at move 1"),
    ],
)
def test_refusals(options, status, cause, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli("export --depth 1 -o cut.json")
    result = cli(f"export {options}")
    assert (result.status, result.out) == (status, "")
    assert cause in result.err


def test_verify_names_the_path_to_the_first_fault(cli, tmp_path):
    document = json.loads(CLASSIC.start().strategy().export())
    second = document["tree"]["next"]["1,1"]
    third = second["next"]["0,2"]
    lost = next(iter(third["next"]))
    del third["next"][lost], document["tree"]["next"]["3,0"]["next"]
    (tmp_path / "edited.json").write_text(json.dumps(document))
    result = cli("verify", tmp_path / "edited.json")
    assert result.status == 1
    assert f"after 1123=1,1 {second['guess']}=0,2: {third['guess']}={lost} has no" in result.err
