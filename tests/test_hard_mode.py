"""Wordle's hard mode through the public API, against the naive solver."""

import json
import random
from math import log2

import naive
import pytest
from samples import json_tree, play, similar_words

import mmfast
from mmfast import FormatError, Game, InputError, NoStrategyError, Strategy

TRAP = ["batch", "catch", "hatch", "latch", "match", "patch", "fjord"]
PROBES = ["blimp", "crane"]


def trap(guesses="hard"):
    """After any of the six that rhyme, only `blimp` tells the rest apart, and it is forbidden."""
    return Game(words=TRAP, guess_words=PROBES, feedback="per-peg", guesses=guesses)


def random_position(seed, fewest=6, most=13, **settings):
    draw = random.Random(seed)
    words = similar_words(draw, draw.randint(fewest, most))
    more = ["".join(draw.choices("abcdefghij", k=4)) for _ in range(25)]
    game = Game(words=words, guess_words=more, feedback="per-peg", guesses="hard", **settings)
    position = game.start()
    if seed % 2 and (guess := draw.choice(more)) not in words:
        profile = position.profile(guess)
        position = position.after(guess, max(profile, key=profile.get))
    return game, position, position.candidates()


def moves_of(position):
    return [(guess, str(feedback)) for guess, feedback in position.moves]


def replayed(position, strategy):
    """The histogram of a tree whose every guess the naive rule allows."""
    codes, tree = position.candidates(), json_tree(strategy)
    return naive.replay(position.game, codes, tree, moves_of(position))


def weighted(position, seed):
    """The same position with random weights, zeros and ties among them, and each one's weight."""
    draw, game = random.Random(seed), position.game
    weights = {word: draw.choice([0, 1, 1, 2, 30]) for word in game.words}
    weights[draw.choice(position.candidates())] = 5
    return play(Game(**game.as_dict(), weights=weights), *position.moves), weights.get


def total_after(game, codes, moves, guess, weight=lambda code: 1):
    parts = naive.split(guess, codes, "per-peg")
    parts.pop(naive.WIN, None)
    total = sum(map(weight, codes))
    for row, part in parts.items():
        total += naive.best_tree(game, part, [*moves, (guess, row)], weight)[0]
    return total


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("has_weights", [False, True])
def test_advice_and_trees_are_the_best_with_and_without_a_limit(has_weights, seed):
    game, position, codes = random_position(seed)
    position, weight = weighted(position, seed) if has_weights else (position, lambda code: 1)
    moves, limit = moves_of(position), None
    while expected := naive.best_tree(game, codes, moves, weight, limit):
        options = {"max_guesses": limit and limit + len(moves)}
        advice, strategy = position.best(**options), position.build(**options)
        assert (advice.total, advice.worst, advice.quality) == (*expected, "optimal")
        assert (strategy.total, strategy.worst, strategy.guess) == (*expected, advice.guess)
        assert replayed(position, strategy) == strategy.histogram
        if not (limit := expected[1] - 1):
            return
    with pytest.raises(NoStrategyError) as caught:
        position.best(max_guesses=limit + len(moves))
    assert caught.value.guess in naive.allowed(game, moves)
    assert position.best(objective="worst-case").worst == limit + 1


def test_it_lies_between_the_other_pools():
    totals = [
        [Game(**game.as_dict() | {"guesses": pool}).start().best().total for game in games]
        for games in [[random_position(seed)[0] for seed in range(0, 60, 2)]]
        for pool in ("legal", "hard", "possible")
    ]
    assert all(legal <= hard <= possible for legal, hard, possible in zip(*totals, strict=True))
    assert sum(totals[0]) < sum(totals[1]) < sum(totals[2])


