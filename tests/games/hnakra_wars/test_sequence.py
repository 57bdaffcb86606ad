"""The nine segments, secret orders, bombs and jokes."""

from itertools import groupby

import pytest

import hexnb
from tests.games.hnakra_wars.helpers import (
    GUN,
    commit,
    dead,
    do,
    field,
    fight,
    finish_turn,
    new,
    of,
    refused,
)

SEGMENTS = [
    *("initiative", "suicide", "nuclear-warfare", "movement", "hnakra-movement", "attack"),
    *("yelling", "record-keeping", "record-burning"),
]


@pytest.mark.checklist(1, 8)
def test_the_segments_run_in_their_printed_order():
    game, gun, volunteer, hnakra = field(f"{GUN} 1010", "sword 2020", "hnakra 1015")
    game.edit(hnakra, bomb=True)
    game.move(gun, "1011")
    do(game, "suicide", volunteer)
    events = commit(game, 5, 1)
    assert (game.phase, game.units[hnakra].hex) == ("attack", "1011")
    game.attack(gun, hnakra)
    events += commit(game, 6, 1)
    phases = (event.phase for event in events if event.kind != "commit")
    assert [phase for phase, _ in groupby(phases)] == SEGMENTS[1:] + SEGMENTS[:1]


@pytest.mark.checklist(2)
def test_initiative_changes_nothing():
    game, *_ = field("sword 1010", "blue sword 1020", "hnakra 1015", phase="initiative")
    units, log = dict(game.units), game.log
    game.end_phase()
    assert (game.phase, game.to_act, game.units, game.log) == ("movement", "red", units, log)


def test_a_player_with_no_legal_attack_is_skipped():
    game, *_ = field("sword 1010", f"blue {GUN} 1020")
    commit(game)
    assert (game.phase, game.to_act) == ("attack", "blue")


@pytest.mark.checklist(3)
def test_a_volunteer_takes_its_bomb_along_and_nobody_pays():
    game, carrier, _, rival = field(
        "stupid-hross 1515", "sword 1515", "blue sword 1520", scenario="great-hunt"
    )
    with refused("HN-1"):
        do(game, "suicide", rival)
    assert not {"suicide", "detonate"} & {action.kind for action in game.actions()}
    do(game, "detonate", carrier)
    do(game, "suicide", carrier)
    assert (dead(commit(game)), game.result, game.score) == ({carrier}, None, {"red": 0, "blue": 0})


@pytest.mark.parametrize("option", ["suicide", "jokes"])
def test_suicide_can_be_switched_off(option):
    game, hross = field("sword 1010", **{option: False})
    with refused("HN-46"):
        do(game, "suicide", hross)
    game.move(hross, "1011")
    position = game.position
    order = {**position["orders"][hross], "suicide": True}
    game.position = {**position, "orders": {hross: order}}
    assert not dead(commit(game))


@pytest.mark.checklist(4, 6)
def test_a_bomb_ends_the_game_as_it_stands_and_locks_nobody_out():
    game, carrier, sword, _ = field("stupid-hross 1010", "sword 1010", "blue sword 1010")
    game.position = {**game.position, "score": {"red": 0, "blue": 2}}
    with refused("HN-47"):
        do(game, "detonate", sword)
    game.move(sword, "1015")
    do(game, "detonate", carrier)
    assert of(commit(game), "fallout")
    assert (game.result.winners, [u.hex for u in game.units.values()]) == (("blue",), ["1010"] * 3)
    again = new("great-hunt")
    finish_turn(again)
    assert (again.turn, again.result) == (2, None)


def test_a_hnakra_sets_its_bomb_off_on_a_six():
    game, _, hnakra = field("sword 0101", "hnakra 3030")
    game.edit(hnakra, bomb=True)
    assert [die for die in range(1, 7) if of(commit(game.fork(), die), "fallout")] == [6]


def test_bombs_can_be_switched_off():
    game = new("short", bombs=False)
    with refused("HN-9"):
        do(game, "detonate", game.place("stupid-hross", "0101"))
    finish_turn(game)
    assert (game.turn, game.result) == (2, None)


def known_to_blue(game):
    view = game.view("blue")
    answers = [view.reach(name) for name in view.units]
    return view.position, view.log, view.prompt, view.actions(), answers


@pytest.mark.checklist(7)
@pytest.mark.parametrize(
    ("phase", "kind", "fields"),
    [
        ("movement", "move", {"to": "1012"}),
        ("movement", "shed-armor", {}),
        ("movement", "suicide", {}),
        ("movement", "detonate", {}),
        ("attack", "attack", {"target": "blue-sword-1"}),
    ],
)
def test_a_rival_cannot_tell_an_order_from_none(phase, kind, fields):
    idle, hross, _ = field("stupid-hross 1010", "blue sword 1010", phase=phase, unarmored=True)
    busy = idle.fork()
    do(busy, kind, hross, **fields)
    assert hross in busy.view("red").position["orders"]
    assert known_to_blue(busy) == known_to_blue(idle)
    for game in (idle, busy):
        game.end_phase()
    assert busy.to_act == "blue" and known_to_blue(busy) == known_to_blue(idle)


