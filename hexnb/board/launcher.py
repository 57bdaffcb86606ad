"""The launcher: choose a game, a scenario, seats and options by clicks."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import anywidget
import ipywidgets
from traitlets import Any as AnyTrait
from traitlets import Dict

from hexnb.board import autosave
from hexnb.board.host import CELLS, static
from hexnb.board.panels import Json
from hexnb.board.widget import Board
from hexnb.engine.errors import HexnbError
from hexnb.engine.scenario import OptionValue
from hexnb.presenter.controls import Offer
from hexnb.registry import NAMES, definition_of
from hexnb.session import storage
from hexnb.session.game import Game
from hexnb.session.starting import new

_PERSON = "person"
# No more than leaves Start in sight on a small screen.
_SAVES_OFFERED, _OPTIONS_SHOWN = 4, 4


class _Menu(anywidget.AnyWidget):
    _esm = static("dom.js", "launcher.js")
    _css = static("board.css")
    form = Dict().tag(sync=True)


class Launcher(ipywidgets.VBox):  # type: ignore[misc]
    """A menu that turns into a board. `game` is the game being played, for cells to use."""

    game = AnyTrait(None)

    def __init__(self) -> None:
        self._menu = _Menu()
        self._board: Board | None = None
        self._handlers: dict[str, Callable[[], None]] = {}
        self._choosing, self._problem = True, ""
        super().__init__([self._menu])
        self._choose_game(NAMES[0])
        self._menu.on_msg(lambda _, message, buffers: self._receive(message, buffers))
        CELLS.note(self)
        self._refresh()

    def __repr__(self) -> str:
        return "<hexnb launcher>"

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        CELLS.note(self)
        return super()._repr_mimebundle_(**kwargs)

    def close(self) -> None:
        """Release the launcher's widgets and its board's."""
        if self.comm is not None:
            CELLS.forget(self)
            for widget in filter(None, (self._board, self._menu.layout, self._menu, self.layout)):
                widget.close()
        super().close()

    def _choose_game(self, name: str) -> None:
        self._rules = definition_of(name).rules
        self._seats: dict[str, str] = {}
        self._unfolded = False
        self._choose_scenario(self._rules.default_scenario)

    def _choose_scenario(self, name: str) -> None:
        self._scenario = self._rules.scenarios[name]
        defaults = {option.name: option.choices[0] for option in self._rules.options}
        self._options: dict[str, OptionValue] = {**defaults, **self._scenario.options}

    def _seating(self) -> dict[str, str]:
        sides = self._rules.sides(self._options)
        return {s: self._seats.get(s, "novice" if i else _PERSON) for i, s in enumerate(sides)}

    def _start(self) -> None:
        players = {side: who for side, who in self._seating().items() if who != _PERSON}
        self._show(new(self._rules.name, self._scenario.name, None, players, self._options))

    def _show(self, game: Game) -> None:
        if self._board:
            self._board.close()
        self._board, self._choosing, self.game = game.board(), False, game
        self._board._session.new_game = [Offer("New game", callback=self._choose_again)]
        self._board._let_computer_play()
        self._board._refresh()

    def _choose_again(self) -> None:
        self._choosing = True
        self._refresh()

    def _receive(self, message: Mapping[str, Any], buffers: Sequence[Any] = ()) -> None:
        self._problem = ""
        try:
            if buffers:
                self._show(storage.from_bytes(bytes(buffers[0]), str(message["name"])))
            else:
                self._handlers.get(message["key"], lambda: None)()
        except Exception as error:
            self._problem = (
                str(error) if isinstance(error, HexnbError) else f"Something went wrong: {error!r}"
            )
        self._refresh()

    def _button(self, group: str, label: str, handler: Callable[[], None], **looks: Any) -> Json:
        key = f"{group}:{label}"
        while key in self._handlers:  # Two autosaves can read alike.
            key += "+"
        self._handlers[key] = handler
        return {"key": key, "label": label, **looks}

    def _choice(
        self, title: str, labels: Mapping[Any, str], now: object, choose: Callable[[Any], None]
    ) -> Json:
        items = [
            self._button(title, label, partial(choose, value), chosen=value == now)
            for value, label in labels.items()
        ]
        return {"title": title, "items": items}

    def _refresh(self) -> None:
        self._handlers = {}
        if not self._choosing:
            self._menu.form, self.children = {}, [self._board, self._menu]
            return
        rules, scenario = self._rules, self._scenario
        titles = {name: definition_of(name).rules.title for name in NAMES}
        scenarios = {name: s.title for name, s in rules.scenarios.items()}
        rows = [
            {**self._choice("Game", titles, rules.name, self._choose_game), "about": rules.credit},
            {
                **self._choice("Scenario", scenarios, scenario.name, self._choose_scenario),
                "about": scenario.about,
            },
        ]
        buttons = []
        if scenario.playable:
            options = self._option_rows()
            rows += self._seat_rows() + options[: None if self._unfolded else _OPTIONS_SHOWN]
            buttons.append(self._button("", "Start", self._start, primary=True))
            if options[_OPTIONS_SHOWN:] and not self._unfolded:
                unfold = partial(setattr, self, "_unfolded", True)
                buttons.append(self._button("", "More options", unfold))
        buttons.append(self._button("", "Open a save or scenario", lambda: None, upload=True))
        if saves := {path: label for label, path in autosave.recent()[:_SAVES_OFFERED]}:
            rows.insert(
                0,
                self._choice("Continue", saves, None, lambda path: self._show(storage.load(path))),
            )
        if self._board:
            buttons.append(
                self._button("", "Back to the game", partial(setattr, self, "_choosing", False))
            )
        self._menu.form = {"rows": rows, "buttons": buttons, "problem": self._problem}
        self.children = [self._menu]

    def _seat_rows(self) -> list[Json]:
        labels = {_PERSON: "Person"} | {
            n: f"Computer: {n}" for n in definition_of(self._rules.name).players
        }
        sides = definition_of(self._rules.name).presenter.side_labels
        return [
            self._choice(sides[side], labels, who, partial(self._seats.__setitem__, side))
            for side, who in self._seating().items()
        ]

    def _option_rows(self) -> list[Json]:
        def label(value: OptionValue) -> str:
            return (
                ("On" if value else "Off") if isinstance(value, bool) else str(value).capitalize()
            )

        rows = [
            self._choice(
                option.title,
                {value: label(value) for value in _in_order(option.choices)},
                self._options[option.name],
                partial(self._options.__setitem__, option.name),
            )
            for option in self._rules.options
        ]
        return [{**row, "minor": True} for row in rows]


def _in_order(choices: tuple[OptionValue, ...]) -> list[OptionValue]:
    return sorted(choices, key=int) if type(choices[0]) is int else list(choices)
