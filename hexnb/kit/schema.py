"""Typed data into records, led by their annotations. An error names the place and the cause."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import MISSING, dataclass, fields, is_dataclass
from functools import cache
from numbers import Real
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

from hexnb.engine import spelling
from hexnb.engine.errors import SORTS, HexnbError, native, whole_number
from hexnb.engine.plain import plain

_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}


class Misplaced(HexnbError):
    """An error that already says where it is."""


@contextmanager
def at(where: str) -> Iterator[None]:
    """Put a place before an error raised within, unless it has one."""
    try:
        yield
    except Misplaced:
        raise
    except HexnbError as error:
        raise Misplaced(f"{where}: {error}" if where else str(error)) from None


@dataclass(frozen=True)
class Within:
    """Bounds on a number, or on the length of anything else."""

    least: float
    most: float

    def check(self, value: Any) -> None:
        """Refuse a value that is out of bounds."""
        if isinstance(value, int | float):
            if not self.least <= value <= self.most:
                raise HexnbError(f"It must be from {self.least} to {self.most}, not {value:g}.")
            return
        what = "characters" if isinstance(value, str) else "entries"
        if len(value) > self.most:
            raise HexnbError(f"It has more {what} than the limit of {self.most:,}.")
        if len(value) < self.least:
            raise HexnbError(f"It has too few {what}: it needs at least {self.least}.")


def as_name(typed: object) -> str:
    """Fold a name to lower case with hyphens, so that ids can be made from it."""
    name = re.sub("[\u0300-\u036f'\u2019.]", "", unicodedata.normalize("NFKD", str(typed)))
    name = spelling.folded(name)
    if not isinstance(typed, str) or not re.fullmatch("[a-z][a-z0-9-]{0,39}", name):
        raise HexnbError(
            f"{str(typed)[:60]!r} cannot be a name. Start with a letter, and use up to 40 "
            "letters from a to z, digits, spaces or hyphens."
        )
    return name


Name = Annotated[str, as_name]
Hex = Annotated[str, spelling.hex_label]


@cache
def _hints(record: type) -> dict[str, Any]:
    return get_type_hints(record, include_extras=True)


def build(shape: Any, typed: Any, where: str = "") -> Any:
    """Make a value of type `shape`. An annotation is a `Within`, or a function that respells."""
    origin, inner = get_origin(shape), get_args(shape)
    with at(where):
        if origin is Annotated:
            for note in filter(callable, inner[1:]):
                typed = note(typed)
            bounds = [note for note in inner[1:] if isinstance(note, Within)]
            # A long list is refused before any work is spent on it.
            early = isinstance(typed, list | tuple | Mapping) and get_origin(inner[0])
            value = typed if early else build(inner[0], typed, where)
            for bound in bounds:
                bound.check(value)
            return build(inner[0], typed, where) if early else value
        if origin is Literal:
            return spelling.spelled("choice", typed, inner)
        if origin is tuple:
            if not isinstance(typed, list | tuple):
                raise _wrong(SORTS[list], typed)
            return tuple(build(inner[0], v, f"{where} {n}") for n, v in enumerate(typed, 1))
        if origin is dict:
            table = spelling.rekeyed(typed, lambda key: build(inner[0], key, where))
            return {k: build(inner[1], v, f"{where}.{k}") for k, v in table.items()}
        if is_dataclass(shape):
            return _record(shape, typed, where)
        return typed if shape is Any else _scalar(shape, native(typed))


def _record(shape: Any, typed: object, where: str) -> Any:
    hints = _hints(shape)
    try:
        given = spelling.table("key", typed, hints)
    except HexnbError as error:
        # The nearest spelling is often another key: "turn" for "turns", "id" for "side".
        keys = f" The keys here are: {', '.join(hints)}." if "Did you mean" in str(error) else ""
        raise HexnbError(f"{error}{keys}") from None
    for f in fields(shape):
        if f.name not in given and f.default is MISSING and f.default_factory is MISSING:
            raise HexnbError(f"It needs {f.name!r}.")
    return shape(**{k: build(hints[k], v, f"{where}.{k}".lstrip(".")) for k, v in given.items()})


def _scalar(shape: type, typed: Any) -> Any:
    if shape is str:
        if isinstance(typed, str):
            return typed
    elif shape is bool:
        if isinstance(typed, bool | str) and spelling.folded(typed) in _TRUTHS:
            return _TRUTHS[spelling.folded(typed)]
    elif isinstance(typed, Real | str) and not isinstance(typed, bool):
        # A spreadsheet's cells are text, and it may write 4 as 4.0.
        with suppress(ValueError, OverflowError):
            number = float(typed)
            if shape is float:
                return number
            if number.is_integer():
                return whole_number("It", int(number), -(10**9), 10**9)
    raise _wrong(SORTS[shape].removesuffix(", without quotes"), typed)


def _wrong(wanted: str, typed: object) -> HexnbError:
    return HexnbError(f"It must be {wanted}, not {repr(typed)[:60]}.")


def terse(value: Any) -> Any:
    """Write records as plain data, without the fields that are at their defaults."""
    if is_dataclass(value):
        return {
            f.name: terse(getattr(value, f.name))
            for f in fields(value)
            if getattr(value, f.name)
            != (f.default if f.default_factory is MISSING else f.default_factory())
        }
    if isinstance(value, dict):
        return {key: terse(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [terse(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else plain(value)


def merged(old: Any, new: Any) -> Any:
    """Lay typed tables over plain ones, key by key. Any other value replaces the old one whole."""
    if not (isinstance(old, Mapping) and isinstance(new, Mapping)):
        return new
    keys = {spelling.folded(key): key for key in old}

    def meant(key: str) -> str:
        name = spelling.folded(key)
        return str(keys.get(name.zfill(4) if name.isdigit() else name, key))

    changes = spelling.rekeyed(new, meant)
    return {**old, **{key: merged(old.get(key), value) for key, value in changes.items()}}
