"""The script that makes the tables: what it proves, and what it refuses to believe."""

import json
import shutil
import subprocess
import sys
from array import array
from contextlib import closing
from pathlib import Path

import pytest

from mmfast import Game
from mmfast.storage import catalogue, strategy_hdf5
from mmfast.storage.checkpoint import Checkpoint
from mmfast.tree import PROVEN, forest

sys.path.insert(0, str(Path(__file__).parent.parent / "scripts"))
import make_tables
import table_search
from make_tables import Recipe, commit_of
from table_journal import TableError

OPENINGS = {"1123": 5625, "1234": 5673, "1122": 5702, "1112": 5791, "1111": 6318}


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs the script on one recipe, and gives the table's description and trees."""

    def run(recipe, *options, commit="abc"):
        monkeypatch.setattr(make_tables, "RECIPES", [recipe])
        monkeypatch.setattr(make_tables, "commit_of", lambda *_: commit)
        folders = "--into", str(tmp_path), "--journal", str(tmp_path / "journal")
        make_tables.main([recipe.name, *folders, "--threads", "2", *options])
        return read(tmp_path / f"{recipe.name}.h5")

    return run


@pytest.fixture
def small_proofs(monkeypatch):
    """Treats classic as the largest games are treated."""
    for name, value in {"PROVEN_BRANCH": 100, "PROVEN_PART": 10, "BEAM": (1, 0)}.items():
        monkeypatch.setattr(table_search, name, value)


def read(path):
    about, trees = strategy_hdf5.decode(path.read_bytes(), str(path))
    return about, [trees.subtree(root) for root in trees.roots()]


def write(path, about, trees):
    path.write_bytes(strategy_hdf5.encode(about, forest(trees)))


def totals(about, trees):
    symbols = about["game"]["symbols"]
    return {"".join(symbols[at] for at in tree.guess(0)): tree.totals[0] for tree in trees}


def shape(tree):
    return bytes(tree.guesses), list(tree.outcomes), list(tree.sizes)


@pytest.mark.parametrize(
    "recipe",
    [
        Recipe(Game()),
        Recipe(Game(), max_guesses=5),
        Recipe(Game(guesses="possible")),
        Recipe(Game(3, 4)),
        Recipe(Game(2, 5)),
        Recipe(Game(3, 10, repeats=False, leading_zero=False)),
        Recipe(Game(4, 7)),
    ],
    ids=lambda recipe: recipe.name,
)
def test_every_tree_is_the_one_that_build_gives(run, recipe):
    about, trees = run(recipe)
    start, limit = recipe.game.start(), recipe.max_guesses
    assert shape(trees[0]) == shape(start.build(max_guesses=limit)._tree)
    assert (about["quality"], about["lower_bound"]) == ("optimal", trees[0].totals[0])
    for tree in trees[1:]:
        opening = recipe.board.write(tree.guess(0))
        assert shape(tree) == shape(start.build(first=opening, max_guesses=limit)._tree)
        assert about["made"]["openings"][opening] == tree.totals[0]


def test_a_table_records_its_commit_and_its_time(run, tmp_path):
    made = run(Recipe(Game(), max_guesses=5))[0]["made"]
    assert made["commits"] == dict.fromkeys(OPENINGS, "abc")
    assert made["openings"]["1111"] is None
    path = tmp_path / "journal" / "4x6-within5" / "run.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"cpu_seconds": 1000}))
    assert run(Recipe(Game(), max_guesses=5), "--resume")[0]["made"]["cpu_seconds"] >= 1000


@pytest.mark.parametrize("first", ["1123", "1112"])
def test_rivals_are_ruled_out_or_found_to_be_better(run, small_proofs, first):
    about, trees = run(Recipe(Game(), in_full=(first,)))
    assert shape(trees[0]) == shape(Game().start().build()._tree)
    assert totals(about, trees)["1111"] > OPENINGS["1111"]
    for opening, total in totals(about, trees).items():
        assert 5625 <= about["made"]["openings"][opening] <= OPENINGS[opening] <= total


def test_no_rival_gets_worse_than_in_the_old_table(run, small_proofs, tmp_path):
    about, trees = read(Path(catalogue.folder(), "4x6.h5"))
    unproven = [t._replace(flags=bytes(flags & ~PROVEN for flags in t.flags)) for t in trees]
    write(tmp_path / "4x6.h5", about, unproven)
    assert totals(*run(Recipe(Game(), in_full=("1123",)))) == OPENINGS


def test_a_bound_planted_in_the_old_table_is_never_read(run, tmp_path):
    about, trees = run(Recipe(Game()))
    about["made"]["openings"]["1123"] = about["lower_bound"] = 5700
    write(tmp_path / "4x6.h5", about, trees)
    about, _ = run(Recipe(Game()))
    assert (about["lower_bound"], about["made"]["openings"]) == (5625, OPENINGS)


@pytest.mark.parametrize("opening", [0, 1], ids=["the best", "a rival"])
def test_another_proven_total_stops_it_and_nothing_is_written(run, tmp_path, opening):
    about, trees = read(Path(catalogue.folder(), "4x6.h5"))
    worse = Game().start().build(strategy="minimax", first=list(OPENINGS)[opening])._tree
    trees[opening] = worse._replace(flags=bytes(flags | PROVEN for flags in worse.flags))
    write(tmp_path / "4x6.h5", about, trees)
    before = (tmp_path / "4x6.h5").read_bytes()
    with pytest.raises(SystemExit, match=f"where it has a proven {worse.totals[0]}"):
        run(Recipe(Game()))
    assert (tmp_path / "4x6.h5").read_bytes() == before


