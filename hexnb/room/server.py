"""The room's web server, on a thread of its own."""

from __future__ import annotations

import asyncio
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event, Thread, current_thread
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream
from tornado.web import Application

from hexnb.room import guards
from hexnb.room.addresses import Address
from hexnb.room.guards import Lobby, Place
from hexnb.room.pages import Asset, Missing, Page
from hexnb.room.programs import Program, Programs
from hexnb.room.sockets import CLOSED, RESTARTING, REVOKED, Guest

__all__ = ["Place", "Server"]
_TOKEN = r"/([\w-]{1,40})"
# Enough for every table's computer to think at once.
_THINKERS = 256
# After each read or write the server waits this long for a thinking computer to let go of Python's
# global lock. At the usual 5 ms, one such computer makes every table's moves take a second.
_SWITCH_INTERVAL = 0.0002


class _Limited(HTTPServer):
    """Turns a connection away at once if there are too many."""

    streams: set[IOStream]

    def handle_stream(self, stream: IOStream, address: Any) -> None:
        if len(self.streams) >= guards.MOST_CONNECTIONS:
            self.streams = {each for each in self.streams if not each.closed()}
        if len(self.streams) >= guards.MOST_CONNECTIONS:
            stream.close()
        else:
            self.streams.add(stream)
            super().handle_stream(stream, address)


class Server:
    """Its `loop` can be given work before it starts."""

    def __init__(self, lobby: Lobby, address: Address, sockets: list[socket.socket]) -> None:
        # Tornado needs this kind on Windows too.
        self.loop = asyncio.SelectorEventLoop()
        self.loop.set_default_executor(ThreadPoolExecutor(_THINKERS, "hexnb-computer"))
        self._lobby, self._address, self._sockets = lobby, address, sockets
        self._guests: list[Guest] = []
        self._stopping, self._stopped = asyncio.Event(), Event()
        self._farewell = RESTARTING
        self._thread = Thread(target=self._run, name="hexnb-room", daemon=True)

    def start(self) -> None:
        """Begin to answer."""
        sys.setswitchinterval(min(sys.getswitchinterval(), _SWITCH_INTERVAL))
        self._thread.start()

    def stop(self, *, for_good: bool, wait: bool) -> None:
        """Close every connection. With `wait`, the port is free on return."""
        self._farewell = CLOSED if for_good else RESTARTING
        self.loop.call_soon_threadsafe(self._stopping.set)
        if wait and self._thread.is_alive() and current_thread() is not self._thread:
            self._stopped.wait(10)

    def put_out_strangers(self) -> None:
        """Close the pages whose links have been revoked."""

        def put_out() -> None:
            for guest in [guest for guest in self._guests if not guest.is_welcome]:
                guest.put_out(REVOKED)

        self.loop.call_soon_threadsafe(put_out)

    def _run(self) -> None:
        # Closing the runner cancels the loop's other tasks, and waits for a computer that thinks.
        with asyncio.Runner(loop_factory=lambda: self.loop) as runner:
            asyncio.set_event_loop(self.loop)
            runner.run(self._serve())

    async def _serve(self) -> None:
        routes: list[Any] = [
            (r"/(\w+\.(?:js|css))", Asset),
            (_TOKEN, Page),
            (f"{_TOKEN}/socket", Guest),
            (f"{_TOKEN}/seat", Program),
        ]
        application = Application(
            routes,
            default_handler_class=Missing,
            # A request's path is its secret.
            log_function=lambda handler: None,
            websocket_max_message_size=guards.LONGEST_MESSAGE,
            websocket_ping_interval=guards.PING_EVERY,
            compress_response=True,
            lobby=self._lobby,
            address=self._address,
            guests=self._guests,
            programs=Programs(self._lobby),
            allowances={},
        )
        server = _Limited(
            application,
            max_header_size=guards.LONGEST_HEADERS,
            max_body_size=guards.LONGEST_MESSAGE,
            idle_connection_timeout=guards.IDLE_FOR,
            body_timeout=guards.IDLE_FOR,
        )
        server.streams = set()
        server.add_sockets(self._sockets)
        try:
            await self._stopping.wait()
        finally:
            server.stop()
            for guest in [*self._guests]:
                guest.put_out(self._farewell)
            self._stopped.set()
            await asyncio.sleep(0.1)  # For the farewells to go out.
            for stream in server.streams:
                stream.close()
