"""Writes and checks a certificate for each proven table of the least total, smallest first.

    python scripts/certify_tables.py            # those of up to 10,000 secrets
    python scripts/certify_tables.py --most 5040
    python scripts/certify_tables.py 4x6 4x10-distinct

It prints the rows of a Markdown table, with CPU seconds. Each check runs the checker by its path.
"""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import mmfast
from mmfast.analysis import check_certificate
from mmfast.cli.commands.tables import row


def cpu_seconds() -> float:
    return sum(os.times()[:4])


def certify(table: dict, path: Path) -> list[str]:
    started = cpu_seconds()
    made = mmfast.Game(**table["game"]).start().certify(path, strategy="optimal")
    written = cpu_seconds()
    command = [sys.executable, "-I", check_certificate.__file__, path]
    proven = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    if not proven["total"] == proven["lower_bound"] == table["total"]:
        sys.exit(f"{table['name']} has the total {table['total']}, but the check gives {proven}")
    size, seconds = path.stat().st_size / 1000, (written - started, cpu_seconds() - written)
    figures = [f"{made['claims']:,}", f"{size:,.0f}", *(f"{each:.1f}" for each in seconds)]
    return [f"`{row(table)[0]}`", *figures]


def main() -> None:
    proven = {
        table["name"]: table
        for table in sorted(mmfast.tables(), key=lambda table: table["secrets"])
        if table["quality"] == "optimal" and table["max_guesses"] is None
    }
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(proven))
    parser.add_argument("--most", type=int, default=10_000, help="secrets, where no name is given")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave the certificates here")
    arguments = parser.parse_args()
    for name in set(arguments.names) - set(proven):
        parser.error(f"{name} is not a proven table of the least total")
    small = [name for name, table in proven.items() if table["secrets"] <= arguments.most]
    if arguments.keep:
        arguments.keep.mkdir(parents=True, exist_ok=True)
    print("| Game | Claims | Size, kB | Written, s | Checked, s |\n|---|---|---|---|---|")
    with TemporaryDirectory() as scratch:
        for name in arguments.names or small:
            cells = certify(proven[name], Path(arguments.keep or scratch, f"{name}.json"))
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
