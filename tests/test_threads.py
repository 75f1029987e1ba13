"""Threads that share games and positions get the answers that one thread gets.

These matter most on free-threaded Python, where scripts/check_platforms.sh runs them.
"""

import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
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
