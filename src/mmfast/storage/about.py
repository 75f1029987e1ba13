"""The description that every loadable strategy file carries beside its tree."""

from math import inf
from typing import Any

from mmfast._util.checks import one_of, shown, whole_number
from mmfast.board import Board
from mmfast.errors import InputError
from mmfast.parse.codes import read_code
from mmfast.parse.moves import read_feedback
from mmfast.parse.settings import read_settings
from mmfast.plan import OBJECTIVES, QUALITIES, Plan
from mmfast.rules import MAX_MOVES, Move
from mmfast.tree import Tree

FORMAT = "mmfast-strategy"
CERTIFICATE = "mmfast-certificate"
GAME_TYPES = {
    "pegs": int,
    "symbols": list,
    "repeats": bool,
    "leading_zero": bool,
    "guesses": str,
    "feedback": str,
    "words": list,
    "guess_words": list,
    "table": dict,
    "weights": dict,
}
TYPE_NAMES = {
    dict: "an object",
    list: "a list",
    str: "text",
    int: "a whole number",
    bool: "true or false",
}
VERSIONS = (1, 2, 3)


def describe(board: Board, plan: Plan) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": board.rules.file_version,
        "objective": plan.objective,
        "max_guesses": plan.max_guesses,
        "opponent": plan.opponent and list(plan.opponent),
        "quality": plan.quality,
        "source": plan.source,
        **({"first": board.write(plan.first)} if plan.first else {}),
        "lower_bound": plan.lower_bound,
        "made": plan.made or {},
        "game": board.settings(),
        "moves": board.move_list(),
    }


def read_board(about: object) -> Board:
    if not isinstance(about, dict) or about.get("format") != FORMAT:
        raise InputError(f'"format" should be "{FORMAT}"')
    if member(about, "version", int) not in VERSIONS:
        raise InputError(f"format version {shown(about.get('version'))} needs a newer mmfast")
    game = member(about, "game", dict)
    check_game_types(game)
    if "table" not in game:
        member(game, "pegs", int)
        member(game, "symbols", list)
    keys = (*GAME_TYPES, "default_weight")
    board = read_settings(**{key: game[key] for key in keys if key in game})
    for move in member(about, "moves", list, []):
        guess, _ = read_code(board, member(move, "guess", str))
        key = member(move, "feedback", str)
        outcome = board.rules.rule.outcome_for(key)  # a label may look like anything else
        outcomes = read_feedback(board.rules, key) if outcome is None else (outcome,)
        board = board._replace(moves=(*board.moves, Move(guess, outcomes)))
        if board.won:
            raise InputError("its moves have already won the game")
        if len(board.moves) > MAX_MOVES:
            raise InputError(f"a game has at most {MAX_MOVES:,} moves")
    return board


def check_game_types(game: object) -> None:
    """`Game` takes several spellings of a rule from a caller, but in a file each has one type."""
    if not isinstance(game, dict):
        raise InputError(f"the game should be an object, not {shown(game)}")
    for key in filter(game.__contains__, GAME_TYPES):
        value = member(game, key, GAME_TYPES[key])
        for item in value if isinstance(value, list) else ():
            if not isinstance(item, str):
                raise InputError(f'"{key}" should be a list of texts, but has {shown(item)}')


def read_plan(about: dict[str, Any], board: Board, tree: Tree) -> Plan:
    limit, bound, opponent = (about.get(key) for key in ("max_guesses", "lower_bound", "opponent"))
    if opponent is not None:
        opponent = tuple(whole_number("opponent", n, 0) for n in member(about, "opponent", list))
        if not any(opponent):
            raise InputError('its "opponent" finds no secret')
    first = None
    if about.get("first") is not None:
        first = board.alphabet.read(member(about, "first", str), board.rules.pegs)
    return Plan(
        tree,
        one_of("quality", about.get("quality", "heuristic"), QUALITIES),
        member(about, "source", str, "file"),
        one_of("objective", about.get("objective", "average"), OBJECTIVES),
        None if limit is None else whole_number("max_guesses", limit, 1),
        None if bound is None else _read_bound(bound, board),
        opponent,
        member(about, "made", dict, {}),
        first if first == tree.guess(0) else None,  # the tree may have been edited since
    )


def _read_bound(bound: object, board: Board) -> float:
    if board.rules.weights and isinstance(bound, int | float) and 0 <= bound < inf:
        return bound
    return whole_number("lower_bound", bound, 0)


def member(holder: object, key: str, kind: type, default: object = None) -> Any:
    if not isinstance(holder, dict):
        raise InputError(f"{shown(holder)} should be an object")
    value = holder.get(key, default)
    if type(value) is not kind:  # to isinstance, true would be a whole number
        raise InputError(f'"{key}" should be {TYPE_NAMES[kind]}, not {shown(value)}')
    return value
