"""Measure mmfast side by side with its peers, an earlier release and plain baselines, in one run.

    python scripts/benchmark.py [--baseline PYTHON] [--mmstrat PATH] [--mikemag PATH] [--only NAME]

--baseline is a Python with another mmfast installed, which then does each row's work too.
--mmstrat is the program of widmaN/mastermind-strategy. --mikemag is that of mikemag/Mastermind,
configured to play one 5x8 game with Knuth's rule on the CPU. Without them, their rows show
mmfast's time alone. Run it on an idle machine. A time is the least of its repeats.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

import numpy as np
from benchmark_many import work as advise_on_many

from mmfast import Game, Position

MMFAST = [sys.executable, "-m", "mmfast"]
# Starts a program from a small process, since a child's peak memory starts at its parent's.
PEAK_MEMORY = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
    "peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss;"
    "print(peak if sys.platform == 'darwin' else peak * 1024)"
)


Work = Callable[[], object]


class Row(NamedTuple):
    work: str
    seconds: float | None  # what a baseline is compared by
    note: str = ""
    other: str = ""
    ratio: str = ""

    @property
    def figures(self) -> str:
        return ", ".join(filter(None, [self.seconds and duration(self.seconds), self.note]))


Benchmark = Callable[[argparse.Namespace], Iterator[Row]]


def duration(seconds: float) -> str:
    for unit, scale in (("s", 1), ("ms", 1e3), ("µs", 1e6)):
        if seconds * scale >= 0.9995 or unit == "µs":  # which three digits round to 1
            return f"{seconds * scale:.3g} {unit}"
    raise AssertionError


def least_time(work: Work, repeats: int) -> float:
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - started)
        del result
    return min(times)


def in_turns(rounds: int, *works: Work) -> list[float]:
    """The least time of each. They take turns, so that a change in the machine's pace hits all."""
    times = [[least_time(work, 1) for work in works] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def run(*command: object, folder: Path | None = None, **environment: str) -> str:
    words = [str(word) for word in command]
    settings = {"cwd": folder, "env": os.environ | environment}
    return subprocess.run(words, check=True, capture_output=True, text=True, **settings).stdout


def mmfast(line: str, **environment: str) -> str:
    return run(*MMFAST, *line.split(), **environment)


def measured(line: str) -> tuple[str, str]:
    """A command's output and its peak memory."""
    *output, peak = run(sys.executable, "-S", "-c", PEAK_MEMORY, *MMFAST, *line.split()).split()
    return " ".join(output), f"{int(peak) / 1e6:.0f} MB"


def against(work: str, ours: float, name: str, theirs: float) -> Row:
    return Row(work, ours, "", f"{name}: {duration(theirs)}", f"{theirs / ours:.3g}x")


def race(work: str, rounds: int, ours: Work, name: str, theirs: Work | None) -> Row:
    if theirs is None:
        return Row(work, least_time(ours, rounds))
    our_time, their_time = in_turns(rounds, ours, theirs)
    return against(work, our_time, name, their_time)


def exact(peers: argparse.Namespace) -> Iterator[Row]:
    def mmstrat(rules: str, total: int) -> Work | None:
        def solve() -> None:
            assert str(total) in run(peers.mmstrat, "-r", rules, "-s", "optimal", "-S")

        return solve if peers.mmstrat else None

    # One run of mmstrat takes minutes, so it is not repeated.
    for name, rules in (("bulls-and-cows", "p4c10n"), ("4x7", "p4c7r")):
        solve = partial(mmfast, f"build -g {name} --threads 1 --json")
        theirs = mmstrat(rules, json.loads(solve())["total"])
        work, seconds = f"Exact search, {name}, whole process", least_time(solve, 10)
        if theirs:
            yield against(work, seconds, "mmstrat", least_time(theirs, 1))
        else:
            yield Row(work, seconds)

    def classic() -> int | None:
        return Game().start().build(threads=1).total

    yield race(
        "Exact search, classic, in process", 40, classic, "mmstrat", mmstrat("p4c6r", classic())
    )


def threads(peers: argparse.Namespace) -> Iterator[Row]:
    strategies = []

    def solve(count: int) -> None:
        strategies.append(Game(4, 9).start().build(threads=count))

    with ProcessPoolExecutor(2) as processes:
        one, two, pair = in_turns(
            8,
            lambda: solve(1),
            lambda: solve(2),
            lambda: list(processes.map(solve_alone, range(2))),
        )
    assert len({strategy.export() for strategy in strategies}) == 1
    yield against("Exact search, 4x9, two threads (same tree)", two, "one thread", one)
    # Processes share nothing, so this is the most that two threads could gain on this machine.
    yield against("Control: 4x9 in each of two processes", pair, "one after the other", 2 * one)


def solve_alone(_: int) -> None:
    Game(4, 9).start().build(threads=1)


def minimax_tree(peers: argparse.Namespace) -> Iterator[Row]:
    solve = partial(mmfast, "build -g 5x8 --strategy minimax --first 11223 --threads 1 --json")
    mean = f"{json.loads(solve())['mean']:.4f}"

    def play() -> None:
        assert mean in run(peers.mikemag, folder=peers.mikemag.parent)

    theirs = play if peers.mikemag else None
    yield race("Minimax tree, 5x8, whole process", 10, solve, "mikemag", theirs)


def matrix(peers: argparse.Namespace) -> Iterator[Row]:
    fill = partial(np.full, (8**5, 8**5), 1, np.uint8)
    yield race(
        "Matrix in memory, 5x8", 10, lambda: Game(5, 8).matrix(threads=1), "numpy.full", fill
    )
    with tempfile.TemporaryDirectory() as folder:
        memory = measured(f"matrix -g 5x8 -o {folder}/m.h5")[1]
        yield Row("Matrix to HDF5, 5x8: peak memory", None, memory)


def score_many(peers: argparse.Namespace) -> Iterator[Row]:
    for game in (Game(4, 6), Game(5, 7)):
        codes = game.start().candidate_array()
        ours = partial(game.score_many, codes[:, None], codes, threads=1)
        work = f"A full `score_many`, {game.pegs}x{len(game.symbols)}"
        yield race(work, 20, ours, "`matrix`", partial(game.matrix, threads=1))


def start_up(peers: argparse.Namespace) -> Iterator[Row]:
    ours, theirs = (
        partial(mmfast, "next 1123=1,1"),
        partial(run, sys.executable, "-c", "import h5py"),
    )
    yield race("`mmfast next 1123=1,1`, whole process", 20, ours, "`import h5py`", theirs)


def look_up(peers: argparse.Namespace) -> Iterator[Row]:
    game, games = Game(), []
    for secret in game.start().candidates():
        position, moves = game.start(), []
        while (guess := position.best().guess) != secret:
            moves.append((guess, game.score(guess, secret)))
            position = position.after(*moves[-1])
        games.append(moves)

    def replay() -> None:
        for moves in games:
            position = game.start()
            for guess, feedback in moves:
                position = position.after(guess, feedback)
                position.best()

    each = least_time(replay, 5) / sum(map(len, games))
    yield Row("Table look-up in process, per move", each)


def random_position(game: Game, draw: random.Random, codes: list[str]) -> Position:
    secret, *guesses = draw.sample(codes, 3)
    position = game.start()
    for guess in guesses:
        position = position.after(guess, game.score(guess, secret))
    return position


def off_tree(peers: argparse.Namespace) -> Iterator[Row]:
    for name in ("classic", "bulls-and-cows"):
        game, draw = Game.preset(name), random.Random(1)
        codes, advice = game.start().candidates(), []
        positions = [random_position(game, draw, codes) for _ in range(201)]
        _, *times = (least_time(lambda p=p, a=advice: a.append(p.best()), 1) for p in positions)
        proven = sum(each.quality == "optimal" for each in advice[1:])  # the first warms imports
        note = f"slowest {duration(max(times))}, {proven} of 200 proven"
        yield Row(f"Median advice after two guesses, {name}", statistics.median(times), note)


def many(peers: argparse.Namespace) -> Iterator[Row]:
    """A baseline without `best_many` asks in a loop. `benchmark_many.py` has more figures."""
    for name in ("classic", "bulls-and-cows"):
        kind = "many" if hasattr(Game, "best_many") else "loop"
        done = advise_on_many(kind, Game.preset(name), 100_000, seed=1, threads=1)
        yield Row(f"Advice on 100,000 positions, {name}: totals {done['totals']:,}", done["cpu"])


def weighted(peers: argparse.Namespace) -> Iterator[Row]:
    draw, codes, times, proven = random.Random(1), Game().start().candidates(), [], 0
    for _ in range(100):
        game = Game(weights={code: draw.randint(1, 1000) for code in codes})
        guess, secret = draw.sample(codes, 2)
        position = game.start().after(guess, game.score(guess, secret))
        started = time.perf_counter()
        proven += position.best(threads=1).quality == "optimal"
        times.append(time.perf_counter() - started)
    note = f"slowest {duration(max(times))}, {proven} of 100 proven"
    yield Row("Median advice after one guess, classic with weights", statistics.median(times), note)


def live_minimax(peers: argparse.Namespace) -> Iterator[Row]:
    # The hardest positions are the largest that have no symmetry left, which takes two moves.
    game, draw = Game(6, 9), random.Random(1)
    positions = [game.start()]
    for _ in range(300):
        position = game.start()
        for _ in range(2):
            guess = "".join(draw.choices(game.symbols, k=6))
            position = position.after(guess, (0, draw.choice([1, 2, 2, 3, 3])))
        if len(set("".join(guess for guess, _ in position.moves))) >= 8:
            positions.append(position)
    hardest = sorted(positions, key=Position.count)[-6:]
    moves = [" ".join(f"{g}={e},{m}" for g, (e, m) in position.moves) for position in hardest]
    lines = [f"next -g 6x9 --strategy minimax {each}" for each in moves]
    slowest, line = max((least_time(lambda line=line: mmfast(line), 1), line) for line in lines)
    alone = duration(least_time(lambda: mmfast(f"{line} --threads 1"), 1))
    note = f"{alone} on one thread, {measured(line)[1]}"
    yield Row("Live minimax, 6x9, hardest position", slowest, note)


def total_feedback(peers: argparse.Namespace) -> Iterator[Row]:
    """A baseline may not prove its advice, so the quality is a note and not part of the name."""
    for shape in ("4x7", "5x6"):
        options = f"-g {shape} --feedback total --threads 1"
        advice = json.loads(mmfast(f"next {options} --json"))
        for command, note in (("next", advice["quality"]), ("rank", "")):
            seconds = least_time(partial(mmfast, f"{command} {options}"), 1)
            yield Row(f"`{command}` on {shape} with total feedback", seconds, note)


def certificates(peers: argparse.Namespace) -> Iterator[Row]:
    """In CPU time. Each release checks the certificate that it wrote."""

    def timed(line: str, folder: str) -> tuple[dict[str, int], float]:
        started = sum(os.times()[2:4])
        output = run(*MMFAST, *line.split(), "--json", folder=Path(folder))
        return json.loads(output), sum(os.times()[2:4]) - started

    draw = random.Random(1)
    words = {"".join(draw.choices("aabcdeeeghiilmnooprsstu", k=5)) for _ in range(800)}
    games = ["-g bulls-and-cows", "-g bulls-and-cows --guesses possible", "-g 4x7"]
    games += ["-g 4x8 --no-repeats", "--words words.txt --feedback per-peg"]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "words.txt").write_text("\n".join(sorted(words)))
        for game in games:
            made, seconds = timed(f"certify {game} --strategy optimal -o proof.json", folder)
            yield Row(f"`certify {game}`: {made['total']:,}", seconds, f"claims: {made['claims']}")
            checked, seconds = timed("verify proof.json", folder)
            yield Row(f"`verify` of that: at least {checked['lower_bound']:,}", seconds)


