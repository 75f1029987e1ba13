"""Drawings, reprs, pickles, help and shell completion."""

import os
import pickle
import shlex
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from outside import program

from mmfast import Game
from mmfast.cli.program import COMMANDS, command_module, command_parser
from mmfast.display.captions import share_in_words
from mmfast.display.palette import PLAIN, paints


def test_the_grid(cli):
    lines = cli("candidates -g 2x3 12=1,0 11=1,0 33=1,0 22=0,0").out.splitlines()
    rows = [line.split() for line in lines[-4:-1]]
    assert rows == [["1", "certain", "-"], ["2", "-", "-"], ["3", "-", "certain"]]
    assert cli("candidates -g 2x3 12=1,0").out.splitlines()[-4].split() == ["1", "50%", "25%"]


def test_rounding_claims_nothing():
    assert [share_in_words(n, 1000) for n in (0, 1, 999, 1000)] == ["-", "<1%", ">99%", "certain"]


def test_the_profile_table(cli):
    lines = cli("profile", "[1 1 2 2]").out.splitlines()
    assert lines[0] == "1122 splits 1,296 codes into 13 parts; the largest has 256."
    assert [line.split()[2:] for line in lines[3:]] == [
        ["256", "256", "96", "16", "1"],
        ["256", "208", "36", "-"],
        ["114", "32", "4"],
        ["20"],
        ["1"],
    ]


def test_next_follows_a_file_and_its_game(cli, tmp_path):
    strategy = Game(3, symbols="XYZ").start().build()
    strategy.save(tmp_path / "tree.json")
    advice = cli("next --json --from", tmp_path / "tree.json").json
    assert (advice["guess"], advice["total"]) == (strategy.guess, strategy.total)
    assert (advice["source"], advice["quality"]) == ("file", "claimed")
    assert "another game" in cli("next -g classic --from", tmp_path / "tree.json").err


def results(game, move):
    position = game.start().after(move)
    return [game, position, position.best(), position.rank(top=2), position.review()]


@pytest.mark.parametrize("move", ["1123=1,1", "AABC=1,?", "red red green blue=1,1"])
@pytest.mark.parametrize("protocol", [2, pickle.HIGHEST_PROTOCOL])
def test_results_survive_pickling(move, protocol):
    originals = results(Game(), move)
    copies = pickle.loads(pickle.dumps(originals, protocol))
    assert copies == originals
    assert list(map(repr, copies)) == list(map(repr, originals))
    assert copies[1].after("1415=0,2").count() == originals[1].after("1415=0,2").count()
    strategy = originals[1].strategy()
    assert pickle.loads(pickle.dumps(strategy, protocol)).export() == strategy.export()


def test_reprs():
    game, position, advice, ranking, _ = results(Game(), "1123=1A1B")
    assert repr(game) == "Game(pegs=4, colors=6)"
    assert repr(position) == "<Position of Game(pegs=4, colors=6) after 1123=1,1>"
    assert repr(advice).startswith("Advice(guess='1415', quality='optimal'")
    with pytest.raises(AttributeError, match="read-only"):
        ranking.guesses = ()


def test_notebook_drawings_keep_text_as_text():
    for result in results(Game(2, symbols="<i>,<u>,<q>"), "<i> <u>=1,0"):
        html = result._repr_html_()
        assert "&lt;i&gt;" in html or "&lt;q&gt;" in html
        assert not any(tag in html for tag in ("<i>", "<u>", "<q>"))


def test_a_notebook_keeps_labels_as_text_and_paints_marks():
    game = Game.from_function(["<i>", "<u>", "<q>"], lambda guess, secret: "<s>")
    position = game.start().after("<i>", "<s>")
    for result in (position, position.build("minimax")):
        html = result._repr_html_()
        assert "&lt;s&gt;" in html
        assert not any(tag in html for tag in ("<i>", "<u>", "<q>", "<s>"))
    assert "3 secrets" in game._repr_html_()
    assert ">Y</span>" in Game(feedback="per-peg").start().after("1123=GYBB")._repr_html_()


