"""The exported page, opened from disk in Chromium with no network."""

import random
import re

import naive
import pytest
from outside import browsing, visiting
from samples import play

from mmfast import Game, InputError, Strategy
from mmfast.page.packing import pack
from mmfast.position import board_of

CLASSIC = Game.preset("classic")
ZERO_LAST = Game(4, symbols="1234567890", repeats=False, leading_zero=False)
DEVICE = {"viewport": {"width": 360, "height": 640}, "offline": True, "reduced_motion": "reduce"}


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    """Exports a strategy and opens it, always in one window, as a new one takes far longer."""
    path = tmp_path_factory.mktemp("page") / "page.html"
    Game(1, 1).start().build().save(path)
    with browsing() as browser, visiting(browser, path.as_uri(), **DEVICE) as player:

        def open_strategy(strategy, depth=None):
            strategy.save(path, depth=depth)
            player.page.goto(path.as_uri())
            player.settle()
            return player

        yield open_strategy


def finish(player, position, secret):
    """Follow the page's advice to the end, with the figures that it gives on the way."""
    while not position.won:
        yield position, player.text("#advice")
        feedback = naive.score(player.advice, secret, position.game.feedback)
        position = position.after(player.advice, feedback)
        player.enter(feedback)
    assert "Solved" in player.text("#advice")


def test_a_whole_game_after_another_opening(opened):
    player = opened(CLASSIC.start().strategy())
    assert (player.advice, player.page.is_visible("#preset")) == ("1123", False)
    player.enter("0A3B", guess="6 2 2 6")
    for position, card in finish(player, play(CLASSIC, "6226=0,3"), "2632"):
        assert player.advice == position.best().guess
        assert ("Proven optimal from the table" if position.count() > 1 else "Certain") in card


def test_a_whole_game_off_the_tree(opened):
    player = opened(CLASSIC.start().strategy())
    player.enter("0 2", guess="1123")
    player.enter("1,?", guess="6666")
    *steps, (_, last) = finish(player, play(CLASSIC, "1123=0,2", "6666=1,?"), "2634")
    for position, card in steps:
        assert "Proven optimal by exact search in this browser" in card
        assert f"{position.best().mean:.2f} more guesses on average" in card
    assert "heuristic" not in last.lower()


def test_a_new_move_cancels_the_search_and_the_page_stays_alive(opened):
    game = Game(6, 10)
    start = play(game, "001122=3,3")
    player = opened(start.strategy("minimax"))
    assert player.rows == ["001122"]
    with player.page.expect_worker(lambda _: len(player.page.workers) == 2) as searcher:
        player.page.evaluate("location.hash = 'move=012345=1,2&move=678901=1,2'")
    player.page.wait_for_selector("#advice[data-state=thinking] .figures")
    count = play(game, "012345=1,2", "678901=1,2").count()
    assert f"Searching… {count:,} codes remain" in player.text("#advice")
    with searcher.value.expect_event("close"):
        player.follow(player.button("Reset").click)
    assert (player.rows, player.advice) == (["001122"], start.best("minimax").guess)


def test_a_game_too_large_to_list(opened):
    game, secret = Game(8, 8, guesses="possible"), "31415826"
    guesses = ["11223344", "55667788", "12345678", "31313131", "28282828", "14541454"]
    start = play(game, *(f"{guess}={naive.score(guess, secret)}" for guess in guesses))
    player = opened(start.strategy("minimax"))
    assert list(finish(player, start, secret))
    player.button(f"Edit move {len(player.rows)}").click()
    player.follow(lambda: player.page.keyboard.type("0,0\n"))
    assert "cannot check moves 1 to 6" in player.text("#advice")
    player.follow(player.button("Remove move 1").click)
    assert "too large to go through" in player.text("#advice")


def test_a_cut_tree_promises_only_what_it_holds(opened):
    game = Game.preset("bulls-and-cows")
    player = opened(game.start().strategy(), depth=2)
    assert player.page.title() == "Bulls and Cows solver · mmfast"
    player.follow(player.page.get_by_role("link", name="Strategy tree").click)
    assert "This tree is cut short" in player.text("#tree-view")
    assert player.page.get_by_text("cut here").first.is_visible()
    player.follow(player.page.get_by_role("link", name="Solver").click)
    player.enter("1,0", guess="0123")
    cards = [card for _, card in finish(player, play(game, "0123=1,0"), "8763")]
    assert "among legal codes" in cards[0]
    assert "cut short" in cards[0]
    assert "at worst" not in cards[0]
    for turn, card in enumerate(cards[1:-1], 1):
        assert int(re.search(r"(\d) at worst", card)[1]) >= len(cards) - turn


