"""The parts of a design that may come from CSV files, turned into what the TOML would hold."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields
from itertools import pairwise, zip_longest
from typing import Any

from hexnb.definition import Cells, ReadCells
from hexnb.engine import spelling
from hexnb.engine.errors import HexnbError
from hexnb.games.classic.rules.design import Kind, Placement
from hexnb.games.classic.rules.results import effect_of
from hexnb.kit.schema import as_name, at, build, terse

Numbered = list[tuple[int, list[str]]]
# Any other unknown heading is refused, since it may be a key that is misspelled.
_ASIDES = ("note", "notes", "comment", "comments", "remarks")


def inlined(typed: Mapping[str, Any], read: ReadCells) -> dict[str, Any]:
    """Replace each file's name by its contents."""
    design = dict(typed)
    if _is_file(name := design.get("counters")):
        with _opened(name, read) as rows:
            design["counters"] = _counters(name, rows)
    if _is_file(name := design.get("units")):
        with _opened(name, read) as rows:
            design["units"] = [
                _checked(Placement, r, w) for w, r in _records(name, rows, Placement)
            ]
    for part, convert in (("map", _map), ("combat", _table)):
        table = design.get(part)
        if isinstance(table, Mapping):
            for key in (k for k in table if spelling.folded(k) == "rows" and _is_file(table[k])):
                with _opened(table[key], read) as rows:
                    given = convert(rows)
                rest = {k: v for k, v in table.items() if spelling.folded(k) not in given}
                design[part] = rest | given
    return design


def _is_file(value: object) -> bool:
    return isinstance(value, str) and value.strip().lower().endswith(".csv")


@contextmanager
def _opened(name: Any, read: ReadCells) -> Iterator[Numbered]:
    with at(name):
        if not (rows := _trimmed(read(name.strip()))):
            raise HexnbError("The file is empty.")
        yield rows


def _trimmed(cells: Cells) -> Numbered:
    """Drop the empty rows and columns. Each row keeps the number that a spreadsheet shows."""
    rows = {number: row for number, row in enumerate(cells, 1) if any(row)}
    if len(rows) * max(map(len, rows.values()), default=0) > 100_000:
        raise HexnbError("It has more cells than the limit of 100,000.")
    return _filled(rows)


def _filled(rows: Mapping[int, list[str]]) -> Numbered:
    columns = [column for column in zip_longest(*rows.values(), fillvalue="") if any(column)]
    return list(zip(rows, map(list, zip(*columns, strict=True)), strict=True))


def _records(name: Any, rows: Numbered, shape: type) -> Iterator[tuple[str, dict[str, str]]]:
    """Give the filled cells of each row below the headings, with the row's place."""
    known = dict.fromkeys(("kind", *(f.name for f in fields(shape))))
    heads = (i for i, (_, row) in enumerate(rows) if "kind" in map(spelling.folded, row))
    if (start := next(heads, None)) is None:
        raise HexnbError(f"No row has the heading 'kind'. The columns can be: {', '.join(known)}.")
    head = [
        None
        if spelling.folded(cell) in _ASIDES
        else cell and spelling.spelled("column", cell, known)
        for cell in rows[start][1]
    ]
    if twice := [key for key in known if head.count(key) > 1]:
        raise HexnbError(f"The column {twice[0]!r} is given twice.")
    for number, row in rows[start + 1 :]:
        record = {
            key: cell for key, cell in zip(head, row, strict=True) if cell and key is not None
        }
        if "" in record:
            raise HexnbError(f"Row {number} has {record['']!r} in a column with no heading.")
        if record:
            yield f"{name}, row {number}", record


def _checked(shape: type, record: Mapping[str, str], where: str) -> Any:
    return terse(build(shape, record, where))


def _counters(name: Any, rows: Numbered) -> dict[str, Any]:
    counters = {}
    for where, record in _records(name, rows, Kind):
        with at(where):
            kind = as_name(record.pop("kind", ""))
            if kind in counters:
                raise HexnbError(f"The kind {kind!r} is given twice.")
        counters[kind] = _checked(Kind, record, where)
    return counters


def _text(rows: Numbered, advice: str) -> str:
    for number, row in rows:
        if "" in row:
            raise HexnbError(f"Row {number} has an empty cell. {advice}")
    return "".join(" ".join(row) + "\n" for _, row in rows)


def _is_count(cells: list[str]) -> bool:
    return [cell.lstrip("0") for cell in cells] == [str(n + 1) for n in range(len(cells))]


def _bare(rows: Numbered) -> Numbered:
    """Drop a title that an empty row parts from the map, and the numbers along its edges."""
    for i, ((number, row), (following, _)) in enumerate(pairwise(rows), 1):
        # A title is one cell, or a label and its value. Anything longer is part of the map.
        if all(row) or sum(map(bool, row)) > 2:
            break
        if following > number + 1:
            rows = _filled(dict(rows[i:]))
            break
    corner, *top = rows[0][1]
    if not corner and rows[1:] and _is_count(top) and _is_count([row[0] for _, row in rows[1:]]):
        return [(number, row[1:]) for number, row in rows[1:]]
    return rows


def _map(rows: Numbered) -> dict[str, Any]:
    rows = [(number, ["-".join(cell.split()) for cell in row]) for number, row in _bare(rows)]
    return {"rows": _text(rows, "Give each hex a terrain, or _ where there is no hex.")}


def _is_result(cell: str) -> bool:
    try:
        return bool(effect_of(cell.upper()))
    except HexnbError:
        return False


def _roll(cell: str) -> int:
    try:
        return int(build(int, cell))
    except HexnbError:
        raise HexnbError(f"The first column has {cell[:40]!r}, which is no roll.") from None


def _table(rows: Numbered) -> dict[str, Any]:
    rows = [(number, [cell.replace(" ", "") for cell in row]) for number, row in rows]
    start = next((i for i, (_, row) in enumerate(rows) if any(map(_is_result, row))), 0)
    if not start:
        raise HexnbError("It needs a row of headings like 1:1 and 2:1, with the results below.")
    columns, body = rows[start - 1][1], rows[start:]
    dice = 2 if len(body) > 6 else 1
    if not _is_result(body[0][1][0]):
        by_roll = {_roll(row[0]): (n, row[1:]) for n, row in body}
        if len(by_roll) != len(body) or sorted(by_roll) != list(range(dice, 6 * dice + 1)):
            raise HexnbError("The first column must list each roll once: 1 to 6, or 2 to 12.")
        columns, body = columns[1:], [by_roll[roll] for roll in sorted(by_roll)]
    return {"columns": columns, "dice": dice, "rows": _text(body, "Write NE for no effect.")}
