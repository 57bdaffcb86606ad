"""The launcher: choose a game, a scenario, seats and options by clicks."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
from traitlets import Any as AnyTrait
from traitlets import Dict

from hexnb.board.buttons import Buttons, Json
from hexnb.board.host import HomeCells, static
from hexnb.board.widget import Board
from hexnb.definition import Definition
from hexnb.engine.errors import HexnbError
from hexnb.engine.scenario import OptionValue
from hexnb.presenter.controls import Offer
from hexnb.registry import definitions
from hexnb.session import autosave, storage
from hexnb.session.game import Game
from hexnb.session.own_files import own_files
from hexnb.session.starting import load, new, resume

_PERSON = "person"
# No more than leaves Start in sight on a small screen.
_FILES_OFFERED, _OPTIONS_SHOWN = 4, 4


class _Menu(anywidget.AnyWidget):
    _esm = static("dom.js", "notebook.js", "launcher.js")
    _css = static("board.css")
    form = Dict().tag(sync=True)


class Launcher(ipywidgets.VBox):  # type: ignore[misc]
    """A menu that turns into a board. `game` is the game being played, for cells to use."""

    game = AnyTrait(None)

    def __init__(self) -> None:
        self._menu = _Menu()
        self._board: Board | None = None
        self._buttons, self._cells = Buttons(), HomeCells(self.close)
        self._games, self._long_rows = definitions(), set[str]()
        self._choosing, self._problem = True, ""
        super().__init__([self._menu])
        self._choose_game(next(iter(self._games.values())))
        self._menu.on_msg(lambda _, message, buffers: self._receive(message, buffers))
        self._cells.note()
        self._refresh()

    def __repr__(self) -> str:
        return "<hexnb launcher>"

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        self._cells.note()
        return super()._repr_mimebundle_(**kwargs)

    def close(self) -> None:
        """Release the launcher's widgets and its board's."""
        if self.comm is not None:
            self._cells.forget()
            for widget in filter(None, (self._board, self._menu.layout, self._menu, self.layout)):
                widget.close()
        super().close()

    def _choose_game(self, definition: Definition) -> None:
        self._definition, self._rules = definition, definition.rules
        self._seats: dict[str, str] = {}
        self._file: Path | None = None
        self._unfolded = False
        self._choose_scenario(self._rules.default_scenario)

    def _choose_scenario(self, name: str) -> None:
        self._scenario = self._rules.scenarios[name]
        self._chosen = self._definition.for_scenario(name)
        defaults = {option.name: option.choices[0] for option in self._rules.options}
        self._options: dict[str, OptionValue] = {**defaults, **self._scenario.options}

    def _choose_file(self, path: Path) -> None:
        saved = storage.read(path)
        setup = saved.now.state.setup
        self._choose_game(self._games[saved.definition.rules.name])
        self._file, self._chosen = path, saved.definition
        self._scenario, self._options = setup.scenario, dict(setup.options)

    def _seating(self) -> dict[str, str]:
        sides = self._chosen.rules.sides(self._options)
        return {s: self._seats.get(s, "novice" if i else _PERSON) for i, s in enumerate(sides)}

    def _start(self) -> None:
        players = {side: who for side, who in self._seating().items() if who != _PERSON}
        if self._file:  # Read again, since its author may have changed it meanwhile.
            self._show(load(self._file, players=players, options=self._options))
        else:
            self._show(new(self._definition, self._scenario.name, None, players, self._options))

    def _show(self, game: Game) -> None:
        if self._board:
            self._board.close()
        self._board, self._choosing, self.game = game.board(), False, game
        self._board.take_up(Offer("New game", callback=self._choose_again))

    def _choose_again(self) -> None:
        self._choosing = True
        self._refresh()

    def _receive(self, message: Mapping[str, Any], buffers: Sequence[Any] = ()) -> None:
        self._problem = ""
        try:
            if buffers:
                self._show(resume(storage.from_bytes(bytes(buffers[0]), str(message["name"]))))
            elif button := self._buttons.get(message["key"]):
                button.press()
        except Exception as error:
            self._problem = (
                str(error) if isinstance(error, HexnbError) else f"Something went wrong: {error!r}"
            )
        self._refresh()

    def _choice(
        self, title: str, labels: Mapping[Any, str], now: object, choose: Callable[[Any], None]
    ) -> Json:
        items = [
            self._buttons.add(label, partial(choose, value), group=title, chosen=value == now)
            for value, label in labels.items()
        ]
        return {"title": title, "items": items}

    def _refresh(self) -> None:
        self._buttons = Buttons()
        if not self._choosing:
            self._menu.form, self.children = {}, [self._board, self._menu]
            return
        rows = self._game_rows()
        buttons = []
        if self._scenario.playable:
            options = self._option_rows()
            rows += self._seat_rows() + options[: None if self._unfolded else _OPTIONS_SHOWN]
            buttons.append(self._buttons.add("Start", self._start, primary=True))
            if options[_OPTIONS_SHOWN:] and not self._unfolded:
                unfold = partial(setattr, self, "_unfolded", True)
                buttons.append(self._buttons.add("More options", unfold))
        buttons.append(self._buttons.add("Open a save or scenario", lambda: None, role="upload"))
        if saves := {save.path: save.label for save in autosave.recent()}:
            row = self._file_row("Continue", saves, lambda path: self._show(load(path)))
            rows.insert(0, {**row, "resumes": True})
        if self._board:
            buttons.append(
                self._buttons.add("Back to the game", partial(setattr, self, "_choosing", False))
            )
        self._menu.form = {"rows": rows, "buttons": buttons, "problem": self._problem}
        self.children = [self._menu]

    def _game_rows(self) -> list[Json]:
        rules, scenario, file = self._rules, self._scenario, self._file
        titles = {game: game.rules.title for game in self._games.values()}
        games = self._choice("Game", titles, None if file else self._definition, self._choose_game)
        paths = own_files()
        own = [self._file_row("Your files", paths, self._choose_file)] if paths or file else []
        if file:
            return [games, {**own[0], "about": f"{scenario.title}. {scenario.about}"}]
        names = {name: s.title for name, s in rules.scenarios.items()}
        scenarios = self._choice("Scenario", names, scenario.name, self._choose_scenario)
        return [{**games, "about": rules.credit}, *own, {**scenarios, "about": scenario.about}]

    def _file_row(
        self, title: str, labels: Mapping[Path, str], choose: Callable[[Path], None]
    ) -> Json:
        offered = dict(islice(labels.items(), None if title in self._long_rows else _FILES_OFFERED))
        row = self._choice(title, offered, self._file, choose)
        if len(offered) < len(labels):
            show_all = partial(self._long_rows.add, title)
            row["items"].append(self._buttons.add(f"Show all {len(labels)}", show_all, group=title))
        return row

    def _seat_rows(self) -> list[Json]:
        labels = {_PERSON: "Person"} | {n: f"Computer: {n}" for n in self._definition.players}
        sides = self._chosen.presenter.side_labels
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
