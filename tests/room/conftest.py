from random import Random
from types import SimpleNamespace

import pytest

import hexnb
from hexnb.room import guards, tables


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
