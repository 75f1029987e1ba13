"""What was released keeps working. The fixtures come from past releases: never remake them."""

import json
import pickle
from pathlib import Path

import interface
import pytest
from outside import package
from samples import play

from mmfast import Game

FIXTURES = Path(__file__).parent / "fixtures"
RELEASED = json.loads((FIXTURES / "interface-v1.json").read_text("utf-8"))


def test_names_and_signatures():
    today = interface.names()
    assert RELEASED["names"].keys() - today.keys() == set()
    for name, before in RELEASED["names"].items():
        assert [each for each in before if each not in today[name]] == [], name
        by_place = [each for each in before if each[1].startswith("POSITIONAL")]
        assert today[name][: len(by_place)] == by_place, name
        added = [each for each in today[name] if each not in before]
        assert all(default or kind.startswith("VAR") for _, kind, default in added), name


@pytest.mark.parametrize("part", ["flags", "json_keys", "routes"])
def test_nothing_is_taken_away(part):
    if part == "routes":
        package("fastapi")
    assert set(RELEASED[part]) - set(getattr(interface, part)()) == set()


@pytest.fixture(scope="module", params=["as written", "pickled again"])
def old(request):
    loaded = pickle.loads((FIXTURES / "objects-v1.pickle").read_bytes())
    return loaded if request.param == "as written" else pickle.loads(pickle.dumps(loaded))


@pytest.fixture(scope="module")
def new():
    return interface.objects()


@pytest.mark.parametrize("name", ["game", "words", "total", "position", "advice", "feedback"])
def test_pickled_values_equal_new_ones(old, new, name):
    assert (old[name], hash(old[name]), repr(old[name])) == (
        new[name],
        hash(new[name]),
        repr(new[name]),
    )


def test_pickled_games_play(old):
    assert old["game"].start().after("red green=0,1").candidates() == ["green blue", "blue red"]
    assert old["position"].after("BC=0,1").best().guess == "CA"
    assert old["words"].start().after("cat=2").candidates() == ["cot"]


@pytest.mark.parametrize("name", ["strategy", "table"])
def test_pickled_strategies_play(old, new, name):
    strategy = old[name].verify()
    assert (strategy.total, strategy.position) == (new[name].total, new[name].position)
    assert (
        strategy.advise(strategy.position).guess == json.loads(strategy.export())["tree"]["guess"]
    )


def test_a_pickled_matrix_serves_a_search(old, new):
    assert (old["matrix"].feedback == new["matrix"].feedback).all()
    assert (
        old["game"].start().build(matrix=old["matrix"]).total == new["game"].start().build().total
    )


def test_pickled_results_keep_their_figures(old, new):
    for name in ("ranking", "review", "sweep", "explanation"):
        assert type(old[name]) is type(new[name])
        assert old[name].as_dict().keys() <= new[name].as_dict().keys()
    assert [row.total for row in old["ranking"].guesses] == [
        row.total for row in new["ranking"].guesses
    ]
    assert old["review"].moves[0].regret == new["review"].moves[0].regret
    assert "<td>AB</td>" in old["review"]._repr_html_()
    assert old["sweep"].simulations[1].mean == new["sweep"].simulations[1].mean
    assert str(old["explanation"]).startswith("1234 ")
    assert repr(old["progress"]) == repr(new["progress"])
    assert [type(error) for error in old["errors"]] == [type(error) for error in new["errors"]]
    assert old["errors"][-1].as_dict() == new["errors"][-1].as_dict()


@pytest.fixture(scope="module", params=["as written", "pickled again"])
def later(request):
    loaded = pickle.loads((FIXTURES / "objects-v2.pickle").read_bytes())
    return loaded if request.param == "as written" else pickle.loads(pickle.dumps(loaded))


@pytest.fixture(scope="module")
def today():
    return interface.later_objects()


@pytest.mark.parametrize(
    "name", ["words", "marked", "own", "naive", "word position", "own position", "marks"]
)
def test_later_pickled_values_equal_new_ones(later, today, name):
    then, now = later[name], today[name]
    assert (then, hash(then), repr(then)) == (now, hash(now), repr(now))


def test_later_pickled_games_play(later):
    assert later["word position"].candidates() == ["cot"]
    assert later["word position"].review().moves[0].guess == "oat"
    assert later["own position"].after("4=down").best().guess == "3"
    marked = later["marked"].start()
    assert marked.after("123=pico fermi fermi") == marked.after("123=3,1")
    assert marked.after("123=3,1").candidates() == ["132", "213", "321"]
    assert later["naive"].start().best().total == later["naive"].start().build().total


@pytest.mark.parametrize("name", ["word strategy", "own strategy", "given first"])
def test_later_pickled_strategies_play(later, today, name):
    strategy = later[name].verify()
    assert (strategy.total, strategy.quality) == (today[name].total, today[name].quality)
    assert strategy.first == today[name].first
    assert json.loads(strategy.export())["tree"]["guess"] == strategy.guess


def test_later_pickled_results_keep_their_figures(later, today):
    assert (later["matrix"].feedback == today["matrix"].feedback).all()
    assert str(later["explanation"]) == str(today["explanation"])
    assert later["review"].regret == today["review"].regret
    assert later["simulation"].mean == today["simulation"].mean
    assert later["simulation"].as_dict()["mean"] == today["simulation"].mean
    for name in ("deduction", "puzzle", "simulation", "review"):
        assert later[name].as_dict().keys() <= today[name].as_dict().keys()
        assert str(later[name])
    assert len(later["deduction"].steps) == len(later["deduction"].as_dict()["steps"]) > 0
    puzzle = later["puzzle"]
    assert play(Game(3, 4), *puzzle.as_dict()["moves"]).candidates() == [puzzle.secret]


def test_later_pickled_errors_have_a_cause_and_no_remedies(later):
    *plain, contradiction = later["errors"]
    assert {(error.cause, error.remedies, str(error)) for error in plain} == {("why", (), "why")}
    assert contradiction.as_dict()["suspects"] == [1, 2]
