"""A room outlives its host."""

import json
import shutil
import signal
from pathlib import Path

import pytest

import hexnb
from hexnb.room import joining
from hexnb.room.store import left_open
from tests.playing import Hands, pick
from tests.room.guests import Page, PutOut, command, fetch, until

FIXTURE = Path(__file__).parent.parent / "fixtures" / "room-1"


def hunts(count=2):
    return [hexnb.new("hnakra-wars", "skirmish") for _ in range(count)]


@pytest.mark.slow
def test_after_a_kill_the_same_command_brings_back_every_link_move_and_draft(tmp_path):
    arguments = "hnakra-wars", "--scenario", "skirmish", "--tables", "2", "--save", "games"
    with command(*arguments, cwd=tmp_path) as first:
        ann, bo = (hexnb.join(first.links["class link"], name) for name in ("Ann", "Bo"))
        for seat in (ann, bo, bo):
            seat.apply(seat.view.actions()[0])
        before = [seat.view.position for seat in (ann, bo)]
        first.kill()
    with command(*arguments, cwd=tmp_path) as second:
        assert second.links == first.links and len(first.links) == 7
        assert first.said[0].startswith("Hosting") and second.said[0].startswith("Restored")
        assert [seat.view.position for seat in (ann, bo)] == before
        assert len(bo.view.log) == len(ann.view.log) + 1
        for seat in (bo, ann):
            seat.apply(hexnb.Action("end-phase"))
        assert ann.wait(20)
        second.send_signal(signal.SIGINT)
        assert second.wait(30) == 0 and "Saved 1 game" in second.stdout.read()
    marks = hexnb.grade(tmp_path / "games", progress=False)
    assert list(marks.student) == ["Ann", "Bo"] and list(marks.problem) == ["", ""]


def test_hosting_the_same_games_again_restores_a_room_that_was_not_closed(host):
    room = host(hunts())
    link, seed = room.link("red", 1), room.games[1].seed
    page = Page(link)
    page.follow_hint()
    room.paused = True
    room.end(for_good=False)
    with pytest.raises(PutOut, match="1012"):
        until(lambda: not page.catch_up())
    again = host(games := hunts())
    assert again.games == tuple(games) and again.link("red", 1) == link and again.paused
    assert (games[1].position, games[1].seed) == (room.games[1].position, seed)
    again.paused = False
    Page(link).follow_hint()
    again.end(for_good=False)
    assert host(hunts()).games[1].step == 2


@pytest.mark.parametrize("how", ["closed", "fresh", "other games", "still running"])
def test_otherwise_a_room_starts_afresh_and_the_old_games_are_kept(host, autosaves, how):
    room = host(hunts())
    link = room.link("red")
    Page(link).follow_hint()
    if how != "still running":
        room.end(for_good=how == "closed")
    other = host(hunts(3 if how == "other games" else 2), fresh=how == "fresh")
    assert other.games[0].step == 0 and other.link("red")[-22:] != link[-22:]
    kept = [hexnb.load(path).step for path in autosaves.parent.glob("rooms/**/table-1.jsonl")]
    assert sorted(kept) == [0, 1]


def test_the_very_same_games_keep_their_links_and_any_moves_made_meanwhile(host):
    (game,) = hunts(1)
    link = host(game).link("red")
    Page(link).follow_hint()
    again = host(game)
    assert again.link("red") == link and game.step == 1
    again.end(for_good=False)
    game.end_phase()
    host(game).end(for_good=False)
    assert host(hunts(1)).games[0].step == 2


def test_a_draft_that_was_half_played_when_the_host_died_is_played_once(host):
    room = host(hunts(1))
    (game,), blue = room.games, hexnb.join(room.link("blue"))
    orders = []
    for _ in range(2):
        orders.append(blue.view.actions()[0])
        blue.apply(orders[-1])
    room.end(for_good=False)
    game.end_phase()
    game.apply(orders[0])
    host(game)
    assert [d.action for d in game.decisions() if d.side == "blue"] == orders


def test_a_closed_room_tells_its_guests_and_leaves_an_ordinary_game(host, monkeypatch):
    monkeypatch.setattr(joining, "PATIENCE", 0)
    room = host(hunts(1))
    (game,), page, seat = room.games, Page(room.link("red")), hexnb.join(room.link("blue"))
    room.close()
    room.close()
    with pytest.raises(PutOut, match="closed the room"):
        until(lambda: not page.catch_up())
    with pytest.raises(hexnb.HexnbError, match="does not answer"):
        seat.wait()
    with pytest.raises(hexnb.HexnbError, match="room is closed"):
        room.link("red")
    game.players = {"blue": "novice"}
    Hands(game.board()).press("Commit orders")
    assert list(left_open()) == []


def test_a_damaged_room_is_named_and_can_be_left_behind(host):
    room = host(hunts(1))
    room.end(for_good=False)
    for content, cause in (("{", "room.json"), ('{"format": 2}', "format 2")):
        (room.store.folder / "room.json").write_text(content)
        with pytest.raises(hexnb.InvalidFile, match=f"{cause}.*fresh=True"):
            host(hunts(1))
    assert fetch(host(hunts(1), fresh=True).class_link).status == 200


def test_a_room_of_format_1_is_restored_from_the_launcher(autosaves):
    folder = autosaves.parent / "rooms" / "hnakra-wars-0-1"
    shutil.copytree(FIXTURE, folder)
    stored = json.loads((folder / "room.json").read_text())
    (folder / "room.json").write_text(json.dumps({**stored, "port": 0}))
    launcher = hexnb.play()
    pick(launcher, "Continue:Host again: Hnakra Wars: Skirmish")
    room = launcher._board._invitation._room
    try:
        assert room.link("blue").endswith(stored["chairs"][0]["blue"]["token"])
        assert launcher.game.names == {"blue": "Bo"} and launcher.game.step == 1
        assert [e.kind for e in hexnb.join(room.link("blue")).view.log][-1] == "order"
    finally:
        room.close()


def test_games_that_were_once_in_a_folder_do_not_disturb_those_that_have_it_now(host):
    first = host(old := hunts(1))
    Page(first.link("red")).follow_hint()
    first.end(for_good=False)
    second = host(hunts(1), fresh=True)
    link = second.link("red")
    second.end(for_good=False)
    assert host(old).link("red") != link and old[0].step == 1
    assert host(hunts(1)).link("red") == link


def test_stale_games_are_brought_up_to_date_and_other_players_make_another_room(host):
    host(stale := hunts(1)).end(for_good=False)
    room = host(hunts(1))
    Page(link := room.link("red")).follow_hint()
    room.end(for_good=False)
    (other,) = host(hexnb.new("hnakra-wars", "skirmish", players={"blue": "expert"})).games
    assert other.players == {"blue": "expert"} and other.step == 0
    assert host(stale).link("red") == link and stale[0].step == 1


def test_an_observer_can_close_the_room(host):
    room = host(game := hexnb.new("classic"))
    game.observe(lambda change: room.close(), "result")
    seat = hexnb.join(room.link("red"))
    seat.apply(hexnb.Action("concede", choice="red"))
    assert not room.is_open and game.result.winners == ("blue",)
