"""The teacher's view: every table at a glance, and what can be done about each."""

from __future__ import annotations

import asyncio
import os
from collections.abc import Callable, Mapping
from datetime import date
from functools import partial
from threading import RLock, Thread
from time import monotonic
from typing import TYPE_CHECKING, Any

import anywidget
import ipywidgets

from hexnb.board.buttons import Buttons, Json
from hexnb.board.host import HomeCells, static
from hexnb.drawing.scene import Stamp
from hexnb.engine.errors import HexnbError
from hexnb.engine.words import counted
from hexnb.presenter.motion import cast_of
from hexnb.presenter.pictures import Pictures
from hexnb.room.addresses import code_of
from hexnb.room.pages import own
from hexnb.room.seating import chairs_of
from hexnb.room.tables import HostedTable
from hexnb.session.table import UMPIRE

if TYPE_CHECKING:
    from hexnb.room.room import Room

_TICK = 1.0
# A shorter wait, in seconds, is only thinking.
_STUCK_AFTER = 20
_RESTORED = "Restored as it was left. For new games, close the room and run the cell again."


class _Grid(anywidget.AnyWidget):
    _esm = f"{static('dom.js', 'notebook.js')}\n{own('overview.js')}"
    _css = f"{static('board.css')}\n{own('overview.css')}"


