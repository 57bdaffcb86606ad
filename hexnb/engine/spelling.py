"""Names as people type them, matched to the names that hexnb uses."""

import re
import unicodedata
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from typing import Any

from hexnb.engine.errors import HexnbError, native, unknown
from hexnb.engine.hexes import label


def folded(name: object) -> str:
    """Ignore letter case, and whether words are joined by spaces, hyphens or underscores."""
    text = unicodedata.normalize("NFKC", str(name)).strip().casefold().replace("&", "and")
    return re.sub(r"(?<=\w)[\s_-]+", "-", re.sub("[\u2010-\u2015\u2212]", "-", text))


def word(typed: str) -> str:
    """Fold a name that has no list to be matched with, such as an id, unless it is clean."""
    return typed if re.fullmatch("[a-z0-9-]*", typed) else folded(typed)


def spelled(
    what: str, typed: object, known: Iterable[str], titles: Mapping[str, str] | None = None
) -> str:
    """Find the name that was meant, which may also have been typed as its printed title."""
    names = list(known)
    if typed in names:
        return str(typed)
    key = folded(typed)
    meant = [name for name in names if folded(name) == key]
    meant = meant or [name for name, title in (titles or {}).items() if folded(title) == key]
    if len(meant) > 1:
        raise HexnbError(f"{typed!r} could mean {' or '.join(map(repr, meant))}.")
    if not meant:
        raise unknown(what, typed, names)
    return meant[0]


def table(
    what: str, typed: object, known: Iterable[str], titles: Mapping[str, str] | None = None
) -> dict[str, Any]:
    """Respell the keys of a table."""
    names = list(known)
    return rekeyed(typed, lambda key: spelled(what, key, names, titles))


def rekeyed(typed: object, respell: Callable[[str], str]) -> dict[str, Any]:
    """Respell each key of a table, and refuse two that then agree."""
    if not isinstance(typed, Mapping):
        raise HexnbError(f"It must be a table of names and values, not {repr(typed)[:60]}.")
    result: dict[str, Any] = {}
    for key in typed:
        name = respell(key)
        if name in result:
            raise HexnbError(
                f"{name!r} is given twice, the second time as {key!r}. Spell it one way."
            )
        result[name] = typed[key]
    return result


def hex_label(typed: object) -> str:
    """Restore the zero that 812 has lost. With fewer digits, a typo is as likely as that."""
    typed, text = native(typed), folded(typed)
    if isinstance(typed, bool) or not isinstance(typed, str | int) or re.fullmatch(r"\d\d?", text):
        raise HexnbError(f'{typed!r} is not clearly a hex. Write column then row, like "0812".')
    if apart := re.fullmatch("([0-9]{1,2})(?:-|, ?)([0-9]{1,2})", text):
        return label(int(apart[1]), int(apart[2]))
    return text.zfill(4) if text.isdigit() else text


def hex_table(typed: object) -> dict[str, Any]:
    """Respell a table whose keys are hexes."""
    return rekeyed(typed, hex_label)


def word_table(typed: object) -> dict[str, Any]:
    """Respell a table whose keys are ids, sides or kinds."""
    return rekeyed(typed, word)


def words_in(values: object, skipped: Container[str]) -> Iterator[str]:
    """Yield every string among nested values, except under the `skipped` keys."""
    if isinstance(values, dict):
        values = [value for key, value in values.items() if key not in skipped]
    if isinstance(values, str):
        yield values
    elif isinstance(values, list):
        for value in values:
            yield from words_in(value, skipped)


def keys_in(values: object) -> Iterator[str]:
    """Yield every name, at any depth, that is given a single value."""
    if isinstance(values, list):
        for value in values:
            yield from keys_in(value)
    elif isinstance(values, dict):
        for key, value in values.items():
            yield from keys_in(value) if isinstance(value, dict | list) else (key,)
