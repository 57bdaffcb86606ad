"""What the board and the launcher share as widgets: their front-end files and their lifetime."""

from importlib.resources import files
from typing import Any, Protocol

from IPython.core.getipython import get_ipython


def static(*names: str) -> str:
    """Join front-end files. An anywidget is one module, and this needs no build step."""
    folder = files("hexnb.board") / "static"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


class Closable(Protocol):
    """A widget that can release what it holds."""

    def close(self) -> None: ...


class _Cells:
    """Closes a widget when the cell that made it runs again, unless another cell shows it."""

    def __init__(self) -> None:
        self._homes: dict[Closable, set[str]] = {}
        self._listening = False

    def _running(self) -> str | None:
        shell: Any = get_ipython()
        if not hasattr(shell, "kernel"):
            return None
        if not self._listening:
            shell.events.register("pre_run_cell", self._rerun)
            self._listening = True
        cell: str | None = shell.kernel.get_parent().get("metadata", {}).get("cellId")
        return cell

    def note(self, widget: Closable) -> None:
        """Record that the running cell made or shows a widget."""
        if cell := self._running():
            self._homes.setdefault(widget, set()).add(cell)

    def forget(self, widget: Closable) -> None:
        """Stop watching a closed widget."""
        self._homes.pop(widget, None)

    def _rerun(self, info: Any) -> None:
        for widget, homes in list(self._homes.items()):
            homes.discard(info.cell_id)
            if not homes:
                widget.close()


CELLS = _Cells()
