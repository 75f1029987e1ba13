"""Prove the shipped tables from nothing, with mmfast's own search.

    python scripts/make_tables.py                 # all of them, 5x8 last
    python scripts/make_tables.py --resume        # go on after that was stopped
    python scripts/make_tables.py 4x6 4x6-matrix  # some
    python scripts/make_tables.py --list

A table is written only when it is finished, and only if its proven totals are those of the table
that it replaces. Its trees are the same on any machine, with any number of threads.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from table_journal import Journal, Result, TableError, is_proven, read_sealed
from table_search import TableSearch

import mmfast
from mmfast import FeedbackMatrix, Game
from mmfast._util.files import write_whole
from mmfast._util.machine import memory_size, thread_count
from mmfast._util.threads import Threads
from mmfast.board import Board
from mmfast.candidates.listing import Candidates
from mmfast.position import board_of
from mmfast.progress import Progress
from mmfast.solve.exact.engine import Engine
from mmfast.solve.objective import Objective, within
from mmfast.solve.request import Request
from mmfast.storage import strategy_hdf5
from mmfast.storage.about import describe
from mmfast.storage.catalogue import table_name
from mmfast.tree import Tree, forest

ROOT = Path(__file__).resolve().parent.parent
MATRIX = "4x6-matrix"
FROM_MATRIX = 5040  # a game of up to so many secrets is proven from its HDF5 matrix
REPORT_SECONDS = 60


class Recipe(NamedTuple):
    game: Game
    max_guesses: int | None = None
    # The openings that are proven in full, by default all. The others need only be ruled out.
    # This decides how long the table takes, and never which opening it finds best.
    in_full: tuple[str, ...] | None = None

    @property
    def board(self) -> Board:
        return board_of(self.game.start())

    @property
    def name(self) -> str:
        return str(table_name(self.board.rules, self.max_guesses)).removesuffix(".h5")


def distinct(pegs: int, colors: int, **options: Any) -> Game:
    return Game(pegs, colors, repeats=False, **options)


# Roughly the quickest first, so that a fault shows early.
RECIPES = [
    *(Recipe(Game(3, colors)) for colors in (6, 7, 8, 9, 10)),
    *(Recipe(distinct(3, colors)) for colors in (9, 10)),
    *(Recipe(distinct(4, colors)) for colors in (6, 8, 9, 10)),
    *(Recipe(distinct(pegs, 10, leading_zero=False)) for pegs in (3, 4)),
    Recipe(distinct(4, 10, guesses="possible")),
    Recipe(Game(4, 6, guesses="possible")),
    Recipe(Game(4, 6), max_guesses=5),
    *(Recipe(Game(4, colors)) for colors in (6, 7, 8, 9)),
    Recipe(Game(5, 5)),
    Recipe(Game(6, 4)),
    Recipe(distinct(5, 8)),
    Recipe(Game(5, 6)),
    Recipe(Game(4, 10), in_full=("0123",)),
    Recipe(Game(4, 11), in_full=("ABCD",)),
    Recipe(Game(5, 7), in_full=("11223",)),
    Recipe(Game(4, 12), in_full=("ABCD",)),
    Recipe(Game(5, 8, guesses="possible")),
    Recipe(distinct(5, 10)),
    Recipe(Game(5, 8), in_full=("11234", "11223")),
]


class Maker:
    """Makes one table, from what its journal holds."""

    def __init__(self, recipe: Recipe, folder: Path, journals: Path, commit: str) -> None:
        self.recipe = recipe
        self.board = recipe.board
        self.path = folder / f"{recipe.name}.h5"
        self.commit = commit
        self.objective = Objective("average", recipe.max_guesses)
        self.journal = Journal(journals / recipe.name, self.board, recipe.max_guesses, commit)
        self.reported = time.monotonic()

    def make(self, threads: int, memory: int) -> None:
        self.journal.save_time()
        old, recipe, candidates = self.old_trees(), self.recipe, Candidates(self.board.rules)
        request = Request(objective=self.objective, memory=memory, report=self.report)
        request = request._replace(matrix=matrix_of(recipe.game))
        pricing = within(candidates, self.objective.left)
        with closing(Engine(candidates, pricing, request, Threads(threads))) as engine:
            search = TableSearch(engine, self.journal, old, self.say)
            names = {self.board.write(guess): guess for guess in search.openings}
            results = search.run([names[name] for name in recipe.in_full or names])
        self.compare(results, old)
        self.write(results, search.openings)
        self.say(f"written, after {self.journal.cpu_seconds:.1f} s of CPU")

    def old_trees(self) -> dict[bytes, Tree]:
        if not self.path.exists():
            return {}
        _, trees = read_sealed(self.path)
        old = {trees.guess(root): trees.subtree(root) for root in trees.roots()}
        for tree in old.values():
            self.journal.check_tree(tree, self.path)
        return old

    def compare(self, results: dict[bytes, Result], old: dict[bytes, Tree]) -> None:
        if old:
            self.compare_trees(next(iter(results.values())).tree, next(iter(old.values())), "")
        for guess, tree in old.items():
            if guess not in results:
                raise TableError(f"{self.path} has {self.board.write(guess)}, and the new has not")
            self.compare_trees(results[guess].tree, tree, "")

    def compare_trees(self, new: Tree, old: Tree, moves: str) -> None:
        """Two trees for one position: no total may rise, and none that was proven may fall."""
        guess, is_final = self.board.write(new.guess(0)), is_proven(old)
        if new.totals[0] > old.totals[0] or (is_final and new.totals[0] < old.totals[0]):
            raise TableError(
                f"{self.path} is left as it was: {moves}{guess} now has a total of "
                f"{new.totals[0]}, where it has {'a proven ' * is_final}{old.totals[0]}. "
                "Find out which is right. If the new one is, remove that table and resume."
            )
        if not is_final and new.guess(0) == old.guess(0):
            for ours, theirs in zip(new.children(0), old.children(0), strict=True):
                move = f"{guess}={self.board.rules.rule.key(new.outcomes[ours])} "
                self.compare_trees(new.subtree(ours), old.subtree(theirs), moves + move)

    def write(self, results: dict[bytes, Result], openings: list[bytes]) -> None:
        names, trees = list(map(self.board.write, openings)), [tree for tree, _ in results.values()]
        bounds = {self.board.write(guess): result.bound for guess, result in results.items()}
        made = {
            "method": "branch and bound",
            "openings": {name: bounds.get(name) for name in names},
            "commits": dict.fromkeys(names, self.commit),
            "cpu_seconds": round(self.journal.cpu_seconds, 1),
            "command": f"python scripts/make_tables.py {self.recipe.name}",
        }
        plan = self.objective.plan(trees[0], "optimal", min(bounds.values()), made)
        write_whole(str(self.path), strategy_hdf5.encode(describe(self.board, plan), forest(trees)))

    def report(self, progress: Progress) -> None:
        if time.monotonic() > self.reported + REPORT_SECONDS:
            self.reported = time.monotonic()
            self.journal.save_time()
            self.say(f"{progress.done} sub-problems, at least {progress.lower}")

    def say(self, text: str) -> None:
        print(f"{time.strftime('%H:%M:%S')} {self.recipe.name}: {text}", flush=True)


def matrix_of(game: Game) -> Any:
    if game.start().count() > FROM_MATRIX:
        return None
    with tempfile.TemporaryDirectory() as folder:
        game.save_matrix(Path(folder, "matrix.h5"), threads=1)
        return FeedbackMatrix.load(Path(folder, "matrix.h5"))._checked_for(game)


def commit_of(checkout: Path, package: Path) -> str:
    """The commit of the code that is running, which must be exactly that commit's."""

    def git(*words: str) -> str:
        return subprocess.check_output(["git", *words], cwd=checkout, text=True).strip()

    if not package.resolve().is_relative_to(checkout / "src"):
        raise TableError(f"mmfast comes from {package}: install this checkout with pip install -e")
    try:
        changes, commit = git("status", "--porcelain", "src", "scripts"), git("rev-parse", "HEAD")
    except (OSError, subprocess.CalledProcessError):
        raise TableError(f"git cannot tell the commit of {checkout}") from None
    if changes:
        raise TableError(f"a table names the commit that proved it, so commit these:\n{changes}")
    return commit


