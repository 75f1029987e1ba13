import ast
import re
from pathlib import Path

import mmfast

FLAG = re.compile(r"(?<![\w-])--[a-z]{2,}")
LIBRARY = Path(mmfast.__file__).parent


def flags_in(source):
    """The strings that hold a flag, but for docstrings."""
    nodes = list(ast.walk(ast.parse(source)))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    texts = (node for node in nodes if isinstance(node, ast.Constant) and node not in docstrings)
    return [node.value for node in texts if isinstance(node.value, str) and FLAG.search(node.value)]


def test_only_the_command_line_spells_flags():
    assert flags_in('"""See --json."""\nhint = f"use --time {1}"') == ["use --time "]
    modules = set(LIBRARY.rglob("*.py")) - set(LIBRARY.glob("cli/**/*.py"))
    found = {str(path.relative_to(LIBRARY)): flags_in(path.read_text("utf-8")) for path in modules}
    assert {name: texts for name, texts in found.items() if texts} == {}