def back_ends(peers: argparse.Namespace) -> Iterator[Row]:
    """Search 4x7 on one thread. Its counts change only when the search does."""
    # Not at the top, since a baseline runs this script too.
    from mmfast._core import kernels
    from mmfast._core.meter import Meter
    from mmfast._core.scan.choice import scanner_for
    from mmfast._core.search.memo import Memo
    from mmfast._core.search.problem import Problem
    from mmfast._core.search.searcher import Search
    from mmfast.candidates.pool import pool_of

    def solve() -> str:
        candidates = Game(4, 7).start()._candidates()
        problem = Problem(pool_of(candidates), candidates.codes())
        search = Search(problem, scanner_for(problem), Memo(1 << 22), Meter(), 1 << 28)
        total, _ = search.solve(candidates.codes())
        counts = total, search.expansions, search.trials, search.scans
        return "total {:,}: {:,} sets, {:,} guesses, {:,} scans".format(*counts)

    chosen, times = kernels.backend(), {}
    for name in kernels.available():
        kernels.select(name)
        times[name] = least_time(solve, 5)
        row = against(f"Fixed bench, {name}", times[name], *next(iter(times.items())))
        yield row._replace(note=solve())
    kernels.select(chosen)


def proof(position: str) -> Row:
    """The total is part of the row's name, so a baseline must reach it too."""
    line = f"build -g {position} --strategy optimal --threads 1 --json"
    times: list[float] = []
    while sum(times) < 5:  # a short proof is repeated
        started = time.perf_counter()
        output, memory = measured(line)
        times.append(time.perf_counter() - started)
    seconds = min(times)
    return Row(f"Proof of {position}: {json.loads(output)['total']:,}", seconds, memory)


