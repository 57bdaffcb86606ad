"""What the board and the launcher share as widgets: their front-end files and their lifetime."""

import os
import re
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from typing import Any

from IPython.core.getipython import get_ipython
from tornado.ioloop import PeriodicCallback


def static(*names: str) -> str:
    """Join front-end files. An anywidget is one module, and this needs no build step."""
    folder = files("hexnb.board") / "static"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


def is_unwatched() -> bool:
    """Say whether a program such as nbconvert is running this cell, with nobody at a browser."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent().get("content", {}) if kernel else {}
    # Voila runs a notebook in the same way, and then hands its kernel to a browser.
    is_voila = any(name.startswith("VOILA_") for name in os.environ)
    return request.get("allow_stdin") is False and not is_voila


@cache
def keep_kernel_listening() -> None:
    """Have ipykernel 7.0 to 7.3 look for messages four times a second.

    If a message arrives as they send a reply, they read none from that page ever again.
    """
    stream = getattr(getattr(get_ipython(), "kernel", None), "shell_stream", None)
    if stream and re.match(r"7\.[0-3]\.", version("ipykernel")):
        stream.io_loop.add_callback(PeriodicCallback(stream.flush, 250).start)


class HomeCells:
    """The cells that made or show a widget. Once all have been run again, it is closed."""

    def __init__(self, close: Callable[[], None]) -> None:
        self._close = close
        self._cells: set[str] = set()
        self._shell: Any = None
        keep_kernel_listening()

    def note(self) -> None:
        """Add the cell that is running, if one is."""
        shell: Any = get_ipython()
        if not hasattr(shell, "kernel"):
            return
        if cell := shell.kernel.get_parent().get("metadata", {}).get("cellId"):
            self._cells.add(cell)
            if self._shell is None:
                self._shell = shell
                shell.events.register("pre_run_cell", self._rerun)

    def forget(self) -> None:
        """Stop watching, since the widget is closed."""
        if shell := self._shell:
            self._shell = None
            shell.events.unregister("pre_run_cell", self._rerun)

    def _rerun(self, info: Any) -> None:
        self._cells.discard(info.cell_id)
        if not self._cells:
            self._close()
