"""The strategy tree on paper, in Chromium's print layout."""

import naive
import pytest
from outside import browsing, visiting

import mmfast.page
from mmfast import Game

PAPER = {"viewport": {"width": 703, "height": 1000}, "offline": True}  # A4, less its margins
# Each block as its first guess and a tree of {feedback: [guess, what follows]}.
BLOCKS = """() => {
  const linesIn = (items) => Object.fromEntries(items.map((item) => {
    const [line, ...nested] = item.matches(".entry") ? [item] : item.children;
    const [feedback, code, end] = line.children;
    return [feedback.textContent, [code.dataset.code, end?.textContent ?? linesIn(nested)]];
  }));
  return [...document.querySelectorAll(".block")].map((block) => [
    block.querySelector("h3 .code").dataset.code,
    linesIn([...block.querySelectorAll(":scope > .entry, :scope > div")]),
  ]);
}"""
# The codes that are not on one line, or that run out of their column.
BROKEN = """() => [...document.querySelectorAll("#tree-view .code")].filter((code) => {
  const [first, last] = [code.firstChild, code.lastChild].map((peg) => peg.getBoundingClientRect());
  const line = code.parentElement;
  return Math.abs(first.top - last.top) > 1 || line.scrollWidth > line.clientWidth;
}).map((code) => code.dataset.code)"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    mmfast.page.save(folder / "solver.html")
    Game.preset("bulls-and-cows").start().strategy().save(folder / "cut.html", depth=2)
    return folder


@pytest.fixture(scope="module")
def player(folder):
    address = (folder / "solver.html").as_uri()
    with browsing() as browser, visiting(browser, address, **PAPER) as player:
        yield player


def printed(player):
    """The text that would be printed. No code in it may be broken."""
    player.page.emulate_media(media="print")
    text, broken = player.text("#tree-view"), player.page.evaluate(BROKEN)
    player.page.emulate_media(media="null")
    assert broken == []
    return text


def guesses_needed(blocks, secret):
    """Plays from the sheet as its reader would. None if the sheet stops first."""
    (guess, lines), count = blocks[0], 1
    while guess != secret:
        if lines == "…":
            return None
        if isinstance(lines, str):
            played, lines = blocks[int(lines.removeprefix("see ")) - 1]
            assert played == guess
        (guess, lines), count = lines[naive.score(guess, secret)], count + 1
    return count


def test_the_sheet_wins_the_games_that_it_says(player):
    secrets = naive.secrets(Game())
    player.open("view=tree")
    blocks = player.page.evaluate(BLOCKS)
    wins = sum(guesses_needed(blocks, secret) is not None for secret in secrets)
    assert f"stops after 3 guesses, which find {wins} of the 1,296 codes" in printed(player)
    assert "at worst" not in printed(player)

    choice = player.page.get_by_label("How much to print")
    whole = choice.locator("option", has_text="the whole game").get_attribute("value")
    player.follow(lambda: choice.select_option(whole))
    player.page.reload()
    player.settle()
    blocks = player.page.evaluate(BLOCKS)
    assert sum(guesses_needed(blocks, secret) for secret in secrets) == 5625
    assert "6 at worst This sheet is whole: it finds all 1,296 codes within 6" in printed(player)


@pytest.mark.parametrize(
    "game",
    [
        "game=super",
        "game=bulls-and-cows&depth=4",
        "pegs=5&symbols=alpha gamma delta",
        "pegs=7&symbols=aubergine ultramarine",
        "pegs=3&symbols=light blue, beige, blue, bleu",
        "feedback=per-peg&words=crane,slate,crate,trace,grace,brace,place",
    ],
)
def test_no_guess_breaks_across_lines(game, player):
    player.open(f"{game}&view=tree")
    assert "1. Play" in printed(player)


def test_a_cut_export_prints_what_it_holds(player, folder):
    browser = player.page.context.browser
    with visiting(browser, f"{(folder / 'cut.html').as_uri()}#view=tree", **PAPER) as reader:
        assert "stops after 2 guesses" in printed(reader)
        assert reader.page.evaluate(BLOCKS)[0][1]["0,0"][1] == "…"
