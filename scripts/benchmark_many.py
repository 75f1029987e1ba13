"""Time `best_many` against a loop of `best`, on positions of one to four random guesses.

    python scripts/benchmark_many.py [--baseline PYTHON] [--games NAME...] [--positions 100000]

--baseline is a Python with another mmfast installed, whose `best` makes a loop too. Each run is
a process of its own, and starts from lists of moves. Times on one thread are CPU times.
"""

import argparse
import hashlib
import json
import os
import random
import resource
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import islice
from typing import Any

from mmfast import Advice, Game

Moves = list[tuple[str, Any]]


def random_games(game: Game, seed: int) -> Iterator[Moves]:
    draw, codes = random.Random(seed), game.start().candidates()
    while True:
        secret, *guesses = draw.sample(codes, 1 + draw.randint(1, 4))
        yield [(guess, game.score(guess, secret)) for guess in guesses]


def best_after(game: Game, moves: Moves) -> Advice:
    position = game.start()
    for guess, feedback in moves:
        position = position.after(guess, feedback)
    return position.best()


def work(kind: str, game: Game, count: int, seed: int, threads: int) -> dict[str, Any]:
    if kind == "stream":
        advice, peaks = game.best_many(random_games(game, seed), threads=threads), []
        for more in (count, 9 * count):
            sum(1 for _ in islice(advice, more))
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
            peaks.append(peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024))
        return {"peaks": peaks}
    games = list(islice(random_games(game, seed), count))
    started, started_cpu = time.perf_counter(), time.process_time()
    if kind == "loop":
        advice = (best_after(game, moves) for moves in games)
    else:
        advice = game.best_many(games, threads=threads)
    answers = [(each.guess, each.total, each.worst, each.quality, each.source) for each in advice]
    return {
        "cpu": time.process_time() - started_cpu,
        "wall": time.perf_counter() - started,
        "totals": sum(total for _, total, *_ in answers if total),
        "digest": hashlib.sha256(repr(answers).encode()).hexdigest(),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--baseline", metavar="PYTHON")
    parser.add_argument("--games", nargs="+", default=["classic", "bulls-and-cows"])
    parser.add_argument("--positions", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--work", nargs=3, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    count, seed = arguments.positions, arguments.seed
    if arguments.work:
        kind, name, threads = arguments.work
        print(json.dumps(work(kind, Game.preset(name), count, seed, int(threads))))
        return

    def run(kind: str, name: str, threads: int = 1, python: str = sys.executable) -> Any:
        options = f"--positions {count} --seed {seed} --work {kind} {name} {threads}".split()
        environment = os.environ | ({} if python == sys.executable else {"PYTHONPATH": ""})
        return json.loads(subprocess.check_output([python, __file__, *options], env=environment))

    for name in arguments.games:
        one, two, loop = run("many", name), run("many", name, 2), run("loop", name)
        assert one["digest"] == two["digest"] == loop["digest"], "the advice differs"
        print(f"{name}, {count:,} positions: {one['cpu']:.2f} s on one thread")
        print(f"  a loop of best: {loop['cpu']:.2f} s, {loop['cpu'] / one['cpu']:.3g}x")
        if arguments.baseline:
            old = run("loop", name, python=arguments.baseline)
            # It may break ties in another way, but it should reach the same totals.
            totals = f"totals {old['totals']:,} against {one['totals']:,}"
            ratio = old["cpu"] / one["cpu"]
            print(f"  the baseline's loop: {old['cpu']:.2f} s, {ratio:.3g}x, {totals}")
        print(f"  two threads: {two['wall']:.2f} s, {one['wall'] / two['wall']:.3g}x one thread")
        early, late = run("stream", name, 2)["peaks"]
        print(f"  peak memory: {early:.0f} MB, and {late:.0f} MB after {10 * count:,}", flush=True)


if __name__ == "__main__":
    main()
