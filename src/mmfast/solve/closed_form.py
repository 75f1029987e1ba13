"""Positions whose least total is known without a search, however many guesses there are.

A part of one secret has a total of 1, and a part of two has a total of 3. So the total of a guess
is known if it leaves no larger part. Over n secrets, no guess has a total below 2n - 1, and one
that cannot win has none below 2n. A candidate that reaches either figure is therefore optimal.
"""

from mmfast._core.growing import grow
from mmfast._core.scoring import Scorer
from mmfast._util.threads import Threads
from mmfast.candidates.listing import Candidates
from mmfast.plan import Answer
from mmfast.rules import each_code
from mmfast.solve.heuristic.one_ply import Heuristic
from mmfast.solve.opening import Opening
from mmfast.solve.request import Request
from mmfast.solve.thresholds import may_prove
from mmfast.tree import Tree
from mmfast.weights import Weights

MOST_TRIED = 256  # with more candidates, scoring each against all the others is slow


def closed_form(candidates: Candidates, request: Request) -> Answer | None:
    first, objective = request.first, request.objective
    if not candidates.preview.is_listed or (first and not objective.is_plain):
        return None
    weights = candidates.rules.weights
    if weights and not weights.are_equal:
        return _likelier_of_two(candidates, request, weights)
    guess = first or _best_guess(candidates, objective.is_plain)
    total = guess and _total(candidates, guess)
    if not (guess and total and objective.allows(min(2, total))):
        return None
    in_units = weights.total(total) if weights else total
    return request.proven(guess, in_units, lambda: _tree(candidates, guess, proven=not first))


def _likelier_of_two(candidates: Candidates, request: Request, weights: Weights) -> Answer | None:
    """With unequal weights and more candidates, the best guess depends on more than its parts."""
    if candidates.count() != 2 or request.first or not request.objective.allows(2):
        return None
    guess, other = weights.likeliest_first(each_code(candidates.codes(), candidates.rules.pegs))
    total = weights.total(weights.whole(guess) + 2 * weights.whole(other))
    return request.proven(guess, total, lambda: _tree(candidates, guess, proven=True))


def _total(candidates: Candidates, guess: bytes) -> int | None:
    """The total of a guess that leaves no part of over two secrets."""
    rules, count = candidates.rules, candidates.count()
    if count > 2 * rules.win + 1:
        return None
    parts = Scorer(rules).split(guess, candidates.codes())
    parts.pop(rules.win, None)
    sizes = [len(part) // rules.pegs for part in parts.values()]
    return count + sum(2 * size - 1 for size in sizes) if max(sizes, default=0) <= 2 else None


def _best_guess(candidates: Candidates, is_plain: bool) -> bytes | None:
    """The lowest candidate that tells all the others apart, or else a guess of total 2n."""
    rules, count = candidates.rules, candidates.count()
    if count > min(rules.win + 2, MOST_TRIED):
        return None
    codes, split = candidates.codes(), Scorer(rules).split
    second = None
    for code in each_code(codes, rules.pegs):
        parts = len(split(code, codes))
        if parts == count:
            return code
        if parts == count - 1:
            second = second or code
    # At a total of 2n, a guess that cannot win may tie. The search might choose that one, and a
    # question must have one answer, so the tie is left to the search wherever that would run.
    if not (second and is_plain) or may_prove(candidates):
        return None
    if rules.guesses == "possible":
        return second
    # Such a guess tells all the secrets apart, and so has the shorter worst case.
    other = Heuristic("most-parts").choose(candidates, Threads()).guess
    return other if len(split(other, codes)) == count else second


def _tree(candidates: Candidates, guess: bytes, *, proven: bool) -> Tree:
    rules = candidates.rules
    opening = Opening(rules, candidates.codes(), guess)
    pairs = [grow(rules, part, lambda *_: guess, guess, 2) for part in opening.parts.values()]
    return opening.join(pairs, proven=proven)
