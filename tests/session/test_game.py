"""The Game object: traits, history, dice, edits, overrides and players."""

import copy
from collections import Counter
from random import Random

import numpy as np
import pytest
import traitlets

import hexnb
from hexnb.engine.dice import SeededDice, every_fall
from hexnb.engine.hexes import Grid, HexMap, label


@pytest.fixture
def game():
    game = hexnb.new("hack-and-sack", "sandbox", seed=1)
    game.place("samurai", "0607")
    return game


def changes(game, names=traitlets.All):
    seen = []
    game.observe(lambda change: seen.append((change.name, change.old, change.new)), names)
    return seen


def test_each_trait_changes_once_for_an_action_and_only_if_it_differs(game):
    seen = changes(game)
    game.move("samurai-1", ["0707", "0807"])
    assert sorted(name for name, _, _ in seen) == ["log", "position", "prompt", "step", "units"]
    old, new = next((old, new) for name, old, new in seen if name == "units")
    assert (old["samurai-1"].hex, new["samurai-1"].hex) == ("0607", "0807")


def test_units_change_when_only_their_order_does():
    game = hexnb.new("hot-spot", "sandbox", seed=1)
    game.place("ziegler-infantry", "0909")
    game.place("hovercraft", "0909")
    game.jump(phase="ziegler-movement")
    (top, bottom), seen = game.units, changes(game, "units")
    game.apply(game.action("restack", unit=bottom))
    assert [(list(old), list(new)) for _, old, new in seen] == [([top, bottom], [bottom, top])]


def test_an_observer_sees_the_whole_new_position(game):
    seen = []
    game.observe(lambda _: seen.append((game.phase, game.to_act)), "phase")
    game.end_phase()
    assert seen == [("jersey-movement", "jersey")]


def test_numpy_integers_do_for_options_overrides_and_choices(tmp_path):
    one, three = np.arange(1, 4, 2)
    assert len(hexnb.new("hnakra-wars", "sandbox", options={"seats": three}).sides) == 3
    game = hexnb.new("hot-spot", "sandbox", 1, overrides={"counters": {"crawler": {"move": one}}})
    squads = game.place("ziegler-infantry", "0909", squads=three)
    game.jump(phase="ziegler-movement")
    game.apply(game.action("split", unit=squads, choice=one))
    game.save(tmp_path / "game.json")
    again = hexnb.load(tmp_path / "game.json")
    assert (again.counters["crawler"].move, len(again.units)) == (1, 2)
    with pytest.raises(hexnb.HexnbError, match="seed must be a whole number"):
        game.fork(np.arange(2))


@pytest.mark.parametrize("choice", [1.0, True, np.float64(1)])
def test_a_choice_that_equals_a_whole_number_becomes_one(game, choice):
    assert repr(game.action("end-phase", choice=choice)) == "Action('end-phase', choice=1)"


@pytest.mark.parametrize("choice", [1.5, float("inf"), ["left"]])
def test_a_choice_that_no_save_could_hold_is_refused(game, choice):
    with pytest.raises(hexnb.HexnbError, match="choice must be text or a whole number"):
        game.action("end-phase", choice=choice)


def test_step_links_both_ways(game):
    class Slider(traitlets.HasTraits):
        value = traitlets.Int()

    slider = Slider()
    traitlets.link((game, "step"), (slider, "value"))
    game.move("samurai-1", "0707")
    assert slider.value == game.last_step == 2
    slider.value = 0
    assert not game.units
    slider.value = 2
    assert game.units["samurai-1"].hex == "0707"


def test_only_position_and_step_can_be_written(game):
    with pytest.raises(traitlets.TraitError, match="read-only"):
        game.turn = 3
    with pytest.raises(TypeError):
        game.units["samurai-2"] = None
    game.score["krylon"] = 9
    game.position["units"].clear()
    assert game.score["krylon"] == 0 and game.units


