"""The file that `mmfast page` writes, in Chromium with no network. No slip may lose a game."""

import re

import naive
import pytest
from outside import browsing, visiting
from samples import play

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


def test_a_move_being_entered_goes_with_its_position(player):
    page = player.page

    def is_cleared(move):
        is_blank = (page.input_value("#guess"), page.input_value("#feedback")) == (
            player.advice,
            "",
        )
        return is_blank and f"{move}, is gone" in player.text("#editor-warning")

    move = f"{player.advice}=1,1"
    page.fill("#feedback", "1,1")
    player.follow(player.button("Remove move 3").click)
    assert is_cleared(move)
    assert page.evaluate("document.activeElement.textContent") == "Removed 2566=0,1"
    player.follow(player.button("Undo").click)
    player.enter("1,1")
    player.follow(player.button("Undo").click)
    assert page.input_value("#feedback") == "1,1"
    player.button("Edit move 3").click()
    player.follow(lambda: page.keyboard.type("1,0\n"))
    assert is_cleared(move)
    player.follow(player.button("Reset").click)
    page.fill("#feedback", "1,1")
    player.button("Demo").click()
    page.wait_for_selector("#candidates .code")
    player.settle()
    assert (page.input_value("#guess"), page.input_value("#feedback")) == (player.advice, "")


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


@pytest.mark.parametrize(
    ("fragment", "notice"),
    [
        ("game=classic&move=1123=1,1&move=1415=0,2"[:-cut], "Move 2 of this address")
        for cut in range(1, 9)
    ]
    + [
        ("move=1123=1,1&mov", "has 'mov'"),
        ("move=1123=1,1&move=1415=1A", "not in full"),
    ],
)
def test_an_address_that_lost_its_end_says_so(fragment, notice, player):
    player.open(fragment)
    assert (player.rows, notice in player.text("#banner:visible")) == (["1123"], True)


def test_a_game_that_lost_its_end_is_not_opened(player):
    player.open("words=crane,slate,irate&feedback=per-peg")
    player.enter("BBBBB", "moody")
    whole = player.page.url.partition("#")[2].partition("&move")[0]
    player.open(GAME)
    for address in (whole.removesuffix(",irate"), whole[:-1], "pegs=4&repeats=fals"):
        player.open(address)
        assert (player.rows, "cannot be opened" in player.text("#banner")) == (ROWS, True)


def change_colours(player, *names):
    player.button("Change").click()
    for name in names:
        player.page.locator("#swatches").get_by_label(name).click()
    player.follow(player.button("Start this game").click)


def test_colours_are_carried_by_name(player):
    moves = "move=red red yellow yellow blue=1,0&move=green green blue blue red=0,1"
    player.open(f"pegs=5&symbols=Red yellow blue green white&{moves}")
    change_colours(player, "yellow", "gold")
    assert player.rows == ["green green blue blue Red"]
    assert "Move 1, Red Red yellow yellow blue=1,0, is gone" in player.text("#banner")
    player.follow(player.button("Undo").click)
    change_colours(player, "red", "pink", "red")
    assert player.rows == ["red red yellow yellow blue", "green green blue blue red"]
    assert not player.page.is_visible("#banner")


def test_numbered_pegs_keep_their_colour_or_their_number(player):
    change_colours(player, "purple", "orange", "yellow", "blue", "green", "red")
    assert player.rows[0] == "red red green blue"
    for colors in ("7", "10"):
        player.open(GAME)
        player.button("Change").click()
        player.page.get_by_label("Colours", exact=True).fill(colors)
        player.follow(player.button("Start this game").click)
        assert player.rows == ROWS
    player.open("colors=9&move=red red green cyan=1,1")
    player.button("Change").click()
    player.page.get_by_label("Colours", exact=True).fill("10")
    player.follow(player.button("Start this game").click)
    assert player.rows == ["red red green cyan"]
    player.open("move=AABC=1,1")
    player.button("Change").click()
    player.page.get_by_label("name the symbols").fill("BRGYOP")
    player.follow(player.button("Start this game").click)
    assert player.rows == ["RRGB"]


