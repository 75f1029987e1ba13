"""Make the shipped tables with mmfast's own search, or improve on them.

    python scripts/make_tables.py                 # all of them
    python scripts/make_tables.py 4x6 4x6-matrix  # some
    python scripts/make_tables.py --into new 4x6  # afresh, in an empty folder
    python scripts/make_tables.py --list

It starts from the table that is in the folder, keeps what is proven there, and changes a branch
only for one that is no worse. Each finished branch is saved in the journal, and a long proof has
a checkpoint there, so a run resumes. A table has no time limit, and only its proofs use threads,
so it comes out the same on any machine. Several are made side by side.
"""

import argparse
import shelve
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from mmfast import FeedbackMatrix, Game
from mmfast._core.search.problem import UNBOUNDED
from mmfast._core.search.searcher import EXACT_EFFORT, ROUNDS
from mmfast._util.files import write_whole
from mmfast._util.machine import thread_count
from mmfast._util.threads import Threads
from mmfast.candidates.listing import Candidates
from mmfast.position import board_of
from mmfast.rules import Move
from mmfast.solve.exact.beam import FULL, beam_worker
from mmfast.solve.exact.engine import Engine, Task
from mmfast.solve.exact.engine import Path as Moves
from mmfast.solve.exact.fitting import FitSearch
from mmfast.solve.exact.proof import SharedProof
from mmfast.solve.objective import Objective, within
from mmfast.solve.request import Request
from mmfast.storage import strategy_hdf5
from mmfast.storage.about import describe
from mmfast.storage.catalogue import table_name
from mmfast.storage.checkpoint import Checkpoint
from mmfast.tree import PROVEN, Tree, forest

ROOT = Path(__file__).resolve().parent.parent
MATRIX = "4x6-matrix"
MEMORY = 4 << 30
LONG_PROOF = 2000  # a branch of more secrets is proven with threads and a checkpoint
CLOSE_RIVAL = 1.002  # within this of the best total, no branch has slack enough to spare its proof
FROM_MATRIX = 5040  # a game of up to so many secrets is proven from its HDF5 matrix


class Effort(NamedTuple):
    """What is spent on each branch of one opening."""

    proven_up_to: int = UNBOUNDED  # a branch of up to so many secrets gets a proof
    width: int = 0  # a larger one gets its guess from a beam this wide,
    exact_up_to: int = 0  # which searches sets of up to this size in full
    parts: "Effort | None" = None  # and this is then spent on each part that the guess leaves


PROOF = Effort()
WIDE = Effort(0, 100, 255, parts=Effort(LONG_PROOF, 100, 255))


class Recipe(NamedTuple):
    game: Game
    max_guesses: int | None = None
    best: Effort = PROOF  # for the best opening. Anything less makes a best-known table.
    rivals: Effort = PROOF

    @property
    def name(self) -> str:
        return str(table_name(board_of(self.game.start()).rules, self.max_guesses))[:-3]


def distinct(pegs: int, colors: int, **options: Any) -> Game:
    return Game(pegs, colors, repeats=False, **options)


RIVALS = Effort(1000, 8, 60, Effort(255, 12, 80))

# Slowest first, so that the cores stay busy.
RECIPES = [
    Recipe(Game(5, 8), best=Effort(7105), rivals=RIVALS),  # every branch, in turn
    Recipe(distinct(5, 10), best=Effort(7800)),
    Recipe(Game(4, 12), rivals=RIVALS),
    Recipe(Game(5, 8, guesses="possible"), rivals=RIVALS),
    Recipe(Game(5, 7), rivals=RIVALS),
    *(Recipe(Game(4, colors), rivals=RIVALS) for colors in (11, 10)),
    Recipe(distinct(5, 8)),
    Recipe(Game(5, 6)),
    *(Recipe(Game(4, colors)) for colors in (9, 8, 7, 6)),
    *(Recipe(Game(3, colors)) for colors in (10, 9, 8, 7, 6)),
    Recipe(Game(5, 5)),
    Recipe(Game(6, 4)),
    *(Recipe(distinct(4, colors)) for colors in (10, 9, 8, 6)),
    *(Recipe(distinct(3, colors)) for colors in (10, 9)),
    *(Recipe(distinct(pegs, 10, leading_zero=False)) for pegs in (4, 3)),
    Recipe(Game(4, 6), max_guesses=5),
    Recipe(Game(4, 6, guesses="possible")),
    Recipe(distinct(4, 10, guesses="possible")),
]


