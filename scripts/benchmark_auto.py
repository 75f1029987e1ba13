"""Time and grade `mmfast next` after two random guesses in four large games, on one thread.

    python scripts/benchmark_auto.py [--positions 100] [--baseline OTHER_PYTHON] [--limits]

Times are those of whole processes, with the reason for the advice. The excess is that of the
advice's total over a beam search of width 16, which a proven total cannot exceed.
The baseline is a Python that has another version of mmfast.

--limits asks in a running process, and counts CPU time. It first sets the limit to the worst case
of the unlimited advice. With one guess less, it counts the positions that get a tree, a proof that
none exists, or neither.
"""

import argparse
import json
import random
import resource
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from statistics import fmean, median

from mmfast import Advice, Game, MmfastError, NoStrategyError, Position, UndecidedError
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


def beam_total(position: Position) -> float:
    with (
        closing(Engine(unfinished(position), Pricing(), Request(), Threads())) as engine,
        beam_worker(engine, WIDTH, exact_up_to(WIDTH)) as worker,
    ):
        return engine.total(worker.search.solve(engine.secrets)[0])


def excess(position: Position) -> float:
    return (position.best(threads=1).total or float("inf")) / beam_total(position) - 1


def timed_advice(position: Position, limit: int | None) -> tuple[float, Advice | MmfastError]:
    started = time.process_time()
    try:
        advice: Advice | MmfastError = position.best(threads=1, max_guesses=limit)
    except (NoStrategyError, UndecidedError) as error:
        advice = error
    return time.process_time() - started, advice


def limits(name: str, positions: list[Position]) -> str:
    """Within the worst case of the advice without a limit, and then within one guess less."""
    without, within, answered, slowest, kinds = 0.0, 0.0, 0, 0.0, Counter[str]()
    for position in positions:
        position.count()  # so that neither side pays for listing the candidates
        seconds, free = timed_advice(position, None)
        assert isinstance(free, Advice)
        limit = len(position.moves) + (free.worst or 0)
        more, limited = timed_advice(position, limit)
        without, within = without + seconds, within + more
        answered += isinstance(limited, Advice) and limited.total == free.total
        seconds, tighter = timed_advice(position, limit - 1)
        slowest = max(slowest, seconds)
        kinds["tree" if isinstance(tighter, Advice) else tighter.kind] += 1
    return (
        f"{name:<18} {answered:8} {within / without:5.2f}x {kinds['tree']:7} "
        f"{kinds['no-strategy']:6} {kinds['undecided']:8} {slowest:6.2f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--positions", type=int, default=100, help="of each game")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--baseline", metavar="PYTHON", help="count its proofs too")
    parser.add_argument("--cpu", action="store_true", help="CPU time, for a busy machine")
    parser.add_argument("--limits", action="store_true", help="under a limit on guesses instead")
    arguments = parser.parse_args()
    if arguments.limits:
        print(f"{'Game':<18} Answered   Time  A tree   None  Neither  Slowest")
        for name, game in GAMES.items():
            positions = list(random_positions(game, arguments.positions, arguments.seed))
            print(limits(name, positions), flush=True)
        return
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
