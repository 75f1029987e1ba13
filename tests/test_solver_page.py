"""The file that `mmfast page` writes, in Chromium with no network. No slip may lose a game."""

import re

import naive
import pytest
from outside import browsing, visiting

import mmfast.page
from mmfast import Game
from mmfast.parse.presets import PRESETS

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
GAME = "move=1123=0,1&move=2445=1,1&move=2566=0,1"
ROWS = ["1123", "2445", "2566"]


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "solver.html"
    mmfast.page.save(path)
    return path.as_uri()


@pytest.fixture(scope="module")
def browser():
    with browsing() as browser:
        yield browser


@pytest.fixture(scope="module")
def desk(browser, address):
    with visiting(browser, address, offline=True, reduced_motion="reduce") as player:
        yield player


@pytest.fixture(scope="module")
def phone(browser, address):
    with visiting(browser, address, offline=True, reduced_motion="reduce", **PHONE) as player:
        yield player


@pytest.fixture
def player(desk):
    """Three moves into a game. Loading the page anew for each test would take far longer."""
    desk.open("game=kids")
    desk.open(GAME)
    return desk


def link(player, name):
    return player.page.get_by_role("link", name=name)


def is_on_screen(player, selector):
    box = player.page.locator(selector).bounding_box()
    return 0 <= box["y"] <= player.page.viewport_size["height"] - box["height"]


def test_the_command_writes_one_small_file(cli, tmp_path):
    result = cli("page --json -o", tmp_path / "solver.html")
    assert result.json["bytes"] == (tmp_path / "solver.html").stat().st_size < 5_000_000
    assert "no such folder" in cli("page -o", tmp_path / "none" / "solver.html").err


def test_every_preset_has_its_table(desk):
    desk.open("game=2x2")
    for name in PRESETS:
        desk.follow(lambda name=name: desk.page.select_option("#preset", name))
        best = Game.preset(name).start().best()
        assert desk.advice == best.guess
        assert "from the table" in desk.text("#advice")
        assert ("Proven" in desk.text("#advice")) == (best.quality == "optimal")


def test_a_double_click_removes_one_row_and_undo_brings_it_back(player):
    for remaining in (ROWS[1:], ROWS[2:]):
        box = player.button("Remove move 1").bounding_box()
        for _ in range(2):  # two single clicks, as a slow double click or a double tap gives
            player.page.mouse.click(box["x"] + 10, box["y"] + 10)
        assert player.rows == remaining
    player.button("Undo").click()
    player.button("Undo").click()
    assert player.rows == ROWS
    player.button("Redo").click()
    assert player.rows == ROWS[1:]


def test_enter_after_the_win_does_nothing(player):
    player.enter("win")
    player.page.keyboard.press("Enter")
    player.page.keyboard.press("Space")
    assert "Found in 4 guesses" in player.text("#advice")
    player.button("Reset").click()
    player.button("Undo").click()
    assert len(player.rows) == 4


def test_looking_around_keeps_the_moves_and_the_typed_guess(player):
    page = player.page
    page.fill("#guess", "6543")
    assert not player.button("Demo").is_visible()
    player.button("Edit move 2").click()
    page.keyboard.press("Escape")
    player.follow(link(player, "Strategy tree").click)
    player.follow(player.button("Whole tree").click)
    assert player.codes(".summary") == ["1123"]
    player.follow(page.go_back)
    player.follow(link(player, "Solver").click)
    page.locator("#preset").press("ArrowDown")
    player.button("Cancel").click()
    assert page.input_value("#preset") == "classic"
    player.button("Change").click()
    player.button("Start this game").click()
    player.enter("1,1")
    assert player.rows == [*ROWS, "6543"]


def test_feedback_stays_with_the_guess_that_it_was_given_for(player):
    advised = player.advice
    player.page.fill("#feedback", "1,1")
    player.follow(player.button("Remove move 3").click)
    assert player.advice != advised == player.page.input_value("#guess")


def test_another_game_can_be_undone(player):
    player.page.select_option("#preset", "bulls-and-cows")
    assert player.rows == ROWS
    player.follow(player.button("Start this game").click)
    assert (player.rows, player.page.title()) == ([], "Bulls and Cows solver · mmfast")
    assert "bulls" in player.text("#counts")
    player.follow(player.button("Undo").click)
    assert (player.rows, player.page.input_value("#preset")) == (ROWS, "classic")


def test_a_broken_address_keeps_what_is_good(player):
    player.open("game=bulls-and-cows&move=0123=1,0&move=4567=0,2&move=12")
    assert player.rows == ["0123", "4567"]
    assert "Move 3 of this address, 12, was left out" in player.text("#banner")
    for address, cause in [("pegs=many", "1 to 16 pegs"), ("game=9x9", "at most 2,097,152")]:
        player.open(address)
        assert cause in player.text("#banner")
        assert player.rows == ["0123", "4567"]


