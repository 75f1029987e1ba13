"""Strategies as assets/stored_tree.js reads them."""

import struct
import zlib
from base64 import b64encode
from typing import Any

from mmfast.board import Board
from mmfast.display.captions import aim
from mmfast.parse.presets import PRESETS
from mmfast.parse.settings import read_settings
from mmfast.plan import Plan
from mmfast.solve.lookup import Start, TableNode, find_node
from mmfast.storage.catalogue import describe_tables
from mmfast.tree import PROVEN, Tree, forest

SMALL_TABLE = 10_000  # secrets: the page has room for these tables besides the presets'


def pack(board: Board, plan: Plan) -> dict[str, Any]:
    tree = plan.tree.without_cut_figures()  # the page could not keep to them
    flags = bytearray(tree.flags)
    if plan.quality in ("optimal", "optimal_given_first") and plan.objective != "worst-case":
        for node in range(1, tree.sizes[0]):  # every part of a proven tree is proven
            flags[node] |= PROVEN
    numbers = (struct.pack(f"<{len(flags)}I", *each) for each in (tree.outcomes, *tree.measures()))
    return {
        "game": board.settings(),
        "moves": board.move_list(),
        "quality": plan.quality,
        "source": plan.source,
        "aim": aim(plan),
        "has_given_first": plan.first is not None,
        "objective": plan.objective,
        "max_guesses": plan.max_guesses,
        "nodes": in_base64(zlib.compress(b"".join([*numbers, flags, tree.guesses]))),
    }


def with_other_openings(board: Board, plan: Plan, depth: int | None = None) -> Plan:
    """The plan, cut at a depth, followed by the rest of the table that it came from."""
    trees = [plan.tree, *_other_openings(board, plan)]
    return plan._replace(tree=forest([tree.cut(depth) if depth else tree for tree in trees]))


def packed_tables() -> list[dict[str, Any]]:
    presets = [read_settings(**keywords).rules for keywords in PRESETS.values()]
    packed = []
    for table in describe_tables():
        board = read_settings(**table["game"])
        is_wanted = board.rules in presets or table["secrets"] <= SMALL_TABLE
        if is_wanted and (start := find_node(board.rules, (), table["max_guesses"])):
            plan = Plan(start.subtree(), start.quality, "table", max_guesses=table["max_guesses"])
            packed.append(pack(board, with_other_openings(board, plan)))
    return packed


def in_base64(data: bytes) -> str:
    return b64encode(data).decode()


def _other_openings(board: Board, plan: Plan) -> list[Tree]:
    """The rest of the table that a plan for the whole game came from."""
    if plan.source != "table" or board.moves:
        return []
    for max_guesses in dict.fromkeys([None, plan.max_guesses]):
        start = find_node(board.rules, (), max_guesses)
        ours = start and start.starting_with(plan.tree.guess(0))
        if isinstance(start, Start) and ours and ours.subtree() == plan.tree:
            return [
                TableNode(start.tree, root, start.relabelling).subtree()
                for root in start.tree.roots()
                if root != ours.node and start.tree.worsts[root] <= (plan.max_guesses or 1 << 30)
            ]
    return []
