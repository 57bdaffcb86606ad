"""A guest's page, joined to its board by a websocket."""

from __future__ import annotations

import asyncio
import json
from base64 import b64encode
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from tornado.websocket import WebSocketClosedError, WebSocketHandler

from hexnb.board.buttons import Json
from hexnb.board.remote import RemoteBoard
from hexnb.engine.errors import HexnbError
from hexnb.files import text
from hexnb.room import guards
from hexnb.room.guards import Allowance, Guarded, Place

# Why a page was put out. After a code from 4000 up, it does not try again.
RESTARTING = 1012, "The host is restarting."
TOO_SLOW = 1013, "The connection is too slow."
CLOSED = 4000, "The host has closed the room."
REVOKED = 4001, guards.NO_SUCH_LINK
REPLACED = 4002, "This seat is open in too many windows. Reload to use this one."
CROWDED = 4003, "There are too many onlookers. Reload in a while."
GARBLED = 4004, "The host did not understand this page. Reload it."


class Guest(Guarded, WebSocketHandler):
    """Its board may be refreshed from any thread."""

    seat: Place | None = None
    _board: RemoteBoard | None = None
    _unread = 0

    def check_origin(self, origin: str) -> bool:
        return True  # `prepare` has checked it, along with the host.

    def get_compression_options(self) -> dict[str, Any]:
        return {"compression_level": 1}

    @property
    def is_welcome(self) -> bool:
        """Whether its link still works."""
        return bool(self.lobby.is_open and self.seat and self.seat.admits(self._token))

    def open(self, *path: str, **named: str) -> None:
        self._token, self._loop, guests = (
            path[0],
            asyncio.get_running_loop(),
            self.settings["guests"],
        )
        # Refused only now, since a page cannot read why a handshake failed.
        if not (place := self.lobby.find(self._token)):
            return self.close(*REVOKED)
        if place.side is None:
            if sum(guest.seat.side is None for guest in guests) >= guards.MOST_ONLOOKERS:
                return self.close(*CROWDED)
            self._allowance = Allowance()
        else:
            # The oldest goes, since it is likely that of a laptop that has slept.
            for guest in [g for g in guests if g.seat == place][: 1 - guards.MOST_AT_A_SEAT]:
                guest.put_out(REPLACED)
            self._allowance = self.allowance(place)
        self.set_nodelay(True)
        self.seat = place
        guests.append(self)
        self.lobby.enter(place, 1)
        self._board = RemoteBoard(place.hosted.seat(place.side), self._send)
        return None

    async def on_message(self, message: str | bytes) -> None:
        if not self.seat:
            return None
        await self._allowance.spend(0.1 if message == "ping" else 1)
        if not (self.seat and self._board and self.is_welcome):
            return None
        self.seat.hosted.catch_up()
        try:
            if message == "ping":
                self._loop.call_soon(self._write, "pong")
            else:
                self._board.receive(text.json_table(message if isinstance(message, str) else ""))
        except HexnbError:
            return self.put_out(GARBLED)
        # A draft changes no real table, but its committing is news.
        if self.seat:
            self.seat.hosted.catch_up()
        return None

    def put_out(self, why: tuple[int, str]) -> None:
        """Close the connection, and say why."""
        self.on_close()
        self.close(*why)

    def on_close(self) -> None:
        if place := self.seat:
            self.seat = None
            self.settings["guests"].remove(self)
            if self._board:
                self._board.close()
            self.lobby.enter(place, -1)

    def _send(self, message: Json, buffers: Sequence[bytes]) -> None:
        if not self.is_welcome:
            return
        files = {"buffers": [b64encode(data).decode() for data in buffers]} if buffers else {}
        data = json.dumps({**message, **files}, separators=(",", ":"))
        # Always by the queue, so that what two threads send keeps its order.
        self._loop.call_soon_threadsafe(self._write, data)

    def _write(self, data: str) -> None:
        if self._unread > guards.MOST_UNREAD:
            self.put_out(TOO_SLOW)
            return

        def written(future: Any) -> None:
            self._unread -= len(data)
            if not future.cancelled():
                future.exception()  # A page that has gone is no error.

        with suppress(WebSocketClosedError):
            self.write_message(data).add_done_callback(written)
            self._unread += len(data)
