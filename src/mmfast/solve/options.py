"""Turns the options of `best`, `build` and `strategy` into a checked request."""

from collections.abc import Callable
from typing import Any

from mmfast._util.checks import file_name, one_of, plain, shown, whole_number
from mmfast._util.machine import thread_count
from mmfast.board import Board
from mmfast.candidates.pool import why_not_allowed
from mmfast.errors import InputError, Remedy
from mmfast.parse.codes import read_code
from mmfast.plan import OBJECTIVES
from mmfast.progress import report_nothing
from mmfast.solve.heuristic.measures import checked
from mmfast.solve.names import CUSTOM, STRATEGIES
from mmfast.solve.objective import Objective
from mmfast.solve.request import DEFAULT_MEMORY, Request

MEGABYTE = 1 << 20
SEARCH_ONLY = ("time", "matrix", "checkpoint", "scheduler")
Opener = Callable[[Any], Any]  # turns a path or a public object into plain values


def read_request(
    board: Board,
    strategy: object,
    options: dict[str, Any],
    open_opponent: Opener,
    open_matrix: Opener,
) -> Request:
    options = {name: value for name, value in options.items() if value is not None}
    method = None if strategy is None else _read_method(strategy)
    objective = _read_objective(board, options, open_opponent)
    if method not in (None, "auto", "optimal"):
        if not objective.is_plain:
            raise InputError(
                f"{method} looks one guess ahead, so it cannot honour an objective or a limit "
                "on guesses",
                Remedy("for a search that can", "strategy", "auto"),
            )
        for name in SEARCH_ONLY:
            if name in options:
                raise InputError(f"{name} is for the exact search, not for {method}")
    if "seed" in options and method != "random":
        raise InputError(
            "a seed has no effect, as this strategy draws nothing by chance",
            Remedy("to play candidates at random", "strategy", "random"),
        )
    if not callable(options.get("progress", report_nothing)):
        raise InputError("progress must be a function of one argument")
    if not isinstance(options.get("scheduler", ""), str):
        raise InputError(f"scheduler must be an address, not {shown(options['scheduler'])}")
    if "scheduler" in options and "matrix" in options:
        raise InputError("workers score for themselves, so give a scheduler or a matrix, not both")
    return Request(
        method,
        objective,
        first=_read_first(board, options["first"]) if "first" in options else None,
        seconds=_read_seconds(options["time"]) if "time" in options else None,
        threads=thread_count(options.get("threads")),
        memory=whole_number("memory", options.get("memory", DEFAULT_MEMORY), 1, 1 << 30) * MEGABYTE,
        matrix=open_matrix(options["matrix"]) if "matrix" in options else None,
        checkpoint=file_name(options["checkpoint"]) if "checkpoint" in options else None,
        scheduler=options.get("scheduler"),
        report=options.get("progress", report_nothing),
        scoring=checked(strategy) if callable(strategy) else None,
        seed=read_seed(options.get("seed", 0)),
        is_weighted=bool(board.rules.weights and not board.rules.weights.are_equal),
    )


def read_seed(seed: object) -> int:
    return whole_number("seed", seed, 0, 2**64 - 1)


def _read_method(strategy: object) -> str:
    if callable(strategy):
        return CUSTOM
    name = one_of("strategy", strategy, (*STRATEGIES, "knuth"))
    return "minimax" if name == "knuth" else name


def _read_objective(board: Board, options: dict[str, Any], open_opponent: Opener) -> Objective:
    objective = one_of("objective", options.get("objective", "average"), OBJECTIVES)
    limit = options.get("max_guesses")
    if objective == "win-within" and limit is None:
        raise InputError(
            "the objective win-within needs a number of guesses",
            Remedy("for a board of ten rows", "max_guesses", 10),
        )
    if objective == "duel" and board.rules.weights:
        raise InputError("a duel takes every secret as equally likely, so it cannot have weights")
    if (objective == "duel") != ("opponent" in options):
        raise InputError("the objective duel and an opponent go together: give both or neither")
    return Objective(
        objective,
        None if limit is None else whole_number("max_guesses", limit, 1),
        len(board.moves),
        open_opponent(options["opponent"]) if objective == "duel" else None,
    )


def _read_first(board: Board, first: object) -> bytes:
    code, _ = read_code(board, first)
    if reason := why_not_allowed(board, code):
        is_legal = board.rules.guesses == "hard" and board.rules.pool.is_secret(code)
        raise InputError(reason, Remedy("to allow it", "guesses", "legal" if is_legal else "any"))
    return code


def _read_seconds(seconds: object) -> float:
    seconds = plain(seconds)
    if isinstance(seconds, bool) or not isinstance(seconds, int | float) or not 0 < seconds < 1e9:
        raise InputError(f"time must be a number of seconds above 0, not {shown(seconds)}")
    return float(seconds)
