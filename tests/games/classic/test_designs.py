"""Designs as files: reading them, changing them, and writing them out again."""

import json
import pickle
import tomllib
from dataclasses import fields, is_dataclass
from fractions import Fraction
from itertools import islice
from typing import get_args, get_type_hints
from xml.etree import ElementTree

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

import hexnb
from hexnb.games.classic.rules.design import Design
from tests.games.classic.helpers import design, text
from tests.inside import to_json, to_toml
from tests.playing import DESIGNS, FOLDER, pick, positions
from tests.stored import FIXTURES, SEEDED, complaint, opened, refused_or_playable, spoil
from tests.test_docs import ROOT

MILL = FOLDER / "mill.toml"


def test_the_mill_means_what_its_comments_say():
    game = hexnb.load(MILL, seed=1)
    assert (game.name, game.sides, game.scenario.turn_limit) == ("classic", ("red", "blue"), 6)
    assert [game.map.terrain(h) for h in ("0101", "0301", "0704", "1002")] == [
        *("clear", "woods", "town", "lake")
    ]
    assert len(game.units) == 6
    game.move("foot-2", "0504")  # Four hexes of road, at a half each.
    game.move("guns-1", "0404")
    game.end_phase()
    # The Foot's 4 is halved across the stream, and the Guns add 3, against 3.
    odds = game.odds(["foot-2", "guns-1"], "0604")
    assert odds.column == "1:1"
    assert odds.chances == {"AR": Fraction(1, 3), "NE": Fraction(1, 6), "DR": Fraction(1, 2)}


def test_a_design_needs_only_a_map():
    game = opened('game = "classic"\n[map]\nrows = ". . ."', "empty.toml")
    assert (game.map.hexes, game.scenario.title) == (("0101", "0201", "0301"), "empty")
    assert game.to_png() and hexnb.sheet(game).html
    game.players = dict.fromkeys(game.sides, "expert")
    game.autoplay()
    assert (game.turn, game.result.winners) == (10, ())


