"""Chooses the simplest step at each point, and then drops or folds the steps that add nothing."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from mmfast.analysis.deduce.arguments import Argument, Reasoner, Stage
from mmfast.analysis.deduce.phrases import Phrases
from mmfast.deduction import DIFFICULTIES, EASY, HARD, MEDIUM

MOST_GROUPED = 4  # moves in a supposition, or in a trial that is chosen among others
MOST_FOLDED = 5  # suppositions in one step, whose first sentence names them all

Rung = tuple[str, Callable[[Stage], Iterable[Argument]]]


class Taken(NamedTuple):
    difficulty: str
    argument: Argument
    before: Stage
    after: Stage


def ladder(reasoner: Reasoner) -> list[Rung]:
    """The kinds of step, from the simplest down. The last always finds one."""
    larger = range(2, MOST_GROUPED + 1)
    rungs: list[Rung] = [(EASY, reasoner.from_the_grid), (EASY, reasoner.from_one_move)]
    if not reasoner.board.rules.rule.tells_places:
        rungs += [(MEDIUM, reasoner.anagrams)]
    if reasoner.board.rules.words is None:
        rungs += [(MEDIUM, reasoner.from_two_moves)]
        rungs += [(MEDIUM, partial(reasoner.suppositions, size)) for size in (0, 1)]
        rungs += [(MEDIUM, partial(reasoner.short_lists, size)) for size in (0, 1)]
        rungs += [(HARD, partial(reasoner.suppositions, size)) for size in larger]
        rungs += [(HARD, partial(reasoner.trials, size)) for size in (0, 1, *larger)]
    else:  # a word list has no pattern to suppose anything about, so it is searched, once
        rungs += [(EASY, partial(reasoner.final_trials, 0))]
        rungs += [(MEDIUM, partial(reasoner.final_trials, 1)), (MEDIUM, reasoner.from_two_moves)]
        rungs += [(MEDIUM if n == 2 else HARD, partial(reasoner.final_trials, n)) for n in larger]
    return [*rungs, (HARD, reasoner.last_resort)]


def simplest_steps(reasoner: Reasoner, stage: Stage, rungs: list[Rung]) -> Iterator[Taken]:
    """Until every fact is found, or these kinds of step find no more."""
    while stage.goals:
        for difficulty, arguments in rungs:
            if argument := reasoner.simplest(stage, arguments(stage)):
                before, stage = stage, reasoner.after(stage, argument)
                yield Taken(difficulty, argument, before, stage)
                break
        else:
            return


def tidy_steps(reasoner: Reasoner, start: Stage) -> list[Taken]:
    steps = list(simplest_steps(reasoner, start, ladder(reasoner)))
    return folded(reasoner, without_detours(reasoner, steps))


def hardest(steps: Iterable[Taken]) -> str:
    return max((step.difficulty for step in steps), key=DIFFICULTIES.index, default=EASY)


def without_detours(reasoner: Reasoner, steps: list[Taken]) -> list[Taken]:
    """Drop each step that the later ones can do without, and be no harder for it."""
    for place in reversed(range(len(steps) - 1)):
        kind, later = steps[place].argument.kind, steps[place + 1 :]
        # A trial can do without any step, but only by explaining less.
        is_kept = kind == "direct" and any(step.argument.kind == "trial" for step in later)
        if kind != "plain" and not is_kept:
            shorter = steps[:place] + list(_retake(reasoner, steps[place].before, later))
            if shorter and not shorter[-1].after.goals and hardest(shorter) == hardest(steps):
                steps = shorter
    return steps


def folded(reasoner: Reasoner, steps: list[Taken]) -> list[Taken]:
    """Make one step of suppositions that fail by the same lines."""
    for place, step in enumerate(steps[:-1]):
        for later in steps[place + 1 :]:
            if both := _joined(reasoner.words, step, later.argument):
                step = step._replace(argument=both, after=reasoner.after(step.before, both))
        if step is not steps[place]:
            shorter = [*steps[:place], step, *_retake(reasoner, step.after, steps[place + 1 :])]
            if not shorter[-1].after.goals and hardest(shorter) == hardest(steps):
                return folded(reasoner, shorter)
    return steps


def _joined(words: Phrases, step: Taken, later: Argument) -> Argument | None:
    """One argument for both, if their lines differ at most in naming the supposed symbol."""
    first, facts = step.argument, step.argument.facts + later.facts
    is_open = first.kind == later.kind == "supposition" and len(first.facts) < MOST_FOLDED
    if not is_open or later.facts[1:] or any(holds or c.peg is None for c, holds in facts):
        return None

    def unnamed(argument: Argument) -> str:
        name = re.escape(words.symbols[argument.facts[-1][0].symbol])
        return re.sub(rf"\bthe {name}(?=[ ,.])", f"the supposed {words.noun}", argument.say())

    for other in later.again(step.before):
        if first.say() == other.say():
            return first._replace(facts=facts)
        # Once several suppositions share the lines, those are no longer reworded.
        if (lines := first.say() if first.facts[1:] else unnamed(first)) == unnamed(other):
            return first._replace(facts=facts, say=partial(str, lines))
    return None


def _retake(reasoner: Reasoner, stage: Stage, steps: list[Taken]) -> Iterator[Taken]:
    """The same steps from another stage, leaving out those that no longer follow or tell news."""
    for difficulty, old, _, _ in steps:
        alike = (
            new
            for new in old.again(stage)
            if (new.effort <= old.effort or new.kind == "trial") and set(new.facts) & set(old.facts)
        )
        if argument := reasoner.simplest(stage, alike):
            before, stage = stage, reasoner.after(stage, argument)
            yield Taken(difficulty, argument, before, stage)
