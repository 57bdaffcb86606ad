import re
from itertools import combinations

import pytest

import hexnb
from hexnb.games.classic.ui.scenery import LOOKS
from hexnb.session.game import table_of
from tests.games.classic.helpers import battle, design, pass_to, where
from tests.games.test_without_color import gray, tell_apart
from tests.inside import state_of
from tests.playing import Hands


def test_a_click_takes_aim_with_everyone_and_another_rolls_with_those_chosen():
    game = battle("DE", "foot 0403", "horse 0405", "militia 0404", rules={"advance": True})
    hands = Hands(game.board())
    hands.click("0404")
    assert (hands.board.selected, game.step) == (("foot-1", "horse-1"), 0)
    hands.click("0405")
    assert hands.board.selected == "horse-1"
    hands.click("0404")
    assert game.log[0].text.startswith("Horse 1 attacks Militia 1")
    hands.click("0404")
    assert where(game) == {"foot-1": "0403", "horse-1": "0404"}
    hands.board.close()


def test_next_battle_takes_aim_at_one_that_is_owed_before_any_that_is_optional():
    units = "guns 0103", "militia 0101", "foot 0504", "militia 0505"
    hands = Hands(battle("NE", *units, rules={"attacks": "compulsory"}).board())
    hands.press("Next battle")
    assert hands.board.selected == "foot-1"
    hands.board.close()


def test_a_click_out_of_reach_is_told_the_rule():
    hands = Hands(design("foot 0101", map={"terrain": {"0102": "lake"}}).board())
    hands.click("0101", "0102")
    assert "No unit can enter the lake" in hands.notice
    hands.board.close()


def test_every_look_and_every_side_can_be_told_apart_without_color():
    sides = ["red", "blue", "green", "gold"]
    game = design(
        sides=sides,
        terrains={look: {"look": look} for look in LOOKS},
        map={"rows": " ".join(LOOKS)},
        counters={side: {"side": side, "attack": 1, "defend": 1, "move": 1} for side in sides},
    )
    presenter, state = table_of(game).definition.presenter, state_of(game)
    shapes = presenter.sheet(state).shapes
    hexes = {game.map.terrain(h): gray(shapes, *game.map.grid.center(h)) for h in game.map.hexes}
    faces = {s.kind: gray(s.face.shapes) for s in presenter.palette(state.setup) if s.kind in sides}
    for looks in (hexes, faces):
        assert [p for p in combinations(looks, 2) if not tell_apart(*map(looks.get, p))] == []


def test_the_rules_mention_only_what_is_switched_on():
    plain, supplied = (
        hexnb.sheet(hexnb.new("classic", n)).html for n in ("crow-ridge", "salt-road")
    )
    for words in ("must stop", "Green can trace a line to West Quay", "Take defense from attack"):
        assert words in supplied and words not in plain


def test_no_verb_takes_a_sides_name_for_one_person():
    game = design(
        "foot 0101",
        "militia 0707",
        sides=["allies", "blue"],
        counters={kind: {"side": "allies"} for kind in ("foot", "horse", "guns")},
        supply={"sources": {"allies": ["0101"]}},
        victory={
            "hexes": {"0101": 2, "0707": 2},
            "tie": "allies",
            "sudden_hexes": {"allies": ["0404"]},
        },
    )
    sheet = hexnb.sheet(game).html
    pass_to(game, 9)
    log = " ".join(event.text for event in game.log)
    assert "2 points to Allies for 0101." in log and "a tie goes to Allies" in game.result.reason
    assert re.findall(r"Allies [a-z]+s\b", sheet + log) == []


def after_reds_turn(game, level):
    game.players = {"red": level}
    game.autoplay()
    return game


@pytest.mark.parametrize("level", ["novice", "expert"])
def test_the_computer_plays_to_the_designs_own_terms(level):
    for goal in ("0401", "0407"):
        game = design("foot 0404", "militia 0101", victory={"hexes": {goal: 3}})
        assert where(after_reds_turn(game, level))["foot-1"] == goal
    game = design("foot 0404", map={"exits": {"red": ["0406"]}}, victory={"per_exit": 2})
    assert after_reds_turn(game, level).score["red"] == 2


def test_the_expert_surrounds_a_unit_that_the_table_only_pushes():
    table = {"columns": ["1:1"], "rows": "DR\n" * 6}
    units = "horse 0102", "horse 0106", "militia 0404"
    game = design(*units, combat=table, rules={"zones": "stop"}, victory={"per_unit": 1})
    assert after_reds_turn(game, "expert").score["red"] == 1


def test_the_expert_declines_an_attack_that_can_only_lose():
    assert battle("AE", "foot 0403", "militia 0404").hint().action.kind == "end-phase"


def always(*codes):
    """Make a table of one column, whose six rows repeat these results."""
    return {"columns": ["1:1"], "rows": "\n".join((codes * 6)[:6])}


def test_the_expert_closes_a_ring_that_needs_three_units():
    # Each has one hex to go to, and no two of those face each other across the militia.
    units = "foot 0402", "foot 0605", "foot 0205", "militia 0404"
    terms = {"combat": always("DR"), "rules": {"zones": "stop"}, "victory": {"per_unit": 1}}
    game = design(*units, counters={"foot": {"move": 1}}, **terms)
    assert after_reds_turn(game, "expert").score["red"] == 1


def test_the_experts_guns_keep_their_distance_and_so_win_an_exchange():
    game = design("guns 0401", "militia 0404", combat=always("EX"), victory={"per_unit": 1})
    assert after_reds_turn(game, "expert").score == {"red": 1, "blue": 0}


@pytest.mark.parametrize(
    ("turn_limit", "terms", "kind"),
    [(1, {}, "attack"), (5, {}, "end-phase"), (1, {"tie": "red"}, "end-phase")],
)
def test_the_expert_gambles_only_when_time_is_short_and_it_is_not_winning(turn_limit, terms, kind):
    game = design(
        "foot 0403",
        "militia 0404",
        phase="red-combat",
        turn_limit=turn_limit,
        combat=always("AE", "AE", "DE"),
        victory={"per_unit": 1, **terms},
    )
    assert game.hint().action.kind == kind
