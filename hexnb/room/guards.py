"""What every request to a room must get past, and the limits that it is held to."""

from __future__ import annotations

import asyncio
import logging
from secrets import compare_digest
from time import monotonic
from typing import Any, NamedTuple, Protocol

from tornado.web import HTTPError, RequestHandler

from hexnb.room.store import WATCHER, Chair, Settings
from hexnb.room.tables import HostedTable

LONGEST_MESSAGE, LONGEST_HEADERS, MOST_UNREAD = 8_192, 32_768, 8_000_000
MOST_CONNECTIONS, MOST_AT_A_SEAT, MOST_ONLOOKERS = 800, 4, 60
CLICKS_A_SECOND, CLICKS_AT_ONCE = 20, 60
IDLE_FOR, PING_EVERY = 30, 15
NO_SUCH_LINK = "This link does not work, or no longer does. Ask the host for another."
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; "
    "connect-src 'self' ws: wss:; form-action 'self'; base-uri 'none'"
)


class Place(NamedTuple):
    """Where a link leads: a side's seat at a table, or with no side, the onlookers'."""

    hosted: HostedTable
    side: str | None

    @property
    def chair(self) -> Chair:
        return self.hosted.chairs[self.side or WATCHER]

    def admits(self, token: str) -> bool:
        """Say whether a token is the one for this place."""
        return compare_digest(token.encode(), self.chair.token.encode())


class Lobby(Protocol):
    """What the server asks of its room."""

    settings: Settings
    is_open: bool

    def find(self, token: str) -> Place | None: ...
    def enter(self, place: Place, change: int) -> None: ...
    def seat_of(self, visitor: str) -> Chair | None: ...
    def seat(self, name: object, visitor: str) -> Chair: ...


class Allowance:
    """Slows down whoever asks too often. Nothing is dropped, so no move is lost to it."""

    def __init__(self) -> None:
        self._free_at = 0.0

    async def spend(self, clicks: float) -> None:
        """Wait until so much can be afforded."""
        now, burst = monotonic(), CLICKS_AT_ONCE / CLICKS_A_SECOND
        self._free_at = max(self._free_at, now - burst) + clicks / CLICKS_A_SECOND
        if self._free_at > now:
            await asyncio.sleep(self._free_at - now)


class Guarded(RequestHandler):
    """Answers only requests that are meant for this room."""

    @property
    def lobby(self) -> Lobby:
        lobby: Lobby = self.settings["lobby"]
        return lobby

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        self.set_header("Content-Security-Policy", _POLICY)
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("Cache-Control", "no-store")

    def prepare(self) -> None:
        if not self.settings["address"].admits(
            self.request.host, self.request.headers.get("Origin")
        ):
            raise Refused(
                403, "This room does not answer to that address. Use the link as it was given."
            )
        if not self.lobby.is_open:
            raise Refused(503, "The host has stopped.")

    def is_class_link(self, token: str) -> bool:
        """Say whether a token is the class link's, as someone might type it."""
        return compare_digest(token.lower().encode(), self.lobby.settings.code.encode())

    def place(self, token: str) -> Place:
        """Say where a token leads, or refuse it."""
        if place := self.lobby.find(token):
            return place
        raise Refused(404, NO_SUCH_LINK)

    def allowance(self, place: Place) -> Allowance:
        """Give the allowance that all who are at a seat share."""
        allowances: dict[Place, Allowance] = self.settings["allowances"]
        return allowances.setdefault(place, Allowance())

    def log_exception(self, kind: Any, error: BaseException | None, trace: Any) -> None:
        # Tornado's own entry would quote the link.
        if not isinstance(error, HTTPError):
            logging.getLogger("hexnb").error("A guest's request failed.", exc_info=error)

    def complaint(self, details: dict[str, Any]) -> str:
        """Say why a request failed, in words that give nothing away."""
        error = details.get("exc_info", (None, None))[1]
        return (
            error.words
            if isinstance(error, Refused)
            else f"The host could not do that (error {self.get_status()})."
        )


class Refused(HTTPError):
    """A refusal, with words for the guest."""

    def __init__(self, status: int, words: str) -> None:
        super().__init__(status)
        self.words = words