class Overview(ipywidgets.VBox):  # type: ignore[misc]
    """It travels in messages, so no notebook stores a link. Its pictures show what is public."""

    def __init__(self, room: Room) -> None:
        self._room, self._grid, self._lock = room, _Grid(), RLock()
        self._board: Any = None
        self._buttons, self._cells = Buttons(), HomeCells(self.close)
        self._known: Json | None = None
        """What the views have, or None until there is one."""
        self._faces: set[str] = set()
        self._pictures: dict[int, tuple[object, Json]] = {}
        self._managed: int | None = None
        self._watched = self._said = self._renewed = ""
        self._unsure: str | None = None
        """The key of a button that has been pressed once, and waits for a yes."""
        super().__init__([self._grid])
        self._grid.on_msg(lambda _, message, buffers: self._receive(message))
        if room.is_open:
            asyncio.run_coroutine_threadsafe(self._follow(), room.server.loop)
            # Not at once, since whoever ends a room may hold a table's lock.
            room.on_end.append(lambda: Thread(target=self._refresh, daemon=True).start())

    def __repr__(self) -> str:
        return repr(self._room)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        self._cells.note()
        return super()._repr_mimebundle_(**kwargs)

    def close(self) -> None:
        """Release its widgets. The room goes on."""
        if self.comm is not None:
            self._known = None
            self._cells.forget()
            for widget in filter(None, (self._board, self._grid.layout, self._grid, self.layout)):
                widget.close()
        super().close()

    async def _follow(self) -> None:
        while self.comm is not None:
            await asyncio.sleep(_TICK)
            # In a thread, so that drawing a hundred tables keeps no guest waiting.
            await asyncio.to_thread(self._refresh)

    # What the buttons do

    def _receive(self, message: Mapping[str, Any]) -> None:
        if message.get("t") == "hello":
            with self._lock:
                self._known, self._faces, self._pictures = {}, set(), {}
        elif button := self._buttons.get(message.get("key", "")):
            self._said, self._unsure = "", None
            try:
                button.press()
            except HexnbError as error:
                self._said = str(error)
        self._refresh()

    def _watch(self, hosted: HostedTable | None, viewer: str = UMPIRE) -> None:
        old, self._board = self._board, hosted and self._room.games[hosted.number].board(viewer)
        if hosted:
            self._board.look_only()
            label = hosted.table.definition.presenter.side_labels.get(viewer, "the umpire")
            self._watched = f"Table {hosted.number + 1}, as {label}"
        self.children = [*filter(None, (self._grid, self._board))]
        if old:
            old.close()

    def _sure(
        self, add: Callable[..., Json], label: str, yes: str, act: Callable[[], object]
    ) -> list[Json]:
        """Offer something that cannot be taken back. A double click lands on Cancel."""
        first: Json = add(label, lambda: setattr(self, "_unsure", first["key"]))
        if self._unsure != first["key"]:
            return [first]
        return [add("Cancel", lambda: None), add(yes, act, primary=True)]

    def _renew(self, side: str | None, number: int) -> None:
        self._renewed = self._room.revoke(side, number)

    def _save(self) -> None:
        folder = f"games-{date.today()}"
        saved = counted(len(self._room.save(folder)), "game")
        self._said = f"Saved {saved} in the folder {folder}. For marks: hexnb.grade({folder!r})"

    # What the browser draws

    def _refresh(self) -> None:
        with self._lock:
            if self._known is None:
                return
            buttons, pictures, room = Buttons(), Pictures(), self._room
            waits = self._waits()
            parts = {"top": self._top(buttons, waits), "managed": self._manage(buttons)}
            for hosted in () if self._board else room.tables:
                with hosted.table.lock:
                    parts[f"picture {hosted.number}"] = self._picture(hosted, pictures)
                    parts[f"card {hosted.number}"] = self._card(hosted, buttons, waits)
            self._buttons = buttons
            news = {
                name: part for name, part in parts.items() if part != self._known.get(name, ...)
            }
            faces = {name: svg for name, svg in pictures.items() if name not in self._faces}
            self._known |= news
            self._faces.update(faces)
            if news:
                self._grid.send({"faces": faces, "parts": news})

    def _waits(self) -> dict[tuple[int, str], int]:
        """Say for how many seconds each seat has kept its game waiting, the longest first."""
        waits = {
            (hosted.number, side): int(monotonic() - mirror.changed_at) // 5 * 5
            for hosted, side, chair in chairs_of(self._room.tables)
            if chair.taken and (mirror := hosted.mirror(side)).must_act
        }
        return dict(sorted(waits.items(), key=lambda item: -item[1]))

    def _top(self, buttons: Buttons, waits: Mapping[tuple[int, str], int]) -> Json:
        room, add = self._room, buttons.add
        chairs = [
            (t, side, c)
            for t, side, c in chairs_of(room.tables)
            if c.taken or c.stand_in or side not in t.table.players
        ]
        offers = [add("Save all", self._save)]
        if room.is_open:
            pause = partial(setattr, room, "paused", not room.paused)
            offers.insert(0, add("Resume all" if room.paused else "Pause all", pause))
            offers.append(add("Computer takes the odd seats", room.fill))
            offers += self._sure(add, "Close the room", "Yes, end every link", room.close)
        if self._board:
            offers.insert(0, add("Back to all tables", partial(self._watch, None), primary=True))
        stuck = [
            f"{self._who(room.tables[number], side)} at table {number + 1}, {_clock(seconds)}"
            for (number, side), seconds in [*waits.items()][:3]
            if seconds >= _STUCK_AFTER
        ]
        return {
            "title": self._watched if self._board else room.settings.title,
            "seated": f"{sum(chair.taken for *_, chair in chairs)} of {len(chairs)} seats taken",
            "stuck": f"Stuck longest: {'; '.join(stuck)}" if stuck else "",
            "link": _link("Class link", room.class_link) if room.is_open else None,
            "notes": [*filter(None, (self._said, room.problem, *self._notes()))],
            "buttons": offers,
            "watching": bool(self._board),
        }

    def _notes(self) -> list[str]:
        room = self._room
        if not room.is_open:
            return ["The room has stopped, and its links do not work."]
        notes = {
            "Paused: nobody can move.": room.paused,
            _RESTORED: room.is_restored,
            "Only this machine can open these links. For a network, pass lan=True.": not (
                room.address.lan or room.address.url
            ),
            "Binder lets no guest in. Host from your own machine.": "BINDER_REPO_URL" in os.environ,
        }
        return [note for note, applies in notes.items() if applies]

    def _who(self, hosted: HostedTable, side: str) -> str:
        table = hosted.table
        if side in table.players:
            return "Computer"
        taken = hosted.chairs[side].taken
        return table.names.get(side) or ("A guest" if taken else "Empty")

    def _picture(self, hosted: HostedTable, pictures: Pictures) -> Json:
        seat, presenter = hosted.seat(None), hosted.table.definition.presenter
        now = seat.table.timeline.now
        if self._pictures.get(hosted.number, [None])[0] is not now:
            state = seat.observe(now.state)
            sheet, cast = presenter.sheet(state), cast_of(presenter, state, pictures)
            self._pictures[hosted.number] = (
                now,
                {
                    "background": sheet.background,
                    "frame": [round(n) for n in presenter.home(state, [], 1.5)],
                    "sprites": [
                        pictures.sprite(Stamp(sheet.shapes), -1),
                        *sorted(cast, key=lambda s: s.level),
                    ],
                },
            )
        return self._pictures[hosted.number][1]

    def _card(
        self, hosted: HostedTable, buttons: Buttons, waits: Mapping[tuple[int, str], int]
    ) -> Json:
        presenter, public = hosted.table.definition.presenter, hosted.mirror(None)
        state = hosted.seat(None).observe(public.timeline.now.state)
        add, limit = partial(buttons.add, group=str(hosted.number)), state.setup.scenario.turn_limit
        longest = next((key for key, seconds in waits.items() if seconds >= _STUCK_AFTER), None)
        seats = [
            {
                **{"side": presenter.side_labels[side], "color": presenter.side_colors[side]},
                **{
                    "who": self._who(hosted, side),
                    "points": f"{presenter.standing(state, side):.3g}",
                },
                "is": "" if side in hosted.table.players else standing,
                "wait": _clock(waits[key]) if (key := (hosted.number, side)) in waits else "",
                "won": bool(state.result and side in state.result.winners),
            }
            for side, standing in public.company.items()
            if side in state.setup.sides
        ]
        return {
            "title": f"Table {hosted.number + 1}",
            "turn": "Over"
            if state.result
            else f"Turn {state.turn}" + (f"/{limit}" if limit else ""),
            "measure": presenter.standing_title,
            "seats": seats,
            "stuck": bool(longest and longest[0] == hosted.number),
            "open": add("Open", partial(setattr, self, "_managed", hosted.number)),
        }

    def _manage(self, buttons: Buttons) -> Json | None:
        """Describe all that can be done at the table that has been chosen."""
        room, number = self._room, self._managed
        if number is None or self._board:
            return None
        hosted = room.tables[number]
        labels = hosted.table.definition.presenter.side_labels

        def watch(viewer: str) -> Json:
            label = f"Watch as {labels.get(viewer, 'the umpire')}"
            return buttons.add(label, partial(self._watch, hosted, viewer), primary=True)

        def column(side: str | None) -> Json:
            add = partial(buttons.add, group=f"{number} {side}")
            title = f"{labels[side]}: {self._who(hosted, side)}" if side else "Onlookers"
            offers = [watch(side)] if side else []
            if not room.is_open:
                return {"title": title, "buttons": offers}
            renew = partial(self._renew, side, number)
            offers += self._sure(add, "New link", "Yes, end the old link", renew)
            if side:
                is_computers = side in hosted.table.players
                hand = partial(room.give_to_computer, side, number, not is_computers)
                offers.append(add("Hand it back" if is_computers else "Give to the computer", hand))
                free = partial(room.free, side, number)
                offers += self._sure(add, "Free the seat", "Yes, put them out", free)
            url = room.link(side, number)
            link = {"link": _link("Its link", url), "renewed": url == self._renewed}
            return {"title": title, "buttons": offers, **link}

        done = buttons.add("Done", partial(setattr, self, "_managed", None))
        return {
            "title": f"Table {number + 1}",
            "columns": [column(side or None) for side in hosted.chairs],
            "buttons": [watch(UMPIRE), done],
        }


def _link(title: str, url: str) -> Json:
    return {"is": "link", "title": title, "url": url, "code": code_of(url)}


def _clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"
