"""Trees from elsewhere: other formats, players, and what they lose to best play."""

import json
import re

import naive
import pytest
from samples import json_tree, play, random_position

from mmfast import FormatError, Game, InputError, NoStrategyError, Strategy, TooLargeError, simulate
from mmfast.export.formats import RENDERERS
from mmfast.solve import thresholds

CLASSIC = Game.preset("classic")
KINDS = [None, "naive", "per-peg", "custom"]
AWKWARD = [
    Game(2, symbols=["<b>", '"', "=1+1", "(x", "&amp;", "):", "'", "-é"]),
    Game(2, symbols="(x*):#"),
]
LABELS = ["=1+1", "win", '"', "007", "7", "", " a, b ", "\\", "1,?", "'", "# ü"]
WORDS = Game(words=["cat", "cot", "dog", "cog", "dot"], guess_words=["tag"], feedback="per-peg")
INDENTED = """\
tag BBG1 cog BGG2 dog GGG3
             GGG2
    YBB1 cot GGG2
             BGG2 dot GGG3
    YGB1 cat GGG2
"""
PLAIN = "tag,cog,dog\ntag,cog\ntag,cot\ntag,cot,dot\ntag,cat\n"
KNUTH = "9(12: 1, 2, 1; 0, 4A; 1)\nA = (13x)\n"


@pytest.fixture
def load(tmp_path):
    def loaded(text, game=None):
        (tmp_path / "tree").write_bytes(text if isinstance(text, bytes) else text.encode())
        return Strategy.load(tmp_path / "tree", game)

    return loaded


@pytest.fixture(scope="module")
def knuths():
    return CLASSIC.start().build("minimax")


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(10))
def test_what_is_written_is_read(seed, kind, load):
    _, position, _ = random_position(seed, kind=kind)
    strategy = position.build("minimax")
    for format in ("json", "hdf5", "csv"):
        for depth in (None, 1):
            loaded = load(strategy.export(format, depth=depth), position)
            assert json_tree(loaded) == json.loads(strategy.export(depth=depth))["tree"]
    if kind in (None, "naive"):
        assert load(strategy.export("knuth"), position).histogram == strategy.histogram
        cut = strategy.export("knuth", depth=1)
        assert load(cut, position).export("knuth") == cut
    else:
        with pytest.raises(InputError, match="for feedback in counts"):
            strategy.export("knuth")


@pytest.mark.parametrize("game", AWKWARD)
@pytest.mark.parametrize("format", ["csv", "knuth"])
def test_symbols_may_be_a_formats_own_marks(game, format, load):
    strategy = game.start().build("minimax")
    assert load(strategy.export(format), game).histogram == strategy.histogram


def test_labels_stay_text(load, cli, tmp_path):
    names = [*"123456789", "@a", "b, c", "d=e", "#"]
    game = Game.from_function(names, lambda g, s: LABELS[(names.index(g) + names.index(s)) % 11])
    for start in (game.start(), game.start().after("1", "win")):
        strategy = start.build("minimax")
        for format in ("csv", "hdf5", "json"):
            loaded = load(strategy.export(format), start)
            assert (json_tree(loaded), loaded.position) == (json_tree(strategy), start)
        assert cli("verify --json", tmp_path / "tree").json["total"] == strategy.total
        assert cli("next --json --from", tmp_path / "tree").json["guess"] == strategy.guess
    strategy = game.start().build("minimax")
    assert not re.search(r'(^|,)"?[=+@-]', strategy.export("csv").decode(), re.M)
    assert all(f"\n{label:<6} -> " in strategy.export("text").decode() for label in LABELS)


def test_marks_on_many_pegs(load):
    game = Game(words=["a" * 12, "ab" * 6, "ba" * 6, "b" * 12, "abc" * 4], feedback="per-peg")
    strategy = game.start().build("minimax")
    for format in ("json", "hdf5", "csv"):
        assert json_tree(load(strategy.export(format), game)) == json_tree(strategy)
    assert b"GBGBGBGBGBGB -> " in strategy.export("text")


def test_a_tree_hundreds_of_guesses_deep_is_written_and_read(load):
    game = Game(6, 6, repeats=False, feedback="total")
    strategy = game.start().build("minimax")
    for format in RENDERERS:
        data = strategy.export(format)
        if format in ("json", "hdf5", "knuth", "csv"):
            assert load(data, game).histogram == [1] * 720


