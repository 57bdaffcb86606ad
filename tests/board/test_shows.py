"""What a browser is given to play: slides, shots and losses, in few seconds and with no secret."""

import pytest

import hexnb
from hexnb.presenter.motion import cast_of
from hexnb.presenter.pictures import Pictures
from tests.board.test_board import sandbox
from tests.inside import state_of
from tests.playing import GAMES, Hands


def center(game, h):
    return [round(length, 2) for length in game.map.grid.center(h)]


def against_expert(name, scenario=None, seed=1):
    game = hexnb.new(name, scenario, seed=seed)
    game.players = dict.fromkeys(game.sides[1:], "expert")
    hands = Hands(game.board())
    shows = hands.watch()
    if "Let the computer play" in hands.labels():
        hands.press("Let the computer play")
    return game, hands, shows


def follow_hints(game, hands, until):
    hands.press("Hint")
    while not (game.result or until()):
        hands.press("Follow hint")
        yield


def test_ones_own_move_slides_along_its_path_and_holds_nothing_up():
    game, hands = sandbox(("samurai", "0607"))
    shows = hands.watch()
    hands.click("0607", "0807")
    (show,) = shows
    ((slide,),) = [scene["slides"] for scene in show["scenes"]]
    assert slide["way"] == [center(game, h) for h in game.log[-1].path]
    assert len(slide["way"]) == 3 and not show["held"]


def test_a_move_and_its_panels_travel_in_one_message_ahead_of_the_canvases():
    _, hands = sandbox(("samurai", "0607"))
    hands.watch()
    hands.click("0607")
    sent, answered = [], hands.parts["answered"]
    hands.board.send = sent.append
    hands.board._display.layers._manager.send = lambda *_: sent.append("canvases")
    hands.click("0807")
    told, canvases = sent
    assert told["show"] and told["parts"]["answered"] == answered + 1 and canvases == "canvases"


def test_independent_moves_play_together_and_a_second_leg_after_them():
    orders = iter([("bikers-1", "0807"), ("bikers-2", "0820"), ("bikers-1", "0808")])

    def bot(view, actions, rng):
        unit, to = next(orders, (None, None))
        return view.action("move", unit=unit, to=to) if unit else view.action("end-phase")

    game, hands = sandbox(("bikers", "0707"), ("bikers", "0720"), players={"jersey": bot})
    shows = hands.watch()
    hands.press("End phase")
    ends = [[s["way"][-1] for s in scene.get("slides", ())] for scene in shows[-1]["scenes"]]
    assert [*filter(None, ends)] == [
        [center(game, "0807"), center(game, "0820")],
        [center(game, "0808")],
    ]
    assert shows[-1]["scenes"][0]["prompt"] == "New Jersey: 2 moves."


def test_a_battle_has_its_shot_its_card_and_its_loss():
    game, hands = sandbox(("samurai", "0607"), ("lawyer", "0707"), phase="krylon-combat")
    shows = hands.watch()
    hands.choose("Force dice")
    hands.press("6", "Roll the dice")
    scenes = shows[-1]["scenes"]
    fight = next(scene for scene in scenes if "shots" in scene)
    (card,) = fight["panel"]
    # VIII: Attack 2 against Defend 1 is column 2, whose 6 destroys the defender.
    assert (card["result"], card["dice"][0]["value"]) == ("Dx", 6)
    assert fight["shots"][0][1] == center(game, "0707")
    assert [at for scene in scenes for at in scene.get("losses", ())] == [center(game, "0707")]


def test_a_crustal_slides_with_those_who_ride_on_it():
    game = hexnb.new("hot-spot", "sandbox", seed=1)
    crustal = game.place("one-hex-crustal", "0505", side="ziegler")
    game.place("hovercraft", "0505")
    game.jump(phase="ziegler-crustal-movement")
    hands = Hands(game.board("ziegler"))
    shows = hands.watch()
    hands.click(crustal.id, "0506")
    slides = shows[-1]["scenes"][0]["slides"]
    assert {tuple(s["way"][-1]) for s in slides} == {tuple(center(game, "0506"))}
    assert {s["sprite"].level for s in slides} >= {0, 1} and shows[-1]["scenery"]


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_each_show_ends_on_the_resting_picture_and_in_time(name):
    game, hands, shows = against_expert(name)
    session, turns = hands.board._session, {}
    for _ in follow_hints(game, hands, lambda: game.turn > 4):
        if not shows:
            continue
        sprites = set(shows[-1]["cast"])
        for scene in shows[-1]["scenes"]:
            for change in (scene.get("first", {}), scene.get("last", {})):
                sprites = sprites - set(change.get("drop", ())) | set(change.get("add", ()))
        if shows[-1]["held"] and game.to_act == game.sides[0] and name != "hnakra-wars":
            assert sprites == set(cast_of(session.presenter, session.state, Pictures()))
        for show in shows:
            assert sum(scene["seconds"] for scene in show["scenes"]) <= 7
            for scene in show["scenes"] if show["held"] else ():
                turns.setdefault(scene["track"]["turn"], []).append(scene["seconds"])
        shows.clear()
    assert len(turns) >= 3
    if name == "hnakra-wars":
        assert max(map(sum, turns.values())) <= 6


def test_a_rivals_secret_orders_send_nothing():
    game = hexnb.new("hnakra-wars", "skirmish", seed=1)
    game.end_phase()
    hands, sent = Hands(game.board("red")), []
    hands.watch()
    hands.board.send = sent.append
    for _ in range(3):
        game.apply(next(action for action in game.actions() if action.unit))
    game.undo()
    assert game.to_act == "blue" and sent == []


@pytest.mark.parametrize("name", GAMES)
def test_the_enemys_last_turn_is_watched_again_with_one_click(name):
    game, hands, shows = against_expert(name)
    for _ in follow_hints(game, hands, lambda: game.turn > 1):
        pass
    before = game.position, game.step
    shows.clear()
    hands.choose("Watch again")
    (show,) = shows
    rival = hands.parts["head"]["score"][1]["name"]
    assert show["asked"] and any(rival in scene["prompt"] for scene in show["scenes"])
    assert any("slides" in scene for scene in show["scenes"])
    assert (game.position, game.step) == before


def test_after_a_hand_over_a_show_has_nothing_of_the_last_players_view():
    game = hexnb.new("hnakra-wars", "skirmish", seed=1)
    game.end_phase()
    hands = Hands(game.board())
    shows = hands.watch()
    hands.press("Show the board for Blue", "Hint", "Follow hint")
    presenter, blues = hands.board._session.presenter, hands.board._session.state
    public = hands.board._seat.as_side(None).observe(state_of(game))
    secret = set(cast_of(presenter, blues, Pictures())) - set(
        cast_of(presenter, public, Pictures())
    )
    hands.press("Commit orders")
    assert secret and hands.parts["overlay"]["dialog"]["curtain"]
    assert secret.isdisjoint(shows[-1]["cast"])


def test_an_undo_cuts_a_show_short():
    _, hands = sandbox(("samurai", "0607"))
    shows = hands.watch()
    hands.click("0607", "0707")
    hands.press("Undo")
    assert shows[-1] == {"scenes": []}
