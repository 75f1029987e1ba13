"""Threads that share games and positions get the answers that one thread gets.

These matter most on free-threaded Python, where scripts/check_platforms.sh runs them.
"""

import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import pytest

from mmfast import Game, simulate

THREADS = 6


def at_once(work):
    ready = Barrier(THREADS)

    def run(_):
        ready.wait()
        return work()

    with ThreadPoolExecutor(THREADS) as threads:
        return list(threads.map(run, range(THREADS)))


@pytest.mark.parametrize(
    ("game", "move", "work"),
    [
        ((4, 7), "1123=1,1", lambda at: at.build(threads=2).total),
        ((4, 5), "1123=0,1", lambda at: at.build(objective="worst-case").histogram),
        ((5, 7), "11223=1,2", lambda at: at.best("entropy", threads=2).guess),
        ((9, 10), "001122334=2,3", lambda at: (at.count(), at.candidates(3))),
        ((7, 9), "1122334=1,2", lambda at: simulate(at, "random", games=30, threads=2).histogram),
        ((4, 6), "1123=0,1", lambda at: str(at.deduce())),
    ],
)
def test_a_position_may_be_shared(game, move, work):
    shared = Game(*game).start().after(move)
    assert at_once(lambda: work(shared)) == [work(Game(*game).start().after(move))] * THREADS


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="this Python has a GIL")
def test_a_shared_search_leaves_the_gil_off():
    assert Game(4, 7).start().build(threads=4).total == 11228
    assert not sys._is_gil_enabled()


def test_the_first_searches_of_a_process_may_start_together():
    """They race to fill the caches that all searches share."""
    script = """
import sys, mmfast
from test_threads import at_once
sys.setswitchinterval(1e-6)
start = lambda: mmfast.Game(5, 5).start().after("11223=1,1")
assert at_once(lambda: start().build(threads=1).total) == [start().build().total] * 6
"""
    subprocess.run([sys.executable, "-c", script], check=True, cwd=Path(__file__).parent)
