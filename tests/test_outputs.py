"""Writing a file loses nothing: neither an input, nor an earlier file, nor the result."""

import errno
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from mmfast import Game, InputError, Strategy
from mmfast._util.files import check_writable
from mmfast._util.strict_json import to_json

FIXTURES = Path(__file__).parent / "fixtures"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell, or links")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("w.txt").write_text("cat\ncot\ndog\n")
    Path("few.txt").write_text("cat\n")
    Path("m.csv").write_text("1123=2,1\n")
    Path("log.jsonl").write_text('["1123=4,0"]\n')
    Game(3, 3).start().build().save("t.json")
    shutil.copy(FIXTURES / "matrix-v1.h5", "m.h5")
    shutil.copy(FIXTURES / "checkpoint-v1.txt", "run.txt")


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def shell(line):
    command = f'mmfast() {{ "{sys.executable}" -m mmfast "$@"; }}; {line}'
    return subprocess.run(["sh", "-c", command], capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize(
    "line",
    [
        "export --words w.txt -o w.txt",
        "build --words w.txt -o w.txt",
        "matrix --words w.txt -o w.txt",
        "export --file m.csv -o m.csv",
        "simulate --file m.csv --csv m.csv",
        "export --from t.json --depth 2 -o t.json",
        "export --from t.json 112=1,0 -o t.json",
        "export --from t.json --format dot -o t.json",
        "export -g 3x3 --objective duel --opponent t.json -o t.json",
        "build -g 3x3 --objective duel --opponent t.json -o t.json",
        "simulate -g 3x3 --objective duel --opponent t.json --csv t.json",
        "simulate -g 3x3 --strategy minimax,t.json --csv t.json",
        "export --words few.txt --guess-words w.txt -o w.txt",
        "certify --words w.txt -o w.txt",
        "matrix -g m.h5 -o m.h5",
        "export -g m.h5 -o m.h5",
        "build -g 2x3 --matrix m.h5 -o m.h5",
        "build -g 3x3 --checkpoint run.txt -o run.txt",
        "build -g 3x3 --checkpoint new.json -o ./new.json",
    ],
)
def test_no_output_replaces_an_input(cli, line):
    before = contents()
    result = cli(line)
    assert (result.status, "would overwrite" in result.err) == (2, True)
    assert contents() == before


@posix_only
@pytest.mark.parametrize(
    "name", ["./w.txt", "soft", "hard", "here/w.txt", "w.txt/", "absent/../w.txt", "{}/w.txt"]
)
def test_an_input_is_known_by_any_name(cli, name):
    Path("soft").symlink_to("w.txt")
    Path("here").symlink_to(".")
    os.link("w.txt", "hard")
    before = contents()
    for command in ("matrix", "export --format json"):  # one reads first, and one checks first
        result = cli(f"{command} --words w.txt -o", name.format(Path.cwd()))
        assert (result.status, "would overwrite" in result.err) == (2, True)
    assert contents() == before


@posix_only
@pytest.mark.parametrize(
    "line", ["export --file - -o m.csv < m.csv", "review --jsonl log.jsonl >> log.jsonl"]
)
def test_the_standard_streams_count_as_files(line):
    before = contents()
    assert shell(f"mmfast {line}").returncode == 2
    assert contents() == before


def test_two_outputs_never_share_a_file(cli):
    pytest.importorskip("matplotlib")
    for plot in ("./both.svg", "both.svg"):
        result = cli("simulate -g 2x2 --csv both.svg --plot", plot)
        assert (result.status, "would overwrite" in result.err) == (2, True)


@pytest.mark.parametrize("format", ["json", "hdf5"])
def test_a_whole_strategy_may_be_rewritten_in_place(cli, format):
    assert cli("export --from t.json -o t.json --format", format).status == 0
    assert Strategy.load("t.json").verify().total == 73


def test_one_command_does_not_bind_the_next(cli):
    assert cli("verify t.json").status == cli("export -g 2x2 -o t.json").status == 0
    Strategy.load("t.json").save("t.json", depth=1)
    assert Strategy.load("t.json").is_cut


@posix_only
@pytest.mark.parametrize(
    "line",
    [
        "echo before > log; {} /dev/stdout >> log; echo after >> log",
        "(echo before; {} /dev/stdout; echo after) > log",
        "(echo before; {} /dev/stdout; echo after) | cat > log",
        "echo before > log; {} /dev/fd/3 3>> log; echo after >> log",
    ],
)
def test_a_descriptor_is_written_where_it_stands(line):
    shell(line.format("mmfast export --from t.json --format json -o"))
    assert Path("log").read_text() == f"before\n{Path('t.json').read_text()}after\n"


@pytest.mark.parametrize("locked", [["replace"], ["replace", "rename"]])
def test_a_result_that_cannot_be_renamed_is_kept(cli, monkeypatch, locked):
    def refuse(source, target):
        raise PermissionError(errno.EACCES, "in use")

    before = contents()
    with monkeypatch.context() as patch:
        for name in locked:
            patch.setattr(os, name, refuse)
        result = cli("build -g 2x3 -o t.json")
    kept = Path(result.err.partition("it is saved as ")[2].strip())
    assert (result.status, Strategy.load(kept).total) == (2, 21)
    assert kept.suffix == (".partial" if "rename" in locked else ".json")
    assert contents() == before | {kept.name: kept.read_bytes()}


@pytest.mark.parametrize("path", ["x" * 300 + ".json", "w.txt/t.json"], ids=len)
def test_a_file_that_cannot_be_made_is_named_before_any_work(cli, monkeypatch, path):
    monkeypatch.setattr("mmfast.Position.build", None)
    result = cli("build -o", path)
    assert (result.status, f"cannot write {path}" in result.err) == (2, True)


def test_a_read_only_folder_is_found_by_trying_it(monkeypatch):
    def refuse(path, mode):
        raise PermissionError(errno.EACCES, "denied")  # which root is never told

    monkeypatch.setattr("mmfast._util.files.open", refuse, raising=False)
    with pytest.raises(InputError, match="the folder is read-only"):
        check_writable("new.json")


def strictly(text):
    return json.loads(text, parse_constant=pytest.fail)


def test_json_has_null_for_what_is_not_finite():
    value = {"text": "Infinity", "numbers": [float("inf"), float("-inf"), float("nan"), 1e300]}
    assert strictly(to_json(value)) == {"text": "Infinity", "numbers": [None, None, None, 1e300]}


@pytest.mark.parametrize("number", ["1e999", "-Infinity", "NaN"])
def test_a_number_that_is_not_finite_never_comes_back_out(cli, number):
    Path("log.jsonl").write_text(f'{{"id": [{number}], "moves": ["1123=4,0"]}}')
    assert strictly(cli("review --jsonl log.jsonl").out)["won"]
    tree = Path("t.json").read_text().replace('"made": {', f'"made": {{"x": {number}, ')
    Path("t.json").write_text(tree)
    assert strictly(cli("export --from t.json").out)["tree"]
    assert cli("export --from t.json -o t.h5").status == 0
    assert not any(word in Path("t.h5").read_bytes() for word in (b"Infinity", b"NaN"))


HALF_WRITTEN = """
import signal, sys
from mmfast._util.files import replacing
if sys.argv[2] == "ignored":
    signal.signal(int(sys.argv[1]), signal.SIG_IGN)
with replacing("w.txt") as file:
    file.write(b"new")
    signal.raise_signal(int(sys.argv[1]))
"""


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
@pytest.mark.parametrize("handling", ["default", "ignored"])
def test_a_signal_leaves_no_partial_file(name, handling):
    number, before = getattr(signal, name), sorted(Path().iterdir())
    ended = subprocess.run(
        [sys.executable, "-c", HALF_WRITTEN, str(number), handling],
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),  # the tests may run under nohup
    )
    wanted = (0, "new") if handling == "ignored" else (-number, "cat\ncot\ndog\n")
    assert (ended.returncode, Path("w.txt").read_text()) == wanted
    assert sorted(Path().iterdir()) == before


def test_writing_leaves_the_signals_as_they_were():
    before = signal.getsignal(signal.SIGTERM)
    check_writable("new.json")
    assert signal.getsignal(signal.SIGTERM) == before


@posix_only
@pytest.mark.parametrize(
    "line",
    ["next --file", "verify", "next --words", "next", "puzzle -o", "page -o"],
)
def test_control_characters_do_not_reach_the_terminal(cli, line):
    result = cli(line, "a\x1b[2J\x07\r\x9b\u202e.txt")
    assert "a\\x1b[2J" in result.out + result.err
    assert (result.out + result.err).replace("\n", "").isprintable()


def test_a_line_feed_in_a_name_does_not_start_a_line(cli):
    assert cli("next --file", "a\nb.txt").err.count("\n") == 1
