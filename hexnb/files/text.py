"""Bytes as people save them, into data. Nothing here ever runs code."""

import json
import re
import tomllib
from collections import Counter
from datetime import date, time
from math import inf
from typing import Any

from hexnb.engine.errors import HexnbError
from hexnb.files import advice

MOST_JSON_BYTES = 30_000_000
MOST_TOML_BYTES = 500_000
MOST_DEPTH = 24
_ENCODINGS = ["utf_8", "cp1252", *(f"utf_{n}{end}" for n in (16, 32) for end in ("", "_le", "_be"))]
_TOO_DEEP = f"It nests deeper than the limit of {MOST_DEPTH} levels."
_TOO_LONG = "It holds a number with too many digits."
# Strings and comments. Each closing quote is optional, so that no search ever starts over.
_STRINGS = "|".join(
    (
        r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}',
        r"'{3}(?:[^']|'(?!''))*+'{0,5}",
        r'"(?:[^"\\\n]|\\.)*+"?',
        r"'[^'\n]*+'?",
        r"#[^\n]*+",
    )
)
_TOML_TEXT = re.compile(_STRINGS, re.DOTALL)
# What people type or paste and TOML forbids: `hex = 0812`, `True`, and a web page's spaces.
_TOML_SLIPS = re.compile(
    rf"{_STRINGS}|(?P<space>[^\S \t\n]|[\u200b\ufeff])"
    r"|(?<![\w.:+-])(?:(?P<hex>0[0-9]{3})|(?P<truth>(?i:true|false)))(?![\w.:-])",
    re.DOTALL,
)


def decoded(raw: bytes) -> str:
    """Read Unicode or the Windows code page, with any mark and any line ends."""
    from charset_normalizer import from_bytes

    # The library would rank its readings as prose, and so garble some short files.
    readings = from_bytes(raw, threshold=inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
    text = max(map(str, readings), key=_ascii_share, default="\0")
    if not _ascii_share(text):
        raise HexnbError("It is not text, or it is cut off in the middle of a character.")
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _ascii_share(text: str) -> float:
    if "\0" in text:
        return 0
    return len(text.encode("ascii", "ignore")) / len(text) if text else 1


def check_size(size: int, most: int) -> None:
    """Refuse a file before reading it."""
    if size > most:
        raise HexnbError(f"It is larger than the limit of {most:,} bytes.")


def _shallow(data: Any) -> Any:
    level = [data]
    for _ in range(MOST_DEPTH):
        inside = (item.values() if isinstance(item, dict) else item for item in level)
        level = [
            child for children in inside for child in children if isinstance(child, dict | list)
        ]
        if not level:
            return data
    raise HexnbError(_TOO_DEEP)


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = dict(pairs)
    if len(table) < len(pairs):
        raise HexnbError(
            f"The key {Counter(k for k, _ in pairs).most_common(1)[0][0]!r} is given twice."
        )
    return table


def json_table(text: str) -> dict[str, Any]:
    """Parse a JSON object."""
    try:
        data = json.loads(text, object_pairs_hook=_no_repeats)
    except json.JSONDecodeError as error:
        in_last_word = re.fullmatch(r"[\w\\.+-]*\s*", text[error.pos :])
        cut = "Unterminated" in error.msg or (in_last_word and error.msg != "Extra data")
        cause = "the file is cut off" if cut else error.msg
        raise HexnbError(f"Line {error.lineno}, column {error.colno}: {cause}.") from None
    except RecursionError:
        raise HexnbError(_TOO_DEEP) from None
    except ValueError:
        raise HexnbError(_TOO_LONG) from None
    if not isinstance(data, dict):
        raise HexnbError("It is JSON, but not a saved game.")
    table: dict[str, Any] = _shallow(data)
    return table


def _mend_slip(match: re.Match[str]) -> str:
    if match["space"]:
        return " "
    return f'"{match["hex"]}"' if match["hex"] else match[0].lower() if match["truth"] else match[0]


def _as_json(value: Any) -> Any:
    """Turn dates into text, and hold whole numbers to the 64 bits that TOML promises."""
    if isinstance(value, dict):
        return {key: _as_json(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_as_json(item) for item in value]
    if isinstance(value, int) and value.bit_length() > 64:
        raise HexnbError(_TOO_LONG)
    return value.isoformat() if isinstance(value, date | time) else value


def toml_table(text: str) -> dict[str, Any]:
    """Parse TOML."""
    # A long dotted key would keep the parser busy for minutes.
    if any(part.count(".") > MOST_DEPTH for part in re.split(r"[\n=,]", _TOML_TEXT.sub("", text))):
        raise HexnbError(_TOO_DEEP)
    mended = _TOML_SLIPS.sub(_mend_slip, text)
    try:
        data = tomllib.loads(mended)
    except tomllib.TOMLDecodeError as error:
        raise HexnbError(advice.toml_fault(str(error), mended)) from None
    except RecursionError:
        raise HexnbError(_TOO_DEEP) from None
    except ValueError:
        raise HexnbError(_TOO_LONG) from None
    table: dict[str, Any] = _as_json(_shallow(data))
    return table
