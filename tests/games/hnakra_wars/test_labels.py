"""What is printed is cited as printed, and what is ours as ours."""

import re
from pathlib import Path

import pytest

import hexnb
from hexnb.board.citations import look_up
from hexnb.session.game import table_of
from tests.games.hnakra_wars.helpers import GUN, commit, do, field, fight, new, of, refused

PAGE = (Path(__file__).parents[3] / "docs" / "hnakra-wars.md").read_text(encoding="utf-8")
RULINGS = set(re.findall(r"^\| (HN-\d+)", PAGE, re.MULTILINE))
TOPICS = {
    *("Sequence of Play", "Suicide", "Nuclear Warfare", "Movement", "Hnakra Movement", "Combat"),
    *("Yelling & Cheering", "Record Keeping", "Record Burning", "Scare Tactics", "Hross Armor"),
    *("Turn Mode", "Explosions", "Difficult Terrain", "Scenario 2"),
}


@pytest.mark.parametrize("scenario", ["skirmish", "short", "long", "free-for-all"])
def test_the_log_cites_only_the_rulebooks_topics_and_our_rulings(scenario):
    game = new(scenario, setup="free")
    game.players = dict.fromkeys(game.sides, "novice")
    game.autoplay(turns=4)
    assert {rule for event in game.log for rule in event.rule.split(", ")} <= TOPICS | RULINGS


def test_every_ruling_that_the_code_cites_is_on_the_page():
    folder = Path(hexnb.__file__).parent / "games" / "hnakra_wars"
    source = " ".join(path.read_text(encoding="utf-8") for path in folder.rglob("*.py"))
    assert set(re.findall(r"HN-\d+|\bB\d\b", source)) <= RULINGS


def test_shares_fines_and_new_hneraki_are_ours():
    units = f"{GUN} 1510", f"{GUN} 1510", f"blue {GUN} 1512", "hnakra 1511"
    game, red, traitor, blue, hnakra = fight(*units, scenario="great-hunt")
    game.attack(red, hnakra)
    game.attack(traitor, red)
    game.end_phase()
    game.attack(blue, hnakra)
    events = commit(game, 6, 6, 6)
    assert [event.rule for event in of(events, "destroyed")] == ["Combat, HN-23", "Combat, HN-55"]
    assert {event.rule for event in of(events, "deploy")} == {"HN-55"}


def test_refusals_that_rest_on_a_ruling_cite_it():
    game, sword, tank = field("sword 0101", "tank 1010")
    with refused("HN-7"):
        game.apply(hexnb.Action("move", sword, "0101", path=("0100", "0101")))
    with refused("Turn Mode, HN-40"):
        game.move(tank, "1710")
    with refused("Sequence of Play, HN-2"):
        do(game, "attack", tank, target=sword)
    with refused("HN-1"):
        table_of(game).play("blue", (game.action("end-phase"),), table_of(game).revision)
    commit(game)
    with refused("Sequence of Play, HN-3"):
        do(game, "suicide", sword)
    with refused("Combat, HN-26"):
        do(game, "attack", tank, target=sword, choice="unarmed")
    game = new("short", setup="free", unarmored=True)
    with refused("HN-38"):
        do(game, "deploy", "tank", to="0101", choice="unarmored")
    with refused("HN-9"):
        do(new("pressure-ridge", terrain="marked"), "mark", to="1511")


def marked(edition, mark):
    counters = hexnb.new("hnakra-wars", options={"edition": edition}).counters
    return {(kind, key) for kind, c in counters.items() for key, m in c.marks.items() if m == mark}


@pytest.mark.checklist(82)
def test_a_value_is_printed_only_if_the_rulebook_states_it_for_that_edition():
    move = ("hnakra", "move")
    assert marked(1, "printed") == {move, ("hnakra", "strength"), ("unarmed", "strength")}
    assert marked(2, "printed") == {move, ("hnakra", "armor"), (GUN, "penalty_distance")}


def test_inferred_values_are_derived():
    close = "hnakra", "unarmed", "knife", "sword", "exploding-body"
    inferred = {("unarmed", "move"), *((kind, "range") for kind in close)}
    assert marked(2, "derived") == inferred
    absent = {"penalty_distance", "explosion", "armor", "turn_mode"}
    assert {(kind, key) for kind, key in marked(1, "derived") if key not in absent} == inferred


def test_every_topic_and_ruling_that_the_code_cites_opens_a_rule():
    cited = {*TOPICS, *RULINGS, "Scenario 1", "Scenario 3", "Scenario 5"}
    assert [name for name in cited if not look_up("hnakra-wars", name)] == []
