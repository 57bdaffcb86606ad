import pytest

import hexnb
from hexnb.room import guards


@pytest.fixture
def host(monkeypatch):
    """`hexnb.host`, with every room closed afterwards and no limit on a script's pace."""
    monkeypatch.setattr(guards, "CLICKS_A_SECOND", 10_000)
    rooms = []

    def opened(*games, **settings):
        rooms.append(hexnb.host(*games, **settings))
        return rooms[-1]

    yield opened
    for room in rooms:
        room.close()
