"""A seat in someone's room, for a notebook or a bot."""

import json
import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from html import escape
from http.client import HTTPException
from math import inf
from time import monotonic, sleep
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urljoin, urlsplit
from urllib.request import ProxyHandler, Request, build_opener

from hexnb.engine.actions import Action
from hexnb.engine.errors import HexnbError, IllegalAction
from hexnb.engine.events import Event
from hexnb.engine.past import Opening, Told
from hexnb.engine.plain import plain
from hexnb.engine.position import Position
from hexnb.engine.view import View, well_formed
from hexnb.files import saves
from hexnb.files.checking import parsed
from hexnb.kit.house_rules import HouseRule
from hexnb.registry import definition_of
from hexnb.room import wire
from hexnb.session.game import Game
from hexnb.session.table import view_of
from hexnb.version import VERSION

# In seconds: how long a host that has gone is tried for, and how long one request waits for news.
PATIENCE, _POLL = 30.0, 10.0


class _Unreachable(HexnbError):
    pass


class RemoteSeat:
    """What `hexnb.join` returns. As a cell's last line it shows the seat's board."""

    def __init__(self, link: object, name: str | None, house_rules: Sequence[HouseRule]) -> None:
        if not isinstance(link, str) or not link.strip().startswith(("http://", "https://")):
            raise HexnbError(f"Give a link from a room, which starts with http, not {link!r}.")
        self.link, self._house_rules = link.strip().rstrip("/"), house_rules
        self._id, self._sent, self._is_closed = secrets.token_hex(16), 0, False
        self._terms, self._log = "", tuple[Event, ...]()
        self._opening: Opening | None = None
        # A machine's proxy is for the internet, where a room is behind TLS.
        direct = [ProxyHandler({})] if urlsplit(self.link).scheme == "http" else []
        self._opener = build_opener(*direct)
        seat = self._post({"do": "join", "name": name, "id": _visitor(self.link, repr(name))}, 0)[
            "seat"
        ]
        self.link = urljoin(self.link, seat)
        self._ask({"do": "look"})

    def __repr__(self) -> str:
        return f"<seat of {self.side} in a room>"

    def _repr_html_(self) -> str:
        size = "width:100%;height:clamp(440px,100vh - 172px,980px);border:0"
        return f'<iframe src="{escape(self.link)}" title="The board" style="{size}"></iframe>'

    def __enter__(self) -> "RemoteSeat":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    @property
    def view(self) -> View:
        """The position as this side knows it now."""
        self._ask({"do": "look"})
        return self._view

    def apply(self, action: Action) -> None:
        """Play an action, unless the game has moved on since this seat last looked or waited."""
        if not isinstance(action, Action):
            raise HexnbError(
                f"Apply an action from view.actions() or view.action(), not {action!r}."
            )
        self._act({"do": "apply", "action": plain(well_formed(self._view, action))})

    def undo(self) -> None:
        """Take back this side's last step, unless it rolled, revealed or handed over."""
        self._act({"do": "undo"})

    def wait(self, timeout: float | None = None) -> bool:
        """Return True once this side must act or the game is over, or False after `timeout` s."""
        if timeout is not None and not (isinstance(timeout, int | float) and timeout >= 0):
            raise HexnbError(f"timeout must be a number of seconds, or None, not {timeout!r}.")
        end = inf if timeout is None else monotonic() + timeout
        while True:
            left = max(0.0, end - monotonic())
            try:
                if self._ask({"do": "look", "wait": min(left, _POLL)}, min(left, PATIENCE))["due"]:
                    return True
            except _Unreachable:
                if left > PATIENCE:
                    raise
            if monotonic() >= end:
                return False

    def close(self) -> None:
        """Leave the seat. Its link still works."""
        if not self._is_closed:
            with suppress(HexnbError):
                self._post({"do": "leave"}, 0)
            self._is_closed = True

    def _act(self, request: dict[str, Any]) -> None:
        self._sent += 1
        self._ask({**request, "revision": self._revision, "n": self._sent})

    def _ask(self, request: dict[str, Any], patience: float | None = None) -> Mapping[str, Any]:
        known = wire.Known(self._terms, len(self._log), wire.digest(self._log))
        news: Mapping[str, Any] = self._post(
            {**request, "known": plain(known)}, PATIENCE if patience is None else patience
        )
        if news["version"] != VERSION:
            raise HexnbError(f"The host has hexnb {news['version']}, and this is {VERSION}.")
        self._take(news)
        return news

    def _take(self, news: Mapping[str, Any]) -> None:
        def read(data: Mapping[str, Any]) -> Position[Any]:
            return wire.read_position(self._definition.rules, self._blank, data)

        if "head" in news:
            self._definition, self._blank = saves.read_head(
                news["head"], definition_of, self._house_rules
            )
            self._start, self._opening = read(news["start"]), None
        self.side: str = news["side"]
        self._terms, self._revision = news["terms"], news["revision"]
        self._log = self._log[: news["kept"]] + parsed(tuple[Event, ...], news["events"], "log")
        now, old = read(news["position"]), self._opening
        if old is None or _question(old.position) != _question(now):
            self._opening = old = Opening(now, secrets.randbits(63))
        past = Told(self._log, old, self._start)
        self._view = view_of(self._definition, now.state, self.side, past, Game)

    def _post(self, message: dict[str, Any], patience: float) -> Any:
        """Send a request, again if need be. The host acts on it at most once."""
        if self._is_closed:
            raise HexnbError("This seat is closed. Join its link again.")
        data = json.dumps({"id": self._id, **message}).encode()
        request = Request(f"{self.link}/seat", data, {"Content-Type": "application/json"})
        end = monotonic() + patience
        while True:
            try:
                with self._opener.open(request, timeout=_POLL + 10) as reply:
                    return json.load(reply)
            except HTTPError as error:
                # A proxy answers these for a host that is down.
                if error.code not in (502, 503, 504):
                    raise _refusal(error) from None
                cause: object = error
            except (OSError, HTTPException) as error:
                cause = getattr(error, "reason", error)
            except ValueError:
                raise HexnbError("That link does not lead to a room.") from None
            if monotonic() >= end:
                raise _Unreachable(
                    f"The host at {urlsplit(self.link).netloc} does not answer: {cause}."
                )
            sleep(0.3)


@cache
def _visitor(link: str, name: str) -> str:
    """Be known again at a class link, as a browser is, so that a cell can be run twice."""
    return secrets.token_hex(16)


def _question(position: Position[Any]) -> object:
    return position.state.turn, position.state.phase, position.to_act


def _refusal(error: HTTPError) -> HexnbError:
    try:
        said = json.load(error)
        return (
            IllegalAction(said["error"], said["rule"])
            if "rule" in said
            else HexnbError(said["error"])
        )
    except (ValueError, KeyError, TypeError):
        return HexnbError(f"That link does not lead to a room: {error}.")
