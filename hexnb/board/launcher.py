"""The launcher: a front page of games, and a page for choosing a scenario, seats and options."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
from traitlets import Any as AnyTrait
from traitlets import Dict

from hexnb.board.buttons import Buttons, Json
from hexnb.board.choice import INVITED, Choice
from hexnb.board.covers import cover_of
from hexnb.board.host import HomeCells, static
from hexnb.board.progress import ProgressPage, ticks
from hexnb.board.widget import Board
from hexnb.engine.errors import HexnbError
from hexnb.engine.history import PERSON
from hexnb.engine.scenario import OptionValue
from hexnb.files.checking import located
from hexnb.lessons.catalog import assigned
from hexnb.lessons.exercise import Exercise
from hexnb.presenter.controls import Offer
from hexnb.registry import definitions
from hexnb.room.opening import reopen
from hexnb.room.store import Settings, left_open
from hexnb.session import autosave, storage
from hexnb.session.game import Game
from hexnb.session.own_files import own_files
from hexnb.session.starting import load, resume

# No more than leaves the buttons that start a game in sight on a small screen.
_SAVES_SHOWN, _FILES_SHOWN, _OPTIONS_SHOWN = 3, 4, 4
# An autosave's label names the game and its turn, and then says who plays and when.
_SAVE_TITLE = re.compile(r"(.*, (?:turn \d+|over))\.? (.*)", re.DOTALL)


class _Menu(anywidget.AnyWidget):
    _esm = static("dom.js", "notebook.js", "progress.js", "launcher.js")
    _css = static("board.css", "launcher.css", "progress.css")
    art = Dict().tag(sync=True)
    form = Dict().tag(sync=True)


class Launcher(ipywidgets.VBox):  # type: ignore[misc]
    """A menu that turns into a board. `game` is the game being played, for cells to use."""

    game = AnyTrait(None)

    def __init__(self) -> None:
        self._games = definitions()
        self._covers = {name: cover_of(game) for name, game in self._games.items()}
        self._menu = _Menu(art={name: cover.art for name, cover in self._covers.items()})
        self._board: Board | None = None
        self._choice: Choice | None = None
        self._buttons, self._cells = Buttons(), HomeCells(self.close)
        self._choosing, self._problem, self._unfolded = True, "", set[str]()
        self._progress = ProgressPage(lambda name, data: self._menu.send({"name": name}, [data]))
        self._shows_progress = False
        super().__init__([self._menu])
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

    # What the buttons do

    def _receive(self, message: Mapping[str, Any], buffers: Sequence[Any] = ()) -> None:
        self._problem = ""
        try:
            if "t" in message:
                self._progress.take(message, buffers)
            elif buffers:
                self._open(bytes(buffers[0]), str(message["name"]))
            elif button := self._buttons.get(message["key"]):
                button.press()
        except Exception as error:
            self._problem = (
                str(error) if isinstance(error, HexnbError) else f"Something went wrong: {error!r}"
            )
        self._refresh()

    def _open(self, raw: bytes, name: str) -> None:
        with located(name):
            is_hand_in = storage.read_hand_in(raw) is not None
        if is_hand_in:
            self._progress.upload(raw, name)
            self._show_progress()
        elif task := assigned(raw, name):
            self._set(task)
        else:
            self._show(resume(storage.from_bytes(raw, name)))

    def _set(self, task: Exercise) -> None:
        task.resume()
        self._show(task.game, Offer("Hand in", callback=self._show_progress, timeless=True))

    def _show_progress(self) -> None:
        self._choosing = self._shows_progress = True
        self._refresh()

    def _set_up(self, choice: Choice | None) -> None:
        self._choice, self._unfolded, self._shows_progress = choice, set(), False

    def _start(self, choice: Choice) -> None:
        game = choice.start()
        # An empty map has nothing to play yet.
        is_empty = not (game.scenario.victory or game.units)
        self._show(game, editing=is_empty)
        if self._board and INVITED in choice.seating().values() and not is_empty:
            self._board.invite(
                next((s for s, who in choice.seating().items() if who == PERSON), None)
            )

    def _host_again(self, folder: Path, settings: Settings) -> None:
        self._show(reopen(folder, settings, Game).games[0])

    def _arrange(self, choice: Choice) -> None:
        game = choice.start()
        game.players = {}
        self._show(game, editing=True)

    def _continue(self, path: Path) -> None:
        self._show(load(path))

    def _show(self, game: Game, way_out: Offer | None = None, *, editing: bool = False) -> None:
        if self._board:
            self._board.close()
        self._board, self._choosing, self.game = game.board(), False, game
        self._board.take_up(
            way_out or Offer("New game", callback=self._choose_again), editing=editing
        )

    def _choose_again(self) -> None:
        self._choosing = True
        self._set_up(None)
        self._refresh()

    # What the browser draws

    def _refresh(self) -> None:
        self._buttons = Buttons()
        if not self._choosing:
            # The menu stays first, so that its view lasts, and covers the wait for the board.
            self._menu.form, self.children = {}, [self._menu, self._board]
            return
        if self._shows_progress:
            form: Json = {"rows": [], "progress": self._progress.describe()}
        else:
            form = self._set_up_page(self._choice) if self._choice else self._front_page()
        back = partial(setattr, self, "_choosing", False)
        exits = [self._buttons.add("Back to the game", back)] if self._board else []
        if self._shows_progress:
            exits.append(self._buttons.add("All games", partial(self._set_up, None)))
        self._menu.form = {**form, "exits": exits, "problem": self._problem}
        self.children = [self._menu]

    def _front_page(self) -> Json:
        saves = [self._room_button(*room) for room in left_open() if room[1].own_side]
        saves += map(self._save_button, autosave.recent())
        files = [
            self._buttons.add(label, partial(self._choose_file, path), group="Your files")
            for path, label in own_files().items()
        ]
        rows = [
            self._list("Continue", "saves", saves, _SAVES_SHOWN),
            *map(self._card, self._games),
            self._list("Your files", "files", files, _FILES_SHOWN),
        ]
        buttons = [
            self._buttons.add("Open a save or scenario", lambda: None, role="upload"),
            self._buttons.add("Lessons and hand in", self._show_progress),
        ]
        return {"rows": [row for row in rows if row["items"]], "buttons": buttons, "ticks": ticks()}

    def _choose_file(self, path: Path) -> None:
        if task := assigned(storage.read_bytes(path), path.name, path.parent):
            self._set(task)
        else:
            self._set_up(Choice.of_file(path))

    def _list(self, title: str, kind: str, items: list[Json], shown: int) -> Json:
        if items[shown:] and title not in self._unfolded:
            unfold = partial(self._unfolded.add, title)
            more = self._buttons.add(f"Show all {len(items)}", unfold, group=title)
            items = [*items[:shown], more]
        return {"is": kind, "title": title, "items": items}

    def _room_button(self, folder: Path, settings: Settings) -> Json:
        return self._buttons.add(
            f"Host again: {settings.title}",
            partial(self._host_again, folder, settings),
            group=folder.name,
            lines=(settings.title, "Host it again, with the same links"),
            art=next((name for name in self._games if folder.name.startswith(name)), None),
        )

    def _save_button(self, save: autosave.Entry) -> Json:
        parts = _SAVE_TITLE.fullmatch(save.label)
        return self._buttons.add(
            save.label,
            partial(self._continue, save.path),
            group=save.path.name,
            lines=parts.groups() if parts else (save.label, ""),
            art=next((name for name in self._games if save.path.name.startswith(name)), None),
        )

    def _card(self, name: str) -> Json:
        game, cover = self._games[name], self._covers[name]
        first = Choice.of_scenario(game, cover.scenario)
        first.seats = {s: PERSON if s == cover.side else "novice" for s in first.seating()}
        side = first.definition.presenter.side_labels[cover.side]
        add = partial(self._buttons.add, group=name)
        return {
            **self._heading(name),
            "is": "card",
            "about": f"{side} vs. the novice, {first.scenario.turn_limit} turns",
            "items": [
                add(f"Play {first.scenario.title}", partial(self._start, first), primary=True),
                add("Set up a game", partial(self._set_up, first)),
            ],
        }

    def _heading(self, name: str) -> Json:
        rules, pitch = self._games[name].rules, self._covers[name].pitch
        return {"art": name, "title": rules.title, "pitch": pitch, "credit": rules.credit}

    def _set_up_page(self, choice: Choice) -> Json:
        name, scenario = choice.definition.rules.name, choice.scenario
        heading, rows, buttons = self._heading(name), [], []
        if choice.file:
            pitch, credit = f"{scenario.title}. {scenario.about}", choice.definition.rules.credit
            heading |= {"title": choice.file.name, "pitch": pitch, "credit": credit}
        else:
            rows.append(self._scenario_row(name, choice))
        if scenario.playable:
            options = self._option_rows(choice)
            shown = options[: None if "Options" in self._unfolded else _OPTIONS_SHOWN]
            hints = partial(setattr, choice, "hints")
            switch = self._one_of("Hints", {True: "On", False: "Off"}, choice.hints, hints)
            rows += self._seat_rows(choice) + shown
            rows += [{**switch, "is": "option"}] if scenario.hints else []
            buttons.append(self._buttons.add("Start", partial(self._start, choice), primary=True))
            buttons.append(
                self._buttons.add("Edit, or set as homework", partial(self._arrange, choice))
            )
            if shown != options:
                unfold = partial(self._unfolded.add, "Options")
                buttons.append(self._buttons.add("More options", unfold))
        buttons.append(self._buttons.add("All games", partial(self._set_up, None)))
        return {"heading": heading, "rows": rows, "buttons": buttons}

    def _one_of(
        self, title: str, labels: Mapping[Any, str], now: object, choose: Callable[[Any], None]
    ) -> Json:
        items = [
            self._buttons.add(label, partial(choose, value), group=title, chosen=value == now)
            for value, label in labels.items()
        ]
        return {"is": "choice", "title": title, "items": items}

    def _scenario_row(self, name: str, choice: Choice) -> Json:
        game = self._games[name]

        def choose(scenario: str) -> None:
            self._choice = Choice.of_scenario(game, scenario)
            self._choice.seats = choice.seats

        scenarios = game.rules.scenarios
        titles = {s: scenarios[s].title for s in (self._covers[name].scenario, *scenarios)}
        row = self._one_of("Scenario", titles, choice.scenario.name, choose)
        return {**row, "about": choice.scenario.about}

    def _seat_rows(self, choice: Choice) -> list[Json]:
        labels, caption = {PERSON: "Person", INVITED: "Invite by link"}, "Computer: "
        labels |= {n: f"{caption}{n}" for n in choice.definition.players}
        presenter = choice.definition.presenter
        return [
            self._one_of(
                presenter.side_labels[side], labels, who, partial(choice.seats.__setitem__, side)
            )
            | {"color": presenter.side_colors[side], "caption": caption}
            for side, who in choice.seating().items()
        ]

    def _option_rows(self, choice: Choice) -> list[Json]:
        return [
            self._one_of(
                option.title,
                {value: _label(value) for value in _in_order(option.choices)},
                choice.options[option.name],
                partial(choice.options.__setitem__, option.name),
            )
            | {"is": "option"}
            for option in choice.definition.rules.options
        ]


def _label(value: OptionValue) -> str:
    return ("On" if value else "Off") if isinstance(value, bool) else str(value).capitalize()


def _in_order(choices: tuple[OptionValue, ...]) -> list[OptionValue]:
    return sorted(choices, key=int) if type(choices[0]) is int else list(choices)
