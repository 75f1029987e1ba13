"""Finds the mistake when no code fits."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from typing import Any

from mmfast._core.scoring import Scorer
from mmfast._util.checks import counted, first_few
from mmfast.analysis.causes import Cause, fits, mending_causes
from mmfast.board import Board
from mmfast.candidates.enumeration import MOST_LISTED, THOROUGH_BUDGET
from mmfast.candidates.guess_words import also_fit
from mmfast.candidates.listing import Candidates
from mmfast.candidates.suspects import find_suspects
from mmfast.errors import ContradictionError, UndecidedError
from mmfast.rules import Move, Rules, holds

MOST_PAIRED = 12  # moves among which every pair is tried
MOST_REPAIRED = 12
MOST_SHOWN = 16  # feedbacks that a move could have had


def diagnose(board: Board, candidates: Candidates) -> ContradictionError:
    """The error for a position that no code fits."""
    rules, moves = board.rules, board.moves
    suspects, is_complete = find_suspects(candidates)
    key = rules.rule.key
    lines = ["no code fits these moves:", *_echo(board)]
    if words := board.write_all(also_fit(rules, moves, None)):
        lines[0] = "no listed secret fits these moves:"
        count = counted(len(words), "guess word fits", "guess words fit")
        lines.append(f"But {count}: {first_few(words)}.")
    repairs = []
    if suspects:
        lines.append(f"Without move {_either(suspects)}, some code fits.")
    for number, outcomes, is_sample in _repairs(rules, moves, suspects):
        repairs.append({"move": number, "feedback": [key(each) for each in outcomes]})
        ending = ", going by a sample." if is_sample else "."
        lines.append(_repair_line(board, number, outcomes) + ending)
    pairs = [] if suspects else _mending_pairs(rules, moves)
    if not is_complete:
        lines.append("The game is too large to try it without every move, so check them all.")
    elif pairs:
        choices = _either([f"{one} and {other}" for one, other in pairs], ", or ")
        lines.append(f"No single move is to blame. Some code fits without moves {choices}.")
    elif not suspects:
        lines.append("No single move is to blame, so check them all, and the rules.")
    causes = mending_causes(board)
    lines += [f"Every move fits if {cause.words}." for cause in causes]
    return _error(board, lines, suspects, causes, {"repairs": repairs, "pairs": pairs})


def check_secret(board: Board, candidates: Candidates, secret: bytes) -> None:
    """Raise ContradictionError unless the secret fits every move, and the rules."""
    rules, moves = board.rules, board.moves
    text = board.write(secret)
    due = [rules.rule.score(move.guess, secret) for move in moves]
    wrong = [n for n, move in enumerate(moves, 1) if due[n - 1] not in move.outcomes]
    if not wrong and rules.is_secret(secret):
        return
    lines = [f"the secret {text} does not fit these moves:", *_echo(board)]
    for number in wrong:
        right = rules.rule.in_words(due[number - 1])
        lines[number] += f"  <- scored wrongly: it is {right}"
    if not rules.is_secret(secret):
        lines.append(f"{text} cannot be the secret: {_broken_rule(rules, secret)}.")
    causes = mending_causes(board, secret)
    lines += [f"It fits every move if {cause.words}." for cause in causes]
    key = rules.rule.key
    misscored = [{"move": number, "feedback": key(due[number - 1])} for number in wrong]
    suspects = wrong
    with suppress(UndecidedError):
        if candidates.is_empty():
            suspects = find_suspects(candidates)[0]
    raise _error(board, lines, suspects, causes, {"misscored": misscored})


def _error(
    board: Board, lines: list[str], suspects: list[int], causes: list[Cause], found: dict[str, Any]
) -> ContradictionError:
    details = found | {"causes": [cause.name for cause in causes], "moves": board.move_list()}
    if board.rules.has_guess_words:
        details["also_fit"] = board.write_all(also_fit(board.rules, board.moves))
    remedies = [remedy for cause in causes for remedy in cause.remedies]
    return ContradictionError("\n".join(lines), suspects, details, remedies)


def _either(choices: Sequence[object], between: str = " or ") -> str:
    return between.join(map(str, choices))


def _echo(board: Board) -> list[str]:
    return [f"  {line}" for line in board.move_lines()]


def _repair_line(board: Board, number: int, outcomes: list[int]) -> str:
    rules, guess = board.rules, board.write(board.moves[number - 1].guess)
    if not outcomes:
        return f"  Move {number} ({guess}) would have been the secret itself"
    words = [rules.rule.in_words(outcome) for outcome in outcomes]
    if len(words) > 2 and len(rules.rule.count_names) == 2:
        key = rules.rule.key
        words = [_either([key(outcome) for outcome in outcomes]) + f" ({rules.rule.legend})"]
    if len(words) > MOST_SHOWN:
        words[MOST_SHOWN - 1 :] = [f"any of {len(words) - MOST_SHOWN + 1:,} others"]
    return f"  Move {number} ({guess}) could have had {_either(words, '; or ')}"


def _repairs(
    rules: Rules, moves: tuple[Move, ...], suspects: list[int]
) -> Iterator[tuple[int, list[int], bool]]:
    """The outcomes that each suspect could have had, and whether they come from a sample."""
    work = 0
    for number in suspects[:MOST_REPAIRED]:
        rest = Candidates(rules, moves[: number - 1] + moves[number:])
        with suppress(UndecidedError):
            outcomes = list(Scorer(rules).split(moves[number - 1].guess, rest.preview.codes))
            if number < len(moves) and rules.win in outcomes:
                outcomes.remove(rules.win)
            yield number, outcomes, not rest.preview.is_listed
        work += 0 if rules.words else rest.enumerator.meter.work
        if work > THOROUGH_BUDGET:
            return


def _mending_pairs(rules: Rules, moves: tuple[Move, ...]) -> list[list[int]]:
    if len(moves) > MOST_PAIRED or rules.secret_count > MOST_LISTED:
        return []
    return [
        list(pair)
        for pair in combinations(range(1, len(moves) + 1), 2)
        if fits(rules, tuple(move for n, move in enumerate(moves, 1) if n not in pair))
    ]


def _broken_rule(rules: Rules, secret: bytes) -> str:
    if rules.guess_words and holds(rules.guess_words, secret):
        return "it is listed only as a guess word"
    if rules.words is not None:
        return "it is not in the word list"
    return "it starts with 0" if secret[0] == rules.zero else "it repeats a symbol"