@pytest.mark.parametrize("seed", range(12))
def test_rank_and_first_price_every_allowed_guess_and_no_other(seed):
    game, position, codes = random_position(seed)
    moves = moves_of(position)
    allowed = naive.allowed(game, moves)
    expected = {guess: total_after(game, codes, moves, guess) for guess in allowed}
    rows = position.rank(naive.pool(game)).guesses
    assert {row.guess: row.total for row in rows if row.total} == expected
    assert all(row.total == expected[row.guess] for row in position.rank(top=5).guesses)
    for guess in naive.pool(game)[::4]:
        if guess in allowed:
            assert position.best(first=guess).total == expected[guess]
        else:
            with pytest.raises(InputError, match="breaks hard mode"):
                position.best(first=guess)


@pytest.mark.parametrize("seed", range(6))
def test_minimax_chooses_among_the_allowed_guesses_at_every_node(seed):
    game, position, codes = random_position(seed, 40, 60)
    pending = [(json_tree(position.build("minimax")), codes, moves_of(position))]
    while pending:
        node, codes, moves = pending.pop()
        assert node["guess"] == naive.minimax(game, codes, moves)
        parts = naive.split(node["guess"], codes, "per-peg")
        for row, child in node.get("next", {}).items():
            pending.append((child, parts[row], [*moves, (node["guess"], row)]))


@pytest.mark.parametrize("name", ["auto", "entropy", "most-parts", "first", "random", max])
def test_every_strategy_keeps_the_rule_with_words_and_with_codes(name):
    codes = Game(4, 4, feedback="per-peg", guesses="hard")
    words = random_position(3, 60, 80)[1]
    for position in words, weighted(words, 0)[0], play(codes, "1111=GBBB"):
        strategy = position.strategy(name)
        assert replayed(position, strategy) == strategy.histogram
        assert strategy.guess == position.best(name).guess
        if name != "random":
            assert mmfast.simulate(position, name).total == strategy.total


def test_sampled_guesses_keep_the_rule_in_a_huge_game():
    game = Game(8, 10, feedback="per-peg", guesses="hard")
    position = game.start()
    while not position.won:
        advice = position.best("entropy")
        assert advice.source == "sampled-entropy"
        assert all(naive.uses_hints(advice.guess, *move) for move in moves_of(position))
        position = position.after(advice.guess, game.score(advice.guess, "73737309"))
    position = play(game, "11223344=GGGGBBBB", "11225566=GGGGBBBB", "11227890=GGGGGYYB")
    assert position.build("entropy").verify().worst > 1


@pytest.mark.parametrize(
    ("move", "guess", "need"),
    [
        ("crane=YBYBB", "blimp", "'c'"),
        ("batch=BGGGG", "crane", "'a' in place 2"),
        ("ccaxx=YYBBB", "batch", "'c' twice"),
    ],
)
def test_a_refusal_names_the_hint(move, guess, need):
    with pytest.raises(InputError) as caught:
        play(trap(), move).best(first=guess)
    assert caught.value.cause.endswith(f"after move 1, a guess must have {need}")


@pytest.mark.parametrize("extension", ["json", "h5", "csv"])
def test_verify_refuses_a_tree_with_an_illegal_guess(extension, tmp_path):
    game, path = trap(), tmp_path / f"tree.{extension}"
    hard = game.start().build(first="batch")
    hard.save(path)
    assert Strategy.load(path, game).verify().total == hard.total
    easy = trap("legal").start().build(first="batch")
    assert easy.total < hard.total
    Strategy(game.start(), easy._plan).save(path)  # a file that claims to be in hard mode
    with pytest.raises(NoStrategyError, match="after batch=BGGGG: blimp breaks hard mode"):
        Strategy.load(path, game).verify()


def test_a_player_is_held_to_the_rule():
    easy = trap("legal")
    with pytest.raises(NoStrategyError, match="blimp breaks hard mode"):
        Strategy.from_player(
            trap(), lambda at: play(easy, *at.moves).best().guess if at.moves else "batch"
        )


