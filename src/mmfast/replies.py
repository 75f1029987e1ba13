"""The JSON that the command line prints and the API returns."""

from typing import Any

from mmfast._util.input_warnings import collected
from mmfast.advice import Advice
from mmfast.deduction import Deduction
from mmfast.grades import Ranking
from mmfast.parse.codes import read_code
from mmfast.position import Position, board_of, chances_at, profile_of

Reply = dict[str, Any]
UNUSED_NUMBERS = "the list has a column of numbers, but all words were taken as equally likely"


def result_reply(position: Position, result: Advice | Ranking | Deduction) -> Reply:
    others = _also_fit(position) if isinstance(result, Advice) else {}
    reply = result.as_dict() | others | understood(position)
    if board_of(position).has_unused_numbers and not isinstance(result, Deduction):
        reply["warnings"].append(UNUSED_NUMBERS)
    return reply


def candidates_reply(position: Position, limit: int) -> Reply:
    position.check()
    codes, grid = position.candidates(limit), position.grid()
    return {
        "count": position.count(),
        "estimated": position.estimated(),
        "candidates": codes,
        **({"chances": position.chances(limit)} if board_of(position).rules.weights else {}),
        "grid": list(map(list, grid)),
        "grid_counts": grid,
        **_also_fit(position),
    } | understood(position)


def profile_reply(position: Position, guess: str) -> Reply:
    board = board_of(position)
    code, alphabet = read_code(board, guess)
    counts = {board.rules.rule.key(each): n for each, n in profile_of(position, guess).items()}
    reply = {"guess": alphabet.write(code), "counts": counts, "estimated": position.estimated()}
    if board.rules.weights:
        key = board.rules.rule.key
        reply["chances"] = {key(each): p for each, p in chances_at(position, guess).items()}
    return reply | understood(position)


def understood(position: Position) -> Reply:
    return {"moves": board_of(position).move_list(), "warnings": collected()}


def _also_fit(position: Position) -> Reply:
    if not board_of(position).rules.has_guess_words:
        return {}
    from mmfast.candidates.guess_words import MOST_REPORTED  # a look-up does without the core

    return {"also_fit": position.also_fit(MOST_REPORTED)}
