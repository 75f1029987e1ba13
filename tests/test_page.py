"""The page that `mmfast serve` gives, in Chromium."""

import naive
import pytest
from outside import browsing, serving, visiting
from samples import play

from mmfast import Game

CLASSIC = Game.preset("classic")
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}


@pytest.fixture(scope="module")
def browser():
    with browsing() as browser:
        yield browser


@pytest.fixture(scope="module")
def url():
    with serving() as (_, url):
        yield url


@pytest.fixture(scope="module")
def window(browser, url):
    with visiting(browser, url, reduced_motion="reduce") as player:
        yield player


@pytest.fixture
def player(window, url):
    """A fresh page. A new window for each test would take far longer."""
    window.page.unroute_all()
    window.page.goto(url)
    window.settle()
    return window


def test_a_whole_game_from_the_keyboard(player):
    position, keyboard = CLASSIC.start(), player.page.keyboard
    while not position.won:
        assert player.advice == position.best().guess
        standing = "Proven optimal from the table" if position.count() > 1 else "Certain"
        assert standing in player.text("#advice")
        assert f"{position.count():,} code" in player.text("#advice")
        feedback = naive.score(player.advice, "3632")
        position = position.after(player.advice, feedback)
        keyboard.type(f"{feedback}\n")
        player.settle(len(position.moves))
    assert f"Found in {len(position.moves)} guesses" in player.text("#advice")
    assert player.advice == "3632"
    assert not player.page.is_visible("#editor")


def test_a_whole_game_by_touch_on_a_phone_in_the_dark(browser, url):
    with visiting(browser, url, **PHONE, color_scheme="dark", reduced_motion="reduce") as player:
        page = player.page
        player.follow(lambda: page.select_option("#preset", "bulls-and-cows"))
        for digit in "9042":
            page.locator("#palette").get_by_role("button", name=digit).tap()
        player.button("Place 2: 0").tap()
        page.locator("#palette").get_by_role("button", name="7").tap()
        assert page.input_value("#guess") == "9742"
        while page.is_visible("#editor"):
            counts = Game.preset("bulls-and-cows").score(page.input_value("#guess"), "0427")
            for name, count in zip(("Exact", "Misplaced"), counts, strict=True):
                page.get_by_role("radiogroup", name=name).get_by_label(str(count)).tap()
            player.follow(player.button("Add move").tap)
            assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert (player.rows[0], player.rows[-1]) == ("9742", "0427")
        assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(19, 21, 25)"


def test_what_remains_is_shown(player):
    player.open("move=1123=2,1&move=1221=3,0")
    position = play(CLASSIC, "1123=2,1", "1221=3,0")
    assert player.codes("#candidates") == position.candidates()
    cells = [row.split()[1:] for row in player.page.locator("#grid tbody tr").all_inner_texts()]
    marks = {0: "\N{MULTIPLICATION SIGN}", 1: "33%", 2: "67%", 3: "✓"}
    assert cells == [[marks[peg.get(name, 0)] for peg in position.grid()] for name in "123456"]
    player.page.fill("#guess", "1415")
    player.page.wait_for_selector('#profile [data-code="1415"]')
    for (exact, misplaced), count in position.profile("1415").items():
        assert player.text(f'#profile [data-feedback="{exact},{misplaced}"]') == str(count)
    player.page.locator("#candidates button").last.click()
    assert player.page.input_value("#guess") == position.candidates()[-1]


def test_rows_are_blamed_edited_and_removed(player):
    page = player.page
    player.open("move=1123=0,0&move=4456=1,1&move=1145=3,0")
    assert "Move 3 could have been 0,1 or 0,2 or 1,0." in player.text("#advice")
    assert player.codes(".suspect:has-text('Check this row')") == ["1123", "1145"]
    player.button("Edit move 1").click()
    player.follow(lambda: page.keyboard.press("Escape"))
    assert player.text("#editor-title") == "Move 4"
    player.button("Edit move 3").click()
    player.follow(lambda: page.keyboard.type("1,0\n"))
    assert player.advice == play(CLASSIC, "1123=0,0", "4456=1,1", "1145=1,0").best().guess
    assert "Proven optimal by search" in player.text("#advice")
    player.follow(player.button("Remove move 2").click)
    assert player.rows == ["1123", "1145"]
    player.follow(page.go_back)
    assert len(player.rows) == 3
    player.follow(player.button("Reset").click)
    assert (player.rows, player.advice) == ([], "1123")


def test_a_typo_is_named_and_changes_nothing(player):
    for guess, feedback, cause in [
        ("1127", "1,1", "Unknown symbol '7'"),
        ("1123", "3,1", "is impossible"),
        ("1123", "", "give the feedback"),
    ]:
        player.page.fill("#guess", guess)
        player.page.fill("#feedback", feedback)
        player.page.keyboard.press("Enter")
        assert cause in player.text("#editor-problem:visible")
    assert player.rows == []
    player.enter("", guess="AABC=1 bull, 1 cow")
    assert (player.rows, player.advice) == (["AABC"], play(CLASSIC, "AABC=1,1").best().guess)


def test_a_custom_game_is_shared_by_its_address(player):
    symbols = ["<b>", '"', "=1+1", "a&b#%"]
    page = player.page
    page.select_option("#preset", "custom")
    page.get_by_label("Pegs", exact=True).fill("5")
    page.get_by_label("name the symbols").fill(",".join(symbols))
    page.get_by_role("checkbox", name="Repeats").uncheck()
    player.button("Start this game").click()
    assert "need at least 5 colours" in player.text("#custom-problem:visible")
    page.get_by_label("Pegs", exact=True).fill("3")
    player.follow(player.button("Start this game").click)
    player.enter("0,2", guess="<b> a&b#% =1+1")
    position = Game(3, symbols=symbols, repeats=False).start().after("<b> a&b#% =1+1", "0,2")
    page.reload()
    player.settle(1)
    assert page.locator("#moves .peg").all_inner_texts() == ["<b>", "a&b#%", "=1+1"]
    assert player.advice == position.best().guess


