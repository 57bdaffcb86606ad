"""Playing in a room, from a page and from a program."""

import json
import threading
from base64 import b64decode
from random import Random

import pytest

import hexnb
from hexnb.classroom.audit import first_false_step
from hexnb.session.game import table_of
from tests.playing import DESIGNS, GAMES, Hands, short, variant_id
from tests.room.guests import Page, until
from tests.stored import opened


def pages(room, table=0):
    return [Page(room.link(side, table)) for side in room.games[table].sides]


@pytest.mark.slow
@pytest.mark.parametrize("name", [*GAMES, *DESIGNS.values()], ids=variant_id)
def test_programs_play_a_game_out_and_each_sees_just_its_view(host, name):
    game, novice = (
        hexnb.new(name, short(name) if name in GAMES else None, turn_limit=2),
        hexnb.bot("novice"),
    )
    room, turns = host(game), []
    seats = [hexnb.join(room.link(side)) for side in game.sides]
    while not game.result:
        seat = next(seat for seat in seats if seat.wait(0))
        view, real = seat.view, game.view(seat.side)
        if game.to_act == seat.side:
            assert (view.position, view.log, view.actions()) == (
                real.position,
                real.log,
                real.actions(),
            )
            turns.append(seat.side)
        seat.apply(novice(view, view.actions(), Random(game.step)))
    assert set(turns) == set(game.sides)
    assert all(seat.wait(0) and seat.view.result == game.result for seat in seats)
    assert first_false_step(table_of(game).saved()) is None


def test_a_move_reaches_the_rival_the_onlooker_and_the_hosts_traits(host):
    game, moved = hexnb.new("classic", names={"blue": "Bo"}), []
    game.observe(moved.append, "units")
    room = host(game)
    assert room.games == (game,)
    (red, blue), onlooker = pages(room), Page(room.link(None))
    assert red.prompt.startswith("Your turn.") and blue.prompt == "Waiting for Red."
    assert onlooker.company == [(None, "here"), ("Bo", "here")]
    assert red.company == [("you", "here"), ("Bo", "here")]
    red.follow_hint()
    where = {unit.id: unit.hex for unit in game.units.values()}
    assert len(moved) == 1
    for page in (red, blue, onlooker):
        assert {p["hex"] for p in page.catch_up()["pieces"]} == set(where.values())
    assert any('"show"' in message for message in blue.heard)
    blue.close()
    until(lambda: red.company[1] == ("Bo", "away"))


def test_the_computer_answers_while_the_host_is_busy_and_after_a_cells_move(host):
    game = hexnb.new("classic", players={"red": "novice"})
    blue = Page(host(game).link("blue"))
    until(lambda: blue.prompt.startswith("Your turn."))
    assert blue.company[0] == ("Computer", None)
    while game.to_act == "blue":
        game.end_phase()
    until(lambda: game.turn == 2 and game.to_act == "blue")


def test_a_thinking_computer_holds_up_no_other_table(host):
    thinking, go_on = threading.Barrier(13), threading.Event()

    def ponderous(view, actions, rng):
        if not go_on.is_set():
            thinking.wait(20)
            go_on.wait(20)
        return actions[-1]

    games = [hexnb.new("classic", players={"red": ponderous}) for _ in range(12)]
    room = host([*games, free := hexnb.new("classic", players={"red": "novice"})])
    thinking.wait(20)
    blue = Page(room.link("blue", 12))
    until(lambda: free.to_act == "blue")
    blue.follow_hint()
    assert free.decisions()[-1].side == "blue" and not any(game.step for game in games)
    go_on.set()


def test_a_bot_that_fails_is_the_hosts_news_and_not_the_guests(host):
    calls = []

    def broken(view, actions, rng):
        calls.append(1)
        raise ValueError("my secret plan")

    room = host(hexnb.new("classic", players={"red": broken}))
    blue = Page(room.link("blue"))
    assert "my secret plan" in until(lambda: room.problem)
    assert blue.prompt == "Waiting for Red." and "secret plan" not in "".join(blue.heard)
    assert len(calls) == 1


def test_undo_follows_its_rules(host):
    game = hexnb.new("classic")
    room = host(game)
    (red, blue), start = pages(room), game.position
    red.follow_hint()
    assert "Undo" not in blue.labels()
    with pytest.raises(hexnb.IllegalAction, match="waiting for Red"):
        hexnb.join(room.link("blue")).undo()
    red.press("Undo")
    assert game.position == start
    red.press("Redo")
    while game.to_act == "red":
        game.end_phase()
    blue.catch_up()
    blue.press("Undo")
    assert "passed to another side" in blue.notice and game.to_act == "blue"


def orders(game, side):
    return [(d.action, d.by) for d in game.decisions() if d.side == side]


