"""A room under load: a host in its own process on loopback, and a websocket for each guest."""

import asyncio
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from typing import Any

import psutil
from tornado.websocket import websocket_connect

import hexnb
from benchmarks.report import Figure, Request
from benchmarks.yardstick import Yardstick

# Two guests who each act every two seconds make a move a second.
_PACE, _SECONDS = 1.0, 30


class _Guest:
    """Follows hints, so that each click also has the expert find the next."""

    def __init__(self, socket: Any) -> None:
        self._socket, self._sent = socket, 0
        self.parts: dict[str, Any] = {}

    async def say(self, **message: Any) -> None:
        self._sent += 1
        await self._socket.write_message(json.dumps({"n": self._sent, "view": "bench", **message}))

    async def catch_up(self) -> None:
        """Read all that the room has had to say. It answers a ping in its turn."""
        await self._socket.write_message("ping")
        while (data := await self._socket.read_message()) != "pong":
            self.parts |= json.loads(data).get("parts") or {}

    def button(self, label: str) -> str | None:
        return next((b["key"] for b in self.parts["head"]["buttons"] if b["label"] == label), None)

    async def press(self, key: str) -> None:
        await self.say(t="press", key=key, revision=self.parts["revision"])


async def _sit(link: str) -> _Guest:
    url = f"{link.replace('http', 'ws', 1)}/socket"
    guest = _Guest(await websocket_connect(url, connect_timeout=120, compression_options={}))
    await guest.say(t="hello")
    await guest.say(t="ready")
    await guest.catch_up()
    return guest


async def _play(guests: list[_Guest], delay: float) -> list[float]:
    """Make a move a second at one table. Give the time of each, until both seats have it."""
    await asyncio.sleep(delay)
    times, start = list[float](), perf_counter()
    for tick in range(_SECONDS):
        await asyncio.sleep(start + tick * _PACE - perf_counter())
        if perf_counter() > start + _SECONDS:
            break
        guests.reverse()
        await asyncio.gather(*(guest.catch_up() for guest in guests))
        able = (guest for guest in guests if guest.parts["overlay"]["acting"])
        if not (mover := next(able, None)):
            continue
        if key := mover.button("Hint"):
            await mover.press(key)
            await mover.catch_up()
        revision, clicked = mover.parts["revision"], perf_counter()
        await mover.press(mover.button("Follow hint"))
        for guest in (mover, *(other for other in guests if other is not mover)):
            await guest.catch_up()
        assert mover.parts["revision"] != revision, mover.parts["overlay"]["notice"]
        times.append(perf_counter() - clicked)
    return times


async def _load(tables: list[list[str]]) -> list[list[float]]:
    seated = [[await _sit(link) for link in links] for links in tables]
    delays = (_PACE * number / len(tables) for number in range(len(tables)))
    return await asyncio.gather(*map(_play, seated, delays))


def _ponder(view: hexnb.View, actions: list[hexnb.Action], rng: Random) -> hexnb.Action:
    for _ in range(10**10):
        rng.random()
    return actions[0]


def serve(name: str, tables: int, thinkers: int) -> None:
    """Host some games, and some more at which a computer thinks without end."""
    games = [hexnb.new(name) for _ in range(tables + thinkers)]
    for game in games[tables:]:
        game.players = dict.fromkeys(game.sides, _ponder)
    room = hexnb.host(games)
    links = [[room.link(side, n) for side in games[n].sides] for n in range(tables)]
    print(json.dumps(links), flush=True)
    sleep(1800)


@contextmanager
def _hosted(home: str, *arguments: object) -> Iterator[tuple[int, list[list[str]]]]:
    """Run a host, and kill it afterwards. Give its process and each table's seats."""
    run = [sys.executable, "-c", f"from benchmarks.room import serve; serve{arguments!r}"]
    env = {**os.environ, "JUPYTER_DATA_DIR": home}
    with subprocess.Popen(run, stdout=subprocess.PIPE, env=env) as host:
        try:
            yield host.pid, json.loads(host.stdout.readline())
        finally:
            host.kill()


def _stored(home: str, table: int) -> int:
    """Count the guests' moves in what a killed host has left: those played, and those drafted."""
    (folder,) = (path.parent for path in Path(home).glob("hexnb/rooms/*/room.json"))
    played = hexnb.load(folder / f"table-{table}.jsonl").decisions()
    drafts = (json.loads(p.read_text().splitlines()[-1]) for p in folder.glob(f"draft-{table}-*"))
    return sum(d.by == "hint" for d in played) + sum(len(draft["orders"]) for draft in drafts)


def room(request: Request) -> Iterator[Figure]:
    """Load a class's room; then with a computer thinking in it; then one ten times as large."""
    for tables, thinkers in [(request.games, 0)] if request.games else [(12, 0), (12, 1), (120, 0)]:
        with TemporaryDirectory() as home:
            with _hosted(home, request.game, tables, thinkers) as (pid, links):
                moves = asyncio.run(_load(links))
                memory = psutil.Process(pid).memory_info().rss / 1e6
            lost = sum(abs(len(m) - _stored(home, n)) for n, m in enumerate(moves, 1))
        ruler, times = Yardstick(), [1000 * seconds for table in moves for seconds in table]
        ruler.play_chess(0.5)
        slow, is_class = quantiles(times, n=20)[-1], tables <= 12 and not thinkers
        title = f"{tables} tables{', and a thinker' * thinkers}: moves a second"
        yield Figure(title, f"{len(times) / _SECONDS:.1f}")
        value = f"{slow:,.0f} ms, or {slow * ruler.rate / 1000:,.0f} chess"
        yield Figure("p95 to both seats", value, *["under 150 ms", slow < 150] * is_class)
        yield Figure("the median", f"{median(times):,.0f} ms")
        yield Figure("memory", f"{memory:,.0f} MB", *["under 1 GB", memory < 1000] * is_class)
        yield Figure("moves lost to a kill", f"{lost} of {len(times)}", "0", not lost)
