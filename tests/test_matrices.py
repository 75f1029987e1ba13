"""Feedback matrices, in memory and in HDF5 that mmfast or plain h5py wrote."""

import json
import pickle
import shutil
from pathlib import Path

import h5py
import naive
import numpy as np
import pytest
from samples import play

from mmfast import FeedbackMatrix, FormatError, Game, InputError, MmfastError
from mmfast.position import board_of
from mmfast.storage import matrix_file

FIXTURES = Path(__file__).parent / "fixtures"
ORDER = [[9, 1, 1], [2, 9, 1], [2, 2, 9]]  # how three numbers compare


def written(path, **datasets):
    with h5py.File(path, "w") as file:
        for name, values in datasets.items():
            file[name] = values
    return path


def test_plain_h5py_reads_a_matrix(cli, tmp_path):
    path = tmp_path / "matrix.h5"
    shape = cli("matrix --json -g 3x4 --no-repeats --guesses any -o", path).json
    assert (shape["guesses"], shape["secrets"]) == (64, 24)
    with h5py.File(path) as file:
        feedback = file["feedback"]
        assert (feedback.compression, feedback.fletcher32, feedback.dtype) == ("gzip", True, "u1")
        assert (file.attrs["pegs"], file.attrs["repeats"], file.attrs["version"]) == (3, False, 1)
        outcomes = [",".join(map(str, row)) for row in file["outcomes"][:-1]] + [naive.WIN]
        guesses, secrets = (list(map(tuple, file[name][:])) for name in ("guesses", "secrets"))
        assert (guesses, secrets) == (sorted(guesses), sorted(secrets))
        assert [[outcomes[cell] for cell in row] for row in feedback[:]] == [
            [naive.score(guess, secret) for secret in secrets] for guess in guesses
        ]


def test_a_matrix_written_in_blocks_is_the_matrix_in_memory(monkeypatch, tmp_path):
    monkeypatch.setattr("mmfast.solve.matrices.BLOCK_BYTES", 100_000)
    monkeypatch.setattr("mmfast.solve.matrices.TASK_BYTES", 7_000)
    rows = []
    Game(4, 5).save_matrix(tmp_path / "m.h5", threads=3, progress=lambda p: rows.append(p.done))
    assert rows == [0, 160, 320, 480, 625]
    assert np.array_equal(
        FeedbackMatrix.load(tmp_path / "m.h5").feedback, Game(4, 5).matrix().feedback
    )


@pytest.mark.parametrize("guesses", ["legal", "any", "possible"])
def test_a_search_from_a_matrix_finds_the_same_tree(tmp_path, guesses):
    game = Game(4, symbols="012345", repeats=False, leading_zero=False, guesses=guesses)
    game.matrix().save(tmp_path / "m.h5")
    for position in (game.start(), play(game, "1234=1,2")):
        assert position.build(matrix=tmp_path / "m.h5").export() == position.build().export()


def test_a_matrix_for_other_rules_is_refused(cli):
    result = cli("build -g 2x4 --matrix", FIXTURES / "matrix-v1.h5")
    assert (result.status, "other rules" in result.err) == (2, True)
    with pytest.raises(InputError, match="other rules"):
        Game(2, 3, repeats=False).start().build(matrix=Game(2, 3).matrix())


def test_a_forged_matrix_cannot_forge_a_proof(tmp_path):
    matrix = Game(2, 3).matrix()
    feedback = matrix.feedback.copy()
    feedback[4, 5] = 200
    axes = (matrix.guesses, matrix.secrets, matrix.outcomes)
    matrix_file.write(str(tmp_path / "m.h5"), board_of(matrix.game.start()), axes, [feedback])
    with pytest.raises(FormatError, match="damaged"):
        matrix.game.start().build(matrix=tmp_path / "m.h5")


def test_a_matrix_that_claims_a_huge_game_is_refused(cli, tmp_path):
    matrix = Game(2, 3).matrix()
    axes = (matrix.guesses, matrix.secrets, matrix.outcomes)
    matrix_file.write(
        str(tmp_path / "m.h5"), board_of(Game(16, 64).start()), axes, [matrix.feedback]
    )
    with pytest.raises(MmfastError, match="memory"):
        FeedbackMatrix.load(tmp_path / "m.h5")


@pytest.mark.parametrize("protocol", [2, 4, 5])
def test_an_unpickled_matrix_is_read_only(protocol):
    matrix = pickle.loads(pickle.dumps(Game(2, 3).matrix(), protocol))
    arrays = matrix.feedback, matrix.guesses, matrix.secrets, matrix.outcomes
    assert [array.flags.writeable for array in arrays] == [False] * 4


def annotate(path):
    with h5py.File(path, "r+") as file:
        file.attrs["note"] = "for the third lesson"


def repack(path):
    with h5py.File(path) as file:
        datasets = {name: dataset[()] for name, dataset in file.items()}
    written(path, **datasets | {"feedback": datasets["feedback"].astype(int)})


