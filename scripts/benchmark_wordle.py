"""Measure the search with a mark for each peg, on one thread, beside Alex Selby's solver.

    python scripts/benchmark_wordle.py [--lists ANSWERS GUESSES] [--selby PATH] [--only NAME ...]
                                       [--baseline PYTHON]

The lists have a word a line, and the second holds the first. Without them, as many words as
Wordle has are made up. --selby is the program of alex1770/wordle; without it, a row shows
mmfast's time alone. Every time is that of a whole process, which reads the lists from disk.
--baseline is a Python with another mmfast installed, which then does the whole proof too.
"""

import argparse
import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from benchmark_auto import beam_total

from mmfast import Game

SAMPLED_EVERY = 500  # Selby's whole proof takes hours, so it is timed on a share of the openings
OPENINGS = 100
HARD = "--guesses", "hard"
GUESS_WEIGHT = 0.01

Words = tuple[object, ...]


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


class Bench:
    def __init__(self, arguments: argparse.Namespace, folder: Path) -> None:
        self.arguments = arguments
        self.folder = folder
        self.answers, self.guesses = arguments.lists or made_up_lists(folder)
        self.words = self.guesses.read_text().split()

    def proof(self) -> Iterator[str]:
        return self.whole_proof("The whole proof", (), ())

    def hard_proof(self) -> Iterator[str]:
        return self.whole_proof("Hard mode within six", (*HARD, "--max-guesses", 6), ("-H",))

    def whole_proof(self, name: str, ours: Words, theirs: Words) -> Iterator[str]:
        run, result = self.mmfast("build", "--strategy", "optimal", *ours)
        assert result["quality"] == "optimal"
        yield f"{name}, {result['total']}: {run.seconds:.1f} s, {run.megabytes:.0f} MB"
        if self.arguments.baseline and not ours:
            other, its_result = self.mmfast(
                "build", "--strategy", "optimal", python=self.arguments.baseline
            )
            assert its_result["total"] == result["total"]
            yield beside(other.seconds, run.seconds, "Baseline")
        if self.arguments.selby:
            sample = f"{self.guesses},0,{SAMPLED_EVERY}"
            output = self.selby(*theirs, "-s", "-b", result["total"], "-t", sample).output
            each = statistics.fmean(map(float, re.findall(r"dCPU = *([\d.]+)", output)))
            yield beside(each * len(self.words), run.seconds) + f", from {each:.2f} s an opening"

    def first(self) -> Iterator[str]:
        word = "crane" if "crane" in self.words else self.answers.read_text().split()[0]
        runs = [self.mmfast("build", "--first", word) for _ in range(5)]
        seconds, total = min(run.seconds for run, _ in runs), runs[0][1]["total"]
        yield f"build --first {word}, {total}: {seconds:.3f} s"
        if self.arguments.selby:
            theirs = self.selby("-w", word)
            assert f"score = {total}" in theirs.output
            yield beside(theirs.seconds, seconds)

    def next(self) -> Iterator[str]:
        yield self.after_openings("next")[0]

    def hard_next(self) -> Iterator[str]:
        yield self.after_openings("next in hard mode", *HARD)[0]

    def weighted_next(self) -> Iterator[str]:
        """The answers follow Zipf's law, as the frequencies of words do, in a random order."""
        answers, weights = self.answers.read_text().split(), self.folder / "weights.txt"
        random.Random(self.arguments.seed).shuffle(answers)
        weights.write_text("".join(f"{w} {10**7 // (10 + n)}\n" for n, w in enumerate(answers)))
        for name, pool in ("", ()), (", hard mode", HARD):
            yield self.after_openings(f"next with weights{name}", "--weights", weights, *pool)[0]

    def guess_weight_next(self) -> Iterator[str]:
        for pool in "legal", "hard":
            options = "--guess-weight", GUESS_WEIGHT, "--guesses", pool
            line, results = self.after_openings(f"next with guess words too, {pool}", *options)
            lists = {"words": self.answers, "guess_words": self.guesses}
            game = Game(**lists, feedback="per-peg", guesses=pool, guess_weight=GUESS_WEIGHT)
            excesses = [
                result["total"] / beam_total(game.start().after(move)) - 1
                for move, result in results.items()
                if result["quality"] != "optimal"
            ]
            yield f"{line}, the others at most {max(excesses, default=0):.2%} over a wide beam"

    def after_openings(self, name: str, *options: object) -> tuple[str, dict[str, Any]]:
        """Each opening is a random word, scored against a random answer."""
        draw, answers = random.Random(self.arguments.seed), self.answers.read_text().split()
        game = Game(words=self.words, feedback="per-peg")
        guesses = draw.sample(self.words, OPENINGS)
        moves = [f"{guess}={game.score(guess, draw.choice(answers))}" for guess in guesses]
        runs = {move: self.mmfast("next", move, *options) for move in moves}
        times = [run.seconds for run, _ in runs.values()]
        proven = sum(result["quality"] == "optimal" for _, result in runs.values())
        line = (
            f"{name}, after {OPENINGS} openings: median {statistics.median(times):.2f} s, "
            f"slowest {max(times):.2f} s, {proven} proven"
        )
        return line, {move: result for move, (_, result) in runs.items()}

    def start(self) -> Iterator[str]:
        for name, limit in ("", ()), (" within six", ("--max-guesses", 6)):
            runs = [self.mmfast("next", *limit) for _ in range(3)]
            advice = "{guess}, {total}, {quality}".format(**runs[0][1])
            yield f"next at the start{name}, {advice}: {min(run.seconds for run, _ in runs):.2f} s"

    def mmfast(self, *words: object, python: str = sys.executable) -> tuple[Run, dict[str, Any]]:
        game = "--words", self.answers, "--guess-words", self.guesses, "--feedback", "per-peg"
        run = self.run(python, "-m", "mmfast", *words, *game, "--threads", 1, "--json")
        return run, json.loads(run.output)

    def selby(self, *words: object) -> Run:
        return self.run(self.arguments.selby, "-h", self.answers, "-a", self.guesses, *words)

    def run(self, *command: object) -> Run:
        started = time.perf_counter()
        words = list(map(str, command))
        with subprocess.Popen(words, stdout=subprocess.PIPE, text=True, cwd=self.folder) as process:
            output = process.stdout.read() if process.stdout else ""
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"failed: {' '.join(words)}")
        wall, cpu = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
        megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
        return Run(cpu if self.arguments.cpu else wall, megabytes, output)


