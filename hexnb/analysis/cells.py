"""The map as a rectangle of numbered cells, for arrays and numbered actions."""

from hexnb.engine.hexes import HexMap, column_row, label
from hexnb.engine.view import View


class Cells:
    """The smallest rectangle of rows and columns that holds a map, numbered row by row."""

    def __init__(self, hexmap: HexMap) -> None:
        columns, rows = (
            range(min(n), max(n) + 1) for n in zip(*map(column_row, hexmap.hexes), strict=True)
        )
        self.shape = len(rows), len(columns)
        self.hexes = tuple(label(column, row) for row in rows for column in columns)
        self.numbers = {h: number for number, h in enumerate(self.hexes)}

    def find(self, view: View, name: str) -> int | None:
        """Give the cell of a hex, or of a piece in sight, if it is within the rectangle."""
        piece = view.units.get(name) or view.bodies.get(name)
        return self.numbers.get(piece.hex if piece else name)
