"""The page's search under tries, weights and hard mode, against a brute force and the package."""

import json
import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import count
from math import inf
from typing import NamedTuple

import naive
import pytest
from outside import browsing

from mmfast import Game, NoStrategyError
from mmfast.page.assembly import script

# The worker's tree as [guess, {feedback: tree}], and whether it is called proven.
SEARCH = """(text) => JSON.stringify(JSON.parse(text).map(([game, written, left]) => {
  const analyst = new Analyst(game), { rules } = analyst;
  const moves = written.map(([guess, feedback]) => ({ guess: rules.read(guess), feedback }));
  const answer = analyst.next({ moves, left: left ?? Infinity });
  const tree = (node) => {
    const branches = {};
    for (let at = node + 1; at < node + answer.sizes[node]; at += answer.sizes[at]) {
      branches[rules.key(answer.outcomes[at])] = tree(at);
    }
    return [rules.write(eachCode(answer.guesses, rules.pegs)[node]), branches];
  };
  return [tree(0), answer.quality];
}))"""


class Case(NamedTuple):
    game: dict  # as in a strategy file
    moves: list
    left: int | None

    def weight(self, code):
        return Fraction(str(self.game.get("weights", {}).get(code, 1)))

    def candidates(self):
        kind = self.game["feedback"]
        return tuple(
            word
            for word in self.game["words"]
            if all(naive.score(guess, word, kind) == feedback for guess, feedback in self.moves)
        )

    def pool(self):
        pool = (*self.game["words"], *self.game.get("guess_words", ()))
        for move in self.moves:
            pool = self.pool_after(pool, *move)
        return pool

    def pool_after(self, pool, guess, marks):
        if self.game["guesses"] != "hard":
            return pool
        needed = Counter(letter for letter, mark in zip(guess, marks, strict=True) if mark != "B")
        greens = [(peg, guess[peg]) for peg, mark in enumerate(marks) if mark == "G"]
        return tuple(
            word
            for word in pool
            if needed <= Counter(word) and all(word[peg] == letter for peg, letter in greens)
        )


@pytest.fixture(scope="module")
def search():
    with browsing() as browser:
        page = browser.new_page()
        page.add_script_tag(content=script("shared") + script("worker"))
        yield lambda cases: json.loads(page.evaluate(SEARCH, json.dumps(cases)))