def test_super_is_called_proven_only_where_it_is_and_has_a_demo(player):
    player.follow(lambda: player.page.select_option("#preset", "super"))
    assert "Proven optimal" in player.text("#advice")
    player.enter("0,1", "11112")
    assert "not proven" in player.text("#advice")
    player.open("game=classic")
    player.button("Demo").click()
    player.page.wait_for_selector("#candidates .code")
    assert 2 <= len(player.rows) <= 3


def test_the_tree_is_browsed_and_played_from(player):
    page, position = player.page, play(CLASSIC, "1123=0,0")
    player.follow(page.get_by_role("link", name="Strategy tree").click)
    assert (
        len(player.codes("#tree-view > ul > li > .line"))
        == len(CLASSIC.start().profile("1123")) - 1
    )
    page.locator("button.branch").first.press("Enter")
    guess = position.best().guess
    replies = [position.after(guess, each).best().guess for each in position.profile(guess)]
    assert player.codes(".branches .branches:visible") == list(filter(None, replies))
    player.follow(page.locator(".branches .branches .play").first.click)
    assert (player.rows, player.advice) == (["1123", guess], replies[0])
    player.follow(page.get_by_role("link", name="Strategy tree").click)
    assert player.codes(".summary") == replies[:1]


def test_a_failed_request_keeps_the_move_and_offers_a_retry(player):
    page = player.page
    page.route("**/api/next", lambda route: route.abort())
    player.enter("1,1")
    assert "server does not answer" in player.text("#advice")
    assert player.rows == ["1123"]
    held = []
    page.route("**/api/next", lambda route: held.append(route))
    player.button("Try again").click()
    page.wait_for_selector("#advice .thinking")
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    player.settle()
    assert player.advice == "1415"


def test_a_server_that_hangs_can_be_asked_again(browser, url):
    with visiting(browser, url) as player:
        page, held = player.page, []
        page.clock.install()
        page.route("**/api/next", lambda route: held.append(route), times=1)
        page.fill("#feedback", "1,1")
        page.keyboard.press("Enter")
        page.wait_for_selector("#advice .thinking ~ .figures")
        while not held:
            page.wait_for_timeout(20)
        page.clock.fast_forward(6000)
        player.follow(player.button("Try again").click)
        assert player.advice == "1415"


def test_why_shows_the_deduction(player):
    moves = ["682=1,0", "614=0,1", "206=0,2", "738=0,0", "780=0,1"]
    player.open("game=3x10&move=" + "&move=".join(moves))
    player.page.get_by_text("Why?").click()
    player.page.wait_for_selector("#reasons li")
    steps = play(Game(3, 10), *moves).deduce().steps
    assert player.page.locator("#reasons li").all_inner_texts() == [step.text for step in steps]
    assert player.text("#reasons").endswith("The code is 042.")


def test_a_remedy_is_worded_as_one_of_the_pages_controls(player):
    player.open("move=1111=1,3")
    assert "Every move fits if repeats are scored naively." in player.text("#advice")
    assert "press Change and set “Feedback” to “Both counts, repeats" in player.text("#advice")
    player.open("game=bulls-and-cows&move=1123=3,0&move=1145=2,0")
    assert "press Change and tick “Repeats”" in player.text("#advice")


def test_the_server_keeps_to_the_tries_or_gives_the_best_chance(player):
    player.open("game=classic&max_guesses=5")
    assert "5 at worst 5 tries left: sure to be enough" in player.text("#advice")
    player.open("game=classic&max_guesses=3&move=1123=0,1")
    best = play(CLASSIC, "1123=0,1").best(objective="win-within", max_guesses=3)
    chance = f"{best.wins / best.remaining:.0%} chance to win in time"
    assert f"{chance} 2 tries left, and no guess is sure to win" in player.text("#advice")
    player.follow(player.page.get_by_role("link", name="Strategy tree").click)
    assert chance in player.text(".summary")


def test_why_speaks_of_words_in_a_word_game(player):
    player.open("feedback=per-peg&words=crane,slate,piano,moist&move=salet=BYBBB&move=brond=BBYGB")
    player.page.get_by_text("Why?").click()
    player.page.wait_for_selector("#reasons li")
    assert player.text("#reasons").endswith("Of the listed words, that leaves piano.")
    assert not {"grid", "code", "codes"} & set(player.text("#reasons").split())


def test_the_server_takes_hard_mode_weights_and_words_off_the_list(player):
    game = "feedback=per-peg&words=batch,catch,hatch,latch,match&guess_words=clomb,natch"
    player.open(f"{game}&move=batch=BGGGG")
    assert player.advice == "clomb"
    player.open(f"{game}&guesses=hard&weights=latch:7&default_weight=1&move=batch=BGGGG")
    assert (player.advice, "1.60 more guesses" in player.text("#advice")) == ("latch", True)
    assert "These further words fit every move: natch." in player.text("#advice")
    player.follow(player.page.get_by_role("link", name="Strategy tree").click)
    assert "1.60 more guesses" in player.text(".summary")
    player.open(f"{game}&move=clomb=YBBBB&move=hatch=BGGGG&move=latch=BGGGG")
    assert "No listed word fits" in player.text("#advice")
    player.follow(player.button("Count them as rare secrets").click)
    assert player.advice == "natch"
