"""Progress, time limits, interruption, checkpoints, quotas, threads and forks."""

import json
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import naive
import pytest
from samples import play, random_position

from mmfast import FormatError, Game
from mmfast._util import machine
from mmfast._util.threads import Threads
from mmfast.solve.exact import split_point, timed
from mmfast.solve.exact.beam import Beam
from mmfast.solve.exact.engine import Engine
from mmfast.solve.objective import Pricing
from mmfast.solve.request import Request
from mmfast.tree import PROVEN

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals or fork")


def start_mmfast(line, *more):
    command = [sys.executable, "-m", "mmfast", *line.split(), *map(str, more)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def wait_for_lines(path, count, process):
    while not path.exists() or path.read_bytes().count(b"\n") < count:
        assert process.poll() is None
        time.sleep(0.01)


def test_progress_brackets_the_total(tmp_path):
    reports = []
    Game().start().build(threads=1, checkpoint=tmp_path / "run", progress=reports.append)
    assert all(report.lower <= 5625 <= (report.upper or 5625) for report in reports)
    assert [report.done for report in reports] == sorted(report.done for report in reports)
    assert (reports[-1].stage, reports[-1].upper) == ("opening 5 of 5", 5625)


def test_out_of_time_the_best_tree_comes_with_a_lower_bound():
    start = Game(5, 7).start()
    strategy = start.build(time=2)
    assert strategy.quality == "best-known"
    assert strategy.lower_bound < start.best().total <= strategy.verify().total


def test_with_time_enough_the_tree_is_proven():
    strategy = Game().start().build(time=600)
    assert (strategy.quality, strategy.total, strategy.lower_bound) == ("optimal", 5625, 5625)
    assert Game().start().build(time=600, objective="worst-case").total == 5626


def test_a_narrow_search_never_poisons_a_proof():
    candidates = Game().start()._candidates()
    with closing(Engine(candidates, Pricing(), Request(), Threads())) as engine:
        beam = Beam(engine, None)
        beam.widen(1, lambda done, steps: None)
        tree = beam.trees()[0]
        assert tree.totals[0] > 5625
        with engine.worker() as worker:
            assert worker.search.solve(engine.secrets) == (5625, True)
    assert not tree.flags[0] & PROVEN
    assert any(flags & PROVEN for flags in tree.flags)


@posix_only
@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_a_search(tmp_path, threads):
    with start_mmfast(
        "build -g 5x8 --threads", threads, "--checkpoint", tmp_path / "run"
    ) as process:
        wait_for_lines(tmp_path / "run", 0, process)
        time.sleep(0.5)
        process.send_signal(signal.SIGINT)
        try:
            _, errors = process.communicate(timeout=30)
        finally:
            process.kill()
    assert (process.returncode, errors) == (130, "mmfast: interrupted\n")


def test_a_killed_proof_resumes_without_redoing_its_work(monkeypatch, tmp_path):
    path = tmp_path / "run"
    with start_mmfast("build -g 4x8 --threads 1 --checkpoint", path) as process:
        wait_for_lines(path, 100, process)
        process.kill()
    path.write_bytes(path.read_bytes()[:-5])  # as if it had died in mid-line
    before = path.read_bytes().splitlines()[1:-1]
    strategy = Game(4, 8).start().build(checkpoint=path, threads=1)
    assert (strategy.total, strategy.quality) == (20471, "optimal")
    after = path.read_bytes().splitlines()[len(before) + 2 :]
    assert after
    assert not {line.split()[0] for line in before} & {line.split()[0] for line in after}


def test_a_resumed_proof_grows_its_tree_from_the_replies_that_won(monkeypatch, tmp_path):
    start, path, works = Game(4, 9).start(), tmp_path / "run", []
    expected = start.build(checkpoint=path, threads=1).export()
    close = Engine.close
    monkeypatch.setattr(Engine, "close", lambda engine: (works.append(engine.work), close(engine)))
    assert start.build(checkpoint=path, threads=1).export() == expected
    monkeypatch.setattr(split_point.SplitPoint, "best_reply", lambda split, branch: None)
    assert start.build(checkpoint=path, threads=1).export() == expected
    assert works[0] < works[1]


def test_a_reply_that_was_recorded_whole_is_not_solved_again_in_parts(monkeypatch, tmp_path):
    start, path = Game().start(), tmp_path / "run"
    with monkeypatch.context() as patch:
        patch.setattr(split_point, "WHOLE_REPLY", 9999)
        start.build(checkpoint=path, threads=1)
    before = path.read_bytes()
    assert start.build(checkpoint=path, threads=1).total == 5625
    assert path.read_bytes() == before


def test_a_checkpoint_for_another_question_is_refused_and_kept(tmp_path):
    path = tmp_path / "run"
    Game(3, 4).start().build(checkpoint=path)
    written = path.read_bytes()
    for position, options in [
        (Game(3, 5).start(), {}),
        (Game(3, 4, guesses="possible").start(), {}),
        (play(Game(3, 4), "112=0,1"), {}),
        (Game(3, 4).start(), {"max_guesses": 4}),
    ]:
        with pytest.raises(FormatError, match="other rules"):
            position.build(checkpoint=path, **options)
    assert path.read_bytes() == written
    path.write_text("my notes")
    with pytest.raises(FormatError, match="not an mmfast checkpoint"):
        Game(3, 4).start().build(checkpoint=path)


def test_one_game_serves_many_threads():
    game = Game()
    moves = [(f"1123={e},{m}", "4456=1,0") for e, m in [(0, 1), (1, 0), (1, 1), (0, 2)]] * 8

    def answers(pair):
        position = play(game, *pair)
        return position.best(), position.best("minimax"), play(game, pair[0]).best()

    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(answers, moves)) == list(map(answers, moves))


