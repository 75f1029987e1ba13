"""Which module writes each format."""

import os
from collections.abc import Callable

from mmfast._util.checks import one_of
from mmfast.board import Board
from mmfast.errors import InputError, Remedy
from mmfast.export import csv_tree, dot_tree, hdf5_tree, json_tree, knuth_tree, text_tree
from mmfast.page import assembly
from mmfast.plan import Plan
from mmfast.rules import Rules
from mmfast.storage.strategy_knuth import feedback_rows

RENDERERS: dict[str, Callable[[Board, Plan], bytes]] = {
    "json": json_tree.render,
    "hdf5": hdf5_tree.render,
    "text": text_tree.render,
    "knuth": knuth_tree.render,
    "csv": csv_tree.render,
    "dot": dot_tree.render,
    "html": assembly.render,
}
LOADABLE = ("json", "hdf5")
EXTENSIONS = {
    ".json": "json",
    ".h5": "hdf5",
    ".hdf5": "hdf5",
    ".txt": "text",
    ".knuth": "knuth",
    ".csv": "csv",
    ".dot": "dot",
    ".gv": "dot",
    ".html": "html",
    ".htm": "html",
}


def format_for(path: str, asked: str | None) -> str:
    if asked is not None:
        return one_of("format", asked, RENDERERS)
    extension = os.path.splitext(path)[1].lower()
    if extension not in EXTENSIONS:
        known = ", ".join(EXTENSIONS)
        raise InputError(
            f"cannot tell the format of {path}, as its name ends with none of {known}",
            Remedy("to keep that name", "format", "json"),
        )
    return EXTENSIONS[extension]


def check_holds(format: str, rules: Rules) -> None:
    """Fail now, rather than after a long search, if the format cannot hold this game."""
    if format == "knuth":
        feedback_rows(rules.rule)


def render(board: Board, plan: Plan, format: str, depth: int | None, *, loaded: bool) -> bytes:
    one_of("format", format, RENDERERS)
    if loaded and format not in LOADABLE:
        plan = distrusted(plan)
    if format == "html":  # it adds a table's other openings, which are cut too
        return assembly.render(board, plan, depth)
    if depth is not None:
        plan = plan._replace(tree=plan.tree.cut(depth))
    return RENDERERS[format](board, plan)


def distrusted(plan: Plan) -> Plan:
    """A loaded plan as it is shown to people: its proofs are no more than claims."""
    quality = "heuristic" if plan.quality == "heuristic" else "claimed"
    return plan._replace(quality=quality, source="file")
