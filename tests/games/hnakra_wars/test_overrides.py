"""An override is obeyed by the rules, the players and the panels, or else refused by name."""

import re
from random import Random

import pytest

import hexnb
from hexnb.drawing.scene import Text, flatten
from hexnb.games.hnakra_wars.ui.attack_controls import range_bands
from hexnb.games.hnakra_wars.ui.panels import tables
from hexnb.registry import definition_of
from hexnb.session.game import table_of
from tests.games.hnakra_wars.helpers import GUN, commit, fight, merged, of


def nested(entries):
    overrides = {}
    for path, value in entries.items():
        for key in reversed(path.split(".")):
            value = {key: value}
        overrides = merged(overrides, value)
    return overrides


def start(scenario, entries, **options):
    return hexnb.new("hnakra-wars", scenario, 1, options=options, overrides=nested(entries))


def state_of(game):
    return table_of(game).timeline.now.state


@pytest.mark.parametrize(
    ("entry", "value"),
    [
        ("tables.terms.hneraki", 10**6),
        ("tables.terms.hneraki", -1),
        ("tables.terms.squad", ["sword"] * 10**4),
        ("tables.terms.squad", ["pothole"]),
        ("tables.terms.layout", "rows"),
        ("tables.terms.fine", 10**400),
        ("tables.limits.most-hrossa", 0),
        ("tables.limits.most-hrossa", 4),
        ("tables.limits.unarmored-move", -5),
        ("tables.limits.unarmored-move", 10**6),
        ("tables.thrown-armor.range", 10**6),
        ("tables.thrown-armor.penalty_distance", -1),
        ("tables.chart.2.4-6", {"1": "hit"}),
        ("map.center", "middle"),
        ("map.holes", ["1515"] * 10**4),
        ("map.holes", ["0101"]),
        ("map.camps.2", ["1501"]),
        ("map.camps.2", ["1501", "0101"]),
        *((f"counters.hnakra.{key}", 1) for key in ("range", "charges", "turn_mode", "count")),
        *((f"counters.unarmed.{key}", 1) for key in ("charges", "turn_mode")),
        ("counters.pothole.move", 1),
        ("counters.refried-beans.charges", 1),
        ("counters.sword.count", 1),
    ],
    ids=lambda value: value if isinstance(value, str) else type(value).__name__,
)
def test_a_value_that_cannot_be_obeyed_is_refused_by_name(entry, value):
    with pytest.raises(hexnb.HexnbError, match=re.escape(entry)):
        start("great-hunt", {entry: value})
    with pytest.raises(hexnb.HexnbError, match=re.escape(entry)):
        start("great-hunt", {}).fork(overrides=nested({entry: value}))


@pytest.mark.parametrize(
    ("scenario", "entries", "complaint"),
    [
        ("great-hunt", {"map.lake": 5}, "map.holes does not fit"),
        ("great-hunt", {"map.camps.2": ["1508", "1530"]}, "map.camps.2 does not fit"),
        ("short", {"map.columns": 20}, "set-up does not fit: Hex 2315"),
        ("short", {"map.center": "2515", "map.lake": 3}, "where the hrossa must start"),
        ("long", {"map.columns": 19}, "where the hnéraki must start"),
        ("free-for-all", {"tables.terms.chase": True}, "counters.grenades.range"),
    ],
)
@pytest.mark.parametrize("setup", ["default", "free"])
def test_a_scenario_that_no_set_up_could_fit_says_why(scenario, entries, complaint, setup):
    with pytest.raises(hexnb.HexnbError, match=complaint) as caught:
        start(scenario, entries, setup=setup)
    assert "free set-up" not in str(caught.value)


@pytest.mark.parametrize(
    ("scenario", "entry", "value"),
    [
        ("long", "counters.knife.range", 2),
        ("long", "counters.knife.count", 0),
        ("great-hunt", "tables.limits.most-hrossa", 2),
    ],
)
@pytest.mark.parametrize("level", ["random", "novice", "expert"])
def test_free_set_up_is_suggested_where_it_works(scenario, entry, value, level):
    with pytest.raises(hexnb.HexnbError, match=f"{entry}.*free set-up"):
        start(scenario, {entry: value})
    game = start(scenario, {entry: value}, setup="free")
    game.players = dict.fromkeys(game.sides, level)
    game.autoplay(turns=1)
    assert game.turn == 2


def test_with_no_usual_squad_a_hross_is_still_listed():
    game = start("short", {"tables.terms.squad": []}, setup="free")
    game.apply(game.actions()[0])
    assert [action.kind for action in game.actions()] == ["end-phase"]
    with pytest.raises(hexnb.HexnbError, match=r"tables\.terms\.squad has no hross"):
        start("great-hunt", {"tables.terms.squad": []}, setup="free")


def test_the_counter_mix_limits_no_squad_unless_it_is_overridden():
    game = start("great-hunt", {"tables.terms.squad": ["missiles"] * 60})
    assert sum(unit.kind == "missiles" for unit in game.units.values()) == 120


def test_a_save_opens_with_values_that_a_new_game_refuses(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("hexnb.games.hnakra_wars.rules.overrides.check", lambda blank: None)
        start("great-hunt", {"counters.hnakra.range": 1}).save(tmp_path / "old.json")
    assert hexnb.load(tmp_path / "old.json").counters["hnakra"].range == 1


def test_a_hnakra_can_come_up_at_a_seventh_hole():
    holes = [f"15{row}" for row in range(10, 17)]
    game, _ = fight("sword 1501", scenario="great-hunt", overrides={"map": {"holes": holes}})
    events = [event for seed in range(8) for event in of(commit(game.fork(seed)), "deploy")]
    assert {event.path[0] for event in events} == set(holes)


@pytest.mark.parametrize(("fine", "fires"), [(1, True), (99, False)])
@pytest.mark.parametrize("level", ["novice", "expert"])
def test_a_player_weighs_the_fine_before_blasting_a_rival(level, fine, fires):
    units = "missiles 1501", "blue sword 1510", *["hnakra 1510"] * 3
    game, *_ = fight(*units, scenario="great-hunt", overrides=nested({"tables.terms.fine": fine}))
    action = definition_of("hnakra-wars").players[level](
        game.view("red"), game.actions(), Random(1)
    )
    assert (action.kind == "attack") == fires


def labels(shapes):
    return {shape.text for shape in flatten(shapes) if isinstance(shape, Text)}


def test_the_range_bands_allow_for_a_hnakras_armor():
    game, gun = fight(f"{GUN} 1515", overrides=nested({"counters.hnakra.armor": 6}))
    shapes = range_bands(state_of(game), game.units[gun], game.counters[GUN])
    # Strength 13, less armor 6, less 1 for each 3 hexes up to 12.
    assert labels(shapes) == {"33% to kill", "17% to kill", "0% to kill"}


def test_range_bands_stop_out_of_sight_on_an_endless_map():
    entries = {"map.endless": True, f"counters.{GUN}.range": 999}
    game, gun = fight(f"{GUN} 1515", overrides=nested(entries))
    shapes = range_bands(state_of(game), game.units[gun], game.counters[GUN])
    assert "0% to kill" not in labels(shapes)


def test_the_tables_give_the_numbers_in_play():
    limits = {"tables.limits.difficult-cost": 3, "tables.limits.scare-resisted": 5}
    game = start("great-hunt", {"counters.hnakra.move": 7, "tables.terms.fine": 2, **limits})
    text = " ".join(getattr(block, "text", "") for block in tables(state_of(game).setup))
    assert all(words in text for words in ("7 hexes", "is 5 or more", "3 MP", "hross is 2"))