def total_of(position):
    return position.build(threads=2).total


@posix_only
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_game_works_after_a_fork():
    start = Game(4, 7).start()
    assert total_of(start) == 11228
    with multiprocessing.get_context("fork").Pool(1) as child:
        assert child.apply_async(total_of, [start]).get(60) == 11228


@pytest.mark.skipif(sys.platform != "linux", reason="needs an enforced address-space limit")
@pytest.mark.skipif("LD_PRELOAD" in os.environ, reason="sanitizers need their address space")
def test_a_failed_allocation_is_one_message():
    program = (
        "import resource, sys; from mmfast.cli import main; import mmfast.solve.dispatch\n"
        "used = int(open('/proc/self/statm').read().split()[0]) * resource.getpagesize()\n"
        "resource.setrlimit(resource.RLIMIT_AS, (used + 30_000_000,) * 2)\n"
        "sys.exit(main('build -g 5x8 --strategy optimal --threads 1 --json'.split()))"
    )
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert (result.returncode, json.loads(result.stdout)["error"]["message"]) == (
        2,
        "out of memory",
    )


@pytest.mark.parametrize("started", [0, 1])
def test_a_thread_that_cannot_start_is_one_message(cli, monkeypatch, tmp_path, started):
    start, threads = threading.Thread.start, []

    def start_a_few(thread):
        if len(threads) == started:
            raise RuntimeError("can't start new thread")
        threads.append(thread)
        start(thread)

    monkeypatch.setattr(threading.Thread, "start", start_a_few)
    result = cli("build -g 4x7 --threads 8 --checkpoint", tmp_path / "run")
    assert (result.status, "fewer threads" in result.err) == (2, True)
    assert not any(thread.is_alive() for thread in threads)


@pytest.fixture
def container(monkeypatch, tmp_path):
    """Lays out control groups for a process on a machine of 64 cores."""

    def lay_out(memberships, files):
        for name, text in {"self": memberships, **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")

    monkeypatch.setattr(machine, "MEMBERSHIPS", str(tmp_path / "self"))
    monkeypatch.setattr(machine, "CGROUPS", str(tmp_path))
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: range(64), raising=False)
    for name in ("memory_size", "_cpu_quota"):  # without their caches
        monkeypatch.setattr(machine, name, getattr(machine, name).__wrapped__)
    return lay_out


@posix_only
@pytest.mark.parametrize(
    ("memberships", "files"),
    [
        ("0::/", {"cpu.max": "250000 100000", "memory.max": 40 << 20}),
        (
            "0::/pod/box",
            {"pod/cpu.max": "300000 100000", "pod/memory.max": 40 << 20}
            | {"pod/box/cpu.max": "max 100000", "pod/box/memory.max": "max"},
        ),
        (
            "4:memory:/docker/unseen\n2:cpu,cpuacct:/job\n1:cpuset:/\n0::/",
            {"cpu/cpu.cfs_quota_us": -1, "cpu/cpu.cfs_period_us": 1000}
            | {"cpu/job/cpu.cfs_quota_us": 3000, "cpu/job/cpu.cfs_period_us": 1000}
            | {"memory/memory.limit_in_bytes": 40 << 20},
        ),
    ],
    ids=["version 2", "nested", "version 1"],
)
def test_the_quotas_of_a_container_are_honoured(container, memberships, files):
    assert (machine.thread_count(), machine.memory_size() > 40 << 20) == (64, True)
    container(memberships, files)
    assert (machine.thread_count(), machine.thread_count(8)) == (3, 8)
    assert (machine.memory_size(), machine.search_memory(1 << 31)) == (40 << 20, 20 << 20)


@pytest.mark.parametrize("seed", range(10))
def test_a_timed_search_of_a_small_position_is_exact(seed):
    game, position, codes = random_position(7000 + seed)
    assert (position.build(time=600).total,) == naive.least_cost(game, codes)


def test_a_time_limit_does_not_drop_the_checkpoint(tmp_path):
    (tmp_path / "run").write_text("my notes")
    with pytest.raises(FormatError, match="not an mmfast checkpoint"):
        Game(4, 11).start().build(time=1, checkpoint=tmp_path / "run")


def test_a_time_limit_never_makes_advice_worse(monkeypatch):
    assert Game.preset("super").start().best("optimal", time=0.1).source == "table"
    monkeypatch.setattr(timed, "GRACE_SECONDS", 0)
    assert play(Game(6, 9), "112233=1,1").best(time=0.01).source == "minimax"
