"""Times the page's search in Chromium, on positions after two guesses.

Usage: python scripts/benchmark_page.py [POSITIONS] [GAME...]

The guesses are drawn at random: from all codes, and then from those that fit the earlier
feedback, as people play. A time runs from the question to the answer, through the page's own
worker. CPU seconds are those of the page's process.
It needs playwright, and Chromium on PATH.
"""

import random
import shutil
import statistics
import sys
import tempfile
from itertools import product
from pathlib import Path

from playwright.sync_api import sync_playwright

import mmfast
import mmfast.page
from mmfast.position import board_of

GAMES = ("classic", "bulls-and-cows", "super")
ASK = """async ([name, moves]) => {
  const rules = readGame(name);
  app.solver.found = [];
  const began = performance.now();
  const advice = await app.solver.next(rules, movesIn({ game: rules.game, moves }));
  return { ...advice, seconds: (performance.now() - began) / 1000 };
}"""
ROW = "{:<16}{:<9}{:>8}{:>6}{:>9}{:>10}{:>11}{:>13}{:>19}{:>15}"


def positions(name, kind, count):
    game, draw = mmfast.Game.preset(name), random.Random(0)
    codes = game.start().candidates()
    while count:
        position, (secret, *guesses) = game.start(), draw.sample(codes, 3)
        for guess in guesses:
            played = guess if kind == "any" else draw.choice(position.candidates())
            if played == secret:
                break
            position = position.after(played, game.score(played, secret))
        else:
            count -= 1
            yield position


def measure(page, cpu_seconds, name, kind, count):
    answers = []
    for position in positions(name, kind, count):
        before = cpu_seconds()
        answer = page.evaluate(ASK, [name, board_of(position).move_list()])
        answer["cpu"] = cpu_seconds() - before
        # Minimax's advice comes with no total, and stands for minimax's tree.
        baseline = position.build("minimax", threads=1).total
        answer["gain"] = 1 - (answer["total"] or baseline) / baseline
        if answer["quality"] == "optimal":
            assert answer["total"] == position.build(threads=1).total, position
        answers.append(answer)
    seconds, cpu, gains = ([each[key] for each in answers] for key in ("seconds", "cpu", "gain"))
    qualities = [each["quality"] for each in answers]
    return (
        *(qualities.count(quality) for quality in ("optimal", "best-known", "heuristic")),
        *(f"{figure:.2f}" for figure in (statistics.median(seconds), max(seconds), max(cpu))),
        sum(gain < 0 for gain in gains),
        f"{statistics.mean(gains):.1%}",
    )


def main(count="200", *names):
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = Path(folder, "solver.html")
        print(f"The page is {mmfast.page.save(path):,} bytes.")
        program = shutil.which("chromium") or shutil.which("google-chrome")
        browser = playwright.chromium.launch(executable_path=program)
        page, session = browser.new_page(offline=True), browser.new_browser_cdp_session()
        page.goto(path.as_uri())

        def cpu_seconds():
            processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
            return sum(each["cpuTime"] for each in processes if each["type"] == "renderer")

        times = "Median, s", "Slowest, s", "Most CPU, s"
        qualities, gains = ("Proven", "Beam", "Minimax"), ("Worse than minimax", "Guesses saved")
        print(ROW.format("Game", "Guesses", *qualities, *times, *gains))
        for name, kind in product(names or GAMES, ("any", "fitting")):
            figures = measure(page, cpu_seconds, name, kind, int(count))
            print(ROW.format(name, kind, *figures), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
