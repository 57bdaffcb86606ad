from random import Random
from types import SimpleNamespace

import pytest
import websocket

import hexnb
from hexnb.room import guards, tables


@pytest.fixture(autouse=True)
def closing_pages(monkeypatch):
    """Close the sockets of the guests' pages, which would else warn in some later test."""
    connect, sockets = websocket.create_connection, []

    def opened(*args, **options):
        sockets.append(connect(*args, **options))
        return sockets[-1]

    monkeypatch.setattr(websocket, "create_connection", opened)
    yield
    for socket in sockets:
        socket.shutdown()


@pytest.fixture
def host(monkeypatch):
    """`hexnb.host`, with seeded dice and no limit on a script's pace. It closes every room."""
    monkeypatch.setattr(guards, "CLICKS_A_SECOND", 10_000)
    monkeypatch.setattr(tables, "secrets", SimpleNamespace(randbits=Random(1).getrandbits))
    rooms = []

    def opened(*games, **settings):
        rooms.append(hexnb.host(*games, **settings))
        return rooms[-1]

    yield opened
    for room in rooms:
        room.close()
