"""Fuzz mmfast's readers with atheris (pip install atheris), under caps on memory and time.

    python scripts/fuzz.py TARGET...|all [SECONDS]

Any error but an MmfastError is a finding. So is output that is not strict JSON, and an input
that takes over 20 s or 1 GiB.
"""

import io
import json
import multiprocessing
import os
import pkgutil
import sys
import tempfile
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout, suppress
from importlib import import_module
from pathlib import Path

import atheris
import h5py
import numpy as np

READERS = ("mmfast.parse", "mmfast.storage", "mmfast.analysis")

with atheris.instrument_imports(include=["mmfast"]):
    import mmfast
    from mmfast.cli import main as run_command
    from mmfast.storage import seal

    for found in pkgutil.walk_packages(mmfast.__path__, "mmfast."):
        if found.name.startswith(READERS):
            import_module(found.name)

FIXTURES = Path(__file__).resolve().parent.parent / "tests" / "fixtures"
INPUT = Path("input")  # in the target's own folder
SMALL = mmfast.Game(2, 3).start().build()
GAMES = [
    mmfast.Game(),
    mmfast.Game(3, symbols="red,green,blue"),
    mmfast.Game(3, 10, leading_zero=False, feedback="total"),
    mmfast.Game(2, symbols="=,+,-,?", feedback="exact"),
    mmfast.Game(4, 4, feedback="naive"),
    mmfast.Game(words=["crane", "guess", "black"]),
    mmfast.Game(words=["4*7=28", "6*7=42"], feedback="per-peg"),
    mmfast.Game(words=["crane", "slate", "eerie"], feedback="per-peg"),
    mmfast.Game.from_function(["1", "2", "10"], lambda a, b: "low" if a < b else "high"),
]


def command(*words: str) -> None:
    with redirect_stdout(io.StringIO()) as output, redirect_stderr(io.StringIO()):
        run_command(words)
    for line in output.getvalue().split("\n")[:-1]:
        json.loads(line, parse_constant=not_json)


def not_json(constant: str) -> None:
    raise AssertionError(f"the output holds {constant}")


def commands(*lines: str) -> Callable[[], None]:
    def run() -> None:
        for line in lines:
            command(*line.split())

    return run


def typed() -> str:
    return INPUT.read_bytes().decode(errors="surrogateescape")


def move() -> None:
    for game in GAMES:
        with suppress(mmfast.MmfastError):
            game.start().after(typed()).count()


def marks() -> None:
    declared, _, played = typed().partition("\n")
    mmfast.Game(3, 4, marks=declared).start().after(played).count()


def move_file() -> None:
    for game in GAMES:
        with suppress(mmfast.MmfastError):
            game.start().after_file(INPUT).count()


def word_list() -> None:
    for settings in (
        {"words": INPUT},
        {"words": INPUT, "pegs": 3},
        {"words": INPUT, "accents": "fold"},
        {"words": ["crane"], "guess_words": INPUT},
    ):
        with suppress(mmfast.MmfastError):
            mmfast.Game(**settings).start().count()


def game_file() -> None:
    Path("game.toml").write_bytes(INPUT.read_bytes())
    command("score", "--json", "-g", "game.toml", "12", "21")


def strategy() -> None:
    loaded = mmfast.Strategy.load(INPUT)
    repr(loaded)
    loaded.advise(loaded.position)
    loaded.verify().as_dict()
    loaded.export("text")
    json.loads(loaded.export(), parse_constant=not_json)


def resealed_strategy() -> None:
    """With its checksum mended, so that the damage reaches what lies behind it."""
    file = io.BytesIO(INPUT.read_bytes().ljust(seal.BLOCK_SIZE, b"\0"))
    checksum = seal._checksum(file)
    INPUT.write_bytes(seal.HEAD.pack(seal.MAGIC, checksum) + file.getvalue()[seal.HEAD.size :])
    strategy()


def matrix() -> None:
    assert mmfast.Game(2, 3).start().build(matrix=INPUT).total == 21


def own_matrix() -> None:
    """Sound HDF5 that holds whatever the input's JSON says. Its seal spares a process each time."""
    try:
        contents = dict(json.loads(INPUT.read_bytes()))
        with h5py.File("own.h5", "w", userblock_size=seal.BLOCK_SIZE) as file:
            for name, value in contents.items():
                (file.attrs if name[0] == "@" else file)[name.lstrip("@")] = value
    except Exception:
        return
    with Path("own.h5").open("r+b") as file:
        seal.seal(file, "matrix", 2, [])
    start = mmfast.Game.from_matrix("own.h5").start()
    assert np.size(mmfast.FeedbackMatrix.load("own.h5").feedback)
    start.build("minimax").verify()


def checkpoint() -> None:
    assert mmfast.Game(3, 3).start().build(checkpoint=INPUT, threads=1).total == 73


def fixture(name: str) -> bytes:
    return (FIXTURES / name).read_bytes()


def certificate() -> bytes:
    command("certify", "-g", "3x3", "-o", "seed.json", "--json")
    return Path("seed.json").read_bytes()