@pytest.mark.checklist(7)
def test_set_up_is_secret_even_from_refusals():
    def blue_learns(kind, h):
        game = new("short", setup="free")
        do(game, "deploy", kind, to=h)
        game.end_phase()
        refusals = []
        for name in ("red-sword-1", "red-sword-2", "red-knife-1"):
            with pytest.raises(hexnb.HexnbError) as caught:
                do(game, "cancel", name)
            refusals.append((type(caught.value), str(caught.value)))
        return known_to_blue(game), refusals

    assert blue_learns("sword", "0101") == blue_learns("knife", "1717")


@pytest.mark.parametrize("seats", [1, 2])
@pytest.mark.parametrize("start", [field, fight])
def test_an_order_can_be_undone_and_a_commitment_cannot(start, seats):
    other = "blue grenades 1016" if seats == 2 else "sword 1016"
    game, hross, _ = start("grenades 1010", other, seats=seats)
    (game.move if game.phase == "movement" else game.attack)(hross, "1014")
    game.undo()
    assert game.position["orders"] == {}
    game.end_phase()
    with refused("undo"):
        game.undo()


@pytest.mark.checklist(70)
def test_burning_the_record_loses_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game, gun, hnakra = fight(f"{GUN} 1010", "hnakra 1011")
    game.attack(gun, hnakra)
    before = game.log
    events = commit(game, 6)
    assert [e.phase for e in of(events, "record", "joke")][-2:] == SEGMENTS[-2:]
    assert (game.log[: len(before)], game.score["red"]) == (before, 1)
    assert not list(tmp_path.iterdir())


def test_jokes_change_no_die_and_no_position():
    loud, quiet = new("great-hunt"), new("great-hunt", jokes=False)
    for game in (loud, quiet):
        game.players = dict.fromkeys(game.sides, "novice")
        game.autoplay(turns=3)
    assert of(loud.log, "joke") and of(loud.log, "battle")
    assert (loud.units, loud.score) == (quiet.units, quiet.score)
    assert [event for event in loud.log if event.kind != "joke"] == list(quiet.log)


@pytest.mark.checklist(71)
@pytest.mark.parametrize("phase", ["setup", "movement", "attack"])
def test_the_players_can_stop_at_any_decision(phase):
    game = new("great-hunt", setup="free" if phase == "setup" else "default")
    while game.phase != phase:
        game.end_phase()
    do(game, "stop")
    assert (game.result.winners, game.result.finished) == ((), False)
    assert "Red 0, Blue 0" in game.result.reason


def test_the_others_play_on_after_a_concession():
    game = new("great-hunt", seats=3)
    game.move("red-sword-1", "1505")
    game.concede("red")
    assert (game.to_act, game.result, game.position["orders"]) == ("blue", None, {})
    assert "red" not in {unit.side for unit in game.units.values()}
    with refused("HN-43"):
        game.concede("red")
    finish_turn(game)
    assert (game.turn, game.to_act) == (2, "blue")
    game.concede("green")
    assert game.result.winners == ("blue",)


def test_a_lone_player_who_concedes_leaves_no_winner():
    game = new("great-hunt", seats=1)
    game.concede("red")
    assert game.result.winners == ()


@pytest.mark.parametrize(
    ("kind", "gap", "asked"),
    [
        *[("tommy-gun", 12, True), ("tommy-gun", 13, False)],
        *[("grenades", 7, True), ("grenades", 8, False)],
        *[("exploding-body", 1, True), ("exploding-body", 2, False)],
    ],
)
def test_a_seat_is_asked_for_targets_only_if_it_could_hit_something(kind, gap, asked):
    game, *_ = field(f"{kind} 1001", f"blue sword 10{1 + gap:02}")
    commit(game)
    assert (game.turn, game.phase) == ((1, "attack") if asked else (2, "movement"))


@pytest.mark.parametrize("other", ["blue stupid-hross", "blue tank", "hnakra", "pothole"])
@pytest.mark.parametrize(
    ("phase", "kind", "fields"),
    [
        *(("movement", kind, {"to": "1009"}) for kind in ("move", "step")),
        ("movement", "turn", {"choice": "left"}),
        *(("movement", kind, {}) for kind in ("wait", "shed-armor", "suicide", "detonate")),
        *((phase, "cancel", {}) for phase in ("movement", "attack")),
        ("attack", "attack", {"target": "red-sword-1"}),
    ],
)
def test_a_side_gives_orders_to_its_own_hrossa_alone(other, phase, kind, fields):
    units = f"{other} 1010", "stupid-hross 1010", "sword 1010"
    game, theirs, own, _ = field(*units, phase=phase, unarmored=True)
    for unit in (theirs, (own, theirs)):
        with refused("HN-1"):
            do(game, kind, unit, **fields)
    assert game.position["orders"] == {}
