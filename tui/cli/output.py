"""Results go to standard output; warnings and progress go to standard error."""

import json
import sys
from collections.abc import Sequence

from rich.cells import cell_len

from whomp.tui.client.lines import cell


def warn(text: str) -> None:
    print(f"whomp: {text}", file=sys.stderr)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def print_table(rows: Sequence[Sequence[object]]) -> None:
    texts = [[str(value) for value in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*texts, strict=True)]
    for row in texts:
        print("  ".join(map(cell, row, widths)).rstrip())