@pytest.mark.parametrize(
    ("end", "cause"),
    [
        ('{"guess": "2"}', None),
        ('{"guess": "2", "guess": "1"}', "the key 'guess' twice"),
        ('{"guess": "2",}', "not valid JSON"),
        ('{"guess" "2"}', "not valid JSON"),
        ('{"guess": "2"}}', "not valid JSON"),
        ('{"guess": "2"', "not valid JSON"),
        ('{"guess": ' + "[" * 200_000, "nested too deeply"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_deep_json_is_read_as_strictly_as_any(end, cause, load):
    head = Game(1, 2).start().build().export().decode().partition('"tree"')[0]
    text = head + '"tree":' + '{"guess": "1", "next": {"0,0": ' * 9000 + end + "}}" * 9000 + "}"
    if cause:
        with pytest.raises(FormatError, match=cause):
            load(text)
    else:
        assert load(text).histogram == [1, *[0] * 8999, 1]


def test_both_dialects_of_knuths_notation(knuths, load):
    ours = " ".join(knuths.export("knuth").decode().split())
    for text in (ours.replace("*", "x"), ours.replace("*", ""), ours.replace("; 0, 20I", "; 20I")):
        assert load(f"# a remark\r\n{text}").total == 5801


def test_a_comment_hides_what_looks_like_knuths_notation(knuths, load):
    text = knuths.export("knuth").decode().replace("\nA =", "\n# Z = (1111)\n\n#\nA =")
    assert load(f"# 36(11: ...)\n{text}\n# 5(").total == 5801
    assert load("# 5(\n" * 2000 + text).total == 5801
    assert load(f"# 5(\n{PLAIN}", WORDS).guess == "tag"


@pytest.mark.parametrize(
    "text",
    [
        INDENTED,
        INDENTED.upper().replace("    ", "\t").replace("\n", "\r\n").encode("utf-16"),
        PLAIN,
        "\ufeffguesses\n" + PLAIN.replace(",", " ") + "\n\n",
        PLAIN.replace(",", ";").replace("\n", ";;\n"),
        re.sub(r"(.*,(.*))", r"\2: \1", PLAIN),
    ],
    ids=range(6),
)
def test_lines_of_guesses(text, load):
    loaded = load(text, WORDS)
    assert (loaded.guess, loaded.histogram, loaded.quality) == ("tag", [0, 3, 2], "heuristic")


def test_csv_as_a_spreadsheet_saves_it(knuths, load):
    text = re.sub(r',(?!\d")', ";", knuths.export("csv").decode()).replace('"', "")
    assert load("\ufeffsep=;\r\n" + text.replace("\n", "\r\n")).total == 5801


@pytest.mark.parametrize(
    ("text", "game", "cause"),
    [
        (KNUTH.replace("4A", "4B"), Game(2, 3), "line 1, column 20: B is not defined"),
        (KNUTH.replace("2, 1;", "1, 2;"), Game(2, 3), "it says 1 where 2 codes fit"),
        (KNUTH.replace("1, 2, ", ""), Game(2, 3), "a list has 4 entries, not 6 or 5"),
        (KNUTH.replace("4A", "4"), Game(2, 3), "4 codes need a guess"),
        (KNUTH + KNUTH[25:], Game(2, 3), "A is defined twice"),
        (KNUTH[:20], Game(2, 3), "not the end"),
        (KNUTH, Game(2, 4), "it says 9 where 16 codes fit"),
        ("9(11: 0, 0, 4A; 0, 4A; 1) A = (11: 0, 0, 4A; 0, 0; 0)", Game(2, 3), "used twice"),
        (PLAIN.replace("cot,dot", "dot"), WORDS, "line 4: guess 2 is dot, but line 3 has cot"),
        (PLAIN + "tag\n", WORDS, "line 6: tag cannot be the secret"),
        (PLAIN + "tag,cat,cat\n", WORDS, "line 6: it goes on after finding cat"),
        (PLAIN, None, "give the game unless it is classic"),
        (INDENTED.replace("YGB1", "YGB2"), WORDS, "line 5: each guess needs its marks and its"),
        (INDENTED.replace("YGB1", "BGB1"), WORDS, "gives 'YGB' by per-peg feedback, not 'BGB'"),
        (INDENTED.replace(" cat GGG2", ""), WORDS, "line 5: it stops before"),
        ("GGG2 GGG1\n", WORDS, "line 1"),
        ("", None, "it has no guesses"),
    ],
)
def test_a_faulty_file_is_refused_with_the_place(text, game, cause, load):
    with pytest.raises(FormatError, match=cause):
        load(text, game)


def test_a_missing_line_is_a_lost_secret(load):
    assert load(KNUTH, Game(2, 3)).total == 21
    with pytest.raises(NoStrategyError, match="tag=YGB has no branch"):
        load(PLAIN.replace("tag,cat\n", ""), WORDS).verify()


def test_the_commands_take_a_tree_that_does_not_state_its_rules(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli("export -g 3x4 -o all.knuth")
    cli("export -g 3x4 112=1,0 -o part.csv")
    part = play(Game(3, 4), "112=1,0").strategy()
    assert cli("verify --json -g 3x4 all.knuth").json["total"] == 206
    assert cli("verify --json -g 3x4 part.csv 112=1,0").json["total"] == part.total
    assert cli("verify -g 3x4 all.knuth 112=1,0").status == 2
    key, after = next(iter(json_tree(part)["next"].items()))
    advice = cli(f"next --json -g 3x4 --from part.csv 112=1,0 {part.guess}={key}").json
    assert advice["guess"] == after["guess"]
    cli("export -g 3x4 --from all.knuth -o all.json")
    assert cli("verify --json all.json").json["total"] == 206
    assert "for another game" in cli("verify -g 3x5 all.json").err


@pytest.mark.parametrize("kind", KINDS)
def test_a_player_becomes_a_tree(kind):
    _, position, _ = random_position(3, kind=kind)
    recorded = Strategy.from_player(position, lambda now: now.candidates(1)[0])
    assert json_tree(recorded) == json_tree(position.build("first"))
    assert (recorded.quality, recorded.source) == ("heuristic", "player")


def test_a_player_may_waste_guesses_but_must_win():
    game = Game(2, 3)
    codes = naive.secrets(game)
    assert Strategy.from_player(game, lambda now: codes[len(now.moves)]).histogram == [1] * 9
    with pytest.raises(NoStrategyError, match="has not found 22 in 2,000 moves, after 11=0,0"):
        Strategy.from_player(game, lambda now: "11")
    with pytest.raises(InputError, match="the player's guess at the start"):
        Strategy.from_player(game, lambda now: None)
    with pytest.raises(NoStrategyError, match="11 is not among the possible guesses"):
        Strategy.from_player(
            play(Game(2, 3, guesses="possible"), "11=0,0"), lambda now: codes[len(now.moves) - 1]
        )


def test_knuths_losses_add_up(knuths, cli, tmp_path):
    knuths.save(tmp_path / "t.knuth")
    losses = cli("verify --json --against-best", tmp_path / "t.knuth").json["losses"]
    lost = [loss["guesses"] for loss in losses]
    assert (sum(lost), lost) == (176, sorted(lost, reverse=True))
    assert losses[0] == {"moves": [], "guess": "1122", "best": "1123", "guesses": 5702 - 5625}
    assert CLASSIC.start().strategy().against_best() == []


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(8))
def test_each_loss_is_the_naive_one(seed, kind):
    game, position, codes = random_position(seed, kind=kind)
    strategy = Strategy.from_player(position, lambda now: now.candidates()[-1])
    losses = strategy.against_best()
    assert sum(x["guesses"] for x in losses) == strategy.total - naive.least_cost(game, codes)[0]
    for loss in losses:
        left = play(game, *loss["moves"]).candidates()
        ours, best = (naive.least_cost(game, left, first=loss[key])[0] for key in ("guess", "best"))
        assert (ours - best, best) == (loss["guesses"], naive.least_cost(game, left)[0])


def test_a_file_is_simulated_beside_named_strategies(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli("export -g 3x5 --strategy minimax -o =t.json")
    for more in ("", "--games 30 --seed 2", f"{Game(3, 5).start().best('minimax').guess}=1,0"):
        line = f"simulate --json --csv s.csv {more} --strategy"
        ours, named = cli(line, "=t.json,minimax").json["simulations"]
        assert ours | {"seconds": 0} == named | {"strategy": "=t.json", "seconds": 0}
    assert ",'=t.json," in (tmp_path / "s.csv").read_text()
    assert "first has no effect" in cli("simulate --first 111 --strategy ./=t.json").err
    assert "cannot read absent.json" in cli("simulate --strategy absent.json").err
    assert "must be one of" in cli("simulate --strategy minmax").err


@pytest.mark.parametrize("kind", KINDS)
def test_a_strategy_is_simulated_under_every_rule(kind):
    _, position, _ = random_position(5, kind=kind)
    strategy = position.build("minimax")
    assert list(simulate(position, strategy).histogram) == strategy.histogram
    drawn = (simulate(position, each, games=9).histogram for each in (strategy, "minimax"))
    assert next(drawn) == next(drawn)


def test_losses_are_declined_where_the_best_tree_would_take_hours():
    with pytest.raises(TooLargeError, match=r"or more \(to wait for it, use strategy='optimal'\)$"):
        Game(6, 5).start().build("minimax").against_best()


def test_losses_that_would_take_hours_are_declined_though_a_table_has_the_best(monkeypatch):
    monkeypatch.setattr(thresholds, "BUILD_BUDGET", thresholds.SECOND // 100)
    with pytest.raises(TooLargeError, match="use strategy='optimal'"):
        Game.preset("super").start().strategy(first="11122").against_best()
    monkeypatch.setattr(thresholds, "PROVABLE_SIZE", 0)
    monkeypatch.setattr(thresholds, "BUILD_BUDGET", 0)
    losses = CLASSIC.start().build("minimax").against_best(strategy="optimal")
    assert sum(loss["guesses"] for loss in losses) == 5801 - 5625
