"""Opens a strategy file of any format."""

from collections.abc import Callable
from typing import Any, NamedTuple

from mmfast._util.files import read_whole
from mmfast.board import Board
from mmfast.errors import FormatError, InputError, TooLargeError
from mmfast.plan import Plan
from mmfast.rules import Rules
from mmfast.storage import deep_json, strategy_hdf5
from mmfast.storage.about import CERTIFICATE, FORMAT, member, read_board, read_plan
from mmfast.storage.seal import is_hdf5
from mmfast.storage.strategy_json import listed_tree, nested_tree
from mmfast.tree import CUT, Tree

LARGEST_FILE = 1 << 28
Starter = Callable[[Board, int], tuple[Board, bytes]]  # see `follow.start_of`


class Loaded(NamedTuple):
    board: Board
    plan: Plan
    is_unsealed: bool = False  # so only a replay can vouch for it
    certificate: dict[str, Any] | None = None


def read_strategy(path: str, assumed: Callable[[], Board], start_of: Starter) -> Loaded:
    """The last two are called only for a tree that does not state its rules."""
    data = read_whole(path, LARGEST_FILE)
    try:
        if is_hdf5(data):
            return Loaded(*_parse_hdf5(data, path), not strategy_hdf5.is_sealed(data, path))
        if deep_json.is_json(data):
            return _parse_json(deep_json.loads(data))
    except (InputError, TooLargeError) as error:
        # The file states its own game, so no option of the caller's could mend it.
        raise FormatError(f"{path} is not a strategy: {error.cause}") from None
    from mmfast.parse.text_file import decode

    text, board = decode(path, data), assumed()
    try:
        board, tree = _parse_text(board, text, start_of)
    except (InputError, TooLargeError) as error:
        raise FormatError(
            f"{path} is not a strategy for this game: {error.cause}\n"
            "Knuth's notation, CSV and lines of guesses do not state their rules, so give the game "
            "unless it is classic. Other text is not read.",
            *error.remedies,
        ) from None
    return Loaded(board, Plan(tree, "heuristic", "file"))


def _parse_json(document: Any) -> Loaded:
    if not isinstance(document, dict) or document.get("format") != CERTIFICATE:
        board = read_board(document)
        tree = nested_tree(board, member(document, "tree", dict))
        return Loaded(board, read_plan(document, board, tree))
    if member(document, "version", int) != 1:
        raise InputError("this version of certificate needs a newer mmfast")
    board = read_board(document | {"format": FORMAT})
    tree = listed_tree(board, member(document, "tree", list))
    total, bound = (member(document, key, int) for key in ("total", "lower_bound"))
    quality = "optimal" if total == bound else "best-known"
    # The proof must be about the very game that is reported, however the file spells it.
    as_read = {"game": board.settings(), "moves": board.move_list()}
    return Loaded(board, Plan(tree, quality, "file"), certificate=document | as_read)


def _parse_text(board: Board, text: str, start_of: Starter) -> tuple[Board, Tree]:
    from mmfast.storage import strategy_knuth, strategy_lines

    if (count := strategy_knuth.stated_count(text)) is not None:
        board, secrets = start_of(board, count)
        return board, strategy_knuth.KnuthReader(board, text).tree(secrets)
    plays = strategy_lines.read_plays(board, text)
    tree = strategy_lines.tree_of(board, plays)
    return start_of(board, len(plays))[0], tree


def _parse_hdf5(data: bytes, name: str) -> tuple[Board, Plan]:
    about, trees = strategy_hdf5.decode(data, name)
    board = read_board(about)
    _check_shape(trees, board.rules)
    return board, read_plan(about, board, trees.subtree(0))


def _check_shape(tree: Tree, rules: Rules) -> None:
    if tree.pegs != rules.pegs or max(tree.guesses) >= rules.colors:
        raise InputError("its guesses are not codes of its game")
    ends, previous = [len(tree.flags)], [-1]
    for node, (size, outcome) in enumerate(zip(tree.sizes, tree.outcomes, strict=True)):
        while ends[-1] == node:
            del ends[-1], previous[-1]
        in_order = len(ends) == 1 or previous[-1] < outcome < rules.win
        most = 1 if tree.flags[node] & CUT else ends[-1] - node
        if not (0 < size <= most and in_order):
            raise InputError(f"its nodes are not a tree, from node {node}")
        previous[-1] = outcome
        ends.append(node + size)
        previous.append(-1)
