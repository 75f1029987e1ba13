"""Certificates prove the naive optimum, and the checker refuses whatever proves more."""

import ast
import copy
import json
import random
import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import naive
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import play, random_position

from mmfast import Game, InputError, NoStrategyError, Strategy, TooLargeError
from mmfast.analysis import check_certificate
from mmfast.analysis.certify import find_claims
from mmfast.analysis.check_certificate import Position, RefusedError, accept, check
from mmfast.export.certificate import render
from mmfast.position import board_of, unfinished
from mmfast.progress import report_nothing
from mmfast.strategy import plan_of

RULES = ["standard", "exact", "total", "naive", "per-peg"]
SMALL = [
    Game(4, 2, feedback="exact"),
    Game(2, 4, feedback="exact"),
    Game(2, 5),
    Game(3, 3, feedback="naive"),
    Game(2, 5, feedback="per-peg"),
    Game(2, symbols="01234", repeats=False, leading_zero=False, guesses="possible"),
]


def certificate(position, strategy=None):
    tree = plan_of(strategy or position.build()).tree
    claims = find_claims(board_of(position), unfinished(position), tree.totals[0], report_nothing)
    return json.loads(render(board_of(position), tree, claims))


@cache
def made(game):
    return certificate(game.start())


@cache
def least(game, codes):
    return naive.least_cost(game, codes)[0]


@pytest.fixture
def proof():
    """A certificate with claims of both kinds."""
    return copy.deepcopy(made(SMALL[0]))


def refusal(document):
    with pytest.raises(RefusedError) as refused:
        check(document)
    return str(refused.value)


def test_classic_is_checked_by_a_copy_of_the_checker_alone(cli, tmp_path):
    path = tmp_path / "classic.json"
    written = cli("certify --json -o", path).json
    claims = json.loads(path.read_text())["claims"]
    assert written == {"file": str(path), "total": 5625, "claims": len(claims)}
    command = [sys.executable, "-I", shutil.copy(check_certificate.__file__, tmp_path), path]
    checked = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert (checked["total"], checked["lower_bound"]) == (5625, 5625)
    path.write_text(path.read_text()[:-20])
    refused = subprocess.run(command, capture_output=True, text=True)
    assert (refused.returncode, refused.stderr[:28]) == (1, "Refused: the file: malformed")


def test_the_checker_imports_only_the_standard_library_and_numpy():
    nodes = list(ast.walk(ast.parse(Path(check_certificate.__file__).read_text("utf-8"))))
    names = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    names += [each.name for node in nodes if isinstance(node, ast.Import) for each in node.names]
    assert {name.partition(".")[0] for name in names} - sys.stdlib_module_names == {"numpy"}


def test_the_example_on_the_formats_page_holds():
    page = Path(__file__).parent.parent / "docs" / "certificates.md"
    example = json.loads(re.search(r"```json\n(.*?)```", page.read_text("utf-8"), re.S)[1])
    assert check(example) == (21, 21)
    assert "only 19 is shown" in refusal(example | {"claims": []})


@pytest.mark.parametrize("kind", [None, "naive", "per-peg"])
@pytest.mark.parametrize("seed", range(15))
def test_a_position_is_proven_at_the_naive_optimum(seed, kind, tmp_path):
    game, position, codes = random_position(seed, kind=kind)
    position.certify(tmp_path / "c.json")
    loaded = Strategy.load(tmp_path / "c.json")
    assert (loaded.quality, loaded.lower_bound) == ("claimed", None)
    total = least(game, tuple(codes))
    assert (loaded.verify().quality, loaded.total, loaded.lower_bound) == ("optimal", total, total)


@pytest.mark.parametrize("guesses", ["legal", "any", "possible"])
@pytest.mark.parametrize("feedback", RULES)
def test_whole_games_need_claims_under_every_rule_and_pool(feedback, guesses):
    rules = {"feedback": feedback, "guesses": guesses}
    rows = naive.all_rows(Game(3, 5))
    games = [
        Game(2, symbols="012345", repeats=False, leading_zero=False, **rules),
        Game(words=rows[1::5], guess_words=rows[::7], **rules),
        Game(2, symbols=["red", "a=b", "ü", "x", "y"], **rules),
    ]
    for game in games:
        assert check(made(game)) == (game.start().build().total,) * 2
    assert any(made(game)["claims"] for game in games)