def test_colours_have_names_of_two_words_and_labels_of_their_own(player):
    page = player.page
    player.open("game=classic")
    player.button("Change").click()
    page.get_by_label("name the symbols").fill("Red, red")
    player.button("Start this game").click()
    assert "'red' is given twice" in player.text("#custom-problem")
    page.get_by_label("name the symbols").fill("light blue blue beige black green yellow bleu")
    player.follow(player.button("Start this game").click)
    pegs = page.locator("#palette .peg")
    assert len(set(pegs.all_inner_texts())) == pegs.count() == 7
    looks = pegs.evaluate_all(
        "pegs => pegs.map((peg) => peg.matches('.plain') || getComputedStyle(peg).backgroundColor)"
    )
    assert (looks[0], looks[-1]) == ("rgb(173, 216, 230)", True)
    player.enter("1,1", "light blue blue light blue bleu")
    assert player.rows == ["light-blue blue light-blue bleu"]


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


def test_the_tree_keeps_its_branches(player):
    player.open("view=tree")
    player.page.locator("button.branch").first.click()
    opened = player.codes(".branches .branches:visible")
    player.follow(link(player, "Solver").click)
    player.follow(link(player, "Strategy tree").click)
    assert player.codes(".branches .branches:visible") == opened != []


def test_a_relabelled_guess_stays_on_the_table_at_any_depth(player):
    player.open("game=bulls-and-cows&move=1234=0,1&move=4567=0,1")
    assert "Proven optimal among legal codes, from the table" in player.text("#advice")


def test_the_tries_choose_the_table_or_the_best_chance(player):
    player.open("game=classic&max_guesses=5")
    assert "Proven optimal (within 5 guesses), from the table" in player.text("#advice")
    assert "5 at worst 5 tries left: sure to be enough" in player.text("#advice")
    player.open("game=classic&max_guesses=3&move=1123=0,1")
    best = play(Game(), "1123=0,1").build(objective="win-within", max_guesses=3)
    assert f"{sum(best.histogram[:2]) / 276:.0%} chance to win in time" in player.text("#advice")
    assert "2 tries left, and no guess is sure to win" in player.text("#advice")
    player.open(f"game=classic&max_guesses=3&{GAME}")
    assert "All 3 tries are used up" in player.text("#advice")


def start_word_game(player, name, words, more=""):
    player.open("game=kids")
    player.page.select_option("#preset", name)
    player.page.get_by_label("Words that may be the secret").fill(words)
    if more:
        player.page.get_by_label("Further words").fill(more)


def fields_on_show(player):
    return player.page.locator("#custom [name]:visible").evaluate_all(
        "fields => fields.map((field) => field.name)"
    )


def test_wordle_played_by_tapping_marks(phone):
    page, words = phone.page, ["crane", "slate", "crate", "trace", "grace", "brace", "place"]
    start_word_game(phone, "wordle", "\n".join([*words, "it"]))
    assert fields_on_show(phone) == ["words", "guess_words", "hard"]
    assert phone.text("#word-count") == "7 words of 5 letters; 1 of other lengths will be left out."
    phone.follow(phone.button("Start this game").tap)
    assert (page.title(), "6 tries left" in phone.text("#advice")) == (
        "Wordle solver · mmfast",
        True,
    )
    while page.is_visible("#editor"):
        marks = Game(words=words, feedback="per-peg").score(phone.advice, "place")
        phone.button("All absent").tap()
        for peg, mark in enumerate(marks, 1):
            for _ in range("BYG".index(mark)):
                page.get_by_label(f"Mark {peg}").tap()
        phone.follow(phone.button("Add move").tap)
    assert phone.rows[-1] == "place"


def test_a_terminal_asks_for_its_words_and_loses_a_dud(player):
    words = "CAUSE CHUCK CLUMP DETER EBONY ENJOY EXERT FOCUS MOURN PLAIN QUACK RATIO"
    start_word_game(player, "fallout", words)
    assert fields_on_show(player) == ["words"]
    player.follow(player.button("Start this game").click)
    assert "4 at worst 4 tries left: sure to be enough" in player.text("#advice")
    player.enter("Likeness=0", "ratio")
    player.button("Change").click()
    player.page.get_by_label("Words that may be the secret").fill(words.replace("CHUCK", ""))
    player.follow(player.button("Start this game").click)
    assert (player.rows, "7 words remain" in player.text("#advice")) == (["RATIO"], True)