@pytest.mark.parametrize("seed", range(8))
def test_losses_add_up_to_the_distance_from_the_optimum(seed):
    _, position, _ = random_position(seed, 30, 40)
    strategy = position.build("random", seed=seed)
    lost = sum(loss["guesses"] for loss in strategy.against_best())
    assert lost == strategy.total - position.build().total


@pytest.mark.parametrize("seed", range(0, 24, 2))
@pytest.mark.parametrize("has_weights", [False, True])
def test_review_marks_the_illegal_guesses_and_grades_the_rest(has_weights, seed):
    game, start, codes = random_position(seed)
    start, weight = weighted(start, seed) if has_weights else (start, lambda code: 1)
    draw, moves = random.Random(seed), []
    secret = draw.choice(list(filter(weight, codes)))
    others = [word for word in naive.pool(game) if word != secret]
    for move in start.review([*draw.sample(others, 3), secret], secret=secret).moves:
        if move.guess in naive.allowed(game, moves):
            lost = total_after(game, codes, moves, move.guess, weight)
            lost -= naive.best_tree(game, codes, moves, weight)[0]
            assert move.illegal is None
            assert move.regret == pytest.approx(lost / sum(map(weight, codes)))
        else:
            assert ("breaks hard mode" in move.illegal, move.regret) == (True, None)
        moves.append((move.guess, move.feedback))
        before = sum(map(weight, codes))
        codes = [code for code in codes if game.score(move.guess, code) == move.feedback]
        assert move.bits == pytest.approx(log2(before / sum(map(weight, codes))))
        named = tuple(sorted(codes, key=weight, reverse=True))
        assert move.left == (named if len(codes) <= 10 else None)


def test_a_move_that_rules_out_no_secret_still_adds_hints():
    game = Game(**trap().as_dict() | {"words": TRAP[:6], "guess_words": [*PROBES, "zazzz"]})
    first, second = game.start().review(["zazzz", "blimp"], secret="patch").moves
    assert (first.remaining, first.regret > 1) == (6, True)
    assert (second.best, second.regret) == ("batch", None)


def test_a_log_may_say_that_a_game_was_in_hard_mode():
    log = [
        {"secret": "patch", "guesses": ["batch", "blimp"], "hard_mode": on} for on in (True, False)
    ]
    for game in trap("legal"), trap():
        assert [bool(row["moves"][1]["illegal"]) for row in game.review_log(log)] == [True, False]


def test_a_checkpoint_and_a_matrix_give_the_same_tree(tmp_path):
    game, position, _ = random_position(4, 60, 80)
    easy = Game(**game.as_dict() | {"guesses": "legal"})
    expected = json_tree(position.build())
    assert json_tree(position.build(matrix=easy.matrix())) == expected
    for _ in range(2):
        assert json_tree(position.build(checkpoint=tmp_path / "run")) == expected
    with pytest.raises(FormatError, match="other rules"):
        easy.start().build(checkpoint=tmp_path / "run")
    game.save_matrix(tmp_path / "matrix.h5")
    assert Game.from_matrix(tmp_path / "matrix.h5") == game


def test_it_needs_a_mark_for_each_peg_and_has_no_certificate(tmp_path):
    with pytest.raises(InputError, match="feedback='per-peg'"):
        Game(guesses="hard")
    own = Game.from_function(["a", "b", "c"], lambda guess, secret: guess < secret)
    with pytest.raises(InputError, match="per-peg"):
        Game(**own.as_dict() | {"guesses": "hard"})
    with pytest.raises(InputError, match="hard mode"):
        trap().start().certify(tmp_path / "proof.json")


def test_the_command_line_says_which_guesses_a_proof_covers(cli):
    options = "-g 3x4 --feedback per-peg --guesses hard"
    assert "optimal among the guesses that hard mode allows" in cli(f"next {options} 111=GBB").out
    assert json.loads(cli(f"export {options} --format json").out)["game"]["guesses"] == "hard"
    assert "! Move 2 is not graded" in cli(f"review {options} --secret 123 111 222 123").out
