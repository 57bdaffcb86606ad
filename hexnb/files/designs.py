"""Designs: TOML files that hold a whole game, and the CSV files that they name."""

import csv
from collections.abc import Mapping
from functools import partial
from io import StringIO
from pathlib import Path
from typing import Any

from hexnb.definition import Cells, Definition
from hexnb.engine.errors import HexnbError
from hexnb.engine.spelling import folded
from hexnb.files import advice, text
from hexnb.files.saves import check_format
from hexnb.files.scenarios import FORMAT

MOST_CSV_BYTES = 100_000


def read(
    data: Mapping[str, Any], name: str, games: Mapping[str, Definition], folder: Path | None
) -> Definition | None:
    """Make the game that a file designs, or give None if it is a scenario for a fixed game."""
    head = {folded(key): value for key, value in data.items()}
    named = games.get(folded(head.get("game")))
    # Only a design has a map, so its other keys must not be blamed for not being a scenario's.
    if named is None and isinstance(hexmap := head.get("map"), Mapping) and "rows" in hexmap:
        lines = (f'game = "{key}"' for key, game in games.items() if game.designer)
        raise HexnbError(f"A design needs {' or '.join(lines)}, above any line in brackets.")
    if named is None or named.designer is None:
        return None
    check_format(head.get("format", 1), FORMAT)
    return named.designer.define(data, name, partial(_cells, folder))


def _cells(folder: Path | None, name: str) -> Cells:
    """Read a CSV file that lies beside the design or below it. A shared design must not pry."""
    if folder is None:
        raise HexnbError(
            "A file that is uploaded by itself cannot bring others. "
            "Put them in one folder, and open the design with hexnb.load."
        )
    try:
        path = (folder / name.replace("\\", "/")).resolve()
        if not path.is_relative_to(folder.resolve()):
            raise HexnbError("It must be in the design's own folder, or in one below that.")
        if not path.is_file():
            raise HexnbError("There is no such file beside the design.")
        text.check_size(path.stat().st_size, MOST_CSV_BYTES)
        raw = path.read_bytes()
        if advice.other_kind(raw):
            raise HexnbError("It is not a CSV file. Save it from the spreadsheet as CSV.")
        content = text.decoded(raw)
        # Spreadsheets write semicolons wherever the comma is the decimal mark.
        delimiter = max(",;\t", key=content.count)
        content = content.removeprefix(f"sep={delimiter}")
        rows = csv.reader(StringIO(content), delimiter=delimiter, strict=True)
        return [[" ".join(cell.split()) for cell in row] for row in rows]
    except (OSError, ValueError, RuntimeError, csv.Error) as error:
        raise HexnbError(f"It cannot be read: {getattr(error, 'strerror', error)}.") from None