def test_colours_are_picked_by_tapping_in_mid_game(player):
    player.button("Change").click()
    for name in ("silver", "gold", "red", "navy", "white"):
        player.page.locator("#swatches").get_by_label(name).click()
    player.page.get_by_label("name the symbols").press_sequentially("bleu, ")
    player.follow(player.button("Start this game").click)
    assert player.rows[0] == "bleu bleu silver gold"
    looks = player.page.locator("#palette .peg").evaluate_all(
        "pegs => pegs.map((peg) => peg.matches('.plain') || getComputedStyle(peg).backgroundColor)"
    )
    assert looks[:4] == [True, "rgb(192, 192, 192)", "rgb(255, 215, 0)", "rgb(255, 0, 0)"]


def test_spellings_are_previewed_and_a_doubtful_one_is_refused(player):
    page = player.page
    page.fill("#guess", "red red green blue")
    page.fill("#feedback", "1 bull 2 cows")
    assert page.locator("#slots .peg").all_inner_texts() == list("RRGB")
    assert player.text("#reading") == "1 exact, 2 misplaced"
    page.fill("#feedback", "..")
    page.keyboard.press("Enter")
    assert "could be empty holes or misplaced pegs" in player.text("#editor-problem")
    assert "fill in “Marks for exact and misplaced”, as in X,." in player.text("#editor-problem")
    assert player.rows == ROWS


def test_declared_counts_apply_to_typing_alone(player):
    player.open("counts=total,exact")
    player.enter("3,1")
    for name, count in [("Exact", "2"), ("Misplaced", "1")]:
        player.page.get_by_role("radiogroup", name=name).get_by_label(count).click()
    player.follow(player.button("Add move").click)
    player.page.reload()
    player.settle(2)
    assert re.findall(r"\d exact, \d misplaced", player.text("#moves")) == [
        "1 exact, 2 misplaced",
        "2 exact, 1 misplaced",
    ]
    player.button("Undo").click()
    assert len(player.rows) == 1


def test_the_tree_keeps_its_branches_and_prints_as_a_crib_sheet(player):
    page = player.page
    player.open("view=tree")
    page.locator("button.branch").first.click()
    opened = player.codes(".branches .branches:visible")
    player.follow(link(player, "Solver").click)
    player.follow(link(player, "Strategy tree").click)
    assert player.codes(".branches .branches:visible") == opened != []
    assert 1 <= len(re.findall(rb"/Type /Page\b", page.pdf())) <= 4
    page.emulate_media(media="print")
    printed = page.locator("#tree-view .code:visible").count()
    page.emulate_media(media="null")
    assert printed == sum(depth < 3 for depth in Game().start().strategy()._plan.tree.depths())


def test_a_pasted_list_played_by_tapping_marks(phone):
    page, words = phone.page, ["crane", "slate", "crate", "trace", "grace", "brace", "place"]
    phone.open("game=kids")
    page.select_option("#preset", "custom")
    page.get_by_text("Play with a list of words").tap()
    page.get_by_label("Words that may be the secret").fill("\n".join([*words, "it"]))
    assert phone.text("#word-count") == "7 words of 5 letters; 1 of other lengths will be left out."
    page.select_option("[name=feedback]", "per-peg")
    phone.follow(phone.button("Start this game").tap)
    assert page.title() == "Wordle solver · mmfast"
    while page.is_visible("#editor"):
        marks = Game(words=words, feedback="per-peg").score(phone.advice, "place")
        phone.button("All absent").tap()
        for peg, mark in enumerate(marks, 1):
            for _ in range("BYG".index(mark)):
                page.get_by_label(f"Mark {peg}").tap()
        phone.follow(phone.button("Add move").tap)
    assert phone.rows[-1] == "place"


def test_on_a_phone_the_advice_and_a_tapped_code_are_in_view(phone):
    phone.open("game=bulls-and-cows")
    for guess in ("0123", "4567", "1245"):
        phone.page.fill("#guess", guess)
        phone.page.fill("#feedback", naive.score(guess, "9742"))
        phone.follow(phone.button("Add move").tap)
        assert is_on_screen(phone, "#advice")
        assert is_on_screen(phone, "#undo")
    phone.open(GAME)
    phone.page.locator("#profile").scroll_into_view_if_needed()
    phone.page.locator("#candidates button").last.tap()
    assert is_on_screen(phone, "#slots")
    assert phone.page.locator("#slots .peg").all_inner_texts() == list(
        phone.codes("#candidates")[-1]
    )


@pytest.mark.parametrize(
    "game",
    ["game=super", "game=9x2", "pegs=7&colors=2&feedback=per-peg", "symbols=aubergine bleu rouge"],
)
def test_on_a_phone_nothing_breaks_or_is_clipped(game, phone):
    phone.open(game)
    faults = phone.page.evaluate(
        """() => {
          const all = (selector) => [...document.querySelectorAll(selector)];
          const isBroken = (row) => row.firstChild.offsetTop !== row.lastChild.offsetTop;
          const hint = byId("feedback");
          hint.value = hint.placeholder;
          const isClipped = hint.scrollWidth > hint.clientWidth;
          hint.value = "";
          return [
            document.documentElement.scrollWidth > 360,
            isClipped,
            all(".choices, .cycle, .figures").some(isBroken),
            all(".peg").some((peg) => peg.scrollWidth > peg.clientWidth),
          ];
        }"""
    )
    assert faults == [False] * 4
