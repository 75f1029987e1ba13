"""The page's worker, a second implementation, against the package. Its scripts run in Chromium."""

import random

import naive
import pytest
from outside import browsing
from samples import play, random_position

from mmfast import Game, Strategy
from mmfast.page.assembly import script
from mmfast.plan import Plan
from mmfast.position import board_of
from mmfast.tree import Tree

RULES = ["standard", "exact", "total", "naive", "per-peg"]


@pytest.fixture(scope="module")
def run_script():
    with browsing() as browser:
        page = browser.new_page()
        page.add_script_tag(content=script("shared") + script("worker"))
        yield page.evaluate


@pytest.fixture(scope="module")
def search(run_script):
    def answers(positions, **options):
        return run_script(
            """([jobs, options]) => jobs.map(([game, written]) => {
              const analyst = new Analyst(game);
              const read = (move) => ({ ...move, guess: analyst.rules.read(move.guess) });
              const moves = written.map(read);
              const answer = analyst.next({ moves, ...options });
              return { ...answer, guesses: [...answer.guesses] };
            })""",
            [[[each.game.as_dict(), board_of(each).move_list()] for each in positions], options],
        )

    return answers


def replayed(position, answer):
    """The total of the worker's tree, which must be legal and find every secret."""
    columns = (answer[name] for name in ("sizes", "counts", "totals", "worsts"))
    nodes = bytes(answer["guesses"]), answer["outcomes"], bytes(answer["flags"])
    plan = Plan(Tree(position.game.pegs, *nodes, *columns), "heuristic", "file")
    strategy = Strategy(position, plan, loaded=True).verify()
    assert (strategy.total, strategy.worst) == (answer["totals"][0], answer["worsts"][0])
    return strategy.total


def after_random_guesses(game, draw, most):
    position, codes = game.start(), game.start().candidates()
    secret = draw.choice(codes)
    while position.count() > most:
        if (guess := draw.choice(codes)) != secret:
            position = position.after(guess, game.score(guess, secret))
    return position


def random_words(count):
    draw = random.Random(0)
    return list(
        dict.fromkeys("".join(draw.choices("aeiourstlncdmphgb", k=5)) for _ in range(count))
    )


def small_positions(kind, count):
    """Every pool, with and without repeats and a leading zero, word lists and guess words."""
    return [random_position(seed, 40, kind)[1] for seed in range(count)]


@pytest.mark.parametrize("kind", RULES)
def test_totals_are_the_packages(kind, search):
    positions = small_positions(kind, 200)
    for position, answer in zip(positions, search(positions), strict=True):
        assert (answer["quality"], answer["source"]) == ("optimal", "exact"), position
        assert replayed(position, answer) == position.build(threads=1).total, position


@pytest.mark.parametrize(
    ("game", "most"),
    [
        (Game(), 300),
        (Game(guesses="possible"), 300),
        (Game(feedback="naive"), 150),
        (Game(4, 7, feedback="per-peg"), 150),
        (Game(6, 3, feedback="per-peg"), 60),
        (Game(4, 10, repeats=False), 200),
        (Game(3, symbols="1234567890", repeats=False, leading_zero=False, guesses="any"), 100),
        (Game(5, 8), 60),
    ],
    ids=repr,
)
def test_totals_are_the_packages_on_sets_of_real_size(game, most, search):
    draw = random.Random(0)
    positions = [after_random_guesses(game, draw, most) for _ in range(6)]
    for position, answer in zip(positions, search(positions), strict=True):
        assert answer["quality"] == "optimal", position
        best = position.build(threads=1)
        assert (replayed(position, answer), answer["worsts"][0]) == (best.total, best.worst), (
            position
        )


def test_the_limit_that_costs_classic_one_guess(search):
    (answer,) = search([Game().start()], left=5)
    assert (replayed(Game().start(), answer), answer["worsts"][0]) == (5626, 5)


def test_with_less_work_it_is_a_beam_and_then_minimax(search):
    position = play(Game.preset("bulls-and-cows"), "6380=0,1", "8917=0,2")
    (beam,), (minimax,) = (search([position], effort=effort) for effort in (0.125, 0))
    assert (beam["quality"], beam["source"]) == ("best-known", "beam")
    assert 1381 < replayed(position, beam) < position.build("minimax").total
    assert (minimax["quality"], minimax["source"]) == ("heuristic", "minimax")


def test_lists_of_wordles_size_open_with_a_beam(search):
    words = random_words(13_000)
    listed = Game(words=words[:2315], guess_words=words[2315:], feedback="per-peg").start()
    everything = Game(words=words[:5100], feedback="per-peg").start()
    whole, sampled = search([listed, everything])
    assert (whole["source"], sampled["source"]) == ("beam", "sampled-beam")
    assert replayed(listed, whole) < listed.build("minimax", threads=1).total


def test_a_proof_that_runs_out_is_no_proof(search):
    position = play(Game.preset("bulls-and-cows"), "6380=0,1", "8917=0,2")
    (answer,) = search([position], effort=0.4)
    assert answer["quality"] == "best-known"
    assert replayed(position, answer) >= 1381


def test_part_of_the_pool_proves_only_the_evident(search):
    game, draw = Game(6, 8), random.Random(0)
    few, last = (after_random_guesses(game, draw, most) for most in (60, 1))
    assert few.count() > 10
    assert [answer["quality"] for answer in search([few, last])] == ["best-known", "optimal"]


@pytest.mark.parametrize("kind", RULES)
def test_minimax_is_the_packages(kind, search):
    positions = small_positions(kind, 25)
    for position, answer in zip(positions, search(positions, effort=0), strict=True):
        codes = position.candidates()
        guess = board_of(position).write(bytes(answer["guesses"]))
        ours, theirs = (
            (max(map(len, naive.split(each, codes, kind).values())), each in codes)
            for each in (guess, position.best("minimax").guess)
        )
        assert ours == theirs


@pytest.mark.parametrize("kind", RULES)
@pytest.mark.parametrize(("pegs", "colors"), [(1, 3), (4, 3), (5, 8), (16, 2), (16, 64)])
def test_scoring_is_the_packages(pegs, colors, kind, run_script):
    game, draw = (
        Game(min(pegs, 12) if kind == "per-peg" else pegs, colors, feedback=kind),
        random.Random(0),
    )
    rows = [draw.choices(range(colors), k=game.pegs) for _ in range(10)]
    codes = rows + [draw.sample(row, game.pegs) for row in rows]
    scores = run_script(
        """([game, codes]) => {
          const rules = new Rules(game);
          const row = (guess) => codes.map((code) => rules.scorer(guess)(code, 0));
          const outcomes = codes.flatMap(row);
          return outcomes.map((outcome) => `${outcome}:${rules.key(outcome)}`).join(" ");
        }""",
        [game.as_dict(), codes],
    )
    rule = game._rules.rule
    outcomes = [rule.score(bytes(guess), bytes(secret)) for guess in codes for secret in codes]
    assert scores == " ".join(f"{outcome}:{rule.key(outcome)}" for outcome in outcomes)