class Maker:
    """Holds one table's trees, and a lower bound for each opening."""

    def __init__(self, recipe: Recipe, folder: Path, journal: Path, threads: int) -> None:
        self.recipe = recipe
        self.threads = threads
        self.board = board_of(recipe.game.start())
        self.path = folder / f"{recipe.name}.h5"
        self.journal = journal / recipe.name
        candidates, objective = (
            Candidates(self.board.rules),
            Objective("average", recipe.max_guesses),
        )
        self.request = Request(objective=objective, memory=MEMORY, matrix=matrix_of(recipe.game))
        pricing = within(candidates, objective.left)
        self.engine = Engine(candidates, pricing, self.request, Threads())
        with self.engine.worker() as worker:
            self.bounds = dict(worker.search.ranked_guesses(self.engine.secrets))
        self.trees: dict[bytes, Tree] = {}
        if self.path.exists():
            self.read()

    def make(self) -> None:
        recipe = self.recipe
        if recipe.best == PROOF and not any(map(is_proven, self.trees.values())):
            self.prove()
        for guess in self.bounds:
            if guess not in self.trees:
                self.improve(guess, recipe.rivals)
        best, *rivals = self.in_order()
        self.improve(best, recipe.best)
        total = self.trees[best].totals[0]
        if self.bounds[best] == total:  # only its rivals keep it from a proof
            for guess in reversed(rivals):
                self.rule_out(guess, total)
            self.improve(self.in_order()[0], PROOF)
        for guess in rivals:
            self.improve(guess, recipe.rivals)

    def rule_out(self, guess: bytes, total: int) -> None:
        """Prove that an opening costs at least this total, or else find what it costs."""
        if self.bounds[guess] >= total:
            return
        if self.trees[guess].totals[0] > total * CLOSE_RIVAL:
            tree, self.bounds[guess] = self.beat((), guess, total)
            self.trees[guess] = tree or self.trees[guess]
            self.write()
            return
        largest, *others = self.engine.branches(guess)
        self.improve(guess, WIDE, only=largest)
        for path in reversed(others):
            self.improve(guess, PROOF, only=path)
        # The largest takes longest by far, and need only make up what the others lack.
        opening = self.trees[guess]
        known = opening.totals[opening.child(0, largest[-1][1]) or 0]
        rest = opening.totals[0] - known
        tree, bound = self.beat(largest, None, min(total - rest, known + 1))
        self.bounds[guess] = rest + bound
        if tree:
            with shelve.open(self.journal) as journal:
                journal[repr((largest, PROOF))] = tree
            self.improve(guess, PROOF)
        self.write()

    def beat(self, path: Moves, first: bytes | None, total: int) -> tuple[Tree | None, int]:
        """The best tree at a path, if it is under this total; and a lower bound on its cost."""
        started, threads = time.process_time(), Threads(self.threads)
        objective = self.request.objective._replace(played=len(path))
        request = self.request._replace(
            objective=objective, first=first, memory=MEMORY * self.threads
        )
        candidates = self.candidates(path)
        pricing = within(candidates, objective.left)
        name = f"{self.journal}-{self.board.write(first) if first else self.name(path)}"
        with (
            closing(Engine(candidates, pricing, request, threads)) as engine,
            closing(Checkpoint(f"{name}.bound", self.recipe.name)) as checkpoint,
        ):
            proof = SharedProof(engine, request, threads, engine.worker, checkpoint)
            proof.best = min(proof.best, total)
            tree = proof.run()
        bound, seconds = min(proof.bounds.values()), time.process_time() - started
        print(f"  {Path(name).name}: at least {bound}, in {seconds:.0f} s", flush=True)
        return tree, bound

    def prove(self) -> None:
        engine = self.engine
        with closing(Checkpoint(f"{self.journal}.proof", self.recipe.name)) as checkpoint:
            proof = SharedProof(engine, self.request, engine.threads, engine.worker, checkpoint)
            tree = proof.run()
        assert tree is not None
        self.trees[tree.guess(0)] = tree
        self.bounds = {guess: bound for guess, bound in proof.bounds.items() if guess}
        self.write()

    def improve(self, guess: bytes, effort: Effort, only: Moves | None = None) -> None:
        engine, old = self.engine, self.trees.get(guess)
        if old and is_proven(old):
            return
        if engine.pricing.limit and not FitSearch(engine, guess).fits(engine.pricing.limit):
            self.bounds[guess] = UNBOUNDED
            self.write()
            return
        paths = engine.branches(guess)
        trees: list[Tree] = []
        for path in reversed(paths):
            kept = child(old, path)
            is_kept = kept is not None and only not in (None, path)
            trees.insert(0, kept if is_kept else self.branch(path, effort, kept))
        bound = len(engine.secrets) // engine.rules.pegs + sum(map(self.bound, paths, trees))
        self.bounds[guess] = max(self.bounds[guess], bound)
        # With every branch proven, the bound is the opening's cost.
        is_best = all(map(is_proven, trees)) and bound <= min(self.bounds.values())
        self.trees[guess] = engine.opening(guess).join(trees, proven=is_best)
        self.write()

    def branch(self, path: Moves, effort: Effort, old: Tree | None) -> Tree:
        """The better of the tree at hand and the one that this effort finds, here or before."""
        if old and is_proven(old):
            return old
        key, started = repr((path, effort)), time.process_time()
        with shelve.open(self.journal) as journal:
            tree: Tree | None = journal.get(key)
        if tree is None:
            tree = self.search(path, effort, old)
            with shelve.open(self.journal) as journal:
                journal[key] = tree
            self.report(path, old, tree, time.process_time() - started)
        return old if old and old.totals[0] < tree.totals[0] else tree

    def search(self, path: Moves, effort: Effort, old: Tree | None) -> Tree:
        engine = self.engine
        size = len(engine.locate(path)[0]) // engine.rules.pegs
        beta = old.totals[0] + 1 if old else UNBOUNDED
        if size <= effort.proven_up_to:
            if size > LONG_PROOF:
                best, _ = self.beat(path, None, beta)
                assert best is not None
                return best
            effort = Effort(0, FULL, UNBOUNDED)
        with beam_worker(engine, effort.width, effort.exact_up_to) as worker:
            cost, _ = worker.bound(Task(path, None, EXACT_EFFORT, beta))
            is_kept = old is not None and cost >= beta
            tree = old if is_kept else worker.tree(path, cost, proven_up_to=effort.exact_up_to)
        if effort.parts is None:
            return tree
        paths = engine.branches(tree.guess(0), path)
        parts = [self.branch(each, effort.parts, child(tree, each)) for each in paths]
        return engine.opening(tree.guess(0), path).join(parts)

    def candidates(self, path: Moves) -> Candidates:
        return Candidates(self.board.rules, tuple(Move(guess, (each,)) for guess, each in path))

    def name(self, path: Moves) -> str:
        return "-".join(f"{self.board.write(guess)}-{outcome}" for guess, outcome in path)

    def bound(self, path: Moves, tree: Tree) -> int:
        if is_proven(tree):
            return tree.totals[0]
        with self.engine.worker() as worker:
            return worker.bound(Task(path, None, ROUNDS[0], UNBOUNDED))[0]

    def in_order(self) -> list[bytes]:
        trees = self.trees
        return sorted(
            trees, key=lambda guess: (trees[guess].totals[0], not is_proven(trees[guess]))
        )

    def read(self) -> None:
        about, trees = strategy_hdf5.decode(self.path.read_bytes(), str(self.path))
        self.trees = {trees.guess(root): trees.subtree(root) for root in trees.roots()}
        for guess in self.bounds:
            bound = about["made"].get("openings", {}).get(self.board.write(guess), 0)
            self.bounds[guess] = max(self.bounds[guess], UNBOUNDED if bound is None else bound)

    def write(self) -> None:
        recipe, ceiling = self.recipe, self.engine.pricing.ceiling
        trees = [self.trees[guess] for guess in self.in_order()]
        made: dict[str, Any] = {"method": "branch and bound"}
        if not is_proven(trees[0]):
            made = {"method": "beam search", "width": recipe.best.width}
            made["width_of_other_openings"] = recipe.rivals.width
            made["exact_up_to"] = recipe.best.exact_up_to
        made["openings"] = {
            self.board.write(guess): bound if bound < ceiling else None
            for guess, bound in self.bounds.items()
        }
        made["command"] = f"python scripts/make_tables.py {recipe.name}"
        quality = "optimal" if is_proven(trees[0]) else "best-known"
        plan = self.request.objective.plan(trees[0], quality, min(self.bounds.values()), made)
        write_whole(str(self.path), strategy_hdf5.encode(describe(self.board, plan), forest(trees)))

    def report(self, path: Moves, old: Tree | None, tree: Tree, seconds: float) -> None:
        if seconds > 1:
            key = self.board.rules.rule.key
            moves = " ".join(f"{self.board.write(guess)}={key(outcome)}" for guess, outcome in path)
            change = f"{old.totals[0] if old else 'none'} to {tree.totals[0]}"
            proven = ", proven" if is_proven(tree) else ""
            print(
                f"  {self.recipe.name} {moves}: {tree.counts[0]} secrets, {change}{proven}, "
                f"in {seconds:.0f} s",
                flush=True,
            )


