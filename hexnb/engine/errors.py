"""The errors that hexnb raises on purpose."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from operator import index
from typing import Any

SORTS: dict[type, str] = {
    bool: "true or false, without quotes",
    int: "a whole number, without quotes",
    float: "a number, without quotes",
    str: "text, in quotes",
    list: "a list, in [brackets]",
}
"""How each sort of value is written, for someone who gave another."""


class HexnbError(Exception):
    """Something was asked of hexnb that it cannot do. Nothing has changed."""

    piece: str | None = None
    """The id of the unit or body that makes a position wrong, if `blaming` has named one."""
    results: Any = None
    """The games that had finished, if this ended a simulation."""


class IllegalAction(HexnbError):
    """The rules forbid it. `rule` names the section or ruling, `reason` says why."""

    def __init__(self, reason: str, rule: str = "") -> None:
        super().__init__(reason, rule)
        self.reason = reason
        self.rule = rule

    def __str__(self) -> str:
        return f"{self.reason} [{self.rule}]" if self.rule else self.reason


class InvalidFile(HexnbError):
    """A file cannot be read as what it claims to be."""


class HouseRuleFailed(HexnbError):
    """A user's rule raised. Code that tries an action to see if it is legal must let this pass."""


@contextmanager
def blaming(piece: str) -> Iterator[None]:
    """Name the unit or body that an error within is about, so that a file can point at it."""
    try:
        yield
    except HexnbError as error:
        error.piece = error.piece or piece
        raise


def unknown(what: str, name: object, known: Iterable[str]) -> HexnbError:
    """Build the error for a mistyped name, with the likeliest correction."""
    names = list(known)
    typed = str(name).lower().replace(" ", "-")
    close = get_close_matches(typed, names, n=1) or [n for n in names if typed and typed in n]
    if close:
        hint = f" Did you mean {close[0]!r}?"
    elif names:
        hint = f" Choose from: {', '.join(names[:25])}{', ...' if len(names) > 25 else ''}."
    else:
        hint = ""
    return HexnbError(f"There is no {what} {name!r}.{hint}")


def one_of(what: str, name: object, known: Iterable[str]) -> str:
    """Return `name` if it is among `known`, and raise if it is not."""
    if isinstance(name, str) and name in known:
        return name
    raise unknown(what, name, known)


def native(value: Any) -> Any:
    """Turn one of numpy's integers, which notebooks are full of, into Python's. Leave all else."""
    try:
        return value if isinstance(value, bool) else index(value)
    except TypeError:
        return value


def whole_number(what: str, value: object, least: int, most: int | None = None) -> int:
    """Return `value` if it is a whole number in range, and raise if it is not."""
    number = native(value)
    if type(number) is int and number >= least and (most is None or number <= most):
        return number
    span = f"of {least} or more" if most is None else f"from {least} to {most}"
    raise HexnbError(f"{what} must be a whole number {span}, not {value!r}.")
