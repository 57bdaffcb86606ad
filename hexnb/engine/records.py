"""Frozen records that are quick to make."""

from dataclasses import fields
from functools import wraps
from typing import Any, TypeVar

T = TypeVar("T")

_INIT = """
def __init__(self, {names}):
    if type(self) is not _frozen:
        return _usual(self, {names})
    _set(self, "__class__", _thawed)
    {assignments}
    self.__class__ = _frozen
"""


def quickly_made(record: type[T]) -> type[T]:
    """Speed up making a frozen dataclass that has slots, plain defaults and no `__post_init__`.

    The usual `__init__` calls `object.__setattr__` for each field. This one thaws the new record,
    assigns its fields and freezes it again.
    """
    frozen: Any = record
    usual, names = frozen.__init__, [field.name for field in fields(frozen)]
    thaw = {"__slots__": (), "__setattr__": object.__setattr__, "__delattr__": object.__delattr__}
    scope: dict[str, Any] = {
        "_frozen": frozen,
        "_thawed": type(frozen.__name__, (frozen,), thaw),
        "_usual": usual,
        "_set": object.__setattr__,
    }
    assignments = "; ".join(f"self.{name} = {name}" for name in names)
    exec(_INIT.format(names=", ".join(names), assignments=assignments), scope)
    scope["__init__"].__defaults__ = usual.__defaults__
    frozen.__init__ = wraps(usual)(scope["__init__"])
    return record
