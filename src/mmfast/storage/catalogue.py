"""The tables that ship with the package, found by their rules."""

import os
from functools import cache
from typing import Any

from mmfast.rules import Rules
from mmfast.storage import strategy_hdf5
from mmfast.tree import HIT, PROVEN, Tree

MATRIX_SUFFIX = "-matrix.h5"


@cache
def folder() -> str:
    package = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    installed = os.path.join(package, "_tables")
    in_checkout = os.path.join(os.path.dirname(os.path.dirname(package)), "tables")
    return installed if os.path.isdir(installed) else in_checkout


def table_name(rules: Rules, max_guesses: int | None = None) -> str | None:
    """The file that would hold this game's table."""
    rules = rules.canonical()
    if rules.words is not None or rules.feedback != "standard" or rules.guesses == "any":
        return None
    variants = {
        "-distinct": not rules.repeats,
        "-nozero": rules.zero is not None,
        "-hard": rules.guesses == "possible",
        f"-within{max_guesses}": max_guesses is not None,
    }
    return f"{rules.pegs}x{rules.colors}{''.join(name for name, on in variants.items() if on)}.h5"


def find_table(rules: Rules, max_guesses: int | None = None) -> Tree | None:
    """A table's trees, the best opening first. It bans symbol 0, if any.

    The file is mapped, so the columns are views, and a guess is no `bytes` until it is copied.
    """
    name = table_name(rules, max_guesses)
    return _read(name)[1] if name in _names() else None


@cache
def about_table(name: str) -> Any:
    return strategy_hdf5.read_about(_read(name)[0], name)


@cache
def _names() -> frozenset[str]:
    return frozenset(name for name in os.listdir(folder()) if name.endswith(".h5"))


@cache
def _read(name: str) -> tuple[memoryview, Tree]:
    return strategy_hdf5.map_table(os.path.join(folder(), name))


def describe_tables() -> list[dict[str, Any]]:
    described = [_describe(name) for name in _names() if not name.endswith(MATRIX_SUFFIX)]
    return sorted(
        described,
        key=lambda table: (
            not table["game"]["repeats"],
            table["game"]["pegs"],
            len(table["game"]["symbols"]),
            table["name"],
        ),
    )


def _describe(name: str) -> dict[str, Any]:
    about, tree = about_table(name), _read(name)[1]
    openings = [_describe_opening(about, tree, root) for root in tree.roots()]
    best = tree.flags[: tree.sizes[0]]
    return {
        "name": name.removesuffix(".h5"),
        **{key: about[key] for key in ("game", "objective", "max_guesses", "quality")},
        "secrets": tree.counts[0],
        "total": tree.totals[0],
        "mean": tree.totals[0] / tree.counts[0],
        "worst": tree.worsts[0],
        "lower_bound": about["lower_bound"],
        "secrets_in_proven_subtrees": sum(flags == HIT | PROVEN for flags in best),
        "openings": {each["guess"]: each["total"] for each in openings},
        "rivals": sorted(openings[1:], key=lambda each: each["total"]),
        "made": about["made"],
    }


def _describe_opening(about: Any, tree: Tree, root: int) -> dict[str, Any]:
    guess = "".join(about["game"]["symbols"][index] for index in tree.guess(root))
    is_proven = all(tree.flags[child] & PROVEN for child in tree.children(root))
    return {
        "guess": guess,
        "total": tree.totals[root],
        "lower_bound": about["made"]["openings"][guess],
        "quality": "optimal_given_first" if is_proven else "best-known",
    }