def test_moves_may_have_an_unknown_count_and_a_guess_from_outside_the_pool():
    position = play(Game(3, 6, repeats=False), "112=0,?")
    assert check(certificate(position)) == (position.build().total,) * 2


@pytest.mark.parametrize("feedback", RULES)
def test_the_checker_scores_as_the_naive_scorer_and_relabellings_keep_parts(feedback):
    game, draw = Game(4, 3, feedback=feedback), random.Random(0)
    seen, codes = Position(game.as_dict(), []), naive.secrets(game)
    for guess, text in enumerate(codes):
        parts = {seen.name(key): part for key, part in seen.parts(seen.secrets, guess)}
        named = {key: list(map(seen.write, part)) for key, part in parts.items()}
        assert named | {naive.WIN: [text]} == naive.split(text, codes, feedback)
        relabelling = [draw.sample(range(4), 4), draw.sample(range(3), 3)]
        image = seen.relabel(relabelling, seen.secrets, seen.secrets)
        moved = {frozenset(part) for _, part in seen.parts(seen.secrets, image[guess])}
        assert moved == {frozenset(image[part]) for part in parts.values()}


@pytest.mark.parametrize("game", SMALL, ids=repr)
def test_no_scan_bound_is_above_the_cost(game):
    seen, draw = Position(game.as_dict(), []), random.Random(1)
    for size in [*range(1, 10), *range(3, 8)]:
        secrets = np.array(sorted(draw.sample(seen.secrets.tolist(), size)), np.int32)
        assert 2 * size - 1 <= seen.bound(secrets) <= least(game, tuple(map(seen.write, secrets)))


def test_a_raised_bound_is_refused(proof):
    proof["claims"][-1]["bound"] += 1
    place = f"claim {len(proof['claims']) - 1}"
    assert refusal(proof) == f"{place}: it says 53, but only 52 is shown for 1111"
    assert "lower bound: it is given as 53" in refusal(made(SMALL[0]) | {"lower_bound": 53})


def test_a_dropped_claim_is_missed():
    whole = made(SMALL[1])
    assert refusal(whole | {"claims": whole["claims"][:-1]}).startswith("the lower bound: ")
    assert re.match(r"claim 0: .* is shown for", refusal(whole | {"claims": whole["claims"][-1:]}))


@pytest.mark.parametrize(
    ("relabelling", "cause"),
    [
        ([[0, 1, 2, 3], [0, 0]], "is no permutation"),
        ([[0, 1, 2, -1], [0, 1]], "is no permutation"),
        ([[0, 1, 2, 3], [0, 1]], "misses its set"),
        ("identity", "malformed"),
    ],
)
def test_a_forged_relabelling_is_refused(proof, relabelling, cause):
    place = next(n for n, claim in enumerate(proof["claims"]) if "like" in claim)
    proof["claims"][place]["relabelling"] = relabelling
    assert re.match(f"claim {place}: .*{cause}", refusal(proof))


def test_a_symmetry_must_keep_both_the_set_and_the_guesses():
    swap = {"moves": [], "bound": 1, "symmetries": [[[0, 1], [1, 0, 2]]]}
    after = certificate(play(Game(2, 3), "11=0,0")) | {"claims": [swap]}
    assert refusal(after) == "claim 0: a relabelling misses its set"
    listed = made(Game(symbols="abc", words=["ab", "ba"], guess_words=["ac"])) | {"claims": [swap]}
    assert refusal(listed) == "claim 0: a relabelling changes the guesses"


def test_circular_claims_are_refused(proof):
    lie = {"moves": [], "bound": 99, "relabelling": [[0, 1, 2, 3], [0, 1]]}
    for likes in ([0], [1, 0], [-1]):
        claims = [lie | {"like": like} for like in likes]
        assert refusal(proof | {"claims": claims}).startswith("claim 0: the claim that it is like")
    claims = [*proof["claims"], lie | {"like": len(proof["claims"]) - 1}]
    assert "says 99, but the claim that it is like says 52" in refusal(proof | {"claims": claims})


