"""A whole deduction, or only its difficulty."""

from mmfast._util.checks import counted
from mmfast.analysis.deduce.arguments import Reasoner
from mmfast.analysis.deduce.code_sets import code_sets
from mmfast.analysis.deduce.grid import Claim
from mmfast.analysis.deduce.phrases import is_long, series
from mmfast.analysis.deduce.steps import Taken, hardest, ladder, simplest_steps, tidy_steps
from mmfast.analysis.deduce.stories import say_supposition
from mmfast.board import Board
from mmfast.candidates.guess_words import also_fit
from mmfast.deduction import DIFFICULTIES, EASY, HARD, Deduction, Fact, Step


def deduce(board: Board, row: str = "move") -> Deduction:
    """Some code must fit the moves. `row` is what the sentences call a move."""
    if not board.rules.rule.has_pegs:
        return _cross_out_names(board, row)
    reasoner, symbols = Reasoner(board, row), board.alphabet.symbols
    start = reasoner.start()
    taken = tidy_steps(reasoner, start)
    cells = (taken[-1].after if taken else start).grid.cells
    grid = tuple(tuple(symbols[each] for each in sorted(cell)) for cell in cells)
    steps = _without_echoes([_step(reasoner, each) for each in taken])
    return _deduction(board, reasoner.candidates, steps, grid)


def difficulty_of(board: Board) -> str:
    """That of `deduce`, without finding the hard steps or the words."""
    if not board.rules.rule.has_pegs:
        return EASY
    reasoner = Reasoner(board)
    start, rungs = reasoner.start(), [rung for rung in ladder(reasoner) if rung[0] != HARD]
    taken = list(simplest_steps(reasoner, start, rungs))
    return HARD if (taken[-1].after if taken else start).goals else hardest(taken)


def _step(reasoner: Reasoner, taken: Taken) -> Step:
    """The facts include cells that are crossed out without a word, as where nothing may repeat."""
    argument, grid, words = taken.argument, taken.after.grid, reasoner.words
    symbols = reasoner.board.alphabet.symbols
    crossed = [
        (Claim(symbol, peg), False)
        for peg, cell in enumerate(taken.before.grid.cells)
        for symbol in sorted(cell - grid.cells[peg] - grid.absent)
        if grid.placed[peg] is None
    ]
    text = argument.say()
    if argument.kind == "supposition":
        text = say_supposition(words, taken.before.grid, argument.facts, text)
    is_filled = sum(taken.before.grid.least) < sum(grid.least) == grid.pegs
    if is_filled and grid.repeats and grid.placed.count(None) > 1:
        text += f" Now we know all the {words.noun}s of the {words.code}, with no extra copies."
    return Step(
        text=text,
        moves=tuple(move + 1 for move in argument.moves),
        facts=tuple(
            Fact(symbol=symbols[symbol], peg=None if peg is None else peg + 1, holds=holds)
            for (symbol, peg, _), holds in dict.fromkeys([*argument.facts, *crossed])
        ),
        difficulty=taken.difficulty,
    )


def _without_echoes(steps: list[Step]) -> list[Step]:
    """A step that starts with the same sentence as the one before it becomes a part of that."""
    joined = steps[:1]
    for step in steps[1:]:
        last, (start, _, rest) = joined[-1], step.text.partition(". ")
        if last.text.startswith(f"{start}. ") and last.moves == step.moves:
            text, facts = f"{last.text} {rest}", last.facts + step.facts
            level = max(last.difficulty, step.difficulty, key=DIFFICULTIES.index)
            joined[-1] = Step(text=text, moves=step.moves, facts=facts, difficulty=level)
        else:
            joined.append(step)
    return joined


def _cross_out_names(board: Board, row: str) -> Deduction:
    """Under a rule of the user's own there is one peg, and nothing to reason about but labels."""
    sets, steps = code_sets(board.rules), []
    left = sets.every
    for number, move in enumerate(board.moves, 1):
        failing = left & ~sets.fitting(move)
        if names := list(map(board.write, sets.members(failing))):
            those = counted(len(names), "code") if is_long(series(names)) else series(names)
            text = (
                f"{row.title()} {number} ({board.write(move.guess)}) was answered with "
                f'"{board.rules.rule.key(*move.outcomes)}". That rules out {those}, which would '
                "have given another answer."
            )
            facts = tuple(Fact(symbol=name, peg=1, holds=False) for name in names)
            steps.append(Step(text=text, moves=(number,), facts=facts, difficulty=EASY))
        left ^= failing
    return _deduction(board, left, steps, (tuple(map(board.write, sets.members(left))),))


def _deduction(
    board: Board, candidates: int, steps: list[Step], grid: tuple[tuple[str, ...], ...]
) -> Deduction:
    remaining, codes = candidates.bit_count(), code_sets(board.rules).members(candidates)
    return Deduction(
        solution=board.write(next(codes)) if remaining == 1 else None,
        remaining=remaining,
        difficulty=max((step.difficulty for step in steps), key=DIFFICULTIES.index, default=EASY),
        steps=tuple(steps),
        grid=grid,
        also_fit=tuple(board.write_all(also_fit(board.rules, board.moves))),
    )