def random_case(seed, most, feedback, guesses, is_weighted, is_limited):
    """Few letters make words alike, so that trees are deep and hard mode has its traps."""
    draw = random.Random(seed)
    pegs, colors = draw.choice([(2, 7), (3, 4), (3, 6), (4, 3), (4, 5)])
    plain = Game(pegs, symbols="abcdefg"[:colors])
    rows = naive.all_rows(plain)
    most = min(most, len(rows))
    chosen = draw.sample(rows, min(len(rows), 2 * most))
    words = sorted(chosen[: draw.randint(most // 2, most)])
    more = sorted(draw.sample(chosen[most:], draw.choice([0, len(chosen[most:])])))
    game = plain.as_dict() | {"words": words, "feedback": feedback, "guesses": guesses}
    game |= {"guess_words": more} if more else {}
    if is_weighted:
        numbers = draw.choice([[0, 1], [0, 1, 2, 50], [0.1, 0.2, 0.3], range(1, 1000)])
        game["weights"] = {word: draw.choice(numbers) for word in words} | {words[0]: 1}
    guess = draw.choice(chosen)
    moves = [(guess, naive.score(guess, words[0], feedback))]
    is_played = guess != words[0] and draw.random() < 0.3
    return Case(game, moves if is_played else [], draw.randint(1, 4) if is_limited else None)


def brute_force(case):
    """A function of the candidates, the pool and the guesses left, that tries every tree."""

    @cache
    def least(codes, pool, left, is_strict):
        """The least weight found late, and then the least total."""
        if left == 0:
            late = sum(map(case.weight, codes))
            return (inf, inf) if is_strict else (late, least(codes, pool, inf, True)[1])
        costs = []
        for guess in codes if case.game["guesses"] == "possible" else pool:
            parts = naive.split(guess, codes, case.game["feedback"])
            if parts.pop(naive.WIN, None) or len(parts) > 1:
                below = [
                    least(tuple(part), case.pool_after(pool, guess, key), left - 1, is_strict)
                    for key, part in parts.items()
                ]
                costs.append(tuple(map(sum, zip((0, sum(map(case.weight, codes))), *below))))  # noqa: B905
        return min(costs)

    def best(codes, pool, left):
        """The weight found late, the total, and the worst case if a tree fits."""
        cost = least(codes, pool, left, True)
        if cost[0] == inf:
            return *least(codes, pool, left, False), None
        return *cost, next(n for n in count(1) if least(codes, pool, n, True) == cost)

    return best


def lengths(case, tree, codes, pool):
    """The guesses that the tree needs for each secret. Every guess must be allowed."""
    guess, branches = tree
    assert guess in (codes if case.game["guesses"] == "possible" else pool)
    parts = naive.split(guess, codes, case.game["feedback"])
    found = dict.fromkeys(parts.pop(naive.WIN, ()), 1)
    assert parts.keys() == branches.keys()
    for key, part in parts.items():
        below = lengths(case, branches[key], part, case.pool_after(pool, guess, key))
        found |= {code: length + 1 for code, length in below.items()}
    return found


def figures(case, tree, codes, pool, left):
    """As `brute_force` gives them."""
    found = lengths(case, tree, codes, pool)
    late = sum(case.weight(code) for code in codes if found[code] > left)
    worst = max(found.values())
    return late, sum(case.weight(c) * found[c] for c in codes), worst if worst <= left else None


RULES = [
    pytest.param(*rule, weighted, limited, id="-".join([*rule, weighted, limited]))
    for rule in [
        ("standard", "legal"),
        ("standard", "possible"),
        ("exact", "legal"),
        ("per-peg", "legal"),
        ("per-peg", "hard"),
    ]
    for weighted in ("", "weights")
    for limited in ("", "tries")
]


@pytest.mark.parametrize(("feedback", "guesses", "weighted", "limited"), RULES)
def test_the_tree_is_the_brute_forces(feedback, guesses, weighted, limited, search):
    most = 14 if feedback == "per-peg" else 9
    cases = [random_case(seed, most, feedback, guesses, weighted, limited) for seed in range(25)]
    for case, (tree, quality) in zip(cases, search(cases), strict=True):
        codes, pool, left = case.candidates(), case.pool(), case.left or inf
        best = brute_force(case)
        assert figures(case, tree, codes, pool, left) == best(codes, pool, left), case
        assert quality == "optimal"
        if best(codes, pool, left)[
            2
        ]:  # the page follows such a tree, so its parts must be best too
            for key, part in naive.split(tree[0], codes, feedback).items():
                if key != naive.WIN:
                    after = tuple(part), case.pool_after(pool, tree[0], key), left - 1
                    assert figures(case, tree[1][key], *after) == best(*after), case


def packages_figures(case):
    position = Game(**case.game).start()
    for move in case.moves:
        position = position.after(*move)
    options = {"max_guesses": case.left and case.left + len(case.moves), "threads": 1}
    try:
        strategy = position.build(**options)
    except NoStrategyError:
        strategy = position.build(objective="win-within", **options)
    assert strategy.quality == "optimal"

    def tree(after):
        guess = strategy.advise(after).guess
        keys = naive.split(guess, after.candidates(), case.game["feedback"]).keys() - {naive.WIN}
        return guess, {key: tree(after.after(guess, key)) for key in keys}

    return figures(case, tree(position), case.candidates(), case.pool(), case.left or inf)


@pytest.mark.parametrize(("feedback", "guesses", "weighted", "limited"), RULES)
def test_the_figures_are_the_packages(feedback, guesses, weighted, limited, search):
    most = {"per-peg": 120, "standard": 60, "exact": 24}[feedback]
    cases = [random_case(seed, most, feedback, guesses, weighted, limited) for seed in range(8)]
    for case, (tree, quality) in zip(cases, search(cases), strict=True):
        ours = figures(case, tree, case.candidates(), case.pool(), case.left or inf)
        assert (ours, quality) == (packages_figures(case), "optimal"), case


def test_of_equal_totals_the_shorter_opens_the_terminal(search):
    words = "CAUSE CHUCK CLUMP DETER EBONY ENJOY EXERT FOCUS MOURN PLAIN QUACK RATIO"
    case = Case(Game(words=words.split(), feedback="exact").as_dict(), [], None)
    ((tree, _),) = search([case])
    assert figures(case, tree, case.candidates(), case.pool(), inf) == (0, 35, 4)
