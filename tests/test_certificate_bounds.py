"""The shortcuts of the checker and of the writer give just the bounds that the format defines."""

import json
import random
from collections import Counter
from itertools import product

import numpy as np
import pytest

from mmfast import Game, InputError, Strategy
from mmfast.analysis import check_certificate
from mmfast.analysis.certify import bounds_for
from mmfast.analysis.check_certificate import WIN, Position, RefusedError, accept


def words(count, length, letters):
    codes = random.Random(0).sample(list(product(letters, repeat=length)), count)
    return sorted(map("".join, codes))


GAMES = {
    "standard": Game(4, 5),
    "possible": Game(4, 5, guesses="possible"),
    "exact": Game(3, 7, feedback="exact"),
    "total": Game(4, 5, feedback="total"),
    "naive": Game(4, 6, repeats=False, feedback="naive"),
    "five pegs": Game(5, 3),
    "16 pegs": Game(words=words(300, 16, "ab")),
    "marks": Game(words=words(300, 5, "abcdefg"), guess_words=["aaaaa"], feedback="per-peg"),
    "wide marks": Game(words=words(200, 7, "abcd"), feedback="per-peg"),
}


def sets_of(position):
    """Sets on both sides of what a byte can count, and the lopsided parts that guesses leave."""
    draw, secrets = random.Random(1), position.secrets.tolist()
    for size in (3, 4, 7, 12, 16, 25, 50, 90, 254, 255, 256, 600):
        yield np.array(sorted(draw.sample(secrets, min(size, len(secrets)))), np.int32)
    for _, part in position.parts(position.secrets, draw.choice(secrets)):
        if len(part) > 2:
            yield part


def plain_costs(position, secrets):
    """For each guess that is not wasted, n plus the size bounds of its parts."""
    guesses = secrets.tolist() if position.pool == "possible" else range(len(position.index))
    columns = position.matrix[position.secrets.searchsorted(secrets)].T.tolist()
    parts = {g: [n for key, n in Counter(columns[g]).items() if key != WIN] for g in guesses}
    fanout, floors, depth, room = max(map(len, parts.values())), [0], 1, 1
    while len(floors) <= len(secrets):
        for _ in range(min(room, len(secrets))):
            floors.append(floors[-1] + depth)
        depth, room = depth + 1, room * fanout
    useful = {guess: sizes for guess, sizes in parts.items() if sizes != [len(secrets)]}
    return {g: len(secrets) + sum(floors[size] for size in sizes) for g, sizes in useful.items()}


@pytest.mark.parametrize("name", GAMES)
def test_every_way_to_scan_gives_the_scan_bound(name, backend):
    with_bits, without, written = (Position(GAMES[name].as_dict(), []) for _ in range(3))
    without.bit, bounds = None, bounds_for(written)
    for secrets in sets_of(without):
        costs = plain_costs(without, secrets)
        least = min(costs.values())
        assert with_bits.bound(secrets) == without.bound(secrets) == least
        assert bounds.bound(secrets.tobytes()) == least
        found = set(bounds.open_guesses(secrets.tobytes(), least + 2)[1]) & set(costs)
        assert found == {guess for guess, cost in costs.items() if cost < least + 2}


@pytest.mark.parametrize("name", GAMES)
def test_no_guess_that_falls_short_is_passed_over(name, monkeypatch):
    monkeypatch.setattr(check_certificate, "BLOCK", 1000)
    plain, checker, written = (Position(GAMES[name].as_dict(), []) for _ in range(3))
    bounds = bounds_for(written)
    for secrets in [each for each in sets_of(plain) if len(each) <= 50][:7]:
        shown = {
            guess: len(secrets) + sum(plain.bound(part) for _, part in plain.parts(secrets, guess))
            for guess in plain_costs(plain, secrets)
        }
        for bound in (min(shown.values()) + more for more in (0, 1, 3)):
            short = {guess: bound - cost for guess, cost in shown.items() if cost < bound}
            assert dict(checker.shortfalls(secrets, bound, [])) == short
            fanout, guesses = bounds.open_guesses(secrets.tobytes(), bound)
            found = {g: bounds.shortfall(secrets.tobytes(), g, fanout, bound) for g in guesses}
            assert {guess: each for guess, each in found.items() if each} == short


def test_a_saving_does_not_overflow_where_a_guess_tells_all_apart():
    listed = ["".join(code) for code in product("ab", repeat=8)]
    for count in (253, 254, 255, 256):
        position = Position(Game(words=listed[:count], feedback="per-peg").as_dict(), [])
        assert position.bound(position.secrets) == 2 * count - 1


def test_a_remembered_relabelling_is_still_checked_against_each_set():
    position, swap = Position(Game(2, 3).as_dict(), []), [[0, 1], [1, 0, 2]]
    accept(position, {"moves": [], "bound": 1, "symmetries": [swap]}, [])
    with pytest.raises(RefusedError, match="misses its set"):
        accept(position, {"moves": [["11", "0,0"]], "bound": 1, "symmetries": [swap]}, [])


def test_a_remembered_move_counts_only_after_the_same_moves():
    position, move = Position(Game(2, 4).as_dict(), []), ["11", "0,0"]
    bound = Game(2, 3).start().build().total
    accept(position, {"moves": [move], "bound": bound - 2}, [])
    with pytest.raises(RefusedError, match="is shown for"):
        accept(position, {"moves": [["22", "0,0"], move], "bound": bound - 2}, [])


def test_writing_and_checking_report_progress(tmp_path):
    path, written, checked = tmp_path / "c.json", [], []
    Game(3, 6).start().certify(path, progress=written.append)
    Strategy.load(path).verify(progress=checked.append)
    claims = len(json.loads(path.read_text())["claims"])
    assert written[-1].stage == "proving claims"
    assert (checked[0].done, checked[-1].done, checked[-1].steps) == (0, claims - 1, claims)
    with pytest.raises(InputError, match="progress must be a function"):
        Strategy.load(path).verify(progress=3)
