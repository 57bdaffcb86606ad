"""Sends work to other processes with the user's code as it is now.

Workers outlive a run. Left to import a bot, they would keep it as it was before an edit, and would
miss whatever a cell has since set in its module.
"""

import os
import pickle
import site
import sys
import sysconfig
from functools import cached_property, lru_cache
from importlib import invalidate_caches
from pathlib import Path
from types import ModuleType
from typing import Any, Generic, TypeVar
from uuid import UUID, uuid4

T = TypeVar("T")


class Parcel(Generic[T]):
    """Holds a value, which is packed once if it has to travel, and unpacked once by each worker."""

    def __init__(self, value: T) -> None:
        self.value = value

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpacked, self._packed

    @cached_property
    def _packed(self) -> tuple[bytes, tuple[str, ...], int, UUID]:
        import cloudpickle

        modules = _own_modules()
        try:
            data = _by_value(self.value, modules)
        except (pickle.PicklingError, TypeError):
            # A module holds a lock, say. Each worker then imports it afresh.
            data = cloudpickle.dumps(self.value)
        return data, tuple(modules), os.getpid(), uuid4()


def _own_modules() -> dict[str, ModuleType]:
    """Find the loaded modules that are neither Python's, nor installed, nor ours."""
    folders = (sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages())
    installed = tuple(f"{Path(folder)}{os.sep}" for folder in folders)
    return {
        name: module
        for name, module in list(sys.modules.items())
        if type(module) is ModuleType
        and (file := str(vars(module).get("__file__"))).endswith(".py")
        and not file.startswith(installed)
        and name == module.__name__ != "__main__"
        and name.partition(".")[0] != "hexnb"
    }


def _by_value(value: object, modules: dict[str, ModuleType]) -> bytes:
    import cloudpickle

    already = cloudpickle.list_registry_pickle_by_value()
    added = [module for name, module in modules.items() if name not in already]
    for module in added:
        cloudpickle.register_pickle_by_value(module)
    try:
        data: bytes = cloudpickle.dumps(value)
        return data
    finally:
        for module in added:
            cloudpickle.unregister_pickle_by_value(module)


@lru_cache(maxsize=2)
def _unpacked(data: bytes, modules: tuple[str, ...], sender: int, run: UUID) -> Parcel[Any]:
    if os.getpid() != sender:
        # What still goes by name, such as an import inside a function, must not find an old copy.
        for name in modules:
            sys.modules.pop(name, None)
        invalidate_caches()
    return Parcel(pickle.loads(data))