@pytest.mark.parametrize(
    ("change", "place"),
    [
        ({"guesses": "any"}, r"claim \d+: it says"),  # a wider pool has a better tree
        ({"feedback": "naive", "repeats": True}, "the tree"),
        ({"symbols": list("123456")}, "the tree"),
        ({"table": {}}, "the game"),
    ],
)
def test_altered_rules_are_refused(change, place):
    whole = made(Game(3, 5, repeats=False, feedback="exact"))
    assert re.match(place, refusal(whole | {"game": whole["game"] | change}))


def test_possible_guesses_are_not_claimed_for_a_tree_with_others():
    whole = made(Game(3, 5))
    hard = whole | {"game": whole["game"] | {"guesses": "possible"}}
    assert re.match(r"the tree: node \d+: \d+ no longer fits", refusal(hard))


def test_a_worse_tree_is_never_optimal(cli, tmp_path):
    game, path = Game(3, 4), tmp_path / "c.json"
    worse = json.loads(
        render(board_of(game.start()), plan_of(game.start().build("first")).tree, [])
    )
    paired = made(game) | {"tree": worse["tree"]}
    for forged, cause in [
        (paired, f"the tree: it takes {worse['total']} guesses, not 206"),
        (worse | {"claims": paired["claims"]}, "the lower bound: it is given as"),
    ]:
        path.write_text(json.dumps(forged))
        result = cli("verify", path)
        assert (result.status, cause in result.err) == (1, True)
    path.write_text(json.dumps(paired | {"total": worse["total"]}))
    told = cli("verify --json", path).json
    assert (told["quality"], told["total"]) == ("best-known", worse["total"])
    assert told["lower_bound"] == 206


def test_a_tree_with_a_gap_or_a_spare_node_is_refused(proof):
    nodes = proof["tree"]
    assert "node 16: no secret reaches it" in refusal(proof | {"tree": [*nodes[:16], nodes[3]]})
    wasted = [*nodes[:-1], [*nodes[-1][:2], nodes[0][2]]]
    assert f"node {len(nodes) - 1} has no branch" in refusal(proof | {"tree": wasted})


def test_the_writer_finds_out_a_tree_that_is_not_optimal():
    start = Game(3, 4).start()
    with pytest.raises(NoStrategyError, match="not optimal"):
        certificate(start, start.build("first"))


def mutate(claims, draw, seen):
    claim, codes = draw.choice(claims), list(map(seen.write, range(len(seen.index))))
    relabelling = [draw.sample(range(n), n) for n in (seen.pegs, len(seen.symbols))]
    move = [draw.choice(codes), seen.name(draw.choice(seen.feedbacks))]
    changes = [
        {"bound": claim["bound"] + draw.randint(1, 2)},
        {"moves": [*claim["moves"][: draw.randint(0, 2)], move]},
        {"moves": claim["moves"][1:]},
        {"symmetries": [*claim.get("symmetries", []), relabelling], "bound": claim["bound"] + 1},
        {"like": draw.randrange(-1, len(claims)), "relabelling": relabelling},
    ]
    claims.insert(draw.randint(0, len(claims)), claim | draw.choice(changes))
    if draw.random() < 0.3:
        claims.remove(claim)


@settings(max_examples=120)
@given(st.sampled_from(SMALL), st.integers(0, 2**32))
def test_no_mutated_claim_proves_more_than_the_naive_optimum(game, seed):
    """Refused claims are passed over, so that every later one gets its chance to do harm."""
    draw, seen, accepted = random.Random(seed), Position(game.as_dict(), []), []
    whole = made(game)
    claims = [*whole["claims"], {"moves": [], "bound": whole["total"] + 1}]
    for _ in range(draw.randint(1, 12)):
        mutate(claims, draw, seen)
    refusal(whole | {"claims": claims, "lower_bound": whole["total"] + 1})
    for claim in claims:
        try:
            accept(seen, claim, accepted)
        except RefusedError:
            accepted.append((seen.secrets, 0))
    for secrets, bound in accepted:
        assert bound <= least(game, tuple(map(seen.write, secrets)))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"pegs": 16, "symbols": list("0123456789")}, "more than 2,097,152 codes"),
        ({"pegs": 10**9}, "pegs is not a number"),
        ({"pegs": 0}, "the game"),
        ({"symbols": list(map(str, range(999)))}, "too many symbols"),
        ({"pegs": 6, "symbols": list("123456")}, "too many do"),
        ({"pegs": 5, "symbols": list("12345678")}, "fewer nodes than there are secrets"),
    ],
)
def test_hostile_sizes_are_refused_before_anything_is_scored(proof, change, cause, monkeypatch):
    monkeypatch.delattr(Position, "score")
    assert cause in refusal(proof | {"game": proof["game"] | change})


