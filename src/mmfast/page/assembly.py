"""The web page as one file: for `mmfast serve`, with every preset, or with one strategy."""

from hashlib import sha256
from importlib.resources import files
from string import Template
from typing import Any

from mmfast._util.strict_json import to_json
from mmfast.board import Board
from mmfast.candidates.enumeration import MOST_LISTED
from mmfast.candidates.listing import Candidates
from mmfast.display.palette import PAINTS
from mmfast.errors import InputError
from mmfast.feedback_rules import PerPegRule
from mmfast.page.packing import in_base64, pack, packed_tables, with_other_openings
from mmfast.parse.presets import PRESETS
from mmfast.plan import Plan
from mmfast.rules import MAX_COLORS, MAX_PEGS
from mmfast.symbols import COLOR_LETTERS, COLORS

# Plain scripts, joined in this order. The worker runs the shared ones, then its own.
SCRIPTS = {
    "shared": ("rules", "hard_mode"),
    "worker": (
        *("codes", "symmetry", "prices", "scan", "search", "best_tree"),
        *("minimax", "diagnosis", "worker"),
    ),
    "main": (
        *("dom", "failures", "word_list", "games", "weights", "terms"),
        *("typed_feedback", "typed_code"),
        *("state", "address", "relabelling", "stored_tree", "file_solver", "server_solver"),
        *("pegs", "move_list", "move_editor", "advice_view", "tables", "analysis"),
        *("sheet", "tree_view", "game_form", "game_picker", "app"),
    ),
    "fallback": ("old_browser",),
}
STYLES = ("base", "board", "analysis", "print")
MOST_WORDS = 20_000  # in a list that travels in an address or a request


def served_page() -> bytes:
    """The page that asks the server that it came from."""
    return _assemble({"served": True})


def solver_page() -> bytes:
    return _assemble({"tables": packed_tables()})


def render(board: Board, plan: Plan, depth: int | None = None) -> bytes:
    """The page for one game, with its strategy inside."""
    if not board.rules.rule.has_pegs:
        raise InputError("the page cannot play a rule of your own: export it as text or as DOT")
    strategy = pack(board, with_other_openings(board, plan, depth))
    strategy |= {"is_default": board.alphabet.is_default, "notation": board.notation._asdict()}
    if board.rules.secret_count > MOST_LISTED:  # too many for the page to go through
        strategy["secrets"] = in_base64(Candidates(board.rules, board.moves).codes())
    return _assemble({"strategy": strategy, "presets": {}})


def script(name: str) -> str:
    return '"use strict";\n' + "\n".join(_read(f"{each}.js") for each in SCRIPTS[name])


def _assemble(own: dict[str, Any]) -> bytes:
    parts = {name: script(name) for name in SCRIPTS}
    parts["style"] = "\n".join(_read(f"{style}.css") for style in STYLES)
    scripts = (_digest(parts[name]) for name in ("shared", "main", "fallback"))
    # The browser itself then refuses any other script, and any other address.
    policy = (
        f"default-src 'none'; script-src {' '.join(scripts)}; "
        f"style-src {_digest(parts['style'])}; img-src data:; base-uri 'none'; form-action 'none'; "
        + ("connect-src 'self'" if "served" in own else "worker-src blob:")
    )
    limits = {"pegs": MAX_PEGS, "colors": MAX_COLORS, "words": MOST_WORDS}
    shared = {
        "presets": PRESETS,
        "limits": limits | {"marked_pegs": PerPegRule.most_pegs},
        "colors": COLORS,
        "color_letters": COLOR_LETTERS,
        "paints": PAINTS,
    }
    data = to_json(shared | own, separators=(",", ":")).replace("<", "\\u003c")
    return Template(_read("page.html")).substitute(parts, policy=policy, data=data).encode()


def _read(name: str) -> str:
    return (files("mmfast.page") / "assets" / name).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    return f"'sha256-{in_base64(sha256(text.encode()).digest())}'"
