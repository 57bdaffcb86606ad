"""Tables that hold students' text, and may be opened in a spreadsheet."""

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

# Where a spreadsheet would see a formula. In much of Europe it starts a cell at each semicolon.
_FORMULA = re.compile('(^|;)(?=[ "]*[=+@\uff1d\uff0b\uff0d\uff20-])')


def inert(text: str) -> str:
    """Keep a student's text to one line, and from being run by a spreadsheet."""
    return _FORMULA.sub(r"\1'", "".join(c if c.isprintable() else " " for c in text))


def as_frame(rows: Sequence[Mapping[str, Any]], types: Mapping[str, str]) -> "pd.DataFrame":
    """Make a table with these columns. A row may lack any."""
    import pandas as pd

    def column(key: str) -> list[Any]:
        values = (row.get(key) for row in rows)
        return [inert(value) if isinstance(value, str) else value for value in values]

    return pd.DataFrame({key: pd.Series(column(key), dtype=kind) for key, kind in types.items()})