@pytest.mark.parametrize("touch", [annotate, repack])
def test_a_matrix_that_h5py_has_touched_is_read(tmp_path, touch):
    path = shutil.copy(FIXTURES / "matrix-v1.h5", tmp_path)
    touch(path)
    matrix = FeedbackMatrix.load(path)
    assert (matrix.game, matrix.feedback.dtype) == (
        Game.from_matrix(FIXTURES / "matrix-v1.h5"),
        "u1",
    )
    assert np.array_equal(matrix.feedback, matrix.game.matrix().feedback)


def test_a_matrix_that_h5py_holds_open_is_read(tmp_path):
    Game(2, 3).save_matrix(tmp_path / "m.h5")
    with h5py.File(tmp_path / "m.h5", "r+"):
        assert FeedbackMatrix.load(tmp_path / "m.h5").game == Game(2, 3)


@pytest.mark.parametrize(
    ("name", "read"), [("feedback", Game.from_matrix), ("secrets", FeedbackMatrix.load)]
)
def test_an_edited_cell_is_damage(tmp_path, name, read):
    Game(2, 3).save_matrix(tmp_path / "m.h5")
    with h5py.File(tmp_path / "m.h5", "r+") as file:
        file[name][1, 0] ^= 1
    with pytest.raises(FormatError, match="damaged"):
        read(tmp_path / "m.h5")


def test_an_edited_matrix_less_its_game_is_a_rule_of_your_own(tmp_path):
    Game(2, symbols="abc").save_matrix(tmp_path / "m.h5")
    with h5py.File(tmp_path / "m.h5", "r+") as file:
        file["feedback"][0, 1] = 0
        del file["game"]
    game = Game.from_matrix(tmp_path / "m.h5")
    assert (game.score("aa", "ab"), game.score("ab", "aa")) == ("0,0", "1,0")


@pytest.mark.parametrize(
    "datasets",
    [
        {"feedback": ORDER, "secrets": ["5", "6", "7"]},
        {"feedback": ORDER, "secrets": [5, 6, 7]},
        {"feedback": ORDER[::-1], "secrets": [5, 6, 7], "guesses": np.array([b"7", b"6", b"5"])},
        {"feedback": [list(map(str, row)) for row in ORDER], "secrets": [5, 6, 7]},
        {
            "feedback": [[2, 0, 0], [1, 2, 0], [1, 1, 2]],
            "secrets": [5, 6, 7],
            "outcomes": list("129"),
        },
    ],
)
def test_a_matrix_from_plain_h5py_is_a_game(tmp_path, datasets):
    game = Game.from_matrix(written(tmp_path / "m.h5", **datasets))
    assert game == Game.from_function(["5", "6", "7"], lambda g, s: ORDER[int(g) - 5][int(s) - 5])


@pytest.mark.parametrize(
    ("datasets", "cause"),
    [
        ({"secrets": [5, 6, 7]}, 'no dataset "feedback"'),
        ({"feedback": ORDER[:2], "secrets": [5, 6, 7]}, r"shape \(2, 3\)"),
        ({"feedback": ORDER, "secrets": [5, 6, 6]}, "given twice"),
        ({"feedback": ORDER, "secrets": "567"}, "list of names"),
        ({"feedback": ORDER, "secrets": [5, 6, 7], "guesses": [5, 6, 8]}, "'7' is not among"),
        ({"feedback": ORDER, "secrets": [5, 6, 7], "outcomes": ["a", "b"]}, "no label"),
        ({"feedback": np.ones((3, 3)), "secrets": [5, 6, 7]}, "whole numbers"),
        ({"feedback": np.arange(289).reshape(17, 17), "secrets": range(17)}, "255 labels"),
    ],
)
def test_a_matrix_that_describes_no_game_says_why(tmp_path, datasets, cause):
    with pytest.raises(FormatError, match=cause):
        Game.from_matrix(written(tmp_path / "m.h5", **datasets))


def test_a_small_file_cannot_ask_for_a_large_array(tmp_path):
    with h5py.File(written(tmp_path / "m.h5", secrets=[1, 2]), "r+") as file:
        file.create_dataset("feedback", (1 << 40, 1 << 40), "u1", chunks=(1, 1))
    with pytest.raises(FormatError, match="too large"):
        Game.from_matrix(tmp_path / "m.h5")


@pytest.mark.parametrize(
    "change", [{"repeats": "false"}, {"pegs": True}, {"symbols": "123"}, {"symbols": [1, 2, 3]}]
)
def test_a_rule_of_the_wrong_type_is_refused(change, tmp_path):
    game, path = Game(1, 3), tmp_path / "matrix.h5"
    game.save_matrix(path)
    with h5py.File(path, "r+") as file:
        del file["game"]
        file["game"] = json.dumps(game.as_dict() | change)
    with pytest.raises(FormatError, match=f'"{next(iter(change))}" should be'):
        Game.from_matrix(path)