def test_names_hexes_and_codes_may_be_typed_loosely():
    loose = """
        Game = "Classic"
        Turn-Limit = 2
        Sides = ["Grande Armée", "Allies"]
        units = [{ Kind = "Old Guard", HEX = 0102 }, { kind = "line", hex = 101 }]
        [Rules]
        Zones = "Stop"
        [MAP]
        rows = [". .", "Clear _"]
        [counters]
        "Old Guard" = { side = "GRANDE ARMEE", attack = 6.0, defend = "5", move = 3 }
        line = { side = "allies", attack = 2, defend = 2, move = 3 }
        [combat]
        columns = ["1-1"]
        rows = ["de", "de", "de", "de", "de", "al+dr2"]
    """
    game = opened(loose, "loose.toml")
    assert (game.phase, game.to_act) == ("grande-armee-movement", "grande-armee")
    assert game.odds("old-guard-1", "0101").chances == {
        "DE": Fraction(5, 6),
        "AL+DR2": Fraction(1, 6),
    }


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"rules": {"zones_of_control": "stop"}}, "The keys here are: zones, zone_cost"),
        ({"rules": {"zone": "stop"}}, "rules: There is no key 'zone'. Did you mean 'zones'?"),
        ({"rules": {"zones": "stopp"}}, "rules.zones: There is no choice 'stopp'. Did you mean"),
        ({"rules": {"stacking": 0}}, "rules.stacking: It must be from 1 to 9, not 0."),
        ({"rules": {"turn_limit": 4}}, "Move turn_limit to the top"),
        (
            {"counters": {"foot": {"attack": 1.5}}},
            "counters.foot.attack: It must be a whole number",
        ),
        ({"counters": {"foot": {"side": "rde"}}}, "counters.foot.side: There is no side 'rde'"),
        ({"counters": {"ship": {"side": "red"}}}, "counters.ship: It needs 'attack'."),
        ({"counters": {"1st": {}}}, "'1st' cannot be a name"),
        ({"terrains": {"town": {"symbol": "."}}}, "terrains.town.symbol: '.' is taken by clear."),
        ({"terrains": {"town": {"cost": float("nan")}}}, "terrains.town.cost: It must be from"),
        ({"terrains": {"town": {"color": '"><x'}}}, "terrains.town.color: A color is written"),
        ({"map": {"rows": ". .\n."}}, "map.rows: Row 2 has 1 hexes, and row 1 has 2."),
        ({"map": {"rows": ". x"}}, "No terrain has the symbol 'x', in row 1, column 2."),
        ({"map": {"rows": ". " * 41}}, "at most 40 rows and 40 columns"),
        ({"map": {"roads": [["0101", "0103"]]}}, "map.roads: 0101 and 0103 do not touch."),
        ({"map": {"terrain": {"0101": "lake"}}}, "units 1: No unit can stand in the lake in 0101."),
        ({"victory": {"hexes": {"0909": 1}}}, "victory.hexes: Hex 0909 is not on the map"),
        ({"combat": {"dice": 2}}, "combat: With dice = 2 the table needs 11 rows"),
        ({"combat": {"columns": ["2:1", "1:1"]}}, "must rise from left to right"),
        ({"combat": {"columns": ["1:1", "+2"]}}, "all odds, or all differences"),
        ({"combat": {"rows": "NE\nDX"}}, "combat.rows, row 2: 'DX' is not a result."),
        ({"sides": ["red", "red"]}, "sides: Each side needs a name of its own"),
        ({"format": 2}, "It is in format 2"),
        ({"counters": "counters.csv"}, "counters.csv: A file that is uploaded by itself"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mistake_is_named_with_its_place(changes, said):
    assert said in complaint(text("foot 0101", **changes), "mine.toml")


@pytest.mark.parametrize("line", ["", 'game = "clasic"'])
def test_a_design_that_does_not_name_its_game_is_told_the_line(line):
    with pytest.raises(hexnb.InvalidFile, match='needs game = "classic"'):
        opened(text().replace('game = "classic"', line), "mine.toml")


def test_units_are_checked_and_counted():
    assert "units 2: 0101 is full" in complaint(text("foot 0101", "horse 0101"), "a.toml")
    assert "units 1: There is no kind of counter 'fot'" in complaint(text("fot 0101 3"), "a.toml")
    assert "limit of 200" in complaint(text(*["foot 0101"] * 201), "a.toml")


def test_a_design_can_build_on_an_example():
    game = opened('game = "classic"\nbase = "The Pocket"\n[counters.tanks]\nmove = 9', "mine.toml")
    assert game.units == hexnb.new("classic", "pocket").units
    assert (game.counters["tanks"].move, game.counters["tanks"].attack) == (9, 4)


def test_overrides_change_and_add_values_and_are_kept_by_both_kinds_of_file():
    ogre = {"side": "red", "attack": 9, "defend": 9, "move": 1}
    changes = {"Rules": {"zones": "none"}, "counters": {"Tanks": {"move": 1}, "ogre": ogre}}
    game = hexnb.new("classic", "pocket", overrides=changes)
    game = game.fork(overrides={"victory": {"hexes": {604: 7}}}, turn_limit=2)
    game.place("ogre", "0301")
    assert game.counters["tanks"].marks["move"] == "overridden"
    assert (game.overrides["rules"], game.overrides["victory"]) == (
        {"zones": "none"},
        {"hexes": {"0604": 7}},
    )
    for twin in (opened(to_json(game), "a.json"), opened(to_toml(game), "a.toml")):
        assert (twin.position, twin.tables) == (game.position, game.tables)
        assert (len(twin.reach("tanks-1")), twin.scenario.turn_limit) == (4, 2)
    assert hexnb.new("classic", "pocket").counters["tanks"].move == 5
    with pytest.raises(hexnb.HexnbError, match=r"overrides\.rules\.stacking: It must be from 1"):
        game.fork(overrides={"rules": {"stacking": 0}})


@pytest.mark.parametrize("name", DESIGNS)
def test_every_sort_of_position_survives_a_design_file_a_save_and_a_pickle(name):
    seen = set()
    for game in positions(hexnb.load(FOLDER / f"{name}.toml", seed=1), 1, lively=True):
        if (sort := (game.turn > 3, *(f["frame"] for f in game.position["stack"]))) not in seen:
            seen.add(sort)
            twin = opened(to_toml(game), "again.toml")
            assert (twin.position, twin.actions()) == (game.position, game.actions())
            assert twin.to_svg() == game.to_svg()
    for twin in (opened(to_json(game), "again.json"), pickle.loads(pickle.dumps(game))):
        assert (twin.position, twin.log, twin.to_svg()) == (game.position, game.log, game.to_svg())
    assert opened(to_toml(game), "over.toml").result == game.result


@pytest.mark.slow
def test_workers_play_a_design_as_this_process_does():
    game = hexnb.load(MILL, players={"red": "novice", "blue": "random"})
    one, two = (hexnb.simulate(game, 4, jobs=n, progress=False).to_frame() for n in (1, 2))
    assert one.equals(two)


def test_a_designs_words_stay_text():
    markup = "<script>&"
    counters = {"foot": {"name": markup, "about": markup}}
    game = design("foot 0101", title=markup, map={"names": {"0101": markup}}, counters=counters)
    assert markup in "".join(ElementTree.fromstring(game.to_svg()).itertext())
    assert "<script" not in hexnb.sheet(game).html


def test_the_launcher_seats_each_examples_own_sides():
    launcher = hexnb.play()
    pick(launcher, "Classic:Set up a game")
    pick(launcher, "Scenario:The Salt Road", "Purple:Computer: expert", "Start")
    assert dict(launcher.game.players) == {"purple": "expert"}
    launcher.close()


@pytest.mark.parametrize("ending", ["json", "toml"])
def test_the_frozen_files_open_in_the_middle_of_a_battle(ending):
    game = hexnb.load(FIXTURES / f"classic.{ending}")
    assert (game.scenario.title, game.position["stack"][-1]["frame"]) == ("Breakout", "retreat")
    assert len(list(islice(positions(game, 1), 20))) == 20


def test_a_save_without_its_design_is_refused():
    save = json.loads(to_json(hexnb.new("classic")))
    del save["design"]
    assert "design: It is missing" in complaint(json.dumps(save), "a.json")


@settings(SEEDED, max_examples=150)
@given(st.sampled_from(["toml", "json"]), st.data())
@pytest.mark.slow
def test_a_spoiled_design_is_refused_or_playable(ending, data):
    content = (FIXTURES / f"classic.{ending}").read_text(encoding="utf-8")
    values = (tomllib.loads if ending == "toml" else json.loads)(content)
    spoil(
        values
        if ending == "toml"
        else values[data.draw(st.sampled_from(["design", "components"]))],
        data.draw,
    )
    refused_or_playable((tomli_w.dumps if ending == "toml" else json.dumps)(values), f"a.{ending}")


def keys_of(hint):
    if is_dataclass(hint):
        yield from (f.name for f in fields(hint))
    for inner in get_type_hints(hint).values() if is_dataclass(hint) else get_args(hint):
        yield from keys_of(inner)


def test_the_reference_names_every_key():
    page = (ROOT / "docs/classic.md").read_text(encoding="utf-8")
    named = (key for key in keys_of(Design) if not any(f in page for f in (f"`{key}`", f"[{key}")))
    assert list(named) == []