@pytest.mark.parametrize(
    ("name", "bound", "total", "message"),
    [
        ("1123", 5700, 5625, "proven total of 5625, but a lower bound of 5700"),
        ("1123", 5600, 5625, "proven total of 5625, but a lower bound of 5600"),
        ("1123", 5600, 5600, "not those of its tree"),
        ("1111", 9000, None, "but a lower bound of 9000"),
        ("1111", 5000, None, "does not rule out 1111"),
    ],
)
def test_a_figure_planted_in_the_journal_is_refused(
    run, small_proofs, tmp_path, name, bound, total, message
):
    recipe, path = Recipe(Game(), in_full=("1123",)), tmp_path / "journal" / "4x6" / f"{name}.h5"
    run(recipe)
    (tmp_path / "4x6.h5").unlink()
    about, (tree,) = read(path)
    tree = tree._replace(totals=array("I", [total or tree.totals[0], *tree.totals[1:]]))
    write(path, about | {"lower_bound": bound}, [tree])
    with pytest.raises(SystemExit, match=message):
        run(recipe, "--resume")
    assert not (tmp_path / "4x6.h5").exists()
    assert run(recipe)[0]["lower_bound"] == 5625  # without --resume, the journal is not read


def test_an_edited_journal_is_refused(run, tmp_path):
    run(Recipe(Game(3, 6)))
    path = tmp_path / "journal" / "3x6" / "123.h5"
    path.write_bytes(path.read_bytes().replace(b"854", b"853"))
    with pytest.raises(SystemExit, match="has been changed"):
        run(Recipe(Game(3, 6)), "--resume")


@pytest.mark.parametrize("error", [-1, 1])
def test_a_cost_planted_in_the_checkpoint_is_refused(run, tmp_path, error):
    run(Recipe(Game()))
    for path in tmp_path.rglob("*.h5"):
        path.unlink()
    journal = make_tables.Maker(Recipe(Game()), tmp_path, tmp_path / "journal", "abc").journal
    opening, effort = bytes([0, 0, 1, 2]), table_search.EXACT_EFFORT
    with closing(journal.checkpoint()) as checkpoint:
        branches = [((), (opening, outcome), None, effort) for outcome in range(14)]
        largest = max(branches, key=lambda branch: checkpoint.recall(branch, 0) or ())
        checkpoint.record(largest, 0, checkpoint.recall(largest, 0)[0] + error, True)
    with pytest.raises(SystemExit, match=r"contradicts the search|but a lower bound of"):
        run(Recipe(Game()), "--resume")
    assert not (tmp_path / "4x6.h5").exists()


def test_a_journal_of_another_commit_or_other_rules_is_refused(run, tmp_path):
    run(Recipe(Game(3, 6)))
    journal = tmp_path / "journal" / "3x6"
    shutil.copytree(journal, journal.with_name("3x7"))
    with pytest.raises(SystemExit, match="other rules"):
        run(Recipe(Game(3, 7)), "--resume")
    for stale in ("run.json", "*.h5", "proof.log"):  # each is refused on its own
        with pytest.raises(SystemExit, match=r"another commit, abc|checkpoint of other"):
            run(Recipe(Game(3, 6)), "--resume", commit="def")
        for path in journal.glob(stale):
            path.unlink()


def test_a_stopped_run_resumes_with_little_lost(run, monkeypatch):
    solved, record = [], Checkpoint.record

    def count(*arguments):
        solved.append(record(*arguments))
        if len(solved) == stop:
            raise KeyboardInterrupt

    monkeypatch.setattr(Checkpoint, "record", count)
    stop, recipe = None, Recipe(Game())
    _, whole = run(recipe, "--threads", "1")
    stop = len(solved) + len(solved) // 2
    needed = 2 * len(solved)
    with pytest.raises(KeyboardInterrupt):
        run(recipe, "--threads", "1")
    assert run(recipe, "--threads", "1", "--resume")[1] == whole
    assert len(solved) < needed * 1.05


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_only_committed_code_may_prove_a_table(tmp_path):
    package = tmp_path / "src" / "mmfast"
    package.mkdir(parents=True)
    (package / "search.py").write_text("")
    git = ["git", "-C", str(tmp_path), "-c", "user.name=A", "-c", "user.email=a@example.org"]
    for command in ("init -q", "add .", "commit -q -m Start"):
        subprocess.run([*git, *command.split()], check=True)
    assert len(commit_of(tmp_path, package)) >= 40
    with pytest.raises(TableError, match="install this checkout"):
        commit_of(tmp_path, tmp_path / "site-packages" / "mmfast")
    (package / "search.py").write_text("changed = True")
    with pytest.raises(TableError, match=r"search\.py"):
        commit_of(tmp_path, package)


def test_the_recipes_are_those_of_the_shipped_tables():
    shipped = {table["name"]: table for table in catalogue.describe_tables()}
    assert sorted(recipe.name for recipe in make_tables.RECIPES) == sorted(shipped)
    assert make_tables.RECIPES[-1].name == "5x8"
    for recipe in make_tables.RECIPES:
        assert set(recipe.in_full or ()) <= set(shipped[recipe.name]["openings"])
