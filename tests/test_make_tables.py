"""The script that makes the tables, by the steps that it takes for the largest game."""

import importlib.util
from contextlib import closing
from pathlib import Path

import pytest

from mmfast import Game, Strategy

SCRIPT = Path(__file__).parent.parent / "scripts" / "make_tables.py"
OPENINGS = {"1123": 5625, "1234": 5673, "1122": 5702, "1112": 5791, "1111": 6318}


@pytest.fixture
def script():
    spec = importlib.util.spec_from_file_location("make_tables", SCRIPT)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def maker_of(script, folder):
    recipe = script.Recipe(Game(), best=script.Effort(1296), rivals=script.Effort(0, 1, 0))
    return script.Maker(recipe, folder, folder, threads=1)


@pytest.mark.parametrize("close_rival", [1, 2])
def test_rivals_are_ruled_out_whole_or_by_branch(script, tmp_path, close_rival):
    script.CLOSE_RIVAL, maker = close_rival, maker_of(script, tmp_path)
    with closing(maker.engine):
        maker.make()
    table = Strategy.load(tmp_path / "4x6.h5")
    assert (table.total, table.claimed) == (5625, "optimal")
    for guess, bound in maker.bounds.items():
        assert 5625 <= bound <= OPENINGS[maker.board.write(guess)]


@pytest.mark.parametrize("close_rival", [1, 2])
def test_a_rival_that_is_better_gets_its_own_total(script, tmp_path, close_rival):
    script.CLOSE_RIVAL, maker = close_rival, maker_of(script, tmp_path)
    script.WIDE, guess = maker.recipe.rivals, bytes([0, 0, 1, 2])
    with closing(maker.engine):
        for each in maker.bounds:
            maker.improve(each, maker.recipe.rivals)
        assert maker.trees[guess].totals[0] > 5626
        maker.rule_out(guess, 5626)
    assert maker.trees[guess].totals[0] == maker.bounds[guess] == 5625


def test_a_long_proof_starts_from_the_tree_at_hand(script, tmp_path):
    script.LONG_PROOF, maker = 100, maker_of(script, tmp_path)
    with closing(maker.engine):
        maker.make()
    assert Strategy.load(tmp_path / "4x6.h5").total == 5625
    assert list(tmp_path.glob("4x6-1123-*.bound"))
