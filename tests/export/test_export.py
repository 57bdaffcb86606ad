"""Replays as a page and as a GIF. `tests/browser/test_export.py` plays the page."""

import json
import re
from io import BytesIO
from itertools import islice

import numpy as np
import pytest
from PIL import Image, ImageSequence

import hexnb
from hexnb.export import gif
from hexnb.registry import NAMES
from tests.games.test_secrets import twins
from tests.playing import SECRETIVE, short, variant_id


@pytest.fixture
def exported(tmp_path):
    def export(game, ending="html", viewer=None):
        game.export(tmp_path / f"replay.{ending}", viewer)
        return (tmp_path / f"replay.{ending}").read_bytes()

    return export


def played(name, scenario, turns=None):
    game = hexnb.new(name, scenario, seed=1)
    game.players = dict.fromkeys(game.sides, "novice")
    game.autoplay(turns)
    return game


def march():
    game = hexnb.new("hack-and-sack", "sandbox", seed=1)
    game.move(game.place("samurai", "0607"), ["0707", "0807"])
    return game


def stops(page):
    return json.loads(re.search(rb'application/json">(.*?)</script>', page)[1])["stops"]


def told(page):
    return [line["text"] for stop in stops(page) for line in stop["events"]]


def frames(data):
    return [np.array(f.convert("RGB")) for f in ImageSequence.Iterator(Image.open(BytesIO(data)))]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "scenario"), dict.fromkeys((n, s) for n in NAMES for s in (short(n), None))
)
def test_a_whole_game_is_told_in_one_small_page(exported, name, scenario):
    game = played(name, scenario)
    page = exported(game)
    assert len(page) < 3_000_000
    assert set(re.findall(rb"https?://[\w./]+", page)) == {b"http://www.w3.org/2000/svg"}
    assert stops(page)[-1]["result"] == game.result.reason
    game.step, log = 0, game.log
    assert told(page) == [e.text for e in log[len(game.log) :] if e.text != log[-1].text]
    cards = [(stop["card"], stop["events"]) for stop in stops(page) if stop["card"]]
    assert len(cards) == sum("shots" in stop["motion"] for stop in stops(page)) > 0
    for card, events in cards:
        assert card["dice"] in (event["dice"] for event in events)
        assert all(f'"{face}":'.encode() in page for f in card["forces"] for face in f["faces"])


def test_a_replay_ends_at_the_step_on_show_and_changes_nothing(exported):
    game = march()
    assert len(stops(exported(game))) == 3
    game.step = 1
    assert len(stops(exported(game))) == 2
    assert (game.step, game.last_step, len(game.lines)) == (1, 2, 1)


@pytest.mark.parametrize("name", NAMES)
def test_an_empty_map_is_one_frame(exported, name):
    game = hexnb.new(name, "sandbox", seed=1)
    assert len(stops(exported(game))) == len(frames(exported(game, "GIF"))) == 1


@pytest.mark.slow
@pytest.mark.parametrize("name", SECRETIVE, ids=variant_id)
def test_twin_games_export_the_same_bytes(exported, name):
    for n, (one, other, side) in enumerate(islice(twins(name, 19), 12)):
        for ending in ("html",) if n else ("html", "gif"):
            assert exported(one, ending, side) == exported(other, ending, side)
        if one.to_svg() != other.to_svg():
            assert exported(one) != exported(other)


@pytest.mark.parametrize("ending", ["html", "gif"])
def test_a_rivals_secret_steps_cannot_be_counted(exported, ending):
    quick, slow = (hexnb.new("hnakra-wars", "skirmish", seed=1) for _ in range(2))
    hross = next(unit for unit in quick.units.values() if unit.side == "red")
    *dithering, final = sorted(set(quick.reach(hross)) - {hross.hex})[:4]
    for h in dithering:
        slow.move(hross, h)
    assert exported(quick, ending, "blue") == exported(slow, ending, "blue")
    for game in quick, slow:
        game.move(hross, final)
        while game.turn == 1:
            game.end_phase()
    assert exported(quick, ending, "blue") == exported(slow, ending, "blue")
    assert exported(quick, ending, "red") != exported(slow, ending, "red")


def test_a_counter_slides_through_the_gif_above_a_caption(exported):
    empty, placed, *sliding = frames(exported(march(), "gif"))

    def middle(frame):
        return np.nonzero((frame != empty).any(axis=2)[:-100])[1].mean()

    places = [middle(frame) for frame in (placed, *sliding)]
    assert len(places) > 4
    assert places == sorted(set(places))
    assert all(frame[-100:].max() > 200 for frame in (empty, placed, *sliding))
    assert (placed[-100:] != sliding[-1][-100:]).any()


def test_a_gif_keeps_to_its_limits_and_still_shows_both_ends(exported, monkeypatch):
    game = played("hack-and-sack", "skirmish", turns=1)
    whole = exported(game, "gif")
    monkeypatch.setattr(gif, "MOST_FRAMES", 8)
    fewer = exported(game, "gif")
    assert len(frames(fewer)) <= 8 < len(frames(whole))
    for end in 0, -1:
        assert np.abs(frames(fewer)[end].astype(int) - frames(whole)[end]).mean() < 3
    monkeypatch.setattr(gif, "MOST_BYTES", len(fewer) - 1)
    assert len(exported(game, "gif")) < len(fewer)


@pytest.mark.parametrize(
    ("path", "viewer", "said"),
    [
        ("game.json", None, r"must end in \.html .* or \.gif .* use game\.save"),
        ("replay", None, "must end in"),
        (None, None, "Give a file's name"),
        ("replay.html", "krylom", "Did you mean 'krylon'"),
        ("missing/replay.html", None, "cannot be written"),
    ],
)
def test_a_bad_call_is_refused_and_writes_nothing(tmp_path, path, viewer, said):
    folder = tmp_path / "out"
    folder.mkdir()
    with pytest.raises(hexnb.HexnbError, match=said):
        march().export(path and folder / path, viewer)
    assert list(folder.iterdir()) == []