def test_a_loaded_tree_is_labelled(opened, tmp_path):
    CLASSIC.start().strategy().save(tmp_path / "tree.h5")
    player = opened(Strategy.load(tmp_path / "tree.h5"))
    player.enter("11")
    assert "Claimed by a file, not checked" in player.text("#advice")


def test_a_mark_for_each_peg_and_guess_words(opened):
    words = ["batch", "catch", "hatch", "latch", "match", "patch", "watch"]
    game = Game(words=words, guess_words=["clamp", "blowy"], feedback="per-peg")
    player = opened(game.start().strategy())
    assert player.advice == "clamp"
    assert "Proven optimal among the listed words" in player.text("#advice")
    player.enter("⬛🟩🟩🟩🟩", guess="WATCH")
    assert player.advice == "clamp"
    assert "6 words remain" in player.text("#advice")


def test_a_rule_of_ones_own_is_declined():
    with pytest.raises(InputError, match="cannot play a rule of your own"):
        Game.from_function(["a", "b"], max).start().build("minimax").export("html")


def test_the_suspect_row_and_typos(opened):
    player = opened(CLASSIC.start().strategy())
    player.open("move=1123=0,0&move=4456=1,1&move=1145=3,0")
    assert player.codes(".suspect") == ["1123", "1145"]
    assert "Move 3 could have been 0,1 or 0,2 or 1,0." in player.text("#advice")
    player.button("Edit move 1").click()
    for feedback, cause in [
        ("3,1", "impossible"),
        ("x", "cannot be read"),
        ("win", "moves after"),
    ]:
        player.page.fill("#feedback", feedback)
        player.page.keyboard.press("Enter")
        assert cause in player.text("#editor-problem:visible")
    player.open("move=1111=1,3")
    assert "Every move fits if repeats are scored naively." in player.text("#advice")


def test_symbols_stay_text(opened):
    game = Game(2, symbols=["</script>", "<!--", "<b>", '"', "=1+1", "$main", "__proto__"])
    player = opened(game.start().build())
    assert player.page.locator("#palette .peg").all_inner_texts() == list(game.symbols)
    player.enter("0,1", guess="</script> __proto__")
    position = game.start().after("</script> __proto__", "0,1")
    assert player.codes("#candidates") == position.candidates()
    player.page.reload()
    player.settle(1)
    assert player.rows == ["</script> __proto__"]


@pytest.mark.parametrize("game", [CLASSIC, ZERO_LAST], ids=repr)
def test_every_opening_gets_the_tables_reply(game, opened):
    draw = random.Random(1)
    codes = naive.secrets(game)
    positions = []
    for opening, secret in zip(draw.sample(codes, 60), draw.sample(codes, 60), strict=True):
        position, guess = game.start(), opening
        while guess != secret:
            position = position.after(guess, naive.score(guess, secret))
            positions.append(position)
            guess = position.best().guess
    player = opened(game.start().strategy())
    replies = player.page.evaluate(
        """(games) => Promise.all(games.map(async (moves) => {
          const { rules } = app.store.state;
          const advice = await app.solver.next(rules, movesIn({ game: rules.game, moves }));
          return [rules.write(advice.guess), advice.quality, advice.remaining].join();
        }))""",
        [board_of(position).move_list() for position in positions],
    )
    assert replies == [f"{p.best().guess},{p.best().quality},{p.count()}" for p in positions]


@pytest.mark.parametrize("symbols", ["0123", "1203"])
def test_with_no_leading_zero_only_true_symmetries_relabel(symbols, opened):
    game = Game(3, symbols=symbols, leading_zero=False)
    strategies = [game.start().build(first=first) for first in ("102", "112", "123")]
    player = opened(strategies[0])
    for strategy in strategies:
        totals = player.page.evaluate(
            """async ([packed, texts]) => {
              const stored = await StoredTree.unpack(packed), { rules } = stored;
              const codes = texts.map((text) => rules.read(text));
              const length = (guess, secret, moves) => {
                if (same(guess, secret)) return moves.length + 1;
                moves.push({ guess, feedback: rules.key(rules.scorer(guess)(secret, 0)) });
                return length(stored.guess(stored.locate(moves)), secret, moves);
              };
              const total = (first) => sum(codes.map((secret) => length(first, secret, [])));
              const isStored = (first) => stored.relabelled(stored.root, [], first);
              return codes.map((first) => isStored(first) && total(first));
            }""",
            [pack(board_of(strategy.position), strategy._plan), naive.secrets(game)],
        )
        assert set(totals) == {None, strategy.total}
        assert totals.count(strategy.total) >= 6