MOVES = ["1123=1,2", "(1 1 2 3)=1 bull 2 cows", "red red blue=BWW", "042=2/3", "crane=BYBBG"]
MOVES += ["slate=⬛🟨🟩⬛⬛", "1234=two digits are correct but wrongly placed", "2=low"]
MOVE_FILES = ["# a\r\n1123=1A1B\r\n", "Game\nGuess;Black;White\n1123;1;1\n", "Guess: 1234 - ++\n"]
MOVE_FILES += ["#,Guess,rightPlace,wrongPlace\n1,1123,1,1\n", "crane BYBBG\n123 Likeness=2\n"]
MOVE_FILES += [
    ">CRANE\n>Entry denied.\n>1/5 correct.\n",
    "- **Clue 1:** 1 2 3\nBulls: 1\nCows: 0\n",
]
MOVE_FILES += [
    "Wordle 1,001 2/6\n⬛🟨🟩⬛⬛\n:green_square:YBBB\ncrane slate\n",
    "x;y;z\n1123;0;1\n",
]
WORD_LISTS = ["word\ncrane\nslate\n", "1,abc\n2,abd\n", b"\xff\xfea\0b\0", '["abc", "abd"]']
WORD_LISTS += ['{"crane": 1, "slate": 2}', "2\ncrane/SM\ncat/S\n", "crane\t120\nslate\t7\n"]
WORD_LISTS += ['const W = ["crane", /* "x" */ \'slate\'];', "My list\n1. crane\n2. slate\n"]
WORD_LISTS += ['[{"word": "cat", "n": 1}, {"word": "cót", "n": 2}]', "4*7=28\n24/8=3\n"]
GAME_FILES = ['pegs = 2\ncolors = 3\nrepeats = false\nmarks = ["R", "W"]\n']
TREES = [SMALL.export(format) for format in ("knuth", "csv", "text")]
TREES += ["12\n12,11\n12,13\n12,21\n", "12 BB1 33 GG2\n   GG1\n   YY1 21 GG2\n"]
OWN_MATRICES = [
    '{"secrets": ["a", "b"], "feedback": [[1, 0], [0, 1]], "outcomes": ["no", "yes"]}',
    '{"secrets": [[0], [1]], "guesses": [[0], [1], [2]], "@symbols": ["x", "y", "z"],'
    ' "@guesses": "possible", "@version": 2, "feedback": [[9, 0], [3, 9], [1, 2]]}',
    '{"game": "{\\"pegs\\": 1, \\"symbols\\": \\"ab\\"}", "secrets": [[0], [1]],'
    ' "guesses": [[0], [1]], "outcomes": [[0, 0], [1, 0]], "feedback": [[1, 0], [0, 1]]}',
]
LOGS = [
    '{"id": 1e9, "moves": ["12=1,0", {"guess": "13", "feedback": "win"}]}\n["11=0,0"]\n',
    '[{"model": "m", "target": [1, 3], "history": [[1, 2], "13"]}]',
    '{"game": "2x2", "turns": [{"guess": [1, 2], "feedback": {"black": 1, "white": 0}}]}\n',
]
LOGS += ['{"config": {"num_colors": 3}, "games": [{"guesses": ["12"], "results": [[1.0, 0]]}]}']
# A seed is text, bytes, or a function that makes them.
TARGETS = {
    "move": (move, MOVES),
    "marks": (marks, ["pico,fermi\n123=pico fermi", "R,W\n112=RWW", "●,○\n112=1● 2○"]),
    "move-file": (move_file, MOVE_FILES),
    "word-list": (word_list, WORD_LISTS),
    "game-file": (game_file, GAME_FILES),
    "json": (
        strategy,
        [fixture("strategy-v1.json"), *(g.start().build("minimax").export() for g in GAMES[-2:])],
    ),
    "tree": (
        commands("verify --json -g 2x3 input", "verify --json -g 2x3 --feedback per-peg input"),
        TREES,
    ),
    "certificate": (commands("verify --json input"), [certificate]),
    "log": (commands("review -g 2x3 --jsonl input"), LOGS),
    "hdf5": (resealed_strategy, [fixture("strategy-v1.h5")]),
    "unsealed-hdf5": (strategy, [fixture("strategy-v1.h5")]),
    "matrix": (matrix, [fixture("matrix-v1.h5")]),
    "own-matrix": (own_matrix, OWN_MATRICES),
    "checkpoint": (checkpoint, [fixture("checkpoint-v1.txt")]),
}


def fuzz(folder: Path, seconds: str) -> None:
    read, seeds = TARGETS[folder.name]
    (folder / "corpus").mkdir(parents=True)
    os.chdir(folder)
    log = os.open("log", os.O_WRONLY | os.O_CREAT)
    os.dup2(log, 1)
    os.dup2(log, 2)
    for number, seed in enumerate(seeds):
        data = seed() if callable(seed) else seed
        Path("corpus", str(number)).write_bytes(data.encode() if isinstance(data, str) else data)

    def try_input(data: bytes) -> None:
        INPUT.write_bytes(data)
        with suppress(mmfast.MmfastError):
            read()

    warnings.simplefilter("ignore", mmfast.InputWarning)
    caps = ["-timeout=20", "-rss_limit_mb=1024", f"-max_total_time={seconds}"]
    atheris.Setup([sys.argv[0], "corpus", *caps], try_input)
    atheris.Fuzz()


def main(names: list[str]) -> bool:
    seconds = names.pop() if names and names[-1].isdecimal() else "60"
    names = list(TARGETS) if names == ["all"] else names
    if not names or set(names) - set(TARGETS):
        sys.exit(f"{__doc__}\nTargets: {', '.join(TARGETS)}")
    folder, failed = Path(tempfile.mkdtemp(prefix="mmfast-fuzz-")), False  # it keeps the findings
    for name in names:  # libFuzzer ends its process
        child = multiprocessing.get_context("fork").Process(
            target=fuzz, args=(folder / name, seconds)
        )
        child.start()
        child.join()
        log = folder / name / "log"
        last = log.read_text(errors="replace").splitlines()[-1]
        print(f"{name}: {f'FOUND a fault: see {log}' if child.exitcode else last}", flush=True)
        failed |= child.exitcode != 0
    return failed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
