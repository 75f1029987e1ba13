"""What a run of make_tables.py has proven of one table, kept so that it can resume."""

import json
import time
from pathlib import Path
from typing import Any, NamedTuple

from mmfast import FormatError, NoStrategyError
from mmfast._util.files import write_whole
from mmfast.analysis.replay import replay
from mmfast.board import Board
from mmfast.candidates.listing import Candidates
from mmfast.plan import Plan
from mmfast.storage import strategy_hdf5
from mmfast.storage.about import describe
from mmfast.storage.checkpoint import Checkpoint
from mmfast.tree import PROVEN, Tree


class TableError(Exception):
    """Figures contradict each other, or do not belong to this run."""


def is_proven(tree: Tree, node: int = 0) -> bool:
    return bool(tree.flags[node] & PROVEN)


class Result(NamedTuple):
    """An opening's tree, and a proven lower bound on any tree that starts so."""

    tree: Tree
    bound: int

    @property
    def is_proven(self) -> bool:
        return all(is_proven(self.tree, branch) for branch in self.tree.children(0))


class Journal:
    """A folder with a file for each finished opening, a checkpoint, and the CPU time so far.

    Each of them names the commit and the rules, and is refused under any others. A result is
    checked when it goes in, and again when it comes out.
    """

    def __init__(self, folder: Path, board: Board, max_guesses: int | None, commit: str) -> None:
        self.folder = folder
        self.board = board
        self.max_guesses = max_guesses
        self.origin = {"commit": commit, "game": board.settings(), "max_guesses": max_guesses}
        self._run = folder / "run.json"
        self._earlier_seconds = 0.0
        self._started = time.process_time()
        if self._run.exists():
            try:
                run = json.loads(self._run.read_bytes())
                self._check_origin(run, self._run)
                self._earlier_seconds = float(run["cpu_seconds"])
            except (ValueError, KeyError, TypeError, AttributeError):
                raise FormatError(f"{self._run} is damaged") from None

    @property
    def cpu_seconds(self) -> float:
        return self._earlier_seconds + time.process_time() - self._started

    def save_time(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        run = self.origin | {"cpu_seconds": self.cpu_seconds}
        write_whole(str(self._run), json.dumps(run).encode())

    def checkpoint(self) -> Checkpoint:
        return Checkpoint(str(self.folder / "proof.log"), json.dumps(self.origin))

    def record(self, guess: bytes, result: Result) -> None:
        self._check(guess, result)
        about = describe(self.board, self._plan(result.tree)) | {"lower_bound": result.bound}
        data = strategy_hdf5.encode(about | {"made": self.origin}, result.tree)
        write_whole(str(self._file(guess)), data)
        self.save_time()

    def recall(self, guess: bytes) -> Result | None:
        path = self._file(guess)
        if not path.exists():
            return None
        about, tree = read_sealed(path)
        self._check_origin(about["made"], path)
        result = Result(tree, about["lower_bound"])
        self._check(guess, result)
        return result

    def check_tree(self, tree: Tree, path: Path) -> None:
        """The tree must find every secret, with the totals that it states."""
        try:
            replayed = replay(self.board, Candidates(self.board.rules), self._plan(tree))
        except NoStrategyError as error:
            raise TableError(f"in {path}, {error}") from None
        if replayed.measures() != tree.measures():
            name = self.board.write(tree.guess(0))
            raise TableError(f"in {path}, the figures of {name} are not those of its tree")

    def _check(self, guess: bytes, result: Result) -> None:
        (tree, bound), name = result, self.board.write(guess)
        self.check_tree(tree, self.folder)
        if tree.guess(0) != guess:
            raise TableError(f"in {self.folder}, the tree of {name} has another opening")
        if bound > tree.totals[0] or (result.is_proven and bound != tree.totals[0]):
            raise TableError(
                f"in {self.folder}, {name} has a {'proven ' * result.is_proven}total of "
                f"{tree.totals[0]}, but a lower bound of {bound}"
            )

    def _check_origin(self, stated: dict[str, Any], path: Path) -> None:
        if stated.get("commit") != self.origin["commit"]:
            raise TableError(f"{path} is from another commit, {stated.get('commit')}")
        if any(stated.get(key) != value for key, value in self.origin.items()):
            raise TableError(f"{path} is for other rules")

    def _file(self, guess: bytes) -> Path:
        return self.folder / f"{self.board.write(guess)}.h5"

    def _plan(self, tree: Tree) -> Plan:
        return Plan(tree, "best-known", "search", max_guesses=self.max_guesses)


def read_sealed(path: Path) -> tuple[Any, Tree]:
    data = path.read_bytes()
    if not strategy_hdf5.is_sealed(data, str(path)):
        raise TableError(f"{path} has been changed since it was written")
    return strategy_hdf5.decode(data, str(path))