def test_hard_mode_and_words_off_the_list(player):
    start_word_game(player, "wordle", "batch catch hatch latch match", "clomb natch tryst")
    player.page.get_by_label("Hard mode").check()
    player.follow(player.button("Start this game").click)
    assert player.advice == "clomb"
    player.enter("BGGGG", "batch")
    assert player.advice.endswith("atch")
    player.page.fill("#guess", "clomb")
    assert "Hard mode does not allow this guess" in player.text("#editor-warning")
    for guess in ("catch", "hatch"):
        player.enter("BGGGG", guess)
    player.enter("BGGGG", "latch")
    assert "only listed word that fits" in player.text("#advice")
    assert "Certain" not in player.text("#advice")
    player.enter("BGGGG")
    assert "No listed word fits These further words fit every move: natch." in player.text(
        "#advice"
    )
    player.follow(player.button("Count them as rare secrets").click)
    assert (len(player.rows), player.advice) == (5, "natch")


def test_weights_come_from_a_pasted_list_and_survive_a_reload(player):
    start_word_game(player, "wordle", "batch 50000\nwatch 900000\nlatch 50000")
    assert "Their numbers are not used" in player.text("#word-count")
    player.page.get_by_label("A word with a higher number is likelier").check()
    player.follow(player.button("Start this game").click)
    player.page.reload()
    player.settle()
    assert (player.advice, "1.15 more guesses" in player.text("#advice")) == ("watch", True)
    assert player.page.locator("#candidates small").all_inner_texts() == ["90%", "5%", "5%"]
    player.button("Change").click()
    player.page.get_by_label("Words that may be the secret").fill("batch watch match")
    player.button("Start this game").click()
    assert "no weight for 1 word" in player.text("#custom-problem")
    player.page.get_by_label("Weight of every other secret").fill("2e6")
    player.follow(player.button("Start this game").click)
    assert player.advice == "match"


def test_a_list_with_accents_asks_what_they_are(player):
    start_word_game(player, "wordle", "fácil tátil lápis vapor raiva")
    player.button("Start this game").click()
    assert "have accents" in player.text("#custom-problem")
    player.page.get_by_label("Accents").select_option("fold")
    player.follow(player.button("Start this game").click)
    player.enter("BGBBB", "mánto")
    assert player.codes("#candidates") == ["facil", "lapis", "raiva"]


@pytest.mark.parametrize("game", ["game=super", "pegs=5&feedback=per-peg"])
def test_a_double_tap_adds_one_move_and_changes_nothing_else(game, phone):
    page = phone.page
    phone.open(game)
    kind = "per-peg" if "per-peg" in game else "standard"
    for rows in (1, 2):
        page.fill("#feedback", naive.score(phone.advice, "56463"[: len(phone.advice)], kind))
        page.locator("#submit").evaluate("button => button.scrollIntoView({ block: 'end' })")
        box = phone.button("Add move").bounding_box()
        for _ in range(2):
            page.touchscreen.tap(box["x"] + 30, box["y"] + 20)
        phone.settle(rows)
        assert page.evaluate("same(app.store.state.draft, BLANK)")
        page.wait_for_timeout(650)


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
    [
        "game=super",
        "game=9x2",
        "pegs=7&colors=2&feedback=per-peg",
        "words=crane,slate&feedback=per-peg",
        "symbols=aubergine bleu rouge",
    ],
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


@pytest.mark.parametrize("lack", ["delete window.DecompressionStream", "delete Object.hasOwn"])
def test_an_old_browser_is_told_what_the_page_needs(lack, browser, address):
    with browser.new_context(offline=True) as context:
        context.add_init_script(lack)
        page = context.new_page()
        page.goto(address)
        assert page.inner_text("body").startswith("This browser cannot run the solver. It needs")
