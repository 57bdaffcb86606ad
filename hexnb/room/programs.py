"""The other end of `hexnb.join`: one request for each look or action."""

from __future__ import annotations

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal

from hexnb.engine.actions import Action
from hexnb.engine.errors import HexnbError, HouseRuleFailed, IllegalAction
from hexnb.engine.history import CELL
from hexnb.files import text
from hexnb.files.checking import parsed
from hexnb.room import guards, wire
from hexnb.room.guards import Guarded, Lobby, Place, Refused
from hexnb.session.seat import Seat

_LONGEST_WAIT = 15
# A request costs the host far less than a click, which has a board to be drawn.
_CLICKS_A_REQUEST = 0.1


@dataclass(frozen=True)
class _Request:
    do: Literal["join", "look", "apply", "undo", "leave"]
    id: str
    name: str | None = None
    known: wire.Known = field(default_factory=wire.Known)
    wait: float = 0
    n: int = 0
    revision: str = ""
    action: Action | None = None


@dataclass
class _Visit:
    done: int = 0
    """The number of its last request that acted."""
    timer: asyncio.TimerHandle | None = None


class Programs:
    """Who has asked lately. A program holds no connection, so it is counted out by a timer."""

    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._visits: dict[Place, dict[str, _Visit]] = {}

    def visit(self, place: Place, name: str) -> _Visit:
        """Note that a program is at a seat."""
        visits = self._visits.setdefault(place, {})
        if name not in visits:
            for oldest in [*visits][: 1 - guards.MOST_AT_A_SEAT]:
                self.leave(place, oldest)
            visits[name] = _Visit()
            self._lobby.enter(place, 1)
        visit, loop = visits[name], asyncio.get_running_loop()
        if visit.timer:
            visit.timer.cancel()
        visit.timer = loop.call_later(guards.IDLE_FOR, self.leave, place, name)
        return visit

    def leave(self, place: Place, name: str) -> None:
        """Count a program out."""
        if visit := self._visits.get(place, {}).pop(name, None):
            if visit.timer:
                visit.timer.cancel()
            self._lobby.enter(place, -1)


class Program(Guarded):
    async def post(self, token: str) -> None:
        try:
            request = parsed(
                _Request, text.json_table(self.request.body.decode(errors="replace")), "request"
            )
            self.finish(await self._answer(token, request))
        except HouseRuleFailed as error:
            logging.getLogger("hexnb").error("A guest's action failed.", exc_info=error)
            raise Refused(500, "A house rule failed at the host.") from None
        except IllegalAction as error:
            self.set_status(409)
            self.finish({"error": error.reason, "rule": error.rule})
        except HexnbError as error:
            raise Refused(400, str(error)) from None

    def write_error(self, status_code: int, **details: Any) -> None:
        self.finish({"error": self.complaint(details)})

    async def _answer(self, token: str, request: _Request) -> dict[str, Any]:
        if request.do == "join" and self.is_class_link(token):
            if request.name is None:
                raise HexnbError("This is a class link, so give a name: join(link, 'Ann').")
            return {"seat": self.lobby.seat(request.name, request.id[:40]).token}
        place = self.place(token)
        if place.side is None:
            raise HexnbError("This link is for onlookers, and has no seat. Open it in a browser.")
        await self.allowance(place).spend(_CLICKS_A_REQUEST)
        programs: Programs = self.settings["programs"]
        if request.do == "leave":
            programs.leave(place, request.id)
            return {}
        hosted = self.place(token).hosted
        if request.do == "join":
            if request.name is not None:
                hosted.table.name_people({place.side: request.name, **hosted.table.names})
            return {"seat": token}
        visit = programs.visit(place, request.id)
        if request.wait > 0:
            await self._until_due(place, min(request.wait, _LONGEST_WAIT))
            self.prepare()
        with hosted.table.lock:
            self.place(token)  # It may have been revoked meanwhile.
            hosted.catch_up()
            own = hosted.seat(place.side)
            seat = Seat(own.table, own.side, own.rights, CELL)
            if request.do != "look" and request.n > visit.done:
                _act(seat, request)
                visit.done = request.n
                hosted.catch_up()
            return {**wire.describe(seat, request.known), "due": _is_due(place)}

    async def _until_due(self, place: Place, seconds: float) -> None:
        due, loop = asyncio.Event(), asyncio.get_running_loop()

        def look() -> None:
            if _is_due(place) or not self.lobby.is_open:
                loop.call_soon_threadsafe(due.set)

        place.hosted.listeners.add(look)
        place.hosted.catch_up()
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(due.wait(), seconds)
        finally:
            place.hosted.listeners.discard(look)


def _is_due(place: Place) -> bool:
    mirror = place.hosted.mirror(place.side)
    return mirror.must_act or bool(mirror.timeline.now.state.result)


def _act(seat: Seat, request: _Request) -> None:
    if request.revision != wire.revision(seat):
        raise HexnbError("The game has moved on since this seat last looked. Read its view again.")
    if request.do == "undo":
        seat.undo()
    elif request.action:
        seat.play((request.action,), seat.table.revision)
    else:
        raise HexnbError("request: action is missing.")
