"""Simulations as a chart of guesses and of time against the size of the game."""

import io
import os
from collections import defaultdict
from collections.abc import Sequence
from importlib.util import find_spec
from math import nan
from typing import Any

from mmfast.errors import InputError

FORMATS = ("svg", "png", "pdf")
DASHES = ("-", "--", ":", "-.")
MARKERS = "os^vDPX*"


def plot_format(path: str) -> str:
    """The format that the name asks for. Call it before a long run, to fail early."""
    extension = os.path.splitext(path)[1][1:].lower()
    if extension not in FORMATS:
        raise InputError(f"cannot plot to {path}: end its name in .{', .'.join(FORMATS)}")
    if find_spec("matplotlib") is None:
        raise InputError("a plot needs matplotlib: pip install matplotlib")
    return extension


def render(rows: list[dict[str, Any]], conditions: Sequence[str], extension: str) -> bytes:
    """Draw a line for each strategy and number of pegs, along the number of colours.

    If only the pegs vary, the lines run along the pegs. A failed simulation leaves a gap.
    """
    from matplotlib import colormaps
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    has_one_width = len({row["colors"] for row in rows}) == 1
    across, fixed = ("pegs", "colors") if has_one_width else ("colors", "pegs")
    lines = defaultdict(list)
    for row in sorted(rows, key=lambda row: row[across]):
        lines[row["strategy"], row[fixed]].append(row)
    strategies = list(dict.fromkeys(name for name, _ in lines))
    sizes = sorted({size for _, size in lines})
    figure = Figure(figsize=(10, 4), layout="constrained")
    guesses, times = figure.subplots(1, 2)
    for (name, size), line in lines.items():
        kind, shade = strategies.index(name), sizes.index(size) / max(1, len(sizes) - 1)
        style: dict[str, Any] = {
            "color": colormaps["viridis"](0.9 * shade) if len(sizes) > 1 else f"C{kind}",
            "linestyle": DASHES[kind % len(DASHES)],
            "marker": MARKERS[kind % len(MARKERS)],
            "markersize": 3,
        }
        places, errors = [row[across] for row in line], [row["stderr"] or 0 for row in line]
        label = _plain(f"{name}, {size} {fixed[:-1] if size == 1 else fixed}")
        guesses.errorbar(places, [row["mean"] or nan for row in line], errors, **style)
        times.plot(places, [row["seconds"] or nan for row in line], label=label, **style)
    if unproven := [row for row in rows if row["quality"] == "best-known"]:
        places, means = [row[across] for row in unproven], [row["mean"] for row in unproven]
        label = "best known, not proven optimal"
        guesses.plot(places, means, "o", color="black", fillstyle="none", label=label)
    failed = [f"{row['pegs']}x{row['colors']}" for row in rows if row["error"]]
    notes = [f"no result for {', '.join(dict.fromkeys(failed))}"] if failed else []
    if conditions or notes:
        figure.suptitle(_plain("; ".join([*conditions, *notes])), fontsize="medium", wrap=True)
    guesses.set(xlabel=across, ylabel="mean guesses")
    has_times = any(row["seconds"] for row in rows)  # a logarithmic axis cannot be empty
    times.set(xlabel=across, ylabel="seconds a game", yscale="log" if has_times else "linear")
    for axes in (guesses, times):
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.grid(alpha=0.3)
    figure.legend(loc="outside right center", frameon=False, ncols=1 + len(lines) // 20)
    image = io.BytesIO()
    figure.savefig(image, format=extension, dpi=110)
    return image.getvalue()


def _plain(text: str) -> str:
    """Matplotlib would take text between dollar signs for a formula."""
    return text.replace("$", r"\$")
