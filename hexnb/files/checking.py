"""Checking JSON data against types and limits, with errors that name the place at fault."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any

from hexnb.engine.errors import SORTS, HexnbError, HouseRuleFailed, unknown

_WANTED = {
    "bool_type": f"It must be {SORTS[bool]}",
    "int_type": f"It must be {SORTS[int]}",
    "float_type": f"It must be {SORTS[float]}",
    "string_type": f"It must be {SORTS[str]}",
    "missing": "It is missing",
}


@contextmanager
def located(where: str) -> Iterator[None]:
    """Put a place before any error raised within."""
    try:
        yield
    except HouseRuleFailed:
        raise
    except HexnbError as error:
        raise HexnbError(f"{where}: {error}") from None


def check_count(what: str, count: int, most: int) -> None:
    """Refuse more of something than a file may hold."""
    if count > most:
        raise HexnbError(f"It has more {what} than the limit of {most:,}.")


@cache
def _adapter(shape: Any) -> Any:
    from pydantic import ConfigDict, TypeAdapter

    # Inside a tuple, a standard dataclass takes the configuration of what holds it.
    config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False)
    return TypeAdapter(tuple[shape], config=config)


def _scalar(value: Any) -> Any:
    if hasattr(value, "__index__"):
        return value.__index__()
    raise TypeError(f"{value!r} is not plain data")


def parsed(shape: Any, data: object, where: str) -> Any:
    """Build a value of type `shape` from JSON data. An error names `where` the fault is."""
    from pydantic import ValidationError

    if is_dataclass(shape) and isinstance(data, Mapping):
        known = [f.name for f in fields(shape)]
        for key in data:
            if key not in known:
                raise HexnbError(f"{where}: {unknown('field', key, known)}")
    try:
        return _adapter(shape).validate_json(json.dumps([data], default=_scalar))[0]
    except ValidationError as error:
        faults = error.errors()
        fault, place = faults[0], faults[0]["loc"][1:]
        if [each["loc"][-1:] for each in faults[:2]] == [("int",), ("float",)]:
            # It fits neither half of `int | float`, and the second has the truer complaint.
            fault, place = faults[1], place[:-1]
        steps = (f"[{at}]" if isinstance(at, int) else f".{at}" for at in place)
        got = "" if fault["type"] == "missing" else f", not {repr(fault['input'])[:60]}"
        wanted = _WANTED.get(fault["type"], fault["msg"])
        raise HexnbError(f"{where}{''.join(steps)}: {wanted}{got}.".lstrip(".")) from None
    except (TypeError, ValueError, RecursionError) as error:
        raise HexnbError(f"{where or 'A value'}: {error}.") from None