def proofs(*positions: str) -> Benchmark:
    return lambda peers: map(proof, positions)


BENCHMARKS: dict[str, Benchmark] = {
    "super-0,3": proofs("super 11223=0,3"),
    "super-1,2": proofs("super 11223=1,2"),
    "5x6": proofs("5x6"),
    "5x7": proofs("5x7"),
    "growth": proofs("4x6", "4x7", "4x8", "4x9", "4x10", "5x4", "5x5"),
    "branches": proofs(*(f"super 11223={each}" for each in ("3,0", "2,1", "2,0", "1,0"))),
    "limits": proofs("5x6 --max-guesses 6", "4x9 --max-guesses 7", "4x9 --objective worst-case"),
    "win-within": proofs("4x9 --objective win-within --max-guesses 6"),
    "naive-feedback": proofs("5x6 --feedback naive"),
    "exact-feedback": proofs(*(f"{each} --feedback exact" for each in ("4x5", "3x9", "6x3"))),
} | {
    benchmark.__name__: benchmark
    for benchmark in (
        *(exact, threads, minimax_tree, matrix, score_many, start_up),
        *(look_up, off_tree, many, weighted, live_minimax, total_feedback, back_ends),
        certificates,
    )
}


def baseline_rows(python: str, name: str) -> list[Row]:
    """This script, run by the other Python, with nothing on its path but what it has installed."""
    if name in ("back_ends", "score_many", "weighted"):  # a baseline may lack what they call
        return []
    lines = run(python, __file__, "--json", "--only", name, PYTHONPATH="").splitlines()
    return [Row(*json.loads(line)) for line in lines]


