"""Names as people type them, matched to the names that hexnb uses."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from hexnb.engine.errors import HexnbError, unknown


def folded(name: object) -> str:
    """Ignore letter case, and whether words are joined by spaces, hyphens or underscores."""
    return re.sub(r"(?<=\w)[\s_-]+", "-", str(name).strip().casefold().replace("&", "and"))


def spelled(
    what: str, typed: object, known: Iterable[str], titles: Mapping[str, str] | None = None
) -> str:
    """Find the name that was meant, which may also have been typed as its printed title."""
    names = list(known)
    if typed in names:
        return str(typed)
    meant = [name for name in names if folded(name) == folded(typed)]
    meant = meant or [
        name for name, title in (titles or {}).items() if folded(title) == folded(typed)
    ]
    if len(meant) > 1:
        raise HexnbError(f"{typed!r} could mean {' or '.join(map(repr, meant))}.")
    if not meant:
        raise unknown(what, typed, names)
    return meant[0]


def table(what: str, typed: object, known: Iterable[str]) -> dict[str, Any]:
    """Respell the keys of a table."""
    names = list(known)
    return _rekeyed(typed, ((key, spelled(what, key, names)) for key in _keys(typed)))


def _keys(typed: object) -> list[str]:
    if not isinstance(typed, dict):
        raise HexnbError(f"It must be a table of names and values, not {repr(typed)[:60]}.")
    return list(typed)


def _rekeyed(typed: Any, spellings: Iterable[tuple[str, str]]) -> dict[str, Any]:
    result: dict[str, Any] = {}
    for key, name in spellings:
        if name in result:
            raise HexnbError(f"{name!r} is given twice, the second time as {key!r}.")
        result[name] = typed[key]
    return result


def hex_label(typed: object) -> str:
    """Restore the zero that 812 has lost. With fewer digits, a typo is as likely as that."""
    text = str(typed).strip().lower().replace(" ", "-" if str(typed).strip()[:1].isalpha() else "")
    if (
        isinstance(typed, bool)
        or not isinstance(typed, str | int)
        or re.fullmatch("[0-9]{1,2}", text)
    ):
        raise HexnbError(f'{typed!r} is not clearly a hex. Write column then row, like "0812".')
    return text.zfill(4) if text.isdigit() else text


def hex_table(typed: object) -> dict[str, Any]:
    """Respell a table whose keys are hexes."""
    return _rekeyed(typed, ((key, hex_label(key)) for key in _keys(typed)))


def words_in(values: object) -> Iterator[str]:
    """Yield every string among nested values."""
    if isinstance(values, str):
        yield values
    elif isinstance(values, dict | list):
        for value in values.values() if isinstance(values, dict) else values:
            yield from words_in(value)