@pytest.mark.parametrize("setup", ["default", "free"])
def test_in_hnakra_wars_all_plot_at_once_and_the_history_reads_in_order(host, setup):
    game = hexnb.new("hnakra-wars", "skirmish", options={"seats": 3, "setup": setup})
    red, blue, green = everyone = pages(host(game))
    phase = game.phase
    assert all(page.prompt.startswith("Your turn.") for page in everyone)
    while green.prompt.startswith("Your turn."):
        green.follow_hint()
    blue.follow_hint()
    assert game.step == 0 and red.company[2] == (None, "ready")
    while red.prompt.startswith("Your turn."):
        red.follow_hint()
    assert (game.to_act, len(orders(game, "blue"))) == ("blue", 1)
    assert green.prompt == "Waiting for Blue."
    while game.phase == phase:
        blue.follow_hint()
    sides = [d.side for d in game.decisions() if d.by == "hint"]
    assert sides == sorted(sides, key=game.sides.index) and set(sides) == set(game.sides)
    assert first_false_step(table_of(game).saved()) is None
    green.catch_up()
    shows = [show for data in green.heard if (show := json.loads(data).get("show"))]
    assert setup == "free" or any(scene.get("slides") for s in shows for scene in s["scenes"])


def test_an_early_order_can_be_taken_back_until_it_is_committed(host):
    game = hexnb.new("hnakra-wars", "skirmish")
    room = host(game)
    blue = hexnb.join(room.link("blue"))
    first, *_, second, commit = blue.view.actions()
    with pytest.raises(hexnb.IllegalAction, match="undo"):
        blue.undo()
    blue.apply(first)
    blue.undo()
    blue.apply(second)
    blue.apply(commit)
    with pytest.raises(hexnb.IllegalAction):
        blue.undo()
    assert not blue.wait(0.05)
    game.end_phase()
    until(lambda: game.phase != "movement" or game.turn == 2)
    assert orders(game, "blue")[:2] == [(second, "cell"), (commit, "cell")]


def test_a_rival_committing_does_not_make_a_programs_order_stale(host):
    game = hexnb.new("hnakra-wars", "skirmish")
    blue = hexnb.join(host(game).link("blue"))
    order = blue.view.actions()[0]
    game.end_phase()
    blue.apply(order)
    assert orders(game, "blue") == [(order, "cell")]


def test_wait_returns_when_the_turn_comes(host):
    game = hexnb.new("classic")
    blue = hexnb.join(host(game).link("blue"), "Bo")
    assert blue.wait(0.05) is False and game.names == {"blue": "Bo"}
    threading.Timer(0.1, game.concede, ["red"]).start()
    assert blue.wait(20) is True and blue.view.result.winners == ("blue",)
    assert "<iframe" in blue._repr_html_()
    blue.close()
    with pytest.raises(hexnb.HexnbError, match="seat is closed"):
        blue.wait(0)


def test_pausing_stops_guests_and_computers(host):
    game = hexnb.new("classic")
    room = host(game)
    red, seat = Page(room.link("red")), hexnb.join(room.link("red"))
    room.paused = True
    assert red.prompt == "The host has paused the game." and not seat.wait(0)
    with pytest.raises(hexnb.IllegalAction, match="paused"):
        seat.apply(seat.view.actions()[0])
    game.players = {"red": "novice"}
    assert red.catch_up()["head"]["buttons"] == [] and game.step == 0
    Hands(game.board()).press("Let the computer play")
    assert red.catch_up() and game.step == 0
    room.paused = False
    until(lambda: game.to_act == "blue")


def test_after_the_end_a_guest_can_have_the_save_and_a_rematch_gets_new_secret_dice(host):
    game = hexnb.new("hot-spot", "skirmish")
    ziegler = Page(host(game).link("ziegler"))
    seed = game.seed
    ziegler.choose("Concede")
    ziegler.press("Yes, concede")
    assert [b["label"] for b in ziegler.parts["result"]["buttons"]] == ["Replay", "See the map"]
    ziegler.choose("Download")
    (data,) = json.loads(next(m for m in ziegler.heard if '"buffers"' in m))["buffers"]
    assert opened(b64decode(data), "game.json", None).seed == seed
    ziegler.choose("Replay")
    ziegler.press("Umpire")
    Hands(game.board()).choose("Rematch")
    assert game.seed != seed and game.seed.bit_length() > 128
    assert ziegler.prompt.startswith("Your turn.")
    with pytest.raises(StopIteration):
        ziegler.key("Download")
    ziegler.follow_hint()
    assert game.step == 1


@hexnb.rule("cost")
def mud(step):
    step.cost += 1


def test_house_rules_hold_in_a_room_and_a_program_is_given_them_as_load_is(host):
    game = hexnb.new("classic", rules=[mud])
    link = host(game).link("red")
    assert hexnb.join(link, rules=[mud]).view.actions() == game.actions()
    with pytest.raises(hexnb.HexnbError, match="mud"):
        hexnb.join(link).view.reach(next(iter(game.units)))