def table_line(row: Row, baseline: Row | None) -> str:
    cells = [row.work, row.figures, row.other, row.ratio, "", ""]
    if baseline:
        assert baseline.work == row.work, f"the baseline did other work: {baseline.work}"
        cells[4] = baseline.figures + (f" ({baseline.ratio})" if baseline.ratio else "")
        cells[5] = f"{baseline.seconds / row.seconds:.3g}x" if row.seconds else ""
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--baseline", metavar="PYTHON")
    for peer in ("--mmstrat", "--mikemag"):
        parser.add_argument(peer, type=lambda path: Path(path).resolve(), metavar="PATH")
    parser.add_argument("--only", nargs="+", choices=BENCHMARKS, default=list(BENCHMARKS))
    parser.add_argument("--json", action="store_true", help="print each row as a JSON list")
    arguments = parser.parse_args()
    if not arguments.json:
        print(mmfast("--version"))
        print("| Work | mmfast | Against | mmfast's speed | Baseline | Gain |\n" + "|---" * 6 + "|")
    for name in arguments.only:
        baselines = baseline_rows(arguments.baseline, name) if arguments.baseline else []
        for row, baseline in zip_longest(BENCHMARKS[name](arguments), baselines):
            print(json.dumps(row) if arguments.json else table_line(row, baseline), flush=True)


if __name__ == "__main__":
    main()
