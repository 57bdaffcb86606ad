"""The buttons that a widget has drawn, and what each does."""

from collections.abc import Callable
from typing import Any, NamedTuple

from hexnb.engine.dice import derive

Json = dict[str, Any]


class Button(NamedTuple):
    """What a press does. A `timeless` button stays good after the game has moved on."""

    press: Callable[[], object]
    timeless: bool


class Buttons(dict[str, Button]):
    """Buttons by their keys, which mean nothing to the browser."""

    def add(
        self,
        label: str,
        press: Callable[[], object],
        *,
        group: str = "",
        timeless: bool = False,
        **looks: Any,
    ) -> Json:
        """Register a button, and describe it. It keeps its key from one drawing to the next.

        Keys are not handed out in order, or a late press could hit whatever took its place.
        """
        key = f"{derive(group, label) >> 24:x}"
        while key in self:
            key += "+"
        self[key] = Button(press, timeless)
        return {"key": key, "label": label, **looks}