def is_proven(tree: Tree) -> bool:
    return bool(tree.flags[0] & PROVEN)


def child(tree: Tree | None, path: Moves) -> Tree | None:
    """The subtree for the last outcome of the path."""
    node = tree and tree.child(0, path[-1][1])
    return tree.subtree(node) if tree and node else None


def matrix_of(game: Game) -> Any:
    if game.start().count() > FROM_MATRIX:
        return None
    with tempfile.TemporaryDirectory() as folder:
        game.save_matrix(Path(folder, "matrix.h5"), threads=1)
        return FeedbackMatrix.load(Path(folder, "matrix.h5"))._checked_for(game)


def make(name: str, folder: Path, journal: Path, threads: int) -> None:
    started = time.process_time()
    if name == MATRIX:
        result = f"shape {Game().save_matrix(folder / f'{name}.h5')}"
    else:
        recipe = next(each for each in RECIPES if each.name == name)
        maker = Maker(recipe, folder, journal, threads)
        with closing(maker.engine):
            maker.make()
        result = f"totals {[maker.trees[guess].totals[0] for guess in maker.in_order()]}"
    print(f"{name}: {result}, in {time.process_time() - started:.1f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="TABLE", help="default: all")
    parser.add_argument("--list", action="store_true", help="print the names and stop")
    parser.add_argument("--into", type=Path, default=ROOT / "tables", help="default: tables/")
    parser.add_argument(
        "--journal", type=Path, default=ROOT / "build" / "tables", help="default: build/tables/"
    )
    parser.add_argument("--jobs", type=int, default=thread_count(), help="tables at a time")
    parser.add_argument("--threads", type=int, default=1, help="for the proof of a large branch")
    arguments = parser.parse_args()
    known = [MATRIX, *(recipe.name for recipe in RECIPES)]
    for name in set(arguments.names) - set(known):
        parser.error(f"there is no table {name}; see --list")
    if arguments.list:
        print("\n".join(known))
        return
    for folder in (arguments.into, arguments.journal):
        folder.mkdir(parents=True, exist_ok=True)
    make_one = partial(
        make, folder=arguments.into, journal=arguments.journal, threads=arguments.threads
    )
    with ProcessPoolExecutor(arguments.jobs) as processes:
        list(processes.map(make_one, arguments.names or known))


if __name__ == "__main__":
    main()
