"""The bar that a terminal shows during long work."""

import io
import sys
import time

import pytest

from mmfast import Position
from mmfast.cli import progress_bar
from mmfast.cli.program import main


class Screen(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("command", "method", "stage"),
    [
        ("next", "best", "working"),
        ("rank", "rank", "comparing guesses"),
        ("review", "review", "grading the moves"),
        ("deduce", "deduce", "reasoning"),
    ],
)
def test_work_that_reports_nothing_gets_a_bar(monkeypatch, command, method, stage):
    screen, work = Screen(), getattr(Position, method)

    def slowly(*arguments, **options):
        deadline = time.monotonic() + 30
        while stage not in screen.getvalue():
            assert time.monotonic() < deadline, "no bar was drawn"
            time.sleep(0.01)
        return work(*arguments, **options)

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr(progress_bar, "SILENT_SECONDS", 0)
    monkeypatch.setattr(Position, method, slowly)
    assert main([command, "1123=1,1", "1415=2,1"]) == 0


def test_quick_work_draws_nothing(monkeypatch):
    monkeypatch.setattr(sys, "stderr", screen := Screen())
    monkeypatch.setattr(progress_bar, "SILENT_SECONDS", 600)
    assert (main(["next", "1123=1,1"]), screen.getvalue()) == (0, "")