def test_writing_a_position_edits_the_game(game):
    position = game.position
    position["units"][0]["hex"] = "0812"
    game.position = {**position, "turn": 4, "phase": "jersey-movement"}
    assert (game.units["samurai-1"].hex, game.turn, game.to_act) == ("0812", 4, "jersey")
    assert game.log[-1].kind == "edit"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda g: hexnb.new("hack-n-sack"), "Did you mean 'hack-and-sack'"),
        (lambda g: hexnb.new("hack-and-sack", "sandbx"), "Did you mean 'sandbox'"),
        (lambda g: hexnb.new("hack-and-sack", options={"joke": False}), "Did you mean 'jokes'"),
        (lambda g: hexnb.new("hack-and-sack", options={"jokes": 0}), "must be one of True, False"),
        (lambda g: hexnb.new("hack-and-sack", players={"jersy": "novice"}), "mean 'jersey'"),
        (lambda g: hexnb.new("hack-and-sack", players={"jersey": "novis"}), "mean 'novice'"),
        (lambda g: hexnb.new("hack-and-sack", seed="one"), "seed must be a whole number"),
        (lambda g: g.place("Guard Infantry", "0812"), "Did you mean 'guard-infantry'"),
        (lambda g: g.place("samurai", 812), "in quotes"),
        (lambda g: g.place("samurai", "812"), "not a hex"),
        (lambda g: g.place("samurai", "4040"), "not on the map"),
        (lambda g: g.place("samurai", "0607"), "cannot share"),
        (lambda g: g.place("samurai", "1520"), "cannot be in 1520"),
        (lambda g: g.place("samurai", "0812", confuzed=True), "Did you mean 'confused'"),
        (lambda g: g.place("samurai", "0812", confused="yes"), "true or false"),
        (lambda g: g.place("samurai", "0812", side="jersey"), "fights for the Krylons"),
        (lambda g: g.edit("samurai-1", kind="legion"), "keeps its id and kind"),
        (lambda g: g.move("samurai", "0707"), "Did you mean 'samurai-1'"),
        (lambda g: g.move("samurai-1", []), "in quotes"),
        (lambda g: g.move("samurai-1", "0707", dice=[3]), "left over"),
        (lambda g: g.move("samurai-1", "0604", dice=[7]), "from 1 to 6"),
        (lambda g: g.move("samurai-1", "0604", dice=3), "must be a list"),
        (lambda g: g.apply("end-phase"), "Apply an action"),
        (lambda g: g.action("mvoe"), "Did you mean 'move'"),
        (lambda g: g.jump(phase="krylon-fight"), "no phase"),
        (lambda g: g.jump(turn=0), "1 or more"),
        (lambda g: g.view("krylons"), "Did you mean 'krylon'"),
        (lambda g: g.concede("nobody"), "no side"),
        (lambda g: g.redo(), "nothing to redo"),
        (lambda g: setattr(g, "step", 9), "from 0 to 1"),
        (lambda g: setattr(g, "position", []), "is a dict"),
        (lambda g: setattr(g, "position", {"trun": 2}), "Did you mean 'turn'"),
        (lambda g: setattr(g, "position", {"turn": 2, "units": [{"id": "a"}]}), r"units\[0\]"),
        (lambda g: setattr(g, "position", {"score": {"krylon": "lots"}}), "score.krylon"),
        (lambda g: setattr(g, "position", {"stack": [{"frame": "nap"}]}), "no frame"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(game, call, message):
    before = game.position, game.log, game.step
    with pytest.raises(hexnb.HexnbError, match=message):
        call(game)
    assert (game.position, game.log, game.step) == before


def test_forced_dice_are_marked_in_the_log(game):
    game.move("samurai-1", "0604", dice=np.array([3]))
    (roll,) = game.log[-1].dice
    assert (roll.value, roll.forced, game.units["samurai-1"].hex) == (3, True, "0604")


def test_undo_stops_at_a_roll_and_at_a_hand_over_but_step_does_not(game):
    rolled, handed = game.fork(), game.fork()
    rolled.move("samurai-1", "0604")
    handed.end_phase()
    for twin, reason in ((rolled, "a die has been rolled"), (handed, "passed to another side")):
        with pytest.raises(hexnb.IllegalAction, match=reason):
            twin.undo()
        twin.step -= 1
        assert twin.position == game.position


def test_a_fork_is_independent_and_has_the_same_dice_unless_reseeded():
    def rolls(game):
        game.autoplay(turns=2)
        return [roll.value for event in game.log for roll in event.dice]

    game = hexnb.new("hack-and-sack", seed=1, players={"krylon": "novice", "jersey": "novice"})
    seen = changes(game)
    assert rolls(game.fork()) == rolls(copy.deepcopy(game)) != rolls(game.fork(seed=2))
    assert game.step == 0 and not seen


def test_jump_and_edits_never_advance_the_game(game):
    game.edit("samurai-1", confused=True)
    game.jump(turn=8, phase="krylon-recovery")
    game.remove(game.place("bikers", "0812"))
    assert (game.turn, game.phase, game.units["samurai-1"].confused) == (8, "krylon-recovery", True)
    assert {event.kind for event in game.log} == {"edit"}
    game.end_phase(dice=[1])
    assert not game.units["samurai-1"].confused


def test_removing_a_declared_target_drops_its_battle(game):
    for kind, h in (("bikers", "0707"), ("legion", "0616"), ("bikers", "0716")):
        game.place(kind, h)
    game.jump(phase="krylon-combat")
    game.attack("samurai-1", "bikers-1")
    game.remove("bikers-1")
    assert game.actions() == [game.action("attack", unit="legion-1", target="bikers-2")]


def test_conceding_ends_the_game(game):
    game.concede("jersey")
    assert (game.result.winners, game.result.finished) == (("krylon",), True)


def test_overrides_are_marked_and_touch_no_other_game():
    changed = hexnb.new("hack-and-sack", overrides={"counters": {"samurai": {"attack": 5}}})
    samurai = changed.counters["samurai"]
    assert (samurai.attack, samurai.marks["attack"]) == (5, "overridden")
    samurai = hexnb.new("hack-and-sack").counters["samurai"]
    assert (samurai.attack, samurai.marks["attack"]) == (2, "printed")


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"counters": {"samuray": {}}}, "Did you mean 'samurai'"),
        ({"counters": {"samurai": {"attack": "3"}}}, "samurai.attack must be a whole number"),
        ({"counters": {"samurai": {"defend": 0}}}, "samurai.defend must be a whole number from 1"),
        ({"tables": {"combat": {"2": {4: "DQ"}}}}, "no combat result 'dq'"),
        ({"map": {"terrain": {"0812": "swamp"}}}, "no terrain 'swamp'"),
    ],
)
def test_bad_overrides_are_named(overrides, message):
    with pytest.raises(hexnb.HexnbError, match=message):
        hexnb.new("hack-and-sack", overrides=overrides)