@pytest.mark.parametrize("value", [None, -1, 1.5, True, "x", [], [[]], [None], {}, 10**30])
def test_values_of_the_wrong_shape_are_refused_without_a_traceback(value, proof, cli, tmp_path):
    last = proof["claims"][-1]
    forged = [proof | {key: value} for key in ("game", "total", "lower_bound", "tree", "claims")]
    forged += [proof | {"claims": [last | {key: value}]} for key in last]
    for document in forged:
        refusal(document)
        (tmp_path / "c.json").write_text(json.dumps(document))
        assert cli("verify", tmp_path / "c.json").status in (1, 2)


def retyped(value):
    """Copies of a JSON value, each with one part replaced by a look-alike of another type."""
    if isinstance(value, dict):
        yield list(value)
        for key, item in value.items():
            yield from (value | {key: other} for other in retyped(item))
    elif isinstance(value, list):
        yield from ("".join(map(str, value)), dict.fromkeys(map(str, value)))
        for place in {0, len(value) - 1} if value else ():
            yield from ([*value[:place], x, *value[place + 1 :]] for x in retyped(value[place]))
    elif isinstance(value, bool):
        yield from (json.dumps(value), int(value), None)
    elif isinstance(value, int):
        yield from (str(value), float(value), bool(value))
    elif isinstance(value, str):
        yield from (list(value), *([int(value)] if value.isdigit() else []))
    else:
        yield from (False, "null")


def test_every_field_has_its_type_checked(proof, cli, tmp_path):
    twin = next(claim for claim in proof["claims"] if "like" in claim)
    words = Game(words=["ab", "ba", "bb"], guess_words=["aa"], feedback="exact")
    documents = [proof, certificate(play(words, "aa=1"))]
    forged = [other for document in documents for other in retyped(document)]
    forged += [proof | {"claims": [*proof["claims"], other]} for other in retyped(twin)]
    assert len(forged) > 200
    for document in forged:
        refusal(document)
        (tmp_path / "c.json").write_text(json.dumps(document))
        assert cli("verify", tmp_path / "c.json").status in (1, 2), document


def test_every_field_of_a_strategy_has_its_type_checked(cli, tmp_path):
    game = Game(words=["ab", "ba", "bb"], guess_words=["aa"], feedback="exact")
    document = json.loads(play(game, "aa=1").build(first="ab", max_guesses=4).export())
    del document["made"]  # whose contents are its maker's affair
    for other in retyped(document):
        (tmp_path / "s.json").write_text(json.dumps(other))
        assert cli("verify", tmp_path / "s.json").status == 2, other


def test_a_certificate_is_followed_as_a_strategy_but_never_overwritten_by_one(cli, tmp_path):
    path = tmp_path / "c.json"
    path.write_text(json.dumps(made(Game(3, 4))))
    assert cli("next --json --from", path).json["quality"] == "claimed"
    assert "would overwrite" in cli("export --from", path, "-o", path).err
    assert cli("verify --json", path).json["quality"] == "optimal"


def test_what_cannot_be_certified_is_declined(tmp_path):
    with pytest.raises(InputError, match="built-in feedback"):
        Game.from_function([*"abc"], str.__lt__).start().certify(tmp_path / "c.json")
    with pytest.raises(TooLargeError, match="at most"):
        Game(6, 9).start().certify(tmp_path / "c.json")
    for game in (Game(6, 5), Game(5, 8), Game(4, 12)):  # with no table, and with a proven one
        with pytest.raises(TooLargeError, match="to wait for it, use strategy="):
            game.start().certify(tmp_path / "c.json")
    assert not list(tmp_path.iterdir())
