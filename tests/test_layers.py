"""The check of the layers passes on the package, and fails on an import that is planted in it."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from outside import package

ROOT = Path(__file__).parent.parent
pytestmark = pytest.mark.skipif(not (ROOT / "src").is_dir(), reason="needs the whole checkout")


@pytest.mark.parametrize(
    ("file", "plant", "found"),
    [
        ("tree.py", "", "0 broken"),
        ("tree.py", "import mmfast.cli", "mmfast.tree -> mmfast.cli"),
        ("rules.py", "def late():\n    from mmfast import game", "mmfast.rules -> mmfast.game"),
        ("_core/meter.pyx", "import mmfast.cli", "mmfast._core.meter -> mmfast.cli"),
        ("_core/meter.pxd", "from mmfast._core.greedy cimport (\n    Greedy\n)", "1 broken"),
        ("solve/request.py", "def late():\n    import mmfast.solve.dispatch", "1 broken"),
        ("plan.py", "if TYPE_CHECKING:\n    import mmfast.game", "mmfast.plan -> mmfast.game"),
        ("stray.py", "", "mmfast.stray"),
    ],
)
def test_a_planted_import_is_found(tmp_path, file, plant, found):
    package("importlinter")
    copy = shutil.copytree(
        ROOT / "src" / "mmfast", tmp_path / "mmfast", ignore=shutil.ignore_patterns("*.so")
    )
    with (copy / file).open("a") as source:
        print(plant, file=source)
    command = [sys.executable, ROOT / "scripts" / "check_imports.py", copy]
    checked = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert found in checked.stdout
    assert checked.returncode == (found != "0 broken")
