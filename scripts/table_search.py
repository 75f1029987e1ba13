"""Finds one table's trees: a proof of the best opening, and a tree and a bound for each rival."""

from collections.abc import Callable, Collection
from contextlib import closing

from table_journal import Journal, Result, TableError, is_proven

from mmfast._core.search.problem import UNBOUNDED
from mmfast._core.search.searcher import EXACT_EFFORT, ROUNDS
from mmfast.solve.exact.beam import FULL, beam_worker
from mmfast.solve.exact.engine import Engine, Path, Task
from mmfast.solve.exact.fitting import FitSearch
from mmfast.solve.exact.proof import SharedProof
from mmfast.tree import PROVEN, Tree

# In an opening that is only ruled out, these sets still get the best tree.
PROVEN_BRANCH = 1000  # secrets, right after the opening
PROVEN_PART = 255  # further down
BEAM = 12, 80  # for the larger sets: its width, and the size up to which it searches in full


class TableSearch:
    """Takes the openings in turn, as `build` does, with one memo for all of them.

    `old` has the trees of the table that is being replaced. They only suggest guesses for the sets
    that get no proof, which spares a beam search and keeps every total from rising. No figure is
    taken from them.
    """

    def __init__(
        self, engine: Engine, journal: Journal, old: dict[bytes, Tree], say: Callable[[str], None]
    ) -> None:
        self.engine = engine
        self.journal = journal
        self.old = old
        self.say = say
        with engine.worker() as worker:
            self.openings = [guess for guess, _ in worker.search.ranked_guesses(engine.secrets)]
        self.results: dict[bytes, Result] = {}

    def run(self, in_full: Collection[bytes]) -> dict[bytes, Result]:
        """Each opening that keeps to the limit, the best first. Those `in_full` get a proof."""
        limit = self.engine.pricing.limit
        for guess in sorted(self.openings, key=lambda guess: guess not in in_full):
            if limit and not FitSearch(self.engine, guess).fits(limit):
                continue
            result = self.journal.recall(guess)
            if result is None:
                is_rival = self.results and guess not in in_full
                result = self._rule_out(guess) if is_rival else self._prove(guess, UNBOUNDED)
                self.journal.record(guess, result)
            if result.is_proven:
                self._try_to_beat(result.tree)
            self.results[guess] = result
            name = self.journal.board.write(guess)
            self.say(f"{name} has a total of {result.tree.totals[0]}, at least {result.bound}")
        return self._best_first()

    def _prove(self, guess: bytes, ceiling: int) -> Result:
        """The opening's best tree, or if none is under the ceiling, only a bound."""
        engine = self.engine
        request = engine.request._replace(first=guess)
        with closing(self.journal.checkpoint()) as checkpoint:
            proof = SharedProof(engine, request, engine.threads, engine.worker, checkpoint)
            proof.best = min(proof.best, ceiling)
            try:
                return Result(proof.run(), proof.bounds[guess])
            except AssertionError as error:  # a recorded cost that no tree has
                raise TableError(
                    f"{self.journal.folder} contradicts the search: {error}"
                ) from error

    def _try_to_beat(self, tree: Tree) -> None:
        """A recorded cost that is too high has a tree too. Only a better one can show it up."""
        engine = self.engine
        for path in engine.branches(tree.guess(0)):
            total = tree.totals[tree.child(0, path[0][1])]
            effort = (FULL, 0) if engine.count(path) <= PROVEN_BRANCH else BEAM
            with beam_worker(engine, *effort) as worker:
                found, _ = worker.bound(Task(path, None, EXACT_EFFORT, total))
            if found < total:
                raise TableError(
                    f"{self.journal.folder} contradicts the search: a branch of "
                    f"{self.journal.board.write(tree.guess(0))} costs {found}, not {total}"
                )

    def _rule_out(self, guess: bytes) -> Result:
        # The tree comes first, as the costs that it leaves in the memo shorten the proof.
        old, paths = self.old.get(guess), self.engine.branches(guess)
        trees = self.engine.threads.map(lambda path: self._good_tree(path, old), paths)
        best = self._best()
        wins_ties = self.openings.index(guess) < self.openings.index(best)
        ceiling = self.results[best].bound + wins_ties
        bound = self.engine.count(()) + sum(map(self._bound, paths, trees))
        if bound < ceiling:
            result = self._prove(guess, ceiling)
            if result.tree:
                return result
            bound = result.bound
        return Result(self.engine.opening(guess).join(trees), bound)

    def _good_tree(self, path: Path, old_parent: Tree | None) -> Tree:
        """A tree for the set at a path that is no worse than the old one."""
        engine, task = self.engine, Task(path, None, EXACT_EFFORT, UNBOUNDED)
        old = old_parent and old_parent.subtree(old_parent.child(0, path[-1][1]))
        is_small = engine.count(path) <= (PROVEN_PART if path[1:] else PROVEN_BRANCH)
        if is_small or (old and is_proven(old)):
            with engine.worker() as worker:
                return worker.tree(path, worker.bound(task)[0])
        if old:
            guess = old.guess(0)
        else:
            with beam_worker(engine, *BEAM) as worker:
                guess = worker.search.choose(*engine.locate(path), worker.bound(task)[0])
        parts = [self._good_tree(each, old) for each in engine.branches(guess, path)]
        return engine.opening(guess, path).join(parts)

    def _bound(self, path: Path, tree: Tree) -> int:
        if is_proven(tree):
            return tree.totals[0]
        with self.engine.worker() as worker:
            return worker.bound(Task(path, None, ROUNDS[0], UNBOUNDED))[0]

    def _best(self) -> bytes:
        """Of the openings that are proven so far, the best-ranked one of least total."""
        proven = [guess for guess, result in self.results.items() if result.is_proven]
        return min(
            proven, key=lambda guess: (self.results[guess].bound, self.openings.index(guess))
        )

    def _best_first(self) -> dict[bytes, Result]:
        results, best = self.results, self._best()
        total = results[best].bound
        for guess, result in results.items():
            if result.bound < total:
                name = self.journal.board.write(guess)
                raise TableError(f"{self.journal.folder} does not rule out {name}")
            if result.is_proven and result.bound == total:
                flags = bytes([result.tree.flags[0] | PROVEN]) + result.tree.flags[1:]
                results[guess] = Result(result.tree._replace(flags=flags), total)
        with self.engine.worker() as worker:
            if worker.search.breaks_ties(self.engine.count(())):
                tree = worker.tree((), total)
                best = tree.guess(0)
                results[best] = Result(tree, total)
        order = sorted(results, key=lambda guess: (guess != best, results[guess].tree.totals[0]))
        return {guess: results[guess] for guess in order}
