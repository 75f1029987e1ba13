"""Time and grade `mmfast next` after two random guesses in four large games, on one thread.

    python scripts/benchmark_auto.py [--positions 100] [--baseline OTHER_PYTHON]

Times are those of whole processes, with the reason for the advice. The excess is that of the
advice's total over a beam search of width 16, which a proven total cannot exceed.
The baseline is a Python that has another version of mmfast.
"""

import argparse
import json
import random
import resource
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from statistics import fmean, median

from mmfast import Game, Position
from mmfast._util.threads import Threads
from mmfast.position import unfinished
from mmfast.solve.exact.beam import beam_worker, exact_up_to
from mmfast.solve.exact.engine import Engine
from mmfast.solve.objective import Pricing
from mmfast.solve.request import Request

GAMES = {
    "5x8": Game(5, 8),
    "5x10 --no-repeats": Game(5, 10, repeats=False),
    "4x12": Game(4, 12),
    "6x6": Game(6, 6),
}
WIDTH = 16


def random_positions(game: Game, count: int, seed: int) -> Iterator[Position]:
    draw, codes = random.Random(seed), game.start().candidates()
    for _ in range(count):
        position, (secret, *guesses) = game.start(), draw.sample(codes, 3)
        for guess in guesses:
            position = position.after(guess, game.score(guess, secret))
        yield position


def children_cpu() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def run_next(python: str, name: str, position: Position, *more: str) -> str:
    moves = [f"{guess}={given.exact},{given.misplaced}" for guess, given in position.moves]
    command = [python, "-m", "mmfast", "next", "-g", *name.split(), *moves, "--threads=1", *more]
    if python != sys.executable:
        command.insert(1, "-I")  # so that it does not find this checkout
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def excess(position: Position) -> float:
    advice = position.best(threads=1)
    with (
        closing(Engine(unfinished(position), Pricing(), Request(), Threads())) as engine,
        beam_worker(engine, WIDTH, exact_up_to(WIDTH)) as worker,
    ):
        return (advice.total or float("inf")) / worker.search.solve(engine.secrets)[0] - 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--positions", type=int, default=100, help="of each game")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--baseline", metavar="PYTHON", help="count its proofs too")
    parser.add_argument("--cpu", action="store_true", help="CPU time, for a busy machine")
    arguments = parser.parse_args()
    clock = children_cpu if arguments.cpu else time.perf_counter
    print(f"{'Game':<18} Median  Slowest  Mean excess  Worst excess  Proven  Baseline")
    for name, game in GAMES.items():
        positions = list(random_positions(game, arguments.positions, arguments.seed))
        seconds, excesses, baseline = [], [], "-"
        for position in positions:
            started = clock()
            is_proven = "(proven optimal" in run_next(sys.executable, name, position)
            seconds.append(clock() - started)
            excesses.append(None if is_proven else excess(position))
        if arguments.baseline:
            replies = (run_next(arguments.baseline, name, each, "--json") for each in positions)
            baseline = str(sum(json.loads(reply)["quality"] == "optimal" for reply in replies))
        shares = [share or 0.0 for share in excesses]
        print(
            f"{name:<18} {median(seconds):4.2f} s {max(seconds):6.2f} s {fmean(shares):12.3%} "
            f"{max(shares):13.2%} {excesses.count(None):7} {baseline:>9}",
            flush=True,
        )


if __name__ == "__main__":
    main()
