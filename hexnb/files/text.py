"""Bytes as people save them, into data; and safe writing. Nothing here ever runs code."""

import codecs
import json
import os
import re
import secrets
import tomllib
from collections import Counter
from pathlib import Path
from typing import Any

from hexnb.engine.errors import HexnbError

MOST_JSON_BYTES = 30_000_000
MOST_TOML_BYTES = 500_000
MOST_DEPTH = 24
_TOO_DEEP = f"It nests deeper than the limit of {MOST_DEPTH} levels."
_STRINGS = r'"""(?:[^\\]|\\.)*?"""|\'\'\'.*?\'\'\'|"(?:[^"\\\n]|\\.)*+"|\'[^\'\n]*+\'|#[^\n]*+'
_TOML_TEXT = re.compile(_STRINGS, re.DOTALL)
# What people type and TOML forbids: `hex = 0812`, and `True`.
_TOML_SLIPS = re.compile(
    rf"{_STRINGS}|(?<![\w.:+-])(?:(?P<hex>0[0-9]{{3}})|(?P<truth>(?i:true|false)))(?![\w.:-])",
    re.DOTALL,
)


def decoded(raw: bytes) -> str:
    """Read UTF-8, UTF-16 or the Windows code page, with any mark and any line ends."""
    if raw[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        encodings = ["utf-16"]
    elif 0 in raw[:2]:
        encodings = ["utf-16-le" if raw[0] else "utf-16-be"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise HexnbError("It is not text, or it is cut off in the middle of a character.")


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
        cut = error.pos >= len(text.rstrip()) or "Unterminated" in error.msg
        cause = "the file is cut off" if cut else error.msg
        raise HexnbError(f"Line {error.lineno}, column {error.colno}: {cause}.") from None
    except RecursionError:
        raise HexnbError(_TOO_DEEP) from None
    except ValueError:
        raise HexnbError("It holds a number with too many digits.") from None
    if not isinstance(data, dict):
        raise HexnbError("It is JSON, but not a saved game.")
    table: dict[str, Any] = _shallow(data)
    return table


def _mend_slip(match: re.Match[str]) -> str:
    return f'"{match["hex"]}"' if match["hex"] else match[0].lower() if match["truth"] else match[0]


def toml_table(text: str) -> dict[str, Any]:
    """Parse TOML."""
    # A long dotted key would keep the parser busy for minutes.
    if any(part.count(".") > MOST_DEPTH for part in re.split(r"[\n=,]", _TOML_TEXT.sub("", text))):
        raise HexnbError(_TOO_DEEP)
    try:
        table: dict[str, Any] = _shallow(tomllib.loads(_TOML_SLIPS.sub(_mend_slip, text)))
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line (\d+)", str(error))
        shown = text.split("\n")[int(line[1]) - 1].strip()[:80] if line else ""
        curly = (
            ' Use straight quotes (").' if re.search("[\u2018\u2019\u201c\u201d]", shown) else ""
        )
        raise HexnbError(f"{error}: {shown or 'the file is cut off'}.{curly}") from None
    except RecursionError:
        raise HexnbError(_TOO_DEEP) from None
    except ValueError:
        raise HexnbError("It holds a number with too many digits.") from None
    return table


def write_whole(path: Path, data: bytes, *, durable: bool = True) -> None:
    """Write a file so that a reader, or a crash, finds either all the old or all the new."""
    partial = path.with_name(f".{path.name}.{secrets.token_hex(4)}.partial")
    try:
        with partial.open("wb") as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