@pytest.mark.parametrize(
    "game",
    [
        Game(3, 5),
        Game(3, symbols="012345", repeats=False, leading_zero=False),
        Game(3, 4, feedback="exact"),
        Game(3, 5, feedback="naive"),
        Game(3, 5, feedback="per-peg"),
    ],
    ids=repr,
)
def test_a_relabelled_tree_finds_every_secret_as_soon_as_the_stored_one(game, opened):
    """Every guess is tried in turn at each of the first three moves, wherever one stays on it."""
    player = opened(game.start().build())
    faults, relabelled = player.page.evaluate(
        """async (texts) => {
          const stored = await StoredTree.unpack(DATA.strategy), { rules } = stored;
          const codes = texts.map((text) => rules.read(text));
          const key = (guess, secret) => rules.key(rules.scorer(guess)(secret, 0));
          const length = (spot, secret) => {
            const feedback = key(stored.guess(spot), secret);
            if (rules.isWon([{ feedback }])) return 1;
            const next = stored.children(spot).find((each) => stored.feedback(each) === feedback);
            return next ? 1 + length(next, secret) : NaN;
          };
          let [faults, relabelled] = [0, [0, 0, 0]];
          const visit = (spot, moves, secrets) => {
            let last = spot;
            for (const guess of codes) {
              const other = stored.relabelled(spot, moves, guess);
              if (!other || same(guess, stored.guess(spot))) continue;
              const total = sum(secrets.map((secret) => length(other, secret)));
              faults += total !== stored.totals[spot.node] || !same(stored.guess(other), guess);
              relabelled[moves.length]++;
              last = other;
            }
            for (const child of moves.length < 2 ? stored.children(last) : []) {
              const move = { guess: stored.guess(last), feedback: stored.feedback(child) };
              const fits = (secret) => key(move.guess, secret) === move.feedback;
              visit(child, [...moves, move], secrets.filter(fits));
            }
          };
          visit(stored.root, [], codes);
          return [faults, relabelled];
        }""",
        naive.secrets(game),
    )
    assert faults == 0
    assert all(relabelled[:2])


def test_an_exported_limit_holds_off_the_tree(opened):
    player = opened(CLASSIC.start().strategy(max_guesses=5))
    assert "5 tries" in player.text("#rules")
    player.enter("1,0", guess="1123")
    player.enter("1,0", guess="1456")
    best = play(CLASSIC, "1123=1,0", "1456=1,0").best(max_guesses=5)
    assert "in this browser" in player.text("#advice")
    assert f"{best.mean:.2f} more guesses on average 3 at worst 3 tries left" in player.text(
        "#advice"
    )


def test_another_objective_says_where_it_ends(opened):
    player = opened(Game(3, 4).start().build(objective="worst-case"))
    assert "left the stored tree" not in player.text("#advice")
    player.enter("1,?", guess="444")
    assert "You have left the stored tree, whose objective is worst-case" in player.text("#advice")


@pytest.mark.parametrize(
    "rules",
    [
        {"guesses": "hard"},
        {"weights": {"latch": 7, "catch": 0}, "default_weight": 1},
        {"weights": {"latch": 0.75}, "default_weight": 0.125, "guesses": "hard"},
        {"guess_weight": 0.01},
    ],
    ids=str,
)
def test_an_exported_games_rules_hold_on_the_tree_and_off_it(rules, opened):
    words = ["batch", "catch", "hatch", "latch", "match", "watch"]
    game = Game(words=words, guess_words=["clomb", "natch"], feedback="per-peg", **rules)
    player = opened(game.start().strategy())
    assert f"{game.start().best().mean:.2f} more guesses on average" in player.text("#advice")
    player.enter("BGGGG", guess="patch")
    best = play(game, "patch=BGGGG").best()
    assert "in this browser" in player.text("#advice")
    assert f"{best.mean:.2f} more guesses on average {best.worst} at" in player.text("#advice")


def test_weights_of_codes_hold_off_the_tree(opened):
    game = Game(3, 4, weights={"444": 30, "123": 0}, default_weight=1)
    player = opened(game.start().strategy())
    player.enter("0,?", guess="213")
    assert f"{play(game, '213=0,?').best().mean:.2f} more guesses" in player.text("#advice")
