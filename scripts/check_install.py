"""Tries an installed mmfast as a user would: tables, search, exports, and every command.

It needs no test tools. Any arguments are the back ends that must be found, fastest first.
"""

import io
import json
import platform
import re
import subprocess
import sys
import sysconfig
import tempfile
from contextlib import chdir, redirect_stdout
from importlib.metadata import metadata
from importlib.resources import files
from pathlib import Path

import h5py
import numpy as np

import mmfast
from mmfast._core import kernels
from mmfast._util.machine import in_bytes, memory_size, thread_count
from mmfast.cli import program
from mmfast.export.formats import EXTENSIONS

CHECKOUT = Path(__file__).resolve().parent.parent
CLASSIC_TOTAL = 5625  # Koyama and Lai, 1993
# In this order, since some read what others write. `serve` needs an extra, and has its own tests.
COMMAND_LINES = [
    "next 1123=1,1 1415=0,2",
    "candidates --file moves.txt",
    "score 1123 1415",
    "profile 1123",
    "rank -g 3x3",
    "review 1123=2,2 1213=4,0",
    "deduce -g 3x10 682=1,0 614=0,1 206=0,2 738=0,0 780=0,1",
    "puzzle -g 3x3 --count 2 -o sheet.txt",
    "deduce --file sheet.txt",
    "puzzle -g 3x3 --explain -o sheet.html",
    "play -g 1x2",
    "build -g 3x3 -o tree.h5",
    "export --from tree.h5 -o tree.json",
    "verify tree.json",
    "certify -g 3x3 -o proof.json",
    "verify proof.json",
    "matrix -g 3x3 -o matrix.h5",
    "next -g matrix.h5",
    "simulate -g 3x3 --csv figures.csv",
    "page -o solver.html",
    "tables",
    "completion bash",
    "completion zsh",
]


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        sys.exit(f"{what}: found {found!r}, not {wanted!r}")


def command(*arguments: str) -> dict:
    line = [sys.executable, "-m", "mmfast", *arguments, "--json"]
    return json.loads(subprocess.run(line, stdout=subprocess.PIPE, check=True).stdout)


def check_contents() -> None:
    expect("imported from the checkout", Path(mmfast.__file__).is_relative_to(CHECKOUT), False)
    description = metadata("mmfast")["Description"]
    expect("the description's first line", description.splitlines()[0], "# mmfast")
    expect("its relative links", re.findall(r"]\((?!https?:)[^)]*", description), [])
    package = files("mmfast")
    for table in (CHECKOUT / "tables").glob("*.h5"):
        expect(f"{table.name} installed", (package / "_tables" / table.name).is_file(), True)
    source = CHECKOUT / "src" / "mmfast"
    for path in source.rglob("*.*"):
        if path.suffix in {".py", ".pyi", ".typed", ".json", ".html", ".css", ".js"}:
            name = path.relative_to(source).as_posix()
            expect(f"{name} installed", (package / name).is_file(), True)


def check_answers(folder: Path) -> None:
    game = mmfast.Game.preset("classic")
    advice = command("next")
    expect("look-up", (advice["source"], advice["total"]), ("table", CLASSIC_TOTAL))

    strategy = game.start().build(threads=2)
    expect("search", (strategy.source, strategy.total), ("search", CLASSIC_TOTAL))

    for extension in EXTENSIONS:
        path = folder / f"stratégie{extension}"
        strategy.save(path)
        expect(f"{path.name} holds a whole tree", path.stat().st_size > 1296, True)
    for name in ("stratégie.json", "stratégie.h5"):
        expect(name, mmfast.Strategy.load(folder / name).verify().total, CLASSIC_TOTAL)

    game.save_matrix(folder / "matrix.h5")
    loaded = mmfast.FeedbackMatrix.load(folder / "matrix.h5")
    expect("matrix read back", np.array_equal(loaded.feedback, game.matrix().feedback), True)


def check_commands() -> None:
    tried = {line.split()[0] for line in COMMAND_LINES}
    expect("commands left out", set(program.COMMANDS) - tried, {"serve"})
    Path("moves.txt").write_text("# début\n1123=1,1\n", "cp1252")
    sys.stdin = io.TextIOWrapper(io.BytesIO(b"1\n2\n"))
    for line in COMMAND_LINES:
        if line.split()[0] in program.COMMANDS:
            with redirect_stdout(io.StringIO()):
                expect(f"the status of {line}", program.main(line.split()), 0)

    with h5py.File("tree.h5", "r+") as file:  # which breaks its seal
        file.attrs["note"] = "mine"
    expect("a file that h5py changed", mmfast.Strategy.load("tree.h5").total, 73)
    Path("link.txt").hardlink_to("moves.txt")
    with redirect_stdout(io.StringIO()):
        status = program.main(["export", "--json", "--file", "moves.txt", "-o", "link.txt"])
    expect("the status of overwriting an input", status, 2)


def main(backends: list[str]) -> None:
    if backends:
        expect("back ends", kernels.available(), backends)
    check_contents()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        check_answers(Path(folder))
        check_commands()
    if sysconfig.get_config_var("Py_GIL_DISABLED"):  # importing an unprepared module turns it on
        expect("whether the GIL is on", sys._is_gil_enabled(), False)
    print(
        f"mmfast {mmfast.__version__} works on {platform.system()} {platform.machine()}:"
        f" Python {platform.python_version()}, NumPy {np.__version__}, h5py {h5py.__version__},"
        f" back ends {', '.join(kernels.available())},"
        f" {thread_count()} threads, {in_bytes(memory_size())}"
    )


if __name__ == "__main__":
    main(sys.argv[1:])