def set_aside(journal: Path) -> None:
    """The last journal is kept, in case --resume was only forgotten."""
    if journal.exists():
        previous = journal.with_name(f"{journal.name}.previous")
        shutil.rmtree(previous, ignore_errors=True)
        journal.rename(previous)


def make_all(names: list[str], arguments: argparse.Namespace) -> None:
    commit = commit_of(ROOT, Path(mmfast.__file__).parent)
    recipes = [recipe for recipe in RECIPES if recipe.name in names]
    for recipe in recipes:
        journal = arguments.journal / recipe.name
        if not arguments.resume:
            set_aside(journal)
        Journal(journal, recipe.board, recipe.max_guesses, commit)  # refuse now, not hours from now
    arguments.into.mkdir(parents=True, exist_ok=True)
    if MATRIX in names:
        Game().save_matrix(arguments.into / f"{MATRIX}.h5")
    seconds = 0.0
    for recipe in recipes:
        maker = Maker(recipe, arguments.into, arguments.journal, commit)
        maker.make(thread_count(arguments.threads), arguments.memory << 20)
        seconds += maker.journal.cpu_seconds
    print(f"Done, from commit {commit}, in {seconds:.0f} s of CPU.")


def main(words: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="TABLE", help="default: all")
    parser.add_argument("--list", action="store_true", help="print the names and stop")
    parser.add_argument("--resume", action="store_true", help="go on from this commit's journal")
    parser.add_argument("--into", type=Path, default=ROOT / "tables", help="default: tables/")
    parser.add_argument(
        "--journal", type=Path, default=ROOT / "build" / "tables", help="default: build/tables/"
    )
    parser.add_argument("--threads", type=int, help="default: all cores")
    parser.add_argument(
        "--memory", type=int, default=memory_size() >> 21, help="MiB; default: half the machine's"
    )
    arguments = parser.parse_args(words)
    known = [MATRIX, *(recipe.name for recipe in RECIPES)]
    for name in set(arguments.names) - set(known):
        parser.error(f"there is no table {name}; see --list")
    if arguments.memory < 1:
        parser.error("--memory must be at least 1")
    if arguments.list:
        print("\n".join(known))
        return
    try:
        make_all(arguments.names or known, arguments)
    except (TableError, mmfast.MmfastError, OSError) as error:
        sys.exit(f"make_tables: {error}")


if __name__ == "__main__":
    main()