def test_pegs_look_like_their_names():
    found = paints(("silver", "Gold", "bleu", "navy", "light-blue"))
    assert [paint for paint, _ in found.values()] == [
        *("#c0c0c0", "#ffd700", PLAIN[0], "#000080", "#add8e6")
    ]
    assert (found["Gold"][1], found["navy"][1]) == ("#000000", "#ffffff")


def drawn_by_graphviz(strategy):
    svg = subprocess.check_output([program("dot"), "-Tsvg"], input=strategy.export("dot"))
    return ElementTree.fromstring(svg)


def test_graphviz_paints_pegs_and_keeps_their_names():
    symbols = ["gold", "silver", "<b>\\N&amp;"]
    drawn = drawn_by_graphviz(Game(2, symbols=symbols).start().build())
    assert {"#ffd700", "#c0c0c0"} <= {each.get("fill") for each in drawn.iter()}
    assert set(symbols) <= {each.text for each in drawn.findall(".//{*}text")}


def test_graphviz_keeps_labels_as_text():
    label = '"<b>\\N&amp;'
    game = Game.from_function(["a", "b"], lambda guess, secret: label)
    texts = drawn_by_graphviz(game.start().build("minimax")).findall(".//{*}text")
    assert f"{label} → b" in [each.text for each in texts]


def test_a_notebook_shows_any_position():
    assert "230 codes fit" in Game().start().after("1123=1,1")._repr_html_()
    assert "could have had" in Game().start().after("1111=0,1")._repr_html_()
    assert "0 exact" in Game(16, 10).start().after("0" * 16, "0,0")._repr_html_()


@pytest.mark.parametrize("name", COMMANDS)
def test_help_shows_examples_that_parse(name):
    parser = command_parser(name)
    for line in command_module(name).EXAMPLE.splitlines():
        assert line.strip() in parser.format_help()
        called, command, *rest = shlex.split(line.partition(" > ")[0])
        assert (called, command) == ("mmfast", name)
        parser.parse_intermixed_args(rest)


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("shell", ["bash", "zsh"])
def test_completion_in_a_real_shell(cli, tmp_path, shell):
    import pexpect

    if not (shutil.which(shell) or os.environ.get("CI")):
        pytest.skip(f"{shell} is not installed")
    script = tmp_path / "_mmfast"
    script.write_text(cli(f"completion {shell}").out)
    (tmp_path / "sunday.csv").touch()
    subprocess.run([shell, "-n", script], check=True)
    options, setup = {
        "bash": (["--norc"], "source ./_mmfast"),
        "zsh": (["-f"], "fpath=($PWD $fpath); autoload -U compinit; compinit -u -D"),
    }[shell]
    environment = {"PATH": os.environ["PATH"], "TERM": "xterm", "HOME": str(tmp_path)}
    with pexpect.spawn(shell, options, cwd=tmp_path, env=environment, encoding="utf-8") as child:
        child.sendline(f'{setup}; mmfast() {{ echo "ran:$*:"; }}')
        child.sendline("mmfast cand\t--no-r\t123=1,1 -g ki\t--guesses po\t--file sun\t")
        child.expect(r"ran:(c.*?):")
        assert (
            child.match[1]
            == "candidates --no-repeats 123=1,1 -g kids --guesses possible --file sunday.csv"
        )


def test_a_look_up_loads_nothing_heavy():
    code = (  # what argparse itself loads is beyond us: from Python 3.14, that is inspect
        "import argparse, sys; argparse.ArgumentParser().add_argument('x'); old = {*sys.modules}\n"
        "from mmfast.cli import main; main(['next', '1123=1A1B']); print(*{*sys.modules} - old)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "1415" in loaded
    assert not {"mmfast._core", "numpy", "h5py", "rich", "inspect", "copy"} & set(loaded)