def beside(theirs: float, ours: float, name: str = "Selby") -> str:
    return f"    {name}: {theirs:,.1f} s, {theirs / ours:,.{0 if theirs > 10 * ours else 2}f}x"


def made_up_lists(folder: Path) -> tuple[Path, Path]:
    draw = random.Random(0)
    letters = {"C": "ssssrrrtttlllnnddccppmmhhggbbkkwfvzjx", "V": "eeeeeaaaaaoooiiiuuy"}
    words: dict[str, None] = {}
    while len(words) < 12_972:
        shape = draw.choice(["CVCVC", "CCVCC", "CVCCV", "CVVCC", "CCVVC", "CCVCV", "VCCVC"])
        words["".join(draw.choice(letters[kind]) for kind in shape)] = None
    paths = folder / "answers.txt", folder / "guesses.txt"
    for path, count in zip(paths, (2315, len(words)), strict=True):
        path.write_text("\n".join(sorted(list(words)[:count])) + "\n")
    return paths


def main() -> None:
    def path(text: str) -> Path:
        return Path(text).resolve()

    rows = ["start", "first", "next", "proof", "hard_next", "hard_proof"]
    rows += ["weighted_next", "guess_weight_next"]
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--lists", nargs=2, type=path, metavar=("ANSWERS", "GUESSES"))
    parser.add_argument("--selby", type=path)
    parser.add_argument("--baseline", metavar="PYTHON")
    parser.add_argument("--only", nargs="+", choices=rows, default=rows)
    parser.add_argument("--seed", type=int, default=0, help="draws the openings")
    parser.add_argument("--cpu", action="store_true", help="time the processor, not the clock")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(arguments, Path(folder))
        for row in arguments.only:
            for line in getattr(bench, row)():
                print(line, flush=True)


if __name__ == "__main__":
    main()