def test_a_bot_gets_its_own_view_and_stops_for_a_person():
    calls = []

    def bot(view, actions, rng):
        calls.append((type(view), view.side, actions == view.actions(), type(rng)))
        return actions[-1]

    game = hexnb.new("hack-and-sack", seed=1, players={"krylon": bot})
    assert not calls
    game.autoplay()
    assert set(calls) == {(hexnb.View, "krylon", True, Random)} and game.to_act == "jersey"
    assert game.view("krylon").actions() == []


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        (lambda view, actions, rng: 1 / 0, "failed with ZeroDivisionError"),
        (lambda view, actions, rng: None, "must return an action"),
        (
            lambda view, actions, rng: view.action("move", unit="samurai-1", to="1520"),
            "cannot enter",
        ),
        (lambda view, actions, rng: view.action("concede", choice="jersey"), "only for krylon"),
    ],
)
def test_a_faulty_bot_is_named_and_the_game_stays_valid(game, bot, message):
    game.players = {"krylon": bot}
    with pytest.raises(hexnb.HexnbError, match=f"player for krylon.*{message}"):
        game.autoplay()
    assert game.step == 1


def test_a_bot_that_goes_in_circles_is_stopped(game):
    game.place("bikers", "0707")
    game.jump(phase="krylon-combat")

    def dither(view, actions, rng):
        return (
            actions[0] if actions[0].kind == "attack" else view.action("withdraw", unit="samurai-1")
        )

    game.players = {"krylon": dither}
    with pytest.raises(hexnb.HexnbError, match="going in circles"):
        game.autoplay()


def test_an_endless_scenario_needs_a_number_of_turns(game):
    game.players = dict.fromkeys(game.sides, "random")
    with pytest.raises(hexnb.HexnbError, match="never ends"):
        game.autoplay()
    game.autoplay(turns=2)
    assert game.turn == 3


def test_the_dice_are_fair():
    dice = SeededDice(0)
    pairs = Counter((dice.pick(6), dice.pick(6)) for _ in range(36_000))
    chi_square = sum((count - 1000) ** 2 / 1000 for count in pairs.values())
    assert len(pairs) == 36 and chi_square < 66.6  # The 0.1% point for 35 degrees of freedom.


def test_every_fall_follows_rolls_that_depend_on_rolls():
    falls = list(every_fall(lambda dice: dice.pick(6) == 5 and dice.pick(2) == 0))
    assert len(falls) == 7
    assert sum(chance for chance, _ in falls) == 1 == 12 * sum(c for c, hit in falls if hit)


@pytest.mark.parametrize(
    ("pointy", "h", "around"),
    [
        (True, "0812", "0811 0912 0813 0713 0712 0711"),
        (True, "1107", "1206 1207 1208 1108 1007 1106"),
        (False, "2315", "2414 2415 2316 2215 2214 2314"),
        (False, "0000", "0100 0101 0001 -1,1 -1,0 0,-1"),
    ],
)
def test_neighbors_run_clockwise_and_lie_one_apart(pointy, h, around):
    hexmap = HexMap(Grid(pointy), {label(0, 0): "clear"}, beyond="clear", endless=True)
    assert hexmap.neighbors(h) == tuple(around.split())
    (x, y), centers = hexmap.grid.center(h), map(hexmap.grid.center, around.split())
    assert [np.hypot(cx - x, cy - y) for cx, cy in centers] == pytest.approx([1] * 6)
    assert {hexmap.distance(h, n) for n in around.split()} == {1}
