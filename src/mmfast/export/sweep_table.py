"""Simulations as CSV."""

import csv
import io
from typing import Any

from mmfast.export.csv_tree import as_text


def render(rows: list[dict[str, Any]]) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    for row in rows:
        words = {
            "exhaustive": str(row["exhaustive"]).lower(),
            "strategy": as_text(row["strategy"]),
            "histogram": " ".join(map(str, row["histogram"])),
            "error": row["error"] and as_text(row["error"]["message"]),
        }
        writer.writerow(row | words)
    return text.getvalue().encode(errors="backslashreplace")  # a file's name may be no UTF-8
